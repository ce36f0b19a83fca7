"""A squad's fire, from the first roll to the figures that fall. It goes as far as the dice given."""

from contextlib import suppress
from fractions import Fraction
from typing import Any

from rulesets.house import HOUSE
from rulesets.questions import BadInput, Facts, Option, Roll, by_word, listing, squash, whole
from rulesets.ruling import Ruling, Why
from rulesets.situation import ROLL_ALL, Choice, Missing, Situation, Unrolled
from rulesets.stargrunt import dice, fire_dice, tables, volley, volley_odds
from rulesets.stargrunt.casualty import CARRIES, FIGURE
from rulesets.stargrunt.fire_dice import MOST_FIGURES, MOST_SUPPORT, FireDice
from rulesets.stargrunt.hit import HIT
from rulesets.stargrunt.impact import Effect, effect, effect_odds
from rulesets.stargrunt.recovery import FREE, SALVAGE
from rulesets.stargrunt.reorganise import fall, treat_and_recover
from rulesets.stargrunt.treatment import MEDIC, POWER_ARMOUR, TREATMENT, in_power_armour
from rulesets.topic import Topic


def read_gunners(text: str) -> tuple[tuple[int, Any], ...]:
    known = by_word(CARRIES.answers)
    pairs = [part.replace(":", "=").partition("=")[::2] for part in text.split(",")]
    if not all(number.strip().isdecimal() and len(number) < 4 and squash(word) in known for number, word in pairs):
        raise ValueError("a figure's number and his weapon")
    return tuple((int(number), known[squash(word)]) for number, word in pairs)


def write_gunner(gunner: tuple[int, Any]) -> str:
    return f"{gunner[0]}={CARRIES.spell(gunner[1])[0]}"


FIGURES: Option[int] = Option("figures", "How many figures has the target squad?", whole(1, MOST_FIGURES), "8").offered(
    "Give the target squad's size"
)
GUNNERS: Option[tuple[tuple[int, Any], ...]] = Option(
    "gunner", "A target figure's support weapon", read_gunners, "2=saw", default=(), many=True, write=write_gunner
)
ROLL = Roll("roll", "Quality, firepower, then each support die", "6,7,5", most=2 + MOST_SUPPORT)
RANGE_ROLL = Roll("range-roll", "The target's range die", "4")
REMAINDER_ROLL = Roll("remainder-roll", "The range die again, for the remainder", "2")
HITS = Roll("hit", "Impact against armour for each hit", "8v4", most=64, pairs=True)
ON = Roll("on", "Who is hit, for each wound or kill", "2,5", most=32)
ROLLS = (ROLL, RANGE_ROLL, REMAINDER_ROLL, HITS, ON, TREATMENT, SALVAGE)


def fire(situation: Situation, ruling: Ruling) -> None:
    pool = fire_dice.fire_dice(situation, ruling)
    figures = situation.get(FIGURES)
    situation.could_use(FIGURES)
    ruling.understood += f", against {figures} figures" if figures else ""
    gunners = situation.ask(GUNNERS)
    if len(set(gunners)) > len(dict(gunners)) or any(not 0 < n <= (figures or MOST_FIGURES) for n, _ in gunners):
        raise BadInput("Each --gunner needs a number of his own in the target squad. Check them against --figures.")
    try:
        effects = _penetrate(situation, ruling, pool, _hits(situation, ruling, pool))
        fates = _allocate(situation, ruling, effects)
    except Unrolled:
        _odds(situation, ruling, pool)
        ruling.live = bool(situation.dice_used)
        return
    if fates:
        _casualties(situation, ruling, fates)
    else:
        # The next dice that a player gives are a new volley.
        ruling.forget(*ROLLS)


def _roll(situation: Situation, ruling: Ruling, roll: Roll, sizes: list[int], name: str, instruction: str) -> list[int]:
    try:
        return [situation.roll(roll, faces, index) for index, faces in enumerate(sizes)]
    except Unrolled:
        done = situation.dice_used.get(roll, 0)
        so_far = f" {done} of {len(sizes)} dice are in." if done else ""
        ruling.await_roll(roll, name, f"{instruction} (--{roll.name}).{so_far}", len(sizes) - done)
        raise


