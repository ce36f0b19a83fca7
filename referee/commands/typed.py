"""The typer commands: the look-ups, the game, and the shell's completion. Each is built only when it is called for."""

from collections.abc import Callable
from functools import cache
from inspect import Parameter, Signature
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from referee import __version__
from referee.commands import lookups
from referee.commands.sitting import SHORT_CUTS, Sitting
from referee.games.topics import TOPICS, topic
from rulesets.questions import BadInput

INTERRUPTED = 130  # what typer returns for Ctrl-C
SETTINGS: dict[str, Any] = {"help_option_names": []}  # typer's own help cuts names off on a narrow screen
Words = Annotated[list[str] | None, typer.Argument()]
Json = Annotated[bool, typer.Option("--json")]
Force = Annotated[bool, typer.Option("--force")]


class Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return [*TOPICS, *LOOK_UP_COMMANDS, "game", *SHORT_CUTS]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in SHORT_CUTS:
            return command("game").commands[cmd_name]
        return command(cmd_name) if cmd_name in (*TOPICS, *LOOK_UP_COMMANDS, "game") else None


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
    target = _game() if name == "game" else LOOK_UP_COMMANDS.get(name) or _sentence(name)
    if isinstance(target, typer.Typer):
        return typer.main.get_command(target)
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(name, context_settings=SETTINGS)(target)
    return typer.main.get_command(app)


def _complete(ctx: typer.Context, incomplete: str) -> list[str]:
    from referee.commands.completion import words_starting

    return words_starting(incomplete, [ctx.info_name if ctx.info_name in TOPICS else "capture"])


Names = Annotated[list[str] | None, typer.Argument(autocompletion=_complete)]


def _with_words(action: Callable[[Sitting, list[str], bool], None]) -> Callable[..., None]:
    def typed(ctx: typer.Context, words: Words = None, json: Json = False) -> None:
        action(ctx.obj, words or [], json)

    return typed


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


LOOK_UP_COMMANDS: dict[str, Callable[..., None]] = {
    "rule": _with_words(lookups.rule),
    "counter": _counter,
    "chart": _chart,
}


def _game() -> typer.Typer:
    from referee.commands import game

    settings = SETTINGS | {"token_normalize_func": str.lower}
    app = typer.Typer(name="game", add_completion=False, rich_markup_mode=None, context_settings=settings)
    for name, action in game.WITH_WORDS.items():
        app.command(name, context_settings={"ignore_unknown_options": name == "scenario"})(_with_words(action))

    @app.callback(invoke_without_command=True)
    def alone(ctx: typer.Context, json: Json = False) -> None:
        if ctx.invoked_subcommand is None:
            game.status(ctx.obj, [], json)
        elif json:
            raise BadInput(f"Put --json after {ctx.invoked_subcommand}.")

    @app.command()
    def log(
        ctx: typer.Context,
        file: Annotated[str | None, typer.Argument()] = None,
        last: Annotated[int | None, typer.Option(min=1, max=10**9)] = None,
        markdown: Annotated[bool, typer.Option("--markdown")] = False,
        force: Force = False,
        json: Json = False,
    ) -> None:
        game.log(ctx.obj, file, last, markdown, force, json)

    @app.command()
    def undo(
        ctx: typer.Context, times: Annotated[int, typer.Argument(min=1, max=10**6)] = 1, json: Json = False
    ) -> None:
        game.undo(ctx.obj, times, json)

    return app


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
