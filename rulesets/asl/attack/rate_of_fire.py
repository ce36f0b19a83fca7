"""A9.2, C2.24: the Multiple ROF, after everything that lowers it or ends it. It never goes below none."""

from collections.abc import Iterable, Iterator

from rulesets.asl.attack import cases
from rulesets.asl.attack.declaration import Attack
from rulesets.asl.pieces.counters import MORTAR
from rulesets.asl.use import national_rules
from rulesets.asl.use.firing import Firing
from rulesets.asl.use.penalty import as_light_mortar
from rulesets.reasons import Number, Why
from rulesets.situation import Situation


def rate_of_fire(situation: Situation, attack: Attack) -> Number:
    lowered = [*_lowered_by_its_user(situation, attack.firing), *_lowered_by_the_shot(situation, attack)]
    return _after(attack.weapon.rof, lowered, [*_ended_by_the_shot(attack), *_ended_by_its_user(attack.firing)])


def in_those_hands(situation: Situation, firing: Firing) -> Number:
    """Before anything is known of a shot."""
    return _after(firing.weapon.rof, _lowered_by_its_user(situation, firing), _ended_by_its_user(firing))


def _after(printed: int, lowered: Iterable[Why], ended: Iterable[Why]) -> Number:
    rof = Number(printed)
    for why in lowered:
        if rof.total:
            rof.add(-1, why)
    for why in ended:
        if rof.total:
            rof.add(-rof.total, why)
    return rof


def _lowered_by_its_user(situation: Situation, firing: Firing) -> Iterator[Why]:
    yield from firing.performance_steps
    if no_crew := national_rules.lacks_crew(situation, firing.user, firing.weapon):
        yield no_crew


def _lowered_by_the_shot(situation: Situation, attack: Attack) -> Iterator[Why]:
    if attack.ife:
        yield Why("IFE", "C2.29")
    if cases.spotted(situation, attack):
        yield Why("Spotted Fire", "C9.31")
    if _turned_by_hand(situation, attack):
        yield Why("a NT Gun that turned for this shot", "C2.5")


def _ended_by_the_shot(attack: Attack) -> Iterator[Why]:
    if attack.timing.mode == "sustained":
        yield Why("none in Sustained Fire", "A9.3")
    if attack.timing.mode == "intensive":
        yield Why("none in Intensive Fire", "C5.6")
    if attack.timing.phase == "afph":
        yield Why("none in the AFPh", "C5.2")
    if attack.method == "area" and attack.weapon.kind not in MORTAR:
        yield Why("a Gun's Area shot uses all of its ROF", "C3.33")


def _ended_by_its_user(firing: Firing) -> Iterator[Why]:
    if firing.lone_smc and as_light_mortar(firing.user, firing.weapon):
        yield Why("none for a lone SMC", "C9.2")
    if firing.hero_on_heavy_gun:
        yield Why("a hero fires a Gun over 82mm once a Game Turn", "A15.23")
    if firing.pinned:
        yield Why("none while pinned", "A7.82" if firing.vehicle else "A7.81")


def _turned_by_hand(situation: Situation, attack: Attack) -> bool:
    weapon = attack.weapon
    medium_mortar = weapon.kind == "mortar" and 76 <= (weapon.calibre or 0) <= 82
    if not attack.firing.is_gun or attack.firing.vehicle or medium_mortar or cases.traverse(weapon) != "NT":
        return False
    return any(drm for drm, _ in cases.turning(situation, attack))
