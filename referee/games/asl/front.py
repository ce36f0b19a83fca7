"""ASL's front: which topic and piece a line is about, and what its ruling leaves on the table."""

from itertools import pairwise
from typing import Any

from referee.games.asl import follow
from referee.games.asl.aiming import as_aimed, refuse_either_gun
from referee.games.asl.reading import grammar
from referee.games.asl.reading.clauses import OPENERS
from referee.games.asl.reading.figures import unit_counter
from referee.games.asl.reading.references import INSTEAD
from referee.games.asl.reading.synonyms import in_our_words
from referee.games.asl.reading.verbs import Verb, with_verb
from referee.games.asl.second_thoughts import is_a_second_thought, refuse_if_it_corrects
from referee.games.request import Action, Curious, Request, Seat, Start, stored_action
from referee.games.topics import keys, topic
from referee.kept.things import Table, Thing
from referee.parse.line import Line
from referee.parse.text import folded
from referee.parse.words import VERB, Said, Word, as_words, phrases, recognise, word_at
from rulesets import questions
from rulesets.asl.attack import terrain
from rulesets.asl.attack.ammunition import AMMUNITION
from rulesets.asl.attack.phases import MOVED, PHASE
from rulesets.asl.attack.target import RANGE, TARGET, TARGET_NAME, TARGET_OWNER
from rulesets.asl.capture import CAPTURE
from rulesets.asl.dice import ROLL
from rulesets.asl.pieces import names
from rulesets.asl.pieces.equipment import EQUIPMENT
from rulesets.asl.pieces.nations import NATION
from rulesets.asl.pieces.piece import STARTED
from rulesets.asl.pieces.units import UNIT, which_unit
from rulesets.asl.use.manning import FIRES
from rulesets.questions import BadInput, Facts, Question, squash
from rulesets.ruling import Ruling
from rulesets.situation import ROLL_ALL, Missing
from rulesets.topic import Topic

KIND = "piece"
SHOT_IS_OVER = "No roll is waiting. For another shot, say again."
NO_ROLL = "No roll is waiting for dice. Ask about something first, as in: ger 467 rus 45L"
SAID_ONCE = ()
NO_TAGS = ("fire", "prep", "pfph", "mph", "dfph", "afph", "rph", "ccph", "sff", "fpf", "bff", "dff", "night")
begin = follow.begin
names_starting = names.names_starting


def is_sign(word: str) -> bool:
    is_a_nation = word != "us" and phrases(CAPTURE).get(word, (None,))[0] is NATION
    return is_a_nation or bool(unit_counter(word)) or word in ("hex", "hexes", "lmg", "mmg", "hmg")


def read(line: Line, seat: Seat) -> Request:
    verb, words = with_verb(in_our_words(["fire", *line.words] if line.command == "fire" else line.words))
    tag, words = (line.tag, words) if line.tag else _leading_tag(words, seat.table)
    in_hand = seat.tag_in_hand("asl")
    about = tag or in_hand
    action = None if about is None else follow.last_action(seat.table, about)
    if line.only_dice:
        return _dice(line, about, action)
    if line.command and not words and not tag and not _was_taken(action, line):
        return Request(topic(line.command), "" if seat.is_open else None, Said({}), afresh=True)
    name = verb.topic if verb else line.command or _likeliest(words, action.topic if action else None)
    said = _read(name, verb, words)
    piece = follow.kept_piece(seat.table, about or "") if action else None
    if action and name == "capture":
        refuse_either_gun(line.words, action)
    if piece and action and name == "capture" and (aimed := as_aimed(words, said, piece, action)):
        said = _read(name, verb, aimed)
    if EQUIPMENT in said.facts and not (verb or line.command) and name != (unprompted := _likeliest(words, None)):
        name, said = unprompted, _read(unprompted, verb, words)
    if tag and seat.table.thing("squad", tag) and not seat.table.thing(KIND, tag):
        raise BadInput(f"'{tag}' is a squad in this game. Give the piece another tag.")
    if said.facts.keys() == {ROLL_ALL} and not (verb or line.command or (action and action.pending)):
        raise BadInput(SHOT_IS_OVER if action else NO_ROLL)
    says_nothing = said == Said({}) and not (line.command or verb or any(word.key == "again" for word in words))
    if action and action.topic == "seize" and not (verb or line.command or EQUIPMENT in said.facts):
        if says_nothing and line.is_question and _is_taken(action.values):
            return Request(CAPTURE, about, said)
        if name == "capture" and not _is_taken(action.values) and not action.allowed:
            raise BadInput("It has not been taken. To ask about its use all the same, say fires.")
    if says_nothing and line.words and action:
        raise Curious("game", "why", *filter(None, [tag]))
    if says_nothing and not tag:
        raise BadInput("Say who uses what, as in: ger 467 rus 45L. For more, see: help")
    if EQUIPMENT in said.facts and action and not action.rolled and is_a_second_thought(line):
        said.facts[INSTEAD] = True
    request = Request(topic(name), tag or _untagged(said, in_hand, seat), said)
    if action:
        refuse_if_it_corrects(line, request, action)
    return _after_a_tagged_piece(request, in_hand, seat.table) if in_hand and not request.tag else request


