"""The odds, exactly, against icepool and against brute force."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool_model
import pytest
from conftest import ruling
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesets.odds import percent

D6 = range(1, 7)
dice = st.sampled_from([4, 6, 8, 10, 12])


def odds(line, part="odds"):
    return {key: Fraction(chance) for key, chance in ruling(line)[part].items()}


def share(happened):
    happened = list(happened)
    return Fraction(sum(happened), len(happened))


@settings(max_examples=60)
@given(st.integers(8, 12), st.integers(0, 3), st.integers(-9, 9))
def test_a_shot(printed, rof, drm):
    got = odds(f"capture crew captured gun 75 B{printed} rof{rof} --target vehicle --range 7 --drm {drm}")
    rolls = list(product(D6, D6, D6))
    assert got == {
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
    want = share(i <= a or (i <= 2 * a and (treat + bonus >= 3 or salvage >= 4)) for i, a, treat, salvage in rolls)
    assert odds(f"casualty saw {word} --impact-die d{impact} --armour-die d{armour}")["in_action"] == want


@settings(max_examples=25)
@given(dice, st.lists(dice, min_size=1, max_size=4), st.integers(1, 5), dice, dice, st.integers(1, 14))
def test_a_volley(quality, others, band, impact, armour, figures):
    troops = ("untrained", "green", "regular", "veteran", "elite")[quality // 2 - 2]
    line = f"fire {troops} --riflemen {others[0]} --firepower 1 {' '.join(f'--support d{n}' for n in others[1:])}"
    line += f" --impact-die d{impact} --armour-die d{armour} --figures {figures} --range {band * quality}"
    effective, spread = icepool_model.fire([quality, *others], 2 + 2 * band, impact, armour, figures)
    assert odds(line)["effective"] == effective
    assert odds(line)["no_casualty"] == spread[0]
    assert odds(line, "spread") == {str(count): chance for count, chance in spread.items()}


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
