"""Can this unit take it, and on what roll? A4.44 for a SW or Gun, and A21.2 for a vehicle."""

from rulesets.asl import close_combat
from rulesets.asl.close_combat import AMBUSH, DESTROY, ENGINEER
from rulesets.asl.conditions import BROKEN, CX, LOW_AMMO, NIGHT, PINNED, ROLL, STATE
from rulesets.asl.counters import Counter
from rulesets.asl.equipment import EQUIPMENT, PRINTED, equipment
from rulesets.asl.escorts import ESCORT, escorts
from rulesets.asl.nations import NATION, OWNER
from rulesets.asl.repair import gone
from rulesets.asl.units import CLASS, UNIT, unit
from rulesets.house import HOUSE
from rulesets.odds import outcomes, settled
from rulesets.questions import Answer, BadInput, Flag, Question
from rulesets.ruling import Number, Refusal, Ruling, Why
from rulesets.situation import ROLL_ALL, Situation
from rulesets.topic import Topic

ABANDONED: Question[bool] = Question(
    "Is it Abandoned?",
    Answer(True, "abandoned unmanned unpossessed", "Abandoned"),
    Answer(False, "manned crewed possessed not-abandoned", "Still manned"),
)
MOVING: Question[bool] = Question(
    "Is it moving?",
    Answer(True, "moving motion non-stopped not-stopped", "In Motion or not stopped"),
    Answer(False, "stopped", "Stopped"),
    default=False,
    assumed="stopped",
)
PASSENGERS = Flag("passengers passenger riders", "It carries Passengers")
JUNGLE = Flag("jungle kunai bamboo", "Jungle, kunai or bamboo")
BYPASS = Flag("bypass", "The unit is in Bypass")


def seize(situation: Situation, ruling: Ruling) -> None:
    counter = equipment(situation, fields=("armour", "open_topped"))
    nation = situation.get(NATION)
    taker = unit(situation) if UNIT in situation else f"{nation.name if nation else 'Any'} Infantry"
    ruling.understood = f"{taker}, taking the {counter.title}"
    ruling.put("automatic", False)
    if situation.ask(BROKEN):
        why = Why("only Good Order Infantry can take equipment", "A4.44" if counter.kind != "vehicle" else "A21.2")
        raise Refusal("Cannot take it", why, "Rally first, or send another unit.")
    # Its state goes with it to its new owner.
    state, _ = situation.get(STATE), situation.get(LOW_AMMO)
    ruling.understood += f" ({state})" if state else ""
    if state == "removed" and counter.kind != "vehicle":
        raise gone(STATE)
    if counter.kind == "vehicle":
        _vehicle(situation, ruling, counter)
    else:
        _recovery(situation, ruling, counter)
    if ROLL not in ruling.pending:
        ruling.forget(ROLL)
    if ruling.values["automatic"] or ruling.values.get("result") == "taken":
        ruling.live = True
        ruling.next.append("Then ask capture for its numbers in the new hands.")


def _recovery(situation: Situation, ruling: Ruling, weapon: Counter) -> None:
    guarded = any(escort.armed for escort in escorts(situation, weapon.owner))
    for barred, text, rule, fix in (
        (weapon.kind == "PF", "a PF is inherent, so there is no counter to take", "C13.3", "Only a scenario rule can."),
        (situation.get(ABANDONED) is False, "the enemy still possesses it", "A21.1", "Eliminate or rout them first."),
        (guarded, "an armed Known enemy unit is in the Location", "A4.44", "Clear the Location first."),
        (situation.ask(PINNED), "a pinned unit cannot Recover", "A4.44", "Wait for the pin to end."),
        (situation.ask(BYPASS), "a unit in Bypass cannot Recover", "A4.44", "Enter the Location itself."),
    ):
        if barred:
            raise Refusal("Cannot Recover it", Why(text, rule), fix)

    drm = Number(0)
    if situation.ask(CX):
        drm.add(1, Why("CX", "A4.44"))
    if situation.ask(NIGHT):
        drm.add(1, Why("night", "A4.44"))
    if situation.ask(JUNGLE):
        if weapon.is_sw:
            drm.add(2, Why("jungle, kunai or bamboo", "G.5"))
        else:
            ruling.remark("jungle does not hide a Gun", "G.5", "reading")
    needs = 5 - drm.total
    ruling.put("drm", drm)
    ruling.put("needs", needs, Why("Recovery needs a Final dr of 5 or less, with no leadership", "A4.44"))
    ruling.remark("it is the unit's only action in the RPh, or 1 MF in the MPh; one try for each weapon", "A4.44")
    if weapon.kind == "radio":
        ruling.remark("an enemy radio can be taken, but not used", "A21.1")
    if len(situation.ask(ROLL)) > 1:
        raise BadInput("Recovery is a dr: one die. Give it as --roll 4.")

    results = outcomes(lambda situation: "taken" if situation.roll(ROLL, 6) <= needs else "failed", situation)
    if result := settled(results):
        ruling.put("result", result)
        ruling.verdict = f"dr {situation.ask(ROLL)[0]}: {'Recovered' if result == 'taken' else 'not Recovered'}"
    else:
        ruling.odds["taken"] = results["taken"]
        ruling.verdict = f"Can try to Recover it: needs a dr of {needs} or less"
        ruling.await_roll(ROLL, "dr", "Roll one die (--roll).")


