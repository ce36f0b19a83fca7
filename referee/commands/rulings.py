"""A line becomes a request, is ruled with what is on the table, is kept, and is shown.

What only some lines need (prompts, the store, Rich) is imported where it is used, for a quick cold start.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from referee.commands.sitting import Sitting
from referee.commands.talk.dice import check_dice
from referee.errors import GameError, Guess
from referee.games import fronts, house
from referee.games.request import MORE_WORDS, Request, Seat, Start
from referee.games.topics import COMMANDS, game_of
from referee.kept.things import Entry, Table, Thing
from referee.parse.dice import rule_with_dice
from referee.parse.english import is_about_a_known_thing, what_is_asked
from referee.parse.line import Line, read_line
from referee.parse.text import folded, label, normal
from referee.parse.words import Said
from referee.record import Record, print_json, record
from rulesets.house import HOUSE
from rulesets.questions import BadInput, Context, Facts, Roll, only, without
from rulesets.ruling import Ruling
from rulesets.situation import ROLL_ALL, Choice, Missing

if TYPE_CHECKING:
    from referee.commands.guide import Guide
    from referee.kept.store import Game


class Ruled(NamedTuple):
    ruling: Ruling
    record: Record
    words: list[str]  # the line that gives it
    things: list[Thing]
    follows: Record | None  # the ruling that it goes on from


class Turn:
    """One line's ruling, with any prompts that it takes."""

    def __init__(self, sitting: Sitting, args: list[str], show_status: Callable[[], object] = lambda: None) -> None:
        self.sitting = sitting
        self.line = read_line(args, COMMANDS, fronts.is_no_tag)
        self.json = self.line.json or sitting.json
        self.asking = sitting.can_ask and not self.json
        self.show_status = show_status
        self.prompted = False
        self.without_game = False

    def take(self) -> None:
        request = self._request()
        self._check_question(request)
        ruled = self._settled(request)
        goes_on = request.guided or request.asks_for_dice
        # The open table's own prompt asks for each roll. A guided command goes on to do so.
        while self.asking and not self.sitting.is_open and goes_on:
            self.line = self.line._replace(seed=self.line.seed + 100)
            if more := self._more(request, ruled.ruling):
                facts = more.facts if request.tag is not None else ruled.ruling.facts | more.facts
                request = request._replace(said=more._replace(facts=facts), afresh=False, guided=False)
                ruled = self._settled(request, ruled.record)
            elif sequel := self._sequel(request, ruled.ruling):
                request, ruled = sequel, self._settled(sequel)
            else:
                return

    def amend(self, entry: int) -> None:
        """The line takes the place of the game's last entry. If it cannot be ruled on, that stands."""
        with self.sitting.keeping() as game:
            if [undone.id for undone in game.undo(1)] != [entry]:
                raise BadInput("Another command has changed the game since that line. See status.")
            request = fronts.read(self.line, Seat(game, True, game.latest("action")))
            ruled = self._kept(request, game)
            in_hand = game.latest("action")
        self.sitting.in_hand = in_hand
        self._show(request, ruled)

    def _check_question(self, request: Request) -> None:
        """Asking whether a thing is so does not make it so."""
        if request.tag is None or request.afresh or not (asked := what_is_asked(self.line.words, [request.tag])):
            return
        with self.sitting.looking() as table:
            action, start = table.thing("action", request.tag), _facts(request, table)[0]
        is_tagged = bool(request.tag)
        if action and (is_tagged or start.follows or is_about_a_known_thing(asked)):
            line = " ".join([f"{self.line.tag}:" if self.line.tag else "", *asked]).strip(" ?")
            raise Guess(f"As it stands: {action.data['understood']}. Say why for more, or yes to make it so.", line)

    def _sequel(self, request: Request, ruling: Ruling) -> Request | None:
        if not (sequel := fronts.front(game_of(request.topic.name)).sequel(request, ruling)):
            return None
        prompt, next_request = sequel
        choices = [Choice("Yes", "yes", {MORE_WORDS: "yes"}), Choice("No", "no", {})]
        return next_request if self._guide().ask(Missing(MORE_WORDS, choices, prompt)) else None

    def _guide(self) -> "Guide":
        from referee.commands.guide import Guide

        self.prompted = True
        return Guide(self.line.seed, self.show_status)

    def _request(self) -> Request:
        guided = not (self.line.words or self.line.tag)
        while True:
            try:
                request = self.read()
            except Missing as missing:
                if not (self.asking and missing.question is MORE_WORDS):
                    raise
                if not (answer := self._guide().ask(missing)):
                    raise KeyboardInterrupt from None
                self.line = _with_words(self.line, answer[MORE_WORDS], is_tag=not missing.choices)
            else:
                return request._replace(guided=guided and self.asking and not request.asks_for_dice)

    def read(self) -> Request:
        sitting = self.sitting
        try:
            with sitting.looking() as table:
                self._check_dice(table, self.line.only_dice)
                in_hand = None if sitting.has_moved_on else sitting.in_hand
                seat = Seat(table, sitting.is_open, in_hand, self.asking, sitting.just_refused)
                request = fronts.read(self.line, seat)
                only_dice = request.only_dice or request.said.facts.keys() == {ROLL_ALL}
                self._check_dice(table, only_dice and not self._names_its_subject(request))
        except GameError as error:
            if sitting.is_open or self.line.tag:
                raise
            try:
                request = fronts.read(self.line, Seat(Table()))
            except BadInput:
                raise error from None
            sitting.warn(f"{error} This ruling is without that game's house rules.")
            self.without_game = True
        if HOUSE in request.said.facts:
            request.said.facts[HOUSE] = house.checked(request.said.facts[HOUSE])
        afresh = request.afresh or (sitting.has_moved_on and not request.tag)
        return request._replace(afresh=afresh, answers=sitting.answers or None)

    def follows_on(self) -> bool:
        """Whether the line goes on from the ruling in hand, and does not say so."""
        request, in_hand = self.read(), self.sitting.in_hand
        with self.sitting.looking() as table:
            follows = bool(in_hand and request.tag and request.tag == in_hand.tag) or _facts(request, table)[0].follows
        return follows and not (request.names_only_rolls or self._names_its_subject(request))

    def _names_its_subject(self, request: Request) -> bool:
        named = [folded(normal(word)).rstrip(",.?!").removesuffix("'s") for word in self.line.words]
        return bool(self.line.command or self.line.tag or request.other) or request.tag in named

    def _check_dice(self, table: Table, only_dice: bool) -> None:
        if only_dice:
            check_dice(self.line, self.sitting, table)

    def _settled(self, request: Request, shown: Record | None = None) -> Ruled:
        try:
            ruled = None if request.guided else self._ruled(request)
        except Missing:
            if not self.asking:
                raise
            ruled = None
        if not ruled:
            with self.sitting.looking() as table:
                _, facts = _facts(request, table)
            answers = self._guide().answers(request.topic, facts, request.guided)
            request = request._replace(answers=(request.answers or {}) | answers)
            ruled = self._ruled(request)
        self._show(request, ruled._replace(follows=shown or ruled.follows))
        return ruled

    def _ruled(self, request: Request) -> Ruled:
        """It is kept before it is shown, so that a ruling that was seen is never lost."""
        sitting, seed = self.sitting, self.line.seed
        if self.without_game:
            return _rule(request, Table(), seed)
        if request.tag is None or not sitting.has_game():
            # A refused line must not so much as make the game's file.
            with sitting.looking() as table:
                ruled = _rule(request, table, seed)
            if request.tag is None:
                return ruled
        with sitting.keeping() as game:
            self._check_dice(game, self.line.only_dice)
            ruled = self._kept(request, game)
            in_hand = game.thing("action", request.tag)
        sitting.in_hand = in_hand if sitting.is_open else None
        return ruled

    def _kept(self, request: Request, game: "Game") -> Ruled:
        ruled = _rule(request, game, self.line.seed)
        typed = " ".join(ruled.words) if self.prompted else self.sitting.line
        game.keep(Entry(typed, request.tag or "", request.topic.name, ruled.words, ruled.record), ruled.things)
        return ruled

    def _more(self, request: Request, ruling: Ruling) -> Said | None:
        """The next dice, or a fact that takes the ruling further."""
        if ruling.wanted:
            answer = self._guide().ask(ruling.wanted, request.topic, ruling.facts)
            return Said(answer) if answer else None
        dice = self._guide().dice(request.topic, ruling) if ruling.pending else ()
        return Said({}, dice=dice) if dice else None

    def _show(self, request: Request, ruled: Ruled) -> None:
        if self.json:
            print_json(ruled.record)
            return
        from referee.screen.rows import View, worn_out
        from referee.screen.ruling import show

        sitting = self.sitting
        follows = ruled.follows if sitting.is_open or self.prompted else None
        if follows and sitting.just_refused:
            follows = follows | {"understood": ""}  # so that it says again which ruling it goes on from
        view = View(follows, frozenset(sitting.seen), flags=not sitting.is_open)
        command = as_typed(ruled.words, request.tag, sitting) if self.prompted else ""
        show(ruled.record, request.topic, request.tag or "", view, command)
        sitting.seen |= worn_out(ruled.record, request.topic, fronts.front(game_of(request.topic.name)).SAID_ONCE)


