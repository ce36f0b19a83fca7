"""The line after a refused one may answer its question, accept a guess, or be a follow-up that was meant for it."""

from collections.abc import Callable

from referee.commands.guesses import replaced
from referee.commands.rulings import Turn
from referee.commands.sitting import Refused, Sitting
from referee.errors import Contradiction, Guess
from referee.games.fronts import names_who_acts
from referee.games.request import MORE_WORDS, Curious
from referee.parse.english import as_dice, is_a_correction, is_question, without_small_words
from referee.parse.text import as_arguments, folded, is_dice
from rulesets.questions import BadInput, Facts, Lacking, NotCovered, squash
from rulesets.situation import Missing

YES = ("y", "yes", "yep", "yeah", "yup")
LONGEST_ANSWER = 5  # in words, not counting the small ones
SHORTEST_SENTENCE = 3

CarryOut = Callable[[str], None]


def carry_on(refused: Refused, sitting: Sitting, carry_out: CarryOut) -> None:
    typed, error = sitting.line, refused.error
    if isinstance(error, Guess) and squash(typed) in YES:
        carry_out(error.line)
    elif typed == refused.held_back:
        sitting.just_refused = False
        carry_out(typed)
    elif isinstance(error, Lacking) and _may_be_an_answer(typed, sitting):
        _as_an_answer(refused, typed, sitting, carry_out)
    elif _may_be_meant_for(refused, typed, sitting):
        _hold_back_a_follow_up(refused, typed, sitting)
        carry_out(typed)
    else:
        carry_out(typed)


def _may_be_meant_for(refused: Refused, typed: str, sitting: Sitting) -> bool:
    words = refused.line.split()
    is_long = len(without_small_words(words)) >= SHORTEST_SENTENCE
    mends_it = isinstance(refused.error, NotCovered) and is_a_correction(typed.split())
    had_moved_on = _is_a_sentence(refused.line, sitting) or (is_long and (is_question(words) or mends_it))
    return had_moved_on and not _is_a_sentence(typed, sitting)


def _is_a_sentence(line: str, sitting: Sitting) -> bool:
    """With a subject of its own, as a follow-up has not."""
    words = without_small_words(line.split())
    with sitting.looking() as table:
        return len(words) >= SHORTEST_SENTENCE and names_who_acts(words, table)


def _hold_back_a_follow_up(refused: Refused, typed: str, sitting: Sitting) -> None:
    """Once, since it was probably meant for the line that was refused. Dice are held back where they are read."""
    sitting.refused, sitting.just_refused = refused._replace(held_back=typed), True
    if sitting.in_hand and _is_a_follow_up(typed, sitting):
        earlier = sitting.in_hand.tag or "the ruling before it"
        mend = " To take the guess first, say yes." if isinstance(refused.error, Guess) else ""
        raise BadInput(f"'{refused.line}' was refused, so that would go to {earlier}. If so, type it again.{mend}")


def _is_a_follow_up(line: str, sitting: Sitting) -> bool:
    try:
        return Turn(sitting, as_arguments(line)).follows_on()
    except Curious as curious:
        return curious.args == ("game", "why")
    except BadInput:
        return False


def _is_a_roll(typed: str) -> bool:
    """More than a number, which may be an answer."""
    dice = as_dice(typed.split())
    return all(map(is_dice, dice)) and (len(dice) > 1 or dice == ["auto"] or "," in typed.strip(","))


def _may_be_an_answer(typed: str, sitting: Sitting) -> bool:
    if ":" in typed or _is_a_roll(typed):
        return False
    if not (words := without_small_words(typed.split())):
        return True
    with sitting.looking() as table:
        return not (is_question(typed.split()) or table.thing("action", folded(words[0])))


def _as_an_answer(refused: Refused, typed: str, sitting: Sitting, carry_out: CarryOut) -> None:
    words = without_small_words(typed.split())
    if chosen := _chosen(refused.error, words):
        sitting.answers = refused.answers | chosen
        carry_out(refused.line)
        return
    had_moved_on = len(without_small_words(refused.line.split())) > SHORTEST_SENTENCE
    had_moved_on = had_moved_on or _is_a_sentence(refused.line, sitting)
    is_short = len(words) <= LONGEST_ANSWER
    is_follow_up = is_short and not _is_a_sentence(typed, sitting)
    if is_short:
        try:
            _joined(refused, typed, sitting, carry_out)
            return
        except BadInput as error:
            is_a_new_question = str(error) != str(refused.error)
            if isinstance(error, Lacking) and is_a_new_question:
                raise
            if isinstance(error, Lacking) and had_moved_on and is_follow_up:
                sitting.refused = refused._replace(line=sitting.line)
                raise BadInput(f"That waits with the last line, until this is answered: {error}") from None
    sitting.answers, sitting.has_moved_on = {}, had_moved_on
    try:
        carry_out(typed)
    except BadInput as error:
        if had_moved_on and is_follow_up:
            sitting.refused = refused  # its question is still open
            raise refused.error if isinstance(error, Lacking) else error from None
        raise
    finally:
        sitting.has_moved_on = False


def _chosen(error: BadInput, words: list[str]) -> Facts:
    """The choice that those words pick, as they would at a prompt."""
    choices = error.choices if isinstance(error, Missing) and error.question is not MORE_WORDS else ()
    said = squash("".join(words))
    return next((choice.facts for choice in choices if said in (squash(choice.words), squash(choice.label))), {})


def _joined(refused: Refused, typed: str, sitting: Sitting, carry_out: CarryOut) -> None:
    """Where they clash, the later word stands."""
    sitting.answers = refused.answers
    try:
        carry_out(f"{refused.line} {typed}")
    except Contradiction as clash:
        carry_out(f"{replaced(refused.line, clash.earlier, '')} {typed}")
