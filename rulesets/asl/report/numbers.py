"""An attack's numbers, each with its reasons."""

from rulesets.asl.attack import charts
from rulesets.asl.attack.firepower import Fire
from rulesets.asl.attack.resolution import Blow, Plan
from rulesets.asl.attack.to_hit import Aim
from rulesets.asl.attack.to_kill import Kill
from rulesets.asl.use.breakdown import Breakdown
from rulesets.questions import counted
from rulesets.reasons import Why
from rulesets.ruling import Ruling


def put_limits(ruling: Ruling, limits: Breakdown) -> None:
    ruling.put("low_ammo", limits.low_ammo)
    ruling.put("breakdown", limits.breakdown)
    ruling.put("removal", limits.removal)


def put_numbers(ruling: Ruling, plan: Plan, blow: Blow) -> None:
    attack = plan.attack
    put_limits(ruling, plan.limits)
    ruling.put("rof", plan.rof)
    if plan.aim:
        _put_aim(ruling, plan, plan.aim)
    else:
        ruling.values |= {"to_hit_drm": None, "red_to_hit": None}
    if attack.round and attack.round.depletion:
        why = Why(f"{attack.round.name}: an equal Original DR is its last round, and a higher one no shot", "C8.9")
        ruling.put("depletion", attack.round.depletion, why)
    if isinstance(blow, Kill):
        ruling.put("to_kill_hull", blow.hull)
        ruling.put("to_kill_turret", blow.turret)
    elif blow:
        _put_fire(ruling, blow, attack.described)


def _put_aim(ruling: Ruling, plan: Plan, aim: Aim) -> None:
    ruling.put("to_hit_drm", aim.drm)
    ruling.put("red_to_hit", aim.red, aim.why_red)
    if aim.number is None or aim.needs is None:
        return
    attack = plan.attack
    hexes = counted(attack.hexes or 0, "hex", "es")
    if aim.red is None:
        ruling.put("to_hit", aim.number, Why(f"its own table at {hexes}", "C13.1"))
    else:
        colour = "red" if aim.red else "black"
        ruling.put("to_hit", aim.number, Why(f"{colour}, {attack.method.title()} Target Type at {hexes}", "C3.3"))
    improbable = Why("only an Original 2 and a further dr of 1-3 hits", "C3.6")
    ruling.put("needs", aim.needs, improbable if aim.needs < 2 else None)


def _put_fire(ruling: Ruling, fire: Fire, described: bool) -> None:
    """The plain A21 question shows only what was typed."""
    if fire.firepower and (described or fire.firepower.changes):
        ruling.put("firepower", fire.firepower)
        ruling.put("column", charts.column(fire.firepower.total))
    if described or fire.drm.changes:
        ruling.put("ift_drm", fire.drm)


def limits_text(limits: Breakdown) -> str:
    marks = (("B", limits.breakdown), ("X", limits.removal))
    numbers = " ".join(f"{mark}{number.total}" for mark, number in marks if number)
    return f"{numbers}, Low Ammo on {limits.low_ammo.total}" if limits.low_ammo else numbers


def summary(plan: Plan) -> str:
    """The A21 numbers in a line."""
    parts = [limits_text(plan.limits), f"ROF {plan.rof.total}" if plan.rof.total else "no ROF"]
    if aim := plan.aim:
        number = f"TH# {aim.number.total} and DRM" if aim.number else "To Hit"
        parts.append(f"{'red ' if aim.red else ''}{number} {aim.drm.total:+}")
    elif isinstance(plan.blow, Fire) and plan.blow.drm.total and not plan.attack.described:
        parts.append(f"IFT {plan.blow.drm.total:+}")
    return ", ".join(filter(None, parts))


def blow_text(blow: Blow, location: str | None = None) -> str:
    """What the effect DR is rolled against."""
    if isinstance(blow, Kill):
        numbers = {"hull": blow.hull, "turret": blow.turret or blow.hull}
        hull, turret = (number.total if number else "none" for number in numbers.values())
        if location or hull == turret:
            return f"TK# {turret if location == 'turret' else hull}"
        return f"TK# {hull} on the hull and {turret} on the turret"
    if not (blow and blow.firepower):
        return ""
    column = charts.column(blow.firepower.total)
    on = "" if column in (None, blow.firepower.total) else f" on the {column} column"
    return f"{blow.firepower.total} FP{on}, DRM {blow.drm.total:+}"
