"""Gear of a player's own design: its price, and whether its tier allows it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from flowerpoint.kernel.events import Part
from flowerpoint.kernel.packs import Library
from flowerpoint.kernel.text import counted
from flowerpoint.paper_story.modifiers.designed_gear import tier_of
from flowerpoint.paper_story.roster.problems import Review
from flowerpoint.paper_story.schema.amounts import Sum
from flowerpoint.paper_story.schema.entries import GearTier, PersonalTrait, Reaction, check_trait
from flowerpoint.paper_story.schema.kit import GearDesign, GearMove
from flowerpoint.paper_story.schema.personal_trait_line import TraitLine, read_trait
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.schema.tags import EVERYTHING
from flowerpoint.paper_story.schema.trait import TechDefaults
from flowerpoint.paper_story.schema.vocabulary import Restore
from flowerpoint.paper_story.techniques.design.appraise import appraise
from flowerpoint.paper_story.techniques.design.owner import Owner
from flowerpoint.paper_story.techniques.ladder.supplied import supplied
from flowerpoint.paper_story.techniques.parse.notation import parse

_TRAITS_THAT_COST_FP = ("latent", "mimicry", "mirage", "invisibility", "intangibility")


def design_price(library: Library, design: GearDesign) -> list[Part]:
    """Basic Gear with no Technique of its own is a Tool, and free."""
    tier = tier_of(library, design)
    free = design.tier == "basic" and not design.techniques
    parts = [] if free else [Part(f"{tier.name} Gear", tier.price)]
    for line in map(read_trait, design.traits):
        parts.append(Part(line.label, tier.trait_price * _points(library, line) * _instances(line)))
    return parts


def _points(library: Library, line: TraitLine) -> int:
    """A trait's number: its Resist, its Contact damage, or the HP that its Immunity heals."""
    healed = sum(amount.plus for amount in _healing(library, line) if isinstance(amount.plus, int))
    return 1 if line.id == "latent" else max(line.amount or 1, healed)


def _healing(library: Library, line: TraitLine) -> list[Sum]:
    reaction = library.of(Reaction).find(line.reaction)
    return [each.amount for each in reaction.do if isinstance(each, Restore)] if reaction else []


def _instances(line: TraitLine) -> int:
    """How many traits a line counts as: `Immune (Fire, Ice)` is two."""
    return max(1, len(line.of)) if line.id in ("immune", "resist") else 1


def checked_design(
    rulebook: Rulebook, name: str, design: GearDesign, owner: Owner, review: Review
) -> GearDesign:
    """The design with its Techniques priced for `owner`, less whatever cannot be read."""
    tier, own = review.find(rulebook.library.of(GearTier).__getitem__, design.tier), Review()
    if tier is None:
        return design
    priced = (_priced(rulebook, tier, move, owner, own) for move in design.techniques)
    moves = tuple(move for move in priced if move)
    read = (own.read(partial(_known, rulebook.library), text) for text in design.traits)
    traits = tuple(text for text in read if text)
    if len(design.techniques) > tier.techniques:
        own.problems.append(f"{tier.name} Gear has {counted(tier.techniques, 'Technique')}.")
    if design.bonus and not tier.bonus:
        own.problems.append(f"{tier.name} Gear gives no bonus. Remove it.")
    elif tier.bonus and not design.bonus:
        own.to_do.append("Choose its bonus: Power, Defense or a Stat.")
    for line in map(read_trait, traits):
        own.problems += _trait_faults(rulebook.library, tier, line)
    review.problems += (f"{name}: {text}" for text in own.problems)
    review.to_do += (f"{name}: {text}" for text in own.to_do)
    return replace(design, techniques=moves, traits=traits)


def unpriced(design: GearDesign) -> GearDesign:
    """A design as a file holds it, without the prices, which depend on who wields it."""
    return replace(design, techniques=tuple(replace(move, fp=0) for move in design.techniques))


def _known(library: Library, text: str) -> str:
    check_trait(library, text)
    return text


def wielder(owner: Owner, tier: GearTier, move: GearMove) -> Owner:
    """Gear has its own Tech Default and its own limit on negative traits, whoever holds it."""
    defaults = TechDefaults(sets=(move.default,) if move.default else ())
    return replace(owner, defaults=defaults, narrow=(), negative_limit=tier.negative_traits)


def _priced(
    rulebook: Rulebook, tier: GearTier, move: GearMove, owner: Owner, review: Review
) -> GearMove | None:
    default = review.read(partial(parse, rulebook), move.default, move.name)
    if default is None:
        return None
    if sum(trait.copies for trait in default.traits) > 1:
        review.problems.append("Gear gives one trait as a Tech Default. Keep only one.")
    owner = wielder(owner, tier, move)
    made = review.read(lambda line: appraise(rulebook, line, owner), move.traits, move.name)
    if made is None:
        return move if supplied(rulebook, move.traits).missing else None
    review.problems += made.problems
    if tier.max_fp is not None and made.fp > tier.max_fp:
        review.problems.append(
            f"{move.name} costs {made.fp} FP, and on {tier.name} Gear it must cost {tier.max_fp}."
        )
    return replace(move, fp=made.fp)


def _trait_faults(library: Library, tier: GearTier, line: TraitLine) -> Iterator[str]:
    if not tier.traits_cost_fp and library.of(PersonalTrait)[line.id].id in _TRAITS_THAT_COST_FP:
        yield f"{line.label} costs FP to use, which needs better than {tier.name} Gear."
    most = tier.trait_number
    if most is not None and _points(library, line) > most:
        yield f"On {tier.name} Gear, the number in {line} is at most {most}."
    if any(amount.of for amount in _healing(library, line)):
        yield f"{line} heals no fixed number, so only the GM can price it."
    if EVERYTHING in line.tags:
        yield f"{line.label} is more than one trait. Name an element or a Status."
