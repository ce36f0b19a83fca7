"""Squads as a kept game stores them."""

from typing import Any

from referee.kept.things import Table, Thing
from rulesets.stargrunt.squad import Figure, Squad, Threat, Weapon

KIND = "squad"
MOST_SQUADS = 500


def as_data(squad: Squad) -> dict[str, Any]:
    figures = [f._asdict() | {"weapon": f.weapon and f.weapon._asdict()} for f in squad.figures]
    return squad._asdict() | {"figures": figures, "tests_owed": [test._asdict() for test in squad.tests_owed]}


def from_data(data: dict[str, Any]) -> Squad:
    figures = tuple(Figure(**f | {"weapon": f["weapon"] and Weapon(**f["weapon"])}) for f in data["figures"])
    tests = tuple(Threat(**test) for test in data["tests_owed"])
    return Squad(**data)._replace(figures=figures, tests_owed=tests, fired_on_by=tuple(data["fired_on_by"]))


def stored(squad: Squad) -> Thing:
    return Thing(KIND, squad.tag, as_data(squad))


def kept_squad(table: Table, tag: str) -> Squad | None:
    thing = table.thing(KIND, tag)
    return from_data(thing.data) if thing else None


def every_squad(table: Table) -> list[Squad]:
    return sorted((from_data(thing.data) for thing in table.things(KIND)), key=lambda squad: squad.tag)
