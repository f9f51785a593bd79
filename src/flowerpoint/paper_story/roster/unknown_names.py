"""The names in a character's file that match nothing."""

from collections.abc import Callable, Iterable
from functools import partial

from flowerpoint.paper_story.dice.grades import read_skill
from flowerpoint.paper_story.roster import belongings
from flowerpoint.paper_story.roster.ancestry.lineage import split_name
from flowerpoint.paper_story.roster.problems import Review
from flowerpoint.paper_story.roster.training import read_stat
from flowerpoint.paper_story.schema.character_file import Character
from flowerpoint.paper_story.schema.entries import Badge
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.schema.specialisations import is_specialisation, read_specialisation
from flowerpoint.paper_story.schema.species import Species, Subspecies
from flowerpoint.paper_story.techniques.parse.notation import parse


def unknown_names(rulebook: Rulebook, character: Character) -> list[str]:
    """Each name in a file that the rules lack, with its field and the nearest spelling."""
    library, review = rulebook.library, Review()

    def look_up(field: str, reader: Callable[[str], object], names: Iterable[str]) -> None:
        for name in filter(None, names):
            review.read(reader, name, field)

    species, _ = split_name(library, character.species)
    look_up(
        "species", library.of(Species).__getitem__, [] if character.simple_species else [species]
    )
    look_up("subspecies", library.of(Subspecies).__getitem__, character.subspecies)
    look_up("boost", read_stat, [character.boost])
    look_up("skills", read_skill, character.skills)
    look_up("specialisations", read_specialisation, character.specialisations)
    look_up("techniques", partial(parse, rulebook), (t.traits for t in character.techniques))
    for each in character.level_ups:
        look_up("level_ups", read_stat, [each.stat])
        look_up("level_ups", read_skill, [each.skill])
        reader = read_specialisation if is_specialisation(each.extra) else read_skill
        look_up("level_ups", reader, [each.extra])
    for field, things in ("inventory", character.inventory), ("gear", character.gear):
        bought = (t.item or t.name for t in things if not (t.design or t.keepsake))
        look_up(field, partial(belongings.ware_named, library), bought)
    look_up("badges", library.of(Badge).__getitem__, character.badges)
    look_up("spare_badges", library.of(Badge).__getitem__, character.spare_badges)
    return review.problems
