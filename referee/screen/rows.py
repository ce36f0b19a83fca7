"""The rows of a ruling: each value with its reasons, and then the odds and the notes. Only those that say something."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from rich.text import Text

from referee.record import Record, dice_text
from referee.screen import odds
from referee.screen.comparison import differences, shown, variants
from referee.screen.terminal import joined, lines, text
from rulesets.odds import percent
from rulesets.topic import Topic

ROUTINE = ("Roll the ", "For the ", "To move, ")  # steps that the prompt names, or that are mere advice
SOURCES = {"rule": "", "qa": "publisher's answer", "house": "house rule", "reading": "our reading"}


class Row(NamedTuple):
    label: str
    value: str
    about: Text


class View(NamedTuple):
    """How much of a ruling is shown."""

    before: Record | None = None  # the ruling that it follows, whose unchanged rows are left out
    seen: frozenset[str] = frozenset()  # notes that have been shown enough
    flags: bool = True  # whether options are written with their dashes


def cite(reason: Record) -> str:
    """The rule's number, and its kind unless it is the rulebook's own."""
    rule = reason["rule"].replace("house ", "house rule ")
    kind = "" if reason["source"] == "house" and rule != reason["rule"] else SOURCES[reason["source"]]
    return f"({rule}; {kind})" if kind else f"({rule})"


def _reasons(reasons: list[Record], between: str) -> Text:
    """Neighbours that cite one rule share the citation."""
    groups = []
    for cited, group in groupby(reasons, cite):
        alike = list(group)
        told = (text(f"{r['change']:+g} " if r["change"] else "", "bold") + text(r["text"]) for r in alike)
        groups.append(joined(told, "; ") + text(f" {cited}", "dim" if alike[0]["source"] == "rule" else "yellow"))
    return joined(groups, between)


def _explained(ruling: Record, key: str) -> tuple[object, list[Record]]:
    return ruling["values"].get(key), [reason for reason in ruling["reasons"] if reason["value"] == key]


def value_rows(ruling: Record, topic: Topic, view: View) -> Iterator[Row]:
    as_printed = []
    for key, label in topic.rows.items():
        value, reasons = _explained(ruling, key)
        was, old_reasons = _explained(view.before, key) if view.before else (None, [])
        printed = ruling["printed"].get(key)
        if view.before and (shown(key, value), reasons) == (shown(key, was), old_reasons):
            continue
        if reasons:
            base = text(f"from {shown(key, printed)}; ", "dim") if printed and printed != value else text("")
            yield Row(label, shown(key, value), base + _reasons(reasons, "; "))
        elif printed is not None and (value or was):
            as_printed.append(f"{label} {shown(key, value)}")
    if as_printed:
        yield Row("Unmodified", "", text(", ".join(as_printed)))


def part_rows(ruling: Record, view: View, chances: dict[str, str]) -> Iterator[Row]:
    old = [(part["understood"], part["verdict"]) for part in (view.before or {}).get("casualties", ())]
    for part in ruling.get("casualties", ()):
        if (part["understood"], part["verdict"]) in old:
            continue
        dice = f" ({dice_text(part['dice'])})" if part["dice"] else ""
        told = text(f"{part['understood']}: ") + text(part["verdict"], "bold") + text(dice)
        chance = odds.open_odds(part, chances).get("Odds", {})
        ahead = ", ".join(f"{percent(p)} {label}" for label, p in chance.items())
        yield Row("Casualty", "", told + text(f". {ahead}" if ahead else "", "dim"))


def odds_rows(ruling: Record, topic: Topic, view: View, width: int) -> Iterator[Row]:
    old = odds.open_odds(view.before, topic.chances) if view.before else {}
    for group, chances in ({} if "compare" in ruling else odds.open_odds(ruling, topic.chances)).items():
        if changed := {label: p for label, p in chances.items() if p != old.get(group, {}).get(label)}:
            yield Row(group, "", odds.bars(changed, width))
    if len(ruling.get("spread", ())) > 1 and ruling["spread"] != (view.before or {}).get("spread"):
        yield Row("Casualties", "", odds.bars(odds.spread(ruling["spread"]), width))
    if "variants" in ruling and "variants" not in (view.before or {}) and not (view.before and view.before["dice"]):
        yield Row("Kills", "", variants(ruling["variants"]))


def _notes(ruling: Record, topic: Topic) -> list[Record]:
    reasons = differences(ruling["compare"]) if "compare" in ruling else []
    reasons += [reason for reason in ruling["reasons"] if reason["value"] not in topic.rows]
    notes = [reason | {"value": None, "change": None} for reason in reasons]
    return [note for place, note in enumerate(notes) if note not in notes[:place]]


def note_rows(ruling: Record, topic: Topic, view: View) -> Iterator[Row]:
    old = _notes(view.before, topic) if view.before and ruling["allowed"] else []
    seen = view.seen if ruling["allowed"] else ()
    notes = [note for note in _notes(ruling, topic) if note not in old and note["text"] not in seen]
    assumed = [each for each in ruling["assumed"] if each not in (view.before or {}).get("assumed", ())]
    unused = [word if view.flags else word.removeprefix("--") for word in ruling["unused"]]
    if ruling["dice"] and (ruling["rolled_for_you"] or not view.before):
        by_whom = ", rolled for you" if ruling["rolled_for_you"] else ""
        yield Row("Dice", "", text(dice_text(ruling["dice"]) + by_whom, "bold"))
    if notes:
        yield Row("Note" if ruling["allowed"] else "Why", "", _reasons(notes, "; "))
    if assumed:
        yield Row("Assumed", "", text("; ".join(assumed)))
    if unused:
        yield Row("Unused", "", text(f"no bearing here: {', '.join(unused)}", "yellow"))


def next_steps(ruling: Record, view: View) -> Text:
    """A step that the last ruling gave is not given again, unless the answer is no."""
    last_steps = view.before["next"] if view.before else ()
    old = (*view.seen, *last_steps) if ruling["allowed"] else ()
    steps = [step for step in ruling["next"] if step not in old and "compare" not in ruling]
    return lines([text("Next: ", "bold green") + text(" ".join(steps))] if steps else [])


def worn_out(ruling: Record, topic: Topic, said_once: tuple[str, ...]) -> set[str]:
    """What a player at the table need not be told again. A house rule is marked each time."""
    notes = {note["text"] for note in _notes(ruling, topic) if note["source"] != "house" or note["text"] in said_once}
    return (notes if ruling["allowed"] else set()) | {step for step in ruling["next"] if step.startswith(ROUTINE)}
