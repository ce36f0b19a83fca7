"""A Stargrunt line: a number counts the thing after it, `at` opens the target, and "8 v 4" is an opposed roll."""

from collections.abc import Iterator
from typing import Any

from referee.games.leftovers import decline, from_elsewhere, unknown_word
from referee.parse.english import NUMBERS
from referee.parse.options import with_options
from referee.parse.text import is_dice
from referee.parse.words import ELSEWHERE, VERB, Said, Word, known_phrases, loose_dice, parted, said, word_at
from rulesets.questions import BadInput, Option, squash
from rulesets.situation import Missing
from rulesets.stargrunt.described import FIGURES, MEDIC, PLACES
from rulesets.stargrunt.tables import ARMOUR, LEADERSHIP, QUALITY, SMALL_ARM, SUPPORT
from rulesets.topic import Topic

MEN = ("men", "man", "troopers", "troops", "soldiers", "models", "guys", "strong")
VEHICLES = ("vehicle", "tank", "apc", "afv", "ifv", "micv", "truck", "jeep", "car")
FILLERS = (
    *MEN,
    *("squad", "section", "fireteam", "team", "unit", "enemy", "target", "everyone", "everything", "same", "another"),
    *("armed", "armoured", "equipped", "wearing", "carrying", "carries", "including", "plus", "new", "first", "near"),
    *("cover", "armour", "quality", "level", "mission", "weapon", "weapons", "gun", "guns", "marker", "markers"),
    *("test", "tests", "takes", "goes", "shot", "again", "roll", "rolls", "rolled"),
)
# Which cover these give is for the players to agree.
TERRAIN = ("rubble", "orchard", "grain", "brush", "concealed", "crater", "shellhole", "ruins", "forest", "trees")
UNCLEAR = dict.fromkeys(TERRAIN, "Is '{}' soft cover or hard? Say soft or hard in its place.")
UNCLEAR |= dict.fromkeys(
    ("loses", "lose", "lost", "add", "adds"),
    "Which figure, and how? Say figure 3 killed, leader wounded or 4=medic, not '{}'.",
)
UNCLEAR |= dict.fromkeys(
    ("remove", "delete"), "To '{}' a squad, undo its roster. For a marker, say removes suppression."
)
UNCLEAR |= dict.fromkeys(
    ("power", "powered", "pa"), "Is that '{}' armour light or heavy? Say light-power or heavy-power."
)
UNCLEAR |= dict.fromkeys(("band", "bands"), "How many inches is that? Say it as in range 9, and not in {}.")
UNCLEAR |= dict.fromkeys(("casualties", "casualty"), "For its {}, say figure 3 wounded; or give the test's threat 1.")
UNCLEAR |= {"hits": "Take the {} one at a time, as in figure 3 8 v 4, or say who fires at it."}
UNCLEAR |= {"light": "Which '{}' armour? Say partial-light, full-light or light-power."}
ALIASES = {"leadership": "lv", "fp": "firepower", "class": "armour", "ac": "armour", "treat": "treatment"}
ALIASES |= {"fig": "figure", "hits": "hit", "remainder": "remainder-roll", "tl": "threat", "targetrolls": "range-roll"}
UNITS = {"figures": "figures", "figs": "figures", "riflemen": "riflemen", "free": "free", "rounds": "rounds"}
UNITS |= dict.fromkeys(("inches", "inch", '"', "''"), "range") | dict.fromkeys(MEN, "figures")
MOST_OF_A_KIND = 8
ROLLS = ("roll", "rolls", "rolled")


def read(topic: Topic, words: list[Word]) -> Said:
    if topic.name == "reorganise" and not any(word.key in ("treatment", "salvage") for word in words):
        words = [word for word in words if word.text.lower() not in ROLLS]  # it is whichever roll is next
    aliases, units = (_options(topic, names) for names in (ALIASES, UNITS))
    words = with_options(topic, [part for word in words for part in _spelt_out(topic, word)], aliases, units)
    words = known_phrases(topic, list(parted(words)))
    words = _counts(topic, _opposed_rolls(topic, _sides(topic, words)))
    if topic.name == "antiarmour":
        words = [word for word in _without_vehicle_size(words) if word.key not in VEHICLES]
    if any((word.question, word.value) == (MEDIC, "medical-unit") for word in words):
        # A medic adds nothing to a medical unit.
        words = [Word(w.text, ELSEWHERE) if (w.question, w.value) == (MEDIC, "medic") else w for w in words]
    return said(_without_leftovers(topic, words))


