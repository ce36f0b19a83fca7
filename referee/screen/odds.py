"""Odds, drawn as well as printed."""

from fractions import Fraction

from rich.text import Text

from referee.record import Record
from referee.screen.terminal import joined, lines, plain_letters, text
from rulesets.odds import percent

SHORT_BAR = 5


def bar(chance: Fraction, cells: int) -> Text:
    full, empty = ("#", ".") if plain_letters() else ("■", "·")
    filled = round(chance * cells)
    return text(full * filled, "cyan") + text(empty * (cells - filled), "dim")


def open_odds(ruling: Record, labels: dict[str, str]) -> dict[str, dict[str, Fraction]]:
    """The chances that are still open. A label's prefix names its group."""
    odds = {key: Fraction(chance) for key, chance in ruling["odds"].items()}
    groups: dict[str, dict[str, Fraction]] = {}
    for key, chance in odds.items():
        group, _, label = labels.get(key, key.replace("_", " ")).rpartition(": ")
        if 0 < chance < 1:
            groups.setdefault(group.title() or "Odds", {})[label] = chance
    return groups


def bars(odds: dict[str, Fraction], width: int) -> Text:
    """As many to a line as fit, in columns."""
    items = [bar(p, SHORT_BAR) + text(f" {percent(p):>3}", "bold") + text(f" {label}") for label, p in odds.items()]
    for across in range(len(items), 0, -1):
        widths = [max(item.cell_len for item in items[column::across]) for column in range(across)]
        if sum(widths) + 2 * (across - 1) <= width:
            break
    for place, item in enumerate(items[:-1]):
        item.pad_right(0 if place % across == across - 1 else widths[place % across] - item.cell_len)
    return lines(joined(items[start : start + across], "  ") for start in range(0, len(items), across))


def spread(odds: dict[str, str]) -> dict[str, Fraction]:
    """The odds of each number of casualties. The long thin tail is taken together."""
    rows = [(number, Fraction(chance)) for number, chance in odds.items()]
    while len(rows) > 1 and rows[-1][1] + rows[-2][1] < Fraction(1, 20):
        rows[-2:] = [(f"{rows[-2][0]}+", rows[-1][1] + rows[-2][1])]
    return {"none" if number == "0" else f"for {number}": chance for number, chance in rows}
