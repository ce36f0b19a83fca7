"""The same action with each kind of user, or with each choice, side by side."""

from fractions import Fraction

from rich.console import RenderableType
from rich.text import Text

from referee.record import Record
from referee.screen.terminal import lines, narrow, table, text
from rulesets.odds import percent


def comparison(rulings: list[Record], rows: dict[str, str], chances: dict[str, str]) -> RenderableType:
    users = {ruling["user"]: _cells(ruling, rows, chances) if ruling["allowed"] else {} for ruling in rulings}
    labels = [label for label in max(users.values(), key=len) if any(cells.get(label) for cells in users.values())]
    # What is the same for all tells nobody apart, unless nothing does.
    able = [cells for cells in users.values() if cells]
    labels = [label for label in labels if len({cells[label] for cells in able}) > 1] or labels
    if narrow():
        said = ([f"{label} {cells[label]}" for label in labels if cells.get(label)] for cells in users.values())
        told = (", ".join(cells) or ruling["verdict"] for cells, ruling in zip(said, rulings, strict=True))
        return lines(text(f"{user}: ", "bold") + text(cells) for user, cells in zip(users, told, strict=True))
    body = ([label, *((cells[label] or "-") if cells else "no" for cells in users.values())] for label in labels)
    return table(body, header=("", *users))


def _cells(ruling: Record, rows: dict[str, str], chances: dict[str, str]) -> dict[str, str]:
    values = {
        label: shown(key, ruling["values"][key]) if ruling["values"].get(key) else "" for key, label in rows.items()
    }
    odds = {label: Fraction(ruling["odds"].get(key, 0)) for key, label in chances.items()}
    return values | {label: percent(chance) if chance else "" for label, chance in odds.items()}


def shown(key: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return " ".join(str(item).upper() for item in value) or "none"
    if value is None:
        return "-"
    return f"{value:+}" if key.endswith("drm") else str(value)


def differences(rulings: list[Record]) -> list[Record]:
    """The reasons that tell the users apart, one for each rule."""
    able = [ruling["reasons"] for ruling in rulings if ruling["allowed"]]
    changes = [r for reasons in able for r in reasons if r["change"] and not all(r in others for others in able)]
    refusals = [r for ruling in rulings if not ruling["allowed"] for r in ruling["reasons"] if not r["value"]]
    by_rule = {reason["rule"]: reason for reason in reversed(changes)}
    return [*reversed(by_rule.values()), *refusals]


def variants(odds: dict[str, dict[str, str]]) -> Text:
    width = max(map(len, odds))
    return lines(
        text(row.ljust(width), "bold") + text("".join(f"  {key} {percent(Fraction(p)):>3}" for key, p in cells.items()))
        for row, cells in odds.items()
    )
