"""The house rule of Adrian Johnson and Thomas Barclay: recovering a casualty's support weapon.

It is not official. It sits on top of the rulebook's casualty rules and changes none of them.
"""

from fractions import Fraction
from typing import Literal

from rulesets.odds import D6
from rulesets.questions import Option, Roll, whole
from rulesets.ruling import Why
from rulesets.situation import Situation
from rulesets.stargrunt import treatment
from rulesets.stargrunt.treatment import Figure

Weapon = Literal["kept", "lost", "down", "damaged", "recovered", "unmanned"]

SALVAGE = Roll("salvage", "The d6 for each dead gunner's weapon", "5", most=40)
FREE: Option[int] = Option(
    "free", "Uninjured figures free to take a weapon", whole(0, 40), "0", default=1, assumed="a figure is free (--free)"
).offered("Say how many figures are free")
IN_ACTION = ("kept", "recovered")
CREDIT = Why("weapon recovery is by Adrian Johnson and Thomas Barclay, and is not official", "house 1", "house")

# What the gunner's fate does to his weapon, before any salvage roll.
FATES: dict[Figure, tuple[Weapon, Why]] = {
    "unhurt": ("kept", Why("he is unhurt", "p.36")),
    "killed": ("lost", Why("lost with a gunner who is killed outright", "house 1", "house")),
    "wounded": ("down", Why("down until the squad reorganises", "house 2", "house")),
    "dead": ("down", Why("a dead gunner's weapon takes a d6: 1-3 useless, 4-6 recovered", "house 3", "house")),
    "incapacitated": ("down", Why("a wrecked suit's weapon takes the d6 as a dead man's does", "house 3", "reading")),
    "stabilised": ("recovered", Why("a stabilised gunner's weapon is recovered with no roll", "house 4", "house")),
    "ok": ("kept", Why("a gunner who is back in action keeps it", "house 2", "reading")),
}


def needs_salvage(figure: Figure) -> bool:
    return figure in ("dead", "incapacitated")


def salvaged(roll: int) -> Weapon:
    """No medic adds to this roll."""
    return "recovered" if roll >= 4 else "damaged"


def handed_on(weapon: Weapon, situation: Situation) -> Weapon:
    """A recovered weapon replaces one uninjured figure."""
    return "unmanned" if weapon == "recovered" and not situation.ask(FREE) else weapon


def in_action(figure: Figure, situation: Situation) -> Fraction:
    """The chance that the weapon of a gunner in this state ends up kept or recovered."""
    if figure == "wounded":
        return sum((p * in_action(result, situation) for result, p in treatment.odds(situation).items()), Fraction())
    ends = [salvaged(roll) for roll in D6] if needs_salvage(figure) else [FATES[figure][0]]
    return Fraction(sum(handed_on(end, situation) in IN_ACTION for end in ends), len(ends))
