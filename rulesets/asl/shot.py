"""A weapon's numbers, and the shot that they decide: hit, ROF and breakdown on one DR."""

from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from rulesets.asl import repair, to_hit
from rulesets.asl.breakdown import Breakdown, Result, breakdown
from rulesets.asl.conditions import CX, LOW_AMMO, MODE, NIGHT, PINNED, RANGE, ROLL
from rulesets.asl.counters import MG
from rulesets.asl.dice import further_dr, original_dr, rolled
from rulesets.asl.firing import Firing, check_fire_mode, rate_of_fire
from rulesets.odds import chance, outcomes, settled
from rulesets.ruling import Ruling, Why
from rulesets.situation import Situation, Unrolled

NOT_OURS = "The effect of a hit (IFT, To Kill) is yours to work out."
YOUR_DRM = "You add with --drm: TEM, Hindrance, movement, target size, CA change, BU, Acquisition, leader, hero."
RESULTS = {"ok": "", "low-ammo": "Low Ammo", "malfunctioned": "malfunction", "removed": "weapon removed"}


class Shot(NamedTuple):
    weapon: Result
    keeps_rof: bool
    hit: bool | None


def use(situation: Situation, ruling: Ruling, firing: Firing) -> None:
    """Put the weapon's numbers in the ruling, then take it as far as the dice go."""
    check_fire_mode(situation, firing)
    limits = breakdown(situation, ruling, firing)
    for key, number in limits._asdict().items():
        ruling.put(key, number)
    ruling.put("rof", rate_of_fire(situation, firing))
    needs = _aim(situation, ruling, firing)
    no_repair = repair.forbidden(firing)
    whys = [no_repair.why] if no_repair and limits.breakdown else repair.permission(firing)
    ruling.put("repairable", not no_repair, *whys, printed=bool(limits.breakdown) or None)
    ruling.verdict = f"Can {'use' if firing.weapon.kind in ('radio', 'DC') else 'fire'}: {summary(ruling)}"

    state = situation.ask(firing.state)
    if state == "removed":
        raise repair.gone(firing.state)
    if repair.REPAIR in situation:
        if no_repair:
            situation.roll(repair.REPAIR, 6)  # it had a bearing: it is what is refused
            raise no_repair
        repair.repair(situation, ruling, firing)
    elif state == "malfunctioned":
        ruling.odds |= _shots((), limits.by_dr(), ruling.values["rof"], needs)[1]
        ruling.allowed = False
        ruling.verdict = f"Malfunctioned. In working order: {summary(ruling)}"
        if no_repair:
            ruling.next.append(f"It cannot be repaired. {no_repair.fix}")
        else:
            repair.repair(situation, ruling, firing)
        ruling.next.append(f"If it has not malfunctioned, say {firing.state.spell('working')[0]}.")
    elif firing.weapon.kind == "PF":
        ruling.verdict = "Can fire: a PF has no B#"
        ruling.remark("a PF's availability and To Hit roll are not covered", "C13.3")
    else:
        _fire(situation, ruling, firing, limits, needs)


def summary(ruling: Ruling) -> str:
    value = ruling.values.get
    limits = " ".join(f"{mark}{value(key)}" for mark, key in (("B", "breakdown"), ("X", "removal")) if value(key))
    colour, drm = "red " if value("red_to_hit") else "", value("to_hit_drm")
    aim = f"{colour}To Hit" if value("to_hit") is None else f"{colour}TH# {value('to_hit')} and DRM"
    parts = (
        limits,
        value("low_ammo") and f"Low Ammo on {value('low_ammo')}",
        f"ROF {value('rof')}" if value("rof") else "no ROF",
        None if drm is None else f"{aim} {drm:+}",
    )
    return ", ".join(filter(None, parts))


def _aim(situation: Situation, ruling: Ruling, firing: Firing) -> int | None:
    """The highest Original DR that hits, once the range is known."""
    weapon = firing.weapon
    target = to_hit.target_type(situation, ruling, firing)
    to_hit.check_range(situation, ruling, weapon, to_hit=bool(target))
    if weapon.kind in MG and firing.whose.captured and situation.ask(NIGHT):
        ruling.remark("firing a captured MG at night draws a sniper dr against its Location", "E1.76")
    if not target:
        ruling.values |= {"to_hit_drm": None, "red_to_hit": None}
        if situation.ask(MODE) == "sustained":
            ruling.remark("Sustained Fire is at half firepower", "A9.3")
        if weapon.kind in MG and situation.ask(PINNED):
            ruling.remark("a pinned unit fires its MG at half firepower", "A7.81")
        if weapon.kind not in ("radio", "PF") and situation.ask(CX):
            ruling.remark("a CX unit adds +1 to its IFT DR", "A4.51")
        return None
    red, whys = to_hit.red_numbers(situation, firing, target)
    drm = to_hit.to_hit_drm(situation, firing)
    ruling.put("to_hit_drm", drm)
    ruling.put("red_to_hit", red, *whys)
    situation.could_use(RANGE)
    if (hexes := situation.get(RANGE)) is None:
        return None
    number = to_hit.modified_to_hit(situation, weapon, target, bool(red), hexes)
    if red is None:
        ruling.put("to_hit", number, Why(f"its own table at {hexes} hexes", "C13.1"))
    else:
        ruling.put("to_hit", number, Why(f"{target.title()} Target Type at {hexes} hexes", "C3"))
    needs: int = number.total - drm.total
    improbable = [Why("only an Original 2 and a further dr of 1-3 hits", "C3.6")] if needs < 2 else []
    ruling.put("needs", needs, Why("the Original DR that hits: TH# less DRM", "C3"), *improbable)
    return needs


