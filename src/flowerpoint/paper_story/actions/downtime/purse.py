"""Coins and things changing hands, for every action that buys, sells, gives or makes."""

from collections.abc import Iterable
from typing import Final

from flowerpoint.kernel import limits
from flowerpoint.kernel.errors import RefusedError
from flowerpoint.kernel.text import counted
from flowerpoint.paper_story.roster.belongings import Holding, acquired, without
from flowerpoint.paper_story.roster.heroes import set_kit
from flowerpoint.paper_story.schema.condition import LONGEST_LIST
from flowerpoint.paper_story.schema.entries import Badge
from flowerpoint.paper_story.schema.kit import Carried
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import Fighter

TRADE_GROUP: Final = "Trade and craft"


def pay(hero: Fighter, coins: int) -> None:
    if coins > hero.coins:
        raise RefusedError(
            f"That takes {counted(coins, 'Coin')}, and {hero.name} has {hero.coins}."
        )
    hero.coins -= coins


def earn(hero: Fighter, coins: int) -> None:
    hero.coins = min(hero.coins + coins, limits.NUMBER)


def receive(
    battle: Battle, hero: Fighter, things: Iterable[Carried | Badge], *, force: bool = False
) -> None:
    """Give a hero things. Unless forced, it is refused if there is no room."""
    kit = hero.kit
    for thing in things:
        kit = acquired(battle.rulebook.library, kit, thing, hero.stats.get("courage", 0))
    limits.at_most(len(kit.inventory + kit.badges + kit.spare_badges), LONGEST_LIST, "belongings")
    set_kit(battle, hero, kit, force=force)


def part_with(
    battle: Battle, hero: Fighter, things: Iterable[Holding], *, force: bool = False
) -> None:
    """Take things from a hero. Unless forced, it is refused if the rest then lacks room."""
    kit = hero.kit
    for holding in things:
        kit = without(kit, holding.thing)
    set_kit(battle, hero, kit, force=force)
