"""What is fired at, and what state it is in."""

from typing import Any, Literal, NamedTuple

from rulesets.asl.pieces.corrections import Printed
from rulesets.asl.pieces.counters import LATW, Counter
from rulesets.asl.pieces.equipment import Name, among, chosen, fits
from rulesets.asl.pieces.nations import ANSWERS, enemies_of, in_scenario, nation_of
from rulesets.asl.use.firing import Firing
from rulesets.questions import Answer, BadInput, Flag, Option, Question, one_of, whole
from rulesets.situation import Missing, Situation

Kind = Literal["infantry", "gun", "afv", "soft"]  # a soft target is an unarmoured vehicle
Facing = Literal["front", "side", "rear"]

TYPES = (
    Answer("infantry", "infantry inf itt", "Infantry"),
    Answer("vehicle", "vehicle veh tank afv armour armor vtt", "A vehicle"),
    Answer("area", "area att", "The hex, by Area Target Type"),
)
TARGET: Option[str] = Option("target", "What is the target?", one_of(TYPES), "vehicle", *TYPES)
RANGE: Option[int] = Option("range", "What is the range in hexes?", whole(0, 999), "7").offered("Work out the shot")
TARGET_NAME = Name("target-name", "Which vehicle is the target?").offered("Name the target vehicle")
TARGET_OWNER: Question[str] = Question("target-owner", "Whose is the target?", *ANSWERS)
PERSONNEL = "squad"  # the target's name when it is Infantry

FACING: Question[Facing] = Question(
    "facing",
    "Which facing?",
    Answer("front", "front frontal head-on"),
    Answer("side", "side flank broadside", "Through its side"),
    Answer("rear", "rear", "Through its rear"),
    default="front",
    assumed="its front",
)
ARMOUR = Printed("af", "AF", "af", range(27))
SIZE: Question[int] = Question(
    "size",
    "",
    Answer(2, "very-small"),
    Answer(1, "small small-target"),
    Answer(0, "average-size"),
    Answer(-1, "large large-target"),
    Answer(-2, "very-large"),
)
TARGET_CE: Question[bool] = Question(
    "target-ce", "", Answer(True, "target-ce", "The target is CE"), Answer(False, "target-bu")
)
TARGET_OPEN_TOPPED: Question[bool] = Question(
    "target-open-topped", "", Answer(True, "target-open-topped"), Answer(False, "target-closed-topped")
)
MOVING: Question[Literal["moving", "moved", "dashing", "still"]] = Question(
    "moving",
    "Is the target moving?",
    Answer("moving", "moving target-moving running", "The target is moving"),
    Answer("moved", "target-moved"),
    Answer("dashing", "dashing dash"),
    Answer("still", "stationary"),
    default="still",
)
FFNAM: Question[bool] = Question(
    "ffnam",
    "",
    Answer(True, "ffnam non-assault-movement non-assault-moving"),
    Answer(False, "assault-movement assault-moving assault-move no-ffnam"),
)
FFMO: Question[bool] = Question("ffmo", "", Answer(True, "ffmo"), Answer(False, "no-ffmo"))
HAZARDOUS = Flag("hazardous hazardous-movement being-pushed")
CONCEALED = Flag("concealed hidden hip", "The target is concealed")
TARGET_PINNED = Flag("target-pinned")
TARGET_BROKEN = Flag("target-broken")
TARGET_BERSERK = Flag("target-berserk")
TARGET_FT = Flag("target-has-ft carrying-ft carrying-a-ft")
ILLUMINATED = Flag("illuminated lit")
QUESTIONS: tuple[Question[Any], ...] = (
    *(TARGET_OWNER, TARGET_NAME, FACING, ARMOUR, SIZE, TARGET_CE, TARGET_OPEN_TOPPED, MOVING, FFNAM, FFMO, HAZARDOUS),
    *(CONCEALED, TARGET_PINNED, TARGET_BROKEN, TARGET_BERSERK, TARGET_FT, ILLUMINATED),
)
OF_VEHICLES = (FACING, ARMOUR, TARGET_CE, TARGET_OPEN_TOPPED)
OF_INFANTRY = (FFNAM, FFMO, TARGET_PINNED, TARGET_BROKEN, TARGET_BERSERK, TARGET_FT)


class Target(NamedTuple):
    kind: Kind
    counter: Counter | None = None
    open_name: str = ""  # what the player called it, if that fits several counters

    @property
    def is_vehicle(self) -> bool:
        return self.kind in ("afv", "soft")

    @property
    def open_topped(self) -> bool:
        return self.counter is not None and self.counter.open_topped

    @property
    def mark(self) -> str:
        """What an acquisition is on."""
        return self.open_name or str(self)

    def __str__(self) -> str:
        if self.counter:
            return self.counter.title
        return "a vehicle" if self.is_vehicle else "Infantry"


