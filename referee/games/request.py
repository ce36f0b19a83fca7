"""What passes between a sitting and a game's front."""

import re
from typing import Any, NamedTuple

from referee.games.topics import game_of, topic
from referee.kept.things import Entry, Table, Thing, frozen
from referee.parse.words import Said
from rulesets.questions import Facts, Option, Question, Roll
from rulesets.ruling import Ruling
from rulesets.topic import Topic

# A front asks this when a line lacks words that are no fact, such as a tag. The answer is added to the line.
MORE_WORDS: Option[str] = Option("tag", "What is its tag?", str, "red1")


class Curious(Exception):
    """The line asks about what is on the table, and is no ruling. Its arguments are those of the command for that."""


class Seat(NamedTuple):
    """Where a line is typed."""

    table: Table
    is_open: bool = False  # at the open table, where every ruling is kept
    in_hand: Thing | None = None  # the action that a follow-up goes on from
    can_ask: bool = False
    refused: str = ""  # the line before, if it was refused

    @property
    def game_in_hand(self) -> str | None:
        return game_of(self.in_hand.data["topic"]) if self.in_hand else None

    def tag_in_hand(self, game: str) -> str | None:
        return self.in_hand.tag if self.in_hand and self.game_in_hand == game else None


class Request(NamedTuple):
    topic: Topic
    tag: str | None  # None for a ruling that is not kept
    said: Said
    afresh: bool = False  # whether it starts an action, whatever the tag's last one was
    other: str | None = None  # the tag of a second thing that takes part, or whose place this one takes
    asks_for_dice: bool = False  # whether a command on a terminal goes on to ask for each roll
    guided: bool = False  # whether the player gave nothing but a command, and is asked the rest
    answers: Facts | None = None  # what he was asked

    @property
    def names_only_rolls(self) -> bool:
        return bool(self.said.facts) and all(isinstance(question, Roll) for question in self.said.facts)

    @property
    def only_dice(self) -> bool:
        return bool(self.said.dice) and not (self.said.facts or self.said.withdrawn or self.afresh)


class Start(NamedTuple):
    """A request, with what the table remembers."""

    facts: Facts
    follows: bool = False  # whether it goes on from the tag's last action
    carried: tuple[Any, ...] = ()  # what the front needs again to put the result on the table


class Sheet(NamedTuple):
    """One game's part of `status`."""

    things: dict[str, Any]  # by tag
    live: list[dict[str, Any]]  # the next ruling for each thing that is waiting for one
    header: list[str]
    rows: list[list[str]]
    notes: tuple[str, ...] = ()  # what its marks mean, or the details of one thing


class Action(NamedTuple):
    """The last thing that was done under a tag."""

    topic: str
    facts: Facts
    typed: tuple[str, ...]  # the names of the facts that its own line gave
    pending: dict[str, Any]
    allowed: bool
    verdict: str
    understood: str
    values: dict[str, Any]
    next: tuple[str, ...]
    more: dict[str, Any]  # its game's own

    @property
    def rolled(self) -> bool:
        return any(isinstance(question, Roll) for question in self.facts)

    @property
    def no_roll_waits(self) -> str:
        """The answer to dice that it does not wait for."""
        return " ".join(["No roll is waiting for bare dice.", *self.next])


def stored_action(tag: str, facts: Facts, typed: Facts, ruling: Ruling, **more: Any) -> Thing:
    pending = {roll.name: pending.name for roll, pending in ruling.pending.items()}
    names = tuple(question.name for question in typed)
    told = ruling.allowed, ruling.verdict, ruling.understood, ruling.values, tuple(ruling.next)
    action = Action(ruling.topic, facts, names, pending, *told, more)
    return _stored(tag, action)


def _stored(tag: str, action: Action) -> Thing:
    return Thing("action", tag, action._asdict() | {"facts": {q.name: value for q, value in action.facts.items()}})


def read_action(table: Table, tag: str, game: str, *also: Question[Any]) -> Action | None:
    """The tag's last action, if it is that game's. `also` are facts to read that are not its topic's."""
    thing = table.thing("action", tag)
    if not thing or game_of(thing.data["topic"]) != game:
        return None
    questions = (*topic(thing.data["topic"]).questions, *also)
    data = frozen(thing.data)
    facts = {question: data["facts"][question.name] for question in questions if question.name in data["facts"]}
    return Action(**data | {"facts": facts})


def old_action(entry: Entry, facts: Facts, **more: Any) -> Thing:
    """The action that an entry of format 1 stood for."""
    ruling = entry.ruling
    pending = {name: waiting["name"] for name, waiting in ruling["pending"].items()}
    steps = tuple(re.sub(r" \(--.*?\)", "", step) for step in ruling["next"])
    told = ruling["allowed"], ruling["verdict"], ruling["understood"], ruling["values"], steps
    return _stored(entry.tag, Action(entry.topic, facts, (), pending, *told, more))
