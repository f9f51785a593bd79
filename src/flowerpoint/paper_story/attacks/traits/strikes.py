"""Step 9: the ways to strike, as blows with their Raw Damage."""

from collections.abc import Sequence

from flowerpoint.kernel.events import Part
from flowerpoint.paper_story.attacks.technique_use import (
    TechniqueUse,
    name_of_strike,
    tags_of,
    with_tag,
)
from flowerpoint.paper_story.attacks.traits.conditional import against
from flowerpoint.paper_story.attacks.traits.reach import is_spared, legal_aims, shape_of
from flowerpoint.paper_story.combat.damage import Blow, attack_of, may_have_attack, total
from flowerpoint.paper_story.combat.strike import TargetResult
from flowerpoint.paper_story.modifiers.granted_moves import move_tags
from flowerpoint.paper_story.schema.rulebook import replaceable
from flowerpoint.paper_story.schema.trait_facts import aim_of, in_pipeline
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.formation import behind
from flowerpoint.paper_story.state.model import Fighter
from flowerpoint.paper_story.state.targeting import in_sight, pick_fighter
from flowerpoint.paper_story.techniques.ladder.ladder import (
    Ladder,
    attack_again,
    raw_damage,
    repeated_strike,
)

UNDODGEABLE = "undodgeable"
_DELIVERY = frozenset(("aerial", "ranged", "reach", "melee", "contact", "single-target"))


def plan(battle: Battle, use: TechniqueUse, targets: list[Fighter]) -> list[list[Blow]]:
    """A Technique's blows, in waves. Those of one wave land together."""
    if len(targets) == 1:
        blows = _blows(battle, use, targets[0], targets, 0)
        return [blows] if len(blows) == 1 else [[blow] for blow in blows]
    return _waves(battle, use, targets)


def _waves(battle: Battle, use: TechniqueUse, targets: list[Fighter]) -> list[list[Blow]]:
    aim = aim_of(battle.rulebook.edition, shape_of(battle, use))
    falls_off, in_turn = aim.falls_off, aim.in_turn
    waves: list[list[Blow]] = []
    for target in targets:
        distance = _distance(battle, use, target, targets) if falls_off else 0
        for blow in _blows(battle, use, target, targets, distance):
            if in_turn or blow.number == len(waves):
                waves.append([blow])
            else:
                waves[blow.number].append(blow)
    return waves


def _distance(battle: Battle, use: TechniqueUse, target: Fighter, targets: list[Fighter]) -> int:
    """How many targets along `target` is, counting each side of a Burst apart."""
    if target is use.aim:
        return 0
    rear = behind(battle.state, use.aim)
    same_side = [f for f in targets if f is not use.aim and (f in rear) == (target in rear)]
    return same_side.index(target) + 1


def attack_parts(
    battle: Battle, use: TechniqueUse, tags: frozenset[str], target: Fighter
) -> list[Part]:
    if use.declared.frozen:
        return use.declared.attack
    if use.declared.move.source == "spell" and not battle.constants.spells_use_attack:
        return []
    return attack_of(battle, use.user, tags, target) + use.declared.attack


@in_pipeline("piercing", "homing")
def blow_at(
    battle: Battle, use: TechniqueUse, ladder: Ladder, target: Fighter, number: int = 0
) -> Blow:
    """A blow with everything but its damage."""
    profile, declared, traits = use.profile, use.declared, ladder.traits
    tags = use.tags if ladder is use.ladder else tags_of(use.user, move_tags(declared.move, ladder))
    blow = Blow(use.user, target, declared.move.name, 0, (), tags, use.key, number, profile.riposte)
    blow.piercing = "piercing" in traits
    if "homing" in traits or (declared.choices and declared.choices.get(UNDODGEABLE)):
        blow.homing, blow.dodgeable = "homing" in traits, False
    if use.retaliation:
        blow.tags = tags - _DELIVERY
    elif profile.shape == "self":
        blow.unresistable = True
    if profile.effects:
        blow.effect_tags = profile.effect_tags
        for effect in profile.effects:
            blow.afflicts = blow.afflicts or use.harms(battle.rulebook, effect, target)
    return blow


