"""One weapon in one unit's hands: whether it may fire that way, and its ROF."""

from typing import NamedTuple

from rulesets.asl import nationality
from rulesets.asl.conditions import IFE, MODE, PINNED, STATE, STATES, State
from rulesets.asl.counters import GUN, MG, Counter
from rulesets.asl.penalty import as_light_mortar
from rulesets.asl.units import Unit
from rulesets.asl.whose import CAPTURED, Whose
from rulesets.questions import Question
from rulesets.ruling import Number, Refusal, Why
from rulesets.situation import Situation


class Firing(NamedTuple):
    user: Unit
    weapon: Counter
    whose: Whose
    steps: list[Why]
    secondary: str = ""  # the position of a vehicle's MG that is not its MA

    @property
    def state(self) -> Question[State]:
        return STATES.get(self.secondary, STATE)

    @property
    def performance_steps(self) -> list[Why]:
        """The same steps, under the rule that lowers ROF and accuracy."""
        return [why._replace(rule="A21.12") if why == CAPTURED else why for why in self.steps]

    @property
    def hero_on_heavy_gun(self) -> bool:
        weapon = self.weapon
        return self.user.lone_smc and weapon.kind in GUN and not weapon.mounted and (weapon.calibre or 0) > 82


def uses_ife(situation: Situation, weapon: Counter) -> bool:
    if not situation.ask(IFE):
        return False
    # Only a stand-in has no type, and the player can see its IFE where we cannot.
    if not weapon.ife and (weapon.type or weapon.kind != "Gun"):
        why = Why("only a Gun with a printed IFE may use it", "C2.29")
        raise Refusal(f"The {weapon.name} has no IFE", why, "Leave out ife.")
    return True


def check_fire_mode(situation: Situation, firing: Firing) -> None:
    user, weapon = firing.user, firing.weapon
    mode, ife = situation.ask(MODE), uses_ife(situation, weapon)
    if weapon.kind == "FT" and situation.ask(PINNED):
        raise Refusal("A pinned unit cannot fire a FT", Why("no FT while pinned", "A22.33"), "Wait for the pin to end.")

    def refuse(text: str, rule: str) -> Refusal:
        return Refusal(f"No {mode.title()} Fire", Why(text, rule), f"Leave out {mode} for the ordinary numbers.")

    if mode == "sustained":
        if not (weapon.kind in MG or ife):
            raise refuse("Sustained Fire is for a MG or IFE", "A9.3")
        if user.lone_smc:
            raise refuse("a lone SMC cannot use Sustained Fire", "A9.3")
        if firing.secondary:
            raise refuse("a vehicle's MG can use Sustained Fire only if it is the MA", "A9.3")
    if mode == "intensive":
        if weapon.kind not in GUN or ife or as_light_mortar(user, weapon):
            raise refuse("Intensive Fire is for a Gun that is not using IFE or fired as a light mortar", "C5.6")
        if situation.ask(PINNED):
            raise refuse("a pinned unit cannot use Intensive Fire", "A7.81")
        if firing.hero_on_heavy_gun:
            raise refuse("a hero fires a Gun over 82mm only once a Game Turn", "A15.23")


def rate_of_fire(situation: Situation, firing: Firing) -> Number:
    """Each step lowers a Multiple ROF by one, but never below none."""
    rof = Number(firing.weapon.rof)
    ife = uses_ife(situation, firing.weapon) and Why("IFE", "C2.29")
    for why in (*firing.performance_steps, nationality.lacks_crew(firing.user, firing.weapon), ife):
        if why and rof.total:
            rof.add(-1, why)
    mode = situation.ask(MODE)
    for no_rof, why in (
        (mode == "sustained", Why("none in Sustained Fire", "A9.3")),
        (mode == "intensive", Why("none in Intensive Fire", "C5.6")),
        (as_light_mortar(firing.user, firing.weapon), Why("none for a lone SMC", "C9.2")),
        (firing.hero_on_heavy_gun, Why("a hero fires a Gun over 82mm once a Game Turn", "A15.23")),
        (rof.total and situation.ask(PINNED), Why("none while pinned", "A7.81")),
    ):
        if no_rof and rof.total:
            rof.add(-rof.total, why)
    return rof
