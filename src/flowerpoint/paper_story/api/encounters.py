"""Reads fight files, and puts them on the stage and back."""

from collections.abc import Sequence
from functools import partial
from typing import TypeAlias

from flowerpoint.kernel import limits
from flowerpoint.kernel.bosses.checking import check_plan
from flowerpoint.kernel.bosses.plan import FORMAT
from flowerpoint.kernel.bosses.reinforcing import send_in
from flowerpoint.kernel.bosses.staging import (
    as_it_began,
    opened,
    remaining,
    script_for,
    script_warnings,
)
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.enemy_names import without_number
from flowerpoint.kernel.errors import InputError, RefusedError, within
from flowerpoint.kernel.files import header
from flowerpoint.kernel.game import Tuning, Upgrade
from flowerpoint.kernel.looks import holds_a_newer_look
from flowerpoint.kernel.missing import LeftOut
from flowerpoint.kernel.names import fresh_id, key, match, namesakes, slug
from flowerpoint.kernel.play import Play
from flowerpoint.kernel.views import Row
from flowerpoint.paper_story.api.characters import PaperCharacters, edition_of
from flowerpoint.paper_story.builder.upgrade import whose
from flowerpoint.paper_story.encounters.capture import capture
from flowerpoint.paper_story.encounters.tuning import tune
from flowerpoint.paper_story.encounters.warnings import warnings
from flowerpoint.paper_story.fight.round import start_fight
from flowerpoint.paper_story.roster import heroes as party
from flowerpoint.paper_story.roster.enemies import (
    block_of,
    bring_on,
    check_enemy,
    clear_enemies,
    place,
    read_entry,
    unreadable,
)
from flowerpoint.paper_story.roster.stagehand import PaperStagehand, arrival_of, arrivals
from flowerpoint.paper_story.schema.character_file import GAME
from flowerpoint.paper_story.schema.enemy import Enemy
from flowerpoint.paper_story.schema.enemy_line import doubts
from flowerpoint.paper_story.schema.entries import Terrain
from flowerpoint.paper_story.schema.fight_file import (
    ENEMIES,
    HEROES,
    NO_INITIATIVE,
    FightFile,
    Placing,
    read_fight,
    split_placing,
)
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.state.battle import Battle, at_rest
from flowerpoint.paper_story.state.cast import foes_of
from flowerpoint.paper_story.state.hiding import still_there
from flowerpoint.paper_story.state.model import Area, Formation, State

_SOURCE = "The fight"
_Groups: TypeAlias = list[tuple[Formation, list[tuple[Enemy, Placing]]]]


def _needs_format_2(enemy: Enemy) -> bool:
    newer = (enemy.skills, enemy.rolls, enemy.notes, enemy.tattle, enemy.picture)
    return any(newer) or enemy.rank == "object"


