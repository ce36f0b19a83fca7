"""Dice that are typed with no roll's name go to the rolls that a ruling is waiting for."""

from rulesets.questions import BadInput, Die, Facts
from rulesets.ruling import Ruling
from rulesets.situation import BRIEFLY
from rulesets.topic import Topic


def rule_with_dice(topic: Topic, facts: Facts, dice: tuple[Die, ...], seed: int) -> Ruling:
    """Each roll in turn takes the dice that it lacks."""
    ruling = topic.rule(facts | {BRIEFLY: True} if dice else facts, seed)
    fed, rolled_for_you = [], set[str]()
    while dice and ruling.pending:
        roll, pending = next(iter(ruling.pending.items()))
        fed.append(pending.name)
        rolled_for_you |= {*ruling.rolled_for_you}
        more = {roll: (*ruling.facts.get(roll, ()), *dice[: pending.dice])}
        ruling, dice = topic.rule(facts | ruling.facts | more, seed + len(fed)), dice[pending.dice :]
    if dice and fed and set(dice) != {"auto"}:
        raise BadInput(f"That is more dice than the {' and '.join(fed)} takes.")
    if dice and not fed and ruling.allowed:
        raise BadInput(" ".join(["No roll is waiting for those dice.", *ruling.next]))
    ruling.rolled_for_you = sorted(rolled_for_you.union(ruling.rolled_for_you))
    return ruling
