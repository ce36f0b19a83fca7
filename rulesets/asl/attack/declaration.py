"""Declaring an attack: its target, its Target Type and its round, and whether the rules allow it at that range."""

from typing import Any, Literal, NamedTuple

from rulesets.asl.attack import ammunition, phases, terrain
from rulesets.asl.attack.ammunition import AMMUNITION, SMOKE, STICK_RANGE, Round
from rulesets.asl.attack.phases import NAMES, PHASE, Timing
from rulesets.asl.attack.target import (
    CONCEALED,
    FACING,
    RANGE,
    TARGET,
    Kind,
    Target,
    armour_factors,
    describes_attack,
    target,
)
from rulesets.asl.pieces.counters import GUN, LATW, MG, MORTAR, Counter
from rulesets.asl.use import national_rules
from rulesets.asl.use.conditions import IFE
from rulesets.asl.use.firing import Firing
from rulesets.asl.use.leadership import directs
from rulesets.questions import Answer, BadInput, Question, counted
from rulesets.reasons import Refusal, Why
from rulesets.situation import Situation

# The three Target Types; a LATW's own table; the IFT, with no To Hit roll; or a FT's To Kill roll.
Method = Literal["vehicle", "infantry", "area", "table", "ift", "flame"]

DELIVERY: Question[str] = Question(
    "delivery",
    "How is the DC delivered?",
    Answer("placed", "placed place places placing"),
    Answer("thrown", "thrown throw throws threw throwing", "The DC is Thrown"),
)
QUESTIONS: tuple[Question[Any], ...] = (DELIVERY,)
IFE_RANGE = 16
UNDIRECTED_RANGE = 16


class Attack(NamedTuple):
    firing: Firing
    described: bool  # whether it has a target or a range, and so is more than the A21 numbers
    hexes: int | None
    target: Target
    timing: Timing
    method: Method
    round: Round | None
    ife: bool

    @property
    def weapon(self) -> Counter:
        return self.firing.weapon

    @property
    def ordnance(self) -> bool:
        return self.method not in ("ift", "flame")

    @property
    def fires_smoke(self) -> bool:
        return self.round is not None and self.round.name in SMOKE

    @property
    def normal_range(self) -> int | None:
        if self.ife or (self.weapon.machine_gun and self.weapon.kind == "Gun"):
            return IFE_RANGE
        return self.weapon.max_range or (1 if self.weapon.kind == "FT" else None)

    @property
    def at_long_range(self) -> bool:
        return bool(self.hexes and self.normal_range and self.hexes > self.normal_range)


def declare(situation: Situation, firing: Firing) -> Attack:
    weapon, said = firing.weapon, situation.peek(AMMUNITION)
    ife = _asks_for_ife(situation, weapon)
    implied = terrain.implied_target(situation) or _implied_by_round(said, ife)
    aimed_at = target(situation, firing, implied, kind_matters=terrain.HEXSIDE in situation)
    # C8.31: a MG of any calibre has no shell, so it attacks whatever has no armour by its IFE.
    has_ife = weapon.ife or (weapon.kind == "Gun" and weapon.calibre and not weapon.type)  # as a stand-in may
    ife = ife or bool(has_ife and (weapon.calibre or 0) <= 15 and aimed_at.kind != "afv")

    hexes, described = situation.wish(RANGE), describes_attack(situation)
    when = phases.timing(situation, firing, aimed_at, ife)
    method = _method(situation, firing, aimed_at, ife)
    if said in SMOKE and method in ("ift", "flame"):
        raise BadInput(f"This attack fires no {said}. For a target in it, say in {said}, or give its Hindrance.")
    shell = None
    if method not in ("ift", "flame") and (described or said):
        shell = ammunition.fired(situation, firing, aimed_at.kind == "afv", method == "area")
        if shell.name in SMOKE and weapon.kind in GUN and TARGET not in situation:
            method = "area"
    if ife:
        weapon = weapon.when("IFE")
    elif shell:
        weapon = weapon.when(shell.name)
    if hexes is not None and hexes <= 2:
        weapon = weapon.when("close")

    if weapon is not firing.weapon:
        firing = firing._replace(weapon=weapon)
    attack = Attack(firing, described, hexes, aimed_at, when, method, shell, ife)
    _check_firer(situation, attack)
    _check_round(situation, attack)
    _check_range(situation, attack)
    return attack


def _implied_by_round(name: str | None, ife: bool) -> Kind | None:
    if name in ("APCR", "APDS"):
        return "afv"
    return "infantry" if ife or name in SMOKE else None


def _asks_for_ife(situation: Situation, weapon: Counter) -> bool:
    if not situation.ask(IFE):
        return False
    # The player can see a stand-in's IFE, where we cannot.
    if not weapon.ife and (weapon.type or weapon.kind != "Gun"):
        why = Why("only a Gun with a printed IFE may use it", "C2.29")
        raise Refusal(f"The {weapon.name} has no IFE", why, "Leave out ife.")
    return True


