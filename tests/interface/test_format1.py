"""A game that was kept in format 1 opens whole."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from support.program import ROOT, Table, ruling, run

SAMPLES = ROOT / "tests" / "support" / "games"


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


@pytest.fixture
def sample(home):
    def install(name="format-1"):
        home.mkdir(exist_ok=True)
        shutil.copy(SAMPLES / f"{name}.sqlite", home / "game.sqlite")
        return Table()

    return install


def test_its_log_things_and_house_rules_are_whole(sample, home):
    table = sample()
    assert len(table.data("log")["entries"]) == 7
    assert table.status()["house"] == ["capture-drm=off", "waived for British units: Italian Cannone da 75/27"]
    assert [thing["tag"] for thing in table.status()["live"]] == ["blue", "gun1", "red2", "red2"]
    assert ruling("capture brit crew italian 75/27")["values"]["breakdown"] == 11
    assert ruling("capture --roll 1,2 --tag gun1")["verdict"] == "DR 3: hit, no breakdown, keeps ROF"
    fallen = ruling("reorganise --tag red2 --treatment 3 --salvage 4,1")["casualties"]
    assert [part["verdict"] for part in fallen] == ["Stabilised; SAW recovered", "Dead; plasma gun recovered"]
    assert dump(home / "game.format-1.backup") == dump(SAMPLES / "format-1.sqlite")


def test_no_figure_is_invented(sample):
    blue = sample().status()["squads"]["blue"]
    assert [(figure["number"], figure["state"], figure["weapon"]) for figure in blue["figures"]] == [
        (2, "wounded", "gms/p")
    ]


def test_undo_goes_back_through_its_entries(sample):
    table = sample()
    live = []
    for _ in range(7):
        table("undo")
        live.append(len(table.status()["live"]) + len(table.status()["house"]))
    assert live == [6, 5, 4, 3, 2, 1, 0]


def test_its_pending_rolls_take_their_dice(sample):
    table = sample("format-1-pending")
    assert table.data("3")["values"]["hit"] is True
    assert table.data("blue: 6v5 1v2")["verdict"] == "Suppressed, 2 hits: 1 wound"
    assert [part["verdict"] for part in table.data("red: 5")["casualties"]] == ["Dead; SAW recovered"]
    assert table.status()["pieces"]["tank"]["weapons"] == {"cmg": "malfunctioned"}
    assert table.status()["pieces"]["hulk"]["weapons"] == {"bmg": "removed", "ma": "malfunctioned"}
    assert table.data("green: 2")["values"]["effect"] == "effective"


def test_a_migration_that_fails_changes_nothing(sample, home):
    home.mkdir()
    shutil.copy(SAMPLES / "format-1.sqlite", path := home / "game.sqlite")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE entry SET words = '[\"zzyzx\"]' WHERE id = 7")
    before = dump(path)
    assert run("game status").code == 1
    assert dump(path) == before
    assert not list(home.glob("*.backup"))


def test_one_that_cannot_be_written_is_read_all_the_same(sample, home, monkeypatch):
    monkeypatch.setattr("os.access", lambda *_: False)
    assert len(sample().status()["live"]) == 4
    assert dump(home / "game.sqlite") == dump(SAMPLES / "format-1.sqlite")
