"""A squad as the kept game has it, with whatever a line adds. A line that contradicts it is refused."""

from typing import Any

from rulesets.questions import Answer, BadInput, Context, Flag, Option, Question, by_word, squash, whole
from rulesets.reasons import Refusal, Why
from rulesets.situation import Situation
from rulesets.stargrunt import dice
from rulesets.stargrunt.squad import CONFIDENCE, Figure, Squad, Weapon
from rulesets.stargrunt.tables import (
    ARMOUR,
    ARMOUR_DIE,
    ARMOURS,
    COVER,
    LEADERSHIP,
    MOST_FIGURES,
    POWER_ARMOUR,
    QUALITIES,
    QUALITY,
    SMALL_ARM,
    SUIT_DICE,
    SUPPORT_WEAPONS,
    WEAPON_ANSWERS,
)

SQUAD: Context[Squad | None] = Context("squad", None)  # the one that the line is about, or that is fired at
OTHER: Context[Squad | None] = Context("other", None)  # the one that fires at it, or rallies it

NO_WEAPON = Answer("rifleman", "rifleman trooper no-weapon soldier", "No support weapon")
ROLES = (Answer("leader", "leader squad-leader"), Answer("second", "second 2ic"), Answer("medic", "medic"))


def read_places(text: str) -> tuple[tuple[int, str], ...]:
    known = by_word((*WEAPON_ANSWERS, NO_WEAPON, *ROLES, *SMALL_ARM.answers, *ARMOUR.answers))
    pairs = [part.replace(":", "=").partition("=")[::2] for part in text.split(",")]
    if not all(number.strip().isdecimal() and len(number) < 4 and squash(word) in known for number, word in pairs):
        raise ValueError("a figure's number and his weapon")
    return tuple((int(number), known[squash(word)]) for number, word in pairs)


FIGURES: Option[int] = Option("figures", "How many figures has the squad?", whole(1, MOST_FIGURES), "8").offered(
    "Give the target squad's size"
)
PLACES: Option[tuple[tuple[int, str], ...]] = Option(
    "gunner", "A figure's weapon or role", read_places, "2=saw", default=(), many=True, write="{0[0]}={0[1]}".format
)
MEDIC: Question[str] = Question(
    "aid",
    "Is there medical help?",
    Answer("medic", "medic", "The squad has a fit medic"),
    Answer("medical-unit", "medical-unit", "A medical unit is there"),
    Answer("none", "no-medic medic-down"),
    default="none",
)
MOTIVATION: Question[str] = Question(
    "motivation",
    "How is it motivated?",
    Answer("low", "low-motivation motivation-low low", "Low motivation"),
    Answer("medium", "medium-motivation motivation-medium medium"),
    Answer("high", "high-motivation motivation-high high highly-motivated", "High motivation"),
    default="medium",
)
FATIGUE: Question[str] = Question(
    "fatigue",
    "How tired is it?",
    Answer("fresh", "fresh"),
    Answer("tired", "tired", "Tired"),
    Answer("exhausted", "exhausted", "Exhausted"),
    default="fresh",
)
BEST_CONFIDENCE = {"fresh": "confident", "tired": "steady", "exhausted": "shaken"}
LEVEL: Question[str] = Question(
    "level",
    "What is its confidence?",
    *(Answer(level, level, level.title()) for level in CONFIDENCE),
    default="confident",
)
SUPPRESSED: Question[bool] = Question(
    "suppressed",
    "Is it suppressed?",
    Answer(True, "suppressed", "The squad is suppressed"),
    Answer(False, "not-suppressed unsuppressed"),
    default=False,
)
IN_POSITION: Question[bool] = Question(
    "in-position",
    "Is it In Position?",
    Answer(True, "in-position ip dug-in", "The squad is In Position"),
    Answer(False, "not-in-position out-of-position"),
    default=False,
)
TRAVELLING: Question[bool] = Question(
    "travelling",
    "Is it in travel mode?",
    Answer(True, "travel-mode travelling traveling in-column", "The squad is in travel mode"),
    Answer(False, "not-travelling not-in-travel-mode"),
    default=False,
)
NOBODY_FIT = Flag("nobody-fit", "No figure is fit to act")
# Each of these sets the field of its name, whenever it is said.
MARKERS: dict[str, Question[Any]] = {"cover": COVER, "in_position": IN_POSITION, "travelling": TRAVELLING}


