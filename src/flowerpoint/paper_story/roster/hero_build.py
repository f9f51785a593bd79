"""Reads a character's choices into the numbers and rules that they add up to."""

from dataclasses import dataclass, field, replace
from functools import partial
from threading import Lock
from typing import Final, NamedTuple

from cachetools import LRUCache, cached

from flowerpoint.kernel import claims, work
from flowerpoint.kernel.events import Part
from flowerpoint.kernel.names import fresh_id
from flowerpoint.kernel.packs import Library
from flowerpoint.kernel.text import counted, listed
from flowerpoint.paper_story.combat.damage import total
from flowerpoint.paper_story.dice.grades import STATS
from flowerpoint.paper_story.modifiers.rule_set import compile_rules
from flowerpoint.paper_story.roster import belongings
from flowerpoint.paper_story.roster.ancestry.body import Body, body_of
from flowerpoint.paper_story.roster.gear_design import checked_design
from flowerpoint.paper_story.roster.problems import Review
from flowerpoint.paper_story.roster.quirks import simple_design
from flowerpoint.paper_story.roster.training import (
    EXPERIENCE_PER_LEVEL,
    MILESTONE,
    Training,
    add_levels,
    distinct,
    read_stat,
    starting_skills,
    techniques_at,
    techniques_to_design,
)
from flowerpoint.paper_story.schema.character_file import (
    STARTING_COINS,
    Character,
    KnownTechnique,
    Thing,
)
from flowerpoint.paper_story.schema.devotion import Devotion, themes_of
from flowerpoint.paper_story.schema.kit import Carried, GearDesign, Kit
from flowerpoint.paper_story.schema.personal_trait_line import read_trait
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.schema.specialisations import Specialisation
from flowerpoint.paper_story.schema.tags import tag, tag_set
from flowerpoint.paper_story.state.model import Move
from flowerpoint.paper_story.techniques.design.appraise import Design, appraise
from flowerpoint.paper_story.techniques.design.owner import Owner
from flowerpoint.paper_story.techniques.ladder.supplied import supplied
from flowerpoint.paper_story.techniques.parse.choices import ELEMENTS
from flowerpoint.paper_story.techniques.parse.notation import pasted_name

_NUMBERS: Final = {"max_hp": "maximum HP", "max_fp": "maximum FP", "max_sp": "maximum SP"}
_STEPS: Final = ("species", "stats", "skills", "specialisations", "levels", "techniques", "pockets")
TOOL: Final = Thing(name="Tool", design=GearDesign())
"""The free weapon that comes with a Technique that has Tool."""


class Learnt(NamedTuple):
    """One Technique: as the file has it, as a fight uses it, and as the rules price it."""

    known: KnownTechnique
    move: Move
    design: Design


@dataclass(slots=True)
class HeroBuild:
    """All that a character's file adds up to under one rulebook."""

    character: Character
    body: Body
    training: Training
    reviews: dict[str, Review]
    """What was found, by the builder's step that mends it."""
    stats: dict[str, list[Part]] = field(default_factory=dict)
    power: list[Part] = field(default_factory=list)
    specialisations: tuple[Specialisation, ...] = ()
    techniques: list[Learnt] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    """Every Technique. One that cannot be read is listed too, and a fight says why it is no use."""
    kit: Kit = field(default_factory=Kit)
    coins: int = 0
    restricted: tuple[str, ...] = ()
    """The traits that its Devotions make twice as dear."""

    @property
    def problems(self) -> tuple[str, ...]:
        broken = (text for review in self.reviews.values() for text in review.problems)
        character = self.character
        return (*broken, *claims.problems(character.unapproved, character.level, self.coins))

    @property
    def to_do(self) -> tuple[str, ...]:
        return tuple(text for review in self.reviews.values() for text in review.to_do)

    @property
    def exceptions(self) -> tuple[str, ...]:
        """Where the file departs from the rules by leave, so that the GM can see it."""
        character, found = self.character, []
        if character.allowed and self.problems:
            found.append(f"It is marked as allowed, with {counted(len(self.problems), 'problem')}.")
        for known, move, design in self.techniques:
            if known.gm_price is not None and known.gm_price != design.price.fp:
                found.append(
                    f"{move.name} is priced at {known.gm_price} FP, not {design.price.fp}."
                )
            if known.allowed and design.problems:
                found.append(f"{move.name} is marked as allowed: {' '.join(design.problems)}")
        if character.starting_coins > STARTING_COINS:
            found.append(f"It starts with {character.starting_coins} Coins, not {STARTING_COINS}.")
        if character.adjustments:
            changes = [
                f"{_NUMBERS.get(n, n.title())} {by:+}" for n, by in character.adjustments.items()
            ]
            found.append(f"The GM has adjusted it: {listed(changes)}.")
        return tuple(found)

    def stat(self, name: str) -> int:
        """A Stat's points, with the GM's adjustment."""
        return max(0, total(self.stats[name]) + self.character.adjustments.get(name, 0))

    @property
    def skills(self) -> dict[str, int]:
        return {skill: total(parts) for skill, parts in self.training.skills.items() if parts}

    @property
    def starting_coins(self) -> int:
        extra = sum(entry.extra_coins for entry in self.body.lineage.entries)
        return self.character.starting_coins * (100 + extra) // 100

    @property
    def species_name(self) -> str:
        """The species with its subspecies, as in `Para-Koopa`. Unknown names stay as written."""
        lineage, character = self.body.lineage, self.character
        if lineage.species is None:
            return "-".join(filter(None, (*character.subspecies, character.species)))
        return "-".join(entry.name for entry in lineage.entries)

    def owner(self) -> Owner:
        """Whom the character's Techniques are designed for."""
        defaults = self.body.defaults.defaults
        # Leaving out what no default asks about lets like owners share their prices.
        asked = " ".join(when for c in defaults.optional + defaults.required for when in c.when)
        return Owner(
            self.character.level,
            max(0, total(self.power)),
            defaults,
            tuple(str(each) for each in self.specialisations if each.skill in asked.lower()),
            own_elements=self.body.lineage.subspecies_elements,
            restricted=self.restricted,
            narrow=self.body.defaults.narrow,
        )


