"""A Reorganise for some casualties: treat them, then roll for their weapons, then hand those out."""

from fractions import Fraction
from typing import NamedTuple

from rulesets.questions import Roll, listing, sentence_case
from rulesets.reasons import Why
from rulesets.ruling import Pending, Reason, Ruling
from rulesets.situation import Situation
from rulesets.stargrunt import recovery, treatment
from rulesets.stargrunt.dice import Call, call
from rulesets.stargrunt.recovery import SALVAGE
from rulesets.stargrunt.squad import Figure, Squad
from rulesets.stargrunt.treatment import TREATMENT

IN_WORDS = {
    "killed": "killed outright",
    "ok": "back in action",
    "incapacitated": "out, his suit wrecked",
    "damaged": "damaged and useless",
    "unmanned": "recovered but unmanned",
}


class Aid(NamedTuple):
    squad: Squad
    ends: dict[int, Figure]  # each casualty by his place, with his weapon as it was before it changed hands
    dice: dict[int, dict[str, list[int]]]
    takers: dict[int, int]
    before: Squad  # as the action began
    awaited: Call | None = None


def untouched(squad: Squad, places: list[int]) -> Aid:
    return Aid(squad, {place: squad.figures[place] for place in places}, {place: {} for place in places}, {}, squad)


def treat(situation: Situation, aid: Aid, suits_only: bool = False, auto: bool = True) -> Aid:
    """A d6 for each of the untreated, all with the help that there was as the action began."""
    squad = aid.squad
    wounded = [place for place in aid.ends if squad.figures[place].state == "wounded"]
    wounded = [place for place in wounded if not suits_only or squad.in_a_suit(squad.figures[place])]
    tables = {place: treatment.table(situation, squad, squad.figures[place]) for place in wounded}
    rolls = _call(situation, aid, wounded, TREATMENT, "treatment d6", auto)
    for place, roll in zip(wounded, rolls.faces, strict=False):
        aid = changed(aid, place, squad.figures[place].becoming(tables[place].result(roll)), TREATMENT.name, roll)
    return aid._replace(awaited=rolls if rolls.lacking else None)


def suits(situation: Situation, start: Aid, before: Squad) -> Aid:
    """Power armour rolls at once. A new wound kills a stabilised wearer on a 1, and otherwise changes nothing."""
    aid = treat(situation, start, suits_only=True)
    for place, figure in aid.ends.items():
        wounded_again = before.figures[place].state == "stabilised" and TREATMENT.name in aid.dice[place]
        if wounded_again and figure.state != "dead":
            aid = changed(aid, place, before.figures[place])
    return aid


def reorganise(situation: Situation, aid: Aid, auto: bool = True) -> Aid:
    before, aid = aid.squad, treat(situation, aid, auto=auto)
    for place, figure in aid.ends.items():
        aid = changed(aid, place, recovery.picked_up(figure))
    if aid.awaited:
        return aid

    dead = [place for place, figure in aid.ends.items() if recovery.needs_salvage(figure)]
    rolls = _call(situation, aid, dead, SALVAGE, "weapon d6", auto)
    for place, roll in zip(dead, rolls.faces, strict=False):
        aid = changed(aid, place, aid.ends[place].with_weapon(recovery.salvaged(roll)), SALVAGE.name, roll)
    if rolls.lacking:
        return aid._replace(awaited=rolls)

    were_down = [figure for place, figure in aid.ends.items() if before.figures[place].state != "fit"]
    returned = sum(figure.state == "fit" and not figure.weapon for figure in were_down)
    squad, takers = recovery.hand_out(situation, aid.squad, list(aid.ends), returned)
    ends = {
        place: f.with_weapon("recovered") if place in takers else squad.figures[place] for place, f in aid.ends.items()
    }
    for place, figure in ends.items():
        if figure.state == "incapacitated":
            situation.remark("freed from his suit, he has d4 armour and a pistol", "p.40")
            freed = squad.figures[place]._replace(state="fit", armour="battledress", small_arm="light-autopistol")
            squad = squad.with_figure(place, freed)
    return aid._replace(squad=squad, ends=ends, takers=takers)


def _call(situation: Situation, aid: Aid, places: list[int], roll: Roll, name: str, auto: bool) -> Call:
    rolls = call(situation, roll, [6] * len(places), name, "", auto)
    who = [str(aid.ends[place]) for place in places[len(rolls.faces) :]] or [""]
    return rolls._replace(instruction=f"Roll a {name} for {listing([each[:1].lower() + each[1:] for each in who])}")


