"""Bare heroes with chosen Skills, for tests of checks and skill actions."""

from contextlib import contextmanager

from flowerpoint.kernel.forms import read_values
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.checks.grades import SKILLS, STATS
from flowerpoint.paper_story.combat.formation import join
from flowerpoint.paper_story.editions import open_rulebook
from flowerpoint.paper_story.effects.kit import Kit
from flowerpoint.paper_story.enemies.notation import read_enemy
from flowerpoint.paper_story.enemies.staging import add_enemy
from flowerpoint.paper_story.state import Fight, Fighter, State
from tests.support.scripts import scripted

OLD, NEW = "1.6.1", "1.6.2"


def hero(name="Ann", *, traits=(), **given):
    """Stats and Skills go by name. Everything else is a field of the Fighter."""
    stats = {stat: given.pop(stat, 0) for stat in STATS}
    skills = {skill: given.pop(skill) for skill in SKILLS if skill in given}
    fields = {"hp": 20, "max_hp": 20, "fp": 20, "max_fp": 20, "kit": Kit(traits=traits)} | given
    return Fighter(name.lower(), name, "heroes", "hero", stats=stats, skills=skills, **fields)


@contextmanager
def battle_of(*cast, edition=OLD, dice=(), fighting=True, **answers):
    """Heroes and enemy lines, on the first hero's turn."""
    rulebook, state = open_rulebook(edition), State()
    for each in cast:
        if isinstance(each, str):
            add_enemy(rulebook, state, read_enemy(rulebook, each))
        else:
            join(state, each)
    if fighting:
        state.fight = Fight(round=1, phase="action", turn=cast[0].id, actions=1)
    with scripted(dice, **answers) as play:
        yield Battle(rulebook, state, play)


def offered(battle, fighter, name):
    action = battle.rulebook.by_prefix[name.partition(":")[0]]
    return next((option for option in action.offer(battle, fighter) if option.id == name), None)


def act(battle, fighter, name, values=None):
    """Take a turn option as the menu offers it, and return what it used up."""
    option = offered(battle, fighter, name)
    assert not option.unavailable, option.unavailable
    prefix, _, what = name.partition(":")
    read = read_values(option.fields, values or {})
    return battle.rulebook.by_prefix[prefix].perform(battle, fighter, what, read)


def nudges(battle):
    return [decision for decision in battle.play.asked if decision.purpose == "nudge"]


def log(battle):
    return " ".join(event.text for event in battle.play.events)