def _without_leftovers(topic: Topic, words: list[Word]) -> list[Word]:
    meant = [word for word in words if word.key not in FILLERS]
    if not any(word.unknown for word in meant):
        return meant
    decline(topic, words)
    unclear = [word for word in meant if word.key in UNCLEAR]
    meant = from_elsewhere(topic, [word for word in meant if word not in unclear])
    if unknown := next((word for word in meant if word.unknown and not word.key.isdecimal()), None):
        raise unknown_word(topic, meant, unknown, ("suppression", "reorganises", "confidence", "rallies", "fires"))
    if unclear:
        raise BadInput(UNCLEAR[unclear[0].key].format(unclear[0].text))
    if number := next((word for word in meant if word.unknown), None):
        raise BadInput(f"What is the {number.text}? Say what it counts, or name it, as in range {number.text}.")
    return meant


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
    name, digits = text.rstrip("0123456789"), text[len(text.rstrip("0123456789")) :]
    quality = next((a for a in QUALITY.answers if name.rstrip("/-").removesuffix("s") in a.words.split()), None)
    if word.question:
        yield word
    elif quality and digits:
        yield Word(quality.word)
        yield Word(word.text, LEADERSHIP, LEADERSHIP.read(digits)) if LEADERSHIP in topic.questions else Word("-")
    elif digits and ALIASES.get(name, name) in topic.options and name in ("lv", "fp", "tl", "threat", "armour"):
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
    words = [_placed(topic, word) for word in words]
    aims = [p for p, word in enumerate(words) if word.key in ("at", "against", "vs")]
    aims = [place for place in aims if word_at(words, place + 1).question is not topic.options.get("range")]
    if topic.name != "fire":
        return words
    riflemen = topic.options["riflemen"]
    found = []
    for place, word in enumerate(words):
        counts_men = word.question is FIGURES and word.text.lower().rstrip(",").endswith(MEN)
        armed = any(other.question in (SMALL_ARM, VERB) for other in words[place + 1 : place + 4])
        if counts_men and (place < aims[0] if aims else armed):
            word = word._replace(question=riflemen)
        elif word.question is QUALITY and aims and place > aims[0] and QUALITY in [w.question for w in words[:place]]:
            word = Word(word.text, ELSEWHERE)
        elif word.question is SUPPORT and aims and place > aims[0] and _is_the_targets(words[aims[0] : place]):
            raise BadInput(f"Whose is the {word.text}? Put the firer's before 'at', or say gunner 2={word.value[0]}.")
        found.append(word)
    return found


def _is_the_targets(clause: list[Word]) -> bool:
    return any(word.question in (FIGURES, ARMOUR) for word in clause) and any(word.key == "with" for word in clause)


def _placed(topic: Topic, word: Word) -> Word:
    if not word.question and PLACES in topic.questions and word.text.partition("=")[0].isdecimal() and "=" in word.text:
        return Word(word.text, PLACES, PLACES.read(word.text))
    return word


def _opposed_rolls(topic: Topic, words: list[Word]) -> list[Word]:
    """For one casualty: rolls, as in "8 v 4", or dice, as in "d10 v d6"."""
    if topic.name != "casualty":
        return words
    for length in (1, 2, 3):
        for place in range(len(words) - length + 1):
            run = words[place : place + length]
            text = " ".join(word.text for word in run)
            sides = (
                text.lower().replace(" ", "").replace("against", "v").replace("vs", "v").replace(",", "v").split("v")
            )
            faces = [side.removeprefix("d") for side in sides]
            if len(sides) != 2 or any(word.question for word in run) or not all(map(str.isdecimal, faces)):
                continue
            suffixes = ["-die" * side.startswith("d") for side in sides]
            pair = [topic.options[name + suffix] for name, suffix in zip(("impact", "armour"), suffixes, strict=True)]
            found = [Word(text, option, option.read(side)) for option, side in zip(pair, sides, strict=True)]
            return words[:place] + found + _opposed_rolls(topic, words[place + length :])
    return words


