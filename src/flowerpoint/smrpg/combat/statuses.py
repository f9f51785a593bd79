"""Gaining and losing statuses (SS-1, IT-1)."""

from collections.abc import Callable

from flowerpoint.kernel.missing import name_in
from flowerpoint.kernel.text import counted
from flowerpoint.smrpg.schema.entries import Status
from flowerpoint.smrpg.schema.rulebook import Rulebook
from flowerpoint.smrpg.state.battle import Battle
from flowerpoint.smrpg.state.model import Affliction, Fighter


def entry_of(rules: Rulebook, status: Affliction) -> Status | None:
    return rules.library.of(Status).find(status.id)


def name_of(rules: Rulebook, status: Affliction) -> str:
    name = name_in(rules.library, Status, status.id)
    return f"{name} ({status.stat.title()})" if status.stat else name


def inflict(
    battle: Battle, giver: Fighter, fighter: Fighter, name: str, turns: int, stat: str = ""
) -> None:
    """Give a status by the rules, which respect immunity."""
    entry = battle.rules.library.of(Status).find(name)
    if not fighter.standing:
        return
    if entry and fighter.profile.is_immune(entry.id):
        battle.say("block", f"{fighter.name} is immune to {entry.name}.", None, fighter)
        return
    fight = battle.state.fight
    own_turn = fight is not None and fight.actor == fighter.id and fight.extras is None
    status = afflict(
        battle.rules, fighter, Affliction(name, turns, stat, fresh=own_turn, by=giver.id)
    )
    if battle.play.watching:
        announce(battle, fighter, status)


def afflict(rules: Rulebook, fighter: Fighter, status: Affliction) -> Affliction:
    """Put a status on. The longer of two durations is kept, and opposites replace each other."""
    entry, status = entry_of(rules, status), standard_form(rules, status)
    opposites = map(rules.library.of(Status).find, entry.replaces) if entry else ()
    replaced = [each.id for each in opposites if each]
    others = []
    for old in fighter.statuses:
        if (old.id, old.stat) == (status.id, status.stat):
            status = max(status, old, key=_length)
        elif old.id not in replaced:
            others.append(old)
    fighter.statuses = (*others, status)
    return status


def standard_form(rules: Rulebook, status: Affliction) -> Affliction:
    """A status by its entry's id, with a duration and a stat only where the entry uses them."""
    entry = entry_of(rules, status)
    turns = None if entry and entry.until_disturbed else status.turns
    stat = entry.stat_shifted(status.stat) if entry else ""
    id = entry.id if entry else status.id
    return Affliction(id, turns, stat, status.fresh, status.pinned, status.by)


def announce(battle: Battle, fighter: Fighter, status: Affliction) -> None:
    name = name_of(battle.rules, status)
    lasts = f" for {counted(status.turns, 'turn')}" if status.turns else ""
    battle.say("status", f"{fighter.name} has {name}{lasts}.", None, fighter, shout=name)


def lift(battle: Battle, fighter: Fighter, ends: Callable[[Affliction], object]) -> None:
    """Take off each status that `ends` picks."""
    ended = [status for status in fighter.statuses if ends(status)]
    fighter.statuses = tuple(status for status in fighter.statuses if status not in ended)
    for status in ended if battle.play.watching else ():
        text = f"{fighter.name} no longer has {name_of(battle.rules, status)}."
        battle.say("status", text, None, fighter)


def is_ailment(rules: Rulebook, status: Affliction) -> bool:
    entry = entry_of(rules, status)
    return entry is not None and entry.ailment


def is_sleep(rules: Rulebook, status: Affliction) -> bool:
    entry = entry_of(rules, status)
    return entry is not None and entry.until_disturbed


def wake(battle: Battle, fighter: Fighter) -> None:
    lift(battle, fighter, lambda status: is_sleep(battle.rules, status))


def wear_off(battle: Battle, fighter: Fighter) -> None:
    """Count down a fighter's statuses, as one of its turns has ended."""
    fighter.statuses = tuple(
        Affliction(s.id, s.turns and s.turns - (not s.fresh), s.stat, False, s.pinned, s.by)
        for s in fighter.statuses
    )
    lift(battle, fighter, lambda status: status.turns == 0)


def _length(status: Affliction) -> tuple[bool, bool, int]:
    """Orders durations: a pinned one is longest, and then one with no end."""
    return status.pinned, status.turns is None, (status.turns or 0) + status.fresh
