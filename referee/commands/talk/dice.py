"""Bare dice go only to the roll that the prompt named, or on a yes take the place of the last ones."""

import re

from referee.commands.sitting import Sitting
from referee.errors import Amendment, Guess
from referee.kept.things import Entry, Table, Thing
from referee.parse.english import as_dice, without_small_words
from referee.parse.line import Line
from referee.parse.text import is_dice
from rulesets.questions import BadInput


def check_dice(line: Line, sitting: Sitting, table: Table) -> None:
    action = table.thing("action", line.tag) if line.tag else sitting.in_hand
    if not action:
        return
    rolls = list(action.data["pending"].values())
    roll = f"{rolls[0] if rolls else 'next roll'}{f' of {action.tag}' if action.tag else ''}"
    if not line.tag and (kept := table.thing("action", action.tag)) != action:
        sitting.in_hand = kept
        raise BadInput(f"Another command has changed the game since the prompt for the {roll}. See status.")
    if line.corrects:
        _check_correction(line, action, sitting, table)
    if sitting.just_refused and not line.tag:
        raise BadInput(f"The last line was refused, so those dice would be the {roll}. If so, type them again.")


def _check_correction(line: Line, action: Thing, sitting: Sitting, table: Table) -> None:
    entry = table.entry(action.entry)
    if not (entry and entry.ruling["dice"]):
        if len(line.words) == 1 and "range" in action.data["facts"] and not line.tag:
            meant = f"range {line.words[0]}"
            raise Guess(f"What is the {line.words[0]}? For {meant}, say yes. Give a die by itself.", meant)
        if len(line.words) == 1:
            raise BadInput(f"What is the {line.words[0]}? Name it, as in range 9, or give a die by itself.")
        return
    if sitting.just_refused and not line.tag:
        return
    if sitting.is_open and table.log(1) == [entry] and (amended := _with_other_dice(entry, " ".join(line.words))):
        raise Amendment(f"Should the last line be '{amended}'? If so, say yes.", amended, entry.id)
    raise BadInput("Does that change the last roll? If so, say undo, and then give the dice again.")


def _with_other_dice(entry: Entry, dice: str) -> str | None:
    """Its line, if that ended in as many dice."""
    tag, colon, said = entry.line.rpartition(":")
    old = as_dice(said.split())
    if all(map(is_dice, old)):
        return f"{tag}{colon} {dice}".strip() if len(_faces(" ".join(old))) == len(_faces(dice)) else None
    end = re.search(r"(?<= )\d[\d ,v]*$", entry.line)
    if not end or len(_faces(end[0])) != len(_faces(dice)):
        return None
    start = entry.line.removesuffix(end[0])
    *_, name = ["", *without_small_words(start.lower().split())]
    return start + dice if name in (*entry.ruling["dice"], "rolls", "rolled", "roll", entry.topic) else None


def _faces(dice: str) -> list[int]:
    """Two may be run together, as in 34."""
    return [int(face) for face in re.findall(r"1[0-2]|\d", dice)]


def is_only_dice(line: str) -> bool:
    """With or without a tag."""
    dice = as_dice(line.rpartition(":")[2].split())
    return bool(dice) and all(map(is_dice, dice))
