"""Buying, selling, handing over and equipping."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from flowerpoint.kernel import limits
from flowerpoint.kernel.errors import InputError, RefusedError
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.packs import Library
from flowerpoint.kernel.text import counted, listed, whole_number
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.characters.inventory import belongings
from flowerpoint.paper_story.characters.inventory.belongings import (
    Ware,
    acquired,
    obtainable,
    ware_id,
    wares,
)
from flowerpoint.paper_story.characters.inventory.holdings import (
    Holding,
    chosen,
    equipped,
    holdings,
    in_words,
    without,
)
from flowerpoint.paper_story.characters.party import heroes, set_kit
from flowerpoint.paper_story.checks.check import check
from flowerpoint.paper_story.checks.grades import GREAT
from flowerpoint.paper_story.doing import Deed
from flowerpoint.paper_story.effects.inventory import slots_free
from flowerpoint.paper_story.effects.kit import Carried, Kit
from flowerpoint.paper_story.entries import Badge, PowerUp
from flowerpoint.paper_story.state import Fighter

MOST_OF_ONE = 20
PRICE = Field(
    "price", "The GM's price", "text", hint="For the lot. Empty is the usual price.", gm_only=True
)


def wares_field(library: Library, label: str, default: dict[str, int] | None = None) -> Field:
    options = [belongings.ware_option(ware) for ware in wares(library)]
    return Field("things", label, "counts", default, options=options, high=MOST_OF_ONE)


def wares_in(library: Library, counts: Mapping[str, int]) -> list[Ware]:
    """One for each copy."""
    limits.at_most(sum(counts.values()), 5 * MOST_OF_ONE, "things at once")
    return [ware for ware in wares(library) for _ in range(counts.get(ware_id(ware), 0))]


def price_of(values: Values, usual: int) -> int:
    if not values[PRICE.id]:
        return usual
    price = whole_number(values[PRICE.id], PRICE.label)
    if not 0 <= price <= limits.NUMBER:
        raise InputError(f"{PRICE.label} must be from 0 to {limits.NUMBER:,}.")
    return price


def pay(hero: Fighter, coins: int) -> None:
    """A negative amount is received."""
    if coins > hero.coins:
        raise RefusedError(
            f"That takes {counted(coins, 'Coin')}, and {hero.name} has {hero.coins}."
        )
    hero.coins = min(hero.coins - coins, limits.NUMBER)


def receive(
    battle: Battle, hero: Fighter, things: list[Carried | Badge], *, force: bool = False
) -> None:
    kit = hero.kit
    for thing in things:
        kit = acquired(battle.rulebook.library, kit, thing, hero.stats.get("courage", 0))
    limits.at_most(len(kit.inventory + kit.badges + kit.spare_badges), 200, "belongings")
    set_kit(battle, hero, kit, force=force)


def _less(kit: Kit, parted: list[Holding]) -> Kit:
    for holding in parted:
        kit = without(kit, holding.thing)
    return kit


def shop_deeds(battle: Battle, hero: Fighter) -> Iterator[Deed]:
    library = battle.rulebook.library
    owned = holdings(library, hero.kit)
    free = counted(slots_free(library, hero.kit), "free slot")
    purse = f"{counted(hero.coins, 'Coin')}, {free}."
    yield Deed(
        Option("shop", "Shop", purse, fields=(wares_field(library, "Buy"), PRICE)),
        lambda battle, values: _buy(battle, hero, values),
    )
    offers = [holding.option(f"{holding.value} Coins") for holding in owned.values()]
    sale = (Field("things", "Sell", "counts", options=offers), PRICE)
    if owned:
        yield Deed(
            Option("sell", "Sell", "Things sell for their value.", fields=sale),
            lambda battle, values: _sell(battle, hero, chosen(owned, values["things"]), values),
        )
    if friends := [Option(f.id, f.name) for f in heroes(battle.state) if f is not hero]:
        fields = (
            Field("to", "To", "choice", friends[0].id, options=friends, required=True),
            Field("things", "Things", "counts", options=[h.option() for h in owned.values()]),
            Field("coins", "Coins", "number", low=0, hint=f"Has {hero.coins}."),
        )
        yield Deed(
            Option("trade", "Give to a friend", fields=fields),
            lambda battle, values: _trade(battle, hero, chosen(owned, values["things"]), values),
        )
    if (field := equip_field(owned)).options:
        bp = belongings.BP_PER_COURAGE * hero.stats.get("courage", 0)
        yield Deed(
            Option("equip", "Change Badges and Gear", f"Up to {bp} BP.", fields=(field,)),
            lambda battle, values: _equip(
                battle, hero, equipped(hero.kit, owned, values[field.id])
            ),
        )


def equip_field(owned: Mapping[str, Holding]) -> Field:
    usable = [h for h in owned.values() if h.is_gear or isinstance(h.thing, Badge)]
    options = [h.option(f"{h.thing.bp} BP" if isinstance(h.thing, Badge) else "") for h in usable]
    now = {holding.id: holding.in_use for holding in usable if holding.in_use}
    return Field("in-use", "In use", "counts", now, options=options)


def _buy(battle: Battle, hero: Fighter, values: Values) -> None:
    bought = wares_in(battle.rulebook.library, values["things"])
    if not bought:
        raise InputError("Choose something to buy.")
    price = price_of(values, sum(ware.price for ware in bought))
    pay(hero, price)
    receive(battle, hero, [obtainable(ware) for ware in bought])
    what = in_words([ware.name for ware in bought])
    battle.tell("shop", f"{hero.name} buys {what} for {counted(price, 'Coin')}.", hero)


def _sell(battle: Battle, hero: Fighter, sold: list[Holding], values: Values) -> None:
    if not sold:
        raise InputError("Choose something to sell.")
    price = price_of(values, sum(holding.value for holding in sold))
    set_kit(battle, hero, _less(hero.kit, sold))
    pay(hero, -price)
    what = in_words([holding.name for holding in sold])
    battle.tell("shop", f"{hero.name} sells {what} for {counted(price, 'Coin')}.", hero)


def _trade(battle: Battle, hero: Fighter, given: list[Holding], values: Values) -> None:
    friend, coins = battle[values["to"]], values["coins"]
    if not (given or coins):
        raise InputError("Choose something to give.")
    pay(hero, coins)
    set_kit(battle, hero, _less(hero.kit, given))
    receive(battle, friend, [holding.thing for holding in given])
    pay(friend, -coins)
    what = _gift([holding.name for holding in given], coins)
    battle.tell("trade", f"{hero.name} gives {friend.name} {what}.", hero, friend)


def _gift(names: list[str], coins: int) -> str:
    return in_words(names + ([counted(coins, "Coin")] if coins else []))


def _equip(battle: Battle, hero: Fighter, kit: Kit) -> None:
    set_kit(battle, hero, kit)
    owned = holdings(battle.rulebook.library, kit).values()
    what = in_words([holding.name for holding in owned for _ in range(holding.in_use)])
    battle.tell("equip", f"{hero.name} now uses {what or 'no Badges or Gear'}.", hero)


def gift_deed(battle: Battle, hero: Fighter) -> Deed:
    """The GM's: no price is paid, and no limit holds."""
    owned = holdings(battle.rulebook.library, hero.kit)
    preserve = "Each takes a Great result with Crafts or Magic, or it wilts."
    fields = (
        wares_field(battle.rulebook.library, "Give"),
        Field("keepsake", "Anything else", "text", high=limits.NAME, hint="It takes a slot."),
        Field("found", "Power-Ups must be preserved", "tick", hint=preserve),
        Field("take", "Take away", "counts", options=[h.option() for h in owned.values()]),
    )
    return Deed(
        Option("give", "Give or take things", gm_only=True, fields=fields),
        lambda battle, values: _give(battle, hero, chosen(owned, values["take"]), values),
    )


