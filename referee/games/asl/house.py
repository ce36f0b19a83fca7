"""What a scenario fixes for a whole game: its sides, date and conditions, and its waivers."""

from referee.games.asl.reading import grammar
from referee.games.asl.reading.figures import with_lookalikes
from referee.games.asl.standing import SCENARIO, standing
from referee.games.leftovers import decline, unknown_word
from referee.kept.things import Table, Thing
from referee.parse.options import with_options
from referee.parse.words import ELSEWHERE, as_words, known_phrases, parted, said
from rulesets.asl.capture import CAPTURE
from rulesets.asl.pieces import names
from rulesets.asl.pieces.equipment import EQUIPMENT
from rulesets.asl.pieces.nations import NATION, NATIONS, OWNER, SIDES
from rulesets.questions import BadInput, Facts, listing, only, spell, without

VERSUS = ("v", "vs", "versus", "against")
EXAMPLE = "as in: game scenario ger v rus 1941-08 winter"


def scenario(typed: list[str], table: Table) -> Thing:
    """Naming the sides starts the scenario afresh. Other words add to it."""
    words = with_lookalikes(known_phrases(CAPTURE, list(parted(with_options(CAPTURE, as_words(typed), {}, {})))))
    if [word.key for word in words] in (["none"], ["clear"], ["off"]):
        return Thing("scenario", "", {})
    sides: list[list[str]] = [[]]
    for word in words:
        if word.key in VERSUS:
            sides.append([])
        elif word.question is NATION:
            sides[-1].append(word.value)
    rest = [word for word in words if word.question is not NATION and word.key not in VERSUS]
    if unknown := next((word for word in rest if word.unknown), None):
        decline(CAPTURE, rest)
        raise unknown_word(CAPTURE, rest, unknown)
    given = said(rest)
    if stray := next((w for w in rest if w.question in (*given.facts, ELSEWHERE) and w.question not in SCENARIO), None):
        raise BadInput(
            f"A scenario takes its sides, date, theatre, winter and night, not '{stray.text}'. Say that with each shot."
        )
    facts = given.over(_with_sides(sides) if any(sides) else only(standing(table), *SCENARIO))
    return Thing("scenario", "", {"text": _described(facts), "facts": {q.name: value for q, value in facts.items()}})


def _with_sides(sides: list[list[str]]) -> Facts:
    if len(sides) == 1 and len(sides[0]) == 2:
        sides = [[nation] for nation in sides[0]]
    if len(sides) != 2 or not all(sides) or set(sides[0]) & set(sides[1]):
        raise BadInput(f"A scenario has two sides, with no nation on both, {EXAMPLE}")
    return {SIDES: tuple(map(tuple, sides))}


def _described(facts: Facts) -> str:
    sides = " v ".join(listing(side) for side in facts.get(SIDES, ()))
    return ", ".join(filter(None, [sides, *(word for word in spell(without(facts, SIDES)) if word != "--date")]))


def waiver(typed: list[str]) -> Thing:
    given = grammar.read(CAPTURE, as_words(typed))
    if given.elsewhere or given.facts.keys() - {NATION, OWNER, EQUIPMENT} or EQUIPMENT not in given.facts:
        raise BadInput("A waiver takes a user's nationality and a counter, as in: game house waive brit italian 75/27")
    return waiver_for(given.facts.get(NATION), given.facts.get(OWNER), given.facts[EQUIPMENT][0])


def waiver_for(user: str | None, owner: str | None, name: str) -> Thing:
    if not (found := names.find(name, NATIONS.get(owner or ""))):
        raise BadInput(f"No {owner + ' ' if owner else ''}counter is called '{name}'. Look it up with counter.")
    what = found[0].title if len(found) == 1 else f"{owner or 'any'} {name} ({len(found)} counters)"
    text = f"waived for {user + ' units' if user else 'any user'}: {what}"
    return Thing("waiver", text.lower(), {"text": text, "user": user, "counters": [c.identity for c in found]})


def withdrawn(waived: Thing, table: Table) -> Thing:
    """The waiver that frees the same counters for the same user, however it was spelt."""
    counters = [list(identity) for identity in waived.data["counters"]]
    for thing in table.things("waiver"):
        if (thing.data["user"], thing.data["counters"]) == (waived.data["user"], counters):
            return thing
    raise BadInput("This game has no such waiver. See them with: game house")
