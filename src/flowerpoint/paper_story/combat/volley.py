"""What a volley threatens one defender with, in the numbers that `best_block` works on."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from flowerpoint.kernel.dice import RandomDice
from flowerpoint.kernel.events import Part
from flowerpoint.kernel.play import Play
from flowerpoint.paper_story.combat.best_block import Strike, Threat
from flowerpoint.paper_story.combat.damage import Blow, Impact, break_cover, impact, react_to
from flowerpoint.paper_story.modifiers.affinities import Affinity
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import Fighter
from flowerpoint.paper_story.state.saving import copy_state
from flowerpoint.paper_story.state.status_queries import is_helpless, opposing_shift


@dataclass(slots=True)
class Volley:
    """What is coming at one defender and could do anything to them, by attack."""

    attacks: list[list[Blow]]
    threats: tuple[Threat, ...]
    upsets: dict[str, str]
    """By attack: what its Weakness would set off, such as Flipped."""
    attackers: list[Fighter]
    answerable: bool
    """A Guard or a Dodge could do something about it."""

    def opposition(self) -> list[Part]:
        """The dice that the attackers' Statuses give to a Guard or a Dodge."""
        return opposing_shift(self.attackers, "coordination", "athletics", "aim")

    def after_upsets(self, place: int) -> list[tuple[str, Threat]]:
        """Each upset that an earlier attack may cause, and what it makes of the one at `place`."""
        return [
            (self.upsets[self.attacks[cause][0].attack], threat.aftermaths[-1][place - cause - 1])
            for cause, threat in enumerate(self.threats[:place])
            if threat.aftermaths
        ]


# Few different ones come up, and finding one is quicker than making it.
_threat, _plain_strike = lru_cache(maxsize=1024)(Threat), lru_cache(maxsize=1024)(Strike)


def volley_of(battle: Battle, blows: Iterable[Blow]) -> Volley:
    felt: dict[str, tuple[list[Blow], list[Strike]]] = {}
    upsets, weak_to = {}, {}
    for blow in blows:
        hit = impact(battle, blow)
        if hit.stopped:
            continue
        attack, strikes = felt.setdefault(blow.attack, ([], []))
        attack.append(blow)
        if blow.harmless:
            continue
        strikes.append(_strike(blow, hit))
        if (weakness := hit.met.weakness) and weakness.reaction.do:
            upsets[blow.attack], weak_to[blow.attack] = weakness.reaction.name, hit.met
    attacks, threats, attackers, answerable = [], [], [], False
    for attack, strikes in felt.values():
        first = attack[0]
        attacks.append(attack)
        threats.append(_threat(tuple(strikes), first.afflicts))
        answerable = answerable or first.dodgeable or not first.harmless
        if first.attacker:
            attackers.append(first.attacker)
    for place, attack in enumerate(attacks[:-1]) if upsets else ():
        if met := weak_to.get(attack[0].attack):
            aftermaths = _aftermaths(battle, attacks[place:], threats[place:], met)
            threats[place] = threats[place]._replace(aftermaths=aftermaths)
    return Volley(attacks, tuple(threats), upsets, attackers, answerable)


def _strike(blow: Blow, hit: Impact) -> Strike:
    if weakness := hit.met.weakness:
        reaction = weakness.reaction
        return Strike(hit.damage, reaction.times, reaction.extra, True, blow.sent_back)
    return _plain_strike(hit.damage, 1, 0, False, blow.sent_back)


def _aftermaths(
    battle: Battle, attacks: list[list[Blow]], threats: list[Threat], met: Affinity
) -> tuple[tuple[Threat, ...], ...]:
    """`Threat.aftermaths` for the first of `attacks`, which meets the Weakness in `met`."""
    most = sum(strike.taken(0) for strike in threats[0].strikes)
    worst = _after_reaction(battle, attacks, met, most)
    if worst == tuple(threats[1:]):
        return ()
    milder = []
    for damage in range(most):
        if (rest := _after_reaction(battle, attacks, met, damage)) == worst:
            break
        milder.append(rest)
    return *milder, worst


def _after_reaction(
    battle: Battle, attacks: list[list[Blow]], met: Affinity, damage: int
) -> tuple[Threat, ...]:
    """Set off the first attack's Weakness on a copy of the fight, and weigh the others there."""
    play = Play(RandomDice(0), lambda asked: asked.fallback(), watching=False)
    trial = Battle(battle.rulebook, copy_state(battle.state), play)

    def copied(blow: Blow) -> Blow:
        attacker = blow.attacker and trial.state.fighters.get(blow.attacker.id)
        return replace(blow, attacker=attacker, target=trial[blow.target.id])

    cause = copied(attacks[0][0])
    break_cover(trial, cause, met)
    react_to(trial, cause.target, met, cause.attacker, damage, sum(b.raw for b in attacks[0]))
    guardable = not is_helpless(cause.target)

    def strike(blow: Blow) -> Strike:
        return _strike(blow, impact(trial, copied(blow)))._replace(guardable=guardable)

    return tuple(
        Threat(tuple(strike(blow) for blow in attack if not blow.harmless), attack[0].afflicts)
        for attack in attacks[1:]
    )
