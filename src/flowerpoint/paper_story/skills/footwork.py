"""Defending, swapping places and fleeing."""

from collections.abc import Iterator, Sequence
from functools import partial

from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.paper_story.battle import Battle, Spent, TurnAction
from flowerpoint.paper_story.checks.check import check, together
from flowerpoint.paper_story.checks.grades import GREAT, grade_name
from flowerpoint.paper_story.combat.conditions import is_helpless
from flowerpoint.paper_story.combat.formation import foes, group_of, members, swap_places
from flowerpoint.paper_story.combat.health import depart
from flowerpoint.paper_story.combat.targeting import pick_fighter
from flowerpoint.paper_story.effects.hooks import allowed_by
from flowerpoint.paper_story.replaceable import replaceable
from flowerpoint.paper_story.skills.menu import action_check, free_once, skill_option
from flowerpoint.paper_story.state import Fighter

_EVERYBODY = ("hero", "clone", "minion", "enemy")
_RUNNING = ("flee", "run")
_QUICK = Field("quick", "Roll Coordination to make it a free action", "tick", True)


def _offer_defend(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    if fighter.rolls:
        hint = "Guard now: each Grade blocks 1 damage this round, and adds 1 Defense."
        yield skill_option(battle, fighter, "defend", "Defend", hint, "guard", tags=("defend",))


def _defend(battle: Battle, fighter: Fighter, what: str, values: Values) -> Spent:
    battle.tell("action", f"{fighter.name} defends.", fighter)
    result = action_check(battle, fighter, "guard", "Defend", values, tags=("defend",))
    fighter.defending = max(result.grade, fighter.defending or 0)
    return "action"


@replaceable
def swaps_freely(battle: Battle, greats: Sequence[bool]) -> bool:
    return all(greats)


def _partners(battle: Battle, fighter: Fighter) -> list[Fighter]:
    group = members(battle.state, group_of(battle.state, fighter))
    return [] if fighter.carrier else [f for f in group if f is not fighter and not f.carrier]


def _offer_swap(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    yield skill_option(
        battle, fighter, "swap", "Swap places", "Great Coordination makes it a free action.",
        "coordination", tags=("swap",), fields=[_QUICK] * fighter.rolls,
        unavailable="" if _partners(battle, fighter) else "There is nobody to swap with.",
    )  # fmt: skip


def _swap(battle: Battle, fighter: Fighter, what: str, values: Values) -> Spent:
    ally = pick_fighter(battle, fighter, "Swap places with whom?", _partners(battle, fighter))
    if ally is None or not (ally.present and fighter.present):
        return "nothing"
    swap_places(battle.state, fighter, ally)
    battle.tell("action", f"{fighter.name} swaps places with {ally.name}.", fighter, ally)
    if allowed_by(battle, fighter, "free-swap"):
        return "free"
    if not (fighter.rolls and values.get(_QUICK.id, True)) or "swap" in fighter.this_turn:
        return "action"
    quickly = partial(_is_quick, battle)
    branches = {
        fighter.id: partial(quickly, fighter, values),
        ally.id: partial(quickly, ally, None),
    }
    greats = together(battle, branches)
    if swaps_freely(battle, list(greats.values())):
        return free_once(battle, fighter, "swap")
    return "action"


def _is_quick(battle: Battle, fighter: Fighter, ticks: Values | None) -> bool:
    if fighter.ko or is_helpless(fighter):
        return False
    return check(
        battle, fighter, "coordination", label="Swap", tags=("swap",), ticks=ticks, needs=GREAT,
        top=GREAT,
    ).success  # fmt: skip


def pursuers(battle: Battle, fighter: Fighter) -> int:
    """Hidden enemies are not counted, as the number is told to the player."""
    return sum(not (foe.hidden or is_helpless(foe)) for foe in foes(battle.state, fighter))


@replaceable
def grades_to_flee(battle: Battle, fighter: Fighter) -> int:
    return max(GREAT, pursuers(battle, fighter))


def _offer_flee(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    needs = grade_name(max(GREAT, pursuers(battle, fighter)))
    hint = f"Athletics. It takes {needs}." if fighter.rolls else "It leaves the fight."
    yield skill_option(
        battle, fighter, "flee", "Flee", hint, "athletics", tags=_RUNNING, manual=True
    )


def _flee(battle: Battle, fighter: Fighter, what: str, values: Values) -> Spent:
    if fighter.rolls:
        needs = grades_to_flee(battle, fighter)
        result = action_check(
            battle, fighter, "athletics", "Flee", values, tags=_RUNNING, needs=needs, top=needs
        )
        if not result.success:
            battle.tell("miss", f"{fighter.name} cannot get away.", fighter)
            return "action"
    depart(battle, fighter, "fled")
    return "action"


DEFEND = TurnAction("defend", _offer_defend, _defend)
SWAP = TurnAction("swap", _offer_swap, _swap, roles=_EVERYBODY)
FLEE = TurnAction("flee", _offer_flee, _flee, roles=_EVERYBODY)
