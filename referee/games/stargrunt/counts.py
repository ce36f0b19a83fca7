"""In a roster or a volley, a number counts the thing after it: 6 smg, 2 saws, 8 regulars, 5 in battledress."""

from typing import Any

from referee.parse.words import Word, word_at
from rulesets.questions import BadInput, Option, squash
from rulesets.situation import Missing
from rulesets.stargrunt.described import FIGURES, MEDIC
from rulesets.stargrunt.tables import ARMOUR, QUALITY, SMALL_ARM, SUPPORT
from rulesets.topic import Topic

MOST_OF_A_KIND = 8
RIFLES = ("rifle", "rifles")


def with_counts(topic: Topic, words: list[Word]) -> list[Word]:
    size = _size(topic)
    sized = any(word.question is size for word in words)
    found: list[Word] = []
    armed: list[tuple[int, str]] = []  # how many have each kind of small arm
    for place, word in enumerate(words):
        number, thing = word.key.removesuffix("x"), _counted(words, place)
        names_men = thing.question is QUALITY or squash(thing.text) in (*RIFLES, "assault")
        if word.key == "x" or (number == "1" and _is_a_count(word) and thing.question is MEDIC):
            continue
        if not _is_a_count(word):
            found.append(word)
        elif thing.question is SMALL_ARM:
            # A "squad of 8" counts its gunners, who are no riflemen.
            whole_squad = topic.name == "fire" and word_at(words, place - 1).key == "of"
            gunners = sum(other.question is SUPPORT for other in words) if whole_squad else 0
            armed.append((max(size.read(number) - gunners, 0), thing.value))
        elif thing.question is SUPPORT:
            if len(number) > 2 or not 0 < int(number) <= MOST_OF_A_KIND:
                raise BadInput(f"A squad has from 1 to {MOST_OF_A_KIND} of a support weapon, not {word.text}.")
            found.append(Word(word.text, SUPPORT, thing.value * (int(number) - 1)))  # its own word is the last one
        elif thing.question is ARMOUR and topic.name == "fire":
            found.append(Word(word.text, FIGURES, FIGURES.read(number)))
        elif names_men or (topic.name == "roster" and not sized):
            found.append(Word(word.text, size, size.read(number)))
        else:
            found.append(word)
    if topic.name == "roster" or any(word.question is QUALITY for word in found):
        _ask_which_rifle(found)
    return _with_small_arms(topic, found, armed, sized)


def _size(topic: Topic) -> Option[Any]:
    return topic.options["riflemen" if topic.name == "fire" else "figures"]


def _is_a_count(word: Word) -> bool:
    return word.key.removesuffix("x").isdecimal() and "," not in word.text and word.text[0] not in "+-"


def _counted(words: list[Word], place: int) -> Word:
    """As in "6 smg", "6 x smg" and "6 with smg"."""
    following = word_at(words, place + 1)
    return word_at(words, place + 2) if following.key in ("x", "with") else following


def _ask_which_rifle(words: list[Word]) -> None:
    vague = next((word for word in words if squash(word.text) in RIFLES), None)
    told = any(word.question is SMALL_ARM or word.text.startswith(("fp", "--firepower", "firepower")) for word in words)
    if vague and not told:
        raise Missing(SMALL_ARM, prompt=f"Which kind of '{vague.text}'?")


def _with_small_arms(topic: Topic, words: list[Word], armed: list[tuple[int, str]], sized: bool) -> list[Word]:
    """The first kind is the squad's own. On a roster with no other count, its number is of all the figures."""
    kinds = [word.value for word in words if word.question is SMALL_ARM]
    numbered = [kind for _, kind in armed]
    usual = next((kind for kind in kinds if kind not in numbered), kinds[0] if kinds else None)
    others = tuple((count, kind) for count, kind in armed if kind != usual)
    if others:
        words = [word for word in words if word.question is not SMALL_ARM or word.value not in set(numbered) - {usual}]
        words.append(Word("also", topic.options["also"], others))
    if usual not in numbered or (sized and topic.name == "roster"):
        return words
    total = str(sum(count for count, kind in armed if kind == usual or topic.name == "roster"))
    return [*words, Word(total, _size(topic), _size(topic).read(total))]