def _after_a_tagged_piece(request: Request, tag: str, table: Table) -> Request:
    """Other equipment may make that piece's attack instead. It is not in the hands of some earlier, untagged unit."""
    facts = request.said.facts
    if INSTEAD in facts and not facts.keys() & {NATION, UNIT}:
        return request._replace(other=tag)
    earlier = follow.kept_piece(table, "")
    return request._replace(afresh=not (earlier and follow.same_equipment(earlier.facts(), facts)))


def _was_taken(action: Action | None, line: Line) -> bool:
    """A bare `capture` after a Recovery is about what was Recovered."""
    return action is not None and _is_taken(action.values) and line.command == "capture"


def _is_taken(values: dict[str, Any]) -> bool:
    return values.get("result") == "taken" or bool(values.get("automatic"))


def _leading_tag(words: list[Word], table: Table) -> tuple[str | None, list[Word]]:
    """A tag that is in use needs no colon, unless it is also a word of the game."""
    if not words or words[0].question or not table.thing("action", tag := folded(words[0].text).rstrip(",")):
        return _tag_after_its_verb(words, table)
    if table.thing("squad", tag) or words[0].key in phrases(CAPTURE) or unit_counter(tag) or tag.isdecimal():
        return None, words
    # "mg 447 ger" is a counter's name and a unit, even while a piece is tagged mg.
    names_a_unit = any(unit_counter(word.text) for word in words) and not _acts(word_at(words, 1))
    return (None, words) if names_a_unit and names.find(tag) else (tag, words[1:])


def _acts(word: Word) -> bool:
    return word.question is VERB or word.key in ("at", "vs")


def _tag_after_its_verb(words: list[Word], table: Table) -> tuple[str | None, list[Word]]:
    """As in "repair mg2" and "russian 447 takes mg1 back"."""
    for verb, word in pairwise(words):
        name = folded(word.text).rstrip(",.?")
        is_a_word = word.key in phrases(CAPTURE) or unit_counter(name) or name.isdecimal() or word.joins
        if (verb.question is VERB or verb.key == "repair") and not is_a_word and table.thing(KIND, name):
            is_the_whole_line = len(words) == 2 and names.sort_of(name) not in names.SORTS
            if is_the_whole_line or not names.find(name) or name[-1].isdecimal():
                return name, [other for other in words if other is not word]
    return None, words


def _dice(line: Line, tag: str | None, action: Action | None) -> Request:
    text = " ".join(word.text for word in as_words(line.words)).lower()
    if not action or "v" in text:
        raise BadInput(NO_ROLL)
    dice = ROLL.read(text)
    may_start = "start" in action.pending or (not action.pending and action.values.get("start_drm") is not None)
    if may_start and action.allowed and list(action.pending) != ["start"] and len(dice) == 1 and dice[0] in range(7):
        raise BadInput(f"Is {dice[0]} the start dr or the shot? Say start {dice[0]}, or give both dice of the DR.")
    if action.pending:
        return Request(topic(action.topic), tag, Said({}, dice=dice))
    if not action.allowed or (action.topic == "seize" and action.values.get("result") != "failed"):
        raise BadInput(action.no_roll_waits)
    if dice == ("auto",) and action.topic == "capture":
        raise BadInput(SHOT_IS_OVER)
    return Request(topic(action.topic), tag, Said({ROLL: dice}))  # the next shot, or the next attempt


