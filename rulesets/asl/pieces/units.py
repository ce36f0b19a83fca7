"""The unit: its size, its class, and the SMC that are with it."""

import csv
from functools import cache
from typing import Any, Literal, NamedTuple

from rulesets.asl.pieces.counters import lines
from rulesets.asl.pieces.nations import NATION, NATIONS, Nation, in_scenario, nation_of
from rulesets.questions import Answer, BadInput, Question, listing
from rulesets.situation import Choice, Missing, Situation, choices_of

Size = Literal["squad", "hs", "crew", "infantry-crew", "vehicle-crew"]
Class = Literal["elite", "1st-line", "2nd-line", "green", "conscript", "inexperienced"]

SIZES: dict[Size, str] = {
    "squad": "squad",
    "hs": "HS",
    "crew": "crew",
    "infantry-crew": "infantry crew",
    "vehicle-crew": "vehicle crew",
}
HEROES = ("hero", "1-4-9", "1-3-8")
LEADERS = ("10-3", "10-2", "10-1", "10-0", "9-2", "9-1", "9-0", "8-1", "8-0", "8+1", "7-0", "7+1", "6+1")
SMC = (*HEROES, *LEADERS, "leader")


class Units(Question[tuple[str, ...]]):
    """The counters of the unit, a word each: a size, strength factors, a leader's rating or a hero."""

    def spell(self, value: Any) -> list[str]:
        return list(value)


UNIT = Units(
    "unit",
    "Which unit?",
    Answer(("squad",), "squad sqd mmc", "a squad"),
    Answer(("hs",), "hs half-squad", "a half-squad"),
    Answer(("crew",), "crew gun-crew", "a crew"),
    Answer(("infantry-crew",), "infantry-crew inf-crew", "an infantry crew"),
    Answer(("vehicle-crew",), "vehicle-crew veh-crew vehicular-crew tank-crew afv-crew", "a vehicle crew"),
    Answer(("leader",), "leader ldr smc commissar lone-leader lone-smc armour-leader", "a lone leader"),
    Answer(("hero",), "hero lone-hero heroic-leader", "a lone hero"),
    Answer(("leader", "leader"), "two-smc 2-smc two-leaders 2-leaders leaders", "two SMC, not both heroes"),
    Answer(("hero", "hero"), "two-heroes 2-heroes heroes", "two heroes"),
    many=True,
)
CLASS: Question[Class] = Question(
    "class",
    "Which class of troops?",
    Answer("elite", "elite", "Elite troops"),
    Answer("1st-line", "1st-line first-line 1st", "1st Line troops"),
    Answer("2nd-line", "2nd-line second-line 2nd", "2nd Line troops"),
    Answer("green", "green", "Green troops"),
    Answer("conscript", "conscript conscripts", "Conscripts"),
    Answer("inexperienced", "inexperienced", "Inexperienced troops"),
    default="1st-line",
    assumed="1st Line troops",
)


class Unit(NamedTuple):
    nation: Nation | None
    mmc: Size | None
    strength: str
    classes: tuple[Class | None, ...]  # what its strength factors may mean
    leaders: tuple[str, ...]
    heroes: int

    @property
    def smc(self) -> int:
        return len(self.leaders) + self.heroes

    @property
    def lone_smc(self) -> bool:
        return not self.mmc and self.smc == 1

    @property
    def lone_leader(self) -> bool:
        return self.lone_smc and not self.heroes

    @property
    def crew(self) -> bool:
        return self.mmc in ("crew", "infantry-crew", "vehicle-crew")

    @property
    def squad_or_hs(self) -> bool:
        return self.mmc in ("squad", "hs")

    def of(self, *nations: str) -> bool:
        return self.nation is not None and self.nation.name in nations

    def __str__(self) -> str:
        mmc = [f"{self.strength} {SIZES[self.mmc]}".strip()] if self.mmc else []
        leaders = [leader if leader == "leader" else f"{leader} leader" for leader in self.leaders]
        counters = listing(mmc + leaders + ["hero"] * self.heroes)
        return f"{self.nation.name} {counters}" if self.nation else counters


class Meaning(NamedTuple):
    """What some strength factors are in one nation's list."""

    nation: str
    size: Any
    troops: Any


@cache
def strengths() -> dict[str, list[Meaning]]:
    """The meanings of each MMC's strength factors, a nation's usual one first."""
    table: dict[str, list[Meaning]] = {}
    for nation, strength, size, troops in csv.reader(lines("units")[1:]):
        size = "hs" if size == "half-squad" else size.replace(" ", "-")
        table.setdefault(strength, []).append(Meaning(nation, size, troops.replace(" ", "-") or None))
    return table


def meanings_for(nation: Nation | None, strength: str) -> list[Meaning]:
    return [row for row in strengths().get(strength, ()) if nation and row.nation == nation.lists[0]]


