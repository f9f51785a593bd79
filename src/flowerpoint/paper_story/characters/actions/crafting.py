"""Making things from scratch (Crafts: Working from Scratch), and Gear made to order."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from flowerpoint.kernel import limits
from flowerpoint.kernel.decisions import Pick
from flowerpoint.kernel.errors import RefusedError
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.names import key, slug
from flowerpoint.kernel.packs import Library
from flowerpoint.kernel.text import counted
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.characters.actions.shop import PRICE, pay, price_of, receive
from flowerpoint.paper_story.characters.build import derive
from flowerpoint.paper_story.characters.file import Project
from flowerpoint.paper_story.characters.inventory import belongings
from flowerpoint.paper_story.characters.inventory.belongings import Ware, obtainable, ware_id, wares
from flowerpoint.paper_story.characters.inventory.gear_design import (
    checked_design,
    design_fields,
    design_from,
    design_price,
    unpriced,
)
from flowerpoint.paper_story.characters.party import amend, file_of
from flowerpoint.paper_story.characters.review import Review
from flowerpoint.paper_story.checks.check import check
from flowerpoint.paper_story.checks.grades import SKILLS
from flowerpoint.paper_story.checks.pool import check_fields
from flowerpoint.paper_story.combat.damage import total
from flowerpoint.paper_story.doing import Deed
from flowerpoint.paper_story.effects.inventory import slots_free
from flowerpoint.paper_story.effects.kit import Carried, Design
from flowerpoint.paper_story.entries import Badge, Item
from flowerpoint.paper_story.state import Fighter

NICE_WORTH: Final = 5
MISTAKE: Final = belongings.keepsake("Mistake")
SKILL: Final = Field(
    "skill",
    "Skill",
    "choice",
    "crafts",
    "Another Skill may suit, if the GM agrees.",
    [Option(skill, skill.title()) for skill in SKILLS],
    required=True,
)
_QUALITY: Final = Field(
    "quality", "Fine materials", "number", low=0, high=6, hint="Grades saved.", gm_only=True
)
_RARE: Final = {
    "power-ups": "a magical charge, from rare materials or Magic,",
    "gear": "the rare materials",
    "badges": "the rare materials",
}


@dataclass(frozen=True, slots=True)
class Goal:
    """What is being made. `name` tells it from all others in a character's file."""

    name: str
    thing: Carried | Badge
    value: int

    @property
    def design(self) -> Design | None:
        """As the file holds it."""
        design = self.thing.design if isinstance(self.thing, Carried) else None
        return design and unpriced(design)


def work_done(grade: int, *, known: bool) -> int:
    """The Coins' worth that one check makes. It doubles with each Grade."""
    return (2 * NICE_WORTH if known else NICE_WORTH) << grade - 1 if grade > 0 else 0


def _goal_of(ware: Ware) -> Goal:
    name = f"{ware.name} Badge" if isinstance(ware, Badge) else ware.name
    return Goal(name, obtainable(ware), ware.price)


def _designed(library: Library, name: str, design: Design) -> Goal:
    gear = Carried("gear", slug(name), name, design=design)
    return Goal(name, gear, total(design_price(library, design)))


def _checked(battle: Battle, hero: Fighter, name: str, design: Design, review: Review) -> Design:
    owner = derive(battle.rulebook, file_of(hero)).owner()
    return checked_design(battle.rulebook, name, design, owner, review)


def crafting_deeds(battle: Battle, hero: Fighter, *, gm: bool) -> Iterator[Deed]:
    library, projects = battle.rulebook.library, file_of(hero).projects
    goals = {ware_id(ware): _goal_of(ware) for ware in wares(library)}
    options = {ware_id(ware): belongings.ware_option(ware) for ware in wares(library)}
    for project in projects:
        name = next((id for id, goal in goals.items() if key(goal.name) == key(project.name)), "")
        if project.design is not None:
            name = f"own-{slug(project.name)}"
            design = _checked(battle, hero, project.name, project.design, Review())
            goals[name] = _designed(library, project.name, design)
        if name:
            done = f"{project.progress} of {goals[name].value} Coins' worth is done."
            options[name] = Option(name, goals[name].name, done)
    make = Field("make", "Make", "choice", options=list(options.values()), required=True)
    ticks = check_fields(battle, hero, ["crafts"])
    yield Deed(
        Option(
            "craft",
            "Craft from scratch",
            "Materials cost half. A Nice makes 5 Coins' worth, and each Grade doubles that.",
            fields=(make, SKILL, *ticks, _QUALITY, PRICE),
        ),
        lambda battle, values: _craft(battle, hero, goals[values["make"]], values, gm=gm),
    )
    how = Field("craft", "Craft it, in place of buying it", "tick")
    allow = Field("allow", "Allow it, even against the rules", "tick", gm_only=True)
    yield Deed(
        Option(
            "design-gear",
            "Design Gear",
            "Basic Gear costs 30 Coins, Super 400 and Ultra 800, with more for Personal Traits.",
            fields=(*design_fields(library, battle.rulebook.edition), how, allow, PRICE),
        ),
        lambda battle, values: _order(battle, hero, values, gm=gm),
    )


