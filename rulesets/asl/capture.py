"""What are the numbers when this unit uses that weapon, Gun or vehicle?"""

from fractions import Fraction
from typing import Any

from rulesets.asl import vehicle, weapon
from rulesets.asl.attack import ammunition, cases, declaration, firepower, phases, target, terrain
from rulesets.asl.attack.acquisition import BORE_SIGHTED
from rulesets.asl.attack.ammunition import AMMUNITION, ELITE_FORCE
from rulesets.asl.attack.declaration import Attack
from rulesets.asl.attack.target import FACING, RANGE, TARGET
from rulesets.asl.dice import EFFECT, ROLL
from rulesets.asl.pieces import piece
from rulesets.asl.pieces.corrections import CORRECTIONS, SNOW
from rulesets.asl.pieces.counters import GUN, Counter
from rulesets.asl.pieces.dates import DATE, THEATRE
from rulesets.asl.pieces.equipment import EQUIPMENT, as_printed, describe, equipment
from rulesets.asl.pieces.nations import NATION, OWNER, Nation
from rulesets.asl.pieces.units import CLASS, SMC, UNIT, Unit, inexperienced, unit
from rulesets.asl.use import penalty
from rulesets.asl.use.conditions import (
    BERSERK,
    BROKEN,
    CE,
    CX,
    IFE,
    MODE,
    NIGHT,
    PINNED,
    SHOCKED,
    SHORTAGE,
    STUNNED,
    WINTER,
)
from rulesets.asl.use.driving import START
from rulesets.asl.use.firing import Firing
from rulesets.asl.use.leadership import LEADER_PINNED
from rulesets.asl.use.manning import FIRES
from rulesets.asl.use.repair import REPAIR
from rulesets.asl.use.whose import Whose, likely_owners, likely_user, whose
from rulesets.asl.weapon import AGAIN, Used
from rulesets.house import HOUSE
from rulesets.questions import BadInput, Facts, Flag, Question, counted, without
from rulesets.reasons import Refusal, Why
from rulesets.ruling import Ruling
from rulesets.situation import BRIEFLY, ROLL_ALL, Situation
from rulesets.topic import Topic

COMPARE = Flag("compare comparison", "Compare every kind of user")
USERS = {
    "Crew": ("infantry-crew",),
    "Squad": ("squad",),
    "HS": ("hs",),
    "Hero": ("hero",),
    "Two SMC": ("leader", "leader"),
    "Leader": ("leader",),
}
CREWS = {
    "Vehicle crew": ("vehicle-crew",),
    "Infantry crew": ("infantry-crew",),
    "Squad or HS": ("squad",),
    "Two heroes": ("hero", "hero"),
    "Two SMC": ("leader", "leader"),
    "Lone SMC": ("leader",),
}
RELATIONS = {"captured": "captured", "own": "its own", "ally": "an ally's", "waived": "no penalty for capture"}
DICE = (ROLL, EFFECT, START, REPAIR, ROLL_ALL)


def capture(situation: Situation, ruling: Ruling) -> None:
    owners = likely_owners(situation)
    counter = equipment(situation, owners)
    nation = likely_user(situation, counter)
    if situation.ask(COMPARE):
        ruling.compared = compare(situation.facts, counter, nation)
    # A comparison needs no unit, and then the rest of the ruling is a crew's.
    crew = next(iter(users_of(counter).values())) if ruling.compared else None
    user = unit(situation, nation, otherwise=crew)
    relation = whose(situation, user, counter)
    ruling.understood = f"{user}, {describe(counter)}: {RELATIONS[relation.relation]}"
    situation.assumed += as_printed(counter)
    if relation.why and not relation.captured:
        situation.remark(*relation.why)
    if situation.get(BROKEN):
        ruling.things = [piece.piece(situation, counter, owners).unacquired()]
        fix = "Rally it first. If it is the weapon that broke, say malfunctioned."
        raise Refusal("A broken unit cannot use it", Why("a broken unit does not attack", "A10.4"), fix)
    if piece.is_wreck(situation):
        ruling.things = [piece.piece(situation, counter, owners).unacquired()]
        raise vehicle.wreck()

    if counter.kind == "vehicle":
        used = vehicle.crew(situation, ruling, user, counter, relation, owners)
    else:
        used = _carried(situation, ruling, user, counter, relation, owners)
    ruling.verdict, ruling.things = used.verdict, [used.piece]
    if used.attack and used.attack.described:
        ruling.understood += _aimed(used.attack)
        if not used.rolled and not ruling.compared and not situation.ask(BRIEFLY):
            ruling.variants = other_rounds(situation.facts, used.attack)


def _carried(
    situation: Situation, ruling: Ruling, user: Unit, counter: Counter, relation: Whose, owners: list[Nation]
) -> Used:
    before = piece.piece(situation, counter, owners)
    ruling.things = [before]
    steps = penalty.steps(user, counter, relation)
    if len(steps) > len(penalty.for_capture(user, counter, relation)):
        ruling.understood += " and non-qualified" if relation.captured else ", but non-qualified"
    said_class = CLASS in situation or len(user.classes) == 1
    if counter.kind in GUN and not counter.sw and said_class and inexperienced(situation, user):
        situation.remark("Inexperience lowers the B# of a SW, not of a Gun", "A19.32", "reading")
    return weapon.use(situation, ruling, Firing(user, counter, relation, steps, situation.ask(PINNED)), before)


def _aimed(attack: Attack) -> str:
    shell = f"{attack.round.name} " if attack.round and attack.weapon.kind in (*GUN, "light mortar") else ""
    hexes = "" if attack.hexes is None else f", {counted(attack.hexes, 'hex', 'es')}"
    return f"; {shell}at {attack.target}{hexes}"


