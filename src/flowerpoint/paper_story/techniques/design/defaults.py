"""Tech Defaults: which copies of a Technique's traits they pay for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from flowerpoint.kernel.errors import InputError, within
from flowerpoint.kernel.names import key, slug
from flowerpoint.kernel.packs import Entry
from flowerpoint.paper_story.schema.species import Subspecies
from flowerpoint.paper_story.schema.tags import tag_set
from flowerpoint.paper_story.schema.trait import (
    Book,
    ConditionalDefault,
    FreeSet,
    TechDefaults,
    TraitEntry,
    catalog,
)
from flowerpoint.paper_story.schema.trait_syntax import term
from flowerpoint.paper_story.techniques.design.owner import Owner
from flowerpoint.paper_story.techniques.ladder.counted_traits import (
    CountedTraits,
    Taken,
    is_rider,
    skills_of,
    variants,
)
from flowerpoint.paper_story.techniques.ladder.secondary import terrains_named
from flowerpoint.paper_story.techniques.parse import choices
from flowerpoint.paper_story.techniques.parse.conditions import same_circumstance, situation
from flowerpoint.paper_story.techniques.parse.notation import parse
from flowerpoint.paper_story.techniques.parse.technique import Trait


class Grant(NamedTuple):
    place: int
    """Which of the Technique's written traits."""
    copies: int
    source: str
    default: Trait


def sets_for(book: Book, owner: Owner, line: str = "") -> tuple[str, ...]:
    """The sets on offer to `line`. With no line yet, a narrow one is there if it suits itself."""
    narrow = (each.set for each in owner.narrow if _suits(book, each, line or each.set))
    return *owner.defaults.sets, *narrow, *owner.defaults.choices


def _suits(book: Book, added: FreeSet, line: str) -> bool:
    try:
        technique = parse(book, line, keep_unknown=True)
    except InputError:
        return False
    # Outside any slot, the set itself settles a choice that the line leaves open.
    given = {trait.name: trait.labels for trait in parse(book, added.set).traits}
    settled = (t._replace(labels=t.labels or given.get(t.name, ())) for t in technique.traits)
    held = list(replace(technique, traits=tuple(settled)).everywhere())
    entries = book.library.of(TraitEntry)
    rolled = {t.name for t in held if (entry := entries.find(t.name)) and entry.skills}

    def holds(wanted: Trait) -> bool:
        choices = [t.labels for t in held if t.name == wanted.name]
        return bool(choices) and all(tag_set(wanted.labels) <= tag_set(c) for c in choices)

    return any(
        all(map(holds, wanted)) and not (added.alone and rolled - {t.name for t in wanted})
        for wanted in (parse(book, each).traits for each in added.only_with)
    )


def grants(traits: CountedTraits, owner: Owner, default: str) -> list[Grant] | None:
    """What comes free with the set `default`, or None if the Technique does not hold that set."""
    given: list[Grant] = []
    for clause in owner.defaults.required:
        if applies(traits, owner, clause):
            given += _cover(traits, clause.traits, "Required default", given) or []
    optional = [c for c in owner.defaults.optional if applies(traits, owner, c)]
    if default and _cover(traits, default, "", []) is None:
        return None
    # Optional clauses go first, and narrow ones before those, to leave the most for the set.
    for clause in sorted(
        optional, key=lambda clause: "/" in clause.traits or "Any" in clause.traits
    ):
        given += _cover(traits, clause.traits, "Optional default", given) or []
    return given + (_cover(traits, default, "Tech Default", given) or [])


def check_defaults(book: Book) -> None:
    """Raise InputError, naming file, entry and field, for a pack's line that cannot be read."""
    library = book.library
    for entry in (
        *catalog(library, "traits"),
        *catalog(library, "species"),
        *catalog(library, "subspecies"),
    ):
        for field, line in _lines_of(entry):
            with within(f"{library.source(entry)}: {entry.kind}.{entry.id}: {field}"):
                CountedTraits(book, parse(book, line), 1)


def _lines_of(entry: Entry) -> list[tuple[str, str]]:
    if isinstance(entry, TraitEntry):
        return [("includes", entry.includes), *(("riders", rider) for rider in entry.riders)]
    defaults: TechDefaults = getattr(entry, "tech_defaults", TechDefaults())
    added = entry.added.lines() if isinstance(entry, Subspecies) else ()
    own = [("tech_defaults", line) for line in defaults.lines()]
    return own + [("adds_defaults", line) for line in added]


