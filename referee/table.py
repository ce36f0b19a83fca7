"""The open table: a prompt that stays, with history, completion and a menu of topics."""

import gc
from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory

from referee import cli, home
from referee.completion import words_starting
from referee.errors import GameError, complain
from referee.games import TOPICS, topic
from referee.sitting import Sitting
from referee.store import Game
from referee.table_lines import arguments_for, pending_roll
from referee.terminal import say, text, visible
from rulesets.questions import BadInput

MENU = {
    "capture": "ASL: use equipment",
    "seize": "ASL: take equipment",
    "casualty": "SG2: a gunner is hit",
    "fire": "SG2: a squad fires",
    "reorganise": "SG2: treat a squad",
    "status": "What is on the table",
    "help": "What to type",
    "quit": "Leave; the game is kept",
}
LEAVE = ("quit", "exit", "q", "bye")
HISTORY = 200


class Words(Completer):
    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        *before, start = document.text_before_cursor.rpartition(": ")[2].split(" ")
        if not before and not start:
            yield from (Completion(name, display_meta=about) for name, about in MENU.items())
            return
        topics = [name for name in before[:1] if name in TOPICS] or list(TOPICS)
        words = [] if before else [*cli.COMMANDS, *cli.SHORT_CUTS, *MENU]
        words += [f"--{option}" for name in topics for option in topic(name).options]
        for word in dict.fromkeys([word for word in words if word.startswith(start)] + words_starting(start, topics)):
            yield Completion(word, -len(start))


def open_table(sitting: Sitting) -> None:
    sitting.at_table = True
    try:
        game = sitting.open_game(create=True)
        game.check_writable()
        lines = [entry.line for entry in game.log(HISTORY)]
    except GameError as error:
        complain(f"{error} Rulings still work here, but they are not kept once you leave.")
        sitting.game, lines = Game(home.FIRST_GAME, None), []
    say(text("Pick a topic, or type a line such as: ger 467 rus 45L", "dim"))
    session: PromptSession[str] = PromptSession(
        history=InMemoryHistory(lines), completer=Words(), complete_while_typing=False, reserve_space_for_menu=len(MENU)
    )
    menu = True
    while True:
        try:
            line = session.prompt(visible(_prompt(sitting)), pre_run=lambda menu=menu: _ready(session, menu))  # type: ignore[misc]
            if line.strip().lower() in LEAVE:
                return
            if not (menu := not line.strip()):
                answer(sitting, line)
                say("")
        except KeyboardInterrupt:
            menu = False
        except EOFError:
            return


def _ready(session: PromptSession[str], menu: bool) -> None:
    if menu:
        session.default_buffer.start_completion()
    if not gc.isenabled():
        session.app.loop.call_later(0.05, warm_up)  # type: ignore[union-attr]


def warm_up() -> None:
    """Load everything while the player reads the prompt, so that the first answer is as quick as the rest."""
    from referee import render, squads  # noqa: F401

    for name in cli.COMMANDS:
        cli.command(name)
    cli.parse("capture", ["hmg", "medic"])
    gc.freeze()
    gc.enable()


def _prompt(sitting: Sitting) -> str:
    try:
        return f"{pending_roll(sitting.open_game())}> "
    except GameError:
        return "> "


def answer(sitting: Sitting, line: str) -> None:
    """A mistake costs the line, and no more."""
    sitting.line = line.strip()
    try:
        args = arguments_for(line, sitting.open_game())
    except (BadInput, GameError) as error:
        complain(str(error))
    else:
        sitting.adding = cli.command_name(args[0]) not in map(cli.command_name, line.replace(":", " ").split())
        cli.run(args, sitting)
