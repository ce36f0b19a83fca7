"""A sitting is one command, or the open table. It takes a request to a ruling, keeps that, and shows it.

What only some requests need (prompts, the kept game, Rich) is imported where it is used, for a quick cold start.
"""

import sys
from typing import TYPE_CHECKING

from referee import home
from referee.errors import GameError, complain
from referee.games import TOPICS, command_words
from referee.record import print_json, record
from referee.request import Request
from rulesets.questions import Facts, Roll
from rulesets.ruling import Ruling
from rulesets.situation import Missing
from rulesets.topic import Topic

if TYPE_CHECKING:
    from referee.keeping import Start
    from referee.store import Game


class Sitting:
    def __init__(self) -> None:
        self.at_table = False
        self.line = ""  # what the player typed, for the log
        self.adding = False  # whether that line named no command
        self.can_ask = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
        self.game: Game | None = None

    def open_game(self, create: bool = False) -> "Game":
        """The kept game. One that does not exist yet is empty, and is not made just to be looked at."""
        from referee.store import Game

        self.game = self.game or home.current(create)
        return self.game or Game(home.FIRST_GAME, None)

    def house_rules(self, topic: Topic) -> Facts:
        """The kept game's. They hold for a ruling that is not kept, too."""
        try:
            self.game = self.game or home.current(create=False)
            if not self.game:
                return {}
            from referee.house_rules import standing

            return standing(self.game, topic)
        except GameError as error:
            complain(f"{error} This ruling is without that game's house rules.")
            return {}

    def rule(self, request: Request) -> None:
        name, asking = request.topic.name, self.can_ask and not request.json
        request = request._replace(adding=self.adding)
        if name == "reorganise" and request.tag is None:
            request = request._replace(tag=self._squad(asking))
        began = self._start(request)
        facts = began.facts if began else request.facts
        guided = asking and not (facts or request.unused)
        ruling, prompted = self._answer(request, facts, asking, guided)
        self._finish(request, began, ruling, prompted)

        # Each roll is asked for in turn. At the open table, its own prompt does that.
        if asking and not self.at_table and (guided or name == "reorganise" or (prompted and name == "fire")):
            from referee.guide import next_step

            while more := next_step(request.topic, ruling, request.seed + 1):
                request = request._replace(facts=more, unused=[], seed=request.seed + 1)
                began = self._start(request)
                ruling, _ = self._answer(request, began.facts if began else ruling.after | more, asking)
                self._finish(request, began, ruling, prompted=True)

    def _squad(self, asking: bool) -> str:
        from referee.squads import SQUAD, which_squad

        try:
            return which_squad(self.open_game(), self.at_table)
        except Missing as missing:
            if not asking:
                raise
            from referee.prompts import choose

            if not (answer := choose(missing)):
                raise KeyboardInterrupt from None
            return str(answer[SQUAD])

    def _start(self, request: Request) -> "Start | None":
        """Where the ruling starts from, if it is one to keep."""
        if request.tag is None and not self.at_table:
            return None
        if TOPICS[request.topic.name] == "stargrunt":
            from referee.squads import start
        else:
            from referee.keeping import start

        return start(self.open_game(), request)

    def _answer(self, request: Request, facts: Facts, asking: bool, guided: bool = False) -> tuple[Ruling, bool]:
        """The ruling, and whether it took any prompts."""
        facts = {q: value for q, value in facts.items() if value is not None} | self.house_rules(request.topic)
        try:
            if not guided:
                return request.topic.rule(facts, request.seed), False
        except Missing:
            if not asking:
                raise
        from referee.guide import guide

        return guide(request.topic, facts, request.seed, from_nothing=guided), True

    def _finish(self, request: Request, began: "Start | None", ruling: Ruling, prompted: bool) -> None:
        ruling.unused += request.unused
        echo = prompted or self.at_table
        command = " ".join([ruling.topic, *command_words(request.topic, ruling.facts)]) if echo else ""
        if began:
            from referee.keeping import keep

            # Before it is shown, so that a ruling that was seen is never lost.
            keep(self.open_game(create=True), command if prompted else self.line, began, ruling)
        if request.json:
            print_json(record(ruling))
        else:
            from referee.render import show

            # Dice alone leave the numbers as they were just shown.
            brief = echo and bool(request.facts) and all(isinstance(question, Roll) for question in request.facts)
            tag, command = began.tag if began else "", f"referee {command}" if prompted else command
            show(ruling, request.topic, tag, command, brief and ruling.allowed)
