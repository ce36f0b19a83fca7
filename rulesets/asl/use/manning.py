"""A21.22, D1.3, D5.2-.3: who mans an armed vehicle, at what penalty, and which of its weapons they may fire."""

from typing import Literal, NamedTuple

from rulesets.asl.pieces.armament import armament, ma_position
from rulesets.asl.pieces.counters import MG, Counter
from rulesets.asl.pieces.units import Unit, crew_kind
from rulesets.asl.use import penalty
from rulesets.asl.use.conditions import CE, ONCE_STUNNED, OWN_HS_DOUBLED, PINNED, STUNNED
from rulesets.asl.use.firing import Firing
from rulesets.asl.use.whose import Whose
from rulesets.questions import Answer, Question
from rulesets.reasons import Why
from rulesets.situation import Situation

Crew = Literal["vehicle crew", "infantry crew", "HS", "lone SMC"]

FIRES: Question[str] = Question(
    "fires",
    "Which weapon fires?",
    Answer("ma", "ma main-armament main-gun"),
    Answer("sa", "sa secondary-armament secondary"),
    Answer("sa2", "sa2"),
    Answer("bmg", "bmg bow-mg hull-mg", "Fire the BMG"),
    Answer("cmg", "cmg coax coaxial coax-mg coaxial-mg", "Fire the CMG"),
    Answer("aamg", "aamg aa-mg", "Fire the AAMG"),
)
CARRIER_CREWS = ("2-4-7", "2-4-8")


class Manned(NamedTuple):
    user: Unit
    vehicle: Counter
    whose: Whose
    crew: Crew
    steps: tuple[Why, ...]
    exposed: bool | None
    pinned: bool
    weapons: dict[str, Counter]
    barred: dict[str, Why]  # the weapons that it may not fire
    may_fire: list[str]  # and the others

    def firing(self, position: str) -> Firing:
        weapon, own_crew = self.weapons[position], self.crew == "vehicle crew"
        return Firing(
            self.user, weapon, self.whose, self.steps, self.pinned, self.vehicle, position, self.exposed, own_crew
        )


def man(situation: Situation, user: Unit, vehicle: Counter, whose: Whose, attacks: bool) -> Manned:
    crew = _manned_by(situation, user, vehicle, whose)
    exposed = _exposed(situation, user, vehicle, matters=attacks or crew == "lone SMC")
    # A7.82: a pin does no more to a closed-topped AFV than button it up.
    pinned = not vehicle.closed_topped and situation.ask(PINNED)
    weapons = armament(vehicle)
    whys = {position: _barred(vehicle, crew, exposed, position, weapon) for position, weapon in weapons.items()}
    barred = {position: why for position, why in whys.items() if why}
    steps = _steps(situation, user, vehicle, crew, whose)
    return Manned(user, vehicle, whose, crew, steps, exposed, pinned, weapons, barred, sorted(weapons.keys() - barred))


def with_optional_aamg(situation: Situation, vehicle: Counter, named: bool) -> Counter:
    """To name an optional AAMG is to say that the vehicle has one."""
    if not (named and vehicle.optional_aamg) or vehicle.aamg:
        return vehicle
    situation.assume(f"it has the optional AAMG, of {vehicle.optional_aamg} FP")
    vehicle = vehicle._replace(aamg=vehicle.optional_aamg, breakdown=vehicle.breakdown or 12)
    return vehicle if vehicle.ma else vehicle._replace(ma="AAMG", ma_mount="AA")


def _manned_by(situation: Situation, user: Unit, vehicle: Counter, whose: Whose) -> Crew:
    size = crew_kind(situation, user)
    if size == "vehicle-crew":
        return "vehicle crew"
    if size == "hs" and not whose.captured and _takes_a_hs(vehicle) and user.strength in ("", *CARRIER_CREWS):
        if not user.strength:
            situation.assume("the HS is a 2-4-7 or 2-4-8, the Carrier's own")
        situation.remark("a Carrier's own HS is its vehicle crew", "D6.82", "reading")
        return "vehicle crew"
    situation.remark("a Temporary Crew leaves as the units that went in", "A21.22", "qa")
    if size == "squad":
        situation.remark("one HS of the squad goes in, and one stays out", "A21.22")
    if size:
        return "infantry crew" if size == "infantry-crew" else "HS"
    if user.lone_smc:
        return "lone SMC"
    situation.remark("SMC together count as a HS, or as an infantry crew if all are heroes", "A21.22")
    return "HS" if user.leaders else "infantry crew"


