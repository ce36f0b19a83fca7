"""Each rule that a ruling can cite, in our own words, and each rule that is declined by name.

Every game keeps them in its `rulebook.toml` and `not_covered.toml`.
"""

import re
import tomllib
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from rulesets.questions import NotCovered, squash

NOT_COVERED = "Not covered."


class Rule(NamedTuple):
    reference: str
    title: str
    text: str
    see: list[str]  # its neighbours
    game: str
    reading: str = ""
    words: str = ""  # other words to find it by


class Declined(NamedTuple):
    title: str
    rule: str
    words: str  # the phrases that ask for it


def _games() -> list[str]:
    return sorted(path.parent.name for path in Path(__file__).parent.glob("*/rulebook.toml"))


def _book(game: str, name: str) -> str:
    return (Path(__file__).parent / game / f"{name}.toml").read_text("utf-8")


@cache
def rules() -> dict[str, Rule]:
    books = {game: tomllib.loads(_book(game, "rulebook")) for game in _games()}
    return {key: Rule(key, game=game, **entry) for game, book in books.items() for key, entry in book.items()}


@cache
def not_covered(game: str) -> list[Declined]:
    return [Declined(title, **entry) for title, entry in tomllib.loads(_book(game, "not_covered")).items()]


def refusal(entry: Declined) -> str:
    return f"Not covered: {entry.title}. See {entry.rule}."


def declined(game: str, title: str) -> NotCovered:
    return NotCovered(refusal(next(entry for entry in not_covered(game) if entry.title == title)))


def decline_any(game: str, words: list[str]) -> None:
    """Decline the rule that the longest run of these words asks for."""
    keys = [squash(word) for word in words]
    pairs = [first + second for first, second in pairwise(keys)]
    runs = {*keys, *pairs, *(pair + third for pair, third in zip(pairs, keys[2:], strict=False))}
    runs |= {run.removesuffix("s") for run in runs} | {key.rstrip("12345") for key in keys}  # as in RFAC/1
    asked = [(len(word), entry) for entry in not_covered(game) for word in entry.words.split() if squash(word) in runs]
    if asked:
        raise NotCovered(refusal(max(asked, key=lambda match: match[0])[1]))


def every_rule() -> list[Rule]:
    """Those that are declined come last."""
    left_out = [(game, entry) for game in _games() for entry in not_covered(game)]
    return [*rules().values(), *(Rule(e.rule, e.title, NOT_COVERED, [], game, "", e.words) for game, e in left_out)]


def look_up(query: str) -> list[Rule]:
    """The rule with that number, or else the rules under it, or else those that a word finds."""
    number = re.sub(r"^(?:page|p)\.?", "p.", query.lower().replace("house rule", "house").replace(" ", ""))
    numbered = [(rule.reference.lower().replace(" ", ""), rule) for rule in every_rule()]
    for wanted in (number, f"a{number}"):
        if exact := [rule for key, rule in numbered if key == wanted]:
            return exact
        under = [rule for key, rule in numbered if key.startswith(wanted if "." in wanted else f"{wanted}.")]
        if under and any(map(str.isdecimal, wanted)):
            return under
    words = [re.sub(r"(?<=....)s$", "", squash(word)) for word in re.split(r"[\s-]+", query) if squash(word)]
    for in_text in (False, True):
        if words and (found := [rule for _, rule in numbered if _has(rule, words, in_text)]):
            return found
    return []


def _has(rule: Rule, words: list[str], in_text: bool) -> bool:
    own = _keys(f"{rule.reference} {rule.title} {rule.words} {f'{rule.text} {rule.reading}' if in_text else ''}")
    # A short word must be whole, and a longer one may be the start of another.
    return all(f" {word}{'' if len(word) > 3 else ' '}" in own for word in words)


@cache
def _keys(text: str) -> str:
    return " " + " ".join(map(squash, re.split(r"[\s-]+", text))) + " "
