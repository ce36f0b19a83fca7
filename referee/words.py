"""Words to facts. No word is dropped: it gives a fact, is reported as having no bearing, or is an error."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from referee.errors import unknown
from referee.games import TOPICS, front, topic
from rulesets.questions import REQUIRED, BadInput, Facts, Option, Question, Roll, squash
from rulesets.topic import Topic

JOINERS = {"on", "with", "w", "in", "and", "the", "a", "an", "of", "by", "is", "has", "using", "uses", "manning", "at"}
JOINERS |= {"fires", "firing", "into", "against", "vs", "v", "for", "from", "takes", "taking", "hit", "to", "gunner"}
JOINERS |= {"picks", "pick", "up", "recovers"}
PUNCTUATION = "-./*+#()'\"&<:_"  # anything else in a word makes it no word of ours
LONGEST_PHRASE = 4

# Stands for a question that belongs to another topic.
ELSEWHERE: Question[None] = Question("")


class Word(NamedTuple):
    text: str  # as it was typed
    question: Question[Any] | None = None
    value: Any = None  # None takes the fact back, as in "not pinned"


@cache
def phrases(name: str) -> dict[str, tuple[Question[Any], Any]]:
    questions = [question for question in reversed(topic(name).questions) if not isinstance(question, Option)]
    return {squash(word): (q, a.value) for q in questions for a in q.answers for word in a.words.split()}


@cache
def _negations(name: str) -> dict[str, tuple[Question[Any], Any]]:
    """Only what has an ordinary case to fall back on can be taken back."""
    optional = {key: q for key, (q, value) in phrases(name).items() if q.default not in (REQUIRED, None, value, ())}
    optional |= {squash(key): option for key, option in topic(name).options.items()}
    return {f"{no}{key}": (question, None) for key, question in optional.items() for no in ("no", "not", "un")}


def vocabulary(names: Iterable[str]) -> list[str]:
    """The words of these topics, each answer's usual one before the others."""
    answers = [a for name in names for q in topic(name).questions if not isinstance(q, Option) for a in q.answers]
    return list(dict.fromkeys([a.word for a in answers] + [word for a in answers for word in a.words.split()]))


def read(topic: Topic, typed: list[str], options: list[Word]) -> tuple[Facts, list[str]]:
    """The facts, and the words that belong to other topics."""
    words = [Word(text) for arg in typed for text in _split(arg)]
    words = recognise(words, phrases(topic.name))
    if any(word.text.lower().lstrip("-").startswith(("no", "un")) for word in words):
        words = recognise(words, _negations(topic.name))
    words = front(topic).read(topic, words)
    if any(not word.question and not is_joiner(word) for word in words):
        words = from_other_topics(words)
    for word in words:
        if not word.question and not is_joiner(word):
            raise unknown_word(topic, word.text)
    facts = _facts(word for word in [*words, *options] if word.question is not ELSEWHERE)
    return facts, [word.text.lstrip("-") for word in words if word.question is ELSEWHERE]


def is_joiner(word: Word) -> bool:
    return not word.question and is_plain(word.text) and (squash(word.text) in JOINERS or not squash(word.text))


def is_plain(text: str) -> bool:
    return text.isascii() and all(letter.isalnum() or letter in PUNCTUATION for letter in text)


def _split(arg: str) -> Iterator[str]:
    """Commas part words, unless they part dice."""
    arg = arg.strip(",;")
    for part in [arg] if arg.replace(",", "").isdecimal() and len(arg) < 6 else arg.replace(";", ",").split(","):
        if part.lower().startswith("w/"):
            part = part[2:]
        if part := part.rstrip("?!:").strip("'"):
            yield part


def recognise(words: list[Word], table: dict[str, tuple[Question[Any], Any]]) -> list[Word]:
    """Read the longest phrase at each place, as far as the table knows it. A phrase may take in a known word."""
    found, place = [], 0
    while place < len(words):
        for length in range(min(LONGEST_PHRASE, len(words) - place), 0, -1):
            run = words[place : place + length]
            text = " ".join(word.text for word in run)
            meaning = table.get(key := squash(text)) or table.get(key.removesuffix("s"))  # "gauss rifles"
            if meaning and not run[0].question and all(is_plain(part) and squash(part) for part in text.split()):
                found.append(Word(text, *meaning))
                break
        else:
            found.append(words[place])
        place += length
    return found


def from_other_topics(words: list[Word]) -> list[Word]:
    return recognise(words, {key: (ELSEWHERE, None) for name in TOPICS for key in phrases(name)})


def unknown_word(here: Topic, text: str, names: Iterable[str] = ()) -> BadInput:
    options = {name: [f"--{option}" for option in topic(name).options] for name in TOPICS}
    for name in TOPICS:
        if name != here.name and f"--{text.lower().lstrip('-').partition('=')[0]}" in options[name]:
            return BadInput(f"'{text}' is an option of {name}, not of {here.name}. Leave it out, or ask {name}.")
    known = [*vocabulary([here.name]), *options[here.name], "--json", "--tag", *names]
    fix = "If it is a tag, put --tag before it." if here.name == "reorganise" else f"See: referee {here.name} --help"
    return BadInput(unknown("word", text, known, fix))


def _facts(words: Iterable[Word]) -> Facts:
    said: dict[Question[Any], Word] = {}
    for word in words:
        if not word.question:
            continue
        before = said.setdefault(word.question, word)
        if before is word:
            continue
        if word.question.many and None not in (before.value, word.value):
            said[word.question] = word._replace(value=before.value + word.value)
        elif before.value != word.value:
            raise BadInput(f"'{before.text}' and '{word.text}' contradict each other. Keep one.")
    for question, word in said.items():
        if isinstance(question, Roll) and len(word.value or ()) > question.most:
            most = "one die" if question.most == 1 else f"at most {question.most} dice"
            raise BadInput(f"--{question.name} takes {most}, not {len(word.value)}, as in {question.example}.")
    return {question: word.value for question, word in said.items()}