def _takes_a_hs(vehicle: Counter) -> bool:
    """D6.82: not if it carries a FT or a 76mm mortar."""
    return vehicle.carrier and "3-in." not in vehicle.name and not vehicle.ma.startswith("BF")


def _steps(situation: Situation, user: Unit, vehicle: Counter, crew: Crew, whose: Whose) -> tuple[Why, ...]:
    if captured := penalty.for_capture(user, vehicle, whose):
        doubled = Why("manned by a HS", "A21.22", "reading" if len(captured) > 1 else "rule")
        return (*captured, doubled) if crew == "HS" else tuple(captured)
    if crew == "vehicle crew":
        return ()
    temporary = Why("not a vehicle crew", "A21.22", "qa")
    if crew == "HS" and OWN_HS_DOUBLED.is_on(situation):
        return temporary, Why("manned by a HS", "A21.22", "reading")
    return (temporary,)


def stunned_in_one_man_turret(situation: Situation, user: Unit, vehicle: Counter) -> bool:
    """D1.322: it is Recalled, and is never CE again."""
    if vehicle.turret != "1MT" or not (situation.ask(STUNNED) or situation.ask(ONCE_STUNNED)):
        return False
    if not user.mmc:
        situation.remark("a Stun Wounds a SMC crew, and does not Recall his one-man turret", "D5.343")
    return bool(user.mmc)


def _exposed(situation: Situation, user: Unit, vehicle: Counter, matters: bool) -> bool | None:
    if not vehicle.afv:
        return None
    said = situation.wish(CE)
    if vehicle.carrier:
        if said is False:
            situation.remark("a Carrier is always CE", "D6.84")
        return True
    if stunned_in_one_man_turret(situation, user, vehicle):
        situation.remark("once a one-man turret is Stunned, its crew stays BU", "D1.322")
        return False
    if vehicle.closed_topped and situation.ask(PINNED):
        situation.remark("a pin forces a closed-topped AFV's crew to be BU, and does no more", "A7.82")
        return False
    if said is not None or not matters:
        return said
    situation.assume("CE" if vehicle.open_topped else "BU")
    return vehicle.open_topped


def _barred(vehicle: Counter, crew: Crew, exposed: bool | None, position: str, weapon: Counter) -> Why | None:
    if crew == "lone SMC" and (why := _beyond_a_lone_smc(vehicle, exposed, position)):
        return why
    if exposed is False and position == "aamg":
        return Why("an AAMG fires only while the crew is CE", "D1.83")
    if exposed is False and vehicle.open_topped and not (weapon.ma_mount == "bow" and weapon.kind in (*MG, "FT")):
        return Why("an open-topped AFV that is BU fires only a bow MG or FT", "D5.3")
    in_turret = position in (ma_position(vehicle), "cmg") and weapon.ma_mount == "turret"
    if exposed and in_turret and vehicle.closed_topped and vehicle.turret == "RST":
        return Why("a restricted turret fires neither MA nor CMG while CE", "D1.321")
    if exposed and in_turret and vehicle.closed_topped and vehicle.turret == "1MT":
        return Why("a one-man turret fires neither MA nor CMG while CE", "D1.322")
    return None


def _beyond_a_lone_smc(vehicle: Counter, exposed: bool | None, position: str) -> Why | None:
    if exposed:
        return None if position == "aamg" else Why("a lone SMC who is CE has only the AAMG", "A21.22")
    if not vehicle.afv:
        why = Why("a lone SMC in an unarmoured vehicle fires one of its MG", "A21.22", "reading")
        return None if position in ("bmg", "cmg", "aamg") else why
    if vehicle.turret == "1MT":
        why = Why("a lone SMC who is not CE fires the CMG or MA of a one-man turret", "A21.22")
        return None if position in ("cmg", ma_position(vehicle)) else why
    return None if position in ("bmg", "cmg") else Why("a lone SMC who is not CE fires the BMG or CMG", "A21.22")
