"""The step for the name, the species and the subspecies."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from flowerpoint.kernel import limits
from flowerpoint.kernel.forms import Field, Option, Values, look_field, picture_field
from flowerpoint.kernel.game import BuildStep
from flowerpoint.kernel.names import key
from flowerpoint.kernel.packs import Library
from flowerpoint.paper_story.builder.page import Page, with_unknown
from flowerpoint.paper_story.roster.ancestry.lineage import split_name
from flowerpoint.paper_story.roster.ancestry.personal_traits import TraitPlace
from flowerpoint.paper_story.roster.hero_build import HeroBuild, derive
from flowerpoint.paper_story.roster.quirk_fields import quirk_fields, quirks_in
from flowerpoint.paper_story.roster.quirks import SPECIALISATIONS, STAT_POINTS
from flowerpoint.paper_story.schema.character_file import Character, Choices
from flowerpoint.paper_story.schema.personal_trait_line import read_trait
from flowerpoint.paper_story.schema.quirks import SimpleSpecies
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.schema.species import Species, Subspecies
from flowerpoint.paper_story.views.hero_sheet import quirk_rows, trait_rows

_MOST_SPREADS_SHOWN = 2
_NAME = attrgetter("name")
_MAKE_ONE_UP = Option(
    "@simple", "Simple Species",
    f"Make one up, if your GM agrees: +{STAT_POINTS} to Stats, {SPECIALISATIONS} Specialisations,"
    " and Quirks that add up to about 0.",
    look="blob",
)  # fmt: skip
_QUIRKS = ("Defense; Immune (Fire)", "Fly; a keen nose", "Weakness (Ice)", "afraid of the dark")


def _show(rulebook: Rulebook, build: HeroBuild) -> BuildStep:
    library, character = rulebook.library, build.character
    simple = character.simple_species
    name, prefixes = (_MAKE_ONE_UP.id, ()) if simple else split_name(library, character.species)
    species = entry.id if not simple and (entry := library.of(Species).find(name)) else name
    written = (*character.subspecies, *prefixes)
    found = (e.id if (e := library.of(Subspecies).find(text)) else text for text in written)
    subspecies = list(dict.fromkeys(found))
    later = "For a Dry Bones or a Paratroopa, take Koopa. Subspecies come next."
    hint = "Optional. Para laid over Koopa makes a Para-Koopa."
    all_species = with_unknown([*_species_options(library), _MAKE_ONE_UP], [species])
    all_subspecies = with_unknown(_subspecies_options(library), subspecies)
    fields = (
        Field("name", "Name", "text", character.name, high=limits.NAME),
        Field("species", "Species", "choice", species, later, all_species),
        *(_simple_fields(character.species, simple) if simple else ()),
        Field("subspecies", "Subspecies", "many", subspecies, hint, all_subspecies),
        look_field(character.look, build.body.usual_look),
        picture_field(character.picture),
    )
    about = "A species sets your Stats, Specialisations, Personal Traits and Tech Defaults."
    rows = (*trait_rows(rulebook, build.body.traits, build), *quirk_rows(rulebook, character))
    return BuildStep("species", "Species", about, fields=fields, rows=rows)


def _simple_fields(name: str, simple: SimpleSpecies) -> Iterator[Field]:
    yield Field("own-species", "Your species' name", "text", name, high=limits.NAME)
    yield from quirk_fields("quirks", "Your species", simple, _QUIRKS)


def _species_options(library: Library) -> list[Option]:
    options = []
    for each, summary in library.homebrew_first(sorted(library.of(Species), key=_NAME)):
        few = len(each.stats) <= _MOST_SPREADS_SHOWN
        stats = " or ".join(map(str, each.stats)) if few else "Stats of your choice"
        options.append(Option(each.id, each.name, _pitch(each, summary), stats, look=each.look))
    return options


def _subspecies_options(library: Library) -> list[Option]:
    entries = library.homebrew_first(sorted(library.of(Subspecies), key=_NAME))
    return [Option(e.id, e.name, _pitch(e, summary), str(e.stats)) for e, summary in entries]


def _pitch(entry: Species | Subspecies, summary: str) -> str:
    """A species' summary, with its traits, so that a search for "fly" finds the fliers."""
    labels = (read_trait(line).label for line in entry.traits if "{" not in line)
    return f"{summary} {'; '.join(labels)}".strip()


def _apply(rulebook: Rulebook, build: HeroBuild, values: Values, button: str) -> Character:
    library = rulebook.library
    simple, species = None, values["species"]
    if species == _MAKE_ONE_UP.id:
        simple = quirks_in("quirks", values) | {"look": build.body.usual_look}
        species = values.get("own-species", "")
    elif entry := library.of(Species).find(species):
        species = entry.name
    subspecies = [
        each.name if (each := library.of(Subspecies).find(name)) else name
        for name in values["subspecies"]
    ]
    character = build.character.but(
        name=values["name"],
        species=species,
        simple_species=simple,
        subspecies=subspecies,
        look=values["look"],
        picture=values["picture"],
    )
    changed = derive(rulebook, character)
    if changed.body.lineage.entries == build.body.lineage.entries:
        return character
    still_simple = character.simple_species and build.character.simple_species
    if changed.body.lineage.species is not build.body.lineage.species and not still_simple:
        character = character.but(choices=Choices())
    character = without_stale_choices(rulebook, character)
    if character.coins is None:
        return character
    return character.but(
        coins=max(0, character.coins + changed.starting_coins - build.starting_coins)
    )


def without_stale_choices(rulebook: Rulebook, character: Character) -> Character:
    """Drop the choices that the species no longer offers."""
    body, choices = derive(rulebook, character).body, character.choices
    species = body.lineage.species
    if species is None:
        return character
    spreads = [sorted(map(key, spread.gains)) for spread in species.stats]
    fits = len(spreads) > 1 and sorted(map(key, choices.stats)) in spreads
    slots = body.specialisation_slots
    kept = Choices(
        stats=choices.stats if fits else (),
        specialisations=_offered(choices.specialisations, slots.slots)[: slots.limit],
        traits=_offered(choices.traits, [picked.offer for picked in body.picks]),
        tech_defaults=_offered(choices.tech_defaults, body.defaults.filled.slots),
        **{name: getattr(choices, name) for name in body.lineage.asked},
    )
    return character.but(choices=kept)


def _offered(chosen: Sequence[str], slots: Sequence[TraitPlace]) -> tuple[str, ...]:
    return tuple(
        line for line in chosen if any(s.offered(line) or s.filled_in(line) for s in slots)
    )


PAGE = Page(_show, _apply)
