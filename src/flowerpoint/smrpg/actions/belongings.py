"""Gaining and parting with things: the shop, trades and the GM's gifts (CU-1)."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from flowerpoint.kernel import limits
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError, RefusedError
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.game import Action
from flowerpoint.kernel.names import key, slug
from flowerpoint.kernel.text import counted, listed
from flowerpoint.smrpg.actions.desk import Desk, fighter_options, one_of
from flowerpoint.smrpg.battle import Battle
from flowerpoint.smrpg.characters.designs import DESIGNS, entry_options
from flowerpoint.smrpg.characters.file import with_belongings, with_homemade
from flowerpoint.smrpg.characters.kit import Kit
from flowerpoint.smrpg.entries import Badge, Gear, Item, Refinement
from flowerpoint.smrpg.fighters.roster import refile, stow
from flowerpoint.smrpg.rulebook import Piece
from flowerpoint.smrpg.state import Fighter

_THINGS = "Things"
_COUNT = Field("count", "How many", "number", 1, low=1, high=99)
_PRICE = Field("price", "Price each", "number", 0, "0 is the listed price.", low=0, gm_only=True)


class Thing(NamedTuple):
    name: str
    summary: str
    price: int
    entry: Gear | Badge | Item

    @property
    def id(self) -> str:
        return f"{self.entry.kind}:{slug(self.name)}"

    def option(self, price: int = 0) -> Option:
        cost = counted(price, "coin") if price else ""
        return Option(self.id, self.name, self.summary, cost, self.entry.kind.title())


def thing_of(found: Piece | Gear | Badge | Item) -> Thing:
    entry = found.gear if isinstance(found, Piece) else found
    return Thing(found.name, found.summary, found.price, entry)


def trading_actions(desk: Desk, fighter: Fighter, kit: Kit) -> Iterator[Action]:
    action = partial(desk.action, group=_THINGS, unavailable=desk.unless_fighting())
    stock = {thing.id: thing for thing in _catalogue(desk) if thing.price}
    if stock:
        wares = one_of("thing", "Buy", [thing.option(thing.price) for thing in stock.values()])
        hint = f"You have {counted(kit.coins, 'coin')}."
        buy = partial(_buy, fighter, stock)
        yield action("shop", "Shop", buy, (wares, _COUNT, _PRICE), hint=hint, group="")
    owned = {thing.id: thing for thing in _owned(fighter)}
    if owned:
        wares = one_of("thing", "Sell", [t.option((t.price + 1) // 2) for t in owned.values()])
        yield action("sell", "Sell", partial(_sell, fighter, owned), (wares, _COUNT, _PRICE))
    if kit.gear and (refinements := entry_options(kit.shelf.all(Refinement))):
        pieces = {thing.id: thing for thing in map(thing_of, kit.gear)}
        wares = one_of("thing", "Gear", [thing.option(thing.price) for thing in pieces.values()])
        fields = (wares, one_of("refinement", "Refinement", refinements), _PRICE)
        yield action("refine", "Have gear refined", partial(_refine, fighter, pieces), fields)
    if others := [
        f for f in desk.in_sight() if f.side == fighter.side and f is not fighter and f.build.kit
    ]:
        gifts = Field("thing", "Thing", "choice", options=[t.option() for t in owned.values()])
        coins = Field("coins", "Coins", "number", 0, low=0)
        form = (one_of("to", "To", fighter_options(others)), gifts, _COUNT, coins)
        yield action("trade", "Give to an ally", partial(_trade, fighter, owned), form)


def granting_actions(desk: Desk, fighter: Fighter) -> Iterator[Action]:
    action = partial(desk.action, group="Give and take")
    if stock := {thing.id: thing for thing in _catalogue(desk)}:
        wares = one_of("thing", "Thing", [thing.option() for thing in stock.values()])
        yield action("grant", "Give a thing", partial(_grant, fighter, stock, 1), (wares, _COUNT))
    if owned := {thing.id: thing for thing in _owned(fighter)}:
        wares = one_of("thing", "Thing", [thing.option() for thing in owned.values()])
        yield action("take", "Take a thing", partial(_grant, fighter, owned, -1), (wares, _COUNT))
    for kind, noun in (("gear", "gear"), ("badges", "a badge"), ("items", "an item")):
        form = DESIGNS[kind].form(desk.rules.library)
        yield action(f"make-{kind}", f"Make up {noun}", partial(_make, fighter, kind), form)


def pay(fighter: Fighter, coins: int) -> None:
    """Take coins, or with a negative number give them. There is no debt."""
    if kit := fighter.build.kit:
        if coins > kit.coins:
            raise RefusedError(f"That takes {coins} coins, and {fighter.name} has {kit.coins}.")
        refile(fighter, with_belongings(fighter.file, coins=min(limits.NUMBER, kit.coins - coins)))


def _catalogue(desk: Desk) -> list[Thing]:
    library = desk.rules.library
    found: list[Item | Gear | Badge] = [*library.of(Item), *library.of(Gear), *library.of(Badge)]
    return list(map(thing_of, found))


def _names(fighter: Fighter, kind: str) -> list[str]:
    kit = fighter.build.kit
    if kit is None:
        return list(fighter.file.get(kind, ()))
    return list(kit.gear_names if kind == "gear" else kit.badge_names)


def _owned(fighter: Fighter) -> list[Thing]:
    """One for each copy of gear or a badge, and one for each kind of item."""
    shelf = fighter.build.shelf
    items = shelf.each(Item, tuple(fighter.bag), "items")
    badges = shelf.each(Badge, tuple(_names(fighter, "badges")), "badges")
    gear = shelf.pieces(tuple(_names(fighter, "gear")))
    return [*map(thing_of, items), *map(thing_of, gear), *map(thing_of, badges)]


def _spelt(fighter: Fighter, kind: str, name: str) -> str:
    """What `name` has in common with other spellings and aliases of the same thing."""
    shelf = fighter.build.shelf
    found = shelf.pieces((name,)) if kind == "gear" else shelf.each(Badge, (name,), kind)
    return key(found[0].name if found else name)


def _check_has(fighter: Fighter, thing: Thing, count: int) -> None:
    owned = sum(other.id == thing.id for other in _owned(fighter))
    held = fighter.bag.get(thing.entry.id, 0) if isinstance(thing.entry, Item) else owned
    if held < count:
        raise RefusedError(f"{fighter.name} has {held} of {thing.name}, not {count}.")


def _move(fighter: Fighter, thing: Thing, count: int) -> None:
    """Add `count` of a thing, or take that many away."""
    kind, file = thing.entry.kind, fighter.file
    if isinstance(thing.entry, Item):
        stow(fighter, thing.entry.id, count)
        return
    names = _names(fighter, kind) + [thing.name] * count
    for _ in range(-count):
        names.pop(
            max(n for n, name in enumerate(names) if _spelt(fighter, kind, name) == key(thing.name))
        )
    if fighter.build.kit is None:
        refile(fighter, file | {kind: names})
        return
    file = with_belongings(file, **{kind: names})
    left = {_spelt(fighter, kind, name) for name in names}
    if kind == "badges":
        file["badges"] = [n for n in file.get("badges", ()) if _spelt(fighter, kind, n) in left]
    for slot in ("held", "worn") if kind == "gear" else ():
        if file.get(slot) and _spelt(fighter, kind, file[slot]) not in left:
            file[slot] = ""
    refile(fighter, file)


def _some(thing: Thing, count: int) -> str:
    return thing.name if count == 1 else f"{thing.name} ×{count}"


def _buy(fighter: Fighter, stock: dict[str, Thing], battle: Battle, values: Values) -> None:
    thing, count = stock[values["thing"]], values["count"]
    cost = (values["price"] or thing.price) * count
    pay(fighter, cost)
    _move(fighter, thing, count)
    battle.say(
        "shop", f"{fighter.name} buys {_some(thing, count)} for {counted(cost, 'coin')}.", fighter
    )


def _sell(fighter: Fighter, owned: dict[str, Thing], battle: Battle, values: Values) -> None:
    thing, count = owned[values["thing"]], values["count"]
    _check_has(fighter, thing, count)
    paid = (values["price"] or (thing.price + 1) // 2) * count
    _move(fighter, thing, -count)
    pay(fighter, -paid)
    battle.say(
        "shop", f"{fighter.name} sells {_some(thing, count)} for {counted(paid, 'coin')}.", fighter
    )


def _refine(fighter: Fighter, pieces: dict[str, Thing], battle: Battle, values: Values) -> None:
    old, build = pieces[values["thing"]], fighter.build
    refinement = battle.rules.library.of(Refinement)[values["refinement"]]
    new = thing_of(build.shelf.piece(f"{refinement.name} {old.name}"))
    cost = values["price"] or old.price
    if not cost:
        raise RefusedError(f"{old.name} has no listed price, so the GM must set one.")
    pay(fighter, cost)
    _move(fighter, new, 1)
    _move(fighter, old, -1)
    slots = {"held": build.held, "worn": build.worn}
    refile(
        fighter, fighter.file | {s: new.name for s, p in slots.items() if p and p.name == old.name}
    )
    battle.say("shop", f"{fighter.name} pays {counted(cost, 'coin')} for a {new.name}.", fighter)


def _trade(fighter: Fighter, owned: dict[str, Thing], battle: Battle, values: Values) -> None:
    other, thing, count = (
        battle.state.fighters[values["to"]],
        owned.get(values["thing"]),
        values["count"],
    )
    gifts = [counted(values["coins"], "coin")] if values["coins"] else []
    if thing:
        _check_has(fighter, thing, count)
        gifts.insert(0, _some(thing, count))
    if not gifts:
        raise InputError("Choose a thing or some coins to give.")
    pay(fighter, values["coins"])
    pay(other, -values["coins"])
    if thing:
        if thing.entry.id in getattr(fighter.build.shelf.own, thing.entry.kind):
            _own(
                other, thing.entry.kind, thing.entry.model_dump(mode="json", exclude_defaults=True)
            )
        _move(other, thing, count)
        _move(fighter, thing, -count)
    battle.say("trade", f"{fighter.name} gives {listed(gifts)} to {other.name}.", fighter, other)


def _grant(
    fighter: Fighter, things: dict[str, Thing], sign: int, battle: Battle, values: Values
) -> None:
    thing, count = things[values["thing"]], values["count"]
    if sign < 0:
        _check_has(fighter, thing, count)
    _move(fighter, thing, sign * count)
    text = f"{fighter.name} {'gets' if sign > 0 else 'loses'} {_some(thing, count)}."
    battle.say("gift", text, fighter, audience=() if fighter.secret else None)


def _make(fighter: Fighter, kind: str, battle: Battle, values: Values) -> None:
    entry = DESIGNS[kind].entry(values, battle.rules.library)
    _own(fighter, kind, entry)
    thing = thing_of(getattr(fighter.build.shelf.own, kind)[slug(entry["name"])])
    _grant(fighter, {thing.id: thing}, 1, battle, {"thing": thing.id, "count": 1})


def _own(fighter: Fighter, kind: str, entry: Doc) -> None:
    refile(fighter, with_homemade(fighter.file, kind, entry))
