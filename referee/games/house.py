"""The readings and optional rules that are switched for a whole game, and all else that stands in it."""

from referee.errors import unknown
from referee.games.topics import GAMES, part
from referee.kept.things import Table, Thing
from rulesets.house import GAME_HOUSE, HOUSE, Switch, Switches, write_switch
from rulesets.questions import BadInput, Facts, squash

KINDS = ("reading", "waiver")


def every_switch() -> list[Switch]:
    return [switch for game in GAMES for switch in part(game, "standing").SWITCHES]


def checked(switches: Switches) -> Switches:
    """Each switch under its own name."""
    names = {squash(switch.name): switch.name for switch in every_switch()}
    for name, _ in switches:
        if squash(name) not in names:
            raise BadInput(unknown("house rule", name, names.values(), f"There are: {', '.join(names.values())}."))
    named = tuple((names[squash(name)], on) for name, on in switches)
    if len(set(named)) > len(dict(named)):
        raise BadInput("That switches one house rule both on and off. Keep one.")
    return named


def readings(words: list[str]) -> list[Thing]:
    texts = words if all("=" in word for word in words) else [" ".join(words)]
    return [reading(name, on) for name, on in checked(tuple(HOUSE.read(text)[0] for text in texts))]


def reading(name: str, on: bool) -> Thing:
    return Thing("reading", name, {"text": write_switch((name, on)), "on": on})


def in_force(table: Table) -> list[Thing]:
    return sorted((thing for kind in KINDS for thing in table.things(kind)), key=lambda thing: thing.entry)


def standing(table: Table, game: str) -> Facts:
    switches = tuple((thing.tag, thing.data["on"]) for thing in table.things("reading"))
    facts: Facts = part(game, "standing").standing(table)
    return {GAME_HOUSE: switches} | facts
