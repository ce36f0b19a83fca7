"""The referee's word on a squad: any figure, weapon or marker is set as he says."""

from typing import Any

from rulesets.questions import Answer, BadInput, Flag, Option, Question, listing, whole
from rulesets.ruling import Ruling
from rulesets.situation import Situation
from rulesets.stargrunt import recovery
from rulesets.stargrunt.described import (
    FATIGUE,
    FIGURES,
    LEVEL,
    MARKERS,
    MOTIVATION,
    PLACES,
    SQUAD,
    SUPPRESSED,
    outfitted,
)
from rulesets.stargrunt.squad import MOST_MARKERS, Figure, Squad, State, WeaponState
from rulesets.stargrunt.tables import ARMOUR, LEADERSHIP, MOST_FIGURES, QUALITY, SMALL_ARM, SUPPORT
from rulesets.topic import Topic

FIGURE: Option[int] = Option("figure", "Which figure, by his number?", whole(1, MOST_FIGURES), "2")
STATE: Question[State] = Question(
    "figure-state",
    "What is he now?",
    Answer("fit", "ok okay fit unhurt back-in-action", "Fit"),
    Answer("wounded", "wounded", "Wounded, not yet treated"),
    Answer("stabilised", "stabilised stable", "Stabilised"),
    Answer("dead", "dead died", "Dead, but not outright"),
    Answer("killed", "killed kia killed-outright", "Killed outright"),
    Answer("incapacitated", "incapacitated trapped", "Power suit wrecked"),
    Answer("away", "away evacuated left-behind", "No longer with the squad"),
)
WEAPON_STATE: Question[WeaponState] = Question(
    "weapon-state",
    "What has become of the weapon?",
    Answer("lost", "lost destroyed", "Lost"),
    Answer("damaged", "damaged useless", "Damaged"),
    Answer("recovered", "recovered", "Recovered"),
    Answer("down", "down", "Down"),
)
ROUNDS: Option[int] = Option("rounds", "The rounds that a weapon has left", whole(0, 20), "2")
SUPPRESSION: Option[int] = Option("suppression", "How many suppression markers?", whole(0, MOST_MARKERS), "0")
ABANDONS = Flag("abandons-wounded abandoned-wounded abandon-wounded wounded-abandoned", "It abandons its wounded")
NOTHING_OWED = Flag("nothing-owed owes-nothing no-test", "No test is owed")
FIELDS: dict[str, Question[Any]] = MARKERS | {
    "quality": QUALITY,
    "leadership": LEADERSHIP,
    "small_arm": SMALL_ARM,
    "armour": ARMOUR,
    "motivation": MOTIVATION,
    "fatigue": FATIGUE,
    "confidence": LEVEL,
    "suppression": SUPPRESSION,
}


def overrule(situation: Situation, ruling: Ruling) -> None:
    squad = situation.ask(SQUAD)
    if not squad:
        raise BadInput("Name the squad first, as in: red1 is shaken")
    said = {field: situation.ask(question) for field, question in FIELDS.items() if question in situation}
    if (suppressed := situation.get(SUPPRESSED)) is not None:
        said.setdefault("suppression", max(squad.suppression, 1) if suppressed else 0)
    changes = [f"{field.replace('_', ' ')} {_shown(FIELDS[field], value)}" for field, value in said.items()]
    squad = squad._replace(**said).with_markers(said.get("suppression", squad.suppression))
    if "armour" in said:
        squad = squad._replace(armour_die=None, powered=False)
    if situation.ask(NOTHING_OWED):
        squad, changes = squad._replace(tests_owed=(), leaders_owed=0), [*changes, "nothing owed"]
    if situation.ask(ABANDONS):
        left = tuple(_left_behind(figure) for figure in squad.figures)
        squad, changes = squad._replace(figures=left, abandoned_wounded=True), [*changes, "its wounded are abandoned"]
        situation.remark("abandoned wounded add to the threat of its confidence tests", "p.20")
    if size := situation.get(FIGURES):
        squad, changes = _recounted(squad, size), [*changes, f"{size} figures"]
    for number, thing in situation.ask(PLACES):
        squad, changes = _given(squad, _place_of(squad, number), thing), [*changes, f"figure {number} {thing}"]
    if not changes or situation.has_any(FIGURE, STATE, SUPPORT, WEAPON_STATE, ROUNDS):
        squad, change = _one_figure(situation, squad)
        changes.append(change)
    ruling.things, ruling.understood = [squad], f"The referee's word on {squad.name}"
    ruling.verdict = f"Overruled: {listing(changes)}"