def _restricted(library: Library, body: Body) -> tuple[str, ...]:
    """A Devotion to an element restricts the others, and any other theme what its entry says."""
    lines = [line for line in map(read_trait, body.traits) if line.id == "devotion"]
    words = [word for line in lines for word in line.of if word not in library.of(Devotion)]
    own = tag_set(words) & tag_set((*ELEMENTS, *body.lineage.quality("element")))
    foreign = [f"Element ({name})" for name in ELEMENTS if own and tag(name) not in own]
    themes = [theme for line in lines for theme in themes_of(library, line)]
    return (*foreign, *(trait for theme in themes for trait in theme.restricted(library)))


def derive(rulebook: Rulebook, character: Character) -> HeroBuild:
    """A file's build, which equal files share. What is unknown or illegal is only reported."""
    things = len(character.inventory) + len(character.gear) + len(character.badges)
    work.spend(1_000 + 100 * (things + character.level), "working out heroes")
    return _derived(rulebook, character)


@cached(LRUCache(128), lambda rulebook, character: (rulebook, character.model_dump_json()), Lock())
def _derived(rulebook: Rulebook, character: Character) -> HeroBuild:
    reviews = {step: Review() for step in _STEPS}
    if not character.name:
        reviews["species"].to_do.append("Give the hero a name.")
    body = body_of(rulebook, character, reviews["species"], reviews["stats"])
    training = starting_skills(character, reviews["skills"], reviews["specialisations"])
    build = HeroBuild(character, body, training, reviews)
    build.restricted = _restricted(rulebook.library, body)
    _start_stats(build)
    _grow(build)
    _learn(rulebook, build)
    _equip(rulebook, build)
    _count_coins(rulebook.library, build)
    return build


def _start_stats(build: HeroBuild) -> None:
    character, review = build.character, build.reviews["stats"]
    build.stats = {stat: list(parts) for stat, parts in build.body.stats.items()}
    if not character.boost:
        review.to_do.append("Choose a Stat for the free +1.")
    elif boost := review.read(read_stat, character.boost):
        build.stats[boost].append(Part("chosen", 1))
    lowest = 0 if character.boost else -1  # The free +1 may yet mend it.
    for stat in STATS:
        if (points := total(build.stats[stat])) < lowest:
            review.problems.append(
                f"{stat.title()} comes to {points}, and no Stat may start below 0. "
                "Give it the free +1, or drop a subspecies."
            )


def _grow(build: HeroBuild) -> None:
    character, training, review = build.character, build.training, build.reviews["levels"]
    chosen = len(training.specialisations)
    innate = [*build.body.specialisations, *training.specialisations]
    at_creation = distinct(innate, build.reviews["specialisations"])
    add_levels(training, character, review)
    if character.experience >= EXPERIENCE_PER_LEVEL:
        review.to_do.append("There is enough experience for another level.")
    build.specialisations = distinct([*at_creation, *training.specialisations[chosen:]], review)
    for stat in STATS:
        build.stats[stat] += training.stats[stat]
    milestones = range(MILESTONE, character.level + 1, MILESTONE)
    build.power = build.body.power + [Part(f"at level {level}", 1) for level in milestones]


