"""When and where the scenario is, and the entries of the counter data that go by that."""

from functools import cache
from typing import NamedTuple

from rulesets.questions import Answer, BadInput, Option, Question
from rulesets.situation import Situation

Date = tuple[int, int | None]
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
KOREA = (1950, 6)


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
            if (year, max(month, default=1)) >= KOREA:
                from rulesets.rulebook import declined

                raise declined("asl", "the Korean War")
            return year, max(month, default=None)
    raise ValueError("a year from 1930 on, and its month if that matters")


def write_date(date: Date) -> str:
    return f"{date[0]}-{date[1]:02}" if date[1] else str(date[0])


DATE: Option[Date] = Option("date", "When is the scenario?", read_date, "1941-12", write=write_date).offered(
    "Give the date"
)
THEATRE: Question[str] = Question(
    "theatre",
    "Which theatre?",
    Answer("ETO", "eto europe"),
    Answer("PTO", "pto pacific", "In the PTO"),
    Answer("Burma", "burma"),
    default="ETO",
    assumed="not in the PTO",
)


def before(situation: Situation, year: int, month: int = 1) -> bool:
    then_year, then_month = situation.ask(DATE)
    if then_year == year and month > 1 and not then_month:
        raise BadInput(f"The month matters in {year}. Give the date as {year}-02.")
    return (then_year, then_month or 1) < (year, month)


def said_before(situation: Situation, year: int, month: int = 1) -> bool:
    """With no date, the later period is the ordinary case."""
    if situation.wish(DATE):
        return before(situation, year, month)
    situation.assume(f"{write_date((year, month if month > 1 else None))} or later")
    return False


class Entry(NamedTuple):
    """One item of a list in the counter data, written as name[=value][@period][@limit]."""

    name: str
    value: str
    period: str
    limit: str

    def in_period(self, situation: Situation) -> bool:
        start, dots, end = self.period.partition("..")
        end = end if dots else start
        if start and said_before(situation, int(start[:4]), int(start[5:] or 1)):
            return False
        if not end:
            return True
        years, month = divmod(int(end[5:] or 12), 12)
        return said_before(situation, int(end[:4]) + years, month + 1)


@cache
def entries(cell: str) -> list[Entry]:
    found = []
    for item in filter(None, cell.split(";")):
        head, *terms = item.split("@")
        name, _, value = head.partition("=")
        period = next((term for term in terms if not term[0].isalpha()), "")
        limit = next((term for term in terms if term[0].isalpha()), "")
        found.append(Entry(name, value, period, limit))
    return found