def kept(situation: Situation) -> bool:
    return situation.ask(SQUAD) is not None


def described(situation: Situation) -> Squad:
    squad = situation.ask(SQUAD) or Squad("")
    said = {field: situation.facts[question] for field, question in MARKERS.items() if question in situation}
    squad = _with_armour(situation, squad._replace(**said))
    if MEDIC in situation and not squad.rostered:
        squad = squad._replace(aid=situation.facts[MEDIC])
    if (suppressed := situation.peek(SUPPRESSED)) is not None:
        squad = squad.with_markers(max(squad.suppression, 1) if suppressed else 0)
    if LEVEL in situation:
        squad = squad._replace(confidence=situation.facts[LEVEL])
    if kept(situation):
        # Whatever a kept squad remembers has a bearing.
        for question in (*MARKERS.values(), MEDIC, SUPPRESSED, LEVEL, ARMOUR, ARMOUR_DIE, POWER_ARMOUR):
            situation.get(question)
    return squad


def contradiction(squad: Squad, known: object, said: object) -> BadInput:
    fix = f"Leave that out, or overrule it with '{squad.tag} is ...'." if squad.tag else "Keep one of them."
    return BadInput(f"{squad.subject} has {known}, not {said}. {fix}")


def _with_armour(situation: Situation, squad: Squad) -> Squad:
    worn, die, powered = situation.peek(ARMOUR), situation.peek(ARMOUR_DIE), situation.peek(POWER_ARMOUR)
    if worn and powered and not ARMOURS[worn].powered:
        raise BadInput(f"'power-armour' and '{worn}' contradict each other. Keep one.")
    known_die = squad.armour_of(Figure(None))
    known = squad.armour or (f"armour {dice.name(known_die)}" if known_die else "power-armour")
    if worn and (squad.armour not in (None, worn) or known_die not in (None, ARMOURS[worn].die)):
        raise contradiction(squad, known, worn)
    if die and known_die not in (None, die):
        raise contradiction(squad, known, dice.name(die))
    known_unpowered = squad.armour and not ARMOURS[squad.armour].powered
    said_unpowered = worn and not ARMOURS[worn].powered
    if (powered and known_unpowered) or (squad.powered and said_unpowered):
        raise contradiction(squad, known, worn or "power-armour")
    powered = powered or squad.powered or die in SUIT_DICE
    return squad._replace(armour=worn or squad.armour, armour_die=die or squad.armour_die, powered=powered)


def cover(situation: Situation, squad: Squad) -> str:
    situation.wish(COVER)
    if not squad.cover:
        situation.assume("in the open")
    return squad.cover or "open"


def with_quality(situation: Situation, squad: Squad) -> Squad:
    if (said := situation.get(QUALITY)) and squad.quality not in (None, said):
        raise contradiction(squad, f"quality {QUALITIES[squad.quality or said]}", QUALITIES[said])
    return squad._replace(quality=squad.quality or situation.ask(QUALITY))


def with_leadership(situation: Situation, squad: Squad) -> Squad:
    if (said := situation.get(LEADERSHIP)) and squad.leadership not in (None, said):
        raise contradiction(squad, f"LV {squad.leadership}", said)
    return squad._replace(leadership=squad.leadership or situation.ask(LEADERSHIP))


def with_figures(situation: Situation, squad: Squad) -> Squad:
    """With its size and its gunners, as far as they are known."""
    living = situation.get(FIGURES) if squad.counted else situation.wish(FIGURES)
    places = situation.ask(PLACES)
    if living and squad.counted and living != len(squad.living):
        raise contradiction(squad, f"{len(squad.living)} living figures", living)
    for number, thing in places:
        squad = _placed(squad, number, thing)
    return _counted(situation, squad, living) if living and not squad.counted else squad


