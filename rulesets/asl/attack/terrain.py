"""Chapter B and E1.7: the target's cover, what hinders the shot, and where the firer stands."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rulesets.asl.attack.phases import is_light_rcl
from rulesets.asl.attack.target import HAZARDOUS, RANGE, Kind, Target, crew_exposed
from rulesets.asl.pieces.counters import MORTAR, Counter
from rulesets.asl.pieces.dates import DATE
from rulesets.asl.use.conditions import NIGHT
from rulesets.asl.use.firing import Firing
from rulesets.questions import Answer, Flag, Option, Question, whole
from rulesets.reasons import Change, Refusal, Why
from rulesets.situation import Missing, Situation, choices_of


class Terrain(NamedTuple):
    tem: int
    indirect: int  # the TEM against a mortar, where there is no Air Burst
    rule: str
    words: str


# fmt: off
IN_HEX = {
    "Open Ground":     Terrain(0,  0, "B1.1",  "open open-ground in-the-open road og"),
    "woods":           Terrain(1,  1, "B13.3", "woods wood forest trees"),
    "wooden building": Terrain(2,  2, "B23.3", "wooden-building wood-building wooden-house wooden"),
    "stone building":  Terrain(3,  3, "B23.3", "stone-building stone-house stone"),
    "wooden rubble":   Terrain(2,  2, "B24.3", "wooden-rubble wood-rubble"),
    "stone rubble":    Terrain(3,  3, "B24.3", "stone-rubble"),
    "brush":           Terrain(0,  0, "B12",   "brush"),
    "orchard":         Terrain(0,  0, "B14",   "orchard"),
    "grain":           Terrain(0,  0, "B15",   "grain grainfield wheat"),
    "marsh":           Terrain(0,  0, "B16",   "marsh"),
    "crag":            Terrain(1,  1, "B17",   "crag"),
    "graveyard":       Terrain(1,  1, "B18",   "graveyard cemetery"),
}
HEXSIDES = {
    "wall":            Terrain(2,  1, "B9.3",  "wall stone-wall"),
    "bocage":          Terrain(2,  1, "B9.3",  "bocage"),
    "hedge":           Terrain(1,  0, "B9.3",  "hedge"),
}
HOLES = {
    "shellhole":       Terrain(1,  1, "B2.3",  "shellhole shell-hole"),
    "foxhole":         Terrain(2,  2, "B27",   "foxhole entrenched entrenchment dug-in"),
    "trench":          Terrain(2,  2, "B27",   "trench trenches"),
}
# fmt: on
AIR_BURST: Change = (-1, Why("Air Burst", "B13.3"))
HINDERING = ("brush", "orchard", "grain", "marsh", "crag", "graveyard")  # +1 for each hex in between
SMOKES = {"Smoke": 3, "Dispersed Smoke": 2, "WP": 2, "Dispersed WP": 1}
OFFERED = ("woods", "wooden building", "stone building", "wall", "hedge", "foxhole")
COVERED = ("woods", "building", "rubble")
BLOCKED_AT = 6


def _answers(table: dict[str, Terrain]) -> list[Answer]:
    return [Answer(name, row.words, f"Cover: {name}" if name in OFFERED else "") for name, row in table.items()]


def _smokes(prefix: str) -> list[Answer]:
    return [Answer(name, f"{prefix}-{name.lower().replace(' ', '-')}") for name in SMOKES]


UNSAID = (Answer("building", "building house"), Answer("rubble", "rubble"))  # wooden or stone is yet to be said
GROUND: Question[str] = Question(
    "ground", "What terrain is the target in?", *_answers(IN_HEX), *UNSAID, default="Open Ground"
)
HEXSIDE: Question[str] = Question("hexside", "", *_answers(HEXSIDES))
HOLE: Question[str] = Question("hole", "", *_answers(HOLES))
HEIGHT = Flag("height-advantage uphill on-a-hill on-hill higher-up")
WRECK = Flag("wreck")
FORTIFIED = Flag("fortified")
BYPASS = Flag("bypass in-bypass")
EMPLACED = Flag("emplaced", "The target Gun is Emplaced")
HULL_DOWN = Flag("hull-down hd", "The target is Hull Down")
IN_SMOKE: Question[str] = Question("in-smoke", "", *_smokes("in"))
TEM: Option[int] = Option("tem", "The target's TEM", whole(0, 9), "+1", write="{:+}".format)
FLOORS: Option[int] = Option("floors-above", "Floors above a mortar's target", whole(0, 3), "1")
HINDRANCE: Option[int] = Option("hindrance", "What is the Hindrance in between?", whole(0, 20), "2").offered(
    "There is a Hindrance"
)
OF_TARGET: tuple[Question[Any], ...] = (
    *(GROUND, HEXSIDE, HOLE, HEIGHT, WRECK, FORTIFIED, BYPASS, EMPLACED, HULL_DOWN, IN_SMOKE, TEM, FLOORS, HINDRANCE),
)

PLACE: Question[str] = Question(
    "place",
    "Where is the firer?",
    Answer("woods", "from-woods", "The firer is in woods"),
    Answer("building", "from-building", "The firer is in a building"),
    Answer("rubble", "from-rubble"),
    Answer("entrenchment", "from-foxhole"),
    Answer("stream", "from-stream from-shallow-stream"),
    Answer("hull-down", "from-hull-down firer-hull-down"),
    Answer("open", "from-open"),
)
UPPER_FLOOR = Flag("from-upper-floor upper-floor upstairs from-upstairs from-upper-level")
FROM_SMOKE: Question[str] = Question("from-smoke", "", *_smokes("from"))
TWO_LEVELS_UP = Flag("two-levels-up")
DESPERATION = Flag("desperation desperate")
OF_FIRER: tuple[Question[Any], ...] = (PLACE, UPPER_FLOOR, FROM_SMOKE, DESPERATION)


class Cover(NamedTuple):
    tem: Change | None  # the best positive TEM, since they do not add up
    others: list[Change]  # a mortar's Air Burst, and the floors above
    open_ground: bool
    hull_down: bool

    @property
    def changes(self) -> list[Change]:
        return [self.tem, *self.others] if self.tem else self.others


def implied_target(situation: Situation) -> Kind | None:
    if HULL_DOWN in situation:
        return "afv"
    if EMPLACED in situation:
        return "gun"
    return "infantry" if HOLE in situation else None


def place_of(terrain: str) -> str:
    """What a firer's terrain amounts to."""
    sort = terrain.rpartition(" ")[2]
    others = {"foxhole": "entrenchment", "trench": "entrenchment", "wall": "hull-down", "bocage": "hull-down"}
    return sort if sort in COVERED else others.get(sort, "open")


