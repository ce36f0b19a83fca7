"""The printed values that a player can correct, or give for a counter that is in no list."""

from typing import Any

from rulesets.asl.pieces.counters import Counter
from rulesets.questions import Answer, BadInput, Flag, Question
from rulesets.situation import Situation


class Printed(Question[int]):
    """A printed number, typed as its prefix and its value."""

    def __init__(self, name: str, prompt: str, prefix: str, values: range) -> None:
        super().__init__(name, prompt)
        self.prefix = prefix
        self.values = values

    def spell(self, value: Any) -> list[str]:
        return [f"{self.prefix}{value}"]


def _marking(field: str, *meanings: tuple[object, str]) -> Question[Any]:
    return Question(field, "", *(Answer(value, words) for value, words in meanings))


# Each is named for the field of the counter that it corrects.
NUMBERS = (
    Printed("breakdown", "B#", "B", range(6, 13)),
    Printed("removal", "X#", "X", range(6, 13)),
    Printed("rof", "ROF", "rof", range(5)),
    Printed("mp", "MP", "mp", range(1, 51)),
    Printed("repair_number", "R#", "R", range(1, 6)),
    Printed("min_range", "minimum range", "min", range(31)),
    Printed("max_range", "maximum range", "max", range(1, 1000)),
)
FIREPOWER = Printed("firepower", "firepower", "fp", range(1, 37))
TO_KILL = Printed("to_kill", "Basic TK#", "tk", range(1, 41))
COLOUR = _marking("to_hit", ("red", "red red-numbers"), ("black", "black black-numbers"))
MARKINGS = (
    _marking("circled", (True, "circled"), (False, "uncircled not-circled")),
    _marking("red_mp", (True, "red-mp"), (False, "black-mp not-red-mp no-red-mp")),
    _marking("open_topped", (True, "open-topped open-top"), (False, "closed-topped closed-top")),
    _marking("armour", ("unarmoured", "unarmoured"), ("partial", "partially-armoured")),
    _marking(
        "turret",
        ("1MT", "one-man-turret 1mt"),
        ("RST", "restricted-turret rst"),
        ("ST", "slow-turret no-one-man-turret"),
        ("T", "fast-turret 360-mount"),
        ("NT", "no-turret"),
    ),
)
ALTERNATE = Flag("alternate indirect indirectly light-barrel heavy-barrel", "Use the option in its note")
SNOW = Flag("snow mud deep-snow ground-snow", "Snow or Mud")
VEHICLE_ONLY = ("mp", "red_mp", "open_topped", "armour")
CORRECTIONS: tuple[Question[Any], ...] = (*NUMBERS, *MARKINGS, ALTERNATE, COLOUR, FIREPOWER, TO_KILL)


def corrected(situation: Situation, counter: Counter) -> Counter:
    for condition, flag in (("alternate", ALTERNATE), ("snow", SNOW)):
        if counter.has_values_for(condition) and situation.ask(flag):
            counter = counter.when(condition)
    given = [question for question in (*NUMBERS, *MARKINGS) if question in situation.facts]
    if not given:
        return counter
    if counter.kind != "vehicle":
        given = [question for question in given if question.name not in VEHICLE_ONLY]
    elif not counter.armed:
        given = [question for question in given if question.name in VEHICLE_ONLY]
    values: dict[str, Any] = {question.name: situation.ask(question) for question in given}
    if counter.secondary_ft and values.get("max_range") in (1, 2):
        values["secondary_range"] = values.pop("max_range")  # so short a range is the FT's, and not the Gun's
    if not (counter.breakdown and counter.removal) and values.keys() & {"breakdown", "removal"}:
        counter = counter._replace(breakdown=None, removal=None)
    counter = counter._replace(**values)
    if counter.breakdown and counter.removal and counter.breakdown >= counter.removal:
        raise BadInput(f"B{counter.breakdown} must be under X{counter.removal}. Give just what the counter prints.")
    return counter
