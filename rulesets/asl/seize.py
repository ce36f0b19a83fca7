"""Can this unit take that equipment, destroy it or strip it, and on what roll?"""

from fractions import Fraction
from typing import Any

from rulesets.asl.dice import ROLL
from rulesets.asl.pieces.armament import armament, ma_position, scroungeable
from rulesets.asl.pieces.corrections import CORRECTIONS
from rulesets.asl.pieces.counters import Counter
from rulesets.asl.pieces.dates import DATE
from rulesets.asl.pieces.equipment import EQUIPMENT, equipment
from rulesets.asl.pieces.nations import NATION, OWNER, nation_of
from rulesets.asl.pieces.piece import (
    A_WRECK,
    BOGGED,
    BURNING,
    DEPLETIONS,
    IMMOBILIZED,
    LOW_AMMO,
    OUT_OF,
    SCROUNGED,
    STATE,
    STATES,
    WHOSE,
    WRECKED,
    Piece,
    piece,
    slot,
)
from rulesets.asl.pieces.units import CLASS, UNIT, unit
from rulesets.asl.take import denial, recovery, vehicles
from rulesets.asl.take.attempt import ABANDONED, ACTION, Action, Attempt, Automatic
from rulesets.asl.take.close_combat import AMBUSH, ENGINEER
from rulesets.asl.take.escorts import ESCORT
from rulesets.asl.use.conditions import BERSERK, BROKEN, CX, NIGHT, PINNED
from rulesets.asl.use.manning import FIRES
from rulesets.asl.use.whose import likely_owners, whose
from rulesets.asl.vehicle import wreck
from rulesets.asl.weapon import gone
from rulesets.house import HOUSE
from rulesets.odds import settled
from rulesets.questions import Question
from rulesets.reasons import Refusal, Why
from rulesets.ruling import Ruling
from rulesets.situation import ROLL_ALL, Situation
from rulesets.topic import Topic

DOING = {"take": "taking", "destroy": "destroying", "malfunction": "malfunctioning", "scuttle": "wrecking"}
KEPT: tuple[Question[Any], ...] = (WHOSE, LOW_AMMO, OUT_OF, DEPLETIONS, BOGGED)


def seize(situation: Situation, ruling: Ruling) -> None:
    owners = likely_owners(situation)
    counter = equipment(situation, owners)
    nation, action = nation_of(situation, NATION), situation.ask(ACTION)
    anyone = f"{nation.name} Infantry" if nation else "Any Infantry"
    taker = unit(situation) if UNIT in situation else anyone
    # Its state goes with it to its new owner.
    found = piece(situation, counter, owners)
    for kept in KEPT:
        situation.get(kept)
    state = "" if found.state() == "working" else f" ({found.state()})"
    ruling.understood = f"{taker}, {DOING.get(action, 'scrounging')} the {counter.title}{state}"
    ruling.put("automatic", False)
    if found.state() == "removed" and not found.vehicle:
        raise gone()

    in_close_combat = action == "destroy" and FIRES not in situation
    if action == "scrounge":
        _scrounge(situation, ruling, counter, found)
    elif found.burning or (found.wrecked and not in_close_combat):
        raise wreck()
    elif action == "scuttle" and found.vehicle:
        _report(ruling, denial.scuttle(situation))
        ruling.things = [found._replace(wrecked=True)]
    elif action != "take" and (not found.vehicle or action == "malfunction" or FIRES in situation):
        _spoil(situation, ruling, counter, found, "destroy" if action == "scuttle" else action)
    else:
        _take(situation, ruling, counter, found, destroy=action == "destroy")


def _take(situation: Situation, ruling: Ruling, counter: Counter, found: Piece, destroy: bool) -> None:
    attempt = vehicles.take(situation, counter, destroy) if found.vehicle else recovery.recover(situation, counter)
    result = _report(ruling, attempt, ("burning", "eliminated", "immobilized") if destroy else ("taken",))
    if result == "taken":
        ruling.things = [found.unacquired()]
        ruling.next.append("For its numbers in the new hands, ask to use it.")
    elif result in ("burning", "eliminated"):
        ruling.things = [found._replace(wrecked=True, burning=result == "burning")]
    elif result == "immobilized" and not (counter.armed or counter.afv):
        situation.remark("an immobilized vehicle with no weapon and no armour becomes a wreck", "D8.1")
        ruling.things = [found._replace(wrecked=True)]
    elif result == "immobilized":
        ruling.things = [found._replace(immobilized=True)]


