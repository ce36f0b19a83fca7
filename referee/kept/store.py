"""A kept game is one SQLite file. It is opened for each line, so that a file replaced meanwhile is noticed."""

import json
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from referee.errors import GameError
from referee.kept.things import Entry, Table, Thing

APPLICATION_ID = 0x52454645  # "REFE"
FORMAT = 2
PATIENCE = 2  # seconds to wait for a lock while nothing is being written
ENTRY_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    """CREATE TABLE entry (id INTEGER PRIMARY KEY AUTOINCREMENT, time TEXT NOT NULL, line TEXT NOT NULL,
       tag TEXT NOT NULL, topic TEXT NOT NULL, words TEXT NOT NULL, ruling TEXT NOT NULL)""",
)
THING_SCHEMA = (
    f"PRAGMA user_version = {FORMAT}",
    """CREATE TABLE thing (id INTEGER PRIMARY KEY AUTOINCREMENT, entry INTEGER NOT NULL, closed_by INTEGER,
       kind TEXT NOT NULL, tag TEXT NOT NULL, data TEXT NOT NULL)""",
    # With these, no command but `log` reads more of a long game than of a short one.
    "CREATE INDEX thing_entry ON thing (entry)",
    "CREATE INDEX thing_open ON thing (closed_by, kind, tag)",
    "CREATE INDEX thing_latest ON thing (closed_by, kind, id)",
)


class Game(Table):
    def __init__(self, name: str, db: sqlite3.Connection) -> None:
        self.name = name
        self.db = db

    def _things(self, kind: str, clause: str, *values: object) -> list[Thing]:
        query = f"SELECT tag, data, entry FROM thing WHERE closed_by IS NULL AND kind = ? {clause}"
        return [
            Thing(kind, tag, json.loads(data), entry) for tag, data, entry in self.db.execute(query, (kind, *values))
        ]

    def things(self, kind: str) -> list[Thing]:
        return self._things(kind, "ORDER BY id")

    def thing(self, kind: str, tag: str) -> Thing | None:
        return next(iter(self._things(kind, "AND tag = ?", tag)), None) if tag.isprintable() else None

    def latest(self, kind: str) -> Thing | None:
        return next(iter(self._things(kind, "ORDER BY id DESC LIMIT 1")), None)

    def tags(self, kind: str) -> list[str]:
        return [
            tag for (tag,) in self.db.execute("SELECT tag FROM thing WHERE closed_by IS NULL AND kind = ?", (kind,))
        ]

    def _entries(self, clause: str, *values: object) -> list[Entry]:
        rows = self.db.execute(f"SELECT line, tag, topic, words, ruling, time, id FROM entry {clause}", values)
        return [
            Entry(line, tag, topic, json.loads(words), json.loads(ruling), when, number)
            for line, tag, topic, words, ruling, when, number in rows
        ]

    def log(self, last: int | None = None) -> list[Entry]:
        return self._entries("ORDER BY id DESC LIMIT ?", last or -1)[::-1]

    def entry(self, number: int) -> Entry | None:
        return next(iter(self._entries("WHERE id = ?", number)), None)

    def keep(self, entry: Entry, things: Iterable[Thing]) -> int:
        """Add an entry and what it leaves on the table. Gives its number."""
        line = entry.line.encode(errors="replace").decode()
        row = (time.strftime("%Y-%m-%d %H:%M:%S"), line, *entry[1:3], json.dumps(entry.words), json.dumps(entry.ruling))
        number = self.db.execute("INSERT INTO entry VALUES (NULL, ?, ?, ?, ?, ?, ?)", row).lastrowid or 0
        self.place(number, things)
        return number

    def place(self, entry: int, things: Iterable[Thing]) -> None:
        """Each thing takes the place of the one of its kind and tag."""
        for kind, tag, data, _ in things:
            close = "UPDATE thing SET closed_by = ? WHERE closed_by IS NULL AND kind = ? AND tag = ?"
            self.db.execute(close, (entry, kind, tag))
            if data:
                self.db.execute(
                    "INSERT INTO thing VALUES (NULL, ?, NULL, ?, ?, ?)", (entry, kind, tag, json.dumps(data))
                )

    def undo(self, count: int) -> list[Entry]:
        """Take back the last entries, and put back what they closed."""
        undone = self.log(count)[::-1]
        for entry in undone:
            self.db.execute("DELETE FROM entry WHERE id = ?", (entry.id,))
            self.db.execute("DELETE FROM thing WHERE entry = ?", (entry.id,))
            self.db.execute("UPDATE thing SET closed_by = NULL WHERE closed_by = ?", (entry.id,))
        return undone

    def format(self) -> int:
        """0 for a file with nothing in it. Anything but a game of ours is refused."""
        [(application, version, tables)] = self.db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )
        if (application != APPLICATION_ID or version < 1) and (application or version or tables):
            raise sqlite3.DatabaseError("not a game")
        return int(version)

    def create(self) -> None:
        for statement in (*ENTRY_SCHEMA, *THING_SCHEMA):
            self.db.execute(statement)


def in_memory(name: str) -> Game:
    game = Game(name, sqlite3.connect(":memory:"))
    game.create()
    return game


@contextmanager
def locked(name: str, path: str, writing: bool) -> Iterator[Game]:
    """The game, for one transaction."""
    try:
        with closing(sqlite3.connect(path, timeout=0.05, isolation_level=None)) as db, db:
            _wait_for_lock(db, path, writing)
            game = Game(name, db)
            if game.format() > FORMAT:
                raise GameError(f"The game {path} is from a newer referee, and is left as it is. Upgrade to open it.")
            yield game
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise GameError(f"The game {path} is locked by another program. Close that, and try again.") from None
        fix = "Check that its folder can be written, or set REFEREE_HOME."
        raise GameError(f"Cannot use the game {path} ({error}), so nothing was kept. {fix}") from None
    except (sqlite3.DatabaseError, json.JSONDecodeError) as error:
        fix = "Start another with game new."
        raise GameError(f"The game {path} is damaged ({error}), and is left as it is. {fix}") from None


def _wait_for_lock(db: sqlite3.Connection, path: str, writing: bool) -> None:
    """In short waits, since Ctrl-C cannot break into one of SQLite's own."""
    written, deadline = 0, 0.0
    while True:
        try:
            db.execute("BEGIN EXCLUSIVE" if writing else "BEGIN")
            db.execute("SELECT count(*) FROM sqlite_master").fetchall()
            return
        except sqlite3.OperationalError as error:
            db.rollback()
            if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise
            if (now := os.stat(path).st_mtime_ns) != written:
                written, deadline = now, time.monotonic() + PATIENCE
            if time.monotonic() > deadline:
                raise
