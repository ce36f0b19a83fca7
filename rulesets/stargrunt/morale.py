"""The tests of a quality die against a leadership value (pp.10, 13, 16-21), and the two rolls of a d6 beside them."""

from fractions import Fraction

from rulesets.odds import D6, evenly
from rulesets.questions import Flag, Option, Roll, counted, one_of, whole
from rulesets.reasons import Number, Refusal, Why
from rulesets.ruling import Ruling
from rulesets.situation import ROLL_ALL, Situation
from rulesets.stargrunt import dice, leader
from rulesets.stargrunt.described import (
    BEST_CONFIDENCE,
    FATIGUE,
    IN_POSITION,
    LEVEL,
    MOTIVATION,
    OTHER,
    SUPPRESSED,
    cover,
    described,
    kept,
    must_be_free_to,
    must_have_someone_fit,
    with_leadership,
)
from rulesets.stargrunt.quality_test import ROLL, Test, put_test, rated, take
from rulesets.stargrunt.squad import CONFIDENCE, Squad, Threat
from rulesets.stargrunt.tables import COVER, LEADERSHIP, LEADERSHIPS, QUALITY
from rulesets.topic import Topic

THREAT: Option[int] = Option("threat", "What is the threat level?", whole(0, 20), "2")
LEAVES = Flag("leave leaves leaving moves-out", "It leaves its position and moves")
ADVANCES = Flag("advance advances")
LEAVES_COVER = Flag("leaves-cover leave-cover withdraw withdraws retreat retreats")
DISTANT = Flag("distant beyond-6 by-radio radio", 'The commander is over 6" away')
SKIPPED: Option[int] = Option("skipping", "Command levels skipped", whole(0, 4), "1")
COMMANDER: Option[int] = Option("commander", "What is the commander's LV?", whole(1, 3), "1", *LEADERSHIPS)
COMMANDER_QUALITY: Option[int] = Option(
    "commander-quality",
    "What is the command unit's quality?",
    one_of(QUALITY.answers),
    "veteran",
    *QUALITY.answers,
    write=lambda die: QUALITY.spell(die)[0],
)
COMMS = Roll("comms", "The commander's die, to get through", "6")


def confidence(situation: Situation, ruling: Ruling) -> None:
    squad = rated(situation, described(situation))
    must_have_someone_fit(situation, squad, "test")
    situation.get(LEVEL)
    if situation.get(ADVANCES) or situation.get(LEAVES_COVER):
        _move(situation, ruling, squad)
        return
    owed = None if THREAT in situation else _called_for(situation, squad)
    if not owed and leader.CAUSE in situation and THREAT not in situation:
        situation.remark("at High motivation, that calls for no test", "p.20")
        ruling.verdict, ruling.understood, ruling.things = "No test is needed", squad.rating, [squad]
        return
    level = owed.level if owed else situation.ask(THREAT)
    if squad.leaders_owed:
        situation.remark("its new leader's LV is still to be rolled, and comes before this test", "p.10", "reading")
    why = Why(owed.cause if owed else "the whole threat, as you gave it", "p.20")
    test = take(situation, ruling, squad, "confidence test", "p.20", level, why)

    def levels_lost(roll: int) -> int:
        if roll > test.to_beat:
            return 0
        return 2 if roll <= test.to_beat / 2 else 1

    situation.remark(f"over {test.to_beat} holds; {test.to_beat // 2} or less loses two levels; else one", "p.20")
    if not test.roll:
        odds = evenly(map(levels_lost, range(1, test.die + 1)))
        ruling.odds |= {"loses_one": odds.get(1, Fraction()), "loses_two": odds.get(2, Fraction())}
        ruling.things = [squad]
        return
    lost = levels_lost(test.roll)
    squad = squad.with_confidence(-lost)._replace(tests_owed=squad.tests_owed[1:])
    ruling.put("confidence", squad.confidence)
    ruling.verdict = f"{'Holds' if not lost else 'Loses ' + counted(lost, 'level')}: {squad.confidence.title()}"
    ruling.things = [squad]
    ruling.next += [*filter(None, [LIMITS.get(squad.confidence)]), *leader.owed_steps(squad)]


def _called_for(situation: Situation, squad: Squad) -> Threat | None:
    """The test that it owes, or the one for a cause that is named, whichever is the greater."""
    threats = list(squad.tests_owed[:1])
    if causes := situation.ask(leader.CAUSE):
        if not squad.rostered or MOTIVATION in situation:
            squad = squad._replace(motivation=situation.ask(MOTIVATION))
        if squad.motivation == "low" and not squad.figures:
            situation.assume("no untreated casualty, each of whom adds 1")
        threats += filter(None, [leader.threat(squad, list(causes))])
    return max(threats, key=lambda threat: threat.level, default=None)


