"""A9.2, C2.24: the Multiple ROF, after everything that lowers it or ends it."""

from rulesets.asl.attack import cases
from rulesets.asl.attack.declaration import Attack
from rulesets.asl.pieces.counters import MORTAR
from rulesets.asl.use import national_rules
from rulesets.asl.use.penalty import as_light_mortar
from rulesets.reasons import Number, Why
from rulesets.situation import Situation


def rate_of_fire(situation: Situation, attack: Attack) -> Number:
    """It never goes below none."""
    firing, weapon, when = attack.firing, attack.weapon, attack.timing
    rof = Number(weapon.rof)
    for why in (
        *firing.performance_steps,
        national_rules.lacks_crew(situation, firing.user, weapon),
        attack.ife and Why("IFE", "C2.29"),
        cases.spotted(situation, attack) and Why("Spotted Fire", "C9.31"),
        _turned_by_hand(situation, attack) and Why("a NT Gun that turned for this shot", "C2.5"),
    ):
        if why and rof.total:
            rof.add(-1, why)
    for ended, why in (
        (when.mode == "sustained", Why("none in Sustained Fire", "A9.3")),
        (when.mode == "intensive", Why("none in Intensive Fire", "C5.6")),
        (when.phase == "afph", Why("none in the AFPh", "C5.2")),
        (attack.method == "area" and weapon.kind not in MORTAR, Why("a Gun's Area shot uses all of its ROF", "C3.33")),
        (firing.lone_smc and as_light_mortar(firing.user, weapon), Why("none for a lone SMC", "C9.2")),
        (firing.hero_on_heavy_gun, Why("a hero fires a Gun over 82mm once a Game Turn", "A15.23")),
        (firing.pinned, Why("none while pinned", "A7.82" if firing.vehicle else "A7.81")),
    ):
        if ended and rof.total:
            rof.add(-rof.total, why)
    return rof


def _turned_by_hand(situation: Situation, attack: Attack) -> bool:
    weapon = attack.weapon
    medium_mortar = weapon.kind == "mortar" and 76 <= (weapon.calibre or 0) <= 82
    if not attack.firing.is_gun or attack.firing.vehicle or medium_mortar or cases.traverse(weapon) != "NT":
        return False
    return any(drm for drm, _ in cases.turning(situation, attack))
