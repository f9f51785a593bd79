"""Enhancing and mixing Items (Crafts: Enhancing and Mixing)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final

from flowerpoint.kernel import limits
from flowerpoint.kernel.decisions import Allocate, Bin, Pick
from flowerpoint.kernel.errors import InputError, RefusedError
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.names import key, slug
from flowerpoint.kernel.packs import Library
from flowerpoint.kernel.text import counted, excerpt, listed
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.characters.actions.crafting import MISTAKE, SKILL
from flowerpoint.paper_story.characters.actions.shop import receive
from flowerpoint.paper_story.characters.file import KnownRecipe
from flowerpoint.paper_story.characters.inventory.holdings import Holding, chosen, holdings, without
from flowerpoint.paper_story.characters.party import amend, file_of, set_kit
from flowerpoint.paper_story.checks.check import check
from flowerpoint.paper_story.checks.grades import read_skill
from flowerpoint.paper_story.checks.pool import check_fields
from flowerpoint.paper_story.combat.conditions import StatusEntry
from flowerpoint.paper_story.doing import Deed
from flowerpoint.paper_story.effects import vocabulary as words
from flowerpoint.paper_story.effects.belongings import entry_of
from flowerpoint.paper_story.effects.kit import Carried, Recipe
from flowerpoint.paper_story.effects.uses import use_of
from flowerpoint.paper_story.entries import Item, PowerUp
from flowerpoint.paper_story.state import Fighter
from flowerpoint.paper_story.techniques.choices import ELEMENTS

COINS_PER_GRADE: Final = 5
RECOVERY_PER_GRADE: Final = 2
_MOST_GRADES: Final = 20
_MIX: Final = "Mix"
_RECOVERY, _DAMAGE, _DURATION = "+2 Recovery", "+1 Damage", "+1 Turn"
_ADD, _BECOME, _STATUS = "Add", "Become", "Status"


def _effects(library: Library) -> Iterator[Option]:
    """What one Grade buys. Recipes are written with these labels."""
    plain = {
        _RECOVERY: "To the HP and FP that it restores.",
        _DAMAGE: "If it deals damage.",
        _DURATION: "For all of its Statuses and lasting effects.",
    }
    yield from (Option(slug(label), label, hint) for label, hint in plain.items())
    for status in library.of(StatusEntry):
        details = (" (Attack)", " (Defense)") if status.id in ("boosted", "weakened") else ("",)
        for detail in details if status.id != "tutored" else ():
            label = f"{_STATUS} {status.name}{detail}"
            yield Option(slug(label), label, group="Add a Status, or a level to one")
    for verb, group in (_ADD, "Add an Element"), (_BECOME, "Replace its Element"):
        yield from (Option(slug(f"{verb} {e}"), f"{verb} {e}", group=group) for e in ELEMENTS)


def mixing_deeds(battle: Battle, hero: Fighter) -> Iterator[Deed]:
    library, known = battle.rulebook.library, file_of(hero).recipes
    owned = {
        name: holding
        for name, holding in holdings(library, hero.kit).items()
        if isinstance(holding.thing, Carried) and _item_of(library, holding.thing)
    }
    if not owned:
        return
    items = [holding.option() for holding in owned.values()]
    effects = list(_effects(library))
    ticks = check_fields(battle, hero, ["crafts"], ["cooking"])
    fields = (
        Field("item", "Item", "choice", items[0].id, "Its targets are kept.", items, required=True),
        Field("with", "Mix in", "choice", hint="One Grade.", options=items),
        Field("effects", "Enhance", "counts", hint="One Grade each.", options=effects, high=9),
        Field("name", "Call it", "text", high=limits.NAME),
    )
    labels = {effect.id: effect.label for effect in effects}

    def invent(battle: Battle, values: Values) -> None:
        used = [owned[name] for name in (values["item"], values["with"]) if name]
        wanted = [labels[name] for name, n in values["effects"].items() for _ in range(n)]
        recipe = KnownRecipe(
            name=values["name"],
            ingredients=tuple(holding.name for holding in used),
            effects=(*[_MIX] * (len(used) - 1), *wanted),
            skill=values[SKILL.id].title(),
        )
        _mix(battle, hero, recipe, chosen(owned, Counter(each.id for each in used)), values)

    def follow(battle: Battle, values: Values) -> None:
        recipe = known[int(values["recipe"]) - 1]
        _mix(battle, hero, recipe, _ingredients(hero, recipe, owned), values)

    hint = "Each Grade buys one change. An ingredient that was mixed before takes one more."
    yield Deed(Option("mix", "Enhance or mix Items", hint, fields=(*fields, SKILL, *ticks)), invent)
    if known:
        options = [
            Option(
                str(number), recipe.name, f"{listed(recipe.ingredients)}: {listed(recipe.effects)}"
            )
            for number, recipe in enumerate(known, 1)
        ]
        field = Field("recipe", "Recipe", "choice", "1", options=options, required=True)
        yield Deed(
            Option(
                "recipe", "Follow a recipe", "It takes half the Grades.", fields=(field, *ticks)
            ),
            follow,
        )


def _mix(
    battle: Battle, hero: Fighter, recipe: KnownRecipe, used: list[Holding], ticks: Values
) -> None:
    items = [_opened(battle, hero, h.thing) for h in used if isinstance(h.thing, Carried)]
    _check_effects(battle.rulebook.library, recipe, items)
    volatility = sum(item.recipe.depth for item in items if item.recipe)
    grades = len(recipe.effects) + volatility
    known = any(_method(each) == _method(recipe) for each in file_of(hero).recipes)
    needed = max(1, grades // 2) if known else grades
    result = check(
        battle, hero, read_skill(recipe.skill), label=f"Make {recipe.name or 'a new Item'}",
        tags=("cooking", "mixing") if len(used) > 1 else ("cooking",), ticks=ticks,
        needs=min(needed, volatility + 1), top=needed if known else None,
    )  # fmt: skip
    if result.success and result.grade < needed:
        recipe = _trimmed(battle, hero, recipe, result.grade - volatility)
        used, items = used[: len(recipe.ingredients)], items[: len(recipe.ingredients)]
    elif not known and result.grade > needed:
        recipe = _improved(battle, hero, recipe, items, result.grade - needed)
    kit = hero.kit
    for holding in used:
        kit = without(kit, holding.thing)
    set_kit(battle, hero, kit)
    if not (result.success and recipe.effects):
        receive(battle, hero, [MISTAKE], force=True)
        battle.tell("craft", f"{hero.name} makes a Mistake of {listed(recipe.ingredients)}.", hero)
        return
    made = _made(recipe, items, [holding.value for holding in used])
    receive(battle, hero, [made], force=True)
    recipes = file_of(hero).recipes
    if not any(_method(each) == _method(recipe) for each in recipes):
        amend(hero, recipes=[*recipes, recipe.model_copy(update={"name": made.name})])
    battle.tell("craft", f"{hero.name} makes {made.name}: {listed(recipe.effects)}.", hero)


def _method(recipe: KnownRecipe) -> tuple[list[str], list[str], str]:
    return [*map(key, recipe.ingredients)], sorted(map(key, recipe.effects)), key(recipe.skill)


def _ingredients(hero: Fighter, recipe: KnownRecipe, owned: dict[str, Holding]) -> list[Holding]:
    if len(recipe.ingredients) != 1 + recipe.effects.count(_MIX) or len(recipe.ingredients) > 2:
        raise InputError(f"A recipe has one ingredient, or two and the effect {_MIX}.")
    used = []
    for name in recipe.ingredients:
        holding = next((each for each in owned.values() if key(each.name) == key(name)), None)
        if holding is None:
            raise RefusedError(f"{hero.name} has no {name}.")
        used.append(holding)
    return chosen(owned, Counter(holding.id for holding in used))


def _item_of(library: Library, carried: Carried) -> Item | None:
    """A wilted Power-Up is an ordinary Item."""
    entry = entry_of(library, carried)
    if isinstance(entry, PowerUp) and carried.wilted:
        return library.of(Item).find(entry.wilts_to)
    return entry if isinstance(entry, Item) else None


def _opened(battle: Battle, hero: Fighter, ingredient: Carried) -> Carried:
    """A Mystery Box is rolled for, and counts as the Item that comes up."""
    items = battle.rulebook.library.of(Item)
    if item := _item_of(battle.rulebook.library, ingredient):
        ingredient = Carried("items", item.id, recipe=ingredient.recipe)
    table = next((word for word in items[ingredient.id].do if isinstance(word, words.Roll)), None)
    if table is None or not all(isinstance(step, words.Use) for step in table.steps()):
        return ingredient
    faces = battle.play.roll(hero.id, items[ingredient.id].name, table.roll)
    steps = (step for row in table.table if sum(faces) in row.on for step in row.do)
    found = next((step.use for step in steps if isinstance(step, words.Use)), ingredient.id)
    battle.tell("craft", f"The {items[ingredient.id].name} counts as {items[found].name}.", hero)
    return replace(ingredient, id=items[found].id)


def _check_effects(library: Library, recipe: KnownRecipe, items: Sequence[Carried]) -> None:
    if not recipe.effects:
        raise InputError("Choose a second Item, or something to enhance.")
    limits.at_most(len(recipe.effects), _MOST_GRADES, "changes")
    offered = [_MIX, *(option.label for option in _effects(library))]
    for effect in recipe.effects:
        if effect not in offered:
            raise InputError(f"{excerpt(effect)} is not something that crafting can do.")
        if lack := _lack(library, effect, recipe, items):
            raise RefusedError(f"{effect} is no use on an Item {lack}.")


def _lack(library: Library, effect: str, recipe: KnownRecipe, items: Sequence[Carried]) -> str:
    """Why a change would do nothing, or nothing."""
    uses = [use for item in items if (use := use_of(library, item))]
    if effect == _RECOVERY:
        return "" if any(use.hp or use.fp for use in uses) else "that restores nothing"
    if effect == _DURATION:
        added = any(each.startswith(_STATUS) for each in recipe.effects)
        return "" if added or any(use.timed() for use in uses) else "with nothing that lasts"
    if effect == _DAMAGE or effect.startswith((_ADD, _BECOME)):
        return "" if any(use.damage for use in uses) else "that deals no damage"
    return ""


def _improved(
    battle: Battle, hero: Fighter, recipe: KnownRecipe, items: Sequence[Carried], grades: int
) -> KnownRecipe:
    """The roll beat the plan, and each Grade to spare buys one more change."""
    library, done = battle.rulebook.library, Option("done", "Leave it as it is")
    for left in range(min(grades, _MOST_GRADES - len(recipe.effects)), 0, -1):
        useful = [o for o in _effects(library) if not _lack(library, o.label, recipe, items)]
        usual = next((option for option in useful if not option.group), done)
        prompt = f"There is enough for {counted(left, 'more change')}."
        choice = battle.play.ask(Pick(hero.id, "improve", prompt, [*useful, done], usual.id)).option
        if choice == done.id:
            break
        label = next(option.label for option in useful if option.id == choice)
        recipe = recipe.model_copy(update={"effects": (*recipe.effects, label)})
    return recipe


def _trimmed(battle: Battle, hero: Fighter, recipe: KnownRecipe, grades: int) -> KnownRecipe:
    """The roll fell short, so the player keeps as many changes as it paid for."""
    wanted, first = Counter(recipe.effects), Counter(recipe.effects[:grades])
    bins = [Bin(slug(effect), effect, count) for effect, count in wanted.items()]
    prompt = f"There is enough for {counted(grades, 'change')}. Which?"
    default = {slug(effect): count for effect, count in first.items()}
    kept = battle.play.ask(Allocate(hero.id, "enhance", prompt, grades, bins, default))
    effects = tuple(effect for effect in wanted for _ in range(kept.get(slug(effect), 0)))
    ingredients = recipe.ingredients if _MIX in effects else recipe.ingredients[:1]
    return recipe.model_copy(update={"effects": effects, "ingredients": ingredients})


def _made(recipe: KnownRecipe, items: Sequence[Carried], values: Sequence[int]) -> Carried:
    earlier = [item.recipe or Recipe() for item in items]
    depth = sum(each.depth for each in earlier)
    named = [effect.partition(" ") for effect in recipe.effects]
    added, becomes, statuses = (
        tuple(rest.lower() for verb, _, rest in named if verb == wanted)
        for wanted in (_ADD, _BECOME, _STATUS)
    )
    inherited = () if becomes else tuple(e for each in earlier for e in each.elements)
    recovery = RECOVERY_PER_GRADE * recipe.effects.count(_RECOVERY)
    changes = Recipe(
        mixed=(*(item.id for item in items[1:]), *(id for each in earlier for id in each.mixed)),
        hp=sum(each.hp for each in earlier) + recovery,
        fp=sum(each.fp for each in earlier) + recovery,
        damage=sum(each.damage for each in earlier) + recipe.effects.count(_DAMAGE),
        elements=tuple(dict.fromkeys(inherited + becomes + added)),
        replaces_elements=bool(becomes) or earlier[0].replaces_elements,
        statuses=(*(status for each in earlier for status in each.statuses), *statuses),
        turns=sum(each.turns for each in earlier) + recipe.effects.count(_DURATION),
        value=sum(max(1, value // 2) for value in values)
        + COINS_PER_GRADE * (len(recipe.effects) + depth),
        depth=depth + 1,
    )
    usual = " & ".join(recipe.ingredients) if len(items) > 1 else f"Fine {recipe.ingredients[0]}"
    return Carried("items", items[0].id, recipe.name or usual[: limits.NAME], recipe=changes)
