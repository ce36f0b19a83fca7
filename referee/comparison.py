"""`--compare` on the screen: the same equipment with each kind of user."""

from rich.console import RenderableType

from referee.terminal import lines, narrow, table, text
from rulesets.odds import percent
from rulesets.ruling import Reason, Ruling


def comparison(rulings: dict[str, Ruling]) -> RenderableType:
    users = {user: _cells(ruling) if ruling.allowed else {} for user, ruling in rulings.items()}
    if narrow():
        said = {user: [f"{label} {cell}" for label, cell in cells.items() if cell] for user, cells in users.items()}
        return lines(text(f"{user}: ", "bold") + text(", ".join(said[user]) or rulings[user].verdict) for user in users)
    labels = [label for label in max(users.values(), key=len) if any(cells.get(label) for cells in users.values())]
    rows = ([label, *((cells[label] or "-") if cells else "no" for cells in users.values())] for label in labels)
    return table(rows, ("", *users))


def _cells(ruling: Ruling) -> dict[str, str]:
    def number(key: str, form: str = "{}") -> str:
        return "" if ruling.values.get(key) is None else form.format(ruling.values[key])

    def chance(*keys: str) -> str:
        odds = [ruling.odds[key] for key in keys if ruling.odds.get(key)]
        return percent(sum(odds[1:], odds[0])) if odds else ""

    return {
        "Low Ammo": number("low_ammo"),
        "B#": number("breakdown"),
        "X#": number("removal"),
        "ROF": number("rof") if ruling.values.get("rof") else "",
        "To Hit": number("to_hit_drm", "red {:+}" if ruling.values.get("red_to_hit") else "{:+}"),
        "Needs": number("needs"),
        "MG B#": number("mg_breakdown"),
        "MP": number("mp", "{} red" if ruling.values.get("red_mp") else "{}"),
        "Hit": chance("hit"),
        "Breaks": chance("malfunction", "removed"),
        "Keeps ROF": chance("keeps_rof"),
        "Starts": chance("moves"),
    }


def differences(rulings: dict[str, Ruling]) -> list[Reason]:
    """The reasons that tell the users apart."""
    return [
        reason._replace(change=None)
        for ruling in rulings.values()
        for reason in ruling.reasons
        if ruling.refused or (reason.change and reason.value in ("breakdown", "removal", "mp"))
    ]
