"""The line after a refused one may answer its question, accept a guess, or be a follow-up that was meant for it."""

import re
from collections.abc import Callable

from referee.commands.rulings import Turn
from referee.commands.sitting import Refused, Sitting
from referee.commands.talk.curiosity import asks_what_it_shows
from referee.commands.talk.dice import is_only_dice
from referee.commands.talk.guesses import replaced
from referee.errors import Amendment, Contradiction, Guess
from referee.games.fronts import names_who_acts
from referee.games.request import MORE_WORDS, Curious
from referee.parse.english import as_dice, is_a_correction, is_question, without_small_words
from referee.parse.text import as_arguments, folded
from rulesets.questions import BadInput, Facts, Lacking, NotCovered, Option, squash
from rulesets.situation import Missing

YES = ("y", "yes", "yep", "yeah", "yup")
LONGEST_ANSWER = 5  # in words, not counting the small ones
SHORTEST_SENTENCE = 3

CarryOut = Callable[[str], None]


def carry_on(refused: Refused, sitting: Sitting, carry_out: CarryOut) -> None:
    typed, error = sitting.line, refused.error
    if isinstance(error, Amendment) and squash(typed) in (*YES, "ok", "okay"):
        sitting.line = error.line
        Turn(sitting, as_arguments(error.line)).amend(error.entry)
    elif isinstance(error, Guess) and squash(typed) in YES:
        sitting.just_refused = ""  # so that its dice are not held back
        carry_out(error.line)
    elif chosen := _chosen(error, typed):
        sitting.answers, sitting.has_moved_on = refused.answers | chosen, refused.has_moved_on
        carry_out(refused.line)
    elif _mends_its_dice(refused, typed):
        sitting.just_refused = ""
        carry_out(typed if isinstance(error, Amendment) else " ".join(as_dice(typed.split())))
    elif typed == refused.held_back:
        carry_out(typed)
    elif _needs_its_ruling(refused, typed, sitting):
        sitting.refused = refused._replace(held_back=typed)
        raise _no_ruling_yet(refused)
    elif isinstance(error, Lacking) and _may_be_an_answer(typed, sitting):
        _after_a_question(refused, typed, sitting, carry_out)
    elif _may_be_meant_for(refused, typed, sitting):
        _after_a_sentence(refused, typed, sitting, carry_out)
    else:
        carry_out(typed)


def _mends_its_dice(refused: Refused, typed: str) -> bool:
    """Those that were mistyped, or the correction that was offered."""
    is_a_mending = ":" not in typed and is_only_dice(typed) and is_a_correction(typed.split())
    return is_a_mending and is_only_dice(refused.line)


def _needs_its_ruling(refused: Refused, typed: str, sitting: Sitting) -> bool:
    """As "what are the odds?" and "a hero is on the gun" do."""
    if asks_what_it_shows(typed, refused.line):
        return isinstance(refused.error, Lacking) or _is_a_sentence(refused.line, sitting)
    tag, colon, _ = refused.line.partition(":")
    if colon and typed.lower().startswith(f"{folded(tag)} "):
        with sitting.looking() as table:
            return not table.thing("action", folded(tag))  # it would be read as a counter's name
    refers_back = re.search(r"\b(?:the|that) gun\b", typed)
    return isinstance(refused.error, Guess) and bool(refers_back) and _is_a_sentence(refused.line, sitting)


def _length(line: str) -> int:
    return len(without_small_words(line.split()))


def _is_a_sentence(line: str, sitting: Sitting) -> bool:
    """With a subject of its own, as a follow-up has not."""
    with sitting.looking() as table:
        return _length(line) >= SHORTEST_SENTENCE and names_who_acts(without_small_words(line.split()), table)


def _is_a_follow_up(line: str, sitting: Sitting) -> bool:
    try:
        return Turn(sitting, as_arguments(line)).follows_on()
    except Curious as curious:
        return curious.args == ("game", "why")
    except BadInput:
        return False


def _may_be_meant_for(refused: Refused, typed: str, sitting: Sitting) -> bool:
    mends_it = isinstance(refused.error, NotCovered) and is_a_correction(typed.split())
    stood_alone = _length(refused.line) >= SHORTEST_SENTENCE and (is_question(refused.line.split()) or mends_it)
    is_retyped = 2 * len(set(typed.split()) & set(refused.line.split())) >= len(typed.split())
    stood_alone = stood_alone or (_length(refused.line) > LONGEST_ANSWER and not is_retyped)
    if not (stood_alone or _is_a_sentence(refused.line, sitting)):
        return False
    has_its_own_subject = _length(typed) >= LONGEST_ANSWER or _is_a_sentence(typed, sitting)
    return not has_its_own_subject or _is_a_follow_up(typed, sitting)


