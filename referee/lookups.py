"""The look-up commands: a rule, a counter, and a chart of one nation's equipment in another's hands."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from referee.arguments import normal
from referee.errors import unknown
from referee.record import print_json, record
from rulesets.questions import BadInput, Facts

if TYPE_CHECKING:
    from rulesets.asl.counters import Counter
    from rulesets.ruling import Ruling

MOST_COUNTERS = 120

Words = Annotated[list[str] | None, typer.Argument()]
Json = Annotated[bool, typer.Option("--json")]
Force = Annotated[bool, typer.Option("--force")]
Rows = list[tuple["Counter", dict[str, "Ruling"]]]


def rule(words: Words = None, json: Json = False) -> None:
    from rulesets.rulebook import look_up, rules

    query = normal(" ".join(words or ()))
    found = look_up(query) if query else list(rules().values())
    if not found:
        known = [word for entry in rules().values() for word in (entry.reference, *entry.title.lower().split())]
        raise BadInput(unknown("rule", query, known, "List them all with: referee rule"))
    if json:
        print_json({"rules": [entry._asdict() for entry in found]})
    else:
        from referee.sheets import show_rules

        show_rules(found)


def counter(words: Words = None, json: Json = False) -> None:
    from referee.cli import parse
    from rulesets.asl import names
    from rulesets.asl.chart import captured
    from rulesets.asl.equipment import EQUIPMENT, not_found
    from rulesets.asl.nations import OWNER

    request = parse("capture", words or [])
    name, owner = request.facts.get(EQUIPMENT), request.facts.get(OWNER)
    if not name or request.unused or request.facts.keys() - {EQUIPMENT, OWNER}:
        raise BadInput(
            "counter takes a name, and perhaps its owner, as in: counter ger pak 40. For a ruling, use capture."
        )
    if not (found := names.find_all(name, owner)):
        raise BadInput(not_found(name, owner))
    if len(found) > MOST_COUNTERS:
        raise BadInput(
            f"{len(found)} counters fit '{name}', and the limit is {MOST_COUNTERS}. Add an owner or a calibre."
        )
    rows = [(fit, captured(fit)) for fit in found]
    if json:
        print_json(_as_data(rows))
    else:
        from referee.sheets import show_counters

        show_counters(rows)


def chart(
    ctx: typer.Context,
    words: Words = None,
    date: str | None = None,
    html: Path | None = None,
    force: Force = False,
    json: Json = False,
) -> None:
    from referee.games import topic
    from rulesets.asl import chart
    from rulesets.asl.nations import DATE, NATION, OWNER

    facts = _nations(words or [])
    if date is not None:
        facts[DATE] = DATE.read(normal(date))
    if not (rows := list(chart.chart(facts | ctx.obj.house_rules(topic("capture"))))):
        raise BadInput(f"No {facts[OWNER].name} counters are listed. Name the nation that made the equipment.")
    title = f"{facts[OWNER].name} SW and Guns in {facts[NATION].name} hands"
    if html:
        from referee.reports import chart_page, write

        write(html, chart_page(title, rows), force, quiet=json)
    if json:
        print_json({"title": title} | _as_data(rows))
    elif not html:
        from referee.sheets import show_chart

        show_chart(title, rows)


def _nations(typed: list[str]) -> Facts:
    from referee.words import Word, is_joiner, phrases, recognise
    from rulesets.asl.nations import NATION, NOT_COVERED, OWNER

    words = recognise([Word(word) for word in normal(" ".join(typed)).replace(",", " ").split()], phrases("capture"))
    words = [word for word in words if not is_joiner(word) and word.text.lower() not in ("sw", "guns", "weapons")]
    example = "Name the user and then the owner, as in: chart rus ger"
    for word in words:
        if word.question is not NATION:
            known = [name for answer in NATION.answers for name in answer.words.split()]
            raise BadInput(NOT_COVERED.get(word.text.lower()) or unknown("nationality", word.text, known, example))
    if len(words) != 2:
        raise BadInput(f"A chart takes two nationalities. {example}")
    return {NATION: words[0].value, OWNER: words[1].value}


def _as_data(rows: Rows) -> dict[str, Any]:
    def printed(counter: "Counter") -> dict[str, Any]:
        return {field: value for field, value in counter._asdict().items() if value}

    return {"counters": [printed(c) | {"users": {u: record(r) for u, r in users.items()}} for c, users in rows]}
