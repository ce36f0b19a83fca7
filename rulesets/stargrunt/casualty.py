"""The gunner is hit: what becomes of him and his weapon? The chain can be entered at any step."""

from fractions import Fraction

from rulesets.house import HOUSE, reading
from rulesets.questions import Answer, BadInput, Option, Question, whole
from rulesets.ruling import Ruling, Why
from rulesets.situation import ROLL_ALL, Choice, Missing, Situation, Unrolled, choices_of
from rulesets.stargrunt import recovery, treatment
from rulesets.stargrunt.hit import ARMOUR_ROLL, HIT, IMPACT, roll_impact, rolled_effect
from rulesets.stargrunt.recovery import FREE, SALVAGE, Weapon
from rulesets.stargrunt.tables import ARMOUR, ARMOUR_DIE, COVER, IMPACT_DIE, SMALL_ARM, SUPPORT_WEAPONS, SupportWeapon
from rulesets.stargrunt.treatment import MEDIC, NOBODY_FIT, POWER_ARMOUR, SUPPRESSED, TREATED, TREATMENT, Figure
from rulesets.topic import Topic

ANY_WEAPON = SupportWeapon("support weapon", None, None)
CARRIES: Question[SupportWeapon | bool] = Question(
    "What does he carry?",
    *SUPPORT_WEAPONS,
    Answer(ANY_WEAPON, "special special-weapon support-weapon flamer sniper-rifle sniper", "Another special weapon"),
    Answer(False, "rifleman trooper no-weapon leader squad-leader", "No support weapon"),
    default=ANY_WEAPON,
)
FIGURE: Option[int] = Option("figure", "His number in the squad", whole(1, 40), "2")
IN_WORDS = {
    "killed": "killed outright",
    "ok": "back in action",
    "incapacitated": "out, his suit wrecked",
    "damaged": "damaged and useless",
    "unmanned": "recovered but unmanned",
}


def casualty(situation: Situation, ruling: Ruling) -> None:
    if not any(question in situation for question in CASUALTY.questions):
        raise what_happened()
    if len(situation.facts.get(TREATMENT, ())) > 1 or len(situation.facts.get(SALVAGE, ())) > 1:
        raise BadInput("One casualty takes one d6 for --treatment and one for --salvage. For several, use reorganise.")
    carried = situation.ask(CARRIES)
    name = carried.name if isinstance(carried, SupportWeapon) else ""
    who = f"Figure {situation.ask(FIGURE)}" if FIGURE in situation else "Gunner" if name else "Trooper"
    ruling.understood = f"{who} with the {name}" if name else who
    ruling.values |= dict.fromkeys(("figure", "weapon", "next"))

    if not (figure := _hit(situation, ruling, name)):
        return
    if figure == "wounded":
        ruling.values["next"] = "treatment"
        with ruling.refusable():
            figure = _treat(situation, ruling)
    ruling.put("figure", figure)
    weapon = _weapon(situation, ruling, figure, name) if name else None

    ruling.live = ruling.live or bool(ruling.values["next"]) or weapon == "unmanned"
    if ruling.allowed:
        ruling.verdict = IN_WORDS.get(figure, figure).capitalize()
        ruling.verdict += f"; {name} {IN_WORDS.get(weapon, weapon)}" if weapon else ""
        ruling.next += [] if ruling.pending else [_last_step(figure, weapon, name)]


def what_happened() -> Missing:
    unrolled = Choice("Hit: impact not yet settled", "--impact 8 --armour 4", {IMPACT: ()})
    return Missing(HIT, [*choices_of(HIT)[:3], *choices_of(TREATED), unrolled])


def _hit(situation: Situation, ruling: Ruling, weapon: str) -> Figure | None:
    """Where he stands before any treatment roll, or None if the impact has yet to be rolled."""
    hit, later = situation.get(HIT), situation.get(TREATED)
    past_the_impact = hit or later or TREATMENT in situation or SALVAGE in situation
    if IMPACT in situation or ARMOUR_ROLL in situation or not past_the_impact:
        odds = roll_impact(situation, ruling)
        if ruling.pending:
            ruling.values["next"], ruling.verdict = "impact", "Roll impact against armour"
            ruling.remark("impact over armour wounds; more than double kills outright", "p.36")
            ruling.odds |= {str(result): chance for result, chance in odds.items()}
            if weapon and odds:
                ends = (chance * recovery.in_action(result, situation) for result, chance in odds.items())
                ruling.odds["in_action"] = sum(ends, Fraction())
            return None
        hit = rolled_effect(situation, ruling)
    if later and hit not in (None, "wounded") and (later != "dead" or hit == "unhurt"):
        raise BadInput(f"He cannot be both {hit} and {later}. Keep one.")

    if hit in ("killed", "unhurt"):
        return "killed" if hit == "killed" else "unhurt"
    if hit == "two-wounds":
        ruling.put("figure", "dead", Why("two wounds in one fire kill", "p.36"))
        return "dead"
    if TREATMENT in situation:
        return "wounded"
    if later == "dead" and not hit:
        ruling.put("figure", "dead", Why("a death with no impact roll is not outright", "house 1", "reading"))
    # The weapon's d6 alone implies that he is dead.
    return later or ("wounded" if hit else "dead")


