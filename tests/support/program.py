"""Running the program in this process."""

import io
import json
import os
import shlex
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from referee.commands import cli
from referee.commands.sitting import Sitting
from referee.kept import store
from referee.screen import terminal

PROGRAM = [sys.executable, "-m", "referee"]
ROOT = Path(__file__).parents[2]
RULES = str.maketrans("│─┼", "   ")


class Done(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def said(self):
        """Its words, without the layout."""
        return " ".join((self.out + self.err).translate(RULES).split())


def captured(action):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        code = action()
    return Done(code, out.getvalue(), err.getvalue())


def run(line):
    """A one-shot command."""
    return captured(lambda: cli.run(shlex.split(line) if isinstance(line, str) else line, Sitting()))


def ruling(line):
    done = run(f"{line} --json")
    assert done.code == 0, done.err
    return json.loads(done.out)


class Table:
    """An open table with no terminal. Calling it types a line, and gives the words of the answer."""

    def __init__(self, in_memory=False):
        self.sitting = Sitting()
        self.sitting.stand_in = store.in_memory("game") if in_memory else None
        self.sitting.is_open, self.sitting.can_ask = True, False
        self.sitting.take_up()

    def type(self, line, as_json=False):
        self.sitting.json = as_json
        return captured(lambda: cli.run_line(line, self.sitting))

    def __call__(self, line):
        return self.type(line).said

    def data(self, line):
        return json.loads(self.type(line, as_json=True).out)

    def status(self):
        """As another shell sees it, which leaves this table as it is."""
        other = Table()
        other.sitting.stand_in = self.sitting.stand_in
        return other.data("status")


def set_width(columns):
    os.environ["COLUMNS"] = str(columns)
    terminal.console.cache_clear()
