"""The nationalities, their sides, and the counter lists that they draw on."""

from typing import NamedTuple

from rulesets.questions import Answer, BadInput, Option, Question
from rulesets.situation import Situation


class Nation(NamedTuple):
    name: str
    axis: bool
    lists: tuple[str, ...]  # the counter lists that are its own; its Infantry come from the first

    def owns(self, listed: str, country: str) -> bool:
        """A Minor's counter with no country serves every country of that list."""
        return listed in self.lists and (country in ("", self.name) or self.name == listed)


def _nation(name: str, words: str, *lists: str, axis: bool = False) -> Answer:
    return Answer(Nation(name, axis, lists or (name,)), words, name)


NATIONALITIES = (
    _nation("German", "german ger germans germany heer ss", axis=True),
    _nation("Russian", "russian rus russ russians russia soviet soviets sov ussr"),
    _nation("American", "american us usa americans america amer ami usmc"),
    _nation("British", "british brit brits britain uk commonwealth canadian australian anzac gurkha"),
    _nation("French", "french fr fre fra france"),
    _nation("Italian", "italian ita ital italians italy", axis=True),
    _nation("Japanese", "japanese jpn jap japan ija", axis=True),
    _nation("Finnish", "finnish finn fin finns finland", axis=True),
    _nation("Chinese", "chinese china gmd"),
    _nation("Partisan", "partisan partisans"),
    _nation("Free French", "free-french", "British", "French"),
    _nation("Vichy French", "vichy vichy-french", "French", axis=True),
    _nation("Axis Minor", "axis-minor", axis=True),
    _nation("Romanian", "romanian rumanian romanians romania rom", "Axis Minor", axis=True),
    _nation("Hungarian", "hungarian hungarians hungary hun", "Axis Minor", axis=True),
    _nation("Slovakian", "slovakian slovak slovaks slovakia", "Axis Minor", axis=True),
    _nation("Croatian", "croatian croat croats croatia", "Axis Minor", axis=True),
    _nation("Bulgarian", "bulgarian bulgarians bulgaria", "Axis Minor", axis=True),
    _nation("Allied Minor", "allied-minor"),
    _nation("Polish", "polish pol poles poland", "Allied Minor"),
    _nation("Belgian", "belgian belgians belgium", "Allied Minor"),
    _nation("Dutch", "dutch netherlands", "Allied Minor"),
    _nation("Danish", "danish danes denmark", "Allied Minor"),
    _nation("Norwegian", "norwegian norwegians norway", "Allied Minor"),
    _nation("Greek", "greek greeks greece", "Allied Minor"),
    _nation("Yugoslavian", "yugoslavian yugoslav yugoslavs yugoslavia", "Allied Minor"),
)
NATIONS: dict[str, Nation] = {answer.label: answer.value for answer in NATIONALITIES}

KOREA = "The Korean War (chapter W) is not covered, so there are no numbers to give. Use the rulebook."
ETHIOPIA = "Ethiopians (A25.93) are not covered, so there are no numbers to give. Use the rulebook."
NOT_COVERED = dict.fromkeys(("korea", "korean", "koreans", "kpa", "cpva", "rok", "ounc"), KOREA) | dict.fromkeys(
    ("ethiopia", "ethiopian", "ethiopians", "abyssinian"), ETHIOPIA
)

NATION: Question[Nation] = Question("What nationality is the unit?", *NATIONALITIES)
OWNER: Question[Nation] = Question("Whose equipment is it?", *NATIONALITIES)

Date = tuple[int, int | None]
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def read_date(text: str) -> Date:
    """1941-12, 12/41, Dec 1941 or 1941."""
    parts = text.translate(str.maketrans("-/.,'", "     ")).split()
    parts = [str(MONTHS.index(part[:3]) + 1) if part[:3] in MONTHS else part for part in parts]
    numbers = [int(part) for part in parts if part.isdecimal() and len(part) <= 4]
    if len(numbers) == len(parts) == 3 and numbers[0] > 1900:
        del numbers[2], parts[2]
    if len(numbers) == len(parts) in (1, 2):
        *month, year = sorted(numbers)
        year += 1900 if year < 100 else 0
        if 1930 <= year <= 1953 and all(1 <= number <= 12 for number in month):
            if (year, max(month, default=1)) >= (1950, 6):
                raise BadInput(KOREA)
            return year, max(month, default=None)
    raise ValueError("a year from 1930 on, and its month if that matters")


def write_date(date: Date) -> str:
    return f"{date[0]}-{date[1]:02}" if date[1] else str(date[0])


DATE: Option[Date] = Option("date", "When is the scenario?", read_date, "1941-12", write=write_date).offered(
    "Give the date"
)


def before(situation: Situation, year: int, month: int = 1) -> bool:
    then_year, then_month = situation.ask(DATE)
    if then_year == year and month > 1 and not then_month:
        raise BadInput(f"The month matters in {year}. Give it as --date {year}-02.")
    return (then_year, then_month or 1) < (year, month)
