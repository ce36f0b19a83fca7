"""Signed numbers add to the DRM, unless they only read out one that is named, as in "+1 woods, -1 FFNAM"."""

from typing import Any

from referee.parse.words import Word, word_at
from rulesets.asl.attack import target, terrain
from rulesets.asl.attack.cases import DRM
from rulesets.asl.pieces.piece import WHOSE
from rulesets.asl.pieces.units import HEROES, LEADERS, UNIT
from rulesets.asl.use.conditions import CE, CX, NIGHT, PINNED
from rulesets.questions import BadInput, Context, Question

MORE_DRM: Context[int] = Context("more-drm", 0)  # what a line adds to the DRM so far
LEADER = ("leader",)
TERRAIN = terrain.IN_HEX | terrain.HEXSIDES | terrain.HOLES
# What players call out with each word. The rules say when it applies.
CALLED: dict[Question[Any] | None, int] = {target.FFNAM: -1, target.FFMO: -1, target.HAZARDOUS: -2}
CALLED |= dict.fromkeys((CX, NIGHT, CE, terrain.HEIGHT, terrain.WRECK), 1)
CALLED |= dict.fromkeys((PINNED, WHOSE, target.CONCEALED, target.MOVING, terrain.EMPLACED), 2)


def with_signed_numbers(words: list[Word]) -> list[Word]:
    """One word for their sum."""
    ratings = [int(word.value[0][-2:]) for word in words if word.question is UNIT and {*word.value} & {*LEADERS}]
    numbers, others = [], []
    for place, word in enumerate(words):
        before, after = word_at(words, place - 1), word_at(words, place + 1)
        if not _is_signed(word):
            if not (_is_signed(before) and word.value == LEADER and before.value in ratings):
                others.append(word)
        elif word.value == _called(after) or (after.value == LEADER and word.value in ratings):
            continue
        elif word.value == _called(before):
            raise BadInput(
                f"Is the {word.text} for '{before.text}'? That is counted, so leave it out. "
                f"For another DRM, say drm {word.text}."
            )
        else:
            numbers.append(word.value)
    return [*others, Word(f"{sum(numbers):+}", MORE_DRM, sum(numbers))] if numbers else others


def _is_signed(word: Word) -> bool:
    return word.question is DRM and word.text[0] in "+-" and word.text[1:].rstrip(".").isdecimal()


def _called(word: Word) -> int | None:
    if word.question in (terrain.GROUND, terrain.HEXSIDE, terrain.HOLE) and word.value in TERRAIN:
        return TERRAIN[word.value].tem
    if word.question is UNIT and {*word.value} & {*HEROES}:
        return -1
    return None if word.value in ("own", "ally", "waived", "still") else CALLED.get(word.question)
