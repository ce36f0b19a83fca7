"""A7.24-.25, A8, A9.3, C5.6, D3.3: when a weapon may fire, and in which way."""

from typing import Any, Literal, NamedTuple

from rulesets.asl.attack.target import MOVING, Target, describes_attack, on_the_move
from rulesets.asl.pieces.counters import MG, Counter
from rulesets.asl.pieces.piece import STARTED
from rulesets.asl.use.conditions import MODE, FireMode
from rulesets.asl.use.driving import START, must_be_mobile
from rulesets.asl.use.firing import Firing
from rulesets.asl.use.penalty import as_light_mortar
from rulesets.questions import Answer, Flag, Option, Question, read_amount
from rulesets.reasons import Refusal, Why
from rulesets.situation import Situation

Phase = Literal["prep", "first-fire", "sff", "final-fire", "fpf", "afph", "opportunity", "bounding"]

PHASE: Question[Phase] = Question(
    "phase",
    "Which kind of fire?",
    Answer("prep", "prep prep-fire pfph prep-fires prep-firing", "Prep Fire"),
    Answer("first-fire", "first-fire first-fires first-firing defensive-first-fire dff d1f", "First Fire"),
    Answer("sff", "sff subsequent subsequent-first-fire", "Subsequent First Fire"),
    Answer("final-fire", "final-fire final-fires dfph defensive-fire", "Final Fire"),
    Answer("fpf", "fpf final-protective-fire", "FPF"),
    Answer("afph", "afph advancing advancing-fire advancing-fire-phase", "Advancing Fire"),
    Answer("opportunity", "opportunity opportunity-fire opp-fire opp", "Opportunity Fire"),
    Answer("bounding", "bounding bounding-fire bounding-first-fire bff", "Bounding First Fire"),
    default="prep",
)
NAMES = {answer.value: answer.label for answer in PHASE.answers}
AT_A_MOVER = ("first-fire", "sff", "fpf")
MOVED = Flag("moved firer-moved has-moved after-moving")
MOTION = Flag("motion in-motion non-stopped not-stopped firer-moving on-the-move")
STABILIZED = Flag("stabilized gyro gyrostabilizer gyrostabilized")
LOS_MP: Option[float] = Option("los-mp", "MP spent in continuous LOS", read_amount, "3", write="{:g}".format)
QUESTIONS: tuple[Question[Any], ...] = (PHASE, MOVED, MOTION, STABILIZED, LOS_MP)


class Timing(NamedTuple):
    phase: Phase
    mode: FireMode
    moved: bool  # earlier in this Player Turn, for a shot in the AFPh
    motion: bool

    @property
    def at_a_mover(self) -> bool:
        return self.phase in AT_A_MOVER

    @property
    def vehicle_on_the_move(self) -> bool:
        return self.motion or self.phase == "bounding"


def timing(situation: Situation, firing: Firing, aimed_at: Target, ife: bool) -> Timing:
    said = situation.wish(PHASE) if describes_attack(situation) else situation.get(PHASE)
    phase, mode = said or _implied_phase(situation, firing, aimed_at), situation.ask(MODE)
    if phase == "sff" and mode == "intensive":
        phase = "first-fire"
    elif phase in ("sff", "fpf") and mode == "normal":
        mode = "sustained"
    elif phase == "first-fire" and mode == "sustained":
        phase = "sff"

    tried_to_start = bool(firing.vehicle) and (situation.ask(STARTED) or START in situation)
    moved = phase in ("afph", "prep", "opportunity") and bool(situation.get(MOVED))
    moved = moved or (tried_to_start and phase == "afph")
    found = Timing(phase, mode, moved, motion=bool(firing.vehicle and situation.get(MOTION)))
    _check_phase(situation, firing, found)
    _check_stabilizer(situation, firing)
    if mode == "sustained":
        _check_sustained(firing, phase if said else None, ife)
    if mode == "intensive":
        _check_intensive(firing, phase, ife)
    if tried_to_start and phase not in ("afph", "bounding") and describes_attack(situation):
        situation.remark("it has tried to start, so this shot takes a later Player Turn", "A21.22")
    if said == "final-fire" and mode == "normal":
        situation.assume("the weapon is not yet marked First Fire")
    if phase == "fpf":
        situation.remark("the Original DR, with any leadership, is then a NMC on the firer", "A8.31")
    return found


