"""A follow-up may name its target with no `at`, as "shoots the truck" and "the tank is moving" do."""

from referee.games.asl.follow import same_equipment
from referee.games.asl.reading.references import REFERENCES
from referee.games.request import Action
from referee.parse.english import ARTICLES
from referee.parse.words import VERB, Said, Word, word_at
from rulesets.asl.attack.target import PERSONNEL, RANGE, TARGET, TARGET_NAME
from rulesets.asl.attack.terrain import OF_TARGET
from rulesets.asl.pieces import names
from rulesets.asl.pieces.equipment import EQUIPMENT
from rulesets.asl.pieces.piece import Piece
from rulesets.asl.pieces.units import UNIT
from rulesets.questions import BadInput, squash

SHOOTING = ("fire", "fires", "fired", "shoot", "shoots", "shot")


def as_aimed(words: list[Word], said: Said, piece: Piece, action: Action) -> list[Word] | None:
    """The words with their target marked, if they would otherwise make it the firer or his equipment."""
    facts = said.facts
    if facts.keys() & {TARGET, TARGET_NAME}:
        return None
    verb = next((place for place, word in enumerate(words) if word.question is VERB), None)
    shoots = verb is not None and squash(words[verb].text) in SHOOTING
    if EQUIPMENT not in facts:
        squad = next((place for place, word in enumerate(words) if word.key in ("squad", "hs")), 0)
        is_placed = facts.keys() & {RANGE, *OF_TARGET} and word_at(words, squad - 1).key in ARTICLES
        is_the_object = is_placed and (verb is None or (shoots and verb < squad))
        return [*words[:squad], Word("at"), *words[squad:]] if is_the_object else None
    name = facts[EQUIPMENT][0]
    is_a_sort_of_vehicle = names.sort_of(name) in names.VEHICLE_SORTS
    is_vehicle = is_a_sort_of_vehicle or {counter.kind for counter in names.find(name)} == {"vehicle"}
    if UNIT in facts or not is_vehicle or same_equipment(piece.facts(), facts):
        return None
    if shoots and verb is not None:
        return [*words[: verb + 1], Word("at"), *words[verb + 1 :]]
    says_what_it_is = word_at(words, 0).key in ("its", "it", "thats")
    is_only_a_name = facts.keys() <= {EQUIPMENT, *REFERENCES} and not piece.vehicle
    if verb is None and (says_what_it_is or is_only_a_name) and is_aimed_at_a_vehicle(action):
        if piece.vehicle:
            raise BadInput(f"Is the {name} the firer or the target? For the target, say at {name}.")
        return [Word("old-target"), Word("at"), *(words[1:] if says_what_it_is else words)]
    aimed_at = action.facts.get(TARGET_NAME, [""])[0].lower()
    fits_the_target = aimed_at and set(names.find(name)) & set(names.find(aimed_at))
    is_the_target = name.lower() in aimed_at.split() or is_a_sort_of_vehicle or fits_the_target
    if verb is None and is_the_target and action.facts.keys() & {TARGET, TARGET_NAME}:
        return [Word("target") if word.text == name else word for word in words]
    return None


def is_aimed_at_a_vehicle(action: Action) -> bool:
    return action.facts.get(TARGET) == "vehicle" or action.facts.get(TARGET_NAME, [PERSONNEL])[0] != PERSONNEL


def refuse_either_gun(typed: list[str], action: Action) -> None:
    """With a Gun for its target, "the gun is in woods" could be either."""
    if " gun is " not in f" {' '.join(typed).lower()} " or {"my", "our", "target"} & set(typed):
        return
    name = action.facts.get(TARGET_NAME, [PERSONNEL])[0]
    if name != PERSONNEL and any(counter.kind != "vehicle" for counter in names.find(name)):
        raise BadInput("Which Gun is that? Say my gun, or say target.")