def which_unit(has_a_class: bool = False) -> Missing:
    """Only a squad or a HS has a class."""
    choices = [choice for choice in choices_of(UNIT) if choice.words != "crew"]
    return Missing(UNIT, choices[:2] if has_a_class else choices, moot=True)


def unit(situation: Situation, nation: Nation | None = None, otherwise: tuple[str, ...] | None = None) -> Unit:
    """`nation` and `otherwise` stand for its nationality and its counters, if those were not said."""
    if not (words := situation.get(UNIT) or otherwise):
        raise which_unit(has_a_class=situation.peek(CLASS) in ("green", "conscript", "2nd-line", "1st-line"))
    nation = nation_of(situation, NATION) or nation or _by_scenario(situation, words)
    sizes = [size for word in words for size in SIZES if size == word]
    factors = [word for word in words if word not in SIZES and word not in SMC]
    for mmc in (sizes, factors):
        if len(mmc) > 1:
            raise BadInput(f"{listing(mmc)} are separate MMC, and only one can act. Name that one.")
    leaders = tuple(word for word in words if word in (*LEADERS, "leader"))
    found = Unit(nation, sizes[0] if sizes else None, "", (), leaders, sum(word in HEROES for word in words))
    return _by_strength(situation, found, factors[0]) if factors else found


def _by_scenario(situation: Situation, words: tuple[str, ...]) -> Nation | None:
    """The one nation in the scenario that has such a unit."""
    factors = [word for word in words if word in strengths()]
    fits = [nation for nation in in_scenario(situation) if all(meanings_for(nation, word) for word in factors)]
    if len(fits) > 1:
        raise which_nation(fits)
    return fits[0] if fits else None


def which_nation(nations: list[Nation]) -> Missing:
    return Missing(NATION, [choice for choice in choices_of(NATION) if NATIONS[choice.label] in nations], moot=True)


def _by_strength(situation: Situation, found: Unit, strength: str) -> Unit:
    meanings = meanings_for(found.nation, strength) if found.nation else strengths()[strength]
    if found.nation and not meanings:
        raise BadInput(f"No {found.nation.name} MMC is a {strength}. Check it, or say squad, hs or crew.")
    if found.mmc and not (meanings := [row for row in meanings if row.size.endswith(found.mmc)]):
        raise BadInput(f"A {strength} is not a {found.mmc}. Keep one of the two words.")
    said = situation.facts.get(CLASS, "inexperienced")
    if said != "inexperienced" and any(row.troops for row in meanings):
        if not (of_class := [row for row in meanings if row.troops == said]):
            raise BadInput(f"A {strength} is {meanings[0].troops}, not {said}. Keep one of the two words.")
        meanings = of_class
    usual = {row.nation: row for row in reversed(meanings)}.values()
    if len(sizes := sorted({row.size for row in usual})) > 1:
        choices = [Choice(f"a {SIZES[size]}", size, {UNIT: (*situation.ask(UNIT), size)}) for size in sizes]
        raise Missing(UNIT, choices, f"What is that {strength}?", moot=True)
    return found._replace(mmc=sizes[0], strength=strength, classes=tuple(dict.fromkeys(row.troops for row in usual)))


def crew_kind(situation: Situation, user: Unit) -> Size | None:
    """The unit's size, where a plain "crew" is not enough to know."""
    if user.mmc != "crew":
        return user.mmc
    others = tuple(word for word in situation.ask(UNIT) if word != "crew")
    kinds = [choice for choice in choices_of(UNIT) if choice.words.endswith("-crew")]
    choices = [kind._replace(facts={UNIT: (kind.words, *others)}) for kind in kinds]
    raise Missing(UNIT, choices, "Which kind of crew?", moot=True)


def troop_class(situation: Situation, user: Unit) -> Class | None:
    """A squad's or HS's class. Partisans have none (A25.24)."""
    if not user.squad_or_hs or user.of("Partisan"):
        return None
    if CLASS in situation or not user.classes:
        return situation.ask(CLASS)
    if len(user.classes) > 1:
        choices = [choice for choice in choices_of(CLASS) if choice.facts[CLASS] in user.classes]
        raise Missing(CLASS, choices, f"Which class is that {user.strength}?", moot=True)
    return user.classes[0]


def inexperienced(situation: Situation, user: Unit) -> bool:
    """A19.2-.3: Conscripts always, and Green troops unless a leader is with them."""
    troops = troop_class(situation, user)
    return troops in ("conscript", "inexperienced") or (troops == "green" and not user.leaders)


def modifier_of(rating: str) -> int:
    """A leader's rating ends in it."""
    return 0 if rating == "leader" else int(rating[-2:])


def leadership(situation: Situation, user: Unit) -> int:
    """The best modifier among the unit's leaders."""
    if "leader" in user.leaders:
        situation.assume("a leader with no modifier (or give his rating, as in 9-1)")
    return min(map(modifier_of, user.leaders), default=0)
