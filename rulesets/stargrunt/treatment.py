"""The Reorganise action, and treating the wounded (pp.16-18, 39-40)."""

from collections import Counter
from fractions import Fraction
from typing import Literal

from rulesets.odds import D6
from rulesets.questions import Answer, BadInput, Flag, Question, Roll
from rulesets.ruling import Refusal, Why
from rulesets.situation import Situation
from rulesets.stargrunt.tables import ARMOUR, COVER

Figure = Literal["unhurt", "wounded", "killed", "dead", "stabilised", "ok", "incapacitated"]

MEDIC: Question[int] = Question(
    "Is there medical help?",
    Answer(1, "medic", "The squad has a fit medic"),
    Answer(2, "medical-unit", "A medical unit is there"),
    Answer(0, "no-medic medic-down", "No medic"),
    default=0,
    assumed="no medic",
)
TREATED: Question[Figure] = Question(
    "What did treatment find?",
    Answer("dead", "dead died", "Dead, but not outright"),
    Answer("stabilised", "stabilised stable", "Stabilised"),
    Answer("ok", "ok okay back-in-action", "Back in action"),
    Answer("incapacitated", "incapacitated wrecked suit-wrecked", "Power suit wrecked"),
)
POWER_ARMOUR = Flag("power-armour powered-armour pa", "Power armour")
SUPPRESSED = Flag("suppressed", "The squad is suppressed", assumed="not suppressed")
NOBODY_FIT = Flag("nobody-fit", "No figure is fit to act")
TREATMENT = Roll("treatment", "The treatment d6 of each casualty", "4", most=40)


def in_power_armour(situation: Situation) -> bool:
    armour = situation.get(ARMOUR)
    if armour and not armour.powered and POWER_ARMOUR in situation:
        raise BadInput(f"'power-armour' and '{ARMOUR.spell(armour)[0]}' contradict each other. Keep one.")
    return situation.ask(POWER_ARMOUR) or bool(armour and armour.powered)


def must_be_able_to_reorganise(situation: Situation) -> None:
    if situation.ask(NOBODY_FIT):
        why = Why("with nobody fit there is nobody to act", "p.17", "reading")
        raise Refusal("Cannot Reorganise", why, "Another unit must reach them.")
    if situation.ask(SUPPRESSED) and not situation.ask(COVER):
        why = Why("a suppressed squad can Reorganise only in cover", "p.18")
        fix = "First remove the suppression: one action, and a quality die that beats the leadership value."
        raise Refusal("Cannot Reorganise while suppressed in the open", why, fix)


def treated(roll: int, situation: Situation) -> Figure:
    if in_power_armour(situation):
        return "dead" if roll == 1 else "stabilised" if roll <= 4 else "incapacitated" if roll == 5 else "ok"
    total = roll + situation.ask(MEDIC)
    return "dead" if total <= 2 else "stabilised" if total <= 5 else "ok"


def odds(situation: Situation) -> dict[Figure, Fraction]:
    faces = Counter(treated(roll, situation) for roll in D6)
    return {figure: Fraction(count, len(D6)) for figure, count in faces.items()}


def scale(situation: Situation) -> Why:
    """What the treatment d6 means for this casualty."""
    if in_power_armour(situation):
        return Why("power armour, with no bonus: 1 dead, 2-4 stabilised, 5 suit wrecked, 6 back in action", "p.40")
    bonus = ("", " +1 for a medic who is not down himself", " +2 for the medical unit")[situation.ask(MEDIC)]
    return Why(f"d6{bonus}: 1-2 dead, 3-5 stabilised, 6 back in action", "p.39")