def ground(situation: Situation) -> str:
    """The terrain that the target's hex gives it."""
    name = situation.ask(GROUND)
    if GROUND not in situation and situation.peek(RANGE) == 0 and situation.peek(PLACE) in COVERED:
        name = situation.ask(PLACE)  # they share the hex
    if name in ("building", "rubble"):
        choices = [choice for choice in choices_of(GROUND) if choice.facts[GROUND].endswith(f" {name}")]
        raise Missing(GROUND, choices, f"Is the {name} wooden or stone?")
    if place_of(name) in ("woods", "building") and situation.get(BYPASS):
        situation.remark("a unit in Bypass has no cover from the woods or building", "A4.34")
        return "Open Ground"
    if name == "grain" and _out_of_season(situation):
        situation.remark("grain stands only from June to September", "B15")
        return "Open Ground"
    return name


def _out_of_season(situation: Situation) -> bool:
    _, month = situation.get(DATE) or (None, None)
    return month is not None and not 6 <= month <= 9


def cover(situation: Situation, weapon: Counter, aimed_at: Target, ordnance: bool, area: bool, placed: bool) -> Cover:
    indirect, name = weapon.kind in MORTAR, ground(situation)
    hexside = situation.wish(HEXSIDE)
    if placed and hexside:
        situation.remark("a Placed DC ignores a wall or hedge", "A23.1")
        hexside = None
    behind_wall = ordnance and hexside in ("wall", "bocage")
    hull_down = aimed_at.is_vehicle and not indirect and (situation.ask(HULL_DOWN) or behind_wall)
    if hull_down and not ordnance:
        situation.remark("Hull Down stops only the hits of ordnance", "D4.2")
        hull_down = weapon.kind != "FT"  # it still spares a truck from being immobilized by an Unlikely Kill
    elif hull_down and not area:
        situation.remark("Hull Down: only a turret hit counts, and there is no TEM", "D4.2")
        return Cover(None, [], open_ground=False, hull_down=True)
    elif hull_down:
        situation.remark("Hull Down: only a turret hit counts, and what makes it Hull Down gives no TEM", "C3.331")
        hexside = None if behind_wall else hexside
    elif aimed_at.is_vehicle and situation.get(HULL_DOWN):
        situation.remark("nothing is Hull Down to a mortar", "D4.2")

    if name in HINDERING:
        no_tem = "" if IN_HEX[name].tem else "has no TEM, and "
        situation.remark(f"{name} {no_tem}hinders only fire that passes through it", IN_HEX[name].rule)
    air_burst = indirect and name == "woods" and weapon.air_bursts and _feels_air_bursts(situation, aimed_at)
    options = list(_positive_tem(situation, aimed_at, "Open Ground" if air_burst else name, hexside, indirect))
    best = max(options, key=lambda change: change[0], default=None)
    if len(options) > 1:
        _, alternative = options[-1]  # any but the hex's own terrain, which comes first
        situation.remark("those TEM do not add up, so the target takes the best", alternative.rule)
    others: list[Change] = [AIR_BURST] if air_burst else []
    if indirect and name.endswith("building") and (floors := situation.get(FLOORS)):
        others.append((floors, Why("floors above", "B23.32")))
    return Cover(best, others, name == "Open Ground" and not (best or hexside), hull_down)


