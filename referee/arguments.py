"""Arguments as people type them, made into arguments as typer wants them."""

import unicodedata
from collections import deque
from typing import Any

from referee.words import JOINERS, phrases
from rulesets.questions import BadInput, Option, Roll, squash
from rulesets.topic import Topic

MOST_CHARACTERS = 2000
MOST_WORDS = 200
LONGEST_NAME = 40
LITERAL = ("tag", "seed")  # options that are not facts
ALIASES = {"rolled": "roll", "dr": "roll", "escortedby": "escort", "guardedby": "escort"}
COUNTED = ("riflemen", "figures", "free")  # "8 figures" is "--figures 8"
UNITS = ("hex", "hexes", "inches", '"')  # "7 hexes" is "--range 7"
LOOK_ALIKES = str.maketrans("‐‑‒–—―−⁄“”‘’′″×", "-------/\"\"'''\"x")


def check_size(args: list[str]) -> None:
    if sum(map(len, args)) > MOST_CHARACTERS:
        raise BadInput(f"That line is past the limit of {MOST_CHARACTERS} characters. Shorten it.")
    if sum(len(arg.split()) or 1 for arg in args) > MOST_WORDS:
        raise BadInput(f"That line is past the limit of {MOST_WORDS} words. Shorten it.")


def normal(text: str) -> str:
    """Text without a phone's dashes and quotes, accents, invisible marks or other scripts' digits."""
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(LOOK_ALIKES)).translate(LOOK_ALIKES)
    return "".join(str(unicodedata.decimal(c, c)) for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))


def label(text: str, noun: str) -> str:
    """A tag or a game's name. Letter case and spacing do not tell two apart."""
    name = unicodedata.normalize("NFC", " ".join(text.lower().split()))
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise BadInput(f"A {noun} is 1 to {LONGEST_NAME} printable characters, which '{text[:50]}' is not.")
    return name


def flag(arg: str) -> str:
    """An option in its usual spelling. Anything else comes back as it was."""
    name, equals, value = arg.partition("=")
    name = normal(name).lower()
    if not (name.startswith("-") and name.lstrip("-")[:1].isalpha()):
        return arg
    return ("-h" if name == "-h" else f"--{name.lstrip('-')}") + equals + value


def is_dice(word: str) -> bool:
    faces = word.lower().replace("vs", "v").replace("v", ",").split(",")
    faces = word.split("-") if len(word) == 3 and word[1] == "-" and set(word[::2]) <= set("123456") else faces
    return all(face == "auto" or not face or (face.isdecimal() and len(face) < 3) for face in faces)


def tidy(args: list[str], topic: Topic) -> list[str]:
    """The options as `--name=value`, then the words."""
    named = {squash(name): name for name in (*topic.options, *LITERAL, "json")}
    named |= {alias: name for alias, name in ALIASES.items() if name in named}
    rest, options, words = deque(args), list[str](), list[str]()
    while rest:
        arg = rest.popleft()
        if len(parts := arg.split()) != 1 and not flag(arg).startswith("--tag="):
            rest.extendleft(reversed(parts))  # a quoted line
            continue
        head, equals, value = arg.partition("=")
        dashed, key = flag(head).startswith("--"), _key(head)
        if rest and not equals and key and key + _key(rest[0]) in named and not flag(rest[0]).startswith("--"):
            key += _key(rest.popleft())  # "impact die"
        face = _key(value or (rest[0] if rest else ""))
        name = named.get(
            f"{key}die" if key in ("impact", "armour") and face.startswith("d") else key, ""
        )  # "impact d10"
        if name == "json":
            options.append(f"--json{equals}{value}")
        elif not dashed and words and words[-1].isdecimal() and (name in COUNTED or arg.lower() in UNITS):
            options.append(f"--{name or 'range'}={words.pop()}")
        elif name and (dashed or equals or _bare_option(name, words, rest, topic)):
            if not equals and (not rest or flag(rest[0]).startswith("--")):
                example = getattr(topic.options.get(name), "example", "red2" if name == "tag" else "1")
                raise BadInput(f"{head} needs a value, as in --{name} {example}.")
            options.append(f"--{name}={_value(name, value if equals else rest.popleft(), rest, topic)}")
        else:
            words.append(normal(arg))
    return [*options, "--", *words]


def _key(text: str) -> str:
    return squash(normal(text))


def _reads(option: Option[Any], text: str) -> bool:
    try:
        option.read(normal(text))
    except BadInput:
        return False
    return True


def _bare_option(name: str, words: list[str], rest: deque[str], topic: Topic) -> bool:
    """Whether a word such as "range", typed with no dashes, is the option."""
    before = squash(words[-1]) if words else ""
    if before == "no" or (before and any(p.endswith(before + squash(name)) for p in phrases(topic.name))):
        return False  # "no escort", "power armour"
    if name in JOINERS or name in phrases(topic.name):
        return bool(rest) and _reads(topic.options[name], rest[0])
    return True


def _value(name: str, value: str, rest: deque[str], topic: Topic) -> str:
    """An option's value, with any words that belong to it: "2 6", "8 v 4", "Dec 1941", "7 hexes"."""
    if name in LITERAL:
        return value
    option, value = topic.options[name], normal(value)
    if isinstance(option, Roll):
        listed = "," in value.rstrip(",") and not option.pairs  # a list with commas is whole
        while rest and option.most > 1 and is_dice(more := normal(rest[0])) and more.strip():
            no_face = more.lower() == "auto" or (more.isdecimal() and int(more) > 12 and name != "on")
            if (listed or no_face) and not value.endswith(","):
                break
            value += f" {more}"
            rest.popleft()
        return value
    if rest and not _reads(option, value) and _reads(option, f"{value} {rest[0]}"):
        value += f" {normal(rest.popleft())}"
    if name == "range" and rest and normal(rest[0]).lower() in UNITS:
        rest.popleft()
    return value.rstrip(",;")
