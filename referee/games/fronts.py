"""What each game's front provides, and which game a line belongs to."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Protocol, cast

from referee.games.request import Request, Seat, Start
from referee.games.topics import COMMANDS, GAMES, TOPICS, game_of, keys_of_game, part, topic
from referee.kept.things import Table, Thing
from referee.parse.english import JOINERS, is_about_a_known_thing, what_is_asked
from referee.parse.line import Line
from referee.parse.options import options_of
from referee.parse.text import folded, normal
from rulesets.questions import BadInput, Facts, Lacking, NotCovered, Question, squash
from rulesets.ruling import Ruling
from rulesets.situation import Missing
from rulesets.topic import Topic

LONGEST_FOLLOW_UP = 4  # in words
OF_ANY_GAME = ("fire", "seize")  # the commands that are plain verbs in both


class Front(Protocol):
    SAID_ONCE: tuple[str, ...]  # the notes that one sitting need not see twice
    NO_TAGS: tuple[str, ...]  # its words that may stand before a colon

    def is_sign(self, word: str) -> bool:
        """Whether a word shows a line to be this game's, more than its being in a topic's vocabulary does."""

    def read(self, line: Line, seat: Seat) -> Request: ...

    def begin(self, request: Request, table: Table) -> Start: ...

    def leave(self, request: Request, start: Start, ruling: Ruling, table: Table) -> list[Thing]: ...

    def spell(self, request: Request, ruling: Ruling) -> list[str]:
        """The line that gives this ruling."""

    def sequel(self, request: Request, ruling: Ruling) -> tuple[str, Request] | None:
        """What a guided player is offered next: the question, and the request if he says yes."""

    def names_starting(self, start: str) -> list[str]:
        """Completions that are in no topic's vocabulary."""

    def not_offered(self, facts: Facts) -> Sequence[Question[Any]]:
        """What would only clutter the checklist, for now."""

    def is_condition(self, question: Question[Any]) -> bool:
        """Whether a fact is just so, and is not the player's choice."""

    def opening(self, topic: Topic, facts: Facts) -> Missing | None:
        """What a guided player is asked, although the rules could do without it."""


def front(game: str) -> Front:
    return cast(Front, part(game, "front"))


def is_no_tag(word: str) -> bool:
    """Whether a word before a colon is part of the sentence, as in "range: 7" and "prep fire: ..."."""
    key = squash(word)
    return any(key in options_of(topic(name)) for name in TOPICS) or any(key in front(game).NO_TAGS for game in GAMES)


def names_who_acts(words: list[str], table: Table) -> bool:
    """Whether a line that could not be read began with its subject."""
    first, *rest = (folded(normal(word)).removesuffix("'s") for word in words)
    if first.endswith(":") or table.thing("action", first) or set(rest) & {"fires", "shoots"}:
        return True
    leading = [first, first.removesuffix("s"), *filter(str.isdecimal, rest[:1])]  # as in "finns" and "us 666"
    return first in COMMANDS or any(front(game).is_sign(word) for game in GAMES for word in leading)


def read(line: Line, seat: Seat) -> Request:
    """The line is its command's game's, or its tag's. Failing those, it is the game's that knows its words."""
    certain, likely = _game_named(line, seat)
    if certain:
        return front(certain).read(line, seat)
    if not likely:
        return front(_likeliest(line)).read(line, seat)
    asked = what_is_asked(line.words)
    if line.is_question or (asked and is_about_a_known_thing(asked)):  # about the ruling in hand
        return front(likely).read(line, seat)
    try:
        request = front(likely).read(line, seat)
    except BadInput as error:
        if isinstance(error, Lacking) and any(seat.table.thing("squad", text) for text in _texts(line)):
            raise
        if (best := _best(likely, line, declines=isinstance(error, NotCovered))) == likely:
            raise
        try:
            return front(best).read(line, seat)
        except BadInput as other:
            stands = isinstance(error, NotCovered) or seat.table.thing("action", folded(line.words[0]))
            raise (error if stands else other) from None
    if request.said.elsewhere and len(line.words) > 1 and (best := _best(likely, line)) != likely:
        return front(best).read(line, seat)
    return request


def _game_named(line: Line, seat: Seat) -> tuple[str | None, str | None]:
    """The game that the line must be, or else the one that it is likely to be."""
    if line.command and (line.command not in OF_ANY_GAME or not (line.words or line.tag)):
        return game_of(line.command), None
    tag = line.tag or folded(line.words[0] if line.words else "")
    if action := seat.table.thing("action", tag) if tag else None:
        game = game_of(action.data["topic"])
        return (game, None) if line.tag else (None, game)
    if any(seat.table.thing("squad", word) for before, word in pairwise(_texts(line)) if before in ("at", "on")):
        return None, game_of("roster")
    in_hand = None if line.tag else seat.game_in_hand
    if in_hand or line.command:
        return None, in_hand or game_of(line.command or "")
    is_a_follow_up = seat.refused and not line.tag and len(line.words) <= LONGEST_FOLLOW_UP
    return None, _likeliest(line._replace(words=seat.refused.split())) if is_a_follow_up else None


def _likeliest(line: Line) -> str:
    """Two signs of the first game settle it, so that the other need not be loaded."""
    if sum(map(front(GAMES[0]).is_sign, _texts(line))) >= 2:
        return GAMES[0]
    return max(GAMES, key=lambda game: _known(game, line))


def _texts(line: Line) -> list[str]:
    return [normal(word).lower().strip(",;") for word in line.words]


def _best(likely: str, line: Line, declines: bool = False) -> str:
    """A game that declines a rule by name knows the word for it."""
    return max(dict.fromkeys((likely, *GAMES)), key=lambda game: _known(game, line) + (declines and game == likely))


def _known(game: str, line: Line) -> int:
    texts = _texts(line)
    typed = [squash(text.partition("=")[0]) for text in texts]
    typed = [key for key in typed if key not in JOINERS] + [first + second for first, second in pairwise(typed)]
    ours = keys_of_game(game)
    signs = sum(map(front(game).is_sign, texts))
    return signs + sum(key in ours or key.removesuffix("s") in ours for key in typed)
