"""The kept game: what is written, what survives, and what is refused."""

import json
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from conftest import PROGRAM, ruling, run

NASTY = "<b>[x](y) `*|_' ;--drop"


def data(line):
    return json.loads(run(f"game {line} --json").out)


def test_only_a_tagged_ruling_writes(home):
    for line in ("capture rus 447 ger hmg", "game status", "game log", "game undo", "game house", "reorganise"):
        run(line)
    assert run("capture rus 447 ger xyzzy --tag a").code == 2
    assert not home.exists()
    given = ruling("capture rus 447 ger hmg --roll 2,6 --tag mg")
    assert [(entry["tag"], entry["ruling"]) for entry in data("log")["entries"]] == [("mg", given)]
    assert "DR 8: no breakdown, keeps ROF (roll 2,6)" in run("game log").said


def test_undo_puts_back_what_the_entry_changed():
    run("casualty saw wounded --tag red")
    before = data("status")
    run("reorganise --tag red --treatment 4")
    assert data("status")["live"] == []
    assert "Took back: reorganise --tag red --treatment 4" in run("game undo").said
    assert data("status") == before


def test_no_game_is_overwritten(home):
    run("casualty saw wounded --tag red")
    assert run("game new ../Friday night").code == 0
    assert data("status") == {"game": "../friday night", "live": [], "house": []}
    assert run("game new GAME").code == run("game open saturday").code == 2
    assert run("game new").code == run("game new").code == 0
    assert len(run("game open").out.splitlines()) == 4
    assert "../friday night" in run("game open").out
    assert "SAW down" in run("game open game").said
    assert [path.name for path in home.parent.iterdir()] == ["home"]


def test_a_switched_reading_holds_for_the_game_and_is_shown():
    run("game house two-wounds-outright=on")
    for tag in ("", "--tag red"):
        assert "two-wounds-outright=on for this game" in run(f"casualty saw two-wounds {tag}").said
        assert ruling(f"casualty saw two-wounds {tag}")["values"]["weapon"] == "lost"
    assert ruling("casualty saw two-wounds --house two-wounds-outright=off")["values"]["weapon"] == "down"
    assert "for this game" not in run("casualty saw wounded").said
    run("game new")
    assert ruling("casualty saw two-wounds")["values"]["weapon"] == "down"


def test_a_waiver_touches_just_its_counter_and_user():
    run("game house waive brit italian 75/27")
    assert "this game's waiver" in run("capture brit crew italian 75/27").said
    lines = (
        "brit crew italian 75/27",
        "us crew italian 75/27",
        "brit crew italian 65/17",
        "brit crew ita 75/27 captured",
    )
    assert [ruling(f"capture {line}")["values"]["breakdown"] for line in lines] == [11, 9, 9, 9]
    run("game house unwaive brit italian 75/27")
    assert ruling(f"capture {lines[0]}")["values"]["breakdown"] == 9
    assert run("game house unwaive brit italian 75/27").code == run("game house waive brit").code == 2


def test_a_tag_stays_text_everywhere(tmp_path):
    assert run(["casualty", "saw", "wounded", "--tag", NASTY]).code == 0
    assert data("status")["live"][0]["tag"] == NASTY
    assert NASTY in run("game status").said
    run(["game", "log", "--markdown", str(tmp_path / "aar.md")])
    assert r"&lt;b&gt;\[x\](y) \`\*\|\_' ;--drop" in (tmp_path / "aar.md").read_text("utf-8")
    assert run(["casualty", "saw", "wounded", "--tag", "a\x1b[2J"]).code == 2


def test_a_report_replaces_a_file_only_when_told_to(tmp_path):
    (report := tmp_path / "aar.md").write_text("my notes")
    assert run(["game", "log", "--markdown", str(report)]).code == 2
    assert report.read_text() == "my notes"
    assert run(["game", "log", "--markdown", str(report), "--force"]).code == 0
    assert report.read_text().startswith("# After-action report")
    assert run(["game", "log", "--markdown", str(tmp_path / "no" / "aar.md")]).code == 1


def test_the_sample_game_of_format_1_opens_whole(home):
    home.mkdir()
    shutil.copy(Path(__file__).with_name("games") / "format-1.sqlite", home / "game.sqlite")
    assert len(data("log")["entries"]) == 7
    assert data("status")["house"] == ["capture-drm=off", "waived for British units: Italian Cannone da 75/27"]
    assert [thing["tag"] for thing in data("status")["live"]] == ["blue", "gun1", "red2", "red2"]
    assert ruling("capture --roll 1,2 --tag gun1")["verdict"] == "DR 3: hit, no breakdown, keeps ROF"
    fallen = ruling("reorganise --tag red2 --treatment 3 --salvage 4,1")["casualties"]
    assert [part["verdict"] for part in fallen] == ["Stabilised; SAW recovered", "Dead; plasma gun recovered"]


def newer(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 2")


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (foreign, "damaged"),
        (newer, "newer"),
    ],
)
def test_a_game_that_cannot_be_read_is_left_as_it_is(home, spoil, cause):
    run("casualty saw wounded --tag red")
    spoil(path := home / "game.sqlite")
    before = path.read_bytes()
    for line in ("game status", "game undo", "casualty saw wounded --tag red"):
        done = run(line)
        assert (done.code, done.out, cause in done.err) == (1, "", True)
    assert ruling("capture rus 447 ger hmg")["values"]["breakdown"] == 10
    assert run("game new").code == run("casualty saw wounded --tag red").code == 0
    assert path.read_bytes() == before


def test_a_folder_that_cannot_be_written(home):
    home.write_text("a file is in the way")
    done = run("casualty saw wounded --tag red")
    assert (done.code, done.out, "REFEREE_HOME" in done.err) == (1, "", True)
    assert run("casualty saw wounded").code == 0


def test_forty_commands_at_once_lose_nothing():
    commands = [[*PROGRAM, "casualty", "saw", "wounded", "--json", "--tag", f"squad{n % 4}"] for n in range(40)]
    running = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    assert [process.wait() for process in running] == [0] * 40
    assert len(data("log")["entries"]) == len(data("status")["live"]) == 40


@pytest.mark.parametrize("delay", [0, 0.003, 0.011])
def test_a_ruling_that_was_shown_survives_a_kill(delay):
    loop = "from referee.cli import run\nwhile True: run('casualty saw wounded --tag red --json'.split())"
    with subprocess.Popen([sys.executable, "-uc", loop], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        time.sleep(delay)
        process.kill()
        shown = 1 + len(process.stdout.readlines())
    assert len(data("log")["entries"]) == len(data("status")["live"]) >= shown
