"""A GMS, IAVR, plasma gun, AGL or MLP at a vehicle (pp.30-31, 37-40), from the roll to hit to the damage."""

from collections import defaultdict
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from rulesets.odds import Odds, evenly
from rulesets.questions import Answer, BadInput, Option, Question, Roll, counted, one_of, whole
from rulesets.reasons import Why
from rulesets.ruling import Ruling
from rulesets.situation import ROLL_ALL, Choice, Missing, Situation
from rulesets.stargrunt import dice
from rulesets.stargrunt.described import SQUAD, cover, with_quality
from rulesets.stargrunt.dice import call
from rulesets.stargrunt.firing import firers
from rulesets.stargrunt.firing.fire_dice import RANGE, range_die, support_die
from rulesets.stargrunt.firing.volley import RANGE_ROLL
from rulesets.stargrunt.impact import IMPACT, effect
from rulesets.stargrunt.squad import Squad
from rulesets.stargrunt.tables import COVER, QUALITY, SUPPORT, SUPPORT_WEAPONS, SupportWeapon
from rulesets.topic import Topic

SYSTEMS = (Answer(6, "basic", "Basic"), Answer(8, "enhanced", "Enhanced"), Answer(10, "superior", "Superior"))
JAMMERS = (Answer(4, "none no", "None"), *SYSTEMS)
GRADES = {answer.value: answer.word for answer in JAMMERS}

CLASS: Option[int] = Option("armour", "What is its front armour class (0 for none)?", whole(0, 5), "2")
ECM: Option[int] = Option("ecm", "What ECM has it?", one_of(JAMMERS), "basic", *JAMMERS, write=GRADES.__getitem__)
GUIDANCE: Option[int] = Option(
    "guidance",
    "Which guidance has the missile?",
    one_of(SYSTEMS),
    "enhanced",
    *(answer._replace(label=f"{answer.label} guidance") for answer in SYSTEMS),
    default=8,
    assumed="enhanced guidance",
    write=GRADES.__getitem__,
)
FACING: Question[str] = Question(
    "facing",
    "Which face is struck?",
    Answer("front", "front frontal"),
    Answer("side", "side flank", "Its side, rear or top"),
    Answer("rear", "rear"),
    Answer("top", "top"),
    default="front",
    assumed="its front",
)
SUSPENSION: Question[str] = Question(
    "suspension",
    "What does it run on?",
    Answer("tracked", "tracked tracks", "Tracks"),
    Answer("military", "military-wheels military-wheeled", "Military wheels"),
    Answer("civilian", "civilian civilian-wheels", "Civilian wheels"),
    Answer("hover", "hover gev", "Hover skirts"),
    Answer("grav", "grav walker", "Grav, or legs"),
    Answer("wheeled", "wheeled wheels"),
)
SUSPENSION_DICE = {"civilian": 6, "hover": 8, "military": 10, "tracked": 10}  # grav and legs are as safe as the hull
CHASSIS_STEPS = {
    "immobilised": "Mark it IMM; it still fires. Those aboard test confidence at threat 3, and bail out on a fail.",
    "systems-out": "Mark it SYS: it can move, but not fire or use electronics. To repair: an action, and 5-6 on a d6.",
}
ROLL = Roll("roll", "Quality, then guidance or firepower", "7,5", most=2)
ARMOUR_ROLL = Roll("armour-roll", "The vehicle's armour roll", "4")
CHASSIS = Roll("chassis", "The d6 for a hit that does not penetrate", "3")
SUSPENSION_ROLL = Roll("suspension-roll", "Impact against the suspension", "8v4", most=2, pairs=True)
HITS = ("miss", "minor", "major")  # by how many of the firer's dice win
DAMAGE = {"unhurt": "none", "wounded": "disabled", "killed": "destroyed"}


class Shot(NamedTuple):
    firer: list[int]
    against: int
    impact: int
    multiplier: int
    armour: int
    armour_class: int

    def score(self, impact: int, hit: str) -> int:
        """A major hit doubles it."""
        return impact * self.multiplier * (2 if hit == "major" else 1)

    def damage(self, hit: str, impact: int, armour: int) -> str:
        return DAMAGE[effect(self.score(impact, hit), armour * self.armour_class)]


