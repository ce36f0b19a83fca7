"""The typer commands: the look-ups, the game, and the shell's completion. Each is built only when it is called for."""

from functools import cache
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from referee import __version__
from referee.commands.parameters import SETTINGS
from referee.commands.sitting import SHORT_CUTS, Sitting
from referee.games.topics import TOPICS
from rulesets.questions import BadInput

MODULES = {"rule": "lookups", "counter": "lookups", "chart": "lookups", "game": "game"}


class Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return [*TOPICS, *MODULES, *SHORT_CUTS]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in SHORT_CUTS:
            return command("game").commands[cmd_name]
        return command(cmd_name) if cmd_name in (*TOPICS, *MODULES) else None


def dispatch(args: list[str], sitting: Sitting) -> None:
    if args[:1] == ["--install-completion"]:
        from referee.commands.completion import for_powershell

        if for_powershell(args[1:]):
            return
    try:
        _root().main(args, "referee", standalone_mode=False, obj=sitting)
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
    target = _sentence if name in TOPICS else getattr(import_module(f"referee.commands.{MODULES[name]}"), name)
    if isinstance(target, typer.Typer):
        return typer.main.get_command(target)
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(name, context_settings=SETTINGS | {"ignore_unknown_options": name in TOPICS})(target)
    return typer.main.get_command(app)


def _complete(ctx: typer.Context, incomplete: str) -> list[str]:
    from referee.commands.completion import words_starting

    return words_starting(incomplete, [ctx.info_name or ""])


def _sentence(words: Annotated[list[str] | None, typer.Argument(autocompletion=_complete)] = None) -> None:
    """Typer only completes a ruling's words."""
