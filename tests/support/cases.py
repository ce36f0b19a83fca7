"""The case files. docs/architecture.md describes their format."""

import re
import tomllib

from referee.games.topics import topic
from rulesets.rulebook import every_rule
from support.program import ROOT

FILES = sorted((ROOT / "tests" / "cases").glob("*.toml"))
CASES = [case for path in FILES for case in tomllib.loads(path.read_text("utf-8"))["case"]]
EXPECTATIONS = {"topic", "allowed", "values", "odds", "cites", "sources", "unused", "says", "omits", "error"}
REFERENCES = {rule.reference for rule in every_rule()}
# A case may name only the values that docs/json.md does, so that a misspelt one cannot pass as "none".
DOCUMENTED = set(re.findall(r"`(\w+)`", (ROOT / "docs" / "json.md").read_text("utf-8")))


def check_keys(case):
    assert case.keys() <= ({"name", "steps"} if "steps" in case else EXPECTATIONS | {"name", "run"})
    for step in case.get("steps", [case]):
        assert step is case or step.keys() <= EXPECTATIONS | {"say", "squads", "pieces"}
        assert {*step.get("values", ()), *step.get("odds", ())} <= DOCUMENTED


def check_entries(given, wanted):
    for key, want in wanted.items():
        got = given.get(key)
        assert ("none" if got is None else got, isinstance(got, bool)) == (want, isinstance(want, bool)), key


def check_error(message, expected):
    for text in expected["error"]:
        assert re.search(rf"(?<!\w){re.escape(text)}(?!\w)", message, re.IGNORECASE), message


def check_ruling(given, expected):
    assert "error" not in given
    if "verdict" not in given:
        assert expected.keys() <= {"say", "squads", "pieces"}, "it is not a ruling"
        return
    assert topic(given["topic"]).name == expected.get("topic", given["topic"])
    assert given["allowed"] is expected.get("allowed", True), given["verdict"]
    assert given["allowed"] or given["next"], "a no says what would make it a yes"
    for part in ("values", "odds"):
        check_entries(given[part], expected.get(part, {}))
    cited = {rule for reason in given["reasons"] for rule in reason["rule"].split(", ")}
    assert set(expected.get("cites", [])) <= cited <= REFERENCES
    assert set(expected.get("sources", [])) <= {reason["source"] for reason in given["reasons"]}
    assert given["unused"] == expected.get("unused", given["unused"])


def check_text(said, expected):
    for text in expected.get("says", []):
        assert text in said
    for text in expected.get("omits", []):
        assert text not in said
