"""A sitting is one command, the open table or a script: what it has in hand, and its way to the kept game."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from referee.kept import folder
from referee.kept.things import Table, Thing
from rulesets.questions import BadInput, Facts

if TYPE_CHECKING:
    from referee.kept.format1 import Convert
    from referee.kept.store import Game

SHORT_CUTS = ("status", "log", "undo", "why", "house", "scenario")  # these stand for `game status` and so on


class Refused(NamedTuple):
    line: str
    error: BadInput
    answers: Facts  # to the questions before this one
    has_moved_on: bool  # from the ruling in hand, before this line
    held_back: str = ""  # a follow-up that was then refused for its sake


class Sitting:
    def __init__(self) -> None:
        self.is_open = False  # at the open table or in a script, where every ruling is kept
        self.json = False  # for every line
        self.can_ask = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
        self.line = ""  # what the player typed, for the log
        self.in_hand: Thing | None = None  # the action that the prompt is for
        self.just_refused = ""  # the last line, if it was refused and was more than dice
        self.refused: Refused | None = None  # the last line, or one that the lines since then were meant for
        self.answers: Facts = {}  # what the lines since then have chosen
        self.has_moved_on = False  # from the action in hand, to a line that is not yet whole
        self.seen: set[str] = set()  # the notes that need not be shown again
        self.game_name = ""  # the one that was open at the last line
        self.stand_in: Game | None = None  # for a game that cannot be written

    def has_game(self) -> bool:
        return bool(self.stand_in) or os.path.exists(folder.path_of(folder.current()))

    @contextmanager
    def looking(self) -> Iterator[Table]:
        """A game that does not exist yet is empty, and is not made just to be looked at."""
        if not self.has_game():
            yield Table()
            return
        with self._opened(writing=False) as game:
            yield game

    @contextmanager
    def keeping(self) -> Iterator["Game"]:
        """Other commands wait their turn meanwhile. An error leaves the game as it was."""
        with self._opened(writing=True) as game:
            yield game

    @contextmanager
    def _opened(self, writing: bool) -> Iterator["Game"]:
        if self.stand_in:
            with self.stand_in.db:
                yield self.stand_in
            return
        from referee.kept.opening import opened

        with opened(folder.current(), writing, _converter) as game:
            yield game

    def take_up(self) -> None:
        """Go on from the open game's last action."""
        self.game_name = folder.current()
        with self.looking() as table:
            self.in_hand = table.latest("action") if self.is_open else None

    def switch_to(self, name: str) -> None:
        """Only a game that opens becomes the open one."""
        from referee.kept.opening import opened, switch_to

        with opened(name, False, _converter):
            switch_to(name)
        self.stand_in = None
        self.take_up()

    def warn(self, message: str) -> None:
        from referee.screen.terminal import complain

        complain(message)


def _converter() -> "Convert":
    from referee.commands.format1 import convert

    return convert
