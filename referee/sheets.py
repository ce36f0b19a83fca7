"""Look-ups on the screen."""

from typing import TYPE_CHECKING

from rich.console import RenderableType
from rich.text import Text

from referee.terminal import console, lines, many_lines, say, text

if TYPE_CHECKING:
    from referee.lookups import Rows
    from rulesets.asl.counters import Counter
    from rulesets.rulebook import Rule
    from rulesets.ruling import Ruling

MOST_IN_FULL = 4
MAIN_COLUMNS = 4  # name, printed values, crew and squad
SHORT_NAME = 14
SHORT_NOTE = 10
KEY = "(B11) is circled, and L10 is Low Ammo on 10. +2 is the To Hit DRM, with r for red numbers."


def show_rules(found: list["Rule"]) -> None:
    from rulesets.rulebook import rules

    if len(found) > MOST_IN_FULL:
        say(many_lines(text(rule.reference.ljust(9), "bold") + text(rule.title) for rule in found))
        return
    out = []
    for rule in found:
        out += [text(f"{rule.reference} {rule.title}", "bold"), text(rule.text)]
        if rule.reading:
            out.append(text("Our reading: ", "yellow") + text(rule.reading))
        out += [text(f"See also: {'; '.join(f'{see} {rules()[see].title}' for see in rule.see)}", "dim"), text("")]
    say(lines(out[:-1]))


def brief(ruling: "Ruling") -> str:
    """A ruling in one short cell."""
    value = ruling.values.get
    marks = (("L", "low_ammo"), ("B", "breakdown"), ("X", "removal"), ("ROF", "rof"))
    parts = [f"{mark}{value(key)}" for mark, key in marks if value(key)]
    parts += [] if value("to_hit_drm") is None else [f"{value('to_hit_drm'):+}{'r' if value('red_to_hit') else ''}"]
    parts += _mp(value("mp"), value("red_mp", False))
    return (" ".join(parts) or "yes") if ruling.allowed else "no"


def name(counter: "Counter") -> str:
    return counter.name if counter.is_sw or not counter.calibre else f"{counter.name} ({counter.gun_size})"


def printed(counter: "Counter") -> str:
    values = {"B": counter.breakdown, "X": counter.removal, "ROF": counter.rof}
    marks = [f"({mark}{n})" if mark == "B" and counter.circled else f"{mark}{n}" for mark, n in values.items() if n]
    return " ".join(marks + _mp(counter.mp, counter.red_mp)) or "-"


def _mp(mp: float | None, red: bool) -> list[str]:
    return [f"{mp} red MP" if red else f"{mp} MP"] if mp else []


def chart_cells(rows: "Rows") -> tuple[list[str], list[list[str]]]:
    return ["", "Printed", *rows[0][1]], [[name(c), printed(c), *map(brief, users.values())] for c, users in rows]


def assumptions(rows: "Rows") -> str:
    """What the rulings took for granted, other than each counter's own values."""
    from rulesets.asl.equipment import as_printed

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


def show_chart(title: str, rows: "Rows") -> None:
    smc = "SMC fare as a squad does, except where shown."
    say(text(title, "bold"), "", _sheet(*chart_cells(rows)), "", text(f"{KEY} {smc} {assumptions(rows)}", "dim"))


def show_counters(rows: "Rows") -> None:
    body = [[f"{c.country or c.nation} {name(c)}", printed(c), *map(brief, users.values())] for c, users in rows]
    notes = [text(f"{counter.title}: {counter.note}") for counter, _ in rows if counter.note]
    header = ["", "Printed", *(f"Enemy {user.lower().replace('hs', 'HS')}" for user in rows[0][1])]
    say(_sheet(header, body), "", lines([*notes, text(f"{KEY} {assumptions(rows)}", "dim")]))
