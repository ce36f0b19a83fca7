"""What a refused line leaves open: a question that the next line may answer, or a guess that it may accept."""

import re
from collections.abc import Callable

from referee.commands.rulings import Turn
from referee.commands.sitting import Asked, Sitting
from referee.errors import Contradiction, Guess, UnknownWord
from referee.games.request import MORE_WORDS, Curious
from referee.parse.english import as_dice, is_question, without_small_words
from referee.parse.text import as_arguments, folded, is_dice
from rulesets.questions import BadInput, Facts, Lacking, squash
from rulesets.situation import Missing

YES = ("y", "yes", "yep", "yeah", "yup")
LONGEST_ANSWER = 5  # in words, not counting the small ones
LONGEST_FOLLOW_UP = 3
MOST_RESPELT = 3

CarryOut = Callable[[str], None]


def carry_on(asked: Asked, sitting: Sitting, carry_out: CarryOut) -> None:
    typed = sitting.line
    words = without_small_words(typed.split())
    if isinstance(asked.error, Guess):
        _after_a_guess(asked.error, typed, sitting, carry_out)
    elif _is_about_something_else(typed, words, sitting):
        carry_out(typed)
    elif chosen := _chosen(asked.error, words):
        sitting.answers = asked.answers | chosen
        carry_out(asked.line)
    elif len(words) <= LONGEST_ANSWER:
        _as_an_answer(asked, typed, sitting, carry_out)
    else:
        _by_itself(asked, typed, sitting, carry_out)


def _after_a_guess(guess: Guess, typed: str, sitting: Sitting, carry_out: CarryOut) -> None:
    if squash(typed) in YES:
        carry_out(guess.line)
    elif guess.starts_afresh and not _is_a_roll(typed) and _is_a_follow_up(typed, sitting):
        line = f"{guess.line} {typed}" if not is_question(typed.split()) else guess.line
        raise Guess(f"The last line was refused. Did you mean '{line}'? If so, say yes.", line)
    else:
        carry_out(typed)


def _is_a_follow_up(line: str, sitting: Sitting) -> bool:
    try:
        return Turn(sitting, as_arguments(line)).follows_on()
    except Curious:
        return True
    except BadInput:
        return False


def _is_a_roll(typed: str) -> bool:
    """More than a number, which may be an answer."""
    dice = as_dice(typed.split())
    return all(map(is_dice, dice)) and (len(dice) > 1 or dice == ["auto"] or "," in typed.strip(","))


def _is_about_something_else(typed: str, words: list[str], sitting: Sitting) -> bool:
    if ":" in typed or _is_a_roll(typed):
        return True
    if not words:
        return False
    with sitting.looking() as table:
        return is_question(typed.split()) or bool(table.thing("action", folded(words[0])))


def _chosen(error: BadInput, words: list[str]) -> Facts:
    """The choice that those words pick, as they would at a prompt."""
    choices = error.choices if isinstance(error, Missing) and error.question is not MORE_WORDS else ()
    said = squash("".join(words))
    return next((choice.facts for choice in choices if said in (squash(choice.words), squash(choice.label))), {})


def _as_an_answer(asked: Asked, typed: str, sitting: Sitting, carry_out: CarryOut) -> None:
    sitting.answers = asked.answers
    try:
        try:
            carry_out(f"{asked.line} {typed}")
        except Contradiction as clash:
            carry_out(f"{_replaced(asked.line, clash.earlier, '')} {typed}")
    except BadInput as error:
        if isinstance(error, Lacking) and (_is_a_sentence(asked) or str(error) != str(asked.error)):
            raise
        sitting.answers = {}
        try:
            _by_itself(asked, typed, sitting, carry_out)
        except Lacking:
            if not _is_a_sentence(asked):
                raise
            sitting.line, sitting.answers = asked.line, asked.answers
            raise asked.error from None


def _is_a_sentence(asked: Asked) -> bool:
    return len(without_small_words(asked.line.split())) > LONGEST_FOLLOW_UP


def _by_itself(asked: Asked, typed: str, sitting: Sitting, carry_out: CarryOut) -> None:
    """The player has moved on from the ruling in hand, so nothing follows on from that."""
    sitting.has_moved_on = _is_a_sentence(asked)
    try:
        carry_out(typed)
    finally:
        sitting.has_moved_on = False


def with_guess(error: UnknownWord, sitting: Sitting) -> BadInput:
    """The error, with an offer if the line can be read once it is respelt, or without that one word."""
    line = _replaced(sitting.line, error.word, error.meant)
    for respelt in range(MOST_RESPELT):
        try:
            Turn(sitting, as_arguments(line)).read()
        except UnknownWord as another:
            if not (error.meant and another.meant):
                break
            line = _replaced(line, another.word, another.meant)
            continue
        except Lacking:
            pass
        except (BadInput, Curious):
            break
        if error.meant:
            starts_afresh = not _is_a_follow_up(line, sitting)
            return Guess(f"{error} For {repr(line) if respelt else error.meant}, say yes.", line, starts_afresh)
        if error.word.isalpha() and without_small_words(line.split()):
            return Guess(f"Unknown word '{error.word}'. Go on without it? Say yes, or see: {error.help}", line)
    return error


def _replaced(line: str, words: str, others: str) -> str:
    return " ".join(re.sub(rf"(?<!\w){re.escape(words)}(?!\w)", lambda _: others, line, count=1, flags=re.I).split())
