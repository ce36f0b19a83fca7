"""A ruling as plain data: what `--json` prints, what a kept game stores, and what the screen is drawn from."""

from typing import Any

from rulesets.odds import Odds
from rulesets.questions import spell
from rulesets.ruling import Ruling

Record = dict[str, Any]
SUMMARY = ("verdict", "understood", "values", "next")


def record(ruling: Ruling) -> Record:
    data: Record = {
        "topic": ruling.topic,
        "allowed": ruling.allowed,
        "outcome": ruling.outcome,
        "verdict": ruling.verdict,
        "understood": ruling.understood,
        "values": ruling.values,
        "printed": ruling.printed,
        "reasons": [
            {"value": value, "change": change, "text": text, "rule": rule, "source": source}
            for value, change, (text, rule, source) in ruling.reasons
        ],
        "odds": _fractions(ruling.odds),
        "dice": ruling.dice,
        "rolled_for_you": ruling.rolled_for_you,
        "pending": {roll.name: {"name": name, "dice": dice} for roll, (name, dice) in ruling.pending.items()},
        "next": ruling.next,
        "assumed": ruling.assumed,
        "unused": [" ".join(spell({question: value})) for question, value in ruling.unused.items()],
    }
    if ruling.spread:
        data["spread"] = _fractions(ruling.spread)
    if ruling.parts:
        data["casualties"] = [record(part) for part in ruling.parts]
    if ruling.compared:
        data["compare"] = [{"user": user, **record(other)} for user, other in ruling.compared.items()]
    if ruling.variants:
        data["variants"] = {row: _fractions(cells) for row, cells in ruling.variants.items()}
    return data


def _fractions(odds: Odds[Any]) -> dict[str, str]:
    return {str(key): str(chance) for key, chance in odds.items()}


def summary(ruling: Ruling) -> Record:
    return {key: getattr(ruling, key) for key in SUMMARY}


def dice_text(dice: dict[str, list[int]]) -> str:
    def faces(name: str) -> str:
        pairs = zip(dice[name][::2], dice[name][1::2], strict=False)
        paired = name == "hit" and len(dice[name]) % 2 == 0
        return ",".join(f"{a}v{b}" for a, b in pairs) if paired else ",".join(map(str, dice[name]))

    return "; ".join(f"{name} {faces(name)}" for name in dice)


def print_json(data: object) -> None:
    import json

    print(json.dumps(data, check_circular=False), flush=True)
