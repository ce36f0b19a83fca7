"""The gunner is hit: what becomes of him and his weapon? The chain can be entered at any step."""

from fractions import Fraction

from rulesets.house import HOUSE
from rulesets.questions import Answer, BadInput, Question, Roll
from rulesets.reasons import Why
from rulesets.ruling import Ruling
from rulesets.situation import ROLL_ALL, Choice, Missing, Situation, choices_of
from rulesets.stargrunt import aid, dice, leader, recovery, treatment
from rulesets.stargrunt.aid import Aid
from rulesets.stargrunt.described import MEDIC, NO_WEAPON, NOBODY_FIT, SUPPRESSED, cover, described, kept
from rulesets.stargrunt.impact import IMPACT, Effect, Opposed, effect, effect_odds
from rulesets.stargrunt.overrule import FIGURE
from rulesets.stargrunt.recovery import FREE, SALVAGE
from rulesets.stargrunt.squad import Figure, Squad, State, Weapon
from rulesets.stargrunt.tables import (
    ARMOUR,
    ARMOUR_DIE,
    COVER,
    COVERS,
    IMPACT_DIE,
    POWER_ARMOUR,
    SMALL_ARM,
    SMALL_ARMS,
    SUPPORT_WEAPONS,
    WEAPON_ANSWERS,
)
from rulesets.stargrunt.treatment import TREATMENT
from rulesets.topic import Topic

CARRIES: Question[str] = Question(
    "carries",
    "What does he carry?",
    *WEAPON_ANSWERS,
    NO_WEAPON,
    Answer("leader", "leader squad-leader", "He is the leader"),
)
HIT: Question[str] = Question(
    "hit",
    "What has happened to him?",
    Answer("wounded", "wounded wound", "Wounded, not yet treated"),
    Answer("killed", "killed kill kia killed-outright", "Killed outright"),
    Answer("two-wounds", "two-wounds 2-wounds wounded-twice", "Two wounds in one fire"),
    Answer("unhurt", "unhurt"),
)
TREATED: Question[State] = Question(
    "treated",
    "What did treatment find?",
    Answer("dead", "dead died dies", "Dead, but not outright"),
    Answer("stabilised", "stabilised stable", "Stabilised"),
    Answer("fit", "ok okay back-in-action", "Back in action"),
    Answer("incapacitated", "incapacitated wrecked suit-wrecked", "Power suit wrecked"),
)
ARMOUR_ROLL = Roll("armour", "The armour roll", "4")
MARGINS = {"unhurt": "not over it", "wounded": "over it, but not more than double", "killed": "more than double"}


def casualty(situation: Situation, ruling: Ruling) -> None:
    if not any(question in situation for question in CASUALTY.questions):
        raise what_happened()
    if len(situation.peek(TREATMENT) or ()) > 1 or len(situation.peek(SALVAGE) or ()) > 1:
        raise BadInput("One casualty takes one d6 for treatment and one for salvage. For several, use reorganise.")
    squad, place = _victim(situation, described(situation))
    ruling.understood = str(squad.figures[place])
    ruling.values |= dict.fromkeys(("figure", "weapon", "next"))
    hit = situation.get(HIT)
    if (is_hit(situation) and not hit) or IMPACT in situation or ARMOUR_ROLL in situation:
        if not (hit := _impact(situation, ruling, squad, place)):
            return

    figure = _after(situation, ruling, squad.figures[place], hit)
    ended = _helped(situation, ruling, aid.untouched(squad.with_figure(place, figure), [place]), place)
    verdict = ruling.verdict
    aid.tell(situation, ruling, ended, place, unhurt=hit == "unhurt" and figure.state == "fit")
    ruling.verdict = ruling.verdict if ruling.allowed else verdict
    ruling.things = [leader.after_casualties(ended.squad, [])]
    if not ruling.next:
        ruling.next.append(_last_step(ended.ends[place]))
    if leader.leader_down(ended.squad):
        situation.remark("losing the leader gives a suppression marker, a new leader and a confidence test", "p.10")
        ruling.next += leader.owed_steps(ruling.things[0])


