"""Each hex that a shot goes through, as in "through 2 grain hexes and an orchard", adds one to its Hindrance."""

from referee.parse.english import ARTICLES, NUMBERS
from referee.parse.words import Word, word_at
from rulesets.asl.attack.ammunition import AMMUNITION
from rulesets.asl.attack.terrain import GROUND, HINDERING, HINDRANCE, IN_SMOKE
from rulesets.questions import BadInput

OPENERS = ("through", "across")


def with_hindrances(words: list[Word]) -> list[Word]:
    found: list[Word] = []
    hexes = place = 0
    listing = False
    while place < len(words):
        opens = words[place].key in OPENERS
        count, crossed, end = _crossed(words, place + 1)
        goes_on = listing and words[place].key == "and" and crossed.value in (*HINDERING, "smoke")
        listing = (opens or goes_on) and crossed.question in (GROUND, AMMUNITION) and crossed.value != "Open Ground"
        if not listing:
            found.append(words[place])
        elif crossed.value == "smoke" and not count:
            found.append(Word("through smoke", IN_SMOKE, "Smoke"))
        elif crossed.value in HINDERING:
            hexes += count or 1
        else:
            raise BadInput(
                f"For a shot through {crossed.text}, judge the LOS and give its Hindrance, as in hindrance 2."
            )
        place = end if listing else place + 1
    if hexes and any(word.question is HINDRANCE for word in found):
        raise BadInput("Does that Hindrance count the hexes that it goes through? Give the whole of it, as one number.")
    return [*found, Word(f"through {hexes}", HINDRANCE, hexes)] if hexes else found


def _crossed(words: list[Word], place: int) -> tuple[int | None, Word, int]:
    """How many hexes, of what, and where the words for them end."""
    if word_at(words, place).key in ARTICLES:
        place += 1
    number = NUMBERS.get(word_at(words, place).key, word_at(words, place).key)
    count = int(number) if len(number) == 1 and number in "123456" else None
    if count:
        place += 1
    has_unit = word_at(words, place + 1).key in ("hex", "hexes", "hindrance")
    return count, word_at(words, place), place + (2 if has_unit else 1)