def _hits(situation: Situation, ruling: Ruling, pool: FireDice) -> int:
    sizes, range_die = [faces for _, faces in pool.firer], dice.name(pool.range)
    named = listing([f"{name} d{faces}" for name, faces in pool.firer])
    if len(situation.ask(ROLL)) > len(sizes):
        raise BadInput(f"--roll has {len(situation.ask(ROLL))} dice, but this fire rolls {named}. Give just those.")
    ruling.verdict = f"Roll {' + '.join(map(dice.name, sizes))} against the target's {range_die}"
    # Either side may roll first, so both rolls are tried before a missing one stops the run.
    with suppress(Unrolled):
        rolls = _roll(situation, ruling, ROLL, sizes, " ".join(map(dice.name, sizes)), f"The firer rolls {named}")
        ruling.verdict = f"Now the target rolls its {range_die}"
    instruction = f"The target rolls its {range_die}"
    [range_roll] = _roll(situation, ruling, RANGE_ROLL, [pool.range], f"range {range_die}", instruction)
    if ROLL in ruling.pending:
        raise Unrolled(ROLL, [])
    successes = sum(roll > range_roll for roll in rolls)
    result = volley.fire_effect(successes)
    why = Why(f"{successes} of the dice beat {range_roll}: one suppresses, two or more may also hit", "p.35")
    ruling.put("effect", result, why)
    ruling.verdict = {"none": "No effect", "suppressed": "Suppressed, no hits", "effective": "Suppressed"}[result]
    if result != "none":
        ruling.next.append("Give the target a suppression marker.")
    if result != "effective":
        return 0

    hits, remainder = volley.potential_hits(sum(rolls), pool.range)
    ruling.put("hits", hits, Why(f"all the dice total {sum(rolls)}, divided by {pool.range}", "p.35"))
    ruling.put("remainder", remainder)
    if remainder:
        ruling.verdict = f"Suppressed, {_count(hits, 'hit')} and perhaps one more"
        again = f"The target rolls its {range_die} again: {remainder} or less is one more hit"
        [roll] = _roll(situation, ruling, REMAINDER_ROLL, [pool.range], f"remainder {range_die}", again)
        hits += (extra := volley.extra_hit(roll, remainder))
        ruling.put("hits", hits, Why(f"{'one' if extra else 'no'} more for the remainder roll of {roll}", "p.35"))
    ruling.verdict = f"Suppressed, {_count(hits, 'hit')}"
    return hits


def _penetrate(situation: Situation, ruling: Ruling, pool: FireDice, hits: int) -> list[Effect]:
    """The wounds and kills, in the order of the hits."""
    versus = f"d{pool.impact} v d{pool.armour}"
    instruction = f"For each hit, roll impact d{pool.impact} against armour d{pool.armour}"
    rolls = _roll(situation, ruling, HITS, [pool.impact, pool.armour] * hits, f"{hits} x {versus}", instruction)
    pairs = list(zip(rolls[::2], rolls[1::2], strict=True))
    if pairs:
        ruling.remark(", ".join(f"{a}v{b} {effect(a, b)}" for a, b in pairs), "p.36")
    return [effect(*pair) for pair in pairs if effect(*pair) != "unhurt"]


def _allocate(situation: Situation, ruling: Ruling, effects: list[Effect]) -> dict[int, str]:
    """The fate of each figure that falls."""
    if ruling.values["effect"] != "effective":
        return {}
    fates: dict[int, str] = {}
    if effects:
        counts = {"wound": effects.count("wounded"), "kill": effects.count("killed")}
        ruling.verdict += f": {listing([_count(number, noun) for noun, number in counts.items() if number])}"
        if FIGURES not in situation and ON not in situation and ROLL_ALL not in situation:
            ruling.wanted = Missing(FIGURES)
            ruling.next.append("Give the target squad's size (--figures) to see who is hit.")
            raise Unrolled(ON, [])
        figures = situation.ask(FIGURES)
        die = volley.allocation_die(figures)
        if figures > 12:
            ruling.remark(f"above twelve figures, choose evenly from 1 to {figures}", "p.36", "reading")
        instruction = f"For each wound or kill in turn, roll a d{die} and count along the squad"
        if figures == 1 and ON not in situation:
            rolls = [1] * len(effects)
        else:
            rolls = _roll(situation, ruling, ON, [die] * len(effects), f"{len(effects)} x d{die}, who", instruction)
        for roll, result in zip(rolls, effects, strict=True):
            figure = volley.figure_hit(roll, figures)
            killed = "killed" in (result, fates.get(figure))
            fates[figure] = "killed" if killed else "two-wounds" if figure in fates else "wounded"
    for key, fate in (("wounded", "wounded"), ("dead", "two-wounds"), ("killed", "killed")):
        fallen = sorted(figure for figure in fates if fates[figure] == fate)
        ruling.put(key, fallen, *([Why("two wounds in one fire kill", "p.36")] if fallen and key == "dead" else []))
    fell = [f"figure{'s' * (len(n) > 1)} {listing(n)} {key}" for key in LOSSES if (n := ruling.values[key])]
    ruling.verdict = f"Suppressed, {', '.join(fell) or 'no casualties'}"
    return dict(sorted(fates.items()))


