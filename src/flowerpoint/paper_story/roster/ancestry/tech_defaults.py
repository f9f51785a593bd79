"""A character's own Tech Defaults: the species' sets, as subspecies and choices change them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from flowerpoint.kernel.names import key
from flowerpoint.paper_story.roster.ancestry.lineage import Lineage
from flowerpoint.paper_story.roster.ancestry.personal_traits import Filled, TraitPlace, fill
from flowerpoint.paper_story.roster.problems import Review
from flowerpoint.paper_story.schema.entries import Terrain
from flowerpoint.paper_story.schema.personal_trait_line import read_trait
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.schema.specialisations import ANY
from flowerpoint.paper_story.schema.species import AddedSet, Ancestry, Subspecies, alternatives
from flowerpoint.paper_story.schema.tags import tag
from flowerpoint.paper_story.schema.trait import (
    ConditionalDefault,
    FreeSet,
    TechDefaults,
    TraitEntry,
)
from flowerpoint.paper_story.techniques.parse.notation import names, parse
from flowerpoint.paper_story.techniques.parse.technique import Technique, Trait

_SETS_WITH_A_SUBSPECIES = 4
_CUSTOM = TraitPlace(blanks=(ANY,))


@dataclass(frozen=True, slots=True)
class OwnDefaults:
    """A character's Tech Defaults, and how the sets were chosen (`filled`), for the builder."""

    filled: Filled
    defaults: TechDefaults
    narrow: tuple[FreeSet, ...] = ()
    """Sets that count only in some Techniques."""

    @property
    def listed(self) -> TechDefaults:
        """The defaults as a sheet lists them, with the narrow sets' limits in words."""
        more = tuple(map(_with_limit, self.narrow))
        return self.defaults.model_copy(update={"sets": self.defaults.sets + more})


def _with_limit(added: FreeSet) -> str:
    limit = added.only_with[0]
    return added.set if limit in added.set else f"{added.set}, only for {limit}"


@dataclass(frozen=True, slots=True)
class _Source:
    """One entry's defaults, as the rest of the lineage leaves them."""

    rulebook: Rulebook
    lineage: Lineage
    entry: Ancestry

    def left_of(self, line: str) -> str:
        """A set with the player's element put in, less what the other subspecies remove."""
        if elements := self.lineage.quality("element"):
            line = line.replace(f"Element ({ANY})", f"Element ({'/'.join(elements)})")
        others = [each for each in self.lineage.subspecies if each is not self.entry]
        patterns = [pattern for each in others for pattern in each.removes_defaults]
        if self.entry is self.lineage.species:
            patterns += [pattern for each in others for pattern in each.removes_species_defaults]
        if not any(key(read_trait(pattern).id) in key(line) for pattern in patterns):
            return line
        traits = parse(self.rulebook, line, keep_unknown=True).traits
        return Technique(tuple(filter(None, (_less(t, patterns) for t in traits)))).written("")

    def slot(self, options: Sequence[str]) -> TraitPlace:
        terrains = [f"Terrain ({each.name})" for each in self.rulebook.library.of(Terrain)]
        spread = (
            o for line in options for o in (terrains if line == f"Terrain ({ANY})" else [line])
        )
        return TraitPlace(tuple(filter(None, map(self.left_of, spread))))

    @property
    def added(self) -> tuple[AddedSet, ...]:
        return self.entry.adds_defaults if isinstance(self.entry, Subspecies) else ()

    def slots(self) -> list[TraitPlace]:
        own = self.entry.tech_defaults
        lines = (*own.sets, *(each.set for each in self.added))
        slots = [self.slot(alternatives(line)) for line in lines]
        menu = self.slot(own.choices)
        slots += [menu] * min(own.choose, len(menu.options))
        return [slot for slot in slots if slot.options] + [_CUSTOM] * own.custom_sets

    def clauses(self, clauses: Sequence[ConditionalDefault]) -> list[ConditionalDefault]:
        left = ((clause, self.left_of(clause.traits)) for clause in clauses)
        return [clause.model_copy(update={"traits": line}) for clause, line in left if line]


