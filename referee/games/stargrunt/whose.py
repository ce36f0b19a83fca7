"""Which squads a line is about: the ones it names, the one in hand, or one that the player is asked for."""

from referee.games.request import MORE_WORDS, Request, Seat
from referee.games.stargrunt import follow
from referee.games.stargrunt.squads import KIND, every_squad, kept_squad
from referee.games.stargrunt.verbs import Sentence
from referee.kept.things import Table
from referee.parse.words import VERB
from rulesets.questions import BadInput, listing
from rulesets.situation import Choice, Missing
from rulesets.stargrunt.described import FIGURES
from rulesets.stargrunt.tables import ARMOUR, ARMOUR_DIE, QUALITY

TAGS_SHOWN = 12
ANOTHER = "squad"  # the answer for a squad that the game does not keep
ANOTHER_SQUAD = Choice("Another squad", "its quality", {MORE_WORDS: ANOTHER})
A_VEHICLE = Choice("A vehicle", "at vehicle", {MORE_WORDS: "at vehicle"})


def with_squads(request: Request, said: Sentence, in_hand: str | None, seat: Seat, bare: bool) -> Request:
    """A volley or a rally is kept under the tag of the squad that it is done to. `bare` is a command with no words."""
    name = request.topic.name
    if said.subject and seat.table.thing("piece", said.subject) and not seat.table.thing(KIND, said.subject):
        raise BadInput(f"'{said.subject}' is a piece in this game. Give the squad another tag.")
    if name == "fire":
        request = _volley(request, said, seat)
    elif said.object and name == "rally":
        request = request._replace(tag=said.object, other=said.subject)
    elif said.object:
        raise BadInput(f"That is about one squad, not {said.subject} and {said.object}. Give each a line.")
    if request.tag is None:
        request = request._replace(tag=_untagged(request, in_hand, seat, bare))
    _must_be_known(request, seat.table)
    return request


def _volley(request: Request, said: Sentence, seat: Seat) -> Request:
    facts = request.said.facts
    if said.object and said.object == said.subject:
        raise BadInput(f"{said.subject} cannot fire at itself. Name its target.")
    if target := said.object or _fired_back_at(said, seat.table):
        return request._replace(tag=target, other=said.subject, afresh=True)
    if seat.in_hand and _fires_again(said, seat):
        return request._replace(tag=seat.in_hand.tag, afresh=False)
    # "marines fire" is their fire, but "marines: fire" is fire at them.
    is_a_plural = said.typed_verb == "fire" and not (said.has_a_colon or QUALITY in facts)
    has_a_verb = said.typed_verb not in ("", "fire") or (is_a_plural and said.subject in _rostered(seat.table))
    firer_named = said.subject and has_a_verb and not _describes_another(request, said, seat)
    if firer_named and facts.keys() & {ARMOUR, ARMOUR_DIE}:
        return request._replace(tag="", other=said.subject)
    if firer_named:
        others = [tag for tag in _rostered(seat.table) if tag != said.subject]
        targets = [Choice(tag, f"at {tag}", {MORE_WORDS: f"at {tag}"}) for tag in others]
        raise Missing(MORE_WORDS, [*targets, A_VEHICLE], f"What does {said.subject} fire at?")
    if seat.can_ask and not (said.words or said.subject) and (tags := _rostered(seat.table)):
        firers = [Choice(tag, f"{tag} fires", {MORE_WORDS: f"{tag} fires"}) for tag in tags]
        raise Missing(MORE_WORDS, [*firers, ANOTHER_SQUAD], "Who fires?")
    describes_a_firer = QUALITY in facts and len(facts) > 1  # a quality alone corrects the last volley
    says_nothing = not (facts or request.said.dice or request.said.withdrawn)
    return request._replace(afresh=describes_a_firer or says_nothing)


def _describes_another(request: Request, said: Sentence, seat: Seat) -> bool:
    """Whether a quality is another squad's, firing at this one. A rostered squad's own may be said again."""
    leads = said.words[0].question is VERB if said.words else False
    return QUALITY in request.said.facts and not (leads and said.subject in _rostered(seat.table))


