"""Many counters at once, by the same rules that give a single ruling."""

from collections.abc import Iterator

from rulesets.asl.capture import CAPTURE, USERS
from rulesets.asl.counters import Counter, counters_of
from rulesets.asl.equipment import EQUIPMENT
from rulesets.asl.nations import OWNER
from rulesets.asl.units import UNIT
from rulesets.asl.whose import WHOSE
from rulesets.questions import Facts
from rulesets.ruling import Ruling

# A squad and a HS never differ with a SW or Gun.
CHART_USERS = {("Squad, HS" if user == "Squad" else user): words for user, words in USERS.items() if user != "HS"}
CAPTORS = {
    False: {"Crew": USERS["Crew"], "Squad, HS": USERS["Squad"]},
    True: {"Crew": ("vehicle-crew",), "Squad, HS": USERS["Squad"]},
}


def chart(facts: Facts) -> Iterator[tuple[Counter, dict[str, Ruling]]]:
    """Each SW and Gun of the OWNER, in the hands of each kind of user."""
    for counter in counters_of(facts[OWNER], "support-weapons", "guns"):
        yield counter, _with_each(facts | {EQUIPMENT: counter}, CHART_USERS)


def captured(counter: Counter) -> dict[str, Ruling]:
    """A counter in the hands of any enemy's crew, and of his squad."""
    return _with_each({EQUIPMENT: counter, WHOSE: "captured"}, CAPTORS[counter.kind == "vehicle"])


def _with_each(facts: Facts, users: dict[str, tuple[str, ...]]) -> dict[str, Ruling]:
    return {user: CAPTURE.rule(facts | {UNIT: words}) for user, words in users.items()}
