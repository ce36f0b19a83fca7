"""The exact odds of the steps of a volley that are still to be rolled, counted over the rules in `volley`."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from rulesets.odds import evenly
from rulesets.situation import Situation
from rulesets.stargrunt.firing.fire_dice import FireDice
from rulesets.stargrunt.firing.volley import (
    HITS,
    ON,
    RANGE_ROLL,
    REMAINDER_ROLL,
    ROLL,
    FireEffect,
    allocation_die,
    extra_hit,
    figure_hit,
    fire_effect,
    potential_hits,
    sniper_effect,
)
from rulesets.stargrunt.impact import Effect, effect_odds

Odds = dict[int, Fraction]

# A whole number in this base is a row of counters: the digit at place n counts the ways to total n,
# and multiplying two such numbers adds their dice. No count comes near a digit's size.
DIGIT = 64
EFFECTS: tuple[FireEffect, ...] = ("none", "suppressed", "effective")


class Prospects(NamedTuple):
    effects: dict[FireEffect, Fraction]
    hits: Odds
    each_hit: dict[Effect, Fraction]
    harmed: Odds  # each number of wounds and kills
    fallen: Odds | None  # each number of figures, where that can be told


def prospects(situation: Situation, pool: FireDice, figures: int | None) -> Prospects:
    possible = situation.possible
    firer = [possible(ROLL, faces, index) for index, (_, faces) in enumerate(pool.firer)]
    range_rolls = possible(RANGE_ROLL, pool.range)
    if pool.sniper:
        shots = evenly(sniper_effect(max(rolls) > against) for *rolls, against in product(*firer, range_rolls))
        effects = dict.fromkeys(EFFECTS, Fraction()) | shots
        hits = {int(result == "effective"): odds for result, odds in shots.items()}
    else:
        effects, hits = hit_odds(firer, range_rolls, possible(REMAINDER_ROLL, pool.divisor), pool.divisor)

    picked = [figure_hit(roll, figures) for roll in situation.dice.get(ON, ())] if figures else []
    each_hit = _one_hit(situation, pool, None, None)
    known = max(len(picked) if pool.mixed else 0, (len(situation.dice.get(HITS, ())) + 1) // 2)
    turns = [*picked, *[None] * known]
    chances = [1 - _one_hit(situation, pool, n, turns[n])["unhurt"] for n in range(known)]
    harmed = penetration_odds(hits, chances + [1 - each_hit["unhurt"]] * max(hits))
    fallen = casualty_odds(harmed, figures, picked) if figures and not pool.mixed else None
    return Prospects(effects, hits, each_hit, harmed, fallen)


def _one_hit(situation: Situation, pool: FireDice, hit: int | None, turn: int | None) -> dict[Effect, Fraction]:
    """What a hit may do: any hit, or the one at that place among the dice, on the figure at that turn."""
    if pool.quick:
        return {"unhurt": Fraction(), "wounded": Fraction(1), "killed": Fraction()}
    figures = len(pool.opposed)
    turns = [turn] if turn else [figure_hit(roll, figures) for roll in range(1, allocation_die(figures) + 1)]
    odds: dict[Effect, Fraction] = defaultdict(Fraction)
    for opposed, share in evenly(pool.opposed[each - 1 if pool.mixed else 0] for each in turns).items():
        impacts, armours = (
            range(1, die + 1) if hit is None else situation.possible(HITS, die, 2 * hit + side)
            for side, die in enumerate(opposed.dice)
        )
        for result, chance in effect_odds(impacts, armours, pool.multiplier).items():
            odds[result] += share * chance
    return odds


def hit_odds(
    firer: Sequence[Sequence[int]], range_rolls: Sequence[int], remainder_rolls: Sequence[int], divisor: int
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
            whole, remainder = potential_hits(total, divisor)
            for roll in remainder_rolls:
                hits[whole + extra_hit(roll, remainder)] += ways
    rolls = prod(map(len, firer)) * len(range_rolls)
    return (
        {effect: Fraction(effects[effect], rolls) for effect in EFFECTS},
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
