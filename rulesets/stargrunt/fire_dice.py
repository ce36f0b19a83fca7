"""The dice of a squad's fire (pp.33-37): range, firepower, support, impact and armour."""

from math import ceil
from typing import NamedTuple

from rulesets.questions import BadInput, Flag, Option, Question, by_word, squash, whole
from rulesets.ruling import Refusal, Ruling, Why
from rulesets.situation import Missing, Situation
from rulesets.stargrunt import dice
from rulesets.stargrunt.impact import for_cover, opposed_dice
from rulesets.stargrunt.tables import (
    COVER,
    GRENADE_LAUNCHERS,
    IMPACT_DIE,
    QUALITY,
    SMALL_ARM,
    SUPPORT_WEAPONS,
    SupportWeapon,
)

MOST_FIGURES = 40
MOST_SUPPORT = 8


class FireDice(NamedTuple):
    firer: list[tuple[str, int]]  # each die's name and faces, in the order that they are given
    range: int
    impact: int
    armour: int


def read_amount(text: str) -> float:
    digits = text.removesuffix("inches").removesuffix("in").rstrip('"” ').replace(",", ".")
    if not (digits.replace(".", "", 1).isdecimal() and len(digits) < 8 and float(digits) < 1000):
        raise ValueError("a number under 1000")
    return float(digits)


def read_firepower(text: str) -> float:
    if text not in ("0.5", ".5", "1/2", *map(str, range(1, 13))):
        raise ValueError("one figure's firepower, from 0.5 to 12")
    return 0.5 if not text.isdecimal() else float(text)


def read_support(text: str) -> tuple[SupportWeapon, ...]:
    known = by_word(SUPPORT_WEAPONS)
    known |= {word: SupportWeapon(f"d{die}", die, None) for die in dice.LADDER for word in (f"d{die}", str(die))}
    if not all(squash(part) in known for part in text.split(",")):
        raise ValueError("a die from d4 to d12, or a support weapon's name")
    return tuple(known[squash(part)] for part in text.split(","))


RANGE: Option[float] = Option("range", "What is the range in inches?", read_amount, "9", write="{:g}".format)
RIFLEMEN: Option[int] = Option("riflemen", "How many fire small arms?", whole(0, MOST_FIGURES), "5")
FIREPOWER: Option[float] = Option("firepower", "One figure's firepower", read_firepower, "2", write="{:g}".format)
SUPPORT: Question[tuple[SupportWeapon, ...]] = Question(
    "Which support weapons join in?",
    *(answer._replace(value=(answer.value,), label=f"Support: {answer.label}") for answer in SUPPORT_WEAPONS),
    default=(),
    many=True,
)
SUPPORT_DICE: Option[tuple[SupportWeapon, ...]] = Option(
    "support", "A support weapon's die", read_support, "d8", default=(), many=True, write=lambda w: squash(w.name)
)
IN_POSITION = Flag("in-position ip", "The target is In Position")


def fire_dice(situation: Situation, ruling: Ruling) -> FireDice:
    quality = situation.ask(QUALITY)
    support = situation.ask(SUPPORT) + situation.ask(SUPPORT_DICE)
    if len(support) > MOST_SUPPORT:
        raise BadInput(f"{len(support)} support weapons is past the limit of {MOST_SUPPORT}. Split the fire.")
    small_arms = SMALL_ARM in situation or FIREPOWER in situation or not support
    riflemen = situation.ask(RIFLEMEN) if small_arms else situation.get(RIFLEMEN) or 0
    if not riflemen and not support:
        raise Missing(SUPPORT, prompt="Which support weapon fires alone?")
    if not riflemen and len(support) > 1:
        raise BadInput("With no riflemen, one support weapon fires at a time. Add riflemen, or name one weapon.")

    firer = [("quality", quality)]
    if riflemen:
        firer.append(("firepower", _firepower_die(situation, ruling, riflemen)))
    for weapon in support:
        if not weapon.firepower:
            why = Why("a guided missile never joins a squad's fire, and its own attack is not covered", "p.29")
            raise Refusal(f"The {weapon.name} cannot fire this way", why, "Leave it out.")
        if weapon.name == "IAVR":
            ruling.remark("the IAVR's firepower is d10, though p.40 prints d8", "p.34", "reading")
        firer.append((weapon.name if weapon.impact else "support", weapon.firepower))
    if not riflemen:
        ruling.put("firepower_die", dice.name(firer[1][1]), Why("a support weapon alone uses its own die", "p.37"))

    small_arm = situation.get(SMALL_ARM) if riflemen else None
    troops = next(answer.label for answer in QUALITY.answers if answer.value == quality)
    arms = [f"{riflemen} x {small_arm.name if small_arm else 'small arms'}"] if riflemen else []
    ruling.understood = f"{troops}: {', '.join(arms + [weapon.name for weapon in support])}"
    range_die = _range_die(situation, ruling, quality, bool(small_arm and small_arm.close_only))

    impact = situation.get(IMPACT_DIE) or (small_arm.impact if small_arm else None if riflemen else support[0].impact)
    if not impact:
        raise Missing(IMPACT_DIE)
    whys = [Why("every hit uses the small arms' die", "p.35")] if riflemen and support else []
    return FireDice(firer, range_die, *opposed_dice(situation, ruling, impact, *whys))


def _firepower_die(situation: Situation, ruling: Ruling, riflemen: int) -> int:
    firepower = situation.get(FIREPOWER)
    if not firepower:
        small_arm = situation.ask(SMALL_ARM)
        firepower = 3 if small_arm.takes_launcher and situation.ask(GRENADE_LAUNCHERS) else small_arm.firepower
    die = dice.covering(riflemen * firepower)
    why = Why(f"{riflemen} x firepower {firepower:g}, rounded up to a die, d12 at most", "p.34")
    ruling.put("firepower_die", dice.name(die), why)
    return die


def _range_die(situation: Situation, ruling: Ruling, quality: int, close_only: bool) -> int:
    """A band is as many inches as the quality die has faces."""
    inches, cover, in_position = situation.ask(RANGE), situation.ask(COVER), situation.ask(IN_POSITION)
    band = max(ceil(inches / quality), 1)
    ruling.understood += f' at {inches:g}"'
    if close_only and band > 1:
        raise Refusal("Out of range", Why("close-only weapons reach one band", "p.34"), f'Close to {quality}".')
    whys = [Why(f'band {band} of {quality}" each' + (f": up {band - 1}" if band > 1 else ""), "p.33")]
    whys += for_cover(cover, "p.33")
    whys += [Why("up 1 for In Position", "p.33")] if in_position else []
    bands = len(dice.LADDER) - cover - in_position
    if band > bands:
        ruling.put("range_die", None, *whys)
        why = Why("past d12 the fire does nothing", "p.33")
        raise Refusal("Out of effective range", why, f'Close to {bands * quality}".')
    die = dice.LADDER[band - 1 + cover + in_position]
    ruling.put("range_die", dice.name(die), *whys, printed="d4")
    return die