def _likeliest(words: list[Word], in_hand: str | None) -> str:
    """With no verb, the topic that knows more of the words. On a tie, the one in hand."""
    all_known = all(word.question or not word.key.isalpha() for word in recognise(words, phrases(CAPTURE)))
    if all_known and in_hand != "seize":
        return "capture"
    typed = [squash(word.text) for word in words if word.key != "again"]
    use, take = (sum(key in keys(name) for key in typed) for name in ("capture", "seize"))
    aims = any(key in (*OPENERS, "hex", "hexes") and after != "night" for key, after in pairwise([*typed, ""]))
    return "seize" if take > use or (take == use and in_hand == "seize" and not aims) else "capture"


def _read(name: str, verb: Verb | None, words: list[Word]) -> Said:
    if name == "capture":
        return grammar.read(CAPTURE, words)
    from rulesets.asl.take.attempt import ACTION
    from rulesets.asl.take.escorts import ESCORT

    aliases = dict.fromkeys(("escortedby", "guardedby", "escorts"), ESCORT)
    said = grammar.read(topic(name), [word for word in words if word.key != "again"], dict(aliases))
    if verb and verb.action:
        return said._replace(facts=said.facts | {ACTION: verb.action})
    return said._replace(withdrawn=(*said.withdrawn, ACTION)) if verb else said


def _untagged(said: Said, in_hand: str | None, seat: Seat) -> str | None:
    """A line with no tag is about the piece in hand, unless it names another."""
    if in_hand is None:
        return "" if seat.is_open else None
    if EQUIPMENT not in said.facts:
        return in_hand
    piece = follow.kept_piece(seat.table, in_hand)
    return (
        in_hand
        if piece and follow.may_be_in_hand(said.facts) and follow.same_equipment(piece.facts(), said.facts)
        else ""
    )


def leave(request: Request, start: Start, ruling: Ruling, table: Table) -> list[Thing]:
    tag = request.tag or ""
    action = stored_action(tag, ruling.facts, request.said.facts, ruling)
    if ruling.things:
        return [Thing(KIND, tag, ruling.things[0]._asdict()), action]
    piece = follow.kept_piece(table, tag)
    is_another = piece and not follow.same_equipment(piece.facts(), ruling.facts)
    return [Thing(KIND, tag, {}), action] if is_another else [action]


def spell(request: Request, ruling: Ruling) -> list[str]:
    facts = questions.without(ruling.facts, *(question for question in ruling.unused if question is not ROLL))
    facts = questions.only(ruling.unused, ROLL) | facts  # dice that were refused are still what was asked
    if facts.get(STARTED) and facts.get(PHASE) == "afph":
        facts[MOVED] = True
    return [ruling.topic, *words_for(request.topic, facts)]


def words_for(here: Topic, facts: Facts) -> list[str]:
    words: list[str] = []
    for question in here.questions:
        if question is TARGET_OWNER and TARGET_NAME in facts:
            words.append("at")
        if question.name == "holder-nation" and question in facts:
            state, unit = next(value for q, value in facts.items() if q.name == "holder")[0]
            words += filter(None, ["from", *question.spell(facts[question]), state, unit])
        elif question in facts and not (question.name == "holder" and "from" in words):
            words += question.spell(facts[question])
        if question is NATION and NATION in facts and UNIT not in facts:
            words.append(grammar.ANY_UNIT)
    return words


def sequel(request: Request, ruling: Ruling) -> tuple[str, Request] | None:
    """A Recovery leads on to the use of what was taken."""
    is_recovery = all(question.name != "action" for question in ruling.facts)
    if not (is_recovery and ruling.things and _is_taken(ruling.values)):
        return None
    facts = {} if request.tag is not None else ruling.things[0].facts() | questions.only(ruling.facts, *follow.LASTING)
    return "Use it now?", Request(CAPTURE, request.tag, Said(facts))


def not_offered(facts: Facts) -> tuple[Question[Any], ...]:
    """The plain A21 question stays short."""
    return () if RANGE in facts else (*follow.OF_TARGET, *terrain.OF_FIRER, AMMUNITION)


def is_condition(question: Question[Any]) -> bool:
    return question not in (*follow.SPENT, FIRES, PHASE, TARGET)


def opening(here: Topic, facts: Facts) -> Missing | None:
    needed: list[Question[Any]] = [NATION, UNIT, EQUIPMENT]
    needed += [RANGE] if facts.keys() & {TARGET, TARGET_NAME} else []
    needed += [TARGET_NAME] if facts.get(TARGET) == "vehicle" else []
    for question in needed:
        if question not in facts:
            return which_unit() if question is UNIT else Missing(question)
    return None