def _counts(topic: Topic, words: list[Word]) -> list[Word]:
    if topic.name not in ("fire", "roster"):
        return _with_dice(words)
    size = topic.options["riflemen" if topic.name == "fire" else "figures"]
    counted = any(word.question is size for word in words)
    found: list[Word] = []
    armed: list[tuple[int, str]] = []
    for place, word in enumerate(words):
        number, following = word.key.removesuffix("x"), word_at(words, place + 1)
        if following.key in ("x", "with") and number.isdecimal():
            following = word_at(words, place + 2)
        if not number.isdecimal() or "," in word.text or word.text[0] in "+-":
            found += [] if word.key == "x" else [word]
        elif following.question is SMALL_ARM:
            # A "squad of 8" counts its gunners, who are no riflemen.
            is_whole = topic.name == "fire" and word_at(words, place - 1).key == "of"
            gunners = sum(other.question is SUPPORT for other in words) * is_whole
            armed.append((size.read(str(max(int(number[:3]) - gunners, 0))), following.value))
        elif following.question is SUPPORT:
            if len(number) > 2 or not 0 < int(number) <= MOST_OF_A_KIND:
                raise BadInput(f"A squad has from 1 to {MOST_OF_A_KIND} of a support weapon, not {word.text}.")
            found.append(Word(word.text, SUPPORT, following.value * (int(number) - 1)))
        elif following.question is MEDIC and number == "1":
            continue
        elif following.question is ARMOUR and topic.name == "fire":
            found.append(Word(word.text, FIGURES, FIGURES.read(number)))
        elif (
            following.question is QUALITY
            or squash(following.text) in ("rifle", "rifles", "assault")
            or (topic.name == "roster" and not counted)
        ):
            found.append(Word(word.text, size, size.read(number)))
        else:
            found.append(word)
    if topic.name == "roster" or QUALITY in [word.question for word in found]:
        _ask_which_rifle(found)
    found = _with_small_arms(topic, found, armed, counted)
    opposed = any(word.key in ("v", "vs") or (is_dice(word.text) and "v" in word.key) for word in found)
    return _with_dice(found) if opposed and topic.name == "fire" else found


def _ask_which_rifle(words: list[Word]) -> None:
    vague = next((word for word in words if squash(word.text) in ("rifle", "rifles")), None)
    if vague and not any(
        word.question is SMALL_ARM or word.text.startswith(("fp", "--firepower", "firepower")) for word in words
    ):
        raise Missing(SMALL_ARM, prompt=f"Which kind of '{vague.text}'?")


def _with_small_arms(topic: Topic, words: list[Word], armed: list[tuple[int, str]], counted: bool) -> list[Word]:
    """The first kind is the squad's own. On a roster with no other count, its number is of all the figures."""
    kinds = list(dict.fromkeys(word.value for word in words if word.question is SMALL_ARM))
    numbered = [kind for _, kind in armed]
    usual = next((kind for kind in kinds if kind not in numbered), kinds[0] if kinds else None)
    others = tuple((count, kind) for count, kind in armed if kind != usual)
    words = [
        word for word in words if not (word.question is SMALL_ARM and word.value in numbered and word.value != usual)
    ]
    words += [Word("also", topic.options["also"], others)] if others else []
    if usual not in numbered or (counted and topic.name == "roster"):
        return words
    total = sum(count for count, kind in armed if kind == usual or topic.name == "roster")
    size = topic.options["riflemen" if topic.name == "fire" else "figures"]
    return [*words, Word(str(total), size, size.read(str(total)))]


def _with_dice(words: list[Word]) -> list[Word]:
    return [loose_dice(word.text) if word.unknown and is_dice(word.text) else word for word in words]
