"""One use of a Technique as the traits see it: who, with which ladder, in what manner."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.combat.conditions import entry_of
from flowerpoint.paper_story.effects.moves import move_tags
from flowerpoint.paper_story.rulebook import Rulebook
from flowerpoint.paper_story.state import Cast, Dose, Fighter
from flowerpoint.paper_story.techniques.compiler import compile_ladder
from flowerpoint.paper_story.techniques.ladder import Effect, Ladder
from flowerpoint.paper_story.techniques.notation import parse
from flowerpoint.paper_story.techniques.vocabulary import vocabulary

FAILED = -1
"""The Grade of a check that came to nothing."""

AREAS = ("all", "allies", "group", "quake", "underfoot", "overrun", "airborne")
_SHAPES = (
    "self",
    "minion",
    *AREAS,
    "burst",
    "strike-through",
    "sequential",
    "throw",
    "spillover",
    "others",
)
_FOR_FRIENDS = ("self", "minion", "allies", "others")
_KINDNESSES = ("minion", "revive", "hearty", "flowery")
_INJURIES = ("fear", "snatch", "launch")
_FLAWS = ("weakness", "handless", "legless", "sinker", "devotion")

Intent = Literal["harm", "help", "either"]


class Manner(NamedTuple):
    """What follows from a ladder's traits alone."""

    shape: str
    """The trait that says whom it affects, or "single"."""
    approach: str
    damages: bool
    hurts: bool
    """It damages, or has an effect that nobody would want."""
    wants: Literal["foe", "friend", "fallen"]
    touches: bool
    riposte: str
    effects: tuple[Effect, ...]
    """All that it can do at its best."""


def is_flaw(rulebook: Rulebook, trait: str) -> bool:
    """Whether a trait that is taught is a negative one."""
    return any(vocabulary(rulebook)[each.name].cost < 0 for each in parse(rulebook, trait).traits)


@lru_cache(maxsize=4096)
def intent_of(rulebook: Rulebook, effect: Effect) -> Intent:
    if effect.taught:
        return "harm" if all(is_flaw(rulebook, trait) for trait in effect.taught) else "help"
    if effect.kind == "status":
        entry = entry_of(rulebook, effect.subject)
        return "help" if entry and entry.tone == "good" else "harm"
    if effect.kind == "bestow":
        return "harm" if any(flaw in effect.subject.lower() for flaw in _FLAWS) else "help"
    if effect.kind in _KINDNESSES or effect.detail == "allies":
        return "help"
    return "harm" if effect.kind in _INJURIES else "either"


@lru_cache(maxsize=4096)
def manner_of(rulebook: Rulebook, ladder: Ladder) -> Manner:
    shape = next((name for name in _SHAPES if name == ladder.target or ladder.has(name)), "single")
    approach = "ranged" if ladder.has("ranged") else ladder.approach
    best = ladder.secondary.rungs()[-1][1] if ladder.secondary else ()
    effects = (*ladder.certain, *best)
    intents = [intent_of(rulebook, effect) for effect in effects]
    damages = ladder.primary is not None and bool(ladder.primary.rungs()[-1][1].strikes)
    hurts = damages or "harm" in intents
    wants: Literal["foe", "friend", "fallen"] = "foe"
    if ladder.has("revive"):
        wants = "fallen"
    elif ladder.has("counter") or shape in _FOR_FRIENDS or (not hurts and "help" in intents):
        wants = "friend"
    indirect = ladder.has("indirect") or approach in ("quake", "underfoot")
    riposte = "ranged" if approach == "ranged" else "" if indirect and shape in AREAS else "melee"
    touches = approach != "ranged" and not indirect
    return Manner(shape, approach, damages, hurts, wants, touches, riposte, effects)


@dataclass(slots=True, eq=False)
class Use:
    """The Technique itself, or one of its Split Slots."""

    cast: Cast
    user: Fighter
    aim: Fighter
    whole: Ladder
    ladder: Ladder
    manner: Manner
    tags: frozenset[str]
    part: int = 0
    retaliation: bool = False
    """It is a Counter going off."""
    ladders: dict[str, Ladder] = field(default_factory=dict)
    """What is left of the ladder against each target, once Conditional has been tested."""

    @property
    def name(self) -> str:
        return self.cast.move.name

    @property
    def key(self) -> str:
        return "" if self.retaliation else f"{self.cast.key}-{self.part}"

    def harms(self, rulebook: Rulebook, effect: Effect, target: Fighter) -> bool:
        intent = intent_of(rulebook, effect)
        return intent == "harm" or (intent == "either" and target.side != self.user.side)


def parts_of(whole: Ladder) -> tuple[Ladder, ...]:
    return (*whole.before, whole, *whole.after) if whole.before or whole.after else (whole,)


def ladder_of(battle: Battle, cast: Cast) -> Ladder:
    return compile_ladder(battle.rulebook, cast.traits, cast.power)


def tags_of(user: Fighter, cast: Cast, ladder: Ladder) -> frozenset[str]:
    """With the elements that a Boost to Attack lends."""
    tags = move_tags(cast.move, ladder)
    for status in user.statuses:
        if status.tags and status.id == "boosted" and status.detail == "attack":
            tags = tags.union(status.tags)
    return tags


def use_of(battle: Battle, cast: Cast, whole: Ladder, part: int) -> Use:
    user, parts = battle[cast.user], parts_of(whole)
    ladder = parts[min(part, len(parts) - 1)]
    aim = battle.state.fighters.get(cast.aims[min(part, len(cast.aims) - 1)], user)
    manner = manner_of(battle.rulebook, ladder)
    return Use(cast, user, aim, whole, ladder, manner, tags_of(user, cast, ladder), part)


def main_use(battle: Battle, cast: Cast) -> Use:
    whole = ladder_of(battle, cast)
    return use_of(battle, cast, whole, len(whole.before))


def uses_of(battle: Battle, cast: Cast) -> list[Use]:
    whole = ladder_of(battle, cast)
    return [use_of(battle, cast, whole, part) for part in range(len(parts_of(whole)))]


def name_of_effect(effect: Effect) -> str:
    """A slug that tells it from the Technique's other effects."""
    if effect.kind != "status":
        return effect.kind
    return f"{effect.subject}-{effect.detail}" if effect.detail else effect.subject


def dose_of(effect: Effect) -> Dose:
    return Dose(effect.subject, effect.level, effect.turns, effect.detail, effect.tags)
