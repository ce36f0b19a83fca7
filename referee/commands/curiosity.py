"""A line that cannot be ruled on may be a question for a look-up."""

from itertools import combinations

from referee.commands.sitting import Sitting
from referee.games.stargrunt.lookups import asked_about
from referee.parse.english import is_question, without_small_words
from referee.parse.text import folded, normal
from rulesets.questions import BadInput, Lacking, squash
from rulesets.rulebook import look_up

LONGEST_TOPIC = 4  # in words
# What a ruling shows, as in "how many MP has it?" and "what was the last ruling?".
SHOWN = """
    mp move movement breaking break breaks breakdown malfunction malfunctioning jam jamming rof drm total modifier
    modifiers last ruling shot roll rolling dice hitting kill killing success column fp firepower next to-hit tk
"""


def look_up_meant(args: list[str], error: BadInput, sitting: Sitting) -> list[str]:
    """The command that answers it, if there is one."""
    typed = normal(" ".join(args)).lower().split()
    words = [word.strip("?!.,").removesuffix("'s") for word in without_small_words(typed)]
    with sitting.looking() as table:
        tags = [word for word in words if table.thing("action", folded(word))]
        squads = [tag for tag in tags if table.thing("squad", folded(tag))]
    words = [word for word in words if word not in tags]
    if not words or any(map(str.isdecimal, "".join(words))):
        return []
    if not tags and (row := asked_about(typed)):
        return ["rule", row]
    if isinstance(error, Lacking) or not is_question(typed):
        return []
    if (tags or sitting.in_hand) and set(map(squash, words)) <= set(map(squash, SHOWN.split())):
        was_taken = not tags and sitting.in_hand and sitting.in_hand.data["topic"] == "seize"
        return ["uses", "it"] if was_taken else ["game", "why", *tags[:1]]
    if len(words) > LONGEST_TOPIC:
        return []
    if squads:
        return ["game", "status", squads[0]]
    topics = [words, *combinations(words, max(len(words) - 1, 2))]  # one word may be beside the point
    return next((["rule", *topic] for topic in topics if not tags and look_up(" ".join(topic))), [])
