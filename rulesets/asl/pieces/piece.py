"""A weapon or vehicle on the table: what it is, who has it, and what the dice have done to it."""

from typing import Any, Literal, NamedTuple, Self

from rulesets.asl.pieces.armament import POSITIONS, ma_position, scroungeable
from rulesets.asl.pieces.corrections import CORRECTIONS
from rulesets.asl.pieces.counters import Counter
from rulesets.asl.pieces.equipment import EQUIPMENT, Named, fitting, found_as
from rulesets.asl.pieces.nations import NATION, OWNER, Nation
from rulesets.asl.pieces.units import CLASS, UNIT
from rulesets.questions import Answer, BadInput, Context, Facts, Flag, Question
from rulesets.situation import Situation

State = Literal["working", "malfunctioned", "removed"]
Relation = Literal["captured", "own", "ally", "waived"]

ROUNDS = ("AP", "HE", "HEAT", "APCR", "APDS", "smoke", "WP")
DEPLETION_MARKS = {"APCR": "A", "APDS": "D", "HEAT": "H", "smoke": "s", "WP": "WP", "AP": "AP", "HE": "HE"}


class Depletions(Question[tuple[tuple[str, int], ...]]):
    """Depletion Numbers as a counter prints them, such as A5."""

    def spell(self, value: Any) -> list[str]:
        return [f"{DEPLETION_MARKS[name]}{number}" for name, number in value]


WHOSE: Question[Relation] = Question(
    "whose",
    "Whose is it?",
    Answer("captured", "captured enemy", "It counts as captured"),
    Answer("own", "own friendly not-captured", "It is the unit's own"),
    Answer("ally", "ally allied", "It is an ally's"),
    Answer("waived", "waived waive waiver exempt no-penalty without-penalty", "A scenario rule waives capture"),
)
# The state of the weapon in hand, and of each of a vehicle's weapons, named as in "cmg-malfunctioned".
STATE: Question[State] = Question(
    "state",
    "What state is it in?",
    Answer("working", "working repaired fixed not-malfunctioned"),
    Answer("malfunctioned", "malfunctioned malfunction malf malfed jammed repair", "It has malfunctioned"),
    Answer("removed", "removed disabled"),
    default="working",
)
STATES: dict[str, Question[State]] = {
    position: Question(f"{position}-state", "", *(Answer(a.value, f"{position}-{a.word}") for a in STATE.answers))
    for position in POSITIONS
}
LOW_AMMO = Flag("low-ammo", "Already at Low Ammo")
OUT_OF: Question[tuple[str, ...]] = Question(
    "out-of",
    "",
    *(Answer((name,), f"out-of-{name} {name}-gone {name}-depleted".lower()) for name in ROUNDS),
    default=(),
    many=True,
)
DEPLETIONS = Depletions("depletions", "", default=(), many=True)
ACQUIRED: Question[int] = Question(
    "acquired",
    "Has it acquired the target?",
    Answer(-1, "acq1 acquired-1 acquisition-1 acquired acq second-shot", "Acquired: -1"),
    Answer(-2, "acq2 acquired-2 acquisition-2 third-shot", "Acquired: -2"),
    default=0,
)
ACQUIRED_ON: Context[str] = Context("acquired-on", "")  # the target of its last shot
BOGGED = Flag("bogged bog")
IMMOBILIZED = Flag("immobilized")
WRECKED = Flag("wrecked knocked-out")
A_WRECK = Flag("wreck")  # only where equipment is taken: in an attack, the word is the target's cover
BURNING = Flag("burning ablaze")
SCROUNGED = Flag("already-scrounged")
STARTED: Context[bool] = Context("started", False)  # whether it has tried to start since it last fired


