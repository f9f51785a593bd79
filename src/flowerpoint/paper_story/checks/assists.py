"""Working together: an assist waits among a friend's counters until their next check."""

from typing import Final

from flowerpoint.kernel.events import Part
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.checks.pool import Pool, pool_of, with_dice
from flowerpoint.paper_story.state import Fighter

_HELP: Final = "help"
"""An assist's key is this word, the helper's id, how they help, and the Spirit that they lend."""


def offer_help(helper: Fighter, friend: Fighter, how: str, dice: int = 0, spirit: int = 0) -> None:
    """Assist the friend's next check: with the "same" Skill, with "cheer", or with paid "magic"."""
    for key in _waiting(friend):
        if _helper_id(key) == helper.id:
            del friend.counters[key]
    friend.counters[f"{_HELP} {helper.id} {how} {spirit}"] = dice


def helpers_of(battle: Battle, fighter: Fighter) -> list[Fighter]:
    ids = map(_helper_id, _waiting(fighter))
    return [battle[name] for name in ids if name in battle.state.fighters]


def with_help(battle: Battle, fighter: Fighter, skill: str, pool: Pool) -> Pool:
    """Take up the assists that are waiting: half of each friend's dice, and their Stat."""
    for key in _waiting(fighter):
        _, name, how, spirit = key.split()
        dice, stat = fighter.counters.pop(key), int(spirit)
        helper = battle.state.fighters.get(name)
        if helper is None or not helper.standing:
            continue
        if how != "magic":
            own = pool_of(battle, helper, "cheer" if how == "cheer" else skill, pool.tags)
            dice, stat = own.dice, 0 if how == "cheer" else own.stat
        if dice > 0:
            pool = with_dice(pool, [Part(f"from {helper.name}", dice // 2)], stat)
    return pool


def _waiting(fighter: Fighter) -> list[str]:
    return [key for key in fighter.counters if key.startswith(f"{_HELP} ")]


def _helper_id(key: str) -> str:
    return key.split()[1]
