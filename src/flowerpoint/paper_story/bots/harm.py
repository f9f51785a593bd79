"""What an attack is worth to whoever makes it."""

from functools import lru_cache
from typing import Final

from flowerpoint.paper_story.attacks.available import AvailableMove, is_first_strike
from flowerpoint.paper_story.attacks.technique_use import TechniqueUse, ladder_of
from flowerpoint.paper_story.attacks.traits.behaviours import affects
from flowerpoint.paper_story.attacks.traits.strikes import falloff
from flowerpoint.paper_story.bots.effects import effects_worth, loss
from flowerpoint.paper_story.bots.outlook import Outlook, wound
from flowerpoint.paper_story.bots.survey import Survey
from flowerpoint.paper_story.combat.damage import attack_of, changes_defense, defense_of, total
from flowerpoint.paper_story.combat.statuses import is_secure
from flowerpoint.paper_story.modifiers.affinities import affinity, contacts
from flowerpoint.paper_story.modifiers.rule_set import RuleSet
from flowerpoint.paper_story.modifiers.situation import Situation, rules_of
from flowerpoint.paper_story.schema.trait_facts import facts_of
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import DeclaredTechnique, Fighter, Move
from flowerpoint.paper_story.techniques.effects import Effect

_WEAKNESS: Final = 2
"""The damage that a Weakness is taken to add."""
_FRIENDLY_FIRE: Final = 3


def attack_with(battle: Battle, user: Fighter, rules: RuleSet, move: AvailableMove) -> int:
    attack, added = user.attack, move.shaped.more.attack
    if user.statuses or "attack" in rules.changes:
        attack = total(attack_of(battle, user, move.shaped.tags))
    return attack + total(added) if added else attack


@lru_cache(maxsize=1024)
def _declared(plan: Outlook) -> DeclaredTechnique:
    ladder = plan.ladder
    return DeclaredTechnique("", Move("", ""), ladder.line, ladder.power, [], grade=plan.grade)


def reached(battle: Battle, user: Fighter, plan: Outlook, aim: Fighter) -> list[Fighter]:
    """Whom the user can see it falling on, at the usual Grade."""
    spread, ladder = affects.get(plan.profile.shape), plan.ladder
    if spread is None or (is_first_strike(battle) and aim.side != user.side):
        return [aim]
    use = TechniqueUse(_declared(plan), user, aim, ladder, ladder, plan.profile, plan.tags, 0, "")
    spares = plan.profile.hurts and "safe" in ladder.traits
    seen = []
    for target in spread(battle, use, ladder):
        if not (spares if target.side == user.side else target.hidden):
            seen.append(target)
    return seen


def swing(
    survey: Survey, user: Fighter, plan: Outlook, aim: Fighter, attack: int
) -> tuple[float, float]:
    """The harm that one use does, and what it brings back on the user."""
    profile = plan.profile
    targets = [aim] if profile.shape == "single" else reached(survey.battle, user, plan, aim)
    gain = cost = 0.0
    less = 0
    for distance, target in enumerate(targets):
        rules = rules_of(survey.battle, target)
        if distance and profile.aim.falls_off:
            less = (raw := int(plan.damage)) - falloff(survey.battle, raw, distance)
        value = harm(survey, user, plan, target, rules, attack, less)
        gain += -_FRIENDLY_FIRE * value if target.side == user.side else value
        if profile.touches and (target.counter or "contact" in rules.traits):
            price, hurts = _backlash(survey, user, plan, target)
            cost += price
            if hurts and profile.aim.in_turn:  # M15
                break
    return gain, cost


def harm(
    survey: Survey, user: Fighter, plan: Outlook, target: Fighter, rules: RuleSet, attack: int,
    less: int = 0,
) -> float:  # fmt: skip
    """To one target, who has these `rules`, with `less` taken off each strike."""
    battle, defense, more = survey.battle, target.defense, 0
    if target.ko:
        return 0.0
    if rules.affinities or target.statuses or target.defending or "defense" in rules.changes:
        met = affinity(battle, target, plan.tags, user)
        if met.immune or (target.statuses and not met.weakness and is_secure(target)):
            return 0.0
        less, more = less + met.resist_points, _WEAKNESS if met.weakness else 0
        if met.weakness:
            defense = 0
        elif changes_defense(target, rules, rules_of(battle, user)):
            defense = total(defense_of(battle, target, plan.tags, user))
    shield = less if plan.pierces else less + defense
    hp, fall = wound(plan, attack, shield, more, target.hp)
    if target in survey.falls:
        value = hp + fall * survey.falls[target]
    else:
        value = hp * survey.rate + fall * survey.fall(target)
    for odds, effect in plan.harms:
        value += odds * guess(survey, effect, target)
    return value * survey.priorities.get(target.id, 1) if survey.priorities else value


def guess(survey: Survey, effect: Effect, target: Fighter) -> float:
    """What a Technique's effect is worth to whoever gives it, by its facts alone."""
    if effect.kind != "status":
        return facts_of(survey.battle.rulebook.edition, effect.kind).worth
    return survey.status(target, effect.subject, effect.detail, effect.level, effect.turns)


def _backlash(survey: Survey, user: Fighter, plan: Outlook, holder: Fighter) -> tuple[float, bool]:
    """What touching `holder` costs the user, and whether it hurts."""
    battle = survey.battle
    if counter := holder.counter:
        hit = ladder_of(battle, counter).hit_at(counter.grade)
        damage = sum(max(0, strike - user.defense) for strike in hit.strikes) if hit else 0
        return loss(survey, user, damage), damage > 0
    for match in contacts(battle, holder, user, plan.tags)[:1]:
        if not affinity(battle, user, match.tags, holder).immune:
            now = Situation(battle, holder, user, match.tags, damage=round(plan.damage))
            follows = survey.favour(holder) * effects_worth(survey, now, match.reaction.do)
            return loss(survey, user, match.amount) + follows, match.amount > 0
    return 0.0, False
