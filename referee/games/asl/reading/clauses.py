"""The clauses of an ASL line: `at` opens the target's, and `from` the firer's place or a weapon's holder."""

from typing import Any

from referee.games.asl.reading.naming import FACES, goes_on, is_anti_tank, with_name
from referee.games.asl.reading.references import names_only_smc
from referee.parse.english import ARTICLES
from referee.parse.words import ELSEWHERE, VERB, Word, word_at
from rulesets.asl.attack import target, terrain
from rulesets.asl.attack.cases import HULL_TURNED, TURNED
from rulesets.asl.attack.phases import MOTION, MOVED
from rulesets.asl.attack.target import MOVING, PERSONNEL, TARGET, TARGET_NAME, TARGET_OWNER
from rulesets.asl.attack.terrain import GROUND, HEXSIDE, HOLE, PLACE
from rulesets.asl.capture import CAPTURE
from rulesets.asl.pieces.corrections import MARKINGS
from rulesets.asl.pieces.nations import NATION
from rulesets.asl.pieces.piece import BOGGED, IMMOBILIZED, STATE, STATES, WHOSE, WRECKED
from rulesets.asl.pieces.units import CLASS, UNIT
from rulesets.asl.use.conditions import BERSERK, BROKEN, CE, CX, PINNED, SHOCKED, STUNNED
from rulesets.asl.use.manning import FIRES
from rulesets.questions import BadInput, Question

OPENERS = ("at", "vs", "v", "versus", "against", "target", "targeting", "on", "into")
PLAIN_TARGETS = dict.fromkeys(("infantry", "inf", "personnel", "stack", "men", "hex"), PERSONNEL)
PLAIN_TARGETS |= dict.fromkeys(("vehicle", "veh", "tank", "afv", "armour"), "vehicle")
FILLERS = (
    *("firer", "shooter", "target", "targeting", "versus", "through", "over", "across", "type", "sitting", "located"),
    *("directs", "directed", "directing", "plus", "add", "ssr", "new", "instead", "same", "another", "next", "turn"),
    *("facing", "rounds", "round", "shell", "ammo", "turret", "hull", "phase", "using", "weapon", "piece", "alone"),
)
# Between the words for one target.
LINKS = (*ARTICLES, "in", "is", "are", "has", "behind", "and", "inside", "now", "thats")
OPEN_TOPPED, ARMOURED = (next(q for q in MARKINGS if q.name == name) for name in ("open_topped", "armour"))
# What a word for the firer means in the target's clause.
OF_TARGET: dict[Question[Any] | None, Question[Any]] = {CE: target.TARGET_CE, OPEN_TOPPED: target.TARGET_OPEN_TOPPED}
BEFORE_ITS_NOUN: dict[Question[Any] | None, Question[Any]] = {
    PINNED: target.TARGET_PINNED,
    BROKEN: target.TARGET_BROKEN,
    BERSERK: target.TARGET_BERSERK,
}
AT_REST = (IMMOBILIZED, WRECKED, BOGGED, SHOCKED, STUNNED)  # none changes a shot at a vehicle
OF_A_FIRER = (TURNED, HULL_TURNED, CX, STATE, FIRES, *STATES.values())
DESCRIBING = (*target.QUESTIONS, *terrain.OF_TARGET, CE, OPEN_TOPPED, MOVED, MOTION, *AT_REST)
ADJECTIVES = (*DESCRIBING, target.RANGE, NATION, CLASS, WHOSE, ARMOURED, PINNED, BROKEN, BERSERK)


