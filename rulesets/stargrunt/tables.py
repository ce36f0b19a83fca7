"""Troops, weapons, armour and cover, with their dice (pp.9, 28-30, 34)."""

from typing import NamedTuple

from rulesets.questions import Answer, Flag, Option, Question
from rulesets.stargrunt import dice


class SmallArm(NamedTuple):
    name: str
    firepower: float
    impact: int
    close_only: bool = False
    takes_launcher: bool = False


class SupportWeapon(NamedTuple):
    name: str
    firepower: int | None  # None if it never joins a squad's fire
    impact: int | None


class Armour(NamedTuple):
    die: int
    powered: bool = False


def _small_arm(words: str, name: str, firepower: float, impact: int, **traits: bool) -> Answer:
    return Answer(SmallArm(name, firepower, impact, **traits), words, name[0].upper() + name[1:])


def _support(words: str, name: str, firepower: int | None, impact: int | None) -> Answer:
    return Answer(SupportWeapon(name, firepower, impact), words, name[0].upper() + name[1:])


QUALITY: Question[int] = Question(
    "What is the firing squad's quality?",
    Answer(8, "regular regulars reg regs", "Regular"),
    Answer(10, "veteran veterans vet vets", "Veteran"),
    Answer(12, "elite elites", "Elite"),
    Answer(6, "green", "Green"),
    Answer(4, "untrained", "Untrained"),
)
SMALL_ARM: Question[SmallArm] = Question(
    "Which small arms?",
    _small_arm("advanced-rifle advanced-assault-rifle aar", "advanced assault rifle", 2, 10, takes_launcher=True),
    _small_arm("low-tech-rifle low-tech-assault-rifle", "low-tech assault rifle", 2, 8, takes_launcher=True),
    _small_arm("gauss-rifle gauss-assault-rifle gauss", "gauss rifle", 2, 12, takes_launcher=True),
    _small_arm("hunting-rifle", "hunting rifle", 1, 10),
    _small_arm("smg machine-pistol", "SMG", 3, 8, close_only=True),
    _small_arm("shotgun assault-shotgun", "assault shotgun", 3, 8, close_only=True),
    _small_arm("heavy-autopistol heavy-pistol", "heavy autopistol", 1, 10, close_only=True),
    _small_arm("light-autopistol light-pistol", "light autopistol", 1, 6, close_only=True),
    _small_arm("improvised improvised-firearm", "improvised firearm", 0.5, 4, close_only=True),
)
GRENADE_LAUNCHERS = Flag("gl grenade-launcher", "Rifles have grenade launchers")
SUPPORT_WEAPONS = (
    _support("saw conventional-saw", "SAW", 8, 10),
    _support("rotary-saw", "rotary SAW", 10, 10),
    _support("gauss-saw", "gauss SAW", 10, 12),
    _support("plasma plasma-gun", "plasma gun", 6, 12),
    _support("agl automatic-grenade-launcher", "AGL", 12, 8),
    _support("mlp multiple-launcher-pack", "MLP", 8, 8),
    _support("iavr", "IAVR", 10, 12),
    _support("gms/p gms", "GMS/P", None, 12),
    _support("gms/l", "GMS/L", None, None),
)
ARMOUR: Question[Armour] = Question(
    "What armour does the target wear?",
    Answer(Armour(4), "battledress no-armour unarmoured", "None or battledress, d4"),
    Answer(Armour(6), "partial-light partial-light-armour partial partial-armour", "Partial light, d6"),
    Answer(Armour(8), "full-light full-light-armour full-suit", "Full light, d8"),
    Answer(Armour(10, powered=True), "light-power light-power-armour", "Light power, d10"),
    Answer(Armour(12, powered=True), "heavy-power heavy-power-armour", "Heavy power, d12"),
)
# The steps by which cover raises a die.
COVER: Question[int] = Question(
    "What cover is the target in?",
    Answer(0, "open no-cover", "In the open"),
    Answer(1, "soft soft-cover", "Soft cover"),
    Answer(2, "hard hard-cover", "Hard cover"),
    default=0,
    assumed="in the open",
)


def die_option(name: str, prompt: str, example: str) -> Option[int]:
    answers = (Answer(die, dice.name(die)) for die in dice.LADDER)
    return Option(name, prompt, dice.read_die, example, *answers, write=dice.name)


IMPACT_DIE = die_option("impact-die", "Which impact die?", "d10")
ARMOUR_DIE = die_option("armour-die", "Which armour die, before cover?", "d6")
