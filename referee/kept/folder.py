"""The folder of kept games, and which of them is open."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from referee.errors import GameError
from referee.kept.things import Table
from referee.parse.text import folded

SUFFIX = ".sqlite"
DEVICES = r"(con|prn|aux|nul|com\d|lpt\d) *"  # Windows has no files of these names


def folder() -> str:
    """Where typer.get_app_dir would put it. Importing typer would add a third to a ruling."""
    if chosen := os.environ.get("REFEREE_HOME"):
        return chosen
    if sys.platform == "win32":
        return os.path.join(os.environ.get("APPDATA", os.path.expanduser("~")), "referee")
    if sys.platform == "darwin":
        return os.path.expanduser("~/Library/Application Support/referee")
    return os.path.join(os.environ.get("XDG_CONFIG_HOME", os.path.expanduser("~/.config")), "referee")


@contextmanager
def reporting() -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or "its file 'current' is damaged"
        raise GameError(f"Cannot use the folder {folder()}: {cause}. Mend that, or set REFEREE_HOME.") from None


def _file_name(name: str) -> str:
    """Whatever could mean something to a file system is written as its code."""
    safe = [letter if letter.isalnum() or letter in "-_ " else f"%{ord(letter):02x}%" for letter in name]
    if re.fullmatch(DEVICES, name):
        safe[0] = f"%{ord(name[0]):02x}%"
    return "".join(safe) + SUFFIX


def _game_name(file: str) -> str:
    """A file that was copied in goes by its own name."""
    stem = file[: -len(SUFFIX)]
    name = re.sub(r"%([0-9a-f]{2,5})%", lambda code: chr(int(code[1], 16)), stem)
    return name if _file_name(name) == file else folded(stem)


def games() -> dict[str, str]:
    """Each game's path, by its name."""
    with reporting():
        files = os.listdir(folder()) if os.path.isdir(folder()) else []
    found: dict[str, str] = {}
    # Of two files whose names differ only in case, the second is numbered.
    for file in sorted((file for file in files if file.lower().endswith(SUFFIX)), reverse=True):
        name = folded(_game_name(file))
        while name in found:
            name += " 2"
        found[name] = os.path.join(folder(), file)
    return dict(sorted(found.items()))


def path_of(name: str) -> str:
    usual = os.path.join(folder(), _file_name(name))
    return usual if os.path.exists(usual) else games().get(name, usual)


def current() -> str:
    """The name of the open game."""
    pointer = os.path.join(folder(), "current")
    if not os.path.exists(pointer):
        return Table.name
    with reporting(), open(pointer, encoding="utf-8-sig") as file:
        return file.read().strip() or Table.name
