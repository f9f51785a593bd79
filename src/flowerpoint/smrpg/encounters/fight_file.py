"""The fight file, and its standard form."""

from functools import partial
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from flowerpoint.kernel import limits
from flowerpoint.kernel.bosses.checking import check_plan, format_of
from flowerpoint.kernel.bosses.plan import FORMAT, Plan
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.looks import holds_a_newer_look
from flowerpoint.kernel.models import Line, Loose, Text, check_format, validate
from flowerpoint.smrpg.builds.compiler import build_of
from flowerpoint.smrpg.builds.fighter_build import FighterBuild
from flowerpoint.smrpg.roster.enemy_table import checked, placement_of, table_of
from flowerpoint.smrpg.roster.stagehand import arrival_of, arrivals
from flowerpoint.smrpg.schema.character_file import (
    TOP_LEVEL,
    File,
    read_character,
    with_homemade,
)
from flowerpoint.smrpg.schema.rulebook import Rulebook
from flowerpoint.smrpg.schema.vocabulary import Names

_SINCE_FORMAT_2 = {"benched", "known", "condition", "notes", "picture"}
_Fighters = Annotated[
    tuple[Any, ...],
    Field(max_length=limits.FIGHTERS),
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
]


class FightFile(File, Plan):
    """A prepared fight. docs/super-mario-rpg.md explains each field."""

    title: Line = ""
    about: Text = ""
    surprise: Annotated[Literal["heroes", "enemies"], Loose] | None = None
    screened: Names = ()
    heroes: _Fighters = ()
    enemies: _Fighters = ()


def read_fight(rules: Rulebook, doc: Doc, source: str) -> Doc:
    """The standard form, in which every hero is a character and every enemy a table."""
    check_format(doc, FORMAT, source)
    fight = validate(FightFile, doc, source)
    heroes, enemies = heroes_of(rules, fight, source), []
    for number, enemy in enumerate(fight.enemies, 1):
        enemies += checked(rules, enemy, f"{source}: enemies.{number}")
    limits.at_most(len(heroes) + sum(e.count for e in enemies), limits.FIGHTERS, "fighters")
    opening = [arrival_of(rules, enemy) for enemy in enemies]
    check_plan(fight, opening, partial(arrivals, rules, strictly=True), source)
    tables = [table_of(rules, enemy) for enemy in enemies]
    files = [*heroes, *(enemy.file for enemy in enemies)]
    newer = format_of(fight, opening) == FORMAT
    newer |= any(file.get("format") == FORMAT for file in files)
    newer |= any(_SINCE_FORMAT_2 & table.keys() for table in tables)
    newer |= holds_a_newer_look(tables)
    return fight.as_doc() | {"format": FORMAT if newer else 1, "heroes": heroes, "enemies": tables}


def heroes_of(rules: Rulebook, fight: FightFile, source: str) -> list[Doc]:
    return [_hero(rules, hero, f"{source}: heroes.{n}") for n, hero in enumerate(fight.heroes, 1)]


def _hero(rules: Rulebook, hero: object, source: str) -> Doc:
    if isinstance(hero, dict):
        return read_character(hero, source).as_doc()
    placed = placement_of(rules, hero, source)
    if placed.statuses or placed.count > 1 or placed.hidden or placed.engagement or placed.hp_left:
        raise InputError(f"{source}: a hero's line takes no status, wound, count or placing.")
    return _as_character(build_of(rules, placed.file))


def _as_character(build: FighterBuild) -> Doc:
    """A hero written as a line, whose numbers the GM has chosen."""
    enemy = build.enemy
    assert enemy is not None
    effects = [e.model_dump(exclude_defaults=True) for f in build.features for e in f.effects]
    effects += [{"has": "magic"}] if enemy.attack == "magic" else []
    doc: Doc = {
        "name": enemy.name,
        "race": "Custom",
        "method": "free",
        "allowed": True,
        "level": min(enemy.level, TOP_LEVEL),
        "stats": build.stats,
        "learned_specials": enemy.specials,
        "badges": enemy.badges,
        "belongings": {"gear": enemy.gear, "items": enemy.items, "badges": enemy.badges},
        "homemade": {"races": {"custom": {"look": enemy.look, "effects": effects}}},
    }
    if not build.held and (enemy.element or enemy.attack == "ranged"):
        # Only gear gives a character another usual attack, so the line's own is a free special.
        name = f"{enemy.element or enemy.attack} attack".capitalize()
        own = {"name": name, "attack": enemy.attack, "element": enemy.element}
        doc = with_homemade(doc, "specials", own) | {"learned_specials": (*enemy.specials, name)}
    plain = build_of(build.rules, read_character(doc).as_doc())
    gains = {"hp": build.max_hp - plain.max_hp, "fp": build.max_fp - plain.max_fp}
    return read_character(doc | {"gains": gains}).as_doc()
