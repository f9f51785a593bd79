"""The checks that start an ability and keep it going."""

from collections.abc import Sequence
from dataclasses import replace

from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.paper_story.abilities.paying import ABILITIES_GROUP
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.checks.check import Result, check
from flowerpoint.paper_story.checks.grades import SKILLS
from flowerpoint.paper_story.effects.situation import Situation
from flowerpoint.paper_story.effects.trait_lines import TraitLine
from flowerpoint.paper_story.skills.menu import action_check, skill_option
from flowerpoint.paper_story.state import Fighter


def skills_in(lines: Sequence[TraitLine]) -> list[str]:
    """The skills named in a trait's brackets, as in `Mimicry (Athletics, Steady)`."""
    return [skill for skill in SKILLS if any(skill in line.tags for line in lines)]


def ability_option(
    battle: Battle, fighter: Fighter, option: Option, skill: str, tags: Sequence[str] = (),
    fields: Sequence[Field] = (),
) -> Option:  # fmt: skip
    """`option` under Abilities, with the boxes of its check."""
    boxes = skill_option(battle, fighter, option.id, "", "", skill, tags=tags, fields=fields).fields
    return replace(option, group=ABILITIES_GROUP, fields=boxes)


def trait_check(
    battle: Battle, fighter: Fighter, traits: Sequence[str], skill: str, label: str, values: Values,
    *, tags: Sequence[str], needs: int = 1, top: int | None = None,
) -> Result:  # fmt: skip
    """An action's check with one of these Personal Traits. Gear that lends one caps the Grade."""
    now = Situation(battle, fighter)
    caps = [held.source.grades or 0 for trait in traits for held in now.traits(trait)]
    cap = max(caps) if caps and all(caps) else None
    result = action_check(
        battle, fighter, skill, label, values, tags=tags, needs=needs, top=cap or top
    )
    if cap is None or result.grade <= cap:
        return result
    return result._replace(grade=cap, success=cap >= needs)


def holds_on(
    battle: Battle, fighter: Fighter, label: str, needs: int, tags: Sequence[str] = ()
) -> bool:
    """The Steady check that keeps an ability going."""
    return check(battle, fighter, "steady", label=label, tags=tags, needs=needs, top=needs).success
