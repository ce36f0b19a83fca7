"""The look-up commands: a rule, a counter, and a chart of one nation's equipment in another's hands."""

from referee.commands.sitting import Sitting
from referee.errors import GameError, unknown
from referee.games.topics import game_of
from referee.parse.text import normal
from referee.record import print_json
from rulesets.questions import BadInput, Facts


def rule(sitting: Sitting, words: list[str], json: bool = False) -> None:
    from referee.games.stargrunt.lookups import rows_named
    from rulesets.rulebook import every_rule, look_up

    query = normal(" ".join(words))
    found = rows_named(query.removesuffix(" dice"))
    if not (found and " " in query):  # one word, such as sniper, may be a rule's too
        found += look_up(query) if query else every_rule()
    if not found:
        known = [word for entry in every_rule() for word in (entry.reference, *entry.title.lower().split())]
        raise BadInput(unknown("rule", query, known, "List them all with: rule"))
    playing = _game_in_play(sitting)
    found.sort(key=lambda entry: entry.game != playing)
    if json or sitting.json:
        print_json({"rules": [entry._asdict() for entry in found]})
    else:
        from referee.screen.sheet import show_rules

        show_rules(found)


def _game_in_play(sitting: Sitting) -> str | None:
    try:
        with sitting.looking() as table:
            last = table.latest("action")
    except GameError:
        return None
    return game_of(last.data["topic"]) if last else None


def counter(sitting: Sitting, words: list[str], json: bool = False) -> None:
    from referee.games.asl import lookups

    try:
        found = lookups.counters(words)
    except BadInput:
        from referee.games.stargrunt.lookups import rows_named

        if not rows_named(" ".join(words)):
            raise
        rule(sitting, [*words, "dice"], json)
        return
    if json or sitting.json:
        print_json(lookups.as_data(found))
    else:
        from referee.games.asl.charts import show_counters

        show_counters(found)


def chart(
    sitting: Sitting,
    words: list[str],
    date: str | None = None,
    html: str | None = None,
    force: bool = False,
    json: bool = False,
) -> None:
    from referee.games.asl import lookups

    json = json or sitting.json
    title, found = lookups.chart(words, date, _standing(sitting))
    if html is not None:
        from referee.games.asl.charts import chart_page
        from referee.kept.files import export
        from referee.kept.folder import folder

        export(html, chart_page(title, found), force, folder())
    if json:
        print_json({"title": title} | lookups.as_data(found))
        return
    from referee.games.asl.charts import show_chart
    from referee.screen.terminal import say

    if html:
        say(f"Wrote {html}")
    else:
        show_chart(title, found)


def _standing(sitting: Sitting) -> Facts:
    from referee.games.house import standing

    try:
        with sitting.looking() as table:
            return standing(table, "asl")
    except GameError as error:
        sitting.warn(f"{error} This chart is without that game's house rules.")
        return {}
