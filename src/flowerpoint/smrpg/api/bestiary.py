"""Enemies as a pack's entries, their form, and what a Tattle has told of them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from flowerpoint.kernel import limits
from flowerpoint.kernel.bestiary import (
    Tattle,
    by_made_up_ids,
    lines_in,
    list_field,
    name_fields,
    rank_field,
    story_fields,
)
from flowerpoint.kernel.bosses.staging import still_to_enter
from flowerpoint.kernel.common_forms import number
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.enemy_names import without_number
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.models import validate
from flowerpoint.kernel.text import whole_number
from flowerpoint.smrpg.builds.compiler import build_of
from flowerpoint.smrpg.combat.sight import tattle_words
from flowerpoint.smrpg.combat.statuses import name_of
from flowerpoint.smrpg.roster.enemies import enemy_file, file_of
from flowerpoint.smrpg.roster.enemy_line import read_lines
from flowerpoint.smrpg.roster.rivals import as_enemy
from flowerpoint.smrpg.roster.stagehand import files_in
from flowerpoint.smrpg.schema.character_file import is_character
from flowerpoint.smrpg.schema.entries import Enemy
from flowerpoint.smrpg.schema.rulebook import Rulebook
from flowerpoint.smrpg.schema.vocabulary import RANKS, STATS
from flowerpoint.smrpg.state.model import State

_LISTS = {
    "gear": ("Gear", "Strong Hammer"),
    "specials": ("Specials", "Piercing"),
    "traits": ("Traits", "Flying"),
    "badges": ("Badges", "Flower Power"),
}
_REACHES = [Option(reach, reach.title()) for reach in ("melee", "ranged", "magic")]


@dataclass(frozen=True, slots=True)
class MarioBestiary:
    """The kernel's `Bestiary`, which says what each method does."""

    rules: Rulebook

    def entry(self, name: str) -> Doc:
        return _entry(file_of(self.rules.library.of(Enemy)[name]))

    def read(self, text: str) -> Sequence[Doc]:
        found = read_lines(self.rules, text)
        if statuses := [name_of(self.rules, each) for placed in found for each in placed.statuses]:
            raise InputError(f"{statuses[0]} is a status. Give it when the enemy comes on stage.")
        return [self._kept(placed.file) for placed in found]

    def on_stage(self, state: State) -> Mapping[str, Doc]:
        enemies = state.side("enemies")
        there = {f.id: self._kept(f.file) | {"name": without_number(f.name)} for f in enemies}
        coming = still_to_enter(state.script, partial(files_in, self.rules))
        return there | by_made_up_ids(map(self._kept, coming))

    def _kept(self, file: Doc) -> Doc:
        return _entry(as_enemy(build_of(self.rules, file)) if is_character(file) else file)

    def fields(self, entry: Doc) -> Sequence[Field]:
        enemy = validate(Enemy, entry | {"id": "enemy"}, entry["name"])
        stats = self._stats(entry)
        usual = "Leave it empty to work it out from the stats."
        items = [name for name, count in enemy.items.items() for _ in range(count)]
        return [
            *name_fields(enemy.name, enemy.summary, enemy.look, enemy.picture, tattled=True),
            rank_field(enemy.rank, RANKS),
            number("level", "Level", enemy.level, 1, limits.DICE),
            *(number(stat, stat.title(), stats[stat], 1, limits.DICE) for stat in STATS),
            Field("hp", "HP", "text", _text(enemy.hp), usual),
            Field("fp", "FP", "text", _text(enemy.fp), usual),
            Field("attack", "Attack", "choice", enemy.attack, options=_REACHES, required=True),
            Field("move", "Its attack's name", "text", enemy.move, high=limits.NAME),
            Field("element", "Its attack's element", "text", enemy.element, "Such as fire."),
            *(list_field(id, label, getattr(enemy, id), eg) for id, (label, eg) in _LISTS.items()),
            list_field("items", "Items", items, "Mushroom"),
            Field("affinities", "Immunities and weaknesses", "text", _affinities(entry),
                  "Such as Immune (Poison), Weakness (Ice 2), Resist (Fire 1)."),
            *story_fields("tactics", enemy.tactics, enemy.notes),
        ]  # fmt: skip

    def revised(self, entry: Doc, values: Values) -> Doc:
        fields = {**entry, **values} | {name: lines_in(values[name]) for name in _LISTS}
        stats = {stat: fields.pop(stat) for stat in STATS}
        shown = self._stats(entry)
        changed = {stat: n for stat, n in stats.items() if n != shown[stat]}
        fields["stats"] = entry.get("stats", {}) | changed
        for pool in ("hp", "fp"):
            fields[pool] = whole_number(values[pool], pool.upper()) if values[pool] else None
        fields["items"] = dict(Counter(lines_in(values["items"])))
        if fields.pop("affinities") != _affinities(entry):
            others = [effect for effect in entry.get("effects", ()) if not _is_affinity(effect)]
            fields["effects"] = others + self._read_affinities(values["affinities"])
        file = enemy_file(fields, values["name"])
        if unknown := build_of(self.rules, file).unknown:
            raise InputError(unknown[0])
        return _entry(file)

    def _stats(self, entry: Doc) -> dict[str, int]:
        return build_of(self.rules, enemy_file(entry, entry["name"])).stats

    def _read_affinities(self, text: str) -> list[Doc]:
        plain, *others = self.read(f"Foe: Power 3, {text}" if text else "Foe: Power 3")
        effects: list[Doc] = plain.pop("effects", [])
        if others or plain.keys() - {"name", "stats"} or not all(map(_is_affinity, effects)):
            raise InputError("Immunities and weaknesses: give only Immune, Weakness and Resist.")
        return effects

    def depths(self, state: State) -> Mapping[str, int]:
        known = (f for f in state.fighters.values() if f.known and f.side == "enemies")
        return {f.id: 1 for f in known if not f.hidden}

    def tattle(self, state: State, fighter: str) -> Tattle:
        enemy = state.fighters[fighter]
        build = enemy.build
        facts = [f"{build.max_hp} HP", *(f"{s.title()} {build.stats[s]}" for s in STATS)]
        facts += [move.name for move in build.specials]
        if affinities := _affinities(enemy.file if build.enemy else {}):
            facts.append(affinities)
        return Tattle(
            without_number(enemy.name),
            build.look,
            1,
            tattle_words(enemy),
            tuple(facts),
            enemy.picture,
        )


def _entry(file: Doc) -> Doc:
    return {name: value for name, value in file.items() if name != "id"}


def _text(number: int | None) -> str:
    return "" if number is None else str(number)


def _is_affinity(effect: Doc) -> bool:
    return effect.keys() <= {"immune", "weak", "resist"}


def _affinities(entry: Doc) -> str:
    """An entry's plain immunities, weaknesses and resistances, as a line gives them."""
    parts = []
    for effect in filter(_is_affinity, entry.get("effects", ())):
        parts += [f"Immune ({word.title()})" for word in effect.get("immune", ())]
        for field, label in (("weak", "Weakness"), ("resist", "Resist")):
            parts += [f"{label} ({word.title()} {n})" for word, n in effect.get(field, {}).items()]
    return ", ".join(parts)
