"""What are the numbers when this unit uses that weapon, Gun or vehicle?"""

from rulesets.asl import conditions, penalty, shot, vehicles
from rulesets.asl.conditions import AMMUNITION, IFE, MODE, ROLL, STATE
from rulesets.asl.counters import GUN, Counter
from rulesets.asl.equipment import EQUIPMENT, PRINTED, as_printed, equipment
from rulesets.asl.firing import Firing
from rulesets.asl.nations import DATE, NATION, OWNER
from rulesets.asl.repair import REPAIR
from rulesets.asl.units import CLASS, UNIT, Unit, inexperienced, unit
from rulesets.asl.vehicle_weapons import FIRES
from rulesets.asl.vehicles import START
from rulesets.asl.whose import WHOSE, whose
from rulesets.house import HOUSE
from rulesets.questions import Facts, Flag, without
from rulesets.ruling import Refusal, Ruling, Why
from rulesets.situation import ROLL_ALL, Situation
from rulesets.topic import Topic

COMPARE = Flag("compare", "Compare every kind of user")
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


def capture(situation: Situation, ruling: Ruling) -> None:
    own = situation.facts.get(WHOSE) == "own"
    counter = equipment(situation, situation.facts.get(NATION) if own else None)
    if situation.ask(COMPARE):
        ruling.compared = compare(situation.facts, counter)
        if UNIT not in situation:
            ruling.forget(UNIT)
            situation.facts[UNIT] = next(iter(users_of(counter).values()))
    user = unit(situation, counter.owner if own else None)
    relation = whose(situation, user, counter)
    ruling.understood = f"{user}, {describe(counter)}: {RELATIONS[relation.relation]}"
    situation.assumed += as_printed(counter)
    if relation.why and not relation.captured:
        ruling.note(relation.why)
    with ruling.refusable():
        if situation.get(conditions.BROKEN):
            fix = "Rally it first. If it is the weapon that broke, say malfunctioned."
            raise Refusal("A broken unit cannot use it", Why("a broken unit does not attack", "A10.4"), fix)
        if counter.kind == "vehicle":
            vehicles.man(situation, ruling, user, counter, relation)
        else:
            _weapon(situation, ruling, Firing(user, counter, relation, penalty.steps(user, counter, relation)))
    _spend(situation, ruling, counter)


def _weapon(situation: Situation, ruling: Ruling, firing: Firing) -> None:
    user, weapon = firing.user, firing.weapon
    if len(firing.steps) > firing.whose.captured:
        ruling.understood += " and non-qualified" if firing.whose.captured else ", but non-qualified"
    for why in penalty.remarks(user, weapon):
        ruling.note(why)
    if firing.hero_on_heavy_gun:
        ruling.remark("a hero fires a Gun over 82mm once a Game Turn, in defensive fire", "A15.23")
    if weapon.kind in GUN and _said_inexperienced(situation, user):
        ruling.remark("Inexperience lowers the B# of a SW, not of a Gun", "A19.32", "reading")
    shot.use(situation, ruling, firing)


def _said_inexperienced(situation: Situation, user: Unit) -> bool:
    return (CLASS in situation or len(user.classes) == 1) and inexperienced(situation, user)


def _spend(situation: Situation, ruling: Ruling, counter: Counter) -> None:
    """A follow-up starts from the weapon as the dice left it, without those dice or that shot's fire mode."""
    ruling.forget(START, REPAIR, COMPARE)
    if ROLL in situation.dice_used and ROLL not in ruling.pending:
        ruling.forget(ROLL, MODE, AMMUNITION)
    if ruling.refused:
        ruling.forget(MODE, IFE, FIRES)
    ruling.live = counter.kind == "vehicle" or (situation.facts | ruling.after).get(STATE) != "removed"


def describe(counter: Counter) -> str:
    plain = counter.is_sw or counter.kind == "vehicle" or not counter.type
    return counter.title if plain else f"{counter.title} ({counter.gun_size} {counter.type})"


def users_of(counter: Counter) -> dict[str, tuple[str, ...]]:
    return CREWS if counter.kind == "vehicle" else USERS


def compare(facts: Facts, counter: Counter) -> dict[str, Ruling]:
    """The same equipment, in the same conditions, with each kind of user."""
    facts = without(facts, COMPARE, ROLL, START, REPAIR, ROLL_ALL)
    named = unit(Situation(facts)) if UNIT in facts else None
    if named and len(named.classes) == 1 and named.classes[0]:
        facts.setdefault(CLASS, named.classes[0])
    return {label: CAPTURE.rule(facts | {UNIT: words}) for label, words in users_of(counter).items()}


CAPTURE = Topic(
    "capture",
    capture,
    (
        *(NATION, UNIT, CLASS, OWNER, EQUIPMENT),
        *PRINTED.values(),
        *conditions.STATES.values(),
        *(WHOSE, vehicles.CE, FIRES),
        *(MODE, IFE, AMMUNITION, conditions.SHORTAGE, conditions.LOW_AMMO, conditions.WINTER),
        *(conditions.PINNED, conditions.BROKEN, conditions.CX, conditions.NIGHT, STATE, COMPARE, ROLL_ALL),
        *(conditions.TARGET, conditions.RANGE, conditions.DRM, DATE, HOUSE, ROLL, START, REPAIR),
    ),
    {
        "low_ammo": "Low Ammo",
        "breakdown": "B#",
        "removal": "X#",
        "rof": "ROF",
        "to_hit_drm": "To Hit DRM",
        "red_to_hit": "Red TH#",
        "to_hit": "TH#",
        "needs": "Needs",
        "repairable": "Repair",
        "mg_breakdown": "MG B#",
        "may_fire": "May fire",
        "mp": "MP",
        "red_mp": "Red MP",
        "start_drm": "Start drm",
        "hit": "Hit",
        "keeps_rof": "Keeps ROF",
        "weapon": "Weapon",
        "start": "Start",
        "repair_eliminates": "Eliminated",
    },
)