def _give(battle: Battle, hero: Fighter, taken: list[Holding], values: Values) -> None:
    given = wares_in(battle.rulebook.library, values["things"])
    things = [
        _preserved(battle, hero, ware)
        if values["found"] and isinstance(ware, PowerUp)
        else obtainable(ware)
        for ware in given
    ]
    names = [ware.name for ware in given]
    if values["keepsake"]:
        things.append(belongings.keepsake(values["keepsake"]))
        names.append(values["keepsake"])
    if not (things or taken):
        raise InputError("Choose something to give or take.")
    set_kit(battle, hero, _less(hero.kit, taken), force=True)
    receive(battle, hero, things, force=True)
    changes = {"gets": names, "loses": [holding.name for holding in taken]}
    said = listed([f"{verb} {in_words(what)}" for verb, what in changes.items() if what])
    battle.tell("give", f"{hero.name} {said}.", target=hero)


def _preserved(battle: Battle, hero: Fighter, power_up: PowerUp) -> Carried:
    skill = max(("crafts", "magic"), key=lambda skill: hero.skills.get(skill, 0))
    label = f"Preserve the {power_up.name}"
    kept = check(battle, hero, skill, label=label, tags=("preserve",), needs=GREAT, top=GREAT)
    if not kept.success:
        battle.tell("craft", f"The {power_up.name} wilts.", hero)
    return replace(belongings.fresh(power_up), wilted=not kept.success)
