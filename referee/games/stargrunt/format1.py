"""The squads and actions that a game of format 1 kept as words. It knew only of casualties, so none is counted."""

from collections.abc import Iterator

from referee.games.request import old_action
from referee.games.stargrunt import grammar
from referee.games.stargrunt.squads import as_data, kept_squad, stored
from referee.games.topics import topic
from referee.kept.format1 import OldThing, Step
from referee.kept.things import Table, Thing
from referee.parse.words import as_words
from rulesets.questions import Facts, Roll
from rulesets.stargrunt.described import MEDIC
from rulesets.stargrunt.overrule import FIGURE
from rulesets.stargrunt.squad import Figure, Squad, Weapon
from rulesets.stargrunt.tables import ARMOUR, ARMOUR_DIE, POWER_ARMOUR, SUPPORT_WEAPONS
from rulesets.stargrunt.victim import CARRIES

WAITING = ("wounded", "dead", "stabilised", "incapacitated")


def convert(step: Step, table: Table) -> Iterator[Thing]:
    entry = step.entry
    facts = _facts(entry.topic, entry.words)
    squad = (entry.tag and kept_squad(table, entry.tag)) or Squad(entry.tag)
    if entry.topic == "fire" and facts.keys() & {ARMOUR, ARMOUR_DIE, POWER_ARMOUR}:
        squad = squad._replace(
            armour=facts.get(ARMOUR), armour_die=facts.get(ARMOUR_DIE), powered=POWER_ARMOUR in facts
        )
    if entry.topic == "reorganise" and MEDIC in facts:
        squad = squad._replace(aid=facts[MEDIC])
    now = _with_casualties(squad, step.live)
    before = _with_casualties(squad, [thing for thing in step.live if thing not in step.left])
    if entry.topic == "reorganise":
        # Its dice so far are in the casualties already.
        before, facts = now, {question: value for question, value in facts.items() if not isinstance(question, Roll)}
    elif entry.topic == "casualty" and facts.keys() & {ARMOUR, ARMOUR_DIE, POWER_ARMOUR}:
        before = before._replace(armour=None, armour_die=None, powered=False)  # his own was never checked against it
    yield stored(now)
    volley = next((thing for thing in step.live if thing.topic == "fire" and thing not in step.left), None)
    if volley and (begun := table.entry(volley.entry)):
        # It was half rolled when this casualty fell, and is still the squad's next roll.
        entry, facts, before = begun, _facts("fire", volley.words), now
    unsettled = "wounded" not in entry.ruling["values"]
    yield old_action(entry, facts, squad=as_data(before), other=None, aside=as_data(Squad("")), unsettled=unsettled)


def _facts(name: str, words: list[str]) -> Facts:
    return grammar.read(topic(name), as_words(words)).facts


def _with_casualties(squad: Squad, things: list[OldThing]) -> Squad:
    figures: list[Figure] = []
    for thing in things:
        values = thing.summary["values"]
        if thing.topic != "casualty" or values["figure"] not in WAITING:
            continue
        facts = _facts("casualty", thing.words)
        kind = facts.get(CARRIES, "special")
        weapon = (
            Weapon.new(kind)._replace(state=values["weapon"]) if kind in SUPPORT_WEAPONS and values["weapon"] else None
        )
        # Numbers moved as a squad shrank, so two may have had the same.
        number = None if facts.get(FIGURE) in [figure.number for figure in figures] else facts.get(FIGURE)
        worn = facts.get(ARMOUR) or (
            "light-power" if POWER_ARMOUR in facts and not squad.in_a_suit(Figure(None)) else None
        )
        wrecked = values["figure"] == "incapacitated"
        figures.append(Figure(number, values["figure"], weapon=weapon, armour=worn, wrecked=wrecked))
        if facts.get(MEDIC, "none") != "none" and squad.aid != "none":
            squad = squad._replace(aid=facts[MEDIC])
    return squad._replace(figures=tuple(figures))
