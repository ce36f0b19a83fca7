"""Counters and charts, on the screen and as a page to print."""

from html import escape

from rich.console import RenderableType
from rich.text import Text

from referee.games.asl.lookups import Rows
from referee.screen.terminal import console, lines, many_lines, say, text
from rulesets.asl.pieces.counters import Counter
from rulesets.asl.pieces.equipment import as_printed
from rulesets.ruling import Ruling

MAIN_COLUMNS = 4  # name, printed values, crew and squad
SHORT_NAME = 14
SHORT_NOTE = 10
KEY = "(B11) is circled, and L10 is Low Ammo on 10. +2 is the To Hit DRM, with r for red numbers."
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


def brief(ruling: Ruling) -> str:
    """A ruling in one short cell."""
    value = ruling.values.get
    marks = (("L", "low_ammo"), ("B", "breakdown"), ("X", "removal"), ("ROF", "rof"))
    parts = [f"{mark}{value(key)}" for mark, key in marks if value(key)]
    parts += [] if value("to_hit_drm") is None else [f"{value('to_hit_drm'):+}{'r' if value('red_to_hit') else ''}"]
    parts += _mp(value("mp"), value("red_mp", False))
    return (" ".join(parts) or "yes") if ruling.allowed else "no"


def name(counter: Counter) -> str:
    return counter.name if counter.sw or not counter.calibre else f"{counter.name} ({counter.gun_size})"


def printed(counter: Counter) -> str:
    values = {"B": counter.breakdown, "X": counter.removal, "ROF": counter.rof}
    marks = [f"({mark}{n})" if mark == "B" and counter.circled else f"{mark}{n}" for mark, n in values.items() if n]
    return " ".join(marks + _mp(counter.mp, counter.red_mp)) or "-"


def _mp(mp: float | None, red: bool) -> list[str]:
    return [f"{mp} red MP" if red else f"{mp} MP"] if mp else []


def chart_cells(rows: Rows) -> tuple[list[str], list[list[str]]]:
    return ["", "Printed", *rows[0][1]], [[name(c), printed(c), *map(brief, users.values())] for c, users in rows]


def assumptions(rows: Rows) -> str:
    """What the rulings took for granted, other than each counter's own values."""
    texts = ["no special conditions"]
    for counter, users in rows:
        own = as_printed(counter)
        for ruling in users.values():
            texts += [text for text in ruling.assumed if text not in own]
            texts += [reason.why.text for reason in ruling.reasons if reason.why.source == "house"]
    # The hints in brackets are for a single ruling.
    return f"Assumed: {'; '.join(text.partition(' (')[0] for text in dict.fromkeys(texts))}."


def _sheet(header: list[str], body: list[list[str]]) -> RenderableType:
    """Aligned by hand: a Rich table of a hundred rows would take longer than all of their rulings."""
    widths = [max(map(len, column)) + 2 for column in zip(header, *body, strict=True)]
    # Columns that do not fit give way to notes on where they differ from the last that does.
    kept = len(header) if SHORT_NAME + sum(widths[1:]) <= console().width else MAIN_COLUMNS
    room = console().width - sum(widths[1:kept]) - (SHORT_NOTE if kept < len(header) else 0)
    names = min(room, widths[0])
    stacked = room < SHORT_NAME
    out: list[Text] = []
    for row in body if stacked else (header, *body):
        notes = [f"{header[n]}: {row[n]}" for n in range(kept, len(row)) if row[n] != row[kept - 1] and row[0]]
        if stacked:
            cells = [f"{header[n]}: {row[n]}" for n in range(1, kept)]
            out += [text(row[0], "bold"), *(text(f"  {cell}") for cell in cells + notes)]
            continue
        name = row[0]
        if len(name) >= names:
            out.append(text(name, "bold"))
            name = ""
        line = "".join(cell.ljust(width) for cell, width in zip(row[1:kept], widths[1:], strict=False))
        line += notes.pop() if notes and len(notes[-1]) <= SHORT_NOTE else ""
        out.append(text(name.ljust(names), "bold") + text(line.rstrip(), "" if row[0] else "dim"))
        out += [text(" " * (names + widths[1]) + note) for note in notes]
    return many_lines(out)


def show_chart(title: str, rows: Rows) -> None:
    smc = "SMC fare as a squad does, except where shown."
    say(text(title, "bold"), "", _sheet(*chart_cells(rows)), "", text(f"{KEY} {smc} {assumptions(rows)}", "dim"))


def show_counters(rows: Rows) -> None:
    body = [[f"{c.country or c.nation} {name(c)}", printed(c), *map(brief, users.values())] for c, users in rows]
    notes = [text(f"{counter.title}: {counter.note}") for counter, _ in rows if counter.note]
    header = ["", "Printed", *(f"Enemy {user.lower().replace('hs', 'HS')}" for user in rows[0][1])]
    say(_sheet(header, body), "", lines([*notes, text(f"{KEY} {assumptions(rows)}", "dim")]))


def chart_page(title: str, rows: Rows) -> str:
    header, body = chart_cells(rows)
    head = "".join(f"<th>{escape(cell)}</th>" for cell in header)
    cells = (f"<th>{escape(name)}</th>" + "".join(f"<td>{escape(c)}</td>" for c in rest) for name, *rest in body)
    notes = [f"{counter.name}: {counter.note}." for counter, _ in rows if counter.note]
    return "\n".join(
        [
            f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{escape(title)}</title>',
            f"<style>{STYLE}</style>\n<h1>{escape(title)}</h1>",
            f"<p>{escape(KEY)} {escape(assumptions(rows))}</p>",
            f"<table>\n<thead><tr>{head}</tr></thead>",
            *(f"<tr>{row}</tr>" for row in cells),
            f"</table>\n<p>{escape(' '.join([*notes, CREDIT]))}</p>\n</html>\n",
        ]
    )
