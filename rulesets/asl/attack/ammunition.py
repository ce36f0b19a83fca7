"""C8: which round is fired, and the Depletion Number that limits it."""

from typing import NamedTuple

from rulesets.asl.pieces.counters import MORTAR, SHAPED_CHARGE, Counter
from rulesets.asl.pieces.dates import DATE, THEATRE, Entry, entries
from rulesets.asl.pieces.piece import DEPLETIONS, OUT_OF, ROUNDS
from rulesets.asl.use.breakdown import in_shortage
from rulesets.asl.use.firing import Firing
from rulesets.questions import Answer, Flag, Question
from rulesets.reasons import Number, Refusal, Why
from rulesets.situation import Situation

AMMUNITION: Question[str] = Question(
    "ammunition",
    "Which ammunition?",
    Answer("AP", "ap armour-piercing", "Fire AP"),
    Answer("HE", "he high-explosive", "Fire HE"),
    Answer("HEAT", "heat", "Fire HEAT"),
    Answer("APCR", "apcr hvap", "Fire APCR"),
    Answer("APDS", "apds sabot", "Fire APDS"),
    Answer("smoke", "smoke", "Fire Smoke"),
    Answer("WP", "wp white-phosphorus", "Fire WP"),
)
ELITE_FORCE = Flag("elite-force elite-ammo", "An Elite force, for ammunition")
SMOKE = ("smoke", "WP")
ARMOUR_PIERCING = ("AP", "APCR", "APDS")
STICK_RANGE = 9


class Round(NamedTuple):
    name: str
    depletion: Number | None = None
    stick: bool = False  # the muzzle-loaded HEAT of a 37mm or 40mm Gun


def fired(situation: Situation, firing: Firing, at_armour: bool, area: bool) -> Round:
    """The round that was named, or else the ordinary one, which is never one that can run out (C2.21)."""
    weapon, said = firing.weapon, situation.wish(AMMUNITION)
    if said == "AP" and squeeze_bore(weapon):
        said = "APCR"
    if said:
        return _declared(situation, firing, said)
    if area:
        preferred = ["HE"]
    elif at_armour:
        preferred = ["AP", "APCR", "HEAT", "HE"]
    else:
        preferred = ["HE", "AP", "APCR", "HEAT"]
    spent = situation.get(OUT_OF) or ()
    left = [name for name in (*preferred, "smoke") if name not in spent]
    for name in left:
        if _may_be_unlimited(weapon, name) and (found := carried(situation, firing, name)) and not found.depletion:
            return found
    return _declared(situation, firing, preferred[0])


def squeeze_bore(weapon: Counter) -> bool:
    """C4.3, C7.32: the 28LL and 40LL, whose only armour-piercing round is APCR."""
    return weapon.barrel == "LL" and weapon.no_ap and "APCR" in weapon.ammo.split(";")


def _may_be_unlimited(weapon: Counter, name: str) -> bool:
    listed = _listed(weapon, name)
    return any(not entry.value for entry in listed) if listed else _standard(weapon, name)


def _declared(situation: Situation, firing: Firing, name: str) -> Round:
    if name in situation.ask(OUT_OF):
        why = Why(f"it has run out of {name} for the rest of the scenario", "C8.9")
        raise Refusal(f"No {name} is left", why, "Name another round.")
    if not (found := carried(situation, firing, name)):
        when = " at this date or in this theatre" if _listed(firing.weapon, name) else ""
        fix = "Name another round, or give the Depletion Number that its counter prints, as in A5."
        why = Why("a weapon fires only the rounds that it lists", "C2.21" if name in ("AP", "HE") else "C8.1")
        raise Refusal(f"It has no {name}{when}", why, fix)
    return found


def carried(situation: Situation, firing: Firing, name: str) -> Round | None:
    """The round, if the weapon has it in this scenario."""
    weapon = firing.weapon
    stick = name == "HEAT" and "stick-HEAT" in weapon.ammo
    if corrected := dict(situation.peek(DEPLETIONS) or ()).get(name):
        situation.ask(DEPLETIONS)
        return Round(name, _depletion(situation, firing, corrected), stick)
    if not (listed := _listed(weapon, name)):
        if _standard(weapon, name):
            return Round(name)
        if weapon.type or weapon.kind not in ("Gun", "RCL", *MORTAR) or (weapon.kind in MORTAR and name not in SMOKE):
            return None
        situation.assume(f"{name} that cannot run out (or give its Depletion Number, as in A5)")
        return Round(name)
    if not (entry := _in_force(situation, firing, listed)):
        return None
    return Round(name, _depletion(situation, firing, int(entry.value)) if entry.value else None, stick)


def _listed(weapon: Counter, name: str) -> list[Entry]:
    return [e for e in entries(weapon.ammo) if e.name.removeprefix("stick-") == name and e.limit != "SA"]


def _standard(weapon: Counter, name: str) -> bool:
    if weapon.kind in SHAPED_CHARGE:
        return name == "HEAT"
    if weapon.kind not in ("Gun", "RCL", *MORTAR):
        return name == ("HE" if weapon.kind == "MOL-P" else "AP")
    return (name == "AP" and not weapon.no_ap and weapon.kind not in MORTAR) or (name == "HE" and not weapon.no_he)


def _in_force(situation: Situation, firing: Firing, listed: list[Entry]) -> Entry | None:
    here = [entry for entry in listed if _within_limit(situation, firing, entry.limit)]
    if not any(entry.period for entry in here) or situation.wish(DATE) is not None:
        return next((entry for entry in here if entry.in_period(situation)), None)
    latest = here[-1]
    situation.assume(f"{latest.name} as in {latest.period.strip('.').replace('..', ' to ')} (or give the date)")
    return latest


def _within_limit(situation: Situation, firing: Firing, limit: str) -> bool:
    if limit in ("ETO", "PTO", "Burma"):
        theatre = situation.ask(THEATRE)
        return limit == theatre or (limit, theatre) == ("PTO", "Burma")
    return not limit or firing.user.of(limit) or firing.weapon.country == limit


def _depletion(situation: Situation, firing: Firing, printed: int) -> Number:
    number = Number(printed)
    if situation.ask(ELITE_FORCE):
        if firing.whose.captured:
            number.add(0, Why("a captor's Elite status does not raise it", "C8.2", "reading"))
        else:
            number.add(1, Why("an Elite force", "C8.2"))
    if in_shortage(situation, firing):
        number.add(-1, Why("Ammunition Shortage", "A19.131"))
    return number


def against_armour(weapon: Counter) -> list[str]:
    """The rounds that it may have for a vehicle."""
    return [name for name in ROUNDS if name not in SMOKE and (_listed(weapon, name) or _standard(weapon, name))]