def describes_attack(situation: Situation) -> bool:
    """With no target and no range, the question is only what A21 does to the weapon's numbers."""
    return situation.has_any(TARGET, TARGET_NAME, ARMOUR, RANGE)


def target(situation: Situation, firing: Firing, implied: Kind | None, kind_matters: bool) -> Target:
    """`implied` is what other words make it, such as a foxhole. `kind_matters` if they mean one thing for each kind."""
    said, named = situation.get(TARGET), situation.get(TARGET_NAME)
    if named:
        found = Target("infantry") if named[0] == PERSONNEL else _named(situation, firing)
        if said == "vehicle" and not found.is_vehicle:
            raise BadInput(f"The target cannot be both a vehicle and '{named[0]}'. Keep one.")
        return found
    if said in ("vehicle", "infantry"):
        return _unnamed(situation, "afv" if said == "vehicle" else "infantry")
    if implied:
        return _unnamed(situation, implied)
    if situation.has_any(*OF_VEHICLES):
        return _unnamed(situation, "afv")
    if situation.has_any(*OF_INFANTRY):
        return Target("infantry")

    aimed = firing.weapon.kind in ("Gun", "RCL") and said != "area"
    if aimed and (RANGE in situation or kind_matters or MOVING in situation):
        raise Missing(TARGET)
    kind: Kind = "afv" if aimed or firing.weapon.kind in LATW else "infantry"
    if RANGE in situation:
        situation.assume(f"{Target(kind)} as the target")
    return _unnamed(situation, kind)


def _unnamed(situation: Situation, kind: Kind) -> Target:
    if kind != "afv" or not (ARMOUR in situation or TARGET_OPEN_TOPPED in situation):
        return Target(kind)
    return Target(kind, _corrected(situation, Counter("AFV", "vehicle", armour="armoured")))


def _named(situation: Situation, firing: Firing) -> Target:
    counter = chosen(situation, TARGET_NAME, TARGET_OWNER, targets_fitting(situation, firing))
    said = situation.said[TARGET_NAME]
    open_name = "" if said == situation.ask(TARGET_NAME) else said[0].lower()
    if counter.kind != "vehicle":
        return Target("infantry") if counter.sw else Target("gun", counter, open_name)
    counter = _corrected(situation, counter)
    return Target("afv" if counter.afv else "soft", counter, open_name)


def targets_fitting(situation: Situation, firing: Firing) -> list[Counter]:
    """Every counter that the target may be. In a scenario, the enemy's come before the rest."""
    name, identities = situation.ask(TARGET_NAME)
    owner = nation_of(situation, TARGET_OWNER)
    if not (owner or identities):
        for nations in (enemies_of(situation, firing.user.nation), in_scenario(situation)):
            if found := among(name, nations):
                return found
    return fits((name, identities), owner, has_values=False)


def _corrected(situation: Situation, vehicle: Counter) -> Counter:
    if (factor := situation.get(ARMOUR)) is not None:
        vehicle = vehicle._replace(armour="armoured", unarmoured_rear="", hull_front=factor, hull_side=factor)
        vehicle = vehicle._replace(turret_front=factor, turret_side=factor)
    if (open_topped := situation.get(TARGET_OPEN_TOPPED)) is not None:
        vehicle = vehicle._replace(open_topped=open_topped)
    return vehicle


def armour_factors(aimed_at: Target, facing: Facing) -> tuple[int | None, int | None] | None:
    """D1.6: the hull's and the turret's AF, each None where it has no armour. None if its armour is not known."""
    vehicle = aimed_at.counter
    if aimed_at.kind == "soft":
        return None, None
    if not vehicle or (vehicle.hull_front is None and not vehicle.type):
        return None
    if facing == "front":
        return vehicle.hull_front, vehicle.turret_front
    bare = vehicle.unarmoured_rear if facing == "rear" else ""
    return None if bare == "all" else vehicle.hull_side, None if bare else vehicle.turret_side


def crew_exposed(situation: Situation, aimed_at: Target) -> bool:
    said = situation.wish(TARGET_CE)
    if said is None:
        situation.assume(f"the target is {'CE' if aimed_at.open_topped else 'BU'}")
    return aimed_at.open_topped if said is None else said


def on_the_move(situation: Situation) -> bool:
    """Whether the words for Infantry make them a moving target."""
    moving = situation.peek(MOVING) in ("moving", "dashing")
    return moving or FFNAM in situation or bool(situation.peek(FFMO) or situation.peek(HAZARDOUS))
