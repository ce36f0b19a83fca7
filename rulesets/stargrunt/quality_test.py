"""The test of a quality die against a leadership value (pp.17-21)."""

from fractions import Fraction
from typing import NamedTuple

from rulesets.questions import Roll, sentence_case
from rulesets.reasons import Number, Why
from rulesets.ruling import Ruling
from rulesets.situation import Situation
from rulesets.stargrunt.described import with_leadership, with_quality
from rulesets.stargrunt.squad import Squad

ROLL = Roll("roll", "The squad's die", "5")


class Test(NamedTuple):
    die: int
    to_beat: int
    roll: int | None

    @property
    def passed(self) -> bool | None:
        return self.roll > self.to_beat if self.roll else None

    @property
    def chance(self) -> Fraction:
        return Fraction(max(self.die - self.to_beat, 0), self.die)

    @property
    def needs(self) -> str:
        return f"d{self.die}, needs {self.to_beat + 1} or more" if self.chance else f"d{self.die}, cannot pass"


def rated(situation: Situation, squad: Squad) -> Squad:
    return with_leadership(situation, with_quality(situation, squad))


def take(situation: Situation, ruling: Ruling, squad: Squad, name: str, page: str, threat: int, why: Why) -> Test:
    """A test passes if the quality die beats the LV plus the threat."""
    die, value = squad.quality or 0, squad.leadership or 0
    test = Test(die, value + threat, situation.roll(ROLL, die))
    ruling.put("threat", threat, why)
    put_test(ruling, test, name, Number(value + 1, (threat, Why("the threat, on top of beating the LV", page))))
    ruling.understood = f"{squad.rating}, {name}"
    return test


def put_test(ruling: Ruling, test: Test, name: str, needs: Number) -> None:
    ruling.put("needs", needs)
    ruling.put("passed", test.passed)
    if test.roll:
        ruling.outcome = "good" if test.passed else "bad"
        return
    ruling.verdict = f"{sentence_case(name)}: {test.needs}"
    ruling.odds["passed"] = test.chance
    ruling.await_roll(ROLL, f"{name} d{test.die}", f"Roll the d{test.die}.")
