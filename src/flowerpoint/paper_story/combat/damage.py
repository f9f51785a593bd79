"""One strike, from Raw Damage to HP lost, with every number kept as a part of the sum."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from flowerpoint.kernel.events import Event, Part
from flowerpoint.paper_story.combat.health import is_protected, settle, wound
from flowerpoint.paper_story.combat.statuses import (
    cure_all,
    is_secure,
    resist_points,
)
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.modifiers.affinities import NONE, Affinity, affinity, react
from flowerpoint.paper_story.modifiers.rule_set import RuleSet
from flowerpoint.paper_story.modifiers.situation import rules_of
from flowerpoint.paper_story.schema.amounts import share
from flowerpoint.paper_story.schema.rulebook import replaceable
from flowerpoint.paper_story.schema.status_facts import status_facts
from flowerpoint.paper_story.schema.tags import NO_TAGS, tag_set
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.cast import protectors_of
from flowerpoint.paper_story.state.model import Fighter
from flowerpoint.paper_story.state.status_queries import active, entry_of
from flowerpoint.paper_story.techniques.ladder.ladder import fallen_off

_WEAKNESS = frozenset({"weakness"})


@dataclass(slots=True, eq=False)
class Blow:
    """One strike on its way to one target."""

    attacker: Fighter | None
    target: Fighter
    cause: str
    raw: int
    parts: Sequence[Part]
    tags: frozenset[str] = NO_TAGS
    attack: str = ""
    """The key of its attack. Retaliation has none, and cannot be Guarded or Dodged (C1)."""
    number: int = 0
    riposte: str = ""
    """What a Superguard sends back: "melee", "ranged", or nothing (D5)."""
    harmless: bool = False
    """A touch with no damage in it (D10)."""
    piercing: bool = False
    """It has the Piercing trait, which does more than `skips_defense` in 1.6.1 (M1, M2)."""
    skips_defense: bool = False
    homing: bool = False
    dodgeable: bool = True
    unresistable: bool = False
    jolts: bool = True
    """Its damage may end a Daze."""
    falloff: int = 0
    """Taken off after Defense, down to 1."""
    afflicts: bool = False
    """Something harmful comes with it."""
    effect_tags: frozenset[str] = NO_TAGS
    """Those of the effects that follow it."""

    @property
    def key(self) -> str:
        return f"{self.attack}.{self.number}"

    @property
    def sent_back(self) -> int:
        """The damage that a Superguard of this blow deals to the attacker (D5)."""
        return self.raw if self.riposte == "ranged" else int(self.riposte == "melee")


@dataclass(slots=True)
class Impact:
    """A blow against its target's own protection, before any Guard."""

    stopped: str
    """"secure", "immune" or "protected", if it has no effect."""
    damage: int
    parts: list[Part]
    """The sum behind `damage`, which may lack terms if nobody is watching."""
    met: Affinity
    may_grow: bool = True
    """False if `aggravate` would leave the damage as it is."""


def total(parts: Iterable[Part]) -> int:
    amount = 0
    for part in parts:
        amount += part[1]
    return amount


def half(amount: int) -> int:
    return share(max(0, amount), 2)


def _from_statuses(battle: Battle, fighter: Fighter, what: str) -> list[Part]:
    parts = []
    for status in active(fighter):
        if status.detail == what and (sign := status_facts(status.id).shifts):
            parts.append(Part(f"{status.id.title()} {what.title()}", sign * status.level))
        elif (entry := entry_of(battle.rulebook, status.id)) and what != "power":
            each = entry.attack if what == "attack" else entry.defense
            parts += [Part(entry.name, each * status.level)] if each else []
    return parts


def power_of(battle: Battle, fighter: Fighter, tags: frozenset[str] = NO_TAGS) -> list[Part]:
    parts = [Part("Power", fighter.power), *queries.bonus(battle, fighter, "power", tags)]
    return parts + _from_statuses(battle, fighter, "power") if fighter.statuses else parts


def attack_of(
    battle: Battle, fighter: Fighter, tags: frozenset[str] = NO_TAGS, target: Fighter | None = None
) -> list[Part]:
    parts = [Part("Attack", fighter.attack)] if fighter.attack else []
    parts += queries.bonus(battle, fighter, "attack", tags, target)
    return parts + _from_statuses(battle, fighter, "attack") if fighter.statuses else parts


