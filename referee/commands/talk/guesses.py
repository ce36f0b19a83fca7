"""What a line with an unknown word may have meant. Nothing is ruled on a guess until the player says yes."""

import re
from contextlib import suppress

from referee.commands.rulings import Turn
from referee.commands.sitting import Sitting
from referee.errors import Guess, UnknownWord
from referee.games.fronts import names_who_acts
from referee.games.request import Curious
from referee.parse.english import without_small_words
from referee.parse.text import as_arguments
from rulesets.questions import BadInput, Lacking, listing

MOST_MENDED = 4
# Without one of these, a line would say something else.
_NEEDED = """
    no not never cant cannot dont doesnt without neither nor except gone off out lose minus less more twice both
    fails failed passes passed rerolled
"""
NEEDED = set(_NEEDED.split())


def with_guess(error: UnknownWord, sitting: Sitting) -> BadInput:
    """The error, with an offer if the line can be read once those words are respelt or left out."""
    if firing := _as_a_verb(error, sitting):
        return firing
    line, mended = sitting.line, []
    unknown: UnknownWord | None = error
    while unknown:
        mended.append(unknown)
        line = replaced(line, unknown.word, unknown.meant)
        may_be_left_out = (
            unknown.word.isalpha()
            and unknown.word.lower() not in NEEDED
            and len(without_small_words(line.split())) >= len(mended)
        )
        if len(mended) > MOST_MENDED or not (unknown.meant or may_be_left_out):
            return error
        try:
            unknown = _unknown_word_in(line, sitting)
        except (BadInput, Curious):
            return error
    if len({bool(word.meant) for word in mended}) > 1:
        return error  # a word that is left out may be one more slip
    if len(mended) > 1 and not error.meant:
        words = listing([f"'{word}'" for word in dict.fromkeys(each.word for each in mended)])
        return Guess(f"Unknown words {words}. Go on without them? Say yes, or see: {error.help}", line)
    if len(mended) > 1:
        return Guess(f"Unknown word '{error.word}'. Did you mean '{line}'? If so, say yes.", line)
    if error.meant:
        return Guess(f"{error} For {error.meant}, say yes.", line)
    return Guess(f"Unknown word '{error.word}'. Go on without it? Say yes, or see: {error.help}", line)


def _as_a_verb(error: UnknownWord, sitting: Sitting) -> Guess | None:
    """Players have many words for firing, such as "plinks" and "hoses"."""
    words = sitting.line.lower().split()
    if not error.word.endswith("s") or error.word.lower() not in words[1:5] or {"fires", "shoots", "from"} & set(words):
        return None
    if not (set(words) & {"at", "range", "hexes", "adjacent"} or '"' in sitting.line):
        return None
    with sitting.looking() as table:
        if error.meant.endswith("s") or not names_who_acts(words, table):
            return None
    for verb in ("fires at", "fires"):
        with suppress(BadInput, Curious):
            if not _unknown_word_in(line := replaced(sitting.line, error.word, verb), sitting):
                return Guess(f"Unknown word '{error.word}'. Does it mean {verb}? If so, say yes.", line)
    return None


def _unknown_word_in(line: str, sitting: Sitting) -> UnknownWord | None:
    try:
        Turn(sitting, as_arguments(line)).read()
    except UnknownWord as unknown:
        return unknown
    except Lacking:
        return None  # that is asked about in its turn
    return None


def replaced(line: str, words: str, others: str) -> str:
    return " ".join(re.sub(rf"(?<!\w){re.escape(words)}(?!\w)", lambda _: others, line, count=1, flags=re.I).split())
