"""Guided use: run the rule, ask for what it lacks, and run it again. Escape drops the last answer."""

from collections.abc import Iterator
from typing import Any

from referee import arguments, prompts
from referee.bare_dice import with_dice
from referee.errors import complain
from referee.games import TOPICS, front
from rulesets.questions import BadInput, Facts, Option, Question, Roll, without
from rulesets.ruling import Ruling
from rulesets.situation import ROLL_ALL, Choice, Missing
from rulesets.topic import Topic

# Marks the checklist as answered, and holds the ticked questions that still need a value.
TICKED: Question[tuple[Question[Any], ...]] = Question("Anything unusual?")


def guide(topic: Topic, given: Facts, seed: int, from_nothing: bool) -> Ruling:
    steps = [given]
    while True:
        facts = without(steps[-1], TICKED)
        ticked = steps[-1].get(TICKED)
        try:
            missing = next((Missing(question) for question in ticked or () if question not in facts), None)
            missing = missing or (front(topic).opening(topic, facts) if from_nothing else None)
            if missing and not isinstance(missing.question, Option):
                raise missing
            ruling = topic.rule(facts, seed)  # what the rule cannot do without comes before a measurement
            if missing and ruling.allowed:
                raise missing
            offers = list(_offers(topic, ruling, seed)) if from_nothing and ticked is None else []
            if not offers:
                return ruling
            answer = _checklist(offers)
        except Missing as missing:
            answer = ask(topic, missing, facts)
        except BadInput as error:
            if len(steps) == 1:
                raise
            complain(str(error))
            answer = None
        if answer is not None:
            steps.append(steps[-1] | answer)
        elif len(steps) > 1:
            steps.pop()
        else:
            raise KeyboardInterrupt


def ask(topic: Topic, missing: Missing, facts: Facts) -> Facts | None:
    question = missing.question
    if missing.choices:
        return prompts.choose(missing)
    if not isinstance(question, Option):
        from referee.counter_prompt import ask_for_counter

        return ask_for_counter(topic, facts)

    def read(typed: str) -> Facts:
        return {question: question.read(arguments.normal(typed or ("0" if question.name == "drm" else "")))}

    prompt = missing.prompt if missing.prompt.endswith("?") else f"{missing.prompt}:"
    return prompts.type_in(prompt, read, f"such as {question.example}")


def _offers(topic: Topic, ruling: Ruling, seed: int) -> Iterator[Choice]:
    """Each ordinary case that the rule took, if another answer would change the ruling."""
    for question in (q for q in topic.questions if q in ruling.asked and q not in ruling.facts and q is not ROLL_ALL):
        if question.offer:
            yield Choice(question.offer, "", {TICKED: (question,)})
            continue
        for answer in question.answers:
            if not answer.label or answer.value == question.default:
                continue
            choice = Choice(answer.label, answer.word, {question: answer.value})
            try:
                other = topic.rule(ruling.facts | choice.facts, seed)
            except BadInput as error:
                if isinstance(error, Missing):
                    yield choice
                continue
            # A way of firing that the weapon lacks is not worth offering.
            condition = question in other.after and not isinstance(question, Option)
            possible = other.allowed or condition or topic.name != "capture"
            if possible and (other.numbers() != ruling.numbers() or _remarks(other) > _remarks(ruling)):
                yield choice


def _remarks(ruling: Ruling) -> set[str]:
    return {reason.why.text for reason in ruling.reasons if reason.value is None and reason.why.source == "rule"}


def _checklist(offers: list[Choice]) -> Facts | None:
    def together(choices: list[Choice]) -> Facts:
        facts: Facts = {TICKED: ()}
        for choice in choices:
            [(question, value)] = choice.facts.items()
            if question in facts and not (question.many or question is TICKED):
                raise BadInput(f"{choice.label} clashes with another tick.")
            facts[question] = facts[question] + value if question in facts else value
        return facts

    ticked = prompts.tick(TICKED.prompt, offers, together)
    return None if ticked is None else together(ticked)


def next_step(topic: Topic, ruling: Ruling, seed: int) -> Facts | None:
    """The next dice, or a fact that takes the ruling further. Nothing, if the player stops here."""
    if ruling.wanted:
        return ask(topic, ruling.wanted, ruling.facts)
    if not ruling.pending:
        return None
    roll: Roll = next(iter(ruling.pending))
    pending = {roll: ruling.pending[roll]} if TOPICS[topic.name] == "asl" else ruling.pending

    def read(typed: str) -> Facts:
        if not typed.strip():
            return {}
        more = with_dice(ruling.after, pending, roll.read(arguments.normal(typed)))
        topic.rule(ruling.after | more, seed)  # a face that the die lacks is caught while it can be mended
        return more

    return prompts.type_in(f"Roll {ruling.pending[roll].name}:", read, "faces, auto, or Enter")
