"""An attack's odds, and what its dice did."""

from fractions import Fraction

from rulesets.asl.attack.effect import Effect
from rulesets.asl.attack.first_dr import Shot
from rulesets.asl.attack.resolution import Outcome, Plan
from rulesets.asl.attack.target import TARGET_NAME
from rulesets.asl.attack.to_kill import Kill
from rulesets.asl.dice import EFFECT, ROLL
from rulesets.asl.report.numbers import blow_text, summary
from rulesets.asl.use import repair
from rulesets.odds import chance, percent, settled
from rulesets.reasons import Why
from rulesets.ruling import Ruling
from rulesets.situation import Situation

BREAKDOWNS = {"ok": "no breakdown", "low-ammo": "Low Ammo", "malfunctioned": "malfunction", "removed": "weapon removed"}
RECALL = (
    "Stun and Recall",
    "A Stunned one-man turret is Recalled and stays BU, unless a SMC mans it.",
    "D1.322",
)
DAMAGE = {
    "burning": ("a burning wreck", "Flip it to a wreck and add a Blaze; nobody aboard survives.", "C7.6"),
    "eliminated": ("eliminated", "Flip it to a wreck, and roll for crew survival.", "C7.11"),
    "immobilized": ("Immobilized", "Mark it Immobilized; its crew takes a TC.", "C7.5"),
    "shock": ("Shock", "Mark it Shocked: it does nothing until it recovers.", "C7.41"),
    "possible-shock": ("possible Shock", "Its crew takes a NTC, and is Shocked if that fails.", "C7.41"),
    "stun": ("Stun", "Its crew is Stunned and BU for this Player Turn, and +1 from then on.", "A9.61"),
    "dud": ("a dud", "", "C7.35"),
    "no-effect": ("no effect", "", "C7.11"),
}


def put_odds(ruling: Ruling, plan: Plan, outcome: Outcome) -> None:
    shots, first = outcome.shots.results, plan.first_dr
    odds: dict[str, Fraction] = {}
    if first.hitting:
        odds["hit"] = chance(shots, lambda shot: shot.hit)
        odds["critical"] = chance(shots, lambda shot: shot.strike and shot.strike.critical)
    if first.effect or outcome.effects:
        odds["effect"] = outcome.odds_of(lambda effect: effect.any)
        if plan.attack.target.kind != "infantry":
            odds["kill"] = outcome.odds_of(lambda effect: effect.kills)
    if first.can_cower is not None:
        odds["cowers"] = chance(shots, lambda shot: shot.cowers)
    if first.depletion is not None:
        odds["depleted"] = chance(shots, lambda shot: shot.depleted)
    odds["malfunction"] = chance(shots, lambda shot: shot.weapon == "malfunctioned")
    odds["removed"] = chance(shots, lambda shot: shot.weapon == "removed")
    if "low-ammo" in first.breaks:
        odds["low_ammo"] = chance(shots, lambda shot: shot.weapon == "low-ammo")
    odds["keeps_rof"] = chance(shots, lambda shot: shot.keeps_rof)
    ruling.odds |= _still_open(odds, outcome) if outcome.shots.dice else odds
    if first.can_cower and plan.rof.total and not outcome.shots.dice:
        ruling.put("cowers", None, Why("doubles with no leader directing cower, and lose ROF", "A7.9"))


def _still_open(odds: dict[str, Fraction], outcome: Outcome) -> dict[str, Fraction]:
    unsettled = ("effect", "kill") if len(set(outcome.possible_effects)) > 1 else ()
    return {key: value for key, value in odds.items() if value.denominator > 1 or key in unsettled}


def before_the_dice(situation: Situation, ruling: Ruling, plan: Plan, outcome: Outcome) -> str:
    attack, aim = plan.attack, plan.aim
    name = "To Hit DR" if aim else _effect_dr(attack.method == "flame")
    if aim and aim.needs is None:
        ruling.next.append(
            "For the TH#, add the range." if attack.described else "For the shot, add a target and range."
        )
    elif attack.described and not attack.fires_smoke and not (plan.first_dr.effect or outcome.effects):
        ruling.next.append(_what_the_effect_needs(situation, plan))
    ruling.await_roll(ROLL, name, f"Roll the {name}, coloured die first.", dice=2)

    if aim and aim.needs is not None:
        depletion = plan.first_dr.depletion
        needs = min(aim.needs, 12 if depletion is None else depletion)
        head = f"Hits on {needs} or less" if aim.needs >= 2 else "Only an improbable hit"
        if aim.doubled and aim.number and aim.needs >= 2:
            head = f"Hits on {aim.number.total - aim.drm.total} or less with the lower die doubled"
    elif plan.first_dr.effect:
        head = blow_text(plan.blow)
    else:
        head = "Can use" if attack.weapon.kind == "DC" else "Can fire"
    return f"{head}: {summary(plan)}{_headline(plan, ruling.odds)}"


