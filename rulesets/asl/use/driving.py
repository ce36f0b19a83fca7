"""A21.21-.22, D2.51, D3.7: a vehicle's MP, its start dr, and Recall."""

from typing import Literal, NamedTuple

from rulesets.asl.pieces.armament import SA_POSITIONS
from rulesets.asl.pieces.counters import Counter
from rulesets.asl.pieces.piece import BOGGED, IMMOBILIZED, Piece
from rulesets.asl.pieces.units import Unit
from rulesets.asl.use import national_rules
from rulesets.asl.use.manning import Manned, stunned_in_one_man_turret
from rulesets.odds import Odds, evenly
from rulesets.questions import Roll
from rulesets.reasons import Number, Refusal, Why
from rulesets.situation import Situation

START = Roll("start", "A vehicle's start dr", "4")

Start = Literal["moves", "stalls", "bogs"]


class Driving(NamedTuple):
    mp: Number | None  # None for a stand-in whose MP were not given
    allowance: Literal["printed MP", "half MP", "Immobile"] = "printed MP"
    made_red: Why | None = None
    start_drm: Number | None = None

    def is_red(self, vehicle: Counter) -> bool:
        return vehicle.red_mp or bool(self.made_red)


def temporary_driver(situation: Situation, user: Unit, vehicle: Counter) -> Driving:
    if situation.ask(IMMOBILIZED):
        return _immobile(vehicle, Why("immobilized", "D8.1"))
    if user.mmc:
        situation.remark("a MMC gives an unarmed vehicle a driver at no cost", "A21.21")
    else:
        situation.remark("the SMC is removed until the vehicle is re-crewed or Abandoned", "A21.21")
    situation.remark("it may drive out of a Melee", "A11.71")
    return Driving(_mp(vehicle))


def driving(situation: Situation, manned: Manned) -> Driving:
    vehicle = manned.vehicle
    if situation.ask(IMMOBILIZED):
        return _immobile(vehicle, Why("immobilized", "D8.1"))
    if manned.crew == "vehicle crew":
        red = Why("a captured vehicle's MP are red", "A21.22") if manned.whose.captured else None
        return Driving(_mp(vehicle), made_red=red)
    if manned.crew == "lone SMC" and manned.exposed:
        return _immobile(vehicle, Why("Immobile while he is CE", "A21.22"))
    if manned.crew == "lone SMC":
        situation.remark("a lone SMC moves or fires in a Player Turn, never both; his fire is not halved", "A21.22")
        situation.remark("a lone SMC has the printed MP and no start dr", "A21.22", "reading")
        return Driving(_mp(vehicle))
    if mp := _mp(vehicle):
        mp.multiply(1 / 2, Why(f"halved for the {manned.crew}", "A21.22"))
    situation.remark("half MP is not rounded, and is red only if printed red", "A21.22", "reading")
    drm = Number(0, *filter(None, [national_rules.start_drm(situation, manned.user)]))
    return Driving(mp, "half MP", start_drm=drm)


def _mp(vehicle: Counter) -> Number | None:
    return Number(vehicle.mp) if vehicle.mp else None


def _immobile(vehicle: Counter, why: Why) -> Driving:
    return Driving(Number(vehicle.mp, (-(vehicle.mp or 0), why)), "Immobile")


def must_be_mobile(situation: Situation, verdict: str) -> None:
    if situation.ask(IMMOBILIZED):
        raise Refusal(verdict, Why("it is immobilized", "D8.1"), "If that is wrong, say not immobilized.")
    if situation.get(BOGGED):
        raise Refusal(verdict, Why("it is bogged", "A21.22"), "If it is free again, say not bogged.")


def start(situation: Situation, drm: int) -> Odds[Start]:
    """Before each start: 4 or less moves, 5 stalls, 6 or more bogs."""

    def result(dr: int) -> Start:
        if dr + drm <= 4:
            return "moves"
        return "stalls" if dr + drm == 5 else "bogs"

    situation.roll(START, 6)
    return evenly(map(result, situation.possible(START, 6)))


def after_start(piece: Piece, result: Start) -> Piece:
    """Even a stall counts as having moved. A Gun that does move loses its acquisition (C6.5)."""
    piece = piece._replace(started=True, bogged=result == "bogs")
    return piece.unacquired() if result == "moves" else piece


def recall(situation: Situation, manned: Manned, piece: Piece) -> Why | None:
    why = _disarmed(situation, manned, piece)
    if stunned_in_one_man_turret(situation, manned.user, manned.vehicle):
        why = Why("once a one-man turret is Stunned, it must leave by its own side's edge", "D1.322")
    if why and (piece.bogged or piece.immobilized):
        situation.remark("a Recalled vehicle that cannot move is Abandoned", "D5.341")
    return why


def _disarmed(situation: Situation, manned: Manned, piece: Piece) -> Why | None:
    """Once its MA and every SA are disabled, unless it can carry Passengers or tow."""
    vehicle = manned.vehicle
    main = ["ma", *(position for position in SA_POSITIONS if position in manned.weapons)]
    if not vehicle.ma or any(piece.state(position) != "removed" for position in main):
        return None
    if vehicle.passengers is not None or vehicle.towing is not None:
        situation.remark("a vehicle that can carry Passengers or tow is not Recalled", "D3.7")
        return None
    text = "with its MA and any SA disabled, it must leave by its own side's edge"
    return Why(text, "D3.7", "qa" if manned.whose.captured else "rule")
