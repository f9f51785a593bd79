"""One member of a fight file's `enemies`, a line or a table, read and written."""

from typing import Annotated

from pydantic import Field

from flowerpoint.kernel import limits
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError, within
from flowerpoint.kernel.models import Model, Name, validate
from flowerpoint.kernel.names import key
from flowerpoint.kernel.text import listed
from flowerpoint.smrpg.builds.compiler import build_of
from flowerpoint.smrpg.roster.enemies import Placement, enemy_file, file_of
from flowerpoint.smrpg.roster.enemy_line import read_line, read_lines
from flowerpoint.smrpg.schema.character_file import (
    Condition,
    WornStatus,
    is_character,
    read_character,
)
from flowerpoint.smrpg.schema.entries import Enemy, Status
from flowerpoint.smrpg.schema.rulebook import Rulebook
from flowerpoint.smrpg.schema.vocabulary import Few, stat_named
from flowerpoint.smrpg.state.condition import affliction, status_table
from flowerpoint.smrpg.state.model import HOME


class _Staging(Model):
    """The keys of an enemy's table that are not fields of its entry."""

    like: Name = ""
    character: Doc | None = None
    count: Annotated[int, Field(ge=1, le=limits.FIGHTERS)] = 1
    engagement: Name = ""
    hidden: bool = False
    hp_left: Annotated[int, Field(ge=1, le=limits.NUMBER)] | None = None
    statuses: Few[WornStatus] = ()
    benched: bool = False
    known: bool = False
    condition: Condition | None = None


_STAGING = frozenset(map(key, _Staging.model_fields))


def placements(rules: Rulebook, enemy: object, source: str) -> list[Placement]:
    """The enemies in one member of `enemies`. A table keeps the names that no pack supplies."""
    if not isinstance(enemy, str):
        return [placement_of(rules, enemy, source)]
    with within(source):
        return read_lines(rules, enemy)


def placement_of(rules: Rulebook, enemy: object, source: str) -> Placement:
    """One member of `enemies`: a line or a table."""
    with within(source):
        if isinstance(enemy, str):
            return read_line(rules, enemy)
        if not isinstance(enemy, dict):
            raise InputError("should be a line of text or a table.")
    staging = _staging(enemy, source)
    fields = {key(name): value for name, value in enemy.items() if key(name) not in _STAGING}
    statuses = [affliction(rules, status) for status in staging.statuses]
    file = _file(rules, staging, fields, source)
    return Placement(
        file, staging.count, staging.engagement, staging.hidden, statuses, staging.hp_left,
        staging.benched, staging.known, staging.condition,
    )  # fmt: skip


def _staging(enemy: Doc, source: str) -> _Staging:
    head = {name: value for name, value in enemy.items() if key(name) in _STAGING}
    return validate(_Staging, head, source)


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
    return enemy_file(base | fields, source)


def table_of(rules: Rulebook, placed: Placement) -> Doc:
    """The table that `placement_of` reads back as `placed`."""
    file = placed.file
    entry = rules.library.of(Enemy).find(file.get("name", ""))
    if is_character(file):
        table: Doc = {"character": file}
    elif entry and file_of(entry) == file:
        table = {"like": entry.name}
    else:
        table = {name: value for name, value in file.items() if name != "id"}
    staging = {
        "count": placed.count if placed.count > 1 else None,
        "engagement": None if placed.engagement == HOME["enemies"] else placed.engagement,
        "hidden": placed.hidden,
        "benched": placed.benched,
        "known": placed.known,
        "hp_left": placed.hp_left,
        "statuses": [status_table(rules, status) for status in placed.statuses],
        "condition": placed.condition and placed.condition.as_doc(),
    }
    return table | {name: value for name, value in staging.items() if value}


def checked(rules: Rulebook, enemy: object, source: str) -> list[Placement]:
    """As `placements`, but a name that no pack supplies is refused."""
    found = placements(rules, enemy, source)
    for placed in found:
        if not is_character(placed.file) and (unknown := build_of(rules, placed.file).unknown):
            raise InputError(f"{source}: {unknown[0]}")
    _refuse_unknown_statuses(rules, enemy, source)
    return found


def _refuse_unknown_statuses(rules: Rulebook, enemy: object, source: str) -> None:
    for status in _staging(enemy, source).statuses if isinstance(enemy, dict) else ():
        if status.name:
            with within(f"{source}: statuses"):
                rules.library.of(Status)[status.name]
