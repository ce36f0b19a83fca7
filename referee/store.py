"""A kept game: one SQLite file of the rulings given, and of the things that they left on the table."""

import json
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from referee.errors import GameError

APPLICATION_ID = 0x52454645  # "REFE"
FORMAT = 1
SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    """CREATE TABLE entry (id INTEGER PRIMARY KEY AUTOINCREMENT, time TEXT NOT NULL, line TEXT NOT NULL,
       tag TEXT NOT NULL, topic TEXT NOT NULL, words TEXT NOT NULL, ruling TEXT NOT NULL)""",
    """CREATE TABLE thing (id INTEGER PRIMARY KEY AUTOINCREMENT, entry INTEGER NOT NULL, closed_by INTEGER,
       tag TEXT NOT NULL, topic TEXT NOT NULL, words TEXT NOT NULL, summary TEXT NOT NULL)""",
    # With these, no command but `log` reads more of a long game than of a short one.
    "CREATE INDEX entry_tag ON entry (tag, id)",
    "CREATE INDEX entry_topic ON entry (tag, topic, id)",
    "CREATE INDEX thing_entry ON thing (entry)",
    "CREATE INDEX thing_open ON thing (closed_by, topic, tag)",
)


class Entry(NamedTuple):
    line: str  # as it was typed
    tag: str
    topic: str
    words: list[str]  # the arguments that a follow-up starts from
    ruling: dict[str, Any]  # as it was given
    time: str = ""
    id: int = 0


class Thing(NamedTuple):
    """A weapon or vehicle, a waiting casualty, a half-rolled volley, or a house rule."""

    tag: str
    topic: str
    words: list[str]
    summary: dict[str, Any]
    entry: int = 0
    id: int = 0


class Game:
    def __init__(self, name: str, path: Path | None) -> None:
        """With no path, the game lasts only as long as the program."""
        self.name = name
        self.path = path
        with self._reporting():
            self._db = sqlite3.connect(path or ":memory:", timeout=30, isolation_level=None)
        with self._transaction("DEFERRED"):
            self._ready = self._check_format()

    def _check_format(self) -> bool:
        """Whether the file has its tables yet. Anything but a game of ours that we can read is refused."""
        [(application, version, tables)] = self._db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )
        if version > FORMAT:
            raise GameError(f"The game {self.path} is from a newer referee, and is left as it is. Upgrade to open it.")
        if (application, version) != (APPLICATION_ID, FORMAT) and (application or version or tables):
            raise sqlite3.DatabaseError("not a game")
        return bool(tables)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            fix = "Check that its folder can be written, or set REFEREE_HOME."
            raise GameError(f"Cannot use the game {self.path} ({error}), so nothing was kept. {fix}") from None
        except (sqlite3.DatabaseError, json.JSONDecodeError) as error:
            fix = "Start another with game new."
            raise GameError(f"The game {self.path} is damaged ({error}), and is left as it is. {fix}") from None

    @contextmanager
    def _transaction(self, kind: str) -> Iterator[None]:
        with self._reporting(), self._db:
            self._db.execute(f"BEGIN {kind}")
            yield

    def check_writable(self) -> None:
        """Try a write, and take it back."""
        with self._transaction("IMMEDIATE"):
            self._db.execute(SCHEMA[0])
            self._db.rollback()

    def _rows(self, query: str, *values: object) -> list[Any]:
        self._ready = self._ready or self._check_format()
        return self._db.execute(query, values).fetchall() if self._ready else []

    def _entries(self, clause: str, *values: object) -> list[Entry]:
        with self._reporting():
            rows = self._rows(f"SELECT line, tag, topic, words, ruling, time, id FROM entry {clause}", *values)
            return [Entry(*row[:3], json.loads(row[3]), json.loads(row[4]), *row[5:]) for row in rows]  # type: ignore[call-arg]

    def log(self, last: int | None = None) -> list[Entry]:
        return self._entries("ORDER BY id DESC LIMIT ?", last or -1)[::-1]

    def last_ruling(self, tag: str | None, topic: str | None = None) -> Entry | None:
        """The latest ruling, of this tag and of this topic if they are given."""
        wanted = {column: value for column, value in (("tag", tag), ("topic", topic)) if value is not None}
        clause = " AND ".join(["topic != 'house'", *(f"{column} = ?" for column in wanted)])
        return next(iter(self._entries(f"WHERE {clause} ORDER BY id DESC LIMIT 1", *wanted.values())), None)

    def things(self, topic: str, tag: str | None = None) -> list[Thing]:
        """What is on the table now."""
        tagged, values = ("", []) if tag is None else ("AND tag = ?", [tag])
        query = f"SELECT tag, words, summary, entry, id FROM thing WHERE closed_by IS NULL AND topic = ? {tagged}"
        with self._reporting():
            rows = self._rows(f"{query} ORDER BY id", topic, *values)
            return [Thing(row[0], topic, json.loads(row[1]), json.loads(row[2]), row[3], row[4]) for row in rows]

    def keep(
        self, entry: Entry, left: Sequence[Thing], used: Sequence[Thing], replaced: Sequence[tuple[str, str]]
    ) -> None:
        """Add an entry and what it `left`. It closes the things that it `used`, and each `replaced` topic and tag."""
        with self._transaction("IMMEDIATE"):
            for statement in () if self._check_format() else SCHEMA:
                self._db.execute(statement)
            row = (time.strftime("%Y-%m-%d %H:%M:%S"), *entry[:3], json.dumps(entry.words), json.dumps(entry.ruling))
            number = self._db.execute("INSERT INTO entry VALUES (NULL, ?, ?, ?, ?, ?, ?)", row).lastrowid
            close = "UPDATE thing SET closed_by = ? WHERE closed_by IS NULL AND "
            for thing in used:
                if not self._db.execute(close + "id = ?", (number, thing.id)).rowcount:
                    raise GameError(f"Another command has just changed {thing.tag}, so nothing was kept. Try again.")
            self._db.executemany(close + "topic = ? AND tag = ?", [(number, *key) for key in replaced])
            rows = [(number, t.tag, t.topic, json.dumps(t.words), json.dumps(t.summary)) for t in left]
            self._db.executemany("INSERT INTO thing VALUES (NULL, ?, NULL, ?, ?, ?, ?)", rows)

    def undo(self) -> Entry | None:
        """Take back the last entry, and put back what it closed."""
        with self._transaction("IMMEDIATE"):
            for entry in self.log(1):
                self._db.execute("DELETE FROM entry WHERE id = ?", (entry.id,))
                self._db.execute("DELETE FROM thing WHERE entry = ?", (entry.id,))
                self._db.execute("UPDATE thing SET closed_by = NULL WHERE closed_by = ?", (entry.id,))
                return entry
        return None
