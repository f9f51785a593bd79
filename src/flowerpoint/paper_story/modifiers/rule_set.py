"""A fighter's rules, gathered from all their sources and indexed by what sets them off."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from flowerpoint.kernel.events import Part
from flowerpoint.kernel.packs import Library
from flowerpoint.paper_story.modifiers.designed_gear import rules_of_design, tier_of
from flowerpoint.paper_story.schema import entries, vocabulary
from flowerpoint.paper_story.schema.amounts import Condition, fixed, number
from flowerpoint.paper_story.schema.entries import (
    Gear,
    GearTier,
    PersonalTrait,
    Reaction,
    RuleEntry,
    StateEntry,
    StatusEntry,
)
from flowerpoint.paper_story.schema.kit import Carried, Form, Kit, Spell
from flowerpoint.paper_story.schema.personal_trait_line import TraitLine, read_trait
from flowerpoint.paper_story.schema.tags import EVERYTHING, NO_TAGS, tag, tag_set
from flowerpoint.paper_story.schema.vocabulary import Word
from flowerpoint.paper_story.state.belongings import saves_on_ko

Levels: TypeAlias = tuple[tuple[str, int], ...]
"""Terrains or Statuses by id, each with its level."""
STATUS_TICK = "status-tick"
"""Where a Status's own `turn-end` rules are indexed: they run before its timer drops."""
_UPKEEP = (
    "turn-start", "turn-end", "round-end", "damaged", "afflicted", "dodges", "fight-end", "ko"
)  # fmt: skip
"""The moments at which `abilities.upkeep` looks after a State, a Power-Up or a form."""


@dataclass(frozen=True, slots=True)
class Source:
    """Where a rule comes from, which is what its number is labelled with."""

    name: str
    kind: str = "innate"
    """"innate", "gear", "badge", "power-up", "state", "status", "terrain" or "item"."""
    id: str = ""
    level: int = 1
    tags: frozenset[str] = NO_TAGS
    grades: int | None = None
    """The highest Grade of a check that uses its Personal Traits."""


class Proviso(NamedTuple):
    """A condition on a Personal Trait, with the source whose `level` it speaks of."""

    condition: Condition
    source: Source


@dataclass(frozen=True, slots=True, eq=False)
class Bound:
    """A rule in force, with where it comes from."""

    rule: Word
    source: Source
    conditions: tuple[Proviso, ...] = ()
    """Those of the Personal Trait that brought the rule."""


@dataclass(frozen=True, slots=True, eq=False)
class HeldTrait:
    """A Personal Trait in force."""

    line: TraitLine
    source: Source
    conditions: tuple[Proviso, ...] = ()
    reaction: Reaction | None = None


_PLAIN = Reaction.model_construct(id="", name="")


class TraitMatch(NamedTuple):
    """One Personal Trait that was set off."""

    held: HeldTrait
    tags: frozenset[str]
    """The tags that set it off. For a Contact, those of its own damage."""

    @property
    def label(self) -> str:
        line = self.held.line
        hit = tuple(name.replace("-", " ").title() for name in sorted(self.tags & line.tags))
        return replace(line, of=hit, amount=None, adds=False).label

    @property
    def reaction(self) -> Reaction:
        return self.held.reaction or _PLAIN

    @property
    def keeps_defense(self) -> bool:
        return self.tags.issubset(self.reaction.keeps_defense)

    @property
    def amount(self) -> int:
        """A trait with no number of its own has 1, or the level of the State that lends it."""
        amount = self.held.line.amount
        return self.held.source.level if amount is None else amount


class _Origin(NamedTuple):
    source: Source
    rules: Sequence[Word]


_Index: TypeAlias = dict[str, list[Bound]]


class RuleSet:
    """All that one Kit does in one place. It is shared, so nothing changes it once compiled."""

    __slots__ = (
        "affinities", "against", "allows", "asks", "changes", "complete_in", "forbids",
        "gear_tags", "index", "library", "scales", "traits",
    )  # fmt: skip

    def __init__(self, library: Library) -> None:
        self.library = library
        self.complete_in = None if statuses_with_rules(library) else library
        """Its library, unless that has a Status which could add to these rules."""
        self.traits: dict[str, list[HeldTrait]] = {}
        self.affinities: dict[str, list[HeldTrait]] = {}
        """Immune, Resist and Weakness, by tag."""
        self.changes: _Index = {}
        self.against: _Index = {}
        """What changes the holder's own numbers, and those of whoever it faces, by number."""
        self.scales: _Index = {}
        self.allows: _Index = {}
        self.forbids: _Index = {}
        self.index: _Index = {}
        """All other rules, by trigger or by verb: "turn-start", "technique", "no defense"."""
        self.asks: list[Condition] = []
        """What passive rules need to know from the GM."""
        self.gear_tags = NO_TAGS


@lru_cache(maxsize=64)
def statuses_with_rules(library: Library) -> frozenset[str]:
    return frozenset(status.id for status in library.of(StatusEntry) if status.rules)


