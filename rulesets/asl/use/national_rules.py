"""A25 and the like: the rules that depend on a nationality. A new national exception goes here."""

from rulesets.asl.pieces.counters import MG, MORTAR, Counter
from rulesets.asl.pieces.dates import DATE, before, entries, said_before, write_date
from rulesets.asl.pieces.nations import NATION, NATIONALITIES, Nation
from rulesets.asl.pieces.units import Unit, crew_kind, troop_class, which_nation
from rulesets.reasons import Change, Refusal, Why
from rulesets.situation import Missing, Situation

FRENCH = ("French", "Free French", "Vichy French")
PF_FROM = {"German": (1943, 10), "Finnish": (1944, 7), "Romanian": (1944, 3), "Hungarian": (1944, 6)}
PFK_FROM = (1943, 8)


def treated_as_captured(situation: Situation, user: Unit, counter: Counter) -> Why | None:
    """Equipment that is captured for this user, even if it is a friend's."""
    if user.of("British") and counter.us_built and counter.kind in (*MORTAR, "BAZ"):
        return Why("the British treat U.S. mortars and BAZ as captured", "A25.35")
    if not user.nation or _listed(situation, user, counter.free_for):
        return None
    if counter.nation == "French" and not user.of(*FRENCH):
        return Why("French equipment is captured for everyone else", "A25.56")
    if _listed(situation, user, counter.captured_for):
        return Why("its note makes it captured for this nation", "A21.11")
    return None


def exempt(situation: Situation, user: Unit, counter: Counter) -> Why | None:
    """Another nation's equipment that is used without penalty, even by an enemy."""
    if user.of("Finnish") and counter.nation == "Russian" and counter.kind in MG:
        excepted = counter.kind == ".50 cal" or (counter.kind == "LMG" and said_before(situation, 1940))
        return None if excepted else Why("Finns use Russian MG without penalty", "A25.75")
    if user.of("Free French") and counter.nation == "American" and not counter.sw:
        supplied = not said_before(situation, 1943, 12)
        return Why("from December 1943 the Free French use U.S. equipment", "A25.55") if supplied else None
    if not _listed(situation, user, counter.free_for):
        return None
    if counter.kind in (*MG, "PSK") and (user.of("Finnish") or counter.nation == "Finnish"):
        return Why(f"{_people(user)} use this {counter.kind} without penalty", "A25.75")
    if counter.us_built and counter.sw:
        return Why(f"{_people(user)} use this U.S.-built SW without penalty", "A25.35")
    return Why(f"its note frees it for {_people(user)}", "A21.11")


def _people(user: Unit) -> str:
    return f"{user.nation.name} units" if user.nation else "they"


def _listed(situation: Situation, user: Unit, nations: str) -> bool:
    return bool(nations) and any(user.of(entry.name) and entry.in_period(situation) for entry in entries(nations))


def no_longer_supplied(situation: Situation, user: Unit, counter: Counter) -> bool:
    """A25.54: British vehicles and Guns are the Free French's own only before December 1943."""
    if not (user.of("Free French") and counter.nation == "British" and not counter.sw):
        return False
    if not situation.wish(DATE):
        situation.assume("before 1943-12")
        return False
    return not before(situation, 1943, 12)


def untrained(situation: Situation, user: Unit, counter: Counter) -> Why | None:
    """The captured penalty, whoever's the weapon is."""
    finnish_psk = user.of("Finnish") and counter.kind == "PSK"
    if finnish_psk and troop_class(situation, user) in ("2nd-line", "green", "conscript", "inexperienced"):
        return Why("Finns below 1st Line use a PSK as if captured", "A25.77")
    return None


def must_be_issued(situation: Situation, user: Unit, counter: Counter, waived: bool) -> None:
    if user.of("Finnish") and counter.kind == "PSK" and said_before(situation, 1944, 7):
        why = Why("Finns use a PSK only from July 1944", "A25.77")
        raise Refusal("Finns have no PSK yet", why, "Check the date.")
    if counter.kind == "PF" and user.nation and user.nation.axis and not waived:
        _must_have_panzerfausts(situation, user, user.nation, counter)


def _must_have_panzerfausts(situation: Situation, user: Unit, nation: Nation, counter: Counter) -> None:
    minor = nation.lists == ("Axis Minor",)
    rule = "A25.85" if minor else "A25.76" if user.of("Finnish") else "C13.3"

    def refuse(text: str) -> Refusal:
        return Refusal("The unit has no PF", Why(text, rule), "If a scenario rule hands them out, add waived.")

    if user.of("Axis Minor"):
        raise _which_minor(nation)
    if nation.name not in PF_FROM:
        raise refuse("of the Axis, only Germans, Finns, Romanians and Hungarians have a PF")
    if minor and not user.squad_or_hs:
        raise refuse(f"only a {nation.name} squad or HS has a PF")
    if user.of("Finnish") and not _elite_or_first_line_mmc(situation, user):
        raise refuse("of the Finns, only elite and 1st Line MMC have a PF")
    first = PFK_FROM if user.of("German") and counter.name == "PFk" else PF_FROM[nation.name]
    if said_before(situation, *first):
        why = Why(f"{nation.name} units have a {counter.name} only from {write_date(first)}", rule)
        raise Refusal(f"There is no {counter.name} yet", why, "Check the date.")


