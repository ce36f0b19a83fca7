"""Each rule that a ruling can cite, in our own words. Every game keeps its entries in its `rulebook.toml`."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rulesets.questions import squash


class Rule(NamedTuple):
    reference: str
    title: str
    text: str
    see: list[str]  # its neighbours
    reading: str = ""
    words: str = ""  # other words to find it by


@cache
def rules() -> dict[str, Rule]:
    books = [tomllib.loads(path.read_text("utf-8")) for path in sorted(Path(__file__).parent.glob("*/rulebook.toml"))]
    return {reference: Rule(reference, **entry) for book in books for reference, entry in book.items()}


def look_up(query: str) -> list[Rule]:
    """The rule with that number, or else the rules under it, or else those that a word finds."""
    number = re.sub(r"^(?:page|p)\.?", "p.", query.lower().replace("house rule", "house").replace(" ", ""))
    numbers = {rule.reference.lower().replace(" ", ""): rule for rule in rules().values()}
    for wanted in (number, f"a{number}"):
        if wanted in numbers:
            return [numbers[wanted]]
        under = [rule for key, rule in numbers.items() if key.startswith(wanted if "." in wanted else f"{wanted}.")]
        if under and any(map(str.isdecimal, wanted)):
            return under
    words = [squash(word) for word in re.split(r"[\s-]+", query) if squash(word)]
    for in_text in (False, True):
        if words and (found := [rule for rule in rules().values() if _has(rule, words, in_text)]):
            return found
    return []


def _has(rule: Rule, words: list[str], in_text: bool) -> bool:
    searched = f"{rule.reference} {rule.title} {rule.words} {f'{rule.text} {rule.reading}' if in_text else ''}"
    own = [squash(word) for word in re.split(r"[\s-]+", searched)]
    return all(any(mine == word or (len(word) > 3 and mine.startswith(word)) for mine in own) for word in words)