def _effect_dr(to_kill: bool) -> str:
    return "To Kill DR" if to_kill else "IFT DR"


def _headline(plan: Plan, odds: dict[str, Fraction]) -> str:
    if "effect" not in odds:
        return ""
    if plan.attack.target.is_vehicle:
        return f"; {percent(odds['kill'])} to kill"
    return f"; {percent(odds['effect'])} for an effect"


def _what_the_effect_needs(situation: Situation, plan: Plan) -> str:
    attack = plan.attack
    if attack.target.kind == "afv" and not (attack.target.counter and attack.target.counter.hull_front is not None):
        situation.wish(TARGET_NAME)
        return "For the effect, name the target or give its AF, as in af6."
    if attack.target.is_vehicle and attack.method in ("vehicle", "table"):
        return "For the effect, give the round's Basic TK#, as in tk12."
    return "For the effect, give its firepower and any Normal Range, as in fp4 max10."


def after_the_dice(situation: Situation, ruling: Ruling, plan: Plan, outcome: Outcome) -> str:
    """What all the shots that the dice still allow agree on."""
    shots = list(outcome.shots.results)
    shot = Shot._make(settled(values) for values in zip(*shots, strict=True))
    strikes = [other.strike for other in shots]
    critical = settled(bool(strike and strike.critical) for strike in strikes)
    location = settled(strike and strike.location for strike in strikes)
    _put_shot(ruling, plan, shot, critical, location)

    effect = _put_effect(ruling, plan, outcome)
    same_dr = effect if plan.first_dr.effect else ""
    hit = _hit_text(plan, shot, critical, location)
    rof = {True: "keeps ROF", False: "ROF lost", None: ""}[shot.keeps_rof] if plan.rof.total else ""
    parts = ("cowers" if shot.cowers else "", same_dr or hit, BREAKDOWNS[shot.weapon], rof)
    verdict = f"DR {outcome.shots.total}: {', '.join(filter(None, parts))}"
    _consequences(ruling, plan, shot)

    rolled = next(iter(outcome.effects.values()), None) if shot.hit else None
    name = _effect_dr(isinstance(outcome.blow, Kill))
    if outcome.shots.lacking:
        ruling.await_roll(ROLL, "further dr", f"After an Original 2, roll a further dr: {_further(plan)}.")
    elif rolled and any(other.lacking for other in outcome.effects.values()):
        lacking = max(other.lacking for other in outcome.effects.values())
        if rolled.dice:
            name = f"next {name}" if lacking == 2 else "further dr"
        ruling.await_roll(EFFECT, name, f"Roll the {name}.", lacking)
        twice = "; Multiple Hits, so keep the better of two DR" if any(s and s.twice for s in strikes) else ""
        verdict += f"; {blow_text(outcome.blow, location)}{twice}"
    elif rolled and effect:
        which = f"{name} {rolled.total}" if len(rolled.dice) < 4 else f"Best {name}"
        verdict = f"{which}: {effect} ({verdict})"
    elif shot.hit and not rolled:
        placed = "Place the counter; outside the PFPh it is Dispersed."
        ruling.next.append(placed if plan.attack.fires_smoke else _what_the_effect_needs(situation, plan))
    if len(outcome.shots.dice) == 1 and len(shots) > 1:
        ruling.next.append("A total does not settle it all. Give both dice, the coloured one first.")

    failed = shot.weapon in ("malfunctioned", "removed") or shot.hit is False
    may_harm = any(each and each.any for each in outcome.possible_effects)
    effect_unknown = shot.weapon == "ok" and not effect
    ruling.outcome = "good" if not failed and (may_harm or effect_unknown) else "bad"
    return verdict


def _further(plan: Plan) -> str:
    if plan.aim and plan.aim.needs is not None:
        return "1-3 is an improbable hit" if plan.aim.needs < 2 else "it may be a Critical Hit"
    return "1 burns, 2 eliminates, 3 immobilizes"


