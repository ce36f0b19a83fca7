"""The look-up commands: a rule, a counter, and a chart of one nation's equipment in another's hands."""

from pathlib import Path
from typing import Annotated

import typer

from referee.commands.parameters import Force, Json, Words
from referee.errors import GameError, unknown
from referee.games.topics import game_of
from referee.parse.text import normal
from referee.record import print_json
from rulesets.questions import BadInput, Facts


def rule(ctx: typer.Context, words: Words = None, json: Json = False) -> None:
    from rulesets.rulebook import every_rule, look_up

    query = normal(" ".join(words or ()))
    if not (found := look_up(query) if query else every_rule()):
        known = [word for entry in every_rule() for word in (entry.reference, *entry.title.lower().split())]
        raise BadInput(unknown("rule", query, known, "List them all with: rule"))
    playing = _game_in_play(ctx)
    found.sort(key=lambda entry: entry.game != playing)
    if json or ctx.obj.json:
        print_json({"rules": [entry._asdict() for entry in found]})
    else:
        from referee.screen.sheet import show_rules

        show_rules(found)


def _game_in_play(ctx: typer.Context) -> str | None:
    try:
        with ctx.obj.looking() as table:
            last = table.latest("action")
    except GameError:
        return None
    return game_of(last.data["topic"]) if last else None


def _counter_names(incomplete: str) -> list[str]:
    from referee.commands.completion import words_starting

    return words_starting(incomplete, ["capture"])


Names = Annotated[list[str] | None, typer.Argument(autocompletion=_counter_names)]


def counter(ctx: typer.Context, words: Names = None, json: Json = False) -> None:
    from referee.games.asl import lookups

    rows = lookups.counters(words or [])
    if json or ctx.obj.json:
        print_json(lookups.as_data(rows))
    else:
        from referee.games.asl.charts import show_counters

        show_counters(rows)


def chart(
    ctx: typer.Context,
    words: Names = None,
    date: str | None = None,
    html: str | None = None,
    force: Force = False,
    json: Json = False,
) -> None:
    from referee.games.asl import lookups

    json = json or ctx.obj.json
    title, rows = lookups.chart(words or [], date, _standing(ctx))
    if html is not None:
        from referee.games.asl.charts import chart_page
        from referee.kept.files import export
        from referee.kept.folder import folder

        export(html, chart_page(title, rows), force, Path(folder()))
    if json:
        print_json({"title": title} | lookups.as_data(rows))
        return
    from referee.games.asl.charts import show_chart
    from referee.screen.terminal import say

    if html:
        say(f"Wrote {html}")
    else:
        show_chart(title, rows)


def _standing(ctx: typer.Context) -> Facts:
    from referee.games.house import standing

    try:
        with ctx.obj.looking() as table:
            return standing(table, "asl")
    except GameError as error:
        ctx.obj.warn(f"{error} This chart is without that game's house rules.")
        return {}
