"""What stands for a whole game of Stargrunt: only its switches, since it has no scenario."""

from referee.kept.things import Table
from rulesets.questions import Facts
from rulesets.stargrunt import tables

SWITCHES = tables.SWITCHES


def standing(table: Table) -> Facts:
    return {}
