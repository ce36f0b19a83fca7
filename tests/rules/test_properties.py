"""What must hold for every counter and every kind of user."""

import pytest
from support.program import ruling, run

from referee.games.asl.reading import grammar
from referee.games.asl.reading.synonyms import in_our_words
from referee.games.asl.reading.verbs import with_verb
from rulesets.asl.attack.target import TARGET_NAME, TARGET_OWNER
from rulesets.asl.capture import CAPTURE, users_of
from rulesets.asl.pieces import names
from rulesets.asl.pieces.counters import every_counter
from rulesets.asl.pieces.equipment import EQUIPMENT
from rulesets.asl.pieces.nations import NATION, NATIONS, OWNER
from rulesets.asl.pieces.piece import WHOSE
from rulesets.asl.pieces.units import UNIT
from rulesets.rulebook import not_covered

LISTS = sorted({counter.nation for counter in every_counter()})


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
    # Counters that differ only in their names, or as targets, would repeat the same rulings.
    same = dict.fromkeys(("name", "nicknames", "note", "country", "type", "mp", "size", "ammo", "towing", "passengers"))
    same |= dict.fromkeys(("hull_front", "hull_side", "turret_front", "turret_side", "ap_to_kill"))
    distinct = {counter._replace(**same): counter for counter in counters(nation)}
    for counter in distinct.values():
        for unit in users_of(counter).values():
            facts = {UNIT: unit, EQUIPMENT: (counter.name, (counter.identity,))}
            user = counter.owner.name.replace("Axis Minor", "Romanian")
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


def read(*words):
    said = grammar.read(CAPTURE, with_verb(in_our_words(list(words)))[1])
    assert not (said.elsewhere or said.dice), words
    return said.facts


@pytest.mark.parametrize("nation", LISTS)
def test_every_counter_is_found_by_the_word_that_is_printed_for_it(nation):
    for counter in counters(nation):
        facts = read(*OWNER.spell(counter.owner.name), names.spelled(counter))
        assert names.find(facts[EQUIPMENT][0], NATIONS[facts[OWNER]]) == [counter]


@pytest.mark.parametrize("nation", LISTS)
@pytest.mark.parametrize(("before", "name", "owner"), [("", EQUIPMENT, OWNER), ("at", TARGET_NAME, TARGET_OWNER)])
def test_every_name_and_nickname_can_be_typed_with_its_spaces(nation, before, name, owner):
    for counter in counters(nation):
        for typed in filter(None, [counter.name, *counter.nicknames.split(";")]):
            if before and counter.kind != "vehicle":
                continue
            facts = read(before, *OWNER.spell(counter.owner.name), typed)
            assert facts.keys() == {owner, name}, typed
            assert names.find(facts[name][0], counter.owner) == names.find(typed, counter.owner), typed
            assert counter in names.find_all(typed, counter.owner), typed


@pytest.mark.parametrize(
    ("game", "line"), [("asl", "capture ger 467 rus mmg"), ("stargrunt", "fire regular saw battledress range 5")]
)
def test_every_rule_that_is_not_covered_is_declined_by_name(game, line):
    for entry in not_covered(game):
        for word in entry.words.split():
            assert entry.rule in run(f"{line} {word}").err, word


def test_compare_is_each_users_own_ruling():
    rows = {row["user"]: row for row in ruling("capture rus 426 ger 50 mortar --range 9 --compare")["compare"]}
    for user, words in (("Crew", "crew"), ("Squad", "426"), ("HS", "226"), ("Hero", "hero"), ("Two SMC", "9-1 8-0")):
        alone = ruling(f"capture rus {words} ger 50 mortar --range 9")
        assert (rows[user]["values"], rows[user]["odds"]) == (alone["values"], alone["odds"])
    crews = ruling("capture rus ger PzIVH compare")["compare"]
    assert [(row["values"]["mp"], row["values"]["mg_breakdown"]) for row in crews] == [
        *((13, 10), (6.5, 10), (6.5, 8), (6.5, 10), (6.5, 8), (13, 10))
    ]
