"""What an attempt to take, destroy or strip equipment comes to."""

from typing import Literal, NamedTuple

from rulesets.odds import Odds
from rulesets.questions import Answer, Question
from rulesets.reasons import Number, Why

Action = Literal["take", "destroy", "malfunction", "scuttle", "scrounge"]

ACTION: Question[Action] = Question(
    "action",
    "What is done to it?",
    Answer("destroy", "destroy", "Destroy it"),
    Answer("malfunction", "malfunction deliberately-malfunction sabotage", "Malfunction it on purpose"),
    Answer("scuttle", "scuttle self-destruct"),
    Answer("scrounge", "scrounge", "Scrounge it"),
    default="take",
)
ABANDONED: Question[bool] = Question(
    "abandoned",
    "Is it Abandoned?",
    Answer(True, "abandoned unmanned unpossessed empty dropped", "Abandoned"),
    Answer(False, "manned crewed possessed not-abandoned", "Still manned"),
)


class Automatic(NamedTuple):
    verdict: str
    why: Why


class Attempt(NamedTuple):
    name: str  # what the unit can try, as in "try to Recover it"
    needs: int  # the highest Original roll that succeeds
    why: Why
    results: Odds[str]
    dice: tuple[int, ...]
    lacking: int
    words: dict[str, str]  # for each result
    drm: Number | None = None
    ccv: Number | None = None  # only in CC, where the roll is a DR