def compile_rules(
    library: Library, kit: Kit, terrains: Levels = (), statuses: Levels = ()
) -> RuleSet:
    """Kits that differ only in their timers, and in Items that wait to be used, share a RuleSet."""
    saved = any(saves_on_ko(library, each) for each in kit.inventory)
    gear = tuple(each for each in kit.inventory if each.kind == "gear" and not each.stowed)
    spells = tuple(replace(spell, turns=None, credit=None, fresh=True) for spell in kit.spells)
    bare = replace(kit, inventory=gear, spare_badges=(), whole=None, spells=spells)
    return _compile(library, bare, terrains, statuses, saved)


@lru_cache(maxsize=2048)
def _compile(
    library: Library, kit: Kit, terrains: Levels, statuses: Levels, saved: bool
) -> RuleSet:
    origins = list(_origins(library, kit, terrains))
    for status, level in statuses:
        origins += _entry(library, "statuses", status, "status", level)
    bound = [Bound(rule, origin.source) for origin in origins for rule in origin.rules]
    bound += _brought(library, _held(library, bound))
    held = _held(library, bound)
    upkeep = ("ko",) if saved or any(trait.line.id == "resilient" for trait in held) else ()
    for trigger in _UPKEEP if kit.spells or kit.power_up or kit.form else upkeep:
        bound.append(Bound(vocabulary.Upkeep.model_construct(when=trigger), Source("")))
    rules = RuleSet(library)
    rules.gear_tags = NO_TAGS.union(*(o.source.tags for o in origins if o.source.kind == "gear"))
    for trait in held:
        rules.traits.setdefault(trait.line.id, []).append(trait)
        for name in sorted(trait.line.tags) if trait.line.id in entries.AFFINITIES else ():
            rules.affinities.setdefault(name, []).append(trait)
    for each in _unspared(library, bound, held):
        for index, name in _places(rules, each.rule):
            ticks = name == "turn-end" and each.source.kind == "status"
            index.setdefault(STATUS_TICK if ticks else name, []).append(each)
        if each.rule.condition and not isinstance(each.rule, vocabulary.Happening):
            rules.asks += [condition for condition in each.rule.condition.walk() if condition.ask]
    return rules


def _places(rules: RuleSet, rule: Word) -> list[tuple[_Index, str]]:
    """Each index that a rule belongs in, with its key there."""
    match rule:
        case vocabulary.Happening():
            return [(rules.index, rule.when or "")]
        case vocabulary.Modify():
            own, against = rules.changes, rules.against
            sides = {"own": [own], "against": [against], "either": [own, against]}[rule.side]
            return [(side, what) for what in rule.modify for side in sides]
        case vocabulary.Scale():
            return [(rules.scales, rule.scale)]
        case vocabulary.Allow():
            return [(rules.allows, rule.allow)]
        case vocabulary.Forbid():
            return [(rules.forbids, what) for what in rule.forbid]
        case vocabulary.Suppress():
            negates = any(read_trait(line).id == entries.DEFENSE for line in rule.suppress)
            return [(rules.index, "no defense")] if negates else []
    return [(rules.index, rule.verb)]


def _traits(*lines: str) -> Word:
    return vocabulary.Bestow.model_construct(trait=lines)


def _origins(library: Library, kit: Kit, terrains: Levels) -> Iterator[_Origin]:
    form = kit.form
    yield _form(form) if form else _Origin(Source("Personal Trait"), [_traits(*kit.traits)])
    body = form or kit
    yield from _entry(library, "species", body.species, "innate")
    for subspecies in body.subspecies:
        yield from _entry(library, "subspecies", subspecies, "innate")
    for gear in kit.inventory + (form.gear if form else ()):
        yield from _gear(library, gear)
    for badge in kit.badges + (form.badges if form else ()):
        yield from _entry(library, "badges", badge, "badge")
    yield from _entry(library, "power-ups", kit.power_up, "power-up")
    for spell in kit.spells:
        yield from _entry(library, "states", spell.state, "state", spell.level)
        yield _enchantment(spell)
    for terrain, level in terrains:
        yield from _entry(library, "terrains", terrain, "terrain", level)


def _entry(library: Library, kind: str, name: str, role: str, level: int = 1) -> Iterator[_Origin]:
    """An entry's rules. One whose pack has been switched off does nothing."""
    entry = library.of(library.kinds[kind]).find(name) if name and kind in library.kinds else None
    if isinstance(entry, RuleEntry):
        tags = tag_set(getattr(entry, "tags", ()))
        tier = library.of(GearTier).find(entry.tier) if isinstance(entry, Gear) else None
        grades = tier.trait_grades if tier else None
        rules: Sequence[Word] = entry.rules
        if isinstance(entry, StateEntry) and entry.while_status:
            rules = [_only_while(entry.while_status, rule) for rule in rules]
        yield _Origin(Source(entry.name, role, entry.id, level, tags, grades), rules)


def _only_while(status: tuple[str, ...], rule: Word) -> Word:
    own = (rule.condition,) if rule.condition else ()
    return rule.model_copy(update={"condition": Condition.model_construct(status=status, all=own)})


