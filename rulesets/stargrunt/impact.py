"""Impact against armour (p.36)."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from rulesets.questions import Roll
from rulesets.reasons import Why
from rulesets.ruling import Ruling
from rulesets.stargrunt import dice
from rulesets.stargrunt.tables import COVERS

Effect = Literal["unhurt", "wounded", "killed"]

IMPACT = Roll("impact", "The impact roll", "8")


def effect(impact: int, armour: int) -> Effect:
    """Exactly double is only a wound."""
    if impact > 2 * armour:
        return "killed"
    return "wounded" if impact > armour else "unhurt"


def effect_odds(impacts: Sequence[int], armours: Sequence[int], multiplier: int = 1) -> dict[Effect, Fraction]:
    ways = Counter(effect(impact * multiplier, armour) for impact in impacts for armour in armours)
    effects: tuple[Effect, ...] = ("unhurt", "wounded", "killed")
    return {result: Fraction(ways[result], ways.total()) for result in effects}


def for_cover(cover: str, page: str) -> list[Why]:
    return [Why(f"up {COVERS[cover]} for {cover} cover", page)] if COVERS[cover] else []


class Opposed(NamedTuple):
    """An impact die against an armour die, before cover shifts them."""

    impact: int
    armour: int
    cover: str

    @property
    def dice(self) -> tuple[int, int]:
        raised, lowered = dice.open_shift(self.armour, self.impact, COVERS[self.cover])
        return lowered, raised

    def put(self, ruling: Ruling, *impact_whys: Why) -> None:
        lowered, raised = self.dice
        excess = self.armour + 2 * COVERS[self.cover] - 12
        whys = [Why("down a step for each that armour passes d12", "p.6")] if excess > 0 else []
        whys += [Why("never below d4", "p.6", "reading")] if self.impact - lowered < excess else []
        ruling.put("impact_die", dice.name(lowered), *impact_whys, *whys, printed=dice.name(self.impact))
        ruling.put("armour_die", dice.name(raised), *for_cover(self.cover, "p.13"), printed=dice.name(self.armour))
