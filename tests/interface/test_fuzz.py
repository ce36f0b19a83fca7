"""Any line gives a ruling or the program's own error."""

import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.cases import CASES
from support.program import Table, ruling, run

from referee.games.topics import TOPICS, vocabulary

LINES = [shlex.split(case["run"]) for case in CASES if "run" in case]
GOOD = [shlex.split(case["run"]) for case in CASES if "run" in case and "error" not in case]
SAID = [step["say"].split() for case in CASES for step in case.get("steps", ())]
ODD = ["[/x]", "[bold]", ":skull:", "\x1b[2J", "\x00", "--", "-", "—", "٣", "²", "½", "\udcff", "''", '"', "9" * 30, ""]
ODD += ["auto", "no", "not", "v", "8v4", "2,6", "1 1", "3", "0", "-2", "=", "--tag", "--seed", "red2:", ":", "nan"]
ODD += ["a\nb\nc", "1e9", "at", "from", "is", "fires", "target", "through", "2=saw", "regular/2"]
word = st.one_of(
    st.sampled_from(sorted({word for line in LINES + SAID for word in line[1:]})),
    st.sampled_from(vocabulary(TOPICS)),
    st.sampled_from(ODD),
    st.text(max_size=6),
)


@st.composite
def mangled(draw, lines=LINES):
    command, *words = draw(st.sampled_from(lines))
    for _ in range(draw(st.integers(0, 3))):
        place = draw(st.integers(0, len(words)))
        words[place : place + draw(st.integers(0, 1))] = draw(st.lists(word, max_size=2))
    return [command, *(draw(st.permutations(words)) if draw(st.integers(0, 4)) == 0 else words)]


def check(done):
    assert done.code in (0, 2)
    assert bool(done.err) if done.code == 2 else done.out or done.err
    assert len(done.err.splitlines()) <= 2
    assert all(letter.isprintable() or letter == "\n" for letter in done.out + done.err)


@settings(max_examples=500)
@given(
    mangled() | st.builds(lambda name, words: [name, *words], st.sampled_from(list(TOPICS)), st.lists(word, max_size=6))
)
def test_a_command_line(args):
    check(run(args))


@settings(max_examples=80)
@given(
    st.sampled_from(
        ["rule", "counter", "chart", "status", "game house", "game open", "scenario", "undo", "why", "help"]
    ),
    st.lists(word, max_size=3),
)
def test_the_other_commands(command, words):
    check(run([*command.split(), *words]))


@settings(max_examples=60)
@given(st.lists(st.one_of(mangled(), mangled(SAID), mangled(SAID), st.lists(word, min_size=1, max_size=3)), max_size=8))
def test_the_open_table(lines):
    table = Table(in_memory=True)
    table("roster red1 regular/2 6 advanced-rifle partial-light saw")
    table("roster blue1 green/3 5 low-tech-rifle battledress gms/p")
    for line in [*map(" ".join, lines), "status", "log", "undo"]:
        check(table.type(line))


@settings(max_examples=120)
@given(st.sampled_from(GOOD), st.sampled_from([str.upper, str.title, str.lower]), st.booleans())
def test_a_phones_capitals_and_dashes_change_nothing(args, recase, long_dashes):
    typed = [recase(arg).replace("--", "—").replace("-", "–") if long_dashes else recase(arg) for arg in args]
    assert ruling(shlex.join(typed))["values"] == ruling(shlex.join(args))["values"]


@pytest.mark.parametrize(("args", "limit"), [(["x" * 2001], "2000 characters"), (["hs " * 201], "200 words")])
def test_a_line_past_the_limits_is_refused(args, limit, say):
    assert limit in run(["capture", *args]).err
    assert limit in say(args[0])