def firer_and_target(words: list[Word]) -> tuple[list[Word], list[Word]]:
    """The target's words come back with their meanings. The firer's have still to be named."""
    opener = next((place for place in range(len(words)) if _opens(words, place)), None)
    if opener is None and (unit := _unit_in_cover(words)):
        return firer_and_target([*words[:unit], Word("at"), *words[unit:]])
    if opener is None:
        return _firer(words, len(words)), []
    noun = _past(words, opener + 1, ADJECTIVES)
    end_of_noun = _end_of_noun(words, noun)
    end = _past(words, end_of_noun, DESCRIBING)
    leading = [_as_target(word, BEFORE_ITS_NOUN) for word in words[opener + 1 : noun]]
    clause = _target(leading, words[noun:end_of_noun]) + [_as_target(word, {}) for word in words[end_of_noun:end]]
    is_the_subject = all(word.joins for word in words[:opener])
    if is_the_subject and not any(word.question for word in clause) and word_at(words, end).question in OF_A_FIRER:
        raise BadInput(f"Only the firer's '{words[end].text}' counts. If it is his, say it alone.")
    rest, more = firer_and_target(words[end:])  # as in "at tank range 5 target pinned"
    return _firer(words[:opener], opener, aimed=True) + rest, clause + more


def _unit_in_cover(words: list[Word]) -> int | None:
    """As in "8-1 fires the lmg, squad in brush": the place of a second unit, which is the target."""
    order = [place for place, word in enumerate(words) if word.question in (UNIT, VERB)]
    if [words[place].question for place in order[-3:]] != [UNIT, VERB, UNIT]:
        return None
    place = order[-1]
    is_in_cover = word_at(words, _past(words, place + 1, ())).question in (GROUND, HOLE, HEXSIDE)
    is_a_helper = {"with", "and", "by"} & {word.key for word in words[place - 2 : place]}
    return place if is_in_cover and not is_a_helper and not names_only_smc([words[place]]) else None


def _past(words: list[Word], place: int, questions: tuple[Question[Any], ...]) -> int:
    """Where a run of such words ends."""
    while (word := word_at(words, place)).question in questions or word.key in LINKS:
        place += 1
    return place


def _opens(words: list[Word], place: int) -> bool:
    word, following = words[place], word_at(words, place + 1)
    if word.key not in OPENERS:
        return False
    if word.key == "target":
        return following.key != "type"
    after_equipment = any(other.unknown or other.question is VERB for other in words[:place])
    if is_anti_tank(word, following) and place and word_at(words, place - 1).question is not VERB:
        return False
    if word.text == "AT" and after_equipment and any(other.text.islower() for other in words if not other.question):
        return False
    past_adjectives = _past(words, place + 1, ADJECTIVES)
    noun = word_at(words, past_adjectives)
    if word.key in ("on", "into") and word_at(words, place - 1).question is not VERB:
        return noun.question is UNIT and any(other.question is UNIT for other in words[:place])
    if following.question is target.RANGE and following.text.lower() != "adjacent":
        return False  # "at 7 hexes"
    if word.key == "v" and after_equipment and noun.question is TARGET:
        return False  # "Sherman V"
    if word.key != "v" and any(map(_are_people, words[place + 1 : past_adjectives])):
        return True
    return noun.question in (UNIT, TARGET) or (
        noun.unknown and noun.key not in FILLERS and not _is_a_count(words, noun)
    )


def _are_people(word: Word) -> bool:
    """As in "at the Germans"."""
    return word.question in (NATION, CLASS) and word.text.endswith("s") and len(word.text) > len("russ")


def _is_a_count(words: list[Word], word: Word) -> bool:
    """A small number that starts no name, as the 2 of "2 pdr" does."""
    following = word_at(words, words.index(word) + 1)
    return word.key.isdecimal() and int(word.key[:3]) < 20 and (not following.unknown or following.text in FACES)


def _end_of_noun(words: list[Word], place: int) -> int:
    first = word_at(words, place)
    if first.question in (UNIT, TARGET) or first.key in PLAIN_TARGETS:
        place += 1
        while first.question is UNIT and word_at(words, place).question is UNIT:
            place += 1
        if not (first.key in PLAIN_TARGETS and any(word.unknown for word in words[: place - 1])):
            return place
    start = place - (first.key in PLAIN_TARGETS)
    while not (word := word_at(words, place)).question and word.key not in FILLERS:
        if word.joins and not (place > start and goes_on(words[start:place], word, word_at(words, place + 1))):
            break
        place += 1
    return place


