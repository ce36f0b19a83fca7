import json

import pytest
from support.program import Table, ruling, run

from referee.games.asl.charts import brief
from rulesets.asl import chart
from rulesets.asl.handling import Handling
from rulesets.asl.pieces.counters import every_counter
from rulesets.asl.pieces.dates import DATE
from rulesets.asl.pieces.nations import NATION, NATIONS, OWNER
from rulesets.asl.use.conditions import NIGHT, WINTER


def found(line, key):
    return json.loads(run(f"{line} --json").out)[key]


@pytest.mark.parametrize(
    ("query", "references"),
    [
        ("A21.13", ["A21.13"]),
        ("a 21.1", ["A21.1"]),
        ("21.22", ["A21.22"]),
        ("A21", ["A21.1", "A21.11", "A21.12", "A21.13", "A21.2", "A21.21", "A21.22"]),
        ("bog", ["A21.22", "D8.2", "D8.3"]),
        ("medic", ["p.39"]),
        ("page 36", ["p.36"]),
        ("house rule 3", ["house 3"]),
        ("Sustained Fire", ["A9.3"]),
        ("capture-drm", ["A20.22"]),
    ],
)
def test_a_rule_by_number_or_word(query, references):
    assert [rule["reference"] for rule in found(f"rule {query}", "rules")] == references


def test_a_rule_comes_with_our_reading_and_its_neighbours():
    assert "Our reading: Half MP" in run("rule bog").said
    assert "See also: A21.21 Temporary driver" in run("rule bog").said
    assert (run("rule boggg").code, run("rule Z99").code) == (2, 2)


def test_a_short_list_of_counters_has_their_other_values():
    assert "range 3-20; 4PP" in run("counter rus 50 mtr").said
    assert "hull AF 18 front, 6 side; turret AF 14 front, 6 side" in run("counter ger panther").said
    assert "hull AF" not in run("counter ger tank").said


@pytest.mark.parametrize(
    ("question", "names"),
    [
        ("what's the min range on that mortar", ["50* MTR"]),
        ("how much front armor does a german panther have", ["PzKpfw VD", "PzKpfw VG"]),
        ("how many MP does a captured T-34 M41 have", ["T-34 M41"]),
        ("T-34 M41 stats", ["T-34 M41"]),
    ],
)
def test_a_question_about_printed_values_finds_the_counter(question, names):
    table = Table(in_memory=True)
    table.data("ger 467 fires rus 50 mtr at squad range 5")
    assert [counter["name"] for counter in table.data(question)["counters"]] == names


def test_a_question_about_a_rule_finds_it():
    assert [rule["reference"] for rule in found("what does A21.11 say", "rules")] == ["A21.11"]
    assert "A21.12" in [rule["reference"] for rule in found("whats the penalty for captured stuff", "rules")]


def test_a_counter_shows_printed_beside_captured():
    assert "German 7.5cm PaK 40 (75L) B12 ROF2 B10 X12 ROF1 +2r B8 X12 +4r" in run("counter pak 40").said
    assert "B10 X12 +2r 16 red MP B8 X12 +4r 8 MP" in run("counter rus t-34/85").said
    assert len(found("counter rus t-34", "counters")) == 4
    assert run("counter pak 40 sustained").code == run("counter").code == run("counter rus tiger").code == 2


def test_a_chart_is_made_of_rulings():
    rows = {row["name"]: row["users"] for row in found("chart finn rus --date 1939-12", "counters")}
    assert list(rows["LMG"]) == ["Crew", "Squad, HS", "Hero", "Two SMC", "Leader"]
    assert rows["45mm PTP obr. 32"]["Squad, HS"]["values"] == ruling("capture finn squad rus 45L")["values"]
    assert [rows[name]["Crew"]["values"]["breakdown"] for name in ("LMG", "MMG")] == [9, 11]
    assert "Romanian, where it matters" in run("chart axis-minor ger").said
    assert run("chart rus").code == run("chart rus germn").code == run("chart ger partisan").code == 2


def test_a_chart_to_print(tmp_path):
    assert run(["chart", "japanese", "chinese", "--html", str(page := tmp_path / "sheet.html")]).code == 0
    assert "<th>45* MTR(i) &lt;41</th><td>B11 ROF2</td><td>B9 X11 ROF1 +2r</td>" in page.read_text("utf-8")


def shown_by(ruled):
    """A ruling's values, as a chart's cell holds them."""
    return Handling(*map(ruled.values.get, Handling._fields)) if ruled.allowed else None


def check_against_rulings(listed):
    for counter, row in zip(listed.counters, chart.figures(listed).rows, strict=True):
        whole = chart.rulings(listed, counter).values()
        assert list(map(brief, row)) == [brief(shown_by(ruled)) for ruled in whole], counter.title


def test_every_counter_is_listed_with_the_numbers_of_its_ruling():
    check_against_rulings(chart.captured(every_counter()))


@pytest.mark.parametrize("user", NATIONS)
def test_a_chart_has_the_numbers_of_its_rulings(user):
    place = list(NATIONS).index(user)
    scenarios = [{}, {DATE: (1941, 2), WINTER: True}, {DATE: (1944, 8), NIGHT: True}]
    for owner in (user, "German", list(NATIONS)[(place * 5 + 1) % len(NATIONS)]):
        check_against_rulings(chart.of_owner({NATION: user, OWNER: owner} | scenarios[(place + len(owner)) % 3]))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what's the impact of a gauss rifle?", "Gauss rifle: firepower 2, impact d12"),
        ("firepower of a SAW", "SAW: firepower d8, impact d10"),
        ("range bands for green troops", 'Green: quality d6, and range bands of 6"'),
        ("armour die for light power armor", "Light power: armour d10"),
        ("whats the penalty for non qualified use", "A21.13"),
        ("whats heavy power armor", "Heavy power: armour d12"),
        ("what's the B# on a russian mmg", "Russian MMG B11 ROF2"),
        ("what happens when a captured weapon malfunctions", "A9.7"),
        ("what are red to hit numbers", "A21.12"),
        ("how do I recover a weapon?", "A4.44"),
        ("how do i destroy the gun so he cant get it back", "A9.73"),
        ("what's the breakdown number on a captured mg", "A21.11 Captured equipment"),
        ("odds of breaking it?", "14% malfunction"),
    ],
)
def test_a_question_that_is_no_ruling_is_looked_up(question, answer):
    say = Table(in_memory=True)
    say("ger 467 rus hmg")
    assert answer in say(question)


def test_help_on_a_game_lists_its_own_commands():
    assert "reorganise" in run("help stargrunt").said
    assert "seize" in run("help asl").said
    assert "seize" not in run("help stargrunt").said
