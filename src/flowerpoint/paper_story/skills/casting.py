"""What every spontaneous spell shares: its place on the menu, its price and its Magic check."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.checks import magic
from flowerpoint.paper_story.checks.check import check, check_fields
from flowerpoint.paper_story.effects.tags import tag_set
from flowerpoint.paper_story.skills.menu import HARDER, MAGIC_GROUP, further_grades
from flowerpoint.paper_story.state import Fighter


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
            fields=(*fields, *{box.id: box for box in boxes}.values(), HARDER),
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
    harder = further_grades(battle, caster, values)
    result = check(
        battle, caster, "magic", label=label, tags=tags, ticks=values, spell=spell, harder=harder
    )
    if not result.grade:
        fizzle(battle, caster)
    return CastSpell(result.grade, spell.pool.reach, spell.fp)


def fizzle(battle: Battle, caster: Fighter) -> None:
    battle.tell("miss", f"{caster.name}'s spell fizzles.", caster)
