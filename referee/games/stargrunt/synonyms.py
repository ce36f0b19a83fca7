"""What players say for Stargrunt's words. Each phrase is put into the grammar's own words before a line is read."""

import re

from referee.parse.english import NUMBERS
from referee.parse.rewording import Rewrite, reworded, rewording
from referee.parse.words import Word

SYNONYMS = rewording(
    {
        "": "what-if and-if if in-charge in-command same-range the-same-range",
        "roster": "new-squad add-squad create-squad new-unit set-up",
        "fires": "opens-up lights-up lets-rip let-rip blazes-away blaze-away",
        "returns-fire": "shoots-back fires-back shoot-back fire-back",
        "advanced": "adv",
        "green": "grn",
        "battledress": "basic-battledress",
        "confidence": "conf",
        "soft": "light-cover",
        "hard": "heavy-cover",
        "next-turn": "new-turn end-of-turn",
        "medic": "medics corpsman",
        "wounded": "injured hurt one-wound 1-wound",
        "lv": "leadership-value ldr ld ldrship",
        "ecm basic": "basic-ecm",
        "ecm enhanced": "enhanced-ecm",
        "ecm superior": "superior-ecm",
        "ecm none": "no-ecm without-ecm",
        "guidance basic": "basic-guidance",
        "guidance enhanced": "enhanced-guidance",
        "guidance superior": "superior-guidance",
        "treatment": "treatment-roll treatment-die",
        "salvage": "salvage-roll recovery-roll weapon-roll gun-roll",
        "range-roll": "range-die-roll",
        "suppression +1": "suppressed-again gets-suppressed got-suppressed another-suppression "
        "one-more-suppression add-suppression add-a-suppression",
        "suppression 0": "no-longer-suppressed",
        "bands": "range-bands range-band",
        "away": "left-behind",
        "killed": "taken-out bought-it",
        "on": "lands-on-figure lands-on on-figure",
        "without": "except but-not holding-back",
        "gms/p": "gms-p",
        "tired": "fatigued",
        "suppression": "suppressions",
        "not": "isnt arent",
        "side": "side-shot flank-shot side-armour",
        "rear": "rear-shot rear-armour",
        "leader-down": "losing-the-leader losing-its-leader",
        "fires at": "hoses blasts",
        "suppression 2": "suppressed-twice suppressed-x2",
        "treats": "patches-him-up patches-up patch-up patch-him-up sees-to tends",
    }
)
WEAPON = r"(?:(?:rotary|gauss) )?(?:saw|plasma|iavr|agl|mlp)"
LEVEL = "confident|steady|shaken|broken|routed"
QUALITY = r"\b(untrained|green|reg(?:ular)?s?|vet(?:eran)?s?|elites?)"
# A cause with its own modifier before or after it, as in "+1 for the medic" and "hard cover +2".
ONE, TWO = r"(?:\+1|(?:up|plus) (?:1|one))", r"(?:\+2|(?:up|plus) (?:2|two))"
BY_ONE, BY_TWO, FOR = r"(soft(?: cover)?|medic|in.position)", r"(hard(?: cover)?)", r" (?:for )?(?:the )?"
CALLED_OUT = rf"{ONE}{FOR}{BY_ONE}|{BY_ONE} {ONE}|{TWO}{FOR}{BY_TWO}|{BY_TWO} {TWO}"


def _dice_read_out(dice: re.Match[str]) -> str:
    return "roll " + ",".join(re.findall(r"\d+", dice[0]))


def _markers_added(phrase: re.Match[str]) -> str:
    count = (phrase[1] or "a").strip().lower()
    return f"suppression +{count if count.isdecimal() else NUMBERS.get(count, 1)}"


def _pairs_read_out(dice: re.Match[str]) -> str:
    return re.sub(r"\D*(\d+)\D+(\d+)\W*", r"\1v\2 ", dice[0])


