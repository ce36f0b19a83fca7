"""What holds after any run of lines at the table."""

import os
import tempfile
from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from support.program import Table

from referee.commands.rulings import as_typed

SQUADS = {
    "red1": ("regular/2 5 advanced-rifle partial-light saw gms/p medic", 5, ["gms/p", "saw"]),
    "blue1": ("green/3 3 low-tech-rifle battledress plasma low motivation", 3, ["plasma"]),
    "hq": ("veteran/1 4 gauss-rifle light-power gauss-saw", 4, ["gauss-saw"]),
}
SQUAD_LINES = [
    *("{} reorganises", "{} reorganises soft auto", "{} confidence auto", "{} removes suppression auto"),
    *("{} new leader auto", "{} goes in position auto", "hq rallies {} auto", "{} suppression 0", "{} is steady"),
    *("{} figure 2 killed", "{} figure 3 wounded", "{} fires at vehicle armour 1 ecm basic range 5 auto"),
    *("{}: auto", "{}: saw 8 v 4", "{}: leader wounded", "{} evacuates auto"),
]
PIECES = [
    "ger 467 rus 45L",
    "rus 447 9-1 ger hmg",
    "us 346 ger StuG IIIG",
    "ger crew rus zis-3",
    "ger 467 takes rus mmg",
]
FOLLOW_UPS = [
    *("at squad in woods range 5", "at rus T-34 M41 side 4 hexes", "again", "intensive", "pinned", "not pinned", "+1"),
    *(
        "moving",
        "crew",
        "heat",
        "cmg",
        "start 6",
        "working",
        "new target",
        "fire it",
        "afph",
        "auto",
        "6 6",
        "1 2",
        "3",
    ),
    *("zzyzx", "range 9999", "7 7 7"),
]
tags = st.sampled_from(sorted(SQUADS))
seeds = st.integers(0, 999)


class Game(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        os.environ["REFEREE_HOME"] = self.folder.name
        self.table = Table()
        self.history = []

    def teardown(self):
        self.folder.cleanup()

    def stored(self):
        with self.table.sitting.looking() as game:
            return [game.things(kind) for kind in ("piece", "squad", "action")], len(game.log())

    def type(self, line):
        before = self.stored()
        answer = self.table.data(line)
        if "error" in answer:
            assert self.stored() == before, "a refused line changes nothing"
        else:
            self.history.append(before)
        return answer

    @precondition(lambda self: self.history)
    @rule()
    def undo_is_exact(self):
        self.table("undo")
        assert self.stored() == self.history.pop()

    @rule()
    def reopening_changes_nothing(self):
        before = self.table.data("status"), self.stored()
        self.table = Table()
        assert (self.table.data("status"), self.stored()) == before

    def echo(self):
        with self.table.sitting.looking() as game:
            [entry] = game.log(1)
        return as_typed(entry.words, entry.tag, self.table.sitting)


class Pieces(Game):
    @rule(tag=st.sampled_from(["", "a1: ", "b2: "]), piece=st.sampled_from(PIECES))
    def name_a_piece(self, tag, piece):
        self.type(tag + piece)

    @rule(lines=st.lists(st.sampled_from(FOLLOW_UPS), min_size=1, max_size=3), seed=seeds)
    def follow_up(self, lines, seed):
        for line in lines:
            if "error" not in (given := self.type(f"{line} --seed {seed}")):
                again = Table(in_memory=True).data(self.echo())
                assert (again.get("allowed"), again.get("values")) == (given["allowed"], given["values"]), self.echo()


class Squads(Game):
    @initialize()
    def muster(self):
        for tag, (roster, _, _) in SQUADS.items():
            self.table(f"roster {tag} {roster}")

    def squads(self):
        return self.table.data("status")["squads"]

    @rule(firer=tags, enemy=tags, dice=st.sampled_from(["auto", "auto", "roll auto", ""]), seed=seeds)
    def fire(self, firer, enemy, dice, seed):
        before = self.squads()
        given = self.type(f"{firer} fires at {enemy} range 4 {dice} --seed {seed}")
        if not given.get("allowed"):
            return
        fit = [figure for figure in before[firer]["figures"] if figure["state"] == "fit"]
        riflemen = sum(int(word) for word in given["understood"].partition(" x ")[0].split()[-1:] if word.isdecimal())
        assert fit and riflemen <= sum(not figure["weapon"] or figure["rounds"] == 0 for figure in fit)
        dead = {figure["number"] for figure in before[enemy]["figures"] if figure["state"] in ("dead", "killed")}
        assert not dead & {number for fate in ("wounded", "dead", "killed") for number in given["values"].get(fate, ())}
        echo, after = self.echo(), self.squads()
        self.table("undo")
        assert (self.table.data(echo)["values"], self.squads()) == (given["values"], after)

    @rule(tag=tags, line=st.sampled_from(SQUAD_LINES), seed=seeds)
    def act(self, tag, line, seed):
        self.type(f"{line.format(tag)} --seed {seed}")

    @invariant()
    def figures_and_weapons_are_conserved(self):
        for tag, squad in self.squads().items():
            _, size, weapons = SQUADS[tag]
            assert [figure["number"] for figure in squad["figures"]] == list(range(1, size + 1))
            assert Counter(squad["weapons"] + squad["down"] + squad["unmanned"] + squad["lost"]) == Counter(weapons)
            assert all(figure["state"] == "fit" for figure in squad["figures"] if figure["weapon_state"] == "in-action")
            assert 0 <= squad["suppression"] <= 3


TestPieces, TestSquads = Pieces.TestCase, Squads.TestCase
TestPieces.settings = TestSquads.settings = settings(max_examples=15, stateful_step_count=20)
