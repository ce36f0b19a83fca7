"""What an ASL line keeps from the piece on the table, and from its last action."""

from typing import Any

from referee.games.asl.reading.grammar import IMPLIED_ELITE, INHERENT, NEW_TARGET
from referee.games.asl.reading.references import ALONE, INSTEAD, JOINS, OF_FIRER, REFERENCES, THAT_ONE
from referee.games.asl.reading.signed import MORE_DRM
from referee.games.request import Action, Request, Start, read_action
from referee.kept.things import Table, frozen
from referee.parse.words import Said
from rulesets.asl.attack import cases, firepower, target, terrain
from rulesets.asl.attack.ammunition import AMMUNITION, ELITE_FORCE
from rulesets.asl.attack.cases import DRM
from rulesets.asl.attack.phases import LOS_MP, MOTION
from rulesets.asl.attack.target import PERSONNEL, RANGE, TARGET, TARGET_NAME
from rulesets.asl.capture import COMPARE, OF_USER
from rulesets.asl.dice import EFFECT, ROLL
from rulesets.asl.pieces import names
from rulesets.asl.pieces.corrections import CORRECTIONS, FIREPOWER, TO_KILL
from rulesets.asl.pieces.counters import MORTAR, by_identity
from rulesets.asl.pieces.dates import DATE
from rulesets.asl.pieces.equipment import EQUIPMENT, fits
from rulesets.asl.pieces.nations import NATION, NATIONS, OWNER
from rulesets.asl.pieces.piece import ACQUIRED, ACQUIRED_ON, DEPLETIONS, OUT_OF, PIECE_FACTS, STATE, WHOSE, Piece
from rulesets.asl.pieces.units import CLASS, LEADERS, SMC, UNIT, meanings_for, strengths
from rulesets.asl.use.conditions import CX, IFE, MODE, NIGHT, PINNED, WINTER
from rulesets.asl.use.manning import FIRES
from rulesets.asl.use.repair import REPAIR
from rulesets.asl.weapon import AGAIN, ROF_LOST
from rulesets.house import HOUSE
from rulesets.questions import BadInput, Facts, Roll, only, without
from rulesets.situation import ROLL_ALL

ACQUISITION = (ACQUIRED, ACQUIRED_ON)
TURNS = (cases.TURNED, cases.HULL_TURNED)
SPENT = (MODE, IFE, AMMUNITION, *TURNS)  # by a shot
OF_TARGET = (TARGET, *target.QUESTIONS, *terrain.OF_TARGET, LOS_MP, DRM)
OF_EFFECT = (EFFECT, TARGET_NAME, target.TARGET_OWNER, target.ARMOUR, target.FACING, TO_KILL, FIREPOWER)
OF_AIM = (*OF_TARGET, *TURNS)  # these go with the target, even before a shot spends them
OF_SHOT = (*OF_AIM, *SPENT, RANGE, MORE_DRM)
COVER = {terrain.GROUND, terrain.HEXSIDE, terrain.HOLE}
LASTING = (NIGHT, WINTER, CX, PINNED, DATE, HOUSE)  # from taking a weapon to using it


def kept_piece(table: Table, tag: str) -> Piece | None:
    thing = table.thing("piece", tag)
    return Piece(**frozen(thing.data)) if thing else None


def last_action(table: Table, tag: str) -> Action | None:
    return read_action(table, tag, "asl", *PIECE_FACTS, ROF_LOST)