def what_happened() -> Missing:
    unrolled = Choice("Hit: impact not yet settled", "8 v 4", {IMPACT: ()})
    return Missing(HIT, [*choices_of(HIT)[:3], *choices_of(TREATED), unrolled])


def is_hit(situation: Situation) -> bool:
    """Whether the line is about a new hit, and not a later step for a man who is down already."""
    later = any(question in situation for question in (TREATED, TREATMENT, SALVAGE))
    return not later or any(question in situation for question in (HIT, IMPACT, ARMOUR_ROLL))


def _victim(situation: Situation, squad: Squad) -> tuple[Squad, int]:
    """The figure that the line means, added to a squad that did not know of him."""
    carried, number = situation.get(CARRIES), situation.get(FIGURE)
    if not carried and not number and situation.peek(MEDIC) == "medic" and is_hit(situation):
        carried = "medic" if any(figure.role == "medic" for figure in squad.figures) else None
    fits = [p for p, f in enumerate(squad.figures) if _is_meant(f, carried) and number in (None, f.number)]
    fits = [p for p in fits if _can_take_the_step(situation, squad.figures[p], named=bool(number) or squad.rostered)]
    if not (carried or number) and is_hit(situation):
        if squad.rostered:
            raise Missing(FIGURE, prompt=f"Which of {squad.name}'s figures is hit?")
        fits = []
    if len({squad.figures[p].weapon and squad.figures[p].weapon.kind for p in fits}) > 1:  # type: ignore[union-attr]
        raise BadInput("Several casualties are waiting. Name his weapon, or reorganise to treat them all.")
    if fits:
        # A hit falls on a fit man before a casualty, and on the last rifleman.
        place = min(
            reversed(fits) if carried == "rifleman" else fits,
            key=lambda p: (squad.figures[p].state == "fit") != is_hit(situation),
        )
        if len(fits) > 1 and squad.figures[place].number:
            situation.assume(f"it is figure {squad.figures[place].number} (or give his number)")
        return squad, place
    if squad.rostered:
        has = ", ".join(squad.weapons("in-action", "down", "recovered", "unmanned")) or "no support weapon"
        raise BadInput(
            f"{squad.name} has no living {carried or 'figure'} {number or ''}".strip() + f" for that: it has {has}."
        )
    return _new_victim(situation, squad, carried or "special", number)


def _is_meant(figure: Figure, carried: str | None) -> bool:
    if carried in SUPPORT_WEAPONS:
        return (
            figure.weapon is not None
            and carried in (figure.weapon.kind, "special")
            and figure.weapon.state not in ("lost", "damaged")
        )
    return not carried or (figure.role == carried and (carried != "rifleman" or not figure.weapon))


def _can_take_the_step(situation: Situation, figure: Figure, named: bool) -> bool:
    if is_hit(situation):
        # With no roster, a second man who is wounded with the same weapon is another man.
        worse = situation.peek(HIT) in ("killed", "two-wounds") or _rolled_a_kill(situation)
        return figure.state == "fit" or (figure.living and (named or (worse and figure.weapon is not None)))
    if TREATED in situation or TREATMENT in situation:
        return figure.state == "wounded" or (figure.state == "fit" and (named or figure.weapon is not None))
    return recovery.needs_salvage(figure)


def _rolled_a_kill(situation: Situation) -> bool:
    impact, armour = (*(situation.peek(IMPACT) or ()), 0)[0], (*(situation.peek(ARMOUR_ROLL) or ()), 0)[0]
    return isinstance(impact, int) and isinstance(armour, int) and armour > 0 and effect(impact, armour) == "killed"


