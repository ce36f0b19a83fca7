"""The words that a grammar has found no meaning for."""

from collections.abc import Iterable

from referee.errors import UnknownWord
from referee.games.topics import TOPICS, game_of, names_in, topic, vocabulary
from referee.parse.english import JOINERS, NUMBERS
from referee.parse.options import options_of
from referee.parse.words import ELSEWHERE, VERB, Word, phrases, recognise, word_at
from rulesets.questions import BadInput, squash
from rulesets.topic import Topic


def decline(here: Topic, words: list[Word]) -> None:
    """A rule that is not covered is declined by name."""
    from rulesets.rulebook import decline_any

    decline_any(game_of(here.name), [word.text if word.question in (None, VERB) else "?" for word in words])


def from_elsewhere(here: Topic, words: list[Word]) -> list[Word]:
    """Mark the words of other topics, to be reported. The other game is loaded only if need be."""
    for names in (names_in(game_of(here.name)), TOPICS):
        if any(word.unknown for word in words):
            others = {key: (ELSEWHERE, None) for name in names for key in phrases(topic(name))}
            words = recognise(words, {key: meaning for key, meaning in others.items() if key not in JOINERS})
    return words


def unknown_word(here: Topic, words: list[Word], word: Word, names: Iterable[str] = ()) -> BadInput:
    key = squash(word.text.partition("=")[0])
    if option := options_of(here).get(key):
        following = word_at(words, words.index(word) + 1)
        if not following.question:
            option.read(following.text)
        return BadInput(f"'{word.text}' needs a value, as in {option.name} {option.example}.")
    for name in TOPICS:
        if key in options_of(topic(name)):
            return BadInput(f"'{word.text}' is an option of {name}, not of {here.name}. Leave it out, or ask {name}.")
    dashes = "--" if word.text.startswith("-") else ""
    known = [*vocabulary([here.name]), *(dashes + option for option in (*here.options, "json", "tag")), *names]
    return UnknownWord(word.text, [] if key in NUMBERS else known, here.name)
