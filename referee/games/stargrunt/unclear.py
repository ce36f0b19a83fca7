"""The lines that could mean two things. Each is asked about, and neither is ruled."""

import re

from referee.games.request import Action, Request
from referee.games.stargrunt.follow import is_another_man
from referee.games.stargrunt.grammar import MEN, ONE_AT_A_TIME
from referee.parse.doubts import Doubt
from referee.parse.english import JOINERS, SECOND_THOUGHTS
from referee.parse.line import Line
from referee.parse.words import Said
from rulesets.questions import BadInput, Roll, squash
from rulesets.situation import ROLL_ALL
from rulesets.stargrunt.described import FIGURES
from rulesets.stargrunt.firing.firers import RIFLEMEN
from rulesets.stargrunt.tables import SUPPORT

OURS = ("we", "were", "our", "my", "im")
STATES = {"cover", "in-position", "suppressed", "suppression"}
HOPES = {"odds", "chance", "chances"}
DOUBTS = (
    Doubt(
        "suppression",
        r"\bremoves? (?:[2-9]|two|three|both) suppression",
        "A test takes off one marker, so give each a line. To overrule, say suppression 0.",
    ),
    Doubt("wounds", r"\bwounds and (?:an?|\d|one|two) kill", ONE_AT_A_TIME),
    Doubt(
        "includ makes",
        r"\d,? including (?:the )?medic|\bmedic makes it \d",
        "Give the die as it fell. The medic's +1 is then counted.",
    ),
    Doubt(
        "them medics",
        r"^(?:two|three) of them$|^(?:\d|two) medics$",
        "Take them one at a time, and give a die by itself.",
    ),
)


def refuse_what_is_unclear(request: Request, line: Line, last: Action | None) -> None:
    typed = [squash(word) for word in line.words]
    if last and not last.pending and request.said.facts.keys() == {ROLL_ALL} and not (request.afresh or line.command):
        raise BadInput(last.no_roll_waits)
    if last and last.topic == "fire":
        _after_a_volley(request, typed, last, counts_men=_counts_men(line))
    if request.topic.name != "casualty":
        return
    hopes_for_it = "killed" in typed and {"back", "can", *HOPES} & set(typed)
    if (hopes_for_it or {"kia", "salvage"} <= set(typed)) and "outright" not in typed:
        raise BadInput("Was the impact more than double his armour? If so, say killed outright. If not, say dead.")
    if last and last.topic == "casualty":
        if "again" in typed and last.rolled and not is_another_man(last, request.said.facts):
            raise BadInput("Is that another man? If so, give him whole, as in saw wounded.")
        if "treatment" in last.pending and typed[-3:] == ["medic", "is", "dead"]:
            raise BadInput("If nobody can treat him as a medic, say no medic. If he himself has died, say dead.")
        if _may_correct_him(request.said, line.typed_keys, last):
            raise BadInput("Is that the same man? If so, undo him, and give him again as he is.")
    elif not line.command and _only_describes_him(request.said, line):
        raise BadInput("Is that a casualty? If so, say what has happened to him: hit, wounded or killed.")


def _after_a_volley(request: Request, typed: list[str], volley: Action, counts_men: bool) -> None:
    facts = request.said.facts
    is_unrostered = not volley.rolled and not volley.more["other"]
    if is_unrostered and counts_men and facts.keys() == {FIGURES} and not {"target", "at", "enemy"} & set(typed):
        count = facts[FIGURES]
        raise BadInput(f"Do they fire, or are they fired at? Say riflemen {count} or figures {count}.")
    if counts_men and facts.keys() == {RIFLEMEN} and _has_gunners(volley):
        raise BadInput("Does that count the gunners? Give those who fire small arms, as in riflemen 4.")
    is_alone = not {"just", "only", "alone"}.isdisjoint(typed)
    if facts.keys() == {SUPPORT} and ({"one", "1"} & set(typed) or (request.said.elsewhere and not is_alone)):
        [kind, *_] = facts[SUPPORT]
        raise BadInput(
            f"Alone, with the small arms, or not at all? Say just the {kind}, rifles and {kind}, or no {kind}."
        )
    if request.afresh and request.topic.name != "overrule":
        return
    if SUPPORT in facts and len(facts) == 2 and not is_alone and any(isinstance(question, Roll) for question in facts):
        raise BadInput(f"Give the dice in order, with no names. {volley.next[0] if volley.next else ''}".strip())
    is_a_state = facts and {question.name for question in facts} <= STATES
    if is_a_state and typed and typed[0] in OURS and "target" not in typed and request.tag is None:
        raise BadInput("Is that the firer or the target? Begin with its tag, or with target.")


def _counts_men(line: Line) -> bool:
    """As "5 men" and "5 are shooting" do, and "5 riflemen" does not."""
    is_a_bare_count = line.typed[-1:] in (("shooting",), ("firing",), ("see",)) and "riflemen" not in line.typed
    return is_a_bare_count or any(squash(word) in MEN for word in line.words)


def _has_gunners(volley: Action) -> bool:
    firer = volley.more["other"]
    return SUPPORT in volley.facts or bool(firer and any(figure["weapon"] for figure in firer["figures"]))


def _may_correct_him(said: Said, typed: list[str], casualty: Action) -> bool:
    """As in "sorry, he is killed", which would otherwise be another man."""
    renames_his_weapon = [question.name for question in said.facts] == ["carries"] and "was" in typed
    takes_back = any(question in casualty.facts and question.name != "aid" for question in said.withdrawn)
    says_no = typed[:1] == ["no"] and typed[1:2] != ["medic"]
    corrects = renames_his_weapon or takes_back or says_no or bool({"instead", *SECOND_THOUGHTS} & set(typed))
    return corrects and is_another_man(casualty, said.facts)


def _only_describes_him(said: Said, line: Line) -> bool:
    words = {squash(word) for word in line.words}
    is_a_description = {question.name for question in said.facts} <= {"carries", "worn", "power-armour"}
    return is_a_description and bool(words & JOINERS) and not words & {"hit", *HOPES}


def refuse_dice_out_of_order(line: Line, volley: Action) -> None:
    """Bare dice are the firer's first, so "the defender rolls 3" would be his quality die."""
    text = " ".join(line.typed).lower()
    if volley.rolled or next(iter(volley.pending), None) != "roll":
        return
    is_one_of_theirs = (
        len(line.words) == 1 and line.words[0].isdecimal() and re.search(r"\b(target|defender|he|his|they)\b", text)
    )
    one_comes_first = re.match(r"\D*\d+\D*(?:\b(?:i|we|my|firer|attacker|vs?|against)\b)\D*\d+\D+\d", text)
    if is_one_of_theirs or (one_comes_first and line.words.count("v") < 2):
        raise BadInput("Give the firer's dice first, and then the target's, as in 5 6 v 3.")
