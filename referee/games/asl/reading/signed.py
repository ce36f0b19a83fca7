"""Signed numbers add to the DRM, unless they only read out one that is named, as in "+1 woods, -1 FFNAM"."""

from typing import Any

from referee.parse.words import Word, word_at
from rulesets.asl.attack import target, terrain
from rulesets.asl.attack.acquisition import BORE_SIGHTED
from rulesets.asl.attack.cases import DRM, ENCIRCLED, SPOTTED, TURNED
from rulesets.asl.attack.phases import PHASE
from rulesets.asl.pieces.piece import ACQUIRED, WHOSE
from rulesets.asl.pieces.units import HEROES, LEADERS, UNIT
from rulesets.asl.use.conditions import CE, CX, MODE, NIGHT, ONCE_STUNNED, PINNED
from rulesets.questions import BadInput, Context, Question

MORE_DRM: Context[int] = Context("more-drm", 0)  # what a line adds to the DRM so far
LEADER = ("leader",)
TERRAIN = terrain.IN_HEX | terrain.HEXSIDES | terrain.HOLES
# What players call out with each word. The rules say when it applies.
CALLED: dict[Question[Any] | None, int] = {target.FFNAM: -1, target.FFMO: -1, target.HAZARDOUS: -2}
CALLED |= dict.fromkeys((CX, NIGHT, CE, terrain.HEIGHT, terrain.WRECK, terrain.FORTIFIED, ENCIRCLED, ONCE_STUNNED), 1)
CALLED |= dict.fromkeys((PINNED, WHOSE, target.CONCEALED, target.MOVING, terrain.EMPLACED, MODE, PHASE, SPOTTED), 2)
CALLED |= {BORE_SIGHTED: -2}


def with_signed_numbers(words: list[Word]) -> list[Word]:
    """One word for their sum."""
    ratings = [drm for word in words for drm in _leadership(word)]
    numbers, others = [], []
    for place, word in enumerate(words):
        before, after = word_at(words, place - 1), word_at(words, place + 1)
        if not _is_signed(word):
            if not (_is_signed(before) and word.value == LEADER and before.value in ratings):
                others.append(word)
        elif LEADER in (before.value, after.value) and not ratings:
            raise BadInput(f"Is the {word.text} the leader's? Give his rating, as in 9-1, or say drm {word.text}.")
        elif word.value in _called(after, ratings):
            continue
        elif word.value in _called(before, ratings):
            raise BadInput(
                f"Is the {word.text} for '{before.text}'? That is counted, so leave it out. "
                f"For another DRM, say drm {word.text}."
            )
        else:
            numbers.append(word.value)
    return [*others, Word(f"{sum(numbers):+}", MORE_DRM, sum(numbers))] if numbers else others


def _is_signed(word: Word) -> bool:
    return word.question is DRM and word.text[0] in "+-" and word.text[1:].rstrip(".").isdecimal()


def _leadership(word: Word) -> list[int]:
    return [int(name[-2:]) for name in word.value if name in LEADERS] if word.question is UNIT else []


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
    is_free = word.value in ("own", "ally", "waived", "still", "normal", "prep")
    return [CALLED[word.question]] if word.question in CALLED and not is_free else []
