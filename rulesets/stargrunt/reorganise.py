"""One Reorganise action for a whole squad: treat everyone, then roll for the weapons, then hand them out."""

from rulesets.house import GAME_HOUSE, HOUSE
from rulesets.questions import Context, Facts, Roll, listing, without
from rulesets.ruling import Ruling
from rulesets.situation import ROLL_ALL, Situation, Unrolled
from rulesets.stargrunt.casualty import CASUALTY
from rulesets.stargrunt.recovery import FREE, SALVAGE
from rulesets.stargrunt.tables import COVER
from rulesets.stargrunt.treatment import MEDIC, NOBODY_FIT, SUPPRESSED, TREATMENT, must_be_able_to_reorganise, scale
from rulesets.topic import Topic

WAITING: Context[tuple[Facts, ...]] = Context("The squad's waiting casualties", default=())


def reorganise(situation: Situation, ruling: Ruling) -> None:
    # What held when a figure fell need not hold now.
    waiting = [without(facts, SUPPRESSED, NOBODY_FIT, FREE) for facts in situation.ask(WAITING)]
    ruling.understood = f"Reorganise: {len(waiting)} {'casualty' if len(waiting) == 1 else 'casualties'}"
    ruling.forget(TREATMENT, SALVAGE)
    ruling.values["next"] = None
    fall(situation, ruling, waiting)
    if not waiting:
        ruling.verdict = "Nothing to do: no casualty or weapon is waiting"
        return
    must_be_able_to_reorganise(situation)
    ruling.remark("Reorganise is one action, needs no test, and treats every casualty", "p.17")
    treat_and_recover(situation, ruling)
    if TREATMENT not in ruling.pending:
        ruling.forget(MEDIC)
    if ruling.pending:
        ruling.verdict = "Treat the wounded" if TREATMENT in ruling.pending else "Roll for the weapons"
    else:
        ruling.verdict = "Reorganised"
        ruling.forget(SUPPRESSED, FREE)


def fall(situation: Situation, ruling: Ruling, casualties: list[Facts]) -> None:
    """Make each casualty a part of the ruling, under the same readings."""
    readings = {question: situation.facts[question] for question in (HOUSE, GAME_HOUSE) if question in situation}
    ruling.parts = [CASUALTY.rule(facts | readings) for facts in casualties]
    for part in ruling.parts:
        situation.switched |= part.switched
        for reason in part.reasons:
            if reason.why.source == "house":
                ruling.note(reason.why)


def treat_and_recover(situation: Situation, ruling: Ruling) -> None:
    """Carry the ruling's casualties as far as the dice go."""
    for roll, name in ((TREATMENT, "treatment d6"), (SALVAGE, "weapon d6")):
        if not _roll_for_each(situation, ruling, roll, name):
            ruling.values["next"] = roll.name
            for part in ruling.parts:
                # A weapon that is recovered still has to be handed out.
                part.live = part.live or part.values["weapon"] == "recovered" or _frees_a_figure(part)
            return
    _hand_out(situation, ruling)


def _roll_for_each(situation: Situation, ruling: Ruling, roll: Roll, name: str) -> bool:
    places = [place for place, part in enumerate(ruling.parts) if part.values["next"] == roll.name]
    unrolled = []
    for index, place in enumerate(places):
        facts = ruling.parts[place].facts
        if roll is TREATMENT and (MEDIC in situation or MEDIC not in facts):
            facts = facts | {MEDIC: situation.ask(MEDIC)}
        try:
            facts = facts | {roll: (situation.roll(roll, 6, index),)}
        except Unrolled:
            unrolled.append(ruling.parts[place].understood)
        ruling.parts[place] = part = CASUALTY.rule(facts)
        for reason in part.reasons:
            if reason.value in (None, "weapon") or reason.why == scale(Situation(facts)):
                ruling.note(reason.why)
    if unrolled:
        who = listing([name[0].lower() + name[1:] for name in unrolled])
        ruling.await_roll(roll, name, f"Roll a {name} (--{roll.name}) for {who}.", len(unrolled))
    return not unrolled


def _frees_a_figure(part: Ruling) -> bool:
    return part.values["figure"] == "ok" and not part.values["weapon"]


def _hand_out(situation: Situation, ruling: Ruling) -> None:
    """One weapon a figure, and a rifleman who is just back in action can take one."""
    places = [place for place, part in enumerate(ruling.parts) if part.values["weapon"] == "recovered"]
    free = len(places)
    if places and FREE in situation:
        free = situation.ask(FREE) + sum(map(_frees_a_figure, ruling.parts))
    elif places:
        situation.assume("a figure is free for each weapon (--free)")
    for place in places[free:]:
        ruling.parts[place] = CASUALTY.rule(ruling.parts[place].facts | {FREE: 0})
    for part in ruling.parts:
        part.live = part.values["weapon"] == "unmanned"
        if part.values["weapon"] in ("recovered", "unmanned"):
            ruling.next.append(part.next[-1])
    if any(part.values["figure"] != "ok" for part in ruling.parts):
        ruling.next.append("Take off the figures that are out of the fight.")
    if places:
        ruling.remark("one weapon a figure: riflemen first, the leader and the medic last", "house 4", "reading")


REORGANISE = Topic(
    "reorganise", reorganise, (MEDIC, SUPPRESSED, COVER, NOBODY_FIT, ROLL_ALL, FREE, HOUSE, TREATMENT, SALVAGE), {}
)