def _implied_phase(situation: Situation, firing: Firing, aimed_at: Target) -> Phase:
    """Prep Fire, unless something that was said happens only at another time."""
    phase: Phase = "prep"
    if (not aimed_at.is_vehicle and on_the_move(situation)) or (LOS_MP in situation and MOVING in situation):
        phase = "first-fire"
    elif LOS_MP in situation and firing.vehicle:
        phase = "bounding"
    elif MOVED in situation:
        phase = "afph"
    elif MOTION in situation and firing.vehicle:
        phase = "final-fire"
    if phase != "prep" or (describes_attack(situation) and situation.peek(MODE) != "sustained"):
        situation.assume(NAMES[phase])
    return phase


def _check_phase(situation: Situation, firing: Firing, when: Timing) -> None:
    def refuse(text: str, rule: str) -> Refusal:
        return Refusal(f"No {NAMES[when.phase]}", Why(text, rule), "Name another phase.")

    if firing.vehicle and when.phase == "opportunity":
        raise refuse("a vehicle cannot use Opportunity Fire", "D3.3")
    if firing.vehicle and when.phase in ("sff", "fpf"):
        raise refuse("only Infantry fire again in the enemy's MPh", "A8.3")
    if not firing.vehicle and when.phase == "bounding":
        raise refuse("only a vehicle fires in its own MPh", "D3.3")
    if when.phase == "prep" and when.motion:
        raise refuse("a vehicle in Motion cannot Prep Fire", "D2.4")
    if when.phase in ("prep", "opportunity") and when.moved:
        raise refuse("a unit that moves has given up that fire", "A7.25")
    if firing.vehicle and firing.user.lone_smc and (when.moved or when.vehicle_on_the_move):
        why = Why("a lone SMC moves or fires in a Player Turn, never both", "A21.22")
        raise Refusal("Cannot fire after moving", why, "Fire in a Player Turn in which it does not move.")
    if when.motion:
        must_be_mobile(situation, "Cannot be in Motion")
    if when.moved and not firing.vehicle and _too_heavy_to_move_and_fire(firing.weapon):
        why = Why("a MMG, HMG, mortar, RCL or Gun that was moved cannot fire in that AFPh", "A4.41")
        raise Refusal("Cannot fire after moving", why, "Leave out moved if only the unit moved to it.")


def _check_stabilizer(situation: Situation, firing: Firing) -> None:
    """The player can see a stand-in's G, where we cannot."""
    vehicle = firing.vehicle
    if vehicle and vehicle.type and not vehicle.stabilizer and situation.get(STABILIZED):
        why = Why("only an AFV with a G on its wreck side can have one", "D11.1")
        raise Refusal(f"The {vehicle.name} has no Gyrostabilizer", why, "Say not stabilized.")


def _too_heavy_to_move_and_fire(weapon: Counter) -> bool:
    heavy = ("MMG", "HMG", ".50 cal", "light mortar", "mortar", "Gun", "RCL")
    return weapon.kind in heavy and not is_light_rcl(weapon)


def is_light_rcl(weapon: Counter) -> bool:
    """C12.22-.23: the U.S. 57mm RCL, which is handled as a LATW is."""
    return weapon.kind == "RCL" and weapon.sw and weapon.calibre == 57


def _check_sustained(firing: Firing, phase: Phase | None, ife: bool) -> None:
    def refuse(text: str) -> Refusal:
        return Refusal(
            "No Sustained Fire", Why(text, "A9.3"), "Ask for ordinary fire, by a weapon that has not yet fired."
        )

    if not (firing.weapon.kind in MG or ife):
        raise refuse("Sustained Fire, as in Subsequent First Fire and FPF, is for a MG or IFE")
    if firing.user.lone_smc:
        raise refuse("a lone SMC cannot use Sustained Fire")
    if not firing.is_ma:
        raise refuse("a vehicle's MG can use Sustained Fire only if it is the MA")
    if phase not in (None, "sff", "fpf", "final-fire"):
        raise refuse("Sustained Fire is defensive fire by a weapon that has already fired")


def _check_intensive(firing: Firing, phase: Phase, ife: bool) -> None:
    def refuse(text: str, rule: str) -> Refusal:
        return Refusal("No Intensive Fire", Why(text, rule), "Leave out intensive for the ordinary numbers.")

    if not firing.is_gun or ife or (firing.lone_smc and as_light_mortar(firing.user, firing.weapon)):
        raise refuse("Intensive Fire is for a Gun that is not using IFE or fired as a light mortar", "C5.6")
    if firing.weapon.no_if:
        raise refuse("its counter is marked No IF", "C5.63")
    if firing.pinned:
        raise refuse("a pinned unit cannot use Intensive Fire", "A7.81")
    if firing.hero_on_heavy_gun:
        raise refuse("a hero fires a Gun over 82mm only once a Game Turn", "A15.23")
    if phase in ("afph", "fpf"):
        raise refuse("there is none in FPF, nor in the AFPh without Opportunity Fire", "C5.6")
