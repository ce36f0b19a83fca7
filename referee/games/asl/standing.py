"""What stands for a whole game of ASL: its switches, scenario and waivers."""

from typing import Any

from referee.kept.things import Table, frozen
from rulesets.asl.pieces.dates import DATE, THEATRE
from rulesets.asl.pieces.nations import SIDES
from rulesets.asl.use import conditions
from rulesets.asl.use.conditions import NIGHT, WINTER
from rulesets.asl.use.whose import WAIVERS
from rulesets.questions import Facts, Question

SWITCHES = conditions.SWITCHES
SCENARIO: tuple[Question[Any], ...] = (SIDES, DATE, WINTER, NIGHT, THEATRE)


def standing(table: Table) -> Facts:
    waivers = tuple((thing.data["user"], frozen(thing.data["counters"])) for thing in table.things("waiver"))
    scenario = frozen(thing.data["facts"]) if (thing := table.thing("scenario", "")) else {}
    facts: Facts = {question: scenario[question.name] for question in SCENARIO if question.name in scenario}
    return facts | {WAIVERS: waivers}
