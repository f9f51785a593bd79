"""What to expect of a blow, and which defence is best against it."""

from functools import lru_cache
from typing import NamedTuple

from flowerpoint.smrpg.combat.blows import Attack, Defender, barred, blow_of
from flowerpoint.smrpg.combat.damage import DEFENCES, Blow, cases, resolve
from flowerpoint.smrpg.fighters.moves import Move
from flowerpoint.smrpg.odds import Pool

_WIDEST = 12
_RIPOSTE = 0.5
"""What a point of damage dealt back is worth, beside one taken."""
_STATUS = 2.0


class Forecast(NamedTuple):
    lands: float
    hurts: float
    damage: float
    riposte: float
    worst: int
    """The damage of a blow that lands by one net hit."""


@lru_cache(maxsize=8192)
def forecast(blow: Blow) -> Forecast:
    lands = hurts = damage = riposte = 0.0
    for hits, against, chance in _cases(blow.attack, blow.defend, blow.defence):
        result = resolve(blow, hits, against)
        lands += chance * result.landed
        hurts += chance * (result.damage > 0)
        damage += chance * result.damage
        riposte += chance * result.riposte
    return Forecast(lands, hurts, damage, riposte, resolve(blow, 1, 0).damage)


@lru_cache(maxsize=16384)
def best_defence(attack: Attack, defender: Defender) -> tuple[str, Forecast]:
    """The defence that does best against an attacker whose numbers are known."""
    reasons = barred(attack.move, defender)
    open_ = [defence for defence in DEFENCES[:-1] if defence not in reasons] or ["none"]
    outlooks = [(defence, forecast(blow_of(attack, defender, defence))) for defence in open_]
    return min(outlooks, key=lambda outlook: _loss(attack.move, outlook[1]))


@lru_cache(maxsize=8192)
def guessed_defence(move: Move, defender: Defender) -> str:
    """The best against an unknown attacker, taken to be 2 stronger than the defender is tough."""
    own = Attack(defender.profile, move)
    strength = min(defender.profile.stats["toughness"] + 2, 30)

    def loss(defence: str) -> float:
        blow = blow_of(own, defender, defence)
        pool = Pool(strength, blow.attack.exploding)
        guess = Blow(pool, blow.defend, blow.defence, strength, blow.soak)
        return _loss(move, forecast(guess))

    reasons = barred(move, defender)
    return min([d for d in DEFENCES[:-1] if d not in reasons] or ["none"], key=loss)


def _loss(move: Move, outlook: Forecast) -> float:
    status = _STATUS * outlook.lands if move.statuses else 0
    return outlook.damage + status - _RIPOSTE * outlook.riposte


@lru_cache(maxsize=4096)
def _cases(attack: Pool, defend: Pool, defence: str) -> list[tuple[int, int, float]]:
    won, lost = attack.dice, defend.dice
    if attack.exploding:
        won = lost = _WIDEST + min(max(won, lost), 60)
    found = cases(attack, defend, defence, won, lost)
    return [(hits, against, float(chance)) for hits, against, chance in found if chance]
