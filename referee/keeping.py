"""A ruling in a kept game: where it starts from, and what it leaves on the table."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from referee.games import TOPICS, command_words, front, topic
from referee.record import record
from referee.request import Request
from referee.store import Entry, Game, Thing
from rulesets.questions import Facts
from rulesets.ruling import Ruling
from rulesets.situation import Missing

SUMMARY = ("verdict", "understood", "values", "next")


class Start(NamedTuple):
    tag: str
    facts: Facts  # the request's, with those that the game holds
    used: list[Thing]  # what the ruling takes the place of


def facts_of(kept: Entry | Thing) -> Facts:
    return dict(_parsed(kept.topic, tuple(kept.words)))


@lru_cache(256)
def _parsed(name: str, words: tuple[str, ...]) -> Facts:
    from referee.cli import parse

    return parse(name, list(words)).facts


def start(game: Game, request: Request, previous: Entry | None = None) -> Start:
    """A follow-up goes on from the last ruling with its tag, or with no tag from the last ruling of all."""
    here, new, previous = request.topic, request.facts, previous or game.last_ruling(request.tag)
    # In ASL a seizure leads on to the use of what was seized, and a tag alone brings its equipment back.
    asl = TOPICS[here.name] == "asl"
    related = previous and (previous.topic == here.name or (asl and TOPICS[previous.topic] == "asl"))
    if not (previous and related and (new or request.unused or (asl and request.tag))):
        return Start(request.tag or "", new, [])
    old = facts_of(previous)
    tag = request.tag or "" if front(here).starts_afresh(here, old, new) else previous.tag
    facts, replaces = front(here).follow(here, old, previous.ruling["values"], new)
    if asl and request.tag:
        from referee.asl_front import state_of

        facts = state_of(old, new) | facts
    return Start(tag, facts, [t for t in game.things("casualty", tag) if replaces and t.entry == previous.id])


def keep(game: Game, line: str, began: Start, ruling: Ruling) -> None:
    tag, used = began.tag, began.used
    entry = Entry(line, tag, ruling.topic, command_words(topic(ruling.topic), ruling.after), record(ruling))
    left = [_thing(tag, part) for part in ruling.parts or [ruling] if part.live]
    if ruling.topic == "fire":
        from referee.squads import hit_again

        left, used = hit_again(game, began, ruling, left)
    # A tag names one piece of ASL equipment, or a squad that takes one volley at a time.
    equipment = ruling.topic == "capture" or (ruling.topic == "seize" and ruling.live)
    topics = ("capture", "seize") if equipment else ("fire",) if ruling.topic == "fire" else ()
    # With no tag, only the latest ruling stays on the table.
    replaced = [(name, tag) for name in (topics if tag else TOPICS)]
    game.keep(entry, left, used, replaced)


def _thing(tag: str, ruling: Ruling) -> Thing:
    here, now = topic(ruling.topic), ruling
    if ruling.topic == "capture" and ruling.after != ruling.facts:
        with suppress(Missing):
            now = here.rule(ruling.after)  # as it stands, with the dice spent
    summary = {key: value for key, value in record(now).items() if key in SUMMARY}
    return Thing(tag, ruling.topic, command_words(here, ruling.after), summary)
