"""A squad's fire in icepool, written from the rules and sharing no code with the product."""

from fractions import Fraction
from functools import cache

import icepool
from icepool import d


def hits(firer, range_die):
    def against(range_roll):
        state = icepool.Die([(0, 0)])
        for faces in firer:
            state = icepool.map(lambda s, roll: (min(s[0] + (roll > range_roll), 2), s[1] + roll), state, d(faces))
        return state.map(lambda successes, total: total if successes == 2 else 0, star=True)

    totals = d(range_die).map(against)
    return totals, icepool.map(lambda t, again: t // range_die + (again <= t % range_die), totals, d(range_die))


def fire(firer, range_die, impact, armour, figures):
    """The chance of effective fire, and of each number of figures falling."""
    totals, potential = hits(firer, range_die)
    harmed = potential @ (d(impact) > d(armour))
    die = next((faces for faces in (4, 6, 8, 10, 12) if faces >= figures), figures)
    often, seldom = -(-die // figures), die // figures
    doubled = die % figures  # the first figures, which the count reaches once more than the rest

    def one_more(first, rest):
        fresh = [(doubled - first) * often, (figures - doubled - rest) * seldom]
        return icepool.Die([(first + 1, rest), (first, rest + 1), (first, rest)], times=[*fresh, die - sum(fresh)])

    @cache
    def fallen(count):
        return fallen(count - 1).map(one_more, star=True) if count else icepool.Die([(0, 0)])

    spread = harmed.map(lambda count: fallen(count).map(sum))
    odds = {count: Fraction(ways, spread.denominator()) for count, ways in spread.items() if ways}
    return 1 - Fraction(totals.quantity(0), totals.denominator()), odds
