"""Stargrunt's front: what a line asks for, and how a ruling is spelt as a line."""

import re
from itertools import pairwise
from typing import Any

from referee.games.leftovers import decline
from referee.games.request import Action, Curious, Request, Seat
from referee.games.stargrunt import asking, follow, grammar
from referee.games.stargrunt.squads import kept_squad
from referee.games.stargrunt.subject import topic_of
from referee.games.stargrunt.synonyms import in_our_words
from referee.games.stargrunt.unclear import DOUBTS, refuse_dice_out_of_order, refuse_what_is_unclear
from referee.games.stargrunt.verbs import VERBS, Sentence, sentence
from referee.games.stargrunt.whose import ANOTHER, with_squads
from referee.games.topics import topic
from referee.kept.things import Table
from referee.parse.doubts import refuse_doubtful
from referee.parse.line import Line
from referee.parse.text import is_dice, label
from referee.parse.words import Said, Word, as_words, loose_dice, phrases, recognise, word_at
from rulesets import questions
from rulesets.questions import BadInput, Facts, Question, squash
from rulesets.ruling import Ruling
from rulesets.situation import Missing
from rulesets.stargrunt import tables
from rulesets.stargrunt.described import OTHER
from rulesets.stargrunt.recovery import CREDIT
from rulesets.stargrunt.squad import Squad
from rulesets.stargrunt.tables import ARMOUR, IMPACT_DIE
from rulesets.topic import Topic

SAID_ONCE = (CREDIT.text,)
NO_TAGS = ("fire",)
OPPOSED = ("impact", "hit", "roll", "range-roll", "suspension-roll")
begin, leave = follow.begin, follow.leave


def is_sign(word: str) -> bool:
    opposed = is_dice(word) and "v" in word
    our_verb = squash(word) in VERBS and not word.startswith(("fir", "sho"))
    return opposed or our_verb or word.endswith('"') or word in (*grammar.MEN, "inches")


def read(line: Line, seat: Seat) -> Request:
    typed = [squash(word) for word in line.words]
    in_hand = None if line.words == [ANOTHER] else seat.tag_in_hand("stargrunt")
    refuse_doubtful(line.words, DOUBTS)
    line = line._replace(words=[word.text for word in in_our_words(line.words)])
    line = _with_another_marker(line, in_hand, seat.table)
    line = _with_the_test_owed(line, in_hand, seat.table)
    if line.only_dice and (request := _dice(line, line.tag or in_hand, seat.table)):
        return request
    said = sentence(as_words(line.words), line.tag, line.command, seat.table)
    tag = said.subject or in_hand
    last = None if tag is None else follow.last_action(seat.table, tag)
    squad = None if tag is None else kept_squad(seat.table, tag)
    asking.answer_in_general(line, said, squad, last)
    name, words = topic_of(said, last, squad)
    if name == "fire" and not said.object:
        said, words = _with_new_target(said, words)
    if name == "fire" and said.object:
        words = _with_bare_range(words)
    afresh = bool(said.verb) or name in ("roster", "overrule")
    request = Request(topic(name), said.subject, grammar.read(topic(name), words), afresh=afresh)
    if last and asking.asks_about(last, line, request):
        raise Curious("game", "why", *filter(None, [said.subject]))
    refuse_what_is_unclear(request, line, last)
    if squad and squad.tag:
        asking.check_it_is_so(name, said, line, squad.tag)
    if last and name == last.topic == "fire":
        request.said.facts.update(_from_the_last_volley(typed, request.said.facts, last))
    if last and name == last.topic == "casualty" and typed[:1] == ["same"] and "for" in typed:
        request.said.facts.update(_from_the_last_man(last) | request.said.facts)
    if name == "casualty" and in_hand and not said.subject and typed[:1] in (["and"], ["also"], ["their"]):
        request = request._replace(tag=in_hand)
    request = with_squads(request, said, in_hand, seat, bare=seat.can_ask and not line.words)
    request = request._replace(asks_for_dice=name == "reorganise")
    # A casualty's own words say whether he is another man.
    return request._replace(afresh=False) if name == "casualty" and line.words else request


def _with_another_marker(line: Line, in_hand: str | None, table: Table) -> Line:
    """As in "another one", after a suppression marker."""
    if line.words[-2:] not in (["another", "one"], ["another", "marker"]) or not in_hand:
        return line
    last, squad = follow.last_action(table, in_hand), kept_squad(table, in_hand)
    if not (last and squad and last.topic == "overrule" and squad.suppression > last.more["squad"]["suppression"]):
        return line
    return line._replace(words=[*line.words[:-2], "suppression", "+1"])


