"""A21.21-.22: manning a vehicle that is not the crew's own, or with troops who are not its crew."""

from typing import Literal

from rulesets.asl import nationality, shot
from rulesets.asl.breakdown import lowerings
from rulesets.asl.conditions import MODE, RANGE, ROLL, TARGET
from rulesets.asl.counters import Counter
from rulesets.asl.firing import Firing
from rulesets.asl.repair import REPAIR
from rulesets.asl.units import Unit, crew_kind
from rulesets.asl.whose import Whose
from rulesets.house import reading
from rulesets.odds import chance, outcomes, settled
from rulesets.questions import Answer, Question, Roll, listing
from rulesets.ruling import Number, Refusal, Ruling, Why
from rulesets.situation import Situation

Crew = Literal["vehicle crew", "infantry crew", "HS", "lone SMC"]

CE: Question[bool] = Question(
    "Is the crew exposed?",
    Answer(True, "ce crew-exposed", "CE"),
    Answer(False, "bu buttoned-up buttoned not-ce", "BU"),
    default=False,
    assumed="not CE",
)
FIRES: Question[str] = Question(
    "Which weapon fires?",
    Answer("ma", "ma main-armament"),
    Answer("bmg", "bmg"),
    Answer("cmg", "cmg coax"),
    Answer("aamg", "aamg"),
)
START = Roll("start", "A vehicle's start dr", "4")


def man(situation: Situation, ruling: Ruling, user: Unit, vehicle: Counter, whose: Whose) -> None:
    if not vehicle.armed:
        _temporary_driver(ruling, user, vehicle)
        return
    crew = _manned_by(situation, ruling, user, vehicle, whose)
    steps = _steps(situation, ruling, crew, whose)
    immobile = crew == "lone SMC" and situation.ask(CE)
    may_fire = _may_fire(situation, ruling, crew, vehicle)
    _weapons(situation, ruling, Firing(user, vehicle, whose, steps), may_fire)

    mp = Number(vehicle.mp) if vehicle.mp else None
    if immobile:
        mp = Number(vehicle.mp, (-(vehicle.mp or 0), Why("Immobile while a lone SMC is CE", "A21.22")))
    elif crew == "lone SMC":
        ruling.remark("a lone SMC moves or fires in a Player Turn, never both", "A21.22")
        ruling.remark("a lone SMC has the printed MP and no start dr", "A21.22", "reading")
    elif crew != "vehicle crew" and vehicle.mp and mp:
        mp.add(-vehicle.mp / 2, Why(f"halved for {'a' if crew == 'HS' else 'an'} {crew}", "A21.22"))
        if vehicle.mp % 2:
            ruling.remark("half MP keeps its half", "A21.22", "reading")
    ruling.put("mp", mp)
    red = [Why("a captured vehicle's MP are red", "A21.22")] if crew == "vehicle crew" and whose.captured else []
    _red_mp(ruling, vehicle, *red)

    rolls_to_start = crew in ("infantry crew", "HS")
    moves = "Immobile" if immobile else _mp(ruling, "half MP" if rolls_to_start else "printed MP")
    if not ruling.values.get("weapon"):
        ruling.verdict += f"; {moves}"
    if rolls_to_start:
        _start(situation, ruling, user)
    else:
        ruling.put("start_drm", None)


def _temporary_driver(ruling: Ruling, user: Unit, vehicle: Counter) -> None:
    ruling.put("may_fire", [])
    ruling.put("mp", Number(vehicle.mp) if vehicle.mp else None)
    _red_mp(ruling, vehicle)
    ruling.put("start_drm", None)
    ruling.verdict = f"Can drive: {_mp(ruling, 'printed MP')}, no start dr"
    if user.mmc:
        ruling.remark("a MMC gives an unarmed vehicle a driver at no cost", "A21.21")
    else:
        ruling.remark("the SMC is removed until the vehicle is re-crewed or Abandoned", "A21.21")
    ruling.remark("it may drive out of a Melee", "A11.71")


def _manned_by(situation: Situation, ruling: Ruling, user: Unit, vehicle: Counter, whose: Whose) -> Crew:
    size = crew_kind(situation, user)
    if size == "vehicle-crew":
        return "vehicle crew"
    if size == "hs" and whose.relation == "own" and "Carrier" in vehicle.name:
        situation.assume("the HS is the Carrier's own")
        ruling.remark("a Carrier's own HS is its vehicle crew", "D6.82")
        return "vehicle crew"
    ruling.remark("a temporary crew leaves as the units that went in", "A21.22", "qa")
    if size == "squad":
        ruling.remark("one HS of the squad goes in, and one stays out", "A21.22")
    if size:
        return "infantry crew" if size == "infantry-crew" else "HS"
    if user.lone_smc:
        return "lone SMC"
    ruling.remark("SMC together count as a HS, or as an infantry crew if all are heroes", "A21.22")
    return "HS" if user.leaders else "infantry crew"


def _steps(situation: Situation, ruling: Ruling, crew: Crew, whose: Whose) -> list[Why]:
    if whose.captured and whose.why:
        return [whose.why, Why("manned by a HS", "A21.22")] if crew == "HS" else [whose.why]
    if crew == "vehicle crew":
        return []
    steps = [Why("not a vehicle crew", "A21.22", "qa")]
    if crew == "HS" and reading(situation, ruling, "own-hs-doubled"):
        steps.append(Why("manned by a HS", "A21.22", "reading"))
    return steps


