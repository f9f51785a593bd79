"""What a bot does with its turn: the option that is worth most, unless its plan names one."""

from dataclasses import replace
from typing import Any, Final

from flowerpoint.kernel.decisions import Choice, Pick, bare_choice
from flowerpoint.paper_story.attacks.available import PREFIX, AvailableMove
from flowerpoint.paper_story.bots.items import item_options, use_worth, worth_a_look
from flowerpoint.paper_story.bots.powers import POWER_TRAITS, keeping_down, mimicking, power_options
from flowerpoint.paper_story.bots.skills import FOR_ANOTHER, remedies, skill_options
from flowerpoint.paper_story.bots.spells import LENT, improvised_options, spell_options
from flowerpoint.paper_story.bots.star_techniques import star_options
from flowerpoint.paper_story.bots.style import Style
from flowerpoint.paper_story.bots.survey import IDLE, Survey
from flowerpoint.paper_story.bots.techniques import FEEBLE, best_move, weigh
from flowerpoint.paper_story.combat.items.item_use import ItemUse
from flowerpoint.paper_story.fight.turn_menu import TurnMenu
from flowerpoint.paper_story.modifiers.situation import rules_of
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.formation import in_front
from flowerpoint.paper_story.state.model import Fighter
from flowerpoint.paper_story.state.status_queries import is_helpless

_LAST_RESORTS: Final = ("resilient", "steady", "second-wind")
_MORE_DAMAGE: Final = "damage:0"
_RETHINK: Final = 3
"""What lasts does most if it comes early, so it is weighed in round 1 and only so often after."""
_MOST_PICKS: Final = 8
"""After so many choices in one turn, something is being refused, and it keeps to Techniques."""


def choose_action(style: Style, pick: Pick) -> Choice:
    menu: TurnMenu = pick.context
    battle, me, fight = menu.battle, menu.fighter, menu.battle.fight
    if me.ko or me.exhausted or (me.statuses and is_helpless(me)):
        return _first_offered(pick, _LAST_RESORTS)
    if menu.ready == "injured":
        return _recover(style, pick)
    if fight.provoker or (not me.rolls and _has_one_thing_to_do(style, pick)):
        return pick.fallback()
    survey = Survey(battle, me, style)
    free = fight.phase == "action" and me.this_turn.picks < _MOST_PICKS
    has_plan = free and (style.openings or style.habits or style.front)
    if has_plan and (planned := _as_planned(survey, menu)):
        return planned
    value, best = best_move(survey, menu.moves)
    survey.patient = fight.round % _RETHINK == 1 or (value < IDLE and fight.round <= _RETHINK)
    for other, choice in _alternatives(survey, value) if free else ():
        if other > value:
            value, best = other, choice
    return best or _first_offered(pick, ("take-off", "defend", "pass"))


def _has_one_thing_to_do(style: Style, pick: Pick) -> bool:
    """True of most enemies, whose attack then needs no weighing."""
    menu: TurnMenu = pick.context
    me = menu.fighter
    if len(menu.moves) > 1 or not pick.default.startswith(PREFIX) or me.id in style.openings:
        return False
    rules = rules_of(menu.battle, me)
    if "latent" in rules.traits or "action" in rules.index:
        return False
    if not me.kit.inventory:
        return True
    return not any(value > 0 for value, _ in item_options(Survey(menu.battle, me, style)))


def _alternatives(survey: Survey, best: float) -> list[tuple[float, Choice]]:
    """Every other option that could be worth more than `best`. Most turns have none."""
    me, rules, idle = survey.me, survey.rules, best < IDLE
    found: list[tuple[float, Choice]] = []
    if me.kit.inventory or "latent" in rules.traits or "action" in rules.index:
        found += item_options(survey)
    if survey.patient and (idle or not POWER_TRAITS.isdisjoint(rules.traits)):
        found += power_options(survey, best)
    for foe in survey.fallen:
        if "resilient" in rules_of(survey.battle, foe).traits:
            found += keeping_down(survey, foe)
    if me.role not in ("hero", "clone"):
        return found
    if survey.needy:
        found += remedies(survey)
    if me.fp and me.skills.get("magic"):
        found += spell_options(survey, best)
    if survey.style.spends and me.star_techniques:
        found += star_options(survey)
    if survey.style.spends and (idle or survey.battle.state.improvised):
        found += improvised_options(survey, best)
    if idle or me.statuses or me in survey.needy:
        found += skill_options(survey, best)
    return found


