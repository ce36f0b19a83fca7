"""A9.73, D5.411, D10.5: destroying equipment on purpose, and scrounging a vehicle."""

from rulesets.asl.pieces.counters import Counter
from rulesets.asl.pieces.piece import BURNING, SCROUNGED, is_wreck
from rulesets.asl.pieces.units import Unit
from rulesets.asl.take.attempt import ABANDONED, Action, Attempt, Automatic
from rulesets.asl.take.recovery import one_die
from rulesets.asl.use import penalty
from rulesets.asl.use.conditions import BERSERK, BROKEN, PINNED
from rulesets.asl.use.whose import Whose
from rulesets.questions import listing
from rulesets.reasons import Refusal, Why
from rulesets.situation import Situation

IF_CREWED = "If a crew has entered it since, say manned."


def spoil(situation: Situation, user: Unit, weapon: Counter, whose: Whose, action: Action) -> Automatic:
    """In place of firing it, so the holder must be able to fire it."""

    def refuse(text: str, fix: str) -> Refusal:
        return Refusal(f"Cannot {action} it", Why(text, "A9.73"), fix)

    if situation.ask(BROKEN):
        raise refuse("a broken unit could not fire it", "Rally it first.")
    if weapon.kind in ("FT", "DC") and weapon.sw and situation.ask(PINNED):
        raise refuse(f"a pinned unit could not use a {weapon.kind}", "Wait for the pin to end.")
    if situation.get(ABANDONED):
        fix = IF_CREWED if weapon.ma_mount else "Recover it first."
        raise refuse("only the unit or crew that possesses a weapon can spoil it", fix)
    if weapon.sw or not weapon.ma_mount:
        try:
            penalty.must_be_able(user, weapon, whose)
        except Refusal as refusal:
            raise refuse(f"it must be able to fire it, but {refusal.why.text}", refusal.fix) from None
    if action == "malfunction" and not weapon.breakdown:
        raise refuse("a weapon with only an X# cannot malfunction", "Destroy it instead.")
    situation.assume("the unit possesses it, and has not yet fired it")
    why = Why("in the PFPh or DFPh, in place of firing it", "A9.73")
    return Automatic(f"{'Malfunctioned' if action == 'malfunction' else 'Destroyed'}, with no roll", why)


def scuttle(situation: Situation) -> Automatic:
    if situation.get(ABANDONED):
        why = Why("only its inherent crew may wreck it, and only as that crew leaves", "D5.411")
        raise Refusal("Cannot wreck it", why, f"Destroy it in CC instead. {IF_CREWED}")
    situation.assume("the unit is its inherent crew")
    why = Why("a crew that leaves its vehicle by choice may wreck it", "D5.411")
    return Automatic("Wrecked as its crew leaves, with no roll", why)


def scrounge(situation: Situation, user: Unit, vehicle: Counter, working: list[str]) -> Attempt:
    manned = situation.get(ABANDONED) is False and not is_wreck(situation)
    for barred, text, fix in (
        (vehicle.kind != "vehicle", "only a vehicle or a wreck is Scrounged", "Recover a SW or Gun instead."),
        (not user.mmc, "only a MMC Scrounges", "Send a squad, HS or crew."),
        (situation.ask(BROKEN), "a broken unit cannot Scrounge", "Rally it first."),
        (situation.ask(BERSERK), "a berserk unit cannot Scrounge", "Send another unit."),
        (manned, "it must be Abandoned or a wreck", "Its crew must leave it first."),
        (situation.get(BURNING), "a burning wreck cannot be Scrounged", "Find another."),
        (situation.get(SCROUNGED), "a vehicle is Scrounged only once, whatever was found", "Find another."),
    ):
        if barred:
            raise Refusal("Cannot Scrounge it", Why(text, "D10.5"), fix)
    situation.assume("Abandoned or a wreck, and not yet Scrounged")
    finds = ["mortar" if position == "ma" else position.upper() for position in working]
    has = f"its {listing(finds)}, and " if finds else "only "
    situation.remark(f"it can give {has}any SW or remountable MG in its note; never a fixed-mount BMG", "D10.5")
    western = vehicle.us_built or vehicle.nation == "British" or "(b)" in vehicle.name
    lmg = f"{'British' if western else vehicle.nation} LMG".strip()
    situation.remark(f"a MG becomes a {lmg} counter", "D10.5")
    situation.remark("it is tried once, in the RPh, and the unit does nothing else that Player Turn", "D10.5")
    why = Why("an unmodified dr of 1-3 gives that many weapons", "D10.5")
    return one_die(situation, "Scrounge", 3, why, {"taken": "that many weapons, at most", "failed": "nothing found"})
