"""The facts of one ruling. A rule asks for each when it needs it, and a missing one stops the run."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from rulesets.questions import AUTO, REQUIRED, BadInput, Facts, Flag, Option, Question, Roll, listing

if TYPE_CHECKING:
    from random import Random

T = TypeVar("T")

ROLL_ALL = Flag("auto", "Roll every missing die for me")
HINTS_SHOWN = 12


class Choice(NamedTuple):
    """One way to answer a missing question: what a prompt shows, what a player would type, and what it means."""

    label: str
    words: str
    facts: Facts


def choices_of(question: Question[Any]) -> list[Choice]:
    prefix = f"--{question.name} " if isinstance(question, Option) else ""
    return [Choice(a.label or a.word, prefix + a.word, {question: a.value}) for a in question.answers]


class Missing(BadInput):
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
            hints = [f"an option such as --{self.question.name} {self.question.example}"]
        return f"{self.prompt} Add {listing(hints, 'or')}." if hints else self.prompt


class Unrolled(Exception):
    """A die has yet to be rolled. `outcomes` are the equally likely values of the roll once it has been."""

    def __init__(self, roll: Roll, outcomes: Sequence[tuple[int, ...]]) -> None:
        self.roll = roll
        self.outcomes = outcomes


class Situation:
    def __init__(self, facts: Facts, seed: int | None = None) -> None:
        self.facts = dict(facts)
        self.seed = seed
        self.asked: dict[Question[Any], None] = {}  # an ordered set
        self.dice_used: dict[Roll, int] = {}
        self.assumed: list[str] = []
        self.rolled_for_you: set[Roll] = set()
        self.switched: set[str] = set()

    def __contains__(self, question: Question[Any]) -> bool:
        return question in self.facts

    def ask(self, question: Question[T]) -> T:
        self.asked[question] = None
        if question not in self.facts:
            if question.default is REQUIRED:
                raise Missing(question)
            self.assume(question.assumed)
        value: T = self.facts.get(question, question.default)
        return value

    def get(self, question: Question[T]) -> T | None:
        """The fact if it was given, with nothing asked or assumed if it was not."""
        return self.ask(question) if question in self.facts else None

    def could_use(self, question: Question[Any]) -> None:
        """Note an optional fact that would carry the ruling further, so that it can be offered."""
        self.asked[question] = None

    def assume(self, text: str) -> None:
        if text and text not in self.assumed:
            self.assumed.append(text)

    def roll(self, roll: Roll, faces: int, index: int = 0) -> int:
        """The die at `index` of a roll. A die that the program rolls becomes a fact like any other."""
        dice = self.ask(roll)
        if (dice[index : index + 1] == (AUTO,)) or (len(dice) == index and self._rolls_itself(roll)):
            dice = self.facts[roll] = (*dice[:index], self._random.randint(1, faces), *dice[index + 1 :])
            self.rolled_for_you.add(roll)
        if index >= len(dice):
            raise Unrolled(roll, [(*dice, face) for face in range(1, faces + 1)])
        if dice[index] > faces:
            raise BadInput(f"A d{faces} has no {dice[index]}. Check --{roll.name}: {roll.prompt}.")
        self.dice_used[roll] = max(index + 1, self.dice_used.get(roll, 0))
        return dice[index]

    def possible(self, roll: Roll, faces: int, index: int = 0) -> Sequence[int]:
        """The face rolled, or every face of a die that has not been."""
        return [self.facts[roll][index]] if index < self.dice_used.get(roll, 0) else range(1, faces + 1)

    def _rolls_itself(self, roll: Roll) -> bool:
        return roll in self.rolled_for_you or bool(self.get(ROLL_ALL))

    @cached_property
    def _random(self) -> "Random":
        from random import Random

        return Random(self.seed)
