"""C3-C5, C13: the Modified To Hit number, its colour, and the DRM that we cover."""

from collections.abc import Iterator

from rulesets.asl import nationality
from rulesets.asl.conditions import AMMUNITION, CX, DRM, MODE, PINNED, RANGE, TARGET, Target
from rulesets.asl.counters import GUN, MG, MORTAR, Counter
from rulesets.asl.firing import Firing, uses_ife
from rulesets.questions import BadInput
from rulesets.ruling import Number, Refusal, Ruling, Why
from rulesets.situation import Situation

# By Target Type and whether red; a column for each six hexes.
BASIC = {
    ("vehicle", False): (10, 9, 8, 7, 6, 6, 5, 4, 3, 2),
    ("vehicle", True): (10, 8, 7, 6, 5, 4, 3, 2, 1, 0),
    ("infantry", False): (8, 7, 6, 5, 4, 3, 2, 1, 0, -1),
    ("infantry", True): (8, 6, 5, 4, 3, 2, 1, 0, -1, -2),
    ("area", True): (7, 7, 8, 8, 7, 7, 6, 6, 5, 5),
}
# By range from 0.
OWN_TABLE = {
    "BAZ": (11, 9, 8, 7, 4),
    "BAZ45": (11, 10, 9, 8, 6, 4),
    "PSK": (11, 9, 8, 7, 4),
    "PIAT": (11, 9, 7, 5),
    "MOL-P": (10, 9, 8, 6, 4),
}


def target_type(situation: Situation, ruling: Ruling, firing: Firing) -> Target | None:
    """The Target Type of the To Hit roll, or None if this attack makes none."""
    weapon = firing.weapon
    if weapon.kind in ("FT", "DC", "radio", "PF") or uses_ife(situation, weapon):
        return None
    if weapon.kind in MORTAR:
        if situation.get(TARGET) not in (None, "area"):
            ruling.remark("a mortar always uses the Area Target Type", "C3.33")
        return "area"
    target = situation.ask(TARGET) if weapon.kind in GUN and RANGE in situation else situation.get(TARGET)
    if target == "area" and weapon.kind not in GUN:
        why = Why("a MG or LATW cannot use the Area Target Type", "C3.33")
        raise Refusal("Cannot fire on the Area Target Type", why, "Use --target vehicle or --target infantry.")
    if weapon.kind in MG:
        situation.could_use(TARGET)
        if target == "vehicle":
            _must_have_full_firepower(situation, firing)
        return target if target == "vehicle" else None
    if weapon.kind == "ATR" and target == "infantry" and not weapon.calibre:
        ruling.remark("against Infantry an ATR is small arms, and makes no To Hit roll", "C13.24")
        return None
    if weapon.kind == "ATR" and not target and RANGE in situation:
        situation.assume("a vehicle as the target")
    return target or "vehicle"


def _must_have_full_firepower(situation: Situation, firing: Firing) -> None:
    lone_leader = firing.user.lone_leader and not firing.weapon.mounted
    if lone_leader or situation.ask(PINNED) or situation.ask(MODE) == "sustained":
        why = Why("a MG whose firepower is halved makes no To Hit attempt", "A9.61")
        fix = "It needs full firepower: not pinned, not in Sustained Fire, and not a lone leader."
        raise Refusal("Cannot fire at armour", why, fix)


def check_range(situation: Situation, ruling: Ruling, weapon: Counter, to_hit: bool) -> None:
    if RANGE not in situation or not (weapon.min_range or weapon.max_range or _own_table(weapon)):
        return
    hexes = situation.ask(RANGE)
    nearest, furthest = weapon.min_range or 0, weapon.max_range
    if table := _own_table(weapon):
        furthest = min(furthest or len(table), len(table) - 1)
    if furthest and not to_hit and weapon.kind in (*MG, "FT"):
        if furthest < hexes <= 2 * furthest:
            ruling.remark("past its Normal Range it fires at half firepower", "A7.22")
        furthest *= 2
    if hexes < nearest or (furthest and hexes > furthest):
        why = Why("nothing hits outside its range", "C2.25")
        reach = f"{nearest} to {furthest}" if furthest else f"{nearest} or more"
        raise Refusal(f"Cannot fire at {hexes} hexes", why, f"It needs a target at {reach} hexes.")


def red_numbers(situation: Situation, firing: Firing, target: Target) -> tuple[bool | None, list[Why]]:
    """Whether the red numbers apply, and why. A LATW with a table of its own has no colours."""
    if _own_table(firing.weapon):
        return None, []
    if firing.steps:
        return True, [Why("Case H always uses the red numbers", "A21.12, C5.8")]
    if target == "area":
        return True, [Why("the Area Target Type is red for everyone", "C3.33")]
    if firing.weapon.kind in (*MG, "ATR"):
        return False, []
    why = nationality.red_numbers(situation, firing.user, firing.weapon)
    return bool(why), [why] if why else []


def to_hit_drm(situation: Situation, firing: Firing) -> Number:
    drm = Number(0)
    for why in firing.performance_steps:
        drm.add(2, why._replace(text=f"Case H, {why.text}"))
    if situation.ask(MODE) == "intensive":
        drm.add(2, Why("Case F, Intensive Fire", "C5.6"))
    if situation.ask(PINNED):
        drm.add(2, Why("Case D, pinned", "C5.4"))
    if situation.ask(CX):
        drm.add(1, Why("CX", "A4.51"))
    situation.could_use(DRM)
    if others := situation.get(DRM):
        drm.add(others, Why("your other DRM", "C5"))
    return drm


def modified_to_hit(situation: Situation, weapon: Counter, target: Target, red: bool, hexes: int) -> Number:
    if table := _own_table(weapon):
        return Number(table[hexes])
    row = BASIC[target, red]
    basic = row[min(max(hexes - 1, 0) // 6, len(row) - 1)]
    return Number(basic, *((change, why) for change, why in _gun_and_ammunition(situation, weapon, hexes) if change))


def _gun_and_ammunition(situation: Situation, weapon: Counter, hexes: int) -> Iterator[tuple[int, Why]]:
    """C4: each applies from the second band of twelve hexes, except SMOKE, which applies in the first."""
    bands = max(hexes - 1, 0) // 12
    small_arm = weapon.kind in (*MG, "ATR")
    if bands and not (weapon.calibre or small_arm):
        raise BadInput("Past 12 hexes the calibre and barrel change the TH#. Add them, as in 75L.")
    if weapon.barrel == "*":
        yield -min(bands, 1), Why("short barrel", "C4.1")
    elif weapon.barrel:
        yield min(bands, len(weapon.barrel)), Why(f"{weapon.barrel} barrel", "C4.1")
    if (weapon.calibre or 0) <= 57:
        yield -bands, Why("57mm or less", "C4.2")
    if (weapon.calibre or 0) <= 40:
        yield -min(bands, 1), Why("40mm or less", "C4.2")
    ammunition = "" if small_arm else situation.ask(AMMUNITION)
    if ammunition == "APCR":
        if weapon.kind in MORTAR:
            raise BadInput("A mortar has no apcr. Leave it out.")
        yield -bands, Why("APCR or APDS", "C4.3")
    if ammunition == "SMOKE":
        yield 0 if bands else 2, Why("SMOKE within 12 hexes", "C4.4")


def _own_table(weapon: Counter) -> tuple[int, ...] | None:
    return OWN_TABLE.get(weapon.name) or OWN_TABLE.get(weapon.kind)
