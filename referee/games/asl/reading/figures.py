"""The words that are figures: strength factors, leaders, printed values, a signed DRM, a date and dice."""

from collections.abc import Iterator

from referee.parse.words import DICE, Word, word_at
from rulesets.asl.attack.cases import DRM
from rulesets.asl.attack.target import ARMOUR
from rulesets.asl.attack.terrain import HINDRANCE, TEM
from rulesets.asl.dice import ROLL
from rulesets.asl.pieces.corrections import FIREPOWER, NUMBERS, TO_KILL
from rulesets.asl.pieces.dates import DATE, MONTHS
from rulesets.asl.pieces.piece import DEPLETION_MARKS, DEPLETIONS
from rulesets.asl.pieces.units import HEROES, LEADERS, UNIT, strengths
from rulesets.questions import BadInput

PRINTED = {number.prefix.lower(): number for number in (*NUMBERS, FIREPOWER, TO_KILL, ARMOUR)}
NAMES_NOT_NUMBERS = ("b1", "b4")  # the Char B1 and the B-4
REPAIR_NUMBERS = ("r2", "r3", "r4")  # R1 is the default, and the R-1 and R35 are tanks
SUFFIXES = ("mp", "fp")  # as in 13mp
MODIFIERS = {"drm": DRM, "tem": TEM, "hindrance": HINDRANCE}  # as in "+2 hindrance"


def with_figures(words: list[Word]) -> Iterator[Word]:
    place = 0
    while place < len(words):
        word, length = (words[place], 1) if words[place].question else _figure(words, place)
        yield word
        place += length


def _figure(words: list[Word], place: int) -> tuple[Word, int]:
    typed, following = words[place].text, word_at(words, place + 1)
    text = typed.lower().removeprefix("--").removesuffix(".")
    spaced = "-".join(word.text for word in words[place : place + 3])
    if counter := unit_counter(text):
        return Word(typed, UNIT, (counter,)), 1
    if spaced in strengths():
        return Word(spaced, UNIT, (spaced,)), 3
    if printed := _printed(typed, text):
        return printed, 1
    both = f"{typed} {following.text}"
    if text.rstrip("#") in PRINTED and (printed := _printed(both, text + following.key, spaced=True)):
        return printed, 2
    if following.key in SUFFIXES and text.isdecimal() and (printed := _printed(both, text + following.key)):
        return printed, 2
    if (text, following.key) == ("no", "rof") or text == "no-rof":
        return Word("no rof", PRINTED["rof"], 0), 1 + (text == "no")
    if text.lstrip("+-").isdecimal() and (text[0] in "+-" or len(text) == 1) and following.key in MODIFIERS:
        return Word(both, MODIFIERS[following.key], MODIFIERS[following.key].read(text)), 2
    if text.startswith(("+", "-")) and text[1:].isdecimal():
        return Word(typed, DRM, DRM.read(text)), 1
    return Word(typed, DICE, ROLL.read(text)) if "," in text else words[place], 1


def unit_counter(text: str) -> str | None:
    """A leader's rating, or the strength factors of a MMC or a hero."""
    factors = "-".join(text) if len(text) == 3 else text.replace("/", "-")
    if text in LEADERS:
        return text
    return factors if factors in HEROES or factors in strengths() else None


def _printed(typed: str, text: str, spaced: bool = False) -> Word | None:
    if text.endswith(SUFFIXES) and text[:-2].isdecimal():
        text = text[-2:] + text[:-2]
    prefix = text.rstrip("0123456789")
    number, digits = PRINTED.get(prefix.rstrip("#:")), text[len(prefix) :]
    if not number or not digits or text in NAMES_NOT_NUMBERS or (prefix == "r" and text not in REPAIR_NUMBERS):
        return None
    if len(digits) < 5 and int(digits) in number.values:
        return Word(typed, number, int(digits))
    if spaced and len(prefix) == 1:
        return None  # "Carrier B 247"
    raise BadInput(
        f"No counter has {typed}: a printed {number.prompt} is from {number.values[0]} to {number.values[-1]}."
    )


def with_lookalikes(words: list[Word]) -> list[Word]:
    """Read the figures that could have been part of a name: a Depletion Number, a date, and dice at the end."""
    words = [_depletion(word) or word for word in words]
    for place, word in enumerate(words):
        month, year = word.text.partition("/")[::2]
        is_year = word.key[:2] == "19" and word.key[:4].isdecimal() and len(word.key) >= 4
        if is_year or (word.key and month.isdecimal() and year.isdecimal() and int(month) <= 12 and len(year) > 1):
            start = place - (word_at(words, place - 1).key[:3] in MONTHS)
            text = " ".join(part.text for part in words[start : place + 1])
            return [*words[:start], Word(text, DATE, DATE.read(text)), *words[place + 1 :]]
    return words


def _depletion(word: Word) -> Word | None:
    mark = word.key.rstrip("0123456789")
    rounds = [name for name, printed in DEPLETION_MARKS.items() if printed.lower() == mark]
    number = word.key.removeprefix(mark)
    if not (rounds and number in map(str, range(2, 13))):
        return None
    return Word(word.text, DEPLETIONS, ((rounds[0], int(number)),))
