"""Putting what players say into a grammar's own words."""

import re
from collections.abc import Callable, Iterable, Mapping

from referee.parse.words import STOPS, Word, as_words

# Some text that a line must have, so that the pattern is seldom compiled; the pattern; and what takes its place.
Rewrite = tuple[str, str, str | Callable[[re.Match[str]], str]]

AFTER_A_NO = "sorry|wait|actually|its?|they|theyre|he|hes|we|i|im|that|thats|scratch|forget|put|make|use|back|just"
TERRAIN = "wood|stone|brush|grain|orchard|wall|hedge|building|rubble"
MEASURE = r"(?:range )?\d+(?:\"| hex(?:es)?| inch(?:es)?)?"
TAKING_BACK = ("forget", "ignore", "scratch", "cancel", "never mind", "nevermind")


def _difference(drms: re.Match[str]) -> str:
    """Signed numbers add up, so "+2, not +1" is one more."""
    return f"{int(drms[1]) - int(drms[2]):+}"


# What players say when they take something back, in any game.
ASIDES: tuple[Rewrite, ...] = (
    ("no", rf"^no(?: no)*(?:[,.!] | (?=(?:{AFTER_A_NO})\b))", ""),
    *((word, rf"^{word},? ", "") for word in ("sorry", "oops", "actually", "typo", "hold on", "hang on")),
    (" that", r"\b(?:scratch|forget|ignore|cancel|never mind) that\b[,.]?(?= )", ""),
    (
        "no",
        rf"\b(?:not|no longer) (?:in|behind) (?:the |an? )?(?={TERRAIN})",
        "not ",
    ),
    (" any more", r" any more\b", ""),
    (" not a", r"(?<=\w)(?<!\bis)(?<!'s)(?<!its)(?<!theres),? not an? \w+$", ""),
    (" so ", r" so (?:that )?(?:the )?\w+ (?:can|does|do|wo)n?'?t (?:get|use|have|take) it(?: back)?\W*$", ""),
    (" roll", r"(?<=\w),? what do (?:i|we) roll\W*$", ""),
    ("mind", r"\bnever ?mind,", ""),
    ("my ", r"\bmy (?:bad|mistake)\b", ""),
    ("after all", r"\bafter all\b", ""),
    ("rather than", r"\brather than\b", "instead of"),
    *((word, r"^([+-]\d),? (?:not|instead of) (?:the )?([+-]\d)$", _difference) for word in ("not", "instead")),
    (" not ", rf"(?<=\d)((?: [a-z]+|\")?),? not {MEASURE}(?=,|$)", r"\1"),
    ("instead of", rf" instead of (?:the |an? |at )?(?:{MEASURE}|\S*\d[^\s,]*)(?=,|$)", " instead"),
    (" way ", r"\b(?:the )?(?:other|wrong) way a?round\b,?", ""),
    *(
        (word, rf"\b{word}(?: about)?(?: the)? (?!it\b|that\b|the\b|shot\b)(?=[a-z-]+\b)", "no ")
        for word in TAKING_BACK
    ),
    (" out", r"\bleaves? (?:the )?(\w+) out\b", r"no \1"),
    (" effect", r"\b(?:is |are )?in effect\b", ""),
    ("miscount", r",? (?:i )?miscounted\b", ""),
    *((word, rf"^{word}, ", "") for word in ("closer", "further")),
    ("actually", r"\b(is) actually\b|\bactually (has|is)\b", r"\1\2"),
    ("ok", r"^ok(?:ay)?,? (?=\S+ )", ""),
)
# After a game's own patterns, for what they have left.
LAST_RESORTS: tuple[Rewrite, ...] = (
    ("instead of", r"\binstead of (?:in |behind )?", "instead, not "),
    ("not ", r"\bnot (?:the|an?) ", "not "),
)


def rewording(synonyms: Mapping[str, str]) -> Mapping[str, str]:
    """Our own words, under each phrase that players use for them."""
    return {phrase.replace("-", " "): ours for ours, theirs in synonyms.items() for phrase in theirs.split()}


def reworded(typed: list[str], patterns: Iterable[Rewrite], ours: Mapping[str, str]) -> list[Word]:
    line = " ".join(word.text for word in as_words(typed))
    for sign, pattern, replacement in (*ASIDES, *patterns, *LAST_RESORTS):
        if sign in line.lower():
            line = re.sub(pattern, replacement, line, flags=re.IGNORECASE)
    words = as_words([line])
    texts = [word.text.lower().rstrip(STOPS + ".:").replace("'", "").replace("armor", "armour") for word in words]
    found: list[Word] = []
    place = 0
    while place < len(words):
        runs = ((length, " ".join(texts[place : place + length]).replace("-", " ")) for length in (3, 2, 1))
        length, phrase = next(((length, phrase) for length, phrase in runs if phrase in ours), (1, None))
        found += [words[place]] if phrase is None else map(Word, ours[phrase].split())
        place += length
    return found
