"""What Items, Power-Ups, Latent and the actions that content grants are worth now."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from flowerpoint.kernel.decisions import Choice
from flowerpoint.paper_story.actions.items.granted import GRANTED, abilities
from flowerpoint.paper_story.actions.items.use import ITEM, LATENT, latents, stock, takers
from flowerpoint.paper_story.actions.personal_traits.shared import cannot_pay
from flowerpoint.paper_story.bots.effects import aimed_worth, mean, relief, status_from
from flowerpoint.paper_story.bots.supposing import change, fp_gain, spell_change, status_change
from flowerpoint.paper_story.bots.survey import Survey
from flowerpoint.paper_story.combat.items.apply import UNAIMED, can_take
from flowerpoint.paper_story.combat.items.item_use import ItemUse
from flowerpoint.paper_story.modifiers.situation import Situation
from flowerpoint.paper_story.schema import vocabulary as words
from flowerpoint.paper_story.schema.entries import StateEntry
from flowerpoint.paper_story.schema.kit import Spell
from flowerpoint.paper_story.state.model import Area, Fighter, Status
from flowerpoint.paper_story.state.status_queries import is_harmful

_UNTIMED: Final = 3
"""The rounds that something with no timer is taken to last."""
_WORTH_A_PAUSE: Final = 0.5
"""A free action that is worth this much comes before anything else."""
_FIRST: Final = 1000.0
_ACTION: Final = words.Act.verb


def item_options(survey: Survey) -> Iterator[tuple[float, Choice]]:
    battle, me, style = survey.battle, survey.me, survey.style
    rules = survey.rules
    for name, (_, use) in stock(battle, me).items() if style.spends and me.kit.inventory else ():
        if (survey.needy or not _only_heals(use)) and (value := best_use(survey, use)):
            yield value - style.item_price, Choice(f"{ITEM.id}:{name}")
    if me.kit.spells and me.sits_out:
        return
    for name, (use, fp) in latents(battle, me).items() if "latent" in rules.traits else ():
        if not cannot_pay(battle, me, fp, f"Latent ({name})"):
            yield best_use(survey, use) - style.fp_price * fp, Choice(f"{LATENT.id}:{name}")
    for name, ability in abilities(battle, me).items() if _ACTION in rules.index else ():
        rule = ability.rule
        if rule.action not in me.this_turn.free_actions and not cannot_pay(battle, me, ability.fp):
            value = best_use(survey, ability.as_item) - style.fp_price * ability.fp
            first = rule.free and value > _WORTH_A_PAUSE
            yield _FIRST if first else value * (not rule.free), Choice(f"{GRANTED.id}:{name}")


def best_use(survey: Survey, use: ItemUse) -> float:
    """On whomever it does most for."""
    aims = worth_a_look(survey, use)
    return max([use_worth(survey, use, aim) for aim in aims]) if aims else 0.0


def worth_a_look(survey: Survey, use: ItemUse) -> list[Fighter]:
    """Its likely targets. What only heals is kept for those who need it."""
    battle, me = survey.battle, survey.me
    if _only_heals(use):
        aims = [f for f in survey.needy if f.ko == use.revives and can_take(battle, f, use)]
        return aims if use.targets != "self" else [f for f in aims if f is me]
    if _only_lasts(use) and not survey.patient:
        return []
    aims = takers(battle, me, use)
    if use.targets in UNAIMED:
        return [me] if aims else []
    if use.targets == "group":  # There is usually one.
        return aims[:1]
    return [f for f in survey.key_friends if f in aims] if _only_lasts(use) else aims


def _only_heals(use: ItemUse) -> bool:
    return not use.hostile and (use.revives or (use.hp > 0 and len(use.effects) == 1))


def _only_lasts(use: ItemUse) -> bool:
    at_once = words.Restore | words.Cure | words.Set
    return not (use.hostile or any(isinstance(effect, at_once) for effect in use.effects))


def use_worth(survey: Survey, use: ItemUse, aim: Fighter) -> float:
    me = survey.me
    if _only_heals(use) and len(use.effects) == 1 and not use.revives:
        return survey.favour(aim) * survey.healing(aim, use.hp)
    now = Situation(survey.battle, me, me, use.tags, grades=use.grades)
    value = aimed_worth(survey, now, use.targets, aim, use.effects, _closer)
    if use.power_up and not aim.ko:
        gain = change(survey, aim, kit=replace(aim.kit, power_up=use.power_up))
        value += survey.favour(aim) * gain * survey.lasting(_UNTIMED)
    return value


def _closer(survey: Survey, now: Situation, who: Fighter, effect: words.Happening) -> float | None:
    """Value what lasts by supposing it."""
    if who.ko or not (survey.patient or isinstance(effect, words.Restore)):
        return None
    match effect:
        case words.Inflict():
            return status_change(survey, who, status_from(now, effect))
        case words.Restore(restore="fp"):
            turns = survey.lasting(effect.turns) if effect.turns else 1
            return fp_gain(survey, who, int(mean(now, effect.amount) * turns))
        case words.Enter():
            return _entering(survey, now, who, effect)
        case words.Leave():
            left = tuple(spell for spell in who.kit.spells if spell.state not in effect.leave)
            gain = change(survey, who, kit=replace(who.kit, spells=left))
        case words.MakeTerrain():
            state = now.battle.state
            areas = [*state.areas, Area(effect.terrain, mean(now, effect.level))]
            return change(survey, who, state, areas=areas) * survey.lasting(
                mean(now, effect.rounds)
            )
        case words.Cause(cause="rise") if not who.airborne:
            gain = change(survey, who, height="elevated")
        case words.Cause(cause="fall") if who.airborne:
            gain = change(survey, who, height="ground")
        case words.Cause(cause="dispel"):
            book = now.battle.rulebook
            boons = [s for s in who.statuses if not (s.held or is_harmful(book, s))]
            return relief(survey, who, boons)
        case _:
            return None
    return gain * survey.lasting(_UNTIMED)


def _entering(survey: Survey, now: Situation, who: Fighter, effect: words.Enter) -> float:
    entry = now.battle.rulebook.library.of(StateEntry).find(effect.enter)
    spell = Spell(effect.enter, level=mean(now, effect.level))
    # The Status that such a State hangs on comes from another effect.
    props = [Status(entry.id, tags=entry.while_status)] if entry and entry.while_status else []
    gain = spell_change(survey, who, spell, statuses=[*who.statuses, *props])
    return gain * survey.lasting(_UNTIMED if effect.turns is None else mean(now, effect.turns))
