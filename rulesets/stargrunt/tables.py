"""Troops, weapons, armour and cover, with their dice (pp.9, 27-30, 34)."""

from typing import NamedTuple

from rulesets.house import Switch
from rulesets.questions import Answer, Flag, Option, Question, sentence_case, whole
from rulesets.stargrunt import dice


class SmallArm(NamedTuple):
    name: str
    firepower: float
    impact: int
    words: str
    close_only: bool = False
    assault_rifle: bool = False


class SupportWeapon(NamedTuple):
    name: str
    firepower: int | None  # None if it never joins a squad's fire
    impact: int | None
    words: str
    rounds: int | None = None  # None if it cannot run out
    multiplier: int = 1  # of its impact roll
    anti_armour: bool = False
    sniping: bool = False

    @property
    def guided(self) -> bool:
        return self.anti_armour and not self.firepower


class Armour(NamedTuple):
    name: str
    die: int
    words: str
    powered: bool = False


def _usual(words: str) -> str:
    return words.partition(" ")[0]


# Each table is keyed by the usual word for its rows.
SMALL_ARMS = {
    _usual(row.words): row
    for row in (
        SmallArm(
            "advanced assault rifle", 2, 10, "advanced-rifle advanced-assault-rifle aar advanced", assault_rifle=True
        ),
        SmallArm("low-tech assault rifle", 2, 8, "low-tech-rifle low-tech-assault-rifle low-tech", assault_rifle=True),
        SmallArm("gauss rifle", 2, 12, "gauss-rifle gauss-assault-rifle gauss", assault_rifle=True),
        SmallArm("hunting rifle", 1, 10, "hunting-rifle"),
        SmallArm("SMG", 3, 8, "smg machine-pistol submachine-gun", close_only=True),
        SmallArm("assault shotgun", 3, 8, "shotgun assault-shotgun", close_only=True),
        SmallArm("heavy autopistol", 1, 10, "heavy-autopistol heavy-pistol", close_only=True),
        SmallArm("light autopistol", 1, 6, "light-autopistol light-pistol", close_only=True),
        SmallArm("improvised firearm", 0.5, 4, "improvised improvised-firearm", close_only=True),
    )
}
SUPPORT_WEAPONS = {
    _usual(row.words): row
    for row in (
        SupportWeapon("SAW", 8, 10, "saw conventional-saw machine-gun"),
        SupportWeapon("rotary SAW", 10, 10, "rotary-saw"),
        SupportWeapon("gauss SAW", 10, 12, "gauss-saw"),
        SupportWeapon("plasma gun", 6, 12, "plasma plasma-gun ppg", anti_armour=True),
        SupportWeapon("AGL", 12, 8, "agl automatic-grenade-launcher auto-grenade-launcher", anti_armour=True),
        SupportWeapon("MLP", 8, 8, "mlp multiple-launcher-pack", anti_armour=True),
        SupportWeapon("IAVR", 10, 12, "iavr buzzbomb rocket", rounds=1, anti_armour=True),
        SupportWeapon("GMS/P", None, 12, "gms/p gms missile missile-launcher", rounds=3, anti_armour=True),
        SupportWeapon("GMS/L", None, 12, "gms/l", rounds=3, multiplier=2, anti_armour=True),
        SupportWeapon("sniping rifle", 10, 10, "sniper sniper-rifle sniping-rifle", sniping=True),
        SupportWeapon(
            "gauss sniping rifle", 10, 12, "gauss-sniper gauss-sniper-rifle gauss-sniping-rifle", sniping=True
        ),
        SupportWeapon(
            "laser sniping rifle", 12, 8, "laser-sniper laser-sniper-rifle laser-sniping-rifle", sniping=True
        ),
        SupportWeapon(
            "anti-material rifle", 8, 12, "anti-material anti-material-rifle hamr", multiplier=2, sniping=True
        ),
        SupportWeapon("support weapon", None, None, "special special-weapon support-weapon"),
        SupportWeapon("flamer", None, None, "flamer"),
    )
}
ARMOURS = {
    _usual(row.words): row
    for row in (
        Armour("battledress", 4, "battledress no-armour unarmoured"),
        Armour("partial light", 6, "partial-light partial-light-armour partial partial-armour"),
        Armour("full light", 8, "full-light full-light-armour full-suit full-suit-light-armour"),
        Armour("light power", 10, "light-power light-power-armour light-pa", powered=True),
        Armour("heavy power", 12, "heavy-power heavy-power-armour heavy-pa", powered=True),
    )
}
SUIT_DICE = {row.die for row in ARMOURS.values() if row.powered}  # no other armour has these
QUALITIES = {4: "Untrained", 6: "Green", 8: "Regular", 10: "Veteran", 12: "Elite"}
COVERS = {"open": 0, "soft": 1, "hard": 2}  # the steps by which each raises a die
MOST_FIGURES = 40

TWO_WOUNDS_OUTRIGHT = Switch("two-wounds-outright", False, "house 1")
QUICK_AND_DIRTY = Switch("quick-and-dirty", False, "p.37")
SWITCHES = (TWO_WOUNDS_OUTRIGHT, QUICK_AND_DIRTY)

QUALITY: Question[int] = Question(
    "quality",
    "What is the squad's quality?",
    Answer(8, "regular reg", "Regular"),
    Answer(10, "veteran vet", "Veteran"),
    Answer(12, "elite", "Elite"),
    Answer(6, "green", "Green"),
    Answer(4, "untrained", "Untrained"),
)
LEADERSHIPS = [Answer(value, str(value)) for value in (2, 1, 3)]
LEADERSHIP: Option[int] = Option("lv", "What is its leadership value?", whole(1, 3), "2", *LEADERSHIPS)
SMALL_ARM: Question[str] = Question(
    "small-arm",
    "Which small arms?",
    *(Answer(key, row.words, sentence_case(row.name)) for key, row in SMALL_ARMS.items()),
)
GRENADE_LAUNCHERS = Flag("gl grenade-launcher", "Rifles have grenade launchers")
WEAPON_ANSWERS = [Answer(key, row.words, sentence_case(row.name)) for key, row in SUPPORT_WEAPONS.items()]
SUPPORT: Question[tuple[str, ...]] = Question(
    "support-weapons",
    "Which support weapons?",
    *(answer._replace(value=(answer.value,), label=f"Support: {answer.label}") for answer in WEAPON_ANSWERS),
    default=(),
    many=True,
)
ARMOUR: Question[str] = Question(
    "worn",
    "What armour does the squad wear?",
    *(Answer(key, row.words, f"{sentence_case(row.name)}, d{row.die}") for key, row in ARMOURS.items()),
)
POWER_ARMOUR = Flag("power-armour powered-armour power-suit pa", "Power armour")
COVER: Question[str] = Question(
    "cover",
    "What cover is the squad in?",
    Answer("open", "open no-cover open-ground", "In the open"),
    Answer("soft", "soft soft-cover woods bushes hedge hull-down", "Soft cover"),
    Answer("hard", "hard hard-cover wall rocks trench foxhole", "Hard cover"),
    default="open",
)


def die_option(name: str, prompt: str, example: str) -> Option[int]:
    answers = (Answer(die, dice.name(die), dice.name(die)) for die in dice.LADDER)
    return Option(name, prompt, dice.read_die, example, *answers, write=dice.name)


IMPACT_DIE = die_option("impact-die", "Which impact die?", "d10")
ARMOUR_DIE = die_option("armour-die", "Which armour die, before cover?", "d6")
