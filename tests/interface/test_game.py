"""The kept game: what is written, what survives, and what is refused."""

import json
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
import typer
from support.program import PROGRAM, Table, ruling, run

from referee.kept import folder, store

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
    assert data("status") == {
        "game": "../friday night",
        "live": [],
        "house": [],
        "scenario": None,
        "pieces": {},
        "squads": {},
    }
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


def newer(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 3")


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


def test_twenty_commands_at_once_lose_nothing():
    commands = [[*PROGRAM, "casualty", "saw", "wounded", "--json", "--tag", f"squad{n % 4}"] for n in range(20)]
    running = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    assert [process.wait() for process in running] == [0] * 20
    assert len(data("log")["entries"]) == len(data("status")["live"]) == 20


@pytest.mark.parametrize("delay", [0, 0.003, 0.011])
def test_a_ruling_that_was_shown_survives_a_kill(delay):
    loop = "from referee.__main__ import start\nwhile True: start('casualty saw wounded --tag red --json'.split())"
    with subprocess.Popen([sys.executable, "-uc", loop], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        time.sleep(delay)
        process.kill()
        shown = 1 + len(process.stdout.readlines())
    assert len(data("log")["entries"]) == len(data("status")["live"]) >= shown


def test_the_folder_is_the_one_that_typer_would_choose(monkeypatch):
    monkeypatch.delenv("REFEREE_HOME")
    assert folder.folder() == typer.get_app_dir("referee")


@pytest.mark.parametrize("name", ["game.sqlite", "copy.bak", "current"])
def test_a_report_never_replaces_a_game(home, name):
    run("game new game")
    run("casualty saw wounded --tag red")
    shutil.copy(home / "game.sqlite", home / "copy.bak")
    before = (home / name).read_bytes()
    assert run(["game", "log", "--markdown", str(home / name), "--force"]).code == 2
    assert (home / name).read_bytes() == before


def test_a_write_that_fails_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (report := tmp_path / "aar.md").write_text("my notes")
    monkeypatch.setattr("os.fsync", full)
    assert run(["game", "log", "--markdown", str(report), "--force"]).code == run("game new friday").code == 1
    assert report.read_text() == "my notes"
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["aar.md"]


def test_an_option_is_never_taken_for_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("chart rus ger --html --force").code == 2
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("stem", ["Friday", "game (1)", "50% off 20%", "%41%"])
def test_a_game_that_was_copied_in_opens(home, stem):
    run("casualty saw wounded --tag red")
    shutil.copy(home / "game.sqlite", home / f"{stem}.sqlite")
    assert stem.lower() in run("game open").out.splitlines()
    assert "SAW down" in run(["game", "open", stem]).said
    run("reorganise --tag red --treatment 4")
    assert "SAW down" in run("game open game").said


def test_a_game_may_have_the_name_of_a_windows_device(home):
    assert run("game new con").code == run("casualty saw wounded --tag red").code == 0
    assert run("game open").out.split() == ["con"]
    assert not (home / "con.sqlite").exists()


def test_a_file_that_is_replaced_under_an_open_table_is_used(home, say):
    say("mg: rus 447 ger hmg")
    shutil.copy(home / "game.sqlite", home / "synced")
    (home / "synced").replace(home / "game.sqlite")
    assert say("6 5").startswith("DR 11: malfunction")
    assert data("status")["pieces"]["mg"]["state"] == "malfunctioned"


def test_a_locked_game_is_named_as_the_cause(home, monkeypatch):
    monkeypatch.setattr(store, "PATIENCE", 0.1)
    run("casualty saw wounded --tag red")
    with closing(sqlite3.connect(home / "game.sqlite")) as other:
        other.execute("BEGIN EXCLUSIVE")
        done = run("casualty saw wounded --tag red")
    assert (done.code, "locked by another program" in done.said) == (1, True)


def test_an_open_table_notices_another_game(say):
    say("mg: rus 447 ger hmg")
    run("game new friday")
    assert "opened the game 'friday'" in say("6 5")
    assert data("log")["entries"] == []


def test_bare_dice_go_only_to_the_roll_that_the_prompt_named(say):
    say("mg: rus 447 ger hmg")
    run("capture ger 467 rus 45L --tag gun")
    assert "mg: Russian 4-4-7" in say("1 2")
    Table()("mg: sustained")
    assert "Another command has changed" in say("6 6")
    assert data("status")["pieces"]["mg"]["state"] == "working"


def test_status_follows_a_waiver(say):
    say("gun: brit crew italian 75/27")
    say("house waive brit italian 75/27")
    assert data("status")["live"][0]["values"]["breakdown"] == 11


def test_the_report_ends_with_the_sheet(say):
    say("roster red1 regular/2 5 advanced-rifle partial-light saw")
    say("red1 figure 2 killed")
    assert run("game log --markdown").out.endswith("| red1 Regular/2 | Confident | Lxooo | SAW lost |  |\n")


def test_a_thing_is_taken_off_the_table_and_undo_puts_it_back():
    say = Table()
    say("roster red1 regular/2 8 smg battledress")
    say("gun1: ger 467 rus 45L")
    assert "red1 is off the table" in say("remove red1")
    assert (list(say.status()["squads"]), list(say.status()["pieces"])) == ([], ["gun1"])
    assert run("game remove red1").code == 2
    say("undo")
    assert list(say.status()["squads"]) == ["red1"]