def _with_the_test_owed(line: Line, in_hand: str | None, table: Table) -> Line:
    """With no roll waiting, `auto` makes the next test that the squad owes."""
    tag = line.tag or in_hand
    if not tag or line.command or line.words not in (["auto"], ["auto", "all"]):
        return line
    squad, last = kept_squad(table, tag), follow.last_action(table, tag)
    if not (squad and squad.owed) or (last and (last.pending or not last.allowed)) or follow.half_rolled(last):
        return line
    return line._replace(command="new-leader" if "leader" in squad.owed else "confidence", tag=tag)


def _from_the_last_volley(typed: list[str], said: Facts, last: Action) -> Facts:
    """What "add a SAW" and "same range" refer to."""
    facts = questions.only(last.facts, topic("fire").options["range"]) if ("same", "range") in pairwise(typed) else {}
    if "add" in typed and tables.SUPPORT in said:
        facts[tables.SUPPORT] = (*last.facts.get(tables.SUPPORT, ()), *said[tables.SUPPORT])
    return facts


def _from_the_last_man(casualty: Action) -> Facts:
    """What "same for the flamer" refers to."""
    his_own = [q for q in casualty.facts if isinstance(q, questions.Roll) or q.name in ("carries", "figure")]
    return questions.without(casualty.facts, *his_own)


def _dice(line: Line, tag: str | None, table: Table) -> Request | None:
    """None if they are a new casualty's impact against armour."""
    action = None if tag is None else follow.last_action(table, tag)
    text = " ".join(word.text for word in as_words(line.words))
    dice = loose_dice(text).value
    if "v" in text.lower() and not (action and next(iter(action.pending), None) in OPPOSED):
        if action and follow.half_rolled(action):
            raise BadInput(f"Those are opposed dice, but another roll comes first. {action.next[0]}")
        if len(dice) == 2:
            return None
    if not action:
        raise BadInput("No roll is waiting for dice. Ask about something first, as in: saw wounded")
    if not action.pending and not _may_be_rolled_anew(action, kept_squad(table, tag or "")):
        raise BadInput(action.no_roll_waits)
    if action.topic in ("fire", "antiarmour"):
        refuse_dice_out_of_order(line, action)
    if next(iter(action.pending), None) in ("roll", "range-roll") and re.fullmatch(r"[\d ,]+vs? ?\d+", text.lower()):
        options = topic(action.topic).options  # the last is the target's, however few come before it
        firers = (*action.facts.get(options["roll"], ()), *dice[:-1])
        return Request(topic(action.topic), tag, Said({options["roll"]: firers, options["range-roll"]: dice[-1:]}))
    return Request(topic(action.topic), tag, Said({}, dice=dice))


def _may_be_rolled_anew(action: Action, squad: Squad | None) -> bool:
    """After a volley that hit nobody and left no test owed, more dice are the next volley's."""
    if action.topic != "fire" or not action.allowed or follow.half_rolled(action) or action.values.get("hits"):
        return False
    return squad is not None and not (squad.tag and squad.owed)


def _with_new_target(said: Sentence, words: list[Word]) -> tuple[Sentence, list[Word]]:
    """The word after `at` is a squad's tag if it ends in a number, or if that squad's armour comes next."""
    known = recognise(words, phrases(topic("fire")))
    for place, word in enumerate(known):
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


def spell(request: Request, ruling: Ruling) -> list[str]:
    idle = [question for question in ruling.unused if not isinstance(question, questions.Roll)]
    facts = questions.without(ruling.facts, *idle)
    words = questions.spell(questions.only(facts, *request.topic.questions))
    if not (other := facts.get(OTHER)):
        return [ruling.topic, *words]
    if ruling.topic == "fire":
        return [other.tag, "fires", *words, "at", request.tag or ANOTHER]
    return [other.tag, "rallies", request.tag or ANOTHER, *words]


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
    from rulesets.stargrunt.casualty import what_happened
    from rulesets.stargrunt.impact import IMPACT
    from rulesets.stargrunt.victim import CARRIES, HIT, TREATED

    if CARRIES not in facts:
        return Missing(CARRIES)
    if not facts.keys() & {HIT, TREATED, IMPACT}:
        return what_happened()
    dice: tuple[Question[Any], ...] = (IMPACT_DIE, ARMOUR) if IMPACT in facts else ()
    return next((Missing(question) for question in dice if question not in facts), None)
