"""A vehicle in a unit's hands: the weapon that fires, its other MG, its MP and its start dr."""

from rulesets.asl import weapon
from rulesets.asl.attack.target import describes_attack
from rulesets.asl.dice import ROLL
from rulesets.asl.pieces.armament import MG_RANGES, ma_position
from rulesets.asl.pieces.counters import Counter
from rulesets.asl.pieces.nations import Nation
from rulesets.asl.pieces.piece import BOGGED, STATES, Piece, piece, slot
from rulesets.asl.pieces.units import Unit
from rulesets.asl.report import vehicle as report
from rulesets.asl.report.numbers import limits_text
from rulesets.asl.use import driving, manning
from rulesets.asl.use.breakdown import breakdown
from rulesets.asl.use.conditions import MODE, SHOCKED, STUNNED
from rulesets.asl.use.driving import START, Driving
from rulesets.asl.use.manning import FIRES, Manned
from rulesets.asl.use.repair import REPAIR
from rulesets.asl.use.whose import Whose
from rulesets.asl.weapon import Used
from rulesets.odds import settled
from rulesets.questions import listing
from rulesets.reasons import Refusal, Why
from rulesets.ruling import Ruling
from rulesets.situation import Situation


def crew(
    situation: Situation, ruling: Ruling, user: Unit, vehicle: Counter, whose: Whose, owners: list[Nation]
) -> Used:
    names_aamg = situation.peek(FIRES) == "aamg" or STATES["aamg"] in situation
    vehicle = manning.with_optional_aamg(situation, vehicle, names_aamg)
    if not vehicle.armed:
        return _drive(situation, ruling, user, vehicle, piece(situation, vehicle, owners))
    manned = manning.man(situation, user, vehicle, whose, attacks=describes_attack(situation))
    in_hand = _in_hand(situation, manned)
    before = piece(situation, vehicle, owners, in_hand or "ma")
    ruling.things = [before]
    if situation.get(SHOCKED):
        why = Why("a Shocked crew does nothing", "C7.42")
        raise Refusal("The crew cannot act", why, "Once it has recovered, say not shocked.")
    if situation.get(STUNNED):
        recall = driving.recall(situation, manned, before)
        ruling.put("recalled", bool(recall), recall)
        verdict = "The crew cannot act; Recalled" if recall else "The crew cannot act"
        why = Why("a Stunned crew does nothing", "D5.34")
        raise Refusal(verdict, why, "After the Stun has passed, say not stunned, once-stunned.")

    whys = dict.fromkeys(why for position, why in manned.barred.items() if position != in_hand)
    ruling.put("may_fire", manned.may_fire, *whys)
    try:
        used = _fire(situation, ruling, manned, before, in_hand)
    except Refusal as refusal:
        ruling.refuse(refusal)
        used = Used(refusal.verdict, before, rolled=True)

    moves = driving.driving(situation, manned)
    allowance = report.put_driving(ruling, vehicle, moves)
    start, after = _start(situation, ruling, moves, used)
    recall = driving.recall(situation, manned, after)
    ruling.put("recalled", bool(recall), recall)
    parts = [used.verdict, *report.other_weapons(manned, after, in_hand)]
    if recall:
        parts.append("Recalled")
    if before.immobilized or before.bogged:
        parts.append("immobilized" if before.immobilized else "bogged")
    elif not used.rolled and not (used.attack and used.attack.described):
        starts = f", starts on {4 - moves.start_drm.total} or less" if moves.start_drm and not start else ""
        parts.append(allowance + starts)
    return used._replace(verdict=start + "; ".join(parts), piece=after)


def wreck() -> Refusal:
    why = Why("nobody captures, drives or fires a wreck", "D10.1")
    return Refusal("It is a wreck", why, "Unless it burns, a MMC may Scrounge it. If it is no wreck, say not wrecked.")


def _drive(situation: Situation, ruling: Ruling, user: Unit, vehicle: Counter, driven: Piece) -> Used:
    ruling.things = [driven]
    ruling.put("may_fire", [])
    allowance = report.put_driving(ruling, vehicle, driving.temporary_driver(situation, user, vehicle))
    if describes_attack(situation) or FIRES in situation:
        raise Refusal("It has no weapon", Why("it is unarmed", "A21.21"), "Name an armed vehicle.")
    if driven.immobilized:
        return Used("Immobilized", driven)
    return Used("Bogged" if situation.get(BOGGED) else f"Can drive: {allowance}, no start dr", driven)


def _in_hand(situation: Situation, manned: Manned) -> str | None:
    """The weapon that is named; else the MA; else, for a shot that a lone SMC cannot take with it, a MG."""
    ma, named = ma_position(manned.vehicle), situation.wish(FIRES)
    if named:
        return ma if named == "ma" else named
    if ma in manned.may_fire:
        return ma
    if not (describes_attack(situation) or situation.has_any(ROLL, MODE, REPAIR)):
        return None
    has_choice = manned.crew == "lone SMC" or ma not in manned.weapons
    return manned.may_fire[0] if has_choice and manned.may_fire else ma


def _fire(situation: Situation, ruling: Ruling, manned: Manned, before: Piece, in_hand: str | None) -> Used:
    ma = ma_position(manned.vehicle)
    mgs = [position for position in manned.may_fire if position in MG_RANGES]
    others = [position for position in mgs if position != ma]
    limits = breakdown(situation, manned.firing((others or mgs)[0])) if mgs else None
    number = limits.breakdown if limits else None
    # When the MA is the only MG, its own row gives the reasons.
    ruling.put("mg_breakdown", number.total if number and not others else number)
    names = listing([position.upper() for position in manned.may_fire] or ["nothing"], "or")
    if not in_hand:
        return Used(f"Can fire {names}" + (f": {limits_text(limits)}" if limits else ""), before)
    if in_hand not in manned.may_fire:
        why = manned.barred.get(in_hand, Why("it has no such weapon", "D3.7"))
        fix = f"As it is, it may fire {names}." + (" Say ce or bu if that has changed." if manned.vehicle.afv else "")
        raise Refusal(f"Cannot fire the {in_hand.upper()}", why, fix)
    if in_hand != ma:
        ruling.understood += f"; firing the {in_hand.upper()}"
    if in_hand == "aamg" and manned.exposed is None and manned.vehicle.afv:
        situation.assume("CE")
    return weapon.use(situation, ruling, manned.firing(in_hand), before, slot(manned.vehicle, in_hand))


def _start(situation: Situation, ruling: Ruling, moves: Driving, used: Used) -> tuple[str, Piece]:
    """What a start dr did, in words, and the piece after it."""
    if situation.get(BOGGED):
        situation.remark("it is bogged until you say not bogged; Bog Removal (D8.3) is not covered", "A21.22")
    if used.piece.bogged or used.piece.immobilized:
        if situation.get(START):
            situation.roll(START, 6)
            driving.must_be_mobile(situation, "Cannot start")
        return "", used.piece
    if not moves.start_drm or (used.rolled and ruling.allowed and START not in situation):
        return "", used.piece
    results = driving.start(situation, moves.start_drm.total)
    # Bare dice are for the shot once it has a target.
    report.put_start(ruling, results, awaited=not describes_attack(situation))
    if not (result := settled(results)):
        return "", used.piece
    return f"Start dr {situation.dice[START][0]}: it {result}. ", driving.after_start(used.piece, result)