def changed(aid: Aid, place: int, figure: Figure, roll: str = "", face: int = 0) -> Aid:
    dice = aid.dice | {place: aid.dice[place] | {roll: [face]}} if roll else aid.dice
    # A leader who fell has been relieved since.
    squad = aid.squad.with_figure(place, figure._replace(role=aid.squad.figures[place].role))
    return aid._replace(squad=squad, ends=aid.ends | {place: figure}, dice=dice)


def next_roll(figure: Figure) -> str | None:
    if figure.state == "wounded":
        return "treatment"
    return "salvage" if recovery.needs_salvage(figure) else None


def tell(situation: Situation, ruling: Ruling, aid: Aid, place: int, unhurt: bool = False) -> None:
    """Word one casualty's ruling: what he and his weapon have come to, and the odds of the rest."""
    figure, squad = aid.ends[place], aid.squad
    state: str = "ok" if figure.state == "fit" else figure.state
    if unhurt:
        state = "unhurt"
    ruling.understood, ruling.verdict = str(figure), sentence_case(IN_WORDS.get(state, state))
    if figure.state == "fit":
        ruling.outcome = "good"
    else:
        ruling.outcome = "open" if figure.waiting else "bad"
    ruling.values |= {"figure": state, "weapon": None, "next": next_roll(figure)}
    table = treatment.Table(suit=False)
    if figure.state == "wounded" or TREATMENT.name in aid.dice[place]:
        table = treatment.table(situation, aid.before, aid.before.figures[place])
        ruling.put("figure", state, table.why)
    if figure.state == "wounded":
        ruling.odds |= {"ok" if result == "fit" else result: odds for result, odds in table.odds.items()}
    if not figure.weapon:
        return

    weapon = "kept" if figure.gunner else figure.weapon.state
    ruling.verdict += f"; {figure.weapon.row.name} {IN_WORDS.get(weapon, weapon)}"
    ruling.put("weapon", weapon, *_weapon_whys(aid, place, unhurt))
    ruling.odds["in_action"] = (
        recovery.in_action(situation, squad, figure, table) if place not in aid.takers else Fraction(1)
    )
    situation.remark(*recovery.CREDIT)
    if figure.weapon.kind == "gms/l":
        situation.remark("a GMS/L is crew-served, but the house rule names it, so it is covered", "house 1", "reading")
    if place in aid.takers:
        ruling.outcome = "good"
        number = squad.figures[aid.takers[place]].number
        taker = (
            f"Figure {number} takes the {figure.weapon.row.name}"
            if number
            else f"Swap an uninjured rifleman for the {figure.weapon.row.name} figure"
        )
        ruling.next.append(f"{taker}. It fires from the next fire action.")
    elif weapon == "unmanned":
        ruling.next.append(f"Leave the {figure.weapon.row.name} with the squad until a figure is free in a Reorganise.")


def _weapon_whys(aid: Aid, place: int, unhurt: bool) -> list[Why]:
    figure = aid.ends[place]
    if unhurt or not figure.weapon:
        return [Why("he is unhurt", "p.36")]
    if figure.weapon.state == "lost":
        return [recovery.FATES["killed"]]
    whys = [recovery.FATES[figure.state]]
    if figure.state == "stabilised" and figure.weapon.state == "down":
        whys = [Why("a power suit's weapon changes hands only at the next Reorganise", "house 2", "reading"), *whys]
    if SALVAGE.name in aid.dice[place]:
        whys.append(Why("that d6 has no bonus and no second try", "house 3", "reading"))
    if figure.weapon.state == "unmanned":
        whys.append(Why("no uninjured figure is free to take it", "house 4", "reading"))
    if place in aid.takers:
        whys.append(Why("the taker stops counting as a rifleman, so the firepower die may drop", "house 4", "reading"))
    return whys


def tell_all(situation: Situation, ruling: Ruling, aid: Aid) -> None:
    """Give a ruling a part for each casualty, and their reasons and next steps."""
    for place in aid.ends:
        part = Ruling("casualty")
        tell(situation, part, aid, place)
        part.dice = aid.dice[place]
        if step := next_roll(aid.ends[place]):
            roll, name = (TREATMENT, "treatment d6") if step == "treatment" else (SALVAGE, "weapon d6")
            part.pending[roll] = Pending(name, 1)
        ruling.parts.append(part)
        ruling.next += part.next
        notes = (Reason(None, None, reason.why) for reason in part.reasons)
        ruling.reasons += [note for note in notes if note not in ruling.reasons]
    steps = [next_roll(figure) for figure in aid.ends.values()]
    ruling.values["next"] = next((step for step in ("treatment", "salvage") if step in steps), None)
