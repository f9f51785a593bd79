"""What a fighter's Techniques are worth now, on each target and with each add-on."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Final

from flowerpoint.kernel.decisions import Choice, bare_choice
from flowerpoint.kernel.forms import Values
from flowerpoint.paper_story.attacks.available import PREFIX, AvailableMove, available_move
from flowerpoint.paper_story.attacks.traits.reach import legal_aims
from flowerpoint.paper_story.bots.harm import attack_with, guess, harm, reached, swing
from flowerpoint.paper_story.bots.outlook import (
    Outlook,
    Talent,
    outlook,
    outlook_of,
    talent,
    talent_of,
)
from flowerpoint.paper_story.bots.supposing import (
    change,
    exposure,
    fp_gain,
    spell_change,
    status_change,
)
from flowerpoint.paper_story.bots.survey import REVIVAL, Survey
from flowerpoint.paper_story.modifiers.granted_moves import add_on_fields
from flowerpoint.paper_story.modifiers.situation import rules_of
from flowerpoint.paper_story.schema.kit import Spell
from flowerpoint.paper_story.schema.trait_facts import facts_of
from flowerpoint.paper_story.state.model import ALOFT, Fighter, Move, Status
from flowerpoint.paper_story.techniques.effects import Effect

FEEBLE: Final = 0.05
"""A Technique that is worth no more than this is not worth a turn."""
_UNDAUNTED: Final = 0.3
"""The share of an attack's worth that is left, whatever Contact it sets off."""
_DECOY: Final = 0.5
"""The share of a minion's HP that is lost in somebody's place."""


def best_move(survey: Survey, moves: list[AvailableMove]) -> tuple[float, Choice | None]:
    """The Technique that is worth most after its price. If none repays it, the strongest."""
    me, fp_price = survey.me, survey.style.fp_price
    hands = talent_of(survey.battle.rulebook, me)
    best = strongest = None
    most = greatest = FEEBLE
    if "add_traits" in survey.rules.index:
        moves = [*moves, *_with_add_ons(survey, moves)]
    for each in moves:
        if each.unavailable or (each.shaped.ladder.payment == "hp" and 2 * each.price >= me.hp):
            continue
        value = weigh(survey, hands, each)
        if value > greatest:
            strongest, greatest = each, value
        if (net := value - fp_price * each.price) > most:
            best, most = each, net
    if (chosen := best or strongest) is None:
        return most, None
    option = f"{PREFIX}:{chosen.move.id}"
    return most, Choice(option, chosen.ticks) if type(chosen) is _WithAddOn else bare_choice(option)


@dataclass(slots=True)
class _WithAddOn(AvailableMove):
    ticks: Values = field(kw_only=True)


def _with_add_ons(survey: Survey, moves: list[AvailableMove]) -> Iterator[_WithAddOn]:
    return (each for bare in moves if bare.whole for each in _ways(survey, bare))


def _ways(survey: Survey, bare: AvailableMove) -> Iterator[_WithAddOn]:
    """The move with each add-on by itself."""
    for box in add_on_fields(survey.battle, survey.me, bare.shaped.tags):
        picks: list[object] = [option.id for option in box.options]
        for ticks in ({box.id: pick} for pick in picks or [True]):
            now = available_move(survey.battle, survey.me, bare.move, ticks)
            yield _WithAddOn(
                now.move, now.shaped, now.price, now.aims, now.unavailable, ticks=ticks
            )


def weigh(
    survey: Survey, hands: Talent, each: AvailableMove, aims: list[Fighter] | None = None
) -> float:
    """Note its worth on each aim, and return the best."""
    battle, shaped, best = survey.battle, each.shaped, 0.0
    plan = outlook(hands, shaped.ladder, shaped.tags, each.move.grade)
    attack, profile = attack_with(battle, survey.me, survey.rules, each), plan.profile
    if aims is None:
        aims = each.aims
        # There is usually one group to aim at.
        if not profile.has_target and profile.aim.picks_group and not profile.heights:
            aims = _one_a_height(aims) if profile.one_height else aims[:1]
    for target in aims:
        rules = rules_of(battle, target) if plan.simple and target in survey.falls else None
        if rules and not (target.counter or "contact" in rules.traits):
            value = plan.besides + harm(survey, survey.me, plan, target, rules, attack)
        else:
            value = worth(survey, plan, target, attack)
        each.worths[target.id] = value
        if value > best:
            best = value
    return best