def missing_required(traits: CountedTraits, owner: Owner) -> Iterator[str]:
    for clause in owner.defaults.required:
        if applies(traits, owner, clause) and _cover(traits, clause.traits, "", []) is None:
            yield clause.traits


def applies(traits: CountedTraits, owner: Owner, clause: ConditionalDefault) -> bool:
    if clause.attacks_only and not traits.is_attack:
        return False
    return not clause.when or any(_holds(traits, owner, when) for when in clause.when)


def _holds(traits: CountedTraits, owner: Owner, when: str) -> bool:
    asked = term(when)
    if key(when) == "attack":
        return traits.is_attack
    if key(when) == "melee":
        return traits.is_attack and not traits.has("ranged")
    if key(asked.name) == "specialisation":
        wanted = tuple(map(key, asked.labels))
        known = owner.specialisations
        return known is None or any(key(name).startswith(wanted) for name in known)
    named = parse(traits.book, when).traits
    return any(_matches(traits, trait, taken) for trait in named for taken in traits.active)


def _cover(
    traits: CountedTraits, line: str, source: str, given: Sequence[Grant]
) -> list[Grant] | None:
    """The copies that the set `line` pays for. It is taken whole, but may be under-used."""
    found: list[Grant] = []
    for trait in parse(traits.book, line).traits:
        places = [at for at, taken in enumerate(traits.written) if _matches(traits, trait, taken)]
        if not places:
            return None
        left = trait.copies
        for place in places:
            unpaid = traits.written[place].copies
            unpaid -= sum(grant.copies for grant in [*given, *found] if grant.place == place)
            if copies := min(left, unpaid):
                found.append(Grant(place, copies, source, trait))
                left -= copies
    return found


def _matches(traits: CountedTraits, default: Trait, taken: Taken) -> bool:
    """Whether a default covers `taken`. A label that either side leaves open matches."""
    if default.name != taken.entry.name:
        return False
    if taken.entry.does == "split" and "nostrikes" in map(key, default.labels):
        return len(traits.parts) <= 2 and not (len(traits.parts) == 2 and traits.strikes_in(1))
    if not default.labels or key(default.labels[0]) == "any":
        return True
    if taken.entry.choice == "check":
        return all(traits.placed(taken.entry.does, c) for c in choices.checks(default.labels))
    if taken.entry.choice == "variant":
        return _same_variant(traits, default.labels[0], taken)
    return not taken.labels or _same_choice(traits, default.labels, taken)


def _same_variant(traits: CountedTraits, label: str, taken: Taken) -> bool:
    skills, which = choices.variant(label)
    if which and which not in variants(traits):
        return False
    chosen = [skill for text in taken.labels for skill in choices.variant(text)[0]]
    if which and chosen:
        chosen = [skill for skill in chosen if skill in skills_of(traits, which)]
        return bool(set(chosen) & set(skills))
    return not chosen or not skills or bool(set(chosen) & set(skills))


def _same_choice(traits: CountedTraits, wanted: Sequence[str], taken: Taken) -> bool:
    book, entry, labels = traits.book, taken.entry, taken.labels
    if entry.choice == "rider":
        riders = [
            {key(text) for text in side if is_rider(entry, text)} for side in (wanted, labels)
        ]
        return not all(riders) or riders[0] == riders[1]
    if entry.choice == "terrain":
        named = terrains_named(book, "/".join(labels))
        return not named or bool({*terrains_named(book, wanted[0])}.intersection(named))
    if entry.choice == "circumstance":
        return same_circumstance(situation(book, wanted)[0], situation(book, labels)[0])
    ours, theirs = (
        {choices.word(name) for label in side for name in choices.alternatives(label)}
        for side in (wanted, labels)
    )
    if entry.choice in ("ability", "element", "currency", "manner"):
        return "any" in theirs or bool(ours & theirs)
    # The rest is flavour, where `Minion (Pokey)` is near enough to `Minion (Pokeys)`.
    flavour = [label for label in labels if not term(label).inside]
    stems = [
        {word.removesuffix("s")[:4] for label in side for word in slug(label).split("-")}
        for side in (wanted, flavour)
    ]
    return not flavour or bool(stems[0] & stems[1])
