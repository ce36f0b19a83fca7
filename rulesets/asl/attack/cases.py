"""C5, C6: the To Hit DRM, Case by Case, and those of them that an attack on the IFT shares."""

from collections.abc import Iterator
from typing import Any

from rulesets.asl.attack import acquisition, terrain
from rulesets.asl.attack.declaration import Attack, as_latw
from rulesets.asl.attack.phases import LOS_MP, STABILIZED
from rulesets.asl.attack.target import (
    CONCEALED,
    FFMO,
    FFNAM,
    HAZARDOUS,
    MOVING,
    SIZE,
    TARGET_BROKEN,
    TARGET_PINNED,
    on_the_move,
)
from rulesets.asl.attack.terrain import Cover
from rulesets.asl.pieces.counters import MORTAR, Counter
from rulesets.asl.use import driving, leadership
from rulesets.asl.use.conditions import CX, ONCE_STUNNED
from rulesets.asl.use.firing import Firing
from rulesets.questions import Flag, Option, Question, counted, whole
from rulesets.reasons import Change, Number, Refusal, Why
from rulesets.situation import Situation

DRM: Option[int] = Option("drm", "Any other DRM, for the first DR", whole(-20, 20), "+2", write="{:+}".format)
TURNED: Option[int] = Option("turned", "How many hexspines does the Gun turn?", whole(0, 3), "1").offered(
    "The Gun or turret turns"
)
HULL_TURNED: Option[int] = Option("hull-turned", "Hexspines that the hull turns", whole(0, 3), "1")
ENCIRCLED = Flag("encircled")
SPOTTED = Flag("spotted spotter spotted-fire", "Spotted Fire")
QUESTIONS: tuple[Question[Any], ...] = (ENCIRCLED, ONCE_STUNNED, SPOTTED, TURNED, HULL_TURNED, DRM)
FIRST_HEXSPINE = {"T": 1, "ST": 2, "NT": 3}
SIZES = {2: "very small", 1: "small", -1: "large", -2: "very large"}


def to_hit_drm(situation: Situation, attack: Attack, cover: Cover) -> Number:
    return Number(0, *_firer_cases(situation, attack), *_target_cases(situation, attack, cover), *typed(situation))


def typed(situation: Situation) -> Iterator[Change]:
    if drm := situation.get(DRM):
        yield drm, Why("your other DRM", "A.17")


def lettered(case: str, change: Change) -> Change:
    drm, why = change
    return drm, Why(f"Case {case}, {why.text}", why.rule, why.source)


def case_h(firing: Firing) -> list[Change]:
    return [lettered("H", (2, why)) for why in firing.performance_steps]


def _firer_cases(situation: Situation, attack: Attack) -> Iterator[Change]:
    firing = attack.firing
    for change in turning(situation, attack):
        yield lettered("A", change)
    yield from _late_or_moving(situation, attack)
    steps_out = terrain.has_backblast(situation, attack.weapon) and not situation.get(terrain.DESPERATION)
    if steps_out and attack.timing.phase != "opportunity":
        yield _case_c3(attack, Why("Case C3, stepping out for the backblast", "C13.8"))
    if firing.pinned:
        yield 2, Why("Case D, pinned", "C5.4")
    if situation.get(terrain.PLACE) == "stream":
        yield 2, Why("Case D, in a stream", "C5.4")
    if attack.hexes == 0:
        doubled = terrain.in_cover(situation)
        yield 4 if doubled else 2, Why(f"Case E, in its own hex{', doubled in cover' if doubled else ''}", "C5.5")
    if attack.timing.mode == "intensive":
        yield 2, Why("Case F, Intensive Fire", "C5.61")
    yield from case_h(firing)
    if firing.vehicle and firing.vehicle.closed_topped and firing.exposed is False:
        yield 1, Why("Case I, BU", "C5.9")
    if spotted(situation, attack):
        yield 2, Why("Spotted Fire", "C9.31")
    yield from firer_state(situation, attack)


def _case_c3(attack: Attack, why: Why) -> Change:
    return (0, Why("no Case C3 on the Area Target Type", "C3.331")) if attack.method == "area" else (2, why)


def firer_state(situation: Situation, attack: Attack) -> Iterator[Change]:
    firing = attack.firing
    if not firing.vehicle and situation.ask(CX):
        yield 1, Why("CX", "A4.51")
    if situation.get(ENCIRCLED):
        yield 1, Why("Encircled", "A7.7")
    if firing.vehicle and situation.get(ONCE_STUNNED):
        yield 1, Why("once Stunned", "D5.34")
    if attack.method != "flame":
        yield from leadership.modifiers(situation, firing, attack.at_long_range and not attack.ordnance)


def spotted(situation: Situation, attack: Attack) -> bool:
    return attack.weapon.kind in MORTAR and situation.ask(SPOTTED)


