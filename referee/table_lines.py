"""A line at the open table, made into a command line: its tag, its topic, and where bare dice belong."""

import re

from referee import arguments, cli, home
from referee.bare_dice import with_dice
from referee.games import TOPICS, front, topic
from referee.keeping import facts_of
from referee.store import Entry, Game
from referee.words import Unknown
from rulesets.questions import BadInput, Roll, read_dice, spell, squash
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
    tagged = [f"--tag={tag}"] if tag else []
    name = cli.command_name(words[0]) if words else ""
    if name in ("?", "referee"):
        return ["help"]
    if name in GAME_WORDS and not (name == "house" and tag):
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
    if all(arguments.is_dice(arguments.normal(word)) for word in words) and (dice := _dice(words, previous)):
        return [*dice, *tagged]
    return [_topic(words, previous), *words, *tagged]


def _tag(line: str) -> tuple[str | None, str]:
    match = TAG.fullmatch(line)
    options = {squash(option) for name in TOPICS for option in arguments.options_of(topic(name))}
    if not match or any(word.startswith("--") or squash(word) in options for word in match[1].split()[1:]):
        return None, line
    if squash(match[1]) in options:
        return None, f"{match[1]} {match[2]}"  # "range: 7"
    return home.label(match[1], "tag"), match[2]


def _pending(entry: Entry) -> dict[Roll, Pending]:
    rolls = {name: roll for name, roll in arguments.options_of(topic(entry.topic)).items() if isinstance(roll, Roll)}
    return {rolls[name]: Pending(**waiting) for name, waiting in entry.ruling["pending"].items()}


def pending_roll(game: Game) -> str:
    """What the prompt asks for: the roll that bare dice would go to."""
    last = game.last_ruling(None)
    return " ".join(filter(None, (last.tag, *[p.name for p in _pending(last).values()][:1]))) if last else ""


def _dice(words: list[str], previous: Entry | None) -> list[str]:
    text = arguments.normal(" ".join(words)).lower()
    try:
        dice = read_dice(text)
    except ValueError:
        raise BadInput(f"'{' '.join(words)}' is not a roll. Type the faces, as in 2 6, or auto.") from None
    pending = _pending(previous) if previous else {}
    names = [roll.name for roll in pending]
    if (
        "v" in text
        and not {"impact", "hit"} & set(names)
        and not (previous and previous.topic == "fire" and "roll" in names)
    ):
        return []  # a new casualty
    if not previous:
        raise BadInput("No roll is waiting for dice. Ask about something first, as in: ger 467 rus 45L")
    facts = facts_of(previous)
    if not pending:
        if (
            previous.topic in ("casualty", "reorganise")
            or "repair" in previous.ruling["dice"]
            or not previous.ruling["allowed"]
        ):
            raise BadInput(f"No roll is waiting: {previous.ruling['verdict']}. Use undo to take back the last entry.")
        return [previous.topic, f"--roll={text}"]  # the next shot, attempt or volley
    if names == ["roll", "start"]:
        if len(dice) == 1 and 0 < dice[0] <= 6:
            raise BadInput(f"Is {dice[0]} the start dr or the shot? Say start {dice[0]}, or give both dice of the DR.")
        pending.popitem()
    return [previous.topic, *spell(with_dice(facts, pending, dice))]


def _topic(words: list[str], previous: Entry | None) -> str:
    """The topic that makes the most sense of the words. A line that only adds to the last ruling stays with it."""
    ranked: list[tuple[tuple[int, ...], str]] = []
    errors: list[BadInput] = []
    last = previous.topic if previous else ""
    for name in dict.fromkeys(filter(None, (last, *TOPICS))):
        try:
            request = cli.parse(name, words)
        except BadInput as error:
            errors.append(error)
            continue
        here = topic(name)
        fresh = front(here).starts_afresh(here, facts_of(previous) if previous and name == last else {}, request.facts)
        follows = not fresh and TOPICS.get(last) == TOPICS[name]
        if follows and name == last and not request.unused:
            return name
        if fresh or follows or not previous:
            ranked.append(((len(request.unused), not fresh, name != last and follows, list(TOPICS).index(name)), name))
    # The topic that understood the most has the most useful complaint.
    best = max(errors, key=lambda error: error.understood if isinstance(error, Unknown) else 99, default=None)
    if best and (not ranked or (min(ranked)[0][0] and not isinstance(best, Unknown))):
        raise best
    if not ranked:
        raise BadInput("That adds to no ruling. Start with the equipment or the casualty, or with a command.")
    return min(ranked)[1]
