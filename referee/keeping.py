"""A ruling in a kept game: where it starts from, and what it leaves on the table."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from referee.games import TOPICS, command_words, front, topic
from referee.house_rules import standing
from referee.record import record
from referee.store import Entry, Game, Thing
from rulesets.questions import BadInput, Facts, Question, listing
from rulesets.ruling import Ruling
from rulesets.situation import Choice, Missing

if TYPE_CHECKING:
    from referee.sitting import Request, Sitting

SUMMARY = ("verdict", "understood", "values", "next")


def facts_of(kept: Entry | Thing) -> Facts:
    return dict(_parsed(kept.topic, tuple(kept.words)))


@lru_cache(256)
def _parsed(name: str, words: tuple[str, ...]) -> Facts:
    from referee.cli import parse

    return parse(name, list(words)).facts


def resume(sitting: "Sitting", request: "Request") -> tuple["Request", Facts, Callable[[Ruling], None]]:
    """The request with its tag, its facts together with those that the game holds, and a way to keep its ruling."""
    game = sitting.open_game(create=request.tag is not None)
    previous = game.last_ruling(request.tag)
    if request.topic.name == "reorganise":
        tag, facts, used = _squad(sitting, game, request, previous)
    else:
        tag, facts, used = _follow(game, request, previous)
    facts = {question: value for question, value in facts.items() if value is not None}

    def save(ruling: Ruling) -> None:
        entry = Entry(sitting.line, tag, ruling.topic, command_words(request.topic, ruling.after), record(ruling))
        left = [_thing(tag, part) for part in ruling.parts or [ruling] if part.live]
        # A tag names one piece of ASL equipment. With no tag, only the latest ruling stays on the table.
        replaced = [("capture", tag)] if ruling.topic == "capture" else []
        replaced += [("capture", ""), ("casualty", "")] if not tag else []
        game.keep(entry, left, used, replaced)

    return request._replace(tag=tag), facts | standing(game, request.topic), save


def _follow(game: Game, request: "Request", previous: Entry | None) -> tuple[str, Facts, list[Thing]]:
    here, new = request.topic, request.facts
    tag = request.tag if request.tag is not None else previous.tag if previous else ""
    if here.name == "casualty":
        from referee.stargrunt_front import carried_on

        waiting = game.things("casualty", tag)
        latest = (
            previous and previous.topic == "casualty" and not front(here).starts_afresh(here, facts_of(previous), new)
        )
        own = request.tag is not None or not front(here).starts_afresh(here, {}, new) or not tag
        if own and not latest and (place := carried_on(list(map(facts_of, waiting)), new)) is not None:
            return tag, facts_of(waiting[place]) | new, [waiting[place]]

    # In ASL a seizure leads on to the use of what was seized.
    related = previous and (previous.topic == here.name or TOPICS[previous.topic] == TOPICS[here.name] == "asl")
    if not (previous and related and (new or request.unused or (request.tag and TOPICS[here.name] == "asl"))):
        return request.tag or "", new, []
    old = facts_of(previous)
    facts, replaces = front(here).follow(here, old, previous.ruling["values"], new)
    if front(here).starts_afresh(here, old, new):
        tag = request.tag or ""
    return tag, facts, [t for t in game.things("casualty", tag) if replaces and t.entry == previous.id]


def _squad(
    sitting: "Sitting", game: Game, request: "Request", previous: Entry | None
) -> tuple[str, Facts, list[Thing]]:
    from rulesets.stargrunt.reorganise import WAITING

    tag = request.tag
    if tag is None:
        squads = list(dict.fromkeys(thing.tag for thing in game.things("casualty") if thing.tag or sitting.at_table))
        latest = [previous.tag] if sitting.at_table and previous and previous.tag in squads else []
        tag = _which_squad(sitting, latest or squads, request.json)
        previous = game.last_ruling(tag)
    elif not previous:
        known = list(dict.fromkeys(thing.tag for thing in game.things("casualty") if thing.tag))
        waiting_now = (
            f"Casualties are waiting in {listing(known[:12])}." if known else "Record one with casualty --tag."
        )
        raise BadInput(f"No squad is tagged '{tag}'. {waiting_now}")
    waiting = game.things("casualty", tag)
    under_way = facts_of(previous) if previous and previous.topic == "reorganise" and previous.ruling["pending"] else {}
    return tag, under_way | request.facts | {WAITING: tuple(map(facts_of, waiting))}, waiting


def _which_squad(sitting: "Sitting", squads: list[str], json: bool) -> str:
    if not squads:
        raise BadInput("No squad has a casualty waiting. Record one first, as in: casualty saw wounded --tag red2")
    if len(squads) == 1 and sitting.at_table:
        return squads[0]
    squad: Question[str] = Question("Which squad?")
    missing = Missing(squad, [Choice(tag or "(no tag)", f"--tag {tag}", {squad: tag}) for tag in squads])
    if json or not sitting.can_ask:
        raise missing
    from referee.prompts import choose

    if not (answer := choose(missing)):
        raise KeyboardInterrupt
    return str(answer[squad])


def _thing(tag: str, ruling: Ruling) -> Thing:
    here, now = topic(ruling.topic), ruling
    if ruling.after != ruling.facts:
        try:
            now = here.rule(ruling.after)  # as it stands, with the dice spent
        except Missing:
            now = ruling
    summary = {key: value for key, value in record(now).items() if key in SUMMARY}
    return Thing(tag, ruling.topic, command_words(here, ruling.after), summary)