LIMITS = {
    "shaken": "Shaken: it must pass a test at threat 2 to leave cover or advance.",
    "broken": "Broken: it makes for cover, and fires only at those who have fired on it.",
    "routed": 'Routed: it must withdraw, never fires, and surrenders if cut off with an enemy within 12".',
}


def _move(situation: Situation, ruling: Ruling, squad: Squad) -> None:
    """p.21: what a squad must pass before it advances or leaves cover."""
    advancing, leaving_cover = situation.get(ADVANCES), situation.get(LEAVES_COVER)
    retreating = squad.confidence in ("broken", "routed")
    if advancing:
        verb, moves = "advance", "It advances"
    elif retreating:
        verb, moves = "withdraw", "It withdraws"
    else:
        verb, moves = "leave cover", "It leaves cover"
    must_be_free_to(situation, squad._replace(travelling=False), verb)
    if retreating and advancing:
        raise Refusal("Cannot advance", Why("a Broken or Routed squad only retreats", "p.21"), "Rally it first.")
    if squad.confidence == "broken":
        situation.remark("a Broken squad leaves cover only to get further from every located enemy", "p.21")
    if squad.confidence == "routed":
        situation.remark("a Routed squad must withdraw, so it takes no test to leave cover", "p.21", "reading")

    moved = squad._replace(in_position=False, cover=None if leaving_cover else squad.cover)
    if not (why := _reluctance(situation, squad)):
        ruling.verdict, ruling.understood = f"{moves}, with no test", f"{squad.rating}, {squad.confidence.title()}"
        ruling.things = [moved]
        return
    test = take(situation, ruling, squad, f"test to {verb}", "p.21", 2, why)
    ruling.things = [moved if test.passed else squad]
    if test.roll:
        ruling.verdict = moves if test.passed else "It stays put; the action is lost"


def _reluctance(situation: Situation, squad: Squad) -> Why | None:
    """Why it must test, at threat 2, before it moves."""
    situation.get(IN_POSITION)
    afraid = squad.confidence in ("shaken", "broken")
    if afraid and squad.in_position:
        situation.remark("one test covers both its confidence and leaving its position", "p.21", "reading")
    if afraid:
        return Why(f"{squad.confidence.title()}, and leaving cover or advancing", "p.21")
    if squad.in_position:
        return Why("In Position; spending an action to leave it first takes no test", "p.13")
    return None


def suppression(situation: Situation, ruling: Ruling) -> None:
    squad = rated(situation, described(situation))
    must_have_someone_fit(situation, squad, "remove suppression")
    if squad.tag and not squad.suppression:
        raise Refusal("It is not suppressed", Why("it has no marker to remove", "p.18"), "It is free to act.")
    test = take(situation, ruling, squad, "removing suppression", "p.18", 0, Why("one action, for one marker", "p.18"))
    if test.passed:
        squad = squad._replace(suppression=max(squad.suppression - 1, 0))
    if test.roll:
        left = f"; {counted(squad.suppression, 'marker')} left" if squad.tag else ""
        ruling.verdict = f"{'One marker comes off' if test.passed else 'Still suppressed'}{left}"
    ruling.things = [squad]


def position(situation: Situation, ruling: Ruling) -> None:
    squad = rated(situation, described(situation))
    leaves = situation.ask(LEAVES)
    must_be_free_to(situation, squad, "move" if leaves else "go In Position")
    if squad.in_position != leaves and (kept(situation) or not leaves):
        verdict = "It is not In Position" if leaves else "It is In Position already"
        raise Refusal(verdict, Why("there is nothing to test for", "p.13"), "Use the action for something else.")
    if leaves:
        why = Why("to leave and move in one action; spending an action first takes no test", "p.13")
        test = take(situation, ruling, squad, "leaving its position", "p.21", 2, why)
        words = "It leaves, and moves" if test.passed else "The action is lost; still In Position"
    else:
        _must_be_willing_to_stay(situation, squad)
        test = position_test(situation, ruling, squad)
        words = "In Position" if test.passed else "Not In Position; no second try this turn"
    ruling.verdict = words if test.roll else ruling.verdict
    ruling.things = [squad._replace(in_position=not leaves) if test.passed else squad]


