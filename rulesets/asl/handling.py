"""A21's numbers alone, by the steps that a ruling takes to them. A chart needs hundreds, and no shot or odds."""

from collections.abc import Iterator
from typing import NamedTuple

from rulesets.asl.attack import cases, terrain, to_hit
from rulesets.asl.attack.declaration import ordnance
from rulesets.asl.attack.rate_of_fire import in_those_hands
from rulesets.asl.pieces.armament import ma_position
from rulesets.asl.pieces.counters import MORTAR, Counter
from rulesets.asl.pieces.units import Unit
from rulesets.asl.use import driving, leadership, manning, national_rules, penalty
from rulesets.asl.use.breakdown import Breakdown, breakdown
from rulesets.asl.use.firing import Firing
from rulesets.asl.use.whose import Whose
from rulesets.reasons import Number, Refusal
from rulesets.situation import Situation


class Handling(NamedTuple):
    """Each is named for the value that a ruling gives it."""

    low_ammo: int | None = None
    breakdown: int | None = None
    removal: int | None = None
    rof: int | None = None
    to_hit_drm: int | None = None
    red_to_hit: bool | None = None
    mp: float | None = None
    red_mp: bool | None = None


def handling(situation: Situation, user: Unit, counter: Counter, whose: Whose) -> Handling | None:
    """None if the unit cannot use it."""
    try:
        if counter.kind == "vehicle":
            return _vehicle(situation, user, counter, whose)
        return _weapon(situation, Firing(user, counter, whose, penalty.steps(user, counter, whose), pinned=False))
    except Refusal:
        return None


def _weapon(situation: Situation, firing: Firing) -> Handling:
    weapon = firing.weapon
    national_rules.must_be_issued(situation, firing.user, weapon, firing.whose.relation == "waived")
    low_ammo, breaks_on, removed_on = _totals(breakdown(situation, firing))
    rof = in_those_hands(situation, firing).total
    if not ordnance(weapon):
        return Handling(low_ammo, breaks_on, removed_on, rof)
    drm = Number(0, *cases.case_h(firing), *leadership.modifiers(situation, firing, False), *terrain.night(situation))
    red = None if weapon.to_hit_table else bool(to_hit.red_numbers(situation, firing, area=weapon.kind in MORTAR))
    return Handling(low_ammo, breaks_on, removed_on, rof, drm.total, red)


def _totals(limits: Breakdown) -> Iterator[int | None]:
    return (number.total if number else None for number in limits)


def _vehicle(situation: Situation, user: Unit, vehicle: Counter, whose: Whose) -> Handling:
    if not vehicle.armed:
        fires, moves = Handling(), driving.temporary_driver(situation, user, vehicle)
    else:
        manned = manning.man(situation, user, vehicle, whose, attacks=False)
        fires = _weapon(situation, manned.firing(ma_position(vehicle))) if vehicle.ma else Handling()
        moves = driving.driving(situation, manned)
    return fires._replace(mp=moves.mp.total if moves.mp else None, red_mp=moves.is_red(vehicle))
