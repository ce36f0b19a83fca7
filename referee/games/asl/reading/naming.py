"""The words that are left over are a counter's name."""

from itertools import pairwise

from referee.games.asl.reading.figures import with_lookalikes
from referee.games.asl.reading.signed import MORE_DRM
from referee.games.leftovers import decline, from_elsewhere, unknown_word
from referee.parse.words import DICE, Word, is_plain, word_at
from rulesets.asl.attack.target import RANGE
from rulesets.asl.attack.terrain import GROUND, HOLE
from rulesets.asl.pieces import names
from rulesets.asl.pieces.equipment import STAND_INS, Name
from rulesets.asl.pieces.units import UNIT
from rulesets.asl.use.conditions import NIGHT
from rulesets.questions import BadInput
from rulesets.topic import Topic

LEADS_TO = (RANGE, NIGHT, GROUND, HOLE)  # "at 7 hexes", "at night" and "in woods" are no part of one
FACES = ("1", "2", "3", "4", "5", "6")
# Each of these happens to be part of some counter's name, but alone it asks for something else.
_NO_NAMES = """
    mol flame cs horse portee mc ir mine rocket bridge airborne angle automatic boom charge close crash door easy eight
    fat field flat half high improved late long mark mobile mountain multiple pack rapid short triple twin white year
    or without 1mc 2mc 3mc 4mc
"""
NO_NAMES = set(_NO_NAMES.split())
UNCLEAR = {
    "cover": "Name the terrain, such as woods or stone building, or give its TEM, as in tem +1.",
    "soft": "Name the terrain, such as woods or brush. For an unarmoured target, say at truck.",
    "hard": "Name the terrain, such as wall or stone building.",
    "defensive": "Say first-fire or final-fire.",
    "case": "Say what the Case is for, such as moving, bu or intensive, and it is counted.",
    "acquisition": "Say acq1 or acq2. After a shot at the same target it is counted already.",
    "mgs": "Name one, such as bmg or cmg, and add the other's firepower, as in extra-fp 2.",
    "long": "Give the range in hexes, as in range 12.",
}
UNCLEAR |= dict.fromkeys(("total", "net"), "Name each DRM, and they are added up. Give any other as in drm +1.")


def with_name(topic: Topic, words: list[Word], question: Name) -> list[Word]:
    """While no counter has the name, see what else its words may be."""
    if _is_unsettled(words):
        words = with_lookalikes(words)
    if _is_unsettled(words):
        words = _with_dice(words)
    if _is_unsettled(words):
        decline(topic, words)
        words = from_elsewhere(topic, words)
    name = _likeliest_name(words)
    if _is_unsettled(words):
        _blame(topic, words, name)
    named = Word(_joined(name), question, (_joined(name), ()))
    return [named if any(word is part for part in name) else word for word in words]


def _is_unsettled(words: list[Word]) -> bool:
    name = _likeliest_name(words)
    return bool(name) and not _fits(name)


def _likeliest_name(words: list[Word]) -> list[Word]:
    name = _name(words)
    return name if _fits(name) else [word for word in name if not word.joins]


def _name(words: list[Word]) -> list[Word]:
    name: list[Word] = []
    for place, word in enumerate(words):
        following = word_at(words, place + 1)
        after_name = bool(name) and words[place - 1] is name[-1]
        if word.unknown or is_anti_tank(word, following) or (after_name and goes_on(name, word, following)):
            name.append(word)
    return name


def goes_on(name: list[Word], word: Word, following: Word) -> bool:
    """Whether a small word is part of the name before it, as in "Carrier A", "45L AT" and "PzKpfw IVE"."""
    if not word.key or word.text == "is" or (word.key in ("at", "in") and following.question in LEADS_TO):
        return False
    return _fits([*name, word]) or (following.unknown and _fits([*name, word, following]))


def is_anti_tank(word: Word, following: Word) -> bool:
    return word.key == "at" and following.key in ("gun", "rifle")


def _joined(name: list[Word]) -> str:
    return " ".join(word.text.lstrip("-") for word in name)


def _fits(name: list[Word]) -> bool:
    if not name or not all(is_plain(word.text) for word in name) or _joined(name).lower() in NO_NAMES:
        return False
    if len(name) == 1 and name[0].key[:-1] in ("mg", "gun", "tank") and name[0].key[-1].isdecimal():
        raise BadInput(f"'{name[0].text}' names no counter. If it is a tag, put it first, with a colon.")
    if len(name) == 1 and names.sort_of(name[0].text) in (*names.SORTS, *STAND_INS):
        return True  # with no need to read every counter
    return len(_joined(name)) > 1 and bool(names.find(_joined(name)))


def _with_dice(words: list[Word]) -> list[Word]:
    """Single dice after a name, as in "45L 2 6". One die alone is a dr, if there is nothing else that it can be."""
    name = _name(words)
    faces = 0
    while faces < len(name) and name[-1 - faces].text in FACES:
        faces += 1
    # As few as leave a name, as in "zis 3 4 5".
    count = next((n for n in range(1, faces) if _fits(name[:-n])), faces)
    dice = name[len(name) - count :]
    if len(dice) == 1 and any(_counts(words, place) for place, word in enumerate(words) if word is dice[0]):
        return words
    return [Word(word.text, DICE, (int(word.text),)) if any(word is die for die in dice) else word for word in words]


def _counts(words: list[Word], place: int) -> bool:
    """A lone number that more words follow, as in "at 2 squads", is no die."""
    return any(not word.joins and word.question is not MORE_DRM for word in words[place + 1 :])


def _blame(topic: Topic, words: list[Word], name: list[Word]) -> None:
    """Name the word that spoils a name. If there is none, the rules may still take it as a stand-in."""
    for count, word in pairwise(words):
        if word.question is UNIT and count.key in ("2", "3", "4", "two", "three"):
            raise BadInput(f"One MMC acts at a time, and each SMC is a word. Leave out the '{count.text}'.")
    for word in name:
        if word.text in FACES:
            raise BadInput(f"What is the {word.text}? Name it, as in range {word.text}, or put dice at the end.")
        if word.key in UNCLEAR:
            raise BadInput(f"'{word.text}' does not say enough. {UNCLEAR[word.key]}")
        if not is_plain(word.text) or names.in_no_name(word.text) or _joined(name).lower() in NO_NAMES:
            raise unknown_word(topic, words, word, names.names_starting(word.key[:2]) if word.key else ())