def _gear(library: Library, gear: Carried) -> Iterator[_Origin]:
    if gear.design is None:
        yield from _entry(library, "gear", gear.id, "gear")
        return
    tags = frozenset({"weapon"} if gear.design.weapon else ())
    grades = tier_of(library, gear.design).trait_grades
    source = Source(gear.name or gear.id, "gear", tag(gear.id or gear.name), 1, tags, grades)
    yield _Origin(source, rules_of_design(library, gear.design, source.id))


def _form(form: Form) -> _Origin:
    defense = vocabulary.Modify.model_construct(modify=("defense",), by=fixed(form.defense))
    return _Origin(Source(f"{form.name} form"), [_traits(*form.traits), defense])


def _enchantment(spell: Spell) -> _Origin:
    # A lent trait stands in for the holder's own of the same kind.
    lacks = spell.lacks + tuple(read_trait(line).label for line in spell.traits)
    rules = [_traits(*spell.traits), vocabulary.Suppress.model_construct(suppress=lacks)]
    return _Origin(Source(spell.name or "Enchantment", "state", spell.state), rules)


def _held(library: Library, bound: Sequence[Bound]) -> list[HeldTrait]:
    held = []
    for each in bound:
        for text in each.rule.trait if isinstance(each.rule, vocabulary.Bestow) else ():
            line = _respelt(library, read_trait(text))
            own = each.rule.condition
            conditions = each.conditions + ((Proviso(own, each.source),) if own else ())
            reaction = library.of(Reaction).find(line.reaction) if line.reaction else None
            held.append(HeldTrait(line, each.source, conditions, reaction))
    for each in bound:
        for text in each.rule.suppress if isinstance(each.rule, vocabulary.Suppress) else ():
            pattern = _respelt(library, read_trait(text))
            held = [left for trait in held for left in _suppressed(trait, pattern, each)]
    return held


def _respelt(library: Library, line: TraitLine) -> TraitLine:
    trait = library.of(PersonalTrait).find(line.id)
    return replace(line, id=trait.id) if trait else line


def _suppressed(trait: HeldTrait, pattern: TraitLine, by: Bound) -> Iterator[HeldTrait]:
    if trait.source == by.source or not trait.line.fits(pattern):
        yield trait
        return
    left = trait.line.without(pattern)
    if left is not None:
        yield replace(trait, line=left)
    if by.rule.condition is not None:
        rest = tuple(word for word in trait.line.of if left is None or word not in left.of)
        unless = Proviso(Condition.model_construct(not_=by.rule.condition), by.source)
        yield replace(
            trait, line=replace(trait.line, of=rest), conditions=(*trait.conditions, unless)
        )


def _brought(library: Library, held: Sequence[HeldTrait]) -> list[Bound]:
    """The rules of the Personal Traits themselves, once for each however often it is held."""
    brought: dict[str, list[Bound]] = {}
    for trait in held:
        entry = library.of(PersonalTrait).find(trait.line.id)
        states = map(library.of(StateEntry).find, trait.line.of if trait.line.id == "state" else ())
        bundles = [(entry, entry.rules)] if entry else []
        for owner, rules in [*bundles, *((state, state.grants) for state in states if state)]:
            source = Source(owner.name, id=owner.id)
            brought.setdefault(owner.id, [Bound(rule, source, trait.conditions) for rule in rules])
    return [each for rules in brought.values() for each in rules]


def _unspared(
    library: Library, bound: Sequence[Bound], held: Sequence[HeldTrait]
) -> Iterator[Bound]:
    """Leave out the hazards of a Terrain that the fighter is at home in, or proof against."""
    lines = [trait.line for trait in held if not trait.conditions]
    proof = any(line.id == "immune" and EVERYTHING in line.tags for line in lines)
    for each in bound:
        if each.source.kind == "terrain" and _is_hazard(each.rule):
            patterns = map(read_trait, library.of(entries.Terrain)[each.source.id].adapted)
            if proof or any(line.fits(pattern) for pattern in patterns for line in lines):
                continue
        yield each


def _is_hazard(rule: Word) -> bool:
    if isinstance(rule, vocabulary.Modify):
        return "grades" in rule.modify and rule.side == "own"
    harms = vocabulary.Damage | vocabulary.Lose | vocabulary.Inflict
    return any(isinstance(word, harms) and word.to == "self" for word in rule.walk())


def standing_bonus(library: Library, kit: Kit, what: vocabulary.Quantity) -> list[Part]:
    """The changes to a number that hold whatever the situation, for a sheet."""
    parts: dict[object, Part] = {}
    for bound in compile_rules(library, kit).changes.get(what, ()):
        rule = bound.rule
        if isinstance(rule, vocabulary.Modify) and not (
            rule.condition or rule.tick or bound.conditions
        ):
            part, stack = Part(bound.source.name, number(rule.by)), rule.stacks_as or bound
            parts[stack] = max(part, parts.get(stack, part), key=lambda each: abs(each.amount))
    return [part for part in parts.values() if part.amount]
