"""A character's species and subspecies, and whether they go together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from flowerpoint.kernel.names import key
from flowerpoint.kernel.packs import Library
from flowerpoint.kernel.text import listed
from flowerpoint.paper_story.roster.problems import Review
from flowerpoint.paper_story.roster.quirks import simple_species
from flowerpoint.paper_story.schema.character_file import Choices
from flowerpoint.paper_story.schema.personal_trait_line import read_trait
from flowerpoint.paper_story.schema.quirks import SimpleSpecies
from flowerpoint.paper_story.schema.species import Ancestry, Species, Subspecies
from flowerpoint.paper_story.schema.tags import tag_set

QUALITIES = {"element": "Element", "opposing": "Opposing Elements", "environment": "Environment"}
_PUNCTUATION = str.maketrans(dict.fromkeys("():,/{}", " "))


@dataclass(frozen=True, slots=True)
class Lineage:
    species: Species | None
    subspecies: tuple[Subspecies, ...]
    choices: Choices

    @property
    def entries(self) -> tuple[Ancestry, ...]:
        """Subspecies come first, so that stand-ins for open choices favour them."""
        return (*self.subspecies, *([self.species] if self.species else []))

    @property
    def asked(self) -> list[str]:
        """The qualities that the player names."""
        return [name for name in QUALITIES if any(each.asks_for(name) for each in self.entries)]

    def quality(self, name: str) -> tuple[str, ...]:
        named = (" ".join(w.translate(_PUNCTUATION).split()) for w in getattr(self.choices, name))
        words = tuple(filter(None, named))
        return words or (self.subspecies_elements if name == "element" else ())

    @property
    def subspecies_elements(self) -> tuple[str, ...]:
        return tuple(each.element for each in self.subspecies if each.element)

    def spelt_out(self, lines: Sequence[str]) -> list[str]:
        """Lines with the player's qualities put in, less those that still lack one."""
        for name in QUALITIES:
            if words := self.quality(name):
                lines = [line.replace(f"{{{name}}}", "/".join(words)) for line in lines]
        return [line for line in lines if "{" not in line]


def lineage_of(
    library: Library,
    written: str,
    simple: SimpleSpecies | None,
    laid_over: Sequence[str],
    choices: Choices,
    review: Review,
) -> Lineage:
    name, prefixes = (written, ()) if simple else split_name(library, written)
    species = simple_species(library, name or "Simple Species", simple, review) if simple else None
    if name and not simple:
        species = review.find(library.of(Species).__getitem__, name)
    if not name:
        review.to_do.append("Name the species." if simple else "Choose a species.")
    found = (review.find(library.of(Subspecies).__getitem__, n) for n in (*laid_over, *prefixes))
    subspecies = [each for each in found if each]
    review.problems += dict.fromkeys(clashes(species, subspecies))
    distinct = tuple({each.id: each for each in subspecies}.values())
    return Lineage(species, distinct, choices)


def split_name(library: Library, name: str) -> tuple[str, tuple[str, ...]]:
    """A name as species and subspecies. `Para-Koopa`, `Parakoopa` and `Koopa (Para)` are alike."""
    if not name:  # Looking it up would read every species, which is slow to start.
        return "", ()
    rest, prefixes = name, []
    head, bracket, inside = name.partition("(")
    if bracket and name not in library.of(Species):
        rest, prefixes = head.strip(), [word.strip() for word in inside.rstrip(") ").split(",")]
    while rest not in library.of(Species) and (found := _prefix(library, rest)):
        prefixes.append(found.name)
        cut = next(at for at in range(len(rest) + 1) if len(key(rest[:at])) >= len(key(found.name)))
        rest = rest[cut:].strip(" -_")
    return rest, tuple(prefixes)


def _prefix(library: Library, name: str) -> Subspecies | None:
    word = key(name)
    fits = (each for each in library.of(Subspecies) if word.startswith(key(each.name)))
    return next((each for each in fits if word != key(each.name)), None)


def clashes(species: Species | None, subspecies: Sequence[Subspecies]) -> Iterator[str]:
    for one, other in combinations(subspecies, 2):
        if one is other:
            yield f"{one.name} is listed twice. Remove one."
        elif _bars(one, other) or _bars(other, one):
            yield f"{one.name} and {other.name} cannot be combined. Drop one."
    if species is None:
        return
    lines = [read_trait(line) for line in species.traits]
    for each in subspecies:
        barred = [read_trait(pattern) for pattern in each.not_on]
        if barred and all(any(line.fits(pattern) for line in lines) for pattern in barred):
            yield f"{each.name} is not for a species with {listed(each.not_on)}. Drop it."
        elif key(species.name) in map(key, each.not_on_species):
            yield f"{each.name} is not for the species {species.name}. Drop it."


def _bars(one: Subspecies, other: Subspecies) -> bool:
    related = not tag_set(one.families).isdisjoint(tag_set(other.families))
    return related or key(other.name) in map(key, one.excludes)


def check_qualities(lineage: Lineage, review: Review) -> None:
    asked = lineage.asked
    for name in asked:
        if not lineage.quality(name):
            review.to_do.append(f"Name the species' {QUALITIES[name]}.")
    if "element" not in asked:
        return
    own = tag_set(lineage.quality("element"))
    further = any(pick.further_elements for each in lineage.entries for pick in each.picks)
    if len(own) > 1 and not further:
        review.problems.append("The species has one Element. Keep only one.")
    if not own.isdisjoint(tag_set(lineage.quality("opposing"))):
        review.problems.append("An Element cannot oppose itself. Name other Opposing Elements.")
    for each in lineage.subspecies:
        if each.element and own != tag_set((each.element,)):
            review.problems.append(f"With {each.name}, the Element must be {each.element}.")
