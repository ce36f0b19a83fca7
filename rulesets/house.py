"""The readings that a table can switch, for one ruling or for a whole game."""

from rulesets.questions import Context, Option, listing, squash
from rulesets.ruling import Ruling
from rulesets.situation import Situation

Switches = tuple[tuple[str, bool], ...]

# Each reading's default, and the rule that it reads.
READINGS = {
    "capture-drm": (True, "A20.22"),
    "capture-on-equal": (True, "A11.5"),
    "own-hs-doubled": (True, "A21.22"),
    "two-wounds-outright": (False, "house 1"),
}
SETTINGS = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


def read_switch(text: str) -> Switches:
    name, _, setting = text.rpartition("=" if "=" in text else " ")
    known = {squash(reading): reading for reading in READINGS}
    if squash(name) not in known or setting.strip() not in SETTINGS:
        raise ValueError(f"NAME=on or NAME=off, for {listing(list(READINGS), 'or')}")
    return ((known[squash(name)], SETTINGS[setting.strip()]),)


def write_switch(switch: tuple[str, bool]) -> str:
    return f"{switch[0]}={'on' if switch[1] else 'off'}"


HOUSE: Option[Switches] = Option(
    "house", "Switch a reading on or off", read_switch, "capture-drm=off", default=(), many=True, write=write_switch
)
GAME_HOUSE: Context[Switches] = Context("The readings switched for this game", default=())


def reading(situation: Situation, ruling: Ruling, name: str) -> bool:
    """Whether a reading is on. The ruling's own switch beats the game's, and either is shown."""
    default, rule = READINGS[name]
    for question, scope in ((HOUSE, "ruling"), (GAME_HOUSE, "game")):
        if name in (switches := dict(situation.facts.get(question, ()))):
            ruling.remark(f"{write_switch((name, switches[name]))} for this {scope}", rule, "house")
            situation.switched.add(name)
            return bool(switches[name])
    return default
