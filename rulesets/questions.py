"""Questions are data. The parser, the prompts, the help and the completions all read these definitions.

An answer's value is a string, a number, a truth or a tuple of those, so that a kept game can store it as it is.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar

T = TypeVar("T")

REQUIRED: Any = object()

# A face, or "auto" for the program to roll this die and those after it.
Die = int | Literal["auto"]


class BadInput(Exception):
    """What the player said cannot be ruled on. The message names the cause and the fix."""


class Lacking(BadInput):
    """A line that one more word would make whole."""


class NotCovered(BadInput):
    """A rule that is declined by name."""


def squash(text: str) -> str:
    """A word or name without its case, spaces and punctuation, and in its British spelling."""
    letters = text.lower().replace("-", "")
    if not letters.isalnum():
        letters = "".join(filter(str.isalnum, letters))
    return letters.replace("armor", "armour").replace("ilized", "ilised")


def listing(items: Sequence[object], last: str = "and") -> str:
    *head, tail = map(str, items)
    return f"{', '.join(head)} {last} {tail}" if head else tail


def counted(number: float, noun: str, plural: str = "s") -> str:
    return f"{number:g} {noun}{'' if number == 1 else plural}"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


class Answer(NamedTuple):
    value: Any
    words: str  # the words that name it, the usual one first
    label: str = ""  # what a prompt calls it; with none, it is not offered

    @property
    def word(self) -> str:
        return self.words.partition(" ")[0]


def by_word(answers: Iterable[Answer]) -> dict[str, Any]:
    """Each answer's value, under each of its words once squashed."""
    return {squash(word): answer.value for answer in answers for word in answer.words.split()}


class Question(Generic[T]):
    """A fact that a rule may ask for, named by the words of its answers. A kept game stores it under `name`.

    With a default, the ordinary case is taken when the fact is not given, and `assumed` says so.
    With `many`, the fact is a tuple that each further answer adds to.
    """

    def __init__(
        self, name: str, prompt: str, *answers: Answer, default: T = REQUIRED, assumed: str = "", many: bool = False
    ) -> None:
        self.name = name
        self.prompt = prompt
        self.answers = answers
        self.default = default
        self.assumed = assumed
        self.many = many
        self.offer = ""

    def offered(self, label: str) -> Self:
        """Put this on the guided checklist as one line, and ask for its answer if that is ticked."""
        self.offer = label
        return self

    def spell(self, value: Any) -> list[str]:
        """The words of a line that give this fact."""
        values = [(item,) for item in value] if self.many else [value]
        return [next(answer.word for answer in self.answers if answer.value == item) for item in values]


Facts = dict[Question[Any], Any]


class Flag(Question[bool]):
    """A condition that holds only when it is named."""

    def __init__(self, words: str, label: str = "", assumed: str = "") -> None:
        answer = Answer(True, words, label)
        super().__init__(answer.word, label, answer, default=False, assumed=assumed)


class Context(Question[T]):
    """A fact that the kept game supplies. Nobody types it."""

    def __init__(self, name: str, default: T) -> None:
        super().__init__(name, "", default=default)

    def spell(self, value: Any) -> list[str]:
        return []


class Option(Question[T]):
    """A fact given as a name and a value. `read` raises ValueError, saying what it takes, for a bad value."""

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
        super().__init__(name, prompt, *answers, default=default, assumed=assumed, many=many)
        self.example = example
        self.write = write
        self._read = read

    def read(self, text: str) -> T:
        try:
            return self._read(text.strip().lower())
        except ValueError as error:
            raise BadInput(f"'{self.name}' takes {error}, not '{text}'. Try {self.name} {self.example}.") from None

    def spell(self, value: Any) -> list[str]:
        return [word for item in (value if self.many else [value]) for word in (f"--{self.name}", self.write(item))]


def whole(lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = text[1:] if text.startswith(("+", "-")) else text
        if not (digits.isdecimal() and len(digits) < 9 and lowest <= int(text) <= highest):
            raise ValueError(f"a whole number from {lowest} to {highest}")
        return int(text)

    return read


def read_amount(text: str) -> float:
    digits = text.replace(",", ".")
    if not (digits.replace(".", "", 1).isdecimal() and len(digits) < 8 and float(digits) < 1000):
        raise ValueError("a number under 1000")
    return float(digits)


def one_of(answers: Sequence[Answer]) -> Callable[[str], Any]:
    def read(text: str) -> Any:
        if (value := by_word(answers).get(squash(text))) is None:
            raise ValueError(listing([answer.word for answer in answers], "or"))
        return value

    return read


def read_dice(text: str) -> tuple[Die, ...]:
    text = text[:1] + text[1:].replace("-", " ")  # a leading minus is a mistake, not a separator
    faces = text.replace("vs", "v").translate(str.maketrans("v,/+;&", "      ")).split()
    if not faces or not all(face.isdecimal() and len(face) < 4 and int(face) for face in faces if face != "auto"):
        raise ValueError("the faces rolled, or auto")
    return tuple("auto" if face == "auto" else int(face) for face in faces)


class Roll(Option[tuple[Die, ...]]):
    """The dice of one roll, in order. `most` is how many it can ever take."""

    def __init__(
        self,
        name: str,
        prompt: str,
        example: str,
        most: int = 1,
        pairs: bool = False,
        read: Callable[[str], tuple[Die, ...]] = read_dice,
    ) -> None:
        super().__init__(name, prompt, read, example, default=(), many=True)
        self.most = most
        self.pairs = pairs

    def spell(self, value: Any) -> list[str]:
        faces = list(map(str, value))
        if self.pairs:
            faces = ["v".join(faces[n : n + 2]) for n in range(0, len(faces), 2)]
        return [f"--{self.name}", ",".join(faces)]


def spell(facts: Facts) -> list[str]:
    return [word for question, value in facts.items() for word in question.spell(value)]


def without(facts: Facts, *questions: Question[Any]) -> Facts:
    return {question: value for question, value in facts.items() if question not in questions}


def only(facts: Facts, *questions: Question[Any]) -> Facts:
    return {question: facts[question] for question in questions if question in facts}
