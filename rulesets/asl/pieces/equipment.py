"""Which counter is meant: found by its name, or stood in for by a plain word and its values."""

from typing import Any

from rulesets.asl.pieces import names
from rulesets.asl.pieces.corrections import NUMBERS, corrected
from rulesets.asl.pieces.counters import Counter, Identity, by_identity
from rulesets.asl.pieces.dates import DATE, entries
from rulesets.asl.pieces.nations import MINORS, NATION, NATIONS, OWNER, Nation, in_scenario, nation_of
from rulesets.questions import BadInput, Lacking, Question, listing
from rulesets.situation import Choice, Missing, Situation

# A name as it was typed, and the counters that it was found to fit, so that it is never looked up again.
Named = tuple[str, tuple[Identity, ...]]


class Name(Question[Named]):
    def spell(self, value: Any) -> list[str]:
        return list(value[0].split())


EQUIPMENT = Name("equipment", "Which weapon, Gun or vehicle? Name its counter, such as hmg, pak 40 or T-34/85.")

# What a plain word stands for when the counter is in no list.
VEHICLE = Counter("", "vehicle", armour="armoured", breakdown=12)
STAND_INS = {
    "tank": VEHICLE._replace(name="tank", ma="MA", ma_mount="turret", turret="T", bmg=2, cmg=4),
    "halftrack": VEHICLE._replace(name="halftrack", open_topped=True, ma="AAMG", ma_mount="AA", aamg=3, passengers=15),
    "truck": Counter("truck", "vehicle", armour="unarmoured"),
    "mtr": Counter("mortar", "mortar", breakdown=12, no_ap=True, turret="NT"),
    "rcl": Counter("RCL", "RCL", breakdown=12, no_ap=True, turret="T"),
    "gun": Counter("Gun", "Gun", breakdown=12, turret="NT"),
    "atr": Counter("ATR", "ATR", breakdown=12, sw=True, firepower=1, max_range=12),
} | {kind.lower(): Counter(kind, kind, breakdown=12, sw=True, to_kill=4) for kind in ("LMG", "MMG", "HMG", "MG")}
GUN_TYPES = ("at", "aa", "inf", "art")


def equipment(situation: Situation, owners: list[Nation]) -> Counter:
    """The counter as it is at the scenario's date, with the player's corrections.

    `owners` are the nations whose it must be, if that is known some other way than by naming one.
    """
    counter = chosen(situation, EQUIPMENT, OWNER, fitting(situation, owners))
    return corrected(situation, at_the_date(situation, counter))


def at_the_date(situation: Situation, counter: Counter) -> Counter:
    if not counter.dated:
        return counter
    if not situation.wish(DATE):
        situation.assume("its printed values, which change with the date")
        return counter
    return counter.changed_by(entry for entry in entries(counter.dated) if entry.in_period(situation))


def fitting(situation: Situation, owners: list[Nation]) -> list[Counter]:
    """Every counter that the equipment may be."""
    name, identities = situation.ask(EQUIPMENT)
    owner = nation_of(situation, OWNER) or (owners[0] if len(owners) == 1 else None)
    has_values = situation.has_any(*NUMBERS)
    if owner or identities:
        return fits((name, identities), owner, has_values)
    if in_play := among(name, owners or in_scenario(situation)):
        return in_play
    user = NATIONS.get(situation.peek(NATION) or "")
    own = names.find(name, user, whole_only=True) if user else []
    found = fits((name, ()), None, has_values)
    if all(counter.kind == "PF" for counter in found):
        german = [counter for counter in found if counter.nation == "German"]  # as any that the Allies take must be
        return own if own and user and user.axis else german
    return list(dict.fromkeys(found + own)) if found[0].type else found


def among(name: str, nations: list[Nation]) -> list[Counter]:
    """The counters of those nations that fit a name which is more than a sort of equipment."""
    if names.sort_of(name) in names.SORTS:
        return []
    return list(dict.fromkeys(counter for nation in nations for counter in names.find(name, nation)))


def fits(named: Named, owner: Nation | None, has_values: bool) -> list[Counter]:
    name, identities = named
    listed = [by_identity(identity) for identity in identities] or names.find(name, owner)
    if not identities and (stand_in := _stand_in(name, owner, has_values, bool(listed))):
        return [stand_in._replace(nation=owner.lists[0], country=owner.name) if owner else stand_in]
    if not listed:
        raise BadInput(not_found(name, owner))
    return [as_owned_by(owner, counter) for counter in listed] if owner else listed


def as_owned_by(owner: Nation, counter: Counter) -> Counter:
    """A Minor's counter takes the country of its owner."""
    is_a_minor = owner.lists[-1] in MINORS and owner.name not in MINORS
    return counter._replace(country=owner.name) if is_a_minor else counter