def _elite_or_first_line_mmc(situation: Situation, user: Unit) -> bool:
    return crew_kind(situation, user) == "infantry-crew" or troop_class(situation, user) in ("elite", "1st-line")


def _which_minor(minors: Nation) -> Missing:
    return which_nation([nation for nation in NATIONALITIES if nation.lists == minors.lists and nation != minors])


def panzerfaust_range(user: Unit, printed: int) -> int:
    """A25.76, A25.85."""
    if user.of("Finnish"):
        return 1
    return min(printed, 2) if user.nation and user.nation.lists == ("Axis Minor",) else printed


def further_step(user: Unit, counter: Counter) -> Why | None:
    """A second step of penalty for a captured Gun or vehicle."""
    if not user.of("Ethiopian") or counter.sw:
        return None
    return Why("an Ethiopian captor", "A25.937")


def lacks_crew(situation: Situation, user: Unit, counter: Counter) -> Why | None:
    """Lowers B# and ROF by one each."""
    if not (user.squad_or_hs and counter.sw and user.nation and user.nation.owns(counter.nation, counter.country)):
        return None
    if user.of("Japanese") and counter.kind in ("MMG", "HMG", "ATR"):
        return Why("Japanese weapon without a crew", "G1.611")
    crew_served = user.of("Ethiopian") and counter.kind in ("MMG", "HMG", "light mortar")
    if crew_served and troop_class(situation, user) != "elite":
        return Why("Ethiopian weapon without elite troops", "A25.936")
    return None


def elite_with_ft_and_dc(situation: Situation, user: Unit) -> bool:
    """A25.74: Finnish 1st Line count as elite here."""
    return user.of("Finnish") and troop_class(situation, user) == "1st-line"


def never_cowers(situation: Situation, user: Unit) -> Why | None:
    if not user.nation:
        situation.assume("troops who can cower")
    elif user.of("Finnish") and troop_class(situation, user) != "conscript":
        return Why("Finns do not cower", "A25.7")
    elif user.of("British") and user.mmc != "vehicle-crew":
        steady = user.crew or troop_class(situation, user) in ("elite", "1st-line")
        return Why("British elite and 1st Line do not cower", "A25.45") if steady else None
    return None


def extreme_winter(situation: Situation, user: Unit) -> int:
    """E3.741: how far the cold lowers this user's B# and X#."""
    if not user.nation:
        if before(situation, 1942, 4):
            raise Missing(NATION, moot=True)
        return 0
    if user.of("Russian"):
        return 1 if before(situation, 1941, 4) else 0
    if user.nation.axis and not user.of("Finnish", "Vichy French"):
        return 2 if before(situation, 1942, 4) else 0
    return 0


def red_numbers(situation: Situation, user: Unit, counter: Counter) -> Why | None:
    """Why ordnance that takes no penalty uses red To Hit numbers, if it does. `counter` is the Gun or its vehicle."""
    if not user.nation:
        raise Missing(NATION, moot=True)
    if user.of("Partisan"):
        return Why("Partisans always use the red numbers", "A25.242")
    listed = next((entry.name for entry in entries(counter.to_hit) if entry.in_period(situation)), None)
    if listed == "black":
        return None
    if counter.us_built or (user.of("American") and not listed):
        return Why("U.S. ordnance before 1944", "A25.32") if said_before(situation, 1944) else None
    if listed == "red":
        return Why("this counter's own colour", "C3.3")
    if "(g)" in counter.name or "(t)" in counter.name:
        if user.of("Axis Minor"):
            raise _which_minor(user.nation)
        if user.of("Romanian", "Hungarian", "Slovakian"):
            return None  # A25.83
    if user.of(*FRENCH) and counter.nation == "French" and counter.kind == "vehicle":
        return Why("the colour of French vehicles", "A25.52")
    if user.of("German", "British", "Japanese", *FRENCH):
        return None
    return Why(f"the {user.nation.name} colour", "C3.3")


def start_drm(situation: Situation, user: Unit) -> Change | None:
    if not user.nation:
        situation.assume("the unit is not Russian, Japanese, Chinese or Ethiopian")
    elif user.of("Russian", "Japanese"):
        return 1, Why(f"{user.nation.name} captor", "A21.22")
    elif user.of("Chinese"):
        return 2, Why("Chinese captor", "G18.43")
    elif user.of("Ethiopian"):
        return 2, Why("Ethiopian captor", "A25.937")
    elif user.of("Partisan"):
        return 0, Why("Partisans do not take the Russian drm", "A25.24")
    return None
