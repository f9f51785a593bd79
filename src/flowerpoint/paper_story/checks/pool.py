"""The dice of a check and where they come from: Skill, Specialisations, rules and Magic."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import Final, NamedTuple

from flowerpoint.kernel.events import Part
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.paper_story.checks import magic
from flowerpoint.paper_story.checks.stats import (
    Box,
    Training,
    boxes_among,
    boxes_for,
    stat_of,
    ticked,
    training_of,
)
from flowerpoint.paper_story.dice.grades import SKILLS
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.modifiers.situation import rules_of
from flowerpoint.paper_story.schema.tags import tag_set
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.memory import Assist
from flowerpoint.paper_story.state.model import Fighter
from flowerpoint.paper_story.state.status_queries import dice_shift

NO_TICKS: Final[Values] = MappingProxyType({})
STYLISH: Final = "stylish"
_STAT: Final = "/stat"
"""Ends the key of a helper's Stat in the record of help."""
_MAGIC: Final = "magic"
_HASHABLE: Final = frozenset, tuple
_USES_OF_MAGIC: Final = (
    Option("enhance", "Enhance it", "Adds half of the Magic dice, and Spirit."),
    Option("substitute", "Use Magic instead", "Replaces the whole pool."),
)


class Pool(NamedTuple):
    dice: int
    stat: int
    parts: tuple[Part, ...]
    tags: frozenset[str]
    """All that rules may test of this check."""
    unticked: tuple[Box, ...] = ()


@lru_cache(maxsize=4096)
def _tags_of(skill: str, tags: tuple[str, ...] | frozenset[str]) -> frozenset[str]:
    return tag_set((skill, *tags))


def check_tags(skill: str, tags: Iterable[str]) -> frozenset[str]:
    return _tags_of(skill, tags if isinstance(tags, _HASHABLE) else tuple(tags))


def pool_of(
    battle: Battle,
    fighter: Fighter,
    skill: str,
    tags: Iterable[str] = (),
    ticks: Values = NO_TICKS,
    against: Fighter | None = None,
) -> Pool:
    """What a fighter would roll alone. It changes nothing."""
    if not isinstance(tags, _HASHABLE):
        tags = tuple(tags)
    chosen = None
    if ticks:
        chosen = tuple(ticked(boxes_for(fighter, skill, check_tags(skill, tags)), ticks))
    pool = trained_pool(training_of(fighter), skill, tags, chosen)
    # Usually no content touches the dice or the Stat, and the cached pool is the whole of it.
    own = rules_of(battle, fighter).changes
    if fighter.statuses or (against and rules_of(battle, against).against):
        return _modified(battle, fighter, skill, pool, ticks, against)
    if own and (SKILLS[skill] in own or "nudges" in own):
        return _modified(battle, fighter, skill, pool, ticks, against)
    if "dice" in own and (dice := queries.bonus(battle, fighter, "dice", pool.tags, None, ticks)):
        return with_dice(pool, dice)
    return pool


def _modified(
    battle: Battle, fighter: Fighter, skill: str, pool: Pool, ticks: Values, against: Fighter | None
) -> Pool:
    """A pool with what Statuses and rules make of its dice and its Stat."""
    tags = pool.tags
    stat = stat_of(battle, fighter, SKILLS[skill], tags)
    for part in queries.bonus(battle, fighter, "nudges", tags, against, ticks):
        stat += part.amount
    dice = dice_shift(fighter, skill, *tags) if fighter.statuses else []
    dice += queries.bonus(battle, fighter, "dice", tags, against, ticks)
    return with_dice(pool, dice, max(0, stat) - pool.stat) if dice or stat != pool.stat else pool


def best_skill(
    battle: Battle, fighter: Fighter, skills: Sequence[str], tags: Collection[str] = ()
) -> str:
    """The one with the most dice, and then the most points."""
    best, most = skills[0], None
    for skill in skills if len(skills) > 1 and fighter.rolls else ():
        size = pool_of(battle, fighter, skill, tags)[:2]
        if most is None or size > most:
            best, most = skill, size
    return best


@lru_cache(maxsize=4096)
def trained_pool(
    training: Training, skill: str, tags: tuple[str, ...] | frozenset[str],
    chosen: tuple[Box, ...] | None = None,
) -> Pool:  # fmt: skip
    """The Skill, and the Specialisations that are chosen or else those that suit the check."""
    all_tags = check_tags(skill, tags)
    dice, stat = training.points.get(skill, 0), training.points.get(SKILLS[skill], 0)
    boxes = boxes_among(training, skill, all_tags)
    used = ticked(boxes, NO_TICKS) if chosen is None else chosen
    return Pool(
        dice + len(used),
        stat,
        (Part(skill.title(), dice), *(Part(box.label, 1) for box in used)),
        all_tags | {"specialised"} if used else all_tags,
        tuple(box for box in boxes if box not in used),
    )


def with_dice(pool: Pool, parts: Sequence[Part], stat: int = 0) -> Pool:
    dice = pool.dice + sum(part.amount for part in parts)
    return Pool(dice, pool.stat + stat, (*pool.parts, *parts), pool.tags, pool.unticked)


