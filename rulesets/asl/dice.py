"""A DR: a coloured die, a white die, and the further dr that may follow an Original 2."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import Generic, NamedTuple, Protocol, TypeVar

from rulesets.odds import D6, Odds
from rulesets.questions import BadInput, Die, Roll, read_dice
from rulesets.situation import Situation

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class DR(NamedTuple):
    coloured: int
    white: int
    further: int = 0  # rolled only after an Original 2

    @property
    def total(self) -> int:
        return self.coloured + self.white

    @property
    def doubles(self) -> bool:
        return self.coloured == self.white


class Rule(Protocol[T_co]):
    """What a DR does. It is a hashable value, so that its odds can be cached."""

    def __call__(self, dr: DR) -> T_co: ...

    def __hash__(self) -> int: ...


def read_drs(text: str) -> tuple[Die, ...]:
    """Two dice may be run together, as in 66. Under 20, a number could as well be a total, and is read as one."""
    dice: list[Die] = []
    for face in read_dice(text):
        if face != "auto" and face > 20 and all(digit in D6 for digit in divmod(face, 10)):
            dice += divmod(face, 10)
        else:
            dice.append(face)
    return tuple(dice)


ROLL = Roll("roll", "Coloured die, white die, any further dr", "2,6", most=3, read=read_drs)
EFFECT = Roll("effect", "The IFT or To Kill DR after a hit", "3,4", most=12, read=read_drs)

# Every DR, with its weight out of 216.
WEIGHTS = {DR(coloured, white): 6 for coloured in D6 for white in D6 if coloured + white > 2}
WEIGHTS |= {DR(1, 1, further): 1 for further in D6}


class Rolled(NamedTuple, Generic[T]):
    results: Odds[T]  # each that it can still have
    dice: tuple[int, ...]  # those given so far; one alone is a total
    lacking: int  # how many more dice would carry it further

    @property
    def total(self) -> int:
        return sum(self.dice[:2])


def roll_dr(situation: Situation, roll: Roll, rule: Rule[T], start: int = 0) -> Rolled[T]:
    """What the rule makes of the DR that begins at `start` among a roll's dice, as far as it has been rolled."""
    given = situation.ask(roll)
    if len(given) == 1 and not start and given[0] != "auto":
        return _by_total(situation, roll, rule, given[0])
    coloured = situation.roll(roll, 6, start)
    white = coloured and situation.roll(roll, 6, start + 1)
    if not (coloured and white):
        return Rolled(odds(rule, ()), (), 1 if coloured else 2)
    dice: tuple[int, ...] = (coloured, white)
    if dice == (1, 1) and len(odds(rule, dice)) > 1:
        if not (further := situation.roll(roll, 6, start + 2)):
            return Rolled(odds(rule, dice), dice, 1)
        dice += (further,)
    return Rolled(odds(rule, dice), dice, 0)


def unrolled(rule: Rule[T]) -> Rolled[T]:
    return Rolled(odds(rule, ()), (), 2)


def _by_total(situation: Situation, roll: Roll, rule: Rule[T], total: int) -> Rolled[T]:
    if not 2 <= total <= 12:
        raise BadInput(f"A DR cannot total {total}. Give both dice, the coloured one first, as in {roll.name} 2,6.")
    if total == 2:
        situation.dice[roll] = [1, 1]  # it can be nothing else
        results = odds(rule, (1, 1))
        return Rolled(results, (1, 1), 1 if len(results) > 1 else 0)
    situation.dice[roll] = [total]
    return Rolled(odds(rule, (total,)), (total,), 0)


@lru_cache(4096, typed=True)  # a chart or a comparison asks about the same few rules hundreds of times
def odds(rule: Rule[T], dice: tuple[int, ...]) -> Odds[T]:
    ways: Counter[T] = Counter()
    for dr, weight in WEIGHTS.items():
        so_far = (dr.total,) if len(dice) == 1 else dr[: len(dice)]
        if so_far == dice:
            ways[rule(dr)] += weight
    rolls = ways.total()
    return {result: Fraction(count, rolls) for result, count in ways.items()}
