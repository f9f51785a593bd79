"""What is made up on the spot: Technique Spells, Curses, Enchantments and Improvising."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from math import ceil
from typing import Final, NamedTuple

from flowerpoint.kernel.decisions import Choice
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.names import slug
from flowerpoint.paper_story.actions.skills import curses, improvise
from flowerpoint.paper_story.actions.skills.enchantments import ENCHANT
from flowerpoint.paper_story.actions.skills.shared import TARGETS
from flowerpoint.paper_story.attacks.available import available_move
from flowerpoint.paper_story.bots.effects import AN_SP
from flowerpoint.paper_story.bots.outlook import Outlook, odds, outlook_of, talent
from flowerpoint.paper_story.bots.supposing import spell_change
from flowerpoint.paper_story.bots.survey import IDLE, Survey
from flowerpoint.paper_story.bots.techniques import weigh
from flowerpoint.paper_story.checks import magic
from flowerpoint.paper_story.checks.pool import NO_TICKS
from flowerpoint.paper_story.checks.star_power import STAR, can_spend
from flowerpoint.paper_story.dice.grades import GOOD, GREAT, NICE
from flowerpoint.paper_story.modifiers.situation import rules_of
from flowerpoint.paper_story.schema.kit import Spell
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.schema.status_facts import status_facts
from flowerpoint.paper_story.schema.tags import NO_TAGS
from flowerpoint.paper_story.schema.trait import TraitEntry
from flowerpoint.paper_story.state.battle import at_rest
from flowerpoint.paper_story.state.model import Fighter, Move, State

LENT: Final = "traits"
"""The field of an Enchantment that names what it lends."""
_LIKELY: Final = 0.5
"""A spell with less chance than this is not tried."""
_PROMISING: Final = 0.8
"""A spell is looked at if its bare damage is this share of the best Technique's whole worth."""
_A_TURN: Final = 6
"""The damage of a usual foe's turn, for comparing spells before any foe is known."""
_FROM_AFAR: Final = "Ranged"
_MOST_COPIES: Final = 3


class _Wish(NamedTuple):
    promise: float
    """Its worth against no foe in particular."""
    move: Move
    odds: float


def spell_options(survey: Survey, best: float) -> Iterator[tuple[float, Choice]]:
    """With as many dice as it can pay for."""
    battle, me, bar = survey.battle, survey.me, _PROMISING * best
    dice, spirit = me.skills["magic"], me.stats.get("spirit", 0)
    hexes = survey.patient and (dice > 1 or best < IDLE)
    wishes = _wishes(battle.rulebook, dice, spirit, me.power)
    if not (hexes or (wishes and wishes[0].promise > bar)):
        return
    cast = magic.casting(battle, me, NO_TICKS, NO_TAGS)
    while cast.fp > me.fp and cast.pool.payments > 1:
        cast = magic.casting(battle, me, {magic.SIZE: cast.pool.payments - 1}, NO_TAGS)
    if magic.cannot_pay(battle, me, cast.fp):
        return
    pool, price = cast.pool, survey.style.fp_price * cast.fp
    paid: dict[str, object] = {magic.SIZE: pool.payments}
    for promise, move, likely in _wishes(battle.rulebook, pool.dice, pool.spirit, me.power):
        if promise > bar:
            value = likely * _worth(survey, move) - price
            yield value, Choice(improvise.SPELL.id, paid | {improvise.TRAITS.id: move.traits})
    if hexes:
        rounds = odds(pool.dice, pool.spirit, NICE) * survey.lasting(pool.reach + 1)
        for gain, option, values in (*_curses(survey), *_enchantments(survey)):
            yield gain * rounds - price, Choice(option, paid | values)


def _worth(survey: Survey, move: Move) -> float:
    each = available_move(survey.battle, survey.me, move)
    return 0.0 if each.unavailable else weigh(survey, survey.talent(survey.me), each)


