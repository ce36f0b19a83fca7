"""Which counter is in play: found by name, corrected by printed values, or stood in for by them."""

from collections.abc import Iterable
from typing import Any

from rulesets.asl import names
from rulesets.asl.counters import Counter
from rulesets.asl.nations import NATION, NATIONS, OWNER, Nation
from rulesets.questions import Answer, BadInput, Question, T, listing
from rulesets.situation import Choice, Missing, Situation


class Equipment(Question[str | Counter]):
    """The name as it was typed, or the counter that was picked."""

    def spell(self, value: Any) -> list[str]:
        return [names.spelled(value)] if isinstance(value, Counter) else list(value.split())


class Printed(Question[int]):
    """A printed number, typed as its prefix and its value."""

    def __init__(self, prompt: str, prefix: str, field: str, values: range) -> None:
        super().__init__(prompt)
        self.prefix = prefix
        self.field = field
        self.values = values

    def spell(self, value: Any) -> list[str]:
        return [f"{self.prefix}{value}"]


def _marking(words: str, other_words: str, yes: T, no: T) -> Question[T]:
    return Question("", Answer(yes, words), Answer(no, other_words))


EQUIPMENT = Equipment("Which weapon, Gun or vehicle? Name its counter, such as hmg, pak 40 or T-34/85.")
NUMBERS = (
    Printed("B#", "B", "breakdown", range(6, 13)),
    Printed("X#", "X", "removal", range(6, 13)),
    Printed("ROF", "rof", "rof", range(5)),
    Printed("MP", "mp", "mp", range(1, 51)),
    Printed("R#", "R", "repair", range(1, 6)),
    Printed("minimum range", "min", "min_range", range(31)),
    Printed("maximum range", "max", "max_range", range(1, 1000)),
)
MARKINGS: dict[str, Question[Any]] = {
    "circled": _marking("circled", "uncircled not-circled", True, False),
    "red_mp": _marking("red-mp", "black-mp not-red-mp no-red-mp", True, False),
    "open_topped": _marking("open-topped open-top", "closed-topped closed-top", True, False),
    "one_man_turret": _marking("one-man-turret 1mt", "no-one-man-turret", True, False),
    "armour": _marking("unarmoured", "partially-armoured", "unarmoured", "partial"),
}
PRINTED: dict[str, Question[Any]] = {number.field: number for number in NUMBERS} | MARKINGS
VEHICLE_ONLY = ("mp", "red_mp", "open_topped", "one_man_turret", "armour")

# What a plain word stands for when the counter is in no list.
STAND_INS = {
    "tank": Counter("tank", "vehicle", armour="armoured", ma="MA", bmg=1, cmg=1, breakdown=12),
    "halftrack": Counter("halftrack", "vehicle", armour="armoured", open_topped=True, ma="AAMG", aamg=1, breakdown=12),
    "truck": Counter("truck", "vehicle", armour="unarmoured"),
    "mtr": Counter("mortar", "mortar", breakdown=12),
    "rcl": Counter("RCL", "RCL", breakdown=12),
    "gun": Counter("Gun", "Gun", breakdown=12),
} | {kind.lower(): Counter(kind, kind, breakdown=12) for kind in ("LMG", "MMG", "HMG", "MG", "ATR")}
GUN_TYPES = ("at", "aa", "inf", "art")


def equipment(situation: Situation, owner: Nation | None = None, fields: Iterable[str] = PRINTED) -> Counter:
    """The counter, with the player's corrections. `owner` is whose it must be, if that is known some other way."""
    named, owner = situation.ask(EQUIPMENT), situation.get(OWNER) or owner
    counter = named if isinstance(named, Counter) else _by_name(situation, named, owner)
    if counter.kind != "vehicle":
        fields = [field for field in fields if field not in VEHICLE_ONLY]
    elif not counter.armed:
        fields = [field for field in fields if field in VEHICLE_ONLY]
    corrected = {field: situation.ask(PRINTED[field]) for field in fields if PRINTED[field] in situation}
    if not (counter.breakdown and counter.removal) and corrected.keys() & {"breakdown", "removal"}:
        counter = counter._replace(breakdown=None, removal=None)
    counter = counter._replace(**corrected)
    if counter.breakdown and counter.removal and counter.breakdown >= counter.removal:
        raise BadInput(f"B{counter.breakdown} must be under X{counter.removal}. Give just what the counter prints.")
    return counter


def _by_name(situation: Situation, name: str, owner: Nation | None) -> Counter:
    found = names.find(name, owner)
    if not owner and (user := situation.facts.get(NATION)):
        found = list(dict.fromkeys(found + names.find(name, user, whole_only=True)))
    has_values = any(number in situation for number in NUMBERS)
    if stand_in := _stand_in(name, owner, has_values, bool(found)):
        situation.assume("a stand-in for the counter, with no values but those shown")
        return stand_in._replace(nation=owner.lists[0], country=owner.name) if owner else stand_in
    if not found:
        raise BadInput(not_found(name, owner))
    if len(found) == 1:
        return found[0]
    lists = list(dict.fromkeys(counter.nation for counter in found))
    if not owner and len(lists) > 1:
        choices = [Choice(f"the {nation} one", _word(nation), {OWNER: NATIONS[nation]}) for nation in lists]
        raise Missing(OWNER, choices, f"Whose '{name}' is it?", moot=True)
    raise Missing(EQUIPMENT, [pick(counter) for counter in found], f"Which '{name}'?", moot=True)


def pick(counter: Counter) -> Choice:
    size = counter.gun_size if counter.gun_size not in counter.name else ""
    label = " ".join(filter(None, (counter.country, counter.name, size, "" if counter.is_sw else counter.type)))
    return Choice(label, names.spelled(counter), {OWNER: counter.owner, EQUIPMENT: counter})


def _word(nation: str) -> str:
    return OWNER.spell(NATIONS[nation])[0]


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
            counter = counter._replace(ma=counter.gun_size, breakdown=12)
    if counter.kind == "mortar" and not counter.calibre:
        raise BadInput("A mortar's size decides who can fire it. Add its calibre, as in 81 mortar.")
    return counter._replace(kind="light mortar") if counter.kind == "mortar" and sizes[0][0] <= 60 else counter


def not_found(name: str, owner: Nation | None) -> str:
    from difflib import get_close_matches

    problem = f"No {owner.name + ' ' if owner else ''}counter is called '{name}'."
    if lists := list(dict.fromkeys(counter.nation for counter in names.find(name))):
        return f"{problem} It is in the {listing(lists)} list: name that owner, or add its values, as in B11 rof2."
    known = {names.key(word): word for word in names.all_names(owner)}
    if nearest := [known[match] for match in get_close_matches(names.key(name), known)]:
        return f"{problem} Did you mean {listing(nearest, 'or')}?"
    return f"{problem} Name one counter, or describe it, as in gun 75L B11 rof2."


def as_printed(counter: Counter) -> list[str]:
    """The data has not been checked against the cardboard, so every ruling says what it used."""
    values, example = counter.printed(), "mp15" if counter.mp else "B11"
    texts = [f"printed {values} (to correct it, add a value such as {example})"] if values else []
    return texts + [f"as listed, with this note: {counter.note}"] if counter.note else texts