def traverse(weapon: Counter) -> str:
    """D1.3, C2.3: T, ST or NT."""
    if weapon.ma_mount not in ("", "turret"):
        return "NT"
    turret = weapon.traverse or weapon.turret or "NT"
    return "ST" if turret in ("RST", "1MT") else turret


def turning(situation: Situation, attack: Attack) -> Iterator[Change]:
    """C5.1, D3.51: a hull turns as NT, and a turret's further turn adds to that."""
    firing, weapon = attack.firing, attack.weapon
    if weapon.sw:
        return
    own = (situation.wish(TURNED) if attack.described else situation.get(TURNED)) or 0
    hull = (firing.vehicle and situation.get(HULL_TURNED)) or 0
    if not own and not hull:
        return
    if weapon.ma_mount == "AA":
        situation.remark("an AAMG with a restricted CA, as on a StuG IIIG or H35, pays Case A: add it", "D1.83")
        yield 0, Why("most AAMG have no CA to change", "D1.83")
        return
    if attack.timing.phase == "bounding" or (attack.hexes == 0 and not attack.timing.at_a_mover):
        yield 0, Why("none in Bounding First Fire, nor in its own hex but in First Fire", "C5.13")
        return
    if _fixed_in_hull(weapon):
        own, hull = 0, max(own, hull)
    _must_be_able_to_turn(situation, attack, hull)
    doubled = terrain.in_cover(situation)
    for hexspines, mount, what in ((hull, "NT", "hull"), (own, traverse(weapon), traverse(weapon))):
        if hexspines:
            text = f"{counted(hexspines, 'hexspine')}, {what}{', doubled in cover' if doubled else ''}"
            yield (FIRST_HEXSPINE[mount] + hexspines - 1) * (2 if doubled else 1), Why(text, "C5.1")


def _fixed_in_hull(weapon: Counter) -> bool:
    return weapon.ma_mount not in ("", "turret", "AA")


def hull_turns(situation: Situation, attack: Attack) -> bool:
    """A bow weapon turns only with its hull."""
    by_weapon = situation.peek(TURNED) and _fixed_in_hull(attack.weapon)
    return bool(attack.firing.vehicle and (situation.peek(HULL_TURNED) or by_weapon))


def _must_be_able_to_turn(situation: Situation, attack: Attack, hull: int) -> None:
    firing = attack.firing
    if firing.pinned and not firing.vehicle:
        raise Refusal("Cannot turn it", Why("pinned Infantry cannot change a CA", "A7.81"), "Fire within its CA.")
    if at_a_dash(situation, attack):
        why = Why("a weapon may not change its CA to fire at a Dashing unit", "A4.63")
        raise Refusal("Cannot turn it", why, "Fire within its CA, or at the unit once it is across the road.")
    if hull:
        driving.must_be_mobile(situation, "Cannot turn the hull")
    if firing.lone_smc and traverse(attack.weapon) == "NT":
        situation.remark("a hero turns a NT Gun only if its M# is 9 or more", "A15.23")


def _late_or_moving(situation: Situation, attack: Attack) -> Iterator[Change]:
    """Cases B and C."""
    when = attack.timing
    if as_latw(attack):
        if when.phase == "afph":
            yield _case_c3(attack, Why("Case C3, a LATW in the AFPh", "C5.34"))
        return
    bounds = bool(attack.firing.vehicle) and (when.moved or when.vehicle_on_the_move)
    if not (bounds or when.phase == "afph"):
        return
    covered = terrain.in_cover(situation)
    why = Why(f"Case B, {'as part of Case C' if bounds else 'AFPh'}{', in cover' if covered else ''}", "C5.2")
    yield 3 if covered else 2, why._replace(source="reading") if bounds and covered else why
    if not bounds:
        return
    stabilized = situation.get(STABILIZED)
    if attack.weapon.ma_mount != "AA":
        mount = "stabilized" if stabilized else traverse(attack.weapon)
        yield {"stabilized": 1, "NT": 3}.get(mount, 2), Why(f"Case C, {mount}, having moved", "C5.3")
    if when.phase == "bounding":
        if (seen := situation.get(LOS_MP)) is None:
            situation.assume("the target has been in its LOS for over 3 MP (or say los-mp 2)")
        elif seen <= 2:
            yield 2, Why("Case C2, 2 MP or less in LOS", "C5.32")
        elif seen <= 3:
            yield 1, Why("Case C1, 3 MP or less in LOS", "C5.31")
    if when.motion and stabilized:
        yield 1, Why("Case C4, stabilized and not stopped", "C5.35")
    elif when.motion:
        yield 0, Why("Case C4, not stopped: the lower die counts double", "C5.35")


