"""Clone: splitting into copies, keeping control of them, and merging again.

Every copy and the original are in the State "split". Its level is how often they have been halved
or, in an edition that replaces these rules, the Copy Level.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from flowerpoint.kernel import limits
from flowerpoint.kernel.actions import WHICH, Offer, Spent, When, Who
from flowerpoint.kernel.forms import Field, Values
from flowerpoint.kernel.names import fresh_id
from flowerpoint.paper_story.actions.eligibility import (
    HEROES_AND_COPIES,
)
from flowerpoint.paper_story.actions.personal_traits.shared import (
    ABILITIES_GROUP,
    count_turn,
    holds_on,
    trait_check,
)
from flowerpoint.paper_story.actions.skills.shared import check_boxes, free_once
from flowerpoint.paper_story.combat import states
from flowerpoint.paper_story.combat.health import depart
from flowerpoint.paper_story.combat.statuses import inflict
from flowerpoint.paper_story.dice.grades import GREAT
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.roster.belongings import BP_PER_COURAGE
from flowerpoint.paper_story.schema.entries import Badge
from flowerpoint.paper_story.schema.kit import Kit, Spell, Whole
from flowerpoint.paper_story.schema.rulebook import replaceable
from flowerpoint.paper_story.state import belongings, options
from flowerpoint.paper_story.state.battle import Battle, FighterAction
from flowerpoint.paper_story.state.formation import join, room_beside, slot_of
from flowerpoint.paper_story.state.hiding import reveal
from flowerpoint.paper_story.state.memory import Ongoing
from flowerpoint.paper_story.state.model import Fighter, PendingStatus
from flowerpoint.paper_story.state.status_queries import HOPELESS

SPLIT: Ongoing = "split"
_TAGS = ("clone", "propagate")
_TURNS_PER_CHECK = 10


def original_of(battle: Battle, fighter: Fighter) -> Fighter:
    return (
        battle.state.fighters.get(fighter.master, fighter) if fighter.role == "clone" else fighter
    )


def family(battle: Battle, fighter: Fighter) -> list[Fighter]:
    """A clone's family: the original, and then the copies under its control."""
    first = original_of(battle, fighter)
    copies = (f for f in battle.state.fighters.values() if f.role == "clone" and not f.gone)
    return [first, *(f for f in copies if f.master == first.id)]


def split_level(fighter: Fighter) -> int:
    spell = states.find(fighter, SPLIT)
    return spell.level if spell else 0


def whole_of(battle: Battle, fighter: Fighter) -> Whole:
    first = original_of(battle, fighter)
    stats, skills = tuple(first.stats.items()), tuple(first.skills.items())
    return first.kit.whole or Whole(first.max_hp, first.max_fp, stats, skills)


@replaceable
def cannot_split(battle: Battle, fighter: Fighter) -> str:
    return "There is not enough HP to split." if fighter.max_hp < 2 else ""


@replaceable
def divide(battle: Battle, fighter: Fighter, copy: Fighter, grades: int) -> None:
    """Give both halves half the maximums, Stats and Skills, and what HP and FP still fit."""
    first, level = original_of(battle, fighter), split_level(fighter) + 1
    hp_lost, fp_lost = fighter.max_hp - fighter.hp, fighter.max_fp - fighter.fp
    for each in (fighter, copy):
        _resize(battle, each, level)
        hp_lost, fp_lost = hp_lost - each.max_hp + each.hp, fp_lost - each.max_fp + each.fp
    whole, (worn, shed) = whole_of(battle, first), _badges_that_fit(battle, first)
    whole = replace(
        whole, hp_lost=whole.hp_lost + hp_lost, fp_lost=whole.fp_lost + fp_lost,
        badges=shed + whole.badges,
    )  # fmt: skip
    spare = first.kit.spare_badges + shed
    first.kit = replace(first.kit, badges=worn, spare_badges=spare, whole=whole)


def _badges_that_fit(battle: Battle, fighter: Fighter) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The Badges that a fighter's BP can keep on, and the rest."""
    found = battle.rulebook.library.of(Badge).find
    costs = {name: badge.bp if (badge := found(name)) else 0 for name in fighter.kit.badges}
    badges = tuple(sorted(fighter.kit.badges, key=lambda name: costs[name] >= 0))
    left = fighter.stats.get("courage", 0) * BP_PER_COURAGE
    for count, name in enumerate(badges):
        left -= costs[name]
        if left < 0:
            return badges[:count], badges[count:]
    return badges, ()


