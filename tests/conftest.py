import io
import json
import os
import shlex
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from referee import cli, table, terminal
from referee.sitting import Sitting

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

PROGRAM = [sys.executable, "-m", "referee"]


class Done(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def said(self):
        return " ".join((self.out + self.err).split())


def captured(action):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        code = action()
    return Done(code, out.getvalue(), err.getvalue())


def run(line):
    """A command line, in this process."""
    return captured(lambda: cli.run(shlex.split(line) if isinstance(line, str) else line))


def ruling(line):
    done = run(f"{line} --json")
    assert done.code == 0, done.err
    return json.loads(done.out)


def set_width(columns):
    os.environ["COLUMNS"] = str(columns)
    terminal.console.cache_clear()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    set_width(200)
    return tmp_path / "home"


@pytest.fixture
def say():
    """Type a line at an open table, without a terminal."""
    sitting = Sitting()
    sitting.at_table, sitting.can_ask = True, False
    return lambda line: captured(lambda: table.answer(sitting, line)).said
