"""The help pages. A topic's words and options come from its questions, so they cannot go out of date."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rich.console import RenderableType

from referee.commands.sitting import Sitting
from referee.games.topics import COMMANDS, GAMES, TOPICS, names_in, topic
from referee.record import print_json
from referee.screen.terminal import headed, lines, many_lines, narrow, say, text
from rulesets.questions import Option
from rulesets.topic import Topic

COMMON = {"--tag red2": "Keep the ruling in the game", "--seed 1": "Repeat what auto rolls", "--json": "Print JSON"}


class Page(NamedTuple):
    about: str
    examples: list[str]
    rows: dict[str, str] | None = None  # what a topic's questions cannot say
    menu: str = ""


@cache
def pages() -> dict[str, Page]:
    book = tomllib.loads(Path(__file__).with_name("help.toml").read_text("utf-8"))
    return {name: Page(**page) for name, page in book.items()}


def show_help(words: list[str], sitting: Sitting) -> None:
    names = (COMMANDS.get(word, word) for word in words)
    name = next((name for name in names if name in pages()), "referee")
    game = next((word for word in words if word in GAMES), None)
    page = _of_a_game(game) if game and name == "referee" else pages()[name]
    rows = dict(page.rows or {})
    if name in TOPICS:
        here, dashes = topic(name), "" if sitting.is_open else "--"
        rows |= {"Words": _words(here)} | {f"{dashes}{q.name} {q.example}": q.prompt for q in here.options.values()}
        rows |= {} if sitting.is_open else COMMON
    if sitting.json:
        print_json({"help": page._replace(rows=rows)._asdict()})
        return
    examples = (example if sitting.is_open else f"referee {example}".strip() for example in page.examples)
    ending = ["", "Any roll takes auto. What is missing is asked for."] if name in TOPICS else []
    say(lines(text(example, "cyan") for example in examples if example), "", page.about, "", _rows(rows), *ending)


def _of_a_game(game: str) -> Page:
    names = [name for name in names_in(game) if name in pages()]
    examples = [pages()[name].examples[0] for name in names]
    return Page(f"For the words of each, put it after help: {', '.join(names)}.", examples)


def _words(here: Topic) -> str:
    groups = (
        [a.word for a in q.answers] for q in here.questions if not isinstance(q, Option) and "-state" not in q.name
    )
    return "; ".join(dict.fromkeys(", ".join(group) for group in groups if group))


def _rows(rows: dict[str, str]) -> RenderableType:
    width = 0 if narrow() else max(map(len, rows), default=0)
    return many_lines(headed(name.ljust(width), f"  {about}") for name, about in rows.items() if about)
