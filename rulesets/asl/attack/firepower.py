"""A7.2, A7.9, C.6, C3.71: the firepower and the DRM of an attack on the IFT."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rulesets.asl.attack import acquisition, cases, charts, terrain
from rulesets.asl.attack.ammunition import ARMOUR_PIERCING
from rulesets.asl.attack.declaration import UNDIRECTED_RANGE, Attack, thrown
from rulesets.asl.attack.effect import Line, OnIft
from rulesets.asl.attack.phases import STABILIZED
from rulesets.asl.attack.target import (
    CONCEALED,
    FACING,
    MOVING,
    TARGET_BERSERK,
    TARGET_BROKEN,
    TARGET_FT,
    armour_factors,
    on_the_move,
)
from rulesets.asl.attack.terrain import TWO_LEVELS_UP, Cover
from rulesets.asl.pieces.armament import MG_RANGES
from rulesets.asl.pieces.corrections import FIREPOWER
from rulesets.asl.pieces.counters import MG, MORTAR
from rulesets.asl.pieces.units import inexperienced
from rulesets.asl.use import national_rules
from rulesets.asl.use.conditions import BERSERK
from rulesets.asl.use.leadership import directs
from rulesets.questions import Flag, Option, Question, whole
from rulesets.reasons import Change, Number, Refusal, Why
from rulesets.situation import Situation

EXTRA_FP: Option[int] = Option("extra-fp", "How much more FP joins in?", whole(0, 40), "4").offered("More FP joins in")
EXTRA_RANGE: Option[int] = Option("extra-range", "What is the Normal Range of the extra FP?", whole(1, 16), "6")
FANATIC = Flag("fanatic")
FIXED_MOUNT = Flag("fixed-mount fixed-bmg")
QUESTIONS: tuple[Question[Any], ...] = (FANATIC, FIXED_MOUNT, TWO_LEVELS_UP, EXTRA_FP, EXTRA_RANGE)

Factor = tuple[float, Why]


class Fire(NamedTuple):
    firepower: Number | None  # None for a stand-in whose firepower was not given
    drm: Number
    rule: OnIft | None


def direct_fire(situation: Situation, attack: Attack, cover: Cover) -> Fire:
    """An attack that makes no To Hit roll."""
    weapon = attack.weapon
    printed = situation.get(FIREPOWER) or (weapon.ife if attack.ife else weapon.firepower)
    drm = Number(0, *_direct_drm(situation, attack, cover))
    if not printed or (attack.hexes and attack.hexes > 1 and not attack.normal_range):
        return Fire(None, drm, None)
    firepower = Number(printed)
    for factor, why in (*_own_factors(attack), *_shared_factors(situation, attack)):
        firepower.multiply(factor, why)
    if extra := _extra_firepower(situation, attack):
        firepower.add(*extra)
    if attack.described and firepower.total < 1:
        raise Refusal("Too little firepower", Why("under 1 FP there is no attack", "A7.3"), "It needs 1 FP or more.")
    if attack.described and attack.hexes is None and weapon.kind != "DC":
        situation.assume("within Normal Range, and not adjacent" if weapon.kind != "FT" else "adjacent")

    rule = OnIft(firepower.total, drm.total, "personnel", cowers_by(situation, attack), cover.hull_down)
    if attack.target.is_vehicle:
        return Fire(firepower, drm, rule._replace(line="unarmoured"))
    if attack.target.kind == "gun" and weapon.kind == "DC":
        return Fire(firepower, drm, rule._replace(line="gun", near_miss_drm=_near_miss(situation, attack, cover, drm)))
    return Fire(firepower, drm, rule)


def _own_factors(attack: Attack) -> Iterator[Factor]:
    """Those that extra FP does not share."""
    firing = attack.firing
    if attack.at_long_range:
        yield 1 / 2, Why("halved past Normal Range", "A22.1" if attack.weapon.kind == "FT" else "A7.22")
    if attack.weapon.kind in MG and firing.lone_smc and firing.user.lone_leader:
        yield 1 / 2, Why("halved for a lone leader", "A9.12")


def _shared_factors(situation: Situation, attack: Attack) -> Iterator[Factor]:
    weapon, when, hexes = attack.weapon, attack.timing, attack.hexes
    beyond_sight = weapon.sw and (hexes or 0) > UNDIRECTED_RANGE and not attack.target.is_vehicle
    if situation.ask(CONCEALED):
        yield 1 / 2, Why("halved for a concealed target", "A7.23")
    elif beyond_sight and not (situation.get(TARGET_BROKEN) or situation.get(TARGET_BERSERK)):
        yield 1 / 2, Why("halved past 16 hexes, as if concealed", "A9.4")
    if weapon.kind == "DC":
        return
    if cases.at_a_dash(situation, attack):
        yield 1 / 2, Why("halved for a Dashing target", "A4.63")
    if attack.firing.pinned:
        yield 1 / 2, Why("halved while pinned", "A7.82" if attack.firing.vehicle else "A7.81")
    if situation.get(terrain.PLACE) == "stream":
        yield 1 / 2, Why("halved from a stream", "A7.23")
    steadied = _steadied(situation, attack)
    if when.motion and not steadied:
        yield 1 / 2, Why("halved while not stopped", "D2.42")
    if weapon.kind == "FT":
        if situation.get(TWO_LEVELS_UP):
            yield 1 / 2, Why("halved two levels up", "A22.32")
        return
    if hexes == 0:
        yield 3, Why("tripled in the same Location", "A7.21")
    if hexes == 1 and not situation.get(TWO_LEVELS_UP):
        yield 2, Why("doubled at Point Blank", "A7.21")
    if when.mode == "sustained":
        yield 1 / 2, Why("halved in Sustained Fire", "A9.3")
    if when.phase == "afph":
        yield 1 / 2, Why("halved in the AFPh", "A7.24")
    if when.phase == "bounding" and not steadied:
        yield 1 / 2, Why("halved in Bounding First Fire", "D3.31")


def _steadied(situation: Situation, attack: Attack) -> bool:
    """D11.13: a stabilized CMG is not halved for movement against its Gun's acquired target."""
    moving_cmg = attack.firing.position == "cmg" and attack.timing.vehicle_on_the_move
    return bool(moving_cmg and situation.get(STABILIZED) and acquisition.held(situation, attack))


