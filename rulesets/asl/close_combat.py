"""A11.5-.61: a CC attack on an Abandoned vehicle, to capture it or to destroy it."""

from collections.abc import Callable
from fractions import Fraction

from rulesets.asl.conditions import CX, PINNED, ROLL
from rulesets.asl.counters import Counter
from rulesets.asl.dice import further_dr, original_dr, rolled
from rulesets.asl.escorts import Escort
from rulesets.asl.units import Unit, inexperienced
from rulesets.house import reading
from rulesets.odds import outcomes, settled
from rulesets.questions import Answer, Flag, Question
from rulesets.ruling import Number, Ruling, Why
from rulesets.situation import Situation

DESTROY = Flag("destroy", "Attack to destroy it")
ENGINEER = Flag("engineer engineers assault-engineer assault-engineers ae", "Assault Engineers")
AMBUSH: Question[int] = Question(
    "Is there an Ambush?",
    Answer(-1, "ambush ambushing", "The unit is ambushing"),
    Answer(+1, "ambushed", "The unit was ambushed"),
    default=0,
)
DAMAGE = ("burning", "eliminated", "immobilized", "failed")  # the best first
UNLIKELY_KILL = {1: "burning", 2: "eliminated", 3: "immobilized"}  # A11.501: the better result stands
VERDICTS = {"taken": "captured", "failed": "the attack fails", "burning": "a burning wreck"}


def attack(situation: Situation, ruling: Ruling, user: Unit, vehicle: Counter, escorts: list[Escort]) -> None:
    destroy = situation.ask(DESTROY)
    ccv, drm = _ccv(situation, user), _drm(situation, ruling, user, vehicle, escorts)
    if not destroy and reading(situation, ruling, "capture-drm"):
        drm.add(1, Why("capture attempt", "A20.22", "reading"))
    needs = ccv.total - drm.total
    if destroy:
        why = Why("a Final DR equal to the CCV immobilizes, under it eliminates, half of it or less burns", "A11.5")
    elif reading(situation, ruling, "capture-on-equal"):
        why = Why("a Final DR at or under the CCV captures", "A11.5", "reading")
    else:
        needs, why = needs - 1, Why("a Final DR under the CCV captures", "A11.5")
    ruling.put("ccv", ccv, Why(f"for {_attacker(user)[1]}", "A11.5"))
    ruling.put("drm", drm)
    ruling.put("needs", needs, why)
    if needs < 2 and not destroy:
        ruling.remark("after an Original 2, a further dr of 1-2 still captures it", "A11.501", "reading")

    def capture(situation: Situation) -> str:
        dr = sum(original_dr(situation))
        return "taken" if dr <= needs or (dr == 2 and further_dr(situation) <= 2) else "failed"

    def damage(situation: Situation) -> str:
        dr = sum(original_dr(situation))
        final = dr + drm.total
        result = "eliminated" if final < ccv.total else "immobilized" if final == ccv.total else "failed"
        if final <= ccv.total / 2:
            return "burning"
        if dr == 2:
            return min(result, UNLIKELY_KILL.get(further_dr(situation), "failed"), key=DAMAGE.index)
        return result

    _resolve(situation, ruling, damage if destroy else capture, needs)


def _resolve(situation: Situation, ruling: Ruling, step: Callable[[Situation], str], needs: int) -> None:
    destroy = situation.ask(DESTROY)
    results = outcomes(step, situation)
    dice = rolled(situation)
    if dice and (result := settled(results)):
        ruling.put("result", result)
        ruling.verdict = f"DR {sum(dice)}: {VERDICTS.get(result, result)}"
        return
    ruling.odds |= {key: results.get(key, Fraction()) for key in (DAMAGE[:3] if destroy else ["taken"])}
    if dice:
        ruling.verdict = "Original 2: roll a further dr"
        gains = "1 burns, 2 eliminates, 3 immobilizes" if destroy else "1-2 captures"
        ruling.await_roll(ROLL, "further dr", f"Roll a further dr (--roll 1,1,N): {gains}.")
    else:
        on = f"a DR of {min(needs, 12)} or less" if needs >= 2 else "an Original 2 and a further dr"
        ruling.verdict = f"Can {'attack' if destroy else 'try to capture'} it in the CCPh: needs {on}"
        ruling.await_roll(ROLL, "DR", "Roll the CC DR (--roll).", dice=2)


def _attacker(user: Unit) -> tuple[int, str]:
    if not user.mmc:
        return 2, "a SMC"
    return (4, "a crew") if user.crew else (5, "a squad") if user.mmc == "squad" else (3, "a HS")


def _ccv(situation: Situation, user: Unit) -> Number:
    ccv = Number(_attacker(user)[0])
    if user.mmc is not None and situation.ask(ENGINEER):
        ccv.add(1, Why("Assault Engineer", "A11.5"))
    if user.smc and not user.lone_smc:
        ccv.add(1, Why("a SMC joins in", "A11.5"))
    if inexperienced(situation, user):
        ccv.add(-1, Why("Inexperienced", "A11.5"))
    if situation.ask(PINNED):
        ccv.add(-1, Why("pinned", "A11.5"))
    return ccv


def _drm(situation: Situation, ruling: Ruling, user: Unit, vehicle: Counter, escorts: list[Escort]) -> Number:
    drm = Number(0, (-1, Why("no manned MG", "A21.2")), (-1, Why("Immobile while Abandoned", "A11.61")))
    if not vehicle.afv:
        drm.add(-3, Why("unarmoured", "A11.61"))
    elif vehicle.open_topped or vehicle.armour == "partial":
        drm.add(-2, Why("open-topped or partially armoured", "A11.61"))
    else:
        drm.add(-1, Why("CE while Abandoned", "A11.61"))
    for escort in escorts:
        if escort.drm:
            drm.add(escort.drm, Why(f"escorting {escort.name}", "A11.51"))
        else:
            ruling.remark(f"an escorting {escort.name} adds nothing to the DR", "A11.51")
    if user.heroes:
        drm.add(-1, Why("hero", "A15.23"))
    if user.leaders and not user.lone_smc:
        # A rating ends in the leader's modifier.
        if "leader" in user.leaders:
            situation.assume("a leader with no modifier (or give his rating, as in 9-1)")
        if leadership := min(0 if rating == "leader" else int(rating[-2:]) for rating in user.leaders):
            drm.add(leadership, Why("leadership", "A11.5"))
    if ambush := situation.ask(AMBUSH):
        drm.add(ambush, Why("ambushing" if ambush < 0 else "ambushed", "A11.4"))
    if situation.ask(CX):
        drm.add(1, Why("CX", "A4.51"))
    return drm
