"""Stargrunt's verbs, and the squads that a line names."""

from itertools import pairwise
from typing import NamedTuple

from referee.games.topics import keys
from referee.kept.things import Table
from referee.parse.english import ARTICLES, JOINERS
from referee.parse.text import folded, label, normal
from referee.parse.words import VERB, Word, table_of, with_verbs, word_at
from rulesets.questions import BadInput, Question, by_word, squash
from rulesets.stargrunt.tables import QUALITY, SUPPORT

TAG: Question[str] = Question("tag", "")
VERBS = table_of(
    VERB,
    (
        ("fire", "fire fired firing shoot shot shooting open-fire opens-fire opened-fire engage engaged launches"),
        ("fire", "returns-fire return-fire returned-fire attack attacking"),
        ("reorganise", "reorganise reorganised reorganising reorganize reorganized reorganizing reorg treat"),
        ("reorganise", "treats-wounded treats-its-wounded treats-the-wounded treats-casualties treats-its-casualties"),
        ("confidence", "confidence confidence-test confidence-check tests-confidence test-confidence morale"),
        ("confidence", "morale-test morale-check tests-morale checks-morale checks-confidence"),
        ("remove-suppression", "remove-suppression removes-suppression removed-suppression removing-suppression"),
        ("remove-suppression", "removes-a-suppression remove-a-suppression removes-its-suppression unsuppress"),
        (
            "remove-suppression",
            "unsuppresses get-unsuppressed suppression-test shakes-off-suppression shake-off-suppression",
        ),
        ("remove-suppression", "clears-suppression clear-suppression"),
        ("new-leader", "new-leader successor replace-leader replaces-leader replaces-its-leader"),
        ("rally", "rally rallies rallied rallying"),
        ("position", "goes-in-position go-in-position going-in-position went-in-position goes-into-position"),
        ("position", "go-into-position goes-ip go-ip digs-in dig-in takes-position in-position-test"),
        (
            "leave-position",
            "leaves-position leave-position leaves-its-position left-position left-its-position moves-out",
        ),
        ("advance", "advance"),
        ("leave-cover", "leave-cover leaves-cover withdraw retreat falls-back"),
        ("abandon", "abandons-wounded abandon-wounded abandons-its-wounded abandons-the-wounded leaves-its-wounded"),
        ("evacuate", "evacuate evacuating casevac ambulance"),
        ("recover", "recover recovering pick-up picks-up picked-up picking-up grab retrieve take-over takes-over"),
        ("recover", "pick-it-up picks-it-up picked-it-up"),
        ("roster", "roster"),
    ),
)
TESTED = {"remove-suppression", "rally", "position", "leave-position", "advance", "leave-cover"}  # may be called a test
WEAPONS = by_word(SUPPORT.answers)
NOBODY = ("squad", "men", "target", "enemy")  # these name no squad
BEING = ("is", "are", "has")


class Sentence(NamedTuple):
    verb: str | None
    typed_verb: str
    subject: str | None
    object: str | None
    words: list[Word]  # all but the tags
    has_a_colon: bool


def sentence(words: list[Word], tag: str | None, command: str | None, table: Table) -> Sentence:
    words = _with_tags(with_verbs(words, VERBS, {}), tag, command, table)
    verbs = [word for word in words if word.question is VERB]
    is_under_fire = any(word.key == "under" for word in words)
    actions = {word.value for word in verbs} - {"recover", "fire" if is_under_fire else ""}
    if len(actions) > 1 and not (len(actions) == 2 and "confidence" in actions and actions & TESTED):
        raise BadInput(f"'{verbs[0].text}' and '{verbs[1].text}' are two actions. Give each a line of its own.")
    subject, other = _who_acts_on_whom(words, tag)
    verb = min(verbs, key=lambda word: word.value in ("confidence", "recover"), default=None)
    onto_a_tag = [
        word for place, word in enumerate(words) if word.key == "on" and word_at(words, place + 1).question is TAG
    ]
    rest = [Word("at") if word in onto_a_tag else word for word in words if word.question is not TAG]
    command = "recover" if command == "seize" else command
    meant, typed = (verb.value, squash(verb.text)) if verb else (command, "")
    return Sentence(meant, typed, subject, other, rest, has_a_colon=bool(tag))