def begin(request: Request, table: Table) -> Start:
    said = request.said._replace(facts=dict(request.said.facts))  # a copy, for the steps below to settle
    held, action = ({}, None) if request.tag is None or request.afresh else _as_it_stands(table, request)
    if action and EQUIPMENT in said.facts and _keeps_the_attack(held, said.facts):
        return Start(_merged(_in_its_place(held, action, said.facts, request), said))
    if EQUIPMENT in said.facts:
        lasting = _lasting(action, held, said.facts) if action else {}
        return Start(_merged(_named_again(held, said.facts, request) | lasting, said))
    if not (held or action):
        return Start(_merged({}, said))
    if action and action.topic == request.topic.name and carries_on(action, request):
        # The dice are one user's, so a comparison has had its say.
        rolling = without(action.facts, COMPARE) if UNIT in action.facts else action.facts
        return Start(_merged(rolling, said), follows=True)
    old = _changed_user(held | (conditions(action, request.topic.name) if action else {}), said.facts)
    if AGAIN in said.facts:
        old = without(old, *TURNS)  # even if the last shot's dice were never given
    if action and _was_forbidden(action) and said.facts and said.facts.keys() <= {STATE, REPAIR}:
        old = without(old, RANGE, *OF_AIM)  # a shot that is forbidden has no bearing on a repair
    if action and ACQUIRED.name in action.typed and not action.rolled:
        old |= only(action.facts, ACQUIRED)  # it was just said of this shot, whoever fires it
    facts = _merged(_changed_target(old, said.facts), said)
    return Start(facts, follows=bool(action))


def _as_it_stands(table: Table, request: Request) -> tuple[Facts, Action | None]:
    """The piece's facts, or those of the one that it stands in for. One only asked about is known by its action."""
    tag = request.other or request.tag or ""
    piece, action = kept_piece(table, tag), last_action(table, tag)
    if not action:
        return piece.facts() if piece else {}, None
    held = piece.facts() if piece else only(action.facts, *PIECE_FACTS)
    if action.topic == request.topic.name:
        held = without(held, *OF_USER) | only(action.facts, *OF_USER)
    return held, action


def conditions(action: Action, next_topic: str) -> Facts:
    """What the next action keeps of this one."""
    if action.topic != next_topic:
        return only(action.facts, *LASTING)
    rolls = [question for question in action.facts if isinstance(question, Roll)]
    facts = without(action.facts, *PIECE_FACTS, *rolls, AGAIN, COMPARE)
    if ROLL in action.facts and action.allowed:
        return without(facts, *SPENT) | {ROF_LOST: action.values.get("keeps_rof") is False}
    # A way of firing that was tried as a follow-up, and refused, does not stick.
    refused = _was_forbidden(action) and EQUIPMENT.name not in action.typed
    return without(facts, *(question for question in SPENT if refused and question.name in action.typed))


def _was_forbidden(action: Action) -> bool:
    """Before it came to the weapon's numbers."""
    return not action.allowed and "breakdown" not in action.values


def carries_on(action: Action, request: Request) -> bool:
    """Whether the line finishes the action whose dice have begun to fall."""
    said = request.said
    if request.only_dice:
        return bool(action.pending)
    if said.facts.keys() == {ROLL_ALL} and action.pending:
        return True
    awaits_effect = action.values.get("hit") and ("effect" in action.pending or EFFECT not in action.facts)
    another_target = TARGET_NAME in said.facts and TARGET_NAME in action.facts
    return bool(awaits_effect and said.facts and said.facts.keys() <= {*OF_EFFECT} and not another_target)


def _named_again(held: Facts, new: Facts, request: Request) -> Facts:
    """A piece stays what it is under any name. Other equipment starts in the same hands."""
    names_user = NATION in new or UNIT in new
    if (request.tag or may_be_in_hand(new)) and (same := same_equipment(held, new)):
        new[EQUIPMENT] = same
        return _changed_user(held, new)
    return {} if names_user else only(held, *OF_USER)


def _lasting(action: Action, held: Facts, new: Facts) -> Facts:
    """In "fires the ATR at a tank", the unit that has just Recovered it is still CX, and it is still night."""
    is_the_same = not new.keys() & {NATION, UNIT} and same_equipment(held, new)
    return only(action.facts, *LASTING) if is_the_same and action.topic == "seize" else {}


def may_be_in_hand(new: Facts) -> bool:
    """With a user of its own, equipment is another piece, unless it is just "the gun"."""
    return (THAT_ONE in new and new.keys().isdisjoint(CORRECTIONS)) or not new.keys() & {NATION, UNIT}


def _keeps_the_attack(held: Facts, new: Facts) -> bool:
    """As in "B11 on that gun" and "turn the gun one hexspine", which name no other target."""
    adds_to_it = new.keys() - {EQUIPMENT, OWNER, *REFERENCES} and not new.keys() & {TARGET, TARGET_NAME}
    return bool(INSTEAD in new or (adds_to_it and same_equipment(held, new))) and not new.keys() & {NATION, UNIT}


