"""What a kept game holds: the rulings given, and the things that they left on the table."""

from typing import Any, NamedTuple


class Entry(NamedTuple):
    line: str  # as it was typed
    tag: str
    topic: str
    words: list[str]  # the one-line command for it
    ruling: dict[str, Any]  # as it was given
    time: str = ""
    id: int = 0


class Thing(NamedTuple):
    """A piece, a squad, a house rule, or the last action of a tag. One of a kind is open under each tag."""

    kind: str
    tag: str
    data: dict[str, Any]  # empty to take it off the table
    entry: int = 0  # the one that left it


class Table:
    """A table with nothing on it, which is what a player has until he keeps a ruling."""

    name = "game"

    def things(self, kind: str) -> list[Thing]:
        return []

    def thing(self, kind: str, tag: str) -> Thing | None:
        return None

    def latest(self, kind: str) -> Thing | None:
        return None

    def tags(self, kind: str) -> list[str]:
        return []

    def log(self, last: int | None = None) -> list[Entry]:
        return []

    def entry(self, number: int) -> Entry | None:
        return None


def frozen(data: Any) -> Any:
    """Stored data with its lists made tuples again."""
    if isinstance(data, dict):
        return {key: frozen(value) for key, value in data.items()}
    return tuple(map(frozen, data)) if isinstance(data, list) else data