def _method(situation: Situation, firing: Firing, aimed_at: Target, ife: bool) -> Method:
    weapon, said = firing.weapon, situation.get(TARGET)
    if weapon.kind in MORTAR:
        if said == "vehicle":
            situation.remark("a mortar always uses the Area Target Type", "C3.33")
        return "area"
    if said == "area":
        if ife or weapon.kind not in GUN or weapon.machine_gun:
            why = Why("only a Gun firing HE or SMOKE, or a mortar, uses the Area Target Type", "C3.33")
            raise Refusal("Cannot fire on the Area Target Type", why, "Fire at a vehicle or at Infantry.")
        return "area"
    if aimed_at.kind == "afv" and (ife or said == "infantry") and _meets_armour(situation, aimed_at):
        why = Why("IFE and the Infantry Target Type cannot harm an AFV", "C2.29" if ife else "C3.32")
        raise Refusal("Cannot harm an AFV that way", why, "Use the Vehicle Target Type.")
    if weapon.to_hit_table:
        return "table"
    if ife or not ordnance(weapon):
        if ife or not _meets_armour(situation, aimed_at):
            return "ift"
        if weapon.kind == "DC":
            from rulesets.rulebook import declined

            raise declined("asl", "a DC against an AFV")
        return "flame" if weapon.kind == "FT" else "vehicle"
    if aimed_at.is_vehicle:
        return "infantry" if said == "infantry" else "vehicle"
    if weapon.kind == "ATR":
        return _atr_at_personnel(situation, weapon)
    return "infantry"


def ordnance(weapon: Counter) -> bool:
    """Whether it rolls To Hit, as a MG does only against armour."""
    return weapon.kind not in ("FT", "DC", "radio", *MG)


def _meets_armour(situation: Situation, aimed_at: Target) -> bool:
    """A9.6: an AFV with no armour on that facing is attacked as an unarmoured vehicle is."""
    return aimed_at.kind == "afv" and armour_factors(aimed_at, situation.peek(FACING) or "front") != (None, None)


def _atr_at_personnel(situation: Situation, weapon: Counter) -> Method:
    if situation.wish(AMMUNITION) != "AP":
        situation.remark("against Personnel an ATR is Small Arms, and makes no To Hit roll", "C13.24")
        return "ift"
    if not weapon.calibre:
        why = Why("only a 20L ATR may use the Infantry Target Type", "C13.24")
        raise Refusal("Cannot fire AP at Personnel", why, "Leave out ap, to fire it as Small Arms.")
    return "infantry"


def thrown(situation: Situation, attack: Attack) -> bool:
    """A23.3, A23.6: a Placed DC explodes in the AFPh, so one that is used at another time was Thrown."""
    if attack.weapon.kind != "DC":
        return False
    at_other_time = attack.timing.phase != "afph" and (PHASE in situation or attack.timing.at_a_mover)
    said = situation.wish(DELIVERY)
    if said == "placed" and at_other_time:
        why = Why("a DC is Placed in its own side's MPh, and explodes in the AFPh", "A23.3")
        raise Refusal(f"Cannot Place it in {NAMES[attack.timing.phase]}", why, "Throw it, or leave out the phase.")
    if not said and attack.described:
        situation.assume("Thrown" if at_other_time else "Placed")
    return said == "thrown" or at_other_time


def _check_firer(situation: Situation, attack: Attack) -> None:
    firing, weapon, when = attack.firing, attack.weapon, attack.timing
    if weapon.kind in ("FT", "DC") and firing.pinned and not firing.vehicle:
        why = Why(f"pinned Infantry cannot use a {weapon.kind}", "A22.33" if weapon.kind == "FT" else "A7.81")
        raise Refusal(f"A pinned unit cannot use a {weapon.kind}", why, "Wait for the pin to end.")
    if firing.hero_on_heavy_gun:
        why = Why("a hero fires a Gun over 82mm once a Game Turn, in defensive fire", "A15.23")
        if PHASE in situation and when.phase not in ("first-fire", "final-fire"):
            raise Refusal(f"No {NAMES[when.phase]}", why, "Use First Fire or Final Fire.")
        situation.remark(*why)
    if attack.method == "area" and (attack.hexes == 0 or when.vehicle_on_the_move):
        why = Why("there is no Area shot at range 0, in Bounding First Fire or in Motion", "C3.33")
        raise Refusal("Cannot fire on the Area Target Type", why, "It needs a firer that is stopped, in another hex.")
    if attack.method == "vehicle" and weapon.machine_gun:
        _check_mg_at_armour(situation, attack)
    if thrown(situation, attack) and situation.get(terrain.HEIGHT):
        raise Refusal("Cannot Throw it", Why("a DC cannot be Thrown a level up", "A23.6"), "Place it instead.")
    terrain.check_place(situation, firing)


