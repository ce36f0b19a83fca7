"""A ruling on the screen: the verdict first, then the reasons, the odds, and what was assumed."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from referee.comparison import comparison, differences
from referee.record import dice_text
from referee.terminal import console, lines, narrow, say, table, text
from rulesets.odds import percent
from rulesets.ruling import Reason, Ruling, Why
from rulesets.topic import Topic

SOURCES = {"rule": "", "qa": "publisher's answer", "house": "house rule", "reading": "our reading"}
PART_LABELS = {"in_action": "weapon in action", "ok": "back in action", "incapacitated": "suit wrecked"}
# The values that dice decide.
RESULTS = ("hit", "keeps_rof", "weapon", "start", "result", "figure", "effect", "hits", "dead")


def show(ruling: Ruling, topic: Topic, tag: str = "", command: str = "", brief: bool = False) -> None:
    verdict = text(ruling.verdict, "bold reverse" if ruling.allowed else "bold reverse red")
    heading = lines([verdict, text(f"{tag}: {ruling.understood}" if tag else ruling.understood)])
    blocks = [*_blocks(ruling, topic, brief), *_footer(ruling, topic, brief)]
    say(heading, *(part for block in blocks for part in ("", block)))
    if command:
        # The terminal wraps it, so that it can be copied as one line.
        console().print(text("Command: ", "dim") + text(command, "cyan"), soft_wrap=True)


def cite(why: Why) -> str:
    """The rule's number, and its kind unless it is the rulebook's own."""
    rule = why.rule.replace("house ", "house rule ")
    kind = "" if why.source == "house" and rule != why.rule else SOURCES[why.source]
    return f"({rule}; {kind})" if kind else f"({rule})"


def shown(key: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return " ".join(str(item).upper() for item in value) or "none"
    return "-" if value is None else f"{value:+}" if key.endswith("drm") and value else str(value)


def _blocks(ruling: Ruling, topic: Topic, brief: bool) -> Iterator[RenderableType]:
    if ruling.compared:
        yield comparison(ruling.compared)
    elif values := _values(ruling, topic, brief):
        yield values
    if ruling.parts:
        yield table((text(part.understood, "bold"), _part(part)) for part in ruling.parts)
    if ruling.spread:
        yield _chart(ruling.spread)


def _reason(reason: Reason) -> Text:
    change = text(f"{reason.change:+g} " if reason.change else "", "bold")
    marked = "dim" if reason.why.source == "rule" else "yellow"
    return Text.assemble(change, text(f"{reason.why.text} "), text(cite(reason.why), marked))


def _values(ruling: Ruling, topic: Topic, brief: bool) -> RenderableType | None:
    rows: list[list[Text | str]] = []
    labels = {key: label for key, label in topic.labels.items() if key in RESULTS or not brief}
    printed = any(key in ruling.printed for key in labels)
    for key, label in labels.items():
        value, whys = ruling.values.get(key), [_reason(reason) for reason in ruling.reasons if reason.value == key]
        if not whys and (not value or key in RESULTS):
            continue
        before, now = shown(key, ruling.printed.get(key)), text(shown(key, value), "bold")
        if narrow():
            was = text(f" (was {before})" if before not in ("-", now.plain) else "", "dim")
            rows.append([label, lines([now + was, *whys])])
        else:
            rows.append([label, before, now, lines(whys)] if printed else [label, now, lines(whys)])
    base = "Printed" if topic.name == "capture" else "Base"
    header = ("", base, "Now", "Why") if printed else ("", "Now", "Why")
    return table(rows, () if narrow() else header) if rows else None


def _part(part: Ruling) -> Text:
    dice = f" ({dice_text(part.dice)})" if part.dice else ""
    chances = ", ".join(f"{percent(p)} {label}" for label, p in _open_odds(part, PART_LABELS))
    return text(part.verdict + dice) + text(f"\n{chances}" if chances else "", "dim")


def _open_odds(ruling: Ruling, labels: dict[str, str]) -> list[tuple[str, Fraction]]:
    """The chances worth showing: those that are not nil, while there is still something to roll."""
    if not any(0 < chance < 1 for chance in ruling.odds.values()):
        return []
    named = ((labels.get(key, key.replace("_", " ")), chance) for key, chance in ruling.odds.items() if chance)
    return [(label if label[1].isupper() else label[0].lower() + label[1:], chance) for label, chance in named]


def _chart(spread: dict[int, Fraction]) -> RenderableType:
    """A bar for each number of casualties. The long thin tail shares one."""
    rows = [(str(number), chance) for number, chance in spread.items()]
    while len(rows) > 1 and rows[-1][1] + rows[-2][1] < Fraction(1, 50):
        rows[-2:] = [(f"{rows[-2][0]}+", rows[-1][1] + rows[-2][1])]
    block, width = "#" if console().options.ascii_only else "█", min(console().width - 20, 40)
    bars = (text(f"{number:>10}  {percent(p):>4}  ") + text(block * round(p * width), "cyan") for number, p in rows)
    return lines([text("Casualties  Odds", "dim"), *bars])


def _footer(ruling: Ruling, topic: Topic, brief: bool) -> Iterator[RenderableType]:
    chances = [Text.assemble((percent(p), "bold"), f" {label}") for label, p in _open_odds(ruling, topic.labels)]
    notes = differences(ruling.compared) or [reason for reason in ruling.reasons if reason.value not in topic.labels]
    auto = ", rolled for you" if ruling.rolled_for_you else ""
    sections = {
        "Dice": [text(dice_text(ruling.dice) + auto, "bold")] if ruling.dice else [],
        "Odds": [Text(", ").join(chances)] if chances and not ruling.compared else [],
        "Note" if ruling.allowed else "Why": [
            _reason(note) for note in dict.fromkeys(r._replace(value=None) for r in notes)
        ],
        "Next": [text(step) for step in ruling.next if not ruling.compared],
        "Assumed": [text("; ".join(ruling.assumed), "dim")] if ruling.assumed and not brief else [],
        "Unused": [text(f"no bearing here: {', '.join(ruling.unused)}", "yellow")] if ruling.unused else [],
    }
    rows = [(text(f"{label}:", "dim"), texts) for label, texts in sections.items() if texts]
    if rows:
        yield table(([label, lines(texts)] for label, texts in rows), gap=1)
