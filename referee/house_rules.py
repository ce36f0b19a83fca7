"""The readings switched and the waivers recorded for a whole game."""

from referee.games import TOPICS
from referee.store import Entry, Game, Thing
from rulesets.house import GAME_HOUSE, HOUSE, write_switch
from rulesets.questions import BadInput, Facts, squash
from rulesets.topic import Topic

WAIVE = ("waive", "waived", "waiver")
WITHDRAW = ("unwaive", "captured")


def standing(game: Game, topic: Topic) -> Facts:
    """The game's house rules, as facts."""
    rules = [thing.words for thing in game.things("house")]
    switches = tuple(switch for kind, *words in rules if kind == "reading" for switch in HOUSE.read(words[0]))
    facts: Facts = {GAME_HOUSE: switches}
    if TOPICS[topic.name] == "asl" and (waivers := [words for kind, *words in rules if kind == "waiver"]):
        from rulesets.asl.nations import NATIONS
        from rulesets.asl.whose import WAIVERS, Waiver

        facts[WAIVERS] = tuple(Waiver(NATIONS.get(user), NATIONS.get(owner), name) for user, owner, name in waivers)
    return facts


def change(game: Game, line: str, words: list[str]) -> str:
    """Record what `game house` was told, and say what that was."""
    verbs = [word for word in words if squash(word) in (*WAIVE, *WITHDRAW)]
    if verbs:
        things = [_waiver([word for word in words if word not in verbs])]
    else:
        switches = [HOUSE.read(text)[0] for text in (words if all("=" in w for w in words) else [" ".join(words)])]
        if len(set(switches)) > len(dict(switches)):
            raise BadInput("That switches one reading both on and off. Keep one.")
        texts = {name: write_switch((name, on)) for name, on in switches}
        things = [Thing(name, "house", ["reading", text], {"verdict": text}) for name, text in texts.items()]
    said = "; ".join(thing.summary["verdict"] for thing in things)
    replaced = [("house", thing.tag) for thing in things]
    if verbs and squash(verbs[0]) in WITHDRAW:
        if not game.things(*replaced[0]):
            raise BadInput("This game has no such waiver. See them with: referee game house")
        said, things = f"Withdrawn: {said}", []
    game.keep(Entry(line, "", "house", [], {"verdict": said}), things, [], replaced)
    return said


def _waiver(words: list[str]) -> Thing:
    from referee.cli import parse
    from rulesets.asl import names
    from rulesets.asl.equipment import EQUIPMENT
    from rulesets.asl.nations import NATION, OWNER

    request = parse("capture", words)
    user, owner, name = (request.facts.get(question) for question in (NATION, OWNER, EQUIPMENT))
    if request.unused or request.facts.keys() - {NATION, OWNER, EQUIPMENT} or not name:
        raise BadInput("A waiver takes a user's nationality and a counter, as in: game house waive brit italian 75/27")
    if not (found := names.find(name, owner)):
        raise BadInput(f"No {owner.name + ' ' if owner else ''}counter is called '{name}'. Look it up with counter.")
    what = found[0].title if len(found) == 1 else f"{owner.name if owner else 'any'} {name} ({len(found)} counters)"
    text = f"waived for {user.name + ' units' if user else 'any user'}: {what}"
    return Thing(
        text.lower(),
        "house",
        ["waiver", user.name if user else "", owner.name if owner else "", name],
        {"verdict": text},
    )
