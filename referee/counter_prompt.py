"""Asking for an ASL counter by part of its name."""

from collections.abc import Iterator
from functools import cache

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from referee import arguments, prompts
from referee.cli import parse
from referee.words import phrases
from rulesets.asl import names
from rulesets.asl.counters import Counter, every_counter
from rulesets.asl.equipment import EQUIPMENT
from rulesets.asl.nations import NATION, OWNER, Nation
from rulesets.questions import BadInput, Facts, squash
from rulesets.situation import Missing
from rulesets.topic import Topic

MOST_SHOWN = 60


@cache
def _searchable() -> list[tuple[Counter, str]]:
    return [(c, names.key(f"{c.name}{c.nicknames}{c.gun_size}{c.type}{c.kind}")) for c in every_counter()]


class Counters(Completer):
    def __init__(self, user: Nation | None) -> None:
        self.user = user

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        words = arguments.normal(document.text).split()
        question, owner = phrases("capture").get(squash(words[0] if words else ""), (None, None))
        owner, words = (owner, words[1:]) if question is NATION else (None, words)
        parts = [names.key(word) for word in words]
        best = names.find(" ".join(words), owner) if any(parts) else []
        fits = [c for c, text in _searchable() if all(part in text for part in parts)]
        fits = [c for c in dict.fromkeys(best + fits) if not owner or owner.owns(c.nation, c.country)]
        # Whole names first, and among them the enemy's.
        fits.sort(key=lambda c: (c not in best, bool(self.user and c.owner and c.owner.axis == self.user.axis)))
        for counter in fits[:MOST_SHOWN]:
            word = " ".join([*OWNER.spell(counter.owner), names.spelled(counter)])
            about = counter.nicknames.partition(";")[0] if counter.kind == "vehicle" else counter.gun_size
            yield Completion(word, -len(document.text), display=counter.title, display_meta=about)


def ask_for_counter(topic: Topic, facts: Facts) -> Facts | None:
    def read(typed: str) -> Facts:
        arguments.check_size([typed])
        request = parse(topic.name, [typed])
        if EQUIPMENT not in request.facts or request.unused or None in request.facts.values():
            raise BadInput("Type part of its name, as in pak 40.")
        try:
            topic.rule(facts | request.facts)
        except Missing as missing:
            if missing.question in (OWNER, EQUIPMENT):
                raise prompts.Several("Several fit: pick one with the arrows.") from None
        return request.facts

    return prompts.type_in("Which counter?", read, "part of its name", Counters(facts.get(NATION)))
