"""The pieces on the table, as `status` shows them."""

from typing import Any

from referee.games.asl import follow
from referee.games.asl.front import KIND, words_for
from referee.games.request import Sheet
from referee.games.topics import topic
from referee.kept.things import Table, frozen
from referee.record import Record, summary
from rulesets.asl.pieces.counters import by_identity
from rulesets.asl.pieces.piece import Piece
from rulesets.asl.pieces.units import SIZES
from rulesets.questions import BadInput, Facts
from rulesets.situation import BRIEFLY


def status(table: Table, standing: Facts, tag: str | None) -> Sheet:
    things = sorted((thing for thing in table.things(KIND) if tag in (None, thing.tag)), key=lambda thing: thing.tag)
    pieces = {thing.tag: Piece(**frozen(thing.data)) for thing in things}
    live = {tag: _live(table, tag, piece, standing) for tag, piece in pieces.items()}
    rows = [
        [tag or "-", f"{_user(piece)}, {_counter(piece)}", "; ".join([live[tag]["verdict"], *_markers(piece)])]
        for tag, piece in pieces.items()
    ]
    gone = [tag for tag, piece in pieces.items() if piece.wrecked or (piece.state() == "removed" and not piece.vehicle)]
    return Sheet(
        {tag: _as_data(piece) for tag, piece in pieces.items()},
        [each for tag, each in live.items() if tag not in gone],
        ["Piece", "What", "Now"],
        rows,
    )


def _live(table: Table, tag: str, piece: Piece, standing: Facts) -> Record:
    """Its next action, ruled under today's house rules. A shot that is half rolled is shown as it stands."""
    action = follow.last_action(table, tag)
    if action and action.rolled and action.pending:
        name, facts = action.topic, action.facts
    else:
        name, facts = "capture", piece.facts() | (follow.conditions(action, "capture") if action else {})
    try:
        ruled = summary(topic(name).rule(standing | facts | {BRIEFLY: True}))
    except BadInput as lacking:
        ruled = {"verdict": str(lacking), "understood": _counter(piece), "values": {}, "next": []}
    return {"tag": tag, "topic": name, "words": words_for(topic(name), facts), **ruled}


def _counter(piece: Piece) -> str:
    name, identities = piece.counter
    return by_identity(identities[0]).title if len(identities) == 1 else f"{piece.owner or ''} {name}".strip()


def _user(piece: Piece) -> str:
    counters = (SIZES.get(word, word) for word in piece.unit)  # type: ignore[call-overload]
    return " ".join(filter(None, (piece.nation, piece.troops, *counters))) or "any unit"


def _markers(piece: Piece) -> list[str]:
    markers = {
        f"acquired {piece.acquisition} on {piece.acquired_on or 'its target'}": piece.acquisition,
        "a burning wreck" if piece.burning else "a wreck": piece.wrecked,
        "scrounged": piece.scrounged,
    }
    return [marker for marker, placed in markers.items() if placed] + [f"out of {name}" for name in piece.out_of]


def _as_data(piece: Piece) -> dict[str, Any]:
    return {
        "state": "removed" if piece.wrecked else piece.state(),
        "acquisition": piece.acquisition,
        "bogged": piece.bogged,
        "counter": _counter(piece),
        "user": _user(piece),
        "weapons": dict(piece.states),
        "immobilized": piece.immobilized,
        "low_ammo": piece.low_ammo,
        "out_of": piece.out_of,
    }
