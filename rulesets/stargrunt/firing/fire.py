"""A squad's fire, from the first roll to the figures that fall. It goes as far as the dice given."""

from fractions import Fraction

from rulesets.house import HOUSE
from rulesets.questions import counted, listing
from rulesets.reasons import Refusal, Why
from rulesets.ruling import Ruling
from rulesets.situation import ROLL_ALL, Choice, Missing, Situation
from rulesets.stargrunt import aid, described, dice, leader, tables, treatment
from rulesets.stargrunt.aid import Aid
from rulesets.stargrunt.described import FIGURES, NO_WEAPON, OTHER, PLACES, kept
from rulesets.stargrunt.firing import firers, volley
from rulesets.stargrunt.firing.aftermath import BOMBARDED, Aftermath, aftermath
from rulesets.stargrunt.firing.fire_dice import RANGE, FireDice, fire_dice
from rulesets.stargrunt.firing.firers import Firers
from rulesets.stargrunt.firing.volley import HITS, ON, RANGE_ROLL, REMAINDER_ROLL, ROLL, Volley
from rulesets.stargrunt.firing.volley_odds import prospects
from rulesets.stargrunt.impact import effect
from rulesets.stargrunt.recovery import FREE, SALVAGE
from rulesets.stargrunt.roster import OTHER_ARMS
from rulesets.stargrunt.squad import Squad
from rulesets.stargrunt.treatment import TREATMENT
from rulesets.topic import Topic


def fire(situation: Situation, ruling: Ruling) -> None:
    squad, target = situation.ask(OTHER), described.with_figures(situation, described.described(situation))
    ruling.understood = f"{squad.tag} at {target.name}" if squad else ""
    if squad:
        firers.must_be_able_to_fire(situation, squad, target.tag)
    if target.counted and not target.living:
        raise Refusal("Nobody is left to hit", Why("every figure is dead or gone", "p.36"), "Pick another target.")
    quality = described.with_quality(situation, squad or Squad("")).quality or 0
    who = firers.firers(situation, squad)
    figures = len(target.living) if target.counted else None
    ruling.understood = _understood(situation, squad, quality, who, target, figures)
    pool = fire_dice(situation, ruling, quality, who, target)

    rolled = volley.roll(situation, pool, figures)
    _put_volley(situation, ruling, pool, rolled)
    if not rolled.finished:
        _put_odds(situation, ruling, pool, rolled, figures)
        ruling.things = [target]
        return
    left = aftermath(situation, target, squad.tag if squad else "", rolled, pool.quick)
    ruling.things = [_put_aftermath(situation, ruling, rolled, left, target)]
    if squad:
        ruling.things.append(firers.after_firing(squad, who.gunners))


def _understood(
    situation: Situation, squad: Squad | None, quality: int, who: Firers, target: Squad, figures: int | None
) -> str:
    arms = [f"{count} x {arm.name}" for count, arm in who.small_arms] + [weapon.name for weapon in who.support]
    firer = f"{squad.tag}, {tables.QUALITIES[quality]}" if squad else tables.QUALITIES[quality]
    victims = ", ".join(filter(None, (target.tag, counted(figures, "figure") if figures else "")))
    return f'{firer}: {", ".join(arms)} at {situation.ask(RANGE):g}"' + (f", against {victims}" if victims else "")


