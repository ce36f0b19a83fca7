"""A4.43-.44, A21.1: picking up a SW or Gun."""

from rulesets.asl.dice import ROLL
from rulesets.asl.pieces.counters import Counter
from rulesets.asl.pieces.nations import ANSWERS, NATION, nation_of
from rulesets.asl.pieces.units import unit
from rulesets.asl.take.attempt import ABANDONED, Attempt, Automatic
from rulesets.asl.take.escorts import GONE, Others, escorts, read_units, write_unit
from rulesets.asl.use.conditions import BERSERK, BROKEN, CX, NIGHT, PINNED
from rulesets.asl.use.whose import friendly
from rulesets.odds import evenly
from rulesets.questions import BadInput, Flag, Option, Question
from rulesets.reasons import Number, Refusal, Why
from rulesets.situation import Situation

JUNGLE = Flag("jungle kunai bamboo", "Jungle, kunai or bamboo")
BYPASS = Flag("bypass", "The unit is in Bypass")
HOLDER: Option[Others] = Option(
    "holder", "The unit that holds it", read_units, "broken:squad", default=(), many=True, write=write_unit
)
HOLDER_NATION: Question[str] = Question("holder-nation", "Whose is the unit that holds it?", *ANSWERS)


def recover(situation: Situation, weapon: Counter) -> Attempt | Automatic:
    for barred, text, rule, fix in (
        (weapon.kind == "PF", "a PF is inherent, so there is no counter to take", "C13.3", "Only a scenario rule can."),
        (situation.ask(BROKEN), "only Good Order Infantry can Recover", "A4.44", "Rally first, or send another unit."),
        (situation.ask(BERSERK), "a berserk unit is not in Good Order", "A4.44", "Send another unit."),
        (situation.ask(PINNED), "a pinned unit cannot Recover", "A4.44", "Wait for the pin to end."),
        (situation.ask(BYPASS), "a unit in Bypass cannot Recover", "A4.44", "Enter the Location itself."),
    ):
        if barred:
            raise Refusal("Cannot Recover it", Why(text, rule), fix)
    if handed_over := _from_its_holder(situation, weapon):
        return handed_over
    if any(escort.armed for escort in escorts(situation, weapon.owner)):
        why = Why("an armed Known enemy unit is in the Location", "A4.44")
        raise Refusal("Cannot Recover it", why, "Clear the Location first.")

    drm = Number(0)
    if situation.ask(CX):
        drm.add(1, Why("CX", "A4.44"))
    if situation.ask(NIGHT):
        drm.add(1, Why("night", "A4.44"))
    if situation.ask(JUNGLE):
        if weapon.sw:
            drm.add(2, Why("jungle, kunai or bamboo", "G.5"))
        else:
            situation.remark("jungle does not hide a Gun", "G.5", "reading")
    if weapon.kind == "radio":
        situation.remark("an enemy radio can be taken, but not used", "A21.1")
    why = Why("a Final dr of 5 or less, with no leadership", "A4.44")
    words = {"taken": "Recovered", "failed": "not Recovered"}
    return one_die(situation, "Recover", 5 - drm.total, why, words)._replace(drm=drm)


def one_die(situation: Situation, verb: str, needs: int, why: Why, words: dict[str, str]) -> Attempt:
    if len(situation.ask(ROLL)) > 1:
        raise BadInput(f"To {verb} it takes a dr: one die, as in roll 4.")
    dr = situation.roll(ROLL, 6)
    results = evenly("taken" if face <= needs else "failed" for face in situation.possible(ROLL, 6))
    return Attempt(f"try to {verb} it", needs, why, results, (dr,) if dr else (), 0 if dr else 1, words)


def _from_its_holder(situation: Situation, weapon: Counter) -> Automatic | None:
    """A friend may hand it over. Only a SMC may take it from a broken friend, and nobody from an enemy."""
    possessed = Refusal(
        "Cannot Recover it", Why("the enemy still possesses it", "A21.1"), "Eliminate or rout them first."
    )
    state = next((state for state, _ in situation.ask(HOLDER)), None)
    if state is None and situation.get(ABANDONED) is False:
        raise possessed
    if state is None or state in GONE:
        situation.get(HOLDER_NATION)
        situation.remark("it is the unit's only action in the RPh, or 1 MF in the MPh; one try in each", "A4.44")
        if state:
            situation.remark("a SMC there may try at once, in any phase, for one weapon that is left behind", "A4.44")
        return None

    holder = nation_of(situation, HOLDER_NATION)
    if not holder and state == "broken":
        situation.assume("the broken unit is a friend")
    elif not friendly(situation, nation_of(situation, NATION), holder or weapon.owner):
        raise possessed
    if state == "broken" and not unit(situation).smc:
        why = Why("only a SMC may Recover from a broken friend", "A4.44")
        raise Refusal("Cannot Recover it", why, "Send a leader or a hero.")
    if state == "broken":
        situation.remark("only the SMC Recovers from a broken friend, in the RPh or MPh, for no MF", "A4.44")
        return None
    why = Why("Good Order, unpinned friends pass a weapon in a RPh or as their APh starts", "A4.431")
    if state == "pinned":
        raise Refusal("Cannot hand it over", why, "Wait for the pin to end.")
    return Automatic("Handed over, with no roll", why)