def _learn(rulebook: Rulebook, build: HeroBuild) -> None:
    character, review = build.character, build.reviews["techniques"]
    for number, known in enumerate(character.techniques, 1):
        name = known.name or pasted_name(rulebook, known.traits) or known.title(number)
        id = fresh_id(name, [move.id for move in build.moves])
        move = Move(id, name, known.traits)
        if design := review.read(partial(_design, rulebook, build, known), name, name):
            review.problems += (f"{name}: {text}" for text in design.problems if not known.allowed)
            review.to_do += (f"{name}: {text}" for text in design.to_do)
            move = Move(id, name, design.line, design.fp, versatile=design.price.versatile)
            build.techniques.append(Learnt(known, move, design))
        elif not supplied(rulebook, known.traits).missing:
            continue  # It could be used, but has no price.
        build.moves.append(move)
    count, allowed = len(character.techniques), techniques_at(character.level)
    if count > allowed:
        review.problems.append(
            f"At level {character.level} a character knows {allowed} Techniques, not {count}. "
            f"Drop {count - allowed}."
        )
    elif missing := techniques_to_design(character):
        review.to_do.append(f"Design {counted(missing, 'more Technique')}.")


def _design(rulebook: Rulebook, build: HeroBuild, known: KnownTechnique, name: str) -> Design:
    if known.quirks:
        return simple_design(rulebook, known, known.quirks, build.owner(), name)
    return appraise(
        rulebook,
        known.traits,
        build.owner(),
        name=name,
        default=known.default or None,
        allowed=known.allowed,
        hand_price=known.gm_price,
    )


def _equip(rulebook: Rulebook, build: HeroBuild) -> None:
    character, review, library = build.character, build.reviews["pockets"], rulebook.library
    gear = [_carried(rulebook, build, thing, in_use=True) for thing in character.gear]
    spare = [_carried(rulebook, build, thing, in_use=False) for thing in character.inventory]
    lineage = build.body.lineage
    build.kit = Kit(
        build.body.traits,
        lineage.species.id if lineage.species else "",
        tuple(each.id for each in lineage.subspecies),
        (*gear, *spare),
        belongings.badge_ids(library, character.badges, review),
        belongings.badge_ids(library, character.spare_badges, review),
    )
    if lacks_tool(library, build):
        if character.coins is None:  # Not yet played, so the free Tool is still owed.
            tool = belongings.carried_of(library, TOOL, review, in_use=True)
            build.kit = replace(build.kit, inventory=(tool, *build.kit.inventory))
        else:
            review.to_do.append("A Technique has Tool, so it needs a weapon in use.")
    review.problems += belongings.overloads(library, build.kit, build.stat("courage"))


def _carried(rulebook: Rulebook, build: HeroBuild, thing: Thing, *, in_use: bool) -> Carried:
    review = build.reviews["pockets"]
    carried = belongings.carried_of(rulebook.library, thing, review, in_use=in_use)
    if carried.design is None:
        return carried
    return replace(carried, design=gear_for(rulebook, build, carried.name, carried.design, review))


def gear_for(
    rulebook: Rulebook, build: HeroBuild, name: str, design: GearDesign, review: Review
) -> GearDesign:
    """A design of Gear as this hero would wield it. What is wrong with it goes to `review`."""
    design = checked_design(rulebook, name, design, build.owner(), review)
    if design.built_in and not any(read_trait(t).id == "construct" for t in build.body.traits):
        review.problems.append(f"{name} is Built-In, which only a Construct's Gear can be.")
    return design


def _count_coins(library: Library, build: HeroBuild) -> None:
    left = build.starting_coins - belongings.worth(library, build.kit)
    build.coins = left if build.character.coins is None else build.character.coins
    if build.coins < 0:
        build.reviews["pockets"].problems.append(
            f"These belongings cost {-left} more than the {build.starting_coins} starting Coins. "
            "Put something back, or give the Coins that are left."
        )


def lacks_tool(library: Library, build: HeroBuild) -> bool:
    needed = any(learnt.design.ladder.has("tool") for learnt in build.techniques)
    return needed and "weapon" not in compile_rules(library, build.kit).gear_tags
