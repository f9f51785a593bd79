"""Paper Story's rules for a scene's shops, treasure and saved checks."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Final

from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.events import GM_ONLY, Event
from flowerpoint.kernel.forms import Field
from flowerpoint.kernel.names import key, look_up, unknown
from flowerpoint.kernel.packs import Library
from flowerpoint.kernel.props.checks import Checks
from flowerpoint.kernel.props.rules import Call
from flowerpoint.kernel.props.shops import Shops
from flowerpoint.kernel.props.terms import Terms, Ware
from flowerpoint.kernel.props.treasure import Treasures
from flowerpoint.kernel.props.written import Consequence
from flowerpoint.paper_story.actions.downtime import purse, rewards
from flowerpoint.paper_story.actions.skills import rolls
from flowerpoint.paper_story.combat.damage import deal
from flowerpoint.paper_story.combat.health import heal
from flowerpoint.paper_story.combat.items.inventory import has_room
from flowerpoint.paper_story.combat.statuses import inflict
from flowerpoint.paper_story.dice.grades import UNBELIEVABLE
from flowerpoint.paper_story.gm.statuses import check_detail, with_detail
from flowerpoint.paper_story.roster import belongings
from flowerpoint.paper_story.roster.fields import SKILL_OPTIONS
from flowerpoint.paper_story.roster.heroes import heroes
from flowerpoint.paper_story.schema.entries import Badge, Gear, Item, PowerUp, StatusEntry
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.formation import side
from flowerpoint.paper_story.state.model import Fighter, PendingStatus

_NEEDS: Final = Field(
    "needs", "Grades needed", "number", 1, "1 is Nice, 2 is Good and 3 is Great.",
    low=1, high=UNBELIEVABLE,
)  # fmt: skip


@lru_cache(maxsize=64)
def terms_of(rulebook: Rulebook) -> Terms:
    library = rulebook.library
    return Terms(
        coin="Coin",
        experience="Experience Point",
        catalogue=belongings.ware_options(library),
        ware=partial(_ware, library),
        status=partial(_status, rulebook),
        status_hint="Such as Dazed, or Weakened (Defense).",
        status_levels=True,
        soak="Defense",
        roll=Field("roll", "Skill", "choice", options=SKILL_OPTIONS, required=True),
        needs=_NEEDS,
    )


@lru_cache(maxsize=64)
def _by_id(library: Library) -> dict[str, belongings.Ware]:
    return {key(belongings.ware_id(ware)): ware for ware in belongings.wares(library)}


def _entry(library: Library, name: str) -> belongings.Ware:
    """The ware with a name. "HP Drain" is the Item, and "HP Drain Badge" the Badge."""
    found = look_up(name, _by_id(library)) or belongings.entry_named(library, name)
    if found := found or library.of(Badge).find(name):
        return found
    for kind in (Item, PowerUp, Gear, Badge):
        if dormant := library.of(kind).dormant(name):
            raise dormant.error
    raise unknown("Item, Badge or Gear", name, (ware.name for ware in belongings.wares(library)))


def _ware(library: Library, name: str) -> Ware:
    entry = _entry(library, name)
    summary = f"{entry.bp} BP. {entry.summary}" if isinstance(entry, Badge) else entry.summary
    return Ware(belongings.ware_id(entry), entry.name, entry.price, summary)


def _status(rulebook: Rulebook, name: str, detail: str) -> str:
    """A Status's id, if it can have that detail."""
    id = rulebook.library.of(StatusEntry)[name].id
    check_detail(rulebook, id, detail)
    return id


def _inflict(battle: Battle, hero: Fighter, consequence: Consequence) -> None:
    name, detail = consequence.status_and_detail
    try:
        id = _status(battle.rulebook, name, detail)
    except InputError:
        return  # There is none, or it is inert, which the caller reports.
    dose = PendingStatus(id, consequence.level, consequence.turns)
    try:
        dose = with_detail(battle, hero, dose, detail)
    except InputError as error:  # The foe who Provokes is not on stage.
        battle.play.emit(Event("table", f"{hero.name} is not {name}: {error}", audience=GM_ONLY))
        return
    # The check that was failed stands in for the Steady roll.
    inflict(battle, hero, [dose], steady=False)


class _Rules:
    """The kernel's `PropRules`, which says what each method does."""

    def terms(self, battle: Battle) -> Terms:
        return terms_of(battle.rulebook)

    def party(self, battle: Battle) -> Sequence[Fighter]:
        return heroes(battle.state)

    def menaced(self, battle: Battle) -> bool:
        state = battle.state
        in_sight = (enemy.standing and not enemy.hidden for enemy in side(state, "enemies"))
        return not (state.fight or state.winner) and any(in_sight)

    def coins(self, hero: Fighter) -> int:
        return hero.coins

    def pay(self, hero: Fighter, coins: int) -> None:
        (purse.pay if coins > 0 else purse.earn)(hero, abs(coins))

    def has_room(self, battle: Battle, hero: Fighter, ware: Ware) -> bool:
        library = battle.rulebook.library
        thing = belongings.obtainable(_entry(library, ware.id))
        return isinstance(thing, Badge) or has_room(library, hero.kit, thing)

    def give(self, battle: Battle, hero: Fighter, ware: Ware) -> str:
        thing = belongings.obtainable(_entry(battle.rulebook.library, ware.id))
        spares = hero.kit.spare_badges
        purse.receive(battle, hero, [thing], force=True)
        return f"There is not enough BP to wear {ware.name}." * (hero.kit.spare_badges != spares)

    def gain(self, battle: Battle, hero: Fighter, experience: int) -> None:
        battle.state.awarded = True
        rewards.gain_experience(battle, hero, experience)

    def rest(self, battle: Battle, heroes: Sequence[Fighter]) -> None:
        rewards.rest(battle, heroes, care=False)

    def affect(self, battle: Battle, hero: Fighter, consequence: Consequence, cause: str) -> None:
        if consequence.damage:
            deal(battle, hero, consequence.damage, cause, piercing=not consequence.soaked)
        if consequence.healing:
            heal(battle, hero, consequence.healing, cause=cause)
        if hero.standing:
            _inflict(battle, hero, consequence)

    def training(self, hero: Fighter, roll: str) -> int:
        return hero.skills.get(roll, 0)

    def call(self, battle: Battle, call: Call, heroes: Sequence[Fighter]) -> dict[str, bool]:
        return rolls.call_for(battle, call, heroes)

    def call_team(
        self, battle: Battle, call: Call, leader: Fighter, asked: Sequence[Fighter]
    ) -> tuple[bool, Sequence[Fighter]]:
        return rolls.call_for_team(battle, call, leader, asked)


SHOPS: Final = Shops[Battle, Fighter](_Rules())
PROPS: Final = (
    *Checks[Battle, Fighter](_Rules(), rolls.CHECKS_GROUP).for_the_gm,
    *Treasures[Battle, Fighter](_Rules()).for_the_gm,
    *SHOPS.for_the_gm,
)
