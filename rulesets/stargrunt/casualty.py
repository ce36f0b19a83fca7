"""The gunner is hit: what becomes of him and his weapon? The chain can be entered at any step."""

from fractions import Fraction

from rulesets.house import HOUSE, reading
from rulesets.questions import AUTO, Answer, BadInput, Option, Question, Roll, whole
from rulesets.ruling import Ruling, Why
from rulesets.situation import ROLL_ALL, Choice, Missing, Situation, Unrolled, choices_of
from rulesets.stargrunt import recovery, treatment
from rulesets.stargrunt.impact import effect, effect_odds, opposed_dice
from rulesets.stargrunt.recovery import FREE, SALVAGE, Weapon
from rulesets.stargrunt.tables import ARMOUR, ARMOUR_DIE, COVER, IMPACT_DIE, SMALL_ARM, SUPPORT_WEAPONS, SupportWeapon
from rulesets.stargrunt.treatment import MEDIC, NOBODY_FIT, POWER_ARMOUR, SUPPRESSED, TREATMENT, Figure
from rulesets.topic import Topic

ANY_WEAPON = SupportWeapon("support weapon", None, None)
CARRIES: Question[SupportWeapon | bool] = Question(
    "What does he carry?",
    *SUPPORT_WEAPONS,
    Answer(ANY_WEAPON, "special special-weapon support-weapon flamer sniper-rifle sniper", "Another special weapon"),
    Answer(False, "rifleman trooper no-weapon leader squad-leader", "No support weapon"),
    default=ANY_WEAPON,
)
HIT: Question[str] = Question(
    "What has happened to him?",
    Answer("wounded", "wounded wound", "Wounded, not yet treated"),
    Answer("killed", "killed kill kia killed-outright", "Killed outright"),
    Answer("two-wounds", "two-wounds 2-wounds wounded-twice", "Two wounds in one fire"),
    Answer("unhurt", "unhurt", "Unhurt"),
)
TREATED: Question[Figure] = Question(
    "What did treatment find?",
    Answer("dead", "dead died", "Dead, but not outright"),
    Answer("stabilised", "stabilised stable", "Stabilised"),
    Answer("ok", "ok okay back-in-action", "Back in action"),
    Answer("incapacitated", "incapacitated wrecked suit-wrecked", "Power suit wrecked"),
)
IMPACT = Roll("impact", "The impact roll", "8")
ARMOUR_ROLL = Roll("armour", "The armour roll", "4")
FIGURE: Option[int] = Option("figure", "His number in the squad", whole(1, 40), "2")

FIGURES: dict[Figure, str] = {
    "killed": "killed outright",
    "ok": "back in action",
    "incapacitated": "out, his suit wrecked",
}
WEAPONS: dict[Weapon, str] = {"damaged": "damaged and useless", "unmanned": "recovered but unmanned"}


def casualty(situation: Situation, ruling: Ruling) -> None:
    if not any(question in situation for question in CASUALTY.questions):
        raise what_happened()
    carried = situation.ask(CARRIES)
    name = carried.name if isinstance(carried, SupportWeapon) else ""
    who = f"Figure {situation.ask(FIGURE)}" if FIGURE in situation else "Gunner" if name else "Trooper"
    ruling.understood = f"{who} with the {name}" if name else who
    ruling.values |= dict.fromkeys(("figure", "weapon", "next"))
    ruling.live = True
    if name == "GMS/L":
        ruling.remark("a GMS/L is crew-served, but the house rule names it, so it is covered", "house 1", "reading")

    figure = _hit(situation, ruling, bool(name))
    if not figure:
        return
    try:
        figure = _treat(situation, ruling, figure, name)
        if name and figure != "wounded":
            _recover(situation, ruling, figure, name)
    finally:
        ruling.live = bool(ruling.live and (ruling.values["next"] or ruling.values["weapon"] == "unmanned"))
    # Power armour rolls at once, but its weapon still waits for the Reorganise.
    if ruling.values["weapon"] == "recovered" and SALVAGE not in situation and treatment.in_power_armour(situation):
        ruling.remark("power armour still needs a Reorganise to hand the weapon on", "house 2", "reading")
        ruling.next.insert(0, "Reorganise (one action) to hand the weapon on.")
        ruling.live = True
    if not ruling.next:
        ruling.next.append(_last_step(ruling.values["figure"], ruling.values["weapon"], name))


