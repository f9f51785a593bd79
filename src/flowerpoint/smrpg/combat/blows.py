"""Setting up a blow: the dice and numbers of one attack against one defence (CB-4, DF-1 to 5)."""

from functools import lru_cache
from typing import NamedTuple

from flowerpoint.kernel import limits
from flowerpoint.kernel.events import Part
from flowerpoint.smrpg.combat.damage import DEFENCES, Blow
from flowerpoint.smrpg.fighters.moves import Boost, Move
from flowerpoint.smrpg.fighters.profiles import Profile, bring, rate, total
from flowerpoint.smrpg.odds import Pool
from flowerpoint.smrpg.state import Fighter


class Attack(NamedTuple):
    profile: Profile
    move: Move
    boosts: tuple[Boost, ...] = ()
    swing: int = 0
    """How many swings of a Serial attack have gone before."""


class Defender(NamedTuple):
    profile: Profile
    stance: str = ""
    countered: bool = False


class Force(NamedTuple):
    pool: Pool
    dice_parts: tuple[Part, ...]
    value_parts: tuple[Part, ...]


_defender = lru_cache(maxsize=8192)(Defender)
"""Quicker than making one, and equal ones are then the same, and so quick keys."""


def defender_of(fighter: Fighter) -> Defender:
    return _defender(fighter.profile, fighter.stance, fighter.countered)


def charged(fighter: Fighter, stat: str) -> tuple[Boost, ...]:
    if fighter.charge and stat == "power":
        return (Boost("Power Charge", "stat", fighter.charge),)
    return ()


@lru_cache(maxsize=8192)
def force_of(attack: Attack) -> Force:
    profile, move, boosts, swing = attack
    if move.deed.bonus:
        boosts = (Boost(move.name, "stat", move.deed.bonus), *boosts)
    rating = rate(profile, move.stat, boosts, move.reach == "magic")
    tiring = (Part("earlier swings", -swing),) if swing else ()
    extra = [Part(move.name, move.deed.damage)]
    extra += [Part(source.label, source.effect.damage) for source in profile.sources]
    extra += [Part(boost.label, boost.amount) for boost in boosts if boost.gives == "damage"]
    value = [*rating.value_parts, *(part for part in extra if part.amount), *tiring]
    bring(value, max(1, total(value)), "to reach 1")
    dice = max(1, rating.dice - swing)
    pool = Pool(dice, profile.rules.options.exploding, "blind" in profile.flags)
    return Force(pool, rating.dice_parts + tiring, tuple(value))


@lru_cache(maxsize=8192)
def barred(move: Move, defender: Defender) -> dict[str, str]:
    """Why each defence that cannot be used against `move` cannot."""
    bans = defender.profile.bans
    reasons = {name: f"{bans[name]} prevents it." for name in DEFENCES if name in bans}
    if "counter" not in reasons and (reason := _no_counter(move, defender)):
        reasons["counter"] = reason
    return reasons


@lru_cache(maxsize=16384)
def blow_of(
    attack: Attack, defender: Defender, defence: str, shields: tuple[Boost, ...] = ()
) -> Blow:
    """`shields` are the defender's own boosts."""
    target, deed = defender.profile, attack.move.deed
    options = target.rules.options
    if defence == "counter" and attack.move.reach == "magic":
        defence = "counterspell"
    force = force_of(attack)
    changes = [Part(f"{deed.element} damage", target.weakness[deed.element])]
    changes += [Part(b.label, -b.amount) for b in shields if b.gives == "resistance"]
    value = [*force.value_parts, *(part for part in changes if part.amount)]
    soak = rate(target, "toughness", (), False, defence.startswith("counter")).value
    dice = _defence_dice(defender, defence, shields)
    return Blow(
        force.pool,
        Pool(total(dice), options.exploding, defence == "counter" and "blind" in target.flags),
        defence,
        total(value),
        0 if deed.piercing else soak,
        unaffected(attack.move, target),
        options.guard_toughness == "twice",
        options.damage_rule,
        tuple(value),
        tuple(dice),
    )


def unaffected(move: Move, target: Profile) -> bool:
    return target.is_immune(move.deed.element) or (move.deed.grounded and "flight" in target.flags)


def defence_stat(target: Profile, defence: str, reach: str = "") -> str:
    if defence == "counterspell" or (defence == "counter" and reach == "magic"):
        return target.build.casting
    if defence == "counter":
        return target.build.attacks[0].stat
    return {"guard": "toughness", "dodge": "speed"}.get(defence, "")


def _defence_dice(defender: Defender, defence: str, shields: tuple[Boost, ...]) -> list[Part]:
    target = defender.profile
    if defence == "none":
        return []
    stat = defence_stat(target, defence)
    casting = defence.startswith("counter") and stat == target.build.casting
    dice = list(rate(target, stat, shields, casting).dice_parts)
    if defender.stance == defence:
        bring(dice, (3 * total(dice) + 1) // 2, "stance")
    if defence == "dodge" and "dodgy" in target.flags:
        bring(dice, 2 * total(dice), "Dodgy")
    bring(dice, min(total(dice), limits.DICE), "over the limit")
    return dice


def _no_counter(move: Move, defender: Defender) -> str:
    target = defender.profile
    if move.item or move.deed.target != "foe" or not move.deed.counterable:
        return "This attack cannot be countered."
    if move.reach == "magic" and not target.build.caster:
        return "Only a caster can counter a spell."
    if move.reach == "ranged" and target.build.attacks[0].reach == "melee":
        return "Countering a shot needs a ranged weapon or a focus."
    if defender.countered and target.rules.options.counters_per_round == "one":
        return "One counter a round, and it is used."
    return ""
