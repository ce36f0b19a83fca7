"""Words to facts. No word is dropped: it gives a fact, is reported as having no bearing, or is an error."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

from referee.errors import Contradiction
from referee.parse.english import JOINERS
from referee.parse.text import normal
from rulesets.questions import BadInput, Die, Facts, Option, Question, Roll, read_dice, squash, without
from rulesets.topic import Topic

PUNCTUATION = "-./*+#()'\"&<:_"  # anything else in a word makes it no word of ours
STOPS = ",;?!"
LONGEST_PHRASE = 4

# The roles of words that give no fact.
VERB: Question[Any] = Question("verb", "")
DICE: Question[tuple[Die, ...]] = Question("dice", "", many=True)  # typed with no roll's name
ELSEWHERE: Question[None] = Question("elsewhere", "")  # a word of another topic
WITHDRAWN: Question[Question[Any]] = Question("withdrawn", "")  # as in "not pinned"


class Word(NamedTuple):
    text: str  # as it was typed
    question: Question[Any] | None = None
    value: Any = None

    @property
    def key(self) -> str:
        """Its letters, while it has no meaning."""
        return "" if self.question else _key(self.text)

    @property
    def joins(self) -> bool:
        return not self.question and is_plain(self.text.rstrip(STOPS)) and (self.key in JOINERS or not self.key)

    @property
    def unknown(self) -> bool:
        return not self.question and not self.joins


END = Word("", Question("end", ""))  # stands past either end of a line
Phrases = Mapping[str, tuple[Question[Any], Any]]


class Said(NamedTuple):
    facts: Facts
    withdrawn: tuple[Question[Any], ...] = ()
    dice: tuple[Die, ...] = ()
    elsewhere: tuple[str, ...] = ()

    def over(self, old: Facts, *keyed: Question[Any]) -> Facts:
        """The facts that are `keyed` are pairs of a key and a value, and only the keys that are said again change."""
        facts = without(old, *self.withdrawn) | self.facts
        for question in keyed:
            if question in old and question in self.facts:
                facts[question] = tuple(dict(old[question] + self.facts[question]).items())
        return facts


@lru_cache(1024)
def _key(text: str) -> str:
    return squash(text) if is_plain(text.rstrip(STOPS)) else ""


def is_plain(text: str) -> bool:
    return text.isascii() and (
        text.isalnum() or all(letter.isalnum() or letter in PUNCTUATION + " " for letter in text)
    )


def as_words(typed: Iterable[str]) -> list[Word]:
    """A sign keeps its number."""
    texts: list[str] = []
    for text in normal(" ".join(typed)).split():
        if texts and texts[-1][-1:] in "+-" and texts[-1].rpartition("=")[2] in ("+", "-") and text[0].isdecimal():
            texts[-1] += text
        else:
            texts.append(text)
    return [Word(text) for text in texts]


def parted(words: Iterable[Word]) -> Iterator[Word]:
    """Commas part words, unless they part dice."""
    for word in words:
        text = word.text.strip(",;")
        if word.question:
            yield word
        elif text.replace(",", "").isdecimal() and len(text) < 8:
            yield Word(text)
        else:
            parts = (part.removeprefix("w/").rstrip("?!:").strip("'") for part in text.replace(";", ",").split(","))
            yield from (Word(part.removesuffix("'s")) for part in parts if part)


def word_at(words: list[Word], place: int) -> Word:
    return words[place] if 0 <= place < len(words) else END


def table_of(question: Question[Any], meanings: Iterable[tuple[Any, str]]) -> dict[str, tuple[Question[Any], Any]]:
    """Phrases for one question, from each value and its words."""
    return {squash(word): (question, value) for value, words in meanings for word in words.split()}


@cache
def phrases(topic: Topic) -> Phrases:
    """Where two questions share a word, the first has it."""
    questions = [question for question in reversed(topic.questions) if not isinstance(question, Option)]
    return {squash(word): (q, a.value) for q in questions for a in q.answers for word in a.words.split()}


@cache
def _negations(topic: Topic) -> Phrases:
    optional = {key: q for key, (q, value) in phrases(topic).items() if value != q.default and q.name != "nation"}
    optional |= {squash(name): option for name, option in topic.options.items()}
    return {no + key: (WITHDRAWN, question) for key, question in optional.items() for no in ("no", "not", "un")}


def known_phrases(topic: Topic, words: list[Word], *more: Phrases) -> list[Word]:
    """The words, with the topic's phrases and their negations read."""
    negates = any(word.key.startswith(("no", "un")) for word in words)
    if not negates:
        return recognise(words, *more, phrases(topic))
    return _without_what_is_replaced(recognise(words, *more, phrases(topic), _negations(topic)))


