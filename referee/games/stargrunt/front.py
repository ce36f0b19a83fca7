"""Stargrunt's front: which topic and which squads a line is about."""

import re
from typing import Any

from referee.games.leftovers import decline
from referee.games.request import MORE_WORDS, Curious, Request, Seat
from referee.games.stargrunt import follow, grammar, squads
from referee.games.stargrunt.squads import every_squad, kept_squad
from referee.games.stargrunt.subject import topic_of
from referee.games.stargrunt.synonyms import in_our_words
from referee.games.stargrunt.verbs import VERBS, Sentence, sentence
from referee.games.topics import game_of, topic
from referee.kept.things import Table
from referee.parse.line import Line
from referee.parse.text import is_dice, label
from referee.parse.words import Said, Word, as_words, loose_dice, phrases, recognise, word_at
from rulesets import questions
from rulesets.questions import BadInput, Facts, Question, squash
from rulesets.ruling import Ruling
from rulesets.situation import Choice, Missing
from rulesets.stargrunt import tables
from rulesets.stargrunt.described import FIGURES, OTHER
from rulesets.stargrunt.recovery import CREDIT
from rulesets.stargrunt.tables import ARMOUR, ARMOUR_DIE, IMPACT_DIE, QUALITY
from rulesets.topic import Topic

KIND = squads.KIND
SAID_ONCE = (CREDIT.text,)
NO_TAGS = ("fire",)
OPPOSED = ("impact", "hit", "roll", "range-roll", "suspension-roll")
TAGS_SHOWN = 12
ANOTHER = "squad"  # the answer for a squad that the game does not keep
begin, leave = follow.begin, follow.leave
SWITCHES = tables.SWITCHES


def is_sign(word: str) -> bool:
    opposed = is_dice(word) and "v" in word
    return (
        opposed
        or word.endswith('"')
        or word in (*grammar.MEN, "inches")
        or (squash(word) in VERBS and not word.startswith(("fir", "sho")))
    )


def standing(table: Table) -> Facts:
    return {}


def read(line: Line, seat: Seat) -> Request:
    in_hand = seat.in_hand.tag if seat.in_hand and game_of(seat.in_hand.data["topic"]) == "stargrunt" else None
    in_hand = None if line.words == [ANOTHER] else in_hand
    line = line._replace(words=[word.text for word in in_our_words(line.words)])
    if line.only_dice and (request := _dice(line, line.tag or in_hand, seat.table)):
        return request
    said = sentence(as_words(line.words), line.tag, line.command, seat.table)
    tag = said.subject or in_hand
    last = None if tag is None else follow.last_action(seat.table, tag)
    asks = not line.command and all(word.joins or word.key in (*grammar.MEN, "figures") for word in said.words)
    if said.words and asks and tag is not None:
        raise Curious("status", tag) if said.subject else Curious("why")
    name, words = topic_of(said, last, None if tag is None else kept_squad(seat.table, tag))
    if name == "fire":
        said, words = _with_new_target(said, words)
        words = _with_bare_range(words) if said.object else words
    afresh = bool(said.verb) or name in ("roster", "overrule")
    request = Request(topic(name), said.subject, grammar.read(topic(name), words), afresh=afresh)
    if said.subject and seat.table.thing("piece", said.subject) and not seat.table.thing(KIND, said.subject):
        raise BadInput(f"'{said.subject}' is a piece in this game. Give the squad another tag.")
    if name in ("fire", "rally"):
        request = (_volley if name == "fire" else _rally)(request, said, seat)
    elif said.object:
        raise BadInput(f"That is about one squad, not {said.subject} and {said.object}. Give each a line.")
    if request.tag is None:
        request = request._replace(tag=_untagged(request, in_hand, seat, bare=seat.can_ask and not line.words))
    _must_be_known(request, seat.table)
    request = request._replace(asks_for_dice=name == "reorganise")
    # A casualty's own words say whether he is another man.
    return request._replace(afresh=False) if name == "casualty" and line.words else request


