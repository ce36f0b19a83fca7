"""A21.1-.13: who may use a SW or Gun, and how many steps of penalty they take.

One step is B# and X# -2, ROF -1 and, on a To Hit roll, +2 and red numbers.
"""

from rulesets.asl.counters import GUN, MG, MORTAR, Counter
from rulesets.asl.units import Unit
from rulesets.asl.whose import Whose
from rulesets.ruling import Refusal, Why


def steps(user: Unit, weapon: Counter, whose: Whose) -> list[Why]:
    """A reason for each step."""
    _must_be_able(user, weapon, whose)
    captured = whose.why if whose.captured else None
    return [why for why in (captured, _non_qualified(user, weapon, whose)) if why]


def as_light_mortar(user: Unit, weapon: Counter) -> bool:
    """A21.13, C9.2: a lone SMC fires a mortar of up to 82mm without needing a crew, and without Multiple ROF."""
    return user.lone_smc and weapon.kind in MORTAR and (weapon.calibre or 0) <= 82 and not weapon.mounted


def _must_be_able(user: Unit, weapon: Counter, whose: Whose) -> None:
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
    two_smc = not user.mmc and user.smc > 1
    if weapon.kind == "MOL-P":
        if whose.captured:
            return None if user.crew else Why("non-qualified", "C13.51", "reading")
        trained = user.of("Russian") and (user.crew or two_smc)
        return None if trained else Why("non-qualified", "C13.51")
    if weapon.kind not in GUN or user.crew or as_light_mortar(user, weapon):
        return None
    if weapon.kind == "RCL" and two_smc:
        return Why("non-qualified", "C12.21", "reading") if whose.captured else None
    if user.lone_smc:
        return Why("non-qualified, even as a hero", "A21.13, A15.23", "qa" if whose.captured else "rule")
    return Why("non-qualified", "A21.13, C12.2" if weapon.kind == "RCL" else "A21.13")


def remarks(user: Unit, weapon: Counter) -> list[Why]:
    """What a lone SMC's fire is like, beyond the numbers."""
    if not user.lone_smc:
        return []
    if weapon.kind in MG and user.heroes:
        return [Why("a lone hero fires a MG at full firepower, his +1 and -1 cancelling", "A15.23")]
    if weapon.kind in MG:
        return [Why("a lone leader fires a MG at half firepower", "A9.12")]
    if weapon.kind in GUN and not as_light_mortar(user, weapon):
        return [Why("a hero has no heroic DRM on a Gun", "A15.23")]
    return []
