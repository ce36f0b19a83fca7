"""What a volley leaves behind (pp.10, 18, 20, 36, 40), in the order that it is settled."""

from typing import NamedTuple

from rulesets.questions import Flag
from rulesets.situation import Situation
from rulesets.stargrunt import aid, leader, recovery
from rulesets.stargrunt.aid import Aid
from rulesets.stargrunt.firing.volley import Volley
from rulesets.stargrunt.squad import Figure, Squad

BOMBARDED = Flag("under-artillery bombarded under-air-attack")


class Aftermath(NamedTuple):
    marked: bool
    fates: dict[int, str]  # "wounded", "dead" of two wounds, or "killed", by place
    aid: Aid


def aftermath(situation: Situation, target: Squad, firer: str, volley: Volley, quick: bool) -> Aftermath:
    marked = volley.effect != "none" or target.travelling
    squad = target._replace(fired_on_by=tuple(dict.fromkeys((*target.fired_on_by, firer))))
    squad = squad.with_marker() if marked else squad

    fates: dict[int, str] = {}
    for turn, harm in zip(volley.victims or (), volley.harms or (), strict=True):
        place = target.living[turn - 1]
        twice = "dead" if place in fates and not quick else "wounded"
        fates[place] = "killed" if "killed" in (harm, fates.get(place)) else twice
    fates = dict(sorted(fates.items()))
    for place, fate in fates.items():
        squad = squad.with_figure(place, _struck(situation, squad.figures[place], fate))

    helped = aid.suits(situation, aid.untouched(squad, list(fates)), target)
    if helped.awaited:
        return Aftermath(marked, fates, helped)
    casualties = sum(helped.squad.figures[place].worse_than(target.figures[place]) for place in fates)
    causes = ["first suppressed"] if marked and not target.ever_suppressed else []
    causes += leader.casualty_causes(helped.squad, casualties)
    after = leader.after_casualties(helped.squad, causes, bool(situation.get(BOMBARDED)))
    return Aftermath(marked, fates, helped._replace(squad=after))


def _struck(situation: Situation, figure: Figure, fate: str) -> Figure:
    """Wounds from different volleys never add up."""
    if fate == "dead":
        return recovery.dead_of_two_wounds(situation, figure)
    return recovery.fallen(figure, "killed" if fate == "killed" else "wounded")