def as_typed(words: list[str], tag: str | None, sitting: Sitting) -> str:
    tag = None if tag in words else tag
    if sitting.is_open:
        line = " ".join(word.removeprefix("--") for word in words)
        return f"{tag}: {line}" if tag else line
    import shlex

    return shlex.join(["referee", *words, *(["--tag", tag] if tag else [])])


def _with_words(line: Line, answer: str, is_tag: bool) -> Line:
    if is_tag or answer.endswith(":"):
        return line._replace(tag=label(answer.removesuffix(":"), "tag"))
    return line._replace(words=[*line.words, *answer.split()])


def _facts(request: Request, table: Table) -> tuple[Start, Facts]:
    game = game_of(request.topic.name)
    start, standing = fronts.front(game).begin(request, table), house.standing(table, game)
    for question in request.said.withdrawn:
        if question in standing:
            raise BadInput(f"The scenario sets {question.name}. Change it with: game scenario no {question.name}")
    start = start._replace(facts=start.facts | (request.answers or {}))
    return start, standing | start.facts


def _rule(request: Request, table: Table, seed: int) -> Ruled:
    front, said = fronts.front(game_of(request.topic.name)), request.said
    start, facts = _facts(request, table)
    ruling = rule_with_dice(request.topic, facts, said.dice, seed)
    words = front.spell(request, ruling)
    # Only what this line said is reported as having no bearing, and what stands in the game is not stored again.
    # A "no" may have come before the rule reached a fact, so it reports only dice.
    reported = [question for question in said.facts if ruling.allowed or isinstance(question, Roll)]
    ruling.unused = only(ruling.unused, *reported)
    from_game = [q for q in ruling.facts if q not in start.facts and (q in facts or isinstance(q, Context))]
    ruling.facts = without(ruling.facts, *from_game)
    data = record(ruling)
    data["unused"] += said.elsewhere
    if request.tag is None:
        return Ruled(ruling, data, words, [], None)
    last = table.thing("action", request.tag) if start.follows else None
    entry = table.entry(last.entry) if last else None
    follows = entry.ruling if entry and entry.topic == ruling.topic else None
    return Ruled(ruling, data, words, front.leave(request, start, ruling, table), follows)
