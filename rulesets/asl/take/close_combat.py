"""A11.5-.61: a CC attack on an Abandoned vehicle, to capture it or to destroy it."""

from typing import NamedTuple

from rulesets.asl.attack.effect import against_unarmoured, unlikely_kill
from rulesets.asl.dice import DR, ROLL, Rule, roll_dr
from rulesets.asl.pieces.counters import Counter
from rulesets.asl.pieces.units import Unit, inexperienced, leadership
from rulesets.asl.take.attempt import Attempt
from rulesets.asl.take.escorts import Escort
from rulesets.asl.use.conditions import BERSERK, BROKEN, CAPTURE_DRM, CAPTURE_ON_EQUAL, CX, PINNED
from rulesets.questions import Answer, Flag, Question
from rulesets.reasons import Number, Refusal, Why
from rulesets.situation import Situation

ENGINEER = Flag("engineer assault-engineer ae", "Assault Engineers")
AMBUSH: Question[int] = Question(
    "ambush",
    "Is there an Ambush?",
    Answer(-1, "ambush ambushing", "The unit is ambushing"),
    Answer(+1, "ambushed", "The unit was ambushed"),
    default=0,
)
WORDS = {"taken": "captured", "failed": "the attack fails", "burning": "a burning wreck"}


class Capturing(NamedTuple):
    needs: int

    def __call__(self, dr: DR) -> str:
        return "taken" if dr.total <= self.needs or dr.further in (1, 2) else "failed"


class Destroying(NamedTuple):
    ccv: int
    drm: int

    def __call__(self, dr: DR) -> str:
        return unlikely_kill(against_unarmoured(dr.total + self.drm, self.ccv), dr).replace("no-effect", "failed")


def attack(situation: Situation, user: Unit, vehicle: Counter, escorts: list[Escort], destroy: bool) -> Attempt:
    if situation.ask(BROKEN):
        raise Refusal("Cannot attack it", Why("a broken unit does not attack", "A10.4"), "Rally it first.")
    if not destroy and situation.ask(BERSERK):
        why = Why("a berserk unit makes no capture attempt", "A20.22")
        raise Refusal("Cannot try to capture it", why, "Destroy it instead, or send another unit.")
    if user.smc + bool(user.mmc) > 2:
        why = Why("one unit attacks a vehicle, and one SMC may join it", "A11.5")
        raise Refusal("Too many for one attack", why, "Leave out a SMC, who may attack by himself.")
    ccv, drm = _ccv(situation, user), _drm(situation, user, vehicle, escorts)
    if not destroy and CAPTURE_DRM.is_on(situation):
        drm.add(1, Why("capture attempt", "A20.22", "reading"))
    needs = ccv.total - drm.total
    if destroy:
        why = Why("a Final DR equal to the CCV immobilizes, under it eliminates, half of it or less burns", "A11.5")
    elif CAPTURE_ON_EQUAL.is_on(situation):
        why = Why("a Final DR at or under the CCV captures", "A11.5", "reading")
    else:
        needs, why = needs - 1, Why("a Final DR under the CCV captures", "A11.5")
    if needs < 2 and not destroy:
        situation.remark("after an Original 2, a further dr of 1-2 still captures it", "A11.501", "reading")
    rule: Rule[str] = Destroying(ccv.total, drm.total) if destroy else Capturing(needs)
    rolled = roll_dr(situation, ROLL, rule)
    name = f"{'attack' if destroy else 'try to capture'} it in the CCPh"
    return Attempt(name, needs, why, *rolled, WORDS, drm, ccv)


def _basic_ccv(user: Unit) -> tuple[int, str]:
    if user.mmc == "squad":
        return 5, "a squad"
    if user.crew:
        return 4, "a crew"
    if user.mmc == "hs":
        return 3, "a HS"
    return 2, "a SMC"


def _ccv(situation: Situation, user: Unit) -> Number:
    value, who = _basic_ccv(user)
    ccv = Number(value, (0, Why(f"for {who}", "A11.5")))
    if user.mmc is not None and situation.ask(ENGINEER):
        ccv.add(1, Why("Assault Engineer", "A11.5"))
    if user.mmc and user.of("Ethiopian"):
        ccv.add(-1, Why("Ethiopian MMC", "A25.934"))
    if user.smc and not user.lone_smc:
        ccv.add(1, Why("a SMC joins in", "A11.5"))
    if inexperienced(situation, user):
        ccv.add(-1, Why("Inexperienced", "A11.5"))
    if situation.ask(PINNED):
        ccv.add(-1, Why("pinned", "A11.5"))
    return ccv


def _drm(situation: Situation, user: Unit, vehicle: Counter, escorts: list[Escort]) -> Number:
    drm = Number(0, (-1, Why("no manned MG", "A11.51, A21.2")))
    if not vehicle.afv:
        drm.add(-3, Why("unarmoured", "A11.51"))
    else:
        drm.add(-1, Why("Immobile while Abandoned", "A11.61"))
        if vehicle.open_topped or vehicle.armour == "partial":
            drm.add(-2, Why("open-topped or partially armoured", "A11.61"))
        else:
            drm.add(-1, Why("CE while Abandoned", "A11.61"))
    for escort in escorts:
        if escort.drm:
            drm.add(escort.drm, Why(f"escorting {escort.name}", "A11.51"))
        else:
            situation.remark(f"an escorting {escort.name} adds nothing to the DR", "A11.51")
    if user.heroes:
        drm.add(-user.heroes, Why("hero" if user.heroes == 1 else "two heroes", "A15.24"))
    if not user.lone_smc and (modifier := leadership(situation, user)):
        drm.add(modifier, Why("leadership", "A11.51"))
    if ambush := situation.ask(AMBUSH):
        drm.add(ambush, Why("ambushing" if ambush < 0 else "ambushed", "A11.4"))
    if situation.ask(CX):
        drm.add(1, Why("CX", "A4.51"))
    return drm
