"""How an edit is offered: to the GM alone, and folded under a heading."""

from collections.abc import Callable
from typing import TypeAlias

from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.doing import Deed
from flowerpoint.paper_story.state import Fighter

_FighterRule: TypeAlias = Callable[[Battle, Values, Fighter], None]
_SceneRule: TypeAlias = Callable[[Battle, Values], None]


def fighter_edit(
    fighter: Fighter, id: str, label: str, rule: _FighterRule, *fields: Field,
    hint: str = "", group: str = "Override", interrupts: bool = False,
) -> Deed:  # fmt: skip
    """It looks its fighter up again when it runs."""
    who = fighter.id
    option = Option(id, label, hint, group=group, gm_only=True, fields=fields)
    return Deed(option, lambda battle, values: rule(battle, values, battle[who]), interrupts)


def scene_edit(
    id: str, label: str, rule: _SceneRule, *fields: Field,
    hint: str = "", group: str = "Scene", interrupts: bool = False,
) -> Deed:  # fmt: skip
    option = Option(id, label, hint, group=group, gm_only=True, fields=fields)
    return Deed(option, rule, interrupts)
