"""What a Technique is roughly worth on a target, in points of damage."""

from functools import lru_cache
from typing import NamedTuple

from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.checks.grades import GOOD, SKILLS, UNBELIEVABLE
from flowerpoint.paper_story.checks.odds import EXACT_STAT, chance
from flowerpoint.paper_story.combat.conditions import is_harmful, level_of
from flowerpoint.paper_story.combat.damage import defense_of, total
from flowerpoint.paper_story.combat.formation import behind, group_of, standing_in
from flowerpoint.paper_story.combat.statuses import is_secure
from flowerpoint.paper_story.effects import hooks
from flowerpoint.paper_story.effects.affinities import affinity
from flowerpoint.paper_story.effects.moves import move_tags
from flowerpoint.paper_story.rulebook import Rulebook
from flowerpoint.paper_story.state import Dose, Fighter, Move
from flowerpoint.paper_story.techniques.compiler import compile_ladder
from flowerpoint.paper_story.techniques.ladder import Check, Effect, Ladder

_KNOCK_OUT = 2.5
REVIVAL = 12.0
_ENOUGH_DICE = 8
"""Past this, more dice hardly change which move is best."""
_WHOLE_GROUP = ("group", "all", "overrun", "allies")
_ONWARD = ("burst", "strike-through", "sequential", "spillover", "throw")
_STATUS_WORTH = {"dazed": 1.5, "lingering": 0.8, "hustled": 1.5, "secure": 0.3, "tutored": 0.3}


class Outlook(NamedTuple):
    """One Technique in one fighter's hands."""

    ladder: Ladder
    tags: frozenset[str]
    hits: tuple[tuple[float, tuple[int, ...]], ...]
    """The chance of each rung that is worth counting on, and its strikes."""
    effects: tuple[tuple[float, Effect, bool], ...]
    """The chance of each effect, and whether it is a harmful one."""
    drawback: float
    touches: bool


def outlook(battle: Battle, user: Fighter, move: Move) -> Outlook:
    return _outlook(
        battle.rulebook, move, user.power, user.grade, *map(_as_key, (user.skills, user.stats))
    )


def _as_key(points: dict[str, int]) -> tuple[tuple[str, int], ...]:
    return tuple(points.items())


@lru_cache(maxsize=2048)
def _outlook(
    rulebook: Rulebook, move: Move, power: int, fixed: int | None,
    skills: tuple[tuple[str, int], ...], stats: tuple[tuple[str, int], ...],
) -> Outlook:  # fmt: skip
    def reaches(check: Check[object], grade: int) -> float:
        if (given := fixed if move.grade is None else move.grade) is not None:
            return float(given >= grade)
        skill = max(check.skills, key=lambda name: dict(skills).get(name, 0))
        dice, stat = dict(skills).get(skill, 0), dict(stats).get(SKILLS[skill], 0)
        return float(
            chance(min(dice, _ENOUGH_DICE), min(stat, EXACT_STAT // 2), min(grade, UNBELIEVABLE))
        )

    ladder = compile_ladder(rulebook, move.traits, power if move.power is None else move.power)
    hits, effects = [], [(1.0, effect) for effect in ladder.certain]
    if primary := ladder.primary:
        rungs = primary.rungs()
        odds = [reaches(primary, grade) for grade, _ in rungs] + [0.0]  # type: ignore[arg-type]
        hits = [(odds[n] - odds[n + 1], hit.strikes) for n, (_, hit) in enumerate(rungs)]
    if secondary := ladder.secondary:
        odds = [reaches(secondary, secondary.floor)]  # type: ignore[arg-type]
        effects += [(odds[0], effect) for effect in secondary.at(max(GOOD, secondary.floor)) or ()]
    tags = move_tags(move, ladder)
    return Outlook(
        ladder,
        tags,
        tuple(hit for hit in hits if hit[0] > 0.02),
        tuple((odds, effect, _is_hostile(rulebook, effect)) for odds, effect in effects),
        2.0 * ladder.copies("exhausting") + ladder.copies("delayed") + len(ladder.penalties)
        + ladder.has("blowback") * 1.5,
        "contact" in tags,
    )  # fmt: skip


def _is_hostile(rulebook: Rulebook, effect: Effect) -> bool:
    if effect.kind == "status":
        return is_harmful(rulebook, Dose(effect.subject))
    return effect.kind not in ("minion", "revive", "hearty", "flowery", "bestow")


def worth(battle: Battle, user: Fighter, plan: Outlook, target: Fighter, hurt: float) -> float:
    """Healing counts in full only for those under the share `hurt` of their HP."""
    ladder, state = plan.ladder, battle.state
    if ladder.target == "single" and ladder.approach != "quake":
        return _on_one(battle, user, plan, target, hurt) - plan.drawback
    value = -plan.drawback
    if ladder.target == "all" or ladder.approach == "quake":
        spared = user.side if ladder.has("safe") or ladder.target != "all" else ""
        reached = [
            f for f in state.fighters.values() if f.standing and f is not user and f.side != spared
        ]
        reached = [f for f in reached if ladder.approach != "quake" or f.height == "ground"]
    elif ladder.target in _WHOLE_GROUP:
        reached = standing_in(state, group_of(state, target))
    else:
        reached = [target]
        for other in behind(state, target)[:1] if ladder.target in _ONWARD else ():
            value += _on_one(battle, user, plan, other, hurt) / 2
    return value + sum([_on_one(battle, user, plan, each, hurt) for each in reached])


def _on_one(battle: Battle, user: Fighter, plan: Outlook, target: Fighter, hurt: float) -> float:
    friendly = target.side == user.side
    met = affinity(battle, target, plan.tags, user)
    blocked = met.immune or (target.statuses and not met.weakness and is_secure(target))
    harm = good = 0.0
    if plan.hits and not blocked and not target.ko:
        shield = met.resist_points - user.attack
        if not (met.weakness or plan.ladder.has("piercing")):
            shield += total(defense_of(battle, target, plan.tags, user))
        for odds, strikes in plan.hits:
            damage = 2 if met.weakness else 0
            for strike in strikes:
                damage += strike - shield if strike > shield else 0
            harm += odds * (damage if damage < target.hp else target.hp + _KNOCK_OUT)
        # Of two equal targets, finish the one that is nearer to falling.
        harm *= 1 + 0.5 / (1 + target.hp)
        if plan.touches and hooks.has(battle, target, "contact"):
            harm *= 0.6
    for odds, effect, hostile in plan.effects:
        if not hostile:
            good += odds * _benefit(effect, target, hurt)
        elif not (blocked or target.ko):
            harm += odds * _lasting_worth(effect, target)
    if plan.ladder.has("counter"):
        return harm / 3
    return good - 2 * harm if friendly else harm - good


def _lasting_worth(effect: Effect, target: Fighter) -> float:
    if effect.kind != "status":
        return 0.5
    if target.statuses and level_of(target, effect.subject, effect.detail):
        return 0.0
    return (
        _STATUS_WORTH.get(effect.subject, 0.6) * min(effect.level, 3) * min(effect.turns, 3) ** 0.7
    )


def _benefit(effect: Effect, target: Fighter, hurt: float) -> float:
    if effect.kind == "revive" or target.ko:
        return REVIVAL if effect.kind == "revive" and target.ko else 0.0
    if effect.kind == "hearty":
        healed = min(effect.level, target.max_hp - target.hp)
        return healed * (2.0 if target.hp < hurt * target.max_hp else 0.3)
    if effect.kind == "flowery":
        return min(effect.level, target.max_fp - target.fp) * 0.3
    return 3.0 if effect.kind == "minion" else _lasting_worth(effect, target)
