"""Look-ups on the screen."""

from typing import TYPE_CHECKING

from rich.console import RenderableType
from rich.text import Text

from referee.terminal import console, lines, say, text

if TYPE_CHECKING:
    from referee.lookups import Rows
    from rulesets.asl.counters import Counter
    from rulesets.rulebook import Rule
    from rulesets.ruling import Ruling

MOST_IN_FULL = 4
SHORT_NAME = 14
KEY = "L10 is Low Ammo on 10. +2 is the To Hit DRM, with r for red numbers."


def show_rules(found: list["Rule"]) -> None:
    from rulesets.rulebook import rules

    if len(found) > MOST_IN_FULL:
        say(lines(text(rule.reference.ljust(9), "bold") + text(rule.title) for rule in found))
        return
    for rule in found:
        reading = [text("Our reading: ", "yellow") + text(rule.reading)] if rule.reading else []
        neighbours = text(f"See also: {'; '.join(f'{see} {rules()[see].title}' for see in rule.see)}", "dim")
        say(
            *[""] * (rule is not found[0]),
            lines([text(f"{rule.reference} {rule.title}", "bold"), text(rule.text), *reading, neighbours]),
        )


def brief(ruling: "Ruling") -> str:
    """A ruling in one short cell."""
    value = ruling.values.get
    marks = (("L", "low_ammo"), ("B", "breakdown"), ("X", "removal"), ("ROF", "rof"))
    parts = [f"{mark}{value(key)}" for mark, key in marks if value(key)]
    parts += [] if value("to_hit_drm") is None else [f"{value('to_hit_drm'):+}{'r' * bool(value('red_to_hit'))}"]
    parts += [f"{value('mp')}{' red' * value('red_mp', False)} MP"] if value("mp") else []
    return (" ".join(parts) or "yes") if ruling.allowed else "no"


def name(counter: "Counter") -> str:
    return counter.name if counter.is_sw or not counter.calibre else f"{counter.name} ({counter.gun_size})"


def printed(counter: "Counter") -> str:
    return counter.printed().replace("ROF ", "ROF").replace(",", "").replace("open-topped", "OT") or "-"


def chart_cells(rows: "Rows") -> tuple[list[str], list[list[str]]]:
    return ["", "Printed", *rows[0][1]], [[name(c), printed(c), *map(brief, users.values())] for c, users in rows]


def assumptions(rows: "Rows") -> str:
    """What the rulings took for granted, other than each counter's own values."""
    rulings = [ruling for _, users in rows for ruling in users.values()]
    common = [text for r in rulings for text in r.assumed if not text.startswith(("printed", "as listed"))]
    house = [x.why.text for r in rulings for x in r.reasons if x.why.source == "house"]
    texts = dict.fromkeys(text.partition(" (")[0] for text in ["no special conditions", *common, *house])
    return f"Assumed: {'; '.join(texts)}."


def _sheet(header: list[str], body: list[list[str]]) -> RenderableType:
    """Aligned by hand: a Rich table of a hundred rows would take longer than all of their rulings.

    Columns after the fourth are dropped if they do not fit, and their cells are shown where they differ from it.
    """
    widths = [max(map(len, column)) + 2 for column in zip(header, *body, strict=True)]
    kept = len(header) if sum(widths[1:]) + SHORT_NAME <= console().width else 4
    room = min(console().width - sum(widths[1:kept]) - 10 * (kept < len(header)), widths[0])
    out: list[Text] = []
    for row in body if room < min(SHORT_NAME, widths[0]) else (header, *body):
        title = text(row[0], "bold")
        unlike = [f"{header[n]}: {row[n]}" for n in range(kept, len(row)) if row[n] != row[3] and row is not header]
        if room < min(SHORT_NAME, widths[0]):
            cells = [f"{header[n]}: {row[n]}" for n in range(1, kept)]
            out += [title, *(text(f"  {cell}") for cell in cells + unlike)]
            continue
        cells = ["".join(cell.ljust(width) for cell, width in zip(row[1:kept], widths[1:], strict=False))]
        cells = [cells[0] + unlike[0]] if [len(cell) for cell in unlike] == [10] else cells + unlike
        # A long name has a line to itself.
        out += [title] if len(row[0]) >= room else []
        leads = [row[0] if len(row[0]) < room else "", *[""] * len(cells)]
        indents = [room, *[room + widths[1]] * len(cells)]
        for lead, indent, cell in zip(leads, indents, cells, strict=False):
            out.append(text(lead.ljust(indent), "bold") + text(cell.rstrip(), "dim" if row is header else ""))
    return lines(out)


def show_chart(title: str, rows: "Rows") -> None:
    smc = "SMC fare as a squad does, except where shown."
    say(text(title, "bold"), "", _sheet(*chart_cells(rows)), "", text(f"{KEY} {smc} {assumptions(rows)}", "dim"))


def show_counters(rows: "Rows") -> None:
    body = [[f"{c.country or c.nation} {name(c)}", printed(c), *map(brief, users.values())] for c, users in rows]
    notes = [text(f"{counter.title}: {counter.note}") for counter, _ in rows if counter.note]
    header = ["", "Printed", *(f"Enemy {user.lower().replace('hs', 'HS')}" for user in rows[0][1])]
    say(_sheet(header, body), "", lines([*notes, text(f"{KEY} {assumptions(rows)}", "dim")]))
