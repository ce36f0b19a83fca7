"""The typer commands. Each is imported and built only when it is called for, which keeps a cold start short."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from inspect import Parameter, Signature
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from referee import __version__, arguments
from referee.errors import GameError, complain, unknown
from referee.games import TOPICS, topic
from referee.request import Request
from referee.sitting import Sitting
from rulesets.questions import BadInput

# The commands that are not topics, and where each one's typer app is.
OTHERS = {"rule": "lookups", "counter": "lookups", "chart": "lookups", "game": "game_commands"}
COMMANDS = (*TOPICS, *OTHERS)
ALIASES = {"reorganize": "reorganise", "reorg": "reorganise", "recover": "seize", "rules": "rule"}
SHORT_CUTS = ("status", "log", "undo")  # these stand for `game status` and so on
SETTINGS: dict[str, Any] = {"help_option_names": []}  # typer's own help cuts names off on a narrow screen


class Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        return command(cmd_name) if cmd_name in COMMANDS else None


def run(args: list[str], sitting: Sitting | None = None) -> int:
    """Carry out one command line, and return its exit code."""
    sitting = sitting or Sitting()
    try:
        sitting.line = sitting.line or " ".join(args)
        args = _named(args)
        if {"--help", "-h"} & {arguments.flag(arg) for arg in args}:
            from referee.help import show_help

            show_help(args[0])
            return 0
        if args and args[0] in TOPICS:
            args = [args[0], *arguments.tidy(args[1:], topic(args[0]))]
        else:
            args = [arguments.flag(arg) for arg in args]
        return int(_root().main(args, "referee", standalone_mode=False, obj=sitting) or 0)
    except (BadInput, typer.TyperException, GameError) as error:
        complain(error.format_message() if isinstance(error, typer.TyperException) else str(error))
        return 1 if isinstance(error, GameError) else 2
    except typer.Abort:
        return 130


def command_name(word: str) -> str:
    name = arguments.normal(word).lower()
    return ALIASES.get(name, name)


def _named(args: list[str]) -> list[str]:
    """The arguments, with the command in its usual spelling."""
    arguments.check_size(args)
    if not args or arguments.flag(args[0]).startswith("-"):
        return args
    first, *rest = [*args[0].split(maxsplit=1), *args[1:]] if args[0].strip() else ["''"]
    name = command_name(first)
    if name == "help":
        return [*_named(rest), "--help"]
    if name in SHORT_CUTS:
        return ["game", name, *rest]
    if name not in COMMANDS:
        raise BadInput(
            unknown("command", first, COMMANDS, "Start with capture, seize, casualty or fire, or see --help.")
        )
    return [name, *rest]


def _version(wanted: bool) -> None:
    if wanted:
        print(f"referee {__version__}")
        raise typer.Exit


def _open_table(
    ctx: typer.Context, version: Annotated[bool, typer.Option("--version", callback=_version)] = False
) -> None:
    if ctx.invoked_subcommand is None:
        if not ctx.obj.can_ask:
            raise BadInput("The open table needs a terminal. Name a command, as in: referee capture rus 447 ger hmg")
        from referee.table import open_table

        open_table(ctx.obj)


@cache
def _root() -> Any:
    app = typer.Typer(cls=Commands, context_settings=SETTINGS, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(_open_table)
    return typer.main.get_command(app)


@cache
def command(name: str) -> Any:
    target = _topic_function(name) if name in TOPICS else getattr(import_module(f"referee.{OTHERS[name]}"), name)
    if isinstance(target, typer.Typer):
        return typer.main.get_command(target)
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(name, context_settings=SETTINGS)(target)
    return typer.main.get_command(app)


def _topic_function(name: str) -> Callable[..., None]:
    """A function whose signature tells typer about each of the topic's options."""

    def rule(ctx: typer.Context, **params: Any) -> None:
        ctx.obj.rule(Request.read(topic(name), params))

    def complete(incomplete: str) -> list[str]:
        from referee.completion import words_starting

        return words_starting(incomplete, [name])

    # Every option is a list, so that a repeat is seen and not silently replaced.
    options = [*topic(name).options, *arguments.LITERAL]
    parameters = [
        ("ctx", typer.Context, Parameter.empty),
        ("words", list[str], typer.Argument(None, autocompletion=complete)),
        ("json", bool, typer.Option(False, "--json")),
        *((option.replace("-", "_"), list[str], typer.Option(None, f"--{option}")) for option in options),
    ]
    signature = [Parameter(key, Parameter.KEYWORD_ONLY, annotation=kind, default=d) for key, kind, d in parameters]
    rule.__signature__ = Signature(signature)  # type: ignore[attr-defined]
    rule.__annotations__ = {}
    return rule


def parse(name: str, args: list[str]) -> Request:
    """What a topic's arguments say, without acting on them."""
    try:
        params = command(name).make_context(name, arguments.tidy(args, topic(name))).params
    except typer.TyperException as error:
        raise BadInput(error.format_message()) from None
    return Request.read(topic(name), params)
