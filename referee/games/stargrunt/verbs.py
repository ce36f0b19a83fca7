"""Stargrunt's verbs, and the squads that a line names."""

from typing import NamedTuple

from referee.games.topics import keys, topic
from referee.kept.things import Table
from referee.parse.text import folded, label, normal
from referee.parse.words import ARTICLES, JOINERS, VERB, Word, phrases, table_of, with_verbs, word_at
from rulesets.questions import BadInput, Question, squash

TAG: Question[str] = Question("tag", "")
VERBS = table_of(
    VERB,
    (
        ("fire", "fire fired firing shoot shot shooting open-fire opens-fire opened-fire engage engaged launches"),
        ("fire", "returns-fire return-fire returned-fire"),
        ("reorganise", "reorganise reorganised reorganising reorganize reorganized reorganizing reorg treat"),
        ("reorganise", "treats-wounded treats-its-wounded treats-the-wounded treats-casualties treats-its-casualties"),
        ("confidence", "confidence confidence-test confidence-check tests-confidence test-confidence morale"),
        ("confidence", "morale-test morale-check tests-morale reaction-test"),
        ("remove-suppression", "remove-suppression removes-suppression removed-suppression removing-suppression"),
        ("remove-suppression", "removes-a-suppression remove-a-suppression removes-its-suppression unsuppress"),
        ("remove-suppression", "unsuppresses suppression-test shakes-off-suppression shake-off-suppression"),
        ("remove-suppression", "clears-suppression clear-suppression"),
        ("new-leader", "new-leader successor replace-leader replaces-leader replaces-its-leader"),
        ("rally", "rally rallies rallied rallying"),
        ("position", "goes-in-position go-in-position going-in-position went-in-position goes-into-position"),
        ("position", "go-into-position goes-ip go-ip digs-in dig-in takes-position in-position-test"),
        ("leave-position", "leaves-position leave-position leaves-its-position moves-out"),
        ("advance", "advance advanced-on"),
        ("evacuate", "evacuate evacuating casevac ambulance"),
        ("roster", "roster"),
    ),
)
BEING = ("is", "are", "has")


class Sentence(NamedTuple):
    verb: str | None
    typed_verb: str
    subject: str | None
    object: str | None
    words: list[Word]  # all but the tags


def sentence(words: list[Word], tag: str | None, command: str | None, table: Table) -> Sentence:
    others = phrases(topic(command or "fire")) if any(word.key.startswith("advance") for word in words) else {}
    words = with_verbs(words, VERBS, {key: meaning for key, meaning in others.items() if key.startswith("advanced")})
    words = _with_tags(words, tag, command, table)
    verbs = [word for word in words if word.question is VERB]
    if len({word.value for word in verbs} - {"confidence"} if len(verbs) > 1 else ()) > 1:
        raise BadInput(f"'{verbs[0].text}' and '{verbs[1].text}' are two actions. Give each a line of its own.")
    tags = [word.value for word in words if word.question is TAG]
    first = next((place for place, word in enumerate(words) if word.question is TAG), 0)
    aimed_at = word_at(words, first - 1).key in ("at", "on", "vs", "against")
    named: list[str | None] = [*dict.fromkeys([tag] * bool(tag) + tags)] if tag not in tags else [tag, *tags]
    if not tag and len(tags) == 1 and aimed_at:
        named.insert(0, None)
    if len(named) > 2:
        raise BadInput(f"A line names two squads at most, not {', '.join(map(str, named))}. Give each a line.")
    subject, other = (*named, None, None)[:2]
    if any(word.key == "by" and word_at(words, place + 1).question is TAG for place, word in enumerate(words)):
        subject, other = other, subject
    verb = min(verbs, key=lambda word: word.value == "confidence", default=None)
    rest = [word for word in words if word.question is not TAG]
    return Sentence(verb.value if verb else command, squash(verb.text) if verb else "", subject, other, rest)


def _with_tags(words: list[Word], tag: str | None, command: str | None, table: Table) -> list[Word]:
    found: list[Word] = []
    place = 0
    while place < len(words):
        name, length = _tag_at(words, place, table)
        if not name and place == 0 and not tag and _introduces(words, command):
            name, length = label(words[0].text.rstrip(","), "tag"), 1
        if not name and word_at(found, place - 1).question is VERB and found[-1].value == "roster" and not tag:
            name, length = label(words[place].text.rstrip(","), "tag"), 1
        found.append(Word(name, TAG, name) if name else words[place])
        place += length
    return found


def _tag_at(words: list[Word], place: int, table: Table) -> tuple[str | None, int]:
    """A tag that is also a word of the game counts only where a squad is expected."""
    for length in (3, 2, 1):
        run = words[place : place + length]
        name = folded(" ".join(word.text for word in run)).rstrip(",;.").removesuffix("'s")
        if len(run) < length or any(word.question for word in run) or not (name and table.thing("squad", name)):
            continue
        before, after = word_at(words, place - 1), word_at(words, place + length)
        acts = place == 0 and (after.question is VERB or after.key in BEING)
        is_aimed_at = before.key == "at" or (before.question is VERB and before.value == "rally")
        if acts or is_aimed_at or not _has_meaning(name):
            return name, length
    return None, 1


def _introduces(words: list[Word], command: str | None) -> bool:
    """Whether the line starts with a tag that is not yet in use."""
    first, second = words[0], word_at(words, 1)
    if first.question or first.text.startswith("-"):
        return False
    if command == "roster":
        return not (
            first.key.isdecimal() or "/" in first.text or (first.key in keys("roster") and "/" not in second.text)
        )
    return not command and (second.question is VERB or second.key in BEING) and not _has_meaning(first.text)


def _has_meaning(text: str) -> bool:
    key = squash(normal(text))
    if key in (*JOINERS, *ARTICLES, "squad", "he", "they", "men", "target") or key.isdecimal() or "/" in text:
        return True
    return any(key in keys(name) or key.removesuffix("s") in keys(name) for name in ("casualty", "fire"))