def _without_what_is_replaced(words: list[Word]) -> list[Word]:
    """An ordinary case cannot be withdrawn, but another answer takes its place, as in "first fire, not prep"."""
    for place, word in enumerate(words):
        old = word_at(words, place + 1)
        if word.key != "not" or not old.question:
            continue
        if any(new.question is old.question and new.value != old.value for new in words[:place]):
            return [*words[:place], *words[place + 2 :]]
    return words


def recognise(words: list[Word], *tables: Phrases) -> list[Word]:
    """Read the longest phrase at each place, by the first table that has it."""
    found, place = [], 0
    while place < len(words):
        word, length = longest_phrase(words, place, *tables)
        found.append(word)
        place += length
    return found


def longest_phrase(words: list[Word], place: int, *tables: Phrases) -> tuple[Word, int]:
    keys: list[str] = []
    while len(keys) < LONGEST_PHRASE and (key := word_at(words, place + len(keys)).key):
        if "(" in words[place + len(keys)].text[1:]:
            break  # a Marder I(f) is not Intensive Fire
        keys.append(key)
    for length in range(len(keys), 0, -1):
        if length > 1 and JOINERS.issuperset(keys[:length]):
            continue  # "he at" is not HEAT, nor "it a" Italian
        key = "".join(keys[:length])
        for spelling in (key, key.removesuffix("s")) if len(key) > 3 else (key,):  # "gauss rifles"
            if meaning := next((table[spelling] for table in tables if spelling in table), None):
                return Word(" ".join(word.text for word in words[place : place + length]), *meaning), length
    return words[place], 1


def with_verbs(words: list[Word], verbs: Phrases, others: Phrases) -> list[Word]:
    """Mark the verbs, but not those inside a longer phrase, such as the "fire" of "first fire"."""
    found, place = [], 0
    while place < len(words):
        word, length = longest_phrase(words, place, verbs, others)
        is_verb = word.question is VERB and not word.text.startswith("-")
        found += [word] if is_verb else words[place : place + length]
        place += length
    return found


def loose_dice(text: str) -> Word:
    try:
        return Word(text, DICE, read_dice(text.lower()))
    except ValueError:
        raise BadInput(f"'{text}' is not a roll. Type the faces, as in 2 6, or auto.") from None


def said(words: Iterable[Word]) -> Said:
    """What words that each have a meaning add up to."""
    words = [word for word in words if word.question not in (None, VERB)]
    facts = _facts(word for word in words if word.question not in (ELSEWHERE, WITHDRAWN))
    withdrawn = [word for word in words if word.question is WITHDRAWN]
    for word in withdrawn:
        if word.value in facts and (len(word.value.answers) <= 1 or isinstance(word.value, Option)):
            raise Contradiction(next(other.text for other in words if other.question is word.value), word.text)
    elsewhere = tuple(word.text.lstrip("-") for word in words if word.question is ELSEWHERE)
    return Said(facts, tuple(word.value for word in withdrawn), facts.pop(DICE, ()), elsewhere)


def _facts(words: Iterable[Word]) -> Facts:
    first: dict[Any, Word] = {}
    for word in words:
        before = first.setdefault(word.question, word)
        if before is not word and word.question and word.question.many:
            first[word.question] = word._replace(value=before.value + word.value)
        elif before.value != word.value:
            raise Contradiction(before.text, word.text)
    for question, word in first.items():
        if isinstance(question, Roll) and len(word.value) > question.most:
            most = "one die" if question.most == 1 else f"at most {question.most} dice"
            raise BadInput(f"'{question.name}' takes {most}, not {len(word.value)}, as in {question.example}.")
    return {question: word.value for question, word in first.items()}
