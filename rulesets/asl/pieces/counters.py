"""The printed values of every SW, Gun and vehicle counter. docs/data.md says what each column means."""

import csv
import os
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple, Self

from rulesets.asl.pieces.dates import Entry, entries
from rulesets.asl.pieces.nations import NATIONS, Nation

FILES = ("support-weapons", "guns", "vehicles")
MG = ("LMG", "MMG", "HMG", ".50 cal", "MG")
MORTAR = ("light mortar", "mortar")
GUN = ("Gun", "mortar", "RCL")  # those that need a crew
FT_MOUNTS = ("BF", "SF", "TF")
SHAPED_CHARGE = ("BAZ", "PSK", "PIAT", "PF")
LATW = ("ATR", "MOL-P", *SHAPED_CHARGE)

Identity = tuple[str, str, str, str]  # its list, country, name and type


class Counter(NamedTuple):
    name: str
    kind: str  # a SW's type; one of GUN; or "vehicle"
    nation: str = ""
    country: str = ""
    nicknames: str = ""
    type: str = ""  # blank for a stand-in
    note: str = ""
    # Its weapon, which on a vehicle is the MA.
    calibre: float | None = None
    barrel: str = ""
    firepower: int | None = None
    min_range: int | None = None
    max_range: int | None = None
    rof: int = 0
    breakdown: int | None = None
    circled: bool = False
    removal: int | None = None
    repair_number: int | None = None
    ife: int | None = None
    sw: bool = False
    portage: int | None = None
    no_if: bool = False
    air_bursts: bool = True
    to_hit: str = ""
    to_hit_table: str = ""
    # Its rounds.
    ammo: str = ""
    no_ap: bool = False
    no_he: bool = False
    to_kill: int | None = None
    ap_to_kill: int | None = None
    apcr_to_kill: int | None = None
    apds_to_kill: int | None = None
    heat_to_kill: int | None = None
    own_he_to_kill: bool = False
    to_kill_rolls: int = 1
    second_to_kill: int | None = None
    # A vehicle's other weapons.
    ma: str = ""
    ma_mount: str = ""
    turret: str = ""
    traverse: str = ""
    stabilizer: bool = False
    secondary: str = ""
    secondary_breakdown: str = ""
    secondary_range: int | None = None
    bmg: int | None = None
    bmg_breakdown: int = 12
    cmg: int | None = None
    aamg: int | None = None
    optional_aamg: int | None = None
    # As a target, and on the move.
    size: int = 0
    armour: str = ""
    open_topped: bool = False
    hull_front: int | None = None
    hull_side: int | None = None
    turret_front: int | None = None
    turret_side: int | None = None
    unarmoured_rear: str = ""
    mp: int | None = None
    red_mp: bool = False
    horse_drawn: bool = False
    carrier: bool = False
    passengers: int | None = None
    towing: int | None = None
    # What goes by its user, the date or the shot.
    free_for: str = ""
    captured_for: str = ""
    dated: str = ""
    special: str = ""

    @property
    def identity(self) -> Identity:
        return self.nation, self.country, self.name, self.type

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
    def armed(self) -> bool:
        return bool(self.ma or self.bmg or self.cmg or self.aamg)

    @property
    def afv(self) -> bool:
        return self.armour in ("armoured", "partial")

    @property
    def closed_topped(self) -> bool:
        return self.afv and not self.open_topped

    @property
    def secondary_ft(self) -> bool:
        return self.secondary.startswith(FT_MOUNTS)

    @property
    def us_built(self) -> bool:
        return self.nation == "American" or "(a)" in self.name

    @property
    def machine_gun(self) -> bool:
        """A MG, or a 12.7mm one that is listed as a Gun."""
        return self.kind in MG or (self.kind == "Gun" and 0 < (self.calibre or 0) < 15)

    def sides_with(self, nation: Nation | None) -> bool:
        return bool(nation and self.owner and self.owner.axis == nation.axis)

    def changed_by(self, changes: Iterable[Entry]) -> Self:
        cells = {entry.name: _cell(entry.name, entry.value) for entry in changes}
        return self._replace(**cells) if cells else self

    def when(self, condition: str) -> Self:
        """Its values under a condition for which its note gives others."""
        if not self.special:
            return self
        return self.changed_by(entry for entry in entries(self.special) if entry.limit == condition)

    def has_values_for(self, condition: str) -> bool:
        return f"@{condition}" in self.special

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


@cache
def parse(file: str, line: str) -> Counter:
    [texts] = csv.reader([line])
    cells = {column: _cell(column, text) for column, text in zip(_columns(file), texts, strict=True) if text}
    if file == "vehicles":
        cells["kind"] = "vehicle"
    elif file == "guns":
        cells["kind"] = {"MTR": "mortar", "RCL": "RCL"}.get(cells["type"], "Gun")
    else:
        cells |= {"kind": cells["type"], "sw": True}
    return Counter(**cells).when("")


@cache
def _columns(file: str) -> list[str]:
    return lines(file)[0].split(",")


@cache
def _cell(column: str, text: str) -> Any:
    if column == "calibre":
        return float(text)
    if isinstance(Counter._field_defaults.get(column, ""), str):
        return text
    return text == "yes" if text in ("yes", "no") else int(text)


def _starting(starts: tuple[str, ...], files: Iterable[str]) -> Iterator[Counter]:
    return (parse(file, line) for file in files for line in lines(file)[1:] if line.startswith(starts))


def counters_of(owner: Nation, *files: str) -> list[Counter]:
    return [counter for counter in _starting(owner.lists, files) if owner.owns(counter.nation, counter.country)]


@cache
def by_identity(identity: Identity) -> Counter:
    nation, country, name, _ = identity
    starts = f"{nation},{country},{name},", f'{nation},{country},"{name}",'
    named = (parse(file, line) for file, line in _listed_under(nation) if line.startswith(starts))
    return next(counter for counter in named if counter.identity == identity)


@cache
def _listed_under(nation: str) -> list[tuple[str, str]]:
    return [(file, line) for file in FILES for line in lines(file)[1:] if line.startswith(nation)]


@cache
def every_counter() -> list[Counter]:
    return list(_starting(("",), FILES))
