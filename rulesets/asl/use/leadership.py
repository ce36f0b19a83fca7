"""A7.531, A15.23-.24, D3.44-.45: what a leader or a hero does for a weapon's first DR."""

from collections.abc import Iterator

from rulesets.asl.pieces.counters import GUN, MG
from rulesets.asl.pieces.units import CLASS, leadership
from rulesets.asl.use.firing import Firing
from rulesets.questions import Flag
from rulesets.reasons import Change, Why
from rulesets.situation import Situation

LEADER_PINNED = Flag("leader-pinned pinned-leader")
UNDIRECTED = {"RCL": "C12.21", "MOL-P": "C13.51", "FT": "A22.2", "DC": "A23.1"}
TWO_MAN = (*MG, *GUN, "BAZ", "PSK", "MOL-P")


def directs(situation: Situation, firing: Firing) -> bool:
    """Whether a leader who is with a MMC directs its fire."""
    user, weapon = firing.user, firing.weapon
    if not (user.mmc and user.leaders) or firing.vehicle:
        return False
    if not weapon.sw or weapon.kind in UNDIRECTED:
        kind = weapon.kind if weapon.sw else "Gun"
        situation.remark(f"a leader does not direct a {kind}", UNDIRECTED.get(kind, "D3.4"))
        return False
    if situation.get(LEADER_PINNED):
        situation.remark("a pinned leader directs nothing", "A7.831")
        return False
    if firing.pinned:
        situation.assume("the leader is not pinned himself (or say leader-pinned)")
    return True


def modifiers(situation: Situation, firing: Firing, at_long_range: bool) -> Iterator[Change]:
    user, weapon = firing.user, firing.weapon
    if firing.vehicle:
        yield from _in_a_vehicle(situation, firing)
        return
    if directs(situation, firing):
        yield leadership(situation, user), Why("the leader directs", "A7.531")
    elif not user.mmc and leadership(situation, user):
        situation.remark("a leader who fires the weapon does not add his own modifier", "A9.12")
    if not user.heroes:
        return
    if not weapon.sw or weapon.kind in ("FT", "DC"):
        situation.remark(f"a hero gives no DRM to a {weapon.kind}", "A15.24" if weapon.sw else "A15.23")
        return
    if user.lone_smc and weapon.kind in TWO_MAN:
        yield 1, Why("a hero alone on a two-man weapon", "A15.23")
    if user.mmc:
        situation.assume("the hero helps to fire it")
    if at_long_range:
        yield 0, Why("a hero gives nothing past Normal Range", "A15.24")
    else:
        yield -user.heroes, Why("hero" if user.heroes == 1 else "heroes", "A15.24")


def _in_a_vehicle(situation: Situation, firing: Firing) -> Iterator[Change]:
    user = firing.user
    if user.mmc != "vehicle-crew":
        if user.mmc and user.leaders:
            situation.remark("an Infantry leader does nothing for a vehicle's fire", "D3.4")
    elif not firing.is_ma:
        if user.leaders or situation.get(CLASS) == "inexperienced":
            situation.remark("an Armor Leader, or an Inexperienced crew, modifies only the MA", "D3.44")
    elif user.leaders:
        yield leadership(situation, user), Why("Armor Leader", "D3.44")
    elif situation.get(CLASS) == "inexperienced":
        yield 1, Why("Inexperienced crew", "D3.45")
