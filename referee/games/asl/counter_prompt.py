"""Asking for an ASL counter by part of its name."""

from collections.abc import Iterator
from functools import cache

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from referee.games.asl.reading import grammar
from referee.parse.text import as_arguments, normal
from referee.parse.words import as_words, phrases
from referee.screen import prompts
from rulesets.asl.attack.target import TARGET_NAME, TARGET_OWNER
from rulesets.asl.capture import CAPTURE
from rulesets.asl.pieces import names
from rulesets.asl.pieces.counters import Counter, every_counter
from rulesets.asl.pieces.equipment import EQUIPMENT, pick
from rulesets.asl.pieces.nations import NATION, NATIONS, OWNER, Nation
from rulesets.questions import BadInput, Facts, squash
from rulesets.situation import Missing
from rulesets.topic import Topic

MOST_SHOWN = 60


@cache
def _searchable() -> list[tuple[Counter, str]]:
    return [(c, names.key(f"{c.name}{c.nicknames}{c.gun_size}{c.type}{c.kind}")) for c in every_counter()]


def matches(typed: str, user: Nation | None) -> list[Counter]:
    """Whole names first, and among them the enemy's."""
    words = normal(typed).split()
    question, nation = phrases(CAPTURE).get(squash(words[0] if words else ""), (None, ""))
    owner, words = (NATIONS[nation], words[1:]) if question is NATION else (None, words)
    parts = [names.key(word) for word in words]
    best = names.find(" ".join(words), owner) if any(parts) else []
    fits = [counter for counter, text in _searchable() if all(part in text for part in parts)]
    fits = [c for c in dict.fromkeys(best + fits) if not owner or owner.owns(c.nation, c.country)]
    return sorted(fits, key=lambda c: (c not in best, c.sides_with(user)))


class Counters(Completer):
    def __init__(self, user: Nation | None) -> None:
        self.user = user

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        for counter in matches(document.text, self.user)[:MOST_SHOWN]:
            word = " ".join([*OWNER.spell(counter.country or counter.nation), names.spelled(counter)])
            about = counter.nicknames.partition(";")[0] if counter.kind == "vehicle" else counter.gun_size
            yield Completion(word, -len(document.text), display=counter.title, display_meta=about)


def ask_for_name(topic: Topic, missing: Missing, facts: Facts) -> Facts | None:
    """Enter takes the top match, unless the words say more than a name."""
    user = NATIONS.get(facts.get(NATION, ""))
    name, owner = (TARGET_NAME, TARGET_OWNER) if missing.question is TARGET_NAME else (EQUIPMENT, OWNER)

    def read(typed: str) -> Facts:
        if not typed.strip() and name is TARGET_NAME:
            return {name: ("tank", ())}
        if not typed.strip():
            raise BadInput("Type part of its name, as in pak 40.")
        is_sort = names.sort_of(typed.strip()) in ("gun", *names.VEHICLE_SORTS)
        if not is_sort and (found := matches(typed, user)):
            return pick(name, owner, found[0]).facts
        words = as_arguments(f"at {typed}" if name is TARGET_NAME else typed)
        given = grammar.read(topic, as_words(words))
        if name not in given.facts and not is_sort:
            raise BadInput("Type part of its name, as in pak 40.")
        return {name: (typed.strip(), ())} | given.facts

    if name is TARGET_NAME:
        return prompts.type_in("Which vehicle?", read, "its name, or Enter", Counters(user))
    return prompts.type_in("Which counter?", read, "part of its name", Counters(user))