def _fired_back_at(said: Sentence, table: Table) -> str | None:
    if not (said.typed_verb.startswith("return") and (firer := kept_squad(table, said.subject or ""))):
        return None
    last = follow.last_action(table, firer.tag)
    aiming = last.more["other"] if last and last.topic == "fire" else None  # its dice may not have been given
    return aiming["tag"] if aiming else next(reversed(firer.fired_on_by), None)


def _fires_again(said: Sentence, seat: Seat) -> bool:
    if not seat.in_hand or seat.in_hand.data["topic"] != "fire":
        return False
    last_firer = seat.in_hand.data["more"]["other"] or {}
    return said.subject in (None, last_firer.get("tag")) and any(word.key == "again" for word in said.words)


def _rostered(table: Table) -> list[str]:
    return [squad.tag for squad in every_squad(table) if squad.rostered]


def _untagged(request: Request, in_hand: str | None, seat: Seat, bare: bool) -> str | None:
    """A line with no tag is about the squad in hand, unless it describes another."""
    name = request.topic.name
    alone = "" if seat.is_open else None
    if name == "roster":
        raise Missing(MORE_WORDS, prompt="What is the squad's tag?")
    if name == "reorganise":
        return _waiting_squad(request, in_hand, seat)
    if name == "casualty":
        return alone if in_hand is None or _starts_a_casualty(request, in_hand, seat.table) else in_hand
    if name == "fire" and request.afresh:
        return alone
    if name not in ("fire", "overrule") and any(question.name == "quality" for question in request.said.facts):
        return alone
    if in_hand is not None and not bare:
        return in_hand
    if (bare or name == "overrule") and (tags := [squad.tag for squad in every_squad(seat.table) if squad.tag]):
        kept = [Choice(tag, tag, {MORE_WORDS: f"{tag}:"}) for tag in tags]
        raise Missing(MORE_WORDS, kept if name == "overrule" else [*kept, ANOTHER_SQUAD], "Which squad?")
    return alone


def _starts_a_casualty(request: Request, in_hand: str, table: Table) -> bool:
    names = {question.name for question in request.said.facts}
    if not names or "carries" in names:
        return True
    last = follow.last_action(table, in_hand)
    return bool(names & {"hit", "impact"}) and not (last and "impact" in last.pending)


def _waiting_squad(request: Request, in_hand: str | None, seat: Seat) -> str:
    """Off the table, only a tag lets a command change the game."""
    waiting = [squad.tag for squad in every_squad(seat.table) if squad.waiting and (squad.tag or seat.is_open)]
    if in_hand is not None and (in_hand in waiting or not request.afresh):
        return in_hand
    if not waiting:
        raise BadInput("No squad has a casualty waiting. Record one first, as in red2: saw wounded")
    if seat.is_open and len(waiting) == 1:
        return waiting[0]
    tags = [Choice(tag, f"--tag {tag}", {MORE_WORDS: f"{tag}:"}) for tag in waiting if tag]
    raise Missing(MORE_WORDS, tags, "Which squad?")


def _must_be_known(request: Request, table: Table) -> None:
    """A line starts a squad only if it says something of it, since a slip in a tag would start one too."""
    for tag, described in ((request.other, QUALITY in request.said.facts), (request.tag, _is_described(request))):
        if tag and not described and not table.thing(KIND, tag):
            known = [name for name in table.tags(KIND) if name][:TAGS_SHOWN]
            others = f" This game has {listing(known)}." if known else ""
            raise BadInput(f"No squad is tagged '{tag}'.{others} To start it: roster {tag} regular/2 8 smg battledress")


def _is_described(request: Request) -> bool:
    name, told = request.topic.name, request.said.facts.keys()
    if name == "fire":
        return not request.other or bool(told & {ARMOUR, ARMOUR_DIE})
    if name in ("roster", "casualty"):
        return True
    return name != "overrule" and bool(told & {QUALITY, ARMOUR, ARMOUR_DIE, FIGURES})