def _who_acts_on_whom(words: list[Word], tag: str | None) -> tuple[str | None, str | None]:
    """In the order named, unless the word before a tag says otherwise. `tag` is the one before a colon."""
    places = [place for place, word in enumerate(words) if word.question is TAG]
    tags = [words[place].value for place in places]
    named = [tag, *tags] if tag in tags else [*dict.fromkeys(filter(None, [tag, *tags]))]
    if len(named) > 2:
        raise BadInput(f"A line names two squads at most, not {', '.join(map(str, named))}. Give each a line.")
    first, second = (*named, None, None)[:2]
    roles = [_role(words, place) for place in places]
    if second and roles[tags.index(second)] == "partner":
        raise BadInput(f"Give {first} and {second} a line each.")
    is_target_first = not tag and roles[:1] == ["target"] and "target" not in roles[1:]
    return (second, first) if is_target_first or roles[-1:] == ["doer"] else (first, second)


def _role(words: list[Word], place: int) -> str:
    """What the word before a tag makes of it."""
    before = word_at(words, place - 1).key
    if before in ("at", "vs", "against") or (before == "on" and any(word.question is VERB for word in words)):
        return "target"
    takes_fire = any(word.key in ("takes", "taking") and verb.value == "fire" for word, verb in pairwise(words))
    if before == "by" or (before == "from" and (takes_fire or word_at(words, place - 2).value == "fire")):
        return "doer"
    return "partner" if before == "and" else ""


def _with_tags(words: list[Word], tag: str | None, command: str | None, table: Table) -> list[Word]:
    found: list[Word] = []
    place = 0
    while place < len(words):
        name, length = _tag_at(words, place, table)
        after_roster = (place, words[0].value) == (1, "roster") or (place, command) == (0, "roster")
        if not (name or tag) and (after_roster or (place, command) == (0, None)):
            name, length = _new_tag(words[place:], after_roster)
        found.append(Word(name, TAG, name) if name else words[place])
        place += length
    return found


def _tag_at(words: list[Word], place: int, table: Table) -> tuple[str | None, int]:
    """A tag that is also a word of the game counts only where a squad is expected."""
    for length in (3, 2, 1):
        run = words[place : place + length]
        name = folded(" ".join(word.text for word in run)).rstrip(",;.?!").removesuffix("'s")
        is_short_for_one = length == 1 and table.thing("squad", f"squad {name}") and not table.thing("squad", name)
        if is_short_for_one and run[0].text != "a" and (len(name) == 1 or not _has_meaning(name)):
            return f"squad {name}", 1
        if len(run) < length or any(word.question for word in run) or not (name and table.thing("squad", name)):
            continue
        before, after = word_at(words, place - 1), word_at(words, place + length)
        acts = place == 0 and (after.question is VERB or after.key in BEING or name in ARTICLES)
        acts = acts or run[-1].text.endswith("'s")
        is_aimed_at = (
            before.key == "at"
            or (before.key == "on" and run[0].text != "a" and not name.isdecimal())
            or (before.question is VERB and before.value in ("rally", "fire") and name not in WEAPONS)
        )
        if acts or is_aimed_at or not _has_meaning(name):
            return name, length
    return None, 1


def _new_tag(words: list[Word], expected: bool) -> tuple[str | None, int]:
    """A tag that is not yet in use: the first few words, if a verb or the squad's quality comes next."""
    for length in range(1, min(len(words), 4)):
        name, following = words[:length], words[length]
        if any(word.question or word.text.startswith("-") for word in name):
            break
        if following.question is VERB or following.key in BEING or is_quality(following):
            numbered = (
                length == 2
                and (name[0].key == "squad" or name[1].key == "squad")
                and name[0].key not in ARTICLES
                and not is_quality(name[0])
            )
            own_words = not _has_meaning(name[0].text) and all(
                w.key.isdecimal() or not _has_meaning(w.text) for w in name
            )
            is_rated = following.key in BEING and "/" in word_at(words, 2).text and is_quality(word_at(words, 2))
            own_words = own_words or (length == 1 and is_rated and name[0].key not in (*JOINERS, *NOBODY))
            if numbered or own_words or (length == 1 and (expected or (name[0].text == "A" and "/" in following.text))):
                return label(" ".join(word.text for word in name).rstrip(","), "tag"), length
    first = words[0]
    is_tag = expected and not first.question and not first.text.startswith("-") and not _has_meaning(first.text)
    return label(first.text.rstrip(","), "tag") if is_tag else None, 1


def is_quality(word: Word) -> bool:
    """As in veteran, or vet/1."""
    return word.key.rstrip("123").removesuffix("s") in by_word(QUALITY.answers)


def _has_meaning(text: str) -> bool:
    key = squash(normal(text))
    if key in JOINERS or key in NOBODY or key.isdecimal() or "/" in text:
        return True
    topics = ("casualty", "fire", "roster", "antiarmour")
    return any(key in keys(name) or key.removesuffix("s") in keys(name) for name in topics)
