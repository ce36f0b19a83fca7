"""Stargrunt's fire in icepool, written from the rules and sharing no code with the product."""

from fractions import Fraction
from functools import cache

import icepool
from icepool import d


def hits(firer, range_die, divisor):
    def against(range_roll):
        state = icepool.Die([(0, 0)])
        for faces in firer:
            state = icepool.map(lambda s, roll: (min(s[0] + (roll > range_roll), 2), s[1] + roll), state, d(faces))
        return state.map(lambda successes, total: total if successes == 2 else 0, star=True)

    totals = d(range_die).map(against)
    return totals, icepool.map(lambda t, again: t // divisor + (again <= t % divisor), totals, d(divisor))


def fractions(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


def fire(firer, range_die, impact, armour, figures):
    """The chance of effective fire, and of each number of figures falling."""
    totals, potential = hits(firer, range_die, range_die)
    return 1 - fractions(totals)[0], falling(potential @ (d(impact) > d(armour)), figures)


def quick_fire(firer, range_die, armour, figures):
    """The chance of each number of figures falling, when every hit wounds."""
    return falling(hits(firer, range_die, armour)[1], figures)


def mixed_fire(firer, range_die, impact, armours):
    """The chance of each number of wounds and kills, when each hit picks a figure and then rolls his armour."""
    one_hit = d(covering(len(armours))).map(lambda pick: d(impact) > d(armours[(pick - 1) % len(armours)]))
    return fractions(hits(firer, range_die, range_die)[1] @ one_hit)


def at_a_vehicle(firer, against, impact, armour):
    """The chance of each hit and each damage. `impact` and `armour` are each a die and its multiplier."""
    wins = icepool.map(lambda first, second, roll: (first > roll) + (second > roll), *map(d, firer), d(against))
    score = wins * d(impact[0]) * impact[1]
    damage = icepool.map(lambda a, b: (a > b) + (a > 2 * b), score, d(armour[0]) * armour[1])
    hit, harm = fractions(wins), fractions(damage)
    return {"miss": hit[0], "minor": hit[1], "major": hit[2], "disabled": harm.get(1, 0), "destroyed": harm.get(2, 0)}


def covering(figures):
    return next((faces for faces in (4, 6, 8, 10, 12) if faces >= figures), figures)


def falling(harmed, figures):
    die = covering(figures)
    often, seldom = -(-die // figures), die // figures
    doubled = die % figures  # the first figures, which the count reaches once more than the rest

    def one_more(first, rest):
        fresh = [(doubled - first) * often, (figures - doubled - rest) * seldom]
        return icepool.Die([(first + 1, rest), (first, rest + 1), (first, rest)], times=[*fresh, die - sum(fresh)])

    @cache
    def fallen(count):
        return fallen(count - 1).map(one_more, star=True) if count else icepool.Die([(0, 0)])

    return fractions(harmed.map(lambda count: fallen(count).map(sum)))
