"""Lines at the open table: what a follow-up keeps, and what it starts afresh."""

import json

import pytest
from support.program import Table, run


def live():
    return [(t["tag"], t["understood"], t["verdict"]) for t in json.loads(run("game status --json").out)["live"]]


def test_a_word_adds_to_the_last_ruling_and_not_takes_it_away(say):
    say("rus crew ger pak 40")
    assert "red To Hit +4" in say("pinned")
    assert "ROF 1, red To Hit +2" in say("not pinned")
    assert "Hits on 6 or less" in say("range: 7 vs vehicle")
    assert "Hits on 7 or less" in say("-1")
    assert "Can fire" in say("no range")


def test_a_shot_spends_its_dice_but_keeps_the_weapons_state(say):
    say("gun: ger vehicle-crew rus IS-2m")
    assert "DR 9: Low Ammo" in say("4 5")
    assert live() == [("gun", "German vehicle crew, Russian IS-2m: captured", live()[0][2])]
    assert live()[0][2].startswith("Can fire: B8 X11")
    assert "DR 8: malfunction" in say("4 4")
    assert "no bearing here: roll 2,2" in say("2 2")
    assert "No roll is waiting for bare dice. It cannot be repaired" in say("2 2")
    assert live()[0][2].startswith("Malfunctioned")


def test_naming_a_tagged_weapon_again_does_not_mend_it(say):
    say("gun: ger 467 rus 45L 4 4")
    assert say("gun: ger crew rus 45l").startswith("Malfunctioned")
    assert say("ger crew rus 45L").startswith("Can fire")
    assert say("gun: ger crew rus 45LL").startswith("Can fire")


def test_each_weapon_of_a_vehicle_keeps_its_own_state(say):
    say("tank: ger vehicle-crew ger PzIVH cmg roll 6 6")
    assert say("cmg").startswith("Malfunctioned")
    assert say("ma").startswith("Can fire: B12, ROF 1, To Hit +0; CMG malfunctioned")
    assert say("cmg --repair 1").startswith("Repaired")
    assert "malfunctioned" not in say("ma")


def test_repair_and_removal(say):
    say("mg: ger 467 ger mmg sustained")
    say("5 5")
    assert "33% repaired" in say("repair")
    assert "Not repaired" in say("3")
    assert "Repaired" in say("repair 2")
    assert live()[0][2] == "Can fire: B12, ROF 2"
    say("sustained roll 6 6")
    assert live() == []
    assert "The weapon is gone" in say("mg:")


def test_a_refused_fire_mode_does_not_stick(say):
    say("rus 447 ger hmg")
    assert "No Intensive Fire" in say("intensive")
    assert "keeps ROF" in say("roll 1 2")


def test_other_equipment_stays_in_the_same_hands_with_no_conditions(say):
    say("rus 426 ger hmg sustained")
    assert "Can fire: B9 X12, ROF 1 Russian 4-2-6 squad, German MMG" in say("ger mmg")
    assert "Can fire: B10 X12, ROF 1 Russian squad" in say("elite")


def test_a_seizure_leads_on_to_the_vehicles_numbers(say):
    assert "with no roll" in say("rus squad ger PzIVH abandoned")
    assert "DR 4: captured" in say("escort squad roll 2 2")
    assert "6.5 MP" in say("capture hs")
    assert "start dr or the shot" in say("4")
    assert "it stalls" in say("start 4")


def test_a_stray_word_is_reported_and_changes_nothing(say):
    say("rus 447 ger hmg")
    assert "no bearing here: medic" in say("medic")


def test_the_echo_keeps_dice_that_were_refused(say):
    say("rus hero ger PzIVH ce roll 3,3")
    assert say("why").endswith("ce roll 3,3")


def test_tags_ignore_case_and_keep_apart(say):
    say("Red 2: saw wounded")
    say("blue: saw wounded")
    assert "red 2: Gunner" in say("RED  2: 3")
    assert [tag for tag, *_ in live()] == ["blue"]