@lru_cache(maxsize=256)
def _wishes(rulebook: Rulebook, dice: int, spirit: int, power: int) -> list[_Wish]:
    """The best spell of one trait for each purpose, the most promising first.

    A purpose is one foe or several, with a Status or without.
    """
    usual = max(g for g in (NICE, GOOD, GREAT) if g == NICE or odds(dice, spirit, g) >= _LIKELY)
    battle, caster = at_rest(rulebook, State()), Fighter("", "", "heroes", power=power)
    best: dict[tuple[bool, bool], _Wish] = {}
    for line, fp in _designs(rulebook, improvise.FP_PER_GRADE * usual):
        needs = max(NICE, ceil(fp / improvise.FP_PER_GRADE))
        move = Move("spell", "Spell", line, source="spell")
        move = improvise.empower_spell(battle, caster, move, usual - needs)
        plan, likely = outlook_of(talent(rulebook, NICE), move, power), odds(dice, spirit, needs)
        purpose, promise = (plan.reach > 1, bool(plan.harms)), likely * _promise(plan)
        if promise > (best[purpose].promise if purpose in best else 0):
            best[purpose] = _Wish(promise, move, likely)
    return sorted(best.values(), key=lambda wish: -wish.promise)


@lru_cache(maxsize=64)
def _designs(rulebook: Rulebook, budget: int) -> tuple[tuple[str, int], ...]:
    """Each spell of one trait that the rules allow, with its price."""
    found = []
    for entry in rulebook.library.of(TraitEntry):
        if entry.choice or not 0 < entry.cost <= budget:
            continue
        copies = min(budget // entry.cost, entry.cap or budget, _MOST_COPIES) if entry.stacks else 1
        for count in dict.fromkeys((1, copies)):
            trait = entry.name if count == 1 else f"{entry.name} x{count}"
            line = f"{_FROM_AFAR}, {trait}" if entry.name != _FROM_AFAR else trait
            try:
                design, faults = improvise.judge_spell(rulebook, 1, budget, line)
            except InputError:
                continue
            if not faults:
                found.append((line, design.fp))
    return tuple(found)


def _promise(plan: Outlook) -> float:
    """Only damage and Statuses count, as the worth of all else depends on the fight."""
    others = any(effect.kind != "status" for _, effect in plan.harms)
    if others or not plan.plain or plan.profile.wants != "foe":
        return 0.0
    value = plan.damage
    for likely, effect in plan.harms:
        facts = status_facts(effect.subject)
        lost = {"until-hurt": 1 / 2, "by-the-die": effect.level / 6, "": 0}[facts.costs_turns]
        value += likely * (_A_TURN * lost or facts.worth * effect.level)
    return plan.reach * value


def _curses(survey: Survey) -> Iterator[tuple[float, str, dict[str, object]]]:
    for foe in survey.foes if survey.weighs(curses.CURSE.id) else ():
        held = rules_of(survey.battle, foe).traits
        for name in (name for name in curses.ANY_TRAIT if slug(name) in held):
            height = "ground" if slug(name) in ("fly", "hover", "elevation") else foe.height
            gain = -spell_change(survey, foe, Spell(lacks=(name,)), height=height)
            yield gain, curses.CURSE.id, {curses.QUALITIES: [slug(name)], TARGETS: [foe.id]}


def worth_lending(survey: Survey) -> list[str]:
    """The Personal Traits that would answer the foes' strongest attacks."""
    attacks = list(filter(None, (survey.menace(foe).attack for foe in survey.foes)))
    traits = ["Contact"] if any(plan.profile.touches for plan in attacks) else []
    elements = dict.fromkeys(name for plan in attacks for name in plan.ladder.elements)
    return traits + [f"Immune ({element.title()})" for element in elements]


def _enchantments(survey: Survey) -> Iterator[tuple[float, str, dict[str, object]]]:
    friends = [friend for friend in survey.key_friends if not friend.hidden]
    for trait in worth_lending(survey) if survey.weighs(ENCHANT.id) else ():
        for friend in friends:
            gain = spell_change(survey, friend, Spell(traits=(trait,)))
            yield gain, ENCHANT.id, {LENT: trait, TARGETS: [friend.id]}


def improvised_options(survey: Survey, best: float) -> Iterator[tuple[float, Choice]]:
    """Those that the party has made up already, and a way to strike when nothing else can."""
    battle, me, id = survey.battle, survey.me, improvise.IMPROVISE.id
    for move in battle.state.improvised:
        if can_spend(battle, me, move.fp):
            yield _worth(survey, replace(move, fp=0)) - AN_SP * move.fp, Choice(f"{id}:{move.id}")
    if best < IDLE and can_spend(battle, me):
        value = _worth(survey, Move("", "", _FROM_AFAR, source="star", grade=NICE)) - AN_SP * STAR
        if value > best and not improvise.judge_improvised(battle, me, STAR, _FROM_AFAR)[1]:
            yield value, Choice(id, {improvise.TRAITS.id: _FROM_AFAR})
