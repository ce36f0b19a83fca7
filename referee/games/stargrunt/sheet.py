"""The referee's sheet: a row for each squad, or for each figure of one."""

from collections.abc import Iterator
from typing import Any

from referee.games.request import Sheet
from referee.games.stargrunt import follow
from referee.games.stargrunt.squads import every_squad, kept_squad
from referee.games.topics import topic
from referee.kept.things import Table
from referee.record import SUMMARY, Record, summary
from rulesets.questions import Facts, counted, only, spell
from rulesets.ruling import Ruling
from rulesets.situation import Situation
from rulesets.stargrunt import aid
from rulesets.stargrunt.squad import Figure, Squad

MARKS = {"fit": "o", "wounded": "w", "stabilised": "s", "incapacitated": "i", "dead": "x", "killed": "x", "away": "-"}
LEGEND = {"L": "leader", "M": "medic", "o": "fit", "w": "wounded", "s": "stabilised", "i": "suit wrecked"}
LEGEND |= {"x": "dead", "-": "away"}
STEPS = {"treatment": "Reorganise, and roll a d6 for him.", "salvage": "In a Reorganise, roll a d6 for the weapon."}


def status(table: Table, standing: Facts, tag: str | None) -> Sheet:
    squads = every_squad(table) if tag is None else [*filter(None, [kept_squad(table, tag)])]
    volleys = {squad.tag: _volley(table, squad) for squad in squads}
    squads = [squad for squad in squads if squad.tag or squad.waiting or volleys[squad.tag]]
    things = {squad.tag: _as_data(squad) for squad in squads}
    live = [each for squad in squads for each in (*volleys[squad.tag], *_casualties(squad))]
    rows = [_row(squad, bool(volleys[squad.tag])) for squad in squads]
    marks = {_mark(figure) for squad in squads for figure in squad.figures}
    key = ", ".join(f"{mark} {meaning}" for mark, meaning in LEGEND.items() if mark in marks)
    notes = [_about(figure) for squad in squads for figure in squad.figures] if tag else [key]
    return Sheet(things, live, ["Squad", "Morale", "Figures", "Weapons", "Owed"], rows, tuple(notes))


def _row(squad: Squad, under_fire: bool) -> list[str]:
    markers = {
        squad.confidence.title(): True,
        f"{squad.suppression} suppression": squad.suppression,
        "In Position": squad.in_position,
        "travel mode": squad.travelling,
        f"{squad.cover} cover": squad.cover in ("soft", "hard"),
    }
    morale = [marker for marker, placed in markers.items() if placed]
    marks = "".join(map(_mark, squad.figures))
    figures = " ".join(marks[start : start + 5] for start in range(0, len(marks), 5))
    figures += "" if squad.counted else "..."
    owed = ["the rest of a volley"] if under_fire else []
    owed += ["new leader"] if squad.leaders_owed else []
    owed += [f"confidence at threat {test.level}" for test in squad.tests_owed]
    name = f"{squad.tag or '-'} {squad.rating if squad.quality else ''}".strip()
    weapons = [_weapon(figure, numbered=True) for figure in squad.figures if figure.weapon]
    return [name, ", ".join(morale), figures, ", ".join(weapons), ", ".join(owed)]


def _mark(figure: Figure) -> str:
    role = {"leader": "L", "medic": "M"}.get(figure.role)
    return role if role and figure.state == "fit" else MARKS[figure.state]


def _weapon(figure: Figure, numbered: bool = False) -> str:
    if not (weapon := figure.weapon):
        return ""
    where = f" #{figure.number}" if numbered and figure.number and weapon.state not in ("lost", "damaged") else ""
    rounds = f" ({counted(weapon.rounds, 'round')})" if weapon.rounds is not None and figure.gunner else ""
    return f"{weapon.row.name}{where}{'' if figure.gunner else ' ' + weapon.state}{rounds}"


def _about(figure: Figure) -> str:
    about = (figure.role, aid.IN_WORDS.get(figure.state, figure.state), _weapon(figure), figure.small_arm)
    return f"{figure.number or '?'}: {', '.join(filter(None, about))}"


def _volley(table: Table, squad: Squad) -> list[Record]:
    action = follow.last_action(table, squad.tag)
    if not (action and follow.half_rolled(action)):
        return []
    words = spell(only(action.facts, *topic("fire").questions))
    return [{"tag": squad.tag, "topic": "fire", "words": words, **{key: getattr(action, key) for key in SUMMARY}}]


def _casualties(squad: Squad) -> Iterator[Record]:
    waiting = aid.untouched(squad, squad.waiting)
    for place, figure in waiting.ends.items():
        ruling = Ruling("casualty")
        aid.tell(Situation({}), ruling, waiting, place)
        ruling.next.append(STEPS.get(ruling.values["next"], "Reorganise."))
        words = [figure.weapon.kind if figure.weapon else "rifleman", figure.state]
        yield {"tag": squad.tag, "topic": "casualty", "words": words, **summary(ruling)}


def _as_data(squad: Squad) -> dict[str, Any]:
    figures = [
        {
            "number": figure.number,
            "state": figure.state,
            "role": figure.role,
            "weapon": figure.weapon and figure.weapon.kind,
            "weapon_state": figure.weapon and figure.weapon.state,
            "rounds": figure.weapon and figure.weapon.rounds,
        }
        for figure in squad.figures
    ]
    return {
        "fit": squad.number_of("fit"),
        "wounded": squad.number_of("wounded"),
        "stabilised": squad.number_of("stabilised"),
        "dead": squad.number_of("dead", "killed"),
        "weapons": squad.weapons("in-action"),
        "down": squad.weapons("down", "recovered"),
        "unmanned": squad.weapons("unmanned"),
        "lost": squad.weapons("lost", "damaged"),
        "suppression": squad.suppression,
        "confidence": squad.confidence,
        "leadership": squad.leadership,
        "in_position": squad.in_position,
        "owed": squad.owed,
        "figures": figures,
    }