def _new_victim(situation: Situation, squad: Squad, carried: str, number: int | None) -> tuple[Squad, int]:
    weapon = Weapon.new(carried) if carried in SUPPORT_WEAPONS else None
    if not squad.counted and all(figure.number != number or not number for figure in squad.figures):
        figure = Figure(number, role="leader" if carried == "leader" else "rifleman", weapon=weapon)
        return squad.with_figure(len(squad.figures), figure), len(squad.figures)
    plain = [p for p, f in enumerate(squad.figures) if f.state == "fit" and not f.weapon and number in (None, f.number)]
    if not plain:
        raise BadInput(f"{squad.name} has no fit figure {number or 'left'} who could be that casualty. See its status.")
    if not number:
        situation.assume(f"it is figure {squad.figures[plain[-1]].number} (or give his number)")
    return squad.with_figure(plain[-1], squad.figures[plain[-1]]._replace(weapon=weapon)), plain[-1]


def _impact(situation: Situation, ruling: Ruling, squad: Squad, place: int) -> Effect | None:
    """What the impact roll did to him, or None with its odds if it is still to be made."""
    figure = squad.figures[place]
    sizes = _dice(situation, ruling, squad, figure)
    faces = [situation.roll(roll, die or 12) for roll, die in sizes.items()]
    if faces[0] and faces[1]:
        result = effect(faces[0], faces[1])
        if (said := situation.get(HIT)) not in (None, result):
            raise BadInput(f"That impact against armour leaves him {result}, not {said}. Keep the dice or the word.")
        ruling.put("figure", result, Why(f"impact {faces[0]} against armour {faces[1]}: {MARGINS[result]}", "p.36"))
        return result

    ruling.values["next"], ruling.verdict = "impact", "Roll impact against armour"
    situation.remark("impact over armour wounds; more than double kills outright", "p.36")
    for (roll, die), face in zip(sizes.items(), faces, strict=True):
        if not face:
            name = f"{roll.name} {f'd{die}' if die else 'roll'}"
            ruling.await_roll(roll, name, f"Give the {name}.")
    if not all(sizes[roll] for roll in ruling.pending):
        ruling.next.append("For the odds, give both dice, as in d10 v d6.")
        return None
    odds = effect_odds(*(situation.possible(roll, die or 12) for roll, die in sizes.items()))
    ruling.odds |= {str(result): chance for result, chance in odds.items()}
    if figure.weapon:
        table = treatment.table(situation, squad, figure)
        ends = {result: figure if result == "unhurt" else recovery.fallen(figure, result) for result in odds}
        shares = (odds[result] * recovery.in_action(situation, squad, end, table) for result, end in ends.items())
        ruling.odds["in_action"] = sum(shares, Fraction())
    return None


def _dice(situation: Situation, ruling: Ruling, squad: Squad, figure: Figure) -> dict[Roll, int | None]:
    """The impact and armour dice. Rolls that the player makes can be judged without knowing them."""
    small_arm = None if IMPACT_DIE in situation else situation.get(SMALL_ARM)
    impact = SMALL_ARMS[small_arm].impact if small_arm else situation.get(IMPACT_DIE)
    situation.get(ARMOUR_DIE) or situation.get(ARMOUR)
    armour = squad.armour_of(figure)
    if impact and armour:
        opposed = Opposed(impact, armour, cover(situation, squad))
        opposed.put(ruling)
        return dict(zip((IMPACT, ARMOUR_ROLL), opposed.dice, strict=True))
    if ROLL_ALL in situation or "auto" in (*situation.ask(IMPACT), *situation.ask(ARMOUR_ROLL)):
        raise Missing(ARMOUR if impact else IMPACT_DIE)
    return {IMPACT: impact, ARMOUR_ROLL: armour and dice.shifted(armour, COVERS[cover(situation, squad)])}