def _resize(battle: Battle, fighter: Fighter, level: int) -> None:
    def halved(number: int) -> int:
        return max(1, number >> level) if number > 0 else number

    whole = whole_of(battle, fighter)
    fighter.stats = {name: halved(points) for name, points in whole.stats}
    fighter.skills = {name: halved(points) for name, points in whole.skills}
    set_size(fighter, level, halved(whole.max_hp), halved(whole.max_fp))


def set_size(fighter: Fighter, level: int, max_hp: int, max_fp: int) -> None:
    fighter.max_hp, fighter.max_fp = max_hp, max_fp
    fighter.hp, fighter.fp = min(fighter.hp, max_hp), min(fighter.fp, max_fp)
    others = tuple(spell for spell in fighter.kit.spells if spell.state != SPLIT)
    split = (Spell(SPLIT, level=level),) if level else ()
    fighter.kit = replace(fighter.kit, spells=others + split)


@replaceable
def combine(battle: Battle, keeper: Fighter, other: Fighter, last: bool) -> None:
    """Merge two copies' numbers, with their losses. `last` is true when no copy is left."""
    whole = whole_of(battle, keeper)
    hp_lost = sum(f.max_hp - f.hp for f in (keeper, other)) + whole.hp_lost * last
    fp_lost = sum(f.max_fp - f.fp for f in (keeper, other)) + whole.fp_lost * last
    _resize(battle, keeper, 0 if last else max(1, min(map(split_level, (keeper, other))) - 1))
    keeper.hp = max(0 if keeper.ko else 1, min(keeper.max_hp, keeper.max_hp - hp_lost))
    keeper.fp = max(0, min(keeper.max_fp, keeper.max_fp - fp_lost))


@replaceable
def split_fields(battle: Battle, fighter: Fighter) -> tuple[Field, ...]:
    """The fields of a split: none, as the one who splits keeps every Item."""
    return ()


def _copies(battle: Battle, fighter: Fighter) -> bool:
    return any(
        "copies" in ln.tags or not ln.of for ln in queries.trait_lines(battle, fighter, "clone")
    )


def _offer(battle: Battle, fighter: Fighter) -> Iterator[Offer]:
    if not (_copies(battle, fighter) or split_level(fighter)):
        return
    boxes = check_boxes(battle, fighter, "steady", _TAGS)
    crowded = room_beside(battle.state, fighter, options.option(battle, "group-limit")) < 1
    why_not = "There is no room for another copy." if crowded else cannot_split(battle, fighter)
    fields = (*split_fields(battle, fighter), *boxes)
    yield Offer(fields=fields, unavailable=why_not, label="Split in two", which="split")
    for other in family(battle, fighter):
        if other is not fighter and other.present:
            yield Offer(fields=boxes, label=f"Merge with {other.name}", which=other.id)


def _perform(battle: Battle, fighter: Fighter, values: Values) -> Spent:
    result = trait_check(battle, fighter, ("clone",), "steady", "Clone", values, tags=_TAGS)
    if not result.success:
        return "action"
    if values[WHICH] == "split":
        other = _split(battle, fighter, result.grade, values)
    elif found := [f for f in family(battle, fighter) if f.id == values[WHICH]]:
        pair = (found[0], fighter) if found[0].role != "clone" else (fighter, found[0])
        _merge(battle, *pair)
        other = pair[0]
    else:
        return "action"
    spent = free_once(battle, fighter, "clone") if result.grade >= GREAT else "action"
    # Unless it was free, the other one loses its action too.
    if spent == "action" and (fight := battle.state.fight) and other.id not in fight.acted:
        fight.acted.append(other.id)
    return "action" if fighter.gone else spent


def _split(battle: Battle, fighter: Fighter, grades: int, values: Values) -> Fighter:
    reveal(battle, fighter)
    state, first = battle.state, original_of(battle, fighter)
    first.kit = replace(first.kit, whole=whole_of(battle, first))
    first.this_fight.copies_made += 1
    suffix = f" copy {first.this_fight.copies_made}"
    name = first.name[: limits.NAME - len(suffix)] + suffix
    kit = fighter.kit
    copy = Fighter(
        fresh_id(name, state.fighters), name, fighter.side, "clone", fighter.look,
        hp=fighter.hp, fp=fighter.fp, max_sp=fighter.max_sp, level=fighter.level,
        power=fighter.power, defense=fighter.defense, stats=dict(fighter.stats),
        skills=dict(fighter.skills), specialisations=fighter.specialisations, moves=fighter.moves,
        kit=Kit(kit.traits, kit.species, kit.subspecies), height=fighter.height, master=first.id,
    )  # fmt: skip
    group, slot = slot_of(state, fighter)
    join(state, copy, group, slot + 1)
    _hand_over(battle, fighter, copy, values)
    divide(battle, fighter, copy, grades)
    battle.tell("action", f"{fighter.name} splits in two.", fighter, copy)
    return copy


