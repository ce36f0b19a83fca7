"""Finding counters by what a player calls them."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from rulesets.asl.pieces.counters import FILES, GUN, MG, MORTAR, Counter, counters_of, every_counter, lines, parse
from rulesets.asl.pieces.nations import Nation
from rulesets.questions import squash

SHORT_FORMS = (("mortar", "mtr"), ("pounder", "pdr"), ("inch", "in"))
PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum() and chr(code) != "\n")

# Words for a sort of equipment, with the counters that they cover.
SORTS: dict[str, Callable[[Counter], bool]] = {
    "gun": lambda counter: counter.kind in GUN,
    "mtr": lambda counter: counter.kind in MORTAR,
    "mg": lambda counter: counter.kind in MG,
    "rcl": lambda counter: counter.kind == "RCL",
    "at": lambda counter: counter.type == "AT",
    "aa": lambda counter: counter.type == "AA",
    "inf": lambda counter: counter.type == "INF",
    "art": lambda counter: counter.type == "ART",
    "tank": lambda counter: counter.afv,
    "halftrack": lambda counter: counter.type.endswith("ht"),
    "truck": lambda counter: counter.kind == "vehicle" and counter.type.lower().endswith("tr"),
}
SYNONYMS = {"atg": "at", "antitank": "at", "artillery": "art", "afv": "tank", "vehicle": "tank", "lorry": "truck"}
SYNONYMS |= {"ht": "halftrack", "cannon": "gun", "machinegun": "mg"}
VEHICLE_SORTS = {"tank", "halftrack", "truck"}


@cache
def key(text: str) -> str:
    return _shorten(squash(text))


def _shorten(text: str) -> str:
    for long, short in SHORT_FORMS:
        text = text.replace(long, short)
    return text


def gun_size(word: str) -> tuple[float, str | None] | None:
    """The calibre and barrel of a word such as 75L or 81*. With "mm" and no barrel, any barrel will do."""
    word = word.lower()
    digits = word.rstrip("lm*")
    rest = word[len(digits) :]
    if not (digits[:1].isdecimal() and digits.replace(".", "", 1).isdecimal() and len(digits) < 6):
        return None
    barrel = rest.removeprefix("mm").upper()
    if barrel not in ("", "*", "L", "LL"):
        return None
    return float(digits), None if rest == "mm" else barrel


def sort_of(word: str) -> str:
    """The word as a key of SORTS, if it is one."""
    return SYNONYMS.get(key(word), key(word))


@lru_cache(256)
def find(name: str, owner: Nation | None = None, whole_only: bool = False) -> list[Counter]:
    """The counters that fit a name best. On a tie a SW or Gun beats a vehicle."""
    for fits in _fits(name, owner, whole_only):
        if fits:
            return [counter for counter in fits if counter.kind != "vehicle"] or fits
    return []


def find_all(name: str, owner: Nation | None = None) -> list[Counter]:
    """Every counter that fits a name, the best first."""
    return list(dict.fromkeys(counter for fits in _fits(name, owner, whole_only=False) for counter in fits))


def _fits(name: str, owner: Nation | None, whole_only: bool) -> Iterator[list[Counter]]:
    words = name.split()
    if words[0] == ".50" or key(name).startswith("50cal"):
        # It is a HMG, and players say so.
        words = [key(re.sub(r"(?i)^\.?50\W*(cal\w*)?\W*(hmg|mg)?", "50cal", name))]
    wanted = key("".join(words))
    sorts = [sort_of(word) for word in words if sort_of(word) in SORTS]
    proper = [word for word in words if sort_of(word) not in SORTS]
    sizes = [size for word in proper if (size := gun_size(word))]
    described = len(sizes) == len(proper) <= 1  # nothing but a calibre and a sort, as in "75L AT"
    if not described and "/" not in name and wanted.isdecimal():
        return  # bare numbers such as "6-5" are more likely dice than part of a name
    needles = [f"{size[0]:g}" if (size := gun_size(word)) else word for word in proper]
    counters = _containing(needles, owner)

    if sorts or not described or "." in name:
        named = counters if proper else _containing(words, owner)
        yield [c for c in named if wanted in (key(c.name), key(c.name + c.type))]
        yield [c for c in named if wanted in map(key, c.nicknames.split(";"))]
        if owner:  # else "BT-5" would be the Finns' BT-5(r) alone
            yield [c for c in named if wanted in (key(text.rpartition("(")[0]) for text in _names(c))]
    if whole_only:
        return
    of_sort = [c for c in counters if all(SORTS[sort](c) for sort in sorts)]
    if described:
        of_sort = [c for c in of_sort if c.kind != "vehicle" or VEHICLE_SORTS.intersection(sorts)]
        for calibre, barrel in sizes:
            of_sort = [c for c in of_sort if c.calibre == calibre]
            # A shell eats the star of "75*", so a bare calibre covers it.
            if barrel or owner:  # else "88" would be the 25-Pounder alone
                yield [c for c in of_sort if c.barrel == barrel or (barrel, c.barrel) == ("", "*")]
            of_sort = [] if barrel else of_sort
        yield of_sort
        return
    yield [c for c in counters if any(_adjacent(wanted, text) for text in _names(c))]
    # Scattered numbers fit too many names by chance, and are more likely dice or a range.
    if len(sizes) < len(words) and not any(len(word) == 1 and word.isdecimal() for word in words):
        yield [c for c in counters if all(_mentions(c, word) for word in words)]
    if sorts:
        for fits in _fits(" ".join(proper), owner, whole_only):
            yield [c for c in fits if c in of_sort]


def _names(counter: Counter) -> list[str]:
    return [counter.name, *filter(None, counter.nicknames.split(";"))]


def _mentions(counter: Counter, word: str) -> bool:
    size = gun_size(word)
    if size and size[0] == counter.calibre and size[1] in (counter.barrel, None, ""):
        return True
    return any(_adjacent(key(word), text) for text in (*_names(counter), counter.type))


def _adjacent(wanted: str, name: str) -> bool:
    """Whether some run of the name's whole words spells `wanted`."""
    if wanted not in key(name):
        return False
    words = _words(name)
    return any("".join(words[a:b]) == wanted for b in range(len(words) + 1) for a in range(b))


