"""Paper Story as the table, the simulator and the terminal see it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Final

from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import RefusedError
from flowerpoint.kernel.forms import Values
from flowerpoint.kernel.game import (
    Action,
    Bot,
    Game,
    Member,
    Order,
    Outcome,
    Ploy,
    Timing,
    Upgrade,
    Vitals,
    rested,
)
from flowerpoint.kernel.names import unknown
from flowerpoint.kernel.packs import Pack
from flowerpoint.kernel.play import Play
from flowerpoint.kernel.props.state import Props
from flowerpoint.kernel.props.terms import Terms
from flowerpoint.kernel.props.written import Shop
from flowerpoint.kernel.purses import Purses
from flowerpoint.kernel.views import Article, Row, Scene, Sheet, Side, Viewer
from flowerpoint.paper_story.actions.personal_traits.clone import gather
from flowerpoint.paper_story.api.bestiary import PaperBestiary
from flowerpoint.paper_story.api.characters import PaperCharacters
from flowerpoint.paper_story.api.encounters import PaperEncounters
from flowerpoint.paper_story.bots.ploys import ploys
from flowerpoint.paper_story.bots.styles import STYLES, bot_for
from flowerpoint.paper_story.builder.upgrade import whose
from flowerpoint.paper_story.editions import check_packs, open_rulebook
from flowerpoint.paper_story.editions.action_catalog import ACTIONS, SHEET_ACTIONS
from flowerpoint.paper_story.editions.core_rules import core_rules
from flowerpoint.paper_story.editions.rulings import RULINGS
from flowerpoint.paper_story.fight import round
from flowerpoint.paper_story.fight.repertoire import repertoire
from flowerpoint.paper_story.fight.supposing import suppose_turn
from flowerpoint.paper_story.gm.props import SHOPS, terms_of
from flowerpoint.paper_story.roster import heroes as party
from flowerpoint.paper_story.roster import saved_heroes
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.state.battle import Battle, at_rest
from flowerpoint.paper_story.state.model import Fighter, State
from flowerpoint.paper_story.state.options import OPTIONS
from flowerpoint.paper_story.state.saving import copy_state
from flowerpoint.paper_story.views import scene
from flowerpoint.paper_story.views.compendium import articles
from flowerpoint.paper_story.views.enemy_sheet import stat_block
from flowerpoint.paper_story.views.hero_sheet import hero_sheet

__all__ = ["OPTIONS", "RULINGS", "PaperStory", "open_game"]

_ORDERS: Final = (
    Order("nudge", "Nudge for me", ("nudge",)),
    Order("defence", "Choose Guard or Dodge for me", ("defence",)),
    Order("guard", "Always Guard", ("defence",), "guard"),
    Order("dodge", "Always Dodge", ("defence",), "dodge"),
    Order("blocks", "Divide my blocks for me", ("blocks", "dodges")),
)


class PaperStory:
    """The kernel's `Game`, which says what each method does."""

    id = "paper-story"
    orders = _ORDERS

    def __init__(self, rulebook: Rulebook, packs: Sequence[Pack]) -> None:
        self.rulebook = rulebook
        self.edition = rulebook.edition
        self.library = rulebook.library
        self.characters = PaperCharacters(rulebook, packs)
        self.encounters = PaperEncounters(rulebook, self.characters)
        self.bestiary = PaperBestiary(rulebook)

    @property
    def bot_styles(self) -> Mapping[str, str]:
        return {name: style.tactics for name, style in STYLES.items()}

    @property
    def terms(self) -> Terms:
        return terms_of(self.rulebook)

    def bot(self, style: str, plan: Sequence[Ploy] = ()) -> Bot[State]:
        return bot_for(style, plan)

    def ploys(self, state: State, side: Side) -> Sequence[Ploy]:
        return ploys(at_rest(self.rulebook, state), side)

    def repertoire(self, state: State, fighter: str) -> Sequence[str]:
        return repertoire(at_rest(self.rulebook, state), state.fighters[fighter])

    def vitals(self, state: State) -> Mapping[str, Vitals]:
        return {
            f.id: Vitals(f.hp, f.max_hp, f.fp, f.max_fp, _items(f), f.ko)
            for f in state.fighters.values()
            if _listed(f)
        }

    def compendium(self) -> Sequence[Article]:
        return [*core_rules(self.rulebook), *articles(self.rulebook)]

    def new_state(self) -> State:
        return State()

    def load(self, saved: Doc) -> State:
        return saved_heroes.load(self.characters.rulebooks, saved)

    def save(self, state: State) -> Doc:
        return saved_heroes.save(state)

    def copy(self, state: State) -> State:
        return copy_state(state)

    def upgrade(self, saved: Doc) -> Upgrade:
        state = self.load(saved)
        if state.fight:
            raise RefusedError("End the fight before changing edition.")
        changes: list[Row] = []
        for hero in list(state.fighters.values()):
            if hero.character is not None and not hero.gone:
                written = next(self.characters.rulebooks(party.file_of(hero).edition))
                doc, rows = self.characters.upgrade(party.character_of(written, hero).as_doc())
                self.put_character(state, doc, hero.id)
                changes += whose(hero.name, rows)
        return Upgrade(self.save(state), tuple(changes))

    def migrate(self, saved: Doc, switched_off: Sequence[Pack]) -> Doc:
        def rulebooks(edition: str) -> Iterator[Rulebook]:
            yield from self.characters.rulebooks(edition)
            yield from self.characters.rulebooks_with(edition, switched_off)

        return self.save(saved_heroes.load(rulebooks, saved))

    def roster(self, state: State) -> Sequence[Member]:
        """The heroes at the table. Those who fled are listed, as they are back after the fight."""
        return [
            Member(f.id, f.name, f.side, f.hidden, f.master or (f.id if f.role == "minion" else ""))
            for group in state.groups
            for f in map(state.fighters.__getitem__, group.members)
            if _listed(f)
        ]

    def put_character(self, state: State, doc: Doc, fighter: str = "") -> str:
        if (hero := state.fighters.get(fighter)) and hero.kit.whole:
            # One who is split can take no new choices, but must be able to change hands.
            notes = {"notes": doc.get("notes", "")}
            if rested(doc) | notes == rested(self.get_character(state, fighter)) | notes:
                party.write_notes(hero, notes["notes"])
                return fighter
        return party.put_character(self.rulebook, state, doc, fighter)

    def get_character(self, state: State, fighter: str) -> Doc:
        if fighter in state.fighters and state.fighters[fighter].kit.whole:
            state = copy_state(state)  # A file is of the whole hero, with all that its copies hold.
            gather(at_rest(self.rulebook, state), state.fighters[fighter])
        return party.get_character(self.rulebook, state, fighter)

    def fighting(self, state: State) -> bool:
        return state.fight is not None

    def outcome(self, state: State) -> Outcome | None:
        return Outcome(state.winner, state.rounds) if state.winner and not state.fight else None

    def step(self, state: State, play: Play) -> None:
        round.step(Battle(self.rulebook, state, play), ACTIONS)

    def suppose_turn(self, state: State, fighter: str) -> None:
        suppose_turn(state, state.fighters[fighter])

    def abandon_step(self, state: State) -> None:
        round.abandon_step(at_rest(self.rulebook, state))

    def actions(
        self, state: State, viewer: Viewer, fighter: str = "", only: str = ""
    ) -> Sequence[Action]:
        catalogue = SHEET_ACTIONS if viewer.alone else ACTIONS
        battle = at_rest(self.rulebook, state, viewer)
        if not fighter:
            return catalogue.for_scene(battle, state, only)
        who = state.fighters.get(fighter)
        return catalogue.for_fighter(battle, who, only) if who and _listed(who) else []

    def timing(self, action: str, *, gm: bool) -> Timing | None:
        return ACTIONS.timing(action, gm=gm)

    def purses(self, state: State) -> Purses:
        return {
            f.id: {"SP": f.sp, "FP": f.fp, "Coins": f.coins, "SP owed": f.this_round.sp_owed}
            for f in state.fighters.values()
            if _listed(f)
        }

    def set_purses(self, state: State, purses: Purses, *, as_they_were: bool = False) -> None:
        for who, purse in purses.items():
            if fighter := state.fighters.get(who):
                if as_they_were:
                    fighter.sp, fighter.fp = purse["SP"], purse["FP"]
                else:
                    fighter.sp = min(purse["SP"], max(fighter.sp, fighter.max_sp))
                    fighter.fp = min(purse["FP"], max(fighter.fp, fighter.max_fp))
                fighter.coins = purse["Coins"]
                fighter.note_this_round(sp_owed=purse["SP owed"])

    def props(self, state: State) -> Props:
        return state.props

    def set_props(self, state: State, props: Props) -> None:
        state.props = props

    def open_shops(self, state: State) -> Sequence[Shop]:
        return SHOPS.open_shops(at_rest(self.rulebook, state))

    def view(self, state: State, viewer: Viewer) -> Scene:
        return scene.scene(at_rest(self.rulebook, state), viewer)

    def sheet(self, state: State, viewer: Viewer, fighter: str) -> Sheet:
        who = state.fighters.get(fighter)
        if who is None or not _listed(who) or (who.hidden and not viewer.controls(fighter)):
            seen = (member.name for member in self.roster(state) if not member.hidden)
            raise unknown("fighter", fighter, seen)
        if who.character is None:
            return stat_block(at_rest(self.rulebook, state), viewer, who)
        return hero_sheet(self.rulebook, state, who)


def _items(fighter: Fighter) -> int:
    return sum(thing.kind != "gear" for thing in fighter.kit.inventory)


def _listed(fighter: Fighter) -> bool:
    return not fighter.gone or (fighter.fled and fighter.role == "hero")


def open_game(edition: str, packs: Sequence[Pack], options: Values) -> Game[State]:
    rulebook = open_rulebook(edition, packs, options)
    if packs:
        check_packs(rulebook)
    return PaperStory(rulebook, packs)
