"""A fighter's Stats and Specialisations as they stand for one check."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, cast

from flowerpoint.kernel.forms import Values
from flowerpoint.kernel.names import slug
from flowerpoint.paper_story.dice.grades import SKILLS
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.schema.tags import NO_TAGS, tag
from flowerpoint.paper_story.schema.vocabulary import Quantity
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import Fighter
from flowerpoint.paper_story.state.status_queries import shift

_OTHER_WORDS = {"dodging": "dodge", "shoot": "ranged", "stylish-move": "stylish", "jump": "aerial"}


class Box(NamedTuple):
    """A Specialisation as a tick box. Whether one applies is for the table to say."""

    id: str
    label: str
    suggested: bool


@dataclass(frozen=True, slots=True, eq=False)
class Training:
    """A fighter's Skills, Stats and Specialisations. Equal ones are one object, quick to hash."""

    points: Mapping[str, int]
    specialisations: tuple[tuple[str, str], ...]


def training_of(fighter: Fighter) -> Training:
    """Every check and every bot's turn asks, so it is kept on the Kit, with what it came from."""
    sources = fighter.skills, fighter.stats, fighter.specialisations
    training: Training
    try:
        seen, training = fighter.kit.training
    except AttributeError:
        seen = None
    if seen != sources:
        points = *fighter.skills.items(), *fighter.stats.items()
        training = _training(points, queries.specialisations(fighter))
        object.__setattr__(fighter.kit, "training", (sources, training))
    return training


@lru_cache(maxsize=512)
def _training(points: tuple[tuple[str, int], ...], known: tuple[tuple[str, str], ...]) -> Training:
    return Training(dict(points), known)


def stat_of(battle: Battle, fighter: Fighter, stat: str, tags: frozenset[str] = NO_TAGS) -> int:
    points = fighter.stats.get(stat, 0)
    if fighter.statuses:
        points += shift(fighter, stat)
    for part in queries.bonus(battle, fighter, cast(Quantity, stat), tags):
        points += part.amount
    return points if points > 0 else 0


def standing_of(battle: Battle, fighter: Fighter, skill: str, successes: int) -> tuple[int, int]:
    """What an opposed check compares: Successes, and then the Skill's Stat."""
    return successes, stat_of(battle, fighter, SKILLS[skill])


def boxes_for(fighter: Fighter, skill: str, tags: frozenset[str]) -> tuple[Box, ...]:
    return boxes_among(training_of(fighter), skill, tags)


def ticked(boxes: Collection[Box], ticks: Values) -> list[Box]:
    return [box for box in boxes if ticks.get(box.id, box.suggested)]


@lru_cache(maxsize=4096)
def boxes_among(training: Training, skill: str, tags: frozenset[str]) -> tuple[Box, ...]:
    return tuple(
        Box(slug(f"{skill} {name}"), f"{skill.title()} ({name})", _suits(name, tags - {skill}))
        for its_skill, name in dict.fromkeys(training.specialisations)
        if its_skill == skill
    )


def _suits(name: str, tags: frozenset[str]) -> bool:
    """`Hammers` suits a check tagged "hammer", and `VS Poison` one tagged "poison"."""
    word = slug(name).removeprefix("vs-")
    if word == "unarmed":
        return "attack" in tags and "tool" not in tags
    single = word.removesuffix("s")
    return not tags.isdisjoint((tag(word), tag(single), _OTHER_WORDS.get(single, single)))