def test_a_second_casualty_is_another_man_and_a_later_step_is_the_same_one(say):
    for line in ("saw wounded", "plasma 5 v 4", "saw wounded", "plasma treatment 1", "saw stabilised"):
        say(f"red: {line}")
    assert sorted(verdict for *_, verdict in live()) == ["Dead; plasma gun down", "Wounded; SAW down"]
    say("red: plasma salvage 2")
    assert len(live()) == 1


def test_a_command_run_again_with_more_dice_is_the_same_casualty():
    for more in ("", "--treatment 2", "--treatment 2 --salvage 4"):
        run(f"casualty saw --impact 8 --armour 4 {more} --tag red")
        assert len(live()) == (0 if "salvage" in more else 1)


def test_a_figure_wounded_by_two_volleys_is_one_casualty(say):
    say("red: regular saw battledress range 5 figures 4 gunner 2=plasma roll 2,2 range-roll 1 hit 2v1 on 2")
    say("red: roll 2,2 range-roll 1 hit 2v1 on 2")
    assert live() == [("red", "Figure 2 with the plasma gun", "Wounded; plasma gun down")]
    assert "plasma gun lost" in say("red: roll 2,2 range-roll 1 hit 9v1 on 2")
    assert live() == []
    assert "No roll is waiting" in say("red: 3 3")
    assert "against red, 3 figures" in say("red: roll 3 3")


def test_a_reorganise_hands_out_one_weapon_a_figure(say):
    for line in ("saw wounded", "plasma wounded", "rifleman wounded", "agl two-wounds"):
        say(f"red: {line}")
    assert "Cannot Reorganise" in say("red: reorganise suppressed open")
    done = say("red: reorganise free 1 treatment 3,4,6 salvage 4")
    assert "SAW recovered" in done and "plasma gun recovered" in done and "AGL recovered but unmanned" in done
    assert live() == [("red", "Gunner with the AGL", "Dead; AGL recovered but unmanned")]
    assert "Swap an uninjured rifleman for the AGL" in say("red: reorganise")
    assert live() == []


def test_a_medic_counts_only_for_those_treated_while_he_is_there(say):
    say("red: saw wounded treatment 2")
    say("red: plasma wounded")
    done = say("red: reorganise medic treatment 2")
    assert "Dead; SAW down" in done and "Stabilised; plasma gun recovered" in done


def test_power_armours_weapon_waits_for_the_reorganise(say):
    say("red: saw wounded power-armour treatment 3")
    assert len(live()) == 1
    assert "Swap an uninjured rifleman" in say("red: reorganise")
    assert live() == []


def test_a_seized_weapon_keeps_its_state_and_changes_hands(say):
    say("gun: ger 467 rus 45L 5 5")
    say("gun: seize rus 228 roll 3")
    assert [understood for _, understood, _ in live()] == [
        "Russian 2-2-8 infantry crew, Russian 45mm PTP obr. 32 (45L AT): its own"
    ]
    assert say("gun: capture").startswith("Malfunctioned. In working order: B12, ROF 3")
    say("gun: repair 6")
    assert say("gun: seize ger 467").startswith("The weapon is gone")


def test_a_half_rolled_volley_stays_in_view_until_it_is_finished(say):
    say("red: regular saw battledress range 5 figures 4 roll 2,2 range-roll 1 hit 2v1")
    assert [verdict for *_, verdict in live()] == ["Suppressed, 1 hit: 1 wound"]
    for line in ("red: reorganise", "red: plasma two-wounds", "red: veteran saw range 4"):
        assert "Finish the volley at red first" in say(line)
    assert "figure 3 wounded" in say("red: on 3")
    assert [verdict for *_, verdict in live()] == ["Wounded"]


def test_a_bare_number_cannot_wipe_out_a_volley(say):
    say("regular saw battledress range 5 roll 2,2 range-roll 1 hit 2v1")
    assert "No roll is waiting" in say("6")
    assert "figure 3 wounded" in say("6 figures on 3")


def test_a_tagged_squad_keeps_its_armour(say):
    say("red: regular saw full-light range 5")
    assert "Armour die d8" in say("red: veteran 6 gauss range 12")


def test_a_refused_reorganise_stays_refused_until_it_is_asked_for_again(say):
    say("red: saw wounded")
    say("red: reorganise suppressed open")
    assert say("medic").startswith("Cannot Reorganise")
    assert say("reorg red").startswith("Treat the wounded")


