"""A ruling is data: a verdict, its values, and a reason for each change."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from rulesets.questions import Facts, Question, Roll
from rulesets.situation import Missing

Source = Literal["rule", "qa", "house", "reading"]


class Why(NamedTuple):
    text: str
    rule: str
    source: Source = "rule"


class Reason(NamedTuple):
    value: str | None  # the value that it explains; None for a remark on the whole ruling
    change: float | None
    why: Why


class Pending(NamedTuple):
    name: str
    dice: int


class Number:
    """A printed value and its reasoned changes. The total is derived, so no change can lack its reason."""

    def __init__(self, printed: int | None, *changes: tuple[float, Why]) -> None:
        self.printed = printed
        self.changes = list(changes)

    def add(self, change: float, why: Why) -> None:
        self.changes.append((change, why))

    @property
    def total(self) -> Any:
        """Whole, unless half MP has left a half."""
        total = sum([change for change, _ in self.changes], self.printed or 0)
        return int(total) if total == int(total) else total


class Refusal(Exception):
    """The thing asked cannot be done. `fix` says what would make it a yes."""

    def __init__(self, verdict: str, why: Why, fix: str) -> None:
        self.verdict = verdict
        self.why = why
        self.fix = fix


class Ruling:
    def __init__(self, topic: str) -> None:
        self.topic = topic
        self.allowed = True
        self.refused = False  # a "no" that stopped short of the numbers
        self.verdict = ""
        self.understood = ""
        self.values: dict[str, Any] = {}
        self.printed: dict[str, Any] = {}
        self.reasons: list[Reason] = []
        self.odds: dict[str, Fraction] = {}
        self.spread: dict[int, Fraction] = {}  # the odds of each number of casualties
        self.next: list[str] = []  # what to do at the table
        self.pending: dict[Roll, Pending] = {}  # the rolls that would carry it further
        self.wanted: Missing | None = None  # a fact that would carry it further
        self.parts: list[Ruling] = []  # the casualties of a volley or a Reorganise
        self.compared: dict[str, Ruling] = {}
        self.live = False  # whether a kept game should go on showing it
        self.after: Facts = {}  # the facts that a follow-up starts from
        self.forgotten: set[Question[Any]] = set()
        # The rest records the run, and is filled in by `rulesets.topic`.
        self.facts: Facts = {}
        self.asked: list[Question[Any]] = []
        self.dice: dict[str, list[int]] = {}
        self.rolled_for_you: list[str] = []
        self.assumed: list[str] = []
        self.unused: list[str] = []
        self.switched: set[str] = set()

    def put(self, key: str, value: Any, *whys: Why, printed: Any = None) -> None:
        if isinstance(value, Number):
            # Where nothing is printed, the reason sets the value and does not change it.
            self.reasons += [Reason(key, None if value.printed is None else n, why) for n, why in value.changes]
            value, printed = value.total, value.printed
        self.values[key] = value
        if printed is not None:
            self.printed[key] = printed
        self.reasons += [Reason(key, None, why) for why in whys]

    def remark(self, text: str, rule: str, source: Source = "rule") -> None:
        self.note(Why(text, rule, source))

    def note(self, why: Why) -> None:
        if (reason := Reason(None, None, why)) not in self.reasons:
            self.reasons.append(reason)

    @contextmanager
    def refusable(self) -> Iterator[None]:
        """A refusal inside makes this ruling a "no". What comes after the block still stands."""
        try:
            yield
        except Refusal as refusal:
            self.allowed, self.refused = False, True
            self.verdict, self.next, self.pending = refusal.verdict, [refusal.fix], {}
            self.note(refusal.why)

    def forget(self, *questions: Question[Any]) -> None:
        """Leave these facts out of any follow-up."""
        self.forgotten.update(questions)

    def await_roll(self, roll: Roll, name: str, instruction: str, dice: int = 1) -> None:
        self.pending[roll] = Pending(name, dice)
        self.next.append(instruction)

    def numbers(self) -> object:
        """What must be equal for two rulings to count as the same."""
        return self.allowed, self.values, self.odds, [other.numbers() for other in self.compared.values()]
