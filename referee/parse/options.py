"""Options and their values, with or without dashes: --range 7, range=7, range: 7 and 7 hexes."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from referee.parse.english import ARTICLES, JOINERS
from referee.parse.text import flag, is_dice
from referee.parse.words import STOPS, Word, phrases, word_at
from rulesets.questions import BadInput, Option, Roll, squash
from rulesets.topic import Topic

Options = Mapping[str, Option[Any]]
# As in "a range of 7" and "rolls a 4".
FILLERS = ARTICLES | {
    "of",
    "is",
    "was",
    "now",
    "really",
    "actually",
    "only",
    "to",
    "at",
    "level",
    "class",
    "roll",
    "die",
}
HIGHEST_FACE = 12


@cache
def options_of(topic: Topic) -> Options:
    named = {squash(name): option for name, option in topic.options.items()}
    rolled = {word: named["roll"] for word in ("rolls", "rolled", "rolling", "dr", "dice") if "roll" in named}
    return named | rolled


def with_options(topic: Topic, words: list[Word], aliases: Options, units: Options) -> list[Word]:
    """`aliases` are more names for options. `units` are the words that follow a value, such as "hexes"."""
    offered = topic.options.values()
    named = {key: option for key, option in (*options_of(topic).items(), *aliases.items()) if option in offered}
    units = {key: option for key, option in units.items() if option in offered}
    found: list[Word] = []
    rest = list(words)
    while rest:
        word, length = _measured(rest, units) or _named(topic, found, rest, named, units) or (rest[0], 1)
        found.append(word)
        del rest[:length]
    return found


def reads(option: Option[Any], text: str) -> bool:
    try:
        option.read(text.rstrip(STOPS))
    except BadInput:
        return False
    return True


def _unit(word: Word, units: Options) -> Option[Any] | None:
    text = word.text.lower().rstrip(",;.?")
    return None if word.question or text.startswith("-") else units.get(text)


def _measured(rest: list[Word], units: Options) -> tuple[Word, int] | None:
    """A number and its unit, as two words or as one."""
    if rest[0].question or not rest[0].text[:1].isdecimal():
        return None
    text = rest[0].text.lower().rstrip(",;.?")
    suffix = text.lstrip("0123456789.")
    number = text.removesuffix(suffix)
    if suffix.lstrip("-") in units:
        option = units[suffix.lstrip("-")]
        return Word(rest[0].text, option, option.read(number)), 1
    if number == rest[0].text and (after := _unit(word_at(rest, 1), units)):
        return Word(f"{number} {rest[1].text}", after, after.read(number)), 2
    return None


def _named(
    topic: Topic, found: list[Word], rest: list[Word], named: Options, units: Options
) -> tuple[Word, int] | None:
    if rest[0].question:
        return None
    head, equals, attached = flag(rest[0].text).replace(":", "=", 1).partition("=")
    key, length = squash(head), 1
    second = word_at(rest, 1)
    if key and second.key and not equals and not second.text.startswith("-") and key + second.key in named:
        key, length = key + second.key, 2  # "range roll"
    values = [Word(attached), *rest[length:]] if attached else rest[length:]
    if word_at(values, 0).key[:1] == "d" and word_at(values, 0).key[1:2].isdecimal() and f"{key}die" in named:
        key += "die"  # "impact d10"
    if not (option := named.get(key)):
        return None
    forced = head.startswith("--") or bool(equals)
    if not forced and _ends_a_phrase(topic, word_at(found, len(found) - 1), key):
        return None
    fillers = 0
    while not forced and key not in JOINERS and word_at(values, fillers).key in FILLERS:
        fillers += 1
    text, taken = _value(option, values[fillers:], units)
    if not forced and not reads(option, text):
        return None
    if not text:
        raise BadInput(f"{head} needs a value, as in {head} {option.example}.")
    word = Word(f"{head} {text}", option, option.read(text.rstrip(STOPS)))
    return word, length + fillers + taken - bool(attached)


def _ends_a_phrase(topic: Topic, before: Word, key: str) -> bool:
    """As in "no escort" and "power armour"."""
    if before.key in ("no", "not"):
        return True
    return bool(before.key) and any(phrase.endswith(before.key + key) for phrase in phrases(topic))


def _value(option: Option[Any], values: list[Word], units: Options) -> tuple[str, int]:
    """An option's value, and how many words it takes: "2 6", "8 v 4", "Dec 1941", "7 hexes"."""
    first, second = word_at(values, 0), word_at(values, 1)
    if first.question or flag(first.text).startswith("--"):
        return "", 0
    if isinstance(option, Roll):
        return _dice(option, values, units)
    if (measured := _measured(values, units)) and measured[0].question is option:
        return option.write(measured[0].value), measured[1]
    if not reads(option, first.text) and not second.question and reads(option, f"{first.text} {second.text}"):
        return f"{first.text} {second.text}", 2
    if option.many and (first.text.endswith(",") or second.key == "and"):
        skipped = 1 + (second.key == "and")
        skipped += word_at(values, skipped).key in ARTICLES
        more, taken = _value(option, values[skipped:], units)
        if reads(option, both := f"{first.text.rstrip(',')},{more}") and more:
            return both, skipped + taken
    return first.text.removesuffix("."), 1


def _dice(roll: Roll, values: list[Word], units: Options) -> tuple[str, int]:
    text, taken = values[0].text, 1
    listed = "," in text.rstrip(",") and not roll.pairs  # a list with commas is whole
    while roll.most > 1 and not (more := word_at(values, taken)).question:
        if more.key == "and" and word_at(values, taken + 1).key.isdecimal():
            taken += 1
            continue
        counts = _unit(word_at(values, taken + 1), units) and not word_at(values, taken + 2).key.isdecimal()
        no_face = more.key == "auto" or (more.text.isdecimal() and len(more.text) < 3 and int(more.text) > HIGHEST_FACE)
        if counts or not is_dice(more.text.rstrip(".")) or ((listed or no_face) and not text.endswith(",")):
            break
        text, taken = f"{text} {more.text}", taken + 1
    return text.rstrip("."), taken
