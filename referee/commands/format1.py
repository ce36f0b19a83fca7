"""What each entry of a format 1 game leaves on today's table."""

from collections.abc import Iterator

from referee.games import house
from referee.games.asl.format1 import waiver
from referee.games.topics import game_of, part
from referee.kept.format1 import Step
from referee.kept.things import Table, Thing
from rulesets.house import HOUSE


def convert(step: Step, table: Table) -> Iterator[Thing]:
    if step.entry.topic != "house":
        game = game_of(step.entry.topic)
        # With no tag, only the latest ruling was live.
        yield from [] if step.entry.tag else (Thing(kind, "", {}) for kind in ("piece", "squad"))
        yield from part(game, "format1").convert(step, table)
        return
    yield from (Thing(old.words[0], old.tag, {}) for old in step.closed)
    for old in step.left:
        yield house.reading(*HOUSE.read(old.words[1])[0]) if old.words[0] == "reading" else waiver(old)
