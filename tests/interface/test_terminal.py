"""Every screen is whole at any width and in any encoding."""

import os
import re
import shlex
import subprocess

import pytest
from support.program import PROGRAM, ruling, run, set_width

from referee import __version__
from referee.commands.help import pages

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
    "roster red1 regular/2 8 advanced-rifle partial-light saw gms/p medic",
    "capture ger crew rus 45L at rus T-34 M41 range 5 --tag gun",
    "game status",
    "game log",
    "game house",
    "rule",
    "rule bog",
    "counter sherman",
    "chart us japanese",
    "--help",
    *(f"{command} --help" for command in pages()),
]


@pytest.mark.parametrize("columns", [40, 80, 160])
def test_nothing_overflows_or_is_cut_off(columns):
    for line in SCREENS:
        set_width(columns)
        done = run(line)
        assert (done.code, done.err) == (0, "")
        assert max(map(len, done.out.splitlines())) <= columns, line
        assert re.sub("[■·│─┼é]", "", done.out).isascii()
        assert "--help" not in line or columns < 80 or len(done.out.splitlines()) <= 70
        if "--tag" in line or "roster" in line:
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
    assert b"###.. 63% none" in done.stdout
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
        ("sta", "status"),
        ("counter pant", "panther"),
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
    for tag in ("red1", "blue1"):
        run(f"roster {tag} regular/2 8 advanced-rifle partial-light saw")
    for command in [*pages()][1:]:
        examples = run(f"{command} --help").out.partition("\n\n")[0].splitlines()
        assert [run(example.removeprefix("referee ")).err for example in examples] == [""] * len(examples)


def test_redirected_markdown_is_utf8():
    run("casualty saw wounded --tag 赤")
    assert "赤".encode() in program("game log --markdown", PYTHONIOENCODING="cp1252").stdout


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no full device")
@pytest.mark.parametrize("line", ["casualty saw wounded", "casualty saw wounded --json", "game log --markdown"])
def test_a_full_disk_is_reported_in_a_line(line):
    with open("/dev/full", "w") as full:
        done = subprocess.run([*PROGRAM, *line.split()], stdout=full, stderr=subprocess.PIPE, check=False)
    assert (done.returncode, done.stderr) == (1, b"Cannot write the output: No space left on device.\n")


@pytest.mark.skipif(os.name == "nt", reason="it needs a POSIX shell")
@pytest.mark.parametrize(
    ("line", "code"), [("casualty saw wounded >&-", 0), ("casualty saw --tag $(printf '\\377')", 2)]
)
def test_closed_output_and_an_undecodable_tag_give_no_traceback(line, code):
    done = subprocess.run(f"{shlex.join(PROGRAM)} {line}", shell=True, capture_output=True, check=False)
    assert (done.returncode, b"Traceback" in done.stderr) == (code, False)


def test_completion_for_powershell_changes_nothing(monkeypatch):
    monkeypatch.setattr("shellingham.detect_shell", lambda: ("pwsh", "pwsh"))
    done = run("--install-completion")
    assert "Register-ArgumentCompleter" in done.out
    assert "ExecutionPolicy" not in done.out


@pytest.mark.parametrize(("columns", "rows"), [(80, 24), (40, 20)])
def test_the_verdict_and_the_next_roll_are_in_view(columns, rows, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("LINES", str(rows))
    set_width(columns)
    for line in SCREENS[:7]:
        given = ruling(line)
        in_view = re.sub(r"\x1b\[[\d;]*m|[│\s]", "", "".join(run(line).out.splitlines()[1 - rows :]))
        for text in [given["verdict"], *([] if "compare" in given else given["next"])]:
            assert "".join(text.split()) in in_view, line
