"""A character or an enemy, compiled: its sheet stats, the effects that it carries and its moves."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from flowerpoint.kernel import limits
from flowerpoint.kernel.bosses.plan import OBJECT
from flowerpoint.kernel.events import Part
from flowerpoint.kernel.forms import options_by_name
from flowerpoint.kernel.views import Look
from flowerpoint.smrpg.builds.kit import BY_THE_GM, Kit
from flowerpoint.smrpg.builds.moves import (
    OTHER_ATTACKS,
    SPECIALS,
    Move,
    basic,
    from_entry,
    qualified,
)
from flowerpoint.smrpg.builds.sums import nonzero, total
from flowerpoint.smrpg.schema.character_file import CIVILIAN
from flowerpoint.smrpg.schema.entries import (
    Badge,
    Enemy,
    Item,
    Passive,
    Perk,
    Qualifier,
    Special,
    Status,
)
from flowerpoint.smrpg.schema.rulebook import EntryFinder, Piece
from flowerpoint.smrpg.schema.vocabulary import Effect

Gauge: TypeAlias = Literal["hp", "fp"]
GAUGES: tuple[Gauge, ...] = ("hp", "fp")
LOW_HP = 2
"""The most HP at which Bowserkin and Frenzy hold."""
_MENUS_KEPT = 64


class Source(NamedTuple):
    """An effect, and what it comes from."""

    label: str
    effect: Effect
    acquired: bool = False
    """It comes from gear, a badge or a perk, which base Toughness leaves out (DF-4)."""
    summary: str = ""


@dataclass(eq=False)
class FighterBuild:
    """A fighter's compiled file. It never changes, so fighters, copies and fights share it."""

    shelf: EntryFinder
    origin: Kit | Enemy
    stat_parts: dict[str, tuple[Part, ...]]
    features: Sequence[Passive]
    """Race, abilities, traits and perks."""
    held: Piece | None
    worn: Piece | None
    tools: Sequence[Piece]
    badges: Sequence[Badge]
    learned: tuple[str, ...]
    starting_bag: dict[str, int]
    _items: dict[str, Move | None] = field(default_factory=dict)
    _menus: dict[tuple[tuple[str, ...], bool], Mapping[str, Move]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.rules = self.shelf.rules
        self.kit = self.origin if isinstance(self.origin, Kit) else None
        self.enemy = self.origin if isinstance(self.origin, Enemy) else None
        self.swarm = self.enemy is not None and self.enemy.rank == "swarm"
        self.is_object = self.rank == OBJECT
        self.stats = {
            stat: _within(parts, 1, limits.DICE) for stat, parts in self.stat_parts.items()
        }
        self.max_hp = _within(self.hp_parts, 1, limits.NUMBER)
        self.max_fp = _within(self.fp_parts, 0, limits.NUMBER)
        self.steady_hp = self.max_hp if self.swarm else self._steady_hp()
        """From this much HP up, its HP changes nothing else about it."""

    @property
    def level(self) -> int:
        return self.origin.character.level if isinstance(self.origin, Kit) else self.origin.level

    @property
    def rank(self) -> str:
        return self.enemy.rank if self.enemy else "rival"

    @property
    def look(self) -> Look:
        own = self.origin.character.look if isinstance(self.origin, Kit) else ""
        return own or self.usual_look

    @property
    def usual_look(self) -> Look:
        """That of its race or its bestiary entry."""
        entry = self.origin.race if isinstance(self.origin, Kit) else self.origin
        return entry.look if entry else "person"

    @cached_property
    def working_badges(self) -> list[Badge]:
        """The badges that take effect: not copies, nor any that pass the budget (BD-1)."""
        working: list[Badge] = []
        for badge in sorted(self.badges, key=lambda badge: badge.bp >= 0):
            spent = sum(worn.bp for worn in working)
            if badge not in working and spent + badge.bp <= self.stats["coolness"]:
                working.append(badge)
        return working

    @cached_property
    def sources(self) -> tuple[Source, ...]:
        things: list[Passive | Piece | None] = [*self.features, self.held, self.worn]
        things += [*self.tools, *self.working_badges]
        return tuple(
            Source(thing.name, effect, isinstance(thing, Piece | Badge | Perk), thing.summary)
            for thing in things
            if thing
            for effect in thing.effects
        )

    @cached_property
    def ticks(self) -> dict[str, Source]:
        """The perks and tools that a player ticks for a roll (PK-1), by the id of each box."""
        sources = [source for source in self.sources if source.effect.gives]
        boxes = options_by_name(source.label for source in sources)
        return {f"perk-{box.id}": source for box, source in zip(boxes, sources, strict=True)}

    @cached_property
    def hp_parts(self) -> tuple[Part, ...]:
        parts = [self._part("heart"), self._part("toughness")]
        if self.enemy and (self.enemy.hp or self.swarm):
            parts = [Part("members" if self.swarm else "HP", self.enemy.hp or CIVILIAN)]
        elif self.worn and self.rules.options.gear_hp:
            parts += [Part(self.worn.name, e.add.get("toughness", 0)) for e in self.worn.effects]
        return self._with_bonuses(parts, "hp")

    @cached_property
    def fp_parts(self) -> tuple[Part, ...]:
        others = [source.effect.fp_stat for source in self.sources if source.effect.fp_stat]
        best = max(["coolness", *others], key=self.stats.__getitem__)
        parts = [self._part("heart"), self._part(best)]
        if self.enemy and (self.enemy.fp is not None or self.swarm):
            parts = [Part("FP", self.enemy.fp or 0)]
        return self._with_bonuses(parts, "fp")

    @cached_property
    def casting(self) -> str:
        """The stat that its spells roll."""
        chosen = self.kit.character.casting if self.kit else None
        return chosen or max(("smarts", "coolness"), key=self.stats.__getitem__)

    @cached_property
    def caster(self) -> bool:
        """Whether it can cast, which needs a focus or the trait (EQ-1)."""
        innate = any("magic" in source.effect.has for source in self.sources)
        focus = self.held is not None and self.held.gear.attack == "magic"
        return innate or focus or (self.enemy is not None and self.enemy.attack == "magic")

    @cached_property
    def attacks(self) -> tuple[Move, ...]:
        """The basic attacks, the usual one first."""
        casting, held, moves = self.casting, self.held, []
        if held:
            name = held.gear.move or held.gear.name
            moves.append(basic("attack", name, held.gear.attack, casting, held.element))
        elif self.enemy:
            name, reach = self.enemy.move or "Attack", self.enemy.attack
            moves.append(basic("attack", name, reach, casting, self.enemy.element, unarmed=True))
        else:
            moves.append(basic("attack", "Jump", "melee", casting, unarmed=True))
        if self.caster and moves[0].reach != "magic":
            moves.append(basic("spell", "Spell", "magic", casting))
        if self.kit and held:
            if held.gear.attack == "magic":
                moves.append(basic("swipe", "Swipe", "melee", casting, group=OTHER_ATTACKS))
            moves.append(basic("jump", "Jump", "melee", casting, unarmed=True, group=OTHER_ATTACKS))
        if self.kit and moves[0].reach != "ranged":
            moves.append(basic("rock", "Throw a rock", "ranged", casting, group=OTHER_ATTACKS))
        return tuple(moves)

    @cached_property
    def egg(self) -> Move:
        throw = basic("egg", "Throw an egg", "ranged", self.casting, group=SPECIALS)
        return replace(throw, draws_on=(throw.name,))

    @cached_property
    def qualifiers(self) -> tuple[Qualifier, ...]:
        common = [q for q in self.shelf.all(Qualifier) if q.known_to_all and self.kit]
        known = [self.shelf.find(Qualifier, name) for name in self._taught]
        return tuple({q.id: q for q in (*common, *known) if q}.values())

    @cached_property
    def specials(self) -> tuple[Move, ...]:
        names = tuple(name for name in self._taught if not self.shelf.find(Qualifier, name))
        found = {entry.id: entry for entry in self.shelf.each(Special, names, "specials")}
        return tuple(from_entry(entry, self.attacks[0], self.casting) for entry in found.values())

    @cached_property
    def missing_specials(self) -> tuple[str, ...]:
        """The names of the specials and qualifiers that it has learned, and no pack supplies."""
        find = self.shelf.find
        return tuple(n for n in self._taught if n and not (find(Special, n) or find(Qualifier, n)))

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """Basic attacks, each qualifier on the usual attack, and specials."""
        stacked = (qualified(self.attacks[0], qualifier) for qualifier in self.qualifiers)
        return (*self.attacks, *stacked, *self.specials)

    def maximum(self, what: Gauge) -> int:
        return self.max_hp if what == "hp" else self.max_fp

    def item(self, id: str) -> Move | None:
        """The move that uses an item, unless its pack is off."""
        if id not in self._items:
            entry = self.shelf.find(Item, id)
            self._items[id] = from_entry(entry, self.attacks[0], self.casting) if entry else None
        return self._items[id]

    def menu(self, items: tuple[str, ...], egg: bool) -> Mapping[str, Move]:
        """By id: its attacks and specials, an egg if it has one to throw, and these items."""
        menu = self._menus.get((items, egg))
        if menu is None:
            moves = *self.moves, *([self.egg] if egg else ()), *map(self.item, items)
            if len(self._menus) > _MENUS_KEPT:
                self._menus.clear()
            menu = self._menus[items, egg] = {move.id: move for move in moves if move}
        return menu

    @property
    def unknown(self) -> list[str]:
        """Each name in the file that matches nothing, with its field."""
        _ = self.moves  # Finding the specials notes those that are missing.
        return list(self.shelf.missing)

    @property
    def _taught(self) -> tuple[str, ...]:
        return (*(name for source in self.sources for name in source.effect.teaches), *self.learned)

    def _steady_hp(self) -> int:
        statuses = (effect for status in self.shelf.all(Status) for effect in status.effects)
        effects = *(source.effect for source in self.sources), *statuses
        hangs_on_hp = any(effect.when in ("low-hp", "quarter-hp") for effect in effects)
        return max(LOW_HP, self.max_hp // 4) + 1 if hangs_on_hp else 0

    def _part(self, stat: str) -> Part:
        return Part(stat.title(), self.stats[stat])

    def _with_bonuses(self, parts: list[Part], what: Gauge) -> tuple[Part, ...]:
        parts += [Part(source.label, source.effect.add.get(what, 0)) for source in self.sources]
        if self.kit:
            gains, adjustments = self.kit.character.gains, self.kit.character.adjustments
            parts += [Part("gained", gains.get(what, 0)), Part(BY_THE_GM, adjustments.get(what, 0))]
        return nonzero(parts)


def _within(parts: Iterable[Part], low: int, high: int) -> int:
    return max(low, min(high, total(parts)))
