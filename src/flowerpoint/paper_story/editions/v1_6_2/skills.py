"""The skill actions and uses of Star Power that 1.6.2 words differently."""

from collections.abc import Sequence
from dataclasses import replace

from flowerpoint.kernel.actions import Spent
from flowerpoint.kernel.decisions import Allocate, Bin
from flowerpoint.kernel.forms import Values
from flowerpoint.kernel.text import counted
from flowerpoint.paper_story.actions.skills import (
    defend_swap_flee,
    first_aid,
    improvise,
    second_wind,
    tattle,
)
from flowerpoint.paper_story.actions.skills.shared import free_once
from flowerpoint.paper_story.checks.check import Result
from flowerpoint.paper_story.dice.grades import EXCELLENT, GREAT, NICE
from flowerpoint.paper_story.schema.rulebook import Replace
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.formation import allies
from flowerpoint.paper_story.state.model import Fighter, Move
from flowerpoint.paper_story.views.enemy_sheet import TATTLES


def _grades_to_flee(battle: Battle, fighter: Fighter) -> int:
    needs = max(NICE, defend_swap_flee.pursuers(battle, fighter))
    if needs >= GREAT or not allies(battle.state, fighter):
        return max(GREAT, needs)
    question = f"Do allies cover {fighter.name}'s escape, so that less than Great will do?"
    return needs if battle.play.ruling("cover", question, default=False) else GREAT


def _botch_damage(battle: Battle, medic: Fighter, result: Result) -> int:
    return result.short


def _tattle(battle: Battle, fighter: Fighter, subjects: Sequence[Fighter], values: Values) -> Spent:
    grade = tattle.roll_to_tattle(battle, fighter, values)
    if not (grade and subjects):
        return "action"
    high = min(grade, EXCELLENT)
    bins = [Bin(foe.id, foe.name, high, TATTLES[: high + 1], foe.id) for foe in subjects]
    least_known = min(subjects, key=lambda foe: foe.tattled)
    prompt = f"Tattle on whom? Divide {counted(grade, 'Grade')}."
    notes = ("It is a free action if each share is Great.",)
    shares = battle.play.ask(
        Allocate(fighter.id, "tattle", prompt, grade, bins, {least_known.id: high}, notes=notes)
    )
    given = [(foe, shares[foe.id]) for foe in subjects if shares.get(foe.id)]
    for foe, share in given:
        tattle.learn(battle, foe, share)
    thorough = given and all(share >= GREAT for _, share in given)
    return free_once(battle, fighter, "tattle") if thorough else "action"


def _divide_recovery(battle: Battle, fighter: Fighter, faces: Sequence[int]) -> tuple[int, int]:
    total = sum(faces)
    hp = min(total, max(0, fighter.max_hp - fighter.hp))
    bins = [Bin("hp", "HP", total), Bin("fp", "FP", total)]
    default = {"hp": hp, "fp": total - hp}
    shares = battle.play.ask(
        Allocate(fighter.id, second_wind.PURPOSE, "Recover what?", total, bins, default)
    )
    return shares["hp"], shares["fp"]


def _empower_spell(battle: Battle, caster: Fighter, move: Move, spare: int) -> Move:
    """A spell starts at 1 Power, whatever the caster's, and Grades can buy more."""
    shares = {"grade": 0, "power": 0}
    if spare:
        bins = [Bin("grade", "More Grades", spare), Bin("power", "More Power", spare)]
        prompt = "Spend the spell's spare Grades."
        shares = battle.play.ask(
            Allocate(caster.id, "spell", prompt, spare, bins, {"grade": spare})
        )
    return replace(move, grade=NICE + shares["grade"], power=1 + shares["power"])


REPLACEMENTS = [
    Replace(improvise.empower_spell).by(_empower_spell),
    Replace(defend_swap_flee.grades_to_flee).by(_grades_to_flee),
    Replace(first_aid.botch_damage).by(_botch_damage),
    Replace(tattle.tattle).by(_tattle),
    Replace(second_wind.divide_recovery).by(_divide_recovery),
]
