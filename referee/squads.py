"""Stargrunt squads in a kept game. A squad is the casualties that wait under one tag."""

from referee import keeping
from referee.keeping import Start, facts_of
from referee.request import Request
from referee.stargrunt_front import starts_afresh
from referee.store import Game, Thing
from rulesets.questions import BadInput, Facts, Question, listing
from rulesets.ruling import Ruling
from rulesets.situation import Choice, Missing
from rulesets.stargrunt.casualty import CARRIES, CASUALTY, FIGURE
from rulesets.stargrunt.recovery import SALVAGE
from rulesets.stargrunt.tables import ARMOUR, ARMOUR_DIE
from rulesets.stargrunt.treatment import POWER_ARMOUR, TREATED, TREATMENT

WORN = {ARMOUR, ARMOUR_DIE, POWER_ARMOUR}
SQUAD: Question[str] = Question("Which squad?")


def start(game: Game, request: Request) -> Start:
    if request.topic.name == "reorganise":
        return _reorganise(game, request)
    if request.topic is not CASUALTY:
        return _with_known_gunners(game, _volley(game, request))
    began = keeping.start(game, request)
    return began if began.used else _carried_on(game, request) or began


def _volley(game: Game, request: Request) -> Start:
    """Fire at a tagged squad goes on from the last fire at it, whatever has happened to it since."""
    from rulesets.stargrunt.fire import FIGURES, ROLL

    if not request.tag or not (last := game.last_ruling(request.tag, "fire")):
        return keeping.start(game, request)
    if request.facts and last != game.last_ruling(request.tag) and not game.things("fire", request.tag):
        # That volley is over, and treatment may have changed the squad's size.
        over: Facts = {ROLL: None, FIGURES: None}
        request = request._replace(facts=over | request.facts)
    began = keeping.start(game, request, last)
    armour = {question: value for question, value in facts_of(last).items() if question in WORN}
    return began if not began.facts or began.facts.keys() & WORN else began._replace(facts=armour | began.facts)


def which_squad(game: Game, at_table: bool) -> str:
    """The squad of a Reorganise that names none. Off the table, only a tag lets a command change the game."""
    squads = list(dict.fromkeys(thing.tag for thing in game.things("casualty") if thing.tag or at_table))
    if not squads:
        raise BadInput("No squad has a casualty waiting. Record one first, as in: casualty saw wounded --tag red2")
    last = game.last_ruling(None)
    if at_table and last and (last.tag in squads or len(squads) == 1):
        return last.tag if last.tag in squads else squads[0]
    raise Missing(SQUAD, [Choice(tag or "(no tag)", f"--tag {tag}", {SQUAD: tag}) for tag in squads])


def _reorganise(game: Game, request: Request) -> Start:
    from rulesets.stargrunt.reorganise import WAITING

    tag = request.tag or ""
    if not (previous := game.last_ruling(tag)):
        known = list(dict.fromkeys(thing.tag for thing in game.things("casualty") if thing.tag))
        fix = f"Casualties are waiting in {listing(known[:12])}." if known else "Record one with casualty --tag."
        raise BadInput(f"No squad is tagged '{tag}'. {fix}")
    waiting = game.things("casualty", tag)
    if volleys := game.things("fire", tag):
        raise BadInput(f"Finish the volley first, or undo it. {volleys[0].summary['next'][-1]}")
    unfinished = previous.ruling["pending"] or (request.adding and not previous.ruling["allowed"])
    under_way = facts_of(previous) if previous.topic == "reorganise" and unfinished else {}
    return Start(tag, under_way | request.facts | {WAITING: tuple(map(facts_of, waiting))}, waiting)


def _carried_on(game: Game, request: Request) -> Start | None:
    """A line that enters the chain after the wound is about a casualty who is waiting, if one fits it."""
    new = request.facts
    if not new.keys() & {TREATED, TREATMENT, SALVAGE}:
        return None
    last = game.last_ruling(None)
    tag = request.tag or (last.tag if last and not starts_afresh(CASUALTY, {}, new) else "")
    fits = [thing for thing in game.things("casualty", tag) if _fits(thing, new)]
    if len({facts_of(thing).get(CARRIES) for thing in fits}) > 1:
        raise BadInput("Several casualties are waiting. Name his weapon, or use reorganise to treat them all.")
    # One whose treatment the line repeats comes before one who is untreated.
    fits.sort(key=lambda thing: thing.summary["values"]["next"] != "salvage")
    return Start(tag, facts_of(fits[0]) | new, fits[:1]) if fits else None


def _fits(thing: Thing, new: Facts) -> bool:
    old, step = facts_of(thing), thing.summary["values"]["next"]
    if any(old.get(question) != new[question] for question in (CARRIES, FIGURE) if question in new):
        return False
    if step == "treatment":
        return bool(new.keys() & {TREATED, TREATMENT})
    same_treatment = new.get(TREATMENT) in (None, old.get(TREATMENT))
    return step == "salvage" and SALVAGE in new and same_treatment and new.get(TREATED) not in ("stabilised", "ok")


def _wounded(game: Game, began: Start, figures: int | None) -> dict[int, Thing]:
    """Those whom earlier fire wounded. Their numbers hold for as long as the squad's size does."""
    earlier = [t for t in game.things("casualty", began.tag) if began.tag and t not in began.used]
    same = [t for t in earlier if figures and t.summary.get("figures") == figures]
    return {facts_of(t)[FIGURE]: t for t in same if t.summary["values"]["figure"] == "wounded"}


def _with_known_gunners(game: Game, began: Start) -> Start:
    from rulesets.stargrunt.fire import FIGURES, GUNNERS

    wounded = _wounded(game, began, began.facts.get(FIGURES))
    known = {number: weapon for number, thing in wounded.items() if (weapon := facts_of(thing)[CARRIES])}
    gunners = known | dict(began.facts.get(GUNNERS) or ())
    return began._replace(facts=began.facts | {GUNNERS: tuple(gunners.items())}) if known else began


def hit_again(game: Game, began: Start, ruling: Ruling, left: list[Thing]) -> tuple[list[Thing], list[Thing]]:
    """What a volley leaves and uses up, given that a figure who is hit twice is one casualty."""
    from rulesets.stargrunt.fire import FIGURES

    figures = ruling.facts.get(FIGURES)
    wounded = _wounded(game, began, figures)
    again = [wounded[part.facts[FIGURE]] for part in ruling.parts if part.facts[FIGURE] in wounded]
    return [thing._replace(summary=thing.summary | {"figures": figures}) for thing in left], began.used + again