def what_happened() -> Missing:
    unrolled = Choice("Hit: impact not yet settled", "--impact 8 --armour 4", {IMPACT: ()})
    return Missing(HIT, [*choices_of(HIT)[:3], *choices_of(TREATED), unrolled])


def _hit(situation: Situation, ruling: Ruling, gunner: bool) -> Figure | None:
    """What the fire did to him, or None if that has yet to be rolled."""
    said, later = situation.get(HIT), situation.get(TREATED)
    rolling = IMPACT in situation or ARMOUR_ROLL in situation
    why: list[Why] = []
    if rolling or not (said or later or TREATMENT in situation or SALVAGE in situation):
        if not (result := _impact(situation, ruling, gunner)):
            return None
        if said not in (None, result):
            raise BadInput(f"--impact against --armour leaves him {result}, not {said}. Keep the dice or the word.")
        said = result
        rolls = f"impact {situation.ask(IMPACT)[0]} against armour {situation.ask(ARMOUR_ROLL)[0]}"
        margin = {"unhurt": "not over it", "wounded": "over it, but not more than double", "killed": "more than double"}
        why = [Why(f"{rolls}: {margin[result]}", "p.36")]
    if later and said not in (None, "wounded") and (later != "dead" or said == "unhurt"):
        raise BadInput(f"He cannot be both {said} and {later}. Keep one.")

    figure: Figure = "wounded"
    if said == "two-wounds":
        outright = reading(situation, ruling, "two-wounds-outright")
        why = [
            Why(f"two wounds in one fire kill him, {'as if' if outright else 'but not'} outright", "p.36", "reading")
        ]
        figure = "dead"
    elif said in ("killed", "unhurt"):
        figure = "killed" if said == "killed" else "unhurt"
    elif later and TREATMENT not in situation:
        figure = later
    elif not said and TREATMENT not in situation:
        figure = "dead"  # only the weapon's d6 was given
    ruling.put("figure", figure, *why)
    return "killed" if said == "two-wounds" and outright else figure


def _impact(situation: Situation, ruling: Ruling, gunner: bool) -> Figure | None:
    small_arm = None if IMPACT_DIE in situation else situation.get(SMALL_ARM)
    impact_die = situation.get(IMPACT_DIE) or (small_arm and small_arm.impact)
    armoured = ARMOUR in situation or ARMOUR_DIE in situation
    impact, armour = impact_die or 12, 12
    if impact_die and armoured:
        impact, armour = opposed_dice(situation, ruling, impact_die)
    elif ROLL_ALL in situation or AUTO in (*situation.ask(IMPACT), *situation.ask(ARMOUR_ROLL)):
        raise Missing(ARMOUR if impact_die else IMPACT_DIE)  # the program cannot roll a die that it does not know
    elif armoured:
        worn = situation.get(ARMOUR_DIE) or situation.ask(ARMOUR).die
        armour = min(worn + 2 * situation.ask(COVER), 12)

    faces = []
    for roll, die, known in ((IMPACT, impact, impact_die), (ARMOUR_ROLL, armour, armoured)):
        try:
            faces.append(situation.roll(roll, die))
        except Unrolled:
            name = f"{roll.name} {f'd{die}' if known else 'roll'}"
            ruling.await_roll(roll, name, f"Give the {name} (--{roll.name}).")
    if not ruling.pending:
        return effect(*faces)

    ruling.values["next"], ruling.live = "impact", False
    ruling.verdict = "Roll impact against armour"
    ruling.remark("impact over armour wounds; more than double kills outright", "p.36")
    if (impact_die or IMPACT in situation) and (armoured or ARMOUR_ROLL in situation):
        odds = effect_odds(situation.possible(IMPACT, impact), situation.possible(ARMOUR_ROLL, armour))
        ruling.odds |= {str(result): chance for result, chance in odds.items()}
        if gunner:
            ends = (chance * recovery.in_action(result, situation) for result, chance in odds.items())
            ruling.odds["in_action"] = sum(ends, Fraction())
    else:
        ruling.next.append("For the odds, add --impact-die and --armour-die.")
    return None


