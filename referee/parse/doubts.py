"""Wordings that could mean two things in any game. Such a line is sent back with a question."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from referee.parse.text import normal
from rulesets.questions import BadInput


class Doubt(NamedTuple):
    signs: str  # a line must have one of these words, so that the pattern is seldom compiled
    pattern: str
    question: str


DISTANCE = r"(?:\d+|an?|one|two|three|four) ?(?:more )?(?:hex(?:es)?\b|inch(?:es)?\b|\")"
NEW_RANGE = "What is the range now? Say it as in range 7."
DOUBTS = (
    Doubt("closer nearer further farther", rf"{DISTANCE} (?:closer|nearer|f[ua]rther)", NEW_RANGE),
    Doubt("another", rf"(?<!at )\banother {DISTANCE}", NEW_RANGE),
    Doubt(
        "game", r"^(?:start|begin) an?(?:other| new) game\W*$", "To leave this game and start another, say game new."
    ),
    Doubt("turn", r"^(?:thanks,? |ok,? )?next turn\W*$", "The turns are yours to track. Say what happens next."),
    Doubt(
        "no", r"^(?:hmm+,? )?no,? (?:he|it|they) (?:is|are)n'?t(?:\W*$|,)", "What is not so? Name it, as in not pinned."
    ),
    Doubt(
        "no wait sorry oops mean make",
        r"\d\W* (?:(?:no|wait|sorry|oops|i mean|make that)\W* )+\d+(?:$|[ ,]+\d)",
        "Which of those numbers stands? Say the line again with just that one.",
    ),
    Doubt(
        "need", r"\bneeds? (?:an? )?\d+(?: to | or |\W*$)", "Leave out the number that it needs, and it is worked out."
    ),
)


def refuse_doubtful(words: Iterable[str], doubts: Iterable[Doubt]) -> None:
    line = normal(" ".join(words)).lower()
    for signs, pattern, question in doubts:
        if any(sign in line for sign in signs.split()) and re.search(pattern, line):
            raise BadInput(question)
