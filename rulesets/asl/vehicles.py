"""A21.21-.22: manning a vehicle that is not the crew's own, or with troops who are not its crew."""

from typing import Literal

from rulesets.asl import nationality
from rulesets.asl.counters import Counter
from rulesets.asl.firing import Firing
from rulesets.asl.units import Unit, crew_kind
from rulesets.asl.vehicle_weapons import arm, ma_of
from rulesets.asl.whose import Whose
from rulesets.house import reading
from rulesets.odds import outcomes, settled
from rulesets.questions import Answer, Question, Roll
from rulesets.ruling import Number, Ruling, Why
from rulesets.situation import Situation

Crew = Literal["vehicle crew", "infantry crew", "HS", "lone SMC"]

CE: Question[bool] = Question(
    "Is the crew exposed?",
    Answer(True, "ce crew-exposed not-bu", "CE"),
    Answer(False, "bu buttoned-up buttoned not-ce", "BU"),
    default=False,
    assumed="not CE",
)
START = Roll("start", "A vehicle's start dr", "4")


def man(situation: Situation, ruling: Ruling, user: Unit, vehicle: Counter, whose: Whose) -> None:
    if not vehicle.armed:
        _temporary_driver(ruling, user, vehicle)
        return
    crew = _manned_by(situation, ruling, user, vehicle, whose)
    manned = Firing(user, vehicle, whose, _steps(situation, ruling, crew, whose))
    arm(situation, ruling, manned, _may_fire(situation, ruling, crew, vehicle))

    mp, red, moves = Number(vehicle.mp) if vehicle.mp else None, [], "printed MP"
    if crew == "vehicle crew":
        red = [Why("a captured vehicle's MP are red", "A21.22")] if whose.captured else []
    elif crew == "lone SMC" and situation.ask(CE):
        mp, moves = Number(vehicle.mp, (-(vehicle.mp or 0), Why("Immobile while he is CE", "A21.22"))), "Immobile"
    elif crew == "lone SMC":
        ruling.remark("a lone SMC moves or fires in a Player Turn, never both", "A21.22")
        ruling.remark("a lone SMC has the printed MP and no start dr", "A21.22", "reading")
    else:
        mp = Number(vehicle.mp, (-vehicle.mp / 2, Why(f"halved for the {crew}", "A21.22"))) if vehicle.mp else None
        moves = "half MP"
        ruling.remark("half MP is not rounded, and is red only if printed red", "A21.22", "reading")
    ruling.put("mp", mp)
    _red_mp(ruling, vehicle, *red)
    ruling.put("start_drm", None)
    if not (ruling.refused or ruling.values.get("weapon")):
        ruling.verdict += f"; {_mp(ruling, moves)}"
    if crew in ("infantry crew", "HS"):
        _start(situation, ruling, user)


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


def _may_fire(situation: Situation, ruling: Ruling, crew: Crew, vehicle: Counter) -> list[str]:
    weapons, whys = {ma_of(vehicle), *vehicle.mgs}, []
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


def _red_mp(ruling: Ruling, vehicle: Counter, *made_red: Why) -> None:
    red = vehicle.red_mp or bool(made_red)
    check = [Why("roll a DR at each start: 12 immobilizes", "D2.51")] if red else []
    ruling.put("red_mp", red, *made_red, *check, printed=vehicle.red_mp)


def _mp(ruling: Ruling, unknown: str) -> str:
    mp, red = ruling.values["mp"], ruling.values["red_mp"]
    return f"{mp} {'red ' if red else ''}MP" if mp else f"{unknown}{', red' if red and mp is None else ''}"


def _start(situation: Situation, ruling: Ruling, user: Unit) -> None:
    """Before each start: 4 or less moves, 5 stalls, 6 or more bogs."""
    drm = Number(0, *filter(None, [nationality.start_drm(situation, user)]))
    ruling.put("start_drm", drm, Why("before each start a Final dr of 4 or less moves, 5 stalls, 6+ bogs", "A21.22"))

    def start(situation: Situation) -> str:
        final = situation.roll(START, 6) + drm.total
        return "moves" if final <= 4 else "stalls" if final == 5 else "bogs"

    results = outcomes(start, situation)
    if result := settled(results):
        ruling.put("start", result)
        if result == "stalls":
            ruling.put("start", result, Why("no movement this phase, yet it counts as having moved", "A21.22"))
        ruling.verdict = f"Start dr {situation.ask(START)[0]}: it {result}. {ruling.verdict}"
    else:
        ruling.odds |= results
        ruling.verdict += (
            "" if ruling.refused or ruling.values.get("weapon") else f", starts on {4 - drm.total} or less"
        )
        ruling.await_roll(START, "start dr", "To move, first roll the start dr (--start).")
