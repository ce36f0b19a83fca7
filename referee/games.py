"""The games that the program knows. Each has a module here that reads its words and knows its follow-ups."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol

from rulesets.questions import Facts
from rulesets.situation import Missing
from rulesets.topic import Topic

if TYPE_CHECKING:
    from referee.words import Word

# Each topic and its game. A line with no command is tried against them in this order.
TOPICS = {"capture": "asl", "seize": "asl", "casualty": "stargrunt", "fire": "stargrunt", "reorganise": "stargrunt"}


class Front(Protocol):
    def read(self, topic: Topic, words: list["Word"]) -> list["Word"]:
        """Give a meaning to the words that only this game's grammar can read."""

    def spell(self, facts: Facts) -> list[str]:
        """The words that `read` turns back into these facts."""

    def starts_afresh(self, topic: Topic, old: Facts, new: Facts) -> bool:
        """Whether a line is about something new, and is no follow-up."""

    def follow(self, topic: Topic, old: Facts, values: dict[str, Any], new: Facts) -> tuple[Facts, bool]:
        """The facts of a follow-up, and whether it replaces what the old ruling left on the table."""

    def opening(self, topic: Topic, facts: Facts) -> Missing | None:
        """What a guided player is asked, although the rules could do without it."""


@cache
def topic(name: str) -> Topic:
    found: Topic = getattr(import_module(f"rulesets.{TOPICS[name]}.{name}"), name.upper())
    return found


def front(topic: Topic) -> Front:
    return import_module(f"referee.{TOPICS[topic.name]}_front")


def command_words(topic: Topic, facts: Facts) -> list[str]:
    """The arguments that give these facts."""
    return front(topic).spell({question: facts[question] for question in topic.questions if question in facts})
