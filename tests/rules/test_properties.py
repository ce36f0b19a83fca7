"""What must hold for every counter and every kind of user, and for the shape of the project."""

import ast
import re
import sys
from pathlib import Path

import pytest
from conftest import ruling

import rulesets
from referee import cli
from referee.games import command_words
from rulesets.asl import names
from rulesets.asl.capture import CAPTURE, users_of
from rulesets.asl.counters import every_counter
from rulesets.asl.equipment import EQUIPMENT
from rulesets.asl.nations import NATION, OWNER
from rulesets.asl.units import UNIT
from rulesets.asl.whose import WHOSE
from rulesets.rulebook import rules

LISTS = sorted({counter.nation for counter in every_counter()})
SOURCES = sorted(Path(rulesets.__file__).parent.rglob("*.py"))


def counters(nation):
    return [counter for counter in every_counter() if counter.nation == nation]


def check_reasons(given):
    assert given.verdict
    assert given.allowed or (given.reasons and given.next)
    for key, printed in given.printed.items():
        changes = [reason.change for reason in given.reasons if reason.value == key]
        if type(printed) is int:
            assert given.values[key] == printed + sum(filter(None, changes))
        elif given.values[key] != printed:
            assert changes


@pytest.mark.parametrize("nation", LISTS)
def test_every_user_of_every_counter_gets_a_reasoned_ruling_and_capture_never_helps(nation):
    # Counters that differ in name alone would repeat the same rulings.
    distinct = {c._replace(name="", nicknames="", note="", country="", type="", mp=1): c for c in counters(nation)}
    for counter in distinct.values():
        for unit in users_of(counter).values():
            facts = {UNIT: unit, EQUIPMENT: counter}
            user = counter.owner if counter.owner.name != "Axis Minor" else cli.parse("capture", ["rom"]).facts[NATION]
            own = CAPTURE.rule(facts | {NATION: user, WHOSE: "own"})
            captured = CAPTURE.rule(facts | {WHOSE: "captured"})
            check_reasons(own)
            check_reasons(captured)
            assert own.allowed or not captured.allowed
            if captured.allowed:
                for key in ("breakdown", "removal", "low_ammo", "rof", "mp", "mg_breakdown", "repairable"):
                    if None not in (own.values.get(key), captured.values.get(key)):
                        assert captured.values[key] <= own.values[key], (counter.title, unit, key)
                assert (captured.values.get("to_hit_drm") or 0) >= (own.values.get("to_hit_drm") or 0)


@pytest.mark.parametrize("nation", LISTS)
def test_every_counter_is_found_by_the_command_that_is_printed_for_it(nation):
    for counter in counters(nation):
        words = command_words(CAPTURE, {OWNER: counter.owner, EQUIPMENT: counter})
        facts = cli.parse("capture", words).facts
        assert names.find(facts[EQUIPMENT], facts[OWNER]) == [counter], words


@pytest.mark.parametrize("nation", LISTS)
def test_every_name_and_nickname_can_be_typed_with_its_spaces(nation):
    for counter in counters(nation):
        for name in filter(None, [counter.name, *counter.nicknames.split(";")]):
            request = cli.parse("capture", [*OWNER.spell(counter.owner), name])
            assert (request.facts.keys(), request.unused) == ({OWNER, EQUIPMENT}, []), name
            assert counter in names.find_all(request.facts[EQUIPMENT], counter.owner), name


def test_compare_is_each_users_own_ruling():
    rows = {row["user"]: row for row in ruling("capture rus 426 ger 50 mortar --range 9 --compare")["compare"]}
    for user, words in (("Crew", "crew"), ("Squad", "426"), ("HS", "226"), ("Hero", "hero"), ("Two SMC", "9-1 8-0")):
        alone = ruling(f"capture rus {words} ger 50 mortar --range 9")
        assert (rows[user]["values"], rows[user]["odds"]) == (alone["values"], alone["odds"])
    crews = ruling("capture rus ger PzIVH compare")["compare"]
    assert [(row["values"]["mp"], row["values"]["mg_breakdown"]) for row in crews] == [
        *((13, 10), (6.5, 10), (6.5, 8), (6.5, 10), (6.5, 8), (13, 10))
    ]


def test_every_reference_in_the_rules_has_an_entry():
    reference = re.compile(r"\b(?:[A-G]\d*\.\d+|C[35]|p\.\d+|house \d)\b")
    for path in SOURCES:
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        docstrings = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
        texts = [node.value for node in nodes if isinstance(node, ast.Constant) and id(node) not in docstrings]
        assert {found for text in texts for found in reference.findall(str(text))} <= rules().keys(), path.name
    assert {neighbour for rule in rules().values() for neighbour in rule.see} <= rules().keys()


def test_the_rules_stand_on_the_standard_library_and_never_print():
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for module in [node.module] if isinstance(node, ast.ImportFrom) else [a.name for a in node.names]:
                    assert module.split(".")[0] in {*sys.stdlib_module_names, "rulesets"} - {"curses", "readline"}
            assert getattr(node, "id", "") not in ("print", "input"), path.name