def test_a_new_target_has_its_own_drm(say):
    say("gun1: rus crew ger pak 40 vs vehicle range 6 +2")
    assert "TH# 8 and DRM +2" in say("gun1 vs infantry")
    assert say("6-5").startswith("DR 11")


def test_what_is_recovered_waits_until_the_weapons_are_handed_out(say):
    for line in ("saw wounded", "rifleman wounded", "plasma two-wounds"):
        say(f"red: {line}")
    assert "A d6 has no 7" in say("red: reorganise treatment 7")
    assert say("red: reorganise free 0 treatment 3,6").startswith("Roll for the weapons")
    assert "plasma gun recovered but unmanned" in say("4")
    assert [verdict for *_, verdict in live()] == ["Dead; plasma gun recovered but unmanned"]


def test_a_gunner_who_is_back_in_action_is_not_free_to_take_another_weapon(say):
    for line in ("saw wounded", "plasma wounded", "rifleman wounded"):
        say(f"red: {line}")
    assert "SAW recovered but unmanned" in say("red: reorganise free 0 treatment 3,6,3")


def test_a_medic_who_was_named_is_remembered_unless_he_is_down(say):
    for words, result in (("", "Stabilised"), ("medic-down", "Dead")):
        say("red: rifleman wounded medic")
        assert f"Trooper: {result}" in say(f"red: reorganise {words} treatment 2")
    assert say("red: reorganise").startswith("Nothing to do")


def test_a_volley_that_harms_nobody_makes_way_for_the_next(say):
    say("regular saw battledress range 5 roll 1,1 range-roll 4")
    assert say("3 3").startswith("Now the target rolls")
    assert "1 hit" in say("2")


def test_an_open_question_stays_open_for_a_follow_up(say):
    assert "the other choices give the same numbers" in say("seize ger 467 mmg")
    assert "Whose 'mmg' is it?" in say("fire it")


def test_an_original_2_waits_for_its_further_dr(say):
    say("ger 467 rus 45L vs infantry range 8 +2 1 1")
    assert say("3").startswith("DR 2: hit")
    say("rus leader ger PzIVH abandoned escort squad,squad roll 2")
    assert say("2").startswith("DR 2: captured")


def test_a_follow_up_shows_only_what_changed_and_why_shows_it_all(say):
    say("gun1: ger crew fires rus 45L at rus BT-7 M37 range 7")
    changed = say("cx")
    assert "+1 CX" in changed and "B# 10" not in changed and "Assumed" not in changed
    assert all(text in say("why") for text in ("+1 CX", "B# 10", "Assumed", "Command: gun1: capture german crew"))


def test_the_house_rule_is_always_marked_and_credited_once(say):
    first, second = say("saw wounded"), say("plasma wounded")
    assert ("Barclay" in first, "Barclay" in second, "house rule 2" in second) == (True, False, True)


def test_undo_shows_the_ruling_that_now_stands(say):
    say("rus 447 ger hmg")
    say("sustained")
    assert say("undo").startswith("Took back: sustained Can fire: B10 X12, ROF 2")
    assert "nothing was taken back" in say("undo 3")


@pytest.mark.parametrize("typed", ["auto all", "roll the rest for me"])
def test_every_roll_that_is_left_can_be_made_at_once(typed):
    say = Table(in_memory=True)
    say("fire elite 6 gauss-rifle battledress range 6 figures 6 roll 9,9")
    assert "range-roll" in say.data(f"{typed} --seed 3")["rolled_for_you"]
    assert "range-roll" not in say.data("why")["pending"]
    say("ger 228 fires rus 45L at rus BT-7 M37 range 3 roll 1,3")
    ruled = say.data(typed)
    assert (ruled["dice"]["roll"], ruled["rolled_for_you"], ruled["pending"]) == ([1, 3], ["effect"], {})


def test_a_question_stays_open_across_a_look_up():
    say = Table(in_memory=True)
    say("ger 467 rus hmg")
    assert "What is the target?" in say("ger crew fires rus 45L range 7")
    say("rule C5.8")
    assert say.data("at tank")["values"]["to_hit"] == 8
