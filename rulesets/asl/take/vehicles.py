"""A21.2, A11.52, D5.42: capturing an enemy's vehicle, or entering one's own."""

from rulesets.asl.pieces.counters import Counter
from rulesets.asl.pieces.nations import NATION, nation_of
from rulesets.asl.pieces.piece import WHOSE, is_wreck
from rulesets.asl.pieces.units import unit
from rulesets.asl.take import close_combat
from rulesets.asl.take.attempt import ABANDONED, Attempt, Automatic
from rulesets.asl.take.escorts import escorts
from rulesets.asl.use.conditions import BERSERK, BROKEN, PINNED
from rulesets.asl.use.whose import friendly
from rulesets.questions import Answer, BadInput, Flag, Question
from rulesets.reasons import Refusal, Why
from rulesets.situation import Situation

IN_MOTION: Question[bool] = Question(
    "in-motion",
    "Is it moving?",
    Answer(True, "moving motion in-motion non-stopped not-stopped", "In Motion or not stopped"),
    Answer(False, "stopped"),
    default=False,
    assumed="stopped",
)
PASSENGERS = Flag("passengers passenger riders", "It carries Passengers")


def take(situation: Situation, vehicle: Counter, destroy: bool) -> Attempt | Automatic:
    soft = not vehicle.afv and not vehicle.armed
    abandoned = _abandoned(situation, vehicle, soft, destroy)
    guards = escorts(situation, vehicle.owner)
    passengers = situation.ask(PASSENGERS)
    if passengers and vehicle.afv:
        raise BadInput("An AFV's passengers are enemy Personnel in its Location. Give each as escort hs or squad.")
    if passengers or (soft and guards and not destroy):
        why = Why("its escort and Passengers must be dealt with first", "A11.52")
        fix = "In infantry CC, beat all enemy Personnel there and capture every Passenger: -2 against Passengers, "
        raise Refusal("Not yet", why, fix + "+1 for capture, and +2 on their attacks.")
    if vehicle.type:
        top = "open-topped" if vehicle.open_topped else "closed-topped"
        build = top if vehicle.afv else "unarmoured"
        situation.assume(f"{'' if vehicle.armed else 'unarmed and '}{build}, as listed")
    if guards or destroy:
        if not destroy:
            situation.remark("each side escorts it against the other, and its last owner attacks second", "A11.31")
        return close_combat.attack(situation, unit(situation), vehicle, guards, destroy)
    if _own_side(situation, vehicle):
        return _enter(situation, abandoned)
    if any(situation.ask(state) for state in (BROKEN, PINNED, BERSERK)):
        situation.remark("with no enemy there, any Infantry will do, broken, pinned or berserk", "A21.2")
    if soft:
        why = Why("an unarmed, stopped and unescorted vehicle is taken at once", "A11.52")
        return Automatic("Captured at once in the CCPh, with no roll", why)
    if not vehicle.afv:
        situation.remark("an armed vehicle with no armour is taken as an AFV is", "A21.2", "reading")
    why = Why("any Infantry there take it if no enemy Personnel are there", "A21.2")
    return Automatic("Captured at the end of the CCPh, with no roll", why)


def _abandoned(situation: Situation, vehicle: Counter, soft: bool, destroy: bool) -> bool | None:
    """None for a truck whose driver makes no difference."""
    if is_wreck(situation):
        situation.get(ABANDONED)
        situation.remark("a wreck that is not burning is attacked as the vehicle, Abandoned", "D10.1")
        return True
    moving = situation.ask(IN_MOTION)
    if moving and not destroy:
        raise Refusal("Cannot be captured", Why("it is in Motion or not stopped", "A11.52"), "It must stop first.")
    abandoned = situation.get(ABANDONED) if soft and not destroy else situation.ask(ABANDONED)
    if destroy and (moving or not abandoned):
        from rulesets.rulebook import declined

        raise declined("asl", "CC against a manned or moving vehicle")
    if not soft and not abandoned:
        why = Why("an AFV can be captured only if Abandoned", "A21.2")
        if not vehicle.afv:
            why = Why("an armed vehicle can be captured only if Abandoned", "A21.2", "reading")
        raise Refusal("Cannot be captured while manned", why, "Its crew must Abandon it first.")
    return abandoned


def _own_side(situation: Situation, vehicle: Counter) -> bool:
    if said := situation.get(WHOSE):
        return said in ("own", "ally")
    own = friendly(situation, nation_of(situation, NATION), vehicle.owner)
    if own:
        situation.assume("its own side still controls it (or say captured)")
    return own


def _enter(situation: Situation, abandoned: bool | None) -> Automatic:
    if abandoned is False:
        raise Refusal("Cannot enter it", Why("it has a crew already", "D5.42"), "Its crew must Abandon it first.")
    if any(situation.ask(state) for state in (BROKEN, PINNED, BERSERK)):
        why = Why("only unpinned Infantry in Good Order enter a vehicle", "D5.43")
        raise Refusal("Cannot enter it", why, "Rally first, or wait for the pin to end.")
    situation.remark("not in the Player Turn in which its last crew left", "D5.42")
    situation.remark("the unit takes FFNAM, and must come through any fire unpinned and in Good Order", "D5.43")
    why = Why("Infantry that start their MPh with their own side's vehicle enter it for all their MF", "D5.42")
    return Automatic("Entered in the MPh, with no roll", why)
