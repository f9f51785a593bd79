"""A bot that chooses at random: the baseline that each game's bots are measured against."""

from random import Random
from typing import Any

from flowerpoint.kernel.decisions import Allocate, Choice, Decision, Pick, Ruling


def answer_at_random(decision: Decision[Any], chance: Random) -> Any:
    if isinstance(decision, Pick) and not isinstance(decision, Ruling):
        legal = [o.id for o in decision.options if not (o.unavailable or o.manual or o.gm_only)]
        return Choice(chance.choice(legal)) if legal else decision.fallback()
    if isinstance(decision, Allocate):
        places = [bin.id for bin in decision.bins for _ in range(bin.high)]
        taken = chance.sample(places, min(decision.points, len(places)))
        return {bin.id: taken.count(bin.id) for bin in decision.bins}
    return decision.fallback()