def _one_a_height(aims: list[Fighter]) -> list[Fighter]:
    for other in aims:
        if (other.height in ALOFT) != (aims[0].height in ALOFT):
            return [aims[0], other]
    return aims[:1]


def worth(survey: Survey, plan: Outlook, aim: Fighter, attack: int) -> float:
    if not plan.plain:
        return _worth_in_full(survey, plan, aim, attack)
    gain, cost = swing(survey, survey.me, plan, aim, attack)
    return plan.besides + (max(gain - cost, gain * _UNDAUNTED) if cost else gain)


def _worth_in_full(survey: Survey, plan: Outlook, aim: Fighter, attack: int) -> float:
    battle, me = survey.battle, survey.me
    if plan.spins:
        return sum(worth(survey, spun, aim, attack) for spun in plan.spins) / len(plan.spins)
    targets, value = reached(battle, me, plan, aim), plan.besides
    if plan.ladder.has("counter"):
        return value + sum(_counter(survey, plan, holder, attack) for holder in targets)
    if plan.hits or plan.harms:
        gain, cost = swing(survey, me, plan, aim, attack)
        value += max(gain - cost, gain * _UNDAUNTED) if cost else gain
        if gain > 0 and any(facts_of(battle.rulebook.edition, t).drain for t in plan.ladder.traits):
            value += survey.healing(me, plan.damage / 2)
    if plan.profile.shared and me not in targets:
        targets = [*targets, me]
    for odds, effect in plan.helps:
        gains = (survey.favour(f) * _benefit(survey, effect, f) for f in targets)
        value += odds * (_minions(survey, effect) if effect.minions else sum(gains))
    for slot in plan.slots:
        aims = legal_aims(battle, me, slot.ladder)
        value += max((worth(survey, slot, other, attack) for other in aims), default=0.0)
    return value


def _benefit(survey: Survey, effect: Effect, target: Fighter) -> float:
    if effect.kind == "revive" or target.ko:
        return REVIVAL if effect.kind == "revive" and target.ko else 0.0
    if effect.pool == "hp":
        return survey.healing(target, effect.level)
    if effect.pool == "fp":
        return fp_gain(survey, target, effect.level)
    if effect.kind == "status":
        status = Status(effect.subject, effect.level, effect.turns, effect.detail, effect.tags)
        return status_change(survey, target, replace(status, lessons=effect.taught))
    if effect.kind == "bestow":
        lent = Spell(traits=(effect.subject,))
        return spell_change(survey, target, lent) * survey.lasting(effect.turns)
    return guess(survey, effect, target)


def _counter(survey: Survey, plan: Outlook, holder: Fighter, attack: int) -> float:
    """Its answers to the foes who are likely to set it off."""
    if holder.counter or holder.ko or holder.side != survey.me.side:
        return 0.0
    ladder, answers = plan.ladder, []
    for foe in survey.foes:
        blow = survey.menace(foe).attack
        if blow and (blow.profile.touches or "indirect" in ladder.counter):
            answer = harm(survey, survey.me, plan, foe, rules_of(survey.battle, foe), attack)
            answers.append((exposure(survey, foe, holder), answer))
    value = sum(share * answer for share, answer in answers)
    if survey.battle.constants.counter_lasts_by_grade or "duration" in ladder.counter:
        turns = ladder.counter_lasts(plan.grade) if ladder.counter_lasts else 1
        value *= max(1.0, survey.lasting(turns))
    else:
        value /= max(1.0, sum(share for share, _ in answers))
    if "secure" in ladder.counter:
        value += change(survey, holder, statuses=[*holder.statuses, Status("secure")])
    return value


def _minions(survey: Survey, effect: Effect) -> float:
    """The attacks of the strongest summoning, and the blows that it takes for others."""
    design = effect.minions[0]
    hands = talent(survey.battle.rulebook, design.grade)
    plan = outlook_of(hands, Move("", "", design.technique), design.power)
    aims = legal_aims(survey.battle, survey.me, plan.ladder)
    attack = max((swing(survey, survey.me, plan, aim, 0)[0] for aim in aims), default=0.0)
    shield = _DECOY * design.hp * survey.rate * min(1.0, survey.lasting(1))
    return design.number * (max(0.0, attack) * survey.lasting(effect.turns) + shield)
