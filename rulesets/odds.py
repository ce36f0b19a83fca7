"""Exact odds, found by running a rule on every face of the dice that it lacks."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import TypeVar

from rulesets.situation import Situation, Unrolled

T = TypeVar("T")

D6 = range(1, 7)


def outcomes(step: Callable[[Situation], T], situation: Situation) -> dict[T, Fraction]:
    """Each result that `step` can still have, with its chance."""
    try:
        return {step(situation): Fraction(1)}
    except Unrolled as unrolled:
        results: dict[T, Fraction] = defaultdict(Fraction)
        share = Fraction(1, len(unrolled.outcomes))
        for dice in unrolled.outcomes:
            for result, odds in outcomes(step, Situation(situation.facts | {unrolled.roll: dice})).items():
                results[result] += share if odds == 1 else share * odds
        return results


def chance(results: Mapping[T, Fraction], happens: Callable[[T], object]) -> Fraction:
    return sum((odds for result, odds in results.items() if happens(result)), Fraction())


def settled(values: Iterable[T]) -> T | None:
    """The value that every outcome agrees on, if they do."""
    first, *others = values
    return first if all(other == first for other in others) else None


def percent(odds: Fraction) -> str:
    """A chance that is not certain never shows as 0% or 100%."""
    rounded = int(odds * 100 + Fraction(1, 2))
    if 0 < odds < 1 and rounded in (0, 100):
        return ">99%" if rounded else "<1%"
    return f"{rounded}%"
