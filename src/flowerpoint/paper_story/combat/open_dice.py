"""Dice that are no check: they are rolled in the open, and nobody nudges them."""

from collections.abc import Sequence

from flowerpoint.kernel.dice import Entered
from flowerpoint.kernel.events import Event
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.state import Fighter


def tell_roll(battle: Battle, fighter: Fighter, text: str, faces: Sequence[int]) -> None:
    entered = isinstance(faces, Entered)
    battle.play.emit(Event("roll", text, fighter.id, faces=tuple(faces), entered=entered))


def roll_sum(battle: Battle, fighter: Fighter, count: int, purpose: str) -> int:
    faces = battle.play.roll(fighter.id, purpose, count)
    if battle.watching:
        tell_roll(battle, fighter, f"{fighter.name} rolls {sum(faces)} for {purpose}.", faces)
    return sum(faces)
