"""Who fires, and with what (pp.15, 21, 34-37): from a roster, or from the words of the line."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rulesets.questions import BadInput, Flag, Option, by_word, squash, whole
from rulesets.reasons import Refusal, Why
from rulesets.situation import Missing, Situation
from rulesets.stargrunt import dice
from rulesets.stargrunt.described import contradiction, must_be_free_to
from rulesets.stargrunt.roster import OTHER_ARMS
from rulesets.stargrunt.squad import Figure, Squad
from rulesets.stargrunt.tables import (
    GRENADE_LAUNCHERS,
    MOST_FIGURES,
    SMALL_ARM,
    SMALL_ARMS,
    SUPPORT,
    SUPPORT_WEAPONS,
    WEAPON_ANSWERS,
    SmallArm,
    SupportWeapon,
)

MOST_SUPPORT = 8

SmallArms = list[tuple[int, SmallArm]]  # how many fire each kind


def read_firepower(text: str) -> float:
    if text not in ("0.5", ".5", "1/2", *map(str, range(1, 13))):
        raise ValueError("one figure's firepower, from 0.5 to 12")
    return 0.5 if not text.isdecimal() else float(text)


def read_support(text: str) -> tuple[str, ...]:
    known = by_word(WEAPON_ANSWERS) | {word: f"d{die}" for die in dice.LADDER for word in (f"d{die}", str(die))}
    if not all(squash(part) in known for part in text.split(",")):
        raise ValueError("a die from d4 to d12, or a support weapon's name")
    return tuple(known[squash(part)] for part in text.split(","))


RIFLEMEN: Option[int] = Option("riflemen", "How many fire small arms?", whole(0, MOST_FIGURES), "5")
FIREPOWER: Option[float] = Option("firepower", "One figure's firepower", read_firepower, "2", write="{:g}".format)
SUPPORT_DICE: Option[tuple[str, ...]] = Option(
    "support", "A support weapon's die", read_support, "d8", default=(), many=True
)
HELD_BACK: Option[tuple[str, ...]] = Option(
    "without", "A weapon that is held back", read_support, "saw", default=(), many=True
)
RIFLES = Flag("small-arms rifles rifle")


class Firers(NamedTuple):
    small_arms: SmallArms
    support: list[SupportWeapon]
    gunners: list[int]  # their places on the roster
    sniper: bool  # whether a sniper fires alone


def declined(title: str) -> BadInput:
    from rulesets import rulebook  # slow to import, and seldom needed

    return rulebook.declined("stargrunt", title)


def must_be_able_to_fire(situation: Situation, squad: Squad, target: str | None) -> None:
    must_be_free_to(situation, squad, "fire")
    if squad.confidence == "routed":
        raise Refusal("Cannot fire while Routed", Why("a Routed squad never fires", "p.21"), "Rally it first.")
    if squad.confidence != "broken" or target in squad.fired_on_by:
        return
    if target and "" not in squad.fired_on_by:
        why = Why("a Broken squad fires only at units that have fired on it", "p.21")
        raise Refusal(f"Cannot fire at {target} while Broken", why, "Rally it first, or pick one that has.")
    situation.assume("the target has fired on it, as it must have for a Broken squad to fire")


def firers(situation: Situation, squad: Squad | None) -> Firers:
    named = situation.ask(SUPPORT) + situation.ask(SUPPORT_DICE)
    found = _from_roster(situation, squad, named) if squad and squad.rostered else _from_words(situation, squad, named)
    if len(found.support) > MOST_SUPPORT:
        raise BadInput(f"{len(found.support)} support weapons is past the limit of {MOST_SUPPORT}. Split the fire.")
    if not found.small_arms and len(found.support) > 1:
        raise BadInput("With no riflemen, one support weapon fires at a time. Add riflemen, or name one weapon.")
    for weapon in found.support:
        if weapon.guided and not found.small_arms:
            raise declined("missiles at infantry and remote launchers")
        if weapon.guided:
            why = Why("a guided missile never joins a squad's fire", "p.34, p.40")
            raise Refusal(f"The {weapon.name} cannot fire this way", why, "Leave it out, or fire it at a vehicle.")
        if not weapon.firepower:
            why = Why("only a weapon with a firepower die adds to a squad's fire", "p.35")
            raise Refusal(
                f"The {weapon.name} cannot fire this way", why, "Leave it out, or say support d8 for its die."
            )
    return found


def _from_words(situation: Situation, squad: Squad | None, named: tuple[str, ...]) -> Firers:
    for kind in named:
        if squad and squad.carrying(kind):
            gunner(squad, kind)
    support = [SUPPORT_WEAPONS.get(word) or SupportWeapon("support", int(word[1:]), None, word) for word in named]
    has_small_arms = situation.has_any(SMALL_ARM, FIREPOWER, RIFLES) or not support
    riflemen = situation.ask(RIFLEMEN) if has_small_arms else situation.get(RIFLEMEN) or 0
    if not riflemen and not support:
        raise Missing(SUPPORT, prompt="Which support weapon fires alone?")
    if not riflemen:
        return Firers([], support, [], sniper=support[0].sniping)
    situation.get(RIFLES)
    if firepower := situation.get(FIREPOWER):
        said = situation.get(SMALL_ARM)
        first = SMALL_ARMS[said]._replace(firepower=firepower) if said else SmallArm("small arms", firepower, 0, "")
    else:
        first = SMALL_ARMS[situation.ask(SMALL_ARM)]
    arms = [(riflemen, first), *((count, SMALL_ARMS[kind]) for count, kind in situation.ask(OTHER_ARMS))]
    if situation.ask(GRENADE_LAUNCHERS):
        arms = _with_launchers(situation, arms, issued=[arm for _, arm in arms])
    return Firers(arms, support, [], sniper=False)


def _with_launchers(situation: Situation, arms: SmallArms, issued: list[SmallArm]) -> SmallArms:
    """p.34: a launcher adds 1 to any small arm. In a squad with assault rifles, they are the ones that have it."""
    fitted = [arm for arm in issued if arm.assault_rifle] or issued
    if fitted != issued:
        situation.assume("only the assault rifles have grenade launchers")
    situation.remark("a grenade launcher adds 1 to a small arm's firepower", "p.34")
    return [(count, arm._replace(firepower=arm.firepower + 1) if arm in fitted else arm) for count, arm in arms]


def _from_roster(situation: Situation, squad: Squad, named: tuple[str, ...]) -> Firers:
    """Every fit man's small arm and every working support weapon, unless the line names what fires."""
    names_small_arms = bool(situation.get(RIFLES) or situation.get(SMALL_ARM) or (named and RIFLEMEN in situation))
    gunners: list[int] = []
    for kind in named:
        gunners.append(gunner(squad, kind, besides=gunners))
    if not named and not names_small_arms:
        held_back = situation.ask(HELD_BACK)
        if lacking := [kind for kind in held_back if not squad.carrying(kind)]:
            raise BadInput(f"{squad.name} has no {lacking[0]} to hold back. Name the weapon as its roster does.")
        gunners = [
            p for p, f in enumerate(squad.figures) if _joins_in(f) and f.weapon and f.weapon.kind not in held_back
        ]
    small_arms = _small_arms(situation, squad, gunners) if names_small_arms or not named else []
    if not small_arms and not gunners:
        raise Refusal("Nothing can fire", Why("no fit figure has a weapon for that", "p.34"), "Reorganise first.")
    carried = [figure.weapon for place, figure in enumerate(squad.figures) if place in gunners and figure.weapon]
    sniper = not small_arms and carried[0].row.sniping and not carried[0].handed_on
    return Firers(small_arms, [weapon.row for weapon in carried], sorted(gunners), sniper)


