"""What a Stargrunt line keeps from the squads on the table, and from a squad's last action.

An action that goes on is ruled again from the squads as they were when it began.
"""

from typing import NamedTuple

from referee.games.request import Action, Request, Start, read_action, stored_action
from referee.games.stargrunt.squads import KIND, MOST_SQUADS, as_data, from_data, kept_squad, stored
from referee.kept.things import Table, Thing
from rulesets.house import HOUSE
from rulesets.questions import BadInput, Facts, Roll, without
from rulesets.ruling import Ruling
from rulesets.stargrunt.described import OTHER, PLACES, SQUAD
from rulesets.stargrunt.firing.firers import HELD_BACK, RIFLES
from rulesets.stargrunt.squad import Figure, Squad
from rulesets.stargrunt.tables import ARMOUR, ARMOUR_DIE, POWER_ARMOUR, SUPPORT

WORN = (ARMOUR, ARMOUR_DIE, POWER_ARMOUR)
LATER_STEPS = {"treated", "treatment", "salvage"}
ABOUT_THE_FALLEN = {"gunner", "aid", "free", "treatment", "salvage", "auto"}
OF_THE_TARGET = {"figures", "gunner", "aid", "cover", "in-position", "travelling", "free"}  # the squad remembers these


class Before(NamedTuple):
    squad: Squad
    other: Squad | None = None
    # With no tag, each casualty and volley stands alone. Those who fell earlier wait aside for a Reorganise.
    aside: tuple[Figure, ...] = ()


def last_action(table: Table, tag: str) -> Action | None:
    return read_action(table, tag, "stargrunt")


def half_rolled(action: Action | None, tagged: bool = True) -> bool:
    """Whether a volley's dice have begun to fall, and have not yet settled who is hit.

    With no tag, the target is not kept, and its hits may be left unallocated.
    """
    if not (action and action.topic == "fire" and action.allowed and action.rolled):
        return False
    unallocated = action.values.get("effect") == "effective" and "wounded" not in action.values
    return bool(action.pending.keys() - {"salvage"} and action.more["unsettled"]) or (unallocated and tagged)


def begin(request: Request, table: Table) -> Start:
    said, tag = request.said, request.tag
    if tag is None:
        return Start(said.facts)
    action = last_action(table, tag)
    if action and action.topic == request.topic.name and _carries_on(action, request):
        return _start(_merged(action.facts, request), _before(action), follows=True)
    other = request.other
    for name in [tag] if other is None else [tag, other]:
        waiting = last_action(table, name)
        if waiting and half_rolled(waiting, tagged=bool(name)):
            at = f" at {name}" if name else ""
            raise BadInput(f"Finish the volley{at} first, or undo it. {waiting.next[0]}")
    squad = kept_squad(table, tag) or Squad(tag)
    if action and action.topic == request.topic.name and not request.afresh and action.topic != "casualty":
        before = _before(action)
        standing = squad._replace(figures=squad.figures[: len(squad.figures) - len(before.aside)])
        firer = before.other and kept_squad(table, before.other.tag)
        return _start(_merged(_for_the_next(action), request), Before(standing, firer, before.aside), follows=True)
    firer = (kept_squad(table, other) or Squad(other)) if other else None
    before = _alone(squad, request) or Before(squad)
    return _start(said.facts, before._replace(other=firer))


def _start(facts: Facts, before: Before, follows: bool = False) -> Start:
    return Start(facts | {SQUAD: before.squad, OTHER: before.other}, follows, before)


def _before(action: Action) -> Before:
    squad, other, aside = (action.more[part] and from_data(action.more[part]) for part in Before._fields)
    return Before(squad, other, aside.figures)


def _carries_on(action: Action, request: Request) -> bool:
    new = request.said.facts
    names = {question.name for question in new}
    if _restates(action, request):
        return True
    if request.afresh:
        return False
    if action.topic == "casualty":
        return not is_another_man(action, new)
    if action.topic == "fire" and action.rolled and action.allowed and not half_rolled(action):
        return (
            names <= ABOUT_THE_FALLEN and bool(names or action.pending) and action.values.get("effect") == "effective"
        )
    return bool(action.pending) or not action.rolled or not action.allowed or action.topic == "fire"


def _restates(action: Action, request: Request) -> bool:
    """Whether the line is the last one over again, with more dice."""
    new, other = request.said.facts, action.more["other"]
    unfinished = half_rolled(action) or (action.topic == "casualty" and action.pending)
    if not unfinished or request.other != (other and other["tag"]) or len(new) <= len(action.facts):
        return False
    return all(new.get(question) == value for question, value in action.facts.items())


