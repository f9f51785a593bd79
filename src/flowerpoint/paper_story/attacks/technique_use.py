"""One use of a Technique as the traits see it: who, with which ladder, in what manner."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from flowerpoint.kernel.errors import InputError
from flowerpoint.paper_story.modifiers.granted_moves import move_tags
from flowerpoint.paper_story.schema.personal_trait_line import read_trait
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.schema.tags import tag_set
from flowerpoint.paper_story.schema.trait_facts import (
    Aim,
    aim_of,
    facts_of,
    in_pipeline,
    landing_of,
)
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import DeclaredTechnique, Fighter, Move, PendingStatus
from flowerpoint.paper_story.state.status_queries import entry_of
from flowerpoint.paper_story.techniques.effects import Effect
from flowerpoint.paper_story.techniques.ladder.compiler import compile_ladder
from flowerpoint.paper_story.techniques.ladder.ladder import Ladder
from flowerpoint.paper_story.techniques.ladder.secondary import is_personal_flaw
from flowerpoint.paper_story.techniques.ladder.supplied import supplied
from flowerpoint.paper_story.techniques.parse.notation import parse
from flowerpoint.paper_story.techniques.parse.trait_words import vocabulary

FAILED = -1
"""The Grade of a check that came to nothing."""


Intent = Literal["harm", "help", "either"]


@dataclass(frozen=True, slots=True)
class AttackProfile:
    """What follows from a ladder's traits alone."""

    shape: str
    """The trait that says whom it affects, or "single"."""
    aim: Aim
    has_target: bool
    """It is aimed at one fighter: not at an area, nor at nobody."""
    one_height: bool
    heights: tuple[str, ...]
    """Both are its `aim`'s, which is slow to read for every possible target."""
    approach: str
    damages: bool
    hurts: bool
    """It damages, or has an effect that nobody would want."""
    wants: Literal["foe", "friend", "fallen"]
    touches: bool
    riposte: str
    """How a Superguard answers it: "melee", "ranged", or not at all (D5)."""
    effects: tuple[Effect, ...]
    """All that it can do at its best."""
    effect_tags: frozenset[str]
    turns: int
    """How long the longest of those lasts."""
    shared: bool
    reach: str
    """Techniques with the same one can be aimed at the same fighters. Blank for an unusual one."""


def is_flaw(rulebook: Rulebook, trait: str) -> bool:
    """Whether a trait that is taught is a negative one."""
    return any(vocabulary(rulebook)[each.name].cost < 0 for each in parse(rulebook, trait).traits)


def _bestows_flaw(rulebook: Rulebook, line: str) -> bool:
    try:
        return is_personal_flaw(rulebook, read_trait(line))
    except InputError:  # The design's problems say so already.
        return False


@lru_cache(maxsize=4096)
def intent_of(rulebook: Rulebook, effect: Effect) -> Intent:
    if effect.taught:
        return "harm" if all(is_flaw(rulebook, trait) for trait in effect.taught) else "help"
    if effect.kind == "status":
        entry = entry_of(rulebook, effect.subject)
        return "help" if entry and entry.tone == "good" else "harm"
    if effect.kind == "bestow":
        return "harm" if _bestows_flaw(rulebook, effect.subject) else "help"
    return "help" if effect.detail == "allies" else landing_of(rulebook.edition, effect.kind).intent


@lru_cache(maxsize=4096)
@in_pipeline("indirect")
def profile_of(rulebook: Rulebook, ladder: Ladder) -> AttackProfile:
    edition = rulebook.edition
    shapes = [trait for trait in ladder.traits if facts_of(edition, trait).aim]
    shape = min(shapes, key=lambda trait: aim_of(edition, trait).rank, default="single")
    aim = aim_of(edition, shape)
    approach = "ranged" if ladder.has("ranged") else ladder.approach
    best = ladder.secondary.rungs()[-1][1] if ladder.secondary else ()
    effects = (*ladder.certain, *best)
    intents = [intent_of(rulebook, effect) for effect in effects]
    damages = ladder.primary is not None and bool(ladder.primary.rungs()[-1][1].strikes)
    hurts = damages or "harm" in intents
    wants: Literal["foe", "friend", "fallen"] = "foe"
    if ladder.has("revive") and not (ladder.has("counter") or (damages and ladder.has("split"))):
        wants = "fallen"
    elif ladder.has("counter") or aim.friendly or (not hurts and "help" in intents):
        wants = "friend"
    indirect = ladder.has("indirect") or bool(aim_of(edition, approach).heights)
    riposte = "ranged" if approach == "ranged" else "" if indirect and aim.is_area else "melee"
    touches = approach != "ranged" and not indirect
    turns = max((effect.turns for effect in effects), default=0)
    named = tag_set(word for each in effects for word in (each.subject or each.kind, *each.tags))
    shared = ladder.has("shared") and bool(effects)
    reach = _reach(ladder, shape, aim, f"{approach} {wants}")
    return AttackProfile(
        shape, aim, not (aim.is_area or aim.unaimed), aim.one_height, aim.heights, approach,
        damages, hurts, wants, touches, riposte, effects, named, turns, shared, reach,
    )  # fmt: skip


