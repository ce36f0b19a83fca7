"""Every screen is whole at any width and in any encoding."""

import os
import re
import subprocess

import pytest
from conftest import PROGRAM, run, set_width

from referee import __version__, cli

VOLLEY = "fire regular 5 advanced-rifle saw partial-light soft --range 9 --figures 8"
SCREENS = [
    "capture rus 426 ger flak 88 intensive pinned",
    "capture rus hs ger PzIVH --target vehicle --range 26 --drm 1 night",
    "capture ger rus 45L --compare --target vehicle --range 7",
    "capture rus ger PzIVH --compare",
    "seize rus squad 9-1 ger PzIVH abandoned --escort squad",
    "casualty gms/l d10 v d6 soft",
    VOLLEY,
    f"{VOLLEY} --roll 6,7,5 --range-roll 4 --remainder-roll 2 --hit 6v5,3v5,9v4 --on 2,3 --gunner 2=gauss-saw --tag ré",
    "reorganise --tag ré",
    "game status",
    "game log",
    "game house",
    "rule",
    "rule bog",
    "counter sherman",
    "chart us japanese",
    "--help",
    *(f"{command} --help" for command in cli.COMMANDS),
]


@pytest.mark.parametrize("columns", [40, 80, 160])
def test_nothing_overflows_or_is_cut_off(columns):
    for line in SCREENS:
        set_width(columns)
        done = run(line)
        assert (done.code, done.err) == (0, "")
        assert max(map(len, done.out.splitlines())) <= columns, line
        assert done.out.replace("█", "").replace("é", "").isascii()
        assert "--help" not in line or columns < 80 or len(done.out.splitlines()) <= 48
        if "--tag" in line:
            run("game undo")
        set_width(300)
        wide = run(line).out
        # Folding may drop a heading, but never a number or a rule.
        figures = r"[A-Z]\d+\.\d+|\d+%|[BXd]\d+\b"
        assert set(re.findall(figures, wide)) <= set(re.findall(figures, done.out)), line


def test_an_error_fits_a_narrow_screen():
    set_width(40)
    done = run("capture ger hs us sherman")
    assert max(map(len, done.err.splitlines())) <= 40
    assert done.said.endswith("more.")


def program(line, **env):
    return subprocess.run([*PROGRAM, *line.split()], capture_output=True, env=os.environ | env, check=False)


@pytest.mark.parametrize("encoding", ["cp1252", "cp437"])
def test_a_windows_code_page(encoding):
    done = program(f"{VOLLEY} --tag 赤", PYTHONIOENCODING=encoding)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"63%  ####" in done.stdout
    assert program("capture 赤", PYTHONIOENCODING=encoding).stderr.startswith(b"Unknown word")


def test_no_color_leaves_no_colour():
    assert re.search(rb"\x1b\[[\d;]*3\dm", program("casualty saw killed", FORCE_COLOR="1", TERM="xterm").stdout)
    plain = program("casualty saw killed", FORCE_COLOR="1", TERM="xterm", NO_COLOR="1").stdout
    assert not re.search(rb"\x1b\[[\d;]*3\dm", plain)


@pytest.mark.parametrize("line", ["chart rus ger", "chart rus ger --json", "--help"])
def test_a_closed_pipe_is_quiet(line):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, *line.split()], stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert done.stderr == b""


def test_the_version():
    assert program("--version").stdout.decode().split() == ["referee", __version__]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("cas", "casualty"),
        ("capture rus sust", "sustained"),
        ("capture pant", "panther"),
        ("fire --rem", "--remainder-roll"),
    ],
)
def test_the_shell_completes(typed, offered):
    env = {
        "_REFEREE_COMPLETE": "complete_bash",
        "COMP_WORDS": f"referee {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert offered in program("", **env).stdout.decode().split()


def test_every_example_in_the_help_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command in cli.COMMANDS:
        examples = run(f"{command} --help").out.partition("\n\n")[0].splitlines()
        assert [run(example.removeprefix("referee ")).err for example in examples] == [""] * len(examples)