def _extra_firepower(situation: Situation, attack: Attack) -> Change | None:
    firing, user = attack.firing, attack.firing.user
    may_join = attack.weapon.kind in (*MG, "ATR") or (attack.ife and firing.vehicle)
    has_spare = firing.vehicle or user.mmc == "squad" or (user.mmc and user.heroes)
    extra = situation.wish(EXTRA_FP) if may_join and has_spare and attack.described else situation.get(EXTRA_FP)
    if not extra:
        return None
    if not (may_join and has_spare):
        why = Why("only a squad adds its own FP, to a MG or ATR; and a vehicle its other MG", "A7.351")
        raise Refusal("No more FP can join in", why, "Say no extra-fp.")
    amount = Number(extra)
    if attack.hexes and attack.hexes > (normal := _extra_range(situation, attack)):
        if attack.hexes > 2 * normal or attack.timing.phase == "sff":
            return 0, Why(f"the extra {extra} FP do not reach", "A7.22")
        amount.multiply(1 / 2, Why("halved past its own Normal Range", "A7.22"))
    for factor, why in _shared_factors(situation, attack):
        amount.multiply(factor, why)
    how = f", at its Normal Range of {normal}" if attack.hexes else ""
    return amount.total, Why(f"{extra} more FP, with the same multipliers{how}", "D3.5" if firing.vehicle else "A7.351")


