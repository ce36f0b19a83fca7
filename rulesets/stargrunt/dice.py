"""The ladder of dice (p.6). A die is its number of faces."""

from typing import NamedTuple

from rulesets.questions import Roll
from rulesets.ruling import Ruling
from rulesets.situation import Situation

LADDER = (4, 6, 8, 10, 12)


def read_die(text: str) -> int:
    if text.removeprefix("1d").removeprefix("d") not in map(str, LADDER):
        raise ValueError("d4, d6, d8, d10 or d12")
    return int(text.rpartition("d")[2])


def name(die: int) -> str:
    return f"d{die}"


def covering(number: float) -> int:
    """The smallest die with that many faces, d12 at most."""
    return next((die for die in LADDER if die >= number), LADDER[-1])


def shifted(die: int, steps: int) -> int:
    return min(max(die + 2 * steps, LADDER[0]), LADDER[-1])


def open_shift(die: int, opposing: int, steps: int) -> tuple[int, int]:
    """Raise a die. Each step past d12 lowers the opposing die instead, though not below d4."""
    raised = die + 2 * steps
    return min(raised, 12), max(opposing - max(raised - 12, 0), 4)


class Call(NamedTuple):
    """A roll that a rule calls for, and the faces that it has so far."""

    roll: Roll
    name: str
    instruction: str
    faces: list[int]
    lacking: int

    def announce(self, ruling: Ruling) -> None:
        if self.lacking:
            so_far = f" {len(self.faces)} of {len(self.faces) + self.lacking} dice are in." if self.faces else ""
            ruling.await_roll(self.roll, self.name, f"{self.instruction}.{so_far}", self.lacking)


def call(situation: Situation, roll: Roll, sizes: list[int], name: str, instruction: str, auto: bool = True) -> Call:
    """The next dice of a roll, one of each size."""
    start = len(situation.dice.get(roll, ()))
    rolled = (situation.roll(roll, size, start + place, auto) for place, size in enumerate(sizes))
    faces = [face for face in rolled if face]
    return Call(roll, name, instruction, faces, len(sizes) - len(faces))
