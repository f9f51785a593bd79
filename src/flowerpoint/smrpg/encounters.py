"""Fight files: reading, staging, capturing, warning about and tuning them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from flowerpoint.kernel import limits
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError, RefusedError
from flowerpoint.kernel.game import Tuning, Upgrade
from flowerpoint.kernel.models import Line, Loose, Model, Name, Text, check_format, validate
from flowerpoint.kernel.names import key
from flowerpoint.kernel.text import counted, listed
from flowerpoint.kernel.views import Side
from flowerpoint.smrpg.builds import Build, build_of
from flowerpoint.smrpg.characters.file import FORMAT, File, read_character
from flowerpoint.smrpg.combat.advice import forecast
from flowerpoint.smrpg.combat.blows import Attack, blow_of, defender_of, unaffected
from flowerpoint.smrpg.combat.deeds import moves_of, why_not
from flowerpoint.smrpg.combat.rounds import winner_of
from flowerpoint.smrpg.combat.statuses import afflict
from flowerpoint.smrpg.entries import Enemy, Names, Score, Stat
from flowerpoint.smrpg.moves import Move
from flowerpoint.smrpg.notation import Placement, enemy_file, read_line
from flowerpoint.smrpg.roster import add_effect, enlist, set_maximum
from flowerpoint.smrpg.rulebook import Rulebook
from flowerpoint.smrpg.state import HOME, Affliction, Fight, Fighter, State

_Fighters = Annotated[tuple[Any, ...], Field(max_length=limits.FIGHTERS)]


class _FightFile(File):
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
    statuses: Annotated[tuple[_StatusTable, ...], Field(max_length=50)] = ()


@dataclass(frozen=True, slots=True)
class Encounters:
    rules: Rulebook

    def read(self, doc: Doc, source: str) -> Doc:
        check_format(doc, FORMAT, source)
        fight = validate(_FightFile, doc, source)
        heroes = [
            self._hero(hero, f"{source}: heroes.{n}") for n, hero in enumerate(fight.heroes, 1)
        ]
        enemies = [self._enemy(e, f"{source}: enemies.{n}") for n, e in enumerate(fight.enemies, 1)]
        limits.at_most(len(heroes) + sum(e.count for e in enemies), limits.FIGHTERS, "fighters")
        return fight.as_doc() | {"heroes": heroes, "enemies": [self._table(e) for e in enemies]}

    def stage(self, state: State, fight: Doc) -> None:
        if state.fight:
            raise RefusedError("End this fight before staging another.")
        fight = self.read(fight, "fight")
        enemies = [self._enemy(enemy, "fight") for enemy in fight["enemies"]]
        coming = len(fight["heroes"]) + sum(enemy.count for enemy in enemies)
        limits.at_most(len(state.side("heroes")) + coming, limits.FIGHTERS, "fighters")
        clear_stage(state)
        for hero in fight["heroes"]:
            enlist(self.rules, state, hero, "heroes")
        for enemy in enemies:
            bring_on(self.rules, state, enemy)
        state.title, state.surprise = fight.get("title", ""), fight.get("surprise")
        state.screened = tuple(fight.get("screened", ()))

    def capture(self, state: State, title: str) -> Doc:
        enemies = [
            self._table(Placement(f.file, 1, f.engagement, f.hidden, list(f.statuses)))
            for f in state.side("enemies")
        ]
        fight = _FightFile(title=title, surprise=state.surprise, screened=state.screened)
        return fight.as_doc() | {"enemies": enemies}

    def start(self, state: State) -> None:
        if state.fight:
            raise RefusedError("A fight is already going on.")
        for side in HOME:
            if not any(fighter.standing for fighter in state.side(side)):
                raise RefusedError(f"A fight needs at least one of the {side} on their feet.")
        if winner_of(state):  # A side cannot start the fight wholly faded.
            for fighter in state.fighters.values():
                fighter.faded = ""
        state.fight, state.outcome = Fight(), None

    def warnings(self, state: State) -> Sequence[str]:
        return [
            *_out_of_harm(state, "heroes", "enemies"),
            *_out_of_harm(state, "enemies", "heroes"),
        ]

    def tune(self, state: State, tuning: Tuning) -> Sequence[str]:
        enemies, changes = state.side("enemies"), []
        if not enemies:
            return []
        if tuning.extra > 0:
            weakest = min(enemies, key=_strength)
            bring_on(self.rules, state, Placement(weakest.file, tuning.extra, weakest.engagement))
            changes.append(f"Add {tuning.extra} more of {weakest.file.get('name', weakest.name)}.")
        spare = sorted(enemies, key=_strength, reverse=True)[1:]
        for weakest in spare[::-1][: max(0, -tuning.extra)]:
            dismiss(state, weakest)
            changes.append(f"Remove {weakest.name}.")
        for enemy in state.side("enemies"):
            before = enemy.build.max_hp
            after = max(1, min(limits.NUMBER, round(before * tuning.hp / 100)))
            if after != before:
                set_maximum(enemy, "hp", after)
                changes.append(f"{enemy.name}: {before} HP becomes {after}.")
            if tuning.damage:
                add_effect(enemy, {"damage": tuning.damage})
        if tuning.damage:
            changes.append(f"Each enemy attack deals {tuning.damage:+} damage.")
        return changes

    def upgrade(self, fight: Doc) -> Upgrade:
        return Upgrade(fight, ())

    def _hero(self, hero: object, source: str) -> Doc:
        if isinstance(hero, dict):
            return read_character(hero, source).as_doc()
        placed = self._enemy(hero, source)
        if placed.statuses or placed.count > 1 or placed.hidden or placed.engagement:
            raise InputError(f"{source}: a hero's line takes no status, count or placing.")
        return _as_character(build_of(self.rules, placed.file))

    def _enemy(self, enemy: object, source: str) -> Placement:
        try:
            if isinstance(enemy, str):
                return read_line(enemy, self.rules.library)
            if not isinstance(enemy, dict):
                raise InputError("should be a line of text or a table.")
        except InputError as error:
            raise type(error)(f"{source}: {error}") from None
        head = {name: value for name, value in enemy.items() if key(name) in _Staging.model_fields}
        staging = validate(_Staging, head, source)
        fields = {key(name): value for name, value in enemy.items() if name not in head}
        statuses = [
            Affliction(s.id, s.turns, s.stat or "", False, s.pinned) for s in staging.statuses
        ]
        file = self._file(staging, fields, source)
        return Placement(file, staging.count, staging.engagement, staging.hidden, statuses)

    def _file(self, staging: _Staging, fields: Doc, source: str) -> Doc:
        if staging.character is not None:
            if fields:
                raise InputError(f"{source}: {listed(list(fields))} cannot go with a character.")
            return read_character(staging.character, f"{source}.character").as_doc()
        base = self._enemy(staging.like, f"{source}.like").file if staging.like else {}
        if isinstance(fields.get("stats"), dict):
            fields["stats"] = base.get("stats", {}) | {
                key(s): n for s, n in fields["stats"].items()
            }
        file = enemy_file(base | fields, source)
        if unknown := build_of(self.rules, file).unknown:
            raise InputError(f"{source}: {unknown[0]}")
        return file

    def _table(self, placed: Placement) -> Doc:
        file = placed.file
        entry = self.rules.library.of(Enemy).find(file.get("name", ""))
        if "game" in file:
            table: Doc = {"character": file}
        elif entry and entry.model_dump(mode="json", exclude_defaults=True) == file:
            table = {"like": entry.name}
        else:
            table = dict(file)
        statuses = [
            {name: value for name, value in asdict(status).items() if value and name != "fresh"}
            for status in placed.statuses
        ]
        staging = {
            "count": placed.count if placed.count > 1 else None,
            "engagement": None if placed.engagement == HOME["enemies"] else placed.engagement,
            "hidden": placed.hidden,
            "statuses": statuses,
        }
        return table | {name: value for name, value in staging.items() if value}


def bring_on(rules: Rulebook, state: State, placed: Placement) -> list[Fighter]:
    present = sum(fighter.away != "gone" for fighter in state.fighters.values())
    limits.at_most(present + placed.count, limits.FIGHTERS, "fighters")
    stem, arrivals = placed.file.get("name") or "Rival", []
    for _ in range(placed.count):
        taken = {fighter.name for fighter in state.fighters.values()}
        names = (f"{stem} {n}" if n > 1 else stem for n in range(1, len(taken) + 2))
        fighter = enlist(
            rules, state, placed.file, "enemies", next(n for n in names if n not in taken)
        )
        fighter.engagement = engagement_named(state, placed.engagement) or fighter.engagement
        fighter.hidden = placed.hidden
        for status in placed.statuses:
            afflict(rules, fighter, status)
        arrivals.append(fighter)
    return arrivals


def engagement_named(state: State, name: str) -> str:
    """The engagement that `name` spells, or a new one."""
    known = (fighter.engagement for fighter in state.fighters.values())
    return next((engagement for engagement in known if key(engagement) == key(name)), name)


def clear_stage(state: State) -> None:
    state.fighters = {id: f for id, f in state.fighters.items() if f.side == "heroes"}
    state.title, state.screened, state.surprise, state.outcome = "", (), None, None


def dismiss(state: State, fighter: Fighter) -> None:
    """In a fight it is only marked, as an open step may still hold it."""
    fighter.away = "gone"
    if not state.fight:
        del state.fighters[fighter.id]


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


def _strength(fighter: Fighter) -> tuple[bool, int, int]:
    build = fighter.build
    return build.rank == "boss", build.level, build.max_hp + sum(build.stats.values())


def _out_of_harm(state: State, side: Side, other: Side) -> list[str]:
    attackers = [fighter for fighter in state.side(side) if fighter.standing]
    safe, nearly = [], []
    for target in state.side(other) if attackers else ():
        harmful = [m for a in attackers for m in moves_of(a) if _hurts(a, m, target)]
        if target.standing and not harmful:
            safe.append(target.name)
        elif target.standing and all(move.deed.fp or move.item or move.daily for move in harmful):
            nearly.append(target.name)
    warnings = [
        f"Nobody on the {side}' side can hurt {name}, except by a counter." for name in safe
    ]
    if nearly:
        how_many = listed(nearly) if len(nearly) < 5 else counted(len(nearly), "fighter")
        warnings.append(f"The {side}' basic attacks cannot hurt {how_many}: it takes FP or items.")
    return warnings


def _hurts(attacker: Fighter, move: Move, target: Fighter) -> bool:
    profile = attacker.profile
    if not move.hostile or why_not(attacker, profile, move, profile.cost(move)):
        return False
    if not move.reach:
        return move.deed.damage > 0 and not unaffected(move, target.profile)
    return forecast(blow_of(Attack(profile, move), defender_of(target), "none")).hurts > 0
