"""A Technique's strike landing on one target: steps a to f, and the answer of a Superguard."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from flowerpoint.kernel.events import Event, Part
from flowerpoint.paper_story.combat.damage import (
    Blow,
    aggravate,
    break_cover,
    deal,
    impact,
    react_to,
    tell_stopped,
    with_weakness,
)
from flowerpoint.paper_story.combat.defence import is_dodged, spend_guard
from flowerpoint.paper_story.combat.defence_roll import dodge_unit
from flowerpoint.paper_story.combat.health import settle, wound
from flowerpoint.paper_story.combat.heights import knock_down
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.modifiers.affinities import NONE, Affinity
from flowerpoint.paper_story.schema.tags import NO_TAGS
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import Fighter
from flowerpoint.paper_story.state.status_queries import is_helpless

Landing: TypeAlias = Literal["hit", "stopped", "superguarded", "dodged"]


@dataclass(slots=True, eq=False)
class TargetResult:
    """What one attack has done to one target."""

    target: Fighter
    struck: bool = False
    """Some blow was aimed at it. A kindness such as healing has none."""
    hit: bool = False
    dodged: bool = False
    raw: int = 0
    damage: int = 0
    lost: int = 0
    """HP really removed, which leaves out overkill."""
    guarded: int = 0
    met: Affinity = NONE
    tags: frozenset[str] = NO_TAGS

    @property
    def shielded(self) -> bool:
        """Whether the attack's harmful effects pass the target by (D6)."""
        blocked = self.guarded > 0 and not self.damage and not self.met.weakness
        return self.struck and (not self.hit or blocked)


def land(battle: Battle, blow: Blow, result: TargetResult) -> Landing:
    target, attacker = blow.target, blow.attacker
    result.struck, result.tags = True, blow.tags
    defended = target.defence is not None and not (blow.unresistable or is_helpless(target))
    if defended and is_dodged(battle, blow):
        _dodge(battle, blow, result)
        return "dodged"
    hit = impact(battle, blow)
    if hit.stopped:
        result.met, result.raw = hit.met, result.raw + blow.raw
        tell_stopped(battle, blow, hit)
        return "stopped"
    points = spend_guard(blow, hit.damage) if defended else 0
    result.guarded += points
    if points > hit.damage:
        if battle.watching:
            text = f"{target.name} Superguards {blow.cause}!"
            battle.play.emit(Event("block", text, target=target.id, shout="Superguard!"))
        queries.fire(battle, target, "superguards", attacker, blow.tags, hit.damage)
        return "superguarded"
    if points and battle.watching:
        hit.parts.append(Part("Guard", -points))
    if target.statuses:
        break_cover(battle, blow, hit.met)
    damage = hit.damage - points
    if hit.may_grow:
        damage = aggravate(battle, blow, hit.met, damage, hit.parts)
    result.hit, result.met = True, hit.met
    result.raw += blow.raw
    if damage or not blow.harmless:
        lost = wound(battle, target, damage, blow.cause, attacker, hit.parts, blow.jolts)
        result.damage += damage
        result.lost += lost
        if lost and attacker:
            queries.fire(battle, attacker, "deals-damage", target, blow.tags, lost)
    return "hit"


def _dodge(battle: Battle, blow: Blow, result: TargetResult) -> None:
    if battle.watching:
        text = f"{blow.target.name} dodges {blow.cause}."
        battle.play.emit(Event("miss", text, target=blow.target.id, shout="Dodged!"))
    if not result.dodged or dodge_unit(battle, blow) == blow.key:
        queries.fire(battle, blow.target, "dodges", blow.attacker, blow.tags)
    result.dodged = True


def riposte(battle: Battle, blow: Blow) -> None:
    """Deal the attacker what a Superguard sends back (D5)."""
    if blow.attacker and blow.riposte == "melee":
        deal(battle, blow.attacker, blow.sent_back, "the Superguard", by=blow.target, piercing=True)
    elif blow.attacker and blow.riposte == "ranged":
        tags = blow.tags - {"attack", "aerial"}
        deal(
            battle,
            blow.attacker,
            blow.sent_back,
            f"{blow.cause}, reflected",
            by=blow.target,
            tags=tags,
        )


def wrap_up(
    battle: Battle, result: TargetResult, attacker: Fighter | None, status_turns: int = 0
) -> None:
    """Step 11, once for each target: side effects, staying in the air, a held Life Shroom."""
    if not result.struck:
        return
    target, felled = result.target, result.target.ko
    if result.met is not NONE:
        react_to(battle, target, result.met, attacker, result.damage, result.raw, status_turns)
    if result.hit and "aerial" in result.tags:
        knock_down(battle, target, result.damage)
    # A KO that came of those side effects has been settled already.
    if result.lost and (felled or not target.ko):
        settle(battle, target, result.lost, attacker, with_weakness(result.tags, result.met))
