"""Text as people type it, paste it and save it."""

import re
import unicodedata

from rulesets.questions import BadInput

MOST_CHARACTERS = 2000
MOST_WORDS = 200
LONGEST_NAME = 40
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


def folded(text: str) -> str:
    """Letter case and spacing do not tell two tags, or two games, apart."""
    return unicodedata.normalize("NFC", " ".join(text.lower().split()))


def label(text: str, noun: str) -> str:
    """A tag or a game's name."""
    name = folded(text)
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


def as_arguments(line: str) -> list[str]:
    """Quotes hold words together, but the " of 9" and the ' of an ally's are just letters."""
    words = re.finditer(r"""(?<!\S)(--[\w-]+=)?(["'“‘])(.*?)["'”’](?!\S)|\S+""", line)
    return [(word[1] or "") + word[3] if word[2] else word[0] for word in words]


def is_dice(word: str) -> bool:
    """Whether a word can be part of a roll, as 6, 2,6, 6-5, 8v4 and auto can."""
    if len(word) == 3 and word[1] in "-+/":
        return set(word[::2]) <= set("123456")
    faces = word.lower().replace("vs", "v").replace("v", ",").split(",")
    return all(face in ("auto", "") or (face.isdecimal() and len(face) < 3) for face in faces)
