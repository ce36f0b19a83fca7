"""What a vehicle adds to a ruling: its other weapons, its MP and its start dr."""

from rulesets.asl.pieces.counters import Counter
from rulesets.asl.pieces.piece import Piece, slot
from rulesets.asl.use.driving import START, Driving, Start
from rulesets.asl.use.manning import Manned
from rulesets.odds import Odds, settled
from rulesets.reasons import Why
from rulesets.ruling import Ruling


def put_driving(ruling: Ruling, vehicle: Counter, moves: Driving) -> str:
    """Its MP, in words."""
    ruling.put("mp", moves.mp)
    red = moves.is_red(vehicle)
    check = Why("roll a DR at each start: 12 immobilizes", "D2.51") if red else None
    ruling.put("red_mp", red, moves.made_red, check, printed=vehicle.red_mp)
    starts = Why("before each start a Final dr of 4 or less moves, 5 stalls, 6+ bogs", "A21.22")
    ruling.put("start_drm", moves.start_drm, starts if moves.start_drm else None)
    if moves.mp and moves.mp.total:
        return f"{moves.mp.total} {'red ' if red else ''}{'MF' if vehicle.horse_drawn else 'MP'}"
    return f"{moves.allowance}{', red' if red and not moves.mp else ''}"


def put_start(ruling: Ruling, results: Odds[Start], awaited: bool) -> None:
    if not (result := settled(results)):
        ruling.odds.update(results.items())
        if awaited:
            ruling.await_roll(START, "start dr", "To move, first roll the start dr.")
        return
    stalled = Why("no movement this phase, yet it counts as having moved", "A21.22")
    ruling.put("start", result, stalled if result == "stalls" else None)
    ruling.outcome = "good" if result == "moves" else "bad"


def other_weapons(manned: Manned, piece: Piece, in_hand: str | None) -> list[str]:
    """Those that are out of order."""
    states = {position: piece.state(slot(manned.vehicle, position)) for position in sorted(manned.weapons)}
    return [
        f"{position.upper()} {state}"
        for position, state in states.items()
        if state != "working" and position != in_hand
    ]