def _ma(vehicle: Counter) -> str:
    """A MG that is the MA goes by its position."""
    return vehicle.ma.lower() if vehicle.ma.lower() in vehicle.mgs else "ma"


def _may_fire(situation: Situation, ruling: Ruling, crew: Crew, vehicle: Counter) -> list[str]:
    weapons, whys = {_ma(vehicle), *vehicle.mgs}, []
    if crew == "lone SMC" and situation.ask(CE):
        weapons &= {"aamg"}
        whys = [Why("a lone SMC who is CE has only the AAMG, at full firepower", "A21.22")]
    elif crew == "lone SMC":
        weapons &= {"cmg", "ma"} if vehicle.one_man_turret else {"bmg", "cmg"}
        choice = "the CMG or MA of a one-man turret" if vehicle.one_man_turret else "the BMG or the CMG"
        whys = [Why(f"a lone SMC who is not CE fires {choice}, at full firepower", "A21.22")]
    elif vehicle.one_man_turret and situation.ask(CE):
        weapons -= {"cmg", "ma"}
        whys = [Why("a one-man turret fires neither MA nor CMG while CE", "D1.322")]
    ruling.put("may_fire", sorted(weapons), *whys)
    return sorted(weapons)


def _weapons(situation: Situation, ruling: Ruling, manned: Firing, may_fire: list[str]) -> None:
    """The numbers are the MA's, unless another weapon is named, or a shot is taken that the MA cannot take."""
    vehicle, ma = manned.weapon, _ma(manned.weapon)
    main = manned._replace(weapon=vehicle._replace(kind=_ma_kind(vehicle), mounted=True))
    # D3.5, D3.7: the printed ROF and B# are the MA's alone.
    other = manned._replace(weapon=Counter("MG", "MG", breakdown=12, mounted=True), secondary=True)
    shooting = any(question in situation for question in (ROLL, TARGET, RANGE, MODE, REPAIR))
    fires = {"ma": ma}.get(situation.get(FIRES) or "", situation.get(FIRES))
    if not fires and (ma in may_fire or shooting):
        fires = ma if ma in may_fire or not may_fire else may_fire[0]
    if fires and fires not in may_fire:
        names = listing([weapon.upper() for weapon in may_fire] or ["nothing"], "or")
        why = Why(f"this crew of this vehicle may fire {names}", "A21.22")
        raise Refusal(f"Cannot fire the {fires.upper()}", why, "Name a weapon that it may fire, or change the crew.")
    if fires:
        shot.use(situation, ruling, main if fires == ma else other)
        ruling.understood += f"; firing the {fires.upper()}" if fires != ma else ""

    if set(may_fire) - {ma, "ma"}:
        ruling.put("mg_breakdown", Number(12, *lowerings(situation, ruling, other)))
    else:
        ruling.put("mg_breakdown", ruling.values.get("breakdown") if main.weapon.kind == "MG" else None)
    if not fires:
        mg = ruling.values["mg_breakdown"]
        limits = f"B{mg}{' X12' if mg != 12 else ''}"
        ruling.verdict = (
            f"Can fire {listing(may_fire, 'or').upper().replace('OR', 'or')}: {limits}" if mg else "No fire"
        )


def _ma_kind(vehicle: Counter) -> str:
    if vehicle.ma.endswith("MG"):
        return "MG"
    if vehicle.ma in ("ATR", "DC"):
        return vehicle.ma
    if vehicle.ma.startswith(("BF", "SF", "TF")):
        return "FT"
    return "mortar" if vehicle.min_range else "Gun"


def _red_mp(ruling: Ruling, vehicle: Counter, *made_red: Why) -> None:
    red = vehicle.red_mp or bool(made_red)
    check = [Why("roll a DR at each start: 12 immobilizes", "D2.51")] if red else []
    ruling.put("red_mp", red, *made_red, *check, printed=vehicle.red_mp)


def _mp(ruling: Ruling, unknown: str) -> str:
    mp, red = ruling.values["mp"], ruling.values["red_mp"]
    return f"{mp} {'red ' if red else ''}MP" if mp else f"{unknown}{', red' if red else ''}"


def _start(situation: Situation, ruling: Ruling, user: Unit) -> None:
    """Before each start: 4 or less moves, 5 stalls, 6 or more bogs."""
    drm = Number(0, *filter(None, [nationality.start_drm(situation, user)]))
    ruling.put("start_drm", drm, Why("before each start a Final dr of 4 or less moves, 5 stalls, 6+ bogs", "A21.22"))

    def start(situation: Situation) -> str:
        final = situation.roll(START, 6) + drm.total
        return "moves" if final <= 4 else "stalls" if final == 5 else "bogs"

    results = outcomes(start, situation)
    if result := settled(results):
        stalls = [Why("no movement this phase, yet it counts as having moved", "A21.22")] * (result == "stalls")
        ruling.put("start", result, *stalls)
        ruling.verdict = f"Start dr {situation.ask(START)[0]}: it {result}. {ruling.verdict}"
    else:
        ruling.odds |= {key: chance(results, key.__eq__) for key in ("moves", "stalls", "bogs")}
        ruling.verdict += "" if ruling.values.get("weapon") else f", starts on {4 - drm.total} or less"
        ruling.await_roll(START, "start dr", "To move, first roll the start dr (--start).")
