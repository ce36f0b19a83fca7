"""A follow-up may correct what was said before. Where it could as well be something new, it is asked about."""

from referee.games.asl import follow
from referee.games.asl.aiming import is_aimed_at_a_vehicle
from referee.games.request import Action, Request
from referee.parse.english import SECOND_THOUGHTS
from referee.parse.line import Line
from referee.parse.words import Said
from rulesets.asl.attack import terrain
from rulesets.asl.dice import ROLL
from rulesets.asl.pieces.equipment import EQUIPMENT
from rulesets.asl.weapon import AGAIN
from rulesets.questions import BadInput


def refuse_if_it_corrects(line: Line, request: Request, action: Action) -> None:
    if _may_correct_his_place(line, request.said, action):
        raise BadInput("Is that where the firer is, or the target? Say from woods, or say target in woods.")
    if _may_correct_the_shot(line, request, action):
        raise BadInput("Does that change the shot that was rolled? If so, undo its dice. If not, begin with again.")


def is_a_second_thought(line: Line) -> bool:
    typed = line.typed_keys
    return not SECOND_THOUGHTS.isdisjoint(typed) or "was" in typed[:2] or typed[:2] == ["my", "bad"]


def _may_correct_his_place(line: Line, said: Said, action: Action) -> bool:
    """As in "no, he's in woods", straight after "from a building"."""
    typed = set(line.typed_keys)
    takes_it_back = is_a_second_thought(line) or bool(typed & {"no", "nah", "never"})
    if "target" in typed:
        return False
    if said.facts.keys() == {terrain.GROUND, terrain.EMPLACED}:
        return is_aimed_at_a_vehicle(action)  # which is never Emplaced
    return said.facts.keys() == {terrain.GROUND} and action.typed == (terrain.PLACE.name,) and takes_it_back


def _may_correct_the_shot(line: Line, request: Request, action: Action) -> bool:
    """As in "sorry, range 5", which would otherwise be the next shot."""
    facts = request.said.facts
    is_rolled = action.topic == request.topic.name == "capture" and ROLL in action.facts and action.allowed
    is_of_the_shot = not facts.keys().isdisjoint(follow.OF_SHOT) and facts.keys().isdisjoint((EQUIPMENT, AGAIN, ROLL))
    return is_rolled and is_of_the_shot and is_a_second_thought(line) and not follow.carries_on(action, request)
