"""What the rules of a fight and of a check ask of a fighter's content.

`tags` is always a set in the spelling of `tags.tag_set`. Only `fire` and `tick_statuses` change
anything.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, cast

from flowerpoint.kernel.events import Part
from flowerpoint.kernel.forms import Field, Values
from flowerpoint.kernel.names import slug
from flowerpoint.paper_story.modifiers.rule_set import STATUS_TICK, Bound, Source
from flowerpoint.paper_story.modifiers.situation import Situation, rules_of
from flowerpoint.paper_story.schema import vocabulary
from flowerpoint.paper_story.schema.amounts import share
from flowerpoint.paper_story.schema.devotion import theme_tags
from flowerpoint.paper_story.schema.personal_trait_line import TraitLine
from flowerpoint.paper_story.schema.tags import NO_TAGS, tag
from flowerpoint.paper_story.schema.vocabulary import Happening
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.formation import allies, group_of, terrains_at
from flowerpoint.paper_story.state.model import Fighter, Status

_OPENING = ("fight-start", "turn-start")
"""When the GM is asked what passive rules need to know, and a fighter's height is settled."""
_FIND_FOOTING = (vocabulary.Upkeep.model_construct(),)
_RELEASING = ("turn-start", "fight-end")
"""When the Statuses that rules hold up are let go."""
_TENDED = frozenset((*_OPENING, *_RELEASING, "turn-end"))
"""When there may be something to do for a fighter who has no rule for the moment."""
_NO_TICKS: Values = {}
_STATUS_OF_STACK = {"boost": "boosted", "weaken": "weakened"}


def has(battle: Battle, fighter: Fighter, trait: str) -> bool:
    """Whether a Personal Trait, given by its id, is in force."""
    held = rules_of(battle, fighter).traits.get(trait)
    if held is None:
        return False
    return not held[0].conditions or bool(Situation(battle, fighter).traits(trait))


def trait_lines(battle: Battle, fighter: Fighter, trait: str = "") -> list[TraitLine]:
    """The Personal Traits in force: all of them, or those with one id."""
    now = Situation(battle, fighter)
    names = [trait] if trait else rules_of(battle, fighter).traits
    return [held.line for name in names for held in now.traits(name)]


def devotions(battle: Battle, fighter: Fighter) -> list[frozenset[str]]:
    """For each Devotion in force, the tags of what lies within its theme."""
    lines = trait_lines(battle, fighter, "devotion")
    return [theme_tags(battle.rulebook.library, line) for line in lines]


def specialisations(fighter: Fighter) -> tuple[tuple[str, str], ...]:
    form = fighter.kit.form
    if form is None:
        return fighter.specialisations
    return tuple(dict.fromkeys(fighter.specialisations + form.specialisations))


def wields(battle: Battle, fighter: Fighter, kind: str = "weapon") -> bool:
    return kind in rules_of(battle, fighter).gear_tags


def bonus(
    battle: Battle,
    fighter: Fighter,
    what: vocabulary.Quantity,
    tags: frozenset[str] = NO_TAGS,
    other: Fighter | None = None,
    ticks: Values = _NO_TICKS,
) -> Sequence[Part]:
    """Changes to one of `fighter`'s numbers, with those that `other`'s rules make against them."""
    own = rules_of(battle, fighter).changes
    terms = _terms(battle, fighter, other, tags, own[what], ticks) if what in own else None
    if other and what in (against := rules_of(battle, other).against):
        terms = _joined(terms or [], _terms(battle, other, fighter, tags, against[what], ticks))
    return _parts(terms, fighter, tags | {what}, what) if terms else ()


class _Term(NamedTuple):
    rule: vocabulary.Modify
    source: Source
    amount: int


def _terms(
    battle: Battle, me: Fighter, other: Fighter | None, tags: frozenset[str],
    rules: Iterable[Bound], ticks: Values,
) -> list[_Term]:  # fmt: skip
    terms, now = [], None
    for bound in rules:
        rule = bound.rule
        assert isinstance(rule, vocabulary.Modify)
        if rule.tick:
            usual = _ticked(rule, tags)
            if not (ticks.get(_tick_id(bound.source, rule), usual) if ticks else usual):
                continue
        now = now or Situation(battle, me, other, tags)
        if now.applies(bound) and (amount := now.amount(rule.by)):
            terms.append(_Term(rule, bound.source, amount))
    return terms


