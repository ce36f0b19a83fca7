"""Dice that are typed with no option go to the rolls that a ruling is waiting for."""

from rulesets.questions import AUTO, BadInput, Facts, Roll
from rulesets.ruling import Pending


def with_dice(facts: Facts, pending: dict[Roll, Pending], dice: tuple[int, ...]) -> Facts:
    """Each pending roll in turn takes the dice that it lacks."""
    rolled: Facts = {}
    for roll, waiting in pending.items():
        count = waiting.dice if len(rolled) < len(pending) - 1 else roll.most - len(facts.get(roll, ()))
        if dice:
            rolled[roll], dice = (*facts.get(roll, ()), *dice[:count]), dice[count:]
    if any(face != AUTO for face in dice):
        raise BadInput(f"That is more dice than the {' and '.join(p.name for p in pending.values())} takes.")
    return rolled
