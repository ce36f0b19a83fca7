"""A.11, A9.7, D3.71: the B#, the X# and Low Ammo, after everything that lowers them."""

from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from rulesets.asl.pieces.piece import LOW_AMMO
from rulesets.asl.pieces.units import Unit, crew_kind, inexperienced, troop_class
from rulesets.asl.use import national_rules
from rulesets.asl.use.conditions import SHORTAGE, WINTER, FireMode
from rulesets.asl.use.firing import Firing
from rulesets.reasons import Change, Number, Why
from rulesets.situation import Situation

Result = Literal["ok", "low-ammo", "malfunctioned", "removed"]
NEVER = 13  # no DR is this high


class Breakdown(NamedTuple):
    low_ammo: Number | None
    breakdown: Number | None
    removal: Number | None

    def by_dr(self) -> tuple[Result, ...]:
        """What each Original DR does to the weapon, indexed by the DR."""
        return _by_dr(*(number.total if number else NEVER for number in self))


@cache
def _by_dr(low_ammo: int, breaks_on: int, removed_on: int) -> tuple[Result, ...]:
    def result(dr: int) -> Result:
        if dr >= removed_on:
            return "removed"
        if dr >= breaks_on:
            return "malfunctioned"
        return "low-ammo" if dr >= low_ammo else "ok"

    return tuple(map(result, range(NEVER)))


def breakdown(situation: Situation, firing: Firing, mode: FireMode = "normal") -> Breakdown:
    weapon = firing.weapon
    lowered = list(lowerings(situation, firing, mode))
    removal = Number(weapon.removal, *lowered) if weapon.removal else None
    if not weapon.breakdown:
        return Breakdown(None, None, removal)

    shortage = not weapon.sw and firing.is_ma and in_shortage(situation, firing)
    if weapon.circled:
        low_ammo, breaks_on = Number(weapon.breakdown), 12
        if lowered:
            situation.remark("a circled B# is lowered along with the 12 that malfunctions it", "D3.71", "reading")
    elif shortage:
        low_ammo = Number(weapon.breakdown, (-1, Why("Ammunition Shortage: just under the B#", "A19.131", "qa")))
        breaks_on = weapon.breakdown
    else:
        low_ammo, breaks_on = None, weapon.breakdown

    starts_low = weapon.circled and shortage
    if starts_low:
        situation.remark("in an Ammunition Shortage a circled B# starts at Low Ammo", "A19.131", "qa")
    if low_ammo and (starts_low or situation.ask(LOW_AMMO)):
        at_low_ammo = (low_ammo.total - 1 - breaks_on, Why("at Low Ammo, one under the circled number", "D3.71"))
        removal = Number(None, (low_ammo.total, Why("at Low Ammo the circled number is the X#", "D3.71")))
        return Breakdown(None, Number(breaks_on, at_low_ammo, *lowered), removal)
    if low_ammo:
        low_ammo.changes += lowered
    if lowered and not removal:
        removal = Number(None, (breaks_on, Why("a lowered B# turns the printed one into an X#", "A.11")))
    return Breakdown(low_ammo, Number(breaks_on, *lowered), removal)


def lowerings(situation: Situation, firing: Firing, mode: FireMode) -> Iterator[Change]:
    """They all add up."""
    user, weapon = firing.user, firing.weapon
    for why in firing.steps:
        yield -2, why
    if weapon.kind in ("FT", "DC") and weapon.sw and not _elite(situation, user):
        yield -2, Why("not elite", "A22.3" if weapon.kind == "FT" else "A23.2")
    if no_crew := national_rules.lacks_crew(situation, user, weapon):
        yield -1, no_crew
    if mode == "sustained":
        yield -2, Why("Sustained Fire", "A9.3")
    if mode == "intensive":
        yield -2, Why("Intensive Fire", "C5.62")
    if weapon.sw and inexperienced(situation, user):
        yield -1, Why("Inexperienced", "A19.32")
    if weapon.kind == "DC":
        return
    if weapon.sw and in_shortage(situation, firing):
        yield -1, Why("Ammunition Shortage", "A19.131")
    if situation.ask(WINTER):
        if cold := national_rules.extreme_winter(situation, user):
            yield -cold, Why("Extreme Winter, by the user's nation", "E3.741", "reading")
        else:
            situation.remark("Extreme Winter does not lower this nation's B# at this date", "E3.741")


def in_shortage(situation: Situation, firing: Firing) -> bool:
    if not situation.ask(SHORTAGE):
        return False
    if firing.whose.captured:
        text = "Ammunition Shortage does not apply to captured equipment"
        situation.remark(text, "A21.11", "reading" if firing.vehicle else "rule")
    elif firing.whose.relation == "waived":
        situation.remark("equipment that is freed from the capture penalty shares the shortage", "A19.131", "reading")
    return not firing.whose.captured


def _elite(situation: Situation, user: Unit) -> bool:
    """A22.3: SMC and infantry crews are elite; vehicle crews and all Partisans are not."""
    if user.of("Partisan"):
        return False
    if not user.squad_or_hs:
        return crew_kind(situation, user) != "vehicle-crew"
    return troop_class(situation, user) == "elite" or national_rules.elite_with_ft_and_dc(situation, user)
