"""The case files. A case has a `name` and the arguments to `run`, then any of:

allowed  whether the thing can be done (true if left out)
values   entries of the ruling's values, with "none" for null
odds     entries of its odds
cites    rules that its reasons must include
sources  kinds of source that they must include
unused   all of the words that have no bearing
says     text that the printed ruling must contain
omits    text that it must not contain
error    text that the message must contain, with exit code 2, in place of a ruling
"""

import re
import tomllib
from pathlib import Path

import pytest
from conftest import ruling, run

from rulesets.rulebook import rules

FILES = sorted(Path(__file__).with_name("cases").glob("*.toml"))
CASES = [case for path in FILES for case in tomllib.loads(path.read_text("utf-8"))["case"]]


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case):
    shown = run(case["run"])
    if "error" in case:
        assert (shown.code, shown.out) == (2, "")
        assert len(shown.err.splitlines()) <= 2
        for text in case["error"]:
            assert re.search(rf"(?<!\w){re.escape(text)}(?!\w)", shown.err, re.IGNORECASE), shown.err
        return

    given = ruling(case["run"])
    assert given["allowed"] is case.get("allowed", True)
    for part in ("values", "odds"):
        for key, want in case.get(part, {}).items():
            got = given[part].get(key)
            assert ("none" if got is None else got, isinstance(got, bool)) == (want, isinstance(want, bool)), key
    cited = {rule for reason in given["reasons"] for rule in reason["rule"].split(", ")}
    assert set(case.get("cites", [])) <= cited <= rules().keys()
    assert set(case.get("sources", [])) <= {reason["source"] for reason in given["reasons"]}
    if "unused" in case:
        assert given["unused"] == case["unused"]
    for text in [given["verdict"], *given["unused"], *case.get("says", [])]:
        assert text in shown.said
    for text in case.get("omits", []):
        assert text not in shown.said
    assert given["allowed"] or given["next"], "a no says what would make it a yes"
