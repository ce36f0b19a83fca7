"""Why a number is what it is, and why a thing cannot be done."""

from typing import Any, Literal, NamedTuple

Source = Literal["rule", "qa", "house", "reading"]


class Why(NamedTuple):
    text: str
    rule: str
    source: Source = "rule"


Change = tuple[float, Why]


class Number:
    """A printed value and its reasoned changes. The total is derived, so no change can lack its reason."""

    def __init__(self, printed: float | None, *changes: Change) -> None:
        self.printed = printed
        self.changes = list(changes)

    def add(self, change: float, why: Why) -> None:
        self.changes.append((change, why))

    def multiply(self, factor: float, why: Why) -> None:
        self.add(self.total * (factor - 1), why)

    @property
    def total(self) -> Any:
        """Whole, unless a halving has left a fraction."""
        total = self.printed or 0
        for change, _ in self.changes:
            total += change
        return total if total % 1 else int(total)


class Refusal(Exception):
    """The rules forbid the thing asked. `fix` says what would make it a yes."""

    def __init__(self, verdict: str, why: Why, fix: str) -> None:
        self.verdict = verdict
        self.why = why
        self.fix = fix
