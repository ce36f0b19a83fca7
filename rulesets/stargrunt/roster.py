"""A squad's roster. Figure 1 is the leader; the gunners follow in the order named, and then the medic."""

from rulesets.questions import BadInput, Option, by_word, counted, listing, squash
from rulesets.ruling import Ruling
from rulesets.situation import Situation
from rulesets.stargrunt.described import (
    BEST_CONFIDENCE,
    FATIGUE,
    FIGURES,
    IN_POSITION,
    LEVEL,
    MEDIC,
    MOTIVATION,
    PLACES,
    SQUAD,
    TRAVELLING,
    outfitted,
)
from rulesets.stargrunt.squad import Figure, Squad
from rulesets.stargrunt.tables import (
    ARMOUR,
    ARMOURS,
    COVER,
    GRENADE_LAUNCHERS,
    LEADERSHIP,
    QUALITY,
    SMALL_ARM,
    SMALL_ARMS,
    SUPPORT,
    SUPPORT_WEAPONS,
)
from rulesets.topic import Topic


def read_others(text: str) -> tuple[tuple[int, str], ...]:
    known, (count, _, word) = by_word(SMALL_ARM.answers), text.partition("x")
    if not (count.isdecimal() and len(count) < 3 and squash(word) in known):
        raise ValueError("a count and a small arm")
    return ((int(count), known[squash(word)]),)


OTHER_ARMS: Option[tuple[tuple[int, str], ...]] = Option(
    "also",
    "More figures, with another small arm",
    read_others,
    "2xsmg",
    default=(),
    many=True,
    write="{0[0]}x{0[1]}".format,
)


def roster(situation: Situation, ruling: Ruling) -> None:
    old = situation.ask(SQUAD) or Squad("")
    fatigue = situation.ask(FATIGUE)
    squad = old._replace(
        quality=situation.ask(QUALITY),
        leadership=situation.ask(LEADERSHIP),
        figures=_figures(situation),
        small_arm=situation.ask(SMALL_ARM),
        launchers=situation.ask(GRENADE_LAUNCHERS),
        armour=situation.ask(ARMOUR),
        armour_die=None,
        powered=False,
        aid="medical-unit" if situation.ask(MEDIC) == "medical-unit" else None,
        motivation=situation.ask(MOTIVATION),
        fatigue=fatigue,
        confidence=situation.get(LEVEL) or (BEST_CONFIDENCE[fatigue] if FATIGUE in situation else old.confidence),
        cover=situation.get(COVER) or old.cover,
        in_position=situation.get(IN_POSITION) or old.in_position,
        travelling=situation.get(TRAVELLING) or old.travelling,
        counted=True,
        rostered=True,
    )
    squad = _with_casualties(squad, old)
    ruling.things, ruling.outcome = [squad], "good"
    ruling.verdict = f"{squad.rating}, {counted(len(squad.figures), 'figure')}"
    arms, worn = SMALL_ARMS[situation.ask(SMALL_ARM)].name, ARMOURS[situation.ask(ARMOUR)].name
    launchers = " with launchers" if squad.launchers else ""
    ruling.understood = f"{arms}s{launchers}, {worn}, {squad.motivation.title()} motivation, {squad.confidence.title()}"
    special = [f"{_speciality(figure)} #{figure.number}" for figure in squad.figures if _speciality(figure)]
    ruling.verdict += f": {listing(special)}"


def _speciality(figure: Figure) -> str:
    role = "" if figure.role in ("rifleman", "sniper") else figure.role
    return " ".join(filter(None, (role, figure.weapon and figure.weapon.row.name, figure.small_arm, figure.armour)))


def _figures(situation: Situation) -> tuple[Figure, ...]:
    count, places = situation.ask(FIGURES), situation.ask(PLACES)
    figures = {number: Figure(number) for number in range(1, count + 1)}
    for number, thing in places:
        if number not in figures:
            raise BadInput(f"A squad of {count} has no figure {number}. Check its size.")
        figures[number] = outfitted(figures[number], thing)

    placed = [thing for _, thing in places]
    unplaced = ["leader", *situation.ask(SUPPORT), *(["medic"] if situation.ask(MEDIC) == "medic" else [])]
    for thing in placed:
        if thing in unplaced:
            unplaced.remove(thing)
    for thing in unplaced:
        plain = [n for n, f in figures.items() if f.role == "rifleman" and (thing == "leader" or not f.weapon)]
        # In a squad with no riflemen, the leader carries a weapon too.
        plain += [n for n, f in figures.items() if thing in SUPPORT_WEAPONS and not f.weapon]
        if not plain:
            raise BadInput(f"{count} figures are too few for its leader, gunners and medic. Count them all.")
        figures[plain[0]] = outfitted(figures[plain[0]], thing)
    if sum(figure.role == "leader" for figure in figures.values()) > 1:
        raise BadInput("A squad has one leader. Call the other second.")

    for many, small_arm in reversed(situation.ask(OTHER_ARMS)):
        carriers = [n for n, figure in figures.items() if not figure.weapon and not figure.small_arm]
        if many > len(carriers):
            raise BadInput(f"Only {len(carriers)} figures are left to carry the {many} {small_arm}. Check its size.")
        figures |= {number: outfitted(figures[number], small_arm) for number in carriers[len(carriers) - many :]}
    return tuple(figures.values())


def _with_casualties(squad: Squad, old: Squad) -> Squad:
    """What befell a squad before it had a roster stays with it."""
    fallen = [figure for figure in old.figures if figure.state != "fit"]
    if old.rostered and fallen:
        raise BadInput(f"{old.name} has a roster and casualties. Overrule it, as in '{old.name} is veteran', or undo.")
    for figure in fallen:
        kind = figure.weapon.kind if figure.weapon else None
        fits = [
            place
            for place, new in enumerate(squad.figures)
            if new.state == "fit" and (new.number == figure.number or (not figure.number and _carries(new, kind)))
        ]
        if not fits or (kind and not _carries(squad.figures[fits[-1]], kind)):
            raise BadInput(f"That roster has no place for a casualty of {old.name}: {figure}. Check it.")
        new = squad.figures[fits[-1]].becoming(figure.state)
        squad = squad.with_figure(fits[-1], new._replace(weapon=figure.weapon or new.weapon))
    return squad


def _carries(figure: Figure, kind: str | None) -> bool:
    return figure.weapon.kind == kind if figure.weapon else kind is None and figure.role == "rifleman"


ROSTER = Topic(
    "roster",
    roster,
    (
        *(QUALITY, LEADERSHIP, FIGURES, SMALL_ARM, GRENADE_LAUNCHERS, OTHER_ARMS, ARMOUR, SUPPORT, MEDIC, PLACES),
        *(MOTIVATION, FATIGUE, LEVEL, COVER, IN_POSITION, TRAVELLING),
    ),
    {},
    {},
)
