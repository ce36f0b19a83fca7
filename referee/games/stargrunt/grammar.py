"""A Stargrunt line: `at` opens the target, "8 v 4" is an opposed roll, and regular/2 is a short form."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from referee.games.leftovers import decline, from_elsewhere, unknown_word
from referee.games.stargrunt.counts import with_counts
from referee.parse.english import ARTICLES, NUMBERS
from referee.parse.options import with_options
from referee.parse.text import is_dice
from referee.parse.words import (
    ELSEWHERE,
    VERB,
    Said,
    Word,
    known_phrases,
    longest_phrase,
    loose_dice,
    parted,
    phrases,
    said,
    word_at,
)
from rulesets.questions import BadInput, Facts, Lacking, Option
from rulesets.stargrunt.described import FIGURES, MARKERS, MEDIC, PLACES
from rulesets.stargrunt.tables import ARMOUR, COVER, LEADERSHIP, QUALITY, SMALL_ARM, SUPPORT
from rulesets.topic import Topic

MEN = ("men", "man", "troopers", "troops", "soldiers", "models", "guys", "strong")
VEHICLES = ("vehicle", "tank", "apc", "afv", "ifv", "micv", "truck", "jeep", "car")
FILLERS = (
    *MEN,
    *("squad", "section", "fireteam", "team", "unit", "enemy", "target", "everyone", "everything", "same", "another"),
    *(
        "armed",
        "armoured",
        "equipped",
        "wearing",
        "operator",
        "wears",
        "wear",
        "carrying",
        "carries",
        "including",
        "plus",
        "new",
        "first",
        "near",
    ),
    *("cover", "armour", "quality", "level", "mission", "weapon", "weapons", "gun", "guns", "marker", "markers"),
    *("test", "tests", "takes", "goes", "shot", "again", "roll", "rolls", "rolled", "die"),
    *("launcher", "took", "taken", "taking", "comes", "came"),
)
# Which cover these give is for the players to agree.
TERRAIN = (
    *("rubble", "orchard", "grain", "brush", "concealed", "crater", "shellhole", "ruins", "forest", "trees"),
    *("sandbags", "treeline", "crops", "ditch", "bunker", "barricade"),
)
UNCLEAR = dict.fromkeys(
    ("loses", "lose", "lost", "add", "adds"),
    "Which figure, and how? Say figure 3 killed, leader wounded or 4=medic, not '{}'.",
)
UNCLEAR |= dict.fromkeys(
    ("remove", "delete"), "To '{}' a squad, say remove red1. For a marker, say removes suppression."
)
UNCLEAR |= dict.fromkeys(
    ("power", "powered", "pa"), "Is that '{}' armour light or heavy? Say light-power or heavy-power."
)
UNCLEAR |= dict.fromkeys(("band", "bands"), "How many inches is that? Say it as in range 9, and not in {}.")
UNCLEAR |= dict.fromkeys(
    ("casualties", "casualty", "untreated"),
    "For '{}', say figure 3 wounded; or give the test's threat, as in threat 1.",
)
UNCLEAR |= {"hits": "Take the {} one at a time, as in figure 3 8 v 4, or say who fires at it."}
UNCLEAR |= dict.fromkeys(
    ("shift", "shifts", "up"), "Leave out '{}'. Name the cause, such as hard or in-position, and it is counted."
)
UNCLEAR |= dict.fromkeys(("drop", "drops"), "What '{}'? Say saw lost, figure 2 wounded, or is shaken.")
UNCLEAR |= dict.fromkeys(("fails", "failed", "passes", "passed"), "Give the die as it fell, in place of '{}'.")
UNCLEAR |= {"down": "How is he '{}'? Say wounded or killed."}
UNCLEAR |= {"under": "Did coming {} fire suppress it? If so, say confidence first-suppressed. Panic is on p.21."}
UNCLEAR |= {"light": "Which '{}' armour? Say partial-light, full-light or light-power."}
ALIASES = {"leadership": "lv", "ld": "lv", "fp": "firepower", "class": "armour", "ac": "armour", "treat": "treatment"}
ALIASES |= {"fig": "figure", "hits": "hit", "remainder": "remainder-roll", "tl": "threat", "targetrolls": "range-roll"}
UNITS = {"figures": "figures", "figs": "figures", "riflemen": "riflemen", "free": "free", "rounds": "rounds"}
UNITS |= dict.fromkeys(("inches", "inch", '"', "''"), "range") | dict.fromkeys(MEN, "figures")
ONE_AT_A_TIME = "Which figures, and how? Take them one at a time, as in figure 3 killed or figure 4 wounded."
ROLLS = ("roll", "rolls", "rolled")


def read(topic: Topic, words: list[Word]) -> Said:
    if topic.name == "reorganise" and not any(word.key in ("treatment", "salvage") for word in words):
        words = [word for word in words if word.text.lower() not in ROLLS]  # it is whichever roll is next
    if topic.name == "fire":
        words = _with_weapons_held_back(topic, words)
    aliases, units = (_options(topic, names) for names in (ALIASES, UNITS))
    words = with_options(topic, [part for word in words for part in _spelt_out(topic, word)], aliases, units)
    words = known_phrases(topic, list(parted(words)))
    words = [_placed(topic, word) for word in words]
    if topic.name == "casualty":
        words = _opposed_rolls(topic, words)
        _refuse_a_count_of_the_fallen(words)
    if topic.name == "overrule":
        _refuse_a_count_of_men(words)
    if topic.name == "confidence":
        _refuse_a_count_of_casualties(words)
    if topic.name == "fire":
        words = _sides(topic, words)
    if topic.name in ("fire", "roster"):
        words = with_counts(topic, words)
    words = _with_dice(topic, words)
    if topic.name == "antiarmour":
        words = [word for word in _without_vehicle_size(words) if word.key not in VEHICLES]
    if any((word.question, word.value) == (MEDIC, "medical-unit") for word in words):
        # A medic adds nothing to a medical unit.
        words = [Word(w.text, ELSEWHERE) if (w.question, w.value) == (MEDIC, "medic") else w for w in words]
    meant = _without_leftovers(topic, words)
    place = next((word.key for word in words if word.key in ("cover", *TERRAIN)), None)
    if place and all(word.question is not COVER for word in words):
        raise Lacking(f"Is that {place} soft or hard? Add soft or hard.")
    found = said(meant)
    # The squad remembers these, so to take one back is to say that it is not so.
    ended: Facts = {question: question.default for question in found.withdrawn if question in MARKERS.values()}
    return found._replace(facts=ended | found.facts)


def _without_leftovers(topic: Topic, words: list[Word]) -> list[Word]:
    meant = [word for word in words if word.key not in (*FILLERS, *TERRAIN)]
    if not any(word.unknown for word in meant):
        return meant
    decline(topic, words)
    unclear = [word for word in meant if word.key in UNCLEAR]
    if any(word.key.startswith("los") for word in unclear) and any(word.key.isdecimal() for word in meant):
        raise BadInput(ONE_AT_A_TIME)
    meant = from_elsewhere(topic, [word for word in meant if word not in unclear])
    if unknown := next((word for word in meant if word.unknown and not word.key.isdecimal()), None):
        raise unknown_word(
            topic, meant, unknown, ("suppression", "reorganises", "confidence", "rallies", "fires", "everything")
        )
    if unclear and unclear[0].key.startswith("los") and any(word.value == "leader" for word in meant):
        raise Lacking("How is its leader lost? Add wounded, dead or killed.")
    if unclear:
        raise BadInput(UNCLEAR[unclear[0].key].format(unclear[0].text))
    if signed := next((word for word in meant if word.unknown and word.text[0] in "+-"), None):
        raise BadInput(f"Leave out the {signed.text}. Name its cause, such as soft or medic, and it is counted.")
    if number := next((word for word in meant if word.unknown), None):
        raise BadInput(f"What is the {number.text}? Say what it counts, or name it, as in range {number.text}.")
    return meant


def _with_weapons_held_back(topic: Topic, words: list[Word]) -> list[Word]:
    """As in "no saw"."""
    found = list(words)
    for place, word in enumerate(words[:-1]):
        if word.key in ("no", "not") and longest_phrase(words, place + 1, phrases(topic))[0].question is SUPPORT:
            found[place] = Word("without")
    return found


def _counts(words: list[Word]) -> Iterator[tuple[Word, Word]]:
    """Each number, with the word that it counts."""
    for count, word in pairwise(words):
        if count.key.isdecimal() and not count.text.endswith(","):
            yield count, word


def _refuse_a_count_of_the_fallen(words: list[Word]) -> None:
    for _, word in _counts(words):
        is_a_fate = word.question is not None and word.question.name in ("hit", "treated")
        if is_a_fate or word.key in (*MEN, "riflemen", "more"):
            raise BadInput(ONE_AT_A_TIME)


def _refuse_a_count_of_men(words: list[Word]) -> None:
    """Only "has 7 men" is the squad's size."""
    verbs = {word.key for word in words} - {"only", "now", "really", "actually", "and", "they", ""}
    is_its_size = verbs in ({"has"}, {"have"}, {"is"}, {"are"}) and sum(bool(word.question) for word in words) == 1
    if any(word.question is FIGURES for word in words) and not is_its_size:
        raise BadInput(ONE_AT_A_TIME)