def may_have_attack(battle: Battle, fighter: Fighter, target: Fighter) -> bool:
    """False where `attack_of` has no parts, whatever the tags, as it mostly has none."""
    if fighter.attack or fighter.statuses or "attack" in rules_of(battle, fighter).changes:
        return True
    return "attack" in rules_of(battle, target).against


def defense_of(
    battle: Battle,
    fighter: Fighter,
    tags: frozenset[str] = NO_TAGS,
    attacker: Fighter | None = None,
) -> list[Part]:
    """The parts of a fighter's Defense, whose sum is never below 0."""
    parts = [Part("Defense", fighter.defense)] if fighter.defense else []
    parts += queries.bonus(battle, fighter, "defense", tags, attacker)
    if fighter.defending:
        parts.append(Part("Defending", fighter.defending))
    if fighter.statuses:
        parts += _from_statuses(battle, fighter, "defense")
    if parts:
        amount = total(parts)
        if amount < 0:
            parts.append(Part("floor of 0", -amount))
        elif cause := queries.defense_negated_by(battle, fighter):
            parts.append(Part(cause, -amount))
    return parts


def changes_defense(fighter: Fighter, rules: RuleSet, attacker: RuleSet) -> bool:
    """False where `defense_of` has no part but the fighter's own number."""
    if fighter.statuses or fighter.defending or fighter.defense < 0 or "no defense" in rules.index:
        return True
    return "defense" in rules.changes or "defense" in attacker.against


@replaceable
def gets_past_cover(battle: Battle, blow: Blow) -> bool:
    """Whether something other than a Weakness ends the target's Secure."""
    return False


def impact(battle: Battle, blow: Blow) -> Impact:
    """Steps a to c of a strike, but for the Dodge. It changes nothing, so previews use it too."""
    target, tags, damage, parts = blow.target, blow.tags, blow.raw, [*blow.parts]
    if battle.state.script and protectors_of(battle.state, target):
        return Impact("protected", 0, parts, NONE)
    if blow.unresistable:
        return Impact("", _less_falloff(battle, blow, damage, parts), parts, NONE)
    rules = rules_of(battle, target)
    met = affinity(battle, target, tags, blow.attacker) if rules.affinities else NONE
    pierces = blow.piercing and battle.constants.piercing_beats_affinities
    if met.immune and pierces:
        met = replace(met, immune=None)
    if target.statuses and _is_covered(battle, blow, met):
        return Impact("secure", 0, parts, NONE)
    if met.immune:
        return Impact("immune", 0, parts, met)
    if blow.harmless:
        return Impact("", 0, [], met)
    if rules.scales:
        more = queries.scaled(battle, target, "raw-damage-taken", damage, tags, blow.attacker)
        damage += total(more)
        parts += more
    exposed = met.weakness and not met.weakness.keeps_defense
    bare = blow.piercing or blow.skips_defense or exposed
    theirs = rules_of(battle, blow.attacker) if blow.attacker else rules
    defense = 0 if bare else target.defense
    if not bare and changes_defense(target, rules, theirs):
        defense = total(defense_of(battle, target, tags, blow.attacker))
    if defense:
        damage = _take(battle, parts, damage, "Defense", defense)
    may_resist = (met is not NONE or target.statuses) and not pierces
    if may_resist and (not met.weakness or battle.constants.resists_despite_weakness):
        damage = _take(battle, parts, damage, "Resist", resist_points(target, met, tags))
    if blow.falloff:
        damage = _less_falloff(battle, blow, damage, parts)
    may_grow = bool(met.weakness or rules.scales or theirs.scales)
    plain = met is NONE and not (may_grow or battle.watching)
    return _plain_impact(damage) if plain else Impact("", damage, parts, met, may_grow)


@lru_cache(maxsize=256)
def _plain_impact(damage: int) -> Impact:
    """Shared, as nothing adds to the parts of one that nobody sees and that cannot grow."""
    return Impact("", damage, [], NONE, may_grow=False)


def _less_falloff(battle: Battle, blow: Blow, damage: int, parts: list[Part]) -> int:
    return _take(battle, parts, damage, "falloff", damage - fallen_off(damage, blow.falloff))


