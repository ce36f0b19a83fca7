"""What a line says of a casualty, and which of a squad's figures it means."""

from rulesets.questions import Answer, BadInput, Question, Roll
from rulesets.situation import Missing, Situation
from rulesets.stargrunt import recovery
from rulesets.stargrunt.described import MEDIC, NO_WEAPON
from rulesets.stargrunt.impact import IMPACT, effect
from rulesets.stargrunt.overrule import FIGURE
from rulesets.stargrunt.recovery import SALVAGE
from rulesets.stargrunt.squad import Figure, Squad, State, Weapon
from rulesets.stargrunt.tables import SUPPORT_WEAPONS, WEAPON_ANSWERS
from rulesets.stargrunt.treatment import TREATMENT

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


def is_hit(situation: Situation) -> bool:
    """Whether the line is about a new hit, and not a later step for a man who is down already."""
    later = situation.has_any(TREATED, TREATMENT, SALVAGE)
    return not later or situation.has_any(HIT, IMPACT, ARMOUR_ROLL)


def victim(situation: Situation, squad: Squad) -> tuple[Squad, int]:
    """The figure that the line means, added to a squad that did not know of him."""
    carried, number = situation.get(CARRIES), situation.get(FIGURE)
    if not carried and not number and _is_the_medic(situation, squad):
        carried = "medic"
    fits = [p for p, f in enumerate(squad.figures) if _is_meant(f, carried) and number in (None, f.number)]
    fits = [p for p in fits if _can_take_the_step(situation, squad.figures[p], named=bool(number) or squad.rostered)]
    if not (carried or number) and is_hit(situation):
        if squad.rostered:
            raise Missing(FIGURE, prompt=f"Which of {squad.name}'s figures is hit?")
        fits = []
    weapons = [squad.figures[place].weapon for place in fits]
    if len({weapon.kind if weapon else None for weapon in weapons}) > 1:
        if squad.rostered:
            raise Missing(FIGURE, prompt=f"Which of {squad.name}'s figures is that?")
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
            f"{squad.subject} has no living {carried or 'figure'} {number or ''}".strip() + f" for that: it has {has}."
        )
    return _new_victim(situation, squad, carried or "special", number)


def _is_the_medic(situation: Situation, squad: Squad) -> bool:
    """Whether the medic who is named is the casualty, and not the one who treats him."""
    if situation.peek(MEDIC) != "medic" or not any(figure.medic for figure in squad.figures):
        return False
    has_a_patient = any(figure.state == "wounded" and not figure.medic for figure in squad.figures)
    return is_hit(situation) or (TREATED in situation and not has_a_patient)


def _is_meant(figure: Figure, carried: str | None) -> bool:
    if carried in SUPPORT_WEAPONS:
        return (
            figure.weapon is not None
            and carried in (figure.weapon.kind, "special")
            and figure.weapon.state not in ("lost", "damaged")
        )
    if carried == "medic":
        return figure.medic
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
    match situation.peek(IMPACT), situation.peek(ARMOUR_ROLL):
        case (int(impact), *_), (int(armour), *_):
            return effect(impact, armour) == "killed"
    return False


def _new_victim(situation: Situation, squad: Squad, carried: str, number: int | None) -> tuple[Squad, int]:
    weapon = Weapon.new(carried) if carried in SUPPORT_WEAPONS else None
    if not squad.counted and all(figure.number != number or not number for figure in squad.figures):
        figure = Figure(number, role="leader" if carried == "leader" else "rifleman", weapon=weapon)
        return squad.with_figure(len(squad.figures), figure), len(squad.figures)
    plain = [p for p, f in enumerate(squad.figures) if f.state == "fit" and not f.weapon and number in (None, f.number)]
    if not plain:
        raise BadInput(
            f"{squad.subject} has no fit figure {number or 'left'} who could be that casualty. See its status."
        )
    if not number:
        situation.assume(f"it is figure {squad.figures[plain[-1]].number} (or give his number)")
    return squad.with_figure(plain[-1], squad.figures[plain[-1]]._replace(weapon=weapon)), plain[-1]