def _order(battle: Battle, hero: Fighter, values: Values, *, gm: bool) -> None:
    name, review = values["name"], Review()
    design = _checked(battle, hero, name, design_from(values), review)
    if not (review.clear or values["allow"]):
        raise RefusedError(" ".join(review.problems + review.to_do))
    goal = _designed(battle.rulebook.library, name, design)
    if values["craft"]:
        _craft(battle, hero, goal, {**values, SKILL.id: "crafts", _QUALITY.id: 0}, gm=gm)
        return
    price = price_of(values, goal.value)
    pay(hero, price)
    receive(battle, hero, [goal.thing])
    battle.tell("shop", f"{hero.name} has {name} made for {counted(price, 'Coin')}.", hero)


def _craft(battle: Battle, hero: Fighter, goal: Goal, values: Values, *, gm: bool) -> None:
    """One check. What it leaves unfinished is kept as a project."""
    character = file_of(hero)
    if slots_free(battle.rulebook.library, hero.kit) < 1:
        raise RefusedError(f"{hero.name} needs a free Inventory slot for whatever comes of it.")
    others = [each for each in character.projects if key(each.name) != key(goal.name)]
    begun = next((each for each in character.projects if each not in others), None)
    if begun and begun.design != goal.design:
        raise RefusedError(
            f"{hero.name} is part of the way through a different {begun.name}. "
            "Finish that first, or choose another name."
        )
    if begun is None and not _gather(battle, hero, goal, price_of(values, goal.value // 2), gm=gm):
        return
    progress = begun.progress if begun else 0
    known = key(goal.name) in map(key, character.crafted)
    tiredness = f"craft {slug(goal.name)}"
    attempts = hero.until_rest.get(tiredness, 0) if begun else 0
    enough = next(g for g in range(1, 99) if progress + work_done(g, known=known) >= goal.value)
    result = check(
        battle, hero, values[SKILL.id], label=f"Craft {goal.name}", ticks=values, top=enough,
        harder=attempts - values[_QUALITY.id],
    )  # fmt: skip
    amend(hero, projects=others)
    hero.until_rest[tiredness] = attempts + 1
    progress += work_done(result.grade, known=known)
    if not result.success:
        _finish(battle, hero, None)
    elif progress >= goal.value:
        _finish(battle, hero, goal)
    elif (choice := _short(battle, hero, goal, progress)) is goal:
        project = Project(name=goal.name, design=goal.design, progress=progress)
        amend(hero, projects=[*others, project])
        done = f"{progress} of {goal.value} Coins' worth"
        battle.tell("craft", f"{hero.name} sets {goal.name} aside, with {done} done.", hero)
    else:
        _finish(battle, hero, choice)


def _gather(battle: Battle, hero: Fighter, goal: Goal, price: int, *, gm: bool) -> bool:
    pay(hero, price)
    rare = _RARE.get(goal.thing.kind)
    question = f"Has {hero.name} found {rare} for {goal.name}?"
    if rare and not gm and not battle.play.ruling("materials", question, default=True):
        pay(hero, -price)
        battle.tell("craft", f"{hero.name} cannot find the materials for {goal.name}.", hero)
        return False
    battle.tell("craft", f"{hero.name} spends {counted(price, 'Coin')} on materials.", hero)
    return True


def _short(battle: Battle, hero: Fighter, goal: Goal, progress: int) -> Goal | None:
    """The goal itself to carry on, a lesser one to settle for, or None to give up."""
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
    prompt = f"{goal.name}: {progress} of {goal.value} Coins' worth is done."
    choice = battle.play.ask(Pick(hero.id, "craft", prompt, options, "aside")).option
    settled = (_goal_of(ware) for ware in lesser if ware_id(ware) == choice)
    return goal if choice == "aside" else next(settled, None)


def _finish(battle: Battle, hero: Fighter, made: Goal | None) -> None:
    receive(battle, hero, [made.thing if made else MISTAKE], force=True)
    crafted = file_of(hero).crafted
    if made and key(made.name) not in map(key, crafted):
        amend(hero, crafted=[*crafted, made.name[: limits.NAME]])
    battle.tell("craft", f"{hero.name} makes {made.name if made else 'a Mistake'}.", hero)