def _after_a_sentence(refused: Refused, typed: str, sitting: Sitting, carry_out: CarryOut) -> None:
    """A follow-up is held back once, since it was probably meant for the line that was refused."""
    sitting.refused = refused._replace(held_back=typed)
    if sitting.in_hand and _is_a_follow_up(typed, sitting):
        earlier = sitting.in_hand.tag or "the ruling before it"
        mend = " To take the guess first, say yes." if isinstance(refused.error, Guess) else ""
        raise BadInput(f"'{refused.line}' was refused, so that would go to {earlier}. If so, type it again.{mend}")
    try:
        carry_out(typed)
    except Lacking:
        if isinstance(refused.error, Guess) and not sitting.in_hand:
            raise _no_ruling_yet(refused) from None
        raise


def _no_ruling_yet(refused: Refused) -> BadInput:
    return BadInput(f"'{refused.line}' has no ruling yet. {refused.error}")


def _may_be_an_answer(typed: str, sitting: Sitting) -> bool:
    if ":" in typed or is_only_dice(typed) or _names_only_rolls(typed, sitting):
        return False
    if not (words := without_small_words(typed.split())):
        return True
    with sitting.looking() as table:
        return not (is_question(typed.split()) or table.thing("action", folded(words[0])))


def _names_only_rolls(typed: str, sitting: Sitting) -> bool:
    try:
        return Turn(sitting, as_arguments(typed)).read().names_only_rolls
    except (BadInput, Curious):
        return False


def _after_a_question(refused: Refused, typed: str, sitting: Sitting, carry_out: CarryOut) -> None:
    """It is more of that line, or else a line of its own."""
    sitting.answers, sitting.has_moved_on = refused.answers, refused.has_moved_on
    has_moved_on = _length(refused.line) > SHORTEST_SENTENCE or _is_a_sentence(refused.line, sitting)
    is_short = _length(typed) <= LONGEST_ANSWER
    waits = has_moved_on and is_short and not _is_a_sentence(typed, sitting)
    if (
        is_short
        and _keeps_its_topic(refused.line, typed, sitting)
        and _joined(refused, typed, waits, sitting, carry_out)
    ):
        return
    sitting.answers, sitting.has_moved_on = {}, has_moved_on
    try:
        carry_out(typed)
    except BadInput as error:
        sitting.refused = refused if waits else None
        if waits and isinstance(error, Lacking):
            raise BadInput(f"'{typed}' is left out, since '{refused.line}' still waits. {refused.error}") from None
        raise


def _chosen(error: BadInput, typed: str) -> Facts:
    """The answer that it gives, as it would at a prompt."""
    if not isinstance(error, Missing) or error.question is MORE_WORDS:
        return {}
    words = without_small_words(typed.split())
    said = "".join(words)
    for choice in error.choices:
        if squash(said) in map(squash, (choice.words, choice.words.split()[-1], choice.label)):
            return choice.facts
    if isinstance(error.question, Option) and len(words) == 1 and said.isdecimal() and not error.choices:
        return {error.question: error.question.read(said)}
    return {}


def _keeps_its_topic(line: str, typed: str, sitting: Sitting) -> bool:
    """A verb would make another action of it, with the first one's words still in it."""
    try:
        before, after = (Turn(sitting, as_arguments(each)).read() for each in (line, f"{line} {typed}"))
    except (BadInput, Curious):
        return True
    return before.topic is after.topic and len(after.said.elsewhere) <= len(before.said.elsewhere)


def _joined(refused: Refused, typed: str, waits: bool, sitting: Sitting, carry_out: CarryOut) -> bool:
    """Whether the two lines make a ruling. Where they clash, the later word stands."""
    line = re.sub(r" [+-]\d\b", "", refused.line) if "drm" in typed.lower() else refused.line
    try:
        try:
            carry_out(f"{line} {typed}")
        except Contradiction as clash:
            carry_out(f"{replaced(line, clash.earlier, '')} {typed}")
    except Lacking as lacking:
        if str(lacking) != str(refused.error):
            raise
        if waits:
            sitting.refused = refused._replace(line=sitting.line)
            raise BadInput(f"That waits with the last line, until you cancel it or answer: {lacking}") from None
        return False
    except BadInput:
        return False
    return True