def _small_arms(situation: Situation, squad: Squad, gunners: list[int]) -> SmallArms:
    """Of those who are not firing a support weapon."""

    def kind(figure: Figure) -> str:
        return figure.small_arm or squad.small_arm or ""

    said_arm, said_count = situation.get(SMALL_ARM), situation.get(RIFLEMEN)
    armed = [f for place, f in enumerate(squad.figures) if place not in gunners and _has_a_small_arm(f)]
    armed = [figure for figure in armed if said_arm in (None, kind(figure))]
    if said_arm and not armed:
        raise contradiction(squad, squad.small_arm, said_arm)
    if said_count is not None and said_count > len(armed):
        raise contradiction(squad, f"{len(armed)} fit figures with small arms", said_count)
    armed = armed[:said_count]
    if any(figure.weapon and figure.gunner and figure.weapon.rounds != 0 for figure in armed):
        situation.remark(
            "a gunner who fires his small arm cannot fire his weapon in that activation", "p.34", "reading"
        )
    arms = [(count, SMALL_ARMS[name]) for name, count in Counter(map(kind, armed)).items()]
    launchers = situation.ask(GRENADE_LAUNCHERS) or squad.launchers
    if arms and launchers:
        return _with_launchers(situation, arms, issued=[SMALL_ARMS[kind(figure)] for figure in squad.figures])
    return arms


def _has_a_small_arm(figure: Figure) -> bool:
    """A gunner has one only if the roster says so. One who took a weapon over has his again once it is spent."""
    if figure.state != "fit":
        return False
    if not figure.weapon:
        return True
    if figure.weapon.handed_on:
        return figure.weapon.rounds == 0 or not figure.gunner
    return figure.small_arm is not None


def _joins_in(figure: Figure) -> bool:
    weapon = figure.weapon
    return (
        weapon is not None
        and figure.gunner
        and weapon.row.firepower is not None
        and weapon.kind != "iavr"
        and weapon.rounds != 0
    )


def gunner(squad: Squad, kind: str, besides: Sequence[int] = ()) -> int:
    """The place of a figure who can fire such a weapon."""
    holders = {place: weapon for place, weapon in squad.carrying(kind).items() if place not in besides}
    if not holders:
        has = ", ".join(sorted(figure.weapon.kind for figure in squad.figures if figure.weapon))
        raise contradiction(squad, has or "no support weapon", f"another {kind}" if besides else kind)
    for place, weapon in holders.items():
        if weapon.state == "in-action" and weapon.rounds != 0:
            return place
    weapon = min(holders.values(), key=lambda weapon: weapon.state in ("lost", "damaged"))
    if weapon.state == "in-action":
        raise Refusal(
            f"The {weapon.row.name} has no rounds left", Why("every shot spends a round", "p.30"), "Use another weapon."
        )
    fix = "Use another weapon." if weapon.state in ("lost", "damaged") else "Reorganise first."
    raise Refusal(
        f"The {weapon.row.name} is {weapon.state}",
        Why("only a weapon in a fit figure's hands fires", "house 2", "house"),
        fix,
    )


def after_firing(squad: Squad, gunners: list[int]) -> Squad:
    """Every shot spends a round, hit or miss."""
    for place in gunners:
        figure = squad.figures[place]
        if figure.weapon and figure.weapon.rounds:
            weapon = figure.weapon._replace(rounds=figure.weapon.rounds - 1)
            squad = squad.with_figure(place, figure._replace(weapon=weapon))
    return squad