def _is_covered(battle: Battle, blow: Blow, met: Affinity) -> bool:
    if blow.homing or not blow.attacker or not is_secure(blow.target):
        return False
    return not _breaks_cover(battle, blow, met)


def _breaks_cover(battle: Battle, blow: Blow, met: Affinity) -> bool:
    """Whether a blow ends Secure, as a Weakness to it or to one of its effects does."""
    if not met.weakness and blow.effect_tags:
        met = affinity(battle, blow.target, blow.effect_tags, blow.attacker)
    return bool(met.weakness and not met.immune) or gets_past_cover(battle, blow)


def _take(battle: Battle, parts: list[Part], damage: int, label: str, amount: int) -> int:
    taken = amount if amount < damage else damage
    if taken and battle.watching:
        parts.append(Part(label, -taken))
    return damage - taken


def aggravate(battle: Battle, blow: Blow, met: Affinity, damage: int, parts: list[Part]) -> int:
    """Step e: what a Weakness and the multipliers make of the damage that got through."""
    if weakness := met.weakness:
        reaction = weakness.reaction
        more = damage * (reaction.times - 1) + reaction.extra
        if blow.harmless:
            hurts_later = reaction.inverts_healing and "hearty" in blow.effect_tags
            more = 0 if hurts_later else reaction.harmless_damage
        if more:
            parts.append(Part(weakness.label, more))
            damage += more
    if not damage or blow.unresistable:
        return damage
    attacker, target = blow.attacker, blow.target
    if attacker:
        dealt = queries.scaled(battle, attacker, "damage-dealt", damage, blow.tags, target)
        parts += dealt
        damage += total(dealt)
    taken = queries.scaled(battle, target, "damage-taken", damage, blow.tags, attacker)
    parts += taken
    return damage + total(taken)


def tell_stopped(battle: Battle, blow: Blow, hit: Impact) -> None:
    if battle.watching and not is_protected(battle, blow.target, blow.cause):
        why = hit.met.immune.label if hit.met.immune else "Secure"
        text = f"{blow.cause} has no effect on {blow.target.name}: {why}."
        battle.play.emit(
            Event("block", text, target=blow.target.id, shout=f"{hit.stopped.title()}!")
        )


def break_cover(battle: Battle, blow: Blow, met: Affinity) -> None:
    if blow.target.statuses and _breaks_cover(battle, blow, met):
        cure_all(battle, blow.target, "secure")


def react_to(
    battle: Battle,
    target: Fighter,
    met: Affinity,
    by: Fighter | None,
    damage: int,
    raw: int,
    turns: int = 0,
) -> None:
    """Run the reactions of whatever the attack met, once for the whole of it."""
    if met is NONE or not target.standing:
        return
    resist = met.resist if not met.weakness or battle.constants.resists_despite_weakness else None
    for match in (met.immune,) if met.immune else (resist, met.weakness):
        if match:
            react(battle, target, match, by, damage=damage, raw_damage=raw, status_turns=turns)


def with_weakness(tags: frozenset[str], met: Affinity) -> frozenset[str]:
    """The tags of a wound or a KO, which say whether a Weakness had a part in it."""
    return tags | _WEAKNESS if met.weakness else tags


def deal(
    battle: Battle,
    target: Fighter,
    amount: int,
    cause: str,
    *,
    by: Fighter | None = None,
    tags: Iterable[str] = (),
    piercing: bool = False,
) -> int:
    """Deal damage that is not a Technique's strike, so that no Guard or Contact answers it."""
    if not target.standing:
        return 0
    label = "Piercing damage" if piercing else "damage"
    blow = Blow(
        by, target, cause, amount, (Part(label, amount),), tag_set(tags), skips_defense=piercing
    )
    hit = impact(battle, blow)
    lost = damage = 0
    if hit.stopped:
        tell_stopped(battle, blow, hit)
    else:
        break_cover(battle, blow, hit.met)
        damage = aggravate(battle, blow, hit.met, hit.damage, hit.parts)
        lost = wound(battle, target, damage, cause, by, hit.parts)
    felled = target.ko
    react_to(battle, target, hit.met, by, damage, amount)
    if felled or not target.ko:
        settle(battle, target, lost, by, with_weakness(blow.tags, hit.met))
    return lost
