"""A9.72, D3.7: repairing a malfunctioned weapon in the RPh."""

from typing import Literal, NamedTuple

from rulesets.asl.use.firing import Firing
from rulesets.odds import Odds, evenly
from rulesets.questions import Roll
from rulesets.reasons import Refusal, Why
from rulesets.situation import Situation

REPAIR = Roll("repair", "A repair dr", "1")

Result = Literal["repaired", "malfunctioned", "removed"]


class Repair(NamedTuple):
    needs: int
    results: Odds[Result]


def forbidden(firing: Firing) -> Refusal | None:
    """Why this user cannot repair this weapon, if it cannot."""
    if not firing.weapon.breakdown:
        why, fix = Why("a weapon with no B# never malfunctions", "A9.7"), "Once removed, it is gone."
    elif firing.whose.captured:
        why = Why("captured equipment cannot be repaired", "A9.72", "qa" if firing.vehicle else "rule")
        fix = "Only its own side can repair it. It may still be destroyed on purpose (A9.73)."
    elif firing.is_gun and not firing.own_crew:
        why, fix = Why("a Temporary Crew cannot repair a Gun", "A9.72"), "Have a vehicle crew take it over."
    elif firing.is_gun and not firing.vehicle and not firing.user.crew:
        why, fix = Why("only a crew repairs a Gun", "A9.72"), "Have a crew take it over."
    elif firing.position == "aamg" and firing.exposed is False:
        why, fix = Why("an AAMG is repaired only by a CE crew", "D3.7"), "Say ce once the crew is exposed."
    else:
        return None
    return Refusal("Cannot be repaired", why, fix)


def permission(firing: Firing) -> list[Why]:
    """Why it can be repaired, where that is not plain."""
    if not firing.own_crew:
        return [Why("a Temporary Crew may repair its own side's MG", "A9.72", "reading")]
    if firing.whose.relation != "waived" or not firing.whose.why:
        return []
    return [Why("an exempt weapon can be repaired", "A9.72", "qa" if firing.whose.why.rule == "A25.75" else "reading")]


def repair_number(firing: Firing) -> int:
    return firing.weapon.repair_number or 1


def repair(situation: Situation, firing: Firing) -> Repair:
    """A dr at or under the R# repairs the weapon, and a 6 eliminates it."""
    needs = repair_number(firing)

    def result(dr: int) -> Result:
        if dr <= needs:
            return "repaired"
        return "removed" if dr == 6 else "malfunctioned"

    situation.roll(REPAIR, 6)
    return Repair(needs, evenly(map(result, situation.possible(REPAIR, 6))))
