"""`referee game`: looking at the kept game, and changing it."""

import time
from itertools import chain, count
from pathlib import Path
from typing import Annotated, Any

import typer

from referee import home, house_rules
from referee.arguments import label, normal
from referee.cli import SETTINGS
from referee.games import TOPICS
from referee.lookups import Force, Json, Words
from referee.record import dice_text, print_json
from referee.store import Entry, Game
from referee.terminal import lines, many_lines, say, text
from rulesets.house import READINGS, write_switch
from rulesets.questions import BadInput

game = typer.Typer(
    name="game",
    add_completion=False,
    rich_markup_mode=None,
    context_settings=SETTINGS | {"token_normalize_func": str.lower},
)


@game.callback(invoke_without_command=True)
def _default(ctx: typer.Context, json: Json = False) -> None:
    if ctx.invoked_subcommand is None:
        status(ctx, json)
    elif json:
        raise BadInput(f"Put --json after {ctx.invoked_subcommand}.")


@game.command()
def status(ctx: typer.Context, json: Json = False) -> None:
    kept: Game = ctx.obj.open_game()
    things = sorted((thing for name in TOPICS for thing in kept.things(name)), key=lambda thing: thing.tag)
    house = [thing.summary["verdict"] for thing in kept.things("house")]
    if json:
        live = [{"tag": t.tag, "topic": t.topic, "words": t.words, **t.summary} for t in things]
        print_json({"game": kept.name, "live": live, "house": house})
        return
    out = [text(f"Game: {kept.name}", "dim"), *(text(f"House: {rule}", "yellow") for rule in house)]
    tag = None
    for thing in things:
        if thing.tag != tag:
            out += [text(""), text((tag := thing.tag) or "(no tag)", "bold reverse")]
        out += [text(thing.summary["understood"]), text(f"  {thing.summary['verdict']}", "bold")]
        out += [text(f"  Next: {step}", "dim") for step in thing.summary["next"][-1:] if thing.topic != "capture"]
    say(many_lines(out if things else [*out, text("Nothing is on the table.")]))


@game.command()
def log(
    ctx: typer.Context,
    file: Annotated[Path | None, typer.Argument()] = None,
    last: Annotated[int | None, typer.Option(min=1, max=10**9)] = None,
    markdown: Annotated[bool, typer.Option("--markdown")] = False,
    force: Force = False,
    json: Json = False,
) -> None:
    kept: Game = ctx.obj.open_game()
    if (file and not markdown) or (json and markdown):
        raise BadInput("Use one of: game log, game log --json, game log --markdown, game log --markdown FILE.")
    entries = kept.log(last)
    if json:
        print_json({"game": kept.name, "entries": [_as_data(entry) for entry in entries]})
    elif markdown:
        from referee import reports

        report = reports.markdown(kept.name, entries)
        if file:
            reports.write(file, report, force)
        else:
            print(report, end="")
    else:
        told = [line for e in entries for line in (text(f"{e.time[5:16]} {e.line}", "cyan"), text(f"  {_told(e)}"))]
        say(many_lines(told) if told else "Nothing has been ruled in this game.")


def _as_data(entry: Entry) -> dict[str, Any]:
    return {field: getattr(entry, field) for field in ("time", "line", "tag", "topic", "ruling")}


def _told(entry: Entry) -> str:
    verdict = f"{entry.tag}: {entry.ruling['verdict']}" if entry.tag else entry.ruling["verdict"]
    dice = dice_text(entry.ruling.get("dice", {}))
    fallen = [f"{part['understood']}: {part['verdict']}" for part in entry.ruling.get("casualties", ())]
    return ". ".join([f"{verdict} ({dice})" if dice else verdict, *fallen])


@game.command()
def undo(ctx: typer.Context, json: Json = False) -> None:
    entry = ctx.obj.open_game().undo()
    if json:
        print_json({"undone": entry and _as_data(entry)})
    else:
        say(lines([text(f"Took back: {entry.line}", "bold"), text(_told(entry))]) if entry else "Nothing to undo.")


@game.command()
def house(ctx: typer.Context, words: Words = None, json: Json = False) -> None:
    kept: Game = ctx.obj.open_game(create=bool(words))
    said = house_rules.change(kept, ctx.obj.line, [normal(word) for word in words]) if words else ""
    rules = {name: f"{write_switch((name, on))} (default)" for name, (on, _) in READINGS.items()}
    rules |= {thing.tag: thing.summary["verdict"] for thing in kept.things("house")}
    if json:
        print_json({"house": list(rules.values())})
    else:
        say(f"For the rest of this game: {said}" if said else "\n".join(rules.values()))


@game.command()
def new(ctx: typer.Context, words: Words = None) -> None:
    today, taken = time.strftime("%Y-%m-%d"), home.names()
    dated = next(name for name in chain([today], (f"{today}-{n}" for n in count(2))) if name not in taken)
    ctx.obj.game = home.new(label(" ".join(words), "game's name") if words else dated)
    say(f"Started the game '{ctx.obj.game.name}'. Earlier games are kept: see game open.")


@game.command("open")
def open_(ctx: typer.Context, words: Words = None) -> None:
    if words:
        ctx.obj.game = home.switch_to(label(" ".join(words), "game's name"))
        status(ctx)
    else:
        say("\n".join(home.names()) or "No game has been kept yet.")
