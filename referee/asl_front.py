"""ASL's grammar: a nationality describes the thing after it, and what is left over is a counter's name."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from referee.words import Word, from_other_topics, is_joiner, is_plain, unknown_word
from rulesets import questions
from rulesets.asl import names
from rulesets.asl.conditions import DRM, LOW_AMMO, RANGE, ROLL, STATE, STATES, TARGET, TARGETS
from rulesets.asl.equipment import EQUIPMENT, NUMBERS
from rulesets.asl.nations import NATION, NOT_COVERED, OWNER
from rulesets.asl.units import CLASS, HEROES, LEADERS, UNIT, strengths, which_unit
from rulesets.house import HOUSE
from rulesets.questions import BadInput, Facts, Question, squash, without
from rulesets.situation import Missing
from rulesets.topic import Topic

PREFIXES = {number.prefix.lower(): number for number in NUMBERS}
NAMES_NOT_NUMBERS = ("b1", "b4", "r35", "r40")  # the Char B1, the B-4 and two Renaults
AIMING = ("at", "vs", "v", "against")
NOT_COUNTED = ("woods", "building", "hindrance", "orchard", "grain", "wall", "hedge", "concealed", "acquired", "tem")
ELITE_FORCES = ("ss", "usmc", "gurkha")  # nationalities that imply a class
PLAIN_MMC = (("squad",), ("hs",))
ANY_UNIT = ("unit", "troops")  # holds the place of a unit that is not named, for its nationality to describe


def read(topic: Topic, words: list[Word]) -> list[Word]:
    articles = {place + 1 for place, word in enumerate(words) if word.text.lower() in AIMING}
    words = [w for place, w in enumerate(words) if place not in articles or w.text.lower() not in ("a", "an", "the")]
    words = list(_numbers(topic, words))
    if len(drms := [word for word in words if word.question is DRM]) > 1:
        total = f"{sum(word.value for word in drms):+}"
        words = [word for word in words if word not in drms] + [Word(total, DRM, DRM.read(total))]
    for count, word in pairwise(words):
        if word.question is UNIT and not count.question and count.text in ("2", "3", "4") and not _fits(_name(words)):
            raise BadInput(f"One MMC acts at a time, and each SMC is a word. Leave out the '{count.text}'.")
    if not any(word.question is CLASS or (word.question is UNIT and word.value not in PLAIN_MMC) for word in words):
        words += [Word(word.text, CLASS, "elite") for word in words if squash(word.text) in ELITE_FORCES]
    name = _name(words)
    if name and not _fits(name):
        words = _trailing_dice(from_other_topics(words))
        name = _name(words)
    if name and not _fits(name):
        name = [word for word in name if not is_joiner(word)]
        for word in name:
            if squash(word.text) in NOT_COVERED:
                raise BadInput(NOT_COVERED[squash(word.text)])
            if squash(word.text) in NOT_COUNTED:
                raise BadInput(
                    f"The DRM for '{word.text}' is yours to add. Leave the word out, and give a sum such as +2."
                )
            if not is_plain(word.text) or (not _fits(name) and names.in_no_name(word.text)):
                raise unknown_word(topic, word.text, names.all_names())
    text = " ".join(word.text.lstrip("-") for word in name)
    words = [Word(text, EQUIPMENT, text) if any(word is part for part in name) else word for word in words]
    return _bind_nationalities(_one_word_a_smc(words))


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
    if not number or not digits or text in NAMES_NOT_NUMBERS or (prefix == "r" and text not in ("r2", "r3", "r4")):
        return None
    if len(digits) < 5 and int(digits) in number.values:
        return Word(typed, number, int(digits))
    if spaced and len(prefix) == 1:
        return None  # "Carrier B 247"
    span = f"{number.values[0]} to {number.values[-1]}"
    raise BadInput(f"No counter has {typed}: a printed {number.prompt} is from {span}.")


def _name(words: list[Word]) -> list[Word]:
    """The words left over. "A", "AT", "AS" and "in." are part of many names, so they count when they follow one."""
    name: list[Word] = []
    for place, word in enumerate(words):
        after_name = bool(name) and words[place - 1] is name[-1]
        last = place + 1 == len(words) or squash(words[place + 1].text) != "night"
        own = squash(word.text) in ("a", "at", "in", "v", "w") and (after_name or word.text.isupper()) and last
        if not word.question and (own or not is_joiner(word)):
            name.append(word)
    return name


def _fits(name: list[Word]) -> bool:
    text = " ".join(word.text.lstrip("-") for word in name)
    return all(is_plain(word.text) for word in name) and bool(names.find(text))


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


def starts_afresh(topic: Topic, old: Facts, new: Facts) -> bool:
    return EQUIPMENT in new


def follow(topic: Topic, old: Facts, values: dict[str, Any], new: Facts) -> tuple[Facts, bool]:
    old = {question: value for question, value in old.items() if question in topic.questions}
    if EQUIPMENT in new:
        # Other equipment in the same hands.
        same_hands = (NATION, UNIT, CLASS) if not new.keys() & {NATION, UNIT} else ()
        return {question: old[question] for question in same_hands if question in old} | new, True
    if new.get(TARGET, old.get(TARGET)) != old.get(TARGET, new.get(TARGET)):
        old = without(old, DRM)  # it was the other target's
    if UNIT in new:
        old = without(old, CLASS)
    if CLASS in new and UNIT not in new and UNIT in old:
        # The new class takes the place of the one that strength factors implied.
        old[UNIT] = tuple(dict.fromkeys(_size(word, old) for word in old[UNIT]))
    if HOUSE in old and new.get(HOUSE):
        new = new | {HOUSE: tuple(dict(old[HOUSE] + new[HOUSE]).items())}
    return old | new, True


def state_of(old: Facts, new: Facts) -> Facts:
    """What the dice have done to a tagged weapon, which naming it again does not undo."""
    name, again = (names.key("".join(EQUIPMENT.spell(facts.get(EQUIPMENT, "")))) for facts in (old, new))
    same = name == again and new.get(OWNER) in (None, old.get(OWNER)) and old.get(STATE) != "removed"
    return {question: old[question] for question in (STATE, LOW_AMMO, *STATES.values()) if same and question in old}


def _size(word: str, facts: Facts) -> str:
    meanings = [row for row in strengths().get(word, ()) if NATION in facts and row.nation == facts[NATION].lists[0]]
    return str(meanings[0].size) if meanings else word


def opening(topic: Topic, facts: Facts) -> Missing | None:
    needed: list[Question[Any]] = [NATION, UNIT, EQUIPMENT]
    needed += [RANGE] if TARGET in facts else []
    needed += [DRM] if RANGE in facts else []
    for question in needed:
        if question not in facts:
            return which_unit() if question is UNIT else Missing(question)
    return None
