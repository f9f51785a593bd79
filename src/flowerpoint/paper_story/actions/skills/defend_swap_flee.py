"""Defending, swapping places, rejoining after a Divider, and fleeing."""

from collections.abc import Iterator
from functools import partial

from flowerpoint.kernel.actions import Offer, Spent, When, Who
from flowerpoint.kernel.forms import Field, Values
from flowerpoint.paper_story.actions.eligibility import (
    ANYBODY,
    SKILLED,
)
from flowerpoint.paper_story.actions.skills.shared import (
    SKILLS_GROUP,
    action_check,
    check_boxes,
    free_once,
)
from flowerpoint.paper_story.checks.check import check, together
from flowerpoint.paper_story.combat.health import depart
from flowerpoint.paper_story.dice.grades import GREAT, grade_name
from flowerpoint.paper_story.modifiers.queries import allowed_by
from flowerpoint.paper_story.schema.rulebook import replaceable
from flowerpoint.paper_story.state.battle import Battle, FighterAction
from flowerpoint.paper_story.state.formation import foes, group_of, members, rejoin, swap_places
from flowerpoint.paper_story.state.model import Fighter
from flowerpoint.paper_story.state.status_queries import is_helpless
from flowerpoint.paper_story.state.targeting import pick_fighter

_RUNNING = ("flee", "run")
_QUICK = Field("quick", "Roll Coordination to make it a free action", "tick", True)


def _offer_defend(battle: Battle, fighter: Fighter) -> Iterator[Offer]:
    if fighter.rolls:
        yield Offer(fields=check_boxes(battle, fighter, "guard", ("defend",)))


def _defend(battle: Battle, fighter: Fighter, values: Values) -> Spent:
    battle.tell("action", f"{fighter.name} defends.", fighter)
    result = action_check(battle, fighter, "guard", "Defend", values, tags=("defend",))
    fighter.defending = max(result.grade, fighter.defending or 0)
    return "action"


def swappable(battle: Battle, fighter: Fighter) -> list[Fighter]:
    group = members(battle.state, group_of(battle.state, fighter))
    return [] if fighter.carrier else [f for f in group if f is not fighter and not f.carrier]


def _offer_swap(battle: Battle, fighter: Fighter) -> Iterator[Offer]:
    fields = (*[_QUICK] * fighter.rolls, *check_boxes(battle, fighter, "coordination", ("swap",)))
    alone = "" if swappable(battle, fighter) else "There is nobody to swap with."
    yield Offer(fields=fields, unavailable=alone)


def _swap(battle: Battle, fighter: Fighter, values: Values) -> Spent:
    ally = pick_fighter(
        battle, fighter, "Swap places with whom?", swappable(battle, fighter), about="swap"
    )
    if ally is None or not (ally.present and fighter.present):
        return "nothing"
    swap_places(battle.state, fighter, ally)
    battle.tell("action", f"{fighter.name} swaps places with {ally.name}.", fighter, ally)
    if allowed_by(battle, fighter, "free-swap"):
        return "free"
    was_free = "swap" in fighter.this_turn.free_actions
    if was_free or not (fighter.rolls and values.get(_QUICK.id, True)):
        return "action"
    greats = roll_in_step(battle, fighter, ally, "swap", values)
    if any(greats) if battle.constants.one_great_swaps_freely else all(greats):
        return free_once(battle, fighter, "swap")
    return "action"


def roll_in_step(
    battle: Battle, fighter: Fighter, partner: Fighter, what: str, values: Values
) -> list[bool]:
    """Both roll Coordination at once, to make a move free. Says who has the Great that it takes."""

    def is_great(who: Fighter, ticks: Values | None) -> bool:
        return not (who.ko or is_helpless(who)) and check(
            battle, who, "coordination", label=what.title(), tags=(what,), ticks=ticks,
            needs=GREAT, top=GREAT,
        ).success  # fmt: skip

    rolls = {
        fighter.id: partial(is_great, fighter, values),
        partner.id: partial(is_great, partner, None),
    }
    return list(together(battle, rolls).values())


def _offer_rejoin(battle: Battle, fighter: Fighter) -> Iterator[Offer]:
    if group_of(battle.state, fighter).rounds_left is not None:
        yield Offer()


def _rejoin(battle: Battle, fighter: Fighter, values: Values) -> Spent:
    question = f"Can {fighter.name} reasonably find a way back to the group?"
    if not battle.play.ruling("rejoin", question, default=False):
        battle.tell("refused", f"{fighter.name} sees no way back yet.", fighter)
        return "nothing"
    if (group := group_of(battle.state, fighter)).rounds_left is not None:
        battle.tell("move", f"{fighter.name} finds a way back to the group.", fighter)
        rejoin(battle.state, group)
    return "action"


def pursuers(battle: Battle, fighter: Fighter) -> int:
    """How many foes could give chase. The hidden are left out, as the player is told the number."""
    others = foes(battle.state, fighter)
    return sum(not (foe.hidden or foe.is_object or is_helpless(foe)) for foe in others)


def _unaided(battle: Battle, fighter: Fighter) -> int:
    return max(GREAT, pursuers(battle, fighter))


@replaceable
def grades_to_flee(battle: Battle, fighter: Fighter) -> int:
    return _unaided(battle, fighter)


def _offer_flee(battle: Battle, fighter: Fighter) -> Iterator[Offer]:
    needs = grade_name(_unaided(battle, fighter))
    hint = f"Athletics. It takes {needs}." if fighter.rolls else "It leaves the fight."
    yield Offer(hint, check_boxes(battle, fighter, "athletics", _RUNNING))


def _flee(battle: Battle, fighter: Fighter, values: Values) -> Spent:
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


FOOTWORK = (
    FighterAction("defend", "Defend", _defend, Who.OWNER, When.TURN,
                  only_if=SKILLED, group=SKILLS_GROUP, offers=_offer_defend,
                  hint="Guard now: each Grade blocks 1 damage this round, and adds 1 Defense."),
    FighterAction("swap", "Swap places", _swap, Who.OWNER, When.TURN,
                  only_if=ANYBODY, group=SKILLS_GROUP, offers=_offer_swap,
                  hint="Great Coordination makes it a free action."),
    FighterAction("rejoin", "Rejoin the group", _rejoin, Who.OWNER, When.TURN,
                  only_if=ANYBODY, group="Footwork", offers=_offer_rejoin, manual=True,
                  hint="Ends the Divider early, if the GM agrees that there is a way back."),
    FighterAction("flee", "Flee", _flee, Who.OWNER, When.TURN,
                  only_if=ANYBODY, group=SKILLS_GROUP, offers=_offer_flee, manual=True),
)  # fmt: skip
