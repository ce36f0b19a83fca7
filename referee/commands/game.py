"""`referee game`: looking at the kept game, and changing it."""

import time
from itertools import chain, count
from typing import Any

from referee.commands.sitting import Sitting
from referee.errors import unknown
from referee.games import house as house_rules
from referee.games.request import Sheet
from referee.games.topics import part, topic
from referee.kept import folder
from referee.kept.things import Entry, Table, Thing
from referee.parse.text import folded, label, normal
from referee.record import dice_text, print_json
from referee.screen.terminal import headed, lines, many_lines, say, text
from rulesets.house import write_switch
from rulesets.questions import BadInput, squash

WAIVE = ("waive", "waived", "waiver")
WITHDRAW = ("unwaive", "captured")
KINDS = {"asl": "piece", "stargrunt": "squad"}  # of the things that each game keeps


def _answer(sitting: Sitting, json: bool, data: dict[str, Any], message: str) -> None:
    if json or sitting.json:
        print_json(data)
    else:
        say(message)


def _sheets(table: Table, tag: str | None = None) -> dict[str, Sheet]:
    """Of the games that have something on the table."""
    return {
        f"{kind}s": part(name, "sheet").status(table, house_rules.standing(table, name), tag)
        for name, kind in KINDS.items()
        if table.latest(kind)
    }


def status(sitting: Sitting, words: list[str], json: bool) -> None:
    tag = folded(" ".join(words)).removesuffix(":") if words else None
    with sitting.looking() as table:
        sheets = _sheets(table, tag)
        if tag and not any(sheet.things for sheet in sheets.values()):
            tags = [thing.tag for kind in KINDS.values() for thing in table.things(kind)]
            raise BadInput(unknown("tag", tag, tags, "See them all with: status"))
        house = [thing.data["text"] for thing in house_rules.in_force(table)]
        scenario = next((thing.data["text"] for thing in table.things("scenario")), None)
    if json or sitting.json:
        live = sorted((each for sheet in sheets.values() for each in sheet.live), key=lambda each: each["tag"])
        things = {key: sheets[key].things if key in sheets else {} for key in ("pieces", "squads")}
        print_json({"game": table.name, "live": live, "house": house, "scenario": scenario, **things})
        return
    from referee.screen.sheet import sheet as drawn

    standing = [*(f"Scenario: {told}" for told in filter(None, [scenario])), *(f"House: {rule}" for rule in house)]
    shown = [sheet for sheet in sheets.values() if sheet.rows]
    say(
        lines([text(f"Game: {table.name}", "dim"), *(text(told, "yellow") for told in standing)]),
        *(
            block
            for sheet in shown
            for block in (text(" "), drawn(sheet.header, sheet.rows), lines(map(text, sheet.notes)))
            if block
        ),
        *([] if shown else ["Nothing is on the table."]),
    )


def log(
    sitting: Sitting,
    file: str | None = None,
    last: int | None = None,
    markdown: bool = False,
    force: bool = False,
    json: bool = False,
) -> None:
    if (file is not None and not markdown) or (json and markdown):
        raise BadInput("Use one of: game log, game log --json, game log --markdown, game log --markdown FILE.")
    with sitting.looking() as table:
        entries, sheets = table.log(last), _sheets(table) if markdown else {}
    if markdown:
        from referee.kept.files import export
        from referee.screen import report

        page = report.markdown(
            table.name, entries, [[each.header, *each.rows] for each in sheets.values() if each.rows]
        )
        if file is not None:
            export(file, page, force, folder.folder())
            _answer(sitting, False, {"wrote": file}, f"Wrote {file}")
        elif sitting.json:
            print_json({"markdown": page})
        else:
            report.print_as_utf8(page)
    elif json or sitting.json:
        print_json({"game": table.name, "entries": [_as_data(entry) for entry in entries]})
    else:
        told = [[span] for e in entries for span in ((f"{e.time[5:16]} {e.line}", "cyan"), (f"  {_told(e)}", ""))]
        say(many_lines(told) if told else "Nothing has been ruled in this game.")


def _as_data(entry: Entry) -> dict[str, Any]:
    return {field: getattr(entry, field) for field in ("time", "line", "tag", "topic", "ruling")}


def _told(entry: Entry) -> str:
    verdict = f"{entry.tag}: {entry.ruling['verdict']}" if entry.tag else entry.ruling["verdict"]
    dice = dice_text(entry.ruling.get("dice", {}))
    fallen = [f"{part['understood']}: {part['verdict']}" for part in entry.ruling.get("casualties", ())]
    return ". ".join([f"{verdict} ({dice})" if dice else verdict, *fallen])


def _last_ruling(table: Table, action: Thing | None) -> Entry | None:
    return table.entry(action.entry) if action else None


