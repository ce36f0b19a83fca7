"""A11.51: the enemy Personnel in the Location of the thing to be taken."""

from typing import NamedTuple, cast

from rulesets.asl.nations import Nation
from rulesets.asl.units import HEROES, LEADERS, SIZES, UNIT, Size, meanings_for, strengths
from rulesets.questions import Answer, BadInput, Option, by_word, squash
from rulesets.situation import Situation

STATES = ("broken", "pinned", "unarmed")


class Escort(NamedTuple):
    name: str
    drm: int
    armed: bool


def read_escorts(text: str) -> tuple[str, ...]:
    """Units such as "squad", "467" or "broken hs", with commas between them."""
    known = {squash(name): (name,) for name in (*strengths(), *HEROES, *LEADERS)} | by_word(UNIT.answers)
    found: list[str] = []
    for part in map(squash, text.split(",")):
        state = next((state for state in STATES if state in part), "")
        word = part.replace(state, "", 1)
        if word not in known:
            raise ValueError("squad, hs, crew, leader, hero or strength factors, perhaps broken, pinned or unarmed")
        found += [f"{state}:{name}" if state else name for name in known[word]]
    return tuple(found)


ESCORT: Option[tuple[str, ...]] = Option(
    "escort",
    "An enemy unit in the Location",
    read_escorts,
    "squad",
    Answer(("squad",), "squad", "An enemy squad is there"),
    Answer(("hs",), "hs", "An enemy HS or crew is there"),
    Answer(("leader",), "leader", "An enemy SMC is there"),
    default=(),
    assumed="no enemy unit in the Location (--escort)",
    many=True,
)


def escorts(situation: Situation, nation: Nation | None) -> list[Escort]:
    return [_escort(word, nation) for word in situation.ask(ESCORT)]


def _escort(word: str, nation: Nation | None) -> Escort:
    """+2 for a squad and +1 for a HS or crew, if it is unbroken, unpinned and armed."""
    state, _, name = word.rpartition(":")
    if name in (*HEROES, *LEADERS, "leader"):
        return Escort("SMC", 0, state != "unarmed")
    if meanings := strengths().get(name):
        meanings = meanings_for(nation, name)[:1] or meanings
        if len({row.size == "squad" for row in meanings}) > 1:
            raise BadInput(f"An escorting {name} may or may not be a squad. Say --escort squad, hs or crew.")
        name = meanings[0].size
    size = SIZES[cast(Size, name)]
    return Escort(f"{state} {size}".strip(), 0 if state else 2 if name == "squad" else 1, state != "unarmed")