class Piece(NamedTuple):
    counter: Named
    owner: str | None = None
    vehicle: bool = False
    corrections: tuple[tuple[str, Any], ...] = ()
    depletions: tuple[tuple[str, int], ...] = ()
    whose: Relation | None = None
    # Its user.
    nation: str | None = None
    unit: tuple[str, ...] = ()
    troops: str | None = None
    # What has become of it. A SW or Gun is its own "ma".
    states: tuple[tuple[str, State], ...] = ()
    low_ammo: bool = False
    out_of: tuple[str, ...] = ()
    acquisition: int = 0
    acquired_on: str = ""
    bogged: bool = False
    started: bool = False
    immobilized: bool = False
    wrecked: bool = False
    burning: bool = False
    scrounged: bool = False

    def state(self, position: str = "ma") -> State:
        return dict(self.states).get(position, "working")

    def with_state(self, position: str, state: State) -> Self:
        states = dict(self.states) | {position: state}
        piece = self._replace(states=tuple(sorted(item for item in states.items() if item[1] != "working")))
        # C6.5: a Gun that breaks loses its acquisition.
        return piece.unacquired() if position == "ma" and state != "working" else piece

    def unacquired(self) -> Self:
        return self._replace(acquisition=0, acquired_on="")

    def stripped(self, vehicle: Counter) -> Self:
        """D10.5: whatever the dr, all that could have been Scrounged is disabled."""
        piece = self._replace(scrounged=True)
        for position in scroungeable(vehicle):
            piece = piece.with_state(slot(vehicle, position), "removed")
        return piece

    def facts(self) -> Facts:
        """What a rule is told, to be given this piece."""
        facts: Facts = {question: getattr(self, field) for field, question in FIELDS.items() if getattr(self, field)}
        corrections = dict(self.corrections)
        facts |= {question: corrections[question.name] for question in CORRECTIONS if question.name in corrections}
        return facts | {STATES[position] if self.vehicle else STATE: state for position, state in self.states}


FIELDS: dict[str, Question[Any]] = {
    "counter": EQUIPMENT,
    "owner": OWNER,
    "depletions": DEPLETIONS,
    "whose": WHOSE,
    "nation": NATION,
    "unit": UNIT,
    "troops": CLASS,
    "low_ammo": LOW_AMMO,
    "out_of": OUT_OF,
    "acquisition": ACQUIRED,
    "acquired_on": ACQUIRED_ON,
    "bogged": BOGGED,
    "started": STARTED,
    "immobilized": IMMOBILIZED,
    "wrecked": WRECKED,
    "burning": BURNING,
    "scrounged": SCROUNGED,
}
PIECE_FACTS = (*FIELDS.values(), *CORRECTIONS, STATE, *STATES.values())


def slot(vehicle: Counter, position: str) -> str:
    """Where a piece keeps a weapon's state."""
    return "ma" if position == ma_position(vehicle) else position


def is_wreck(situation: Situation) -> bool:
    return bool(situation.get(WRECKED) or situation.get(A_WRECK) or situation.get(BURNING))


def piece(situation: Situation, counter: Counter, owners: list[Nation], in_hand: str = "ma") -> Piece:
    """The piece as it was described. What was only supposed is left open, since a later line may make it matter."""
    said = situation.said
    fields = {field: said[question] for field, question in FIELDS.items() if question in said}
    if not said[EQUIPMENT][1]:
        fields["counter"] = found_as(said[EQUIPMENT][0], fitting(Situation(said), owners))
    corrections = [(question.name, said[question]) for question in CORRECTIONS if question in said]
    found = Piece(vehicle=counter.kind == "vehicle", corrections=tuple(corrections), **fields)
    for fate in (IMMOBILIZED, WRECKED, A_WRECK, BURNING, SCROUNGED):
        if situation.get(fate) and not found.vehicle:
            raise BadInput(f"The {counter.name} is no vehicle. Leave out '{fate.name}'.")
    if is_wreck(situation):
        found = found._replace(wrecked=True)
    if found.scrounged:
        found = found.stripped(counter)
    for position in POSITIONS if found.vehicle else ("ma",):
        if state := situation.get(STATES[position]):
            found = found.with_state(slot(counter, position), state)
    state = situation.wish(STATE)
    return found.with_state(slot(counter, in_hand), state) if state else found
