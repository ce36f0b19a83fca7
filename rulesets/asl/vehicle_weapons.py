"""D3.5, D3.7: a vehicle's MA has the printed ROF and B#, and its other weapons are B12 with no Multiple ROF."""

from rulesets.asl import shot
from rulesets.asl.breakdown import lowerings
from rulesets.asl.conditions import MODE, RANGE, ROLL, STATE, STATES, TARGET
from rulesets.asl.counters import Counter
from rulesets.asl.firing import Firing
from rulesets.asl.repair import REPAIR
from rulesets.questions import Answer, Question, listing
from rulesets.ruling import Number, Refusal, Ruling, Why
from rulesets.situation import Situation

FIRES: Question[str] = Question(
    "Which weapon fires?",
    Answer("ma", "ma main-armament"),
    Answer("bmg", "bmg"),
    Answer("cmg", "cmg coax"),
    Answer("aamg", "aamg"),
)
OTHER_MG = Counter("MG", "MG", breakdown=12, mounted=True)


def ma_of(vehicle: Counter) -> str:
    """A MG that is the MA goes by its position."""
    return vehicle.ma.lower() if vehicle.ma.lower() in vehicle.mgs else "ma"


def arm(situation: Situation, ruling: Ruling, manned: Firing, may_fire: list[str]) -> None:
    vehicle, ma = manned.weapon, ma_of(manned.weapon)
    main = manned._replace(weapon=vehicle._replace(kind=_ma_kind(vehicle), mounted=True))
    other = manned._replace(weapon=OTHER_MG, secondary="mg")
    names = listing([weapon.upper() for weapon in may_fire] or ["nothing"], "or")

    mg_breakdown = Number(12, *lowerings(situation, ruling, other)) if set(may_fire) - {ma} else None
    ruling.put("mg_breakdown", mg_breakdown)
    ruling.verdict = f"Can fire {names}"
    if mg_breakdown:
        ruling.verdict += f": B{mg_breakdown.total} X12" if mg_breakdown.changes else ": B12"

    fires = _fires(situation, ma, may_fire)
    with ruling.refusable():
        if fires and fires not in may_fire:
            why = Why(f"this crew of this vehicle may fire {names}", "A21.22")
            raise Refusal(
                f"Cannot fire the {fires.upper()}", why, "Name a weapon that it may fire, or change the crew."
            )
        if fires == ma:
            shot.use(situation, ruling, main)
        elif fires:
            ruling.understood += f"; firing the {fires.upper()}"
            shot.use(situation, ruling, other._replace(secondary=fires))
    if not mg_breakdown and main.weapon.kind == "MG":
        ruling.put("mg_breakdown", ruling.values.get("breakdown"))

    for weapon in sorted({ma, *vehicle.mgs} - {fires}):
        if (state := situation.get(STATE if weapon == ma else STATES[weapon])) not in (None, "working"):
            ruling.verdict += f"; {weapon.upper()} {state}"
    if "removed" in (situation.get(STATE), ruling.after.get(STATE)):
        ruling.remark(
            "a vehicle whose MA is disabled is under Recall", "D3.7", "qa" if manned.whose.captured else "rule"
        )


def _fires(situation: Situation, ma: str, may_fire: list[str]) -> str | None:
    """The weapon that is named; else the MA; else, for a shot that the MA cannot take, a MG."""
    if named := situation.get(FIRES):
        return ma if named == "ma" else named
    if ma in may_fire:
        return ma
    if any(question in situation for question in (ROLL, TARGET, RANGE, MODE, REPAIR)):
        return may_fire[0] if may_fire else ma
    return None


def _ma_kind(vehicle: Counter) -> str:
    if vehicle.ma.endswith("MG"):
        return "MG"
    if vehicle.ma in ("ATR", "DC"):
        return vehicle.ma
    if vehicle.ma.startswith(("BF", "SF", "TF")):
        return "FT"
    return "mortar" if vehicle.min_range else "Gun"
