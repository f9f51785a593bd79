"""What is against the rules in a character, and what is still to choose (CG-2 to CG-7, BD-1)."""

from collections.abc import Iterator

from flowerpoint.kernel import claims
from flowerpoint.kernel.names import key
from flowerpoint.kernel.text import counted, listed
from flowerpoint.smrpg.builds.fighter_build import FighterBuild
from flowerpoint.smrpg.builds.gains import beyond_levels
from flowerpoint.smrpg.builds.kit import FREE_PERKS, Kit
from flowerpoint.smrpg.roster.progression import PER_LEVEL, PERK_EVERY
from flowerpoint.smrpg.schema.entries import Ability, Badge, Item, Perk, Special

POINTS = 25
HIGHEST = 7
"""Point buy's total, and its limit for one stat (CG-3)."""
_ASK = "Remove it, or ask the GM to allow it."


def problems(build: FighterBuild, kit: Kit) -> list[str]:
    found = [*_stats(kit), *_features(kit), *_purchases(kit), *_badges(build, kit)]
    found += [*_gains(kit), *claims.problems(kit.character.unapproved, build.level, kit.coins)]
    return list(dict.fromkeys([*build.unknown, *found]))


def to_do(kit: Kit) -> list[str]:
    character, race = kit.character, kit.race
    unspent = POINTS - sum(character.chosen.values()) if character.method == "point-buy" else 0
    perks = FREE_PERKS - len(character.perks)
    made = character.method != "free"  # A hero whom the GM wrote as a line owes nothing.
    open_ = (
        (not character.name, "Choose a name."),
        (not character.race, "Choose a race."),
        (unspent > 0, f"Spend {counted(unspent, 'more stat point')}."),
        (race and race.free_point and not character.bonus_stat, "Place your race's free point."),
        (race and race.choose and not character.ability, "Choose a racial ability."),
        (kit.has_gadget and not character.gadget, "Design a Gadget."),
        (made and not character.hometown, "Choose or roll a hometown."),
        (made and perks > 0, f"Choose {counted(perks, 'more perk')}."),
        (perks_owed(kit) > 0, "Choose a perk for a fifth level."),
        (character.star_points >= PER_LEVEL, "Level up."),
    )
    return [text for is_open, text in open_ if is_open]


def perks_owed(kit: Kit) -> int:
    due = kit.character.level // PERK_EVERY if kit.shelf.rules.options.fifth_level_perk else 0
    return due - len(kit.character.earned_perks)


def _stats(kit: Kit) -> Iterator[str]:
    character = kit.character
    if character.method == "free":
        yield 'method: stats set freely need the GM. Use "point-buy" or "rolled".'
        return
    bought = character.method == "point-buy"
    after = bought and kit.shelf.rules.options.point_buy_cap == "after_race"
    lowest = 1 if bought else 2
    for stat, chosen in character.chosen.items():
        final, name = kit.starting_stats[stat], stat.title()
        if chosen < lowest or (chosen > HIGHEST and not after):
            how = "Point buy allows" if bought else "A roll of d6+1 gives"
            yield f"stats.{stat}: {name} is {chosen}. {how} {lowest} to {HIGHEST}."
        elif final < 1:
            yield f"stats.{stat}: {name} is {final} after race. Raise it to reach at least 1."
        elif after and final > HIGHEST:
            yield f"stats.{stat}: {name} is {final} after race. This table allows {HIGHEST}."
    if bought and (over := sum(character.chosen.values()) - POINTS) > 0:
        yield f"stats: they add up to {POINTS + over}. Point buy allows {POINTS}: take off {over}."


def _gains(kit: Kit) -> Iterator[str]:
    character = kit.character
    gains: dict[str, int] = dict(character.gains.items())
    for stat, points in beyond_levels(kit).items() if character.method != "free" else ():
        yield (
            f"gains.{stat}: {stat.title()} has gained {gains[stat]}, which is {points} more than "
            f"level {character.level} can give. Lower it, or ask the GM to allow it."
        )


def exceptions(kit: Kit) -> list[str]:
    """Where the file departs from the rules by the GM's hand, so that everybody can see it."""
    names = {"hp": "maximum HP", "fp": "maximum FP"}
    changes = [f"{names.get(n, n.title())} {by:+}" for n, by in kit.character.adjustments.items()]
    return [f"The GM has adjusted it: {listed(changes)}."] if changes else []


def _features(kit: Kit) -> Iterator[str]:
    character, race = kit.character, kit.race
    ability = character.ability
    if race and ability and not kit.shelf.is_among(Ability, ability, race.choose):
        choices = f"Choose {listed(race.choose, 'or')}." if race.choose else "Remove it."
        yield f"ability: a {race.name} cannot choose {ability}. {choices}"
    if race and character.bonus_stat and not race.free_point:
        yield f"bonus_stat: a {race.name} has no free point. Remove it."
    if race and character.gadget and not kit.has_gadget:
        yield f"gadget: a {race.name} has no Gadget. Remove it."
    for piece in kit.shelf.pieces((character.gadget,), "gadget"):
        if piece.gear.pp is None or piece.gear.pp + len(piece.refinements) > 1:
            yield f"gadget: {piece.name} is worth more than 1 PP. {_ASK}"
    if len({kit.shelf.key_of(Perk, name) for name in character.perks}) < len(character.perks):
        yield "perks: one is taken twice. Choose another."
    for trait in kit.traits:
        if not kit.is_one_of(trait.races):
            yield f"traits: {trait.name} is only for a {listed(trait.races, 'or')}. {_ASK}"
    swaps = [trait.name for trait in kit.traits if trait.replaces]
    if len({key(trait.replaces) for trait in kit.traits if trait.replaces}) < len(swaps):
        yield f"traits: {listed(swaps)} trade in the same piece. Take one as an extra instead."
    for name in character.specials:
        special = kit.shelf.find(Special, name)
        if special and not special.learnable:
            yield f"specials: {special.name} comes only from a race, gear or the GM. {_ASK}"


def _purchases(kit: Kit) -> Iterator[str]:
    character = kit.character
    if kit.points_left < 0:
        spent = kit.purchase_points - kit.points_left
        yield f"The purchases cost {spent} PP, and there are {kit.purchase_points}. Give some up."
    refinable = [piece.gear.id for piece in kit.free_gear]
    for piece in kit.shelf.pieces(character.gear):
        if piece.gear.pp is None and piece.gear.id in refinable:
            refinable.remove(piece.gear.id)
        elif piece.gear.pp is None:
            yield f"gear: Purchase Points cannot buy {piece.name}. {_ASK}"
        if not kit.is_one_of(piece.gear.races):
            yield f"gear: {piece.name} fits only a {listed(piece.gear.races, 'or')}. {_ASK}"
    for item in kit.shelf.each(Item, tuple(character.items), "items"):
        if not item.basic:
            yield f"items: {item.name} is not a basic consumable. {_ASK}"
    for field, slot, name in (("held", "held", character.held), ("worn", "body", character.worn)):
        if name and not kit.equipped(slot):
            yield f"{field}: {name} is not owned, or does not go there. Choose something else."


def _badges(build: FighterBuild, kit: Kit) -> Iterator[str]:
    for name in kit.character.badges:
        if not kit.shelf.is_among(Badge, name, kit.character.belongings.badges):
            yield f"badges: Purchase Points cannot buy {name}. List it under belongings.badges."
    worn = sum({badge.id: badge.bp for badge in build.badges}.values())
    if worn > (budget := build.stats["coolness"]):
        yield f"badges: they need {worn} BP, and Coolness allows {budget}. Take one off."
