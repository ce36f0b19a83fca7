"""The failures that are the program's to report."""

import os
from collections.abc import Iterable

from rulesets.questions import listing, squash


class GameError(Exception):
    """The kept game, or another file, cannot be read or written."""


def complain(message: str) -> None:
    from referee.terminal import console, text

    # With no width to fit, it stays on one line for the program that reads it.
    fitted = console(stderr=True).is_terminal or "COLUMNS" in os.environ
    console(stderr=True).print(text(message.replace("\n", "\\n"), "red"), soft_wrap=not fitted)


def unknown(noun: str, text: str, known: Iterable[str], otherwise: str) -> str:
    """A message that names what was not understood, with the nearest matches."""
    from difflib import get_close_matches

    spellings = {squash(word): word for word in reversed(list(known))}
    nearest = [spellings[match] for match in get_close_matches(squash(text)[:40], spellings, cutoff=0.65)]
    nearest = nearest[:1] + [word for word in nearest[1:] if squash(nearest[0])[:-2] not in squash(word)]
    fix = f"Did you mean {listing(nearest, 'or')}?" if nearest else otherwise
    return f"Unknown {noun} '{text if len(text) <= 40 else text[:37] + '...'}'. {fix}"
