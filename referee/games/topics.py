"""The games and their topics. Each is imported when it is first needed, which keeps a cold start short."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from types import ModuleType

from referee.parse.options import options_of
from referee.parse.words import phrases
from rulesets.questions import Option
from rulesets.topic import Topic

# Each topic by its command, and where it is under `rulesets`.
TOPICS = {
    "capture": "asl.capture:CAPTURE",
    "seize": "asl.seize:SEIZE",
    "casualty": "stargrunt.casualty:CASUALTY",
    "fire": "stargrunt.firing.fire:FIRE",
    "reorganise": "stargrunt.reorganise:REORGANISE",
    "roster": "stargrunt.roster:ROSTER",
    "confidence": "stargrunt.morale:CONFIDENCE_TEST",
    "remove-suppression": "stargrunt.morale:SUPPRESSION_TEST",
    "new-leader": "stargrunt.morale:LEADER",
    "rally": "stargrunt.morale:RALLY",
    "position": "stargrunt.morale:POSITION",
    "antiarmour": "stargrunt.firing.antiarmour:ANTIARMOUR",
    "evacuate": "stargrunt.morale:EVACUATE",
    "overrule": "stargrunt.overrule:OVERRULE",
}
ALIASES = {"reorganize": "reorganise", "reorg": "reorganise", "recover": "seize"}
ALIASES |= dict.fromkeys(("anti-armour", "anti-armor", "antiarmor"), "antiarmour")
COMMANDS = {name: name for name in TOPICS} | ALIASES


def game_of(name: str) -> str:
    return TOPICS[name].partition(".")[0]


GAMES = tuple(dict.fromkeys(map(game_of, TOPICS)))


def names_in(game: str) -> list[str]:
    return [name for name in TOPICS if game_of(name) == game]


def part(game: str, name: str) -> ModuleType:
    """A module that each game has, such as its `sheet`."""
    return import_module(f"referee.games.{game}.{name}")


@cache
def topic(name: str) -> Topic:
    module, _, constant = TOPICS[name].partition(":")
    found: Topic = getattr(import_module(f"rulesets.{module}"), constant)
    return found


@cache
def keys(name: str) -> set[str]:
    """A topic's words and options, squashed."""
    return {*phrases(topic(name)), *options_of(topic(name))}


@cache
def keys_of_game(game: str) -> set[str]:
    return set().union(*map(keys, names_in(game)))


def vocabulary(names: Iterable[str]) -> list[str]:
    """The words of these topics, each answer's usual one before the others."""
    answers = [a for name in names for q in topic(name).questions if not isinstance(q, Option) for a in q.answers]
    return list(dict.fromkeys([a.word for a in answers] + [word for a in answers for word in a.words.split()]))
