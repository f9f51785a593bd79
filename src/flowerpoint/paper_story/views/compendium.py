"""Every entry of the content in force, as articles with their numbers."""

from collections.abc import Iterable, Iterator

from flowerpoint.kernel.packs import Entry
from flowerpoint.kernel.text import listed
from flowerpoint.kernel.views import Article, Row
from flowerpoint.paper_story.combat.items.wording import rows_of
from flowerpoint.paper_story.schema import entries
from flowerpoint.paper_story.schema.automation import automatic
from flowerpoint.paper_story.schema.devotion import Devotion
from flowerpoint.paper_story.schema.enemy import Enemy
from flowerpoint.paper_story.schema.entries import EffectEntry, StatusEntry
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.schema.species import Ancestry, Species, Subspecies
from flowerpoint.paper_story.schema.star_technique import StarTechnique
from flowerpoint.paper_story.schema.trait import TraitEntry
from flowerpoint.paper_story.techniques.parse.trait_words import is_automatic, is_word
from flowerpoint.paper_story.views.hero_sheet import titled_default_rows, trait_rows

KINDS: tuple[type[Entry], ...] = (
    TraitEntry, Species, Subspecies, entries.PersonalTrait, StatusEntry, entries.Terrain,
    entries.Item, entries.PowerUp, entries.Gear, entries.Badge, StarTechnique, Enemy,
    Devotion,
)  # fmt: skip


def articles(rulebook: Rulebook) -> list[Article]:
    library = rulebook.library
    return [
        article(rulebook, entry)
        for kind in KINDS
        for entry in sorted(library.of(kind), key=lambda entry: entry.name.casefold())
        if not (isinstance(entry, TraitEntry) and is_word(entry))
    ]


def article(rulebook: Rulebook, entry: Entry) -> Article:
    return Article(
        entry.kind,
        entry.id,
        entry.name,
        entry.summary,
        tuple(row for row in _rows(rulebook, entry) if row.value or row.rule),
        _automatic(rulebook, entry),
        getattr(entry, "look", None),
        entry.aliases,
    )


def _automatic(rulebook: Rulebook, entry: Entry) -> bool:
    if isinstance(entry, TraitEntry):
        return is_automatic(rulebook, entry.id)
    return not isinstance(entry, EffectEntry) or automatic(rulebook.library, entry)


def _rows(rulebook: Rulebook, entry: Entry) -> Iterable[Row]:
    match entry:
        case TraitEntry():
            return _trait(entry)
        case StatusEntry():
            return (*_status(entry), *rows_of(rulebook.library, entry))
        case Devotion():
            return [Row("Twice the FP", listed(entry.restricted(rulebook.library)))]
        case Enemy():
            return _enemy(rulebook, entry)
        case Species():
            return _species(rulebook, entry)
        case Subspecies():
            return _subspecies(rulebook, entry)
        case EffectEntry():
            return rows_of(rulebook.library, entry)
    return ()


def _signed(amount: int, unit: str = "") -> str:
    return f"{amount:+}{unit}" if amount else ""


def _trait(trait: TraitEntry) -> Iterator[Row]:
    yield Row("Cost", trait.listed_price)
    cap = f"Up to {trait.cap}" if trait.cap else "Any number"
    yield Row("Copies", cap if trait.stacks else "")
    yield Row("Tags", ", ".join(tag.title() for tag in trait.tags))
    yield Row("Secondary Check", listed([skill.title() for skill in trait.skills], "or"))
    yield Row("Free with it", listed(trait.riders, "or") or trait.includes)


def _status(status: StatusEntry) -> Iterator[Row]:
    yield Row("Kind", "Helpful" if status.tone == "good" else "Harmful")
    yield Row("Highest level", str(status.top_level or ""))
    yield Row("Attack", _signed(status.attack, " for each level"))
    yield Row("Defense", _signed(status.defense, " for each level"))
    yield Row("HP", _signed(status.hp, " for each level, every turn"))
    yield Row("FP", _signed(status.fp, " for each level, every turn"))


def _enemy(rulebook: Rulebook, enemy: Enemy) -> Iterator[Row]:
    yield Row("Level", f"{enemy.level} {enemy.rank}")
    yield Row("HP", str(enemy.hp))
    yield Row("Defense", str(enemy.defense))
    yield Row("Actions", str(enemy.actions) if enemy.actions > 1 else "")
    yield from trait_rows(rulebook, enemy.traits)
    yield from (Row("Attack", attack) for attack in enemy.attacks)
    yield Row("Carries", listed([*([f"{enemy.coins} Coins"] if enemy.coins else []), *enemy.loot]))


def _spoken(lines: Iterable[str]) -> list[str]:
    """`{element}` is whatever the player names."""
    return [line.replace("{", "your ").replace("}", "") for line in lines]


def _shared(rulebook: Rulebook, entry: Ancestry) -> Iterator[Row]:
    yield Row("Specialisations", "; ".join(_spoken(entry.specialisations)))
    yield from trait_rows(rulebook, _spoken(entry.traits))
    for pick in entry.picks:
        yield Row(pick.title, "; ".join(_spoken(pick.traits)), pick.rule)
    yield Row("Starting Coins", _signed(entry.extra_coins, "%"))
    yield from rows_of(rulebook.library, entry)
    yield from titled_default_rows(entry.tech_defaults)
    yield Row("Notes", "", " / ".join(entry.notes.splitlines()))


def _species(rulebook: Rulebook, species: Species) -> Iterator[Row]:
    yield Row("Stats", " or ".join(map(str, species.stats)))
    yield Row("Power", str(species.power))
    yield Row("Defense", str(species.defense))
    yield from _shared(rulebook, species)


def _subspecies(rulebook: Rulebook, entry: Subspecies) -> Iterator[Row]:
    yield Row("Stats", str(entry.stats))
    yield Row("Power", _signed(entry.power))
    yield Row("Defense", "Becomes 0" if entry.removes_defense else _signed(entry.defense))
    own = "Contacts take this element, and other Element traits cost 1 FP more."
    yield Row("Element", entry.element, own if entry.element else "")
    yield from _shared(rulebook, entry)
    yield Row("Adds Tech Defaults", "; ".join(each.set for each in entry.adds_defaults))
    skills = listed([skill.title() for skill in entry.removes_specialisations])
    yield Row("Removes Specialisations in", skills and f"{skills}, then keeps any 3")
    contact = [f"{entry.removes_contact} Contact"] if entry.removes_contact else []
    yield Row("Removes", "; ".join([*_spoken(entry.removes), *contact]))
    levelled = ["Power above 1", "Defense"] if entry.levels_species else []
    lost = [*entry.removes_from_species, *levelled, *entry.removes_species_defaults]
    yield Row("Removes the species' own", "; ".join(lost))
    yield Row("Replaces", "; ".join(f"{was} with {now}" for was, now in entry.instead.items()))
    yield Row("Removes Tech Defaults", "; ".join(entry.removes_defaults))
    families = [f"another {family} subspecies" for family in entry.families]
    barred = [f"a species with {listed(entry.not_on)}"] if entry.not_on else []
    yield Row(
        "Not with", listed([*entry.excludes, *entry.not_on_species, *families, *barred], "or")
    )
