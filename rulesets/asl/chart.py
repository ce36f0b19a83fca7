"""Many counters at once, each in the hands of several kinds of user."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from rulesets.asl.capture import CAPTURE, USERS
from rulesets.asl.handling import Handling, handling
from rulesets.asl.pieces.counters import Counter, counters_of
from rulesets.asl.pieces.equipment import EQUIPMENT, as_owned_by, at_the_date
from rulesets.asl.pieces.nations import NATIONS, OWNER
from rulesets.asl.pieces.piece import WHOSE
from rulesets.asl.pieces.units import UNIT, unit
from rulesets.asl.use.whose import whose
from rulesets.questions import Facts
from rulesets.ruling import Ruling
from rulesets.situation import Missing, Situation

T = TypeVar("T")

# A squad and a HS never differ with a SW or Gun.
CHART_USERS = {("Squad, HS" if user == "Squad" else user): words for user, words in USERS.items() if user != "HS"}
CAPTORS = {"Crew": USERS["Crew"], "Squad, HS": USERS["Squad"]}


class Chart(NamedTuple):
    facts: Facts
    counters: list[Counter]
    users: dict[str, tuple[str, ...]]

    def unit_for(self, counter: Counter, user: str) -> tuple[str, ...]:
        return ("vehicle-crew",) if user == "Crew" and counter.kind == "vehicle" else self.users[user]


class Figures(NamedTuple):
    rows: list[list[Handling | None]]  # by counter, and then by user
    assumed: list[str]


def of_owner(facts: Facts) -> Chart:
    """Each SW and Gun of the OWNER."""
    return Chart(facts, counters_of(NATIONS[facts[OWNER]], "support-weapons", "guns"), CHART_USERS)


def captured(counters: list[Counter]) -> Chart:
    """In the hands of any enemy's crew, and of his squad."""
    return Chart({WHOSE: "captured"}, counters, CAPTORS)


def rulings(chart: Chart, counter: Counter) -> dict[str, Ruling]:
    named = chart.facts | {EQUIPMENT: (counter.name, (counter.identity,))}
    found = {}
    for user in chart.users:
        found[user], taken = _without_asking(CAPTURE.rule, named | {UNIT: chart.unit_for(counter, user)})
        found[user].assumed += taken
    return found


def figures(chart: Chart) -> Figures:
    found, taken = _without_asking(lambda facts: _figures(chart._replace(facts=facts)), chart.facts)
    return Figures(found.rows, found.assumed + taken)


def _figures(chart: Chart) -> Figures:
    situation, owner = Situation(chart.facts), NATIONS.get(chart.facts.get(OWNER, ""))
    kinds = (*chart.users.values(), ("vehicle-crew",))
    units = {words: unit(Situation(chart.facts | {UNIT: words})) for words in kinds}
    rows = []
    for listed in chart.counters:
        counter = at_the_date(situation, as_owned_by(owner, listed) if owner else listed)
        users = [units[chart.unit_for(counter, user)] for user in chart.users]
        relation = whose(situation, users[0], counter)
        if relation.why and relation.why.source == "house":
            situation.assume(relation.why.text)
        rows.append([handling(situation, user, counter, relation) for user in users])
    return Figures(rows, situation.assumed)


def _without_asking(rule: Callable[[Facts], T], facts: Facts) -> tuple[T, list[str]]:
    """A chart cannot stop to ask, so it takes each first answer, and says so."""
    try:
        return rule(facts), []
    except Missing as missing:
        if not missing.choices:
            raise
        first = missing.choices[0]
        result, taken = _without_asking(rule, facts | first.facts)
        return result, [*taken, f"{first.label}, where it matters"]
