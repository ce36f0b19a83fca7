"""An ASL line is a sentence: who, a verb, the equipment, from where, at what, conditions and dice."""

from typing import Any

from referee.games.asl.reading.clauses import FILLERS, firer_and_target
from referee.games.asl.reading.figures import with_figures
from referee.games.asl.reading.naming import with_name
from referee.games.asl.reading.references import INSTEAD, names_only_smc, references
from referee.games.asl.reading.signed import MORE_DRM, with_signed_numbers
from referee.games.asl.reading.through import with_hindrances
from referee.parse.options import with_options
from referee.parse.words import (
    DICE,
    ELSEWHERE,
    VERB,
    WITHDRAWN,
    Said,
    Word,
    known_phrases,
    parted,
    said,
    table_of,
    word_at,
)
from rulesets.asl.attack.cases import TURNED
from rulesets.asl.attack.target import FFMO, FFNAM, MOVING, RANGE, TARGET
from rulesets.asl.attack.terrain import IN_SMOKE
from rulesets.asl.capture import CAPTURE
from rulesets.asl.dice import EFFECT
from rulesets.asl.pieces.equipment import EQUIPMENT
from rulesets.asl.pieces.nations import CLASS_OF_FORCE, ELITE_FORCES, NATION, OWNER
from rulesets.asl.pieces.units import CLASS, HEROES, LEADERS, UNIT
from rulesets.asl.use.driving import START
from rulesets.questions import BadInput, Context, Lacking, Option, Question, squash
from rulesets.topic import Topic

# Facts that only a follow-up reads.
NEW_TARGET: Context[bool] = Context("new-target", False)
INHERENT: Context[bool] = Context("inherent", False)  # the unit adds its own firepower
IMPLIED_ELITE: Context[bool] = Context("implied-elite", False)

RATED_AS = ("is", "was", "a", "an")
SMALLEST_NAME = 35  # the R35, and then the calibres of Guns
ANY_UNIT = "unit"  # holds the place of a unit that is not named, for its nationality to describe
UNITS: dict[str, Option[Any]] = {"hex": RANGE, "hexes": RANGE}
UNITS |= dict.fromkeys(("spine", "spines", "hexspine", "hexspines"), TURNED)
ALIASES: dict[str, Option[Any]] = {"turns": TURNED, "turning": TURNED, "starts": START, "startdr": START}
ALIASES |= {"ift": EFFECT, "iftdr": EFFECT, "tokill": EFFECT}
MORE_PHRASES = {
    **table_of(UNIT, [((), "unit troops")]),
    **table_of(TARGET, [("area", "area att area-target area-target-type")]),
    **table_of(TARGET, [("vehicle", "vtt vehicle-target-type"), ("infantry", "itt infantry-target-type")]),
    **table_of(NEW_TARGET, [(True, "new-target another-target different-target"), (False, "old-target")]),
    **table_of(RANGE, [(1, "adjacent"), (0, "same-hex same-location")]),
    **table_of(WITHDRAWN, [(IN_SMOKE, "no-smoke")]),
    **table_of(INHERENT, [(True, "inherent")]),
}


def read(topic: Topic, words: list[Word], aliases: dict[str, Option[Any]] = ALIASES) -> Said:
    words = _with_short_range(list(parted(with_options(topic, words, aliases, UNITS))))
    words = list(with_figures(known_phrases(topic, words, MORE_PHRASES)))
    words = with_signed_numbers(words)
    referring = references(words, is_a_shot=topic is CAPTURE)
    if topic is CAPTURE:
        words, aimed_at = firer_and_target(with_hindrances(words))
    else:
        from referee.games.asl.reading.holder import with_holder

        words, aimed_at = [word for word in with_holder(words) if word.key not in FILLERS], []
    words = with_name(topic, words + aimed_at, EQUIPMENT)
    if topic is CAPTURE:
        _ask_whom_he_helps(words)
    words = _bind_nationalities(_one_word_a_smc(_implied(_defensive(words))))
    if topic is not CAPTURE and any(word.question is MORE_DRM for word in words):
        raise BadInput("Each DRM for taking equipment has a word, such as cx or night. Name those, and not a number.")
    ours = (*topic.questions, None, DICE, VERB, WITHDRAWN, NEW_TARGET, IMPLIED_ELITE, MORE_DRM, INHERENT)
    words = [word if word.question in ours else Word(word.text, ELSEWHERE) for word in words]
    has_equipment = any(word.question is EQUIPMENT for word in words)
    return said(words + [word for word in referring if has_equipment or word.question is not INSTEAD])