def is_another_man(casualty: Action, said: Facts) -> bool:
    old, new = ({question.name for question in facts} for facts in (casualty.facts, said))
    already_hit = bool(old & {"hit", *LATER_STEPS}) or old >= {"impact", "armour"}
    names_another = bool(new & {"carries", "figure"}) and bool(
        old & {"carries", "figure"} or new & {"hit", "treated", "impact"}
    )
    treatment = {"treated", "treatment"}
    goes_back = "salvage" in old and bool(new & treatment) and not old & treatment
    hit_again = new & {"hit", "impact"} or ("impact-die" in new and old & {"hit", *LATER_STEPS} and "impact" not in old)
    return names_another or goes_back or (bool(hit_again) and already_hit)


def _for_the_next(action: Action) -> Facts:
    """The same firer or the same test, with new dice."""
    spent = [q for q in action.facts if isinstance(q, Roll) or q.name in OF_THE_TARGET or q.name == "level"]
    return without(action.facts, *spent) if action.topic in ("fire", "antiarmour") else {}


def _merged(old: Facts, request: Request) -> Facts:
    new = request.said.facts
    facts = request.said.over(without(old, *WORN) if new.keys() & {ARMOUR, ARMOUR_DIE} else old, PLACES, HOUSE)
    if SUPPORT in new and set(new[SUPPORT]) <= set(old.get(HELD_BACK, ())):
        # "with the saw", after "without the saw", is not the SAW alone.
        facts = facts if RIFLES in facts else without(facts, SUPPORT)
        return facts | {HELD_BACK: _less(old[HELD_BACK], new[SUPPORT])}
    if HELD_BACK in new and SUPPORT in old:
        left = _less(old[SUPPORT], new[HELD_BACK])
        return without(facts, HELD_BACK) | {SUPPORT: left} | ({} if left else {RIFLES: True})
    return facts


def _less(weapons: tuple[str, ...], others: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(kind for kind in weapons if kind not in others)


def _alone(squad: Squad, request: Request) -> Before | None:
    names = {question.name for question in request.said.facts}
    goes_on = request.topic.name == "reorganise" or (names & LATER_STEPS and not names & {"hit", "impact", "roll"})
    if squad.tag or goes_on or (request.topic.name not in ("fire", "casualty") and "quality" not in names):
        return None
    worn = squad.armour or ("light-power" if squad.powered else "battledress")
    waiting = (squad.figures[place] for place in squad.waiting)
    aside = tuple(figure._replace(number=None, role="rifleman", armour=figure.armour or worn) for figure in waiting)
    return Before(Squad("", aid=squad.aid if aside else None), None, aside)


def leave(request: Request, start: Start, ruling: Ruling, table: Table) -> list[Thing]:
    tag, before = request.tag or "", Before(*start.carried)
    if not table.thing(KIND, tag) and len(table.tags(KIND)) >= MOST_SQUADS:
        raise BadInput(f"A game keeps {MOST_SQUADS} squads at most. Start another with game new.")
    after = {squad.tag: squad for squad in ruling.things}
    # An action that is ruled again, and now refused, leaves the squad as it found it.
    squad = after.pop(tag, before.squad)
    things = [stored(squad._replace(figures=squad.figures + before.aside))]
    things += [stored(_with_rounds_of(firer, table)) for firer in after.values() if firer != before.other]
    snapshots = {"squad": before.squad, "other": before.other, "aside": Squad("", before.aside)}
    more = {name: snapshot and as_data(snapshot) for name, snapshot in snapshots.items()}
    unsettled = "wounded" not in ruling.values or any(
        squad.in_a_suit(f) and f.state == "wounded" for f in squad.figures
    )
    facts = without(ruling.facts, SQUAD, OTHER)
    return [*things, stored_action(tag, facts, request.said.facts, ruling, unsettled=unsettled, **more)]


def _with_rounds_of(firer: Squad, table: Table) -> Squad:
    """The firer as it is now, less the rounds that the volley spent."""
    squad = kept_squad(table, firer.tag) or firer
    for place, (now, fired) in enumerate(zip(squad.figures, firer.figures, strict=False)):
        if now.weapon and fired.weapon and now.weapon.kind == fired.weapon.kind:
            squad = squad.with_figure(place, now._replace(weapon=now.weapon._replace(rounds=fired.weapon.rounds)))
    return squad