def _in_its_place(held: Facts, action: Action, new: Facts, request: Request) -> Facts:
    """As in "what about the HMG?": the same attack, and the same owner if he has one."""
    owner = NATIONS.get(held.get(OWNER, ""))
    if owner and names.find(new[EQUIPMENT][0], owner):
        new.setdefault(OWNER, owner.name)
    attack = conditions(action, request.topic.name)
    if not same_equipment(held, new):
        attack = without(attack, *SPENT, FIRES, ROF_LOST)
    return _changed_target(_named_again(held, new, request) | attack, new)


def same_equipment(held: Facts, new: Facts) -> Any:
    """The counters that both may be, if there are any."""
    if EQUIPMENT not in held or new.get(OWNER, held.get(OWNER)) != held.get(OWNER, new.get(OWNER)):
        return None
    owner = NATIONS.get(new.get(OWNER) or held.get(OWNER) or "")
    is_of_sort = names.SORTS.get(names.sort_of(new[EQUIPMENT][0]))
    is_the_gun = THAT_ONE in new and new[EQUIPMENT][0].lower() == "gun"
    if is_the_gun and any(by_identity(identity).machine_gun for identity in held[EQUIPMENT][1]):
        return held[EQUIPMENT]
    if is_of_sort and any(is_of_sort(by_identity(identity)) for identity in held[EQUIPMENT][1]):
        return held[EQUIPMENT]  # "the gun"
    try:
        before, now = ({counter.identity for counter in fits(facts[EQUIPMENT], owner, False)} for facts in (held, new))
    except BadInput:
        return held[EQUIPMENT] if held[EQUIPMENT][0].lower() == new[EQUIPMENT][0].lower() else None
    if not before & now:
        return None
    return held[EQUIPMENT] if before <= now else new[EQUIPMENT]


def _changed_user(old: Facts, new: Facts) -> Facts:
    if new.get(NATION, old.get(NATION)) != old.get(NATION, new.get(NATION)):
        return without(old, *OF_USER, WHOSE, ELITE_FORCE, *ACQUISITION, firepower.EXTRA_FP, firepower.EXTRA_RANGE)
    mmc = tuple(word for word in old.get(UNIT, ()) if word not in SMC)
    is_smc = UNIT in new and set(new[UNIT]) <= set(SMC if new.get(JOINS) else LEADERS)
    if is_smc and mmc and ALONE not in new:
        new[UNIT] = (*mmc, *new[UNIT])
        return old
    if UNIT in new and new[UNIT] == _as_sizes(old, mmc) and CLASS not in new:
        new[UNIT] = old[UNIT] if INHERENT in new else mmc  # "the squad" is still the 4-6-8
    if UNIT in new and new[UNIT] != old.get(UNIT):
        old = without(old, CX, PINNED) if ALONE in new else old  # the MMC's
        return without(old, CLASS, *ACQUISITION, firepower.EXTRA_FP, firepower.EXTRA_RANGE)
    if CLASS in new and UNIT in old and UNIT not in new:
        # The new class takes the place of the one that strength factors implied.
        return old | {UNIT: _as_sizes(old, old[UNIT])}
    return old


def _as_sizes(facts: Facts, counters: tuple[str, ...]) -> tuple[str, ...]:
    """With a size in place of strength factors."""
    nation = NATIONS.get(facts.get(NATION, ""))
    return tuple(dict.fromkeys(next((row.size for row in meanings_for(nation, word)), word) for word in counters))


