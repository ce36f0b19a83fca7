"""C7: the Final TK#, which is the Basic TK#, +1 for the rear, changed for range, less the AF."""

from typing import NamedTuple

from rulesets.asl.attack import charts
from rulesets.asl.attack.ammunition import ARMOUR_PIERCING
from rulesets.asl.attack.declaration import Attack
from rulesets.asl.attack.effect import Aspect, Style, ToKill
from rulesets.asl.attack.target import Facing, armour_factors, crew_exposed
from rulesets.asl.pieces.corrections import FIREPOWER, TO_KILL
from rulesets.reasons import Number, Why
from rulesets.situation import Situation

FLAME = ("FT", "MOL-P")
FT_BASIC = 8
MOL_P_AT_UNARMOURED = 9
CRITICAL = Why("doubled for a Critical Hit", "C7.23")


class Kill(NamedTuple):
    hull: Number | None  # None where the round cannot kill
    turret: Number | None
    rules: list[ToKill]  # one for each To Kill DR that a hit rolls


def to_kill(situation: Situation, attack: Attack, facing: Facing, critical: bool, hull_down: bool) -> Kill | None:
    """None if the target's armour, the range or the round's Basic TK# is not known."""
    weapon, factors = attack.weapon, armour_factors(attack.target, facing)
    basic = _basic(situation, attack)
    if not factors and weapon.kind in FLAME:
        situation.assume("a closed-topped AFV")
        factors = 0, 0  # no AF counts against flame
    if not factors or (factors != (None, None) and not basic):
        return None
    if attack.round and attack.round.name in ARMOUR_PIERCING and attack.hexes is None and factors != (None, None):
        return None
    if None in factors and not (weapon.calibre or _firepower(situation, attack)):
        return None

    if attack.round and attack.round.name == "HEAT" and facing == "side":
        situation.assume("no side skirts")

    def aspects(basic: int | None) -> list[tuple[Number | None, Style]]:
        return [
            _unarmoured(situation, attack, critical)
            if factor is None or not basic
            else (_armoured(situation, attack, basic, factor, facing, critical), _style(attack))
            for factor in factors
        ]

    def rule(numbers: list[tuple[Number | None, Style]]) -> ToKill:
        hull, turret = (Aspect(number.total if number else None, style) for number, style in numbers)
        return ToKill(hull, turret, hull_down)

    first = aspects(basic)
    (hull, _), (turret, _) = first
    rules = [rule(first)] * weapon.to_kill_rolls
    if weapon.second_to_kill:
        rules[1] = rule(aspects(weapon.second_to_kill))
    return Kill(hull, turret if attack.target.kind == "afv" else None, rules)


def _basic(situation: Situation, attack: Attack) -> int | None:
    weapon = attack.weapon
    if said := situation.get(TO_KILL):
        return said
    if weapon.kind == "FT":
        return FT_BASIC
    if weapon.to_kill or not attack.round:
        return weapon.to_kill
    if attack.round.name != "HE":
        by_round = {
            "AP": weapon.ap_to_kill,
            "APCR": weapon.apcr_to_kill,
            "APDS": weapon.apds_to_kill,
            "HEAT": weapon.heat_to_kill,
        }
        return by_round[attack.round.name]
    if weapon.own_he_to_kill:
        return None
    return charts.highest(weapon.calibre or 0, charts.HE_KILL_FROM_MM, charts.HE_AT_ARMOUR)


def _style(attack: Attack) -> Style:
    if attack.weapon.kind in FLAME:
        return "flame"
    if attack.weapon.machine_gun:
        return "MG"
    return "HE" if attack.round and attack.round.name == "HE" else "AP"


def _armoured(
    situation: Situation, attack: Attack, basic: int, factor: int, facing: Facing, critical: bool
) -> Number | None:
    weapon, number = attack.weapon, Number(basic)
    if critical:
        number.multiply(2, CRITICAL)
    if weapon.kind == "FT" and attack.at_long_range:
        number.multiply(1 / 2, Why("halved past Normal Range", "C7.344"))
    if facing == "rear":
        number.add(1, Why("rear", "C7.21"))
    if weapon.kind == "FT" and crew_exposed(situation, attack.target):
        number.add(1, Why("CE", "C7.344"))
    if weapon.kind == "FT" and attack.target.open_topped:
        number.add(2, Why("open-topped", "C7.344"))
    if weapon.kind == "MOL-P" and attack.target.open_topped:
        number.add(1, Why("open-topped", "C13.54"))
    if weapon.kind in FLAME:
        return number
    if attack.round and attack.round.name in ARMOUR_PIERCING:
        change = charts.range_effect(attack.round.name, weapon.calibre or 0, attack.hexes or 0)
        if change is None:
            situation.remark(f"{attack.round.name} cannot pierce armour at that range", "C7.24")
            return None
        if change:
            number.add(change, Why("range", "C7.24"))
    number.add(-factor, Why(f"{facing} AF", "C7.11"))
    return number


def _firepower(situation: Situation, attack: Attack) -> int:
    return situation.get(FIREPOWER) or attack.weapon.firepower or attack.weapon.ife or 0


def _unarmoured(situation: Situation, attack: Attack, critical: bool) -> tuple[Number | None, Style]:
    """C7.311: range and facing make no difference."""
    weapon, name = attack.weapon, attack.round.name if attack.round else ""
    style: Style = "unarmoured"
    if weapon.machine_gun or weapon.kind == "FT":
        column = charts.column(_firepower(situation, attack) / (2 if attack.at_long_range else 1))
        fixed, style = column and charts.vehicle_line(column), "vehicle line"
    elif weapon.kind == "MOL-P":
        fixed, style = MOL_P_AT_UNARMOURED, "vehicle line"
    elif name == "HEAT":
        fixed = charts.HEAT_AT_UNARMOURED
    elif name == "HE":
        fixed = charts.highest(weapon.calibre or 0, charts.HE_KILL_FROM_MM, charts.HE_AT_UNARMOURED)
    else:
        fixed = charts.highest(weapon.calibre or 0, charts.AP_KILL_FROM_MM, charts.AP_AT_UNARMOURED)
    if not fixed:
        return None, style
    number = Number(fixed, (0, Why("unarmoured", "C7.11")))
    if critical:
        number.multiply(2, CRITICAL)
    return number, style
