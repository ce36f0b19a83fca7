"""Plain English that says nothing about a game, and that any line may have in it."""

from collections.abc import Container
from itertools import dropwhile

from rulesets.questions import squash

ARTICLES = {"a", "an", "the", "its", "his", "their", "my", "our", "your", "that", "this", "those", "these", "some"}
_SMALL_WORDS = """
    about also and are as at be been behind but by do does for from had has have in inside into is of on so there to
    too v vs versus against w was were while with within during together then now here still just only already
    i im ive we weve me he hes she it itll they theyre theyve them him someone somebody anyone thats theres
    can could may might should will would gonna going want wants wanted try tries tried trying attempt attempts
    attempted attempting get gets got gotten make makes made let lets give gives need needs needed said say meant mean
    actually oops sorry wait ok okay oh well hmm um please thanks hey yes yeah right instead same rather really
    what whats which who whos how hows did happens happen happened odds chance chances likely number numbers result
    show tell check see look doing much many away hit gunner time change changed changes switch switches
    getting having being present available left remaining currently all any each every them itself you
    when where because since though anyway anymore longer maybe think suppose assume assuming lets go ahead ours theirs
    include including
    else thing stuff
    hitting around myself says nvm helping lying guy lads poor brave quite pretty bit back id hed wed youre
    whoops nope nah damn just put puts plain real actual ordinary usual kind sort
"""
JOINERS = ARTICLES | set(_SMALL_WORDS.split())
NUMBERS = {
    word: str(number)
    for number, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"), 1
    )
}
SECOND_THOUGHTS = {"oops", "whoops", "sorry", "meant", "actually", "typo"}
_CORRECTING = (
    *SECOND_THOUGHTS,
    "instead",
    "wait",
    "if",
    "no",
    "rather",
    "should",
    "bad",
    "cocked",
    "misread",
    "make",
    "back",
)
_ROLLING = {"roll", "rolls", "rolled", "rolling", "dr", "dice", "die", "comes", "came", "up"}
_WITH_DICE = """
    i im ive id we he hes she they it its that thats this a an the my his their our and then so for with is was were are
    got get gets have has had me you to of now just also too right well oh yes yeah ok okay please what target defender
    firer attacker him been
"""
_ROLLING |= {*_WITH_DICE.split(), *_CORRECTING, ""}
_ASKING = ("what", "whats", "how", "hows", "which", "why", "who", "whos", "when", "does")
_ALSO_ASKING = {"of", "did", "what"}  # before a question mark
_WHETHER = ("is", "isnt", "are", "arent", "was", "wasnt", "were", "am", "does", "doesnt", "did", "didnt")
_WHETHER_OR_ORDER = ("do", "dont", "has", "have")  # as in "do it" and "has the saw"
_PERSONS = ("i", "we", "you", "he", "they")
_THINGS = ("it", "that", "this", "there", "the", "my", "our", "his", "their")
_LEADING = ("and", "so", "ok", "but", "wait", "hey", "sorry")
_SUPPOSING = {"if", "suppose", "can", "could", "may", "might", "should", "would", "wants", "tries", "odds", "chance"}
_ROLL_FOR_ME = {"roll", "it", "them", "the", "dice", "die", "for", "me", "you", "please", "just", "ok", "now"}
_CALLS = {
    "boxcars": "6 6",
    "snakeeyes": "1 1",
    "snakes": "1 1",
    "doublesixes": "6 6",
    "doubleones": "1 1",
}


def without_small_words(words: list[str]) -> list[str]:
    return [word for word in words if squash(word) not in JOINERS]


def is_question(words: list[str]) -> bool:
    keys = [squash(word) for word in words if squash(word) not in _LEADING]
    if keys[1:2] in (["if"], ["about"]):
        return False  # "what if" changes the situation
    return bool(keys) and (keys[0] in _ASKING or (words[-1].endswith("?") and bool(_ALSO_ASKING & set(keys))))


def what_is_asked(words: list[str], tags: Container[str] = ()) -> list[str]:
    """A question that takes a yes or a no, as "is that captured?" does, without its verb. Any other line gives none."""
    verb, *rest = list(dropwhile(lambda word: squash(word) in _LEADING, words)) or [""]
    if not rest or squash(verb) not in (*_WHETHER, *_WHETHER_OR_ORDER):
        return []
    subjects = (*_PERSONS, *_THINGS) if squash(verb) in _WHETHER else _PERSONS
    has_a_subject = squash(rest[0]) in subjects or rest[0].lower().removesuffix("'s") in tags
    return rest if has_a_subject or rest[-1].endswith("?") else []


def is_supposed(words: list[str]) -> bool:
    """As in "what if red1 is shaken" and "red1 might be shaken"."""
    keys = [squash(word) for word in words if squash(word) not in _LEADING]
    return not _SUPPOSING.isdisjoint(keys[:2]) or (bool(keys) and keys[0] in _ASKING)


def is_about_a_known_thing(words: list[str]) -> bool:
    """As "the mmg malfunctioned" is, while "the german 467 with a russian mmg" introduces one."""
    return squash(words[0]) in _THINGS and len(without_small_words(words)) <= 3


def is_a_correction(words: list[str]) -> bool:
    return any(squash(word) in _CORRECTING for word in words)


def as_dice(words: list[str]) -> list[str]:
    """The faces in a line such as "I rolled 6, 9 and he got 3". "roll 2 6" names a roll, and is left as it is."""
    keys = [squash(word) for word in words]
    if "roll" in keys and _ROLL_FOR_ME.issuperset(keys) and "?" not in "".join(words):
        return ["auto"]
    if call := _CALLS.get("".join(keys)) or _CALLS.get("".join(key for key in keys if key not in _ROLLING)):
        return call.split()
    is_modifier = "up" in keys and not {"comes", "came"} & set(keys)  # as in "4 up 1"
    if keys[:1] == ["roll"] or is_modifier or any(word.startswith("-") for word in words):
        return words
    if keys[:2] in (["hold", "on"], ["hang", "on"]):
        return as_dice(words[2:])
    opposed = ("v", "vs", "against", "versus")
    pairs = zip(words, keys, strict=True)
    faces = ["v" if key in opposed or word == "/" else NUMBERS.get(key, word.rstrip(".!?")) for word, key in pairs]
    # "at 5" and "on 2" are more than dice.
    return [face for face in faces if face in ("v", "at", "on", "hit") or squash(face) not in _ROLLING]
