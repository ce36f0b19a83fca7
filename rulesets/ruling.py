"""A ruling is data: a verdict, its values, and a reason for each change."""

from fractions import Fraction
from typing import Any, Literal, NamedTuple

from rulesets.questions import Facts, Question, Roll
from rulesets.reasons import Number, Refusal, Why
from rulesets.situation import Missing

Outcome = Literal["open", "good", "bad"]  # for the side that acts


class Reason(NamedTuple):
    value: str | None  # the value that it explains; None for a remark on the whole ruling
    change: float | None
    why: Why


class Pending(NamedTuple):
    name: str
    dice: int


class Ruling:
    def __init__(self, topic: str) -> None:
        self.topic = topic
        self.allowed = True
        self.verdict = ""
        self.outcome: Outcome = "open"
        self.understood = ""
        self.values: dict[str, Any] = {}
        self.printed: dict[str, Any] = {}
        self.reasons: list[Reason] = []
        self.odds: dict[str, Fraction] = {}
        self.spread: dict[int, Fraction] = {}  # the odds of each number of casualties
        self.next: list[str] = []  # what to do at the table
        self.pending: dict[Roll, Pending] = {}  # the rolls that would carry it further
        self.wanted: Missing | None = None  # a fact that would carry it further
        self.parts: list[Ruling] = []  # a ruling for each one whom the action touched
        self.compared: dict[str, Ruling] = {}  # the same action by each kind of user
        self.variants: dict[str, dict[str, Fraction]] = {}  # its chief odds with other choices, by row and column
        self.things: list[Any] = []  # what is on the table, as the ruling leaves it
        # The rest records the run, and is filled in by `rulesets.topic`.
        self.facts: Facts = {}  # those that were given, with the dice as they fell
        self.asked: list[Question[Any]] = []
        self.unused: Facts = {}
        self.dice: dict[str, list[int]] = {}
        self.rolled_for_you: list[str] = []
        self.assumed: list[str] = []

    def put(self, key: str, value: Any, *whys: Why | None, printed: Any = None) -> None:
        if isinstance(value, Number):
            # Where nothing is printed, the reason sets the value and does not change it.
            for change, reason in value.changes:
                self.reasons.append(Reason(key, None if value.printed is None else change, reason))
            value, printed = value.total, value.printed
        self.values[key] = value
        if printed is not None:
            self.printed[key] = printed
        for why in whys:
            if why:
                self.reasons.append(Reason(key, None, why))

    def refuse(self, refusal: Refusal) -> None:
        self.allowed, self.outcome = False, "bad"
        self.verdict, self.next, self.pending = refusal.verdict, [refusal.fix], {}
        self.reasons.append(Reason(None, None, refusal.why))

    def await_roll(self, roll: Roll, name: str, instruction: str, dice: int = 1) -> None:
        self.pending[roll] = Pending(name, dice)
        self.next.append(instruction)

    def numbers(self) -> object:
        """What must be equal for two rulings to count as the same."""
        return self.allowed, self.values, self.odds, [other.numbers() for other in self.compared.values()]
