"""The odds, exactly, against icepool and against brute force."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import icepool_model
from support.program import ruling

from rulesets.odds import percent

D6 = range(1, 7)
TROOPS = {4: "untrained", 6: "green", 8: "regular", 10: "veteran", 12: "elite"}
COVERS = ("open", "soft", "hard")
dice = st.sampled_from([4, 6, 8, 10, 12])


def odds(line, part="odds"):
    return {key: Fraction(chance) for key, chance in ruling(line)[part].items()}


def spread_of(answer):
    return {int(count): Fraction(chance) for count, chance in answer["spread"].items()}


def share(happened):
    happened = list(happened)
    return Fraction(sum(happened), len(happened))


@settings(max_examples=25)
@given(st.integers(8, 12), st.integers(0, 3), st.integers(-9, 9))
def test_a_shot(printed, rof, drm):
    got = odds(f"capture crew captured gun 75 B{printed} rof{rof} --target vehicle --range 7 --drm {drm}")
    rolls = list(product(D6, D6, D6))
    assert {key: got[key] for key in ("hit", "malfunction", "removed", "keeps_rof")} == {
        "hit": share(c + w + 2 + drm <= 8 or (c + w == 2 and further <= 3) for c, w, further in rolls),
        "malfunction": share(printed - 2 <= c + w < printed for c, w, _ in rolls),
        "removed": share(c + w >= printed for c, w, _ in rolls),
        "keeps_rof": share(c <= rof - 1 and c + w < printed - 2 for c, w, _ in rolls),
    }


@pytest.mark.parametrize("squads", range(1, 5))
def test_a_capture_attempt(squads):
    final = 2 * squads - 3 + 1
    got = odds("seize rus hs ger PzIVH abandoned" + " --escort squad" * squads)
    assert got["taken"] == share(a + b + final <= 3 or (a + b == 2 and c <= 2) for a, b, c in product(D6, D6, D6))


@given(dice, dice, st.sampled_from([("", 0), ("medic", 1), ("medical-unit", 2)]))
@settings(max_examples=15)
def test_a_casualty(impact, armour, help_):
    word, bonus = help_
    rolls = product(range(1, impact + 1), range(1, armour + 1), D6, D6)
    survives = 2 if armour >= 10 else 3 - bonus
    wrecks = 5 if armour >= 10 else None
    want = share(
        i <= a or (i <= 2 * a and (survives <= treat != wrecks or salvage >= 4)) for i, a, treat, salvage in rolls
    )
    assert odds(f"casualty saw {word} --impact-die d{impact} --armour-die d{armour}")["in_action"] == want


@settings(max_examples=15)
@given(dice, st.lists(dice, min_size=1, max_size=4), st.integers(1, 5), dice, dice, st.integers(1, 14))
def test_a_volley(quality, others, band, impact, armour, figures):
    line = f"fire {TROOPS[quality]} --riflemen {others[0]} --firepower 1"
    line += "".join(f" --support d{faces}" for faces in others[1:])
    line += f" --impact-die d{impact} --armour-die d{armour} --figures {figures} --range {band * quality}"
    effective, spread = icepool_model.fire([quality, *others], 2 + 2 * band, impact, armour, figures)
    answer = ruling(line)
    assert Fraction(answer["odds"]["effective"]) == effective
    assert Fraction(answer["odds"]["no_casualty"]) == spread[0]
    assert spread_of(answer) == spread


@settings(max_examples=10)
@given(dice, st.integers(1, 3), st.integers(0, 2), dice, st.integers(1, 10))
def test_a_quick_and_dirty_volley(quality, band, cover, armour, figures):
    line = f"fire {TROOPS[quality]} 5 advanced-rifle saw {COVERS[cover]} --armour-die d{armour} --figures {figures}"
    answer = ruling(f"{line} --range {band * quality} --house quick-and-dirty=on")
    range_die, raised = 2 + 2 * (band + cover), min(armour + 2 * cover, 12)
    assert spread_of(answer) == icepool_model.quick_fire([quality, 10, 8], range_die, raised, figures)


@pytest.mark.parametrize(
    ("words", "armours"),
    [("4 2=full-light", [6, 8, 6, 6]), ("5 1=heavy-power 4=battledress", [12, 6, 6, 4, 6])],
)
def test_a_volley_at_mixed_armour(say, words, armours):
    say(f"roster red1 regular/2 {words} advanced-rifle partial-light")
    say("roster blue1 veteran/2 5 low-tech-rifle partial-light saw")
    answer = say.data("blue1 fires at red1 range 12")
    assert spread_of(answer) == icepool_model.mixed_fire([10, 8, 8], 6, 8, armours)


def test_a_lone_sniper():
    got = odds("fire veteran laser-sniper partial-light --range 30 --figures 5")
    hits = share(max(quality, rifle) > against for quality, rifle, against in product(range(1, 11), range(1, 13), D6))
    assert (got["no_effect"], got["effective"]) == (0, hits)
    assert got["no_casualty"] == 1 - hits * share(impact > armour for impact, armour in product(range(1, 9), D6))


@pytest.mark.parametrize(
    ("words", "firer", "against", "impact", "armour"),
    [
        ("regular gms/p --ecm basic --armour 2", [8, 8], 6, (12, 1), (12, 2)),
        ("elite gms/l --guidance superior --ecm none hard --armour 5 rear", [12, 10], 6, (12, 2), (12, 4)),
        ("green iavr --range 13 --armour 1 side", [6, 10], 8, (12, 1), (12, 1)),
        ("veteran plasma --range 10 hull-down --armour 3", [10, 6], 6, (12, 1), (12, 3)),
        ("untrained agl --range 4 --armour 0", [4, 12], 4, (8, 1), (6, 1)),
    ],
)
def test_a_shot_at_a_vehicle(words, firer, against, impact, armour):
    assert odds(f"antiarmour {words}") == icepool_model.at_a_vehicle(firer, against, impact, armour)


@settings(max_examples=20)
@given(dice, st.integers(1, 3), st.integers(0, 9))
def test_a_confidence_test(quality, lv, threat):
    faces, total = range(1, quality + 1), lv + threat
    assert odds(f"confidence {TROOPS[quality]} --lv {lv} --threat {threat}") == {
        "passed": share(face > total for face in faces),
        "loses_one": share(total < 2 * face <= 2 * total for face in faces),
        "loses_two": share(2 * face <= total for face in faces),
    }


@pytest.mark.parametrize(("quality", "lv"), [(4, 3), (8, 2), (12, 1)])
def test_the_other_tests(quality, lv):
    squad, faces = f"{TROOPS[quality]} --lv {lv}", range(1, quality + 1)
    for line, added in (
        (f"remove-suppression {squad}", 0),
        (f"position {squad} soft", 0),
        (f"position {squad} open", 2),
        (f"confidence {squad} shaken leaves-cover", 2),
        (f"rally {squad} --commander 1", 1),
    ):
        assert odds(line) == {"passed": share(face > lv + added for face in faces)}
    distant = odds(f"rally {squad} --commander 2 --commander-quality regular --skipping 1")
    assert distant["passed"] == share(comms > max(lv, 2) and face > lv + 2 for comms, face in product(D6, faces))


@pytest.mark.parametrize(
    ("line", "sixths"),
    [
        ("new-leader --lv 1", {"lv1": 4, "lv2": 2}),
        ("new-leader --lv 2", {"lv1": 1, "lv2": 3, "lv3": 2}),
        ("new-leader --lv 3", {"lv2": 1, "lv3": 5}),
        ("evacuate", {"gains_one": 3, "gains_two": 1}),
        ("evacuate steady", {"gains_one": 4, "gains_two": 0}),
    ],
)
def test_a_plain_d6(line, sixths):
    assert odds(line) == {key: Fraction(faces, 6) for key, faces in sixths.items()}


@pytest.mark.parametrize(
    ("rolled", "impact", "armour", "on"),
    [
        ("", [], [], []),
        ("--hit 4", [4], [], []),
        ("--hit 4v1", [4], [1], []),
        ("--hit 4v1,3v2 --on 3", [4, 3], [1, 2], [3]),
    ],
)
def test_a_volley_that_is_half_rolled(rolled, impact, armour, on):
    def faces(known):
        return product(*([known[n]] if n < len(known) else range(1, 5) for n in range(2)))

    fallen = Counter()
    for impacts, armours, picks in product(faces(impact), faces(armour), faces(on)):
        harmed = sum(i > a for i, a in zip(impacts, armours, strict=True))
        fallen[str(len({(pick - 1) % 3 for pick in picks[:harmed]}))] += 1
    line = f"fire regular 8 improvised battledress --range 4 --figures 3 --roll 4,4 --range-roll 1 {rolled}"
    assert odds(line, "spread") == {count: Fraction(ways, fallen.total()) for count, ways in fallen.items()}


def test_an_allocation_roll_out_of_turn_does_not_change_the_spread():
    line = "fire regular 5 advanced-rifle partial-light --range 5 --figures 4"
    assert odds(f"{line} --on 2", "spread") == odds(line, "spread")


def test_either_side_may_roll_first():
    line = "fire regular 5 advanced-rifle partial-light --range 8"
    assert odds(f"{line} --range-roll 3")["effective"] == Fraction(5, 8) * Fraction(7, 10)
    assert odds(f"{line} --roll 3,9")["effective"] == Fraction(2, 4)
    assert odds(line)["no_effect"] == share(
        max(q, f) <= r for q, f, r in product(range(1, 9), range(1, 11), range(1, 5))
    )


@pytest.mark.parametrize(
    ("chance", "shown"),
    [("0", "0%"), ("1/1000", "<1%"), ("1/200", "1%"), ("1/8", "13%"), ("199/200", ">99%"), ("1", "100%")],
)
def test_only_certainty_shows_as_certain(chance, shown):
    assert percent(Fraction(chance)) == shown


def test_auto_among_the_words_rolls_a_dr_too():
    assert len(ruling("capture rus 447 ger hmg auto")["dice"]["roll"]) == 2
    assert ruling("capture rus 447 ger hmg --roll 3,auto")["dice"]["roll"][0] == 3
    assert ruling("casualty saw killed --salvage auto")["unused"] == ["--salvage auto"]


def test_auto_shows_its_dice_and_a_seed_repeats_them():
    rolls = [ruling(f"capture rus 447 ger hmg --roll auto --seed {seed}") for seed in range(40)]
    assert rolls[7] == ruling("capture rus 447 ger hmg --roll auto --seed 7")
    assert {face for given in rolls for face in given["dice"]["roll"]} == set(D6)
    for given_ in rolls:
        coloured, white = given_["dice"]["roll"]
        assert given_["rolled_for_you"] == ["roll"]
        assert given_["values"] == ruling(f"capture rus 447 ger hmg --roll {coloured},{white}")["values"]


@pytest.mark.parametrize("seed", range(12))
def test_auto_plays_a_volley_out_as_typed_dice_would(seed):
    line = "fire elite 6 gauss-rifle saw full-light --range 20 --figures 6"
    rolled = ruling(f"{line} auto --seed {seed}")
    typed = " ".join(f"--{name} {','.join(map(str, faces))}" for name, faces in rolled["dice"].items())
    assert set(rolled["pending"]) <= {"treatment"}
    assert ruling(f"{line} {typed}")["values"] == rolled["values"]