def _feels_air_bursts(situation: Situation, aimed_at: Target) -> bool:
    return aimed_at.kind != "afv" or aimed_at.open_topped or crew_exposed(situation, aimed_at)


def _positive_tem(
    situation: Situation, aimed_at: Target, name: str, hexside: str | None, indirect: bool
) -> Iterator[Change]:
    if (typed := situation.get(TEM)) is not None:
        if typed:
            yield typed, Why("your TEM", "A7.6")
        return
    hole = None if aimed_at.is_vehicle else situation.wish(HOLE)
    for label, row in ((name, IN_HEX[name]), (hexside, HEXSIDES.get(hexside or "")), (hole, HOLES.get(hole or ""))):
        if label and row and (tem := row.indirect if indirect else row.tem):
            fortified = label.endswith("building") and situation.get(FORTIFIED)
            yield (tem + 1, Why(f"Fortified {label}", "B23.3")) if fortified else (tem, Why(label, row.rule))
    if situation.get(HEIGHT) and not indirect:
        yield 1, Why("Height Advantage", "B10.31")
    if aimed_at.is_vehicle:
        return
    if situation.get(WRECK):
        if situation.peek(RANGE) == 0:
            situation.remark("a wreck or AFV is no cover against fire from its own Location", "D9.3")
        else:
            yield 1, Why("wreck or AFV", "D9.3")
    emplaced = situation.ask(EMPLACED) if aimed_at.kind == "gun" else situation.get(EMPLACED)
    if emplaced:
        if aimed_at.counter and aimed_at.counter.kind == "RCL":
            situation.remark("a RCL is never Emplaced", "C11.3")
        elif situation.get(HAZARDOUS):
            situation.remark("a Gun that is being pushed is no longer Emplaced", "C11.3")
        else:
            yield 2, Why("Emplaced", "C11.2")


def gives_heat_a_target(situation: Situation) -> bool:
    return situation.get(HEXSIDE) == "wall" or place_of(ground(situation)) in ("building", "rubble")


def hindrances(situation: Situation) -> list[Change]:
    """Those that take FFMO away, which night does not."""
    found: list[Change] = []
    if hindrance := situation.wish(HINDRANCE):
        found.append((hindrance, Why("Hindrance", "A6.7")))
    if smoke := situation.get(FROM_SMOKE):
        found.append((SMOKES[smoke] + 1, Why(f"firing out of {smoke}", "A24.2")))
    if (smoke := situation.get(IN_SMOKE)) and not (FROM_SMOKE in situation and situation.peek(RANGE) == 0):
        found.append((SMOKES[smoke], Why(f"{smoke} on the way, or in the target's hex", "A24.2")))
    return found


