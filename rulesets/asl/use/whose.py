"""Whose equipment it is, which decides whether it counts as captured."""

from typing import NamedTuple

from rulesets.asl.pieces.counters import Counter, Identity
from rulesets.asl.pieces.nations import NATION, NATIONS, OWNER, Nation, enemies_of, side_of
from rulesets.asl.pieces.piece import WHOSE, Relation
from rulesets.asl.pieces.units import Unit
from rulesets.asl.use import national_rules
from rulesets.questions import Context
from rulesets.reasons import Source, Why
from rulesets.situation import Situation


class Whose(NamedTuple):
    relation: Relation
    why: Why | None = None

    @property
    def captured(self) -> bool:
        return self.relation == "captured"


# A scenario rule that frees some counters, for the nation named or, with none, for any user.
Waiver = tuple[str | None, tuple[Identity, ...]]
WAIVERS: Context[tuple[Waiver, ...]] = Context("waivers", ())

CAPTURED = Why("captured", "A21.11")
CHANGED_SIDES = ("Italian", "Finnish", "French", "Axis Minor")


def likely_owners(situation: Situation) -> list[Nation]:
    """Whose the equipment must be, going by what was said of it and by the scenario."""
    user, said = NATIONS.get(situation.peek(NATION) or ""), situation.peek(WHOSE)
    if said == "own" and user:
        return [user]
    return enemies_of(situation, user) if said == "captured" else []


def likely_user(situation: Situation, counter: Counter) -> Nation | None:
    """The unit's nation, going by what was said of its equipment and by the scenario."""
    said = situation.peek(WHOSE)
    if said == "own":
        return NATIONS.get(situation.peek(OWNER) or "") or counter.owner
    enemies = enemies_of(situation, counter.owner) if said == "captured" else []
    return enemies[0] if len(enemies) == 1 else None


def whose(situation: Situation, user: Unit, counter: Counter) -> Whose:
    said = situation.wish(WHOSE)
    if said == "waived":
        return Whose("waived", Why("a scenario rule waives the penalty for capture", "A21.11", "house"))
    own_list = bool(user.nation and user.nation.owns(counter.nation, counter.country))
    if not said and not own_list and _waived(situation, user, counter):
        return Whose("waived", Why("this game's waiver lifts the penalty for capture", "A21.11", "house"))
    if why := national_rules.untrained(situation, user, counter):
        return Whose("captured", why)
    if why := national_rules.treated_as_captured(situation, user, counter):
        overruled = Whose("own", why._replace(text=f"you overrule that {why.text}"))
        return overruled if said == "own" else Whose("captured", why)
    if not own_list and said != "own" and (why := national_rules.exempt(situation, user, counter)):
        return Whose("waived", why)

    relation = said or _by_sides(situation, user, counter)
    if relation != "ally":
        return Whose(relation, CAPTURED if relation == "captured" else None)
    if counter.kind == "vehicle":
        # One nation built an (a) vehicle and another fields it, so whose it is takes a reading.
        source: Source = "reading" if "(a)" in counter.name else "qa"
        return Whose("captured", Why("an ally's vehicle counts as captured", "A21.22", source))
    if counter.sw:
        return Whose("ally", Why("an ally's SW carries no penalty", "A21.11", "qa"))
    return Whose("ally", Why("an ally's Gun carries no penalty for capture", "A21.11", "reading"))


def _waived(situation: Situation, user: Unit, counter: Counter) -> bool:
    for nation, freed in situation.ask(WAIVERS):
        # A Minor's counter may serve every country of its list.
        is_freed = counter.identity in freed or counter._replace(country="").identity in freed
        if is_freed and (not nation or user.of(nation)):
            return True
    return False


def _by_sides(situation: Situation, user: Unit, counter: Counter) -> Relation:
    nation, owner = user.nation, counter.owner
    if not (nation and owner):
        situation.assume("captured (or say own, ally or waived)")
        return "captured"
    sides = side_of(situation, nation), side_of(situation, owner)
    if None not in sides and sides[0] != sides[1]:
        return "captured"
    if nation == owner or nation.owns(counter.nation, counter.country):
        return "ally" if national_rules.no_longer_supplied(situation, user, counter) else "own"
    if None not in sides:
        return "ally"
    if nation.axis == owner.axis:
        situation.assume("an ally's, going by the sides (or say captured)")
        return "ally"
    in_doubt = counter.nation in CHANGED_SIDES or nation.lists[0] in CHANGED_SIDES
    situation.assume(f"captured, going by the sides (or say {'ally or ' if in_doubt else ''}waived)")
    return "captured"


def friendly(situation: Situation, nation: Nation | None, other: Nation | None) -> bool:
    """Whether two nations are known to be on one side."""
    if not (nation and other):
        return False
    sides = side_of(situation, nation), side_of(situation, other)
    if None not in sides:
        return sides[0] == sides[1]
    return nation.axis == other.axis or other.name in nation.lists
