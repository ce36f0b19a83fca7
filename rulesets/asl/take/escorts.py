"""The other units in the Location: the enemy who escort a vehicle (A11.51), and whoever holds a weapon."""

from typing import NamedTuple, cast

from rulesets.asl.pieces.nations import Nation
from rulesets.asl.pieces.units import HEROES, LEADERS, SIZES, SMC, UNIT, Size, meanings_for, strengths
from rulesets.questions import Answer, BadInput, Option, by_word, squash
from rulesets.situation import Situation

Others = tuple[tuple[str, str], ...]  # the state and the counter of each
GONE = ("routing", "routed", "surrendered", "eliminated", "dead")
STATES = ("broken", "pinned", "unarmed", *GONE)


class Escort(NamedTuple):
    name: str
    drm: int
    armed: bool


def read_units(text: str) -> Others:
    """Units such as "squad", "467" or "broken hs", with commas between them."""
    known = {squash(name): (name,) for name in (*strengths(), *HEROES, *LEADERS)} | by_word(UNIT.answers)
    found: list[tuple[str, str]] = []
    for part in map(squash, text.split(",")):
        state = next((state for state in STATES if state in part), "")
        word = part.replace(state, "", 1)
        if word not in known:
            raise ValueError("squad, hs, crew, leader, hero or strength factors, perhaps broken, pinned or unarmed")
        found += [(state, name) for name in known[word]]
    return tuple(found)


def write_unit(unit: tuple[str, str]) -> str:
    return ":".join(filter(None, unit))


ESCORT: Option[Others] = Option(
    "escort",
    "An enemy unit in the Location",
    read_units,
    "squad",
    Answer((("", "squad"),), "squad", "An enemy squad is there"),
    Answer((("", "hs"),), "hs", "An enemy HS or crew is there"),
    Answer((("", "leader"),), "leader", "An enemy SMC is there"),
    default=(),
    assumed="no enemy unit in the Location",
    many=True,
    write=write_unit,
)


def escorts(situation: Situation, nation: Nation | None) -> list[Escort]:
    return [_escort(state, name, nation) for state, name in situation.ask(ESCORT) if state not in GONE]


def _escort(state: str, name: str, nation: Nation | None) -> Escort:
    """+2 for a squad and +1 for a HS or crew, if it is unbroken, unpinned and armed."""
    if name in SMC:
        return Escort("SMC", 0, state != "unarmed")
    if meanings := strengths().get(name):
        meanings = meanings_for(nation, name)[:1] or meanings
        if len({row.size == "squad" for row in meanings}) > 1:
            raise BadInput(f"An escorting {name} may or may not be a squad. Say escort squad, hs or crew.")
        name = meanings[0].size
    size = SIZES[cast(Size, name)]
    if state:
        return Escort(f"{state} {size}", 0, armed=state != "unarmed")
    return Escort(size, 2 if name == "squad" else 1, armed=True)