def _extra_range(situation: Situation, attack: Attack) -> int:
    firing = attack.firing
    if EXTRA_RANGE in situation:
        return situation.ask(EXTRA_RANGE)
    if firing.vehicle:
        others = {hexes for mg, hexes in MG_RANGES.items() if mg != firing.position and getattr(firing.vehicle, mg)}
        if len(others) < 2 or (attack.hexes or 0) <= min(others):
            return min(others, default=MG_RANGES["aamg"])
    elif firing.user.strength:
        return int(firing.user.strength.split("-")[1])
    return 1 if attack.hexes == 1 else situation.ask(EXTRA_RANGE)


def _direct_drm(situation: Situation, attack: Attack, cover: Cover) -> Iterator[Change]:
    kind = attack.weapon.kind
    yield from cases.turning(situation, attack)
    yield from cases.firer_state(situation, attack)
    fixed_mount = attack.firing.position == "bmg" and situation.get(FIXED_MOUNT)
    if fixed_mount and (situation.ask(MOVING) != "still" or on_the_move(situation)):
        yield 1, Why("a fixed-mount BMG at a moving target", "D1.81")
    if thrown(situation, attack):
        late = attack.timing.phase == "afph"
        yield (3, Why("Thrown in the AFPh", "A23.62")) if late else (2, Why("Thrown", "A23.6"))
        situation.remark(
            f"a second DR attacks the thrower's Location with 30 FP, at +{4 if late else 3} and its TEM", "A23.6"
        )
    yield from cases.movement(situation, attack, cover)
    if sighted := acquisition.bore_sighted(situation, attack, cases.hull_turns(situation, attack)):
        joined = sighted[0] and EXTRA_FP in situation
        yield (0, Why("no Bore Sighting when other FP joins in", "C6.44")) if joined else sighted

    shield = _gunshield(situation, attack) if kind not in ("FT", "DC") else None
    if protection := max(filter(None, (cover.tem, shield)), key=lambda change: change[0], default=None):
        yield (0, Why(f"a FT ignores TEM ({protection[1].text})", "A22.2")) if kind == "FT" else protection
    if kind != "DC":
        yield from terrain.visibility(situation)
    yield from _vulnerable(situation, attack)
    yield from cases.typed(situation)


def _vulnerable(situation: Situation, attack: Attack) -> Iterator[Change]:
    if not attack.target.is_vehicle and situation.get(TARGET_FT):
        yield -1, Why("the target holds a FT", "A22.4")


def _gunshield(situation: Situation, attack: Attack) -> Change | None:
    gun = attack.target.counter
    shielded = attack.target.kind == "gun" and (not gun or gun.type in ("AT", "INF", ""))
    if not shielded or attack.hexes == 0 or situation.ask(FACING) != "front":
        return None
    if situation.get(TARGET_BROKEN) or (attack.timing.at_a_mover and on_the_move(situation)):
        situation.remark("no gunshield for a crew that is broken, or is First Fired on as it pushes or moves", "C11.5")
        return None
    situation.assume(
        "a crew behind the gunshield" if gun and gun.type else "an AT or INF Gun, with a crew behind its shield"
    )
    return 1 if attack.weapon.kind in MORTAR else 2, Why("gunshield", "C11.5")


def _near_miss(situation: Situation, attack: Attack, cover: Cover, drm: Number) -> int:
    """C11.4-.5: short of a Direct Hit, the DR is read again with the gunshield in place of a lesser TEM."""
    total: int = drm.total
    if not (shield := _gunshield(situation, attack)):
        return total
    on_this_dr = cover.tem[0] if cover.tem and attack.method in ("area", "ift") else 0
    situation.remark(f"short of a K result, the DR is read again with the gunshield's +{shield[0]:g}", "C11.4")
    return total + int(max(shield[0] - on_this_dr, 0))


def cowers_by(situation: Situation, attack: Attack) -> int:
    """A7.9: how many columns doubles move the attack left."""
    firing = attack.firing
    if attack.method != "ift" or attack.ife or firing.vehicle or not firing.user.mmc or attack.weapon.kind == "DC":
        return 0
    if directs(situation, firing) or situation.get(FANATIC) or situation.get(BERSERK):
        return 0
    if why := national_rules.never_cowers(situation, firing.user):
        situation.remark(*why)
        return 0
    return 2 if inexperienced(situation, firing.user) else 1


