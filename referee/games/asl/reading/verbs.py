"""ASL's verbs. Each says whether equipment is used or taken, and perhaps what is done to it."""

from typing import NamedTuple

from referee.parse.words import VERB, Word, longest_phrase, phrases, table_of, with_verbs
from rulesets.asl.capture import CAPTURE
from rulesets.asl.pieces.units import UNIT, strengths
from rulesets.questions import BadInput, squash


class Verb(NamedTuple):
    topic: str
    action: str | None = None


USE, TAKE = Verb("capture"), Verb("seize")
VERBS = table_of(
    VERB,
    (
        (USE, "fire fired firing open-fire opens-fire opened-fire shoot shot shooting takes-a-shot take-a-shot"),
        (
            USE,
            "use used using man mans manned manning crews crewed crewing drive drove driven driving operate operating",
        ),
        (USE, "operated attacking engaging"),
        (TAKE, "recover recovered recovering recovery take took taken taking take-over takes-over took-over"),
        (TAKE, "pick pick-up picks-up picked picked-up picking picking-up picks-it-up pick-it-up picked-it-up"),
        (TAKE, "grab grabbed grabbing capture capturing retake retook retaken retaking recapture recaptured"),
        (TAKE, "recapturing seize seized seizing enter entered entering board boarded boarding climbs-into"),
        (Verb("seize", "destroy"), "destroy destroyed destroying spike spiked spiking blow-up blows-up blew-up"),
        (Verb("seize", "scrounge"), "scrounge scrounged scrounging strip stripped salvage salvaged salvaging"),
        (Verb("seize", "malfunction"), "malfunctions deliberately-malfunction deliberately-malfunctions sabotage"),
        (Verb("seize", "scuttle"), "scuttle scuttled scuttling"),
    ),
)
# Each of these is also a state or a unit, and is a verb only between a unit and its equipment.
TWO_FACED = ("manned", "crewed", "crews", "malfunctions", "man")


def with_verb(words: list[Word]) -> tuple[Verb | None, list[Word]]:
    words = with_verbs(words, VERBS, phrases(CAPTURE))
    words = [Word(word.text) if _is_no_verb(words, place) else word for place, word in enumerate(words)]
    verbs = list(dict.fromkeys(word.value for word in words if word.question is VERB))
    if len(verbs) > 1:
        first, second = (next(word.text for word in words if word.value is verb) for verb in verbs[:2])
        raise BadInput(f"'{first}' and '{second}' are two actions. Give each a line of its own.")
    return next(iter(verbs), None), words


def _is_no_verb(words: list[Word], place: int) -> bool:
    if words[place].question is not VERB or squash(words[place].text) not in TWO_FACED:
        return False
    if place in (0, len(words) - 1) or any(w.question is VERB and squash(w.text) not in TWO_FACED for w in words):
        return True
    before, _ = longest_phrase(words, place - 1, phrases(CAPTURE))
    return not (before.question is UNIT or before.text in strengths() or "-".join(before.text) in strengths())
