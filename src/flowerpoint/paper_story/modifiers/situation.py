"""The moment at which a rule is tested: who, against whom, and the numbers at hand."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from flowerpoint.kernel import limits
from flowerpoint.paper_story.modifiers.rule_set import (
    Bound,
    HeldTrait,
    Levels,
    Proviso,
    RuleSet,
    Source,
    TraitMatch,
    compile_rules,
    statuses_with_rules,
)
from flowerpoint.paper_story.schema.amounts import Condition, Sum, share
from flowerpoint.paper_story.schema.kit import Kit
from flowerpoint.paper_story.schema.personal_trait_line import read_trait
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.schema.tags import NO_TAGS, tag, tag_set
from flowerpoint.paper_story.schema.vocabulary import Restore
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.formation import terrains_at
from flowerpoint.paper_story.state.model import Fighter, Status
from flowerpoint.paper_story.state.open_dice import roll_sum
from flowerpoint.paper_story.state.partners import is_partner
from flowerpoint.paper_story.state.rulings import ask_once

_NOWHERE = Source("")
_HP_PER_HEART = 5
"""An enemy has no Stats, so its Heart is reckoned from its HP."""


def rules_of(battle: Battle, fighter: Fighter) -> RuleSet:
    """The hottest call of a fight, so the Kit's own rules are kept on the Kit."""
    try:
        rules: RuleSet = fighter.kit.compiled
        if rules.complete_in is battle.library and not battle.state.areas:
            return rules
    except AttributeError:
        rules = _keep_rules(battle, fighter.kit)
    if rules.library is not battle.library:
        rules = _keep_rules(battle, fighter.kit)
    if battle.state.areas or fighter.statuses:
        return _with_surroundings(battle, fighter, rules)
    return rules


def _keep_rules(battle: Battle, kit: Kit) -> RuleSet:
    rules = compile_rules(battle.library, kit)
    object.__setattr__(kit, "compiled", rules)
    return rules


def _with_surroundings(battle: Battle, fighter: Fighter, rules: RuleSet) -> RuleSet:
    """A Kit's `rules`, with those of the Terrains and Statuses that its holder is under."""
    terrains = _highest((a.terrain, a.level) for a in terrains_at(battle.state, fighter))
    ruled = statuses_with_rules(battle.library)
    statuses = _highest((s.id, s.level) for s in fighter.statuses if s.id in ruled)
    return (
        _under(battle.rulebook, fighter.kit, terrains, statuses) if terrains or statuses else rules
    )


def _highest(levels: Iterable[tuple[str, int]]) -> Levels:
    best: dict[str, int] = {}
    for name, level in levels:
        best[name] = max(level, best.get(name, 0))
    return tuple(best.items())


@lru_cache(maxsize=512)
def _under(rulebook: Rulebook, kit: Kit, terrains: Levels, statuses: Levels) -> RuleSet:
    return compile_rules(rulebook.library, kit, terrains, statuses)


@dataclass(slots=True)
class Situation:
    battle: Battle
    me: Fighter
    other: Fighter | None = None
    tags: frozenset[str] = NO_TAGS
    source: Source = _NOWHERE
    damage: int = 0
    raw_damage: int = 0
    excess: int = 0
    status_turns: int = 0
    grades: int = 0
    price: int = 0
    weakness: TraitMatch | None = None
    """The Weakness that was hit, against whose Statuses there is no Steady."""
    asking: bool = False
    """The GM may be asked. A mere query takes the remembered answer, or the assumed one."""
    shallow: bool = False
    """A trait's own condition sees only unconditional traits, so that none can loop."""
    harder: int = 0
    """Further Grades that its checks need, as a Hustled action's do."""
    free: bool = False
    failed: bool = False
    """What the effects report back: that the action was free, or came to nothing."""

    def applies(self, bound: Bound) -> bool:
        self.source = bound.source
        condition = bound.rule.condition
        if bound.conditions and not self.provided(bound.conditions):
            return False
        return condition is None or self.holds(condition)

    def in_force(self, trait: HeldTrait) -> bool:
        return not trait.conditions or (not self.shallow and self.provided(trait.conditions))

    def provided(self, provisos: Iterable[Proviso]) -> bool:
        battle, me, other, tags = self.battle, self.me, self.other, self.tags
        return all(
            Situation(battle, me, other, tags, source, shallow=True).holds(condition)
            for condition, source in provisos
        )

    def traits(self, name: str) -> list[HeldTrait]:
        held = rules_of(self.battle, self.me).traits.get(name, ())
        return [trait for trait in held if self.in_force(trait)]

    def has(self, patterns: Iterable[str]) -> bool:
        return any(
            trait.line.fits(pattern)
            for pattern in map(read_trait, patterns)
            for trait in self.traits(pattern.id)
        )

    def holds(self, condition: Condition) -> bool:
        for name, test in _tests_for(frozenset(condition.model_fields_set)):
            if not test(self, getattr(condition, name)):
                return False
        return not condition.ask or self.ruling(condition)

    def ruling(self, condition: Condition) -> bool:
        question = condition.ask.replace("{name}", self.me.name)
        if self.asking or question in self.battle.state.rulings.answers:
            return ask_once(self.battle, question, default=condition.assume)
        return condition.assume

    def amount(self, total: Sum) -> int:
        plus = _VALUES[total.plus](self) if isinstance(total.plus, str) else total.plus
        if total.of is None and not total.dice:
            return plus
        number = _VALUES[total.of](self) if total.of else 0
        if total.dice and self.asking:
            count = total.dice * (_VALUES[total.dice_per](self) if total.dice_per else 1)
            if count > 0:
                number += roll_sum(self.battle, self.me, min(count, limits.DICE), self.source.name)
        number = share(number * total.times, total.over) + plus
        if total.max is not None:
            number = min(number, self.amount(total.max))
        return number if total.min is None else max(number, total.min)

    def count(self, total: Sum) -> int:
        """An amount of something that there cannot be less than none of."""
        return max(0, min(self.amount(total), limits.NUMBER))