def after_hit(situation: Situation, attack: Attack, cover: Cover, critical: bool) -> Fire | None:
    """The IFT attack that follows a hit. None if what it needs is not known."""
    if not (firepower := _shell(situation, attack)):
        return None
    line: Line = "gun" if attack.target.kind == "gun" else "personnel"
    if attack.target.is_vehicle:
        line = "afv" if attack.target.kind == "afv" else "unarmoured"
    if line == "afv" and attack.target.open_topped and terrain.AIR_BURST in cover.others:
        situation.remark("an Air Burst treats an open-topped AFV as unarmoured, with no -1", "D5.311")
        line, cover = "unarmoured", cover._replace(others=[])

    if critical:
        firepower.multiply(2, Why("doubled for a Critical Hit", "C3.71"))
    elif attack.method == "area":
        firepower.multiply(1 / 2, Why("halved on the Area Target Type", "C3.33"))
    if attack.round and attack.round.name == "HE" and terrain.ground(situation) == "marsh":
        firepower.multiply(1 / 2, Why("halved in marsh", "C3.53"))

    drm = Number(0, *_vulnerable(situation, attack))
    if critical:
        drm.changes += _critical_drm(situation, attack, cover, firepower.total, at_afv=line == "afv")
    elif attack.method == "area":
        drm.changes += cover.changes
    if line == "afv":
        if (armour := _armour_drm(attack)) is None:
            return None
        drm.changes += armour

    rule = OnIft(firepower.total, drm.total, line, hull_down=cover.hull_down, dud_on_12=attack.weapon.kind == "PF")
    if line == "gun":
        piercing = attack.round is not None and attack.round.name in ARMOUR_PIERCING
        near_miss = drm.total if critical else _near_miss(situation, attack, cover, drm)
        rule = rule._replace(near_miss_drm=near_miss, armour_piercing=piercing, critical=critical)
    return Fire(firepower, drm, rule)


def _shell(situation: Situation, attack: Attack) -> Number | None:
    """C.6, C8.31: HE goes by its calibre, and other rounds by their HE equivalency."""
    weapon, shell = attack.weapon, attack.round
    if (said := situation.get(FIREPOWER)) or (weapon.sw and weapon.to_hit_table):
        return Number(said or weapon.firepower)
    if not (shell and weapon.calibre):
        return None
    if shell.name in ARMOUR_PIERCING:
        return Number(2 if shell.name == "AP" and weapon.calibre >= 37 else 1)
    explosive = charts.highest(weapon.calibre, charts.HE_FROM_MM, charts.COLUMNS) or 0
    if shell.name == "HE":
        return Number(explosive)
    return Number(12 if shell.stick else charts.column(explosive, shifts=1) or 0)


def _critical_drm(situation: Situation, attack: Attack, cover: Cover, firepower: float, at_afv: bool) -> list[Change]:
    changes: list[Change] = []
    if not at_afv:
        if cover.tem:
            changes.append((-cover.tem[0], Why(f"{cover.tem[1].text}, reversed by a Critical Hit", "C3.71")))
        changes += [change for change in (*cover.others, *cases.movement(situation, attack, cover)) if change[0] < 0]
    if (heavy := (firepower - charts.COLUMNS[-1]) // 8) > 0:
        changes.append((-heavy, Why("-1 for each 8 FP over 36", "C.7")))
    return changes


def _armour_drm(attack: Attack) -> list[Change] | None:
    """C1.55."""
    front, side = armour_factors(attack.target, "front"), armour_factors(attack.target, "side")
    if not (front and side):
        return None
    factors = [factor or 0 for factor in (*front, *side)]
    modifiers = (
        (max(factors) <= 4, -1, "every AF is 4 or less"),
        (min(factors) >= 8, +1, "every AF is 8 or more"),
        (attack.target.open_topped, -1, "open-topped"),
    )
    return [(drm, Why(text, "C1.55")) for applies, drm, text in modifiers if applies]
