"""The Reorganise action, and treating the wounded (pp.16-18, 21, 39-40)."""

from typing import NamedTuple

from rulesets.odds import D6, Odds, evenly
from rulesets.questions import BadInput, Roll
from rulesets.reasons import Refusal, Why
from rulesets.situation import Situation
from rulesets.stargrunt.described import (
    MEDIC,
    NOBODY_FIT,
    SUPPRESSED,
    cover,
    kept,
    must_have_someone_fit,
)
from rulesets.stargrunt.squad import Figure, Squad, State
from rulesets.stargrunt.tables import ARMOUR, ARMOUR_DIE, POWER_ARMOUR, SUIT_DICE

TREATMENT = Roll("treatment", "The treatment d6 of each casualty", "4", most=40)
BONUS = {"none": 0, "medic": 1, "medical-unit": 2}


class Table(NamedTuple):
    """What a casualty's d6 means."""

    suit: bool
    aid: str = "none"

    def result(self, roll: int) -> State:
        if self.suit:
            return _in_a_suit(roll)
        total = roll + BONUS[self.aid]
        if total <= 2:
            return "dead"
        return "stabilised" if total <= 5 else "fit"

    @property
    def odds(self) -> Odds[State]:
        return evenly(map(self.result, D6))

    @property
    def why(self) -> Why:
        if self.suit:
            return Why("power armour: 1 dead, 2-4 stabilised, 5 suit wrecked, 6 back in action", "p.40")
        bonus = {"none": "", "medic": " +1 for the medic", "medical-unit": " +2 for the medical unit"}[self.aid]
        return Why(f"d6{bonus}: 1-2 dead, 3-5 stabilised, 6 back in action", "p.39")


def _in_a_suit(roll: int) -> State:
    if roll == 1:
        return "dead"
    if roll <= 4:
        return "stabilised"
    return "incapacitated" if roll == 5 else "fit"


def table(situation: Situation, squad: Squad, figure: Figure) -> Table:
    if not squad.rostered:
        situation.get(ARMOUR)
        situation.get(ARMOUR_DIE)
        situation.wish(POWER_ARMOUR)
    if not squad.in_a_suit(figure):
        return Table(suit=False, aid=_aid(situation, squad))
    if squad.armour_die in SUIT_DICE and not squad.armour:
        situation.remark(f"before cover, only a power suit has d{squad.armour_die} armour", "p.28")
    situation.remark("no medic adds to a power suit's roll", "p.40", "reading")
    return Table(suit=True)


def _aid(situation: Situation, squad: Squad) -> str:
    """Bonuses do not add up, and only a medic who is fit as the action starts gives one."""
    said = situation.wish(MEDIC)
    medics = [figure for figure in squad.figures if figure.medic]
    if said in ("none", "medical-unit"):
        return said
    if said and squad.rostered and not medics:
        raise BadInput(f"{squad.subject} has no medic on its roster. Name his figure, as in {squad.line('4=medic')}.")
    if any(medic.state == "fit" for medic in medics):
        return "medical-unit" if squad.aid == "medical-unit" else "medic"
    if medics:
        situation.remark("a medic who is down gives no bonus", "p.39", "reading")
    elif not squad.aid and not squad.rostered:
        situation.assume("no medic")
    return "none" if medics and squad.aid == "medic" else squad.aid or "none"


def must_be_able_to_reorganise(situation: Situation, squad: Squad) -> None:
    if not squad.counted:
        situation.wish(NOBODY_FIT)
    must_have_someone_fit(situation, squad, "Reorganise")
    if situation.wish(SUPPRESSED) is None and not kept(situation) and not squad.suppression:
        situation.assume("not suppressed")
    if squad.confidence == "routed":
        raise Refusal(
            "Cannot Reorganise while Routed", Why("a Routed squad only withdraws", "p.21", "reading"), "Rally it first."
        )
    if squad.suppression and cover(situation, squad) == "open":
        why = Why("a suppressed squad can Reorganise only in cover", "p.18")
        fix = "First remove the suppression: one action, and a quality die that beats the leadership value."
        raise Refusal("Cannot Reorganise while suppressed in the open", why, fix)
    if squad.confidence == "broken" and cover(situation, squad) == "open":
        why = Why("a Broken squad must make for cover, and Reorganises only there", "p.21", "reading")
        raise Refusal("Cannot Reorganise while Broken in the open", why, "Once it has moved, name its cover.")


def obstacle(situation: Situation, squad: Squad) -> Refusal | None:
    try:
        must_be_able_to_reorganise(situation, squad)
    except Refusal as refusal:
        return refusal
    return None


def markers_at_stake(squad: Squad) -> Why | None:
    """What a Reorganise would do to the whole squad, and so cannot be ruled for one casualty."""
    if squad.in_position:
        return Why("a Reorganise repeats the test to be In Position", "p.13")
    if squad.travelling:
        return Why("a Reorganise ends travel mode, once the squad has shed its markers", "p.24")
    return None


def whole_squad_step(squad: Squad) -> str:
    return f"Reorganise (one action), for the whole squad: {squad.line('reorganise')}."


def as_a_step(refusal: Refusal) -> str:
    return f"{refusal.verdict}. {refusal.fix}"
