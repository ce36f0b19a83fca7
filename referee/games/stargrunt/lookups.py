"""Looking up the dice of a weapon, an armour or a quality."""

from functools import cache

from referee.parse.english import is_question
from referee.parse.words import Phrases, as_words, recognise, table_of
from rulesets.questions import Question, sentence_case
from rulesets.rulebook import Rule
from rulesets.stargrunt.tables import ARMOURS, QUALITY, SMALL_ARMS, SUPPORT_WEAPONS, SupportWeapon

ROW: Question[Rule] = Question("row", "")
VALUES = ("impact", "firepower", "fp", "die", "dice", "band", "bands", "stats", "armour", "armor")


def _entry(page: str, name: str, text: str) -> Rule:
    return Rule(page, f"{sentence_case(name)}: {text}", "", [], "stargrunt")


def _support(weapon: SupportWeapon) -> str:
    firepower = f"firepower d{weapon.firepower}" if weapon.firepower else "guided"
    times = f" x {weapon.multiplier}" if weapon.multiplier > 1 else ""
    return f"{firepower}, impact d{weapon.impact}{times}"


@cache
def _rows() -> Phrases:
    rows = []
    for arm in SMALL_ARMS.values():
        reach = ", close range only" if arm.close_only else ""
        rows.append((_entry("p.34", arm.name, f"firepower {arm.firepower:g}, impact d{arm.impact}{reach}"), arm.words))
    rows += [(_entry("p.34", w.name, _support(w)), w.words) for w in SUPPORT_WEAPONS.values() if w.impact]
    rows += [(_entry("p.28", worn.name, f"armour d{worn.die}"), worn.words) for worn in ARMOURS.values()]
    for die, words, name in QUALITY.answers:
        rows.append((_entry("p.33", name, f'quality d{die}, and range bands of {die}"'), words))
    return table_of(ROW, rows)


def rows_named(query: str) -> list[Rule]:
    """The row, if the query is nothing but its name."""
    words = recognise(as_words([query]), _rows())
    return [words[0].value] if len(words) == 1 and words[0].question else []


def asked_about(typed: list[str]) -> str:
    """The row in a line such as "impact of a gauss rifle" or "what die does a veteran roll?"."""
    words = recognise(as_words(typed), _rows())
    keys = [word.key for word in words]
    wants_a_value = set(keys) & set(VALUES) and (is_question(typed) or set(keys) & {"of", "for"})
    names_no_more = is_question(typed) and all(w.question or w.key in ("what", "whats", "is", "a", "an") for w in words)
    situational = set(keys) & {"my", "his", "their", "without", "with"}
    named = [word.text.rstrip("?.,") for word in words if word.question]
    return named[0] if (wants_a_value or names_no_more) and len(named) == 1 and not situational else ""