def _refuse_a_count_of_casualties(words: list[Word]) -> None:
    for count, word in _counts(words):
        if word.value == ("casualties",):
            raise BadInput(f"Leave out the {count.text}. If they outnumber the survivors, say heavy-casualties.")


def _without_vehicle_size(words: list[Word]) -> list[Word]:
    for place, word in enumerate(words[:-1]):
        if word.key == "size":
            return [*words[:place], Word(f"size {words[place + 1].text}", ELSEWHERE), *words[place + 2 :]]
    return words


def _options(topic: Topic, names: dict[str, str]) -> dict[str, Option[Any]]:
    return {word: topic.options[name] for word, name in names.items() if name in topic.options}


def _spelt_out(topic: Topic, word: Word) -> Iterator[Word]:
    """The short forms: regular/2, lv2, fp3, 5=medic, 9in and a number in words."""
    text = word.text.lower().rstrip(",;.?")
    name = text.rstrip("0123456789")
    digits = text.removeprefix(name)
    quality = next((a for a in QUALITY.answers if name.rstrip("/-").removesuffix("s") in a.words.split()), None)
    if word.question:
        yield word
    elif quality and digits:
        yield Word(quality.word)
        if LEADERSHIP in topic.questions:  # elsewhere it is only part of the squad's name
            yield Word(word.text, LEADERSHIP, LEADERSHIP.read(digits))
    elif digits and ALIASES.get(name, name) in topic.options and name in ("lv", "ld", "fp", "tl", "threat", "armour"):
        yield from (Word(name), Word(digits))
    elif topic.name == "confidence" and name == "+" and digits:
        yield from (Word("threat"), Word(digits))
    elif text[:1].isdecimal() and text.endswith("in") and text[:-2].replace(".", "").isdecimal():
        yield Word(f'{text[:-2]}"')
    elif text in NUMBERS and (topic.name != "casualty" or text == "two"):
        yield Word(NUMBERS[text])  # but "one of them" is no treatment roll
    elif text != "one":
        yield word


