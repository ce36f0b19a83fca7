"""Draw the README's picture from a real game: python docs/screenshot.py"""

import io
import os
import re
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

from referee.commands import cli, table
from referee.commands.sitting import Sitting

SET_UP = (
    "roster red1 regular/2 8 advanced-rifle partial-light saw medic",
    "roster blue1 green/3 6 low-tech-rifle battledress plasma",
    "blue1 fires at red1 range 6 soft roll 3,4,5 range-roll 2 hit 6v5,2v4 on 2",
    "red1 reorganises",
)
LINES = (
    "1",
    "5",
    "gun1: ger crew fires rus 45L at rus BT-7 M37 side, 7 hexes",
    "2 4",
    "3 3",
    "status",
)


def draw():
    picture = Console(record=True, width=80, file=io.StringIO())
    sitting = Sitting()
    sitting.is_open = True
    sitting.take_up()
    for place, line in enumerate((*SET_UP, *LINES)):
        prompt = table.prompt(sitting)
        with redirect_stdout(io.StringIO()) as answer:
            cli.run_line(line, sitting)
        if place >= len(SET_UP):
            picture.print(Text.assemble(prompt, (line, "bold")), Text.from_ansi(answer.getvalue().rstrip()), sep="\n")
    svg = picture.export_svg(title="referee", theme=MONOKAI, unique_id="table")
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1).replace("&#160;", " ")
    # The reader's own monospace font will do, so the picture fetches nothing.
    return re.sub(r"\s*@font-face \{.*?\}|<!--.*?-->", "", svg, flags=re.DOTALL)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(REFEREE_HOME=home, COLUMNS="80", LINES="60", FORCE_COLOR="1", TERM="xterm")
        Path(__file__).with_name("table.svg").write_text(draw(), "utf-8")