def _dice(line: Line, tag: str | None, table: Table) -> Request | None:
    """None if they are a new casualty's impact against armour."""
    action = None if tag is None else follow.last_action(table, tag)
    text = " ".join(word.text for word in as_words(line.words))
    dice = loose_dice(text).value
    if "v" in text.lower() and not (action and next(iter(action.pending), None) in OPPOSED):
        if action and follow.half_rolled(action, "any"):
            raise BadInput(f"Those are opposed dice, but another roll comes first. {action.next[0]}")
        if len(dice) == 2:
            return None
    if not action:
        raise BadInput("No roll is waiting for dice. Ask about something first, as in: saw wounded")
    squad = kept_squad(table, tag or "")
    harmless = (
        action.topic == "fire"
        and action.allowed
        and not follow.half_rolled(action, "any")
        and not action.values.get("hits")
    )
    if not action.pending and not (harmless and squad and not (squad.tag and squad.owed)):
        raise BadInput(" ".join(["No roll is waiting.", *action.next]))
    return Request(topic(action.topic), tag, Said({}, dice=dice))


def _with_new_target(said: Sentence, words: list[Word]) -> tuple[Sentence, list[Word]]:
    """The word after `at` is a squad's tag if it ends in a number, or if that squad's armour comes next."""
    known = recognise(words, phrases(topic("fire")))
    for place, word in enumerate([] if said.object else known):
        if word_at(known, place - 1).key != "at" or not word.unknown or word.key in grammar.FILLERS:
            continue
        wears = word_at(known, place + 1).key == "in" and word_at(known, place + 2).question is ARMOUR
        if re.fullmatch(r"[^\W\d]{3,}\d+,?", word.text) or (wears and word.key.isalpha()):
            decline(topic("fire"), [word])
            return said._replace(object=label(word.text.rstrip(","), "tag")), [w for w in words if w is not word]
    return said, words


def _with_bare_range(words: list[Word]) -> list[Word]:
    """Between two squads, a number that is all there is but for their cover is the range."""
    known = recognise(words, phrases(topic("fire")))
    rest = [word for word in known if word.unknown and word.key != "cover"]
    counts = any(word.question in (tables.SMALL_ARM, tables.SUPPORT, ARMOUR) for word in known)
    if len(rest) != 1 or not rest[0].text.rstrip(",").isdecimal() or counts:
        return words
    return [Word(f'{word.text.rstrip(",")}"') if word is rest[0] else word for word in words]


def _volley(request: Request, said: Sentence, seat: Seat) -> Request:
    """A volley is kept under its target's tag."""
    facts = request.said.facts
    if said.object and said.object == said.subject:
        raise BadInput(f"{said.subject} cannot fire at itself. Name its target.")
    firer = kept_squad(seat.table, said.subject or "")
    if said.typed_verb.startswith("return") and firer and any(firer.fired_on_by[-1:]) and not said.object:
        said = said._replace(object=firer.fired_on_by[-1])
    if said.object:
        return request._replace(tag=said.object, other=said.subject, afresh=True)
    last = seat.in_hand.data if seat.in_hand and seat.in_hand.data["topic"] == "fire" else None
    same_firer = last and said.subject in (None, (last["more"]["other"] or {}).get("tag"))
    if seat.in_hand and same_firer and any(word.key == "again" for word in said.words):
        return request._replace(tag=seat.in_hand.tag, afresh=False)
    firer_named = said.subject and said.typed_verb not in ("", "fire") and QUALITY not in facts
    if firer_named and facts.keys() & {ARMOUR, ARMOUR_DIE}:
        return request._replace(tag="", other=said.subject)
    rostered = (
        [squad.tag for squad in every_squad(seat.table) if squad.rostered] if firer_named or not said.words else []
    )
    if firer_named:
        targets = [Choice(tag, f"at {tag}", {MORE_WORDS: f"at {tag}"}) for tag in rostered if tag != said.subject]
        vehicle = Choice("A vehicle", "at vehicle", {MORE_WORDS: "at vehicle"})
        raise Missing(MORE_WORDS, [*targets, vehicle], f"What does {said.subject} fire at?")
    if rostered and not said.subject and seat.can_ask:
        firers = [Choice(tag, f"{tag} fires", {MORE_WORDS: f"{tag} fires"}) for tag in rostered]
        raise Missing(
            MORE_WORDS, [*firers, Choice("Another squad", "its quality", {MORE_WORDS: ANOTHER})], "Who fires?"
        )
    return request._replace(afresh=_names_a_firer(facts) or not (facts or request.said.dice or request.said.withdrawn))


def _names_a_firer(facts: Facts) -> bool:
    """A quality alone corrects the last."""
    return QUALITY in facts and len(facts) > 1


def _rally(request: Request, said: Sentence, seat: Seat) -> Request:
    return request._replace(tag=said.object, other=said.subject) if said.object else request