def _less(trait: Trait, patterns: Sequence[str]) -> Trait | None:
    """`Element (Air/Ice)` less `Element (Ice)` is `Element (Air)`."""
    for pattern in map(read_trait, patterns):
        if key(pattern.id) == key(trait.name):
            options = [word for label in trait.labels for word in label.split("/")]
            left = [word for word in options if tag(word) not in pattern.tags]
            if not pattern.of or (options and not left):
                return None
            trait = trait._replace(labels=("/".join(left),) if left else ())
    return trait


def own_defaults(
    rulebook: Rulebook, lineage: Lineage, techniques: Sequence[str], review: Review
) -> OwnDefaults:
    """A lineage's Tech Defaults. The sets that `techniques` use stand in for open choices."""
    sources = [_Source(rulebook, lineage, entry) for entry in lineage.entries]
    filled = fill(
        [slot for source in sources for slot in source.slots()],
        lineage.choices.tech_defaults,
        _SETS_WITH_A_SUBSPECIES if lineage.subspecies else None,
        "Tech Default set",
        review,
        partial(_used_in, techniques),
    )
    pairs = zip(filled.slots, filled.lines, strict=True)
    makers = [source for source in sources for _ in range(source.entry.tech_defaults.custom_sets)]
    sets = [line for slot, line in pairs if line and slot != _CUSTOM]
    for line in (line for line in filled.kept if line not in sets):
        custom = review.read(partial(parse, rulebook), line, "Custom Set")
        if custom and custom.traits:
            faults = min((list(_custom_faults(maker, line)) for maker in makers), key=len)
            review.problems += (f"Custom Set {line}: {fault}" for fault in faults)
            sets.append(line)
    return _assembled(sources, filled, sets)


def _assembled(sources: Sequence[_Source], filled: Filled, sets: list[str]) -> OwnDefaults:
    optional: list[ConditionalDefault] = []
    required: list[ConditionalDefault] = []
    narrow: list[FreeSet] = []
    for source in sources:
        optional += source.clauses(source.entry.tech_defaults.optional)
        required += source.clauses(source.entry.tech_defaults.required)
        for added in (each for each in source.added if source.left_of(each.set) in sets):
            optional += source.clauses(added.optional)
            sets += [added.also.set] if added.also else []
            for form in (form for form in added.forms if form.only_with):
                sets.remove(source.left_of(form.set))
                narrow.append(form)
    defaults = TechDefaults(
        sets=tuple(sets),
        optional=tuple(dict.fromkeys(optional)),
        required=tuple(dict.fromkeys(required)),
    )
    return OwnDefaults(filled, defaults, tuple(narrow))


def _used_in(techniques: Sequence[str], default: str) -> bool:
    first = default.partition(",")[0].partition(" x")[0].replace(f"({ANY})", "")
    return any(key(first) in key(line) for line in techniques)


def _custom_faults(maker: _Source, line: str) -> Iterator[str]:
    rulebook, rules = maker.rulebook, maker.entry.tech_defaults
    traits = list(parse(rulebook, line).everywhere())
    free = maker.left_of(rules.custom_free)
    gift = next((trait for trait in traits if free and _is_free(rulebook, free, trait)), None)
    if rules.custom_needs_free and free and gift is None:
        yield f"it must include {free}."
    total = 0
    for trait in traits:
        entry = rulebook.library.of(TraitEntry).find(trait.name)
        cost = entry.cost if entry else 0
        total += cost * (trait.copies - (trait is gift))
        if cost < 0:
            yield f"it cannot hold a negative trait. Remove {trait.name}."
    if total > rules.custom_fp:
        yield f"it is worth {total} FP, and may be worth at most {rules.custom_fp}."


def _is_free(rulebook: Rulebook, free: str, trait: Trait) -> bool:
    wanted = read_trait(free)
    labels = [word for word in wanted.of if word != ANY]
    pointers = [f"{wanted.id} ({word})" for word in labels] or [wanted.id]
    return any(names(rulebook, pointer, trait) for pointer in pointers)