def _shown(question: Question[Any], value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return question.spell(value)[-1]


def _left_behind(figure: Figure) -> Figure:
    if figure.state not in ("wounded", "stabilised", "incapacitated"):
        return figure
    return figure._replace(state="away").with_weapon("lost")


def _recounted(squad: Squad, size: int) -> Squad:
    """A slip in its roster. Riflemen join or leave at the end."""
    if any(figure.state != "fit" for figure in squad.figures):
        raise BadInput(f"{squad.subject} has casualties. Say which figure it is, as in figure 3 killed.")
    if any(figure != Figure(figure.number) for figure in squad.figures[size:]):
        raise BadInput(f"Past figure {size}, not all are plain riflemen. Give its roster again.")
    more = (Figure(number) for number in range(len(squad.figures) + 1, size + 1))
    return squad._replace(figures=(*squad.figures[:size], *more))


def _place_of(squad: Squad, number: int) -> int:
    for place, figure in enumerate(squad.figures):
        if figure.number == number:
            return place
    raise BadInput(f"{squad.subject} has no figure {number}. See them with: status {squad.tag}".strip())


def _given(squad: Squad, place: int, thing: str) -> Squad:
    """A weapon that is out of action changes hands, and so does the lead. Anything else is new to the squad."""
    figure = outfitted(squad.figures[place], thing)
    for other_place, other in enumerate(squad.figures):
        if other_place != place and other.weapon and other.weapon.kind == thing and not other.gunner:
            figure = figure._replace(weapon=other.weapon._replace(state="in-action", handed_on=True))
            squad = squad.with_figure(other_place, other._replace(weapon=None))
            break
        if other_place != place and other.role == thing == "leader":
            squad = squad.with_figure(other_place, other.relieved())
    return squad.with_figure(place, figure.becoming(figure.state))


def _one_figure(situation: Situation, squad: Squad) -> tuple[Squad, str]:
    kind = next(iter(situation.ask(SUPPORT)), None)
    holders = list(squad.carrying(kind))
    by_weapon = len(holders) == 1 and FIGURE not in situation
    place = holders[0] if by_weapon else _place_of(squad, situation.ask(FIGURE))
    if kind and place not in holders:
        squad = _given(squad, place, kind)
    figure = squad.figures[place]
    if STATE in situation or not (kind or WEAPON_STATE in situation or ROUNDS in situation):
        state = situation.ask(STATE)
        if state == "fit" and figure.state == "killed":
            figure = figure.with_weapon("down")  # he was not killed after all, so it was not lost
        figure = recovery.fallen(figure._replace(wrecked=False), state)
        figure = figure.with_weapon("lost") if state == "away" else figure
    if figure.weapon and (rounds := situation.get(ROUNDS)) is not None:
        figure = figure._replace(weapon=figure.weapon._replace(rounds=rounds))
    if figure.weapon and (weapon_state := situation.get(WEAPON_STATE)):
        if weapon_state == "down" and figure.state == "fit":
            raise BadInput(f"A weapon is down only when its man is. Say figure {figure.number} wounded, or say lost.")
        figure = figure.with_weapon(weapon_state).becoming(figure.state)
    squad = squad.with_figure(place, figure)
    if situation.peek(WEAPON_STATE) == "recovered":
        squad, _ = recovery.hand_out(situation, squad, [place])
    weapon = f", {figure.weapon.row.name} {figure.weapon.state.replace('-', ' ')}" if figure.weapon else ""
    rounds_left = f" with {situation.ask(ROUNDS)} rounds" if figure.weapon and ROUNDS in situation else ""
    return squad, f"figure {figure.number or '?'} {figure.state}{weapon}{rounds_left}"


OVERRULE = Topic(
    "overrule",
    overrule,
    (
        *FIELDS.values(),
        SUPPRESSED,
        FIGURE,
        STATE,
        SUPPORT,
        WEAPON_STATE,
        ROUNDS,
        FIGURES,
        PLACES,
        ABANDONS,
        NOTHING_OWED,
    ),
    {},
    {},
)
