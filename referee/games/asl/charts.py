"""Counters and charts, on the screen and as a page to print."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from html import escape
from typing import NamedTuple

from rich.console import RenderableType

from referee.screen.terminal import Spans, console, headed, many_lines, say, text
from rulesets.asl.chart import Chart, figures
from rulesets.asl.handling import Handling
from rulesets.asl.pieces.counters import Counter

MAIN_COLUMNS = 4  # name, printed values, crew and squad
SHORT_NAME = 14
SHORT_NOTE = 10
SHORT_LIST = 8  # of counters, with room for their other values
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


class Cells(NamedTuple):
    header: list[str]
    body: list[list[str]]
    assumed: str


@lru_cache(1024)
def brief(numbers: Handling | None) -> str:
    """One short cell."""
    if not numbers:
        return "no"
    marks = {"L": numbers.low_ammo, "B": numbers.breakdown, "X": numbers.removal, "ROF": numbers.rof}
    parts = [f"{mark}{number}" for mark, number in marks.items() if number]
    if numbers.to_hit_drm is not None:
        parts.append(f"{numbers.to_hit_drm:+}{'r' if numbers.red_to_hit else ''}")
    return " ".join(parts + _mp(numbers.mp, bool(numbers.red_mp))) or "yes"


def name(counter: Counter) -> str:
    return counter.name if counter.sw or not counter.calibre else f"{counter.name} ({counter.gun_size})"


def printed(counter: Counter) -> str:
    values = {"B": counter.breakdown, "X": counter.removal, "ROF": counter.rof}
    marks = [f"({mark}{n})" if mark == "B" and counter.circled else f"{mark}{n}" for mark, n in values.items() if n]
    return " ".join(marks + _mp(counter.mp, counter.red_mp)) or "-"


def other_values(counter: Counter) -> Iterator[str]:
    """Those that capture does not change."""
    if counter.firepower:
        yield f"{counter.firepower} FP"
    if counter.max_range:
        yield f"range {counter.min_range}-{counter.max_range}" if counter.min_range else f"range {counter.max_range}"
    if counter.portage:
        yield f"{counter.portage}PP"
    mounts = {"hull": (counter.hull_front, counter.hull_side), "turret": (counter.turret_front, counter.turret_side)}
    for mount, (front, side) in mounts.items():
        if front is not None:
            yield f"{mount} AF {front} front, {'no' if side is None else side} side"


def _mp(mp: float | None, red: bool) -> list[str]:
    return [f"{mp} red MP" if red else f"{mp} MP"] if mp else []


def cells(chart: Chart, title: Callable[[Counter], str] = name) -> Cells:
    rows, assumed = figures(chart)
    body = [[title(c), printed(c), *map(brief, row)] for c, row in zip(chart.counters, rows, strict=True)]
    # The hints in brackets are for a single ruling.
    texts = dict.fromkeys(text.partition(" (")[0] for text in ("no special conditions", *assumed))
    return Cells(["", "Printed", *chart.users], body, f"Assumed: {'; '.join(texts)}.")


def _sheet(header: list[str], body: list[list[str]]) -> RenderableType:
    """Aligned by hand: a Rich table of a hundred rows would take several times as long."""
    widths = [max(map(len, column)) + 2 for column in zip(header, *body, strict=True)]
    screen = console().width
    # Columns that do not fit give way to notes on where they differ from the last that does.
    kept = len(header) if SHORT_NAME + sum(widths[1:]) <= screen else MAIN_COLUMNS
    room = screen - sum(widths[1:kept]) - (SHORT_NOTE if kept < len(header) else 0)
    names = min(room, widths[0])
    stacked = room < SHORT_NAME
    out: list[Spans] = []
    for row in body if stacked else (header, *body):
        notes = [f"{header[n]}: {row[n]}" for n in range(kept, len(row)) if row[n] != row[kept - 1] and row[0]]
        if stacked:
            values = [f"{header[n]}: {row[n]}" for n in range(1, kept)]
            out += [headed(row[0]), *(headed("", f"  {value}") for value in values + notes)]
            continue
        name = row[0]
        if len(name) >= names:
            out.append(headed(name))
            name = ""
        line = "".join(cell.ljust(width) for cell, width in zip(row[1:kept], widths[1:], strict=False))
        line += notes.pop() if notes and len(notes[-1]) <= SHORT_NOTE else ""
        out.append([(name.ljust(names), "bold"), (line.rstrip(), "" if row[0] else "dim")])
        out += [headed("", " " * (names + widths[1]) + note) for note in notes]
    return many_lines(out)


def show_chart(title: str, chart: Chart) -> None:
    header, body, assumed = cells(chart)
    smc = "SMC fare as a squad does, except where shown."
    say(text(title, "bold"), "", _sheet(header, body), "", text(f"{KEY} {smc} {assumed}", "dim"))


def show_counters(chart: Chart) -> None:
    _, body, assumed = cells(chart, lambda counter: f"{counter.country or counter.nation} {name(counter)}")
    is_short = len(chart.counters) <= SHORT_LIST
    more = [(counter, [*(other_values(counter) if is_short else ()), counter.note]) for counter in chart.counters]
    notes = [headed("", f"{counter.title}: {'; '.join(filter(None, told))}") for counter, told in more if any(told)]
    header = ["", "Printed", "Enemy crew", "Enemy squad, HS"]
    say(_sheet(header, body), "", many_lines(notes), text(f"{KEY} {assumed}", "dim"))


def chart_page(title: str, chart: Chart) -> str:
    header, body, assumed = cells(chart)
    head = "".join(f"<th>{escape(cell)}</th>" for cell in header)
    rows = (f"<th>{escape(name)}</th>" + "".join(f"<td>{escape(c)}</td>" for c in rest) for name, *rest in body)
    notes = [f"{counter.name}: {counter.note}." for counter in chart.counters if counter.note]
    return "\n".join(
        [
            f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{escape(title)}</title>',
            f"<style>{STYLE}</style>\n<h1>{escape(title)}</h1>",
            f"<p>{escape(KEY)} {escape(assumed)}</p>",
            f"<table>\n<thead><tr>{head}</tr></thead>",
            *(f"<tr>{row}</tr>" for row in rows),
            f"</table>\n<p>{escape(' '.join([*notes, CREDIT]))}</p>\n</html>\n",
        ]
    )
