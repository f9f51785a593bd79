"""Reading and writing the heroes and enemies of a fight file."""

from dataclasses import asdict
from typing import Annotated, Any, Literal

from pydantic import Field

from flowerpoint.kernel import limits
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.models import Line, Loose, Model, Name, Text, check_format, validate
from flowerpoint.kernel.names import key
from flowerpoint.kernel.text import listed
from flowerpoint.smrpg.characters.file import FORMAT, File, read_character
from flowerpoint.smrpg.encounters.notation import enemy_file, read_line
from flowerpoint.smrpg.encounters.stage import Placement
from flowerpoint.smrpg.entries import Enemy
from flowerpoint.smrpg.fighters.builds import Build
from flowerpoint.smrpg.fighters.compiling import build_of
from flowerpoint.smrpg.rulebook import Rulebook
from flowerpoint.smrpg.state import HOME, Affliction
from flowerpoint.smrpg.vocabulary import Names, Score, Stat, stat_named

_Fighters = Annotated[tuple[Any, ...], Field(max_length=limits.FIGHTERS)]


class FightFile(File):
    title: Line = ""
    about: Text = ""
    surprise: Annotated[Literal["heroes", "enemies"], Loose] | None = None
    screened: Names = ()
    heroes: _Fighters = ()
    enemies: _Fighters = ()


class _StatusTable(Model):
    id: Name
    turns: Score | None = None
    stat: Stat | None = None
    pinned: bool = False


class _Staging(Model):
    """The keys of an enemy's table that are not fields of its entry."""

    like: Name = ""
    character: Doc | None = None
    count: Annotated[int, Field(ge=1, le=limits.FIGHTERS)] = 1
    engagement: Name = ""
    hidden: bool = False
    hp_left: Annotated[int, Field(ge=1, le=limits.NUMBER)] | None = None
    statuses: Annotated[tuple[_StatusTable, ...], Field(max_length=50)] = ()


_STAGING = frozenset(map(key, _Staging.model_fields))


def read_fight(rules: Rulebook, doc: Doc, source: str) -> Doc:
    check_format(doc, FORMAT, source)
    fight = validate(FightFile, doc, source)
    heroes = [_hero(rules, hero, f"{source}: heroes.{n}") for n, hero in enumerate(fight.heroes, 1)]
    enemies = [
        placement_of(rules, e, f"{source}: enemies.{n}") for n, e in enumerate(fight.enemies, 1)
    ]
    limits.at_most(len(heroes) + sum(e.count for e in enemies), limits.FIGHTERS, "fighters")
    return fight.as_doc() | {"heroes": heroes, "enemies": [table_of(rules, e) for e in enemies]}


def _hero(rules: Rulebook, hero: object, source: str) -> Doc:
    if isinstance(hero, dict):
        return read_character(hero, source).as_doc()
    placed = placement_of(rules, hero, source)
    if placed.statuses or placed.count > 1 or placed.hidden or placed.engagement or placed.hp_left:
        raise InputError(f"{source}: a hero's line takes no status, wound, count or placing.")
    return _as_character(build_of(rules, placed.file))


def placement_of(rules: Rulebook, enemy: object, source: str) -> Placement:
    try:
        if isinstance(enemy, str):
            return read_line(enemy, rules.library)
        if not isinstance(enemy, dict):
            raise InputError("should be a line of text or a table.")
    except InputError as error:
        raise type(error)(f"{source}: {error}") from None
    head = {name: value for name, value in enemy.items() if key(name) in _STAGING}
    staging = validate(_Staging, head, source)
    fields = {key(name): value for name, value in enemy.items() if name not in head}
    statuses = [Affliction(s.id, s.turns, s.stat or "", False, s.pinned) for s in staging.statuses]
    file = _file(rules, staging, fields, source)
    return Placement(
        file, staging.count, staging.engagement, staging.hidden, statuses, staging.hp_left
    )


def _file(rules: Rulebook, staging: _Staging, fields: Doc, source: str) -> Doc:
    if staging.character is not None:
        if fields:
            raise InputError(f"{source}: {listed(list(fields))} cannot go with a character.")
        return read_character(staging.character, f"{source}.character").as_doc()
    base = placement_of(rules, staging.like, f"{source}.like").file if staging.like else {}
    if isinstance(fields.get("stats"), dict):
        fields["stats"] = base.get("stats", {}) | {
            stat_named(s) or s: n for s, n in fields["stats"].items()
        }
    file = enemy_file(base | fields, source)
    if unknown := build_of(rules, file).unknown:
        raise InputError(f"{source}: {unknown[0]}")
    return file


def table_of(rules: Rulebook, placed: Placement) -> Doc:
    file = placed.file
    entry = rules.library.of(Enemy).find(file.get("name", ""))
    if "game" in file:
        table: Doc = {"character": file}
    elif entry and entry.model_dump(mode="json", exclude_defaults=True) == file:
        table = {"like": entry.name}
    else:
        table = dict(file)
    statuses = [
        {
            name: value
            for name, value in asdict(status).items()
            if value and name in _StatusTable.model_fields
        }
        for status in placed.statuses
    ]
    staging = {
        "count": placed.count if placed.count > 1 else None,
        "engagement": None if placed.engagement == HOME["enemies"] else placed.engagement,
        "hidden": placed.hidden,
        "hp_left": placed.hp_left,
        "statuses": statuses,
    }
    return table | {name: value for name, value in staging.items() if value}


def _as_character(build: Build) -> Doc:
    """A hero written as a line, whose numbers the GM has chosen."""
    enemy = build.enemy
    assert enemy is not None
    effects = [e.model_dump(exclude_defaults=True) for f in build.features for e in f.effects]
    effects += [{"has": "magic"}] if enemy.attack == "magic" else []
    doc = {
        "name": enemy.name, "method": "free", "allowed": True, "level": min(enemy.level, 999),
        "stats": build.stats, "learned": enemy.specials, "badges": enemy.badges, "race": "Custom",
        "belongings": {"gear": enemy.gear, "items": enemy.items, "badges": enemy.badges},
        "homemade": {"races": {"custom": {"look": enemy.look, "effects": effects}}},
    }  # fmt: skip
    plain = build_of(build.rules, read_character(doc).as_doc())
    gains = {"hp": build.max_hp - plain.max_hp, "fp": build.max_fp - plain.max_fp}
    return read_character(doc | {"gains": gains}).as_doc()
