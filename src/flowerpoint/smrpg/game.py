"""Super Mario RPG, as the table, the simulator and the terminal see it."""

from collections.abc import Mapping, Sequence

from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.forms import Values
from flowerpoint.kernel.game import (
    Action,
    Bot,
    Member,
    Order,
    Outcome,
    Ploy,
    Timing,
    Upgrade,
    Vitals,
)
from flowerpoint.kernel.names import match, unknown
from flowerpoint.kernel.packs import Pack
from flowerpoint.kernel.play import Play
from flowerpoint.kernel.props.state import Props
from flowerpoint.kernel.props.terms import Terms
from flowerpoint.kernel.props.written import Shop
from flowerpoint.kernel.purses import Purses
from flowerpoint.kernel.views import Article, Scene, Sheet, Side, Viewer
from flowerpoint.smrpg.api.bestiary import MarioBestiary
from flowerpoint.smrpg.api.characters import Characters
from flowerpoint.smrpg.api.encounters import Encounters
from flowerpoint.smrpg.attacks.use_move import repertoire_of
from flowerpoint.smrpg.bots.plans import following, ploys_for
from flowerpoint.smrpg.bots.styles import STYLES
from flowerpoint.smrpg.editions import open_rulebook
from flowerpoint.smrpg.editions.action_catalog import ACTIONS, SHEET_ACTIONS
from flowerpoint.smrpg.editions.core_rules import core_rules
from flowerpoint.smrpg.fight import round
from flowerpoint.smrpg.fight.supposing import suppose_turn
from flowerpoint.smrpg.gm.props import SHOPS, terms_of
from flowerpoint.smrpg.schema.character_file import GAME
from flowerpoint.smrpg.schema.options import OPTIONS, RULINGS
from flowerpoint.smrpg.schema.rulebook import Rulebook
from flowerpoint.smrpg.state.battle import Battle, at_rest
from flowerpoint.smrpg.state.fighters import (
    character_file,
    enlist,
    replace_character,
    with_coins_kept,
)
from flowerpoint.smrpg.state.model import Fighter, State
from flowerpoint.smrpg.state.saving import copy_state, load_state, save_state
from flowerpoint.smrpg.views.compendium import articles
from flowerpoint.smrpg.views.scene import can_read, can_see, scene_of
from flowerpoint.smrpg.views.sheet import closed_sheet, sheet_of

__all__ = ["OPTIONS", "RULINGS", "MarioGame", "open_game"]


