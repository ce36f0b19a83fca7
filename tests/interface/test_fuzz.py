"""Any line gives a ruling or the program's own error."""

import shlex

import pytest
from conftest import captured, ruling, run
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from test_cases import CASES

from referee import cli, table
from referee.games import TOPICS, command_words, topic
from referee.sitting import Sitting
from referee.store import Game
from referee.words import vocabulary
from rulesets.questions import BadInput

LINES = [shlex.split(case["run"]) for case in CASES]
GOOD = [shlex.split(case["run"]) for case in CASES if "error" not in case]
ODD = ["[/x]", "[bold]", ":skull:", "\x1b[2J", "\x00", "--", "-", "—", "٣", "²", "½", "\udcff", "''", '"', "9" * 30, ""]
ODD += [
    "auto",
    "no",
    "not",
    "v",
    "8v4",
    "2,6",
    "1 1",
    "3",
    "0",
    "-2",
    "=",
    "--tag",
    "--seed",
    "red2:",
    ":",
    "nan",
    "a\nb\nc",
    "1e9",
]
word = st.one_of(
    st.sampled_from(sorted({word for line in LINES for word in line[1:]})),
    st.sampled_from(vocabulary(TOPICS)),
    st.sampled_from(ODD),
    st.text(max_size=6),
)


@st.composite
def mangled(draw):
    command, *words = draw(st.sampled_from(LINES))
    for _ in range(draw(st.integers(0, 3))):
        place = draw(st.integers(0, len(words)))
        words[place : place + draw(st.integers(0, 1))] = draw(st.lists(word, max_size=2))
    return [command, *(draw(st.permutations(words)) if draw(st.integers(0, 4)) == 0 else words)]


def check(done):
    assert done.code in (0, 2, None)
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
    st.sampled_from(["rule", "counter", "chart", "game", "game house", "game open", "help"]), st.lists(word, max_size=3)
)
def test_the_other_commands(command, words):
    check(run([*command.split(), *words]))


@settings(max_examples=100)
@given(st.lists(st.one_of(mangled(), mangled().map(lambda args: args[1:]), st.lists(word, max_size=3)), max_size=6))
def test_the_open_table(lines):
    sitting = Sitting()
    sitting.at_table, sitting.can_ask, sitting.game = True, False, Game("fuzz", None)
    for line in [*map(" ".join, lines), "status", "log", "undo"]:
        check(captured(lambda line=line: table.answer(sitting, line)))


@settings(max_examples=300)
@given(mangled(), st.integers(0, 9))
def test_the_command_that_is_echoed_gives_the_same_ruling(args, seed):
    try:
        here = topic(args[0])
        facts = {q: value for q, value in cli.parse(args[0], args[1:]).facts.items() if value is not None}
        first = here.rule(facts, seed)
    except (BadInput, KeyError):
        reject()
    again = here.rule(cli.parse(args[0], shlex.split(shlex.join(command_words(here, first.facts)))).facts)
    assert (again.allowed, again.values) == (first.allowed, first.values)


@settings(max_examples=120)
@given(st.sampled_from(GOOD), st.sampled_from([str.upper, str.title, str.lower]), st.booleans())
def test_a_phones_capitals_and_dashes_change_nothing(args, recase, long_dashes):
    typed = [recase(arg).replace("--", "—").replace("-", "–") if long_dashes else recase(arg) for arg in args]
    assert ruling(shlex.join(typed))["values"] == ruling(shlex.join(args))["values"]


@pytest.mark.parametrize(("args", "limit"), [(["x" * 2001], "2000 characters"), (["hs " * 201], "200 words")])
def test_a_line_past_the_limits_is_refused(args, limit, say):
    assert limit in run(["capture", *args]).err
    assert limit in say(args[0])