def _target(leading: list[Word], noun: list[Word]) -> list[Word]:
    described = [word for word in leading if word.question not in (NATION, CLASS, WHOSE, ARMOURED)]
    if not noun and any(map(_are_people, leading)):
        return [*described, Word("infantry", TARGET_NAME, (PERSONNEL, ()))]
    if not noun or noun[0].question is TARGET:
        return described + noun
    plain = PERSONNEL if noun[0].question is UNIT else PLAIN_TARGETS.get(noun[0].key)
    if plain == "vehicle" and any(word.question is ARMOURED and word.value == "unarmoured" for word in leading):
        return [*described, Word(noun[0].text, TARGET_NAME, ("truck", ()))]
    if plain == PERSONNEL or (plain and all(word.text in FACES for word in noun[1:])):
        question, value = (TARGET, plain) if plain == "vehicle" else (TARGET_NAME, (PERSONNEL, ()))
        return [*described, Word(noun[0].text, question, value), *(word for word in noun[1:] if word.unknown)]
    owners = [word._replace(question=TARGET_OWNER) for word in leading if word.question is NATION]
    return described + owners + with_name(CAPTURE, noun, TARGET_NAME)


def _as_target(word: Word, more: dict[Question[Any] | None, Question[Any]]) -> Word:
    if word.question in AT_REST:
        return Word(word.text, ELSEWHERE)
    if word.question in (MOVED, MOTION) and not word.text.lower().startswith("firer"):
        return Word(word.text, MOVING, "moved" if word.question is MOVED else "moving")
    return word._replace(question=(OF_TARGET | more).get(word.question, word.question))


def _is_the_weapons(words: list[Word], place: int) -> bool:
    """As in "a broken captured MG"."""
    noun = word_at(words, _past(words, place + 1, (NATION, WHOSE)))
    return word_at(words, place - 1).key in ARTICLES and noun.unknown


def _firer(words: list[Word], end: int, aimed: bool = False) -> list[Word]:
    """Terrain is the firer's after `from`, and after `in` where the verb or the target is still to come."""
    verb = next((place for place, word in enumerate(words) if word.question is VERB), 0)
    is_named = any(word.question is UNIT or word.unknown for word in words[:verb])
    found = []
    for place, word in enumerate(words):
        leads = [other.key for other in words[max(place - 3, 0) : place] if other.key not in ARTICLES]
        is_the_firers = place < verb or leads[-1:] == ["firer"]
        has_a_firer = is_named or "firer" in leads
        stands_in = leads[-1:] in (["in"], ["inside"]) and (place < (end if aimed else verb) or "firer" in leads)
        if (
            word.question in (GROUND, HOLE, HEXSIDE)
            and ("from" in leads[-2:] or stands_in)
            and not words[place - 1].question
        ):
            word = Word(word.text, PLACE, terrain.place_of(word.value))
        elif word.question is terrain.IN_SMOKE and place < (end if aimed else verb):
            word = word._replace(question=terrain.FROM_SMOKE)
        elif word.question is terrain.HULL_DOWN and (is_the_firers or "from" in leads[-1:]):
            word = Word(word.text, PLACE, "hull-down")
        elif word.question is BROKEN and _is_the_weapons(words, place):
            word = Word(word.text, STATE, "malfunctioned")
        elif word.question in (target.CONCEALED, terrain.EMPLACED) and is_the_firers and has_a_firer:
            word = Word(f"firer {word.text}", ELSEWHERE)
        elif word.question is MOVING and is_the_firers:
            raise BadInput(f"Is the firer or the target '{word.text}'? For the firer say moved, motion or bounding.")
        found.append(word)
    return [word for word in found if word.key not in FILLERS]