def _placed(squad: Squad, number: int, thing: str) -> Squad:
    place = next((place for place, figure in enumerate(squad.figures) if figure.number == number), None)
    if place is None and (squad.counted or not 0 < number <= MOST_FIGURES):
        raise BadInput(f"{squad.subject} has no figure {number}. Check each gunner against its size.")
    if place is None:
        # A casualty who was recorded with that weapon, but with no number, is this figure.
        unnumbered = (p for p in squad.carrying(thing) if squad.figures[p].living and not squad.figures[p].number)
        place = next(unnumbered, len(squad.figures))
        squad = squad.with_figure(place, (*squad.figures, Figure(None))[place]._replace(number=number))
    figure = squad.figures[place]
    changed = outfitted(figure, thing)
    carried = figure.weapon.kind if figure.weapon else None
    handed_on = not carried and figure.state != "fit" and thing in squad.weapons("in-action")
    if carried == thing or handed_on:
        return squad
    if changed != figure and (squad.rostered or (carried and thing in (*SUPPORT_WEAPONS, "rifleman"))):
        raise contradiction(squad, f"{carried or figure.role} as figure {number}", thing)
    return squad.with_figure(place, changed.becoming(figure.state))


def outfitted(figure: Figure, thing: str) -> Figure:
    """The figure with a weapon, a role, a small arm or armour."""
    if thing in SUPPORT_WEAPONS:
        sniper = SUPPORT_WEAPONS[thing].sniping and figure.role == "rifleman"
        return figure._replace(weapon=Weapon.new(thing), role="sniper" if sniper else figure.role)
    if thing == "rifleman":
        return figure._replace(weapon=None)
    if thing in ARMOURS:
        return figure._replace(armour=thing)
    if thing == "leader":
        return figure.promoted()
    if thing in ("second", "medic"):
        return figure._replace(role="second" if thing == "second" else "medic")
    return figure._replace(small_arm=thing)


def _counted(situation: Situation, squad: Squad, living: int) -> Squad:
    """Number a squad whose size has just been given. Those who fell unnumbered take the last numbers."""
    numbered = {figure.number: figure for figure in squad.figures if figure.number}
    last = living + sum(not figure.living for figure in numbered.values())
    unnumbered = [figure for figure in squad.figures if not figure.number and figure.living]
    free = [number for number in range(1, last + 1) if number not in numbered]
    if max(numbered, default=0) > last or len(unnumbered) > len(free):
        raise BadInput(f"{squad.subject} needs more than {living} figures for its gunners and casualties. Check them.")
    for figure, number in zip(unnumbered, free[len(free) - len(unnumbered) :], strict=True):
        numbered[number] = figure._replace(number=number)
        situation.assume(f"figure {number} is the {str(figure).lower()} from before")
    figures = [numbered.get(number, Figure(number)) for number in range(1, last + 1)]
    if all(figure.role != "leader" for figure in figures):
        figures[0] = figures[0].promoted()
    gone = [figure for figure in squad.figures if not figure.number and not figure.living]
    return squad._replace(figures=(*figures, *gone), counted=True)


def must_have_someone_fit(situation: Situation, squad: Squad, verb: str) -> None:
    if situation.get(NOBODY_FIT) or squad.nobody_fit:
        why = Why("with nobody fit there is nobody to act", "p.17", "reading")
        raise Refusal(f"Cannot {verb}", why, "Another unit must reach them.")


def must_be_free_to(situation: Situation, squad: Squad, verb: str) -> None:
    """For the actions that any marker, or travel mode, forbids."""
    must_have_someone_fit(situation, squad, verb)
    if squad.suppression:
        why = Why("a suppressed squad cannot fire, move, go In Position or rally another", "p.18")
        raise Refusal(f"Cannot {verb} while suppressed", why, f"First remove the suppression from {squad.name}.")
    if squad.travelling:
        why = Why("a squad in travel mode can only move", "p.24")
        raise Refusal(f"Cannot {verb} in travel mode", why, "Reorganise first.")
