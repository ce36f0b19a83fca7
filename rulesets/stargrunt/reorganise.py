"""One Reorganise action for a whole squad (p.17)."""

from rulesets.house import HOUSE
from rulesets.ruling import Ruling
from rulesets.situation import ROLL_ALL, Situation
from rulesets.stargrunt import aid, morale
from rulesets.stargrunt.described import MEDIC, NOBODY_FIT, SUPPRESSED, described
from rulesets.stargrunt.quality_test import ROLL, rated
from rulesets.stargrunt.recovery import FREE, SALVAGE
from rulesets.stargrunt.squad import Squad
from rulesets.stargrunt.tables import COVER, LEADERSHIP, QUALITY
from rulesets.stargrunt.treatment import TREATMENT, must_be_able_to_reorganise
from rulesets.topic import Topic


def reorganise(situation: Situation, ruling: Ruling) -> None:
    squad = described(situation)
    waiting = squad.waiting
    ruling.understood = understood = f"Reorganise: {len(waiting)} {'casualty' if len(waiting) == 1 else 'casualties'}"
    must_be_able_to_reorganise(situation, squad)
    situation.remark("Reorganise is one action, once a turn, and treats every casualty", "p.17")
    ended = aid.reorganise(situation, aid.untouched(squad, waiting))
    aid.tell_all(situation, ruling, ended)
    if ended.awaited:
        ended.awaited._replace(faces=[]).announce(ruling)
        ruling.verdict = "Treat the wounded" if ended.awaited.roll is TREATMENT else "Roll for the weapons"
        ruling.things = [ended.squad]
        return
    idle = not (waiting or squad.in_position or squad.travelling)
    squad, markers = _markers(situation, ruling, ended.squad)
    weapons = [fate for part in ruling.parts for fate in part.verdict.split("; ")[1:]]
    done = "; ".join(["Reorganised", *weapons, *markers])
    ruling.verdict = "Nothing to do: no casualty or weapon is waiting" if idle else done
    ruling.things, ruling.understood, ruling.outcome = [squad], understood, "good"


def _markers(situation: Situation, ruling: Ruling, squad: Squad) -> tuple[Squad, list[str]]:
    """A Reorganise ends travel mode, and puts In Position to the test again."""
    changes = []
    if squad.travelling and squad.suppression:
        situation.remark("it stays in travel mode until it has shed its markers", "p.24")
    elif squad.travelling:
        squad, changes = squad._replace(travelling=False), ["out of travel mode"]
    if not squad.in_position:
        return squad, changes
    squad = rated(situation, squad)
    test = morale.position_test(situation, ruling, squad)
    if not test.roll:
        return squad, [*changes, f"to stay In Position: {test.needs}"]
    changes.append("still In Position" if test.passed else "no longer In Position")
    return squad._replace(in_position=bool(test.passed)), changes


REORGANISE = Topic(
    "reorganise",
    reorganise,
    (MEDIC, SUPPRESSED, COVER, NOBODY_FIT, QUALITY, ROLL_ALL, LEADERSHIP, FREE, HOUSE, TREATMENT, SALVAGE, ROLL),
    morale.ROWS,
    {"passed": "stays In Position"},
)
