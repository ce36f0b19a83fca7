"""C3.3, C4: the Modified TH# and its colour."""

from collections.abc import Iterator
from typing import NamedTuple

from rulesets.asl.attack import cases
from rulesets.asl.attack.ammunition import squeeze_bore
from rulesets.asl.attack.declaration import Attack, own_table
from rulesets.asl.attack.terrain import Cover
from rulesets.asl.pieces.corrections import COLOUR
from rulesets.asl.pieces.counters import MG
from rulesets.asl.use import national_rules
from rulesets.asl.use.firing import Firing
from rulesets.questions import BadInput
from rulesets.reasons import Change, Number, Why
from rulesets.situation import Situation

# fmt: off
BASIC = {
    # hexes, up to          6  12  18  24  30  36  42  48  54  more
    ("vehicle", "black"):  (10,  9,  8,  7,  6,  6,  5,  4,  3,  2),
    ("vehicle", "red"):    (10,  8,  7,  6,  5,  4,  3,  2,  1,  0),
    ("infantry", "black"): ( 8,  7,  6,  5,  4,  3,  2,  1,  0, -1),
    ("infantry", "red"):   ( 8,  6,  5,  4,  3,  2,  1,  0, -1, -2),
    ("area", "red"):       ( 7,  7,  8,  8,  7,  7,  6,  6,  5,  5),
}
# fmt: on


class Aim(NamedTuple):
    number: Number | None  # the Modified TH#, once the range is known
    drm: Number
    red: bool | None  # None for a weapon with a table of its own, which has no colours
    why_red: Why | None
    doubled: bool  # whether the lower die counts double

    @property
    def needs(self) -> int | None:
        """The highest Original DR that can hit."""
        if not self.number:
            return None
        margin: int = self.number.total - self.drm.total
        if not self.doubled:
            return margin
        return max(
            (low + high for low in range(1, 7) for high in range(low, 7) if 2 * low + high <= margin),
            default=margin - 1,
        )


def aim(situation: Situation, attack: Attack, cover: Cover) -> Aim:
    drm, doubled = cases.to_hit_drm(situation, attack, cover), cases.lower_die_doubled(situation, attack)
    hexes = attack.hexes
    if attack.method == "table":
        return Aim(None if hexes is None else Number(own_table(attack.weapon)[hexes]), drm, None, None, doubled)
    why_red = red_numbers(situation, attack.firing, attack.method == "area")
    if hexes is None:
        return Aim(None, drm, bool(why_red), why_red, doubled)
    row = BASIC[attack.method, "red" if why_red else "black"]
    basic = row[min(max(hexes - 1, 0) // 6, len(row) - 1)]
    changes = (change for change in _gun_and_ammunition(attack, hexes) if change[0])
    return Aim(Number(basic, *changes), drm, bool(why_red), why_red, doubled)


def red_numbers(situation: Situation, firing: Firing, area: bool) -> Why | None:
    if firing.steps:
        return Why("Case H always uses the red numbers", "A21.12, C5.8")
    if area:
        return Why("the Area Target Type is red for everyone", "C3.3")
    if said := situation.get(COLOUR):
        return Why("the colour that you gave", "C3.3") if said == "red" else None
    if firing.weapon.machine_gun or firing.weapon.kind == "ATR":
        return None  # A9.6, C13.2
    return national_rules.red_numbers(situation, firing.user, firing.vehicle or firing.weapon)


def _gun_and_ammunition(attack: Attack, hexes: int) -> Iterator[Change]:
    """Each applies from the second band of twelve hexes, except SMOKE, which applies in the first."""
    weapon, bands = attack.weapon, max(hexes - 1, 0) // 12
    if bands and not (weapon.calibre or weapon.kind in MG):
        raise BadInput("Past 12 hexes the calibre and barrel change the TH#. Add them, as in 75L.")
    if weapon.barrel == "*":
        yield -min(bands, 1), Why("short barrel", "C4.1")
    elif weapon.barrel:
        yield min(bands, len(weapon.barrel)), Why(f"{weapon.barrel} barrel", "C4.1")
    if (weapon.calibre or 0) <= 57:
        yield -bands, Why("57mm or less", "C4.2")
    if (weapon.calibre or 0) <= 40:
        yield -min(bands, 1), Why("40mm or less", "C4.2")
    if squeeze_bore(weapon) or (attack.round and attack.round.name in ("APCR", "APDS")):
        yield -bands, Why("APCR or APDS", "C4.3")
    if attack.fires_smoke and not bands:
        yield 2, Why("SMOKE within 12 hexes", "C4.4")
