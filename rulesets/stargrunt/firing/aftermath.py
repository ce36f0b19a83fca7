"""What a volley leaves behind (pp.10, 18, 21, 36, 40), in the order that it is settled."""

from typing import NamedTuple

from rulesets.questions import Flag
from rulesets.situation import Situation
from rulesets.stargrunt import aid, leader, recovery
from rulesets.stargrunt.aid import Aid
from rulesets.stargrunt.firing.volley import Volley
from rulesets.stargrunt.squad import Figure, Squad
from rulesets.stargrunt.treatment import TREATMENT

BOMBARDED = Flag("under-artillery bombarded under-air-attack")
SEVERITY = ("fit", "incapacitated", "stabilised", "wounded", "dead", "killed")


class Aftermath(NamedTuple):
    marked: bool
    fates: dict[int, str]  # "wounded", "dead" of two wounds, or "killed", by place
    aid: Aid


def aftermath(situation: Situation, target: Squad, firer: str, volley: Volley, quick: bool) -> Aftermath:
    marked = volley.effect != "none" or target.travelling
    squad = target._replace(fired_on_by=tuple(dict.fromkeys((*target.fired_on_by, firer))))
    squad = squad.with_marker()._replace(ever_suppressed=True) if marked else squad

    fates: dict[int, str] = {}
    for turn, harm in zip(volley.victims or (), volley.harms or (), strict=True):
        place = target.living[turn - 1]
        twice = "dead" if place in fates and not quick else "wounded"
        fates[place] = "killed" if "killed" in (harm, fates.get(place)) else twice
    fates = dict(sorted(fates.items()))
    for place, fate in fates.items():
        squad = squad.with_figure(place, _struck(situation, squad.figures[place], fate))

    helped = _suits(situation, aid.untouched(squad, list(fates)), target)
    if helped.awaited:
        return Aftermath(marked, fates, helped)
    after = helped.squad
    worse = sum(SEVERITY.index(after.figures[p].state) > SEVERITY.index(target.figures[p].state) for p in fates)
    causes = (
        ("first suppressed", marked and not target.ever_suppressed),
        ("casualties", worse),
        ("casualties outnumber the survivors", worse > after.number_of("fit")),
    )
    after = leader.after_casualties(after, [cause for cause, holds in causes if holds], bool(situation.get(BOMBARDED)))
    return Aftermath(marked, fates, helped._replace(squad=after))


def _struck(situation: Situation, figure: Figure, fate: str) -> Figure:
    """Wounds from different volleys never add up."""
    if fate == "dead":
        return recovery.dead_of_two_wounds(situation, figure)
    return recovery.fallen(figure, "killed" if fate == "killed" else "wounded")


def _suits(situation: Situation, start: Aid, target: Squad) -> Aid:
    """Power armour rolls at once. A new wound kills a stabilised wearer on a 1, and otherwise changes nothing."""
    helped = aid.treat(situation, start, suits_only=True)
    for place, figure in helped.ends.items():
        again = target.figures[place].state == "stabilised" and TREATMENT.name in helped.dice[place]
        if again and figure.state != "dead":
            same = target.figures[place]
            helped = helped._replace(squad=helped.squad.with_figure(place, same), ends=helped.ends | {place: same})
    return helped
