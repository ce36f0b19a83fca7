"""A DR, which may be known only by its total."""

from rulesets.asl.conditions import ROLL
from rulesets.odds import D6
from rulesets.questions import AUTO, BadInput
from rulesets.situation import ROLL_ALL, Situation, Unrolled

DRS = [(coloured, white) for coloured in D6 for white in D6]


def original_dr(situation: Situation) -> tuple[int, int]:
    """The coloured die and the white die."""
    dice = situation.ask(ROLL)
    if len(dice) == 1 and dice[0] != AUTO:
        if not 2 <= dice[0] <= 12:
            raise BadInput(f"A DR cannot total {dice[0]}. Give both dice, the coloured one first: --roll 2,6.")
        situation.dice_used[ROLL] = 1
        raise Unrolled(ROLL, [pair for pair in DRS if sum(pair) == dice[0]])
    if not dice and ROLL_ALL not in situation:
        raise Unrolled(ROLL, DRS)
    return situation.roll(ROLL, 6, 0), situation.roll(ROLL, 6, 1)


def further_dr(situation: Situation) -> int:
    """The dr that follows an Original 2."""
    return situation.roll(ROLL, 6, 2)


def rolled(situation: Situation) -> tuple[int, ...]:
    """The DR so far. A total of 2 can only be two ones."""
    if situation.facts.get(ROLL) == (2,):
        situation.facts[ROLL], situation.dice_used[ROLL] = (1, 1), 2
    return situation.ask(ROLL)[:2]
