"""Impact against armour (p.36)."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from rulesets.ruling import Ruling, Why
from rulesets.situation import Situation
from rulesets.stargrunt import dice
from rulesets.stargrunt.tables import ARMOUR, ARMOUR_DIE, COVER

Effect = Literal["unhurt", "wounded", "killed"]


def effect(impact: int, armour: int) -> Effect:
    """Exactly double is only a wound."""
    return "killed" if impact > 2 * armour else "wounded" if impact > armour else "unhurt"


def effect_odds(impacts: Sequence[int], armours: Sequence[int]) -> dict[Effect, Fraction]:
    ways = Counter(effect(impact, armour) for impact in impacts for armour in armours)
    effects: tuple[Effect, ...] = ("unhurt", "wounded", "killed")
    return {result: Fraction(ways[result], ways.total()) for result in effects}


def worn_die(situation: Situation) -> int:
    return situation.get(ARMOUR_DIE) or situation.ask(ARMOUR).die


def for_cover(steps: int, page: str) -> list[Why]:
    return [Why(f"up {steps} for {'hard' if steps > 1 else 'soft'} cover", page)] if steps else []


def opposed_dice(situation: Situation, ruling: Ruling, impact: int, *impact_whys: Why) -> tuple[int, int]:
    """The impact and armour dice, once cover has shifted them."""
    armour = worn_die(situation)
    cover = situation.ask(COVER)
    raised, lowered = dice.open_shift(armour, impact, cover)
    past_d12 = [Why("down a step for each that armour passes d12", "p.6")] if armour + 2 * cover > 12 else []
    if impact - lowered < armour + 2 * cover - 12:
        past_d12.append(Why("never below d4", "p.6", "reading"))
    ruling.put("impact_die", dice.name(lowered), *impact_whys, *past_d12, printed=dice.name(impact))
    ruling.put("armour_die", dice.name(raised), *for_cover(cover, "p.13"), printed=dice.name(armour))
    return lowered, raised
