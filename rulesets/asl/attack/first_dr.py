"""What an attack's first DR decides: breakdown, ROF, cowering, depletion, and the hit (C3.6-.9, C8.9)."""

from typing import NamedTuple

from rulesets.asl.attack.effect import Effect, Location, OnIft, ToKill, located
from rulesets.asl.attack.target import Facing
from rulesets.asl.dice import DR
from rulesets.asl.use.breakdown import Result

IN_HEX_FACINGS: tuple[Facing, ...] = ("rear", "rear", "side", "side", "front", "front")  # D3.2, by the coloured die


class Strike(NamedTuple):
    critical: bool = False
    location: Location | None = None  # only on a vehicle
    facing: Facing | None = None  # only where the dice decide it
    twice: bool = False  # Multiple Hits


class Shot(NamedTuple):
    weapon: Result
    keeps_rof: bool | None  # None if no shot was fired
    cowers: bool | None = None
    hit: bool | None = None
    strike: Strike | None = None
    depleted: bool | None = None  # there was no such round, so there was no shot
    last_round: bool = False
    backfires: bool = False
    effect: Effect | None = None  # if this same DR decides it


class Hitting(NamedTuple):
    number: int  # the Modified TH#
    drm: int
    doubled: bool  # whether the lower die counts double
    infantry_type: bool
    can_be_critical: bool
    at_vehicle: bool
    hull_down: bool
    multiple: bool
    in_its_hex: bool

    def final(self, dr: DR) -> int:
        return dr.total + self.drm + (min(dr.coloured, dr.white) if self.doubled else 0)

    def strike(self, dr: DR) -> Strike | None:
        """None for a miss."""
        best, final = self.final(DR(1, 1)), self.final(dr)
        if best > self.number:
            return self._improbable(dr)
        if final > self.number:
            return None
        if self.infantry_type:
            lucky = dr.total == 2 and (dr.further == 1 or dr.further <= self.number / 2)
            critical = final < self.number / 2 or lucky
        else:
            critical = dr.total == 2 and (best < self.number or dr.further == 1)
        if critical and self.can_be_critical:
            return self._on("turret" if self.hull_down else "hull", dr, critical=True)
        only_just = dr.total == 2 and best == self.number
        location = "turret" if self.hull_down and only_just else located(dr)
        return self._on(location, dr)._replace(twice=self.multiple and dr.doubles)

    def _improbable(self, dr: DR) -> Strike | None:
        if dr.total > 2 or dr.further > 3:
            return None
        if dr.further == 1:
            return self._on("turret" if self.hull_down else "hull", dr, critical=self.can_be_critical)
        return self._on("turret" if dr.further == 2 else "hull", dr)

    def _on(self, location: Location, dr: DR, critical: bool = False) -> Strike:
        facing = IN_HEX_FACINGS[dr.coloured - 1] if self.in_its_hex else None
        return Strike(critical, location if self.at_vehicle else None, facing)


class FirstDR(NamedTuple):
    breaks: tuple[Result, ...]  # by the Original DR
    rof: int
    can_cower: bool | None = None  # None for ordnance
    effect: OnIft | ToKill | None = None
    dud_if_removed: bool = False  # a DC
    hitting: Hitting | None = None
    depletion: int | None = None
    backfires_from: int | None = None  # a PF

    def __call__(self, dr: DR) -> Shot:
        weapon = self.breaks[dr.total]
        cowers = self.can_cower and dr.doubles
        shot = Shot(weapon, dr.coloured <= self.rof and weapon in ("ok", "low-ammo") and not cowers, cowers)
        if self.effect:
            effect = self.effect(dr)
            if self.dud_if_removed and weapon == "removed":
                effect = Effect("no-effect") if effect.ift else Effect(damage="dud")
            return shot._replace(effect=effect)
        missed = False if self.hitting else None
        if self.depletion is not None:
            if dr.total > self.depletion:
                return shot._replace(keeps_rof=None if weapon == "ok" else False, hit=missed, depleted=True)
            shot = shot._replace(depleted=False, last_round=dr.total == self.depletion)
        if self.backfires_from and dr.total >= self.backfires_from:
            return shot._replace(hit=missed, backfires=True)
        if not (self.hitting and (strike := self.hitting.strike(dr))):
            return shot._replace(hit=missed)
        if self.hitting.hull_down and strike.location == "hull":
            return shot._replace(hit=False, strike=Strike(location="hull"), effect=Effect(damage="no-effect"))
        return shot._replace(hit=True, strike=strike)
