"""First Techniques for a species, worked out from its Tech Defaults."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from flowerpoint.kernel.names import key
from flowerpoint.paper_story.schema.trait import Book, catalog
from flowerpoint.paper_story.techniques.design.appraise import Design, appraise
from flowerpoint.paper_story.techniques.design.defaults import applies, sets_for
from flowerpoint.paper_story.techniques.design.owner import Owner
from flowerpoint.paper_story.techniques.ladder.counted_traits import CountedTraits, is_rider
from flowerpoint.paper_story.techniques.ladder.secondary import terrains_named
from flowerpoint.paper_story.techniques.parse import choices
from flowerpoint.paper_story.techniques.parse.notation import is_readable, parse
from flowerpoint.paper_story.techniques.parse.technique import Trait
from flowerpoint.paper_story.techniques.parse.trait_words import vocabulary
from flowerpoint.paper_story.techniques.tools.generator import with_required

# What a default needs beside it to make a Technique worth using.
_COMPANY = {
    "allies": "Hearty, Harmless", "alternative": "Strong", "boost": "Lengthen x2, Harmless",
    "counter": "Self", "dismiss": "Harmless", "empower": "Stun, Unwieldy (Secondary)",
    "flowery": "Others, Harmless", "hearty": "Empower, Harmless", "hustle": "Self, Harmless",
    "minion": "Lengthen x2, Harmless", "safe": "All", "secure": "Self, Harmless",
    "shared": "Hearty x2, Harmless", "tutor": "Harmless",
}  # fmt: skip
_FIRST_CHOICES = {
    "ability": "Attack", "counter": "Duration", "currency": "HP", "element": "Fire",
    "manner": "Tool", "trait": "Strong", "variant": "Athletics",
}  # fmt: skip
_SETTLED_BY_DEFAULTS = ("element", "variant")


class Starter(NamedTuple):
    name: str
    line: str


@lru_cache(maxsize=256)
def starters(book: Book, owner: Owner) -> list[Starter]:
    """Legal Techniques, one for each set and a few for anybody. Cheapest first, then attacks."""
    designs: dict[str, Design] = {}
    for name, line in _candidates(book, owner):
        if not is_readable(book, line):
            continue
        whole = with_required(book, _with_optional(book, line, owner), owner)
        design = appraise(book, whole, owner, name=name)
        if design.legal:
            designs.setdefault(design.line, design)
    ranked = sorted(
        designs.values(), key=lambda design: (design.fp, _is_gentle(design.technique.traits))
    )
    return [Starter(design.name, design.line) for design in ranked]


def _is_gentle(traits: Sequence[Trait]) -> bool:
    return any(trait.name in ("Harmless", "Self") for trait in traits)


def _candidates(book: Book, owner: Owner) -> Iterator[Starter]:
    known = vocabulary(book)
    for default in filter(None, sets_for(book, owner)):
        traits = [_settled(book, trait) for trait in parse(book, default).traits]
        first, held = known[traits[0].name], {trait.name for trait in traits}
        company = parse(book, _COMPANY.get(first.does, ""), keep_unknown=True).traits
        traits += [trait for trait in company if trait.name not in held]
        named = first.choice in ("element", "terrain", "variant")
        title = traits[0].labels[0].partition(" -")[0] if named else first.name
        if first.choice == "ability":
            title = f"{traits[0].labels[0]} {first.name}"
        noun = "" if _is_gentle(traits) or "Strike" in title else "Strike"
        yield Starter(f"{title} {noun}".strip(), ", ".join(map(str, traits)))
    yield Starter("Heavy Strike", "Strong, Unwieldy")
    yield Starter("Double Strike", "Multi-Strike")


def _with_optional(book: Book, line: str, owner: Owner) -> str:
    """The line with the free elements and Variants that it has earned."""
    for clause in (clause for clause in owner.defaults.optional if clause.traits):
        traits = CountedTraits(book, parse(book, line), owner.power)
        trait = parse(book, clause.traits).traits[0]
        does = vocabulary(book)[trait.name].does
        if does in _SETTLED_BY_DEFAULTS and not traits.has(does) and applies(traits, owner, clause):
            line = f"{line}, {_settled(book, trait)}"
    return line


def _settled(book: Book, trait: Trait) -> Trait:
    """A default with its open choices made."""
    entry, labels = vocabulary(book)[trait.name], trait.labels
    if entry.choice == "terrain":
        terrain = terrains_named(book, "/".join(labels))[0]
        labels = (catalog(book.library, "terrains")[terrain].name,)
    elif entry.choice == "minion":
        kinds = [choices.alternatives(label)[0] for label in labels]
        labels = (*kinds, "Nice (3 HP, 1 Power)")
    elif entry.does == "tool" and not any(is_rider(entry, label) for label in labels):
        labels = (*labels, "Indirect")
    elif entry.choice in _FIRST_CHOICES:
        named = labels and key(labels[0]) != "any"
        labels = (choices.alternatives(labels[0])[0] if named else _FIRST_CHOICES[entry.choice],)
    return trait._replace(labels=labels)