class PaperEncounters:
    """The kernel's `Encounters`, which says what each method does."""

    def __init__(self, rulebook: Rulebook, characters: PaperCharacters) -> None:
        self._rulebook = rulebook
        self._characters = characters

    def read(self, doc: Doc, source: str) -> Doc:
        fight = self._standard(doc, source)
        groups = self._groups(fight, source)
        count = sum(enemy.count for _, enemies in groups for enemy, _ in enemies)
        with within(source):
            limits.at_most(count + len(fight.heroes), limits.FIGHTERS, "fighters")
        for number, placed in enumerate(fight.terrain, 1):
            with within(f"{source}: terrain.{number}"):
                self._rulebook.library.of(Terrain)[placed.name]
        self._areas(fight, source, groups)
        opening = [arrival_of(enemy) for _, enemies in groups for enemy, _ in enemies]
        check_plan(fight, opening, partial(arrivals, self._rulebook, strictly=True), source)
        return self._written(fight, groups)

    def _written(self, fight: FightFile, groups: _Groups | None = None) -> Doc:
        """The fight as a file, in the oldest format that holds all of its stat blocks."""
        groups = groups or self._groups(fight, _SOURCE, left_out=[])
        blocks = [enemy for _, enemies in groups for enemy, _ in enemies]
        doc = fight.as_doc()
        newer = any(map(_needs_format_2, blocks)) or holds_a_newer_look(doc)
        return doc | ({"format": FORMAT} if newer else {})

    def _standard(self, doc: Doc, source: str) -> FightFile:
        """The file in its standard form, checked for shape alone."""
        fight = read_fight(doc, source)
        edition = edition_of(fight.game, fight.edition, source)
        own = {"game": GAME, "edition": edition}
        heroes = tuple(
            self._characters.read(
                {name: value for name, value in own.items() if header(hero, name) is None} | hero,
                f"{source}: heroes.{number}",
            )
            for number, hero in enumerate(fight.heroes, 1)
        )
        return fight.model_copy(update={"edition": edition, "heroes": heroes})

    def stage(self, state: State, fight: Doc) -> None:
        if state.fight:
            raise RefusedError("A fight is under way. End it before staging another.")
        file = self._standard(fight, _SOURCE)
        clear_enemies(state)
        for hero in file.heroes:
            party.put_character(self._rulebook, state, hero)
        left_out: list[LeftOut] = []
        groups = self._groups(file, _SOURCE, [group.id for group in state.groups], left_out)
        for group, enemies in groups:
            if enemies:
                state.groups.append(group)
            for enemy, placing in enemies:
                for fighter in bring_on(self._rulebook, state, enemy, group.id):
                    place(self._rulebook, state, fighter, placing)
        state.title, state.areas = file.title, self._areas(file, _SOURCE, groups, left_out)
        state.left_out, state.partner_system = tuple(left_out), file.partner_system
        state.initiative_skill = "" if file.initiative == NO_INITIATIVE else file.initiative
        state.script = script_for(file, foes_of(state))

    def send_in(self, state: State, fight: Doc, play: Play) -> None:
        hand = PaperStagehand(Battle(self._rulebook, state, play))
        file = read_fight(fight, _SOURCE)
        send_in(hand, file, _entries(file))

    def capture(self, state: State, title: str, *, fresh: bool = False) -> Doc:
        foes = foes_of(state)
        if opening := as_it_began(state.script, foes, fresh=fresh):
            return opening | {"title": title[: limits.NAME]}
        fight = capture(self._rulebook, state, title, fresh=fresh)
        read = partial(arrivals, self._rulebook)
        return self._written(fight) | remaining(state.script, foes, _entries(fight), read)

    def start(self, state: State) -> None:
        if state.fight:
            raise RefusedError("A fight is already under way.")
        standing = [fighter.side for fighter in state.fighters.values() if fighter.standing]
        for which, needed in (("heroes", "a hero"), ("enemies", "an enemy")):
            if which not in standing:
                raise RefusedError(f"A fight needs {needed} who is standing.")
        state.script = opened(state.script, foes_of(state), partial(self.capture, state, ""))
        start_fight(state)

    def warnings(self, state: State) -> Sequence[str]:
        misspelt = [
            f"{hero.name}: {problem}"
            for hero in party.heroes(state)
            for problem in self._characters.unknown(hero.character or {})
        ]
        blocks = [block_of(enemy) for enemy in still_there(state) if enemy.block]
        misspelt += namesakes(f.name for f in still_there(state) if not (f.hidden or f.master))
        misspelt += (each.warning for each in state.left_out)
        misspelt += dict.fromkeys(
            f"{without_number(enemy.name)}: {problem}"
            for enemy in blocks
            for problem in unreadable(self._rulebook, enemy)
        )
        misspelt += dict.fromkeys(text for each in blocks for text in doubts(self._rulebook, each))
        misspelt += script_warnings(state.script, foes_of(state), partial(arrivals, self._rulebook))
        return [*misspelt, *warnings(at_rest(self._rulebook, state))]

    def tune(self, state: State, tuning: Tuning) -> Sequence[str]:
        return tune(self._rulebook, state, tuning)

    def upgrade(self, fight: Doc) -> Upgrade:
        doc = self._written(self._standard(fight, _SOURCE))
        changes: list[Row] = []
        for number, hero in enumerate(doc["heroes"]):
            doc["heroes"][number], rows = self._characters.upgrade(hero)
            changes += whose(hero.get("name") or "A hero", rows)
        return Upgrade(doc | {"edition": self._rulebook.edition}, tuple(changes))

    def _groups(
        self,
        fight: FightFile,
        source: str,
        in_use: Sequence[str] = (),
        left_out: list[LeftOut] | None = None,
    ) -> _Groups:
        """The enemies by group, each group with an id that is not `in_use`.

        An unknown name is refused, unless there is a `left_out` to note what it makes unreadable.
        """
        lists = [(ENEMIES, "enemies", fight.enemies)]
        lists += [(g.name, f"groups.{n}.enemies", g.enemies) for n, g in enumerate(fight.groups, 1)]
        taken, found = ["heroes", *in_use], []
        for name, where, entries in lists:
            taken.append(fresh_id(name, taken))
            enemies: list[tuple[Enemy, Placing]] = []
            for number, entry in enumerate(entries, 1):
                with within(f"{source}: {where}.{number}"):
                    block, placing = split_placing(entry)
                    if left_out is None:
                        read = self._checked(block)
                    else:
                        read = self._kept(entry, name, left_out)
                    enemies += ((enemy, placing) for enemy in read)
            found.append((Formation(taken[-1], name, "enemies"), enemies))
        return found

    def _checked(self, entry: str | Doc) -> list[Enemy]:
        book = self._rulebook
        enemies = read_entry(book, entry)
        for enemy in enemies:
            check_enemy(book, enemy)
        return enemies

    def _kept(self, entry: str | Doc, group: str, left_out: list[LeftOut]) -> list[Enemy]:
        block, _ = split_placing(entry)
        try:
            return read_entry(self._rulebook, block)
        except InputError as error:
            left_out.append(LeftOut(entry, str(error), group))
            return []

    def _areas(
        self, fight: FightFile, source: str, groups: _Groups, left_out: Sequence[LeftOut] = ()
    ) -> list[Area]:
        ids = {HEROES: "heroes"}
        for group, enemies in groups:
            if enemies:
                ids.setdefault(group.name, group.id)
        emptied = {key(each.group) for each in left_out} - set(map(key, ids))
        areas = []
        for number, placed in enumerate(fight.terrain, 1):
            if key(placed.group) in emptied:
                continue
            with within(f"{source}: terrain.{number}"):
                if placed.place and not placed.group:
                    raise InputError("place: needs a group.")
                under = ids[match("group", placed.group, ids)] if placed.group else ""
            entry = self._rulebook.library.of(Terrain).find(placed.name)
            terrain = entry.id if entry else slug(placed.name)
            slot = None if placed.place is None else placed.place - 1
            areas.append(Area(terrain, placed.level, under, slot, placed.rounds))
        return areas


def _entries(fight: FightFile) -> list[str | Doc]:
    return [*fight.enemies, *(entry for group in fight.groups for entry in group.enemies)]
