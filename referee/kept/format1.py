"""Bringing a game of format 1 up to format 2. Its entries stay as they are, and no ruling is given again.

Format 1 kept each thing as the words of a command. Each game's front turns those into data.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from referee.kept.files import replace
from referee.kept.store import THING_SCHEMA, Game
from referee.kept.things import Entry, Thing


class OldThing(NamedTuple):
    entry: int
    closed_by: int | None
    tag: str
    topic: str
    words: list[str]
    summary: dict[str, Any]


class Step(NamedTuple):
    """An entry of the old game, and what it did to the table."""

    entry: Entry
    left: list[OldThing]
    closed: list[OldThing]
    live: list[OldThing]  # under its tag, once it was made


Convert = Callable[[Step, Game], Iterable[Thing]]


def back_up(path: Path, content: bytes) -> None:
    names = (path.with_suffix(f".format-1{f'-{n}' if n else ''}.backup") for n in count())
    replace(next(name for name in names if not name.exists()), content, like=path)


def migrate(game: Game, convert: Convert) -> None:
    """Each entry leaves the new things that its old ones stood for, so that undo goes back through them all."""
    left, closed = defaultdict[int, list[OldThing]](list), defaultdict[int, list[OldThing]](list)
    rows = game.db.execute("SELECT entry, closed_by, tag, topic, words, summary FROM thing ORDER BY id").fetchall()
    for entry, closed_by, tag, topic, words, summary in rows:
        thing = OldThing(entry, closed_by, tag, topic, json.loads(words), json.loads(summary))
        left[entry].append(thing)
        closed[closed_by].append(thing)
    for statement in ("DROP TABLE thing", "DROP INDEX entry_tag", "DROP INDEX entry_topic", *THING_SCHEMA):
        game.db.execute(statement)
    live = defaultdict[str, list[OldThing]](list)
    for entry in game.log():
        if entry.topic != "house":
            live[entry.tag] = [thing for thing in live[entry.tag] if thing.closed_by != entry.id] + left[entry.id]
        game.place(entry.id, list(convert(Step(entry, left[entry.id], closed[entry.id], live[entry.tag]), game)))
