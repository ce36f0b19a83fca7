"""A9.72, D3.7: repairing a malfunctioned weapon in the RPh."""

from rulesets.asl.conditions import State
from rulesets.asl.counters import GUN
from rulesets.asl.firing import Firing
from rulesets.odds import outcomes, settled
from rulesets.questions import Question, Roll
from rulesets.ruling import Refusal, Ruling, Why
from rulesets.situation import Situation

REPAIR = Roll("repair", "A repair dr", "1")


def forbidden(firing: Firing) -> Refusal | None:
    """Why this user cannot repair this weapon, if it cannot."""
    weapon = firing.weapon
    if not weapon.breakdown:
        why, fix = Why("a weapon with no B# never malfunctions", "A9.7"), "Once removed, it is gone."
    elif firing.whose.captured:
        why = Why("captured equipment cannot be repaired", "A9.72", "qa" if weapon.mounted else "rule")
        fix = "Only its own side can repair it. It may still be destroyed on purpose (A9.73)."
    elif weapon.kind in GUN and not weapon.mounted and not firing.user.crew:
        why, fix = Why("only a crew repairs a Gun", "A9.72"), "Have a crew take it over."
    else:
        return None
    return Refusal("Cannot be repaired", why, fix)


def gone(state: Question[State]) -> Refusal:
    return Refusal(
        "The weapon is gone", Why("it has been removed", "A9.7"), f"If that is wrong, say {state.spell('working')[0]}."
    )


def permission(firing: Firing) -> list[Why]:
    """Why an enemy's weapon can be repaired after all."""
    if firing.whose.relation != "waived" or not firing.whose.why or not firing.weapon.breakdown:
        return []
    by_scenario = firing.whose.why.source == "house"
    return [Why("an exempt weapon can be repaired", "A9.72", "reading" if by_scenario else "qa")]


def repair_number(firing: Firing) -> int:
    return firing.weapon.repair or 1


def repair(situation: Situation, ruling: Ruling, firing: Firing) -> None:
    """A dr at or under the R# repairs the weapon, and a 6 eliminates it."""
    needs = repair_number(firing)

    def attempt(situation: Situation) -> str:
        dr = situation.roll(REPAIR, 6)
        return "repaired" if dr <= needs else "removed" if dr == 6 else "malfunctioned"

    results = outcomes(attempt, situation)
    if result := settled(results):
        ruling.put("weapon", result, Why(f"a dr of {needs} or less repairs it, and a 6 eliminates it", "A9.72"))
        ruling.verdict = {"repaired": "Repaired", "removed": "Eliminated"}.get(result, "Not repaired")
        ruling.after[firing.state] = "working" if result == "repaired" else result
    else:
        ruling.odds["repaired"] = results["repaired"]
        ruling.odds["repair_eliminates"] = results["removed"]
        ruling.await_roll(REPAIR, "repair dr", f"In the RPh roll a dr (--repair): {needs} or less repairs it.")
