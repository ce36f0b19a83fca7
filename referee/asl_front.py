"""ASL at the table: what a follow-up keeps, and what a guided player is asked first."""

from typing import Any

from referee import asl_words
from rulesets.asl import names
from rulesets.asl.conditions import DRM, LOW_AMMO, RANGE, STATE, STATES, TARGET
from rulesets.asl.equipment import EQUIPMENT
from rulesets.asl.nations import NATION, OWNER
from rulesets.asl.units import CLASS, UNIT, meanings_for, which_unit
from rulesets.house import HOUSE
from rulesets.questions import Facts, Question, without
from rulesets.situation import Missing
from rulesets.topic import Topic

read, spell = asl_words.read, asl_words.spell


def starts_afresh(topic: Topic, old: Facts, new: Facts) -> bool:
    return EQUIPMENT in new


def follow(topic: Topic, old: Facts, values: dict[str, Any], new: Facts) -> tuple[Facts, bool]:
    old = {question: value for question, value in old.items() if question in topic.questions}
    if EQUIPMENT in new:
        # Other equipment in the same hands.
        same_hands = (NATION, UNIT, CLASS) if not new.keys() & {NATION, UNIT} else ()
        return {question: old[question] for question in same_hands if question in old} | new, True
    if new.get(TARGET, old.get(TARGET)) != old.get(TARGET, new.get(TARGET)):
        old = without(old, DRM)  # it was the other target's
    if UNIT in new:
        old = without(old, CLASS)
    if CLASS in new and UNIT not in new and UNIT in old:
        # The new class takes the place of the one that strength factors implied.
        old[UNIT] = tuple(dict.fromkeys(_size(word, old) for word in old[UNIT]))
    if HOUSE in old and new.get(HOUSE):
        new = new | {HOUSE: tuple(dict(old[HOUSE] + new[HOUSE]).items())}
    return old | new, True


def state_of(old: Facts, new: Facts) -> Facts:
    """What the dice have done to a tagged weapon, which naming it again does not undo."""
    name, again = (names.key("".join(EQUIPMENT.spell(facts.get(EQUIPMENT, "")))) for facts in (old, new))
    same = name == again and new.get(OWNER) in (None, old.get(OWNER)) and old.get(STATE) != "removed"
    return {question: old[question] for question in (STATE, LOW_AMMO, *STATES.values()) if same and question in old}


def _size(word: str, facts: Facts) -> str:
    meanings = meanings_for(facts.get(NATION), word)
    return str(meanings[0].size) if meanings else word


def opening(topic: Topic, facts: Facts) -> Missing | None:
    needed: list[Question[Any]] = [NATION, UNIT, EQUIPMENT]
    needed += [RANGE] if TARGET in facts else []
    needed += [DRM] if RANGE in facts else []
    for question in needed:
        if question not in facts:
            return which_unit() if question is UNIT else Missing(question)
    return None
