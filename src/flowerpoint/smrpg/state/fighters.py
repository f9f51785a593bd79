"""Putting fighters into the state, and changing their files."""

from flowerpoint.kernel import limits
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.enemy_names import hidden_id
from flowerpoint.kernel.errors import RefusedError
from flowerpoint.kernel.game import rested
from flowerpoint.kernel.names import fresh_id
from flowerpoint.kernel.views import Side
from flowerpoint.smrpg.builds.compiler import build_of
from flowerpoint.smrpg.builds.fighter_build import Gauge
from flowerpoint.smrpg.builds.kit import named_bag
from flowerpoint.smrpg.builds.sums import total
from flowerpoint.smrpg.schema.character_file import (
    Raised,
    read_character,
    with_belongings,
    with_gains,
    with_homemade,
)
from flowerpoint.smrpg.schema.entries import Perk
from flowerpoint.smrpg.schema.rulebook import Rulebook
from flowerpoint.smrpg.state.condition import condition_of, put_in_condition
from flowerpoint.smrpg.state.model import HOME, Fighter, State

_NAMELESS = "Nameless hero"
_GM_PERK = "Tuned by the GM"


def enlist(
    rules: Rulebook, state: State, file: Doc, side: Side, name: str = "", *, hidden: bool = False
) -> Fighter:
    """Add a fighter in the condition that its file gives, in its side's first engagement."""
    limits.at_most(len(state.on_stage()) + 1, limits.FIGHTERS, "fighters")
    condition = read_character(file).condition if "condition" in file else None
    file = rested(file)
    build = build_of(rules, file)
    name = name or file.get("name") or _NAMELESS
    id = hidden_id(name, repr(file), state.fighters) if hidden else fresh_id(name, state.fighters)
    fighter = Fighter(build, id, name, side, file, build.max_hp, build.max_fp, HOME[side])
    fighter.hidden = hidden
    _unpack(fighter)
    if condition:
        put_in_condition(state, fighter, condition)
    state.fighters[id] = fighter
    return fighter


def with_coins_kept(rules: Rulebook, file: Doc) -> Doc:
    """Starting coins follow the race. A homebrew one's are written down, as its pack may go."""
    kit = build_of(rules, file).kit
    if kit and kit.race and rules.library.is_homebrew(kit.race):
        return kit.with_coins(file, kit.coins)
    return file


def refile(fighter: Fighter, file: Doc, *, grow: bool = False) -> None:
    """Give `fighter` a new file. With `grow`, HP and FP rise with their maximums (PR-2)."""
    old, new = fighter.build, build_of(fighter.build.rules, file)
    fighter.file, fighter.build = file, new
    if grow:
        fighter.hp += max(0, new.max_hp - old.max_hp) if fighter.hp else 0
        fighter.fp += max(0, new.max_fp - old.max_fp)
    fighter.hp, fighter.fp = min(fighter.hp, new.max_hp), min(fighter.fp, new.max_fp)


def raise_stats(fighter: Fighter, changes: dict[str, int], field: Raised = "gains") -> None:
    """Change sheet stats for good, by the rules or as the GM's `adjustments`."""
    build = fighter.build
    if build.kit:
        refile(fighter, with_gains(fighter.file, changes, field), grow=True)
        return
    raised = {s: max(1, min(limits.DICE, build.stats[s] + n)) for s, n in changes.items() if n}
    refile(fighter, fighter.file | {"stats": fighter.file.get("stats", {}) | raised}, grow=True)


def set_maximum(fighter: Fighter, what: Gauge, most: int) -> None:
    """Set the maximum HP or FP, as the GM does."""
    build = fighter.build
    change = most - total(build.hp_parts if what == "hp" else build.fp_parts)
    if build.kit:
        refile(fighter, with_gains(fighter.file, {what: change}, "adjustments"), grow=True)
    else:
        bonuses = sum(source.effect.add.get(what, 0) for source in build.sources)
        least = 1 if what == "hp" else 0
        refile(fighter, fighter.file | {what: max(least, most - bonuses)}, grow=True)


def add_effect(fighter: Fighter, effect: Doc) -> None:
    """Give a lasting effect of the GM's. A character carries them in a perk of its own."""
    file = fighter.file
    if fighter.build.kit is None:
        refile(fighter, file | {"effects": [*file.get("effects", ()), effect]})
        return
    old = fighter.build.shelf.find(Perk, _GM_PERK)
    effects = [e.model_dump(mode="json", exclude_defaults=True) for e in old.effects] if old else []
    file = with_homemade(file, "perks", {"name": _GM_PERK, "effects": [*effects, effect]})
    refile(fighter, file | {"earned_perks": [*file.get("earned_perks", ()), _GM_PERK]})


def replace_character(fighter: Fighter, file: Doc) -> None:
    """Take new choices. HP and FP that were full stay full, and the rest of the condition stays.

    So do the GM's adjustments, unless the file brings others, or has them among its gains.
    """
    old, file = fighter.build, rested(file)
    if old.kit and old.kit.character.adjustments and "adjustments" not in file:
        own = {name: fighter.file.get(name, {}) for name in ("gains", "adjustments")}
        merged = with_gains(fighter.file, own["adjustments"])["gains"]
        file = file | (own if file.get("gains") == merged else {"adjustments": own["adjustments"]})
    full_hp, full_fp = fighter.hp == old.max_hp, fighter.fp == old.max_fp
    refile(fighter, file)
    fighter.name = file.get("name") or _NAMELESS
    fighter.hp = fighter.build.max_hp if full_hp else fighter.hp
    fighter.fp = fighter.build.max_fp if full_fp else fighter.fp
    _unpack(fighter)


def character_file(fighter: Fighter) -> Doc:
    """The whole file, with the items, eggs and condition that the fighter has now."""
    if fighter.build.kit is None:
        raise RefusedError(f"{fighter.name} has no character file.")
    file = with_belongings(fighter.file, eggs=list(fighter.eggs))
    if fighter.bag != fighter.build.starting_bag:
        file = with_belongings(file, items=named_bag(fighter.build.shelf, fighter.bag))
    return read_character(file | {"condition": condition_of(fighter)}).as_doc()


def stow(fighter: Fighter, item: str, count: int) -> None:
    """Put items into the bag, or with a negative count take them out."""
    bag = {**fighter.bag, item: min(limits.NUMBER, fighter.bag.get(item, 0) + count)}
    fighter.bag = {id: left for id, left in bag.items() if left > 0}


def _unpack(fighter: Fighter) -> None:
    kit = fighter.build.kit
    fighter.bag = fighter.build.starting_bag
    fighter.eggs = kit.character.belongings.eggs if kit else ()
