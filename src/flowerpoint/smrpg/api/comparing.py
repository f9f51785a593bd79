"""How a Super Mario RPG entry compares with the book's: what is measured of each kind."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from flowerpoint.kernel import comparing
from flowerpoint.kernel.comparing import Comparison, Numbers, Yardstick
from flowerpoint.kernel.packs import Entry, Library
from flowerpoint.smrpg.editions import open_library
from flowerpoint.smrpg.roster.enemy_line import near_misses
from flowerpoint.smrpg.schema import entries
from flowerpoint.smrpg.schema.character_file import CIVILIAN
from flowerpoint.smrpg.schema.vocabulary import STATS, Effect

_ONE_TARGET = ("foe", "self", "ally", "fallen")


def compare(entry: Entry, edition: str = "") -> Comparison | None:
    """How `entry` stands beside the book's own. None for a kind with no numbers."""
    found = comparing.compare(entry, _book(), _YARDSTICKS)
    return found and replace(found, findings=(*near_misses(entry, _book()), *found.findings))


@cache
def _book() -> Library:
    return open_library()


def _gains(effects: Iterable[Effect]) -> Counter[str]:
    """The plain numbers in some effects. One with a condition is a thing apart."""
    gains: Counter[str] = Counter()
    for effect in effects:
        sizes = {
            "Stat points": sum(by for what, by in effect.add.items() if what in STATS),
            "Max HP": effect.add.get("hp", 0),
            "Max FP": effect.add.get("fp", 0),
            "Damage": effect.damage,
            "Extra actions": effect.extra_actions,
            "FP saved": effect.fp_discount,
            "Damage to attackers": effect.spikes + effect.shock,
            "HP each turn": abs(effect.each_turn),
            "Immunities": len(effect.immune),
            "Points of resistance": sum(effect.resist.values()),
            "Size of its bonus": effect.amount if effect.gives else 0,
        }
        end = "" if effect.when == "always" else ", at times"
        gains.update({label + end: size for label, size in sizes.items()})
    return +gains


def _passive(entry: entries.Passive) -> Numbers:
    return Numbers(_gains(entry.effects))


def _race(race: entries.Race) -> Numbers:
    gains = _gains(race.effects)
    points = sum(race.stats.values()) + race.free_point + gains.pop("Stat points", 0)
    own = {
        "Stat points in all": points,
        "Points in one stat": max([*race.stats.values(), int(race.free_point)]),
        "Abilities": len(race.abilities) + bool(race.choose),
        "Pieces of gear": len(race.gear),
    }
    return Numbers(own | gains)


def _badge(badge: entries.Badge) -> Numbers:
    # The book prices badges in BP, and leaves Coins to the GM.
    return Numbers(_gains(badge.effects), {"BP": badge.bp})


def _bought(entry: entries.Trait | entries.Gear) -> Numbers:
    return Numbers(_gains(entry.effects), {} if entry.pp is None else {"PP": entry.pp})


def _deeds(move: entries.Qualifier | entries.MoveEntry) -> Counter[str]:
    sizes = {"Damage": move.damage, "Bonus to the attack": move.bonus}
    if isinstance(move, entries.MoveEntry):
        sizes |= {
            "HP restored": move.heal if isinstance(move.heal, int) else 0,
            "FP restored": move.restore,
            "HP on reviving": move.revive,
            "Stat points for good": sum(move.gain.values()),
            "Rounds of haste": move.haste,
            "Turns of its status": max(move.turns, move.turns_up_to) if move.status else 0,
        }
    end = "" if move.target in _ONE_TARGET else " to several"
    return +Counter({label + end: size for label, size in sizes.items()})


def _move(move: entries.Qualifier | entries.Special) -> Numbers:
    rationed = isinstance(move, entries.Special) and move.daily
    return Numbers(_deeds(move), {} if rationed else {"FP": move.fp})


def _item(item: entries.Item) -> Numbers:
    return Numbers(_deeds(item), {"Coins": item.price} if item.price else {})


def _enemy(enemy: entries.Enemy) -> Numbers:
    usual = () if enemy.rank == "swarm" else STATS  # A swarm's are its headcount.
    stats = list((dict.fromkeys(usual, CIVILIAN) | dict(enemy.stats.items())).values())
    gains = {"Stat points in all": sum(stats), "Highest stat": max(stats)} if stats else {}
    return Numbers(gains | ({"HP": enemy.hp} if enemy.hp else {}) | _gains(enemy.effects))


_YARDSTICKS = {
    entries.Race.kind: Yardstick("races", _race),
    entries.Ability.kind: Yardstick("abilities", _passive),
    entries.Perk.kind: Yardstick("perks", _passive),
    entries.Refinement.kind: Yardstick("refinements", _passive),
    entries.Status.kind: Yardstick("statuses", _passive),
    entries.Trait.kind: Yardstick("traits", _bought),
    entries.Gear.kind: Yardstick("gear", _bought),
    entries.Badge.kind: Yardstick("badges", _badge),
    entries.Item.kind: Yardstick("items", _item),
    entries.Qualifier.kind: Yardstick("qualifiers", _move),
    entries.Special.kind: Yardstick("specials", _move),
    entries.Enemy.kind: Yardstick("enemies", _enemy, comparing.of_like_level),
}