def _blows(
    battle: Battle, use: TechniqueUse, target: Fighter, targets: list[Fighter], distance: int
) -> list[Blow]:
    if target.ko or (target.side == use.user.side and is_spared(battle, use, target)):
        return []
    ladder = against(battle, use, target)
    hit = ladder.primary.at(use.declared.grade) if ladder.primary else None
    if hit is None or not (strikes := hit.strikes):
        touch = blow_at(battle, use, ladder, target)
        touch.harmless = True
        return [touch] if touch.afflicts or target.side != use.user.side else []
    solid = hit.solid and _is_solid(battle, use, ladder, targets)
    blows: list[Blow] = []
    declared = use.declared
    armed = declared.attack or may_have_attack(battle, use.user, target)
    for base in strikes:
        number = len(blows)
        blow = blow_at(battle, use, ladder, target, number)
        if number and "repeat" in ladder.traits:
            base, blow.falloff = repeated_strike(battle.rulebook, hit, number)
        if armed or battle.watching:
            tags = blow.tags if number else with_tag(blow.tags, "first-strike")
            _load(battle, blow, "base", base, attack_parts(battle, use, tags, target), solid)
        else:
            blow.raw = raw_damage(battle.rulebook, base, 0, solid)
        if distance:
            _adjust(battle, blow, "falloff", falloff(battle, blow.raw, distance) - blow.raw)
        if declared.bought and target is targets[0]:
            strike = name_of_strike(use.whole, use.part, number)
            _adjust(battle, blow, "Star Power", use.bought("damage", strike))
        blows.append(blow)
    return blows


def _load(
    battle: Battle, blow: Blow, label: str, base: int, attack: Sequence[Part], solid: bool
) -> None:
    """Give a blow its Raw Damage."""
    bonus = total(attack) if attack else 0
    blow.raw = raw_damage(battle.rulebook, base, bonus, solid)
    if battle.watching:
        parts = [Part(label, base), *attack]
        if again := attack_again(bonus, solid):
            parts.append(Part("Attack again (solid hit)", again))
        if lift := blow.raw - total(parts):
            parts.append(Part(f"floor of {blow.raw}", lift))
        blow.parts = parts


def _adjust(battle: Battle, blow: Blow, label: str, amount: int) -> None:
    blow.raw += amount
    if amount and battle.watching:
        blow.parts = [*blow.parts, Part(label, amount)]


def _is_solid(battle: Battle, use: TechniqueUse, ladder: Ladder, targets: list[Fighter]) -> bool:
    if "launch" in ladder.traits:
        # An Aerial hit may ground a flier before it is launched.
        falls = ladder.approach == "aerial" and targets[0].airborne
        if behind(battle.state, targets[0]) if falls else launch_path(battle, targets[0]):
            return False
    return len(targets) == 1 or shape_of(battle, use) in battle.constants.solid_on_several


def launch_path(battle: Battle, launched: Fighter) -> list[Fighter]:
    return [f for f in behind(battle.state, launched) if f.airborne == launched.airborne]


@replaceable
def falloff(battle: Battle, raw: int, distance: int) -> int:
    return max(1, raw - distance)


@in_pipeline("spillover")
def spill(
    battle: Battle, use: TechniqueUse, last: Blow, result: TargetResult, visited: list[Fighter]
) -> list[Blow]:
    """Spillover: carry what the KO did not need on to another target (M11)."""
    excess = min(result.damage - result.lost, last.raw)
    hit = use.ladder.hit_at(use.declared.grade)
    unused = (
        hit is not None
        and len(hit.strikes) > last.number + 1
        and battle.constants.unused_strikes_spill
    )
    if hit is None or use.declared.first_strike or not (excess > 0 or unused):
        return []
    options = [
        f
        for f in legal_aims(battle, use.user, use.ladder)
        if f not in visited and in_sight(use.user, f)
    ]
    prompt = f"{use.name} spills over. Onto whom?"
    target = pick_fighter(battle, use.user, prompt, options, purpose="spillover", back=False)
    if target is None:
        return []
    blows = _blows(battle, use, target, [target], 0)[last.number + 1 :] if unused else []
    if excess > 0:
        blow = blow_at(battle, use, against(battle, use, target), target, last.number)
        attack = attack_parts(battle, use, blow.tags, target)
        solid = hit.solid and "spillover" in battle.constants.solid_on_several
        _load(battle, blow, "spilled over", excess, attack, solid)
        blows.insert(0, blow)
    return blows
