"""The typer commands: the look-ups, the game, and the shell's completion. Each is built only when it is called for."""

from collections.abc import Callable
from functools import cache
from inspect import Parameter, Signature
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from referee import __version__
from referee.commands import lookups
from referee.commands.parameters import SETTINGS, Force, Json, Words
from referee.commands.sitting import SHORT_CUTS, Sitting
from referee.games.topics import TOPICS, topic
from rulesets.questions import BadInput

INTERRUPTED = 130  # what typer returns for Ctrl-C


class Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return [*TOPICS, *LOOK_UPS, "game", *SHORT_CUTS]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in SHORT_CUTS:
            return command("game").commands[cmd_name]
        return command(cmd_name) if cmd_name in (*TOPICS, *LOOK_UPS, "game") else None


def dispatch(args: list[str], sitting: Sitting) -> None:
    if args[:1] == ["--install-completion"]:
        from referee.commands.completion import for_powershell

        if for_powershell(args[1:]):
            return
    try:
        if _root().main(args, "referee", standalone_mode=False, obj=sitting) == INTERRUPTED:
            raise KeyboardInterrupt
    except typer.TyperException as error:
        raise BadInput(error.format_message()) from None
    except typer.Abort:
        raise KeyboardInterrupt from None


def _version(wanted: bool) -> None:
    if wanted:
        print(f"referee {__version__}")
        raise typer.Exit


def _options(version: Annotated[bool, typer.Option("--version", callback=_version)] = False) -> None:
    pass


@cache
def _root() -> Any:
    app = typer.Typer(cls=Commands, context_settings=SETTINGS, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(_options)
    return typer.main.get_command(app)


@cache
def command(name: str) -> Any:
    target = _game() if name == "game" else LOOK_UPS.get(name) or _sentence(name)
    if isinstance(target, typer.Typer):
        return typer.main.get_command(target)
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(name, context_settings=SETTINGS)(target)
    return typer.main.get_command(app)


def _complete(ctx: typer.Context, incomplete: str) -> list[str]:
    from referee.commands.completion import words_starting

    return words_starting(incomplete, [ctx.info_name if ctx.info_name in TOPICS else "capture"])


Names = Annotated[list[str] | None, typer.Argument(autocompletion=_complete)]


def _rule(ctx: typer.Context, words: Words = None, json: Json = False) -> None:
    lookups.rule(ctx.obj, words or [], json)


def _counter(ctx: typer.Context, words: Names = None, json: Json = False) -> None:
    lookups.counter(ctx.obj, words or [], json)


def _chart(
    ctx: typer.Context,
    words: Names = None,
    date: str | None = None,
    html: str | None = None,
    force: Force = False,
    json: Json = False,
) -> None:
    lookups.chart(ctx.obj, words or [], date, html, force, json)


LOOK_UPS: dict[str, Callable[..., None]] = {"rule": _rule, "counter": _counter, "chart": _chart}


def _game() -> typer.Typer:
    from referee.commands.game import game

    return game


def _sentence(name: str) -> Callable[..., None]:
    """A function whose signature tells typer of a topic's options. Typer only completes them, and never calls it."""

    def stand_in() -> None:
        pass

    options = (*topic(name).options, "tag", "seed", "json")
    defaults = {option.replace("-", "_"): typer.Option(None, f"--{option}") for option in options}
    defaults["words"] = typer.Argument(None, autocompletion=_complete)
    parameters = [
        Parameter(key, Parameter.KEYWORD_ONLY, annotation=list[str], default=d) for key, d in defaults.items()
    ]
    stand_in.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return stand_in