def _spoil(situation: Situation, ruling: Ruling, counter: Counter, found: Piece, action: Action) -> None:
    weapon, position = counter, "ma"
    if found.vehicle:
        named = situation.get(FIRES) or "ma"
        position = ma_position(counter) if named == "ma" else named
        if position not in armament(counter):
            raise Refusal(f"It has no {named.upper()}", Why("it has no such weapon", "D3.7"), "Name another.")
        weapon = armament(counter)[position]
    if found.state(slot(counter, position)) == "removed":
        raise gone()
    user = unit(situation, otherwise=("squad",))
    _report(ruling, denial.spoil(situation, user, weapon, whose(situation, user, counter), action))
    ruling.things = [found.with_state(slot(counter, position), "removed" if action == "destroy" else "malfunctioned")]


def _scrounge(situation: Situation, ruling: Ruling, vehicle: Counter, found: Piece) -> None:
    working = [position for position in scroungeable(vehicle) if found.state(slot(vehicle, position)) == "working"]
    if _report(ruling, denial.scrounge(situation, unit(situation, otherwise=("squad",)), vehicle, working)):
        ruling.things = [found.stripped(vehicle)]


def _report(ruling: Ruling, attempt: Attempt | Automatic, hoped_for: tuple[str, ...] = ("taken",)) -> str | None:
    """Its result, once that is known."""
    if isinstance(attempt, Automatic):
        ruling.put("automatic", True, attempt.why)
        ruling.verdict, ruling.outcome = attempt.verdict, "good"
        return "taken"
    roll = "DR" if attempt.ccv else "dr"
    for key, number in (("ccv", attempt.ccv), ("drm", attempt.drm)):
        if number:
            ruling.put(key, number)
    ruling.put("needs", attempt.needs, attempt.why)
    if attempt.dice and (result := settled(attempt.results)):
        ruling.put("result", result)
        ruling.verdict = f"{roll} {sum(attempt.dice[:2])}: {attempt.words.get(result, result)}"
        ruling.outcome = "bad" if result == "failed" else "good"
        return result
    ruling.odds |= {key: attempt.results.get(key, Fraction()) for key in hoped_for}
    if attempt.dice:
        gains = "1-2 captures" if "taken" in hoped_for else "1 burns, 2 eliminates, 3 immobilizes"
        ruling.verdict = "Original 2: roll a further dr"
        ruling.await_roll(ROLL, "further dr", f"Roll a further dr: {gains}.")
    else:
        on = f"a {roll} of {min(attempt.needs, 12)} or less"
        if attempt.ccv and attempt.needs < 2:
            on = "an Original 2 and a further dr"
        ruling.verdict = f"Can {attempt.name}: needs {on}"
        ruling.await_roll(ROLL, roll, "Roll the CC DR." if attempt.ccv else "Roll one die.", attempt.lacking)
    return None


OF_TAKER: tuple[Question[Any], ...] = (NATION, UNIT, CLASS, ENGINEER)
OF_EQUIPMENT: tuple[Question[Any], ...] = (OWNER, EQUIPMENT, *CORRECTIONS, DEPLETIONS, WHOSE)
OF_ATTEMPT: tuple[Question[Any], ...] = (ACTION, FIRES, ABANDONED, vehicles.IN_MOTION, vehicles.PASSENGERS, AMBUSH)
CONDITIONS: tuple[Question[Any], ...] = (PINNED, CX, BROKEN, BERSERK, recovery.BYPASS, NIGHT, recovery.JUNGLE)
DAMAGED: tuple[Question[Any], ...] = (STATE, LOW_AMMO, OUT_OF, BOGGED, IMMOBILIZED, SCROUNGED)
WRECKS: tuple[Question[Any], ...] = (WRECKED, A_WRECK, BURNING)
OTHERS: tuple[Question[Any], ...] = (recovery.HOLDER_NATION, recovery.HOLDER, ESCORT)

SEIZE = Topic(
    "seize",
    seize,
    (
        *(*OF_TAKER, *OF_EQUIPMENT, *OF_ATTEMPT, *CONDITIONS, *STATES.values(), *DAMAGED, *WRECKS),
        *(ROLL_ALL, *OTHERS, DATE, HOUSE, ROLL),
    ),
    {"ccv": "CCV", "drm": "DRM", "needs": "Needs", "automatic": "Automatic"},
    {"taken": "taken", "burning": "burning", "eliminated": "eliminated", "immobilized": "immobilized"},
)
