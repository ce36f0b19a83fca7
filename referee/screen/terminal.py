"""Rich, set up so that any text is printed as text, and nothing is cut off."""

import os
from collections.abc import Iterable, Sequence
from functools import cache

from rich import box
from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.segment import Segment, Segments
from rich.style import Style
from rich.table import Table
from rich.text import Text

Spans = Sequence[tuple[str, str]]  # one line: each part, and its style

NARROW = 64  # below this many columns, tables fold
RULED = box.Box("    \n  │ \n ─┼ \n  │ \n ─┼ \n ─┼ \n  │ \n    \n")
ASCII_RULED = box.Box(str(RULED).translate(str.maketrans("│─┼", "|-+")), ascii=True)


class Screen(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


@cache
def console(stderr: bool = False) -> Console:
    return Screen(stderr=stderr, markup=False, emoji=False, highlight=False)


def narrow() -> bool:
    return console().width < NARROW


def plain_letters() -> bool:
    """Whether the output's code page lacks lines and blocks."""
    return console().options.ascii_only


def visible(content: str) -> str:
    """Control codes are shown, and not obeyed."""
    if content.isprintable():
        return content
    return "".join(letter if letter.isprintable() or letter == "\n" else ascii(letter)[1:-1] for letter in content)


def text(content: object, style: str = "") -> Text:
    # A span, because a base style would spread to any text that is added to this.
    return Text(overflow="fold").append(visible(str(content)), style)


def joined(texts: Iterable[Text], between: str) -> Text:
    return Text(between, overflow="fold").join(texts)


def lines(texts: Iterable[Text]) -> Text:
    return joined(texts, "\n")


def headed(head: str, rest: str = "") -> Spans:
    return [(head, "bold"), (rest, "")]


def many_lines(rows: Iterable[Spans]) -> Segments:
    """Like `lines`, but quick for a long list: only the lines that are too wide go through Rich's wrapping."""
    out, new_line = console(), Segment.line()
    width = out.width
    segments: list[Segment] = []
    for spans in rows:
        whole = "".join([content for content, _ in spans])
        if whole.isprintable() and cell_len(whole) <= width:
            segments += [Segment(content, Style.parse(style) if style else None) for content, style in spans if content]
            segments.append(new_line)
        else:
            segments += out.render(joined((text(*span) for span in spans), ""))
    return Segments(segments)


def table(*sections: Iterable[Sequence[Text | str]], header: Sequence[str] = ()) -> Table:
    """Ruled between its columns and its sections. When space is short, the widest columns wrap."""
    ruled = ASCII_RULED if plain_letters() else RULED
    grid = Table(box=ruled, show_header=bool(header), show_edge=False, pad_edge=False, border_style="dim")
    parts = [[[cell if isinstance(cell, Text) else text(cell) for cell in row] for row in rows] for rows in sections]
    for title in header or [""] * max((len(row) for rows in parts for row in rows), default=0):
        grid.add_column(text(title), overflow="fold")
    for rows in filter(None, parts):
        grid.add_section()
        for row in rows:
            grid.add_row(*row)
    return grid


def say(*parts: RenderableType) -> None:
    """Print each part on its own lines, in one write."""
    with console() as out:
        for part in parts:
            out.print(text(part) if isinstance(part, str) else part, crop=not isinstance(part, Segments))


def complain(message: str) -> None:
    # With no width to fit, it stays on one line for the program that reads it.
    fitted = console(stderr=True).is_terminal or "COLUMNS" in os.environ
    console(stderr=True).print(text(message.replace("\n", "\\n"), "red"), soft_wrap=not fitted)
