"""Exact odds."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import TypeVar

T = TypeVar("T")

D6 = range(1, 7)
NO_CHANCE = Fraction()
Odds = dict[T, Fraction]


def evenly(results: Iterable[T]) -> Odds[T]:
    """The odds of each result, given one for each equally likely roll."""
    ways = Counter(results)
    rolls = ways.total()
    return {result: Fraction(count, rolls) for result, count in ways.items()}


def chance(results: Mapping[T, Fraction], happens: Callable[[T], object]) -> Fraction:
    shares = [odds for result, odds in results.items() if happens(result)]
    return sum(shares[1:], shares[0]) if shares else NO_CHANCE


def settled(values: Iterable[T]) -> T | None:
    """The value that every outcome agrees on, if they do."""
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


def percent(odds: Fraction) -> str:
    """A chance that is not certain never shows as 0% or 100%."""
    rounded = (200 * odds.numerator + odds.denominator) // (2 * odds.denominator)
    if odds.denominator > 1 and rounded in (0, 100):
        return ">99%" if rounded else "<1%"
    return f"{rounded}%"
