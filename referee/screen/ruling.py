"""A ruling on the screen. The verdict and the next roll are in view when the prompt comes back."""

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.segment import Segment, Segments
from rich.text import Text

from referee.record import Record
from referee.screen import rows
from referee.screen.comparison import comparison
from referee.screen.rows import Row, View
from referee.screen.terminal import console, joined, lines, narrow, say, table, text
from rulesets.topic import Topic

COLOURS = {"open": "cyan", "good": "green", "bad": "red"}
PROMPT_ROWS = 2
INDENT = "  "


def show(ruling: Record, topic: Topic, tag: str, view: View, command: str = "") -> None:
    heading, body, steps = verdict(ruling, tag, view), _body(ruling, topic, view), rows.next_steps(ruling, view)
    # The terminal wraps it, so that it can be copied as one line.
    echo = text("Command: ", "dim") + text(command, "cyan") if command else None
    out = console()
    top, middle, bottom = (
        out.render_lines(Group(*part), pad=False) for part in ([heading], body, filter(None, [steps]))
    )
    echo_rows = echo.cell_len // out.width + 1 if echo else 0
    too_tall = out.is_terminal and len(top + middle + bottom) + echo_rows + PROMPT_ROWS > out.height
    with out:
        say(_drawn(middle if too_tall else top + middle + bottom))
        if echo:
            out.print(echo, soft_wrap=True)
        say(_drawn(top + bottom if too_tall else []))


def show_again(ruling: Record, tag: str) -> None:
    """Just its verdict, and what comes next."""
    say(verdict(ruling, tag, View()), *filter(None, [rows.next_steps(ruling, View())]))


def _drawn(rendered: list[list[Segment]]) -> Segments:
    return Segments(segment for line in rendered for segment in (*line, Segment.line()))


def verdict(ruling: Record, tag: str, view: View) -> RenderableType:
    colour = COLOURS[ruling.get("outcome", "open")]
    understood = ruling.get("understood", "")
    unchanged = view.before is not None and view.before["understood"] == understood
    told = [text(ruling["verdict"], f"bold {colour}")]
    if not console().is_terminal:
        return lines([*told, text(f"{tag}: {understood}" if tag else understood)])
    told += [] if unchanged or not understood else [text(understood)]
    title = text(tag, "bold") if 0 < Text(tag).cell_len < console().width - 8 else None
    return Panel(lines(told), box.ROUNDED, title=title, title_align="left", border_style=colour)


def _body(ruling: Record, topic: Topic, view: View) -> list[RenderableType]:
    values = [] if "compare" in ruling else [*rows.value_rows(ruling, topic, view)]
    values += rows.part_rows(ruling, view, topic.chances)
    notes = list(rows.note_rows(ruling, topic, view))
    labels = max([len("Casualties"), *(len(f"{row.label} {row.value}") for row in values)])
    width = console().width - (len(INDENT) if narrow() else labels + len(" | "))
    chances = list(rows.odds_rows(ruling, topic, view, width))
    compared = [comparison(ruling["compare"], topic.rows, topic.chances)] if "compare" in ruling else []
    if not (values or chances or notes):
        return compared
    if narrow():
        folded = [
            *map(_folded, values),
            *(joined([text(row.label, "bold"), *row.about.split()], f"\n{INDENT}") for row in chances),
            *map(_folded, notes),
        ]
        return [*compared, lines(folded)]
    sections = [values + chances + notes] if view.before else [values, chances + notes]
    return [*compared, table(*([[_label(row, labels), row.about] for row in section] for section in sections))]


def _label(row: Row, width: int) -> Text:
    return text(row.label.ljust(width - len(row.value))) + text(row.value, "bold cyan")


def _folded(row: Row) -> Text:
    """With no room for a column of labels, the reasons hang under each."""
    told = text(row.label, "bold") + text(f" {row.value}  " if row.value else ": ", "bold cyan") + row.about
    wrapped = told.wrap(console(), console().width - len(INDENT), overflow="fold")
    return joined(wrapped, f"\n{INDENT}")
