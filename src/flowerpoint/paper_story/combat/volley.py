"""The blows that are coming at one defender, as threats to be weighed."""

from typing import NamedTuple

from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.combat.blocking import Strike, Threat, harm
from flowerpoint.paper_story.combat.damage import Blow, impact
from flowerpoint.paper_story.replaceable import replaceable


class Volley(NamedTuple):
    """What is coming at one defender and could do anything to them, by attack."""

    attacks: list[list[Blow]]
    threats: tuple[Threat, ...]
    upsets: dict[str, str]
    """By attack: what its Weakness would set off, such as Flipped."""


def volley_of(battle: Battle, blows: list[Blow]) -> Volley:
    attacks: dict[str, tuple[list[Blow], list[Strike]]] = {}
    upsets = {}
    for blow in blows:
        hit = impact(battle, blow)
        if hit.stopped:
            continue
        felt, strikes = attacks.setdefault(blow.attack, ([], []))
        felt.append(blow)
        if blow.harmless:
            continue
        back = blow.raw if blow.riposte == "ranged" else int(blow.riposte == "melee")
        if weakness := hit.met.weakness:
            strikes.append(
                Strike(hit.damage, weakness.reaction.times, weakness.reaction.extra, True, back)
            )
            if weakness.reaction.do:
                upsets[blow.attack] = weakness.reaction.name
        else:
            strikes.append(Strike(hit.damage, 1, 0, False, back))
    threats = tuple(
        [Threat(tuple(strikes), felt[0].afflicts) for felt, strikes in attacks.values()]
    )
    return Volley([felt for felt, _ in attacks.values()], threats, upsets)


@replaceable
def dodge_unit(battle: Battle, blow: Blow) -> str:
    """What one Dodge avoids: everything from one attacker."""
    return blow.attacker.id if blow.attacker else blow.attack


class Dodgeable(NamedTuple):
    harm: int
    damage: int
    unit: str
    blow: Blow


def dodgeables(battle: Battle, volley: Volley) -> list[Dodgeable]:
    """What each Dodge could avoid, worst first."""
    units: dict[str, Dodgeable] = {}
    for blows, threat in zip(volley.attacks, volley.threats, strict=True):
        for number, blow in enumerate(blows):
            if blow.dodgeable:
                alone = Threat(threat.strikes[number : number + 1], threat.afflicts and not number)
                unit = dodge_unit(battle, blow)
                so_far = units.get(unit) or Dodgeable(0, 0, unit, blow)
                damage = so_far.damage + sum(strike.taken(0) for strike in alone.strikes)
                units[unit] = Dodgeable(so_far.harm + harm(alone), damage, unit, so_far.blow)
    return sorted(units.values(), key=lambda each: -each.harm)


def title(blow: Blow) -> str:
    return f"{blow.attacker.name}'s {blow.cause}" if blow.attacker else blow.cause
