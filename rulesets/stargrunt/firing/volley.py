"""A fire resolution (pp.27, 35-37), from the first dice to who is hit."""

from typing import Literal, NamedTuple

from rulesets.questions import BadInput, Roll, listing
from rulesets.situation import ROLL_ALL, Missing, Situation
from rulesets.stargrunt import dice
from rulesets.stargrunt.described import FIGURES
from rulesets.stargrunt.dice import Call, call
from rulesets.stargrunt.firing.fire_dice import FireDice
from rulesets.stargrunt.firing.firers import MOST_SUPPORT
from rulesets.stargrunt.impact import Effect, effect

FireEffect = Literal["none", "suppressed", "effective"]

ROLL = Roll("roll", "Quality, firepower, then each support die", "6,7,5", most=2 + MOST_SUPPORT)
RANGE_ROLL = Roll("range-roll", "The target's die", "4")
REMAINDER_ROLL = Roll("remainder-roll", "The range die again, for the remainder", "2")
HITS = Roll("hit", "Impact against armour for each hit", "8v4", most=64, pairs=True)
ON = Roll("on", "Who is hit, for each wound or kill", "2,5", most=32)


def fire_effect(successes: int) -> FireEffect:
    """By how many of the firer's dice beat the range die."""
    if successes >= 2:
        return "effective"
    return "suppressed" if successes else "none"


def sniper_effect(successes: int) -> FireEffect:
    """A sniper's shot suppresses even when it misses."""
    return "effective" if successes else "suppressed"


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


class Volley(NamedTuple):
    """A volley as far as it has been rolled."""

    awaited: tuple[Call, ...] = ()
    successes: int | None = None
    effect: FireEffect | None = None
    total: int = 0
    hits: int | None = None
    remainder: int | None = None
    remainder_roll: int | None = None
    pairs: tuple[tuple[int, int], ...] = ()  # impact and armour, for each hit
    harms: tuple[Effect, ...] | None = None  # the wounds and kills
    victims: tuple[int, ...] | None = None  # for each of those, his turn in the count along the living

    @property
    def finished(self) -> bool:
        return self.victims is not None


def roll(situation: Situation, pool: FireDice, figures: int | None) -> Volley:
    """`figures` is how many are counted along, if that is known."""
    sizes = [faces for _, faces in pool.firer]
    named = listing([f"{name} d{faces}" for name, faces in pool.firer])
    if len(situation.ask(ROLL)) > len(sizes):
        raise BadInput(f"That is {len(situation.ask(ROLL))} dice, but this fire rolls {named}. Give just those.")
    # Either side may roll first.
    firer = call(situation, ROLL, sizes, " ".join(map(dice.name, sizes)), f"The firer rolls {named}")
    target = call(situation, RANGE_ROLL, [pool.range], f"range d{pool.range}", f"The target rolls its d{pool.range}")
    if firer.lacking or target.lacking:
        return Volley((firer, target))

    successes = sum(face > target.faces[0] for face in firer.faces)
    result = sniper_effect(successes) if pool.sniper else fire_effect(successes)
    volley = Volley(successes=successes, effect=result, total=sum(firer.faces))
    if result != "effective":
        return volley._replace(harms=(), victims=())
    volley = volley._replace(hits=1) if pool.sniper else _hits(situation, pool, volley)
    return volley if volley.awaited else _harm(situation, pool, volley, figures)


def _hits(situation: Situation, pool: FireDice, volley: Volley) -> Volley:
    hits, remainder = potential_hits(volley.total, pool.divisor)
    volley = volley._replace(hits=hits, remainder=remainder)
    if not remainder:
        return volley
    instruction = f"The target rolls a d{pool.divisor}: {remainder} or less is one more hit"
    again = call(situation, REMAINDER_ROLL, [pool.divisor], f"remainder d{pool.divisor}", instruction)
    if again.lacking:
        return volley._replace(awaited=(again,))
    return volley._replace(hits=hits + extra_hit(again.faces[0], remainder), remainder_roll=again.faces[0])


def _harm(situation: Situation, pool: FireDice, volley: Volley, figures: int | None) -> Volley:
    hits = volley.hits or 0
    if pool.quick:
        wound: Effect = "wounded"
        return _allocate(situation, volley._replace(harms=(wound,) * hits), hits, figures, chosen=False)
    chosen = pool.sniper and volley.successes == 2
    opposed = pool.opposed * hits
    if pool.mixed:
        # The figure is picked first, and then his own armour is rolled.
        volley = _allocate(situation, volley, hits, figures, chosen)
        if volley.victims is None:
            return volley
        opposed = [pool.opposed[turn - 1] for turn in volley.victims]
    versus = ["d{} v d{}".format(*each.dice) for each in opposed]
    if len(set(versus)) == 1:
        in_turn, name = versus[0], f"{hits} x {versus[0]}"
    else:
        in_turn = name = ", ".join(versus)
    sizes = [die for each in opposed for die in each.dice]
    rolls = call(situation, HITS, sizes, name, f"For each hit, roll impact against armour: {in_turn}")
    if rolls.lacking:
        return volley._replace(awaited=(rolls,), victims=None)
    pairs = tuple(
        (impact * pool.multiplier, armour) for impact, armour in zip(rolls.faces[::2], rolls.faces[1::2], strict=True)
    )
    effects = [effect(*pair) for pair in pairs]
    volley = volley._replace(pairs=pairs, harms=tuple(harm for harm in effects if harm != "unhurt"))
    if volley.victims is not None:
        return volley._replace(
            victims=tuple(v for v, harm in zip(volley.victims, effects, strict=True) if harm != "unhurt")
        )
    return _allocate(situation, volley, len(volley.harms or ()), figures, chosen)


def _allocate(situation: Situation, volley: Volley, count: int, figures: int | None, chosen: bool) -> Volley:
    if not count or (figures == 1 and ON not in situation):
        return volley._replace(victims=(1,) * count)
    if not figures:
        if ON in situation or ROLL_ALL in situation:
            raise Missing(FIGURES, prompt="How many figures has the target squad?")
        return volley
    die = figures if chosen else allocation_die(figures)
    if figures > 12 and not chosen:
        situation.remark(f"above twelve figures, choose evenly from 1 to {figures}", "p.36", "reading")
    name, instruction = f"{count} x d{die}, who", f"For each in turn, roll a d{die} and count along the living"
    if chosen:
        name, instruction = "sniper's pick", f"The sniper picks his victim: count along the living, from 1 to {die}"
    rolls = call(situation, ON, [die] * count, name, instruction)
    if rolls.lacking:
        return volley._replace(awaited=(rolls,))
    return volley._replace(victims=tuple(figure_hit(face, figures) for face in rolls.faces))
