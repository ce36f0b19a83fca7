"""An attack's numbers put together, and carried as far as the dice go."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from rulesets.asl.attack import acquisition, firepower, terrain, to_hit
from rulesets.asl.attack.declaration import Attack, declare, thrown
from rulesets.asl.attack.effect import Effect, Location, OnIft, ToKill, located
from rulesets.asl.attack.firepower import Fire
from rulesets.asl.attack.first_dr import FirstDR, Hitting, Shot, Strike
from rulesets.asl.attack.rate_of_fire import rate_of_fire
from rulesets.asl.attack.target import FACING, Facing
from rulesets.asl.attack.terrain import Cover
from rulesets.asl.attack.to_hit import Aim
from rulesets.asl.attack.to_kill import Kill, to_kill
from rulesets.asl.dice import DR, EFFECT, ROLL, Rolled, roll_dr, unrolled
from rulesets.asl.pieces.counters import GUN
from rulesets.asl.pieces.piece import Piece
from rulesets.asl.pieces.units import inexperienced
from rulesets.asl.use.breakdown import Breakdown, breakdown
from rulesets.asl.use.firing import Firing
from rulesets.odds import Odds, chance, settled
from rulesets.questions import BadInput
from rulesets.reasons import Number
from rulesets.situation import Situation

Blow = Fire | Kill | None  # the numbers of the effect DR, if they are known


class Plan(NamedTuple):
    attack: Attack
    cover: Cover
    limits: Breakdown
    rof: Number
    aim: Aim | None
    blow: Blow  # of an ordinary hit, or of an attack that needs none
    first_dr: FirstDR


class Outcome(NamedTuple):
    shots: Rolled[Shot]
    effects: dict[Strike, Rolled[Effect]]  # of each hit that it may yet be
    blow: Blow  # as the dice have left it

    def odds_of(self, happens: Callable[[Effect], bool]) -> Fraction:
        after = {strike: chance(rolled.results, happens) for strike, rolled in self.effects.items()}
        total = Fraction()
        for shot, odds in self.shots.results.items():
            if shot.effect and happens(shot.effect):
                total += odds
            elif shot.hit and shot.strike and after.get(shot.strike):
                total += odds * after[shot.strike]
        return total

    @property
    def possible_effects(self) -> list[Effect | None]:
        """Each effect that it can still have; None for a miss."""
        found: list[Effect | None] = []
        for shot in self.shots.results:
            rolled = self.effects.get(shot.strike) if shot.hit and shot.strike else None
            found += rolled.results if rolled else [shot.effect]
        return found


def plan(situation: Situation, firing: Firing) -> Plan:
    attack = declare(situation, firing)
    placed = attack.weapon.kind == "DC" and not thrown(situation, attack)
    cover = terrain.cover(situation, attack.weapon, attack.target, attack.ordnance, attack.method == "area", placed)
    limits = breakdown(situation, attack.firing, attack.timing.mode)
    rof = rate_of_fire(situation, attack)
    if not attack.ordnance:
        blow: Blow
        if attack.method == "flame":
            terrain.visibility(situation)  # no Hindrance changes a FT's TK#, but it may block the LOS
            blow = to_kill(situation, attack, _facing(situation, attack), False, cover.hull_down)
        else:
            blow = firepower.direct_fire(situation, attack, cover)
        effect = _rules(blow)[0] if attack.described and _rules(blow) else None
        can_cower = bool(firepower.cowers_by(situation, attack))
        first = FirstDR(limits.by_dr(), rof.total, can_cower, effect, dud_if_removed=attack.weapon.kind == "DC")
        return Plan(attack, cover, limits, rof, None, blow, first)

    aim = to_hit.aim(situation, attack, cover)
    depletion = attack.round.depletion.total if attack.round and attack.round.depletion else None
    first = FirstDR(limits.by_dr(), rof.total, hitting=_hitting(situation, attack, cover, aim), depletion=depletion)
    if attack.weapon.kind == "PF":
        situation.remark("the dr to see whether the unit has a PF is yours to make first", "C13.3")
        first = first._replace(backfires_from=11 if inexperienced(situation, firing.user) else 12)
    return Plan(attack, cover, limits, rof, aim, _blow(situation, attack, cover, Strike()), first)


def _hitting(situation: Situation, attack: Attack, cover: Cover, aim: Aim) -> Hitting | None:
    if not aim.number:
        return None
    weapon, aimed_at = attack.weapon, attack.target
    located_by_dice = aimed_at.kind == "afv" and attack.method != "area"
    quick_firing = weapon.kind in GUN and 15 <= (weapon.calibre or 0) <= 40 and weapon.to_kill_rolls == 1
    return Hitting(
        aim.number.total,
        aim.drm.total,
        aim.doubled,
        infantry_type=attack.method == "infantry",
        can_be_critical=not weapon.machine_gun and not attack.fires_smoke,
        at_vehicle=located_by_dice or cover.hull_down,
        hull_down=cover.hull_down and not attack.fires_smoke,
        multiple=quick_firing and attack.method in ("vehicle", "infantry"),
        in_its_hex=located_by_dice and _dice_give_facing(situation, attack),
    )


def _dice_give_facing(situation: Situation, attack: Attack) -> bool:
    if attack.hexes != 0 or attack.target.kind != "afv" or situation.get(terrain.BYPASS):
        return False
    situation.remark("in its own hex, the coloured die gives the facing: 1-2 rear, 3-4 side, 5-6 front", "D3.2")
    return True


def _facing(situation: Situation, attack: Attack) -> Facing:
    if attack.hexes == 0 and attack.method == "flame":
        situation.remark("in its own hex, a FT strikes the rear", "D3.2")
        return "rear"
    if attack.target.kind == "soft" or _dice_give_facing(situation, attack):
        return "front"
    return situation.ask(FACING) if attack.target.counter else situation.get(FACING) or "front"


def _blow(situation: Situation, attack: Attack, cover: Cover, strike: Strike) -> Blow:
    if not attack.described or attack.fires_smoke:
        return None
    if attack.target.is_vehicle and attack.method in ("vehicle", "table"):
        return to_kill(situation, attack, strike.facing or _facing(situation, attack), strike.critical, cover.hull_down)
    return firepower.after_hit(situation, attack, cover, strike.critical)


def _rules(blow: Blow) -> list[OnIft | ToKill]:
    if isinstance(blow, Kill):
        return [*blow.rules]
    return [blow.rule] if blow and blow.rule else []


def resolve(situation: Situation, numbers: Plan, may_roll: bool = True) -> Outcome:
    shots = roll_dr(situation, ROLL, numbers.first_dr) if may_roll else unrolled(numbers.first_dr)
    strikes = {shot.strike for shot in shots.results if shot.hit and shot.strike}
    if not strikes:
        return Outcome(shots, {}, numbers.blow)
    sure_hit = bool(shots.dice) and not shots.lacking and all(shot.hit for shot in shots.results)
    blows: dict[Strike, Blow] = {Strike(): numbers.blow}
    effects = {}
    for strike in strikes:
        kind = Strike(critical=strike.critical, facing=strike.facing)
        if kind not in blows:
            blows[kind] = _blow(situation, numbers.attack, numbers.cover, kind)
        if rules := _rules(blows[kind]):
            effects[strike] = _best_effect(situation if sure_hit else None, rules, strike)
    agreed = settled(Strike(critical=strike.critical, facing=strike.facing) for strike in strikes) if sure_hit else None
    return Outcome(shots, effects, blows[agreed or Strike()])


class Locating(NamedTuple):
    """C3.8: the first To Kill DR of a Multiple Hit also locates the second hit."""

    rule: OnIft | ToKill
    locates: bool

    def __call__(self, dr: DR) -> tuple[Effect, Location | None]:
        return self.rule(dr), located(dr) if self.locates else None


def _best_effect(situation: Situation | None, rules: list[OnIft | ToKill], strike: Strike) -> Rolled[Effect]:
    """The firer keeps the best of the DR that a hit rolls. With no situation, none has been rolled."""
    rules = rules * 2 if strike.twice else rules
    if situation and len(rules) > 1 and len(situation.ask(EFFECT)) == 1 and situation.ask(EFFECT) != ("auto",):
        raise BadInput("This hit rolls more than one DR, so give each as two dice, as in effect 3,4.")
    so_far: Odds[tuple[Effect | None, Location | None]] = {(None, strike.location): Fraction(1)}
    dice: tuple[int, ...] = ()
    lacking = 0
    for place, rule in enumerate(rules):
        before, so_far = so_far, defaultdict(Fraction)
        start = len(dice)
        for (best, location), odds in before.items():
            aimed = rule._replace(location=location) if isinstance(rule, ToKill) else rule
            step = Locating(aimed, locates=strike.twice and not place and isinstance(rule, ToKill))
            rolled = roll_dr(situation, EFFECT, step, start) if situation and not lacking else unrolled(step)
            for (effect, moved_to), share in rolled.results.items():
                better = best if best and best.rank <= effect.rank else effect
                so_far[better, moved_to or location] += odds * share
        if not lacking:
            dice, lacking = dice + rolled.dice, rolled.lacking
    results: Odds[Effect] = defaultdict(Fraction)
    for (final, _), odds in so_far.items():
        results[final or Effect()] += odds
    return Rolled(results, dice, lacking if len(results) > 1 or not dice else 0)


def aftermath(situation: Situation, numbers: Plan, outcome: Outcome, piece: Piece, slot: str) -> Piece:
    """The piece as the first DR leaves it."""
    if not outcome.shots.dice:
        return piece
    attack, shot = numbers.attack, next(iter(outcome.shots.results))
    if not shot.depleted:
        exposed = all(effect and effect.any for effect in outcome.possible_effects)
        piece = acquisition.after_shot(situation, attack, piece, exposed)._replace(started=False)
    if attack.round and (shot.depleted or shot.last_round):
        piece = piece._replace(out_of=(*piece.out_of, attack.round.name))
    if shot.weapon == "low-ammo":
        return piece._replace(low_ammo=True)
    return piece if shot.weapon == "ok" else piece.with_state(slot, shot.weapon)
