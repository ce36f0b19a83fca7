"""Carrying out one line. A ruling is a sentence, and never needs typer; the other commands are typer's."""

from collections.abc import Callable
from functools import partial

from referee.commands.sitting import SHORT_CUTS, Refused, Sitting
from referee.commands.talk.spelling import LOOK_UPS, as_a_command, in_place_of, means_undo
from referee.errors import GameError, Guess, UnknownWord, nearest, unknown
from referee.games.topics import COMMANDS
from referee.kept import folder
from referee.parse.english import is_question, what_is_asked
from referee.parse.text import MOST_CHARACTERS, as_arguments, check_size, flag, is_dice, normal
from referee.record import print_json
from rulesets.questions import BadInput, Lacking, NotCovered

TYPERS_OWN = ("--version", "--install-completion", "--show-completion")


def run(args: list[str], sitting: Sitting) -> int:
    """The exit code. A mistake costs the line, and no more."""
    refused, sitting.refused, sitting.answers = sitting.refused, None, {}
    sitting.has_moved_on = False
    before = sitting.game_name, sitting.in_hand
    try:
        check_size(args)
        sitting.line = sitting.line or " ".join(args)
        _notice_another_game(sitting)
        # After a refused line, "scratch that" means that line, which left nothing to undo.
        named = ["game", "undo"] if not refused and means_undo(args) else as_a_command(args, sitting)
        if refused and named[0] not in (*LOOK_UPS, "help"):
            from referee.commands.talk.conversation import carry_on

            carry_on(refused, sitting, lambda line: _carry_out_line(line, sitting))
        else:
            sitting.refused = refused  # a look-up that fails leaves it as it was
            _carry_out(named, sitting)
    except (BadInput, GameError) as error:
        # The player who mistyped his dice knows which roll he is making.
        sitting.just_refused = "" if all(is_dice(normal(arg)) for arg in args) else " ".join(args)
        if isinstance(error, BadInput) and sitting.is_open and not sitting.refused:
            sitting.refused = Refused(sitting.line, error, sitting.answers, sitting.has_moved_on)
        return refuse(error, sitting)
    is_still_open = (
        refused and isinstance(refused.error, Lacking | Guess) and before == (sitting.game_name, sitting.in_hand)
    )
    sitting.just_refused, sitting.refused = "", refused if is_still_open else None
    return 0


def _carry_out_line(line: str, sitting: Sitting) -> None:
    sitting.line, args = line, _arguments(line)
    check_size(args)
    _carry_out(as_a_command(args, sitting), sitting)


def refuse(error: BadInput | GameError, sitting: Sitting) -> int:
    if sitting.json:
        print_json({"error": str(error)})
    else:
        sitting.warn(str(error))
    return 1 if isinstance(error, GameError) else 2


def run_line(line: str, sitting: Sitting) -> int:
    sitting.line = line.strip()
    return run(_arguments(line), sitting)


def _arguments(line: str) -> list[str]:
    # A line past the limit is refused whole, with no work spent on its words.
    args = [line] if len(line) > MOST_CHARACTERS else as_arguments(line) or [""]
    return args[1:] if len(args) > 1 and args[0].lower() == "referee" else args


def _notice_another_game(sitting: Sitting) -> None:
    if sitting.is_open and not sitting.stand_in and folder.current() != sitting.game_name:
        sitting.take_up()
        raise BadInput(
            f"Another command has opened the game '{sitting.game_name}'. If that is right, type the line again."
        )


def _carry_out(args: list[str], sitting: Sitting) -> None:
    flags = [flag(arg) for arg in args]
    words = [arg for arg in flags[1:] if arg != "--json"]
    if args[:1] == ["help"] or "--help" in flags or "-h" in flags:
        from referee.commands.help import show_help

        show_help([normal(arg).lower() for arg in args if arg != "help"], sitting)
    elif args and args[0] in LOOK_UPS and (plain := _without_typer(args[0], words, sitting)):
        plain(json="--json" in flags)
    elif not args or args[0] in LOOK_UPS or flags[0] in TYPERS_OWN:
        from referee.commands.typed import dispatch

        dispatch(flags, sitting)
    else:
        _rule(args, sitting)


def _without_typer(name: str, words: list[str], sitting: Sitting) -> Callable[..., None] | None:
    """A command that has no option to parse. Importing typer would be a quarter of its time."""
    if any(word.startswith("-") for word in words):
        return None
    if name != "game":
        from referee.commands import lookups

        return partial(getattr(lookups, name), sitting, words)
    from referee.commands import game

    first, *rest = words or ["status"]
    if first in game.WITH_WORDS:
        return partial(game.WITH_WORDS[first], sitting, rest)
    if words == ["log"]:
        return partial(game.log, sitting)
    return partial(game.undo, sitting) if words == ["undo"] else None


def _rule(args: list[str], sitting: Sitting) -> None:
    from referee.commands.rulings import Turn
    from referee.games.request import Curious

    try:
        Turn(sitting, args, lambda: _carry_out(["game", "status"], sitting)).take()
    except Curious as curious:
        _carry_out(in_place_of(args, curious.args), sitting)
    except BadInput as error:
        if isinstance(error, NotCovered) or not (look_up := _look_up_meant(args, error, sitting)):
            raise _helpful(error, args, sitting) from None
        _carry_out(in_place_of(args, look_up), sitting)


def _look_up_meant(args: list[str], error: BadInput, sitting: Sitting) -> list[str]:
    if not (is_question(args) or what_is_asked(args) or {"of", "for"} & set(args)):
        return []
    from referee.commands.talk.curiosity import look_up_meant

    return look_up_meant(args, error, sitting)


def _helpful(error: BadInput, args: list[str], sitting: Sitting) -> BadInput:
    if not isinstance(error, UnknownWord):
        return error
    commands = (*COMMANDS, *LOOK_UPS, *SHORT_CUTS, "help")
    is_first = args[0].split()[:1] == [error.word]
    if is_first and error.word.lower() not in COMMANDS and nearest(error.word, commands):
        return BadInput(unknown("command", error.word, commands, ""))
    if not sitting.is_open:
        return error
    from referee.commands.talk.guesses import with_guess

    return with_guess(error, sitting)