def visibility(situation: Situation) -> list[Change]:
    """Every Hindrance, night included."""
    found = hindrances(situation) + night(situation)
    if sum(change for change, _ in found) >= BLOCKED_AT:
        why = Why(f"Hindrances of {BLOCKED_AT} or more block the LOS", "B.10")
        raise Refusal("No LOS", why, "It needs a clearer line of sight.")
    return found


def night(situation: Situation) -> list[Change]:
    if not situation.ask(NIGHT):
        return []
    name = situation.ask(GROUND)
    towers = (name in ("woods", "orchard") or name.endswith("building")) and not situation.get(UPPER_FLOOR)
    higher = situation.get(HEIGHT)
    if towers or higher or situation.peek(RANGE) == 0 or situation.peek(HEXSIDE) == "bocage":
        text = "night adds nothing in the same hex, behind bocage, or where the target's hex rises a level higher"
        return [(0, Why(text, "E1.7"))]
    return [(1, Why("night", "E1.7"))]


def firer_place(situation: Situation) -> str | None:
    """In the same hex, the firer stands in the target's terrain."""
    if situation.peek(RANGE) == 0 and PLACE not in situation:
        return place_of(situation.ask(GROUND))
    return situation.wish(PLACE) or ("building" if situation.get(UPPER_FLOOR) else None)


def in_cover(situation: Situation) -> bool:
    return firer_place(situation) in COVERED


def has_backblast(situation: Situation, weapon: Counter) -> bool:
    """Whether it has one, and is where that matters (C13.8)."""
    blasts = weapon.kind in ("PF", "BAZ", "PSK") or is_light_rcl(weapon)
    return blasts and firer_place(situation) in ("building", "rubble")


def _barred_from_its_place(situation: Situation, firing: Firing) -> Why | None:
    weapon = firing.weapon
    if firing.vehicle:
        if weapon.ma_mount == "bow" and not firing.is_ma and situation.get(PLACE) == "hull-down":
            return Why("a bow weapon, unless it is the MA, cannot fire over what makes it Hull Down", "D4.223")
    elif weapon.kind == "RCL":
        if not is_light_rcl(weapon) and firer_place(situation) in ("building", "rubble", "entrenchment"):
            return Why("a RCL never fires from a building, rubble or an entrenchment", "C12.23")
    elif weapon.kind in MORTAR and firer_place(situation) == "building":
        return Why("a mortar cannot fire from inside a building", "B23.423")
    elif not weapon.sw and weapon.type and not _fits_indoors(weapon):
        if firer_place(situation) == "rubble":
            return Why("only a small Gun, or an AT or INF Gun that is not large, fits in rubble", "C2.7")
        if firer_place(situation) == "building":
            situation.remark("a Gun of this size can be in a building only if that is Fortified", "C2.7")
    return None


def _fits_indoors(gun: Counter) -> bool:
    return gun.size > 0 or (gun.size == 0 and gun.type in ("AT", "INF"))


def check_place(situation: Situation, firing: Firing) -> None:
    weapon = firing.weapon
    if why := _barred_from_its_place(situation, firing):
        raise Refusal("Cannot fire from there", why, "It needs another Location.")
    blasts = weapon.kind in ("PF", "BAZ", "PSK", "RCL")
    if blasts and situation.peek(RANGE) in (0, 1) and situation.get(TWO_LEVELS_UP):
        why = Why("a backblast weapon cannot fire two levels up in the same or an adjacent hex", "C13.8")
        raise Refusal("Cannot fire that steeply", why, "It needs a target that is lower, or further away.")
    if not has_backblast(situation, weapon):
        return
    if situation.get(DESPERATION):
        text = "in Desperation, all in the firer's Location take the 1 FP column, with the coloured die as the DR"
        situation.remark(text, "C13.81")
    elif firing.pinned or situation.get(UPPER_FLOOR):
        why = Why("pinned, or on an upper floor, a backblast weapon fires only in Desperation", "C13.8")
        raise Refusal("Cannot fire safely from there", why, "Say desperation to risk it.")
