"""The small rules of a fire resolution (pp.35-36)."""

from typing import Literal

from rulesets.stargrunt import dice

FireEffect = Literal["none", "suppressed", "effective"]


def fire_effect(successes: int) -> FireEffect:
    """By how many of the firer's dice beat the range die."""
    return "effective" if successes >= 2 else "suppressed" if successes else "none"


def potential_hits(total: int, range_die: int) -> tuple[int, int]:
    """The whole hits and the remainder. The total is of all the firer's dice."""
    return divmod(total, range_die)


def extra_hit(remainder_roll: int, remainder: int) -> bool:
    return remainder_roll <= remainder


def allocation_die(figures: int) -> int:
    """The smallest die that covers the squad. Above twelve figures, the choice is even."""
    return max(dice.covering(figures), figures)


def figure_hit(roll: int, figures: int) -> int:
    """Count along the squad, wrapping round to the first."""
    return (roll - 1) % figures + 1