def _ask_whom_he_helps(words: list[Word]) -> None:
    """In "germans fire the mmg with a 9-1", he is not the firer."""
    order = [word.question for word in words if word.question in (NATION, VERB, EQUIPMENT, UNIT)]
    if order[:2] == [NATION, VERB] and order[-1] is UNIT and EQUIPMENT in order and names_only_smc(words):
        raise Lacking("Which unit is he with? Add squad, hs or crew. If he is alone, name him first.")


def _with_short_range(words: list[Word]) -> list[Word]:
    """Once there is a target, "r4" is a range and not a repair number. So is "at 4", and not a die."""
    aims = next((place for place, word in enumerate(words) if word.key in ("at", "vs")), len(words))
    if any(word.question is RANGE for word in words):
        return words
    for place, word in enumerate(words):
        digits = word.key.removeprefix("r") if place > aims + 1 else word.key
        is_named = digits != word.key or (word_at(words, place - 1).text.lower() == "at" and place + 1 == len(words))
        if is_named and digits.isdecimal() and len(digits) < 3 and int(digits) < SMALLEST_NAME:
            return [*words[:place], Word(word.text, RANGE, int(digits)), *words[place + 1 :]]
    return words


def _defensive(words: list[Word]) -> list[Word]:
    """Defensive fire at a unit that is moving is First Fire."""
    if not any(word.question in (MOVING, FFNAM, FFMO) and word.value not in ("still", "moved") for word in words):
        return words
    return [word._replace(value="first-fire") if squash(word.text) == "defensivefire" else word for word in words]


def _implied(words: list[Word]) -> list[Word]:
    """An "SS squad" is elite, unless its class or strength is given."""
    forces = [squash(word.text) for word in words if word.question is NATION]
    implied = [Word(force, IMPLIED_ELITE, True) for force in forces if force in ELITE_FORCES]
    units = [word.value for word in words if word.question is UNIT]
    if all(word.question is not CLASS for word in words) and ("nkvd" in forces or units in ([("squad",)], [("hs",)])):
        implied += [Word(force, CLASS, CLASS_OF_FORCE[force]) for force in forces if force in CLASS_OF_FORCE]
    return words + implied


def _one_word_a_smc(words: list[Word]) -> list[Word]:
    """A "9-1 leader" is one SMC, and so is a "1-4-9 hero"."""
    kinds = dict.fromkeys(LEADERS, "leader") | dict.fromkeys(HEROES[1:], "hero")
    units = [place for place, word in enumerate(words) if word.question is UNIT]
    spare: set[int] = set()
    for place in units:
        kind = kinds.get("".join(words[place].value))
        # As in "8-1 german leader" and "the leader is a 9-1".
        others = [near for near, word in enumerate(words) if word.question is not NATION and word.key not in RATED_AS]
        after, before = [near for near in others if near > place][:1], [near for near in others if near < place][-1:]
        beside = [near for near in (*after, *before) if near in units and words[near].value == (kind,)]
        spare.update([near for near in beside if near not in spare][:1])
    return [word for place, word in enumerate(words) if place not in spare]


def _bind_nationalities(words: list[Word]) -> list[Word]:
    """A nationality describes the thing after it; failing that, the thing before it, or the one that is not named."""
    slots: dict[Question[Any] | None, Question[Any]] = {UNIT: NATION, EQUIPMENT: OWNER}
    things = [word for word in words if word.question in (NATION, VERB, *slots)]
    bound, dangling = [], []
    for place, word in enumerate(things):
        following = word_at(things, place + 1).question
        if word.question is NATION and following in (VERB, *slots):
            bound.append(word._replace(question=slots.get(following, NATION)))
        elif word.question is NATION:
            dangling.append((word, word_at(things, place - 1).question))
    unnamed = [thing for thing in slots if all(word.question is not thing for word in things)]
    for word, preceding in dangling:
        free = [slots[thing] for thing in (preceding, *unnamed) if thing in slots]
        free = [slot for slot in free if all(other.question is not slot for other in bound)]
        if not free:
            raise BadInput(f"'{word.text}' describes nothing. Put each nationality just before its unit or equipment.")
        bound.append(word._replace(question=free[0]))
    return bound + [word for word in words if word.question is not NATION and (word.question, word.value) != (UNIT, ())]
