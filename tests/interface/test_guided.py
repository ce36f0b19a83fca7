"""The prompts and the open table, through a pty."""

import json

import pytest
from support.program import ruling, run
from support.screen import CTRL_C, CTRL_D, DOWN, ENTER, ESCAPE, TAB, UP, Screen


def assert_command_repeats_it(screen):
    shown = "".join(row.ljust(screen.screen.columns) for row in screen.rows())
    command = shown.rpartition("Command: ")[2].partition("  ")[0].removeprefix("referee ")
    assert ruling(command)["verdict"] in " ".join(" ".join(screen.rows()).replace("│", " ").split())


@pytest.mark.parametrize("columns", [80, 40])
def test_a_captured_mg_takes_five_prompts(columns):
    with Screen(columns=columns) as screen:
        screen.sees("ASL: use equipment").press(DOWN).sees("> capture").press(ENTER)
        screen.answer("nationality", "rus").answer("Which unit?", "")
        screen.sees("Which counter?").press("hmg").sees("German HMG").press(DOWN).sees("? german HMG").press(ENTER)
        screen.answer("Anything unusual?", "").sees("Can fire: B10 X12, ROF 2", "Command:").at_prompt()
        assert_command_repeats_it(screen)


def test_a_guns_shot_from_first_word_to_last_die():
    with Screen("capture") as screen:
        screen.answer("nationality", "").answer("Which unit?", "").answer("Which counter?", "rus 45L")
        screen.answer("Work out the shot", "shot").answer("range in hexes", "8").answer("the target?", "infantry")
        screen.answer("Cover: woods", "stone").sees("Only an improbable hit")
        screen.answer("Roll To Hit DR:", "1 1").answer("Roll further dr:", "3").sees("DR 2: hit, no breakdown")
        screen.answer("Roll IFT DR:", "1 3").sees("IFT DR 4: 1MC")
        assert screen.exit_code() == 0
        assert_command_repeats_it(screen)


def test_a_volley_from_first_word_to_last_die():
    with Screen("fire") as screen:
        screen.answer("quality", "").answer("How many", "5").answer("small arms?", "").answer("inches", "8")
        screen.answer("armour", "partial").answer("Anything unusual?", "").sees("53% effective")
        screen.answer("Roll d8 d10:", "9 5").sees("A d8 has no 9").answer("Roll d8 d10:", "3 5")
        screen.answer("Roll range d4:", "2").answer("Roll 2 x d10 v d6:", "6v5 1v2").answer("How many figures", "6")
        screen.answer("who:", "2").answer("figure 2 carry?", "SAW").answer("Roll treatment d6:", "1")
        screen.answer("Roll weapon d6:", "4").sees("Dead; SAW recovered", "Figure 3 takes the SAW")
        assert screen.exit_code() == 0
        assert_command_repeats_it(screen)


def test_a_casualty_from_the_impact_roll():
    with Screen("casualty") as screen:
        screen.answer("carry?", "").answer("happened", "Hit").answer("impact die?", "d10").answer("wear?", "partial")
        screen.answer("Anything unusual?", "").sees("61% weapon in action")
        screen.answer("Roll impact d10:", "8 v 4").sees("Wounded; SAW down").answer("Roll treatment d6:", "")
        assert screen.exit_code() == 0
        assert_command_repeats_it(screen)


def test_a_seizure_with_an_escort():
    with Screen("seize") as screen:
        screen.answer("nationality", "rus").answer("Which unit?", "").answer("Which counter?", "pz4h")
        screen.answer("Abandoned?", "").answer("enemy squad", "squad").sees("needs a DR of 5 or less")
        screen.answer("Roll DR:", "2,3").sees("DR 5: captured").answer("Use it now?", "").sees("Can fire: B8 X12")
        screen.answer("Roll To Hit DR:", "")
        assert screen.exit_code() == 0


def test_a_command_asks_for_just_what_is_missing():
    with Screen("capture rus crew ger PzIVH") as screen:
        screen.answer("Which kind of crew?", "veh").sees("13 red MP")
        assert screen.exit_code() == 0
        assert_command_repeats_it(screen)


def test_escape_goes_back_one_question_and_ctrl_c_leaves():
    with Screen("capture") as screen:
        screen.answer("nationality", "").answer("Which unit?", "hero").sees("Which counter?").press(ESCAPE)
        screen.answer("» a squad", "crew").answer("Which counter?", "rus 45L").answer("Anything unusual?", "")
        screen.sees("German infantry crew", "Roll To Hit DR:").press(CTRL_C)
        assert screen.exit_code() == 130


def test_a_prompt_never_guesses():
    with Screen("capture") as screen:
        screen.answer("nationality", "zzz").sees("Nothing matches 'zzz'").press("finn" + ENTER).sees("unit? Finnish")
        screen.answer("Which unit?", "").answer("Which counter?", "zzz").sees("Unknown word 'zzz'")


