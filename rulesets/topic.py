"""A topic is a rule function and the questions that it may ask. Every use of the program runs one again."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from rulesets.house import HOUSE
from rulesets.questions import BadInput, Context, Facts, Option, Question, Roll
from rulesets.reasons import Refusal
from rulesets.ruling import Reason, Ruling
from rulesets.situation import ROLL_ALL, Missing, Situation


class Topic:
    def __init__(
        self,
        name: str,
        decide: Callable[[Situation, Ruling], None],
        questions: Sequence[Question[Any]],
        rows: dict[str, str],
        chances: dict[str, str],
    ) -> None:
        self.name = name
        self.decide = decide
        self.questions = questions  # in the order that a line spells them
        self.options = {question.name: question for question in questions if isinstance(question, Option)}
        self.rows = rows  # what a player calls each value that is shown with its reasons
        self.chances = chances  # and each of the odds

    def rule(self, facts: Facts, seed: int | None = None) -> Ruling:
        """The ruling. A fact that is missing is raised as `Missing`, unless every answer gives the same numbers."""
        return self._supposing(facts, seed, {})

    def _supposing(self, facts: Facts, seed: int | None, supposed: Facts) -> Ruling:
        try:
            return self._run(Situation(facts, seed, supposed))
        except Missing as missing:
            if not missing.moot:
                raise
            attempts = (self._attempt(facts, seed, supposed | choice.facts) for choice in missing.choices)
            first = next(attempts)
            if any(_gist(other) != _gist(first) for other in attempts):
                raise
            if isinstance(first, BadInput):
                raise first from None
            first.assumed.append(f"{missing.choices[0].label}; the other choices give the same numbers")
            return first

    def _attempt(self, facts: Facts, seed: int | None, supposed: Facts) -> Ruling | BadInput:
        try:
            return self._supposing(facts, seed, supposed)
        except BadInput as error:
            return error

    def _run(self, situation: Situation) -> Ruling:
        ruling = Ruling(self.name)
        try:
            self.decide(situation, ruling)
        except Refusal as refusal:
            ruling.refuse(refusal)
        ruling.reasons += [Reason(None, None, why) for why in situation.remarks]
        ruling.asked, ruling.assumed = list(situation.asked), situation.assumed
        ruling.unused = dict(_unused(situation))
        # Dice that had no bearing are dropped, so that they cannot come alive in a follow-up.
        ruling.facts = {q: v for q, v in situation.said.items() if not isinstance(q, Roll) and q is not ROLL_ALL}
        for roll, faces in situation.dice.items():
            ruling.dice[roll.name], ruling.facts[roll] = faces, tuple(faces)
        ruling.rolled_for_you = sorted(roll.name for roll in situation.rolled_for_you)
        return ruling


def _gist(attempt: Ruling | BadInput) -> object:
    return attempt.numbers() if isinstance(attempt, Ruling) else str(attempt)


def _unused(situation: Situation) -> Iterator[tuple[Question[Any], Any]]:
    for question, value in situation.said.items():
        if question is HOUSE:
            if idle := tuple(switch for switch in value if switch[0] not in situation.switched):
                yield question, idle
        elif isinstance(question, Roll):
            used = len(situation.dice.get(question, ()))
            if spare := tuple(face for face in value[used:] if face != "auto" or not used):
                yield question, spare
        elif question not in situation.asked and not isinstance(question, Context):
            yield question, value
