"""One weapon in a unit's hands: its numbers, and then its repair or its shot, as far as the dice go."""

from typing import NamedTuple

from rulesets.asl.attack import resolution
from rulesets.asl.attack.declaration import Attack
from rulesets.asl.attack.first_dr import FirstDR
from rulesets.asl.attack.target import RANGE
from rulesets.asl.dice import ROLL, roll_dr
from rulesets.asl.pieces.counters import MG
from rulesets.asl.pieces.piece import Piece, State
from rulesets.asl.report import numbers, shot
from rulesets.asl.use import national_rules, repair
from rulesets.asl.use.breakdown import breakdown
from rulesets.asl.use.conditions import NIGHT
from rulesets.asl.use.firing import Firing
from rulesets.asl.use.repair import REPAIR
from rulesets.odds import chance
from rulesets.questions import Context, Flag
from rulesets.reasons import Refusal, Why
from rulesets.ruling import Ruling
from rulesets.situation import ROLL_ALL, Situation

AGAIN = Flag("again once-more next-shot same-again")
ROF_LOST: Context[bool] = Context("rof-lost", False)  # by the shot before this one


class Used(NamedTuple):
    verdict: str
    piece: Piece
    attack: Attack | None = None
    rolled: bool = False


def use(situation: Situation, ruling: Ruling, firing: Firing, piece: Piece, slot: str = "ma") -> Used:
    national_rules.must_be_issued(situation, firing.user, firing.weapon, firing.whose.relation == "waived")
    state = piece.state(slot)
    if state == "removed":
        raise gone()
    repairing = REPAIR in situation or (state == "malfunctioned" and ROLL_ALL in situation)
    if firing.weapon.kind == "radio":
        return _radio(situation, ruling, firing, piece, repairing)
    if state == "malfunctioned" and RANGE in situation:
        situation.remark("it has malfunctioned, and cannot fire until it is repaired", "A9.7")
    plan = resolution.plan(situation, firing)
    outcome = resolution.resolve(situation, plan, may_roll=state == "working" and not repairing)
    numbers.put_numbers(ruling, plan, outcome.blow)
    _put_repairable(ruling, firing)
    if firing.weapon.kind in MG and firing.whose.captured and situation.ask(NIGHT):
        situation.remark("firing a captured MG at night draws a sniper dr against its Location", "E1.76")
    if repairing:
        return _repair(situation, ruling, firing, piece, slot)

    shot.put_odds(ruling, plan, outcome)
    if state == "malfunctioned":
        return Used(_out_of_order(situation, ruling, firing, numbers.summary(plan)), piece)
    is_another_shot = bool(situation.get(AGAIN) or outcome.shots.dice)
    if is_another_shot and situation.ask(ROF_LOST) and plan.attack.timing.mode == "normal":
        situation.remark("it has lost its ROF, so this shot takes a later phase", "A9.2")
    if situation.get(AGAIN) and firing.weapon.kind == "Gun" and plan.attack.described and not piece.acquisition:
        situation.assume("no acquisition: a shot counts once its DR is given (or say acquired)")
    if not outcome.shots.dice:
        return Used(shot.before_the_dice(situation, ruling, plan, outcome), piece, plan.attack)
    verdict = shot.after_the_dice(situation, ruling, plan, outcome)
    return Used(verdict, resolution.aftermath(situation, plan, outcome, piece, slot), plan.attack, rolled=True)


def gone() -> Refusal:
    return Refusal("The weapon is gone", Why("it has been removed", "A9.7"), "If that is wrong, say working.")


def _radio(situation: Situation, ruling: Ruling, firing: Firing, piece: Piece, repairing: bool) -> Used:
    """It makes no attack, but its Contact DR can break it."""
    limits = breakdown(situation, firing)
    numbers.put_limits(ruling, limits)
    ruling.values |= {"rof": 0, "to_hit_drm": None}
    _put_repairable(ruling, firing)
    if repairing:
        return _repair(situation, ruling, firing, piece, "ma")
    if piece.state() == "malfunctioned":
        return Used(_out_of_order(situation, ruling, firing, numbers.limits_text(limits)), piece)
    rolled = roll_dr(situation, ROLL, FirstDR(limits.by_dr(), rof=0))
    if not rolled.dice:
        ruling.odds["malfunction"] = chance(rolled.results, lambda result: result.weapon == "malfunctioned")
        ruling.odds["removed"] = chance(rolled.results, lambda result: result.weapon == "removed")
        ruling.await_roll(ROLL, "Contact DR", "Roll the Contact DR.", dice=2)
        return Used(f"Can use: {numbers.limits_text(limits)}", piece)
    result = next(iter(rolled.results)).weapon
    ruling.put("weapon", result)
    broken = piece.with_state("ma", result) if result in ("malfunctioned", "removed") else piece
    return Used(f"DR {rolled.total}: {shot.BREAKDOWNS[result]}", broken, rolled=True)


def _put_repairable(ruling: Ruling, firing: Firing) -> None:
    forbidden, breaks = repair.forbidden(firing), bool(firing.weapon.breakdown)
    whys = [forbidden.why] if forbidden else repair.permission(firing)
    ruling.put("repairable", not forbidden, *(whys if breaks else []), printed=breaks or None)


def _out_of_order(situation: Situation, ruling: Ruling, firing: Firing, summary: str) -> str:
    ruling.allowed, ruling.outcome = False, "bad"
    if forbidden := repair.forbidden(firing):
        ruling.next.append(f"It cannot be repaired. {forbidden.fix}")
    else:
        needs, results = repair.repair(situation, firing)
        ruling.odds |= {"repaired": results["repaired"], "repair_eliminates": results["removed"]}
        ruling.await_roll(REPAIR, "repair dr", f"In the RPh roll the repair dr: {needs} or less repairs it.")
    ruling.next.append("If it has not malfunctioned, say working.")
    return f"Malfunctioned{', beyond repair' if forbidden else ''}. In working order: {summary}"


def _repair(situation: Situation, ruling: Ruling, firing: Firing, piece: Piece, slot: str) -> Used:
    needs, results = repair.repair(situation, firing)
    if forbidden := repair.forbidden(firing):
        raise forbidden
    [result] = results
    ruling.put("weapon", result, Why(f"a dr of {needs} or less repairs it, and a 6 eliminates it", "A9.72"))
    ruling.outcome = "good" if result == "repaired" else "bad"
    state: State = "working" if result == "repaired" else result
    verdict = {"repaired": "Repaired", "removed": "Eliminated"}.get(result, "Not repaired")
    return Used(verdict, piece.with_state(slot, state), rolled=True)
