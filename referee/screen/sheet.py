"""`status` and `rule` on the screen."""

from collections.abc import Sequence

from rich.console import RenderableType

from referee.screen.terminal import Spans, headed, lines, many_lines, narrow, say, table, text
from rulesets.rulebook import NOT_COVERED, Rule, rules

OWED = "Owed"  # the title of a column that is set apart
MOST_IN_FULL = 4
MOST_RULED = 16  # a longer sheet would be slow to draw as a table


def sheet(header: list[str], rows: list[list[str]]) -> RenderableType:
    """Columns with nothing in them are left out."""
    if narrow() or len(rows) > MOST_RULED:
        return many_lines(line for row in rows for line in _folded(header, row))
    kept = [place for place in range(len(header)) if any(row[place] for row in rows)]
    styles = ["bold", *["yellow" if title == OWED else "" for title in header[1:]]]
    return table(([text(row[n], styles[n]) for n in kept] for row in rows), header=[header[n] for n in kept])


def _folded(header: list[str], row: list[str]) -> list[Spans]:
    tag = (row[0], "bold")
    cells = [
        (f"  {OWED}: {cell}", "yellow") if title == OWED else (f"  {cell}", "")
        for title, cell in zip(header[1:], row[1:], strict=True)
        if cell
    ]
    if not row[0] or not narrow():
        return [[tag, *cells]]
    return [[tag, cells[0]], *([cell] for cell in cells[1:])]


def show_rules(found: Sequence[Rule]) -> None:
    if sum(bool(rule.text) for rule in found) > MOST_IN_FULL:
        say(many_lines(headed(rule.reference.ljust(10), _title(rule)) for rule in found))
        return
    out = []
    for rule in found:
        out += [text(f"{rule.reference} {rule.title}", "bold"), *filter(None, [text(rule.text)])]
        if rule.reading:
            out.append(text("Our reading: ", "yellow") + text(rule.reading))
        if rule.see:
            out.append(text(f"See also: {'; '.join(f'{see} {rules()[see].title}' for see in rule.see)}", "dim"))
        out.append(text(""))
    say(lines(out[:-1]))


def _title(rule: Rule) -> str:
    return f"Not covered: {rule.title}" if rule.text == NOT_COVERED else rule.title