def _must_be_willing_to_stay(situation: Situation, squad: Squad) -> None:
    situation.get(LEVEL)
    if squad.confidence == "routed":
        why = Why("a Routed squad only withdraws", "p.21", "reading")
        raise Refusal("Cannot go In Position while Routed", why, "Rally it first.")
    if squad.confidence == "broken" and cover(situation, squad) == "open":
        why = Why("a Broken squad must make for cover, and goes In Position only there", "p.21", "reading")
        raise Refusal("Cannot go In Position while Broken in the open", why, "Once it has moved, name its cover.")


def position_test(situation: Situation, ruling: Ruling, squad: Squad) -> Test:
    in_the_open = cover(situation, squad) == "open"
    why = Why("in the open" if in_the_open else "in cover", "p.13")
    return take(situation, ruling, squad, "In Position test", "p.21", 2 if in_the_open else 0, why)


def new_leader(situation: Situation, ruling: Ruling) -> None:
    squad = with_leadership(situation, described(situation))
    old = squad.leadership or 0
    if squad.rostered and not squad.leaders_owed and not leader.leader_down(squad):
        why = Why("a successor is rolled for only when the leader falls", "p.10")
        raise Refusal("It has its leader", why, f"To change its LV, say {squad.name} lv 2.")
    if leader.leader_down(squad):
        squad = leader.succeeded(squad)

    def value(roll: int) -> int:
        if roll <= 2:
            return min(old + 1, 3)
        return max(old - 1, 1) if roll == 6 else old

    ruling.understood = f"The successor to an LV {old} leader"
    situation.remark("1-2 one worse, 3-5 the same, 6 one better, within LV 1 to 3", "p.10")
    if not (roll := situation.roll(ROLL, 6)):
        ruling.verdict, ruling.things = "Roll a d6 for the new leader", [squad]
        ruling.odds |= {f"lv{result}": odds for result, odds in sorted(evenly(map(value, D6)).items())}
        ruling.await_roll(ROLL, "new leader d6", "Roll the d6.")
        return
    squad = squad._replace(leadership=value(roll), leaders_owed=max(squad.leaders_owed - 1, 0))
    successor = next((f"Figure {f.number}" for f in squad.figures if f.role == "leader" and f.number), "His successor")
    ruling.put("leadership", value(roll))
    ruling.verdict, ruling.things = f"{successor} leads, at LV {value(roll)}", [squad]
    ruling.outcome = "bad" if value(roll) > old else "good"
    ruling.next += leader.owed_steps(squad)


def rally(situation: Situation, ruling: Ruling) -> None:
    squad, command = rated(situation, described(situation)), situation.ask(OTHER)
    if command and command.tag == squad.tag:
        raise Refusal("Cannot rally itself", Why("only a higher command unit rallies a squad", "p.17"), "Name one.")
    if command:
        must_be_free_to(situation, command, "rally")
    squad = squad._replace(fatigue=situation.get(FATIGUE) or squad.fatigue)
    known = _level_is_known(situation)
    if known and CONFIDENCE.index(squad.confidence) <= CONFIDENCE.index(BEST_CONFIDENCE[squad.fatigue]):
        why = Why(
            f"a {squad.fatigue.title()} squad rises no higher than {BEST_CONFIDENCE[squad.fatigue].title()}", "p.19"
        )
        raise Refusal(f"It is {squad.confidence.title()} already", why, "Use the action for something else.")
    own, theirs = squad.leadership or 0, (command and command.leadership) or situation.ask(COMMANDER)
    ruling.understood, ruling.things = f"{squad.rating}, rallied by LV {theirs}", [squad]
    situation.remark("only a higher command unit rallies a squad, once a turn, for one of its actions", "p.17")

    die, contact = squad.quality or 0, _contact(situation, ruling, command, max(own, theirs))
    if contact and not contact.passed:
        ruling.put("passed", contact.passed)
        if contact.roll:
            ruling.verdict, ruling.outcome = "The commander does not get through", "bad"
        else:
            ruling.verdict = f"First get through: {contact.needs}"
            ruling.odds |= {
                "gets_through": contact.chance,
                "passed": contact.chance * Test(die, own + theirs, None).chance,
            }
            ruling.await_roll(COMMS, f"comms d{contact.die}", f"The commander rolls a d{contact.die}.")
        return
    test = Test(die, own + theirs, situation.roll(ROLL, die))
    put_test(ruling, test, "rally", Number(own + 1, (theirs, Why("its own die must beat the sum of both LVs", "p.17"))))
    if test.passed:
        squad = squad.with_confidence(1)
        ruling.things = [squad]
        ruling.verdict = f"Rallied: {squad.confidence.title()}" if known else "Rallied, up one level"
    elif test.roll:
        ruling.verdict = f"Not rallied: {squad.confidence.title()}" if known else "Not rallied"


