"""Completions, for the shell and for the open table."""

from collections.abc import Sequence

from referee.games import TOPICS
from referee.words import vocabulary


def words_starting(start: str, topics: Sequence[str]) -> list[str]:
    """The topics' words, and counters' names once a letter is typed."""
    words = vocabulary(topics)
    if start and any(TOPICS[name] == "asl" for name in topics):
        from rulesets.asl.names import names_starting

        words += names_starting(start)
    return list(dict.fromkeys(start + word[len(start) :] for word in words if word.lower().startswith(start.lower())))
