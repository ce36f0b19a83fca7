"""Whose equipment it is, which decides whether it counts as captured."""

from typing import Literal, NamedTuple

from rulesets.asl import names, nationality
from rulesets.asl.counters import Counter
from rulesets.asl.nations import Nation
from rulesets.asl.units import Unit
from rulesets.questions import Answer, Context, Question
from rulesets.ruling import Why
from rulesets.situation import Situation

Relation = Literal["captured", "own", "ally", "waived"]


class Whose(NamedTuple):
    relation: Relation
    why: Why | None = None

    @property
    def captured(self) -> bool:
        return self.relation == "captured"


class Waiver(NamedTuple):
    """A scenario rule that frees some equipment, for one nation or for any user."""

    user: Nation | None
    owner: Nation | None
    name: str

    def covers(self, user: Unit, counter: Counter) -> bool:
        fits = names.find(self.name, self.owner)
        named = any((c.nation, c.name, c.type) == (counter.nation, counter.name, counter.type) for c in fits)
        return self.user in (None, user.nation) and named


WHOSE: Question[Relation | None] = Question(
    "Whose is it?",
    Answer("captured", "captured enemy", "It counts as captured"),
    Answer("own", "own friendly not-captured", "It is the unit's own"),
    Answer("ally", "ally allied allys", "It is an ally's"),
    Answer("waived", "waived waive waiver exempt", "A scenario rule waives capture"),
    default=None,
)
WAIVERS: Context[tuple[Waiver, ...]] = Context("The scenario's waivers", default=())

CAPTURED = Why("captured", "A21.11")
# These nations fought on both sides.
CHANGED_SIDES = ("Italian", "Finnish", "French", "Axis Minor")


def whose(situation: Situation, user: Unit, counter: Counter) -> Whose:
    said = situation.ask(WHOSE)
    if said == "waived":
        return Whose("waived", Why("a scenario rule waives the penalty for capture", "A21.11", "house"))
    foreign = not (user.nation and user.nation.owns(counter.nation, counter.country))
    if foreign and not said and any(waiver.covers(user, counter) for waiver in situation.ask(WAIVERS)):
        return Whose("waived", Why("this game's waiver lifts the penalty for capture", "A21.11", "house"))
    if why := nationality.untrained(situation, user, counter):
        return Whose("captured", why)
    relation = said or _inferred(situation, user, counter)
    if relation == "captured":
        why = nationality.exempt(situation, user, counter)
        return Whose("waived", why) if why else Whose("captured", CAPTURED)
    if why := nationality.treated_as_captured(user, counter):
        return (
            Whose("own", why._replace(text=f"you overrule that {why.text}"))
            if said == "own"
            else Whose("captured", why)
        )
    if relation == "own":
        return Whose("own")
    if counter.kind == "vehicle":
        return Whose("captured", Why("an ally's vehicle counts as captured", "A21.22", "qa"))
    if counter.is_sw:
        return Whose("ally", Why("an ally's SW carries no penalty", "A21.11", "qa"))
    return Whose("ally", Why("an ally's Gun carries no penalty for capture", "A21.11", "reading"))


def _inferred(situation: Situation, user: Unit, counter: Counter) -> Relation:
    if not (user.nation and counter.owner):
        situation.assume("captured (or say own, ally or waived)")
        return "captured"
    if user.nation == counter.owner or user.nation.owns(counter.nation, counter.country):
        return "own"
    if user.nation.axis == counter.owner.axis:
        situation.assume("an ally's, going by the sides (or say captured)")
        return "ally"
    in_doubt = counter.nation in CHANGED_SIDES or user.nation.lists[0] in CHANGED_SIDES
    situation.assume(f"captured, going by the sides (or say {'ally or ' if in_doubt else ''}waived)")
    return "captured"
