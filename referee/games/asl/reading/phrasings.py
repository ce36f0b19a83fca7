"""The phrasings that take more than a synonym to put into the grammar's words. They are applied in order."""

import re

from referee.parse.english import NUMBERS
from referee.parse.rewording import Rewrite
from rulesets.asl.pieces.dates import MONTHS

COLOURED, WHITE = r"(?:red|colou?red|col)(?: die)? ([1-6])", r"white(?: die)? ([1-6])"
NUMBER = r"(?:\d|one|two|three|four|five)"
COUNTED = "(?:hero|leader|smc|squad|hex|level)"
NAMED_NUMBER = r"\b(?:tem|hindrance|drm) [+-]\d|([+-]\d) (tem|hindrance|drm)\b(?! \d)"
HINDERING = "grain|wheat|brush|orchard|marsh|crag|graveyard|smoke|kunai"
ON_THE_WAY = (
    rf"^(?!.*\b(?:through|thru|across|hindrance|smoke)\b)(.*?)(?<![\w+])(?<!no )(?<!range )"
    rf"((?:{NUMBER} |an? )?(?:{HINDERING}|woods))(?: hex(?:es)?)? in (?:between|the way)"
)
PRONOUN = r"(?:i|i'?m|we|we'?re|you|he|he'?s|it|it'?s|they|they'?re|there|that|an?|the|my|our|his|their)\b"
DOES = r"(?:\w+ ){1,2}(?:is|are|has|have|uses?|fires?)\b"
CLAUSE = r"(^|, |\b(?:no|nah|wait|hmm|oh|well|and|so|but|now|then|ok|that|when|because|if) )"
HE_DOES = (
    r"(?:(?:is|was|has|does|did)n'?t|can'?t|won'?t|had|got|gets|could|will|would|wants|needs|tried|just|also|still"
    r"|already|moved|moves|stopped|stops|fired|turned|rolls|rolled)\b"
)
THE_FIRER = r"(?:(?:the |my |our )?(?:gun|mortar|[lmh]mg) is|(?:my|our) (?:squad|crew) is|we'?re|we are|i'?m|i am)"
CONDITION = "smoke|hindrance|intensive|sustained|cx|pin|leader|hero|woods|acquisition"
MMC, BREAKS = r"(?:crew|squad|hs|unit|\d-?\d-?\d)", r"(?:is broken|has broken|broke)\b"
ROUND = "apcr|apds|ap|heat|he|wp"
HAS_NO_ROUND = (
    rf"\b(?<!target )(?<!enemy )(?<!tank )(?<!he )(?:have|has|got) no ({ROUND})\b(?: left)?"
    rf"|\bno (?:more )?({ROUND}) left\b|\bno more ({ROUND})\b"
)
NO_PLACE = "motion|range|position|los|the same|good order|bypass"
TAKEN = ("took", "captured", "recovered", "grabbed", "picked up")


def _signed(called: re.Match[str]) -> str:
    sign = " +" if called[0].lower().split()[0] in ("plus", "up") else " -"
    return sign + NUMBERS.get(called[1].lower(), called[1])


def _name_first(number: re.Match[str]) -> str:
    """In "+2 tem +1 hindrance", the +1 is not the TEM."""
    return f"{number[2]} {number[1]}" if number[1] else number[0]