def _treat(situation: Situation, ruling: Ruling) -> Figure:
    at_once, scale = treatment.in_power_armour(situation), treatment.scale(situation)
    if not at_once:
        treatment.must_be_able_to_reorganise(situation)
    try:
        roll = situation.roll(TREATMENT, 6)
    except Unrolled:
        ruling.note(scale)
        ruling.odds |= {str(result): chance for result, chance in treatment.odds(situation).items()}
        when = "At once, roll" if at_once else "Reorganise (one action), and roll"
        ruling.await_roll(TREATMENT, "treatment d6", f"{when} a d6 for him (--treatment).")
        return "wounded"
    figure = treatment.treated(roll, situation)
    if (said := situation.get(TREATED)) not in (None, figure):
        raise BadInput(f"--treatment {roll} leaves him {figure}, not {said}. Keep the die or the word.")
    ruling.put("figure", figure, scale)
    ruling.values["next"] = None
    return figure


def _weapon(situation: Situation, ruling: Ruling, figure: Figure, name: str) -> Weapon:
    ruling.note(recovery.CREDIT)
    if name == "GMS/L":
        ruling.remark("a GMS/L is crew-served, but the house rule names it, so it is covered", "house 1", "reading")
    if situation.get(HIT) == "two-wounds":
        figure = "killed" if reading(situation, ruling, "two-wounds-outright") else figure
        outright = "counts" if figure == "killed" else "does not count"
        ruling.put("weapon", None, Why(f"death by two wounds {outright} as outright", "house 1", "reading"))
    weapon, why = recovery.FATES[figure]
    ruling.put("weapon", weapon, why)
    ruling.odds["in_action"] = recovery.in_action(figure, situation)

    with ruling.refusable():
        if recovery.needs_salvage(figure):
            weapon = _salvage(situation, ruling, name)
        elif weapon == "recovered" and treatment.in_power_armour(situation):
            ruling.live = True
            ruling.remark("power armour still needs a Reorganise to hand the weapon on", "house 2", "reading")
            treatment.must_be_able_to_reorganise(situation)
            ruling.next.append("Reorganise (one action) to hand the weapon on.")
    weapon = recovery.handed_on(weapon, situation)
    ruling.put("weapon", weapon)
    if weapon == "unmanned":
        ruling.put("weapon", weapon, Why("no uninjured figure is free to take it", "house 4", "reading"))
    if weapon == "recovered":
        ruling.remark("the taker stops counting as a rifleman, so the firepower die may drop", "house 4", "reading")
    if weapon != "down":
        ruling.odds["in_action"] = Fraction(weapon in recovery.IN_ACTION)
    return weapon


def _salvage(situation: Situation, ruling: Ruling, name: str) -> Weapon:
    ruling.values["next"] = "salvage"
    treatment.must_be_able_to_reorganise(situation)
    try:
        weapon = recovery.salvaged(situation.roll(SALVAGE, 6))
    except Unrolled:
        reorganising = TREATMENT in situation and not treatment.in_power_armour(situation)
        when = "Roll" if reorganising else "In a Reorganise, roll"
        ruling.await_roll(SALVAGE, "weapon d6", f"{when} a d6 for the {name} (--salvage): 4-6 recovers it.")
        return "down"
    ruling.put("weapon", weapon, Why("that d6 has no bonus and no second try", "house 3", "reading"))
    ruling.values["next"] = None
    return weapon


def _last_step(figure: Figure, weapon: Weapon | None, name: str) -> str:
    if weapon == "recovered":
        return f"Swap an uninjured rifleman for the {name} figure. It fires from the next fire action."
    if weapon == "unmanned":
        return f"Leave the {name} with the squad until a figure is free in a Reorganise."
    if figure in ("unhurt", "ok"):
        return "He fights on."
    return f"Take the figure off, and the {name} with him." if name else "He is out of the fight."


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
        "ok": "Back in action",
        "incapacitated": "Suit wrecked",
        "in_action": "Weapon in action in the end",
    },
)
