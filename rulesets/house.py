"""The readings and optional rules that a table can switch, for one ruling or for a whole game."""

from typing import NamedTuple

from rulesets.questions import Context, Option
from rulesets.situation import Situation

Switches = tuple[tuple[str, bool], ...]

SETTINGS = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


def read_switch(text: str) -> Switches:
    name, _, setting = text.rpartition("=" if "=" in text else " ")
    if not name or setting.strip() not in SETTINGS:
        raise ValueError("NAME=on or NAME=off")
    return ((name.strip(), SETTINGS[setting.strip()]),)


def write_switch(switch: tuple[str, bool]) -> str:
    return f"{switch[0]}={'on' if switch[1] else 'off'}"


HOUSE: Option[Switches] = Option(
    "house", "Switch a reading on or off", read_switch, "NAME=off", default=(), many=True, write=write_switch
)
GAME_HOUSE: Context[Switches] = Context("game-house", ())


class Switch(NamedTuple):
    name: str
    default: bool
    rule: str

    def is_on(self, situation: Situation) -> bool:
        """The ruling's own setting beats the game's, and either is shown."""
        for question, scope in ((HOUSE, "ruling"), (GAME_HOUSE, "game")):
            settings = dict(situation.peek(question) or ())
            if self.name in settings:
                setting = write_switch((self.name, settings[self.name]))
                situation.remark(f"{setting} for this {scope}", self.rule, "house")
                situation.switched.add(self.name)
                return settings[self.name]
        return self.default