def _treat(situation: Situation, ruling: Ruling, figure: Figure, weapon: str) -> Figure:
    if figure != "wounded":
        _report(situation, ruling, figure, weapon)
        return figure
    powered, scale = treatment.in_power_armour(situation), treatment.scale(situation)
    if not powered and (SUPPRESSED in situation or NOBODY_FIT in situation):
        _report(situation, ruling, figure, weapon)
    if not powered:
        treatment.must_be_able_to_reorganise(situation)
    if len(situation.ask(TREATMENT)) > 1 or len(situation.ask(SALVAGE)) > 1:
        raise BadInput("One casualty takes one d6 for --treatment and one for --salvage. For several, use reorganise.")
    try:
        roll = situation.roll(TREATMENT, 6)
    except Unrolled:
        ruling.note(scale)
        for result in (treatment.treated(face, situation) for face in recovery.D6):
            ruling.odds[result] = ruling.odds.get(result, 0) + Fraction(1, 6)
        when = "At once, roll" if powered else "Reorganise (one action), and roll"
        ruling.await_roll(TREATMENT, "treatment d6", f"{when} a d6 for him (--treatment).")
    else:
        figure = treatment.treated(roll, situation)
        if (said := situation.get(TREATED)) not in (None, figure):
            raise BadInput(f"--treatment {roll} leaves him {figure}, not {said}. Keep the die or the word.")
        ruling.put("figure", figure, scale._replace(text=f"rolled {roll}; {scale.text}"))
    _report(situation, ruling, figure, weapon)
    return figure


def _report(situation: Situation, ruling: Ruling, figure: Figure, weapon: str) -> None:
    """Where he and the weapon stand before any salvage roll."""
    shown: Figure = ruling.values["figure"]
    ruling.verdict = FIGURES.get(shown, shown).capitalize()
    ruling.values["next"] = "treatment" if figure == "wounded" else None
    if weapon:
        state, why = recovery.FATES[figure]
        ruling.reasons = [reason for reason in ruling.reasons if reason.value != "weapon"]
        ruling.put("weapon", state, why)
        ruling.odds["in_action"] = recovery.in_action(figure, situation)
        ruling.verdict += f"; {weapon} {state}"
        if recovery.needs_salvage(figure):
            ruling.values["next"] = "salvage"


def _recover(situation: Situation, ruling: Ruling, figure: Figure, weapon: str) -> None:
    state: Weapon = ruling.values["weapon"]
    if recovery.needs_salvage(figure):
        treatment.must_be_able_to_reorganise(situation)
        try:
            roll = situation.roll(SALVAGE, 6)
        except Unrolled:
            reorganised = TREATMENT in situation and not treatment.in_power_armour(situation)
            when = "Roll" if reorganised else "In a Reorganise, roll"
            ruling.await_roll(SALVAGE, "weapon d6", f"{when} a d6 for the {weapon} (--salvage): 4-6 recovers it.")
            return
        state, ruling.values["next"] = recovery.salvaged(roll), None
        ruling.put("weapon", state, Why(f"rolled {roll}, with no bonus and no second try", "house 3", "reading"))
    state = recovery.handed_on(state, situation)
    unmanned = [Why("no uninjured figure is free to take it", "house 4", "reading")] if state == "unmanned" else []
    ruling.put("weapon", state, *unmanned)
    ruling.odds["in_action"] = Fraction(state in ("kept", "recovered"))
    ruling.verdict = f"{ruling.verdict.partition(';')[0]}; {weapon} {WEAPONS.get(state, state)}"
    if state == "recovered":
        ruling.next.append(f"Swap an uninjured rifleman for the {weapon} figure. It fires from the next fire action.")
        ruling.remark("the taker stops counting as a rifleman, so the firepower die may drop", "house 4", "reading")


def _last_step(figure: Figure, weapon: Weapon | None, name: str) -> str:
    if weapon == "unmanned":
        return f"Leave the {name} with the squad until a figure is free in a Reorganise."
    if figure in ("unhurt", "ok"):
        return "He fights on."
    gone = f", and the {name} with him" if name else ""
    return f"He is out of the fight{gone}." if figure == "stabilised" else f"Take the figure off{gone}."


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
