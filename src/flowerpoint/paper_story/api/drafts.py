"""A Technique as a client holds it, and how the rest of this package reads one."""

from dataclasses import dataclass, replace
from typing import Any, Protocol, cast

from flowerpoint.kernel.forms import Values
from flowerpoint.kernel.game import Game
from flowerpoint.paper_story.roster.ancestry.lineage import split_name
from flowerpoint.paper_story.roster.ancestry.tech_defaults import own_defaults
from flowerpoint.paper_story.roster.hero_build import derive
from flowerpoint.paper_story.roster.problems import Review
from flowerpoint.paper_story.schema.character_file import GAME, Character
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.schema.species import Subspecies
from flowerpoint.paper_story.techniques.design.appraise import Design, appraise
from flowerpoint.paper_story.techniques.design.owner import Owner, owner_of, read_owner


@dataclass(frozen=True, slots=True)
class Draft:
    """A trait line as it was typed, whom it is for, and the GM's word on it."""

    traits: str
    name: str = ""
    species: str = ""
    level: int = 1
    power: int | None = None
    """None is the species' own."""
    character: str = ""
    """One hero, as a builder's link writes it, in place of species, level and Power."""
    default: str | None = None
    """A Tech Default set, or "none". None is the cheapest."""
    unlimited: bool = False
    """Whether every negative trait saves FP."""
    hand_price: int | None = None


class _PaperStory(Protocol):
    rulebook: Rulebook


def rulebook_in(game: Game[Any]) -> Rulebook:
    return cast(_PaperStory, game).rulebook


def options_in(game: Game[Any]) -> Values:
    """The table options that `game` was opened with."""
    return rulebook_in(game).options


def owner_in(book: Rulebook, draft: Draft) -> Owner:
    if draft.character:
        return replace(read_owner(draft.character), unlimited=draft.unlimited)
    species, subspecies = split_name(book.library, draft.species)
    if not subspecies:
        return owner_of(book, species, draft.level, draft.power, unlimited=draft.unlimited)
    ids = tuple(book.library.of(Subspecies)[name].id for name in subspecies)
    build = derive(book, Character(game=GAME, species=species, subspecies=ids))
    # A subspecies keeps only some of its sets, so take those that suit this line.
    kept = own_defaults(book, build.body.lineage, [draft.traits], Review())
    owner = build.owner()
    return replace(
        owner,
        level=draft.level,
        power=owner.power if draft.power is None else draft.power,
        defaults=kept.defaults,
        narrow=kept.narrow,
        specialisations=None,
        unlimited=draft.unlimited,
    )


def design_in(book: Rulebook, draft: Draft) -> Design:
    return appraise(
        book,
        draft.traits,
        owner_in(book, draft),
        name=draft.name,
        default=draft.default,
        hand_price=draft.hand_price,
    )
