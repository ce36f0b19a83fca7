"""A line at the open table, made into a command line: its tag, its topic, and where bare dice belong."""

import re
from functools import cache
from itertools import pairwise

from referee import arguments, cli
from referee.bare_dice import with_dice
from referee.games import TOPICS, front, topic
from referee.keeping import facts_of
from referee.store import Entry, Game
from referee.words import JOINERS, phrases
from rulesets.asl import names
from rulesets.questions import BadInput, Facts, Roll, read_dice, spell, squash
from rulesets.ruling import Pending

# Quotes hold words together, but the " of 9" and the ' of an ally's are just letters.
WORD = re.compile(r"""(?<!\S)(--[\w-]+=)?(["'“‘])(.*?)["'”’](?!\S)|\S+""")
TAG = re.compile(r"\s*(?!-)([^:：]+?)\s*[:：](.*)", re.DOTALL)
GAME_WORDS = ("house", "new")


def arguments_for(line: str, game: Game) -> list[str]:
    arguments.check_size([line])
    tag, line = _tag(line)
    words = [(match[1] or "") + match[3] if match[2] else match[0] for match in WORD.finditer(line)]
    words = words[1:] if len(words) > 1 and words[0].lower() == "referee" else words
    for place, word in enumerate([] if tag or len(words) < 2 else words[:2]):
        if (not place or cli.command_name(words[0]) in TOPICS) and _is_tag(word, game):
            tag = words.pop(place).lower()  # "reorganise red2", "gun1 range 5"
            break
    tagged = [f"--tag={tag}"] if tag else []
    name = cli.command_name(words[0]) if words else ""
    if name in ("?", "referee"):
        return ["help"]
    if name in GAME_WORDS and not tag:
        return ["game", *words]
    if name in TOPICS:
        return [*words, *tagged]
    if name in (*cli.COMMANDS, *cli.SHORT_CUTS, "help") or name in ("--help", "-h", "--version"):
        if tag:
            raise BadInput(f"{name} takes no tag. Leave out '{tag}:'.")
        return words
    previous = game.last_ruling(tag)
    if not words:
        if not previous or not tag:
            raise BadInput("Add what happened after the tag, as in red2: saw 8 v 4.")
        return ["reorganise" if TOPICS[previous.topic] == "stargrunt" else previous.topic, *tagged]
    if all(arguments.is_dice(arguments.normal(word)) for word in words):
        return [*_dice(words, previous), *tagged]
    return [_topic(words, previous), *words, *tagged]


def _tag(line: str) -> tuple[str | None, str]:
    match = TAG.fullmatch(line)
    options = {squash(option) for name in TOPICS for option in topic(name).options}
    if not match or any(word.startswith("--") or squash(word) in options for word in match[1].split()[1:]):
        return None, line
    if squash(match[1]) in options:
        return None, f"{match[1]} {match[2]}"  # "range: 7"
    return arguments.label(match[1], "tag"), match[2]


def _is_tag(word: str, game: Game) -> bool:
    """A word that is a tag in this game, and can be nothing else."""
    if not (word.isprintable() and word[:1].isalpha() and game.last_ruling(word.lower())):
        return False
    other_uses = (cli.command_name(word) in (*cli.COMMANDS, *cli.SHORT_CUTS, *GAME_WORDS), names.find(word))
    return not any(other_uses) and not any(squash(word) in _keys(name) for name in TOPICS)


def _pending(entry: Entry) -> dict[Roll, Pending]:
    rolls = {name: roll for name, roll in topic(entry.topic).options.items() if isinstance(roll, Roll)}
    return {rolls[name]: Pending(**waiting) for name, waiting in entry.ruling["pending"].items()}


def pending_roll(game: Game) -> str:
    """What the prompt asks for: the roll that bare dice would go to."""
    last = game.last_ruling(None)
    rolls = [pending.name for pending in _pending(last).values()] if last else []
    return f"{last.tag} {rolls[0]}".strip() if last and rolls else ""


def _dice(words: list[str], previous: Entry | None) -> list[str]:
    text = arguments.normal(" ".join(words)).lower()
    try:
        dice = read_dice(text)
    except ValueError:
        raise BadInput(f"'{' '.join(words)}' is not a roll. Type the faces, as in 2 6, or auto.") from None
    pending = _pending(previous) if previous else {}
    rolls = [roll.name for roll in pending]
    if "v" in text and not {"impact", "hit", "range-roll"} & set(rolls):
        return ["casualty", *words]
    if not previous:
        raise BadInput("No roll is waiting for dice. Ask about something first, as in: ger 467 rus 45L")
    facts = facts_of(previous)
    if not pending:
        values = previous.ruling["values"]
        unallocated = values.get("effect") == "effective" and "wounded" not in values
        if unallocated or not previous.ruling["allowed"] or previous.topic in ("casualty", "reorganise"):
            raise BadInput(f"No roll is waiting. {' '.join(previous.ruling['next'])}")
        return [previous.topic, f"--roll={text}"]  # the next shot, attempt or volley
    if rolls == ["roll", "start"]:
        if len(dice) == 1 and 0 < dice[0] <= 6:
            raise BadInput(f"Is {dice[0]} the start dr or the shot? Say start {dice[0]}, or give both dice of the DR.")
        pending.popitem()
    return [previous.topic, *spell(with_dice(facts, pending, dice))]


def _topic(words: list[str], previous: Entry | None) -> str:
    """The topic that knows the most of the words. A line that only adds to the last ruling stays with it."""
    typed = [squash(arguments.normal(word).partition("=")[0]) for word in words]
    # "on" and "hit" are options only before their dice.
    keys = [key for key, after in pairwise([*typed, ""]) if key not in JOINERS or _short_number(after)]
    keys += [first + second for first, second in pairwise(typed)]
    known = {name: sum(key in _keys(name) for key in keys) for name in TOPICS}
    likeliest = [name for name in TOPICS if known[name] == max(known.values())]
    if previous and likeliest == ["fire"] and _starts("fire", words, {}) is False:
        return "fire"  # the rest of a volley, even if the squad has had other rulings since
    if previous and previous.topic in likeliest and _starts(previous.topic, words, facts_of(previous)) is False:
        return previous.topic
    if fresh := next((name for name in likeliest if _starts(name, words, {})), None):
        return fresh
    # A stray word of the other game stays with the last ruling, which will report it.
    stray = previous and TOPICS[previous.topic] != TOPICS[likeliest[0]] and _starts(likeliest[0], words, {}) is False
    return previous.topic if previous and (stray or previous.topic in likeliest) else likeliest[0]


def _short_number(key: str) -> bool:
    return key[:1].isdecimal() and ("v" in key or len(key) < 3)


@cache
def _keys(name: str) -> set[str]:
    return {*phrases(name), *map(squash, topic(name).options)}


def _starts(name: str, words: list[str], old: Facts) -> bool | None:
    """Whether the words start a new ruling of this topic; None if they make no sense there."""
    try:
        return front(topic(name)).starts_afresh(topic(name), old, cli.parse(name, words).facts)
    except BadInput:
        return None
