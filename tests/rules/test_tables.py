"""Every cell of the rulebooks' tables, typed in again from the rules and checked through a ruling."""

import pytest
from support.program import ruling, run

BASIC = {
    ("vehicle", "ger"): "10 9 8 7 6 6 5 4 3 2",
    ("vehicle", "rus"): "10 8 7 6 5 4 3 2 1 0",
    ("infantry", "ger"): "8 7 6 5 4 3 2 1 0 -1",
    ("infantry", "rus"): "8 6 5 4 3 2 1 0 -1 -2",
    ("area", "ger"): "7 7 8 8 7 7 6 6 5 5",
}


def to_hit(line):
    return ruling(f"capture {line}")["values"]["to_hit"]


@pytest.mark.parametrize(("target", "nation"), BASIC)
def test_basic_to_hit_at_both_ends_of_each_band(target, nation):
    for band, want in enumerate(map(int, BASIC[target, nation].split())):
        for hexes in (band * 6 + (band > 0 or target == "area"), band * 6 + 6 if band < 9 else 99):
            assert to_hit(f"{nation} crew gun 75 B12 waived --target {target} --range {hexes}") == want


@pytest.mark.parametrize(
    ("gun", "changes"),
    [
        ("75*", [0, -1, -1, -1, -1, -1]),
        ("75L", [0, 1, 1, 1, 1, 1]),
        ("75LL", [0, 1, 2, 2, 2, 2]),
        ("58", [0, 0, 0, 0, 0, 0]),
        ("57", [0, -1, -2, -3, -4, -5]),
        ("41", [0, -1, -2, -3, -4, -5]),
        ("40", [0, -2, -3, -4, -5, -6]),
        ("75 apcr", [0, -1, -2, -3, -4, -5]),
        ("75 smoke", [2, 0, 0, 0, 0, 0]),
    ],
)
def test_gun_and_ammunition_changes(gun, changes):
    target = "area" if "smoke" in gun else "vehicle"
    for band, change in enumerate(changes):
        for hexes in (band * 12 + 1, band * 12 + 12):
            given = ruling(f"capture ger crew gun {gun} B12 captured --target {target} --range {hexes}")
            assert given["values"]["to_hit"] - given["printed"]["to_hit"] == change


@pytest.mark.parametrize(
    ("weapon", "row"),
    [
        ("us baz43", [11, 9, 8, 7, 4]),
        ("us baz44", [11, 9, 8, 7, 4]),
        ("ger psk", [11, 9, 8, 7, 4]),
        ("us baz45", [11, 10, 9, 8, 6, 4]),
        ("brit piat", [11, 9, 7, 5]),
        ("rus mol-p", [10, 9, 8, 6, 4]),
    ],
)
def test_latw_tables(weapon, row):
    assert [to_hit(f"crew captured {weapon} --range {hexes}") for hexes in range(len(row))] == row
    assert not ruling(f"capture crew captured {weapon} --range {len(row)}")["allowed"]


@pytest.mark.parametrize(
    ("nation", "axis", "red"),
    [
        *((nation, True, False) for nation in ("german", "japanese", "vichy")),
        *((nation, True, True) for nation in ("italian", "finnish", "axis-minor", "romanian", "hungarian")),
        *((nation, True, True) for nation in ("slovakian", "croatian", "bulgarian")),
        *((nation, False, False) for nation in ("british", "american", "french", "free-french")),
        *((nation, False, True) for nation in ("russian", "chinese", "partisan", "allied-minor", "polish", "belgian")),
        *((nation, False, True) for nation in ("dutch", "danish", "norwegian", "greek", "yugoslavian")),
    ],
)
def test_sides_and_colours(nation, axis, red):
    assert ruling(f"capture {nation} crew ger hmg")["values"]["breakdown"] == (12 if axis else 10)
    assert ruling(f"capture {nation} crew ger pak 40 waived")["values"]["red_to_hit"] is red


@pytest.mark.parametrize(
    ("arm", "dice", "impact", "close_only"),
    [
        ("improvised", "4 4 4 6", 4, True),
        ("light-autopistol", "4 4 6 10", 6, True),
        ("heavy-autopistol", "4 4 6 10", 10, True),
        ("smg", "6 10 12 12", 8, True),
        ("shotgun", "6 10 12 12", 8, True),
        ("hunting-rifle", "4 4 6 10", 10, False),
        ("hunting-rifle gl", "4 6 10 12", 10, False),
        ("low-tech-rifle", "4 6 10 12", 8, False),
        ("advanced-rifle", "4 6 10 12", 10, False),
        ("gauss-rifle", "4 6 10 12", 12, False),
        ("gauss-rifle gl", "6 10 12 12", 12, False),
    ],
)
def test_small_arms(arm, dice, impact, close_only):
    for figures, die in zip((2, 3, 5, 9), dice.split(), strict=True):
        values = ruling(f"fire regular {figures} {arm} battledress --range 8")["values"]
        assert (values["firepower_die"], values["impact_die"]) == (f"d{die}", f"d{impact}")
    assert ruling(f"fire regular 5 {arm} battledress --range 9")["allowed"] is not close_only


@pytest.mark.parametrize(
    ("weapon", "firepower", "impact"),
    [
        ("saw", 8, 10),
        ("rotary-saw", 10, 10),
        ("gauss-saw", 10, 12),
        ("plasma", 6, 12),
        ("agl", 12, 8),
        ("mlp", 8, 8),
        ("iavr", 10, 12),
    ],
)
def test_support_weapons(weapon, firepower, impact):
    values = ruling(f"fire regular {weapon} battledress --range 8")["values"]
    assert (values["firepower_die"], values["impact_die"]) == (f"d{firepower}", f"d{impact}")


def test_quality_and_armour_dice():
    qualities = ("untrained", "green", "regular", "veteran", "elite")
    armours = ("battledress", "partial-light", "full-light", "light-power", "heavy-power")
    for faces, quality, armour in zip((4, 6, 8, 10, 12), qualities, armours, strict=True):
        near, far = (ruling(f"fire {quality} saw {armour} --range {n}")["values"] for n in (faces, faces + 1))
        assert (near["range_die"], far["range_die"], near["armour_die"]) == ("d4", "d6", f"d{faces}")


@pytest.mark.parametrize(
    ("words", "row"),
    [
        ("", "dead dead stabilised stabilised stabilised ok"),
        ("medic", "dead stabilised stabilised stabilised ok ok"),
        ("medical-unit", "stabilised stabilised stabilised ok ok ok"),
        ("power-armour", "dead stabilised stabilised stabilised incapacitated ok"),
    ],
)
def test_treatment(words, row):
    assert [ruling(f"casualty saw {words} --treatment {d6}")["values"]["figure"] for d6 in range(1, 7)] == row.split()


@pytest.mark.parametrize(("figures", "die"), [(2, 4), (4, 4), (5, 6), (8, 8), (9, 10), (12, 12), (13, 13)])
def test_the_smallest_die_that_covers_the_squad(figures, die):
    line = f"fire regular saw battledress --range 5 --roll 2,2 --range-roll 1 --hit 2v1 --figures {figures} --on"
    assert ruling(f"{line} {die}")["values"]["wounded"] == [die - figures or figures]
    assert run(f"{line} {die + 1}").code == 2
