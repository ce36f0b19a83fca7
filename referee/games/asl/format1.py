"""The pieces, actions and waivers that a game of format 1 kept as words."""

from collections.abc import Iterator

from referee.games.asl import house
from referee.games.asl.front import KIND
from referee.games.asl.reading import grammar
from referee.games.request import old_action
from referee.games.topics import topic
from referee.kept.format1 import OldThing, Step
from referee.kept.things import Table, Thing
from referee.parse.words import as_words
from rulesets.asl.pieces.equipment import fitting
from rulesets.asl.pieces.piece import STATE, piece
from rulesets.asl.use.whose import likely_owners
from rulesets.situation import Situation


def convert(step: Step, table: Table) -> Iterator[Thing]:
    entry = step.entry
    # "bmg malfunctioned" was two facts: the weapon in hand, and its state.
    states = [word for word in entry.words if word in ("working", "malfunctioned", "removed")]
    facts = grammar.read(topic(entry.topic), as_words(word for word in entry.words if word not in states)).facts
    facts |= {STATE: states[0]} if states else {}
    situation = Situation(facts)
    owners = likely_owners(situation)
    found = piece(situation, fitting(situation, owners)[0], owners)
    if entry.topic == "capture" or step.left:
        yield Thing(KIND, entry.tag, found._asdict())
    yield old_action(entry, facts)


def waiver(old: OldThing) -> Thing:
    _, user, owner, name = old.words
    waived = house.waiver_for(user or None, owner or None, name)
    return Thing("waiver", old.tag, waived.data | {"text": old.summary["verdict"]})
