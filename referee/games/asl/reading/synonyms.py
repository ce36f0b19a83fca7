"""What players say for ASL's words. Each phrase is put into the grammar's own words before a line is read."""

import re

from referee.parse.english import NUMBERS
from referee.parse.rewording import Rewrite, reworded, rewording
from referee.parse.words import Word

SYNONYMS = rewording(
    {
        "": "what-if and-if but-if if-they if-it if-he if-the if-i if-we if-its if-theyre hes can-he does-he "
        "tell-us breakdown break-down b# x# rate-of-fire rate keep keeps kept "
        "to-hit-number th th# tk# stats values in-the-mph during-movement mph rph movement-phase rally-phase ccph "
        "year-is date-is off-the-ground on-the-ground proper x-number b-number my-guys our-guys in-the-way in-the-hex "
        "counter sw terrain equipment work works found finds no-wait break-on breaks-on",
        "fires at": "attacks attack attacked engages engage engaged opens-up-on open-up-on opens-up-at opens-fire-on "
        "targets flames flame-the flame-a",
        "not": "isnt arent no-longer",
        "instead": "alone by-himself by-itself single-handed on-his-own",
        "art": "arty",
        "bazooka": "zook",
        "not night": "daytime daylight",
        "not concealed": "lost-concealment unconcealed",
        "drives": "starts-up start-up",
        "throws": "chucks lobs tosses",
        "picks up": "scoop-up scoops-up",
        "mans": "to-man",
        "acq1": "have-acquisition has-acquisition 1-acquisition",
        "acq2": "2-acquisition",
        "squad": "guys full-squad whole-squad",
        "ap": "regular-ap normal-ap standard-ap",
        "no smoke": "smokes-gone smoke-is-gone smoke-has-gone smoke-cleared smoke-has-cleared smoke-clears",
        "open": "street streets",
        "directs": "leading leads led commanding",
        "building": "bldg bldgs bldng",
        "stone building": "stone-bldg",
        "through": "thru",
        "leader": "leadership",
        "hindrance": "hindrances",
        "captured": "capt capd",
        "range": "rng distance",
        "defensive-fire": "def-fire df",
        "first-fire": "1st-fire def-first-fire",
        "afph": "adv-fire",
        "ffnam": "not-assault-moving not-assault-movement no-assault-movement non-assault",
        "assault-movement": "assault-moves assault-moved",
        "moving": "moves runs crossing crosses",
        "stationary": "not-moving stopped",
        "target-moved": "moving-stopped moving-but-stopped moved-and-stopped has-stopped now-stopped stops",
        "turned": "change-covered-arc changes-covered-arc changed-covered-arc "
        "ca-change changes-ca changed-ca change-ca changing-ca "
        "pivots pivot pivoted rotates turret-turns swings turret-swings",
        "adjacent": "point-blank pbf next-door",
        "inherent": "inherent-fp inherent-firepower own-inherent own-inherent-fp own-inherent-firepower "
        "own-fp own-firepower squad-fp squads-fp its-own-fp their-own-fp",
        "again": "same-hex-again rof-shot another-shot once-more same-target",
        "front": "front-armour frontal-armour frontally",
        "side": "side-armour side-on",
        "rear": "rear-armour from-behind",
        "malfunctioned": "is-broken has-broken broke broke-down broken-down",
        "repair": "repair-roll repair-dr repair-attempt repairs fix fixes",
        "start": "start-roll",
        "cx": "cxd cxed",
        "ce": "opens-hatch unbuttons",
        "bu": "buttons-up button-up",
    }
)
COLOURED, WHITE = r"(?:red|colou?red)(?: die)? ([1-6])", r"white(?: die)? ([1-6])"
COUNTED = "(?:hero|leader|smc|squad|hex|level)"
NUMBER = r"(?:\d|one|two|three|four|five)"
A_HEX = r"(?:his|its|their|that|the target'?s?|the) hex\b"
AFTER_INTENSIVE = r"at\b|vs\b|range\b|shot\b|fire\b|roll\b|[1-6][, ][1-6]\b"  # anywhere else, "if" is English
AFTER_A_PRONOUN = (  # anywhere else, "he" is a round
    r"(?:is|was|has|does|did)(?:n'?t)?|can'?t|won'?t|had|got|gets|can|could|will|would|just|also|still|already"
    r"|wants|needs|tries|tried|rolls|rolled|moved|moves|stopped|stops|fires|fired|shoots|turned|[a-z]+s (?:it|the|a|an)"
)
THE_FIRER = r"(?:(?:the |my |our )?(?:gun|mortar|[lmh]mg) is|(?:my|our) (?:squad|crew) is|we'?re|we are|i'?m|i am)"
NO_PLACE = r"motion|range|position|los|the same|good order|bypass"
TAKEN = ("took", "captured", "recovered", "grabbed", "picked up")
NAMED_NUMBER = r"\b(?:tem|hindrance|drm) [+-]\d|([+-]\d) (tem|hindrance|drm)\b(?! \d)"


