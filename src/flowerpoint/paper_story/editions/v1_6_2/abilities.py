"""Clone, Mimicry and Latent, as 1.6.2 has them."""

from dataclasses import replace

from flowerpoint.kernel.forms import Field
from flowerpoint.paper_story.actions.items import use as items
from flowerpoint.paper_story.actions.personal_traits import clone, mimicry
from flowerpoint.paper_story.combat.items.item_use import ItemUse
from flowerpoint.paper_story.schema.amounts import fixed, number
from flowerpoint.paper_story.schema.entries import Badge
from flowerpoint.paper_story.schema.rulebook import Replace
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.belongings import badge_options, thing_options
from flowerpoint.paper_story.state.model import Fighter


def _set_copy_level(battle: Battle, fighter: Fighter, level: int) -> None:
    whole = clone.whole_of(battle, fighter)
    max_hp, max_fp = (min(most, most // 2 + level) for most in (whole.max_hp, whole.max_fp))
    for each in clone.family(battle, fighter):
        clone.set_size(each, level, max_hp, max_fp)
        if each.role == "clone":
            each.grade = level


def _cannot_split(battle: Battle, fighter: Fighter) -> str:
    return "The Copy Level is too low." if clone.split_level(fighter) == 1 else ""


def _divide(battle: Battle, fighter: Fighter, copy: Fighter, grades: int) -> None:
    level = clone.split_level(fighter)
    _set_copy_level(battle, fighter, level - 1 if level else grades)


def _combine(battle: Battle, keeper: Fighter, other: Fighter, last: bool) -> None:
    hp, fp, whole = keeper.hp + other.hp, keeper.fp + other.fp, clone.whole_of(battle, keeper)
    if last:
        clone.set_size(keeper, 0, whole.max_hp, whole.max_fp)
    else:
        _set_copy_level(battle, keeper, clone.split_level(keeper) + 1)
    keeper.hp, keeper.fp = min(hp, keeper.max_hp), min(fp, keeper.max_fp)


def _split_fields(battle: Battle, fighter: Fighter) -> tuple[Field, ...]:
    library, kit = battle.rulebook.library, fighter.kit
    things = thing_options(library, kit.inventory)
    worn = zip(badge_options(library, kit.badges), kit.badges, strict=True)
    badges = [option for option, badge in worn if badge in library.of(Badge)]
    fields = (
        Field("share", "Hand the copy", "many", options=things),
        Field("badges", "Badges for the copy", "many", options=badges),
    )
    return tuple(field for field in fields if field.options)


def _strain_of_time(battle: Battle, first: Fighter) -> None:
    """Time alone does not loosen control."""


def _strain_of_damage(battle: Battle, fighter: Fighter, damage: int) -> None:
    first, level = clone.original_of(battle, fighter), clone.split_level(fighter)
    alone = len(clone.family(battle, first)) == 1
    if damage <= level or alone or clone.keeps_control(battle, first, damage - level):
        return
    if level > 1:
        _set_copy_level(battle, first, level - 1)
        battle.tell("status", f"{first.name}'s Copy Level drops to {level - 1}.", target=first)
    else:
        clone.lose_control(battle, first, hostile=False)


def _demand(battle: Battle, model: mimicry.Model) -> mimicry.Demand:
    if model.rarity == "extreme" or (
        model.equipped and model.rarity != "ordinary" and not model.familiar
    ):
        tier = 5
    elif model.equipped:
        tier = 4
    else:
        tier = 1 + (model.rarity == "unusual") + (not model.familiar)
    return mimicry.Demand(tier + (not model.seen), tier)


def _latent_use(battle: Battle, use: ItemUse, fp: int) -> ItemUse:
    """A Latent Technique is used on any one target, and restores no more FP than it costs."""
    use = use.changing(
        use.healing("fp"),
        lambda effect: {"amount": fixed(min(number(effect.amount), fp // max(1, effect.turns)))},
    )
    return replace(use, targets="enemy") if use.hostile and use.targets != "melee" else use


REPLACEMENTS = [
    Replace(clone.cannot_split).by(_cannot_split),
    Replace(clone.divide).by(_divide),
    Replace(clone.combine).by(_combine),
    Replace(clone.split_fields).by(_split_fields),
    Replace(clone.strain_of_time).by(_strain_of_time),
    Replace(clone.strain_of_damage).by(_strain_of_damage),
    Replace(mimicry.demand).by(_demand),
    Replace(items.latent_use).by(_latent_use),
]
