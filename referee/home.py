"""The folder of kept games, and which of them is open."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from referee.errors import GameError, unknown
from rulesets.questions import BadInput

if TYPE_CHECKING:
    from referee.store import Game

FIRST_GAME = "game"


def folder() -> Path:
    return Path(os.environ.get("REFEREE_HOME") or typer.get_app_dir("referee"))


def _path(name: str) -> Path:
    # Whatever could mean something to a file system is written as its code.
    safe = "".join(letter if letter.isalnum() or letter in "-_ " else f"%{ord(letter):02x}%" for letter in name)
    return folder() / f"{safe}.sqlite"


@contextmanager
def _reporting() -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or "its file 'current' is damaged"
        raise GameError(f"Cannot use the folder {folder()}: {cause}. Mend that, or set REFEREE_HOME.") from None


def current(create: bool) -> "Game | None":
    """The open game. If there is none yet, it is made only when asked for."""
    pointer = folder() / "current"
    with _reporting():
        name = pointer.read_text("utf-8").strip() if os.path.exists(pointer) else FIRST_GAME
        if not os.path.exists(_path(name)):
            if not create:
                return None
            folder().mkdir(parents=True, exist_ok=True)
    from referee.store import Game

    return Game(name, _path(name))


def names() -> list[str]:
    stems = (path.stem.split("%") for path in folder().glob("*.sqlite"))
    return sorted("".join(chr(int(p, 16)) if n % 2 and len(s) % 2 else p for n, p in enumerate(s)) for s in stems)


def new(name: str) -> "Game":
    with _reporting():
        folder().mkdir(parents=True, exist_ok=True)
        try:
            _path(name).touch(exist_ok=False)
        except FileExistsError:
            raise BadInput(f"There is already a game called '{name}'. Use game open, or another name.") from None
    return switch_to(name)


def switch_to(name: str) -> "Game":
    from referee.store import Game

    if not os.path.exists(_path(name)):
        raise BadInput(unknown("game", name, names(), "See them all with: referee game open"))
    game = Game(name, _path(name))
    with _reporting():
        draft = folder() / f"current.{os.getpid()}"
        draft.write_text(name, "utf-8")
        draft.replace(folder() / "current")
    return game