@lru_cache(1024)  # a chart asks about the same few numbers hundreds of times
def _shots(
    dice: tuple[int, ...], by_dr: tuple[Result, ...], rof: int, needs: int | None
) -> tuple[list[Shot], dict[str, Fraction]]:
    """Each way that the shot can still go, and the odds of what is open."""
    shots = outcomes(partial(_shoot, by_dr, rof, needs), Situation({ROLL: dice}))
    odds = {
        "hit": chance(shots, lambda shot: shot.hit) if needs is not None else None,
        "malfunction": chance(shots, lambda shot: shot.weapon == "malfunctioned"),
        "removed": chance(shots, lambda shot: shot.weapon == "removed"),
        "low_ammo": chance(shots, lambda shot: shot.weapon == "low-ammo") if "low-ammo" in by_dr else None,
        "keeps_rof": chance(shots, lambda shot: shot.keeps_rof),
    }
    return list(shots), {key: p for key, p in odds.items() if p is not None and (0 < p < 1 or not dice)}


def _shoot(by_dr: tuple[Result, ...], rof: int, needs: int | None, situation: Situation) -> Shot:
    coloured, white = original_dr(situation)
    weapon = by_dr[coloured + white]
    hit = None if needs is None else coloured + white <= needs
    if hit is False and coloured + white == 2:
        hit = further_dr(situation) <= 3  # C3.6
    return Shot(weapon, coloured <= rof and weapon in ("ok", "low-ammo"), hit)


def _fire(situation: Situation, ruling: Ruling, firing: Firing, limits: Breakdown, needs: int | None) -> None:
    numbers = limits.by_dr(), ruling.values["rof"], needs
    with suppress(Unrolled):
        _shoot(*numbers, situation)  # this takes the dice that were given, and rolls any that are auto
    dice = rolled(situation)
    shots, odds = _shots(situation.ask(ROLL)[: situation.dice_used.get(ROLL, 0)], *numbers)
    ruling.odds |= odds
    if not dice:
        if needs is not None:
            hits = f"Hits on {min(needs, 12)} or less" if needs >= 2 else "Only an improbable hit"
            ruling.verdict = f"{hits}: {summary(ruling)}"
            ruling.next += [YOUR_DRM, NOT_OURS]
        elif ruling.values["to_hit_drm"] is not None:
            ruling.next.append("Add --target and --range for the To Hit number.")
        ruling.await_roll(ROLL, "DR", "Roll the DR (--roll), coloured die first.", dice=2)
        return

    _result(ruling, firing, shots, sum(dice))


def _result(ruling: Ruling, firing: Firing, shots: list[Shot], dr: int) -> None:
    """What all the shots that the dice still allow agree on."""
    weapon, aimed = shots[0].weapon, "needs" in ruling.values
    hit, keeps_rof = settled(shot.hit for shot in shots), settled(shot.keeps_rof for shot in shots)
    if aimed:
        ruling.put("hit", hit)
    ruling.put("keeps_rof", keeps_rof)
    if weapon == "ok" and ruling.values["rof"]:
        ruling.put("keeps_rof", keeps_rof, Why("needs the coloured die at or under the ROF", "A9.2"))
    ruling.put("weapon", weapon, *_consequences(ruling, firing, weapon))
    parts = (
        {True: "hit", False: "miss", None: ""}[hit],
        RESULTS[weapon] or "no breakdown",
        {True: "keeps ROF", False: "ROF lost", None: ""}[keeps_rof] if ruling.values["rof"] else "",
    )
    ruling.verdict = f"DR {dr}: {', '.join(filter(None, parts))}"
    if aimed and hit is None:
        ruling.await_roll(ROLL, "further dr", "Roll a further dr (--roll 1,1,N): 1-3 is an improbable hit.")
    elif keeps_rof is None:
        ruling.next.append(f"It keeps ROF if the coloured die was {ruling.values['rof']} or less.")
    if hit:
        ruling.next.append(NOT_OURS)
    if weapon == "low-ammo" and not firing.secondary:
        ruling.after[LOW_AMMO] = True
    elif weapon != "ok":
        ruling.after[firing.state] = weapon


def _consequences(ruling: Ruling, firing: Firing, result: Result) -> list[Why]:
    if result == "low-ammo":
        return [Why("from the next shot its circled number is its X#", "D3.71")]
    if result == "malfunctioned":
        no_repair = repair.forbidden(firing)
        repairs = f"In the RPh a dr of {repair.repair_number(firing)} or less repairs it (--repair)."
        ruling.next.append(f"Flip it. {f'It cannot be repaired. {no_repair.fix}' if no_repair else repairs}")
        return [Why("the Original DR reached the B#; the shot still counts", "A9.7")]
    if result == "removed":
        ruling.next.append("Mark it disabled." if firing.weapon.mounted else "Remove the counter.")
        if firing.weapon.kind == "DC":
            return [Why("the Original DR reached the X#; the DC does not explode", "A23.2")]
        return [Why("the Original DR reached the X#; the shot still counts", "A.11")]
    return []
