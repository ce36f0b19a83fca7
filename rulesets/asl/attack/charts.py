"""The Infantry Fire Table (A7) and the To Kill Tables (C7), laid out as they are printed."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

# fmt: off
COLUMNS =      (  1,   2,   4,   6,   8,  12,  16,  20,  24,  30,  36)
HE_FROM_MM =   ( 20,  30,  37,  50,  60,  70,  80, 100, 120, 150, 200)
VEHICLE_LINE = (  3,   4,   5,   6,   7,   8,   9,  10,  11,  12,  13)
IFT = """
DR  1    2    4    6    8    12   16   20   24   30   36
0   1KIA 2KIA 2KIA 3KIA 3KIA 3KIA 4KIA 4KIA 5KIA 6KIA 7KIA
1   K/1  1KIA 1KIA 2KIA 2KIA 2KIA 3KIA 3KIA 4KIA 5KIA 6KIA
2   1MC  K/1  K/2  1KIA 1KIA 1KIA 2KIA 2KIA 3KIA 4KIA 5KIA
3   1MC  1MC  2MC  K/2  K/2  K/3  1KIA 1KIA 2KIA 3KIA 4KIA
4   NMC  1MC  1MC  2MC  2MC  3MC  K/3  K/4  1KIA 2KIA 3KIA
5   PTC  NMC  1MC  1MC  2MC  2MC  3MC  4MC  K/4  1KIA 2KIA
6   -    PTC  NMC  1MC  1MC  2MC  2MC  3MC  4MC  K/4  1KIA
7   -    -    PTC  NMC  1MC  1MC  2MC  2MC  3MC  4MC  K/4
8   -    -    -    PTC  NMC  1MC  1MC  2MC  2MC  3MC  4MC
9   -    -    -    -    PTC  NMC  1MC  1MC  2MC  2MC  3MC
10  -    -    -    -    -    PTC  NMC  1MC  1MC  2MC  2MC
11  -    -    -    -    -    -    PTC  NMC  1MC  1MC  2MC
12  -    -    -    -    -    -    -    PTC  NMC  1MC  1MC
13  -    -    -    -    -    -    -    -    PTC  NMC  1MC
14  -    -    -    -    -    -    -    -    -    PTC  NMC
15  -    -    -    -    -    -    -    -    -    -    PTC
"""

# C7.24, Case D. A row ends where the round can no longer kill.
RANGE_UP_TO =     ( 1,  2,  6, 12, 18, 24, 30, 36, 42, 48, 54, 60, 66, 78)
RANGE_EFFECT = {
    ("AP", 0):    (+2, +1, +1,  0,  0, -1, -2, -3, -4, -5),
    ("AP", 37):   (+1, +1,  0,  0,  0, -1, -2, -2, -3, -4, -4, -5),
    ("AP", 65):   (+1,  0,  0,  0,  0, -1, -1, -2, -2, -3, -3, -4, -4, -5),
    ("APCR", 0):  (+3, +2, +1,  0, -2, -4, -6),
    ("APCR", 75): (+3, +2, +1,  0, -1, -3, -4, -5, -6, -7),
    ("APDS", 0):  (+1,  0,  0,  0,  0,  0, -1, -2, -3, -4),
}
# C7.34.
HE_KILL_FROM_MM =   (20, 30, 40, 50, 70, 80, 100, 120, 150)
HE_AT_ARMOUR =      ( 3,  4,  5,  6,  7,  8,  10,  12,  16)
HE_AT_UNARMOURED =  ( 6,  8,  9, 10, 12, 14,  16,  18,  20)
# C7.311.
AP_KILL_FROM_MM =   ( 0, 37, 65, 85, 100)
AP_AT_UNARMOURED =  ( 7,  8,  9, 10,  11)
# fmt: on
HEAT_AT_UNARMOURED = 11

ROWS = [row.split()[1:] for row in IFT.strip().splitlines()[1:]]


def highest(value: float, thresholds: Sequence[float], results: Sequence[T]) -> T | None:
    """The result for the highest threshold that a value reaches."""
    reached = [result for threshold, result in zip(thresholds, results, strict=True) if threshold <= value]
    return reached[-1] if reached else None


def column(firepower: float, shifts: int = 0) -> int | None:
    """The highest column not above the firepower, moved left by `shifts`. None if that is off the table."""
    reached = [number for number in COLUMNS if number <= firepower]
    return reached[-1 - shifts] if len(reached) > shifts else None


def ift_result(firepower: int, final_dr: int) -> str:
    """The first and last rows stand for every DR beyond them."""
    result = ROWS[min(max(final_dr, 0), len(ROWS) - 1)][COLUMNS.index(firepower)]
    return "no-effect" if result == "-" else result


def k_row(firepower: int) -> int:
    """The Final DR that gives a K result in a column."""
    return next(dr for dr, row in enumerate(ROWS) if row[COLUMNS.index(firepower)].startswith("K/"))


def vehicle_line(firepower: int) -> int:
    return VEHICLE_LINE[COLUMNS.index(firepower)]


def range_effect(ammunition: str, calibre: float, hexes: int) -> int | None:
    row = [row for (name, from_mm), row in RANGE_EFFECT.items() if name == ammunition and from_mm <= calibre][-1]
    return next((change for up_to, change in zip(RANGE_UP_TO, row, strict=False) if hexes <= up_to), None)
