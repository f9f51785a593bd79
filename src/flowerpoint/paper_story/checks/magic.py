"""Paying for the dice of a spontaneous spell (skills_in_detail.md, Magic)."""

from typing import NamedTuple

from flowerpoint.kernel.forms import Field, Values
from flowerpoint.paper_story.checks.stats import boxes_for, stat_of, ticked
from flowerpoint.paper_story.dice.grades import HIGHEST_GRADE
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.modifiers.situation import rules_of
from flowerpoint.paper_story.schema.rulebook import replaceable
from flowerpoint.paper_story.schema.tags import NO_TAGS
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import Fighter
from flowerpoint.paper_story.state.status_queries import shift

SIZE = "magic-dice"
_EFFICIENT, _DEVOTED = "magic-efficient", "magic-off-theme"


class Unlocked(NamedTuple):
    payments: int
    dice: int
    spirit: int
    reach: int
    """How many turns an Enchantment or Curse lasts, and how many traits a Technique may have."""


class Casting(NamedTuple):
    pool: Unlocked
    fp: int
    specialised: bool


@replaceable
def unlock(battle: Battle, caster: Fighter, trained: int, payments: int | None) -> Unlocked:
    """What so many payments buy; None buys all. `trained` counts Skill and Specialisations."""
    most = trained + shift(caster, "magic")
    dice = most if payments is None else min(payments, most)
    return Unlocked(max(1, dice), dice, stat_of(battle, caster, "spirit"), max(1, dice))


def casting(battle: Battle, caster: Fighter, ticks: Values, tags: frozenset[str]) -> Casting:
    """The spell that the boxes of `casting_fields` describe, and its price."""
    boxes = boxes_for(caster, "magic", tags)
    specialised = len(ticked(boxes, ticks)) if boxes else 0
    trained = caster.skills.get("magic", 0) + specialised
    pool = unlock(battle, caster, trained, ticks.get(SIZE) or None)
    held = rules_of(battle, caster).traits
    efficient = ticks.get(_EFFICIENT, "efficient" in held and _is_efficient(battle, caster, tags))
    fp = pool.payments * (1 if efficient else 2 if specialised else 3)
    if ticks.get(_DEVOTED, "devotion" in held and _off_theme(battle, caster, tags)):
        fp *= 2
    return Casting(pool, queries.fp_cost(battle, caster, fp), specialised > 0)


def cannot_pay(battle: Battle, caster: Fighter, fp: int) -> str:
    if cause := queries.forbidden_by(battle, caster, "spend"):
        return f"{cause} forbids spending FP."
    return f"It takes {fp} FP, and {caster.name} has {caster.fp}." if fp > caster.fp else ""


def pay(battle: Battle, caster: Fighter, spell: Casting) -> bool:
    if reason := cannot_pay(battle, caster, spell.fp):
        battle.tell("refused", f"The spell is not cast. {reason}", caster)
        return False
    caster.fp -= spell.fp
    battle.play.tally("spent", caster.id, spell.fp, "FP")
    battle.tell("spend", f"{caster.name} spends {spell.fp} FP on a spell.", caster)
    return True


def knows_magic(fighter: Fighter) -> bool:
    return fighter.skills.get("magic", 0) > 0 or bool(boxes_for(fighter, "magic", NO_TAGS))


def casting_fields(battle: Battle, caster: Fighter, tags: frozenset[str]) -> list[Field]:
    hint = "3 FP each; 2 with a Specialisation, 1 if Efficient. 0 is the whole pool."
    fields = [
        Field(
            SIZE, "Magic dice to pay for", "number", 0, hint, low=0, high=HIGHEST_GRADE, dice=True
        )
    ]
    fields += [
        Field(box.id, box.label, "tick", box.suggested, "+1d6")
        for box in boxes_for(caster, "magic", tags)
    ]
    if queries.has(battle, caster, "efficient"):
        suited = _is_efficient(battle, caster, tags)
        fields.append(Field(_EFFICIENT, "Efficient applies", "tick", suited, "1 FP a die"))
    if queries.has(battle, caster, "devotion"):
        astray = _off_theme(battle, caster, tags)
        fields.append(Field(_DEVOTED, "It is outside my Devotion", "tick", astray, "Twice the FP"))
    return fields


def _is_efficient(battle: Battle, caster: Fighter, tags: frozenset[str]) -> bool:
    lines = queries.trait_lines(battle, caster, "efficient")
    return any(not line.of or not line.tags.isdisjoint(tags | {"magic"}) for line in lines)


def _off_theme(battle: Battle, caster: Fighter, tags: frozenset[str]) -> bool:
    themes = queries.devotions(battle, caster)
    return bool(themes) and all(theme and theme.isdisjoint(tags | {"magic"}) for theme in themes)
