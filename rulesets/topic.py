"""A topic is a rule function and the questions that it may ask. Every use of the program runs one again."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from rulesets.house import HOUSE
from rulesets.questions import AUTO, BadInput, Facts, Option, Question, Roll, without
from rulesets.ruling import Ruling
from rulesets.situation import ROLL_ALL, Missing, Situation


class Topic(NamedTuple):
    name: str
    decide: Callable[[Situation, Ruling], None]
    questions: Sequence[Question[Any]]  # in the order that a command line spells them
    labels: dict[str, str]  # what a player calls each value and each chance

    @property
    def options(self) -> dict[str, Option[Any]]:
        return {question.name: question for question in self.questions if isinstance(question, Option)}

    def rule(self, facts: Facts, seed: int | None = None) -> Ruling:
        """The ruling. A fact that is missing is raised as `Missing`, unless every answer gives the same numbers."""
        try:
            return self._run(facts, seed)
        except Missing as missing:
            if not missing.moot:
                raise
            attempts = (self._attempt(facts | choice.facts, seed) for choice in missing.choices)
            first = next(attempts)
            if any(_gist(other) != _gist(first) for other in attempts):
                raise
            if isinstance(first, BadInput):
                raise first from None
            first.assumed.append(f"{missing.choices[0].label}; the other choices give the same numbers")
            # The question stays open, because a follow-up may make it matter.
            for kept in (first.facts, first.after):
                for question in missing.choices[0].facts:
                    kept.pop(question, None)
                    if question in facts:
                        kept[question] = facts[question]
            return first

    def _attempt(self, facts: Facts, seed: int | None) -> Ruling | BadInput:
        try:
            return self.rule(facts, seed)
        except BadInput as error:
            return error

    def _run(self, facts: Facts, seed: int | None) -> Ruling:
        situation, ruling = Situation(facts, seed), Ruling(self.name)
        with ruling.refusable():
            self.decide(situation, ruling)
        ruling.asked = list(situation.asked)
        ruling.assumed, ruling.switched = situation.assumed, situation.switched
        ruling.unused = list(_unused(situation))
        ruling.dice = {roll.name: list(situation.facts[roll][:used]) for roll, used in situation.dice_used.items()}
        ruling.rolled_for_you = sorted(roll.name for roll in situation.rolled_for_you)
        ruling.facts = {q: value for q, value in situation.facts.items() if value != () and q is not ROLL_ALL}
        # Dice that had no bearing are dropped, so that they cannot come alive in a follow-up.
        rolls = [question for question in ruling.facts if isinstance(question, Roll)]
        rolled: Facts = {roll: situation.facts[roll][:used] for roll, used in situation.dice_used.items()}
        ruling.after = without(without(ruling.facts, *rolls) | rolled | ruling.after, *ruling.forgotten)
        return ruling


def _gist(attempt: Ruling | BadInput) -> object:
    return attempt.numbers() if isinstance(attempt, Ruling) else str(attempt)


def _unused(situation: Situation) -> Iterator[str]:
    for question, value in situation.facts.items():
        if question is HOUSE:
            yield from (" ".join(HOUSE.spell([switch])) for switch in value if switch[0] not in situation.switched)
        elif isinstance(question, Roll):
            used = situation.dice_used.get(question, 0)
            if spare := [face for face in value[used:] if face != AUTO or not used]:
                yield " ".join(question.spell(spare))
        elif question not in situation.asked and (words := question.spell(value)):
            yield " ".join(words)
