"""What a topic's command line asks for."""

import os
from typing import Any, NamedTuple, Self

from referee import arguments, words
from rulesets.house import HOUSE
from rulesets.questions import BadInput, Facts, whole
from rulesets.topic import Topic


class Request(NamedTuple):
    topic: Topic
    facts: Facts  # a value of None takes a fact back
    unused: list[str]
    tag: str | None
    seed: int
    json: bool
    adding: bool = False  # typed at the open table with no command

    @classmethod
    def read(cls, topic: Topic, params: dict[str, Any]) -> Self:
        """From the parameters that typer parsed."""
        options = [
            words.Word(f"--{name} {text}", option, option.read(text))
            for name, option in topic.options.items()
            for text in params[name.replace("-", "_")] or ()
        ]
        facts, unused = words.read(topic, list(params["words"] or ()), options)
        if len(set(switches := facts.get(HOUSE) or ())) > len(dict(switches)):
            raise BadInput("--house switches one reading both on and off. Keep one.")
        tags, seeds = ({arguments.label(text, name) for text in params[name] or ()} for name in arguments.LITERAL)
        if len(tags) > 1 or len(seeds) > 1:
            raise BadInput("Give --tag and --seed once each.")
        try:
            seed = whole(0, 99_999_999)(arguments.normal(seeds.pop())) if seeds else int.from_bytes(os.urandom(8))
        except ValueError as error:
            raise BadInput(f"--seed takes {error}.") from None
        return cls(topic, facts, unused, tags.pop() if tags else None, seed, params["json"])
