"""Questions are data. The parser, the prompts, the help and the completions all read these definitions."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, Self, TypeVar

T = TypeVar("T")

REQUIRED: Any = object()
AUTO = 0  # in place of a die: the program rolls this one and those after it


class BadInput(Exception):
    """What the player said cannot be ruled on. The message names the cause and the fix."""


def squash(text: str) -> str:
    """A word or name without its case, spaces and punctuation, and in its British spelling."""
    return "".join(filter(str.isalnum, text.lower())).replace("armor", "armour").replace("ilized", "ilised")


def listing(items: Sequence[object], last: str = "and") -> str:
    *head, tail = map(str, items)
    return f"{', '.join(head)} {last} {tail}" if head else tail


class Answer(NamedTuple):
    value: Any
    words: str  # the words that name it, the usual one first
    label: str = ""

    @property
    def word(self) -> str:
        return self.words.split()[0]


def by_word(answers: Iterable[Answer]) -> dict[str, Any]:
    """Each answer's value, under each of its words once squashed."""
    return {squash(word): answer.value for answer in answers for word in answer.words.split()}


class Question(Generic[T]):
    """A fact that a rule may ask for, named by the words of its answers.

    With a default, the ordinary case is taken when the fact is not given, and `assumed` says so.
    With `many`, the fact is a tuple that each further answer adds to.
    """

    def __init__(
        self, prompt: str, *answers: Answer, default: T = REQUIRED, assumed: str = "", many: bool = False
    ) -> None:
        self.prompt = prompt
        self.answers = answers
        self.default = default
        self.assumed = assumed
        self.many = many
        self.offer = ""

    def offered(self, label: str) -> Self:
        """Put this on the guided checklist, for a question that has no answers to list there."""
        self.offer = label
        return self

    def spell(self, value: Any) -> list[str]:
        """The words of a command line that give this fact."""
        values = [(item,) for item in value] if self.many else [value]
        return [next(answer.word for answer in self.answers if answer.value == item) for item in values]


Facts = dict[Question[Any], Any]


class Flag(Question[bool]):
    """A condition that holds only when it is named."""

    def __init__(self, words: str, label: str, assumed: str = "") -> None:
        super().__init__(label, Answer(True, words, label), default=False, assumed=assumed)


class Context(Question[T]):
    """A fact that the kept game supplies. Nobody types it."""

    def spell(self, value: Any) -> list[str]:
        return []


class Option(Question[T]):
    """A fact given as `--name VALUE`. `read` raises ValueError, saying what it takes, for a bad value."""

    def __init__(
        self,
        name: str,
        prompt: str,
        read: Callable[[str], T],
        example: str,
        *answers: Answer,
        default: T = REQUIRED,
        assumed: str = "",
        many: bool = False,
        write: Callable[[Any], str] = str,
    ) -> None:
        super().__init__(prompt, *answers, default=default, assumed=assumed, many=many)
        self.name = name
        self.example = example
        self.write = write
        self._read = read

    def read(self, text: str) -> T:
        try:
            return self._read(text.strip().lower())
        except ValueError as error:
            raise BadInput(f"--{self.name} takes {error}, not '{text}'. Try --{self.name} {self.example}.") from None

    def spell(self, value: Any) -> list[str]:
        return [word for item in (value if self.many else [value]) for word in (f"--{self.name}", self.write(item))]


def whole(lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = text[1:] if text.startswith(("+", "-")) else text
        if not (digits.isdecimal() and len(digits) < 9 and lowest <= int(text) <= highest):
            raise ValueError(f"a whole number from {lowest} to {highest}")
        return int(text)

    return read


def read_dice(text: str) -> tuple[int, ...]:
    text = text[:1] + text[1:].replace("-", " ")  # a leading minus is a mistake, not a separator
    faces = text.replace("vs", "v").translate(str.maketrans("v,/+;&", "      ")).split()
    if not faces or not all(face.isdecimal() and len(face) < 4 and int(face) for face in faces if face != "auto"):
        raise ValueError("the faces rolled, or auto")
    return tuple(AUTO if face == "auto" else int(face) for face in faces)


class Roll(Option[tuple[int, ...]]):
    """The dice of one roll, in order. `most` is how many it can ever take."""

    def __init__(self, name: str, prompt: str, example: str, most: int = 1, pairs: bool = False) -> None:
        super().__init__(name, prompt, read_dice, example, default=(), many=True)
        self.most = most
        self.pairs = pairs

    def spell(self, value: Any) -> list[str]:
        faces = ["auto" if face == AUTO else str(face) for face in value]
        if self.pairs:
            return [f"--{self.name}", ",".join("v".join(faces[n : n + 2]) for n in range(0, len(faces), 2))]
        return [f"--{self.name}", ",".join(faces)]


def spell(facts: Facts) -> list[str]:
    return [word for question, value in facts.items() for word in question.spell(value)]


def without(facts: Facts, *questions: Question[Any]) -> Facts:
    return {question: value for question, value in facts.items() if question not in questions}
