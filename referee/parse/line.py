"""The parts of a line that every game shares: its command, its tag, its seed and --json."""

import os
from collections import deque
from collections.abc import Callable, Mapping
from typing import NamedTuple

from referee.parse.doubts import DOUBTS, refuse_doubtful
from referee.parse.english import as_dice, is_a_correction, is_question
from referee.parse.text import flag, is_dice, label, normal
from rulesets.questions import BadInput, squash, whole

LITERALS = {"tag": "red2", "seed": "1"}  # the options that are not facts, with an example of each


class Line(NamedTuple):
    command: str | None
    tag: str | None
    words: list[str]
    seed: int
    json: bool
    typed: tuple[str, ...] = ()  # its words before any were dropped or put into others

    @property
    def only_dice(self) -> bool:
        return bool(self.words) and not self.command and all(is_dice(normal(word)) for word in self.words)

    @property
    def typed_keys(self) -> list[str]:
        return [squash(word) for word in self.typed]

    @property
    def corrects(self) -> bool:
        """Whether its dice were said to take the place of others."""
        return self.only_dice and is_a_correction(list(self.typed))

    @property
    def is_question(self) -> bool:
        return is_question(self.words)


def read_line(args: list[str], commands: Mapping[str, str], is_no_tag: Callable[[str], bool]) -> Line:
    """`commands` gives each command by the words for it. `is_no_tag` knows words such as the one in "range: 7"."""
    words, given = _without_literals(args)
    command, words = _command(words, commands)
    tag, words = _tag(words, is_no_tag)
    if tag and not command:
        command, words = _command(words, commands)
    tags = {label(text, "tag") for text in (*given["tag"], *filter(None, [tag]))}
    if len(tags) > 1 or len(set(given["seed"])) > 1:
        raise BadInput("A line takes one tag and one seed. Keep one.")
    refuse_doubtful(words, DOUBTS)
    dice = as_dice([normal(word) for word in words])
    has_a_face = any(map(str.isalnum, "".join(dice).replace("v", "")))
    faces = [word for word in dice if word.lower() not in ("not", "than")]
    is_a_change = faces != dice or "instead of" in " ".join(words).lower()
    if is_a_change and has_a_face and faces and all(map(is_dice, faces)):
        raise BadInput("Which number is that? Name it, as in range 9. To change a roll, say undo first.")
    line = Line(command, min(tags, default=None), words, _seed(given["seed"]), bool(given["json"]), tuple(words))
    if not command and has_a_face and all(map(is_dice, dice)):
        return line._replace(words=dice)
    return line


def _without_literals(args: list[str]) -> tuple[list[str], dict[str, list[str]]]:
    given: dict[str, list[str]] = {"tag": [], "seed": [], "json": []}
    rest, words = deque(args), []
    while rest:
        arg = rest.popleft()
        head, equals, value = flag(arg).partition("=")
        name = head.lower().removeprefix("--")
        if name in LITERALS:
            if not equals and (not rest or flag(rest[0]).startswith("--")):
                raise BadInput(f"{head} needs a value, as in --{name} {LITERALS[name]}.")
            given[name].append(value if equals else rest.popleft())
        elif name == "json" and not equals:
            given[name].append(arg)
        elif arg.split() != [arg]:
            rest.extendleft(reversed(arg.split()))  # a quoted line
        else:
            words.append(arg)
    return words, given


def _command(words: list[str], commands: Mapping[str, str]) -> tuple[str | None, list[str]]:
    command = commands.get(normal(words[0]).lower()) if words else None
    return command, words[1:] if command else words


def _tag(words: list[str], is_no_tag: Callable[[str], bool]) -> tuple[str | None, list[str]]:
    before, colon, after = " ".join(words).replace("：", ":").partition(":")
    parts = before.split()
    if not colon or not parts:
        return None, words
    if any(part.startswith("-") or (not part[-1].isdecimal() and is_no_tag(part)) for part in parts):
        return None, words
    return before, after.split()


def _seed(given: list[str]) -> int:
    try:
        return whole(0, 99_999_999)(normal(given[0])) if given else int.from_bytes(os.urandom(8))
    except ValueError as error:
        raise BadInput(f"--seed takes {error}.") from None
