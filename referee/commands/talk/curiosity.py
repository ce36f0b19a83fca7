"""A question may be one for a look-up, and no ruling."""

import re
from typing import NamedTuple

from referee.commands.sitting import Sitting
from referee.errors import UnknownWord
from referee.games.stargrunt.lookups import asked_about
from referee.games.topics import game_of
from referee.kept.things import Thing
from referee.parse.english import JOINERS, is_question, what_is_asked, without_small_words
from referee.parse.text import flag, folded, normal
from rulesets.questions import BadInput, Lacking, squash
from rulesets.rulebook import look_up

LONGEST_TOPIC = 4  # in words
ABOUT_THE_RULES = ("what happens when", "how do i", "how do you", "how can i")
# What a ruling shows, as in "how many MP has it?" and "what was the last ruling?".
_SHOWN = """
    mp move movement breaking break breaks breakdown malfunction malfunctioning jam jamming rof drm total modifier
    modifiers last ruling shot roll rolling dice hitting kill killing success column fp firepower next tohit tk cower
    cowered critical crit penalty b x pp portage out min minimum far least one casualty rate fire
"""
SHOWN = set(_SHOWN.split())
PRINTED = {"range", "min", "minimum", "max", "maximum", "armour", "af", "front", "side"}  # `counter` shows these
COUNTING = {"count", "counted", "counting", "include", "included", "including", "apply", "applied"}
REFERENCE = r"[a-g]\d*\.\d+|p\.\d+"


class Asked(NamedTuple):
    typed: list[str]
    words: list[str]  # without the small ones and the tags
    tags: list[str]
    squads: list[str]  # those of the tags that are a squad's

    @property
    def has_numbers(self) -> bool:
        return any(map(str.isdecimal, "".join(self.words)))


def _asked(args: list[str], sitting: Sitting) -> Asked:
    typed = normal(" ".join(arg for arg in args if flag(arg) != "--json")).lower().split()
    words = [word.strip("?!.,").removesuffix("'s") for word in without_small_words(typed)]
    with sitting.looking() as table:
        words = [word[:-1] if word.endswith("s") and table.thing("action", word[:-1]) else word for word in words]
        tags = [word for word in words if table.thing("action", folded(word))]
        squads = [tag for tag in tags if table.thing("squad", folded(tag))]
    return Asked(typed, [word for word in words if word not in tags], tags, squads)


def plain_look_up(args: list[str], sitting: Sitting) -> list[str]:
    """The command that answers a question which is not to be tried as a ruling, if it is one."""
    typed, words, tags, _ = asked = _asked(args, sitting)
    if dice := _stargrunt_dice(asked):
        return dice
    if sitting.in_hand and not sitting.just_refused and _asks_what_is_counted(typed):
        return ["game", "why", *tags[:1]]
    if not (words and is_question(typed)):
        return []
    if words == ["confidence"] and sitting.in_hand and sitting.in_hand.tag and (tags or "their" in typed):
        return ["game", "status", *(tags[:1] or [sitting.in_hand.tag])]
    if len(words) <= 2 and (references := [word for word in words if re.fullmatch(REFERENCE, word)]):
        return ["rule", references[0]]
    return [] if tags else _about_the_game(typed, words)


def look_up_meant(args: list[str], error: BadInput, sitting: Sitting) -> list[str]:
    """The command that answers a line which could not be ruled on, if there is one."""
    typed, words, tags, squads = asked = _asked(args, sitting)
    if dice := _stargrunt_dice(asked):
        return dice
    if tags and len(words) == 1 and what_is_asked(typed, tags):
        return ["game", "status", tags[0]]
    if not (words and is_question(typed)):
        return []
    if squads and not asked.has_numbers and "if" not in typed and _is_about_its_state(words, error):
        return ["game", "status", squads[0]]
    if isinstance(error, Lacking):
        return _a_counter(words)
    if counter := _of_the_counter(asked, sitting.in_hand):
        return counter
    if sitting.in_hand and not sitting.refused and _is_about(sitting.in_hand, words):
        return ["uses", "it"] if sitting.in_hand.data["topic"] == "seize" else ["game", "why", *tags[:1]]
    if not (tags or SHOWN.issuperset(words)) and (found := _a_rule_or_counter(asked, sitting.in_hand)):
        return found
    if isinstance(error, UnknownWord) and squash(error.word) in SHOWN:
        raise BadInput("That needs a ruling first. Say who uses what, as in ger 467 rus 45L, or see: help")
    return []


