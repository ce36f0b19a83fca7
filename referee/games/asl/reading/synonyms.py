"""What players say for ASL's words. Each phrase is put into the grammar's own words before a line is read."""

from referee.games.asl.reading.phrasings import PATTERNS
from referee.games.asl.reading.unclear import DOUBTS
from referee.parse.doubts import refuse_doubtful
from referee.parse.english import NUMBERS
from referee.parse.rewording import reworded, rewording
from referee.parse.words import Word

SYNONYMS = rewording(
    {
        "": "what-if and-if but-if if-they if-it if-he if-the if-i if-we if-its if-theyre he-is he-has he-was hes "
        "can-he does-he he-can he-tries tell-us breakdown break-down b# x# x-number b-number rate-of-fire rate keep "
        "keeps kept to-hit-number th th# tk# stats values in-the-mph during-movement mph rph movement-phase ccph "
        "rally-phase counter sw terrain equipment work works found finds no-wait break-on breaks-on proper year-is "
        "date-is same-range the-same-range off-the-ground on-the-ground from-the-ground in-between "
        "my-guys our-guys in-the-way in-the-hex stick-with "
        "the-same-gun the-same-weapon to-kill-number",
        "fires": "he-fires he-shoots returns-fire",
        "fires at": "attacks attack attacked engages engage engaged opens-up-on open-up-on opens-up-at opens-fire-on "
        "targets flames flame-the flame-a",
        "not": "isnt arent no-longer",
        "alone": "has-a-go by-himself by-itself single-handed on-his-own",
        "art": "arty",
        "bazooka": "zook",
        "hexes": "hexes-off",
        "not night": "daytime daylight",
        "not concealed": "lost-concealment unconcealed",
        "drives": "starts-up start-up",
        "throws": "chucks lobs tosses",
        "picks up": "he-picks-up tries-for try-for goes-for reaches-for scoop-up scoops-up",
        "mans": "to-man",
        "acq1": "have-acquisition has-acquisition 1-acquisition",
        "acq2": "2-acquisition double-acq double-acquired double-acquisition",
        "squad": "guys full-squad whole-squad",
        "ap": "regular-ap normal-ap standard-ap",
        "no smoke": "smokes-gone smoke-is-gone smoke-has-gone smoke-cleared smoke-has-cleared smoke-clears",
        "open": "street streets",
        "directs": "leading leads led commanding",
        "building": "bldg bldgs bldng church",
        "stone building": "stone-bldg",
        "through": "thru",
        "leader": "leadership",
        "hindrance": "hindrances",
        "captured": "capt capd",
        "range": "rng distance",
        "defensive-fire": "def-fire df",
        "first-fire": "1st-fire def-first-fire",
        "afph": "adv-fire",
        "ffnam": "not-assault-moving not-assault-movement no-assault-movement non-assault "
        "non-assault-movement non-assault-moving",
        "assault-movement": "assault-moves assault-moved",
        "moving": "moves runs crossing crosses",
        "stationary": "not-moving stopped",
        "target-moved": "moving-stopped moving-but-stopped moved-and-stopped has-stopped now-stopped stops",
        "turned": "change-covered-arc changes-covered-arc changed-covered-arc "
        "ca-change changes-ca changed-ca change-ca changing-ca "
        "pivots pivot pivoted rotates turret-turns swings turret-swings",
        "adjacent": "adj point-blank pbf next-door next-hex the-next-hex",
        "inherent": "inherent-fp inherent-firepower own-inherent own-inherent-fp own-inherent-firepower "
        "own-fp own-firepower squad-fp squads-fp its-own-fp their-own-fp",
        "again": "same-hex-again rof-shot second-shot another-shot once-more same-target",
        "front": "front-armour frontal-armour frontally",
        "side": "side-armour side-on",
        "rear": "rear-armour from-behind",
        "malfunctioned": "is-broken has-broken broke broke-down broken-down",
        "repair": "repair-roll repair-dr repair-attempt repairs fix fixes",
        "start": "start-roll",
        "desperation": "take-the-backblast risk-the-backblast",
        "target": "tgt",
        "cx": "cxd cxed",
        "ce": "opens-hatch unbuttons",
        "bu": "buttons-up button-up",
    }
)


def in_our_words(typed: list[str]) -> list[Word]:
    refuse_doubtful(typed, DOUBTS)
    words = reworded(typed, PATTERNS, SYNONYMS)
    counts = {place - 1 for place, word in enumerate(words) if word.key.startswith(("hex", "hindrance"))}
    counts |= {place + 1 for place, word in enumerate(words) if word.key in ("range", "turned")}
    return [Word(NUMBERS.get(word.key, word.text)) if place in counts else word for place, word in enumerate(words)]
