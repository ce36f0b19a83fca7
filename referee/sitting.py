"""A sitting is one command, or the open table. It takes a request to a ruling, keeps that, and shows it."""

import os
import sys
from typing import TYPE_CHECKING, Any, NamedTuple

from referee import arguments, home, words
from referee.errors import GameError
from referee.games import command_words
from referee.record import record
from rulesets.house import HOUSE
from rulesets.questions import BadInput, Facts, whole
from rulesets.ruling import Ruling
from rulesets.situation import Missing
from rulesets.topic import Topic

if TYPE_CHECKING:
    from referee.store import Game


class Request(NamedTuple):
    topic: Topic
    facts: Facts  # a value of None takes a fact back
    unused: list[str]
    tag: str | None = None
    seed: int = 0
    json: bool = False

    @classmethod
    def read(cls, topic: Topic, params: dict[str, Any]) -> "Request":
        """From the parameters that typer parsed."""
        options = [
            words.Word(f"--{name} {text}", option, option.read(text))
            for name, option in arguments.options_of(topic).items()
            for text in params[name.replace("-", "_")] or ()
        ]
        facts, unused = words.read(topic, list(params["words"] or ()), options)
        if len(set(switches := facts.get(HOUSE) or ())) > len(dict(switches)):
            raise BadInput("--house switches one reading both on and off. Keep one.")
        tags, seeds = ({home.label(text, name) for text in params[name] or ()} for name in arguments.LITERAL)
        if len(tags) > 1 or len(seeds) > 1:
            raise BadInput("Give --tag and --seed once each.")
        try:
            seed = whole(0, 99_999_999)(arguments.normal(seeds.pop())) if seeds else int.from_bytes(os.urandom(8))
        except ValueError as error:
            raise BadInput(f"--seed takes {error}.") from None
        return cls(topic, facts, unused, tags.pop() if tags else None, seed, params["json"])


class Sitting:
    def __init__(self) -> None:
        self.at_table = False
        self.line = ""  # what the player typed, for the log
        self.can_ask = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
        self.game: Game | None = None

    def open_game(self, create: bool = False) -> "Game":
        """The kept game. One that does not exist yet is empty, and is not made just to be looked at."""
        from referee.store import Game

        self.game = self.game or home.current(create)
        return self.game or Game(home.FIRST_GAME, None)

    def complain(self, message: str) -> None:
        from referee.terminal import complain

        complain(message)

    def rule(self, request: Request) -> None:
        topic = request.topic
        asking = self.can_ask and not request.json
        if request.tag is None and not self.at_table and topic.name != "reorganise":
            facts, save = _said(request.facts) | self.house_rules(topic), None
        else:
            from referee.keeping import resume

            request, facts, save = resume(self, request)

        blank = not command_words(topic, facts) and not request.unused and topic.name != "reorganise"
        ruling, prompted = self._answer(request, facts, asking, guided=asking and blank)
        ruling.unused += request.unused
        words = command_words(topic, ruling.facts)
        if prompted:
            self.line = " ".join([topic.name, *words])
        if save:
            save(ruling)  # before it is shown, so that a ruling that was seen is never lost
        self._show(request, ruling, words if prompted or self.at_table else [])

        # At the open table the prompt itself takes the next roll.
        in_turn = blank or topic.name == "reorganise" or (prompted and topic.name == "fire")
        if asking and in_turn and not self.at_table:
            self._go_on(request, ruling, kept=bool(save))

    def house_rules(self, topic: Topic) -> Facts:
        try:
            self.game = home.current(create=False)
            if not self.game:
                return {}
            from referee.house_rules import standing

            return standing(self.game, topic)
        except GameError as error:
            self.complain(f"{error}\nThis ruling is without that game's house rules.")
            return {}

    def _answer(self, request: Request, facts: Facts, asking: bool, guided: bool) -> tuple[Ruling, bool]:
        """The ruling, and whether it took any prompts."""
        try:
            if not guided:
                return request.topic.rule(facts, request.seed), False
        except Missing:
            if not asking:
                raise
        from referee.guide import guide

        return guide(request.topic, facts, request.seed, from_nothing=guided), True

    def _show(self, request: Request, ruling: Ruling, words: list[str]) -> None:
        if request.json:
            from referee.record import print_json

            print_json(record(ruling))
            return
        from referee.render import show

        program = [] if self.at_table else ["referee"]
        show(ruling, request.topic, request.tag or "", " ".join([*program, ruling.topic, *words]) if words else "")

    def _go_on(self, request: Request, ruling: Ruling, kept: bool) -> None:
        """Ask for each roll in turn, until the player stops or nothing is left to roll."""
        from referee.guide import next_step

        topic = request.topic
        while more := next_step(topic, ruling, request.seed):
            facts = (ruling.facts if topic.name == "reorganise" else ruling.after) | more
            if kept:
                from referee.keeping import resume

                request, facts, save = resume(self, request._replace(facts=more, unused=[]))
            ruling = topic.rule(facts, request.seed)
            words = command_words(topic, ruling.facts)
            if kept:
                self.line = " ".join([topic.name, *words])
                save(ruling)
            self._show(request, ruling, words)
            request = request._replace(seed=request.seed + 1)


def _said(facts: Facts) -> Facts:
    return {question: value for question, value in facts.items() if value is not None}