def _after(situation: Situation, ruling: Ruling, figure: Figure, hit: str | None) -> Figure:
    """Where he stands before any treatment roll."""
    later = situation.get(TREATED)
    if later and hit not in (None, "wounded") and (later != "dead" or hit == "unhurt"):
        raise BadInput(f"He cannot be both {hit} and {TREATED.spell(later)[0]}. Keep one.")
    if hit == "unhurt":
        return figure
    if hit == "killed":
        return recovery.fallen(figure, "killed")
    if hit == "two-wounds":
        ruling.put("figure", "dead", Why("two wounds in one fire kill", "p.36"))
        return recovery.dead_of_two_wounds(situation, figure)
    if TREATMENT in situation or (hit and not later):
        return figure.becoming("wounded")
    if later == "dead" and not hit and figure.state == "fit":
        ruling.put("figure", "dead", Why("a death with no impact roll is not outright", "house 1", "reading"))
    # The weapon's d6 alone implies that he is dead.
    return figure.becoming(later or ("dead" if figure.state == "fit" else figure.state))


def _helped(situation: Situation, ruling: Ruling, start: Aid, place: int) -> Aid:
    """A power suit rolls at once. Everything else takes a Reorganise."""
    suit = start.squad.in_a_suit(start.squad.figures[place]) or start.ends[place].wrecked
    ended = aid.treat(situation, start, suits_only=True)
    if ended.awaited:
        ruling.await_roll(TREATMENT, "treatment d6", "At once, roll a d6 for him.")
    elif ended.ends[place].waiting:
        ended = _reorganised(situation, ruling, ended, place, suit)
    said = situation.peek(TREATED)
    if said and TREATMENT in situation.dice and said != ended.ends[place].state:
        roll = situation.dice[TREATMENT][0]
        raise BadInput(
            f"A treatment roll of {roll} does not leave him {TREATED.spell(said)[0]}. Keep the die or the word."
        )
    return ended


def _reorganised(situation: Situation, ruling: Ruling, start: Aid, place: int, suit: bool) -> Aid:
    figure = start.ends[place]
    rolled = SALVAGE in situation or (TREATMENT in situation and not suit)
    # To say that he is stabilised is to say that there has been a Reorganise.
    reported = figure.state == "stabilised" and not suit
    if not reported and (refusal := treatment.obstacle(situation, start.squad)):
        if rolled or not kept(situation) or SUPPRESSED in situation:
            ruling.refuse(refusal)
        else:
            ruling.next.append(f"{refusal.verdict}. {refusal.fix}")
        return start
    if suit and not recovery.needs_salvage(figure):
        ruling.next.append(
            "Reorganise (one action) to hand the weapon on." if figure.weapon else "Reorganise to free him."
        )
        return start
    ended = aid.reorganise(situation, start)
    if ended.awaited and ended.awaited.roll is TREATMENT:
        ruling.await_roll(TREATMENT, "treatment d6", "Reorganise (one action), and roll a d6 for him.")
    elif ended.awaited:
        when = "Roll" if rolled else "In a Reorganise, roll"
        ruling.await_roll(SALVAGE, "weapon d6", f"{when} a d6 for the weapon: 4-6 recovers it.")
    if rolled and kept(situation):
        situation.remark("this is the squad's Reorganise, which takes one action", "p.17")
    return ended


def _last_step(figure: Figure) -> str:
    if figure.state == "fit":
        return "He fights on."
    return (
        f"Take the figure off, and the {figure.weapon.row.name} with him."
        if figure.weapon
        else "He is out of the fight."
    )


CASUALTY = Topic(
    "casualty",
    casualty,
    (
        *(CARRIES, HIT, TREATED, MEDIC, POWER_ARMOUR, ARMOUR, SMALL_ARM, SUPPRESSED, COVER, NOBODY_FIT, ROLL_ALL),
        *(FIGURE, IMPACT_DIE, ARMOUR_DIE, FREE, HOUSE, IMPACT, ARMOUR_ROLL, TREATMENT, SALVAGE),
    ),
    {"impact_die": "Impact die", "armour_die": "Armour die", "figure": "Figure", "weapon": "Weapon"},
    {"ok": "back in action", "incapacitated": "suit wrecked", "in_action": "weapon in action in the end"},
)
