import json

import pytest
from support.cases import CASES, check_entries, check_error, check_keys, check_ruling, check_text
from support.program import Table, ruling, run


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case):
    check_keys(case)
    if "steps" in case:
        check_dialogue(case["steps"])
        return
    shown = run(case["run"])
    if "error" in case:
        assert (shown.code, shown.out) == (2, "")
        assert len(shown.err.splitlines()) <= 2
        check_error(shown.err, case)
        return
    given = ruling(case["run"])
    check_ruling(given, case)
    check_text(shown.said, case | {"says": [given["verdict"], *given["unused"], *case.get("says", [])]})


def check_dialogue(steps):
    table = Table(in_memory=True)
    for step in steps:
        print(">", step["say"])
        answer = table.data(step["say"])
        if "error" in step:
            check_error(answer["error"], step)
        else:
            check_ruling(answer, step)
            check_text(json.dumps(answer), step)
        for kind in step.keys() & {"squads", "pieces"}:
            for tag, wanted in step[kind].items():
                check_entries(table.status()[kind][tag], wanted)


@pytest.mark.parametrize(
    "case", [{"run": "", "value": {}}, {"run": "", "values": {"brekdown": "none"}}, {"steps": [{"say": "", "odd": {}}]}]
)
def test_a_misspelt_key_is_refused(case):
    with pytest.raises(AssertionError):
        check_keys(case)