def _reach(ladder: Ladder, shape: str, aim: Aim, manner: str) -> str:
    """All that `usual_aims` reads of a Technique, or nothing if that cannot tell its aims."""
    if ladder.requires or ladder.conditional or aim.heights or aim.unaimed or shape == "others":
        return ""
    passes = [trait for trait in ("selective", "homing") if ladder.has(trait)]
    return f"{manner} {aim.is_area} {aim.one_height} {passes}"


@dataclass(slots=True, eq=False)
class TechniqueUse:
    """The Technique itself, or one of its Split Slots."""

    declared: DeclaredTechnique
    user: Fighter
    aim: Fighter
    whole: Ladder
    ladder: Ladder
    profile: AttackProfile
    tags: frozenset[str]
    part: int
    key: str
    """Tells it from other attacks. Retaliation has none."""
    aimless: bool = False
    """It is a Split Slot that had nobody to aim at."""
    retaliation: bool = False
    """It is a Counter going off."""
    ladders: dict[str, Ladder] = field(default_factory=dict)
    """What is left of the ladder against each target, once Conditional has been tested."""

    @property
    def name(self) -> str:
        return self.declared.move.name

    def bought(self, what: str, subject: str | None = None) -> int:
        """How many times Star Power has raised `what` of `subject`, or of anything."""
        times = 0
        for each in self.declared.bought:
            times += each.what == what and subject in (None, each.subject)
        return times

    def harms(self, rulebook: Rulebook, effect: Effect, target: Fighter) -> bool:
        intent = intent_of(rulebook, effect)
        return intent == "harm" or (intent == "either" and target.side != self.user.side)


def parts_of(whole: Ladder) -> tuple[Ladder, ...]:
    return (*whole.before, whole, *whole.after) if whole.before or whole.after else (whole,)


def all_effects(rulebook: Rulebook, whole: Ladder) -> tuple[Effect, ...]:
    """What a Technique and its Split Slots can do at their best."""
    return tuple(
        effect for part in parts_of(whole) for effect in profile_of(rulebook, part).effects
    )


def ladder_of(battle: Battle, declared: DeclaredTechnique) -> Ladder:
    line = supplied(battle.rulebook, declared.traits).line
    return compile_ladder(battle.rulebook, line, declared.power)


@lru_cache(maxsize=4096)
def with_tag(tags: frozenset[str], tag: str) -> frozenset[str]:
    return tags | {tag}


def tags_of(user: Fighter, tags: frozenset[str]) -> frozenset[str]:
    """An attack's tags, with the elements that a Boost to Attack lends."""
    for status in user.statuses:
        if status.tags and status.id == "boosted" and status.detail == "attack":
            tags = tags.union(status.tags)
    return tags


@lru_cache(maxsize=4096)
def _compiled(
    rulebook: Rulebook, move: Move, line: str, power: int
) -> tuple[tuple[int, Ladder, Ladder, AttackProfile, frozenset[str]], ...]:
    whole = compile_ladder(rulebook, supplied(rulebook, line).line, power)
    return tuple(
        (number, whole, part, profile_of(rulebook, part), move_tags(move, part))
        for number, part in enumerate(parts_of(whole))
    )


def uses_of(battle: Battle, declared: DeclaredTechnique) -> list[TechniqueUse]:
    """A declared Technique's parts, in the order in which they resolve."""
    fighters, aims = battle.state.fighters, declared.aims
    user = fighters[declared.user]
    uses: list[TechniqueUse] = []
    for part, whole, ladder, profile, tags in _compiled(
        battle.rulebook, declared.move, declared.traits, declared.power
    ):
        aim = fighters.get(aims[part if part < len(aims) else -1])
        lent = tags_of(user, tags) if user.statuses else tags
        key = f"{declared.key}-{part}"
        uses.append(
            TechniqueUse(
                declared, user, aim or user, whole, ladder, profile, lent, part, key, not aim
            )
        )
    return uses


def only_use(
    declared: DeclaredTechnique, user: Fighter, aim: Fighter, ladder: Ladder,
    profile: AttackProfile, tags: frozenset[str],
) -> TechniqueUse:  # fmt: skip
    """What `uses_of` would find for a Technique with no Split Slot, whose traits are at hand."""
    lent = tags_of(user, tags) if user.statuses else tags
    return TechniqueUse(declared, user, aim, ladder, ladder, profile, lent, 0, f"{declared.key}-0")


def main_of(uses: list[TechniqueUse]) -> TechniqueUse:
    return uses[len(uses[0].whole.before)]


def name_of_effect(effect: Effect) -> str:
    """A slug that tells an effect from the Technique's others."""
    if effect.kind != "status":
        return effect.kind
    return f"{effect.subject}-{effect.detail}" if effect.detail else effect.subject


def split_key(name: str) -> str:
    """The id of the choice that names whom Split sends an effect or an element to."""
    return f"split-{name}"


def name_of_strike(whole: Ladder, part: int, number: int) -> str:
    """A strike's name within its Technique: "0" for the first, "1.0" in a Split Slot."""
    return str(number) if part == len(whole.before) else f"{part}.{number}"


def pending_of(effect: Effect) -> PendingStatus:
    return PendingStatus(effect.subject, effect.level, effect.turns, effect.detail, effect.tags)