def _hit_text(plan: Plan, shot: Shot, critical: bool | None, location: str | None) -> str:
    if shot.depleted and plan.attack.round:
        return f"no {plan.attack.round.name}, so no shot"
    if shot.hit:
        return "Critical Hit" if critical else "hit"
    if shot.hit is None:
        return ""
    return "stopped by Hull Down" if location else "miss"


def _put_shot(ruling: Ruling, plan: Plan, shot: Shot, critical: bool | None, location: str | None) -> None:
    first = plan.first_dr
    if first.hitting:
        ruling.put("hit", shot.hit)
        ruling.put("critical", critical, Why("a Critical Hit", "C3.7") if critical else None)
        why = Why("the turret only if the coloured die is the lower", "C3.9")
        ruling.put("location", location, why if location else None)
    if first.depletion is not None:
        ruling.put("depleted", shot.depleted)
    if first.can_cower is not None:
        why = Why("doubles with no leader directing: the attack moves left, and ROF is lost", "A7.9")
        ruling.put("cowers", shot.cowers, why if shot.cowers else None)
    by_die = shot.weapon == "ok" and plan.rof.total and not shot.cowers and not shot.depleted
    why = Why("needs the coloured die at or under the ROF", "A9.2")
    ruling.put("keeps_rof", shot.keeps_rof, why if by_die else None)


def _put_effect(ruling: Ruling, plan: Plan, outcome: Outcome) -> str:
    """The effect in words, if the dice have settled it."""
    possible = [effect or Effect() for effect in outcome.possible_effects]
    effect = Effect(*(settled(values) for values in zip(*possible, strict=True)))
    if effect.ift:
        ruling.put("ift", effect.ift)
        ruling.put("column", effect.column)
        ruling.next += filter(None, [_meaning(effect.ift)])
        if effect.gun:
            ruling.put("gun", effect.gun, Why("a Direct Hit", "C11.4"))
        return effect.ift.replace("-", " ") + (f", Gun {effect.gun}" if effect.gun else "")
    if not effect.damage:
        return ""
    vehicle = plan.attack.target.counter
    recalled = effect.damage == "stun" and vehicle and vehicle.turret == "1MT"
    words, step, rule = RECALL if recalled else DAMAGE[effect.damage]
    ruling.put("damage", effect.damage, Why(words, rule))
    if effect.column:
        ruling.put("column", effect.column)
    ruling.next += filter(None, [step])
    return words


def _meaning(result: str) -> str:
    """A7.301-.305."""
    if result.endswith("KIA"):
        return f"{result}: {result[0]} of the units there, at random, are eliminated, and the rest break."
    if result.startswith("K/"):
        return f"{result}: one unit, at random, is Reduced, and all that are left check morale at +{result[-1]}."
    if result.endswith("MC"):
        return f"{result}: each unit checks morale{'' if result == 'NMC' else f' at +{result[0]}'}."
    return "PTC: each unbroken unit takes a Task Check, and is pinned if it fails." if result == "PTC" else ""


def _consequences(ruling: Ruling, plan: Plan, shot: Shot) -> None:
    attack = plan.attack
    if attack.round and (shot.depleted or shot.last_round):
        again = " It may fire another round at once." if shot.depleted and shot.weapon == "ok" else ""
        ruling.next.append(f"It has no more {attack.round.name} for this scenario.{again}")
    if shot.backfires:
        ruling.next.append("The PF misses, and its firer suffers Casualty Reduction (C13.36).")
    whys = []
    if shot.weapon == "low-ammo":
        whys = [Why("from the next shot its circled number is its X#", "D3.71")]
    elif shot.weapon == "malfunctioned":
        forbidden = repair.forbidden(attack.firing)
        repairs = f"In the RPh a dr of {repair.repair_number(attack.firing)} or less repairs it."
        ruling.next.append(f"Flip the weapon. {f'It cannot be repaired. {forbidden.fix}' if forbidden else repairs}")
        whys = [Why("the Original DR reached the B#; the shot still counts", "A9.7")]
    elif shot.weapon == "removed" and attack.weapon.kind == "DC":
        ruling.next.append("Remove the counter.")
        whys = [Why("the Original DR reached the X#; the DC does not explode", "A23.4")]
    elif shot.weapon == "removed":
        ruling.next.append("Mark it disabled." if attack.firing.vehicle else "Remove the counter.")
        whys = [Why("the Original DR reached the X#; the shot still counts", "A.11")]
    ruling.put("weapon", shot.weapon, *whys)
