"""Earning, sharing and spending Star Power (star_power.md)."""

from collections.abc import Callable, Mapping
from typing import Final, TypeVar

from flowerpoint.kernel.events import Event
from flowerpoint.paper_story.modifiers.queries import forbidden_by
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import Fighter

T = TypeVar("T")

STAR: Final = 5
"""The price of Try Again, Exceptional Effort, and each step of Second Wind and Improvise."""

_PURSE: Final = "sp"


def gain_sp(battle: Battle, fighter: Fighter, amount: int, why: str = "") -> int:
    """Add SP, up to the maximum, and return how much fitted."""
    gained = min(amount, fighter.max_sp - fighter.sp)
    if gained <= 0 or not fighter.rolls:
        return 0
    fighter.sp += gained
    if battle.watching:
        text = f"{fighter.name} gains {gained} SP{f' ({why})' if why else ''}."
        battle.play.emit(Event("sp", text, target=fighter.id, amount=gained))
    return gained


def sp_in_reach(battle: Battle, fighter: Fighter) -> int:
    """A fighter's own SP and their allies', whatever others in a `together` have claimed."""
    if battle.purse is not None:
        return battle.purse
    total, side = fighter.sp - fighter.this_round.sp_owed, fighter.side
    for ally in battle.state.fighters.values():
        if ally.side == side and ally is not fighter:
            if ally.sp and not (ally.ko or ally.gone or ally.benched):
                total += ally.sp
            # An action that is open beside a `together` sees its claims only as debts.
            total -= ally.this_round.sp_owed
    return total


def sp_at_hand(battle: Battle, fighter: Fighter) -> int:
    """The SP that a fighter could spend now."""
    if fighter.role == "enemy":  # One who rolls beside the heroes has no claim on their purse.
        return 0
    if battle.purse is None:
        return sp_in_reach(battle, fighter)
    return battle.purse - battle.play.claimed(_PURSE)


def can_spend(battle: Battle, fighter: Fighter, amount: int = STAR) -> bool:
    return sp_at_hand(battle, fighter) >= amount and not forbidden_by(battle, fighter, "spend")


def cannot_spend(battle: Battle, fighter: Fighter, amount: int = STAR) -> str:
    """Why not, or nothing."""
    if can_spend(battle, fighter, amount):
        return ""
    if cause := forbidden_by(battle, fighter, "spend"):
        return f"{cause} forbids spending SP."
    return f"It takes {amount} SP, and the party has {sp_at_hand(battle, fighter)}."


def spend_sp(battle: Battle, fighter: Fighter, amount: int) -> bool:
    """Pay from a fighter's own SP first, then from the richest allies. False if it is not there."""
    if battle.purse is not None:
        if not battle.play.claim(_PURSE, amount, battle.purse):
            return False
        fighter.note_this_round(sp_owed=fighter.this_round.sp_owed + amount)
    elif sp_in_reach(battle, fighter) < amount:
        return False
    else:
        _deduct(battle, fighter, amount, _sharers(battle, fighter))
    battle.play.tally("spent", fighter.id, amount, "SP")
    return True


def together(battle: Battle, branches: Mapping[str, Callable[[], T]]) -> dict[str, T]:
    """`play.together` for branches that make checks. They claim SP, and pay once all are done."""
    if len(branches) < 2 or battle.purse is not None:
        return battle.play.together(branches)
    for who in branches:
        if (first := battle[who]).role != "enemy":
            break
    battle.purse = sp_in_reach(battle, first)
    # Those counted in the purse pay, even if the GM benches one meanwhile.
    sharers = _sharers(battle, first)
    results = battle.play.together(branches)
    battle.purse = None
    for who in branches:
        _pay_claim(battle, battle[who], sharers)
    return results


def pay_claims(battle: Battle) -> None:
    """Pay what was claimed in a `together` that will never be finished."""
    for fighter in battle.state.fighters.values():
        _pay_claim(battle, fighter, _sharers(battle, fighter))


def _pay_claim(battle: Battle, fighter: Fighter, sharers: list[str]) -> None:
    if owed := fighter.this_round.sp_owed:
        fighter.note_this_round(sp_owed=0)
        _deduct(battle, fighter, owed, sharers)


def _sharers(battle: Battle, fighter: Fighter) -> list[str]:
    """The ids of those whose SP is within a fighter's reach, its own included."""
    everybody, side = battle.state.fighters.values(), fighter.side
    return [f.id for f in everybody if f.side == side and (f.standing or f is fighter)]


def _deduct(battle: Battle, fighter: Fighter, amount: int, sharers: list[str]) -> None:
    allies = [f for f in battle.state.fighters.values() if f.id in sharers and f is not fighter]
    for payer in (fighter, *sorted(allies, key=lambda ally: -ally.sp)):
        share = min(amount, payer.sp)
        payer.sp -= share
        amount -= share
        if share and payer is not fighter:
            battle.tell(
                "sp", f"{payer.name} shares {share} SP with {fighter.name}.", payer, fighter
            )