def spell_pool(
    battle: Battle, caster: Fighter, spell: magic.Casting, tags: Iterable[str], ticks: Values
) -> Pool:
    """The dice that were paid for, and the situational ones that come free."""
    all_tags = check_tags(_MAGIC, (*tags, "spell", *["specialised"] * spell.specialised))
    parts = [*queries.bonus(battle, caster, "dice", all_tags, None, ticks)]
    if caster.statuses:
        parts += [part for part in dice_shift(caster, _MAGIC) if part.label == "Disoriented"]
    paid = Pool(spell.pool.dice, spell.pool.spirit, (Part("Magic", spell.pool.dice),), all_tags)
    return with_dice(paid, parts) if parts else paid


def declared_pool(
    battle: Battle, fighter: Fighter, skill: str, tags: Iterable[str], ticks: Values,
    against: Fighter | None, spell: magic.Casting | None,
) -> Pool:  # fmt: skip
    """The pool with any Magic and Stylish Move that was ticked. It pays for them."""
    if spell and not ticks.get(STYLISH):
        return spell_pool(battle, fighter, spell, tags, ticks)
    pool = pool_of(battle, fighter, skill, tags, ticks, against)
    specialised = ticked(boxes_for(fighter, skill, pool.tags), ticks)
    trained = fighter.skills.get(skill, 0) + len(specialised)
    use = ticks.get(_MAGIC) if spell is None and skill != _MAGIC else None
    if use == "substitute" or (use == "enhance" and pool.dice > 0):
        cast = magic.casting(battle, fighter, ticks, pool.tags)
        if (paid := magic.pay(battle, fighter, cast)) and use == "enhance":
            added = spell_pool(battle, fighter, cast, tags, ticks)
            pool = with_dice(pool, [Part("Magic", max(0, added.dice) // 2)], added.stat)
        elif paid:
            spell = cast
    if spell is not None:
        pool, trained = spell_pool(battle, fighter, spell, tags, ticks), spell.pool.dice
    if ticks.get(STYLISH) and _may_show_off(battle, fighter, skill):
        if battle.state.fight:
            fighter.note_this_round(stylish=True)
        pool = pool_of(battle, fighter, "perform", (*tags, STYLISH), ticks, against)
        if (excess := fighter.skills.get("perform", 0) - trained) > 0:
            pool = with_dice(pool, [Part(f"limited by {skill.title()}", -excess)])
    return pool


def _may_show_off(battle: Battle, fighter: Fighter, skill: str) -> bool:
    return skill != "perform" and not (battle.state.fight and fighter.this_round.stylish)


def check_fields(
    battle: Battle,
    fighter: Fighter,
    skills: Sequence[str],
    tags: Iterable[str] = (),
    *,
    spells: bool = True,
) -> list[Field]:
    """The boxes that ride on the choice before a check. Their values are its `ticks`."""
    if not fighter.rolls or not skills:
        return []
    tags = tuple(tags)
    fields: list[Field] = []
    for skill in skills:
        all_tags = check_tags(skill, tags)
        boxes = boxes_for(fighter, skill, all_tags)
        fields += [Field(box.id, box.label, "tick", box.suggested, "+1d6") for box in boxes]
        fields += queries.tick_fields(battle, fighter, all_tags)
    if "perform" not in skills and _performs(fighter):
        hint = "Once a round: roll Perform, need one more Grade, and earn more SP."
        fields.append(Field(STYLISH, "Stylish Move", "tick", False, hint))
    if spells and _MAGIC not in skills and magic.knows_magic(fighter):
        fields.append(Field(_MAGIC, "Spontaneous Magic", "choice", options=_USES_OF_MAGIC))
        fields += magic.casting_fields(battle, fighter, check_tags(skills[0], tags))
    return list({field.id: field for field in fields}.values())


def _performs(fighter: Fighter) -> bool:
    return fighter.skills.get("perform", 0) > 0 or bool(boxes_for(fighter, "perform", frozenset()))


def offer_help(friend: Fighter, assist: Assist) -> None:
    """Assist the friend's next check, in place of any earlier help from the same helper."""
    others = [each for each in friend.this_fight.assists if each.helper != assist.helper]
    friend.this_fight.assists = (*others, assist)


def helpers_of(battle: Battle, fighter: Fighter) -> list[Fighter]:
    ids = (assist.helper for assist in fighter.this_fight.assists)
    return [battle[name] for name in ids if name in battle.state.fighters]


def with_help(battle: Battle, fighter: Fighter, skill: str, pool: Pool) -> Pool:
    """Take up the assists that are waiting: half of each friend's dice, and their Stat."""
    assists, fighter.this_fight.assists = fighter.this_fight.assists, ()
    given = battle.play.help_given(fighter.id, more=bool(assists))
    for assist in assists:
        how, dice, stat = assist.how, assist.dice, assist.spirit
        helper = battle.state.fighters.get(assist.helper)
        if helper is None or not helper.standing:
            continue
        if how != "magic":
            own = pool_of(battle, helper, "cheer" if how == "cheer" else skill, pool.tags)
            dice, stat = own.dice, 0 if how == "cheer" else own.stat
        if dice > 0:
            given[helper.id], given[f"{helper.id}{_STAT}"] = dice // 2, stat
    for id in (id for id in given if not id.endswith(_STAT)):  # Also of those who have since left.
        name = battle[id].name if id in battle.state.fighters else "a friend"
        pool = with_dice(pool, [Part(f"from {name}", given[id])], given[f"{id}{_STAT}"])
    return pool
