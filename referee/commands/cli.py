"""Carrying out one line. A ruling is a sentence, and never needs typer; the other commands are typer's."""

import re
from collections.abc import Callable
from functools import partial

from referee.commands.rulings import Turn
from referee.commands.sitting import SHORT_CUTS, Asked, Sitting
from referee.errors import GameError, UnknownWord, nearest, unknown
from referee.games.request import Curious
from referee.games.topics import COMMANDS
from referee.kept import folder
from referee.parse.english import without_small_words
from referee.parse.text import MOST_CHARACTERS, as_arguments, check_size, flag, folded, is_dice, normal
from referee.record import print_json
from rulesets.questions import BadInput, Lacking

LOOK_UPS = ("rule", "counter", "chart", "game")
ALIASES = {"rules": "rule", "counters": "counter", "?": "help", "sheet": "status", "explain": "why", "table": "status"}
ALIASES |= {"stats": "counter", "lookup": "counter", "history": "log", "details": "why"}
LONGEST_ANSWER = 3  # in words
TYPERS_OWN = ("--version", "--install-completion", "--show-completion")


def run(args: list[str], sitting: Sitting) -> int:
    """The exit code. A mistake costs the line, and no more."""
    asked, sitting.asked = sitting.asked, None
    try:
        check_size(args)
        sitting.line = sitting.line or " ".join(args)
        _notice_another_game(sitting)
        if not (asked and _answered(asked, args, sitting)):
            _carry_out(_named(args), sitting)
    except (BadInput, GameError) as error:
        # The player who mistyped his dice knows which roll he is making.
        sitting.just_refused = not all(is_dice(normal(arg)) for arg in args)
        if isinstance(error, Lacking):
            sitting.asked = Asked(sitting.line, str(error))
        return refuse(error, sitting)
    sitting.just_refused = False
    return 0


def _answered(asked: Asked, args: list[str], sitting: Sitting) -> bool:
    """A few words that give what the last line lacked are read with it, and not as a follow-up to the one before."""
    if not _may_be_an_answer(without_small_words(args), sitting):
        return False
    typed, sitting.line = sitting.line, f"{asked.line} {sitting.line}"
    try:
        _carry_out(_named(as_arguments(sitting.line)), sitting)
    except BadInput as error:
        if isinstance(error, Lacking) and str(error) != asked.question:
            raise
        sitting.line = typed
        return False
    return True


def _may_be_an_answer(words: list[str], sitting: Sitting) -> bool:
    """It is short, and is no roll, and names nothing that is on the table."""
    if not 0 < len(words) <= LONGEST_ANSWER or sum(map(is_dice, words)) > 1 or ":" in "".join(words):
        return False
    with sitting.looking() as table:
        return not table.thing("action", folded(words[0]))


def refuse(error: BadInput | GameError, sitting: Sitting) -> int:
    if sitting.json:
        print_json({"error": str(error)})
    else:
        sitting.warn(str(error))
    return 1 if isinstance(error, GameError) else 2


def run_line(line: str, sitting: Sitting) -> int:
    sitting.line = line.strip()
    # A line past the limit is refused whole, with no work spent on its words.
    args = [line] if len(line) > MOST_CHARACTERS else as_arguments(line) or [""]
    return run(args[1:] if len(args) > 1 and args[0].lower() == "referee" else args, sitting)


def _notice_another_game(sitting: Sitting) -> None:
    if sitting.is_open and not sitting.stand_in and folder.current() != sitting.game_name:
        sitting.take_up()
        raise BadInput(
            f"Another command has opened the game '{sitting.game_name}'. If that is right, type the line again."
        )


def _named(args: list[str]) -> list[str]:
    """The arguments, with a command that is not a ruling first and in its usual spelling."""
    head, *tail = args or [""]
    if flag(head) == "--json":
        head, *tail = [*tail, head]
    first, *rest = [*head.split(maxsplit=1), *tail] or [""]  # the line may have come in quotes
    name = normal(first).lower().rstrip("?!.,") or first
    if meant := _short_cut_meant(args):
        return ["game", *meant]
    name, second = ALIASES.get(name, name), normal(rest[0]).lower() if rest else ""
    if (name, second) == ("new", "game"):
        return ["game", "new", *rest[1:]]
    if second in ("status", "why") and len(rest) == 1 and name not in (*LOOK_UPS, *SHORT_CUTS, "help"):
        return ["game", second, first.removesuffix(":")]
    if name == "how" and (subject := re.fullmatch(r"do(?:es)? (?:an? |the )?(.+) work\??", " ".join(rest))):
        return ["rule", subject[1]]
    if name in SHORT_CUTS:
        return ["game", name, *rest]
    return [name, *rest] if name in (*LOOK_UPS, "help") else args


def _short_cut_meant(args: list[str]) -> list[str]:
    """As in "oops, undo that" and "show me the table"."""
    first, *rest = [normal(word).lower().strip("?!.,") for word in without_small_words(args)] or [""]
    name, rest = ALIASES.get(first, first), [word for word in rest if word not in ("last", "line", "one")]
    return [name] if name in ("status", "undo", "why", "log") and not rest else []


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
    try:
        Turn(sitting, args, lambda: _carry_out(["game", "status"], sitting)).take()
    except Curious as curious:
        _carry_out(["game", *curious.args], sitting)
    except UnknownWord as error:
        commands = (*COMMANDS, *LOOK_UPS, *SHORT_CUTS, "help")
        is_first = args[0].split()[:1] == [error.word]
        if is_first and error.word.lower() not in COMMANDS and nearest(error.word, commands):
            raise BadInput(unknown("command", error.word, commands, "")) from None
        raise