DICE: tuple[Rewrite, ...] = (
    ("white", rf"\b{COLOURED},? (?:and )?{WHITE}\b", r"\1,\2"),
    ("white", rf"\b{WHITE},? (?:and )?{COLOURED}\b", r"\2,\1"),
    (" w", r"^c([1-6]),? w([1-6])$", r"\1,\2"),
    ("snake", r"\bsnake ?eyes\b", "1,1"),
    ("boxcars", r"\bboxcars\b", "6,6"),
    ("tk ", r"\btk (?=[1-6][, ]+[1-6]\b)", "effect "),
)
MODIFIERS: tuple[Rewrite, ...] = (
    *(
        (word, rf"(?<!hull )\b{word} (\d|one|two|three|four)\b(?![-+/]| {COUNTED})", _signed)
        for word in ("down", "minus", "plus")
    ),
    ("up ", r"(?:^|(?<=,) )up (\d|one|two|three|four)(?=,| for |$)", _signed),
    (" hindrance", r"\+(\d) (?:for (?:the )?)?(?:orchard|grain|brush) hindrance", r"hindrance \1"),
    (" for hindrance", r"(?<=\d) for (?=hindrance\b)", " "),
    ("(", r"\(([+-]\d)\)", r"\1"),
    ("make ", r"\bmake (?:that|it) (?=[+-]\d)", "drm "),
    (" instead", r"^([+-]\d) instead\b", r"drm \1"),
    (" smoke", r"^(?:add|plus) smoke$", "in smoke"),
    (" rallied", r"^(?:he|they|it)(?:'s|'ve| has| have)? rallied$", "not broken"),
    ("again", r"\bagain,? with acq(?:uisition)?$", "again"),
    ("in the way", r"\bsmoke in the way(?: too)?,? (?=\+\d)", "smoke "),
    ("in the way", rf"\b({NUMBER} (?:{HINDERING}) hex(?:es)?) in the way", r"through \1"),
    ("smoke in", r"\bsmoke in (?:the way|(?:his|its|their|that|the target'?s?|the) hex)\b", "in smoke"),
    ("smoke", r"\b(?:dispersed )?smoke \+(\d)|\+(\d) (?:for )?(?:dispersed )?smoke\b", r"hindrance \1\2"),
    *((word, NAMED_NUMBER, _name_first) for word in ("tem", "hindrance", "drm")),
    ("acq", r"(?<!\S)-([12]) (?:for )?acq(?:uired|uisition)?\b", r"acq\1"),
    (" of ", rf"(?:\b(?:through|thru|across) )?\b({NUMBER}|a) hex(?:es)? of (?={HINDERING})", r"through \1 "),
    (" hindrance", rf"\b(?:an? |one )({HINDERING}) hindrance\b(?! [+\d])", r"through 1 \1"),
    *((sign, ON_THE_WAY, r"\1through \2") for sign in ("in between", "in the way")),
    (" by ", r"\b(ca|turn(?:s|ed)?(?: the gun)?) by (?=\d)", r"\1 "),
    *((word, rf"^{word} (?:the )?({CONDITION})\b", r"no \1") for word in ("drop", "lose", "remove", "minus")),
    ("without ", rf"\bwithout (?:the |an? )?({CONDITION})\b", r"no \1"),
    *((word, rf"^(?:the )?({CONDITION}) is {word}$", r"no \1") for word in ("off", "gone")),
    *((month, rf"\b({month})(?:uary|ruary|ch|il|e|y|ust|t?ember|ober)? '?(4\d)$", r"\1 19\2") for month in MONTHS),
    ("am ", r"^(\S+: )?am (?=\d-?\d-?\d\b)", r"\1american "),
    (" am", r"(?<![\di]) am\b(?![ -]dodge|-)", " assault-movement"),
)
# English that would be taken for Intensive Fire, HE, a waiver or a name.
ENGLISH: tuple[Rewrite, ...] = (
    ("if ", rf"^if (?=[a-z])(?!at |vs |range )|(?-i:\b[Ii]f) (?={PRONOUN}|{DOES})", ""),
    ("about if", r"\babout if\b", "about"),
    (
        "he ",
        rf"{CLAUSE}(?-i:[Hh]e) (?=(?!vs|versus|across)[a-z]+(?:s|ed) (?:it|the|an?)\b|turns\b|pinned$)",
        r"\1",
    ),
    ("he ", rf"{CLAUSE}(?-i:[Hh]e) (?={HE_DOES})", r"\1"),
    (" penalty", r"^((?:can|do|does|will|would|is) .*) (?:without|with no) (?:a |any )?penalty", r"\1"),
    (" rof", r"\b(the|its|keep|keeps|kept) rof\b(?! ?\d)", ""),
    (" kill", r"\b(?:to|a) kill(?: it)?\W*$", ""),
    ("how many", r"(?:^|,? )how many mp\b\W*$|(?<=\w), how many mp\b.*", ""),
    ("long range", r"\blong range(?:,| shot)? (?=(?:at )?\d)", ""),
    ("unarmed", r"\bunarmed (?!(?:\w+ )?(?:squad|hs|crew|half|unit|leader|\d))(?=\w)", ""),
    (" car", r"(?<=\d) armou?red car\b", ""),
    ("fausts", r"fausts\b", "faust"),
    *((word, rf"\b(?:that |which )?(?:they|we|he|i) (?:just |have |has )*{word}$", "") for word in TAKEN),
)
TARGETS: tuple[Rewrite, ...] = (
    ("same ", r"\bat (?:the |that )?same (?:tank|target|vehicle|afv|squad|unit)\b", "again"),
    ("same ", r"\bat (?:the |that )?same (?!hex|location|range|time)", "old-target at "),
    ("at ", r"\bat (?:a |the )?(?:another|new|different|next|other) (?!target\b|turn\b)", "new-target at "),
    ("new target", r"\bnew target[:,]? (?:is )?(?=\w)(?!at |in |range)", "new-target at "),
    ("now at", r"^(?:and )?now at (?!range|\d)", "new-target at "),
    *((f"{word}s", rf"\bat (?:{NUMBER}|a stack of) {word}s\b", f"at {word}") for word in ("squad", "crew", "unit")),
    (" not a", r"^it'?s (?:an? )?(?=.*\d)(.+?),? not an? (?=\S*\d)\S+$", r"old-target at \1"),
    ("enemy ", r"^(?:the )?enemy (?=is |are |has )", "target "),
    ("'s ", r"^(tank|truck|vehicle|target)'s ", r"\1 is "),
    (
        " on ",
        r"\b((?:uses?|fires?) (?!on\b)[^,]*?) on (?=an? |the |infantry )(?!\w+ (?:hill|move|road|side|left|ground))",
        r"\1 at ",
    ),
    ("shoots ", r"\b((?:with|manning|using|in) [^,]* shoots) (an? |the )(?![abc]a?mg|coax|ma\b)", r"\1 at \2"),
    (" hex", r"(\bat .*\b(?:squad|hs|crew|tank)) in (?:my|our) (?:own )?hex\b", r"\1 same-hex"),
    (" is ", r"(\bat \S+.* )(?:the )?(?:tank|truck|vehicle) is\b", r"\1target is"),
    (" in it", r"\bat (an? (?:\w+ )?(?:building|woods)) with (an? (?:\w+ )?(?:squad|hs|crew)) in it", r"at \2 in \1"),
    ("wreck in", r"\bwreck in (?:its|his|their) hex\b", "wreck"),
)
FIRERS: tuple[Rewrite, ...] = (
    (" in ", rf"\b{THE_FIRER} in (?!{NO_PLACE})", "from "),
    *((word, rf"\b{THE_FIRER} (?={word})", "firer ") for word in ("hull", "concealed", "emplaced", "moving")),
    (" pinned", r"^(?:the |my )?(\d+[-+]\d) is pinned$", r"\1 leader-pinned"),
    (" bro", rf"\b(?:target|enemy|their) {MMC} {BREAKS}", "target broken"),
    (" bro", rf"\b({MMC}) {BREAKS}", r"broken \1"),
    ("no ", HAS_NO_ROUND, r"out of \1\2\3"),
    ("instead of", r"\binstead of (?:the |an? )?(?:crew|squad|hs|leader|hero|[lmh]mg)$", "instead"),
    ("not the", r"(?<=\w),? not the (?:crew|squad|hs|leader|hero)$", ""),
    (" not ", r"(?<=[lmh]mg),? not (?:the )?[lmh]mg$", " instead"),
    ("+", r"(?<=\d) ?\+ ?(?=(?:10|[6-9])[-+]\d\b)", " "),
    (" hands", r"\bin (\w+) hands\b", r"\1 unit"),
    (" fire ", r"^(\S+ \d-?\d-?\d) and ((?:[a-z]+ )*[lmh]mg) fire\b", r"\1 inherent fires \2"),
    *((word, rf"^{word} the ([lmh]mg|atr)$", r"\1 instead no extra-fp") for word in ("just", "only")),
)
TAKING: tuple[Rewrite, ...] = (
    (" to capture", r"\battacks (.*?)(?: in (?:cc|close combat))? to capture(?: it)?$", r"captures \1"),
    (" mov", rf"\b({MMC}) moves? (?:in on|up to|onto|into|to)\b(?=.*\b(?:captur|recover|pick|take|grab|seiz))", r"\1"),
    (" their", r"\b(re(?:captures?|takes?) their) (?!own)", r"\1 own "),
    ("cc ", r"\b(?:in )?cc (?:vs|against) (?=(?:an? )?abandoned .*captur)", ""),
    (" cc", r"(\bcaptur.*) in cc$", r"\1"),
    (" cc with", r"\b(?:is )?in cc with (an? abandoned .*?),? can (?:he|they|it) take it\W*$", r"captures \1"),
    (" back", r"\b(takes? their) (?!own)(\S+ back)\b", r"\1 own \2"),
    ("enemy ", r"\benemy (squad|hs|crew|leader) in (?:the same|the|its|his|our|my|that) hex", r"escort \1"),
    (" hex", r"^(?!.*\b(?:at|fires?|shoots?)\b)(.*) in (?:its|his|my|our|their) hex\b", r"\1"),
)
# Into the words by which a rule is declined.
DECLINED: tuple[Rewrite, ...] = (
    (" to ", r"\b(?:gives?|hands?|pass(?:es)?)\b(?=.* to )", "transfers"),
    *((word, rf"\b(bog|pin|shock|sniper) {word}\b", r"\1check") for word in ("check", "roll", "test", "dr")),
)
# The names of counters that have one of our own words in them.
NAMES: tuple[Rewrite, ...] = (
    ("type ", r"\btype (?=\d)", "Type-"),
    ("as 42", r"\bas 42", "AS-42"),
    (" sa m", r" sa (?=mle)", "-SA "),
    ("deuce", r"\b(ma deuce|deuce and a half)", lambda name: name[0].replace(" ", "-")),
)
PATTERNS = (*DICE, *MODIFIERS, *ENGLISH, *TARGETS, *FIRERS, *TAKING, *DECLINED, *NAMES)
