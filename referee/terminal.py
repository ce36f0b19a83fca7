"""Rich, set up so that any text is printed as text, and nothing is cut off."""

from collections.abc import Iterable, Sequence
from functools import cache

from rich.console import Console, RenderableType
from rich.segment import Segments
from rich.table import Table
from rich.text import Text

NARROW = 64  # below this many columns, tables fold


@cache
def console(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def narrow() -> bool:
    return console().width < NARROW


def visible(content: str) -> str:
    """Control codes are shown, and not obeyed."""
    if content.isprintable():
        return content
    return "".join(letter if letter.isprintable() or letter == "\n" else ascii(letter)[1:-1] for letter in content)


def text(content: object, style: str = "") -> Text:
    # A span, because a base style would spread to any text that is added to this.
    return Text(overflow="fold").append(visible(str(content)), style)


def lines(texts: Iterable[Text]) -> Text:
    return Text("\n", overflow="fold").join(texts)


def many_lines(texts: Iterable[Text]) -> Segments:
    """Like `lines`, but quick for a long list: only the lines that are too wide go through Rich's wrapping."""
    out = console()
    width = out.width
    drawn = (line.render(out, "\n") if line.cell_len <= width else out.render(line) for line in texts)
    return Segments(segment for segments in drawn for segment in segments)


def table(rows: Iterable[Sequence[Text | str]], header: Sequence[str] = (), gap: int = 2) -> Table:
    """Columns as wide as their contents. When space is short, the widest wrap."""
    grid = Table(box=None, show_header=bool(header), header_style="dim", pad_edge=False, padding=(0, gap, 0, 0))
    cells = [[cell if isinstance(cell, Text) else text(cell) for cell in row] for row in rows]
    for title in header or [""] * max(map(len, cells), default=0):
        grid.add_column(text(title), overflow="fold")
    for row in cells:
        grid.add_row(*row)
    return grid


def say(*parts: RenderableType) -> None:
    """Print each part on its own lines, in one write."""
    with console() as out:
        for part in parts:
            out.print(text(part) if isinstance(part, str) else part)
