"""What an IFT or To Kill DR does (A7.3, C1.55, C7.4-.6, C11.4). Each rule is a value, called with a DR."""

from typing import Literal, NamedTuple

from rulesets.asl.attack import charts
from rulesets.asl.dice import DR

Location = Literal["hull", "turret"]
Line = Literal["personnel", "gun", "unarmoured", "afv"]  # how the IFT is read
# The best for the firer first.
DAMAGE = ("burning", "eliminated", "shock", "immobilized", "stun", "possible-shock", "no-effect", "dud")
IFT_RESULTS = (
    *(f"{number}KIA" for number in range(7, 0, -1)),
    *(f"K/{number}" for number in range(4, 0, -1)),
    *("4MC", "3MC", "2MC", "1MC", "NMC", "PTC", "no-effect"),
)
UNLIKELY_KILL = {1: "burning", 2: "eliminated", 3: "immobilized"}


class Effect(NamedTuple):
    ift: str | None = None
    damage: str | None = None
    gun: Literal["destroyed", "malfunctioned"] | None = None
    column: int | None = None  # the one that was used

    @property
    def any(self) -> bool:
        return (self.ift or self.damage) not in ("no-effect", "dud")

    @property
    def kills(self) -> bool:
        return self.damage in ("burning", "eliminated") or self.gun == "destroyed"

    @property
    def rank(self) -> int:
        return IFT_RESULTS.index(self.ift) if self.ift else DAMAGE.index(self.damage)


def located(dr: DR) -> Location:
    """C3.9."""
    return "turret" if dr.coloured < dr.white else "hull"


def unlikely_kill(damage: str, dr: DR) -> str:
    """A7.309, A11.501: after an Original 2, a further dr may better the result."""
    return min(damage, UNLIKELY_KILL.get(dr.further, damage), key=DAMAGE.index)


class OnIft(NamedTuple):
    firepower: float
    drm: int
    line: Line
    cowers_by: int = 0  # columns, on doubles
    hull_down: bool = False
    dud_on_12: bool = False
    # Against a Gun.
    near_miss_drm: int = 0
    armour_piercing: bool = False
    critical: bool = False

    def __call__(self, dr: DR) -> Effect:
        column = charts.column(self.firepower, self.cowers_by if dr.doubles else 0)
        at_vehicle = self.line in ("unarmoured", "afv")
        if not column or (self.dud_on_12 and dr.total == 12):
            return Effect(damage="no-effect") if at_vehicle else Effect("no-effect")
        final = dr.total + self.drm
        if self.line == "unarmoured":
            return Effect(damage=self._at_unarmoured(column, final, dr), column=column)
        if self.line == "afv":
            return Effect(damage=self._at_afv(column, final, dr), column=column)
        result = charts.ift_result(column, final)
        if self.line == "personnel":
            return Effect(result, column=column)
        if "K" not in result and not self.critical:
            return Effect(charts.ift_result(column, dr.total + self.near_miss_drm), column=column)
        destroyed = "KIA" in result or self.armour_piercing or self.critical
        return Effect(result, gun="destroyed" if destroyed else "malfunctioned", column=column)

    def _at_unarmoured(self, column: int, final: int, dr: DR) -> str:
        damage = against_unarmoured(final, charts.vehicle_line(column))
        return damage if self.hull_down and dr.further == 3 else unlikely_kill(damage, dr)

    def _at_afv(self, column: int, final: int, dr: DR) -> str:
        k_row = charts.k_row(column)
        if final < k_row:
            return "burning" if final <= k_row / 2 else "eliminated"
        if final > k_row + 1:
            return "no-effect"
        return "shock" if self.hull_down or located(dr) == "turret" else "immobilized"


def against_unarmoured(dr: int, number: int) -> str:
    if dr <= number / 2:
        return "burning"
    if dr < number:
        return "eliminated"
    return "immobilized" if dr == number else "no-effect"


Style = Literal["AP", "HE", "MG", "flame", "unarmoured", "vehicle line"]


class Aspect(NamedTuple):
    """What must be rolled against the hull, or against the turret."""

    number: int | None  # the Final TK#; None where the round cannot kill
    style: Style


class ToKill(NamedTuple):
    hull: Aspect
    turret: Aspect
    hull_down: bool
    location: Location | None = None  # with none, this DR's own dice give it

    def __call__(self, dr: DR) -> Effect:
        location = self.location or located(dr)
        number, style = self.hull if location == "hull" else self.turret
        if dr.total == 12 and style != "vehicle line":
            return Effect(damage="dud")
        if number is None or (self.hull_down and location == "hull"):
            return Effect(damage="no-effect")
        if style == "vehicle line":
            return Effect(damage=unlikely_kill(against_unarmoured(dr.total, number), dr))
        if style == "unarmoured":
            return Effect(damage=against_unarmoured(dr.total, number))
        return Effect(damage=_against_armour(dr.total, number, style, location))


def _against_armour(dr: int, number: int, style: Style, location: Location) -> str:
    if style == "flame":
        if dr < number:
            return "burning"
        return "eliminated" if dr == number else "no-effect"
    if dr < number:
        return "burning" if dr <= number / 2 else "eliminated"
    if style == "MG":
        return "stun" if dr == number else "no-effect"
    if dr == number or (dr == number + 1 and style == "HE"):
        return "immobilized" if location == "hull" else "shock"
    return "possible-shock" if dr == number + 1 else "no-effect"
