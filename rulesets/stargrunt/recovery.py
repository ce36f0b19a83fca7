"""The house rule of Adrian Johnson and Thomas Barclay: recovering a casualty's support weapon.

It is not official. It sits on top of the rulebook's casualty rules and changes none of them.
"""

from fractions import Fraction

from rulesets.odds import D6
from rulesets.questions import Option, Roll, whole
from rulesets.reasons import Why
from rulesets.situation import Situation
from rulesets.stargrunt.squad import Figure, Squad, State, WeaponState
from rulesets.stargrunt.tables import TWO_WOUNDS_OUTRIGHT
from rulesets.stargrunt.treatment import Table

SALVAGE = Roll("salvage", "The d6 for each dead gunner's weapon", "5", most=40)
FREE: Option[int] = Option("free", "Uninjured figures free to take a weapon", whole(0, 40), "0").offered(
    "Say how many figures are free"
)
CREDIT = Why("weapon recovery is by Adrian Johnson and Thomas Barclay, and is not official", "house 1", "house")
TAKERS = ("rifleman", "sniper", "second", "medic", "leader")  # in the order that they take a weapon

# What the gunner's state means for his weapon.
FATES: dict[State, Why] = {
    "killed": Why("lost with a gunner who is killed outright", "house 1", "house"),
    "wounded": Why("down until the squad reorganises", "house 2", "house"),
    "dead": Why("a dead gunner's weapon takes a d6: 1-3 useless, 4-6 recovered", "house 3", "house"),
    "incapacitated": Why("a wrecked suit's weapon takes the d6 as a dead man's does", "house 3", "reading"),
    "stabilised": Why("a stabilised gunner's weapon is recovered with no roll", "house 4", "house"),
    "away": Why("an evacuated gunner's weapon stays with the squad", "house 4", "reading"),
    "fit": Why("a gunner who is back in action keeps it", "house 2", "reading"),
}


def fallen(figure: Figure, state: State) -> Figure:
    """1: a gunner who is killed outright loses his weapon. 2: any other casualty's is down."""
    figure = figure.becoming(state)
    beyond_use = figure.weapon and figure.weapon.state == "damaged"
    return figure.with_weapon("lost") if state == "killed" and not beyond_use else figure


def dead_of_two_wounds(situation: Situation, figure: Figure) -> Figure:
    if not figure.weapon:
        return figure.becoming("dead")
    outright = TWO_WOUNDS_OUTRIGHT.is_on(situation)
    situation.remark(
        f"death by two wounds {'counts' if outright else 'does not count'} as outright", "house 1", "reading"
    )
    return fallen(figure, "killed" if outright else "dead")._replace(state="dead")


def needs_salvage(figure: Figure) -> bool:
    """3: the weapon of a gunner who is dead or incapacitated takes a d6."""
    return figure.state in ("dead", "incapacitated") and figure.weapon is not None and figure.weapon.state == "down"


def salvaged(roll: int) -> WeaponState:
    """No medic adds to this roll."""
    return "recovered" if roll >= 4 else "damaged"


def picked_up(figure: Figure) -> Figure:
    """4: a stabilised gunner's weapon is recovered with no roll."""
    down = figure.weapon is not None and figure.weapon.state == "down"
    return figure.with_weapon("recovered") if down and figure.state == "stabilised" else figure


def takers(squad: Squad, giver: Figure) -> list[int]:
    """The uninjured figures who can take his weapon, riflemen first. A power suit's needs a working suit."""
    needs_suit = giver.wrecked or squad.in_a_suit(giver)
    free = [
        place
        for place, figure in enumerate(squad.figures)
        if figure.state == "fit" and _empty_handed(figure) and (squad.in_a_suit(figure) or not needs_suit)
    ]
    return sorted(free, key=lambda place: TAKERS.index(squad.figures[place].role))


def _empty_handed(figure: Figure) -> bool:
    return not figure.weapon or (figure.weapon.rounds == 0 and figure.gunner)


def hand_out(situation: Situation, squad: Squad, places: list[int], returned: int = 0) -> tuple[Squad, dict[int, int]]:
    """Each recovered weapon replaces one uninjured figure. Gives the squad, and the taker for each giver.

    `returned` is how many have just come back into action with no weapon of their own.
    """
    taken: dict[int, int] = {}
    for place in places:
        giver = squad.figures[place]
        if not giver.weapon or giver.weapon.state not in ("recovered", "unmanned"):
            continue
        spare = _spare(situation, squad)
        candidates = takers(squad, giver) + ([] if squad.counted else [len(squad.figures)])
        if not candidates or (spare is not None and len(taken) >= spare + returned):
            squad = squad.with_figure(place, giver.with_weapon("unmanned"))
            continue
        taken[place] = candidates[0]
        taker = (*squad.figures, Figure(None))[candidates[0]]
        weapon = giver.weapon._replace(state="in-action", handed_on=True)
        # A taker leaves his own weapon, with no rounds in it, where the other lay.
        left = taker.weapon._replace(state="lost") if taker.weapon else None
        squad = squad.with_figure(place, giver._replace(weapon=left))
        squad = squad.with_figure(candidates[0], taker._replace(weapon=weapon))
    return squad, taken


def _spare(situation: Situation, squad: Squad) -> int | None:
    """How many figures are free, if the player has said."""
    if squad.counted:
        return situation.get(FREE)
    if (free := situation.wish(FREE)) is None:
        situation.assume("a figure is free for each weapon")
    return free


def in_action(situation: Situation, squad: Squad, figure: Figure, table: Table) -> Fraction:
    """The chance that this figure's weapon ends up kept or recovered."""
    if not figure.weapon or figure.weapon.state not in ("down", "recovered"):
        return Fraction(figure.gunner)
    if figure.state == "wounded":
        ends = (odds * in_action(situation, squad, figure.becoming(state), table) for state, odds in table.odds.items())
        return sum(ends, Fraction())
    if _spare(situation, squad) == 0 or (squad.counted and not takers(squad, figure)):
        return Fraction()
    if needs_salvage(figure):
        return Fraction(sum(salvaged(roll) == "recovered" for roll in D6), len(D6))
    return Fraction(1)
