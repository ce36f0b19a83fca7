"""What else may be true of the unit, the weapon and the shot."""

from typing import Literal

from rulesets.asl.counters import MG_POSITIONS
from rulesets.questions import Answer, Flag, Option, Question, Roll, by_word, whole

FireMode = Literal["normal", "sustained", "intensive"]
Target = Literal["vehicle", "infantry", "area"]
State = Literal["working", "malfunctioned", "removed"]

MODE: Question[FireMode] = Question(
    "How does it fire?",
    Answer("sustained", "sustained sustained-fire", "Sustained Fire"),
    Answer("intensive", "intensive intensive-fire", "Intensive Fire"),
    Answer("normal", "normal prep-fire first-fire final-fire", "Normal fire"),
    default="normal",
)
AMMUNITION: Question[str] = Question(
    "Which ammunition?",
    Answer("APCR", "apcr apds", "APCR or APDS"),
    Answer("SMOKE", "smoke wp", "SMOKE"),
    Answer("", "ap he heat", "AP, HE or HEAT"),
    default="",
)
STATE: Question[State] = Question(
    "What state is it in?",
    Answer("working", "working repaired"),
    Answer("malfunctioned", "malfunctioned malfunction malf jammed repair", "It has malfunctioned"),
    Answer("removed", "removed disabled"),
    default="working",
)
# A vehicle's MG each have a state of their own, named as in "cmg-malfunctioned".
STATES: dict[str, Question[State]] = {
    mg: Question("", *(Answer(answer.value, f"{mg}-{answer.word}") for answer in STATE.answers), default="working")
    for mg in MG_POSITIONS
}
IFE = Flag("ife", "IFE")
SHORTAGE = Flag("shortage ammo-shortage ammunition-shortage", "Ammunition Shortage")
LOW_AMMO = Flag("low-ammo", "Already at Low Ammo")
WINTER = Flag("winter extreme-winter", "Extreme Winter")
PINNED = Flag("pinned pin", "Pinned")
BROKEN = Flag("broken", "The unit is broken")
CX = Flag("cx", "CX")
NIGHT = Flag("night", "Night")

TARGETS = (
    Answer("vehicle", "vehicle veh tank afv armour armor vtt", "Fire at a vehicle"),
    Answer("infantry", "infantry inf itt", "Fire at Infantry"),
    Answer("area", "area att", "Use the Area Target Type"),
)


def read_target(text: str) -> Target:
    target: Target | None = by_word(TARGETS).get(text)
    if not target:
        raise ValueError("vehicle, infantry or area")
    return target


TARGET: Option[Target] = Option("target", "What is the target?", read_target, "vehicle", *TARGETS)
RANGE: Option[int] = Option("range", "What is the range in hexes?", whole(0, 999), "7").offered("Work out the shot")
DRM: Option[int] = Option("drm", "What do the other To Hit DRM total?", whole(-20, 20), "+2", write="{:+}".format)
ROLL = Roll("roll", "Coloured die, white die, any further dr", "2,6", most=3)
