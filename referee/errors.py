"""The failures that are the program's to report."""

from collections.abc import Iterable

from rulesets.questions import BadInput, listing, squash

CLOSE = 0.78  # how alike two spellings must be for one to be offered for the other


class GameError(Exception):
    """The kept game, or another file, cannot be read or written."""


class UnknownWord(BadInput):
    def __init__(self, word: str, known: list[str], topic: str) -> None:
        self.word, self.help = word, f"help {topic}"
        rating = word[-2:] if word[-2:] in ("/1", "/2", "/3") else ""  # as in vetran/2
        matches = [match + rating for match in nearest(word.removesuffix(rating), known)]
        super().__init__(_not_known("word", word, matches, f"For the words that it knows, see: {self.help}"))
        self.meant = next(iter(matches), "")


class Contradiction(BadInput):
    def __init__(self, earlier: str, later: str) -> None:
        super().__init__(f"'{earlier}' and '{later}' contradict each other. Keep one.")
        self.earlier = earlier


class Guess(BadInput):
    """A refusal that offers a line in place of the one that was typed."""

    def __init__(self, message: str, line: str) -> None:
        super().__init__(message)
        self.line = line


class Amendment(Guess):
    """The line that it offers takes the place of an entry in the game."""

    def __init__(self, message: str, line: str, entry: int) -> None:
        super().__init__(message, line)
        self.entry = entry


def nearest(text: str, known: Iterable[str]) -> list[str]:
    from difflib import get_close_matches

    typed = squash(text)[:40]
    spellings = {squash(word): word for word in reversed(list(known))}
    similar = [key for key in spellings if len(key) > 2 and key[0] == typed[:1] and abs(len(key) - len(typed)) <= 2]
    transposed = [key for key in similar if len(key) == 4 and sorted(key) == sorted(typed)]  # too short to seem close
    return [spellings[match] for match in get_close_matches(typed, similar, n=2, cutoff=CLOSE) or transposed]


def unknown(noun: str, text: str, known: Iterable[str], otherwise: str) -> str:
    """A message that names what was not understood, with the nearest matches."""
    return _not_known(noun, text, nearest(text, known), otherwise)


def _not_known(noun: str, text: str, matches: list[str], otherwise: str) -> str:
    fix = f"Did you mean {listing(matches, 'or')}?" if matches else otherwise
    return f"Unknown {noun} '{text if len(text) <= 40 else text[:37] + '...'}'. {fix}"