def _stargrunt_dice(asked: Asked) -> list[str]:
    """As in "impact of a gauss rifle"."""
    row = None if asked.tags or asked.has_numbers else asked_about(asked.typed)
    return ["rule", row, "dice"] if row else []


def _of_the_counter(asked: Asked, in_hand: Thing | None) -> list[str]:
    """As in "what is the range of that mortar?" and "how much armour does a panther have?"."""
    if PRINTED.isdisjoint(map(squash, asked.words)):
        return []
    if in_hand and in_hand.data["topic"] == "capture" and "range" in asked.words and "that" in asked.typed:
        facts = in_hand.data["facts"]
        return ["counter", facts.get("owner", ""), facts["equipment"][0]]
    return _a_counter(asked.words)


def _a_rule_or_counter(asked: Asked, in_hand: Thing | None) -> list[str]:
    is_about_the_last = what_is_asked(asked.typed)[:1] in (["he"], ["it"], ["they"])
    game = game_of(in_hand.data["topic"]) if in_hand and is_about_the_last else None
    if not asked.has_numbers and (rule := _a_rule(asked.words, game)):
        return rule
    return _a_counter(asked.words) if {"a", "an"} & set(asked.typed) else []


def asks_what_it_shows(typed: str, line: str) -> bool:
    """As in "how many MP does t1 have?", of a line that begins with that tag."""
    words = {squash(word) for word in without_small_words(typed.split())} - {squash(line.partition(":")[0])}
    return is_question(typed.split()) and bool(words) and words <= SHOWN


def _asks_what_is_counted(typed: list[str]) -> bool:
    """As in "did you count the leader?", but not "does a leader count as a crew?"."""
    asked = {squash(word) for word in what_is_asked(typed)}
    return bool(asked & COUNTING) and not asked & {"a", "an", "as"}


def _about_the_game(typed: list[str], words: list[str]) -> list[str]:
    counts_men = typed[:2] == ["how", "many"] and set(words) & {"wounded", "dead", "killed", "casualties", "men"}
    if typed[0] in ("who", "whos", "who's") or counts_men:
        unknown_tags = [word for word in words if re.fullmatch(r"[a-z]+\d+", word)]
        return ["game", "status", *unknown_tags[:1]]
    if " ".join(typed[:3]) in ABOUT_THE_RULES or "difference" in typed or _asks_what_it_is(typed):
        topic = [word for word in words if word not in ("difference", "between")]
        return _a_rule(topic) or (_a_rule(topic[:1]) if typed[0] == "how" else [])
    if {"penalty", "captured"} <= set(words) and set(words) <= {"penalty", "captured", "using", "mgs", "weapons"}:
        return ["rule", "captured"]
    if typed[-3:-1] == ["a", "captured"] and not {"use", "uses", "with", "fires"} & set(typed):
        return _a_rule([word for word in words[:-1] if word != "number"])
    # "A russian hmg" is not the one in hand.
    return _a_counter(words) if typed[-3:-2] in (["a"], ["an"]) or "pp" in typed else []


def _asks_what_it_is(typed: list[str]) -> bool:
    """As in "what are red numbers?", but not "what are the odds?"."""
    subject = re.fullmatch(r"what(?:'?s| is| are) (?:an? )?([a-z -]+)\??", " ".join(typed))
    return subject is not None and subject[1].split()[0] not in JOINERS | SHOWN


def _is_about_its_state(words: list[str], error: BadInput) -> bool:
    return len(words) <= (1 if isinstance(error, Lacking) else LONGEST_TOPIC)


def _is_about(action: Thing, words: list[str]) -> bool:
    named = squash(action.data["understood"])
    return all(squash(word) in SHOWN or (len(word) > 2 and squash(word) in named) for word in words)


def _a_counter(words: list[str]) -> list[str]:
    """As in "what is the rof of a russian 82mm mortar?"."""
    from referee.games.asl.lookups import counters

    name = [word for word in words if squash(word) not in (*SHOWN, *PRINTED, "captured")]
    try:
        return ["counter", *name] if name != words and counters(name) else []
    except BadInput:
        return []


def _a_rule(words: list[str], game: str | None = None) -> list[str]:
    if len(words) > LONGEST_TOPIC:
        return []
    topics = [words, words[1:]] if len(words) > 2 else [words]  # the first may be beside the point
    for topic in topics:
        if any(game in (None, rule.game) for rule in look_up(" ".join(topic))):
            return ["rule", *topic]
    return []