def test_a_prompt_is_never_a_trap():
    with Screen() as screen:
        screen.at_prompt().press("fire" + ENTER).answer("quality", "").answer("How many", "status")
        screen.sees("Nothing is on the table").answer("How many", "help").sees("cancel drops")
        screen.answer("How many", "undo").answer("» Regular", "cancel").at_prompt()
        screen.press("capture" + ENTER).answer("nationality", "quit")
        assert screen.exit_code() == 0


def test_a_roster_and_its_volley_are_guided():
    run("roster blue1 green/3 6 low-tech-rifle battledress")
    with Screen() as screen:
        screen.at_prompt().press("roster" + ENTER).answer("tag?", "red1").answer("quality", "").answer("leadership", "")
        screen.answer("How many", "8").answer("small arms?", "").answer("wear?", "").answer("unusual?", "saw")
        screen.sees("SAW #2").at_prompt().press("fire" + ENTER).answer("Who fires?", "red1").answer("fire at?", "blue1")
        screen.answer("inches", "9").answer("unusual?", "soft").sees("Roll d8 + d12 + d8 against the target's d8")


def test_a_pasted_block_is_a_script():
    with Screen() as screen:
        screen.line(
            "\x1b[200~# Turn 1\nmg: rus 447 ger hmg\n\nger pak 40\nmg: 6 5\x1b[201~", "Which unit? Add", "DR 11"
        )


def test_json_never_prompts():
    with Screen("capture ger pak 40 --json") as screen:
        assert screen.exit_code() == 2
        assert "Which unit? Add squad" in screen.text


def test_reorganise_asks_for_each_roll():
    run("casualty saw wounded --tag red2")
    with Screen("reorganise") as screen:
        screen.answer("Which squad?", "").answer("treatment d6:", "2").answer("weapon d6:", "4").sees("SAW recovered")
        assert screen.exit_code() == 0
    assert json.loads(run("game status --json").out)["live"] == []


def test_the_dialogue_of_the_manual():
    with Screen() as screen:
        screen.line("ger 467 rus 45L", "Can fire: B8 X12, ROF 1, red To Hit +4")
        screen.line("2 6", "DR 8: malfunction, ROF lost")
        screen.line("intensive", "B6 X12, no ROF, red To Hit +6")
        screen.line("crew", "German crew, Russian 45mm", "B8 X12, no ROF, red To Hit +4")
        screen.line("red2: saw 8 v 4", "Wounded; SAW down")
        screen.line("red2: reorganise medic", "red2 treatment d6>").line("1", "red2 weapon d6>")
        screen.line("4", "Dead; SAW recovered").line("undo", "Took back: 4", "red2 weapon d6>")
        screen.press(CTRL_D)
        assert screen.exit_code() == 0


def test_a_mistake_or_ctrl_c_costs_the_line_and_no_more():
    with Screen() as screen:
        screen.line("rus 447 ger hmg", "B10").line("sustaned", "Did you mean sustained?")
        screen.press("half a line").sees("half a line").press(CTRL_C).at_prompt()
        screen.press("seize" + ENTER).sees("nationality").press(CTRL_C).at_prompt()
        screen.press("susta" + TAB).sees("> sustained").press(ENTER).sees("B8 X12, no ROF")


def test_a_game_of_three_squads_closed_and_reopened():
    with Screen() as screen:
        screen.line("red: saw 8 v 4", "SAW down").line("blue: plasma two-wounds", "Dead; plasma gun down")
        screen.line("green: regular 5 advanced-rifle partial-light range 8 6 figures gunner 2=gms/p", "green d8 d10>")
        screen.line("red: rifleman wounded", "Trooper").line("green: 3 5 2", "2 hits")
        screen.line("blue: saw killed", "SAW lost").line("green: 6v5 9v2", "1 wound and 1 kill")
        screen.line("2 4", "figure 2 wounded, figure 4 killed", "GMS/P down")
        screen.line("red: reorganise free 0", "Treat the wounded").line("2", "Dead; SAW down")
        screen.press("quit" + ENTER)
        assert screen.exit_code() == 0
    with Screen() as screen:
        screen.sees("red treatment d6>").line("status", "plasma gun down", "GMS/P #2 down", "SAW down")
        screen.line("blue: reorganise", "blue weapon d6>").line("red: 6", "Back in action")
        screen.line("green: reorganise medic soft", "green treatment d6>").line("blue: 3", "plasma gun damaged")
        screen.line("green: 2", "Stabilised; GMS/P recovered")
        screen.line("red: 5", "Dead; SAW recovered", "Swap an uninjured rifleman for the SAW")
        screen.line("status", "SAW lost").press(UP).sees("> status")
