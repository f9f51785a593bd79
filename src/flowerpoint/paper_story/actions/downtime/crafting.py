"""Making things from scratch (Crafts: Working from Scratch), and Gear made to order."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Final

from flowerpoint.kernel import limits
from flowerpoint.kernel.actions import When, Who
from flowerpoint.kernel.common_forms import (
    PRICE_FOR_ALL,
    price_of,
)
from flowerpoint.kernel.decisions import Pick
from flowerpoint.kernel.errors import RefusedError
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.names import key, slug
from flowerpoint.kernel.packs import Library
from flowerpoint.kernel.text import counted
from flowerpoint.paper_story.actions.downtime.purse import TRADE_GROUP, earn, pay, receive
from flowerpoint.paper_story.actions.eligibility import (
    in_party,
)
from flowerpoint.paper_story.checks.check import check
from flowerpoint.paper_story.checks.pool import check_fields
from flowerpoint.paper_story.combat.damage import total
from flowerpoint.paper_story.combat.items.inventory import slots_free
from flowerpoint.paper_story.roster import belongings
from flowerpoint.paper_story.roster.belongings import Ware, obtainable, ware_id, wares
from flowerpoint.paper_story.roster.fields import SKILL_OPTIONS, design_fields, design_from
from flowerpoint.paper_story.roster.gear_design import design_price, unpriced
from flowerpoint.paper_story.roster.hero_build import derive, gear_for
from flowerpoint.paper_story.roster.heroes import amend, file_of
from flowerpoint.paper_story.roster.problems import Review
from flowerpoint.paper_story.schema.character_file import Project
from flowerpoint.paper_story.schema.entries import Badge, Item
from flowerpoint.paper_story.schema.kit import Carried, GearDesign
from flowerpoint.paper_story.state.battle import Battle, FighterAction
from flowerpoint.paper_story.state.model import Fighter

_NICE_WORTH: Final = 5
MISTAKE: Final = belongings.keepsake("Mistake")
SKILL: Final = Field(
    "skill",
    "Skill",
    "choice",
    "crafts",
    "Another Skill may suit, if the GM agrees.",
    SKILL_OPTIONS,
    required=True,
)
_QUALITY: Final = Field(
    "quality",
    "Fine materials",
    "number",
    low=0,
    high=6,
    hint="The Grades that they save.",
    gm_only=True,
)
_RARE: Final = {
    "power-ups": "a magical charge, from rare materials or Magic,",
    "gear": "the rare materials",
    "badges": "the rare materials",
}


@dataclass(frozen=True, slots=True)
class _Goal:
    """What is being made. `name` tells it from all others in a character's file."""

    name: str
    thing: Carried | Badge
    value: int

    @property
    def design(self) -> GearDesign | None:
        """The Gear's design, as a character's file holds it."""
        design = self.thing.design if isinstance(self.thing, Carried) else None
        return design and unpriced(design)


def work_done(grade: int, *, known: bool) -> int:
    """The Coins' worth that one check makes. It doubles with each Grade."""
    nice = 2 * _NICE_WORTH if known else _NICE_WORTH
    return nice << (grade - 1) if grade > 0 else 0


def _goal_of(ware: Ware) -> _Goal:
    name = f"{ware.name} Badge" if isinstance(ware, Badge) else ware.name
    return _Goal(name, obtainable(ware), ware.price)


def _designed(library: Library, name: str, design: GearDesign) -> _Goal:
    gear = Carried("gear", slug(name), name, design=design)
    return _Goal(name, gear, total(design_price(library, design)))


def _checked(
    battle: Battle, hero: Fighter, name: str, design: GearDesign, review: Review
) -> GearDesign:
    return gear_for(battle.rulebook, derive(battle.rulebook, file_of(hero)), name, design, review)


def _craft_fields(battle: Battle, hero: Fighter) -> tuple[Field, ...]:
    make = Field("make", "Make", "choice", options=_goals(battle, hero)[1], required=True)
    return make, SKILL, *check_fields(battle, hero, ["crafts"]), _QUALITY, PRICE_FOR_ALL


def _from_scratch(battle: Battle, hero: Fighter, values: Values) -> None:
    _craft(battle, hero, _goals(battle, hero)[0][values["make"]], values)


def _order_fields(battle: Battle, hero: Fighter) -> Iterator[Field]:
    yield from design_fields(battle.rulebook.library, battle.rulebook.edition)
    yield Field("craft", "Craft it, in place of buying it", "tick")
    yield Field("allow", "Allow it, even against the rules", "tick", gm_only=True)
    yield PRICE_FOR_ALL


def _goals(battle: Battle, hero: Fighter) -> tuple[dict[str, _Goal], list[Option]]:
    """All that can be made, by id, and the same as options with unfinished work first."""
    library = battle.rulebook.library
    goals = {ware_id(ware): _goal_of(ware) for ware in wares(library)}
    ids = {key(goal.name): id for id, goal in goals.items()}
    begun = {}
    for project in file_of(hero).projects:
        id = ids.get(key(project.name))
        if project.design is not None:
            id = f"own-{slug(project.name)}"
            design = _checked(battle, hero, project.name, project.design, Review())
            goals[id] = _designed(library, project.name, design)
        if id:
            done = f"{_done(project.progress, goals[id])} is done."
            begun[id] = Option(id, goals[id].name, done, group="Unfinished")
    others = (option for option in belongings.ware_options(library) if option.id not in begun)
    return goals, [*begun.values(), *others]


def _done(progress: int, goal: _Goal) -> str:
    return f"{progress} of {goal.value} Coins' worth"