def lower_die_doubled(situation: Situation, attack: Attack) -> bool:
    return attack.timing.motion and not situation.get(STABILIZED)


def at_a_dash(situation: Situation, attack: Attack) -> bool:
    """A4.63: a Dash ends as soon as the unit is pinned or broken."""
    if situation.ask(MOVING) != "dashing" or not attack.timing.at_a_mover:
        return False
    stopped = situation.ask(TARGET_PINNED) or situation.ask(TARGET_BROKEN)
    if stopped:
        situation.remark("a unit that is pinned or broken is no longer Dashing", "A4.63")
    return not stopped


def _target_cases(situation: Situation, attack: Attack, cover: Cover) -> Iterator[Change]:
    aimed_at, moving = attack.target, situation.ask(MOVING)
    if aimed_at.is_vehicle and moving != "still":
        yield _moving_vehicle(situation, attack)
    elif at_a_dash(situation, attack):
        yield 2, Why("Case J, Dashing", "C6.1")
    else:
        yield from _moving_infantry(situation, attack, cover)
    if situation.ask(CONCEALED):
        yield 2, Why("Case K, concealed", "C6.2")
    if attack.hexes in (1, 2) and attack.method in ("vehicle", "infantry"):
        if attack.timing.motion or (aimed_at.is_vehicle and moving == "moving"):
            yield 0, Why("no Case L while either vehicle is not stopped", "C6.3")
        else:
            yield attack.hexes - 3, Why("Case L, Point Blank", "C6.3")
    sighted = acquisition.bore_sighted(situation, attack, hull_turns(situation, attack))
    acquired = acquisition.acquired(situation, attack)
    if sighted and sighted[0] and acquired:
        acquired = 0, Why("Bore Sighting and acquisition do not add up", "C6.4")
    yield from filter(None, (sighted, acquired))
    if size := _size(situation, attack):
        yield size, Why(f"Case P, {SIZES.get(size, 'very small')} target", "C6.7")
    if cover.tem and attack.method != "area" and not attack.fires_smoke:
        yield lettered("Q", cover.tem)
    for drm, why in terrain.visibility(situation):
        yield lettered("R", (drm, why)) if drm else (drm, why)


def _size(situation: Situation, attack: Attack) -> int:
    if attack.target.kind == "infantry" and attack.described:
        return 0
    if (said := situation.get(SIZE)) is not None:
        return said
    return attack.target.counter.size if attack.target.counter else 0


def _moving_vehicle(situation: Situation, attack: Attack) -> Change:
    if attack.timing.at_a_mover:
        if (seen := situation.get(LOS_MP)) is None:
            situation.assume("it has spent over 3 MP in the firer's LOS (or say los-mp 2)")
        elif seen <= 1:
            return 4, Why("Case J2, moving, 1 MP or less in LOS", "C6.12")
        elif seen <= 3:
            return 3, Why("Case J1, moving, 3 MP or less in LOS", "C6.11")
    return 2, Why("Case J, moving", "C6.1")


def _moving_infantry(situation: Situation, attack: Attack, cover: Cover) -> Iterator[Change]:
    letters = {"FFNAM": "J3", "FFMO": "J4", "Hazardous Movement": "O"}
    for drm, why in movement(situation, attack, cover):
        case = letters.get(why.text)
        if attack.hexes == 0 and case in ("J3", "J4"):
            yield 0, Why(f"Case E cancels {why.text}", "C5.5")
        else:
            yield lettered(case, (drm, why)) if case else (drm, why)


def movement(situation: Situation, attack: Attack, cover: Cover) -> Iterator[Change]:
    """A4.6, A4.62: what Infantry pay for moving under fire."""
    if attack.target.is_vehicle or not on_the_move(situation):
        return
    if situation.get(HAZARDOUS):
        if situation.get(TARGET_PINNED):
            yield 0, Why("a pin ends Hazardous Movement", "A4.62")
        else:
            yield -2, Why("Hazardous Movement", "A4.62")
        return
    non_assault, in_the_open, dashing = situation.wish(FFNAM), situation.get(FFMO), situation.ask(MOVING) == "dashing"
    if not attack.timing.at_a_mover:
        yield 0, Why("FFNAM and FFMO apply only in Defensive First Fire", "A8.13")
    elif situation.get(TARGET_PINNED):
        yield 0, Why("a pinned target takes no FFNAM or FFMO", "A7.83")
    else:
        if non_assault is None and not dashing:
            situation.assume("not Assault Movement")
        if non_assault is not False:
            yield -1, Why("FFNAM", "A4.6")
        if in_the_open is not False and cover.open_ground and not terrain.hindrances(situation):
            yield -1, Why("FFMO", "A4.6")
        elif in_the_open:
            yield 0, Why("cover or a Hindrance takes FFMO away", "A4.6")
