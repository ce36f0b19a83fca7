"""Every rule that depends on a nationality. A new national exception goes here."""

from rulesets.asl.counters import MG, MORTAR, Counter
from rulesets.asl.nations import DATE, NATION, before
from rulesets.asl.units import Unit, troop_class
from rulesets.ruling import Why
from rulesets.situation import Missing, Situation, choices_of


def treated_as_captured(user: Unit, counter: Counter) -> Why | None:
    """Friendly equipment that is captured all the same."""
    if user.of("British") and counter.us_built and counter.kind in (*MORTAR, "BAZ"):
        return Why("the British treat U.S. mortars and BAZ as captured", "A25.35")
    if counter.nation == "French" and user.nation and "French" not in user.nation.lists:
        return Why("French equipment is captured for everyone else", "A25.54")
    return None


def exempt(situation: Situation, user: Unit, counter: Counter) -> Why | None:
    """Enemy equipment that is used without penalty."""
    if user.of("Finnish") and counter.nation == "Russian" and counter.kind in MG and counter.kind != ".50 cal":
        if counter.kind == "LMG" and _dated_before(situation, 1940):
            return None
        return Why("Finns use Russian MG without penalty", "A25.75")
    if user.of("Russian") and counter.nation == "Finnish" and counter.kind in MG and "(r)" in counter.name:
        return Why("Russians use Finnish (r) MG without penalty", "A25.75")
    return None


def untrained(situation: Situation, user: Unit, counter: Counter) -> Why | None:
    """The captured penalty, whoever's the weapon is."""
    finnish_psk = user.of("Finnish") and counter.kind == "PSK"
    if finnish_psk and troop_class(situation, user) in ("2nd-line", "green", "conscript", "inexperienced"):
        return Why("Finns below 1st Line use a PSK as if captured", "A25.77")
    return None


def lacks_crew(user: Unit, counter: Counter) -> Why | None:
    """Lowers B# and ROF by one each."""
    crew_served = counter.nation == "Japanese" and counter.kind in ("MMG", "HMG", "ATR") and counter.is_sw
    if user.of("Japanese") and user.squad_or_hs and crew_served:
        return Why("Japanese weapon without a crew", "G1.611")
    return None


def elite_with_ft_and_dc(situation: Situation, user: Unit) -> bool:
    """A25.74: Finnish 1st Line count as elite here."""
    return user.of("Finnish") and troop_class(situation, user) == "1st-line"


def extreme_winter(situation: Situation, user: Unit) -> int:
    """E3.741: how far the cold lowers this user's B# and X#."""
    if not user.nation:
        raise Missing(NATION, moot=True)
    if user.of("Russian"):
        return 1 if before(situation, 1941, 4) else 0
    if user.nation.axis and not user.of("Finnish", "Vichy French"):
        return 2 if before(situation, 1942, 4) else 0
    return 0


def red_numbers(situation: Situation, user: Unit, counter: Counter) -> Why | None:
    """Why a nation's unpenalised ordnance uses red To Hit numbers, if it does."""
    if not user.nation:
        raise Missing(NATION, moot=True)
    german_made = "(g)" in counter.name or "(t)" in counter.name
    if german_made and user.of("Axis Minor"):
        minors = [choice for choice in choices_of(NATION) if choice.facts[NATION].lists == user.nation.lists]
        raise Missing(NATION, minors[1:], "Which Axis Minor is the unit?", moot=True)
    if german_made and user.of("Romanian", "Hungarian", "Slovakian"):
        return None  # A25.83
    if not user.of("German", "British", "Japanese", "French", "Free French", "Vichy French", "American"):
        return Why(f"the {user.nation.name} colour", "C3")
    if user.of("French", "Vichy French") and counter.afv:
        return Why("the colour of French AFV", "C3")
    if (counter.us_built or user.of("American")) and _dated_before(situation, 1944):
        return Why("U.S. ordnance before 1944", "A25.32")
    return None


def start_drm(situation: Situation, user: Unit) -> tuple[int, Why] | None:
    if not user.nation:
        situation.assume("the unit is not Russian, Japanese or Chinese")
    elif user.of("Russian", "Japanese"):
        return 1, Why(f"{user.nation.name} captor", "A21.22")
    elif user.of("Chinese"):
        return 2, Why("Chinese captor", "G18.43")
    elif user.of("Partisan"):
        return 0, Why("Partisans do not take the Russian drm", "A21.22", "reading")
    return None


def _dated_before(situation: Situation, year: int) -> bool:
    if DATE in situation:
        return before(situation, year)
    situation.could_use(DATE)
    situation.assume(f"{year} or later (--date)")
    return False