def antiarmour(situation: Situation, ruling: Ruling) -> None:
    squad = situation.ask(SQUAD) or Squad("")
    kind = _weapon(situation, squad)
    weapon = SUPPORT_WEAPONS[kind]
    ruling.understood = f"{weapon.name} at a vehicle"
    firers.must_be_able_to_fire(situation, squad, None)
    known = squad.rostered or squad.carrying(kind)
    gunners = [firers.gunner(squad, kind)] if known else []
    squad = with_quality(situation, squad)
    shot = _shot(situation, ruling, squad.quality or 0, weapon)

    names = " ".join(map(dice.name, shot.firer))
    firer = call(situation, ROLL, shot.firer, names, f"The firer rolls {names.replace(' ', ' and ')}")
    target = call(
        situation, RANGE_ROLL, [shot.against], f"target d{shot.against}", f"The target rolls its d{shot.against}"
    )
    if firer.lacking or target.lacking:
        ruling.verdict = f"Roll {names.replace(' ', ' + ')} against the target's d{shot.against}"
        if not firer.lacking:
            ruling.verdict = f"Now the target rolls its d{shot.against}"
        ruling.things = [squad]
        firer.announce(ruling)
        target.announce(ruling)
        _put_odds(situation, ruling, shot)
        return
    squad = firers.after_firing(squad, gunners)
    ruling.things = [squad]
    hit = HITS[sum(face > target.faces[0] for face in firer.faces)]
    ruling.put("hit", hit, Why("one die that wins is a minor hit; both, a major hit, which doubles the impact", "p.38"))
    ruling.verdict = _damage(situation, ruling, shot, hit)
    for place in gunners:
        if (carried := squad.figures[place].weapon) and carried.rounds is not None:
            ruling.put("rounds", carried.rounds)
            ruling.verdict += f"; {counted(carried.rounds, 'round')} left"


def _weapon(situation: Situation, squad: Squad) -> str:
    named = situation.ask(SUPPORT)
    if len(named) > 1:
        raise BadInput("One weapon fires at a vehicle at a time. Name that one.")
    able = [kind for kind, row in SUPPORT_WEAPONS.items() if row.anti_armour]
    carried = [kind for kind in able if kind in squad.weapons("in-action")]
    if (named and named[0] not in able) or (not named and squad.rostered and not carried):
        raise firers.declined("small arms and SAWs at vehicles")
    if named or len(carried) == 1:
        return (named or carried)[0]
    choices = [Choice(SUPPORT_WEAPONS[kind].name, kind, {SUPPORT: (kind,)}) for kind in carried or able]
    raise Missing(SUPPORT, choices, "Which weapon fires at the vehicle?")


def _shot(situation: Situation, ruling: Ruling, quality: int, weapon: SupportWeapon) -> Shot:
    vehicle = Squad("", cover=situation.peek(COVER))
    armour, armour_class, why_armour = _armour(situation.ask(CLASS), situation.ask(FACING))
    if weapon.firepower:
        second, against = support_die(situation, weapon), range_die(situation, ruling, quality, vehicle)
        ruling.put("firepower_die", dice.name(second), Why("its own firepower die", "p.37", "reading"))
    else:
        second, jamming = situation.ask(GUIDANCE), situation.ask(ECM)
        against = jamming if cover(situation, vehicle) == "open" else dice.shifted(jamming, 1)
        ruling.put("firepower_die", dice.name(second), Why(f"{GRADES[second]} guidance", "p.40"))
        why = Why(
            f"ECM: {GRADES[jamming]}{', up 1 in cover' if against != jamming else ''}; range does not matter", "p.40"
        )
        ruling.put("range_die", dice.name(against), why)

    shot = Shot([quality, second], against, weapon.impact or 0, weapon.multiplier, armour, armour_class)
    why = Why("over the armour disables; more than double destroys", "p.38")
    ruling.put("impact_die", _times(shot.impact, shot.multiplier), why)
    ruling.put("armour_die", _times(armour, armour_class), why_armour)
    return shot


def _armour(front: int, facing: str) -> tuple[int, int, Why]:
    """The armour die, and the class that multiplies it."""
    if not front:
        return 6, 1, Why("unarmoured", "p.31")
    if facing == "front":
        return 12, front, Why(f"class {front}", "p.31")
    return 12, max(front - 1, 1), Why(f"class {front}, one less on its {facing}, but at least 1", "p.31")


def _times(die: int, multiplier: int) -> str:
    return f"d{die} x {multiplier}" if multiplier > 1 else f"d{die}"


