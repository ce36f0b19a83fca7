"""The gunner is hit: what becomes of him and his weapon? The chain can be entered at any step."""

from fractions import Fraction

from rulesets.house import HOUSE
from rulesets.questions import BadInput, Roll
from rulesets.reasons import Refusal, Why
from rulesets.ruling import Ruling
from rulesets.situation import ROLL_ALL, Choice, Missing, Situation, choices_of
from rulesets.stargrunt import aid, dice, leader, recovery, treatment
from rulesets.stargrunt.aid import Aid
from rulesets.stargrunt.described import MEDIC, NOBODY_FIT, SUPPRESSED, cover, described, kept
from rulesets.stargrunt.impact import IMPACT, Effect, Opposed, effect, effect_odds
from rulesets.stargrunt.overrule import FIGURE
from rulesets.stargrunt.recovery import FREE, SALVAGE
from rulesets.stargrunt.squad import Figure, Squad
from rulesets.stargrunt.tables import (
    ARMOUR,
    ARMOUR_DIE,
    COVER,
    COVERS,
    IMPACT_DIE,
    POWER_ARMOUR,
    SMALL_ARM,
    SMALL_ARMS,
)
from rulesets.stargrunt.treatment import TREATMENT
from rulesets.stargrunt.victim import ARMOUR_ROLL, CARRIES, HIT, TREATED, is_hit, victim
from rulesets.topic import Topic

MARGINS = {"unhurt": "not over it", "wounded": "over it, but not more than double", "killed": "more than double"}


def casualty(situation: Situation, ruling: Ruling) -> None:
    if not situation.has_any(*CASUALTY.questions):
        raise what_happened()
    if len(situation.peek(TREATMENT) or ()) > 1 or len(situation.peek(SALVAGE) or ()) > 1:
        raise BadInput("One casualty takes one d6 for treatment and one for salvage. For several, use reorganise.")
    squad, place = victim(situation, described(situation))
    ruling.understood = understood = str(squad.figures[place])
    ruling.values |= dict.fromkeys(("figure", "weapon", "next"))
    hit = situation.get(HIT)
    if hit == "killed" and IMPACT not in situation:
        situation.assume("killed outright, by an impact of more than double (or say dead)")
    if (is_hit(situation) and not hit) or IMPACT in situation or ARMOUR_ROLL in situation:
        hit = _impact(situation, ruling, squad, place)
        if not hit:
            return

    figure = _after(situation, ruling, squad, squad.figures[place], hit)
    ended = aid.suits(situation, aid.untouched(squad.with_figure(place, figure), [place]), squad)
    if ended.awaited:
        ruling.await_roll(TREATMENT, "treatment d6", "At once, roll a d6 for him.")
    else:
        harmed = bool(hit) and ended.ends[place].worse_than(squad.figures[place])
        ended = ended._replace(squad=_shaken(situation, ruling, ended.squad, harmed))
        ended = _helped(situation, ruling, ended, place)
    verdict = ruling.verdict
    aid.tell(situation, ruling, ended, place, unhurt=hit == "unhurt" and figure.state == "fit")
    ruling.verdict = ruling.verdict if ruling.allowed else verdict
    ruling.understood, ruling.things = understood, [ended.squad]
    if not ruling.next:
        ruling.next.append(_last_step(ended.ends[place]))
    if ended.squad.tests_owed != squad.tests_owed:
        ruling.next += leader.owed_steps(ended.squad)


def _shaken(situation: Situation, ruling: Ruling, squad: Squad, harmed: bool) -> Squad:
    """pp.10, 20: what a casualty costs his squad at once, before any Reorganise."""
    if leader.leader_down(squad):
        situation.remark("losing the leader gives a suppression marker, a new leader and a confidence test", "p.10")
    elif not (harmed and squad.tag):
        return squad
    if any(test.reported for test in squad.tests_owed):
        situation.remark("until its test is rolled, casualties given one at a time are one volley's", "p.20", "reading")
    squad = leader.after_one_casualty(squad)
    for test in squad.tests_owed:
        if test.reported:
            ruling.put("threat", test.level, Why(test.cause, "p.20"))
    return squad


def what_happened() -> Missing:
    unrolled = Choice("Hit: impact not yet settled", "8 v 4", {IMPACT: ()})
    return Missing(HIT, [*choices_of(HIT)[:3], *choices_of(TREATED), unrolled])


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
    impacts, armours = (situation.possible(roll, die or 12) for roll, die in sizes.items())
    odds = effect_odds(impacts, armours)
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