def _untagged(request: Request, in_hand: str | None, seat: Seat, bare: bool) -> str | None:
    """A line with no tag is about the squad in hand, unless it describes another."""
    name, names = request.topic.name, {question.name for question in request.said.facts}
    alone = "" if seat.is_open else None
    if name == "roster":
        raise Missing(MORE_WORDS, prompt="What is the squad's tag?")
    if name == "reorganise":
        return _waiting_squad(request, in_hand, seat)
    if name == "casualty":
        last = None if in_hand is None else follow.last_action(seat.table, in_hand)
        starts = (
            not names or "carries" in names or (names & {"hit", "impact"} and not (last and "impact" in last.pending))
        )
        return alone if starts or in_hand is None else in_hand
    if request.afresh if name == "fire" else "quality" in names and name != "overrule":
        return alone
    if in_hand is not None and not bare:
        return in_hand
    if (bare or name == "overrule") and (tags := [squad.tag for squad in every_squad(seat.table) if squad.tag]):
        others = [Choice("Another squad", "its quality", {MORE_WORDS: ANOTHER})] * (name != "overrule")
        raise Missing(
            MORE_WORDS, [*(Choice(tag, tag, {MORE_WORDS: f"{tag}:"}) for tag in tags), *others], "Which squad?"
        )
    return alone


def _waiting_squad(request: Request, in_hand: str | None, seat: Seat) -> str:
    """Off the table, only a tag lets a command change the game."""
    waiting = [squad.tag for squad in every_squad(seat.table) if squad.waiting and (squad.tag or seat.is_open)]
    if in_hand is not None and (in_hand in waiting or not request.afresh):
        return in_hand
    if not waiting:
        raise BadInput("No squad has a casualty waiting. Record one first, as in red2: saw wounded")
    if seat.is_open and len(waiting) == 1:
        return waiting[0]
    tags = [Choice(tag, f"--tag {tag}", {MORE_WORDS: f"{tag}:"}) for tag in waiting if tag]
    raise Missing(MORE_WORDS, tags, "Which squad?")


def _must_be_known(request: Request, table: Table) -> None:
    """A line starts a squad only if it says something of it, since a slip in a tag would start one too."""
    facts, name = request.said.facts, request.topic.name
    described = name in ("roster", "casualty") or (
        name != "overrule" and bool(facts.keys() & {QUALITY, ARMOUR, ARMOUR_DIE, FIGURES})
    )
    if name == "fire" and request.other:
        described = bool(facts.keys() & {ARMOUR, ARMOUR_DIE})
    for tag, will_do in (
        (request.other, QUALITY in facts),
        (request.tag, described or (name == "fire" and not request.other)),
    ):
        if tag and not will_do and not table.thing(KIND, tag):
            known = [name for name in table.tags(KIND) if name][:TAGS_SHOWN]
            others = f" This game has {questions.listing(known)}." if known else ""
            raise BadInput(f"No squad is tagged '{tag}'.{others} To start it: roster {tag} regular/2 8 smg battledress")


def spell(request: Request, ruling: Ruling) -> list[str]:
    facts = questions.without(
        ruling.facts, *(question for question in ruling.unused if not isinstance(question, questions.Roll))
    )
    words = questions.spell({question: facts[question] for question in request.topic.questions if question in facts})
    if other := facts.get(OTHER):
        verb = ["fires", *words, "at"] if ruling.topic == "fire" else ["rallies"]
        return [other.tag, *verb, request.tag or "squad", *(words if ruling.topic == "rally" else ())]
    return [ruling.topic, *words]


def sequel(request: Request, ruling: Ruling) -> None:
    return None


def names_starting(start: str) -> list[str]:
    return ["fires", "reorganises", "rallies", "removes", "goes"]


def not_offered(facts: Facts) -> tuple[()]:
    return ()


def is_condition(question: Question[Any]) -> bool:
    return True


def opening(here: Topic, facts: Facts) -> Missing | None:
    if here.name != "casualty":
        return None
    from rulesets.stargrunt.casualty import CARRIES, HIT, TREATED, what_happened
    from rulesets.stargrunt.impact import IMPACT

    if CARRIES not in facts:
        return Missing(CARRIES)
    if not facts.keys() & {HIT, TREATED, IMPACT}:
        return what_happened()
    dice: tuple[Question[Any], ...] = (IMPACT_DIE, ARMOUR) if IMPACT in facts else ()
    return next((Missing(question) for question in dice if question not in facts), None)
