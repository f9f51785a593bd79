"""Using an Item or a Power-Up from the Inventory, or through Latent."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from flowerpoint.kernel.actions import WHICH, Offer, Spent, When, Who
from flowerpoint.kernel.forms import Field, Values
from flowerpoint.kernel.names import fresh_id, slug
from flowerpoint.kernel.packs import Library
from flowerpoint.paper_story.actions.eligibility import (
    ANYBODY,
    Fighters,
)
from flowerpoint.paper_story.actions.items import checks
from flowerpoint.paper_story.actions.personal_traits.shared import (
    ABILITIES_GROUP,
    cannot_pay,
    pay,
    price_tag,
)
from flowerpoint.paper_story.actions.skills.shared import action_check
from flowerpoint.paper_story.checks.check import check_fields
from flowerpoint.paper_story.combat.items.apply import (
    apply_use,
    can_take,
    candidates,
    choose_targets,
)
from flowerpoint.paper_story.combat.items.item_use import (
    ItemUse,
    use_of,
    use_of_item,
    use_of_power_up,
)
from flowerpoint.paper_story.combat.items.wording import describe_use
from flowerpoint.paper_story.combat.statuses import cure_all
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.schema.entries import Item, PowerUp
from flowerpoint.paper_story.schema.kit import Carried
from flowerpoint.paper_story.schema.rulebook import replaceable
from flowerpoint.paper_story.state import belongings
from flowerpoint.paper_story.state.battle import Battle, FighterAction
from flowerpoint.paper_story.state.hiding import reveal
from flowerpoint.paper_story.state.model import Fighter

_LATENT_FP = 5
_CAREFULLY = {
    "aim": Field("carefully", "Roll Aim for more, at the risk of a backfire", "tick"),
    "heal": Field("carefully", "Roll Heal for more, at the risk of wasting it", "tick"),
}
_WILTED = Field("wilted", "Let it wilt, and use it as an Item", "tick")


def stock(battle: Battle, fighter: Fighter) -> Mapping[str, tuple[Carried, ItemUse]]:
    return _by_name(battle.rulebook.library, fighter.kit.inventory)


@lru_cache(maxsize=512)
def _by_name(
    library: Library, inventory: tuple[Carried, ...]
) -> dict[str, tuple[Carried, ItemUse]]:
    found: dict[str, tuple[Carried, ItemUse]] = {}
    for carried in dict.fromkeys(inventory):
        if use := use_of(library, carried):
            found[fresh_id(use.name, found)] = carried, use
    return found


def _has_taker(battle: Battle, user: Fighter, use: ItemUse) -> bool:
    if not use.hostile and can_take(battle, user, use):
        return True
    return bool(takers(battle, user, use))


def takers(battle: Battle, user: Fighter, use: ItemUse) -> list[Fighter]:
    """Those whom an Item can be used on, with whoever needs it most first."""
    able = [f for f in candidates(battle, user, use.targets) if can_take(battle, f, use)]
    if user.sits_out:
        return [f for f in able if f is user and not use.hostile]
    if use.targets != "willing":
        return able
    if use.hp or use.revives:
        return sorted(able, key=lambda f: (f.ko != use.revives, f.hp - f.max_hp))
    return sorted(able, key=lambda f: (f.ko, f.fp - f.max_fp if use.fp else f is not user))


def _offer_items(battle: Battle, fighter: Fighter) -> Iterator[Offer]:
    for name, (carried, use) in stock(battle, fighter).items():
        count = fighter.kit.inventory.count(carried)
        fields = [_WILTED] if use.power_up and _wilted(battle, carried) else []
        if battle.watching and fighter.rolls and (skill := checks.skill_for(battle, use)):
            boxes = check_fields(battle, fighter, (skill,), _tags(use), spells=False)
            fields = [_CAREFULLY[skill], *boxes]
        yield Offer(
            describe_use(use), fields,
            "" if _has_taker(battle, fighter, use) else "There is nobody to use it on.",
            "free" if fighter.this_turn.free_items else "",
            label=use.name + f" ×{count}" * (count > 1), which=name,
        )  # fmt: skip
    library = battle.rulebook.library
    for carried in dict.fromkeys(fighter.kit.inventory) if battle.watching else ():
        if carried.kind != "gear" and (why := belongings.why_useless(library, carried)):
            name = belongings.name_of(library, carried)
            yield Offer("", (), why, label=name, which=f"missing-{carried.id}")


def _wilted(battle: Battle, carried: Carried) -> ItemUse | None:
    return use_of(battle.rulebook.library, replace(carried, wilted=True))


def _tags(use: ItemUse) -> tuple[str, ...]:
    return ("item", *sorted(use.tags))


def _use_item(battle: Battle, user: Fighter, values: Values) -> Spent:
    if (found := stock(battle, user).get(values[WHICH])) is None:
        return "nothing"
    carried, use = found
    if values.get(_WILTED.id):
        use = _wilted(battle, carried) or use
    targets = choose_targets(
        battle, user, use.targets, use.name, takers(battle, user, use), use=use
    )
    if targets is None or carried not in user.kit.inventory:
        return "nothing"
    _announce(battle, user, use, targets)
    plan = checks.Plan(battle, user, use, use, targets)
    if values.get("carefully") and (skill := checks.skill_for(battle, use)):
        label = f"{skill.title()} for {use.name}"
        result = action_check(battle, user, skill, label, values, tags=_tags(use))
        (checks.aim if skill == "aim" else checks.administer)(battle, plan, result)
    _resolve(plan, carried)
    if user.this_turn.free_items and battle.state.fight:
        user.this_turn.free_items -= 1
        return "free"
    return "action"


def _announce(battle: Battle, user: Fighter, use: ItemUse, targets: list[Fighter]) -> None:
    if use.hostile or any(target.side != user.side for target in targets):
        cure_all(battle, user, "secure")
        reveal(battle, user)
    only = targets[0] if len(targets) == 1 and not targets[0].hidden else None
    on = f" on {only.name}" if only and only is not user else ""
    battle.tell("action", f"{user.name} uses {use.name}{on}.", user, only)


def _resolve(plan: checks.Plan, carried: Carried) -> None:
    battle, user = plan.battle, plan.user
    if checks.backfires(plan):
        plan.targets, plan.wasted = [user], not plan.use.hostile
    if not plan.kept:
        _consume(battle, user, carried, plan.use)
    if plan.wasted:
        battle.tell("miss", f"The {plan.use.name} is wasted.", user)
    else:
        apply_use(battle, user, plan.use, plan.targets)


def _consume(battle: Battle, user: Fighter, carried: Carried, use: ItemUse) -> None:
    belongings.take(user, carried)
    battle.play.tally("spent", user.id, 1, "Items")
    battle.play.tally("used", user.id, source=use.name)
    queries.fire(battle, user, "uses-item", tags=use.tags, price=use.price)


def use_on_ko(battle: Battle, fighter: Fighter) -> None:
    """Use a KO'd fighter's Life Shroom, or an Item mixed from one, if it holds any."""
    for carried, use in stock(battle, fighter).values():
        saves = belongings.saves_on_ko(battle.library, carried)
        if saves and not use.hostile and can_take(battle, fighter, use):
            battle.tell("item", f"{fighter.name}'s {use.name} uses itself.", fighter)
            _consume(battle, fighter, carried, use)
            apply_use(battle, fighter, use, [fighter])
            return


@replaceable
def latent_use(battle: Battle, use: ItemUse, fp: int) -> ItemUse:
    """An Item's use through Latent, which works on its owner alone."""
    return replace(use, targets="self")