@cache
def _words(name: str) -> list[str]:
    # A Roman numeral is a word of its own, so that "IV" finds the "IVH".
    return [key(word) for word in re.findall(r"\d+(?:\.\d+)?|\b[IVX]+(?=[A-Z]\d?\b)|[A-Za-z]+", name)]


def _containing(words: list[str], owner: Nation | None) -> list[Counter]:
    """Parsing every row would double the cost of a ruling, so only rows with the words in them are read."""
    rows = _keyed(owner.lists if owner else ("",))
    for needle in sorted((key(part) for word in words for part in word.split("-")), key=len, reverse=True):
        rows = [row for row in rows if needle in row[2]]
    found = (parse(file, line) for file, line, _ in rows)
    return [counter for counter in found if not owner or owner.owns(counter.nation, counter.country)]


@cache
def _keyed(lists: tuple[str, ...]) -> list[tuple[str, str, str]]:
    """Each row of those lists, with its file and with its text as `key` would give it."""
    rows = [(file, line) for file in FILES for line in lines(file)[1:] if line.startswith(lists)]
    text = "\n".join(line for _, line in rows).lower().encode().translate(None, PUNCTUATION).decode()
    keys = _shorten(text).replace("armor", "armour").split("\n")
    return [(file, line, keyed) for (file, line), keyed in zip(rows, keys, strict=False)]


def in_no_name(word: str) -> bool:
    """Whether a word is part of no counter's name, and so is a slip of some other kind."""
    return not (gun_size(word) or sort_of(word) in SORTS or any(_mentions(c, word) for c in _containing([word], None)))


@cache
def all_names(owner: Nation | None = None) -> list[str]:
    """Names and nicknames, each as one word."""
    return _as_words(counters_of(owner, *FILES) if owner else every_counter())


def names_starting(start: str) -> list[str]:
    return [word for word in _as_words(_containing([start], None)) if word.lower().startswith(start.lower())]


def _as_words(counters: list[Counter]) -> list[str]:
    return list(dict.fromkeys(as_word(name) for counter in counters for name in _names(counter)))


def as_word(name: str) -> str:
    return "-".join("".join(letter if letter.isalnum() or letter in "./" else " " for letter in name).split())


@cache
def spelled(counter: Counter) -> str:
    """One word, safe in a shell, that finds just this counter in its owner's list."""
    word = as_word(counter.name)
    twins = [c for c in _containing([word], counter.owner) if key(c.name) == key(word)]
    return word if len(twins) == 1 else as_word(f"{counter.name} {counter.type}")