PATTERNS: tuple[Rewrite, ...] = (
    (" roll", r"^((?:q|quality) ?\d+.*?),? (?:target|he) roll(?:ed|s) (\d+)$", r"\1 vs \2"),
    ("supress", "supress", "suppress"),
    (" none", r"(/[1-3] .*(?<!ecm)) none$", r"\1 no-armour"),
    (" for the ", r"(\btreatment\b.*\b[1-6]) for the (?:weapon|gun)$", r"\1 for salvage"),
    ("->", r"\s*-+>\s*", " fires at "),
    (" = ", r"^(\S+|squad \S+) = ", r"\1 is "),
    (" ", QUALITY + r"[ ,]+(?:leader )?([1-3])(?=,| \d| squad| with \d|$)", r"\1/\2"),
    (" / ", QUALITY + r" / ([1-3])\b", r"\1/\2"),
    (" impact", r"\b(d\d+) impact\b(?! d?\d)(.*?)(d\d+) armou?r\b", r"impact \1\2armour \3"),
    ("impact ", r"^(impact \d+,? armou?r \d+[,; ]*)+$", _pairs_read_out),
    ("class ", r"\bclass (\d) armou?r\b", r"armour \1"),
    ("range die", r"\brange die (\d)", r"range-roll \1"),
    ("q", r"^(q ?\d+,? fp ?\d.*) range (\d+)$", r"\1 vs \2"),
    ("q", r"^q(?:uality)? ?\d+,? fp ?\d+(,? (?!vs? ?\d)[a-z/-]+ ?\d+)*", _dice_read_out),
    ("quality ", r"^quality \d+,? firepower \d+(,? (?!range|vs|target)[a-z/-]+ \d+)*", _dice_read_out),
    ("roll ", r"^(roll [\d,]+?),? (?:v|vs|against) (\d+)$", r"\1 range-roll \2"),
    *(
        (roll, rf"\b(?:rolled |rolls? )?(?:an? )?([1-6]) (?:for|on) (?:the |his )?{roll}\b", rf"{roll} \1")
        for roll in ("treatment", "salvage")
    ),
    (", leader ", QUALITY + r"(.*), leader ([1-3])(?=,|$)", r"\1\2, lv \3"),
    ("confidence plus", r"\bconfidence plus (\d)", r"confidence threat \1"),
    ("range die", r"\brange die (?=up|down|shift)", ""),
    ("+", r"\b(?:tl|threat(?: level)?) ?\+(\d)", r"threat \1"),
    *((sign, CALLED_OUT, r"\1\2\3\4") for sign in ("+", "up ", "plus ")),
    ("number ", r"\b(?:figure |man )?number (?=\d)", "figure "),
    ("#", r"(?:figure )?(?<!\w)#(?=\d)", "figure "),
    ("clear", r"^clear (\S+?)(?:'s)? suppression$", r"\1 suppression 0"),
    *(
        (sign, r"\b(?:platoon (?:leader|commander)|commander) (?:is )?(?:lv ?)?(?=\d)", "commander ")
        for sign in ("platoon", "commander")
    ),
    (
        " suppression",
        r"\b(?:gets|takes|gains) (a |one |two |\d )?(?:more )?suppressions?(?: markers?)?$",
        _markers_added,
    ),
    (
        " suppression",
        r"\b(?:gets? rid of|shakes? off|clears?|removes?) (?:the |its |their |a |one )?suppression",
        "remove suppression",
    ),
    ("clear all", r"^clear all suppression (?:from|on) (\S+)$", r"\1 suppression 0"),
    ("not ", QUALITY + ",? not " + QUALITY + "$", r"\1"),
    (" leader ", QUALITY + r" leader ([1-3])\b", r"\1/\2"),
    ("medic", r"\bwithout (?:the |a )?medic\b", "no-medic"),
    ("add ", rf"\badd (?:an? |the )?(?={WEAPON})", "with "),
    ("salvage it", r"\b(?:try|tries) to salvage it\b", ""),
    (" with ", rf"\b(?:trooper|soldier|rifleman) with (?:an? |the )?(?={WEAPON})", ""),
    (" can ", r"\b(\d+) (?:men|guys|figures|of them) can (?:see|fire|shoot)\b", r"riflemen \1"),
    ("both ", r"\bboth \w+s and (?:the )?rifles\b", ""),
    (" suppression", r"\b(one|two|three|\d) suppression markers?", r"suppression \1"),
    ("drop ", rf"^drop (?:the )?(?={WEAPON})", "without "),
    (" > ", " > ", " fires at "),
    (" fire,", r"\bsplits? (?:its |their )?fire, (\d+) men\b", r"fires riflemen \1"),
    (" are ", r"\b(\d+) are (?:shooting|firing)\b", r"riflemen \1"),
    ("both ", r"(\b(?:at|on) \S+.*?),? (?:with )?both \w+s\b", r"\1"),
    (" down", r"\b(?:goes |went )?down,? (?=wounded|killed|dead)", ""),
    (" los", r"\b(?:loses?|lost) (?:its|their|the) (?:leader|sergeant),? (?=killed|wounded|dead)", "leader "),
    ("leader is", r"\bleader is (?:actually )?an? ([1-3])$", r"is lv \1"),
    ("sergeant", r"('s|\bthe|\btheir|\bits) sergeant\b", r"\1 leader"),
    (" to ", rf"\b(?:drops|falls|goes|rises) to (?={LEVEL})", "is "),
    (" sa", r"((?:odds|chances?|can we|can i) .*)\bsav(?:e|ed|ing)\b", r"\1"),
    (" survives", r"((?:odds|chances?) .*)\bsurvives\b", r"\1"),
    ("wound on", r"\ba wound on figure (\d+)", r"figure \1 wounded"),
    (" down", r"\bdown\b(?=.*\btreat)", "wounded"),
    (" it off", r"\bshakes? it off\b", "remove suppression"),
    ("at ", r"(\bat \S+.* |^(?:and|now|what about|they'?re) )at (\d+)[?.]?$", r"\1range \2"),
    (" pick", r"\b(?:another|some other) (?:trooper|rifleman|soldier|man|guy)(?= .*pick)", "someone"),
    ("confidence", rf"\bconfidence (?:is|drops|falls)(?: now)?(?: down)?(?: to)? (?={LEVEL})", "is "),
    (" fire", r"\bunder (artillery|mortar) fire\b", r"under \1"),
    ("salvage ", r"\bsalvage (?=the |his |it\b)", "recover "),
    *((word, rf"^(?:only|just) (\d+) {word}$", r"riflemen \1") for word in ("shooting", "firing")),
    ("sgt", r"^sgt of\b|(?<='s )sgt\b", "leader"),
    ("small arms", r"^(\S+) small arms at\b", r"\1 fires rifles at"),
    (" los", r"\b(?:loses?|lost) an? (?:rifleman|man|trooper),? (?=killed|wounded|dead)", "rifleman "),
    ("heads up", r"\bget (?:their|its) heads up\b", "remove suppression"),
    (" behind", r"\bleaves? (?:the|its|their) wounded (?:m[ae]n )?behind\b", "abandons-wounded"),
    ("without ", r"\b(without (?:the )?(?:saw|plasma|iavr|agl|mlp))s\b", r"\1"),
    ("grn/", r"\bgrn/", "green/"),
    (" x", r"(?<=[\d,]) x(\d+)\b(?! is | has | in )", r" \1"),
    (" x", r"\b(saws?|plasma|iavrs?|gms/p|agl|mlp) ?x(\d)\b", r"\2 \1"),
)


def in_our_words(typed: list[str]) -> list[Word]:
    return reworded(typed, PATTERNS, SYNONYMS)