def latents(battle: Battle, fighter: Fighter) -> dict[str, tuple[ItemUse, int]]:
    library, found = battle.rulebook.library, {}
    for line in queries.trait_lines(battle, fighter, "latent"):
        fp = _LATENT_FP if line.amount is None else line.amount
        for name in line.of:
            if power_up := library.of(PowerUp).find(name):
                found[slug(name)] = replace(use_of_power_up(power_up), targets="self"), fp
            elif item := library.of(Item).find(name):
                found[slug(name)] = latent_use(battle, use_of_item(item), fp), fp
    return found


def _offer_latent(battle: Battle, fighter: Fighter) -> Iterator[Offer]:
    for name, (use, fp) in latents(battle, fighter).items():
        trait = f"Latent ({name})"
        why_not = cannot_pay(battle, fighter, fp, trait)
        cost = price_tag(battle, fighter, fp, trait)
        yield Offer(use.summary, (), why_not, cost, label=f"Latent {use.name}", which=name)


def _use_latent(battle: Battle, user: Fighter, values: Values) -> Spent:
    if (found := latents(battle, user).get(values[WHICH])) is None:
        return "nothing"
    use, fp = found
    targets = choose_targets(
        battle, user, use.targets, use.name, takers(battle, user, use), use=use
    )
    if targets is None:
        return "nothing"
    _announce(battle, user, use, targets)
    battle.play.tally("used", user.id, source=use.name)
    pay(battle, user, fp, "Latent", f"Latent ({values[WHICH]})")
    apply_use(battle, user, use, targets)
    return "action"


ITEM = FighterAction(
    "item", "Use an Item", _use_item, Who.OWNER, When.TURN_OR_BETWEEN,
    only_if=Fighters(("hero", "clone", "enemy"), ("able", "injured")), group="Items",
    offers=_offer_items,
)  # fmt: skip
LATENT = FighterAction(
    "latent", "Latent", _use_latent, Who.OWNER, When.TURN_OR_BETWEEN,
    only_if=ANYBODY, group=ABILITIES_GROUP, offers=_offer_latent, forceable=True,
)  # fmt: skip