def _put_volley(situation: Situation, ruling: Ruling, pool: FireDice, rolled: Volley) -> None:
    for awaited in rolled.awaited:
        awaited.announce(ruling)
    if not rolled.effect:
        sizes = " + ".join(dice.name(faces) for _, faces in pool.firer)
        firer_to_roll = rolled.awaited[0].lacking
        ruling.verdict = (
            f"Roll {sizes} against the target's d{pool.range}"
            if firer_to_roll
            else f"Now the target rolls its d{pool.range}"
        )
        return
    if pool.sniper:
        scale, page = "one hits at random, and both the figure he picks", "p.27"
    else:
        scale, page = "one suppresses, two or more may also hit", "p.35"
    beaten = situation.dice[RANGE_ROLL][0]
    ruling.put("effect", rolled.effect, Why(f"{rolled.successes} of the dice beat {beaten}: {scale}", page))
    if pool.sniper and situation.dice[ROLL][0] == 1:
        situation.remark("a 1 on his quality die reveals the sniper", "p.27")
    if rolled.hits is None:
        return

    ruling.put("hits", rolled.hits)
    if rolled.remainder is not None:
        by = f"the armour die's {pool.divisor}, and each hit wounds" if pool.quick else pool.divisor
        ruling.put(
            "hits",
            rolled.hits,
            Why(f"all the dice total {rolled.total}, divided by {by}", "p.37" if pool.quick else "p.35"),
        )
        ruling.put("remainder", rolled.remainder)
    if rolled.remainder and rolled.remainder_roll:
        extra = "one" if volley.extra_hit(rolled.remainder_roll, rolled.remainder) else "no"
        ruling.put("hits", rolled.hits, Why(f"{extra} more for the remainder roll of {rolled.remainder_roll}", "p.35"))
    ruling.verdict = f"Suppressed, {_some(rolled.hits, 'hit')}"
    if rolled.remainder and not rolled.remainder_roll:
        ruling.verdict += " and perhaps one more"
    if rolled.pairs:
        situation.remark(
            ", ".join(f"{impact}v{armour} {effect(impact, armour)}" for impact, armour in rolled.pairs), "p.36"
        )
    if rolled.harms:
        counts = {"wound": rolled.harms.count("wounded"), "kill": rolled.harms.count("killed")}
        ruling.verdict += f": {listing([counted(number, noun) for noun, number in counts.items() if number])}"
    if not rolled.awaited and not rolled.finished:
        ruling.wanted = Missing(FIGURES, prompt="How many figures has the target squad?")
        ruling.next.append("To see who is hit, give the target squad's size, as in 8 figures.")


def _some(number: int, noun: str) -> str:
    return counted(number, noun) if number else f"no {noun}s"


def _put_odds(situation: Situation, ruling: Ruling, pool: FireDice, rolled: Volley, figures: int | None) -> None:
    odds, awaited = prospects(situation, pool, figures), [call.roll for call in rolled.awaited if call.lacking]
    if not rolled.effect:
        ruling.odds |= {"no_effect": odds.effects["none"], "suppressed": odds.effects["suppressed"]}
    ruling.odds["effective"] = odds.effects["effective"]
    if REMAINDER_ROLL in awaited:
        ruling.odds["extra_hit"] = odds.hits[max(odds.hits)]
    if HITS in awaited:
        ruling.odds |= {"hit_wounds": odds.each_hit["wounded"], "hit_kills": odds.each_hit["killed"]}
    ruling.odds["no_casualty"] = odds.harmed.get(0, Fraction())
    ruling.spread = odds.fallen or dict(sorted(odds.harmed.items()))
    if not odds.fallen:
        situation.assume("for the odds, each wound or kill falls on a different figure")


def _put_aftermath(situation: Situation, ruling: Ruling, rolled: Volley, left: Aftermath, target: Squad) -> Squad:
    """The target as the volley leaves it."""
    ruling.verdict = "Suppressed, no hits" if left.marked else "No effect"
    ruling.outcome = "good" if left.marked else "bad"
    if left.marked and rolled.effect == "none":
        situation.remark("a squad in travel mode takes a marker whatever the dice say", "p.24")
    if rolled.effect == "effective":
        fell = []
        for fate in ("wounded", "dead", "killed"):
            numbers = [target.figures[place].number for place in left.fates if left.fates[place] == fate]
            two_wounds = Why("two wounds in one fire kill", "p.36") if numbers and fate == "dead" else None
            ruling.put(fate, numbers, two_wounds)
            if numbers:
                fell.append(f"{'figure' if len(numbers) == 1 else 'figures'} {listing(numbers)} {fate}")
        ruling.verdict = f"Suppressed, {', '.join(fell) or 'no casualties'}"
    if left.aid.awaited:
        left.aid.awaited._replace(faces=[]).announce(ruling)
        aid.tell_all(situation, ruling, left.aid)
        return left.aid.squad

    squad = left.aid.squad
    if left.marked:
        now = f"The target now has {counted(squad.suppression, 'suppression marker')}."
        ruling.next.append(now if kept(situation) else "Give the target a suppression marker.")
    if squad.leaders_owed > target.leaders_owed:
        situation.remark("losing the leader gives a second marker and a new leader", "p.10")
        if not squad.rostered:
            situation.assume("figure 1 is the leader")
    if len(squad.tests_owed) > len(target.tests_owed):
        ruling.put("threat", squad.tests_owed[-1].level, Why(squad.tests_owed[-1].cause, "p.20"))
    if kept(situation):
        ruling.next += leader.owed_steps(squad)
    if not left.fates:
        return squad
    helped = _go_on_to_reorganise(situation, ruling, left.aid)
    aid.tell_all(situation, ruling, helped)
    _ask_about_gunners(situation, ruling, target, list(left.fates))
    return helped.squad


