"""The many ways of asking for a command that is not a ruling."""

import re
from collections.abc import Sequence

from referee.commands.sitting import SHORT_CUTS, Sitting
from referee.parse.english import is_question, what_is_asked, without_small_words
from referee.parse.text import flag, folded, normal
from rulesets.questions import BadInput

LOOK_UPS = ("rule", "counter", "chart", "game")
ALIASES = {"rules": "rule", "counters": "counter", "?": "help", "sheet": "status", "explain": "why", "table": "status"}
ALIASES |= {"stats": "counter", "lookup": "counter", "history": "log", "details": "why"}
CANCELLING = r"never ?mind|take (?:that|it) back|(?:cancel|scratch|forget)(?: that| it| the shot)?"
UNDOING = (
    r"(?:never ?mind,? )?take (?:(?:that|it|the)(?: roll| shot)? back|back (?:that|the)(?: last)? roll)"
    r"|(?:scratch|belay) that|[a-z ]+, undo"
)
ABOUT_A_RULE = r"do(?:es)? (?!(?:i|we|it|he|they|that) )(?:an? |the )?(.+?) (?:work|mean|do)(?: (?:to|in) .*)?\??"


def as_a_command(args: list[str], sitting: Sitting) -> list[str]:
    """The arguments, with such a command first and in its usual spelling."""
    named = _removal(args, sitting) or _stats(args, sitting) or _named(args)
    if named == args and (is_question(args) or what_is_asked(args)):
        from referee.commands.talk.curiosity import plain_look_up

        if look_up := plain_look_up(args, sitting):
            return in_place_of(args, look_up)
    return named


def in_place_of(args: list[str], look_up: Sequence[str]) -> list[str]:
    """A look-up that answers a line keeps its --json."""
    return [*look_up, *(arg for arg in args if flag(arg) == "--json")]


def _named(args: list[str]) -> list[str]:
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
    shows = (name, second) == ("show", "me") and len(rest) > 3  # "show me red1" is its sheet
    if (shows or (name, second) == ("look", "up")) and (subject_words := without_small_words(rest[1:])):
        from rulesets.rulebook import look_up

        is_a_rule = look_up(" ".join(subject_words)) and not any(map(str.isdecimal, subject_words))
        return ["rule" if is_a_rule else "counter", *subject_words]
    if name in ("how", "what") and (subject := re.fullmatch(ABOUT_A_RULE, " ".join(rest))):
        return ["rule", "breakdown" if re.fullmatch(r"[bx]\d+", subject[1].lower()) else subject[1]]
    if (name, second) in (("what", "can't"), ("what", "cant"), ("what", "can")) and rest[1:2] == ["you"]:
        return ["help"] if second == "can" else ["rule"]
    if first.lower() == "explain" and len(about := without_small_words(rest)) > 1:
        return ["rule", *(word for word in about if word not in ("house", "rule", "rules"))]
    if (name, second) == ("counter", "says"):
        return rest
    if name in SHORT_CUTS:
        return ["game", name, *rest]
    return [name, *rest] if name in (*LOOK_UPS, "help") else args


def means_undo(args: list[str]) -> bool:
    line = " ".join(args).lower()
    return line.endswith(("back", "that", "roll", "undo")) and bool(re.fullmatch(UNDOING, line))


def _removal(args: list[str], sitting: Sitting) -> list[str]:
    """Only a tag makes it one, since a squad also removes suppression."""
    if len(args) < 2 or args[0].lower() not in ("remove", "delete", "forget"):
        return []
    tag = re.sub(r" from (?:the )?(?:game|table|play)$", "", folded(" ".join(args[1:])))
    with sitting.looking() as table:
        return ["game", "remove", tag] if table.thing("action", tag) else []


def _stats(args: list[str], sitting: Sitting) -> list[str]:
    """As in "red1 stats" and "pak 40 stats"."""
    if len(args) not in (2, 3) or args[-1].lower() != "stats":
        return []
    with sitting.looking() as table:
        is_a_tag = table.thing("action", folded(" ".join(args[:-1])))
    return ["game", "status", *args[:-1]] if is_a_tag else ["counter", *args[:-1]]


def _short_cut_meant(args: list[str]) -> list[str]:
    """As in "oops, undo that" and "show me the table"."""
    first, *rest = [normal(word).lower().strip("?!.,") for word in without_small_words(args)] or [""]
    name, rest = (
        ALIASES.get(first, first),
        [word for word in rest if word not in ("last", "line", "one", "squads", "units")],
    )
    if len(args) <= 3 and re.fullmatch(CANCELLING, " ".join(args).lower().strip(".!")):
        raise BadInput("Nothing was taken back. For the last ruling, say undo.")
    name = "status" if name in ("squads", "units", "pieces", "list") else name
    name = "status" if name == "everything" and args[0].lower() == "show" else name
    return [name] if name in ("status", "undo", "why", "log") and not rest else []