def _vehicle(situation: Situation, ruling: Ruling, vehicle: Counter) -> None:
    soft = not vehicle.afv and not vehicle.armed
    destroy, moving = situation.ask(DESTROY), situation.ask(MOVING)
    if moving and not destroy:
        raise Refusal("Cannot be captured", Why("it is in Motion or not stopped", "A21.2"), "It must stop first.")
    abandoned = situation.get(ABANDONED) if soft and not destroy else situation.ask(ABANDONED)
    if destroy and (moving or not abandoned):
        raise BadInput("CC against a manned or moving vehicle is not covered, so there are no numbers. See A11.5.")
    if not soft and not abandoned:
        if vehicle.afv and vehicle.armed:
            why = Why("an AFV can be captured only if Abandoned", "A21.2")
        else:
            why = Why("an armed or armoured vehicle can be captured only if Abandoned", "A21.2", "reading")
        raise Refusal("Cannot be captured while manned", why, "Its crew must Abandon it first.")

    guards = escorts(situation, vehicle.owner)
    passengers = situation.ask(PASSENGERS)
    if passengers and vehicle.afv:
        raise BadInput("An AFV's passengers are enemy Personnel in its Location. Give each as --escort hs or squad.")
    if passengers or (soft and guards and not destroy):
        why = Why("its escort and Passengers must be dealt with first", "A11.52")
        fix = "In infantry CC, beat all enemy Personnel there and capture every Passenger: -2 against Passengers, "
        raise Refusal("Not yet", why, fix + "+1 for capture, and +2 on their attacks.")
    if vehicle.type:
        build = "unarmoured" if not vehicle.afv else "open-topped" if vehicle.open_topped else "closed-topped"
        situation.assume(f"{'' if vehicle.armed else 'unarmed and '}{build}, as listed")
    if guards or destroy:
        if not destroy:
            ruling.remark("each side escorts it against the other, and its last owner attacks second", "A11.31")
        close_combat.attack(situation, ruling, unit(situation), vehicle, guards)
    elif soft:
        ruling.put("automatic", True, Why("an unarmed, stopped and unescorted vehicle is taken at once", "A11.52"))
        ruling.verdict = "Captured at once in the CCPh, with no roll"
    else:
        ruling.put("automatic", True, Why("any Infantry there take it if no enemy Personnel are there", "A21.2"))
        ruling.verdict = "Captured at the end of the CCPh, with no roll"
        if not (vehicle.afv and vehicle.armed):
            ruling.remark("an armed or armoured vehicle is taken as an AFV is", "A21.2", "reading")


SEIZE = Topic(
    "seize",
    seize,
    (
        *(NATION, UNIT, CLASS, ENGINEER, OWNER, EQUIPMENT),
        *PRINTED.values(),
        *(ABANDONED, MOVING, PASSENGERS, DESTROY),
        *(AMBUSH, PINNED, CX, BROKEN, BYPASS, NIGHT, JUNGLE, STATE, LOW_AMMO, ROLL_ALL, ESCORT, HOUSE, ROLL),
    ),
    {"automatic": "Automatic", "ccv": "CCV", "drm": "DRM", "needs": "Needs", "result": "Result"},
)
