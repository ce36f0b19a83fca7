"""Guided use: run the rule, ask for what it lacks, and run it again. Escape drops the last answer."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from referee.games.fronts import front
from referee.games.topics import game_of, part
from referee.parse.dice import rule_with_dice
from referee.parse.text import normal
from referee.screen import prompts
from referee.screen.terminal import complain, say
from rulesets.questions import BadInput, Context, Die, Facts, Option, Question, without
from rulesets.ruling import Ruling
from rulesets.situation import BRIEFLY, Choice, Missing
from rulesets.topic import Topic

T = TypeVar("T")
TICKED: Context[tuple[Question[Any], ...]] = Context("ticked", ())  # those on the checklist that still need a value
HELP = "Type an answer, or part of one. Escape or undo goes back, cancel drops this ruling, and quit leaves."


class Guide(NamedTuple):
    seed: int
    show_status: Callable[[], object]

    def answers(self, topic: Topic, given: Facts, from_nothing: bool) -> Facts:
        """What the player adds to the facts that were given."""
        steps: list[Facts] = [{}]
        while True:
            try:
                if (answer := self._next_answer(topic, given | steps[-1], from_nothing)) == {}:
                    return without(steps[-1], TICKED)
            except BadInput as error:
                if len(steps) == 1:
                    raise
                complain(str(error))
                answer = None
            if answer:
                steps.append(steps[-1] | answer)
            elif steps.pop() == {}:
                raise KeyboardInterrupt

    def _next_answer(self, topic: Topic, facts: Facts, from_nothing: bool) -> Facts | None:
        """Empty once nothing is left to ask, and None to go back."""
        wanted = next((Missing(question) for question in facts.get(TICKED, ()) if question not in facts), None)
        wanted = wanted or (front(game_of(topic.name)).opening(topic, facts) if from_nothing else None)
        if wanted and not isinstance(wanted.question, Option):
            return self.ask(wanted, topic, facts)
        try:
            # What the rule cannot do without comes before a measurement.
            ruling = topic.rule(facts | {BRIEFLY: True}, self.seed)
        except Missing as missing:
            return self.ask(missing, topic, facts)
        if wanted and ruling.allowed:
            return self.ask(wanted, topic, facts)
        # A tick that opens a new part of the rules earns another checklist.
        offers = list(self._offers(topic, ruling)) if from_nothing and facts.get(TICKED) != () else []
        if not offers:
            return {}
        ticks = self._patiently(lambda: prompts.tick("Anything unusual?", offers, _together))
        return None if ticks is None else _together(ticks)

    def ask(self, missing: Missing, topic: Topic | None = None, facts: Facts | None = None) -> Facts | None:
        question = missing.question
        if missing.choices:
            return self._patiently(lambda: prompts.choose(missing))
        if topic and not isinstance(question, Option):
            asker = part(game_of(topic.name), "counter_prompt")
            return self._patiently(lambda: asker.ask_for_name(topic, missing, facts))
        assert isinstance(question, Option)
        prompt = missing.prompt if missing.prompt.endswith("?") else f"{missing.prompt}:"
        hint = f"such as {question.example}"
        return self._patiently(
            lambda: prompts.type_in(prompt, lambda text: {question: question.read(normal(text))}, hint)
        )

    def dice(self, topic: Topic, ruling: Ruling) -> tuple[Die, ...]:
        """The next roll, or nothing if the player stops here."""
        roll, pending = next(iter(ruling.pending.items()))

        def read(typed: str) -> Facts:
            dice = roll.read(normal(typed)) if typed.strip() else ()
            rule_with_dice(topic, ruling.facts, dice, self.seed)  # a face that the die lacks can still be mended
            return {roll: dice}

        answer = self._patiently(lambda: prompts.type_in(f"Roll {pending.name}:", read, "faces, auto, or Enter"))
        return tuple(answer[roll]) if answer else ()

    def _patiently(self, prompt: Callable[[], T | None]) -> T | None:
        """No prompt is a trap."""
        while True:
            try:
                return prompt()
            except prompts.Aside as aside:
                word = str(aside)
            if word in ("undo", "back"):
                return None
            if word in ("cancel", "quit", "exit"):
                raise KeyboardInterrupt if word == "cancel" else EOFError
            if word == "status":
                self.show_status()
            else:
                say(HELP)

    def _offers(self, topic: Topic, ruling: Ruling) -> Iterator[Choice]:
        """Each ordinary case that the rule took, if another answer would change the ruling."""
        ignored = (*ruling.facts, *front(game_of(topic.name)).not_offered(ruling.facts))
        open_questions = [q for q in topic.questions if q in ruling.asked and q not in ignored]
        yield from (Choice(q.offer, q.name, {TICKED: (q,)}) for q in open_questions if q.offer)
        for question in (q for q in open_questions if not q.offer):
            for answer in question.answers:
                choice = Choice(answer.label, answer.word, {question: answer.value})
                if answer.label and answer.value != question.default and self._changes(topic, ruling, choice):
                    yield choice

    def _changes(self, topic: Topic, ruling: Ruling, choice: Choice) -> bool:
        try:
            other = topic.rule(ruling.facts | choice.facts, self.seed)
        except BadInput as error:
            return isinstance(error, Missing)
        # A way of acting that is not open to it is not worth offering.
        if not other.allowed and not front(game_of(topic.name)).is_condition(*choice.facts):
            return False
        if not ruling.values:
            return other.things != ruling.things  # a ruling with no numbers only describes a thing
        return other.numbers() != ruling.numbers() or _remarks(other) > _remarks(ruling)


def _remarks(ruling: Ruling) -> set[str]:
    return {reason.why.text for reason in ruling.reasons if reason.value is None and reason.why.source == "rule"}


def _together(choices: list[Choice]) -> Facts:
    facts: Facts = {TICKED: ()}
    for choice in choices:
        [(question, value)] = choice.facts.items()
        if question in facts and not (question.many or question is TICKED):
            raise BadInput(f"{choice.label} clashes with another tick.")
        facts[question] = facts[question] + value if question in facts else value
    return facts
