"""What the skill actions share: their place on the turn's menu, their checks and their targets."""

from collections.abc import Sequence
from typing import Final

from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.paper_story.battle import Battle, Spent
from flowerpoint.paper_story.checks.check import Result, check, check_fields
from flowerpoint.paper_story.checks.grades import HIGHEST_GRADE
from flowerpoint.paper_story.combat.conditions import haste
from flowerpoint.paper_story.combat.formation import side
from flowerpoint.paper_story.state import Fighter

SKILLS_GROUP: Final = "Skills"
STARS_GROUP: Final = "Star Power"
MAGIC_GROUP: Final = "Magic"
NOBODY: Final = "There is nobody to do it for."

HARDER: Final = Field(
    "harder", "Further Grades needed", "number", 0, "Below 0 makes it easier.",
    low=-HIGHEST_GRADE, high=HIGHEST_GRADE, gm_only=True,
)  # fmt: skip


def skill_option(
    battle: Battle, fighter: Fighter, name: str, label: str, hint: str, skill: str,
    *, tags: Sequence[str] = (), unavailable: str = "", fields: Sequence[Field] = (),
    spells: bool = True, manual: bool = False,
) -> Option:  # fmt: skip
    """An option that rolls `skill`, with that check's boxes."""
    if battle.watching and fighter.rolls:
        fields = (*fields, *check_fields(battle, fighter, (skill,), tags, spells=spells), HARDER)
    return Option(
        name, label, hint, group=SKILLS_GROUP, unavailable=unavailable, manual=manual,
        fields=tuple(fields),
    )  # fmt: skip


def further_grades(battle: Battle, fighter: Fighter, values: Values) -> int:
    """What Hustle (X2) and the GM add to the needs of a check that is made as an action."""
    by_the_gm: int = values.get(HARDER.id, 0)
    return haste(battle, fighter) + by_the_gm


def action_check(
    battle: Battle, fighter: Fighter, skill: str, label: str, values: Values,
    *, tags: Sequence[str] = (), needs: int = 1, top: int | None = None, harder: int = 0,
    earns: bool = True,
) -> Result:  # fmt: skip
    harder += further_grades(battle, fighter, values)
    return check(
        battle, fighter, skill, label=label, tags=tags, ticks=values, needs=needs, top=top,
        harder=harder, earns=earns,
    )  # fmt: skip


def friends(battle: Battle, fighter: Fighter) -> list[Fighter]:
    """The others on its side who are standing."""
    return [f for f in side(battle.state, fighter.side) if f is not fighter and not f.ko]


def repeats(fighter: Fighter, what: str) -> int:
    """Count one more attempt, and return how many came before it since the last rest."""
    before = fighter.until_rest.get(what, 0)
    fighter.until_rest[what] = before + 1
    return before


def free_once(battle: Battle, fighter: Fighter, what: str) -> Spent:
    """A skill action can be free only once in a turn (X4)."""
    if battle.state.fight is None or what in fighter.this_turn:
        return "action"
    fighter.this_turn[what] = 1
    battle.tell("action", f"It is a free action for {fighter.name}.", fighter)
    return "free"
