"""ASL's grammar: a nationality describes the thing after it, and what is left over is a counter's name."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from referee.words import Word, from_other_topics, is_joiner, is_plain, unknown_word
from rulesets import questions
from rulesets.asl import names
from rulesets.asl.conditions import DRM, ROLL, TARGET, TARGETS
from rulesets.asl.equipment import EQUIPMENT, NUMBERS
from rulesets.asl.nations import DATE, MONTHS, NATION, NOT_COVERED, OWNER
from rulesets.asl.units import CLASS, HEROES, LEADERS, UNIT, strengths
from rulesets.questions import BadInput, Facts, Question, squash
from rulesets.topic import Topic

PREFIXES = {number.prefix.lower(): number for number in NUMBERS}
NAMES_NOT_NUMBERS = ("b1", "b4")  # the Char B1 and the B-4
REPAIR_NUMBERS = ("r2", "r3", "r4")  # R1 is the default, and the R-1 and R35 are tanks
AIMING = ("at", "vs", "v", "against")
NOT_COUNTED = ("woods", "building", "hindrance", "orchard", "grain", "wall", "hedge", "concealed", "acquired", "tem")
ELITE_FORCES = ("ss", "usmc", "gurkha")  # nationalities that imply a class
PLAIN_MMC = (("squad",), ("hs",))
ANY_UNIT = ("unit", "troops")  # holds the place of a unit that is not named, for its nationality to describe


def read(topic: Topic, words: list[Word]) -> list[Word]:
    words = _implied(_sum_drm(list(_numbers(topic, _without_articles(words)))))
    return _bind_nationalities(_one_word_a_smc(_with_name(topic, words)))


def _without_articles(words: list[Word]) -> list[Word]:
    """So that "at a tank" reads as "at tank"."""
    aimed = {place + 1 for place, word in enumerate(words) if word.text.lower() in AIMING}
    return [w for place, w in enumerate(words) if place not in aimed or w.text.lower() not in ("a", "an", "the")]


def _sum_drm(words: list[Word]) -> list[Word]:
    if not (drms := [word for word in words if word.question is DRM]):
        return words
    total = f"{sum(word.value for word in drms):+}"
    return [word for word in words if word not in drms] + [Word(total, DRM, DRM.read(total))]


def _implied(words: list[Word]) -> list[Word]:
    """An "SS squad" is elite, unless its class or strength is given."""
    if any(word.question is CLASS or (word.question is UNIT and word.value not in PLAIN_MMC) for word in words):
        return words
    return words + [Word(word.text, CLASS, "elite") for word in words if squash(word.text) in ELITE_FORCES]


def _with_name(topic: Topic, words: list[Word]) -> list[Word]:
    """What is left over is a counter's name. If no counter has it, see what else its words may be."""
    if (name := _name(words)) and not _fits(name):
        words = _trailing_dice(_date(topic, from_other_topics(words)))
        name = _name(words)
    if name and not _fits(name):
        name = [word for word in name if not is_joiner(word)]
    if name and not _fits(name):
        _blame(topic, words, name)
    text = _joined(name)
    return [Word(text, EQUIPMENT, text) if any(word is part for part in name) else word for word in words]


def _blame(topic: Topic, words: list[Word], name: list[Word]) -> None:
    """Name the word that spoils a name. If there is none, the rules may still take it as a stand-in."""
    for count, word in pairwise(words):
        if word.question is UNIT and not count.question and count.text in ("2", "3", "4"):
            raise BadInput(f"One MMC acts at a time, and each SMC is a word. Leave out the '{count.text}'.")
    for word in name:
        if squash(word.text) in NOT_COVERED:
            raise BadInput(NOT_COVERED[squash(word.text)])
        if squash(word.text) in NOT_COUNTED:
            raise BadInput(f"The DRM for '{word.text}' is yours to add. Leave the word out, and give a sum such as +2.")
        if not is_plain(word.text) or names.in_no_name(word.text):
            raise unknown_word(topic, word.text, names.all_names())


def _numbers(topic: Topic, words: list[Word]) -> Iterator[Word]:
    """Strength factors, leaders, printed values, a signed DRM, dice with a comma, and "vs vehicle"."""
    texts = [word.text.lower().removeprefix("--") for word in words] + ["", ""]
    skip = 0
    for place, word in enumerate(words):
        if skip or word.question:
            yield from [] if skip else [word]
            skip = max(skip - 1, 0)
            continue
        text, following = texts[place], texts[place + 1]
        spaced = "-".join(texts[place : place + 3])
        factors = "-".join(text) if len(text) == 3 else text.replace("/", "-")
        aims = text in AIMING and TARGET in topic.questions
        if text in ANY_UNIT:
            yield Word(word.text, UNIT, ())
        elif text in LEADERS or factors in HEROES or factors in strengths():
            yield Word(word.text, UNIT, (text if text in LEADERS else factors,))
        elif spaced in strengths():
            yield Word(spaced, UNIT, (spaced,))
            skip = 2
        elif printed := _printed(word.text, text):
            yield printed
        elif text.rstrip("#") in PREFIXES and (printed := _printed(f"{word.text} {following}", text + following, True)):
            yield printed
            skip = 1
        elif (text, following) == ("no", "rof") or text == "no-rof":
            yield Word("no rof", PREFIXES["rof"], 0)
            skip = text == "no"
        elif text.startswith(("+", "-")) and text[1:].isdecimal() and DRM in topic.questions:
            yield Word(word.text, DRM, DRM.read(text))
        elif "," in text:
            yield Word(word.text, ROLL, ROLL.read(text))
        elif aims and any(following in answer.words.split() for answer in TARGETS):
            yield Word(f"{word.text} {following}", TARGET, TARGET.read(following))
            skip = 1
        else:
            yield word


