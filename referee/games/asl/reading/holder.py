"""In `seize`, `from` opens the unit that holds the weapon."""

from referee.parse.english import ARTICLES
from referee.parse.words import Word, word_at
from rulesets.asl.pieces.nations import NATION
from rulesets.asl.pieces.piece import WHOSE
from rulesets.asl.pieces.units import UNIT
from rulesets.asl.take.escorts import STATES
from rulesets.asl.take.recovery import HOLDER, HOLDER_NATION
from rulesets.questions import squash

OPENERS = ("from", "off", "held")


def with_holder(words: list[Word]) -> list[Word]:
    for opener, word in enumerate(words):
        if word.key not in OPENERS:
            continue
        place = opener + 1
        while _describes(word_at(words, place)):
            place += 1
        if (unit := word_at(words, place)).question is UNIT:
            leading = words[opener + 1 : place]
            state = next((squash(word.text) for word in leading if squash(word.text) in STATES), "")
            nations = [word._replace(question=HOLDER_NATION) for word in leading if word.question is NATION]
            holder = Word(unit.text, HOLDER, tuple((state, name) for name in unit.value or ("squad",)))
            return [*words[:opener], *nations, holder, *words[place + 1 :]]
    return words


def _describes(word: Word) -> bool:
    return word.question in (NATION, WHOSE) or word.key in (*ARTICLES, "by") or squash(word.text) in STATES
