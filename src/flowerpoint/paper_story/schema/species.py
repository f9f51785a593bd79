"""Species and subspecies as content.

A line may hold `{element}`, `{opposing}` or `{environment}` for what the player names at creation,
`Any` for words of their own, and ` or ` between alternatives.
"""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from flowerpoint.kernel.errors import within
from flowerpoint.kernel.models import Line, Loose, Model, Name, Text
from flowerpoint.kernel.packs import Library
from flowerpoint.kernel.views import Look
from flowerpoint.paper_story.dice.grades import read_skill
from flowerpoint.paper_story.schema.amounts import OneOrMore, TraitText, TraitTexts
from flowerpoint.paper_story.schema.entries import DEFENSE, RuleEntry, check_trait
from flowerpoint.paper_story.schema.personal_trait_line import read_trait
from flowerpoint.paper_story.schema.specialisations import ANY, read_specialisation
from flowerpoint.paper_story.schema.trait import ConditionalDefault, FreeSet, TechDefaults

Small = Annotated[int, Field(ge=-20, le=20)]
Few = Annotated[int, Field(ge=0, le=20)]
Blank = Literal["other-element", "status", "power-up"]


class Spread(Model):
    heart: Small = 0
    spirit: Small = 0
    courage: Small = 0

    def __str__(self) -> str:
        return ", ".join(f"{points:+} {stat.title()}" for stat, points in self if points) or "None"

    @property
    def gains(self) -> tuple[str, ...]:
        """One Stat for each point gained, as a character file names the spread."""
        return tuple(stat.title() for stat, points in self for _ in range(points))


_SPREADS = BeforeValidator(OneOrMore.func, json_schema_input_type=Spread | list[Spread])


class TraitPick(Model):
    """Personal Traits to choose among."""

    title: Name
    traits: TraitTexts
    least: Few = 0
    most: Few = 20
    pays_for: Name = ""
    """It needs at least as many as were taken from the pick with this title."""
    further_elements: bool = False
    """Each element after the first counts as one of these."""
    blanks: dict[TraitText, Annotated[Blank, Loose]] = {}  # noqa: RUF012
    """What may stand for `Any` in the traits that fit each pattern."""

    def blank_in(self, text: str) -> str:
        """What may stand for `Any` in this line. Empty, if anything may."""
        line = read_trait(text)
        for written, kind in self.blanks.items():
            pattern = read_trait(written)
            if line.fits(pattern) and pattern.reaction in ("", line.reaction):
                return kind
        return ""

    @property
    def rule(self) -> str:
        if self.pays_for:
            return f"Choose as many as the {self.pays_for}."
        if self.least == self.most:
            return f"Choose {self.most}."
        return f"Choose at least {self.least}." if self.least else f"Choose up to {self.most}."


class Ancestry(RuleEntry):
    """What species and subspecies have in common."""

    defense: Small = 0
    specialisations: tuple[Line, ...] = ()
    traits: TraitTexts = ()
    picks: tuple[TraitPick, ...] = ()
    tech_defaults: TechDefaults = TechDefaults()
    extra_coins: Annotated[int, Field(ge=0, le=1000)] = 0
    """More starting Coins, in percent."""
    notes: Text = ""
    """Further words, such as its Example Techniques. No rule reads them."""

    def lines(self) -> Iterable[str]:
        offered = (line for pick in self.picks for line in pick.traits)
        return [line for line in (*self.traits, *offered) if read_trait(line).id != DEFENSE]

    def acts(self) -> bool:
        return True

    def asks_for(self, quality: str) -> bool:
        return any(f"{{{quality}}}" in line for line in (*self.specialisations, *self.lines()))

    def check(self, library: Library) -> None:
        super().check(library)
        with within("traits"):
            for line in self.lines():
                if ANY not in read_trait(line).of:
                    check_trait(library, line)
        with within("specialisations"):
            for line in self.specialisations:
                for option in alternatives(line):
                    if option != ANY:
                        read_specialisation(option)
        self.tech_defaults.check(library)


class Species(Ancestry):
    kind = "species"
    noun = "species"

    look: Look = "blob"
    stats: Annotated[tuple[Spread, ...], _SPREADS, Field(min_length=1)] = (Spread(),)
    """One spread, or several to choose from."""
    power: Small = 1


def _as_set(value: Any) -> Any:
    return {"set": value} if isinstance(value, str) else value


class AddedSet(FreeSet):
    also: FreeSet | None = None
    """Another form that the same set may take."""
    optional: tuple[ConditionalDefault, ...] = ()
    """These come along if the set is kept."""

    @property
    def forms(self) -> tuple[FreeSet, ...]:
        return (self, self.also) if self.also else (self,)


class Subspecies(Ancestry):
    kind = "subspecies"
    noun = "subspecies"

    stats: Spread = Spread()
    power: Small = 0
    element: Name = ""
    """Its Contacts take this element, and other Element traits cost more."""

    removes_specialisations: tuple[Annotated[Name, BeforeValidator(read_skill)], ...] = ()
    removes: TraitTexts = ()
    removes_from_species: TraitTexts = ()
    removes_contact: Annotated[Literal["elemental", "untyped"], Loose] | None = None
    removes_defense: bool = False
    levels_species: bool = False
    """The species' own Power is at most 1, and its own Defense 0."""
    instead: dict[TraitText, TraitText] = {}  # noqa: RUF012 (pydantic copies defaults)
    """What a removed trait leaves in its place."""

    adds_defaults: tuple[
        Annotated[AddedSet, BeforeValidator(_as_set, json_schema_input_type=str | AddedSet)], ...
    ] = ()
    removes_defaults: TraitTexts = ()
    removes_species_defaults: TraitTexts = ()

    families: tuple[Name, ...] = ()
    """No two subspecies of one family go together."""
    excludes: tuple[Name, ...] = ()
    not_on: TraitTexts = ()
    """It cannot be laid over a species that has all of these."""
    not_on_species: tuple[Name, ...] = ()

    def check(self, library: Library) -> None:
        super().check(library)
        self.added.check(library)

    @property
    def added(self) -> TechDefaults:
        """Every line of `adds_defaults`, for checking."""
        forms = (form for added in self.adds_defaults for form in added.forms)
        return TechDefaults.model_construct(
            sets=tuple(s for form in forms for s in (*alternatives(form.set), *form.only_with)),
            optional=tuple(clause for added in self.adds_defaults for clause in added.optional),
        )


def alternatives(line: str) -> tuple[str, ...]:
    return tuple(option.strip() for option in line.split(" or "))
