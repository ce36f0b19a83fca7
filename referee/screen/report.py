"""The after-action report, as Markdown."""

import io
import re
import sys
from html import escape

from referee.kept.things import Entry
from referee.record import dice_text
from referee.screen.terminal import visible


def _literal(text: str) -> str:
    """Text that Markdown will show as it is, and will not turn into a link, an emoji or HTML."""
    text = escape(visible(text).replace("\n", " "), quote=False)
    return re.sub(r"[\\`*_\[\]|~!$@]|[#:](?=[\w/+-])|(?<=www)\.", r"\\\g<0>", text)


def markdown(name: str, entries: list[Entry], sheets: list[list[list[str]]]) -> str:
    """Each sheet is its header and then its rows."""
    out = [f"# After-action report: {_literal(name)}", ""]
    for number, entry in enumerate(entries, 1):
        ruling = entry.ruling
        out.append(f"{number}. **{_literal((f'{entry.tag}: ' if entry.tag else '') + ruling['verdict'])}**")
        details = {"Time": entry.time[:16], "Typed": entry.line, "Situation": ruling.get("understood")}
        details["Dice"] = dice_text(ruling.get("dice", {}))
        rows = [*details.items(), *((part["understood"], part["verdict"]) for part in ruling.get("casualties", ()))]
        out += [f"{'':{len(str(number)) + 2}}- {_literal(label)}: {_literal(value)}" for label, value in rows if value]
    out += ["", "## On the table"] if sheets else []
    for header, *body in sheets:
        out += ["", _table_row(header), "|---" * len(header) + "|", *map(_table_row, body)]
    return "\n".join(out) + "\n"


def print_as_utf8(page: str) -> None:
    """Whatever the code page, since it is being redirected to a file."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    print(page, end="")


def _table_row(cells: list[str]) -> str:
    return f"| {' | '.join(map(_literal, cells))} |"
