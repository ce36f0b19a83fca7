"""D1.3, D1.8, D3.5, D3.7: a vehicle's weapons, each as a counter of its own."""

from functools import lru_cache

from rulesets.asl.pieces import names
from rulesets.asl.pieces.counters import FT_MOUNTS, Counter

MG_RANGES = {"aamg": 8, "bmg": 8, "cmg": 12}
MG_MOUNTS = {"aamg": "AA", "bmg": "bow", "cmg": "turret"}
SA_POSITIONS = ("sa", "sa2")
POSITIONS = ("ma", *SA_POSITIONS, *MG_RANGES)


def ma_position(vehicle: Counter) -> str:
    """A MG that is the MA goes by its position."""
    return vehicle.ma.lower() if vehicle.ma.lower() in MG_RANGES else "ma"


@lru_cache(128)
def armament(vehicle: Counter) -> dict[str, Counter]:
    """Each weapon by its position. Only the MA has the printed ROF and B#; the others are B12, with no ROF."""
    other = Counter("", "", vehicle.nation, vehicle.country, type=vehicle.type, breakdown=12, turret=vehicle.turret)
    other = other._replace(traverse=vehicle.traverse, to_hit=vehicle.to_hit)
    weapons = {}
    for position, hexes in MG_RANGES.items():
        if firepower := getattr(vehicle, position):
            breakdown = vehicle.bmg_breakdown if position == "bmg" else 12
            mg = other._replace(name=position.upper(), kind="MG", ma_mount=MG_MOUNTS[position], breakdown=breakdown)
            weapons[position] = mg._replace(firepower=firepower, max_range=hexes)
    for position, listed in zip(SA_POSITIONS, filter(None, vehicle.secondary.split(";")), strict=False):
        weapons[position] = _secondary(vehicle, other, listed)
    if vehicle.ma:
        weapons[ma_position(vehicle)] = _main(vehicle)
    return weapons


def scroungeable(vehicle: Counter) -> list[str]:
    """D10.51: a BMG, an AAMG or a mortar; never another MA."""
    weapons, ma = armament(vehicle), ma_position(vehicle)
    return [p for p, weapon in weapons.items() if weapon.kind == "mortar" or (p in ("bmg", "aamg") and p != ma)]


def _main(vehicle: Counter) -> Counter:
    if vehicle.ma.endswith("MG"):
        position = vehicle.ma.lower() if vehicle.ma.lower() in MG_RANGES else "bmg"
        firepower = vehicle.firepower or getattr(vehicle, position)
        hexes = vehicle.max_range or MG_RANGES[position]
        return vehicle._replace(kind="MG", firepower=firepower, max_range=hexes, to_kill=vehicle.ap_to_kill or 4)
    if vehicle.ma == "ATR":
        return vehicle._replace(kind="ATR", firepower=1, max_range=12, to_kill=vehicle.ap_to_kill)
    if vehicle.ma == "DC":
        return vehicle._replace(kind="DC", firepower=30, max_range=1)
    if vehicle.ma.startswith(FT_MOUNTS):
        return vehicle._replace(kind="FT", firepower=int(vehicle.ma[2:]))
    return vehicle._replace(kind="mortar" if vehicle.min_range else "Gun")


def _secondary(vehicle: Counter, plain: Counter, listed: str) -> Counter:
    """It is listed as B for bow or T for turret, then the weapon."""
    mount, weapon = "bow" if listed[0] == "B" else "turret", listed[1:]
    sa = plain._replace(name=vehicle.name, ma_mount=mount)
    if limit := vehicle.secondary_breakdown:
        number = int(limit[1:])
        sa = sa._replace(breakdown=number) if limit[0] == "B" else sa._replace(breakdown=None, removal=number)
    if size := names.gun_size(weapon):
        ammo = ";".join(entry.removesuffix("@SA") for entry in vehicle.ammo.split(";") if entry.endswith("@SA"))
        return sa._replace(kind="Gun", calibre=size[0], barrel=size[1] or "", ammo=ammo)
    if weapon == "ATR":
        return sa._replace(kind="ATR", firepower=1, max_range=12)
    return sa._replace(kind="FT", firepower=int(weapon[1:]), max_range=vehicle.secondary_range)
