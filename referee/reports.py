"""Files for paper and for other people: the chart as HTML, and the log as Markdown."""

import re
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from referee import sheets
from referee.errors import GameError
from referee.record import dice_text
from referee.terminal import say, visible
from rulesets.questions import BadInput

if TYPE_CHECKING:
    from referee.lookups import Rows
    from referee.store import Entry

STYLE = """
@page { margin: 12mm }
body { font: 9.5pt/1.25 system-ui, sans-serif; max-width: 190mm; margin: 0 auto; color: #000; background: #fff }
h1 { font-size: 15pt; margin: 0 0 2mm }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; padding: .5mm 1.5mm; border-bottom: .2mm solid #bbb }
th, td { font-size: 7.5pt }
td { white-space: nowrap }
thead th { border-bottom: .5mm solid #000 }
tr { break-inside: avoid }
p { font-size: 8pt; margin: 2mm 0 }
"""
CREDIT = "An unofficial aid for ASL A21. Counter values are model-transcribed from VASL: check them against your own."


def chart_page(title: str, rows: "Rows") -> str:
    header, body = sheets.chart_cells(rows)
    head = "".join(f"<th>{escape(cell)}</th>" for cell in header)
    cells = (f"<th>{escape(name)}</th>" + "".join(f"<td>{escape(c)}</td>" for c in rest) for name, *rest in body)
    notes = [f"{counter.name}: {counter.note}." for counter, _ in rows if counter.note]
    return "\n".join(
        [
            f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{escape(title)}</title>',
            f"<style>{STYLE}</style>\n<h1>{escape(title)}</h1>",
            f"<p>{escape(sheets.KEY)} {escape(sheets.assumptions(rows))}</p>",
            f"<table>\n<thead><tr>{head}</tr></thead>",
            *(f"<tr>{row}</tr>" for row in cells),
            f"</table>\n<p>{escape(' '.join([*notes, CREDIT]))}</p>\n</html>\n",
        ]
    )


def _literal(text: str) -> str:
    """Text that Markdown will show as it is, and will not turn into a link, an emoji or HTML."""
    text = escape(visible(text).replace("\n", " "), quote=False)
    return re.sub(r"[\\`*_\[\]|~!$@]|[#:](?=[\w/+-])|(?<=www)\.", r"\\\g<0>", text)


def markdown(name: str, entries: list["Entry"]) -> str:
    out = [f"# After-action report: {_literal(name)}", ""]
    for number, entry in enumerate(entries, 1):
        ruling = entry.ruling
        out.append(f"{number}. **{_literal((f'{entry.tag}: ' if entry.tag else '') + ruling['verdict'])}**")
        details = {"Time": entry.time[:16], "Typed": entry.line, "Situation": ruling.get("understood")}
        details["Dice"] = dice_text(ruling.get("dice", {}))
        rows = [*details.items(), *((part["understood"], part["verdict"]) for part in ruling.get("casualties", ()))]
        out += [f"{'':{len(str(number)) + 2}}- {_literal(label)}: {_literal(value)}" for label, value in rows if value]
    return "\n".join(out) + "\n"


def write(path: Path, content: str, force: bool, quiet: bool = False) -> None:
    try:
        with path.expanduser().open("w" if force else "x", encoding="utf-8") as file:
            file.write(content)
    except FileExistsError:
        raise BadInput(f"{path} is already there. Choose another name, or add --force to replace it.") from None
    except (OSError, ValueError, RuntimeError) as error:
        raise GameError(f"Cannot write {path}: {getattr(error, 'strerror', None) or error}.") from None
    if not quiet:
        say(f"Wrote {path}")