def found_as(name: str, counters: list[Counter]) -> Named:
    """The name with the rows that it fits. A stand-in has none."""
    rows = (row for counter in counters if counter.type for row in _rows_of(counter))
    return name, tuple(row.identity for row in rows)


def _rows_of(counter: Counter) -> list[Counter]:
    """A Minor's counter may have been given the country of its owner, which its row lacks."""
    if not counter.country:
        return [counter]
    fitted = names.find_all(counter.name, counter.owner)
    return [row for row in fitted if row._replace(country=counter.country) == counter]


def chosen(situation: Situation, question: Name, whose: Question[str], found: list[Counter]) -> Counter:
    """The one counter, or a question that is asked if it matters which."""
    if len(found) == 1:
        return found[0]
    name = situation.ask(question)[0]
    user = NATIONS.get(situation.peek(NATION) or "")
    # The first stands in for them all when they give the same ruling, so the enemy's come first.
    found = sorted(found, key=lambda counter: counter.sides_with(user))
    lists = list(dict.fromkeys(counter.nation for counter in found))
    if whose not in situation and len(lists) > 1:
        choices = [_pick_list(question, whose, name, nation, found) for nation in lists]
        raise Missing(whose, choices, f"Whose '{name}' is it?", moot=True)
    raise Missing(question, [pick(question, whose, counter) for counter in found], f"Which '{name}'?", moot=True)


def _pick_list(question: Name, whose: Question[str], name: str, nation: str, found: list[Counter]) -> Choice:
    theirs = found_as(name, [counter for counter in found if counter.nation == nation])
    return Choice(f"the {nation} one", OWNER.spell(nation)[0], {whose: nation, question: theirs})


def pick(question: Name, whose: Question[str], counter: Counter) -> Choice:
    size = counter.gun_size if counter.gun_size not in counter.name else ""
    label = " ".join(filter(None, (counter.country, counter.name, size, "" if counter.sw else counter.type)))
    word = names.spelled(counter)
    return Choice(label, word, {whose: counter.country or counter.nation, question: found_as(word, [counter])})


def _stand_in(name: str, owner: Nation | None, has_values: bool, listed: bool) -> Counter | None:
    """A counter for a name that is no more than a sort of equipment and perhaps its calibre."""
    sizes = [size for word in name.split() if (size := names.gun_size(word))]
    words = {names.sort_of(word) for word in name.split() if not names.gun_size(word)}
    sorts = {"gun" if word in GUN_TYPES else word for word in words} or ({"gun"} if has_values else set())
    if len(sizes) > 1 or len(sorts) != 1 or not (counter := STAND_INS.get(sorts.pop())):
        return None
    bare = not sizes and words <= {"gun", *names.VEHICLE_SORTS}
    by_values = has_values and bool(words) and (not owner or counter.kind == "vehicle")
    if listed and not (bare or by_values):
        return None
    if not listed and not (bare or has_values or not owner or owner.name == "Partisan"):
        return None  # more likely a slip than a counter that is in no list
    for calibre, barrel in sizes:
        counter = counter._replace(calibre=calibre, barrel=barrel or "")
        counter = counter._replace(name=f"{counter.gun_size} {counter.name}")
        if counter.kind == "vehicle":
            counter = counter._replace(ma=counter.gun_size, ma_mount="turret", breakdown=12)
    if counter.kind == "mortar" and not counter.calibre:
        raise Lacking("A mortar's size decides who can fire it. Add its calibre, as in 81 mortar.")
    light = counter.kind == "mortar" and sizes[0][0] <= 60
    return counter._replace(kind="light mortar", sw=True) if light else counter


def not_found(name: str, owner: Nation | None) -> str:
    from difflib import get_close_matches

    problem = f"No {owner.name + ' ' if owner else ''}counter is called '{name}'."
    if lists := list(dict.fromkeys(counter.nation for counter in names.find(name))):
        return f"{problem} It is in the {listing(lists)} list: name that owner, or add its values, as in B11 rof2."
    known = {names.key(word): word for word in names.all_names(owner)}
    if nearest := [known[match] for match in get_close_matches(names.key(name), known, cutoff=0.7)]:
        return f"{problem} Did you mean {listing(nearest, 'or')}?"
    return f"{problem} Name one counter, or describe it, as in gun 75L B11 rof2."


def as_printed(counter: Counter) -> list[str]:
    """The data has not been checked against the cardboard, so every ruling says what it used."""
    texts = []
    if not counter.type:
        texts.append("a stand-in for the counter, with no values but those shown")
    if printed := counter.printed():
        texts.append(f"printed {printed}")
    if counter.note:
        texts.append(f"as listed, with this note: {counter.note}")
    return texts


def describe(counter: Counter) -> str:
    plain = counter.kind == "vehicle" or counter.type in ("", counter.kind)
    return counter.title if plain else f"{counter.title} ({counter.gun_size} {counter.type})"
