"""Signed numbers add to the DRM, unless they only read out one that is named, as in "+1 woods, -1 FFNAM"."""

from itertools import pairwise
from typing import Any

from referee.parse.english import ARTICLES
from referee.parse.words import Word, word_at
from rulesets.asl.attack import target, terrain
from rulesets.asl.attack.acquisition import BORE_SIGHTED
from rulesets.asl.attack.cases import DRM, ENCIRCLED, SPOTTED, TURNED
from rulesets.asl.attack.phases import PHASE
from rulesets.asl.pieces.piece import ACQUIRED, WHOSE
from rulesets.asl.pieces.units import HEROES, LEADERS, UNIT, modifier_of
from rulesets.asl.use.conditions import CE, CX, MODE, NIGHT, ONCE_STUNNED, PINNED
from rulesets.questions import BadInput, Context, Question, listing

MORE_DRM: Context[int] = Context("more-drm", 0)  # what a line adds to the DRM so far
LEADER = ("leader",)
TERRAIN = terrain.IN_HEX | terrain.HEXSIDES | terrain.HOLES
# What players call out with each word. The rules say when it applies.
CALLED: dict[Question[Any] | None, int] = {target.FFNAM: -1, target.FFMO: -1, target.HAZARDOUS: -2}
CALLED |= dict.fromkeys((CX, NIGHT, CE, terrain.HEIGHT, terrain.WRECK, terrain.FORTIFIED, ENCIRCLED, ONCE_STUNNED), 1)
CALLED |= dict.fromkeys((PINNED, WHOSE, target.CONCEALED, target.MOVING, terrain.EMPLACED, MODE, PHASE, SPOTTED), 2)
CALLED |= {BORE_SIGHTED: -2}
FREE = ("own", "ally", "waived", "still", "normal", "prep", "first-fire", "sff", "final-fire", "fpf", "opportunity")


def with_signed_numbers(words: list[Word]) -> list[Word]:
    """One word for their sum."""
    ratings = [drm for word in words for drm in _leadership(word)]
    places = [place for place, word in enumerate(words) if _is_signed(word) and _adds(words, place, ratings)]
    numbers = [words[place].value for place in places]
    for place in places:
        _refuse_if_counted(words, words[place], ratings)
    causes = [_cause(words, place) for place, word in enumerate(words) if _is_signed(word)]
    rated_already = [cause for cause in causes if cause.value == LEADER]  # he is no second leader
    others = [word for word in words if not _is_signed(word) and all(word is not twice for twice in rated_already)]
    return [*others, Word(f"{sum(numbers):+}", MORE_DRM, sum(numbers))] if numbers else others


def _adds(words: list[Word], place: int, ratings: list[int]) -> bool:
    number, before, cause = words[place], word_at(words, place - 1), _cause(words, place)
    if LEADER in (before.value, cause.value) and not ratings:
        raise BadInput(f"Is the {number.text} the leader's? Give his rating, as in 9-1, or say drm {number.text}.")
    if number.value in _called(cause, ratings):
        return False
    if word_at(words, place + 1).key == "for" and cause.question:
        raise _counted_already(number, [cause])
    return True


def _refuse_if_counted(words: list[Word], number: Word, ratings: list[int]) -> None:
    """It may be the DRM of another word of the line, or of them all."""
    causes = [word for word in words if any(_called(word, ratings))]
    at_infantry = any(
        before.key == "at" and word.question is UNIT for before, word in pairwise(_without_adjectives(words))
    )
    drms = {word: [-1] if at_infantry and word.value == "moving" else _called(word, ratings) for word in causes}
    if alone := [word for word in causes if number.value in drms[word]]:
        raise _counted_already(number, alone[:1])
    totals = {0}
    for word in causes:
        totals |= {total + drm for total in totals for drm in drms[word]}
    if number.value in totals - {0}:
        raise _counted_already(number, causes)


def _without_adjectives(words: list[Word]) -> list[Word]:
    return [word for word in words if word.question in (None, UNIT) and word.key not in ARTICLES]


def _counted_already(number: Word, causes: list[Word]) -> BadInput:
    named = listing([f"'{cause.text}'" for cause in causes])
    return BadInput(
        f"Is the {number.text} for {named}? That is counted, so leave it out. For another DRM, say drm {number.text}."
    )


def _cause(words: list[Word], place: int) -> Word:
    """The word after a number, as in "+1 woods" and "-1 for my 8-1"."""
    return next((word for word in words[place + 1 :] if word.key not in ("for", *ARTICLES)), Word(""))


def _is_signed(word: Word) -> bool:
    return word.question is DRM and word.text[0] in "+-" and word.text[1:].rstrip(".").isdecimal()


def _leadership(word: Word) -> list[int]:
    return [modifier_of(name) for name in word.value if name in LEADERS] if word.question is UNIT else []


def _called(word: Word, ratings: list[int]) -> list[int]:
    """The numbers that a player may call out with a word. `ratings` are those of the leaders in the line."""
    if word.value in ("moving", "Open Ground"):
        return [-1, 2] if word.question is target.MOVING else [-1]  # FFNAM or Case J, and FFMO
    if word.question in (terrain.GROUND, terrain.HEXSIDE, terrain.HOLE):
        return [TERRAIN[word.value].tem] if word.value in TERRAIN else [2, 3]
    if word.question in (terrain.IN_SMOKE, terrain.FROM_SMOKE):
        return [terrain.SMOKES[word.value]]
    if word.question in (target.SIZE, ACQUIRED, TURNED):
        return [word.value]
    if word.question is UNIT:
        heroic = [-1 for name in word.value if name in HEROES]
        return ratings if word.value == LEADER else _leadership(word) + heroic
    is_free = word.value in FREE
    return [CALLED[word.question]] if word.question in CALLED and not is_free else []