def status_tags(status: Status) -> frozenset[str]:
    return tag_set((status.id, *status.tags))


def _heals_from(now: Situation, tags: tuple[str, ...]) -> bool:
    return any(
        isinstance(effect, Restore) and effect.restore == "hp"
        for trait in now.traits("immune")
        if trait.reaction and not trait.line.tags.isdisjoint(tags)
        for effect in trait.reaction.do
    )


def _specialised(now: Situation, words: tuple[str, ...]) -> bool:
    return any(word in tag(name) for _, name in now.me.specialisations for word in words)


def _during(now: Situation, what: str) -> bool:
    fight = now.battle.state.fight
    return fight is not None and (what == "fight" or fight.round == 0)


def _other(now: Situation, condition: Condition) -> bool:
    if now.other is None:
        return False
    theirs = Situation(now.battle, now.other, now.me, now.tags, now.source)
    theirs.asking, theirs.shallow = now.asking, now.shallow
    return theirs.holds(condition)


_Test = Callable[[Situation, Any], bool]
_TESTS: dict[str, _Test] = {
    "tag": lambda now, tags: not now.tags.isdisjoint(tags),
    "no_tag": lambda now, tags: now.tags.isdisjoint(tags),
    "at": lambda now, places: now.me.height in places,
    "during": _during,
    "at_most": lambda now, pair: now.amount(pair[0]) <= now.amount(pair[1]),
    "below": lambda now, pair: now.amount(pair[0]) < now.amount(pair[1]),
    "partner": lambda now, wanted: wanted in (None, is_partner(now.battle, now.me)),
    "has": Situation.has,
    "lacks": lambda now, patterns: not now.has(patterns),
    "heals_from": _heals_from,
    "specialised": _specialised,
    "theme": lambda now, name: any(not t.line.tags.isdisjoint(now.tags) for t in now.traits(name)),
    "wields": lambda now, tags: not rules_of(now.battle, now.me).gear_tags.isdisjoint(tags),
    "status": lambda now, tags: any(not status_tags(s).isdisjoint(tags) for s in now.me.statuses),
    "state": lambda now, states: any(spell.state in states for spell in now.me.kit.spells),
    "terrain": lambda now, names: any(
        area.terrain in names for area in terrains_at(now.battle.state, now.me)
    ),
    "other": _other,
    "all": lambda now, conditions: all(map(now.holds, conditions)),
    "any": lambda now, conditions: any(map(now.holds, conditions)),
    "not_": lambda now, condition: not now.holds(condition),
}


@cache
def _tests_for(given: frozenset[str]) -> tuple[tuple[str, _Test], ...]:
    """The tests for the fields of a condition that were given, in a fixed order."""
    return tuple(pair for pair in _TESTS.items() if pair[0] in given)


_VALUES: dict[str, Callable[[Situation], int]] = {
    "level": lambda now: now.source.level,
    "grades": lambda now: now.grades,
    "damage": lambda now: now.damage,
    "raw-damage": lambda now: now.raw_damage,
    "excess": lambda now: now.excess,
    "status-turns": lambda now: now.status_turns,
    "price": lambda now: now.price,
    "turns-here": lambda now: now.me.this_fight.turns_in_terrain.get(now.source.id, 0),
    "turns-on-foot": lambda now: now.me.this_fight.turns_on_foot.get(now.source.id, 0),
    "hp": lambda now: now.me.hp,
    "fp": lambda now: now.me.fp,
    "max-hp": lambda now: now.me.max_hp,
    "max-fp": lambda now: now.me.max_fp,
    "heart": lambda now: now.me.stats.get("heart", now.me.max_hp // _HP_PER_HEART),
    "defense": lambda now: now.me.defense,
    "character-level": lambda now: now.me.level,
    "other-max-hp": lambda now: now.other.max_hp if now.other else 0,
}
