"""Which fighters an action is for: the tests that declarations give as `only_if`."""

from dataclasses import dataclass
from typing import Final, Literal, TypeAlias

from flowerpoint.paper_story.state.battle import Battle, FighterAction
from flowerpoint.paper_story.state.model import EVERYBODY, Fighter, Role
from flowerpoint.paper_story.state.status_queries import is_helpless

Readiness: TypeAlias = Literal["able", "helpless", "ko", "exhausted", "injured"]


def readiness(fighter: Fighter) -> Readiness:
    if fighter.ko:
        return "ko"
    if fighter.exhausted:
        return "exhausted"
    if fighter.statuses and is_helpless(fighter):
        return "helpless"
    return "injured" if fighter.kit.spells and fighter.sits_out else "able"


@dataclass(frozen=True, slots=True)
class Fighters:
    """Those who may take an action of a turn. It is never a First Strike, nor for the Provoked."""

    roles: tuple[Role, ...] = ("hero", "clone")
    ready: tuple[Readiness, ...] = ("able",)
    between_fights: tuple[Role, ...] = EVERYBODY
    """Those of `roles` who may also take it between fights, when only a KO hinders them."""

    def __call__(self, battle: Battle, fighter: Fighter) -> bool:
        if fighter.role not in self.roles:
            return False
        if fight := battle.state.fight:
            narrowed = fight.provoker or fight.phase == "first-strikes"
            return not narrowed and readiness(fighter) in self.ready
        if not (fighter.present and fighter.side == "heroes"):
            return False
        return (
            fighter.role in self.between_fights and ("ko" if fighter.ko else "able") in self.ready
        )


def may_suit(action: FighterAction, ready: Readiness) -> bool:
    """False if the action is never for a fighter in that plight."""
    return not isinstance(action.only_if, Fighters) or ready in action.only_if.ready


ANYBODY: Final = Fighters(EVERYBODY)
HEROES_AND_COPIES: Final = Fighters()
SKILLED: Final = Fighters(between_fights=("hero",))


def in_party(battle: Battle, fighter: Fighter) -> bool:
    """Whether a fighter is a hero with a character file, and so has levels and a purse."""
    return fighter.role == "hero" and fighter.character is not None