def _put_odds(situation: Situation, ruling: Ruling, shot: Shot) -> None:
    possible = situation.possible
    firer = [possible(ROLL, faces, index) for index, faces in enumerate(shot.firer)]
    rolls = product(*firer, possible(RANGE_ROLL, shot.against))
    hits = evenly(HITS[(first > against) + (second > against)] for first, second, against in rolls)
    damage: Odds[str] = defaultdict(Fraction)
    for hit in hits.keys() - {"miss"}:
        pairs = product(possible(IMPACT, shot.impact), possible(ARMOUR_ROLL, shot.armour))
        for result, odds in evenly(shot.damage(hit, *pair) for pair in pairs).items():
            damage[result] += hits[hit] * odds
    if len(hits) > 1:
        ruling.odds |= {hit: hits.get(hit, Fraction()) for hit in HITS}
    ruling.odds |= {"disabled": damage["disabled"], "destroyed": damage["destroyed"]}


def _damage(situation: Situation, ruling: Ruling, shot: Shot, hit: str) -> str:
    if hit == "miss":
        ruling.put("damage", "none")
        ruling.outcome = "bad"
        return "A miss"
    impact = call(situation, IMPACT, [shot.impact], f"impact d{shot.impact}", f"Roll impact, a d{shot.impact}")
    armour = call(situation, ARMOUR_ROLL, [shot.armour], f"armour d{shot.armour}", f"Roll its armour, a d{shot.armour}")
    if impact.lacking or armour.lacking:
        impact.announce(ruling)
        armour.announce(ruling)
        _put_odds(situation, ruling, shot)
        return f"A {hit} hit"
    damage = shot.damage(hit, impact.faces[0], armour.faces[0])
    scores = f"impact {shot.score(impact.faces[0], hit)} against armour {armour.faces[0] * shot.armour_class}"
    ruling.put("damage", damage, Why(scores, "p.38"))
    if damage == "none":
        return f"A {hit} hit, not penetrating{_glancing(situation, ruling, shot, hit)}"
    ruling.outcome = "good"
    ruling.next.append("Its occupants are yours to roll for (p.39).")
    return f"A {hit} hit: {damage}"


def _glancing(situation: Situation, ruling: Ruling, shot: Shot, hit: str) -> str:
    """p.39: what a hit that does not penetrate may still do."""
    chassis = call(situation, CHASSIS, [6], "chassis d6", "Roll a d6: 1-2 strikes its suspension, and 6 its systems")
    if chassis.lacking:
        chassis.announce(ruling)
        ruling.odds |= {"systems_out": Fraction(1, 6), "suspension": Fraction(1, 3)}
        return ""
    result = "systems-out" if chassis.faces[0] == 6 else "none"
    if chassis.faces[0] <= 2 and (die := _suspension_die(situation)):
        name = f"d{shot.impact} v suspension d{die}"
        rolls = call(situation, SUSPENSION_ROLL, [shot.impact, die], name, f"Roll impact afresh: {name}")
        if rolls.lacking:
            rolls.announce(ruling)
            pairs = product(situation.possible(SUSPENSION_ROLL, shot.impact), range(1, die + 1))
            ruling.odds["immobilised"] = evenly(shot.score(a, hit) > b for a, b in pairs).get(True, Fraction())
            return "; its suspension is struck"
        result = "immobilised" if shot.score(rolls.faces[0], hit) > rolls.faces[1] else "none"
    ruling.put(
        "chassis",
        result,
        Why("6 puts its systems out; 1-2 strikes its suspension, unless it is grav or a walker", "p.39"),
    )
    if result == "none":
        return "; no damage"
    ruling.outcome = "good"
    ruling.next.append(CHASSIS_STEPS[result])
    return f"; {result.replace('-', ' ')}"


def _suspension_die(situation: Situation) -> int | None:
    kind = situation.ask(SUSPENSION)
    if kind == "wheeled":
        kind, other = ("military", "civilian") if situation.ask(CLASS) else ("civilian", "military")
        situation.assume(f"{kind} wheels, by its armour (or say {other}-wheels)")
    return SUSPENSION_DICE.get(kind)


ANTIARMOUR = Topic(
    "antiarmour",
    antiarmour,
    (
        *(QUALITY, SUPPORT, FACING, COVER, SUSPENSION, ROLL_ALL, CLASS, ECM, GUIDANCE, RANGE),
        *(ROLL, RANGE_ROLL, IMPACT, ARMOUR_ROLL, CHASSIS, SUSPENSION_ROLL),
    ),
    {
        "firepower_die": "Weapon die",
        "range_die": "Target die",
        "impact_die": "Impact",
        "armour_die": "Armour",
        "hit": "Hit",
        "damage": "Damage",
        "chassis": "Chassis",
    },
    {"minor": "minor hit", "major": "major hit", "suspension": "suspension struck"},
)