def _signed(called: re.Match[str]) -> str:
    sign = " +" if called[0].lower().split()[0] in ("plus", "up") else " -"
    return sign + NUMBERS.get(called[1].lower(), called[1])


def _where_it_lies(phrase: re.Match[str]) -> str:
    """Of a shot, it is the range. Of a Recovery, it goes without saying."""
    return "same-hex" if re.search(r"\b(at|fires?|shoots?)\b", phrase.string) else ""


def _name_first(number: re.Match[str]) -> str:
    """In "+2 tem +1 hindrance", the +1 is not the TEM."""
    return f"{number[2]} {number[1]}" if number[1] else number[0]


PATTERNS: tuple[Rewrite, ...] = (
    ("white", rf"\b{COLOURED},? (?:and )?{WHITE}\b", r"\1,\2"),
    ("white", rf"\b{WHITE},? (?:and )?{COLOURED}\b", r"\2,\1"),
    ("snake", r"\bsnake ?eyes\b", "1,1"),
    (" rof", r"\b(the|its|keep|keeps|kept) rof\b(?! ?\d)", ""),
    *(
        (word, rf"(?<!hull )\b{word} (\d|one|two|three|four)\b(?![-+/]| {COUNTED})", _signed)
        for word in ("down", "minus", "plus")
    ),
    ("up ", r"(?:^|(?<=,) )up (\d|one|two|three|four)(?=,| for |$)", _signed),
    (" hindrance", r"\+(\d) (?:for (?:the )?)?(?:orchard|grain|brush) hindrance", r"hindrance \1"),
    ("(", r"\(([+-]\d)\)", r"\1"),
    ("make ", r"\bmake (?:that|it) (?=[+-]\d)", "drm "),
    (" instead", r"^([+-]\d) instead\b", r"drm \1"),
    ("in the way", r"\bsmoke in the way(?: too)?,? (?=\+\d)", "smoke "),
    ("in the way", r"\bsmoke in the way\b", "in smoke"),
    ("he ", rf"(?-i:\b[Hh]e) (?=(?:{AFTER_A_PRONOUN})\b)", ""),
    ("smoke", r"\b(?:dispersed )?smoke \+(\d)|\+(\d) (?:for )?(?:dispersed )?smoke\b", r"hindrance \1\2"),
    *((word, NAMED_NUMBER, _name_first) for word in ("tem", "hindrance", "drm")),
    ("acq", r"(?<!\S)-([12]) (?:for )?acq(?:uired|uisition)?\b", r"acq\1"),
    (" kill", r"\b(?:to|a) kill(?: it)?\W*$", ""),
    ("same ", r"\bat (?:the |that )?same (?:tank|target|vehicle|afv|squad|unit)\b", "again"),
    ("same ", r"\bat (?:the |that )?same (?!hex|location|range|time)", "old-target at "),
    ("at ", r"\bat (?:a |the )?(?:another|new|different|next|other) (?!target\b|turn\b)", "new-target at "),
    (" to ", r"\b(?:gives?|hands?|pass(?:es)?)\b(?=.* to )", "transfers"),
    (" fire ", r"^(\S+ \d-?\d-?\d) and ((?:[a-z]+ )*[lmh]mg) fire\b", r"\1 inherent fires \2"),
    ("tk ", r"\btk (?=[1-6][, ]+[1-6]\b)", "effect "),
    ("if ", rf"(?-i:\b[Ii]f) (?!{AFTER_INTENSIVE})", ""),
    (" of ", rf"(?:\b(?:through|thru|across) )?\b({NUMBER}|a) hex(?:es)? of ", r"through \1 "),
    ("smoke", rf"\b(?:theres |there's )?smoke in {A_HEX}", "in smoke"),
    (" hex", r"(?<!squad )\bin (?:its|his|my|our|their) (?:own )?hex\b(?<!own hex)", _where_it_lies),
    ("at ", rf"\bat (?:{NUMBER}|a stack of) (squad|hs|half-squad|crew|unit)s\b", r"at \1"),
    ("new target", r"\bnew target[:,]? (?:is )?(?=\w)(?!at |in |range)", "new-target at "),
    (" to capture", r"\battacks (.*?)(?: in (?:cc|close combat))? to capture(?: it)?$", r"captures \1"),
    (
        " on ",
        r"\b((?:uses?|fires?|used|fired) (?!on\b).*?) on (?=an? |the )(?!\w+ (?:hill|move|road|side|left))",
        r"\1 at ",
    ),
    ("unarmed", r"\bunarmed (?!squad|hs|crew|half|\d|unit)(?=\w)", ""),
    ("long range", r"\blong range,? (?=(?:at )?\d)", ""),
    (" not a", r"^it'?s (?:an? )?(.*\d.*?),? not an? \S*\d\S*$", r"old-target at \1"),
    *((word, rf"\b(?:that |which )?(?:they|we|he|i) (?:just |have |has )*{word}$", "") for word in TAKEN),
    ("now at", r"^(?:and )?now at (?!range|\d)", "new-target at "),
    ("enemy ", r"\benemy (squad|hs|crew|leader) in (?:the same|the|its|his|our|my|that) hex", r"escort \1"),
    *((word, rf"\b(bog|pin|shock|sniper) {word}\b", r"\1check") for word in ("check", "roll", "test", "dr")),
    (" car", r"(?<=\d) armou?red car\b", ""),
    ("shoots ", r"\b((?:with|manning|using|in) .* shoots) (an? |the )(?![abc]a?mg|coax|ma\b)", r"\1 at \2"),
    (" hands", r"\bin (\w+) hands\b", r"\1 unit"),
    ("'s ", r"^(tank|truck|vehicle|target)'s ", r"\1 is "),
    (" penalty", r"^((?:can|do|does|will|would|is) .*) (?:without|with no) (?:a |any )?penalty", r"\1"),
    *((word, rf"^{word} the ([lmh]mg|atr)$", r"\1 instead no extra-fp") for word in ("just", "only")),
    (" in ", rf"\b{THE_FIRER} in (?!{NO_PLACE})", "from "),
    (" by ", r"\b(ca|turn(?:s|ed)?(?: the gun)?) by (?=\d)", r"\1 "),
    ("drop ", r"^drop the (smoke|hindrance|intensive|sustained|cx)\b", r"no \1"),
    ("fausts", r"fausts\b", "faust"),
    ("how many", r",? how many mp\b.*", ""),
    ("boxcars", r"\bboxcars\b", "6,6"),
    (" am", r"(?<![\di]) am\b(?![ -]dodge|-)", " assault-movement"),
    # The names of counters that have one of our own words in them.
    ("type ", r"\btype (?=\d)", "Type-"),
    ("as 42", r"\bas 42", "AS-42"),
    (" sa m", r" sa (?=mle)", "-SA "),
    ("deuce", r"\b(ma deuce|deuce and a half)", lambda name: name[0].replace(" ", "-")),
)


def in_our_words(typed: list[str]) -> list[Word]:
    words = reworded(typed, PATTERNS, SYNONYMS)
    counts = {place - 1 for place, word in enumerate(words) if word.key.startswith(("hex", "hindrance"))}
    counts |= {place + 1 for place, word in enumerate(words) if word.key in ("range", "turned")}
    return [Word(NUMBERS.get(word.key, word.text)) if place in counts else word for place, word in enumerate(words)]