def undo(sitting: Sitting, times: int = 1, json: bool = False) -> None:
    undone, stands = [], None
    if sitting.has_game():
        with sitting.keeping() as kept:
            if len(undone := kept.undo(times)) not in (0, times):
                raise BadInput(f"This game has only {len(undone)} to undo, so nothing was taken back.")
            stands = _last_ruling(kept, kept.latest("action"))
        sitting.take_up()
    if json or sitting.json:
        print_json({"undone": _as_data(undone[0]) if undone else None, "all": [_as_data(entry) for entry in undone]})
        return
    say(many_lines(headed(f"Took back: {entry.line}") for entry in undone) if undone else "Nothing to undo.")
    if undone and stands:
        from referee.screen.ruling import show_again

        show_again(stands.ruling, stands.tag)


def why(sitting: Sitting, words: list[str], json: bool) -> None:
    in_hand = sitting.in_hand.tag if sitting.in_hand else None
    tag = folded(" ".join(words)) if words else in_hand
    with sitting.looking() as table:
        if tag and not table.thing("action", tag):  # as in "why is red1 shaken?"
            tag = next((word for word in tag.rstrip("?").split() if table.thing("action", word)), tag)
        entry = _last_ruling(table, table.latest("action") if tag is None else table.thing("action", tag))
    if not entry:
        raise BadInput(f"No ruling is kept{f' for {tag}' if tag else ''}. Ask for one first.")
    if json or sitting.json:
        print_json(entry.ruling)
        return
    from referee.commands.rulings import as_typed
    from referee.screen.rows import View
    from referee.screen.ruling import show

    command = as_typed(entry.words, entry.tag, sitting)
    show(entry.ruling, topic(entry.topic), entry.tag, View(flags=not sitting.is_open), command)


def _keep(sitting: Sitting, verdict: str, things: list[Thing]) -> None:
    with sitting.keeping() as kept:
        kept.keep(Entry(sitting.line, "", "house", [], {"verdict": verdict}), things)


def house(sitting: Sitting, words: list[str], json: bool) -> None:
    said = _change_house(sitting, [normal(word) for word in words]) if words else ""
    rules = {each.name: f"{write_switch((each.name, each.default))} (default)" for each in house_rules.every_switch()}
    with sitting.looking() as table:
        rules |= {thing.tag: thing.data["text"] for thing in house_rules.in_force(table)}
    _answer(
        sitting,
        json,
        {"house": list(rules.values())},
        f"For the rest of this game: {said}" if said else "\n".join(rules.values()),
    )


def _change_house(sitting: Sitting, words: list[str]) -> str:
    from referee.games.asl.house import waiver, withdrawn

    verbs = [word for word in words if squash(word) in (*WAIVE, *WITHDRAW)]
    things = [waiver([word for word in words if word not in verbs])] if verbs else house_rules.readings(words)
    said = "; ".join(thing.data["text"] for thing in things)
    if verbs and squash(verbs[0]) in WITHDRAW:
        with sitting.looking() as table:
            said, things = f"Withdrawn: {said}", [withdrawn(things[0], table)._replace(data={})]
    _keep(sitting, said, things)
    return said


def scenario(sitting: Sitting, words: list[str], json: bool) -> None:
    from referee.games.asl import house as asl

    with sitting.looking() as table:
        thing = asl.scenario(words, table) if words else table.thing("scenario", "")
    told = thing.data.get("text") if thing else None
    if words and thing:
        _keep(sitting, f"Scenario: {told or 'none'}", [thing])
    _answer(
        sitting, json, {"scenario": told}, f"Scenario: {told}" if told else f"No scenario is set. Set one {asl.EXAMPLE}"
    )


def remove(sitting: Sitting, words: list[str], json: bool) -> None:
    tag = folded(" ".join(words)).removesuffix(":")
    with sitting.looking() as table:
        tags = [known for known in table.tags("action") if known]
    if tag not in tags:
        raise BadInput(unknown("tag", tag, tags, "See them all with: status"))
    said = f"{tag} is off the table"
    _keep(sitting, said, [Thing(kind, tag, {}) for kind in (*KINDS.values(), "action")])
    sitting.take_up()
    _answer(sitting, json, {"removed": tag}, f"{said}. To put it back, say undo.")


def new(sitting: Sitting, words: list[str], json: bool) -> None:
    from referee.kept import opening

    today, taken = time.strftime("%Y-%m-%d"), folder.games()
    dated = next(name for name in chain([today], (f"{today}-{n}" for n in count(2))) if name not in taken)
    opening.new(name := label(" ".join(words), "game's name") if words else dated)
    sitting.stand_in = None
    sitting.take_up()
    _answer(sitting, json, {"game": name}, f"Started the game '{name}'. Earlier games are kept: see game open.")


def open_(sitting: Sitting, words: list[str], json: bool) -> None:
    names = list(folder.games())
    if not words:
        _answer(sitting, json, {"games": names}, "\n".join(names) or "No game has been kept yet.")
        return
    name = folded(" ".join(words))
    if (name := name if name in names else name.removesuffix(folder.SUFFIX)) not in names:
        raise BadInput(unknown("game", name, names, "See them all with: game open"))
    sitting.switch_to(name)
    status(sitting, [], json)


WITH_WORDS = {"status": status, "why": why, "house": house, "scenario": scenario, "new": new, "open": open_}
WITH_WORDS |= {"remove": remove}
