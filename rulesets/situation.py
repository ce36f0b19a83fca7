"""The facts of one ruling. A rule asks for each when it needs it, and a missing one stops the run."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from rulesets.questions import REQUIRED, BadInput, Context, Facts, Flag, Lacking, Option, Question, Roll, listing
from rulesets.reasons import Source, Why

if TYPE_CHECKING:
    from random import Random

T = TypeVar("T")

ROLL_ALL = Flag("auto auto-all roll-the-rest")
BRIEFLY: Context[bool] = Context("briefly", False)  # for one of many rulings, which needs no odds but its own
HINTS_SHOWN = 12


class Choice(NamedTuple):
    """One way to answer a missing question: what a prompt shows, what a player would type, and what it means."""

    label: str
    words: str
    facts: Facts


def choices_of(question: Question[Any]) -> list[Choice]:
    prefix = f"{question.name} " if isinstance(question, Option) else ""
    return [Choice(a.label or a.word, prefix + a.word, {question: a.value}) for a in question.answers]


class Missing(Lacking):
    """A fact is needed. With `moot`, it is asked for only if its choices give different rulings."""

    def __init__(
        self, question: Question[Any], choices: Sequence[Choice] = (), prompt: str = "", moot: bool = False
    ) -> None:
        self.question = question
        self.choices = choices or choices_of(question)
        self.prompt = prompt or question.prompt
        self.moot = moot

    def __str__(self) -> str:
        hints = [choice.words for choice in self.choices]
        if len(hints) > HINTS_SHOWN + 1:
            hints[HINTS_SHOWN:] = [f"one of {len(hints) - HINTS_SHOWN} more"]
        if not hints and isinstance(self.question, Option):
            hints = [f"it, as in {self.question.name} {self.question.example}"]
        return f"{self.prompt} Add {listing(hints, 'or')}." if hints else self.prompt


class Situation:
    def __init__(self, said: Facts, seed: int | None = None, supposed: Facts | None = None) -> None:
        """`supposed` are stand-in answers to questions whose every answer gives the same ruling."""
        self.said = said
        self.facts = said | (supposed or {})
        self.seed = seed
        self.asked: dict[Question[Any], None] = {}  # an ordered set
        self.dice: dict[Roll, list[int]] = {}  # the faces that the rule has used
        self.rolled_for_you: set[Roll] = set()
        self.assumed: list[str] = []
        self.remarks: list[Why] = []
        self.switched: set[str] = set()

    def __contains__(self, question: Question[Any]) -> bool:
        return question in self.facts

    def has_any(self, *questions: Question[Any]) -> bool:
        return not self.facts.keys().isdisjoint(questions)

    def ask(self, question: Question[T]) -> T:
        self.asked[question] = None
        if question in self.facts:
            value: T = self.facts[question]
            return value
        if question.default is REQUIRED:
            raise Missing(question)
        if question.assumed:
            self.assume(question.assumed)
        return question.default

    def get(self, question: Question[T]) -> T | None:
        """The fact if it was given, with nothing asked or assumed if it was not."""
        return self.ask(question) if question in self.facts else None

    def wish(self, question: Question[T]) -> T | None:
        """Like `get`, for a fact that would carry the ruling further, and so is worth offering."""
        self.asked[question] = None
        return self.facts.get(question)

    def peek(self, question: Question[T]) -> T | None:
        """The fact if it was given, without counting it as having had a bearing."""
        return self.facts.get(question)

    def assume(self, text: str) -> None:
        if text not in self.assumed:
            self.assumed.append(text)

    def remark(self, text: str, rule: str, source: Source = "rule") -> None:
        if (why := Why(text, rule, source)) not in self.remarks:
            self.remarks.append(why)

    def roll(self, roll: Roll, faces: int, index: int = 0, auto: bool = True) -> int | None:
        """The die at `index` of a roll, or None if it has yet to be rolled. `auto` lets a plain "auto" roll it."""
        given, used = self.ask(roll), self.dice.get(roll, [])
        if index != len(used):
            return used[index] if index < len(used) else None
        if index < len(given):
            face = given[index]
        elif roll in self.rolled_for_you or (auto and self.get(ROLL_ALL)):
            face = "auto"
        else:
            return None
        if face == "auto":
            face = self._random.randint(1, faces)
            self.rolled_for_you.add(roll)
        if face > faces:
            raise BadInput(f"A d{faces} has no {face}. Check '{roll.name}': {roll.prompt}.")
        self.dice[roll] = [*used, face]
        return face

    def possible(self, roll: Roll, faces: int, index: int = 0) -> Sequence[int]:
        """The face that was rolled, or every face of a die that has not been."""
        return self.dice.get(roll, [])[index : index + 1] or range(1, faces + 1)

    @cached_property
    def _random(self) -> "Random":
        from random import Random

        return Random(self.seed)
