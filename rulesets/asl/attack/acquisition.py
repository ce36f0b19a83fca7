"""C6.4-.57: Bore Sighting and acquisition."""

from rulesets.asl.attack.declaration import Attack
from rulesets.asl.attack.phases import STABILIZED
from rulesets.asl.attack.target import CONCEALED, ILLUMINATED, MOVING
from rulesets.asl.pieces.counters import GUN, MORTAR
from rulesets.asl.pieces.piece import ACQUIRED, ACQUIRED_ON, Piece
from rulesets.asl.use.conditions import NIGHT
from rulesets.questions import Flag
from rulesets.reasons import Change, Why
from rulesets.situation import Situation

BORE_SIGHTED = Flag("bore-sighted boresight bore-sight bore-sighting")
BORE_SIGHT_RANGE = 16


def bore_sighted(situation: Situation, attack: Attack, hull_turns: bool) -> Change | None:
    """-2, or nothing and the reason why not."""
    if not situation.get(BORE_SIGHTED):
        return None
    weapon, hexes = attack.weapon, attack.hexes
    sighted = attack.firing.is_gun or weapon.kind in ("MMG", "HMG", ".50 cal", "light mortar")
    if attack.firing.whose.captured or not attack.firing.own_crew:
        return 0, Why("Bore Sighting is only for the weapon's original crew", "C6.43")
    if attack.timing.moved or attack.timing.vehicle_on_the_move or hull_turns:
        return 0, Why("Bore Sighting is lost once the weapon moves, or its vehicle turns the hull", "C6.43")
    if not sighted:
        return 0, Why("only a Gun, MMG, HMG or light mortar is Bore Sighted", "C6.41")
    if hexes is not None and (not 0 < hexes <= BORE_SIGHT_RANGE or attack.at_long_range):
        return 0, Why("a Bore Sighted Location is in another hex, within Normal Range and 16 hexes", "C6.42")
    if not attack.ordnance and not attack.target.is_vehicle and not attack.timing.at_a_mover:
        return 0, Why("against Infantry, a MG's Bore Sighting counts only in First Fire", "C6.44")
    return -2, Why("Case M, Bore Sighted", "C6.4") if attack.ordnance else Why("Bore Sighted", "C6.44")


def _can_acquire(attack: Attack) -> bool:
    weapon = attack.weapon
    return attack.ordnance and (weapon.kind in MORTAR or (weapon.kind in GUN and (weapon.calibre or 20) >= 20))


def _obstacle(situation: Situation, attack: Attack) -> Why | None:
    """What keeps this shot from using an acquisition, or gaining one."""
    if situation.ask(NIGHT) and not situation.get(ILLUMINATED):
        return Why("at night only an Illuminated target is acquired", "E1.74")
    if attack.weapon.kind == "RCL" and situation.ask(MOVING) != "still":
        return Why("a RCL cannot acquire a moving target", "C12.24")
    if attack.timing.vehicle_on_the_move and not situation.get(STABILIZED):
        return Why("only a stabilized Gun has acquisition on the move", "C6.55")
    return None


def _hidden(situation: Situation, attack: Attack) -> bool:
    return attack.method != "area" and situation.ask(CONCEALED)


def held(situation: Situation, attack: Attack) -> int:
    """The acquisition that the piece has on this target. Its last target may have been another."""
    if situation.ask(ACQUIRED_ON) not in ("", attack.target.mark):
        return 0
    return situation.ask(ACQUIRED)


def acquired(situation: Situation, attack: Attack) -> Change | None:
    if not ((_can_acquire(attack) and attack.described) or (ACQUIRED in situation and ACQUIRED_ON not in situation)):
        return None
    if not attack.firing.is_ma and ACQUIRED_ON in situation:
        situation.assume("no acquisition, which is remembered only for the MA (or say acq1 or acq2)")
        return None
    if not (drm := held(situation, attack)):
        return None
    if not _can_acquire(attack):
        return 0, Why("only a mortar, or a Gun of 20mm or more, acquires a target", "C6.5")
    if attack.timing.moved and not situation.get(STABILIZED):
        return 0, Why("a Gun that has moved has lost its acquisition", "C6.5")
    if _hidden(situation, attack):
        return 0, Why("only an Area shot has acquisition on a concealed target", "C6.57")
    if why := _obstacle(situation, attack):
        return 0, why
    if situation.ask(ACQUIRED_ON):
        situation.assume("the same target as its last shot (or say new target)")
    return drm, Why("Case N, acquired", "C6.5")


def after_shot(situation: Situation, attack: Attack, piece: Piece, exposed: bool) -> Piece:
    """The acquisition that a shot leaves, hit or miss. `exposed` if its effect stripped the target's concealment."""
    if not attack.firing.is_ma:
        other_target = piece.acquired_on != attack.target.mark
        return piece.unacquired() if attack.firing.position == "cmg" and other_target else piece
    if not (attack.described and _can_acquire(attack)) or attack.fires_smoke or _obstacle(situation, attack):
        return piece.unacquired()
    if _hidden(situation, attack) and not exposed:
        return piece.unacquired()
    before, _ = acquired(situation, attack) or (0, None)
    return piece._replace(acquisition=int(max(before - 1, -2)), acquired_on=attack.target.mark)
