"""The exact odds of the steps of a volley that are still to be rolled, counted over the rules in `volley`."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import prod

from rulesets.stargrunt.volley import FireEffect, allocation_die, extra_hit, figure_hit, fire_effect, potential_hits

Odds = dict[int, Fraction]

# A whole number in this base is a row of counters: the digit at place n counts the ways to total n,
# and multiplying two such numbers adds their dice. No count comes near a digit's size.
DIGIT = 64


def hit_odds(
    firer: Sequence[Sequence[int]], range_rolls: Sequence[int], remainder_rolls: Sequence[int], range_die: int
) -> tuple[dict[FireEffect, Fraction], Odds]:
    """The odds of each effect and of each number of hits, given the faces that each die may show."""
    effects: Counter[FireEffect] = Counter()
    totals = 0
    for range_roll in range_rolls:
        by_successes = [1]
        for faces in firer:
            low, high = (sum(1 << DIGIT * f for f in faces if (f > range_roll) == beats) for beats in (False, True))
            by_successes = [a * low + b * high for a, b in zip([*by_successes, 0], [0, *by_successes], strict=True)]
        for successes, ways in enumerate(by_successes):
            effects[fire_effect(successes)] += ways % ((1 << DIGIT) - 1)  # the sum of its digits
            totals += ways if fire_effect(successes) == "effective" else 0

    hits = Counter({0: (effects.total() - effects["effective"]) * len(remainder_rolls)})
    for total in range(sum(map(max, firer)) + 1):
        if ways := (totals >> DIGIT * total) % (1 << DIGIT):
            whole, remainder = potential_hits(total, range_die)
            for roll in remainder_rolls:
                hits[whole + extra_hit(roll, remainder)] += ways
    rolls = prod(map(len, firer)) * len(range_rolls)
    return (
        {effect: Fraction(effects[effect], rolls) for effect in ("none", "suppressed", "effective")},
        {number: Fraction(ways, hits.total()) for number, ways in hits.items() if ways},
    )


def penetration_odds(hits: Odds, chances: Sequence[Fraction]) -> Odds:
    """The odds of each number of wounds and kills, given the chance that each hit in turn does one."""
    odds: Odds = defaultdict(Fraction)
    # Whole weights over one denominator are many times quicker than fractions.
    ways, out_of = [1], 1
    for number in range(max(hits) + 1):
        if number in hits:
            share = hits[number] / out_of
            for harmed, weight in enumerate(ways):
                odds[harmed] += share * weight
        if number < max(hits):
            harms, rolls = chances[number].as_integer_ratio()
            ways = [a * (rolls - harms) + b * harms for a, b in zip([*ways, 0], [0, *ways], strict=True)]
            out_of *= rolls
    return {harmed: chance for harmed, chance in odds.items() if chance}


def casualty_odds(harmed: Odds, figures: int, allocated: Sequence[int]) -> Odds:
    """The odds of each number of figures falling. `allocated` are the figures that the first rolls picked."""
    die = allocation_die(figures)
    faces = Counter(figure_hit(roll, figures) for roll in range(1, die + 1))
    # Figures with as many faces are alike, so a state need only list the faces of those still standing.
    states = Counter({tuple(sorted(n for figure, n in faces.items() if figure not in allocated)): 1})
    odds: Odds = defaultdict(Fraction)
    for number in range(len(allocated), max(harmed) + 1):
        if number in harmed:
            fallen: Counter[int] = Counter()
            for standing, ways in states.items():
                fallen[figures - len(standing)] += ways
            share = harmed[number] / states.total()
            for count, ways in fallen.items():
                odds[count] += share * ways
        before, states = states, Counter()
        for standing, ways in before.items():
            states[standing] += ways * (die - sum(standing))
            for n in set(standing):
                place = standing.index(n)
                states[standing[:place] + standing[place + 1 :]] += ways * n * standing.count(n)
    return {count: chance for count, chance in sorted(odds.items()) if chance}