def _after(situation: Situation, ruling: Ruling, squad: Squad, figure: Figure, hit: str | None) -> Figure:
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
    suit_has_rolled = later and squad.in_a_suit(figure)
    if TREATMENT in situation or (hit and not suit_has_rolled):
        return figure.becoming("wounded")
    if later == "dead" and not hit and figure.state == "fit":
        ruling.put("figure", "dead", Why("a death with no impact roll is not outright", "house 1", "reading"))
    # The weapon's d6 alone implies that he is dead.
    return figure.becoming(later or ("dead" if figure.state == "fit" else figure.state))


def _helped(situation: Situation, ruling: Ruling, start: Aid, place: int) -> Aid:
    """What a Reorganise does for him, by the dice or by the player's word."""
    said, ended = situation.peek(TREATED), start
    if said and TREATMENT not in situation and start.ends[place].state == "wounded":
        ended = aid.changed(start, place, start.ends[place].becoming(said))
    if ended.ends[place].waiting:
        ended = _reorganised(situation, ruling, ended, place)
    if said and TREATMENT in situation.dice and said != (found := ended.ends[place].state):
        roll, words = situation.dice[TREATMENT][0], f"{TREATED.spell(found)[0]}, not {TREATED.spell(said)[0]}"
        raise BadInput(f"A treatment roll of {roll} leaves him {words}. Keep the die or the word.")
    return ended


def _reorganised(situation: Situation, ruling: Ruling, start: Aid, place: int) -> Aid:
    figure, squad = start.ends[place], start.squad
    suit = squad.in_a_suit(figure) or figure.wrecked
    rolled = SALVAGE in situation or (TREATMENT in situation and not suit)
    # To say that he is stabilised is to say that there has been a Reorganise.
    reported = figure.state == "stabilised" and not suit
    if not reported and _must_wait(situation, ruling, squad, rolled):
        return start
    if suit and not recovery.needs_salvage(figure):
        ruling.next.append(
            "Reorganise (one action) to hand the weapon on." if figure.weapon else "Reorganise to free him."
        )
        return start
    ended = aid.reorganise(situation, start)
    if ended.awaited and ended.awaited.roll is TREATMENT:
        ruling.await_roll(TREATMENT, "treatment d6", "Reorganise (one action), and roll a d6 for him.")
    elif ended.awaited and figure.weapon:
        when = "Roll" if rolled else "In a Reorganise, roll"
        ruling.await_roll(SALVAGE, "weapon d6", f"{when} a d6 for the {figure.weapon.row.name}: 4-6 recovers it.")
    if rolled and kept(situation):
        others = ", and may treat its other casualties too" if len(squad.waiting) > 1 else ""
        situation.remark(f"this is the squad's Reorganise, which takes one action{others}", "p.17")
    return ended


def _must_wait(situation: Situation, ruling: Ruling, squad: Squad, rolled: bool) -> bool:
    """Whether the Reorganise is left for another line. Dice that it would be wrong to take are refused."""
    if rolled and squad.suppression and not kept(situation) and SUPPRESSED not in situation:
        situation.assume("the squad is in cover, or has since removed the marker for its leader")
        squad = squad._replace(suppression=0)
    if refusal := treatment.obstacle(situation, squad):
        if rolled or SUPPRESSED in situation or NOBODY_FIT in situation:
            ruling.refuse(refusal)
        else:
            ruling.next.append(treatment.as_a_step(refusal))
        return True
    at_stake = treatment.markers_at_stake(squad)
    if at_stake and rolled:
        ruling.refuse(Refusal("Cannot treat him alone", at_stake, treatment.whole_squad_step(squad)))
        return True
    if not rolled and (at_stake or len(squad.waiting) > 1):
        situation.remark(*at_stake or Why("one Reorganise treats every casualty", "p.17"))
        ruling.next.append(treatment.whole_squad_step(squad))
        return True
    return False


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
    {
        "impact_die": "Impact die",
        "armour_die": "Armour die",
        "figure": "Figure",
        "weapon": "Weapon",
        "threat": "Threat",
    },
    {"ok": "back in action", "incapacitated": "suit wrecked", "in_action": "weapon in action in the end"},
)