def _joined(own: list[_Term], against: list[_Term]) -> list[_Term]:
    """A Terrain that both fighters stand in counts once."""
    mine = [term.rule for term in own if term.source.kind == "terrain"]
    return own + [term for term in against if not any(term.rule is rule for rule in mine)]


def _parts(terms: list[_Term], fighter: Fighter, tags: frozenset[str], what: str) -> list[Part]:
    """Of a stack only the largest term counts, less the Boost or Weaken that it stands in for."""
    # Where a Terrain's Pro and its Con both apply, the Con takes priority.
    cons = [t.source.id for t in terms if t.source.kind == "terrain" and t.amount < 0]
    parts = []
    stacks: dict[str, _Term] = {}
    for term in terms:
        stack = term.rule.stacks_as
        if term.amount > 0 and term.source.id in cons and what != "grades":
            continue
        if not stack:
            parts.append(Part(term.source.name, term.amount))
        elif stack not in stacks or abs(term.amount) > abs(stacks[stack].amount):
            stacks[stack] = term
    for stack, term in stacks.items():
        status = _STATUS_OF_STACK.get(stack)
        levels = [s.level for s in fighter.statuses if s.id == status and tag(s.detail) in tags]
        if (more := abs(term.amount) - max(levels, default=0)) > 0:
            parts.append(Part(term.source.name, more if term.amount > 0 else -more))
    return parts


def _tick_id(source: Source, rule: vocabulary.Modify) -> str:
    return slug(f"rule {source.name} {rule.tick}")


def _ticked(rule: vocabulary.Modify, tags: frozenset[str]) -> bool:
    return not tags.isdisjoint(rule.ticked_for)


def tick_fields(battle: Battle, fighter: Fighter, tags: frozenset[str]) -> list[Field]:
    """The boxes for whatever may or may not apply to a roll. Their values are `bonus`'s `ticks`."""
    changes = rules_of(battle, fighter).changes
    now = Situation(battle, fighter, None, tags)
    fields: dict[str, Field] = {}
    for what, unit in (("dice", "d6"), ("grades", " Grade needed"), ("nudges", " Stat")):
        for bound in changes.get(what, ()):
            rule = bound.rule
            if isinstance(rule, vocabulary.Modify) and rule.tick and now.applies(bound):
                name, label = _tick_id(bound.source, rule), f"{bound.source.name}: {rule.tick}"
                hint = f"{now.amount(rule.by):+}{unit}"
                fields.setdefault(name, Field(name, label, "tick", _ticked(rule, tags), hint))
    return list(fields.values())


def scaled(
    battle: Battle,
    fighter: Fighter,
    what: vocabulary.Scaled,
    amount: int,
    tags: frozenset[str] = NO_TAGS,
    other: Fighter | None = None,
) -> Sequence[Part]:
    """What each multiplier adds to `amount`, or takes from it."""
    rules = rules_of(battle, fighter).scales.get(what)
    if not rules:
        return ()
    now, parts = Situation(battle, fighter, other, tags), []
    for bound in rules:
        if isinstance(bound.rule, vocabulary.Scale) and now.applies(bound):
            change = share(amount * bound.rule.times, bound.rule.over) - amount
            parts += [Part(bound.source.name, change)] if change else []
            amount += change
    return parts


def fp_cost(battle: Battle, fighter: Fighter, fp: int, tags: frozenset[str] = NO_TAGS) -> int:
    """What is really paid for one action. No saving takes a price below 1."""
    if fp <= 0:
        return 0
    for part in bonus(battle, fighter, "fp-cost", tags):
        fp += part.amount
    return fp if fp > 1 else 1


def _because(battle: Battle, fighter: Fighter, rules: list[Bound], tags: frozenset[str]) -> str:
    now = Situation(battle, fighter, None, tags)
    return next((bound.source.name for bound in rules if now.applies(bound)), "")


