"""The lines that ask about a squad or its last action, and must change nothing."""

from referee.games.request import Action, Curious, Request
from referee.games.stargrunt.grammar import MEN
from referee.games.stargrunt.subject import facts_of_a_man
from referee.games.stargrunt.verbs import Sentence
from referee.parse.english import is_supposed, what_is_asked
from referee.parse.line import Line
from rulesets.questions import BadInput
from rulesets.stargrunt.squad import Squad


def answer_in_general(line: Line, said: Sentence, squad: Squad | None, last: Action | None) -> None:
    """Those that name no action. `squad` and `last` are its tag's, or those in hand."""
    is_hit = any(word.key == "hit" for word in said.words)
    says_nothing = not (line.command or said.verb) and all(w.joins or w.key in (*MEN, "figures") for w in said.words)
    if says_nothing and said.subject and is_hit and not line.is_question:
        tag = said.subject
        raise BadInput(f"Who fires, or which figure is hit? Say blue1 fires at {tag}, or {tag} figure 2 8 v 4.")
    is_only_named = not line.tag and squad and not squad.waiting  # else it Reorganises
    if says_nothing and said.subject and (said.words or is_only_named):
        raise Curious("game", "status", said.subject)
    if said.subject:
        return
    of_a_man = facts_of_a_man(said.words) if line.is_question or said.verb == "recover" else set()
    asks_the_odds = line.is_question and of_a_man == {"hit"} and not said.verb  # as of a kill
    if last and ((says_nothing and said.words) or (asks_the_odds and last.topic in ("fire", "antiarmour"))):
        raise Curious("game", "why")
    has_a_casualty = is_hit or (squad and squad.waiting) or (last and not of_a_man)
    of_anyone = ("someone" in line.words and not has_a_casualty) or (line.is_question and "a" in line.words)
    if of_anyone and said.verb == "recover" and of_a_man <= {"carries"}:
        raise Curious("rule", "weapon", "recovery")


def check_it_is_so(name: str, said: Sentence, line: Line, tag: str) -> None:
    """Neither "is red1 suppressed?" nor "what if it were?" may make it so."""
    has_a_question_mark = "".join(line.words).endswith("?")
    if line.tag and not has_a_question_mark:
        return  # "red1: is shaken"
    sets_a_state = name in ("overrule", "casualty", "roster") or said.verb == "reorganise"
    asks_whether = what_is_asked(line.words, [tag]) and "a" not in line.words[:2]
    names_its_man = name == "casualty" and said.subject and facts_of_a_man(said.words) & {"hit", "treated"}
    if (name == "overrule" or names_its_man) and is_supposed(list(line.typed)) and not asks_whether:
        raise BadInput(f"Has that happened to {tag}? If so, say it plainly. To see how it stands, say status {tag}.")
    if (sets_a_state and asks_whether) or (name == "overrule" and has_a_question_mark):
        raise Curious("game", "status", tag)


def asks_about(last: Action, line: Line, request: Request) -> bool:
    """A question that names nothing new, as in "what are the odds for the saw?", starts no action."""
    same_facts = request.topic.name == last.topic and request.said.facts.items() <= last.facts.items()
    return line.is_question and same_facts and not (request.afresh or request.said.dice or request.said.withdrawn)
