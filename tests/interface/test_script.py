"""The scripted table."""

import json
import subprocess

import pytest
from support.program import PROGRAM

LINES = ["# Turn 1", "gün1: ger 467 rus 45L", "", "4 4  # it breaks", "status"]


def script(typed, *args):
    return subprocess.run([*PROGRAM, *args], input=typed, capture_output=True, check=False)


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-8", "\r")])
def test_each_line_gets_one_object_however_the_file_was_saved(encoding, ending):
    done = script(ending.join(LINES).encode(encoding), "--json")
    first, second, status = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, first["values"]["breakdown"], second["values"]["weapon"]) == (0, 8, "malfunctioned")
    assert status["pieces"]["gün1"]["state"] == "malfunctioned"


def test_a_refused_line_is_an_error_and_the_rest_go_on():
    lines = [
        "ger pak 40",
        "help",
        "rule bog",
        "game new friday",
        "house",
        "scenario ger v rus",
        "undo",
        "log",
        "saw 9 v 4",
    ]
    done = script("\n".join(lines).encode(), "--json")
    answers = list(map(json.loads, done.stdout.splitlines()))
    assert (done.returncode, done.stderr, len(answers)) == (2, b"", len(lines))
    assert ["error" in answer for answer in answers] == [True] + [False] * 8


@pytest.mark.parametrize("typed", [b"", b"# nothing\n\n"])
def test_no_line_at_all_is_bad_input(typed):
    done = script(typed)
    assert (done.returncode, done.stdout, b"needs a terminal" in done.stderr) == (2, b"", True)


def test_without_json_each_verdict_starts_a_line():
    assert script(b"rus 447 ger hmg\n6 6\n").stdout.count(b"\nDR 12: cowers, weapon removed") == 1
