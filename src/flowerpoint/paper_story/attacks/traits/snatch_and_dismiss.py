"""The effects that take something away: Snatch and Dismiss (K11)."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from flowerpoint.kernel.decisions import Allocate, Bin, Pick
from flowerpoint.kernel.forms import Option
from flowerpoint.kernel.missing import name_in
from flowerpoint.kernel.text import counted
from flowerpoint.paper_story.attacks.technique_use import TechniqueUse
from flowerpoint.paper_story.attacks.traits.behaviours import lands
from flowerpoint.paper_story.attacks.traits.checks import skill_for
from flowerpoint.paper_story.checks.check import check
from flowerpoint.paper_story.checks.pool import best_skill
from flowerpoint.paper_story.checks.star_power import gain_sp
from flowerpoint.paper_story.checks.stats import standing_of
from flowerpoint.paper_story.combat import states
from flowerpoint.paper_story.combat.items.inventory import has_room
from flowerpoint.paper_story.combat.items.wording import terrain_name
from flowerpoint.paper_story.combat.states import change_belongings
from flowerpoint.paper_story.combat.statuses import shorten
from flowerpoint.paper_story.combat.strike import TargetResult
from flowerpoint.paper_story.dice.grades import GOOD, GREAT, WONDERFUL
from flowerpoint.paper_story.schema.entries import Badge
from flowerpoint.paper_story.schema.kit import Carried
from flowerpoint.paper_story.state import belongings
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.formation import terrains_at
from flowerpoint.paper_story.state.model import Area, Fighter
from flowerpoint.paper_story.state.status_queries import is_harmful, is_helpless, label
from flowerpoint.paper_story.techniques.effects import Effect

_GRIP = ("athletics", "coordination", "steady")


class _Prize(NamedTuple):
    name: str
    take: Callable[[], None]
    wanted: bool = True
    """Taking it helps the user's side."""


@lands("snatch")
def snatch(battle: Battle, use: TechniqueUse, effect: Effect, results: list[TargetResult]) -> None:
    victims = [
        result.target
        for result in results
        if result.target is not use.user and not result.target.hidden
    ]
    shares = dict.fromkeys([victim.id for victim in victims[:1]], effect.level)
    if len(victims) > 1:
        bins = [Bin(victim.id, victim.name, effect.level, fighter=victim.id) for victim in victims]
        prompt = f"Divide {counted(effect.level, 'Grade')} of Snatch."
        shares = battle.play.ask(
            Allocate(use.user.id, "snatch-grades", prompt, effect.level, bins, shares)
        )
    for victim in victims:
        if (grades := shares.get(victim.id, 0)) and not _keeps_hold(battle, use, victim, grades):
            _steal(battle, use, victim, grades)


def _keeps_hold(battle: Battle, use: TechniqueUse, victim: Fighter, grades: int) -> bool:
    """Whether the victim wins the opposed check against Snatch (N4)."""
    if is_helpless(victim):
        return False
    if not victim.rolls:
        kept = battle.constants.enemies_oppose_snatch and grades < victim.difficulty_in(*_GRIP)
    else:
        skill = best_skill(battle, victim, _GRIP)
        needs = 1 if use.user.rolls else use.user.difficulty
        result = check(
            battle, victim, skill, label="Hold on", tags=("hold-on",), needs=needs, bank=False
        )
        kept = result.success
        if use.user.rolls and (rungs := use.whole.secondary):
            grab = skill_for(battle, use, use.user, "secondary", rungs)
            theirs = standing_of(battle, use.user, grab, use.declared.successes)
            kept = standing_of(battle, victim, skill, result.successes) >= theirs
        if kept and result.bankable:
            gain_sp(battle, victim, result.sp)
    if kept:
        battle.tell("block", f"{victim.name} holds on to everything.", use.user, victim)
    return kept


def _grades_for(carried: Carried) -> int:
    """The Grades that snatch a thing: Items are small, spare Gear large, the rest equipped."""
    if carried.kind != "gear":
        return GOOD
    return GREAT if carried.stowed else WONDERFUL


