"""Many counters at once, by the same rules that give a single ruling."""

from collections.abc import Iterator

from rulesets.asl.capture import CAPTURE, USERS
from rulesets.asl.pieces.counters import Counter, counters_of
from rulesets.asl.pieces.equipment import EQUIPMENT
from rulesets.asl.pieces.nations import NATIONS, OWNER
from rulesets.asl.pieces.piece import WHOSE
from rulesets.asl.pieces.units import UNIT
from rulesets.questions import Facts
from rulesets.ruling import Ruling
from rulesets.situation import Missing

# A squad and a HS never differ with a SW or Gun.
CHART_USERS = {("Squad, HS" if user == "Squad" else user): words for user, words in USERS.items() if user != "HS"}
CAPTORS = {
    False: {"Crew": USERS["Crew"], "Squad, HS": USERS["Squad"]},
    True: {"Crew": ("vehicle-crew",), "Squad, HS": USERS["Squad"]},
}


def chart(facts: Facts) -> Iterator[tuple[Counter, dict[str, Ruling]]]:
    """Each SW and Gun of the OWNER, in the hands of each kind of user."""
    for counter in counters_of(NATIONS[facts[OWNER]], "support-weapons", "guns"):
        yield counter, _with_each(facts | _naming(counter), CHART_USERS)


def captured(counter: Counter) -> dict[str, Ruling]:
    """A counter in the hands of any enemy's crew, and of his squad."""
    return _with_each(_naming(counter) | {WHOSE: "captured"}, CAPTORS[counter.kind == "vehicle"])


def _with_each(facts: Facts, users: dict[str, tuple[str, ...]]) -> dict[str, Ruling]:
    return {user: _ruling(facts | {UNIT: words}) for user, words in users.items()}


def _ruling(facts: Facts) -> Ruling:
    """A chart cannot stop to ask, so it takes the first answer and says so."""
    try:
        return CAPTURE.rule(facts)
    except Missing as missing:
        if not missing.choices:
            raise
        ruling = _ruling(facts | missing.choices[0].facts)
        ruling.assumed.append(f"{missing.choices[0].label}, where it matters")
        return ruling


def _naming(counter: Counter) -> Facts:
    return {EQUIPMENT: (counter.name, (counter.identity,))}
