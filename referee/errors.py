"""The failures that are the program's to report."""

from collections.abc import Iterable

from rulesets.questions import listing, squash

CLOSE = 0.78  # how alike two spellings must be for one to be offered for the other


class GameError(Exception):
    """The kept game, or another file, cannot be read or written."""


def unknown(noun: str, text: str, known: Iterable[str], otherwise: str) -> str:
    """A message that names what was not understood, with the nearest matches."""
    from difflib import get_close_matches

    typed = squash(text)[:40]
    spellings = {squash(word): word for word in reversed(list(known))}
    similar = [key for key in spellings if key[:1] == typed[:1] and abs(len(key) - len(typed)) <= 3]
    nearest = [spellings[match] for match in get_close_matches(typed, similar, n=2, cutoff=CLOSE)]
    fix = f"Did you mean {listing(nearest, 'or')}?" if nearest else otherwise
    return f"Unknown {noun} '{text if len(text) <= 40 else text[:37] + '...'}'. {fix}"