def _changed_target(old: Facts, new: Facts) -> Facts:
    """Another target takes none of the last one's description, though the range stays."""
    if new.get(NEW_TARGET):
        same_kind = {} if new.keys() & {TARGET, TARGET_NAME} else only(old, TARGET, TARGET_NAME, target.TARGET_OWNER)
        return without(old, *OF_AIM, *ACQUISITION) | same_kind
    was, now = _kind_of_target(old), _kind_of_target(new)
    only_named = was == "vehicle" and now not in (None, "infantry")
    is_another_hex = TARGET_NAME in new and RANGE in old and new.get(RANGE, old[RANGE]) != old[RANGE]
    if is_another_hex and _is_a_mortar(old) and NEW_TARGET not in new:
        return without(old, *OF_AIM, *ACQUISITION)  # its acquisition is on the hex
    if was and now and (was != now or TARGET_NAME in new) and not (only_named or NEW_TARGET in new):
        return without(old, *OF_AIM)
    if new.get(terrain.GROUND) == "Open Ground":
        return without(old, terrain.HEXSIDE, terrain.HOLE, terrain.TEM)
    return without(old, terrain.TEM) if new.keys() & COVER else old


def _is_a_mortar(facts: Facts) -> bool:
    return any(by_identity(identity).kind in MORTAR for identity in facts.get(EQUIPMENT, ("", ()))[1])


def _kind_of_target(facts: Facts) -> str | None:
    name = facts.get(TARGET_NAME, [None])[0]
    kind = "infantry" if name == PERSONNEL else name or facts.get(TARGET)
    return None if kind == "area" else kind


def _merged(old: Facts, said: Said) -> Facts:
    new = said.facts
    facts = said.over(without(old, ACQUIRED_ON) if ACQUIRED in new else old, HOUSE, DEPLETIONS)
    if (old.get(STATE), new.get(STATE)) == ("removed", "malfunctioned"):
        facts[STATE] = "removed"  # there is nothing to repair
    if OUT_OF in old and OUT_OF in new:
        facts[OUT_OF] = tuple(dict.fromkeys(old[OUT_OF] + new[OUT_OF]))
    if FIRES in new and AMMUNITION not in new:
        facts = without(facts, AMMUNITION)  # it was the other weapon's
    if MORE_DRM in new:
        facts[DRM] = DRM.read(f"{facts.get(DRM, 0) + new[MORE_DRM]:+}")
    if IMPLIED_ELITE in new and ELITE_FORCE not in said.withdrawn:
        facts[ELITE_FORCE] = True
    if UNIT in said.withdrawn and (mmc := tuple(word for word in old.get(UNIT, ()) if word not in SMC)):
        facts.setdefault(UNIT, mmc)  # "no leader"
    if terrain.IN_SMOKE in said.withdrawn:
        facts = without(facts, terrain.FROM_SMOKE)
        if facts.get(AMMUNITION) == "smoke":
            del facts[AMMUNITION]
    if terrain.GROUND in said.withdrawn and terrain.GROUND not in old:
        facts = without(facts, terrain.HINDRANCE)  # "no grain", after "through grain"
    if terrain.TEM in said.withdrawn and terrain.TEM not in old and old.keys() & COVER:
        facts[terrain.TEM] = 0  # "no tem", after "in woods"
    if MOTION in new and OF_FIRER not in new and _only_the_target_is_a_vehicle(facts):
        facts = without(facts, MOTION) | {target.MOVING: "moving"}
    if INHERENT in new:
        facts |= _inherent_firepower(facts)
    if target.MOVING in said.withdrawn or new.get(target.MOVING) == "still":
        facts = without(facts, target.FFNAM, target.FFMO, target.HAZARDOUS)
    return without(facts, MORE_DRM, NEW_TARGET, IMPLIED_ELITE, INHERENT, *REFERENCES)


def _only_the_target_is_a_vehicle(facts: Facts) -> bool:
    if EQUIPMENT not in facts or _kind_of_target(facts) in (None, "infantry"):
        return False
    return all(counter.kind != "vehicle" for counter in fits(facts[EQUIPMENT], NATIONS.get(facts.get(OWNER, "")), True))


def _inherent_firepower(facts: Facts) -> Facts:
    """The first two of a MMC's strength factors."""
    for word in facts.get(UNIT, ()):
        if word in strengths():
            own, hexes, _ = map(int, word.split("-"))
            return {firepower.EXTRA_FP: own, firepower.EXTRA_RANGE: hexes}
    raise BadInput("What is the unit's own firepower? Give its strength, as in 467, or say extra-fp 4.")
