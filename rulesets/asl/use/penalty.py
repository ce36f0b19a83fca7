"""A21.1-.13: who may use a SW or Gun, and how many steps of penalty they take.

One step is B# and X# -2, ROF -1 and, on a To Hit roll, +2 and red numbers.
"""

from rulesets.asl.pieces.counters import GUN, MORTAR, Counter
from rulesets.asl.pieces.units import Unit
from rulesets.asl.use import national_rules
from rulesets.asl.use.whose import Whose
from rulesets.reasons import Refusal, Why


def steps(user: Unit, weapon: Counter, whose: Whose) -> tuple[Why, ...]:
    """A reason for each step."""
    must_be_able(user, weapon, whose)
    found = [*for_capture(user, weapon, whose)]
    if why := _non_qualified(user, weapon, whose):
        found.append(why._replace(source="reading") if len(found) > 1 else why)
    return tuple(found)


def for_capture(user: Unit, counter: Counter, whose: Whose) -> list[Why]:
    return [why for why in (whose.why, national_rules.further_step(user, counter)) if why and whose.captured]


def as_light_mortar(user: Unit, weapon: Counter) -> bool:
    """A21.13, C9.2: a lone SMC fires a mortar of up to 82mm without needing a crew, and without Multiple ROF."""
    return user.lone_smc and weapon.kind in MORTAR and (weapon.calibre or 0) <= 82


def must_be_able(user: Unit, weapon: Counter, whose: Whose) -> None:
    if whose.captured and weapon.kind == "radio":
        why = Why("a radio is the one SW that a captor cannot use", "A21.1")
        raise Refusal("Cannot use a captured radio", why, "Only its own side can, unless a scenario rule says so.")
    if whose.captured and weapon.kind == "PF":
        why = Why("a PF is inherent, so there is no counter to capture", "C13.3")
        raise Refusal("Cannot use an enemy PF", why, "If a scenario rule hands them out, add waived.")
    needs_crew = weapon.kind in GUN and not as_light_mortar(user, weapon)
    if user.lone_leader and (needs_crew or weapon.kind in ("BAZ", "PSK")):
        why = Why(f"a lone SMC fires a {weapon.kind} only if heroic", "A21.13" if needs_crew else "C13.45")
        raise Refusal("A lone leader cannot fire it", why, "It takes a second SMC, a hero or any MMC.")


def _non_qualified(user: Unit, weapon: Counter, whose: Whose) -> Why | None:
    # A15.23: a hero handles a two-man SW by himself.
    two_smc = not user.mmc and (user.smc > 1 or (weapon.sw and user.heroes == 1))
    if weapon.kind == "MOL-P":
        if whose.captured:
            return None if user.crew else Why("non-qualified", "C13.51", "reading")
        trained = user.of("Russian") and (user.crew or two_smc)
        return None if trained else Why("non-qualified", "C13.51")
    if weapon.kind not in GUN or user.crew or as_light_mortar(user, weapon):
        return None
    if weapon.kind == "RCL" and two_smc:
        return None if whose.relation == "own" else Why("non-qualified on another nation's RCL", "C12.21, A21.13")
    if user.lone_smc:
        return Why("non-qualified, even as a hero", "A21.13, A15.23", "qa" if whose.captured else "rule")
    return Why("non-qualified", "A21.13, C12.2" if weapon.kind == "RCL" else "A21.13")