def users_of(counter: Counter) -> dict[str, tuple[str, ...]]:
    return CREWS if counter.kind == "vehicle" else USERS


def compare(facts: Facts, counter: Counter, nation: Nation | None) -> dict[str, Ruling]:
    """The same equipment, in the same conditions, with each kind of user. In an attack, the best comes first."""
    facts = without(facts, COMPARE, *DICE) | {BRIEFLY: True}
    named = unit(Situation(facts), nation) if UNIT in facts else None
    if named and named.nation:
        facts.setdefault(NATION, named.nation.name)
    if named and len(named.classes) == 1 and named.classes[0]:
        facts.setdefault(CLASS, named.classes[0])
    # SMC who were named with a MMC stay with each MMC.
    escort = tuple(word for word in facts[UNIT] if word in SMC) if named and named.mmc else ()

    def with_user(words: tuple[str, ...]) -> Facts:
        if named and words == (named.mmc,):
            return facts
        others = facts if counter.kind == "vehicle" or words == ("squad",) else without(facts, firepower.EXTRA_FP)
        return others | {UNIT: words if words[0] in ("hero", "leader") else words + escort}

    rulings = {label: CAPTURE.rule(with_user(words)) for label, words in users_of(counter).items()}
    if not target.describes_attack(Situation(facts)):
        return rulings
    return dict(sorted(rulings.items(), key=lambda item: _merit(item[1]), reverse=True))


def _merit(ruling: Ruling) -> tuple[object, ...]:
    def odds(key: str) -> Fraction:
        return ruling.odds.get(key, Fraction())

    breaks = odds("malfunction") + odds("removed")
    return ruling.allowed, odds("kill"), odds("effect"), odds("hit"), -breaks, odds("keeps_rof")


def other_rounds(facts: Facts, attack: Attack) -> dict[str, dict[str, Fraction]]:
    """The odds of a kill with each of a Gun's rounds, through each facing."""
    if not (attack.weapon.kind in ("Gun", "RCL") and attack.target.kind == "afv" and attack.target.counter):
        return {}
    if attack.method != "vehicle" or not attack.hexes:
        return {}
    facts = without(facts, *DICE) | {BRIEFLY: True}
    table: dict[str, dict[str, Fraction]] = {}
    for name in ammunition.against_armour(attack.weapon):
        for facing in ("front", "side", "rear"):
            try:
                other = CAPTURE.rule(facts | {AMMUNITION: name, FACING: facing})
            except BadInput:
                break  # such as a round whose Depletion Number goes by a month that was not given
            if "kill" not in other.odds:
                break
            table.setdefault(name, {})[facing] = other.odds["kill"]
    return table


OF_USER: tuple[Question[Any], ...] = (NATION, UNIT, CLASS)
OF_EQUIPMENT: tuple[Question[Any], ...] = (OWNER, EQUIPMENT, *CORRECTIONS, piece.DEPLETIONS, piece.WHOSE)
OF_WEAPON: tuple[Question[Any], ...] = (
    *piece.STATES.values(),
    piece.STATE,
    piece.LOW_AMMO,
    piece.OUT_OF,
    piece.ACQUIRED,
)
OF_VEHICLE: tuple[Question[Any], ...] = (piece.BOGGED, piece.IMMOBILIZED, piece.WRECKED, piece.SCROUNGED, CE, FIRES)
OF_FIRE: tuple[Question[Any], ...] = (MODE, IFE, AMMUNITION, SHORTAGE, ELITE_FORCE, WINTER, SNOW, THEATRE)
CONDITIONS: tuple[Question[Any], ...] = (PINNED, LEADER_PINNED, BROKEN, BERSERK, SHOCKED, STUNNED, CX, NIGHT)

CAPTURE = Topic(
    "capture",
    capture,
    (
        *(*OF_USER, *OF_EQUIPMENT, *OF_WEAPON, *OF_VEHICLE, *OF_FIRE, *CONDITIONS),
        *(BORE_SIGHTED, *declaration.QUESTIONS, *phases.QUESTIONS, *terrain.OF_FIRER, *target.QUESTIONS),
        *(*terrain.OF_TARGET, AGAIN, COMPARE, ROLL_ALL, TARGET, RANGE, *firepower.QUESTIONS, *cases.QUESTIONS),
        *(DATE, HOUSE, ROLL, EFFECT, START, REPAIR),
    ),
    {
        "to_hit": "TH#",
        "needs": "Needs",
        "to_hit_drm": "To Hit DRM",
        "depletion": "Depletion",
        "firepower": "FP",
        "ift_drm": "IFT DRM",
        "to_kill_hull": "TK# hull",
        "to_kill_turret": "TK# turret",
        "low_ammo": "Low Ammo",
        "breakdown": "B#",
        "removal": "X#",
        "rof": "ROF",
        "mg_breakdown": "MG B#",
        "may_fire": "May fire",
        "mp": "MP",
        "start_drm": "Start drm",
        "location": "Strikes",
    },
    {
        "hit": "hit",
        "critical": "Critical Hit",
        "effect": "effect",
        "kill": "kill",
        "depleted": "no such round",
        "cowers": "cowers",
        "low_ammo": "Low Ammo",
        "malfunction": "malfunction",
        "removed": "removed",
        "keeps_rof": "keeps ROF",
        "repaired": "repaired",
        "repair_eliminates": "eliminated in repair",
        "moves": "start: moves",
        "stalls": "start: stalls",
        "bogs": "start: bogs",
    },
)
