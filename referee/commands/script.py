"""The scripted table: each line of standard input is ruled as the open table would, and nothing is asked."""

import gc
from collections.abc import Iterable, Iterator

from referee.commands import cli
from referee.commands.sitting import Sitting
from referee.errors import GameError
from referee.parse.text import normal

LEAVE = ("quit", "exit", "q", "bye")


def lines_of(text: Iterable[str]) -> Iterator[str]:
    """Without blank lines and comments."""
    for line in text:
        line = line.removeprefix("\ufeff").partition(" # ")[0].strip()
        if normal(line).strip() and not line.startswith("#"):
            yield line


def run_script(text: Iterable[str], sitting: Sitting) -> int:
    gc.enable()
    sitting.is_open, sitting.can_ask = True, False
    try:
        sitting.take_up()
    except GameError as error:
        return cli.refuse(error, sitting)
    codes = set()
    for line in lines_of(text):
        if line.lower() in LEAVE:
            break
        codes.add(cli.run_line(line, sitting))
    if not codes:
        sitting.warn("The open table needs a terminal, or lines to read. Try: referee capture rus 447 ger hmg")
    return 1 if 1 in codes else max(codes, default=2)
