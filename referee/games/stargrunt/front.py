"""Stargrunt's front: what a line asks for, and how a ruling is spelt as a line."""

import re
from itertools import pairwise
from typing import Any

from referee.games.leftovers import decline
from referee.games.request import Action, Curious, Request, Seat
from referee.games.stargrunt import follow, grammar
from referee.games.stargrunt.squads import kept_squad
from referee.games.stargrunt.subject import facts_of_a_man, topic_of
from referee.games.stargrunt.synonyms import in_our_words
from referee.games.stargrunt.verbs import VERBS, Sentence, sentence
from referee.games.stargrunt.whose import ANOTHER, with_squads
from referee.games.topics import topic
from referee.kept.things import Table
from referee.parse.english import JOINERS, what_is_asked
from referee.parse.line import Line
from referee.parse.text import is_dice, label
from referee.parse.words import Said, Word, as_words, loose_dice, phrases, recognise, word_at
from rulesets import questions
from rulesets.questions import BadInput, Facts, Question, squash
from rulesets.ruling import Ruling
from rulesets.situation import ROLL_ALL, Missing
from rulesets.stargrunt import tables
from rulesets.stargrunt.described import FIGURES, OTHER
from rulesets.stargrunt.firing.firers import RIFLEMEN
from rulesets.stargrunt.recovery import CREDIT
from rulesets.stargrunt.squad import Squad
from rulesets.stargrunt.tables import ARMOUR, IMPACT_DIE
from rulesets.topic import Topic

SAID_ONCE = (CREDIT.text,)
NO_TAGS = ("fire",)
OPPOSED = ("impact", "hit", "roll", "range-roll", "suspension-roll")
SECOND_THOUGHTS = {"sorry", "oops", "actually", "meant", "instead"}
begin, leave = follow.begin, follow.leave


def is_sign(word: str) -> bool:
    opposed = is_dice(word) and "v" in word
    our_verb = squash(word) in VERBS and not word.startswith(("fir", "sho"))
    return opposed or our_verb or word.endswith('"') or word in (*grammar.MEN, "inches")


def read(line: Line, seat: Seat) -> Request:
    typed = [squash(word) for word in line.words]
    in_hand = None if line.words == [ANOTHER] else seat.tag_in_hand("stargrunt")
    line = line._replace(words=[word.text for word in in_our_words(line.words)])
    if line.only_dice and (request := _dice(line, line.tag or in_hand, seat.table)):
        return request
    said = sentence(as_words(line.words), line.tag, line.command, seat.table)
    tag = said.subject or in_hand
    last = None if tag is None else follow.last_action(seat.table, tag)
    asks = not line.command and all(word.joins or word.key in (*grammar.MEN, "figures") for word in said.words)
    squad = None if tag is None else kept_squad(seat.table, tag)
    is_only_named = said.subject and not line.tag and squad and not squad.waiting  # else it Reorganises
    if (said.words or is_only_named) and asks and not said.verb and tag is not None:
        raise Curious("game", "status", tag) if said.subject else Curious("game", "why")
    in_general = line.is_question and not said.subject and "a" in line.words
    if in_general and said.verb == "recover" and facts_of_a_man(said.words) <= {"carries"}:
        raise Curious("rule", "weapon", "recovery")
    name, words = topic_of(said, last, squad)
    if name == "fire" and not said.object:
        said, words = _with_new_target(said, words)
    if name == "fire" and said.object:
        words = _with_bare_range(words)
    afresh = bool(said.verb) or name in ("roster", "overrule")
    request = Request(topic(name), said.subject, grammar.read(topic(name), words), afresh=afresh)
    if last and _asks_about(last, line, request):
        raise Curious("game", "why", *filter(None, [said.subject]))
    _refuse_what_is_unclear(request, line, last)
    if squad and squad.tag and _asks_of_its_state(name, said, line):
        raise Curious("game", "status", squad.tag)
    if last and last.topic == name == "casualty" and _may_correct_him(typed, request.said, last):
        raise BadInput("Is that the same man? If so, undo him, and give him again as he is.")
    if last and name == last.topic == "fire":
        request.said.facts.update(_from_the_last_volley(typed, request.said.facts, last))
    request = with_squads(request, said, in_hand, seat, bare=seat.can_ask and not line.words)
    request = request._replace(asks_for_dice=name == "reorganise")
    # A casualty's own words say whether he is another man.
    return request._replace(afresh=False) if name == "casualty" and line.words else request