class MarioGame:
    id = GAME
    edition = "1"
    # The first that can be followed is, so the defences that are most often barred come first.
    orders = (
        Order("always-counter", "Counter whenever I can", ("defence",), "counter"),
        Order("always-dodge", "Always Dodge", ("defence",), "dodge"),
        Order("always-guard", "Always Guard", ("defence",), "guard"),
        Order("best-defence", "Choose my best defence", ("defence",)),
        Order("keep-swinging", "Keep a Serial attack going", ("serial",)),
        Order("roll-when-called", "Roll at once when the GM calls", ("called-roll",)),
    )

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules
        self.library = rules.library
        self.characters = Characters(rules)
        self.encounters = Encounters(rules)
        self.bestiary = MarioBestiary(rules)

    @property
    def bot_styles(self) -> Mapping[str, str]:
        return {name: style.tactics for name, style in STYLES.items()}

    @property
    def terms(self) -> Terms:
        return terms_of(self.library)

    def bot(self, style: str, plan: Sequence[Ploy] = ()) -> Bot[State]:
        return following(STYLES[match("bot style", style, STYLES)].temper, plan)

    def ploys(self, state: State, side: Side) -> Sequence[Ploy]:
        return ploys_for(state, side)

    def repertoire(self, state: State, fighter: str) -> Sequence[str]:
        return repertoire_of(state.fighters[fighter])

    def vitals(self, state: State) -> Mapping[str, Vitals]:
        return {
            f.id: Vitals(f.hp, f.build.max_hp, f.fp, f.build.max_fp, sum(f.bag.values()))
            for f in state.on_stage()
        }

    def compendium(self) -> Sequence[Article]:
        return [*core_rules(self.rules.options), *articles(self.rules)]

    def new_state(self) -> State:
        return State()

    def load(self, saved: Doc) -> State:
        return load_state(self.rules, saved)

    def save(self, state: State) -> Doc:
        return save_state(state)

    def copy(self, state: State) -> State:
        return copy_state(state)

    def upgrade(self, saved: Doc) -> Upgrade:
        return Upgrade(saved, ())

    def migrate(self, saved: Doc, switched_off: Sequence[Pack]) -> Doc:
        return saved  # No number was ever stored that a pack had given.

    def roster(self, state: State) -> Sequence[Member]:
        return [
            Member(
                f.id,
                f.name,
                f.side,
                f.hidden,
                f.id if f.side == "heroes" and not f.build.kit else "",
            )
            for f in state.on_stage()
        ]

    def put_character(self, state: State, doc: Doc, fighter: str = "") -> str:
        file = with_coins_kept(self.rules, self.characters.read(doc, "character"))
        if not fighter:
            return enlist(self.rules, state, file, "heroes").id
        replace_character(_find(state, fighter, Viewer(gm=True)), file)
        return fighter

    def get_character(self, state: State, fighter: str) -> Doc:
        return character_file(_find(state, fighter, Viewer(gm=True)))

    def fighting(self, state: State) -> bool:
        return state.fight is not None

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def step(self, state: State, play: Play) -> None:
        round.step(Battle(self.rules, state, play), ACTIONS)

    def suppose_turn(self, state: State, fighter: str) -> None:
        suppose_turn(state, state.fighters[fighter])

    def abandon_step(self, state: State) -> None:
        round.abandon_step(state)

    def actions(
        self, state: State, viewer: Viewer, fighter: str = "", only: str = ""
    ) -> Sequence[Action]:
        catalogue = SHEET_ACTIONS if viewer.alone else ACTIONS
        battle = at_rest(self.rules, state, viewer)
        if not fighter:
            return catalogue.for_scene(battle, state, only)
        who = state.fighters.get(fighter)
        return catalogue.for_fighter(battle, who, only) if who and who.away != "gone" else []

    def timing(self, action: str, *, gm: bool) -> Timing | None:
        return ACTIONS.timing(action, gm=gm)

    def purses(self, state: State) -> Purses:
        return {f.id: {"FP": f.fp} for f in state.fighters.values() if f.away != "gone"}

    def set_purses(self, state: State, purses: Purses, *, as_they_were: bool = False) -> None:
        for who, purse in purses.items():
            if fighter := state.fighters.get(who):
                most = max(fighter.fp, fighter.build.max_fp)
                fighter.fp = purse["FP"] if as_they_were else min(purse["FP"], most)

    def props(self, state: State) -> Props:
        return state.props

    def set_props(self, state: State, props: Props) -> None:
        state.props = props

    def open_shops(self, state: State) -> Sequence[Shop]:
        return SHOPS.open_shops(at_rest(self.rules, state, Viewer()))

    def view(self, state: State, viewer: Viewer) -> Scene:
        return scene_of(state, viewer)

    def sheet(self, state: State, viewer: Viewer, fighter: str) -> Sheet:
        found = _find(state, fighter, viewer)
        return sheet_of(found, gm=viewer.gm) if can_read(viewer, found) else closed_sheet(found)


def open_game(edition: str, packs: Sequence[Pack], options: Values) -> MarioGame:
    return MarioGame(open_rulebook(packs, options))


def _find(state: State, id: str, viewer: Viewer) -> Fighter:
    """The fighter with this id. A hidden one is missing just as one who never existed is."""
    visible = {id: fighter for id, fighter in state.fighters.items() if can_see(viewer, fighter)}
    if id not in visible:
        raise unknown("fighter", id, visible)
    return visible[id]
