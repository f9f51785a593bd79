"""What the actions that every hero has are worth now: First Aid, Defend, Assist and the rest."""

from collections.abc import Callable, Iterator
from typing import Final

from flowerpoint.kernel.decisions import Choice
from flowerpoint.paper_story.actions.skills.defend_swap_flee import swappable
from flowerpoint.paper_story.actions.skills.first_aid import (
    FIRST_AID,
    HP_PER_GRADE,
    ailments,
    skill_to_treat,
)
from flowerpoint.paper_story.actions.skills.support import POINTS_PER_GRADE
from flowerpoint.paper_story.bots.effects import AN_SP
from flowerpoint.paper_story.bots.outlook import mean_grade
from flowerpoint.paper_story.bots.supposing import change, fp_gain, sharpening
from flowerpoint.paper_story.bots.survey import IDLE, Survey
from flowerpoint.paper_story.checks.pool import pool_of
from flowerpoint.paper_story.checks.star_power import can_spend
from flowerpoint.paper_story.dice.grades import SKILLS
from flowerpoint.paper_story.state.formation import group_of, in_front
from flowerpoint.paper_story.state.model import Fighter

_SECOND_WIND: Final = 7
"""The HP that it is taken to restore."""
_BOTCH: Final = 0.5
"""First Aid can fail, and then it hurts."""
_SWAP_ROUNDS: Final = 2


def remedies(survey: Survey) -> Iterator[tuple[float, Choice]]:
    """Second Wind and First Aid."""
    battle, me = survey.battle, survey.me
    if survey.style.spends and me in survey.needy and can_spend(battle, me):
        yield survey.healing(me, _SECOND_WIND), Choice("second-wind")
    if dice := me.skills.get("heal"):
        patient = min((f for f in survey.needy if not f.ko), key=_health, default=None)
        if patient and skill_to_treat(battle, patient, {}) == "heal":
            grades = min(dice, 3) - patient.until_rest.first_aids
            yield survey.healing(patient, HP_PER_GRADE * grades) - _BOTCH, Choice(FIRST_AID)


def _health(fighter: Fighter) -> float:
    return fighter.hp / fighter.max_hp


def skill_options(survey: Survey, best: float) -> Iterator[tuple[float, Choice]]:
    """`best` is the worth of another option, which spares a look at those that cannot beat it."""
    battle, me = survey.battle, survey.me
    if me.statuses:
        ills = sum(status.level * status.turns for status in ailments(battle, me))
        yield min(ills, 3 * me.skills.get("steady", 0)) / 2, Choice("steady")
    if not any(not f.ko for f in survey.friends if f is not me):
        return
    wary = survey.style.defends and me in survey.needy and not in_front(battle.state, me)
    if wary:
        yield 2.0 * me.skills.get("guard", 0), Choice("defend")
    elif me.defending is None and (best < IDLE or me in survey.needy):
        grade = round(_grade(survey, "guard"))
        if survey.weighs("defend") and best < grade * len(survey.foes) * survey.rate:
            yield change(survey, me, defending=grade), Choice("defend")
    if best < IDLE:
        for option, worth in FOR_ANOTHER.items():
            if survey.weighs(option):
                yield max(worth(survey, friend) for friend in survey.friends), Choice(option)
        sp = POINTS_PER_GRADE * (_grade(survey, "perform") - me.until_rest.appeals)
        yield AN_SP * min(sp, me.max_sp - me.sp), Choice("appeal")


def _grade(survey: Survey, skill: str) -> float:
    return mean_grade(*pool_of(survey.battle, survey.me, skill)[:2])


def _can_be_helped(survey: Survey, friend: Fighter) -> bool:
    return friend is not survey.me and friend.rolls and not friend.ko


def _cheer(survey: Survey, friend: Fighter) -> float:
    fp = POINTS_PER_GRADE * round(_grade(survey, "cheer") - survey.me.until_rest.cheers)
    return fp_gain(survey, friend, fp) if _can_be_helped(survey, friend) else 0.0


def _assist(survey: Survey, friend: Fighter, *, cheering: bool = False) -> float:
    """What it adds to the attack of a friend whose turn is still to come."""
    me, attack = survey.me, survey.menace(friend).attack
    if friend.id in survey.battle.fight.acted or friend.this_fight.assists:
        return 0.0
    if not (_can_be_helped(survey, friend) and attack and attack.ladder.primary):
        return 0.0
    skill = max(attack.ladder.primary.skills, key=lambda name: friend.skills.get(name, 0))
    stat, dice = SKILLS[skill], me.skills.get("cheer" if cheering else skill, 0)
    skills = {**friend.skills, skill: friend.skills.get(skill, 0) + dice // 2}
    lent = me.stats.get(stat, 0) if dice and not cheering else 0
    stats = {**friend.stats, stat: friend.stats.get(stat, 0) + lent}
    return sharpening(survey, friend, skills=skills, stats=stats) if dice > 1 or lent else 0.0


def _swap(survey: Survey, friend: Fighter) -> float:
    """Only to or from the front, where a place matters most."""
    battle, me = survey.battle, survey.me
    if friend.ko or friend not in swappable(battle, me):
        return 0.0
    if in_front(battle.state, me) and in_front(battle.state, friend):
        return 0.0
    group, traded = group_of(battle.state, me), {me.id: friend.id, friend.id: me.id}
    members = [traded.get(name, name) for name in group.members]
    return change(survey, me, group, members=members) * survey.lasting(_SWAP_ROUNDS)


FOR_ANOTHER: Final[dict[str, Callable[[Survey, Fighter], float]]] = {
    "cheer:fp": _cheer,
    "assist:same": _assist,
    "assist:cheer": lambda survey, friend: _assist(survey, friend, cheering=True),
    "swap": _swap,
}
"""The options that go on to ask for a friend, each with its worth for one."""