def _from_the_last_volley(typed: list[str], said: Facts, last: Action) -> Facts:
    """What "add a SAW" and "same range" refer to."""
    facts = questions.only(last.facts, topic("fire").options["range"]) if ("same", "range") in pairwise(typed) else {}
    if "add" in typed and tables.SUPPORT in said:
        facts[tables.SUPPORT] = (*last.facts.get(tables.SUPPORT, ()), *said[tables.SUPPORT])
    return facts


def _refuse_what_is_unclear(request: Request, line: Line, last: Action | None) -> None:
    facts, typed = request.said.facts, {squash(word) for word in line.words}
    awaits_dice = last is not None and last.topic == "fire" and not last.rolled and not last.more["other"]
    if awaits_dice and facts.keys() == {FIGURES} and typed & set(grammar.MEN) and not typed & {"target", "at", "enemy"}:
        raise BadInput(
            f"Do they fire, or are they fired at? Say riflemen {facts[FIGURES]} or figures {facts[FIGURES]}."
        )
    if last and facts.keys() == {RIFLEMEN} and typed & set(grammar.MEN) and _has_gunners(last):
        raise BadInput("Does that count the gunners? Give those who fire small arms, as in riflemen 4.")
    if last and last.topic == "fire" and facts.keys() == {tables.SUPPORT} and typed & {"one", "1"}:
        [kind, *_] = facts[tables.SUPPORT]
        raise BadInput(f"Alone, or with the small arms? Say just the {kind}, or rifles and {kind}.")
    if last and not last.pending and facts.keys() == {ROLL_ALL} and not (request.afresh or line.command):
        raise BadInput(last.no_roll_waits)
    hopes_for_it = typed & {"back", "odds", "chance", "chances", "can"} and "outright" not in typed
    if request.topic.name == "casualty" and "killed" in typed and hopes_for_it:
        raise BadInput("Was the impact more than double his armour? If so, say killed outright. If not, say dead.")
    is_only_described = {question.name for question in facts} <= {"carries", "worn", "power-armour"}
    starts_one = request.topic.name == "casualty" and not line.command and not (last and last.topic == "casualty")
    if starts_one and is_only_described and typed & JOINERS and not typed & {"hit", "odds", "chance", "chances"}:
        raise BadInput("Is that a casualty? If so, say what has happened to him: hit, wounded or killed.")


def _may_correct_him(typed: list[str], said: Said, casualty: Action) -> bool:
    """As in "sorry, he is killed", which would otherwise be another man."""
    renames_his_weapon = [question.name for question in said.facts] == ["carries"] and "was" in typed
    takes_back = any(question in casualty.facts and question.name != "aid" for question in said.withdrawn)
    says_no = typed[:1] == ["no"] and typed[1:2] != ["medic"]
    corrects = renames_his_weapon or takes_back or says_no or not SECOND_THOUGHTS.isdisjoint(typed)
    return corrects and follow.is_another_man(casualty, said.facts)


def _has_gunners(volley: Action) -> bool:
    firer = volley.more["other"]
    return tables.SUPPORT in volley.facts or bool(firer and any(figure["weapon"] for figure in firer["figures"]))


def _asks_of_its_state(name: str, said: Sentence, line: Line) -> bool:
    """As in "is red1 suppressed?", which must not make it so."""
    if line.tag and not "".join(line.words).endswith("?"):
        return False  # "red1: is shaken"
    asks_whether = bool(what_is_asked(line.words, [said.subject or ""]))
    if name == "overrule":
        return asks_whether or "".join(line.words).endswith("?")
    is_of_this_squad = name in ("casualty", "roster") or said.verb == "reorganise"
    return asks_whether and is_of_this_squad and "a" not in line.words[:2]


def _asks_about(last: Action, line: Line, request: Request) -> bool:
    """A question that names nothing new, as in "what are the odds for the saw?", starts no action."""
    same_facts = request.topic.name == last.topic and request.said.facts.items() <= last.facts.items()
    return line.is_question and same_facts and not (request.afresh or request.said.dice or request.said.withdrawn)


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