def allowed_by(
    battle: Battle, fighter: Fighter, what: vocabulary.Allowed, tags: frozenset[str] = NO_TAGS
) -> str:
    """The name of what allows it, or nothing."""
    rules = rules_of(battle, fighter).allows.get(what)
    return _because(battle, fighter, rules, tags) if rules else ""


def forbidden_by(
    battle: Battle, fighter: Fighter, what: vocabulary.Forbidden, tags: frozenset[str] = NO_TAGS
) -> str:
    """The name of what forbids it, or nothing."""
    forbids = rules_of(battle, fighter).forbids
    return _because(battle, fighter, forbids[what], tags) if what in forbids else ""


def defense_negated_by(battle: Battle, fighter: Fighter) -> str:
    rules = rules_of(battle, fighter).index.get("no defense")
    return _because(battle, fighter, rules, NO_TAGS) if rules else ""


def fire(
    battle: Battle,
    fighter: Fighter,
    trigger: vocabulary.Trigger,
    other: Fighter | None = None,
    tags: frozenset[str] = NO_TAGS,
    damage: int = 0,
    price: int = 0,
) -> None:
    """Run the fighter's rules for this moment."""
    rules = rules_of(battle, fighter)
    if trigger not in rules.index and trigger not in _TENDED:
        return
    unsettled = battle.state.areas or fighter.carrier
    memory = fighter.this_fight
    lingering = memory.upheld or memory.turns_in_terrain
    if not (trigger in rules.index or rules.asks or lingering or unsettled):
        return
    if rules.asks and trigger in _OPENING:
        for condition in rules.asks:
            Situation(battle, fighter, asking=True).ruling(condition)
    if trigger in _OPENING and (unsettled or memory.turns_in_terrain):
        battle.rulebook.perform(Situation(battle, fighter), _FIND_FOOTING)
    released = _release(fighter) if memory.upheld and trigger in _RELEASING else ()
    for bound in rules.index.get(trigger, ()):
        _run(Situation(battle, fighter, other, tags, bound.source, damage, price=price), bound)
    if released:
        _drop_spent(fighter, released)
    if trigger == "turn-end" and (battle.state.areas or fighter.this_fight.turns_in_terrain):
        _count_turns_in_terrain(battle, fighter)


def fire_for_allies(
    battle: Battle, fighter: Fighter, trigger: vocabulary.Trigger, tags: frozenset[str], damage: int
) -> None:
    """Run the rules of a fighter's allies for something that has happened to it."""
    state = battle.state
    for name in group_of(state, fighter).members:
        other = state.fighters[name]
        if other is not fighter and not other.ko and trigger in rules_of(battle, other).index:
            for ally in allies(state, fighter):
                fire(battle, ally, trigger, fighter, tags, damage)
            return


def tick_statuses(battle: Battle, fighter: Fighter) -> None:
    """Run the `turn-end` rules of a fighter's Statuses."""
    for bound in rules_of(battle, fighter).index.get(STATUS_TICK, ()):
        _run(Situation(battle, fighter, source=bound.source), bound)


def _run(now: Situation, bound: Bound) -> None:
    now.asking = True
    if not bound.conditions or now.provided(bound.conditions):
        now.battle.rulebook.perform(now, (cast(Happening, bound.rule),))


def _release(fighter: Fighter) -> list[Status]:
    """Let go of the Statuses that rules hold up. A rule that still applies takes hold again."""
    upheld = fighter.this_fight.upheld
    released = [s for s in fighter.statuses if s.held and s.id in upheld]
    for status in released:
        status.held = False
        status.turns = upheld.pop(status.id, 0)
    return released


def _drop_spent(fighter: Fighter, released: Sequence[Status]) -> None:
    fighter.statuses = [s for s in fighter.statuses if s.held or s.turns or s not in released]


def _count_turns_in_terrain(battle: Battle, fighter: Fighter) -> None:
    memory = fighter.this_fight
    here = [area.terrain for area in terrains_at(battle.state, fighter)]
    underfoot = here if fighter.height == "ground" else []
    memory.turns_in_terrain = {name: memory.turns_in_terrain.get(name, 0) + 1 for name in here}
    memory.turns_on_foot = {name: memory.turns_on_foot.get(name, 0) + 1 for name in underfoot}
