"""Looking up a counter, or one nation's equipment in another's hands."""

from typing import Any

from referee.errors import unknown
from referee.games.leftovers import decline
from referee.parse.text import normal
from referee.parse.words import as_words, parted, phrases, recognise
from referee.record import record
from rulesets.asl import chart as rules
from rulesets.asl.capture import CAPTURE
from rulesets.asl.chart import Chart
from rulesets.asl.pieces import names
from rulesets.asl.pieces.counters import Counter
from rulesets.asl.pieces.dates import DATE
from rulesets.asl.pieces.equipment import EQUIPMENT, not_found
from rulesets.asl.pieces.nations import NATION, NATIONS, OWNER
from rulesets.questions import BadInput, Facts

MOST_COUNTERS = 120


def counters(typed: list[str]) -> Chart:
    # A chart has no need of the grammar.
    from referee.games.asl.reading import grammar
    from referee.games.asl.reading.references import REFERENCES
    from referee.games.asl.reading.synonyms import in_our_words

    said = grammar.read(CAPTURE, in_our_words(typed))
    if EQUIPMENT not in said.facts or said.elsewhere or said.facts.keys() - {EQUIPMENT, OWNER, *REFERENCES}:
        raise BadInput(
            "counter takes a name, and perhaps its owner, as in: counter ger pak 40. For a ruling, use capture."
        )
    name, owner = said.facts[EQUIPMENT][0], NATIONS.get(said.facts.get(OWNER, ""))
    if not (found := names.find_all(name, owner)):
        raise BadInput(not_found(name, owner))
    if len(found) > MOST_COUNTERS:
        raise BadInput(
            f"{len(found)} counters fit '{name}', past the limit of {MOST_COUNTERS}. Add an owner or a calibre."
        )
    return rules.captured(found)


def chart(typed: list[str], date: str | None, standing: Facts) -> tuple[str, Chart]:
    words = recognise(list(parted(as_words(typed))), phrases(CAPTURE))
    words = [word for word in words if not word.joins and word.key not in ("sw", "guns", "weapons", "hands")]
    example = "Name the user and then the owner, as in: chart rus ger"
    if stray := next((word for word in words if word.question is not NATION), None):
        decline(CAPTURE, words)
        known = [name for answer in NATION.answers for name in answer.words.split()]
        raise BadInput(unknown("nationality", stray.text, known, example))
    if len(words) != 2:
        raise BadInput(f"A chart takes two nationalities. {example}")
    user, owner = words[0].value, words[1].value
    facts = standing | {NATION: user, OWNER: owner} | ({} if date is None else {DATE: DATE.read(normal(date))})
    if not (found := rules.of_owner(facts)).counters:
        raise BadInput(f"No {owner} counters are listed. Name the nation that made the equipment.")
    return f"{owner} SW and Guns in {user} hands", found


def as_data(chart: Chart) -> dict[str, Any]:
    keys = ["repair" if field == "repair_number" else field for field in Counter._fields]

    def printed(counter: Counter) -> dict[str, Any]:
        return {key: value for key, value in zip(keys, counter, strict=True) if value}

    def users(counter: Counter) -> dict[str, Any]:
        return {user: record(ruling) for user, ruling in rules.rulings(chart, counter).items()}

    return {"counters": [printed(counter) | {"users": users(counter)} for counter in chart.counters]}
