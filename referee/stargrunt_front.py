"""Stargrunt's grammar: a number counts the thing after it, and "8 v 4" is impact against armour."""

from typing import Any

from referee.words import ELSEWHERE, Word, is_joiner, unknown_word
from rulesets import questions
from rulesets.questions import BadInput, Facts, Question, squash, without
from rulesets.situation import Missing
from rulesets.stargrunt.casualty import CARRIES, CASUALTY, what_happened
from rulesets.stargrunt.hit import ARMOUR_ROLL, HIT, IMPACT
from rulesets.stargrunt.recovery import FREE, SALVAGE
from rulesets.stargrunt.tables import ARMOUR, ARMOUR_DIE, IMPACT_DIE, QUALITY, SMALL_ARM
from rulesets.stargrunt.treatment import MEDIC, TREATED, TREATMENT
from rulesets.topic import Topic

spell = questions.spell


def read(topic: Topic, words: list[Word]) -> list[Word]:
    if any((word.question, word.value) == (MEDIC, 2) for word in words):
        # A medic adds nothing to a medical unit.
        words = [Word(w.text, ELSEWHERE) if (w.question, w.value) == (MEDIC, 1) else w for w in words]
    return _opposed_rolls(words) if topic is CASUALTY else _counts(words) if topic.name == "fire" else words


def _opposed_rolls(words: list[Word]) -> list[Word]:
    """Rolls, as in "8 v 4", or dice, as in "d10 v d6"."""
    for length in (1, 2, 3):
        for place in range(len(words) - length + 1):
            run = words[place : place + length]
            text = " ".join(word.text for word in run)
            sides = text.lower().replace(" ", "").replace("vs", "v").replace(",", "v").split("v")
            if len(sides) != 2 or any(word.question for word in run):
                continue
            if all(side.isdecimal() for side in sides):
                pair: tuple[Any, Any] = (IMPACT, ARMOUR_ROLL)
            elif all(side[:1] == "d" and side[1:].isdecimal() for side in sides):
                pair = (IMPACT_DIE, ARMOUR_DIE)
            else:
                continue
            found = [Word(text, option, option.read(side)) for option, side in zip(pair, sides, strict=True)]
            return words[:place] + found + _opposed_rolls(words[place + length :])
    return words


def _counts(words: list[Word]) -> list[Word]:
    from rulesets.stargrunt.fire import FIGURES, FIRE
    from rulesets.stargrunt.fire_dice import MOST_SUPPORT, RANGE, RIFLEMEN, SUPPORT

    counted: dict[Question[Any] | None, Any] = {QUALITY: RIFLEMEN, ARMOUR: FIGURES}
    found: list[Word] = []
    armed: list[int] = []
    for word, following in zip(words, [*words[1:], Word("")], strict=False):
        number = word.text.lower().removesuffix("x")
        if word.question:
            found.append(word)
        elif number.endswith(('"', "in")) and number[0].isdecimal():
            found.append(Word(word.text, RANGE, RANGE.read(number)))
        elif number.isdecimal() and following.question is SMALL_ARM:
            armed.append(RIFLEMEN.read(number))
        elif number.isdecimal() and following.question in counted:
            option = counted[following.question]
            found.append(Word(word.text, option, option.read(number)))
        elif number.isdecimal() and following.question is SUPPORT:
            if len(number) > 2 or not 0 < int(number) <= MOST_SUPPORT:
                raise BadInput(f"A squad fires from 1 to {MOST_SUPPORT} support weapons, not {word.text}.")
            found.append(Word(word.text, SUPPORT, following.value * (int(number) - 1)))
        elif squash(following.text) in ("rifle", "rifles", "assault") and not following.question:
            raise Missing(SMALL_ARM, prompt=f"Which kind of '{following.text}'?")
        elif number.isdecimal() and following.text and not following.question and not is_joiner(following):
            raise unknown_word(FIRE, following.text)
        elif number.isdecimal():
            raise BadInput(f"What is the {word.text}? Say {word.text} advanced-rifle, or --range {word.text}.")
        else:
            found.append(word)
    return found + [Word(str(sum(armed)), RIFLEMEN, RIFLEMEN.read(str(sum(armed))))] if armed else found


def starts_afresh(topic: Topic, old: Facts, new: Facts) -> bool:
    if topic is not CASUALTY:
        return QUALITY in new
    already_hit = bool(old.keys() & {HIT, TREATED, TREATMENT, SALVAGE}) or old.keys() >= {IMPACT, ARMOUR_ROLL}
    names_another = CARRIES in new and (CARRIES in old or bool(new.keys() & {HIT, TREATED, IMPACT}) or not old)
    return names_another or bool(new.keys() & {HIT, IMPACT} and (already_hit or not old))


def follow(topic: Topic, old: Facts, values: dict[str, Any], new: Facts) -> tuple[Facts, bool]:
    if starts_afresh(topic, old, new):
        return new, False
    if topic.name != "fire":
        return old | new, True
    from rulesets.stargrunt.fire import FIGURES, GUNNERS, ROLLS

    if GUNNERS in old and new.get(GUNNERS):
        new = new | {GUNNERS: tuple(dict(old[GUNNERS] + new[GUNNERS]).items())}
    about_the_fallen = new.keys() <= {GUNNERS, MEDIC, FREE, TREATMENT, SALVAGE}
    if "wounded" in values and not about_the_fallen:
        # The next volley, whose count leaves out the dead.
        left = {FIGURES: old[FIGURES] - len(values["dead"] + values["killed"]) or None} if FIGURES in old else {}
        return without(old, *ROLLS, GUNNERS) | left | new, False
    return old | new, True


def opening(topic: Topic, facts: Facts) -> Missing | None:
    if topic is not CASUALTY:
        return None
    if CARRIES not in facts:
        return Missing(CARRIES)
    if not facts.keys() & {HIT, TREATED, IMPACT}:
        return what_happened()
    dice: tuple[Question[Any], ...] = (IMPACT_DIE, ARMOUR) if IMPACT in facts else ()
    return next((Missing(question) for question in dice if question not in facts), None)