def _as_planned(survey: Survey, menu: TurnMenu) -> Choice | None:
    """The option that the plan names, if it can be taken and does any good."""
    me, style, fight = survey.me, survey.style, survey.battle.fight
    opens = fight.round == 1 and not fight.taken
    if opens and style.front == me.id and in_front(survey.battle.state, me) and menu.offers("swap"):
        return Choice("swap")
    wanted = (opens and style.openings.get(me.id)) or style.habits.get(me.id)
    if not wanted:
        return None
    if wanted.startswith(PREFIX):
        named = [each for each in menu.moves if wanted == f"{PREFIX}:{each.move.id}"]
        return best_move(survey, named)[1]
    survey.wanted = wanted
    options = [each for each in _alternatives(survey, 0.0) if wanted in _names(each[1])]
    survey.wanted = ""
    value, choice = max(options, key=lambda each: each[0], default=(0.0, None))
    return choice if value > FEEBLE else None


def _names(choice: Choice) -> tuple[str, str]:
    """A plan names an option, and may add the trait that it is to lend."""
    return choice.option, f"{choice.option}:{choice.values.get(LENT)}"


def _recover(style: Style, pick: Pick) -> Choice:
    """An injured partner tends to itself, unless its next turn will bring it back anyway."""
    menu: TurnMenu = pick.context
    me = menu.fighter
    survey = Survey(menu.battle, me, replace(style, hurt=1.0))
    survey.needy = [me]
    cures = sorted((*item_options(survey), *remedies(survey)), key=lambda each: -each[0])
    wanted = tuple(choice.option for value, choice in cures if value > 0)
    return _first_offered(pick, wanted if me.max_hp - me.hp > 1 else ())


def _first_offered(pick: Pick, wanted: tuple[str, ...]) -> Choice:
    """Reading a turn's options would build them all, so this asks for only the wanted ones."""
    menu: TurnMenu = pick.context
    return Choice(next(filter(menu.offers, wanted), pick.default))


def choose_target(style: Style, pick: Pick) -> Choice:
    aims = []
    for option in pick.options:
        if not (option.manual or option.unavailable):
            aims.append(option.id)
    if len(aims) < 2 or pick.context is None:
        return pick.fallback()
    battle, about = pick.context
    if isinstance(about, AvailableMove):
        return _best_aim(style, battle, battle[pick.who], about, aims)
    return _best_for(Survey(battle, battle[pick.who], style), pick, about, aims)


def _best_for(survey: Survey, pick: Pick, about: Any, aims: list[str]) -> Choice:
    """The target of an Item, or of an action that is no Technique."""
    battle, me, style = survey.battle, survey.me, survey.style
    if isinstance(about, ItemUse):
        aims = [f.id for f in worth_a_look(survey, about) if f.id in aims] or aims
        return Choice(max(aims, key=lambda id: use_worth(survey, about, battle[id])))
    if about == "swap" and style.front == me.id and (ahead := in_front(battle.state, me)):
        return Choice(ahead[-1].id) if ahead[-1].id in aims else pick.fallback()
    worth = mimicking if about == "mimic" else FOR_ANOTHER.get(about)
    return Choice(max(aims, key=lambda id: worth(survey, battle[id]))) if worth else pick.fallback()


def _best_aim(
    style: Style, battle: Battle, me: Fighter, move: AvailableMove, aims: list[str]
) -> Choice:
    best, worths = aims[0], move.worths
    for aim in aims:
        if aim not in worths:
            survey = Survey(battle, me, style)
            weigh(survey, survey.talent(me), move, list(map(battle.__getitem__, aims)))
        if worths[aim] > worths[best]:
            best = aim
    return bare_choice(best)


def spend_exceptional(style: Style, pick: Pick) -> Choice:
    """For as long as the SP lasts."""
    if style.exceptional != "damage" and _offers(pick, "status:"):
        return Choice("status:", {"status": style.exceptional})
    return bare_choice(_MORE_DAMAGE if _offers(pick, _MORE_DAMAGE) else pick.default)


def _offers(pick: Pick, id: str) -> bool:
    for option in pick.options:
        if option.id == id:
            return not option.unavailable
    return False