def _check_mg_at_armour(situation: Situation, attack: Attack) -> None:
    firing = attack.firing
    if not firing.is_ma:
        why = Why("a vehicle's MG may attack armour only if it is the MA", "D3.54")
        raise Refusal("Cannot fire at armour", why, "Fire the MA.")
    halvings = (
        (firing.lone_smc and firing.user.lone_leader, "a lone leader"),
        (firing.pinned, "a pin"),
        (attack.timing.mode == "sustained", "Sustained Fire"),
        (attack.timing.phase == "afph" and not firing.vehicle, "the AFPh"),
        (situation.get(CONCEALED), "a concealed target"),
        (situation.get(terrain.PLACE) == "stream", "fire from a stream"),
        (attack.at_long_range, "long range"),
    )
    for halved, cause in halvings:
        if halved:
            why = Why(f"a MG attacks armour only at full firepower, and {cause} halves it", "A9.61")
            raise Refusal("Cannot fire at armour", why, "It needs full firepower, within Normal Range.")


def _check_round(situation: Situation, attack: Attack) -> None:
    if not attack.round:
        return
    name, phase = attack.round.name, attack.timing.phase
    if attack.method == "area" and name not in ("HE", *SMOKE):
        raise Refusal(f"No {name} on that Target Type", Why("Area takes only HE or SMOKE", "C3.33"), "Fire HE.")
    if attack.fires_smoke and attack.method not in ("area", "table"):
        why = Why("SMOKE must use the Area Target Type", "C3.33")
        raise Refusal(f"No {name} on that Target Type", why, "Say at area.")
    if attack.fires_smoke and phase not in ("prep", "final-fire") and (name == "smoke" or attack.timing.at_a_mover):
        why = Why("Smoke is fired first in the PFPh or DFPh, and WP first in any friendly fire phase", "C8.5")
        raise Refusal(f"No {name} in {NAMES[phase]}", why, "Fire it in the PFPh or DFPh.")
    if name == "HEAT" and attack.target.kind == "infantry" and not terrain.gives_heat_a_target(situation):
        why = Why("HEAT needs a vehicle, a Gun, or Infantry with wall, building or rubble TEM", "C8.31")
        raise Refusal("Cannot fire HEAT at those Infantry", why, "If they have such cover, name it.")


def _check_range(situation: Situation, attack: Attack) -> None:
    if attack.hexes is None:
        return

    def need(nearest: int, furthest: int | None, text: str, rule: str) -> None:
        hexes = attack.hexes or 0
        if hexes < nearest or (furthest is not None and hexes > furthest):
            reach = f"{nearest} or more" if furthest is None else f"{nearest} to {furthest}"
            verdict = f"Cannot fire at {counted(hexes, 'hex', 'es')}"
            raise Refusal(verdict, Why(text, rule), f"It needs a target at {reach} hexes.")

    firing, weapon, when, normal = attack.firing, attack.weapon, attack.timing, attack.normal_range
    if weapon.kind == "DC":
        own_location = firing.user.of("Japanese") or (attack.target.is_vehicle and situation.get(terrain.BYPASS))
        need(0 if own_location or firing.vehicle else 1, 1, "a DC is Placed or Thrown next door", "A23.61")
    elif weapon.kind == "FT":
        if firing.vehicle and not weapon.max_range and attack.hexes > 1:
            situation.assume("the FT's Normal Range is 1 (or say max2, if its FP is underscored)")
        need(0, (normal or 1) + 1, "a FT reaches one hex past its Normal Range", "A22.1")
    elif attack.method == "ift" and weapon.kind != "ATR":
        need(weapon.min_range or 0, None, "nothing hits inside its minimum range", "C2.25")
        need(0, normal and 2 * normal, "it reaches twice its Normal Range", "A7.22")
    elif weapon.kind == "PF":
        need(0, _furthest(attack), "a PF's range goes by the date and by its user", "C13.32")
    else:
        need(weapon.min_range or 0, _furthest(attack), "nothing hits outside its range", "C2.25")
    if weapon.kind in MG and weapon.sw and not directs(situation, firing):
        need(0, UNDIRECTED_RANGE, "past 16 hexes a MG needs a leader to direct it", "A9.4")
    if when.phase == "fpf":
        need(0, 1, "FPF is only at a unit in the same or an adjacent hex", "A8.31")
    if when.phase == "final-fire" and when.mode != "normal":
        need(0, 1, "a weapon marked First Fire uses Final Fire only at the same or an adjacent hex", "A8.41")
    if when.phase == "sff":
        need(0, normal, "Subsequent First Fire is only within Normal Range", "A8.3")
        situation.assume("no armed Known enemy unit is nearer")


def _furthest(attack: Attack) -> int | None:
    weapon = attack.weapon
    limits = [weapon.max_range] if weapon.max_range else []
    if attack.method == "table":
        limits.append(len(own_table(weapon)) - 1)
    if weapon.kind == "PF":
        limits.append(national_rules.panzerfaust_range(attack.firing.user, min(limits)))
    if attack.round and attack.round.stick:
        limits.append(STICK_RANGE)
    return min(limits, default=None)


def own_table(weapon: Counter) -> list[int]:
    """The Basic TH# at each range from 0."""
    return [int(number) for number in weapon.to_hit_table.replace(";", " ").split()]


def as_latw(attack: Attack) -> bool:
    return attack.weapon.sw and (attack.weapon.kind in LATW or phases.is_light_rcl(attack.weapon))