def _level_is_known(situation: Situation) -> bool:
    return situation.get(LEVEL) is not None or kept(situation)


def _contact(situation: Situation, ruling: Ruling, command: Squad | None, worse: int) -> Test | None:
    """Beyond 6", the commander's die, a step lower for each level skipped, must beat the worse LV."""
    if not (situation.ask(DISTANT) or COMMS in situation or SKIPPED in situation):
        situation.assume('the commander is within 6" (or say distant)')
        return None
    quality = (command and command.quality) or situation.ask(COMMANDER_QUALITY)
    die = dice.shifted(quality, -(situation.get(SKIPPED) or 0))
    ruling.put(
        "comms_die",
        dice.name(die),
        Why(f"must beat {worse}, the worse LV; a step lower for each level skipped", "p.16"),
    )
    return Test(die, worse, situation.roll(COMMS, die))


def evacuate(situation: Situation, ruling: Ruling) -> None:
    squad = described(situation)
    must_be_free_to(situation, squad, "load an ambulance")
    if kept(situation) and not squad.number_of("stabilised"):
        raise Refusal("Nobody to evacuate", Why("only the stabilised are loaded", "p.54"), "Reorganise first.")

    known = _level_is_known(situation)

    def gain(roll: int) -> int:
        if roll <= 2:
            return 0
        levels = 2 if roll == 6 else 1
        return min(levels, CONFIDENCE.index(squad.confidence)) if known else levels

    ruling.understood = "An ambulance takes the stabilised"
    situation.remark(
        "loading is one action; as it leaves, 3-5 regains one level and 6 two, whatever the fatigue", "p.54"
    )
    if not (roll := situation.roll(ROLL, 6)):
        odds = evenly(map(gain, D6))
        ruling.verdict = "Roll a d6 as the ambulance leaves"
        ruling.odds |= {"gains_one": odds.get(1, Fraction()), "gains_two": odds.get(2, Fraction())}
        ruling.await_roll(ROLL, "ambulance d6", "Roll the d6.")
        return
    if any(figure.state == "stabilised" and figure.waiting for figure in squad.figures):
        situation.remark("a weapon that has not been handed on stays with the squad", "house 4", "reading")
    figures = (f.with_weapon("unmanned") if f.state == "stabilised" and f.waiting else f for f in squad.figures)
    gone = tuple(figure._replace(state="away") if figure.state == "stabilised" else figure for figure in figures)
    gained = gain(roll)
    squad = squad._replace(figures=gone).with_confidence(gained)
    ruling.things = [squad]
    level = squad.confidence.title()
    if gained:
        ruling.verdict = f"Evacuated; regains {counted(gained, 'level')}{f': {level}' if known else ''}"
    else:
        ruling.verdict = f"Evacuated; {f'still {level}' if known else 'no level regained'}"
    ruling.next.append('Each friendly unit within 12" and in sight, with no wounded to send, regains a level on a 5-6.')


RATING = (QUALITY, LEADERSHIP)
ROWS = {"threat": "Threat", "comms_die": "Comms die", "needs": "Needs"}
CHANCES = {"passed": "passes", "lv1": "LV 1", "lv2": "LV 2", "lv3": "LV 3"}
CONFIDENCE_TEST = Topic(
    "confidence",
    confidence,
    (*RATING, LEVEL, ADVANCES, LEAVES_COVER, IN_POSITION, leader.CAUSE, MOTIVATION, ROLL_ALL, THREAT, ROLL),
    ROWS,
    CHANCES,
)
SUPPRESSION_TEST = Topic("remove-suppression", suppression, (*RATING, COVER, ROLL_ALL, ROLL), ROWS, CHANCES)
POSITION = Topic(
    "position", position, (*RATING, LEVEL, COVER, LEAVES, IN_POSITION, SUPPRESSED, ROLL_ALL, ROLL), ROWS, CHANCES
)
LEADER = Topic("new-leader", new_leader, (LEADERSHIP, ROLL_ALL, ROLL), {}, CHANCES)
RALLY = Topic(
    "rally",
    rally,
    (*RATING, LEVEL, FATIGUE, DISTANT, ROLL_ALL, COMMANDER, COMMANDER_QUALITY, SKIPPED, COMMS, ROLL),
    ROWS,
    CHANCES,
)
EVACUATE = Topic("evacuate", evacuate, (LEVEL, ROLL_ALL, ROLL), {}, CHANCES)
