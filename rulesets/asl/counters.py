"""The printed values of every SW, Gun and vehicle counter."""

import csv
import os
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from rulesets.asl.nations import NATIONS, Nation

FILES = ("support-weapons", "guns", "vehicles")
MG = ("LMG", "MMG", "HMG", ".50 cal", "MG")
MG_POSITIONS = ("aamg", "bmg", "cmg")
MORTAR = ("light mortar", "mortar")
GUN = ("Gun", "mortar", "RCL")


class Counter(NamedTuple):
    name: str
    kind: str  # a SW's type; one of GUN; or "vehicle"
    nation: str = ""
    country: str = ""
    nicknames: str = ""
    type: str = ""
    calibre: float | None = None
    barrel: str = ""
    firepower: int | None = None
    min_range: int | None = None
    max_range: int | None = None
    rof: int = 0
    breakdown: int | None = None
    circled: bool = False
    removal: int | None = None
    repair: int | None = None
    ife: int | None = None
    armour: str = ""
    open_topped: bool = False
    mp: int | None = None
    red_mp: bool = False
    one_man_turret: bool = False
    ma: str = ""
    bmg: int | None = None
    cmg: int | None = None
    aamg: int | None = None
    note: str = ""
    mounted: bool = False  # a vehicle's weapon

    @property
    def owner(self) -> Nation | None:
        return NATIONS.get(self.country or self.nation)

    @property
    def title(self) -> str:
        return f"{self.country or self.nation} {self.name}".strip()

    @property
    def gun_size(self) -> str:
        return f"{self.calibre:g}{self.barrel}" if self.calibre else ""

    @property
    def is_sw(self) -> bool:
        return self.kind not in (*GUN, "vehicle") and not self.mounted

    @property
    def mgs(self) -> list[str]:
        return [position for position in MG_POSITIONS if getattr(self, position)]

    @property
    def armed(self) -> bool:
        return bool(self.ma or self.mgs)

    @property
    def afv(self) -> bool:
        return self.armour in ("armoured", "partial")

    @property
    def us_built(self) -> bool:
        return self.nation == "American" or "(a)" in self.name

    def printed(self) -> str:
        """The values as they stand on the counter."""
        values = (
            self.breakdown and f"{'circled ' if self.circled else ''}B{self.breakdown}",
            self.removal and f"X{self.removal}",
            self.rof and f"ROF {self.rof}",
            self.mp and f"{self.mp} {'red ' if self.red_mp else ''}MP",
            self.open_topped and "open-topped",
        )
        return ", ".join(value for value in values if value)


@cache
def lines(file: str) -> list[str]:
    # importlib.resources would add a tenth to start-up.
    with open(os.path.join(os.path.dirname(__file__), "data", f"{file}.csv"), encoding="ascii") as data:
        return data.read().splitlines()


def parse(file: str, rows: Iterable[str]) -> Iterator[Counter]:
    for row in csv.DictReader([lines(file)[0], *rows]):
        cells = {column: _cell(column, text) for column, text in row.items() if text}
        if file == "guns":
            kind = {"MTR": "mortar", "RCL": "RCL"}.get(row["type"], "Gun")
        else:
            kind = "vehicle" if file == "vehicles" else row["type"]
        yield Counter(kind=kind, **cells)  # type: ignore[arg-type]


def _cell(column: str, text: str) -> object:
    if column == "calibre":
        return float(text)
    if isinstance(Counter._field_defaults.get(column, ""), str):
        return text
    return True if text == "yes" else int(text)


def counters_of(owner: Nation, *files: str) -> list[Counter]:
    listed = (c for file in files for c in parse(file, (row for row in lines(file) if row.startswith(owner.lists))))
    return [counter for counter in listed if owner.owns(counter.nation, counter.country)]


@cache
def every_counter() -> list[Counter]:
    return [counter for file in FILES for counter in parse(file, lines(file)[1:])]