def _casualties(situation: Situation, ruling: Ruling, fates: dict[int, str]) -> None:
    gunners = dict(situation.ask(GUNNERS))
    armour: Facts = {POWER_ARMOUR: True} if in_power_armour(situation) else {}
    medic: Facts = {MEDIC: situation.ask(MEDIC)} if MEDIC in situation else {}
    fallen: list[Facts] = [{CARRIES: gunners.get(n, False), HIT: fate, FIGURE: n} for n, fate in fates.items()]
    fall(situation, ruling, [facts | armour | medic for facts in fallen])
    if unknown := [figure for figure in fates if figure not in gunners]:
        situation.assume(f"no support weapon on figure {listing(unknown, 'or')} (--gunner {unknown[0]}=saw)")
        answers = (CARRIES.answers[-1], *CARRIES.answers[:-1])
        choices = [Choice(a.label, a.word, {GUNNERS: (*gunners.items(), (unknown[0], a.value))}) for a in answers]
        ruling.wanted = Missing(GUNNERS, choices, f"What does figure {unknown[0]} carry?")
    if any(part.live for part in ruling.parts) and TREATMENT not in situation and SALVAGE not in situation:
        when = (
            "The squad can" if situation.ask(tables.COVER) else "In the open, it must remove the marker before it can"
        )
        ruling.next.append(f"{when} Reorganise.{' Power armour rolls at once.' if armour else ''}")
    elif (TREATMENT in situation or SALVAGE in situation) and not situation.ask(tables.COVER):
        situation.assume("the squad has since removed its suppression marker, as it must to Reorganise in the open")
    # The Reorganise is a later action, so it is not among the dice that a plain "auto" rolls.
    situation.facts.pop(ROLL_ALL, None)
    treat_and_recover(situation, ruling)


def _odds(situation: Situation, ruling: Ruling, pool: FireDice) -> None:
    possible = situation.possible
    firer = [possible(ROLL, faces, index) for index, (_, faces) in enumerate(pool.firer)]
    range_rolls, remainder_rolls = possible(RANGE_ROLL, pool.range), possible(REMAINDER_ROLL, pool.range)
    effects, hits = volley_odds.hit_odds(firer, range_rolls, remainder_rolls, pool.range)
    if "effect" not in ruling.values:
        ruling.odds |= {"no_effect": effects["none"], "suppressed": effects["suppressed"]}
    ruling.odds["effective"] = effects["effective"]
    if REMAINDER_ROLL in ruling.pending:
        ruling.odds["extra_hit"] = hits[max(hits)]

    each = effect_odds(range(1, pool.impact + 1), range(1, pool.armour + 1))
    if HITS in ruling.pending:
        ruling.odds |= {"hit_wounds": each["wounded"], "hit_kills": each["killed"]}
    chances = [1 - each["unhurt"]] * max(hits)
    for n in range(0, situation.dice_used.get(HITS, 0), 2):
        rolls = possible(HITS, pool.impact, n), possible(HITS, pool.armour, n + 1)
        chances[n // 2] = 1 - effect_odds(*rolls)["unhurt"]
    harmed = volley_odds.penetration_odds(hits, chances)
    ruling.odds["no_casualty"] = harmed.get(0, Fraction())
    if figures := situation.get(FIGURES):
        rolled = situation.facts.get(ON, ())[: situation.dice_used.get(ON, 0)]
        ruling.spread = volley_odds.casualty_odds(
            harmed, figures, [volley.figure_hit(roll, figures) for roll in rolled]
        )
    else:
        ruling.spread = dict(sorted(harmed.items()))
        situation.assume("each wound or kill falls on a different figure (--figures)")


def _count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


LOSSES = ("wounded", "dead", "killed")
FIRE = Topic(
    "fire",
    fire,
    (
        *(tables.QUALITY, tables.SMALL_ARM, tables.GRENADE_LAUNCHERS, fire_dice.SUPPORT, tables.ARMOUR, POWER_ARMOUR),
        *(tables.COVER, fire_dice.IN_POSITION, MEDIC, ROLL_ALL, fire_dice.RIFLEMEN, fire_dice.FIREPOWER),
        *(fire_dice.SUPPORT_DICE, tables.IMPACT_DIE, tables.ARMOUR_DIE, fire_dice.RANGE, FIGURES, GUNNERS, FREE, HOUSE),
        *ROLLS,
    ),
    {
        "range_die": "Range die",
        "firepower_die": "Firepower die",
        "impact_die": "Impact die",
        "armour_die": "Armour die",
        "effect": "Effect",
        "hits": "Hits",
        "dead": "Dead",
        "suppressed": "Only suppressed",
        "hit_wounds": "A hit wounds",
        "hit_kills": "A hit kills",
    },
)
