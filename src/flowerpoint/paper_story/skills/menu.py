"""What the skill actions share: their place on the turn's menu, their checks and their targets."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.paper_story.battle import Battle, Spent
from flowerpoint.paper_story.checks import magic
from flowerpoint.paper_story.checks.check import Result, check, check_fields
from flowerpoint.paper_story.checks.grades import HIGHEST_GRADE
from flowerpoint.paper_story.combat.conditions import haste
from flowerpoint.paper_story.combat.formation import side
from flowerpoint.paper_story.effects.tags import tag_set
from flowerpoint.paper_story.state import Fighter

SKILLS_GROUP: Final = "Skills"
STARS_GROUP: Final = "Star Power"
MAGIC_GROUP: Final = "Magic"
NOBODY: Final = "There is nobody to do it for."

_HARDER: Final = Field(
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
        fields = (*fields, *check_fields(battle, fighter, (skill,), tags, spells=spells), _HARDER)
    return Option(
        name, label, hint, group=SKILLS_GROUP, unavailable=unavailable, manual=manual,
        fields=tuple(fields),
    )  # fmt: skip


def action_check(
    battle: Battle, fighter: Fighter, skill: str, label: str, values: Values,
    *, tags: Sequence[str] = (), needs: int = 1, top: int | None = None, harder: int = 0,
    earns: bool = True,
) -> Result:  # fmt: skip
    """A check made as an action, so that Hustle makes it harder (X2)."""
    harder += haste(battle, fighter) + values.get(_HARDER.id, 0)
    return check(
        battle, fighter, skill, label=label, tags=tags, ticks=values, needs=needs, top=top,
        harder=harder, earns=earns,
    )  # fmt: skip


def spell_option(
    battle: Battle, caster: Fighter, name: str, label: str, hint: str, *fields: Field,
    tags: Sequence[str] = (),
) -> Iterator[Option]:  # fmt: skip
    """A kind of spontaneous spell, for those who have any Magic."""
    if magic.knows_magic(caster):
        boxes = magic.casting_fields(battle, caster, tag_set(tags))
        boxes += check_fields(battle, caster, ("magic",), tags)
        yield Option(
            name, label, hint, group=MAGIC_GROUP, manual=True,
            unavailable=magic.cannot_pay(battle, caster, 1),
            fields=(*fields, *{box.id: box for box in boxes}.values(), _HARDER),
        )  # fmt: skip


class CastSpell(NamedTuple):
    grade: int
    reach: int
    """The turns that it lasts, and the traits that it may have, before any Grade is spent."""
    fp: int


def cast_spell(
    battle: Battle, caster: Fighter, label: str, values: Values, tags: Sequence[str] = ()
) -> CastSpell | None:
    """Pay for the dice and roll them. None if they cannot be paid for."""
    spell = magic.casting(battle, caster, values, tag_set(tags))
    if not magic.pay(battle, caster, spell):
        return None
    harder = haste(battle, caster) + values.get(_HARDER.id, 0)
    result = check(
        battle, caster, "magic", label=label, tags=tags, ticks=values, spell=spell, harder=harder
    )
    if not result.grade:
        fizzle(battle, caster)
    return CastSpell(result.grade, spell.pool.reach, spell.fp)


def fizzle(battle: Battle, caster: Fighter) -> None:
    battle.tell("miss", f"{caster.name}'s spell fizzles.", caster)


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
