"""The dice of a squad's fire (pp.24, 27, 33-37): range, firepower, support, impact and armour."""

from math import ceil
from typing import NamedTuple

from rulesets.questions import Option, read_amount
from rulesets.reasons import Refusal, Why
from rulesets.ruling import Ruling
from rulesets.situation import Missing, Situation
from rulesets.stargrunt import dice
from rulesets.stargrunt.described import IN_POSITION, TRAVELLING, cover
from rulesets.stargrunt.firing.firers import Firers
from rulesets.stargrunt.impact import Opposed, for_cover
from rulesets.stargrunt.squad import Figure, Squad
from rulesets.stargrunt.tables import ARMOUR, ARMOUR_DIE, COVERS, IMPACT_DIE, QUICK_AND_DIRTY, SmallArm, SupportWeapon


def read_inches(text: str) -> float:
    return read_amount(text.removesuffix("inches").removesuffix("in").rstrip('"” '))


RANGE: Option[float] = Option("range", "What is the range in inches?", read_inches, "9", write="{:g}".format)


class FireDice(NamedTuple):
    firer: list[tuple[str, int]]  # each die's name and faces, in the order that they are given
    range: int
    divisor: int  # of the firer's total
    opposed: list[Opposed]  # against each living figure, or just one if all wear the same
    multiplier: int = 1  # of the impact roll
    sniper: bool = False

    @property
    def quick(self) -> bool:
        """Quick-and-dirty fire rolls no impact against armour."""
        return not self.opposed

    @property
    def mixed(self) -> bool:
        return len(self.opposed) > 1


def fire_dice(situation: Situation, ruling: Ruling, quality: int, firers: Firers, target: Squad) -> FireDice:
    band_inches = 2 * quality if firers.sniper else quality
    band = band_of(situation, band_inches)
    in_reach = [(count, arm) for count, arm in firers.small_arms if band == 1 or not arm.close_only]
    if firers.small_arms and not in_reach:
        alone = f", or fire the {firers.support[0].name} alone (p.37)" if firers.support else ""
        raise Refusal("Out of range", Why("close-only weapons reach one band", "p.34"), f'Close to {quality}"{alone}.')
    if in_reach != firers.small_arms:
        situation.remark("close-only weapons add nothing past the first band", "p.34", "reading")

    pool = [("quality", quality)]
    if in_reach:
        pool.append(("firepower", _firepower_die(ruling, in_reach)))
    for weapon in firers.support:
        pool.append((weapon.name, support_die(situation, weapon)))
    if not in_reach:
        ruling.put("firepower_die", dice.name(pool[1][1]), Why("a support weapon alone uses its own die", "p.37"))
    situation.wish(IN_POSITION)
    situation.wish(TRAVELLING)
    distance = range_die(situation, ruling, band_inches, target)

    if not firers.sniper and QUICK_AND_DIRTY.is_on(situation):
        return FireDice(pool, distance, _quick_divisor(situation, ruling, target), opposed=[])

    # Of mixed small arms, the kind that gives the most firepower; on a tie, the lower die.
    most = max(in_reach, key=lambda arms: (arms[0] * arms[1].firepower, -arms[1].impact), default=None)
    impact = situation.get(IMPACT_DIE) or (most[1].impact if most else firers.support[0].impact)
    if not impact:
        raise Missing(IMPACT_DIE)
    opposed = [Opposed(impact, armour, cover(situation, target)) for armour in _armours(situation, target)]
    whys = [Why("every hit uses the small arms' die", "p.35")] if most and firers.support else []
    whys += [Why("of the kind that gives the most firepower", "p.34", "reading")] if len(in_reach) > 1 else []
    max(opposed, key=opposed.count).put(ruling, *whys)
    return FireDice(pool, distance, distance, opposed, 1 if most else firers.support[0].multiplier, firers.sniper)


def support_die(situation: Situation, weapon: SupportWeapon) -> int:
    if weapon.name == "IAVR":
        situation.remark("the IAVR's firepower is d10, though p.40 prints d8", "p.34", "reading")
    return weapon.firepower or 0


def _quick_divisor(situation: Situation, ruling: Ruling, target: Squad) -> int:
    """p.37: the armour die, raised for cover."""
    armours, shelter = _armours(situation, target), cover(situation, target)
    usual = max(sorted(armours), key=armours.count)
    whys = [Why("the commonest armour, and the lower on a tie", "p.37", "reading")] if len(armours) > 1 else []
    whys += for_cover(shelter, "p.37")
    raised = dice.shifted(usual, COVERS[shelter])
    ruling.put("armour_die", dice.name(raised), *whys, printed=dice.name(usual))
    return raised


def _armours(situation: Situation, target: Squad) -> list[int]:
    situation.get(ARMOUR_DIE) or situation.get(ARMOUR)
    usual = target.armour_of(Figure(None))
    if not usual:
        raise Missing(ARMOUR, prompt="What armour does the target wear?")
    armours = [target.armour_of(target.figures[place]) or usual for place in target.living if target.counted]
    return armours if len(set(armours)) > 1 else armours[:1] or [usual]


def _firepower_die(ruling: Ruling, small_arms: list[tuple[int, SmallArm]]) -> int:
    die = dice.covering(sum(count * arm.firepower for count, arm in small_arms))
    sums = " + ".join(f"{count} x firepower {arm.firepower:g}" for count, arm in small_arms)
    ruling.put("firepower_die", dice.name(die), Why(f"{sums}, rounded up to a die", "p.34"))
    return die


def band_of(situation: Situation, band_inches: int) -> int:
    return max(ceil(situation.ask(RANGE) / band_inches), 1)


def range_die(situation: Situation, ruling: Ruling, band_inches: int, target: Squad) -> int:
    """A band is as many inches as the quality die has faces."""
    band, shelter = band_of(situation, band_inches), cover(situation, target)
    whys = [Why(f'band {band} of {band_inches}" each' + (f": up {band - 1}" if band > 1 else ""), "p.33")]
    whys += for_cover(shelter, "p.33")
    steps = COVERS[shelter]
    if target.in_position:
        steps += 1
        whys.append(Why("up 1 for In Position", "p.33"))
    if target.travelling:
        steps -= 1
        whys.append(Why("down 1 for travel mode", "p.24"))
    bands = len(dice.LADDER) - steps
    if band > bands:
        ruling.put("range_die", None, *whys)
        why = Why("past d12 the fire does nothing", "p.33")
        raise Refusal("Out of effective range", why, f'Close to {bands * band_inches}".')
    die = dice.LADDER[max(band - 1 + steps, 0)]
    ruling.put("range_die", dice.name(die), *whys, printed="d4")
    return die