def _order(battle: Battle, hero: Fighter, values: Values) -> None:
    name, review = values["name"], Review()
    design = _checked(battle, hero, name, design_from(values), review)
    if not (review.clear or values["allow"]):
        raise RefusedError(" ".join(review.problems + review.to_do))
    goal = _designed(battle.rulebook.library, name, design)
    if values["craft"]:
        _craft(battle, hero, goal, {**values, SKILL.id: "crafts", _QUALITY.id: 0})
        return
    price = price_of(values, goal.value)
    pay(hero, price)
    receive(battle, hero, [goal.thing])
    battle.tell("shop", f"{hero.name} has {name} made for {counted(price, 'Coin')}.", hero)


def _craft(battle: Battle, hero: Fighter, goal: _Goal, values: Values) -> None:
    """Make one crafting check, and keep what it leaves unfinished as a project."""
    if slots_free(battle.rulebook.library, hero.kit) < 1:
        raise RefusedError(f"{hero.name} needs a free Inventory slot for whatever comes of it.")
    begun = _begun(hero, goal)
    if begun is None and not _gather(battle, hero, goal, price_of(values, goal.value // 2)):
        return
    progress = _work(battle, hero, goal, begun, values)
    others = [project for project in file_of(hero).projects if project != begun]
    amend(hero, projects=others)
    if progress is None:
        _finish(battle, hero, None)
    elif progress >= goal.value:
        _finish(battle, hero, goal)
    elif (choice := _short(battle, hero, goal, progress)) is goal:
        project = Project(name=goal.name, design=goal.design, progress=progress)
        amend(hero, projects=[*others, project])
        text = f"{hero.name} sets {goal.name} aside, with {_done(progress, goal)} done."
        battle.tell("craft", text, hero)
    else:
        _finish(battle, hero, choice)


def _begun(hero: Fighter, goal: _Goal) -> Project | None:
    begun = next((p for p in file_of(hero).projects if key(p.name) == key(goal.name)), None)
    if begun and begun.design != goal.design:
        raise RefusedError(
            f"{hero.name} is part of the way through a different {begun.name}. "
            "Finish that first, or choose another name."
        )
    return begun


def _work(
    battle: Battle, hero: Fighter, goal: _Goal, begun: Project | None, values: Values
) -> int | None:
    """Roll, and return the Coins' worth that is done in all. None is a failure."""
    progress = begun.progress if begun else 0
    known = key(goal.name) in map(key, file_of(hero).crafted)
    attempts = hero.until_rest.crafting.get(slug(goal.name), 0) if begun else 0
    enough = next(g for g in count(1) if progress + work_done(g, known=known) >= goal.value)
    skill = values[SKILL.id]
    result = check(
        battle, hero, skill, label=f"{skill.title()} (making {goal.name})", ticks=values,
        top=enough, harder=attempts - values[_QUALITY.id],
    )  # fmt: skip
    hero.until_rest.crafting[slug(goal.name)] = attempts + 1
    return progress + work_done(result.grade, known=known) if result.success else None


def _gather(battle: Battle, hero: Fighter, goal: _Goal, price: int) -> bool:
    """Buy the materials. False if the GM says that the rare ones are not to be had."""
    pay(hero, price)
    rare = _RARE.get(goal.thing.kind)
    question = f"Has {hero.name} found {rare} for {goal.name}?"
    asks = rare and not battle.viewer.gm
    if asks and not battle.play.ruling("materials", question, default=True):
        earn(hero, price)
        battle.tell("craft", f"{hero.name} cannot find the materials for {goal.name}.", hero)
        return False
    battle.tell("craft", f"{hero.name} spends {counted(price, 'Coin')} on materials.", hero)
    return True


def _short(battle: Battle, hero: Fighter, goal: _Goal, progress: int) -> _Goal | None:
    """Ask what becomes of unfinished work: the goal to go on, a lesser one, or None to give up."""
    library = battle.rulebook.library
    aim = belongings.entry_named(library, goal.thing.id)
    lesser = [
        ware
        for ware in wares(library)
        if ware.kind == goal.thing.kind
        and ware.price <= progress
        and not (isinstance(ware, Item) and isinstance(aim, Item) and ware.category != aim.category)
    ]
    options = [
        Option("aside", "Set it aside", "Another check before a rest needs one more Grade."),
        Option("mistake", "Give up", "The materials become a Mistake."),
        *(Option(ware_id(w), w.name, w.summary, group="Settle for") for w in lesser),
    ]
    prompt = f"{goal.name}: {_done(progress, goal)} is done. What now?"
    choice = battle.play.ask(Pick(hero.id, "craft", prompt, options, "aside")).option
    settled = (_goal_of(ware) for ware in lesser if ware_id(ware) == choice)
    return goal if choice == "aside" else next(settled, None)


def _finish(battle: Battle, hero: Fighter, made: _Goal | None) -> None:
    receive(battle, hero, [made.thing if made else MISTAKE], force=True)
    crafted = file_of(hero).crafted
    if made and key(made.name) not in map(key, crafted):
        amend(hero, crafted=[*crafted, made.name[: limits.NAME]])
    battle.tell("craft", f"{hero.name} makes {made.name if made else 'a Mistake'}.", hero)


_WORK: Final = (
    f"Materials cost half the price. A Nice does {_NICE_WORTH} Coins' worth of the work, "
    "and each further Grade doubles that."
)
CRAFTING = (
    FighterAction("craft", "Craft from scratch", _from_scratch, Who.OWNER, When.BETWEEN_FIGHTS,
                  only_if=in_party, group=TRADE_GROUP, fields=_craft_fields, hint=_WORK),
    FighterAction("design-gear", "Design Gear", _order, Who.OWNER, When.BETWEEN_FIGHTS,
                  only_if=in_party, group=TRADE_GROUP, fields=_order_fields, dice_of="craft",
                  hint="Gear of your own, to buy or craft."),
)  # fmt: skip