def _steal(battle: Battle, use: TechniqueUse, victim: Fighter, grades: int) -> None:
    thief, library = use.user, battle.rulebook.library
    thief = battle.state.fighters.get(thief.master, thief) if thief.role == "minion" else thief
    prizes = [
        _Prize(name_in(library, Badge, badge), partial(_take_badge, battle, thief, victim, badge))
        for badge in (_badges_on(victim) if grades >= WONDERFUL else ())
    ]
    prizes += [
        _Prize(belongings.name_of(library, each), partial(_take_item, battle, thief, victim, each))
        for each in sorted(victim.kit.inventory, key=_grades_for, reverse=True)
        if grades >= _grades_for(each) and has_room(library, thief.kit, _pocketed(each))
    ]
    if victim.coins and use.whole.payment != "coins":
        prizes.append(
            _Prize(f"{grades}d6 Coins", partial(_take_coins, battle, thief, victim, grades))
        )
    if not prizes:
        text = f"{victim.name} has nothing that {thief.name} can Snatch and carry."
        battle.tell("miss", text, use.user, victim)
        return
    prize = prizes[0]
    if len(prizes) > 1:
        options = [Option(str(place), each.name) for place, each in enumerate(prizes)]
        question = Pick(use.user.id, "snatch", f"Take what from {victim.name}?", options, "0")
        prize = prizes[int(battle.play.ask(question).option)]
    battle.tell(
        "loot", f"{use.user.name} Snatches {prize.name} from {victim.name}.", use.user, victim
    )
    prize.take()


def _take_coins(battle: Battle, thief: Fighter, victim: Fighter, dice: int) -> None:
    coins = min(victim.coins, sum(battle.play.roll(thief.id, "Coins", dice)))
    victim.coins -= coins
    thief.coins += coins
    battle.tell("loot", f"That is {counted(coins, 'Coin')}.", thief, victim)


def _take_item(battle: Battle, thief: Fighter, victim: Fighter, carried: Carried) -> None:
    left = list(victim.kit.inventory)
    left.remove(carried)
    change_belongings(battle, victim, replace(victim.kit, inventory=tuple(left)))
    belongings.give(thief, _pocketed(carried))


def _pocketed(carried: Carried) -> Carried:
    return replace(carried, stowed=carried.kind == "gear")


def _badges_on(victim: Fighter) -> tuple[str, ...]:
    """The Badges that can be Snatched: those worn, and an enemy's loot."""
    return victim.kit.badges + (victim.kit.spare_badges if victim.block else ())


def _take_badge(battle: Battle, thief: Fighter, victim: Fighter, badge: str) -> None:
    worn, spare = list(victim.kit.badges), list(victim.kit.spare_badges)
    (worn if badge in worn else spare).remove(badge)
    left = replace(victim.kit, badges=tuple(worn), spare_badges=tuple(spare))
    change_belongings(battle, victim, left)
    thief.kit = replace(thief.kit, spare_badges=(*thief.kit.spare_badges, badge))


@lands("dismiss")
def dismiss(battle: Battle, use: TechniqueUse, effect: Effect, results: list[TargetResult]) -> None:
    for target in (result.target for result in results):
        friend = target.side == use.user.side
        if effect.detail and (effect.detail == "allies") != friend:
            continue
        prizes = _dismissable(battle, target, effect.level, friend=friend)
        if effect.detail:
            prizes = [prize for prize in prizes if prize.wanted]
        for prize in _choose(battle, use, target, prizes, effect.level):
            prize.take()


def _dismissable(battle: Battle, target: Fighter, grades: int, *, friend: bool) -> list[_Prize]:
    book = battle.rulebook
    prizes = [
        _Prize(
            label(book, status),
            partial(shorten, battle, target, status, grades),
            is_harmful(book, status) == friend,
        )
        for status in target.statuses
    ]
    if target.kit.power_up:
        prizes.append(
            _Prize("Power-Up", partial(states.hold_power_up, battle, target, grades), not friend)
        )
    return prizes + [
        _Prize(terrain_name(battle, area), partial(_clear, battle, area, grades))
        for area in terrains_at(battle.state, target)
        if area.rounds_left is not None
    ]


def _choose(
    battle: Battle, use: TechniqueUse, target: Fighter, prizes: list[_Prize], grades: int
) -> Sequence[_Prize]:
    wanted = [prize for prize in prizes if prize.wanted]
    if target.hidden or len(wanted) == len(prizes) <= grades:
        return wanted[:grades]
    bins = [Bin(str(place), prize.name, 1) for place, prize in enumerate(prizes)]
    usual = {str(prizes.index(prize)): 1 for prize in wanted[:grades]}
    question = Allocate(
        use.user.id, "dismiss", f"Dismiss what from {target.name}?", grades, bins, usual
    )
    return [prizes[int(place)] for place, chosen in battle.play.ask(question).items() if chosen]


def _clear(battle: Battle, area: Area, rounds: int) -> None:
    area.rounds_left = (area.rounds_left or 0) - rounds
    if area.rounds_left <= 0:
        battle.state.areas = [other for other in battle.state.areas if other is not area]
    what = "fades" if area.rounds_left > 0 else "clears"
    battle.tell("terrain", f"The {terrain_name(battle, area)} {what}.")
