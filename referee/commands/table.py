"""The open table: a prompt that stays, with history, completion and a menu of topics."""

import gc
from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory

from referee.commands import cli, script
from referee.commands.completion import words_starting
from referee.commands.help import pages
from referee.commands.sitting import SHORT_CUTS, Sitting
from referee.commands.talk.spelling import LOOK_UPS
from referee.errors import GameError
from referee.games.topics import TOPICS, game_of, keys
from referee.kept.store import in_memory
from referee.screen.terminal import complain, console, say, text, visible
from rulesets.asl.pieces.counters import every_counter

MENU = {"status": "What is on the table", "help": "What to type", "quit": "Leave; the game is kept"}
HISTORY = 200
MENU_ROWS = 9
REHEARSED = (  # unseen and not kept, to load what each kind of line needs
    "ger crew fires rus 76L at rus BT-5 in woods range 3",
    "fire green 4 smg battledress range 4 figures 5",
    "status",
    "counter ger mg",
    "rule line of sight",
)


class Words(Completer):
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        *before, start = document.text_before_cursor.rpartition(": ")[2].split(" ")
        playing = game_of(self.sitting.in_hand.data["topic"]) if self.sitting.in_hand else None
        topics = sorted(TOPICS, key=lambda name: game_of(name) != playing)
        if not before and not start:
            menu = {name: pages()[name].menu for name in topics if pages()[name].menu} | MENU
            yield from (
                Completion(name, display=name.removeprefix("remove-"), display_meta=about)
                for name, about in menu.items()
            )
            return
        words = self._tags() + ([] if before else [*topics, *LOOK_UPS, *SHORT_CUTS, *MENU])
        topics = [name for name in before[:1] if name in TOPICS] or topics
        for word in dict.fromkeys([word for word in words if word.startswith(start)] + words_starting(start, topics)):
            yield Completion(word, -len(start))

    def _tags(self) -> list[str]:
        try:
            with self.sitting.looking() as table:
                return [tag for tag in table.tags("action") if tag]
        except GameError:
            return []


def open_table(sitting: Sitting) -> None:
    sitting.is_open = True
    try:
        with sitting.keeping() as game:
            lines = [entry.line for entry in game.log(HISTORY)]
        sitting.take_up()
    except GameError as error:
        complain(f"{error} Rulings still work here, but they are not kept once you leave.")
        sitting.stand_in, lines = in_memory("game"), []
    say(text("Pick a topic, or type a line such as: ger 467 rus 45L", "dim"))
    session: PromptSession[str] = PromptSession(
        history=InMemoryHistory(lines),
        completer=Words(sitting),
        complete_while_typing=False,
        reserve_space_for_menu=MENU_ROWS,
    )
    menu = True
    while True:
        try:
            typed = session.prompt(visible(prompt(sitting)), pre_run=lambda menu=menu: _ready(session, menu))  # type: ignore[misc]
            menu = not typed.strip()
            _answer(typed, sitting)
        except KeyboardInterrupt:
            menu = False
        except EOFError:
            return


def _answer(typed: str, sitting: Sitting) -> None:
    """A pasted block is a script, and is asked nothing."""
    block = typed.splitlines()
    can_ask, sitting.can_ask = sitting.can_ask, sitting.can_ask and len(block) == 1
    try:
        for line in script.lines_of(block):
            if line.lower() in script.LEAVE:
                raise EOFError
            cli.run_line(line, sitting)
    finally:
        sitting.can_ask = can_ask


def _ready(session: PromptSession[str], menu: bool) -> None:
    if menu:
        session.default_buffer.start_completion()
    if not gc.isenabled():
        session.app.loop.call_later(0.05, warm_up)  # type: ignore[union-attr]


def warm_up() -> None:
    """Load everything while the player reads the prompt, so that the first answer is as quick as the rest."""
    from referee.commands import typed

    for name in LOOK_UPS:
        typed.command(name)
    for name in TOPICS:
        keys(name)
    every_counter()
    rehearsal = Sitting()
    rehearsal.is_open, rehearsal.can_ask, rehearsal.stand_in = True, False, in_memory("rehearsal")
    with console().capture():
        for line in REHEARSED:
            cli.run_line(line, rehearsal)
    gc.freeze()
    gc.enable()


def prompt(sitting: Sitting) -> str:
    """It names the thing, and the roll that bare dice would go to."""
    if not sitting.in_hand:
        return "> "
    rolls = list(sitting.in_hand.data["pending"].values())
    return f"{' '.join([sitting.in_hand.tag, *rolls[:1]]).strip()}> "