def _hand_over(battle: Battle, fighter: Fighter, copy: Fighter, values: Values) -> None:
    """Give the copy the Items and Badges that were chosen in `split_fields`."""
    library, kit = battle.rulebook.library, fighter.kit
    things = zip(belongings.thing_options(library, kit.inventory), kit.inventory, strict=True)
    for carried in [each for option, each in things if option.id in values.get("share", ())]:
        belongings.take(fighter, carried)
        belongings.give(copy, carried)
    if handed := values.get("badges"):
        badges = zip(belongings.badge_options(library, kit.badges), kit.badges, strict=True)
        worn = [(option.id in handed, badge) for option, badge in badges]
        fighter.kit = replace(fighter.kit, badges=tuple(b for given, b in worn if not given))
        copy.kit = replace(copy.kit, badges=tuple(b for given, b in worn if given))


def _merge(battle: Battle, keeper: Fighter, other: Fighter) -> None:
    depart(battle, other, f"merges with {keeper.name}")
    last = len(family(battle, keeper)) == 1
    combine(battle, keeper, other, last)
    keeper.sp, keeper.coins = min(keeper.max_sp, keeper.sp + other.sp), keeper.coins + other.coins
    _take_back(keeper, other)
    if last:
        _make_whole(battle, keeper)


def _take_back(keeper: Fighter, copy: Fighter) -> None:
    own, lent = keeper.kit, copy.kit
    keeper.kit = replace(
        own,
        inventory=own.inventory + lent.inventory,
        badges=own.badges + lent.badges,
        spare_badges=own.spare_badges + lent.spare_badges,
    )
    copy.kit = replace(lent, inventory=(), badges=(), spare_badges=())


def _make_whole(battle: Battle, fighter: Fighter) -> None:
    whole = whole_of(battle, fighter)
    _resize(battle, fighter, 0)
    kit = fighter.kit
    spare = Counter(kit.spare_badges)
    worn = kit.badges + tuple((spare & Counter(whole.badges)).elements())
    left = tuple((spare - Counter(whole.badges)).elements())
    fighter.kit = replace(kit, badges=worn, spare_badges=left, whole=None)
    fighter.this_fight.ongoing_turns.pop(SPLIT, None)


def gather(battle: Battle, fighter: Fighter) -> None:
    """Merge all the copies with their original, as a scene ends."""
    for copy in family(battle, fighter)[1:]:
        _merge(battle, fighter, copy)
    if fighter.kit.whole:
        _make_whole(battle, fighter)


@replaceable
def strain_of_time(battle: Battle, first: Fighter) -> None:
    """Test control every ten turns, by a harder Steady check with the original's own numbers."""
    needs, rest = divmod(count_turn(first, SPLIT), _TURNS_PER_CHECK)
    if rest or len(family(battle, first)) == 1:
        return
    whole, halved = whole_of(battle, first), (first.stats, first.skills)
    first.stats, first.skills = dict(whole.stats), dict(whole.skills)
    try:
        kept = keeps_control(battle, first, needs)
    finally:
        first.stats, first.skills = halved
    if not kept:
        lose_control(battle, first, hostile=True)


@replaceable
def strain_of_damage(battle: Battle, fighter: Fighter, damage: int) -> None:
    """Test control after damage, which in 1.6.1 does not shake the copies."""


def keeps_control(battle: Battle, first: Fighter, needs: int) -> bool:
    return holds_on(battle, first, "Control the copies", needs, _TAGS)


def lose_control(battle: Battle, first: Fighter, *, hostile: bool) -> None:
    """Set the copies loose, and leave the original diminished. `hostile` is the GM's default."""
    battle.tell("status", f"{first.name} loses control of the copies!", target=first)
    inflict(battle, first, [PendingStatus("stunned", HOPELESS)], steady=False, immunity=False)
    question = f"Do {first.name}'s copies turn hostile? If not, they run away."
    turned = battle.state.fight and battle.play.ruling("clones", question, default=hostile)
    for copy in family(battle, first)[1:]:
        _take_back(first, copy)
        copy.kit = replace(copy.kit, spells=())
        if turned:
            copy.role, copy.master, copy.grade, copy.sp = "enemy", "", 1, 0
            copy.side = "enemies" if first.side == "heroes" else "heroes"
            join(battle.state, copy)
        else:
            depart(battle, copy, "runs away")


CLONE = FighterAction(
    "clone", "Clone", _perform, Who.OWNER, When.TURN_OR_BETWEEN,
    only_if=HEROES_AND_COPIES, group=ABILITIES_GROUP, offers=_offer,
    hint="Steady. On a Great it is a free action.",
)  # fmt: skip
