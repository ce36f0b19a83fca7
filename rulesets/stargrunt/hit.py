"""What one hit did to a figure: said in a word, or rolled as impact against armour."""

from fractions import Fraction

from rulesets.questions import AUTO, Answer, BadInput, Question, Roll
from rulesets.ruling import Ruling, Why
from rulesets.situation import ROLL_ALL, Missing, Situation, Unrolled
from rulesets.stargrunt.dice import open_shift
from rulesets.stargrunt.impact import Effect, effect, effect_odds, opposed_dice, worn_die
from rulesets.stargrunt.tables import ARMOUR, ARMOUR_DIE, COVER, IMPACT_DIE, SMALL_ARM

HIT: Question[str] = Question(
    "What has happened to him?",
    Answer("wounded", "wounded wound", "Wounded, not yet treated"),
    Answer("killed", "killed kill kia killed-outright", "Killed outright"),
    Answer("two-wounds", "two-wounds 2-wounds wounded-twice", "Two wounds in one fire"),
    Answer("unhurt", "unhurt", "Unhurt"),
)
IMPACT = Roll("impact", "The impact roll", "8")
ARMOUR_ROLL = Roll("armour", "The armour roll", "4")
MARGINS = {"unhurt": "not over it", "wounded": "over it, but not more than double", "killed": "more than double"}


def roll_impact(situation: Situation, ruling: Ruling) -> dict[Effect, Fraction]:
    """The odds of each effect, as far as they can be known. A roll that is missing is left pending."""
    sizes = dict(zip((IMPACT, ARMOUR_ROLL), _dice(situation, ruling), strict=True))
    for roll, die in sizes.items():
        try:
            situation.roll(roll, die or 12)
        except Unrolled:
            name = f"{roll.name} {f'd{die}' if die else 'roll'}"
            ruling.await_roll(roll, name, f"Give the {name} (--{roll.name}).")
    if not all(sizes[roll] for roll in ruling.pending):
        ruling.next.append("For the odds, add --impact-die and --armour-die.")
        return {}
    return effect_odds(*(situation.possible(roll, die or 12) for roll, die in sizes.items()))


def rolled_effect(situation: Situation, ruling: Ruling) -> Effect:
    [impact], [armour] = situation.ask(IMPACT), situation.ask(ARMOUR_ROLL)
    result = effect(impact, armour)
    if (said := situation.get(HIT)) not in (None, result):
        raise BadInput(f"--impact against --armour leaves him {result}, not {said}. Keep the dice or the word.")
    ruling.put("figure", result, Why(f"impact {impact} against armour {armour}: {MARGINS[result]}", "p.36"))
    return result


def _dice(situation: Situation, ruling: Ruling) -> tuple[int | None, int | None]:
    """The impact and armour dice. Rolls that the player makes can be judged without knowing them."""
    small_arm = None if IMPACT_DIE in situation else situation.get(SMALL_ARM)
    impact = small_arm.impact if small_arm else situation.get(IMPACT_DIE)
    armoured = ARMOUR in situation or ARMOUR_DIE in situation
    if impact and armoured:
        return opposed_dice(situation, ruling, impact)
    if ROLL_ALL in situation or AUTO in (*situation.ask(IMPACT), *situation.ask(ARMOUR_ROLL)):
        raise Missing(ARMOUR if impact else IMPACT_DIE)
    return impact, open_shift(worn_die(situation), 12, situation.ask(COVER))[0] if armoured else None