def _sides(topic: Topic, words: list[Word]) -> list[Word]:
    """Men who are counted before `at` are those who fire. A quality after it is the target's, and changes nothing."""
    aims = [p for p, word in enumerate(words) if word.key in ("at", "against", "vs")]
    aims = [place for place in aims if word_at(words, place + 1).question is not topic.options.get("range")]
    riflemen = topic.options["riflemen"]
    has_firer = any(word.question is VERB and word.text.endswith("s") for word in words[:1])  # after its tag
    found = []
    for place, word in enumerate(words):
        counts_men = word.question is FIGURES and word.text.lower().rstrip(",").endswith(MEN)
        armed = any(other.question in (SMALL_ARM, VERB) for other in words[place + 1 : place + 4])
        is_just_after_at = bool(aims) and 0 < place - aims[0] <= 4
        if word.question is COVER and _follows_from(words[:place]):
            word = Word(f"from {word.text}", ELSEWHERE)  # the firer's cover changes nothing
        elif counts_men and (place < aims[0] if aims else armed):
            word = word._replace(question=riflemen)
        elif (
            word.question is QUALITY
            and is_just_after_at
            and (has_firer or QUALITY in [w.question for w in words[:place]])
        ):
            word = Word(word.text, ELSEWHERE)
        elif word.question is SUPPORT and aims and place > aims[0] and _is_the_targets(words[aims[0] : place]):
            raise BadInput(f"Whose is the {word.text}? Put the firer's before 'at', or say gunner 2={word.value[0]}.")
        found.append(word)
    return found


def _follows_from(before: list[Word]) -> bool:
    return [word.key for word in before if word.key not in (*ARTICLES, "behind")][-1:] == ["from"]


def _is_the_targets(clause: list[Word]) -> bool:
    return any(word.question in (FIGURES, ARMOUR) for word in clause) and any(word.key == "with" for word in clause)


def _placed(topic: Topic, word: Word) -> Word:
    if not word.question and PLACES in topic.questions and word.text.partition("=")[0].isdecimal() and "=" in word.text:
        return Word(word.text, PLACES, PLACES.read(word.text))
    return word


def _opposed_rolls(topic: Topic, words: list[Word]) -> list[Word]:
    """For one casualty: rolls, as in "8 v 4", or dice, as in "d10 v d6"."""
    for length in (1, 2, 3):
        for place in range(len(words) - length + 1):
            run = words[place : place + length]
            text = " ".join(word.text for word in run)
            sides = re.split("against|vs|v|,", text.lower().replace(" ", ""))
            faces = [side.removeprefix("d") for side in sides]
            if len(sides) != 2 or any(word.question for word in run) or not all(map(str.isdecimal, faces)):
                continue
            suffixes = ["-die" if side.startswith("d") else "" for side in sides]
            pair = [topic.options[name + suffix] for name, suffix in zip(("impact", "armour"), suffixes, strict=True)]
            found = [Word(text, option, option.read(side)) for option, side in zip(pair, sides, strict=True)]
            return words[:place] + found + _opposed_rolls(topic, words[place + length :])
    return words


def _with_dice(topic: Topic, words: list[Word]) -> list[Word]:
    """Where numbers count men, they are dice only in an opposed roll."""
    opposed = any(word.key in ("v", "vs") or (is_dice(word.text) and "v" in word.key) for word in words)
    if topic.name == "roster" or (topic.name == "fire" and not opposed):
        return words
    return [loose_dice(word.text) if word.unknown and is_dice(word.text) else word for word in words]
