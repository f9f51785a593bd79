"""The step for a hero who starts above level 1."""

from flowerpoint.kernel.forms import Field, Values
from flowerpoint.kernel.game import BuildStep
from flowerpoint.paper_story.builder.page import Page
from flowerpoint.paper_story.roster.fields import level_up_fields, level_up_from
from flowerpoint.paper_story.roster.hero_build import HeroBuild
from flowerpoint.paper_story.roster.training import MILESTONE
from flowerpoint.paper_story.schema.character_file import LEVELS, Character, LevelUp
from flowerpoint.paper_story.schema.rulebook import Rulebook


def _show(rulebook: Rulebook, build: HeroBuild) -> BuildStep:
    character = build.character
    fields = [
        Field("level", "Level", "number", character.level, low=1, high=LEVELS),
        Field("experience", "Experience", "number", character.experience, low=0),
    ]
    for level in range(2, character.level + 1):
        level_up = (*character.level_ups[level - 2 : level - 1], LevelUp())[0]
        fields += level_up_fields(level_up, f"-{level}", f"Level {level}: ")
    about = (
        "A new hero is level 1. Each further level adds a Stat, a Skill, and a second Skill or a "
        f"Specialisation. Every {MILESTONE}th also adds 1 Power and a Technique."
    )
    return BuildStep("levels", "Level", about, fields=tuple(fields))


def _apply(rulebook: Rulebook, build: HeroBuild, values: Values, button: str) -> Character:
    levels = range(2, min(build.character.level, values["level"]) + 1)
    level_ups = [level_up_from(values, f"-{level}") for level in levels]
    if values["level"] >= build.character.level:  # A file may hold gains for levels yet to come.
        level_ups += build.character.level_ups[len(levels) :]
    while level_ups and not (level_ups[-1].skill or level_ups[-1].extra):
        level_ups.pop()
    return build.character.but(
        level=values["level"], experience=values["experience"], level_ups=level_ups
    )


PAGE = Page(_show, _apply)
