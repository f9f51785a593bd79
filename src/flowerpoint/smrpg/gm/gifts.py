"""The GM's gifts to one fighter, and taking them back: things, specials and perks."""

from collections.abc import Iterator, Mapping

from flowerpoint.kernel.actions import (
    WHICH,
    Offer,
    When,
    Who,
)
from flowerpoint.kernel.common_forms import (
    one_of,
)
from flowerpoint.kernel.errors import RefusedError
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.names import slug
from flowerpoint.smrpg.roster import belongings
from flowerpoint.smrpg.roster.belongings import HOW_MANY, Thing, owned_by, stock_of, thing_of
from flowerpoint.smrpg.roster.fields import DESIGNS
from flowerpoint.smrpg.schema.entries import Perk, Qualifier, Special
from flowerpoint.smrpg.state.battle import Battle, FighterAction
from flowerpoint.smrpg.state.fighters import refile
from flowerpoint.smrpg.state.model import Fighter

_GROUP = "Give and take"
_MADE_UP = {
    "gear": "gear", "badges": "a badge", "items": "an item", "specials": "a special",
    "perks": "a perk",
}  # fmt: skip


def _pick(things: Mapping[str, Thing]) -> Iterator[Offer]:
    if options := [thing.option() for thing in things.values()]:
        yield Offer(fields=(one_of("thing", "Thing", options), HOW_MANY))


def _grant(battle: Battle, fighter: Fighter, values: Values) -> None:
    _hand_over(battle, fighter, stock_of(battle.rules.library)[values["thing"]], values["count"])


def _hand_over(battle: Battle, fighter: Fighter, thing: Thing, count: int) -> None:
    belongings.give(fighter, thing, count)
    battle.confide("gift", f"{fighter.name} gets {thing.times(count)}.", fighter)


def _take(battle: Battle, fighter: Fighter, values: Values) -> None:
    thing, count = owned_by(fighter)[values["thing"]], values["count"]
    belongings.take(fighter, thing, count)
    battle.confide("gift", f"{fighter.name} loses {thing.times(count)}.", fighter)


def _lessons(battle: Battle, fighter: Fighter) -> Iterator[Field]:
    lessons = [
        Option(f"{kind.kind}:{entry.name}", entry.name, entry.summary, group=kind.kind.title())
        for kind in (Qualifier, Special, Perk)
        for entry in fighter.build.shelf.all(kind)
    ]
    yield Field("forget", "Take it away instead", "tick")
    yield one_of("lesson", "Special, qualifier or perk", lessons)


def _teach(battle: Battle, fighter: Fighter, values: Values) -> None:
    kind, _, name = values["lesson"].partition(":")
    (_forget if values["forget"] else _learn)(battle, fighter, kind, name)


def _learn(battle: Battle, fighter: Fighter, kind: str, name: str) -> None:
    where = _lists(fighter, kind)[0]
    refile(fighter, fighter.file | {where: [*_without(fighter, where, kind, name), name]})
    battle.confide("level", f"{fighter.name} learns {name}.", fighter)


def _forget(battle: Battle, fighter: Fighter, kind: str, name: str) -> None:
    lists = {where: _without(fighter, where, kind, name) for where in _lists(fighter, kind)}
    if all(len(left) == len(fighter.file.get(where, ())) for where, left in lists.items()):
        raise RefusedError(f"{fighter.name} has not learned {name}.")
    refile(fighter, fighter.file | lists)
    battle.confide("gift", f"{fighter.name} forgets {name}.", fighter)


def _lists(fighter: Fighter, kind: str) -> tuple[str, ...]:
    """The fields of a fighter's file that can name such a lesson. New ones go in the first."""
    if fighter.build.kit is None:
        return ("traits",) if kind == Perk.kind else ("specials",)
    return ("earned_perks", "perks") if kind == Perk.kind else ("learned_specials", "specials")


def _without(fighter: Fighter, where: str, kind: str, name: str) -> list[str]:
    shelf, model = fighter.build.shelf, fighter.build.rules.library.kinds[kind]
    return [each for each in fighter.file.get(where, ()) if not shelf.is_among(model, each, [name])]


def _designs(battle: Battle, fighter: Fighter) -> Iterator[Offer]:
    for kind, noun in _MADE_UP.items():
        form = DESIGNS[kind].form(battle.rules.library)
        yield Offer(fields=form, label=f"Make up {noun}", which=kind)


def _make_up(battle: Battle, fighter: Fighter, values: Values) -> None:
    kind = values[WHICH]
    entry = DESIGNS[kind].entry(values, battle.rules.library)
    belongings.write_in(fighter, kind, entry)
    if kind in (Special.kind, Perk.kind):
        _learn(battle, fighter, kind, entry["name"])
    else:
        made = getattr(fighter.build.shelf.own, kind)[slug(entry["name"])]
        _hand_over(battle, fighter, thing_of(made), 1)


GIFTS = (
    FighterAction("grant", "Give a thing", _grant, Who.GM, When.ALWAYS,
                  group=_GROUP, offers=lambda battle, _: _pick(stock_of(battle.rules.library))),
    FighterAction("take", "Take a thing", _take, Who.GM, When.ALWAYS,
                  group=_GROUP, offers=lambda _, fighter: _pick(owned_by(fighter))),
    FighterAction("teach", "Teach a special or perk", _teach, Who.GM, When.ALWAYS,
                  group=_GROUP, fields=_lessons),
    FighterAction("make", "Make something up", _make_up, Who.GM, When.ALWAYS,
                  group=_GROUP, offers=_designs),
)  # fmt: skip