def _printed(typed: str, text: str, spaced: bool = False) -> Word | None:
    prefix = text.rstrip("0123456789")
    if text.endswith("mp") and text[:-2].isdecimal():
        prefix, text = "mp", "mp" + text[:-2]
    number, digits = PREFIXES.get(prefix.rstrip("#:")), text[len(prefix) :]
    if not number or not digits or text in NAMES_NOT_NUMBERS or (prefix == "r" and text not in REPAIR_NUMBERS):
        return None
    if len(digits) < 5 and int(digits) in number.values:
        return Word(typed, number, int(digits))
    if spaced and len(prefix) == 1:
        return None  # "Carrier B 247"
    span = f"{number.values[0]} to {number.values[-1]}"
    raise BadInput(f"No counter has {typed}: a printed {number.prompt} is from {span}.")


def _name(words: list[Word]) -> list[Word]:
    """The words left over. "A", "AT", "in.", "V" and "W" are part of many names, so they count when they follow one."""
    name: list[Word] = []
    for place, word in enumerate(words):
        after_name = bool(name) and words[place - 1] is name[-1]
        last = place + 1 == len(words) or squash(words[place + 1].text) != "night"
        own = squash(word.text) in ("a", "at", "in", "v", "w") and (after_name or word.text == "AT") and last
        if not word.question and (own or not is_joiner(word)):
            name.append(word)
    return name


def _joined(name: list[Word]) -> str:
    return " ".join(word.text.lstrip("-") for word in name)


def _fits(name: list[Word]) -> bool:
    return all(is_plain(word.text) for word in name) and bool(names.find(_joined(name)))


def _date(topic: Topic, words: list[Word]) -> list[Word]:
    """A year that is no part of a name, with any month before it, as in "Dec 1941"."""
    for place, word in enumerate(words if DATE in topic.questions else ()):
        if not word.question and word.text[:2] == "19" and word.text[:4].isdecimal() and len(word.text) >= 4:
            start = place - (
                place > 0 and not words[place - 1].question and words[place - 1].text[:3].lower() in MONTHS
            )
            text = " ".join(part.text for part in words[start : place + 1])
            return [*words[:start], Word(text, DATE, DATE.read(text)), *words[place + 1 :]]
    return words


def _trailing_dice(words: list[Word]) -> list[Word]:
    """Two single dice after a name, as in "45L 2 6"."""
    name = _name(words)
    dice = name[-2:]
    if len(name) > 2 and not _fits(name) and all(len(die.text) == 1 and die.text in "123456" for die in dice):
        rolled = [Word(die.text, ROLL, (int(die.text),)) for die in dice]
        return [word for word in words if not any(word is die for die in dice)] + rolled
    return words


def _one_word_a_smc(words: list[Word]) -> list[Word]:
    """A "9-1 leader" is one SMC, and so is a "1-4-9 hero"."""
    rated = {(rating,): ("leader",) for rating in LEADERS} | {(factors,): ("hero",) for factors in HEROES[1:]}
    kept: list[Word] = []
    paired = False
    for word in words:
        both = not paired and bool(kept) and kept[-1].question is word.question is UNIT
        paired = both and word.value in rated and rated[word.value] == kept[-1].value
        if paired:
            kept[-1] = word
        elif not (paired := both and rated.get(kept[-1].value) == word.value):
            kept.append(word)
    return kept


def _bind_nationalities(words: list[Word]) -> list[Word]:
    slots: dict[Question[Any] | None, Question[Any]] = {UNIT: NATION, EQUIPMENT: OWNER}
    things = [word for word in words if word.question in (NATION, *slots)]
    bound, dangling = [], []
    for place, word in enumerate(things):
        if word.question is NATION and place + 1 < len(things) and things[place + 1].question in slots:
            bound.append(word._replace(question=slots[things[place + 1].question]))
        elif word.question is NATION:
            dangling.append((word, things[place - 1].question if place else None))
    for word, preceding in dangling:
        # It describes the thing just before it, or else the thing that is not named.
        unnamed = [thing for thing in slots if all(other.question is not thing for other in things)]
        free = [
            slots[t] for t in (preceding, *unnamed) if t in slots and all(b.question is not slots[t] for b in bound)
        ]
        if not free:
            raise BadInput(f"'{word.text}' describes nothing. Put each nationality just before its unit or equipment.")
        bound.append(word._replace(question=free[0]))
    return bound + [w for w in words if w.question is not NATION and (w.question, w.value) != (UNIT, ())]


def spell(facts: Facts) -> list[str]:
    words = questions.spell(facts)
    if NATION in facts and UNIT not in facts:
        words.insert(1, ANY_UNIT[0])
    return words