def _go_on_to_reorganise(situation: Situation, ruling: Ruling, start: Aid) -> Aid:
    """The Reorganise is a later action, so only dice that are named for it carry the volley that far."""
    if not any(figure.waiting for figure in start.ends.values()):
        return start
    suit_dice = len(situation.dice.get(TREATMENT, ()))
    named = SALVAGE in situation or len(situation.peek(TREATMENT) or ()) > suit_dice
    in_the_way = treatment.obstacle(situation, start.squad)
    at_stake = treatment.markers_at_stake(start.squad)
    if at_stake:
        situation.remark(*at_stake)
    if kept(situation) and (in_the_way or at_stake or not named):
        ruling.next.append(treatment.as_a_step(in_the_way) if in_the_way else treatment.whole_squad_step(start.squad))
        return start
    if not named:
        ruling.next.append(treatment.as_a_step(in_the_way) if in_the_way else "It can Reorganise to treat them.")
    elif in_the_way:
        situation.assume("the squad has since removed its suppression marker, as it must to Reorganise in the open")
    if not named and suit_dice:
        return start
    helped = aid.reorganise(situation, start, auto=False)
    if helped.awaited:
        helped.awaited._replace(faces=[]).announce(ruling)
    return helped


def _ask_about_gunners(situation: Situation, ruling: Ruling, target: Squad, places: list[int]) -> None:
    said = situation.ask(PLACES)
    numbers = [target.figures[place].number or 0 for place in places if not target.figures[place].weapon]
    unknown = [number for number in numbers if number not in dict(said)]
    if unknown and not target.rostered:
        situation.assume(f"no support weapon on figure {listing(unknown, 'or')} (or say gunner {unknown[0]}=saw)")
        answers = (NO_WEAPON, *tables.WEAPON_ANSWERS)
        choices = [Choice(a.label, a.word, {PLACES: (*said, (unknown[0], a.value))}) for a in answers]
        ruling.wanted = Missing(PLACES, choices, f"What does figure {unknown[0]} carry?")


FIRE = Topic(
    "fire",
    fire,
    (
        *(tables.QUALITY, tables.SMALL_ARM, firers.RIFLES, tables.GRENADE_LAUNCHERS, tables.SUPPORT, tables.ARMOUR),
        *(tables.POWER_ARMOUR, tables.COVER, described.IN_POSITION, described.TRAVELLING, described.MEDIC, BOMBARDED),
        *(ROLL_ALL, firers.RIFLEMEN, OTHER_ARMS, firers.FIREPOWER, firers.SUPPORT_DICE, firers.HELD_BACK),
        *(tables.IMPACT_DIE, tables.ARMOUR_DIE, RANGE, FIGURES, PLACES, FREE, HOUSE),
        *(ROLL, RANGE_ROLL, REMAINDER_ROLL, HITS, ON, TREATMENT, SALVAGE),
    ),
    {
        "range_die": "Range die",
        "firepower_die": "Firepower",
        "impact_die": "Impact die",
        "armour_die": "Armour die",
        "effect": "Effect",
        "hits": "Hits",
        "dead": "Dead",
        "threat": "Threat",
    },
    {"suppressed": "only suppressed", "hit_wounds": "a hit wounds", "hit_kills": "a hit kills"},
)
