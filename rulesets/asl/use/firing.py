"""One weapon in one unit's hands."""

from typing import NamedTuple

from rulesets.asl.pieces.armament import ma_position
from rulesets.asl.pieces.counters import GUN, Counter
from rulesets.asl.pieces.units import Unit
from rulesets.asl.use.whose import CAPTURED, Whose
from rulesets.reasons import Why

IN_PERFORMANCE = CAPTURED._replace(rule="A21.12")


class Firing(NamedTuple):
    user: Unit
    weapon: Counter
    whose: Whose
    steps: tuple[Why, ...]  # of penalty
    pinned: bool  # whether a pin hampers its fire
    vehicle: Counter | None = None
    position: str = "ma"
    exposed: bool | None = None  # whether its crew is CE; None if that is open, or does not apply
    own_crew: bool = True  # as against a Temporary Crew

    @property
    def is_ma(self) -> bool:
        return not self.vehicle or self.position == ma_position(self.vehicle)

    @property
    def lone_smc(self) -> bool:
        """On foot, where one man's fire has rules of its own."""
        return self.user.lone_smc and not self.vehicle

    @property
    def is_gun(self) -> bool:
        return self.weapon.kind in GUN and not self.weapon.sw

    @property
    def hero_on_heavy_gun(self) -> bool:
        return self.lone_smc and self.is_gun and (self.weapon.calibre or 0) > 82

    @property
    def performance_steps(self) -> list[Why]:
        """The same steps, under the rule that lowers ROF and accuracy."""
        return [IN_PERFORMANCE if why == CAPTURED else why for why in self.steps]
