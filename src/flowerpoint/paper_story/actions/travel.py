"""Travel Time: crossing a whole area in a roll or two (tips_for_the_game_master.md).

Each hero's part commits by itself. The parts know of each other only by their claims: to the one
Item, to what a straggler lost, and to having helped that straggler.
"""

from collections.abc import Iterator
from functools import partial
from typing import Final

from flowerpoint.kernel import limits
from flowerpoint.kernel.actions import When, Who
from flowerpoint.kernel.common_forms import who_rolls
from flowerpoint.kernel.decisions import Pick
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.text import counted, listed
from flowerpoint.paper_story.actions.downtime.purse import receive
from flowerpoint.paper_story.actions.skills.rolls import CHECKS_GROUP
from flowerpoint.paper_story.actions.skills.support import POINTS_PER_GRADE, appeal
from flowerpoint.paper_story.checks.check import Result, check, together
from flowerpoint.paper_story.checks.pool import best_skill
from flowerpoint.paper_story.combat.health import lose_hp
from flowerpoint.paper_story.dice.grades import GREAT, NICE, UNBELIEVABLE, grade_name
from flowerpoint.paper_story.roster import belongings
from flowerpoint.paper_story.roster.fields import SKILL_OPTIONS
from flowerpoint.paper_story.schema.entries import Item
from flowerpoint.paper_story.state.battle import Battle, SceneAction
from flowerpoint.paper_story.state.formation import side
from flowerpoint.paper_story.state.model import Fighter, State

_TAGS: Final = ("travel",)
_CLIMBING: Final = ("athletics", "coordination", "steady")
_HELP: Final = "help-"


def _travellers(battle: Battle, state: State) -> list[Fighter]:
    return [hero for hero in side(state, "heroes") if hero.rolls and not hero.ko]


def _fields(battle: Battle, state: State) -> Iterator[Field]:
    party = _travellers(battle, state)
    grades = [Option(str(grade), grade_name(grade)) for grade in range(NICE, UNBELIEVABLE + 1)]
    items = [Option(item.id, item.name) for item in battle.rulebook.library.of(Item)]
    yield Field("where", "Across what", "text", hint="Such as the swamp.", high=limits.NAME)
    yield Field("skill", "Skill", "choice", "athletics", options=SKILL_OPTIONS, required=True)
    yield Field("needs", "Grades needed", "choice", str(GREAT), options=grades, required=True)
    yield who_rolls(party, party)
    yield Field("damage", "Failing costs HP", "number", 2, low=0)
    yield Field("dropped", "Failing costs Coins", "number", 0, low=0)
    yield Field("steady", "Steady avoids that", "tick", True, "It takes the Grades they missed.")
    yield Field("coins", "Coins found for each Grade", "number", 2, low=0)
    yield Field("item", "An Item to find", "choice", "", "It takes a Great.", items)


def _travel(battle: Battle, state: State, values: Values) -> None:
    where = f" across {values['where']}" if values["where"] else ""
    takes = f"It takes {grade_name(int(values['needs']))} {values['skill'].title()}."
    battle.tell("check", f"The party sets out{where}. {takes}")
    together(battle, {who: partial(_journey, battle, battle[who], values) for who in values["who"]})


def _journey(battle: Battle, hero: Fighter, values: Values) -> None:
    result = _cross(battle, hero, values)
    if result.success:
        _detour(battle, hero, values)
    else:
        battle.tell("check", f"The going is hard for {hero.name}.", hero)
        _hazard(battle, hero, result.short, values)
    battle.tell("check", f"{hero.name} makes it through.", hero)


def _cross(battle: Battle, hero: Fighter, values: Values, label: str = "travel") -> Result:
    skill, needs = values["skill"], int(values["needs"])
    return check(battle, hero, skill, label=f"{skill.title()} ({label})", tags=_TAGS, needs=needs)


def _detour(battle: Battle, hero: Fighter, values: Values) -> None:
    """Offer a hero who is through one more check."""
    on = Option("on", "Press on", "No further roll.")
    options = [*_options(_stragglers(battle, hero), values), on]
    notes = ["To help a friend, wait: whoever meets trouble is listed here."]
    prompt = "You are through. What now?"
    choice = battle.play.ask(Pick(hero.id, "travel", prompt, options, options[0].id, notes=notes))
    if choice.option == "search":
        grade = check(battle, hero, "notice", label="Notice (searching)", tags=_TAGS).grade
        _find(battle, hero, values["coins"] * grade, values["item"] if grade >= GREAT else "")
    elif choice.option == "path":
        _take_harder_path(battle, hero, values)
    elif choice.option == "show-off":
        appeal(battle, hero, {})
    elif choice.option.startswith(_HELP):
        _help(battle, hero, battle[choice.option.removeprefix(_HELP)], values)


def _stragglers(battle: Battle, helper: Fighter) -> list[Fighter]:
    """Those who have met the complication. One who has had help stays only in an answer given."""
    play = battle.play
    behind = [hero for hero in _travellers(battle, battle.state) if play.claimed(f"{hero.id} late")]
    if play.prepare(helper.id, "travel"):
        return [hero for hero in behind if not play.claimed(f"{hero.id} helped")]
    return behind


def _options(behind: list[Fighter], values: Values) -> Iterator[Option]:
    needs = int(values["needs"])
    for friend in behind:
        hint = f"{grade_name(needs)} {values['skill'].title()} makes good what they lost."
        yield Option(_HELP + friend.id, f"Help {friend.name}", hint, fighter=friend.id)
    yield Option("search", "Look around", "Notice: the better the Grade, the more you may find.")
    yield Option("show-off", "Show off", f"An Appeal: {POINTS_PER_GRADE} SP for each Grade.")
    skills = listed([skill.title() for skill in _CLIMBING], "or")
    risk = f"{grade_name(needs + 1)} {skills} doubles what you find. Less means trouble."
    yield Option("path", "Take the harder path", risk)


def _take_harder_path(battle: Battle, hero: Fighter, values: Values) -> None:
    skill = best_skill(battle, hero, _CLIMBING, _TAGS)
    label = f"{skill.title()} (the harder path)"
    result = check(battle, hero, skill, label=label, tags=_TAGS, needs=int(values["needs"]) + 1)
    if result.success:
        _find(battle, hero, 2 * values["coins"] * result.grade, values["item"])
    else:
        _hazard(battle, hero, result.short, values)


def _find(battle: Battle, hero: Fighter, coins: int, item_name: str) -> None:
    """Give a hero a find. There is one Item, and it goes to the first who comes to it."""
    if coins := min(coins, limits.NUMBER - hero.coins):
        hero.coins += coins
        battle.tell("coins", f"{hero.name} gains {counted(coins, 'Coin')}.", target=hero)
    item = battle.rulebook.library.of(Item).find(item_name) if item_name else None
    if item and battle.play.claim("item", 1, 1):
        receive(battle, hero, [belongings.obtainable(item)], force=True)
        battle.tell("give", f"{hero.name} gets {item.name}.", target=hero)


def _hazard(battle: Battle, hero: Fighter, short: int, values: Values) -> None:
    """Bring the complication on a hero who fell `short` by so many Grades, but never a KO."""
    costly = values["damage"] or values["dropped"]
    if costly and values["steady"]:
        label = "Steady (the hazard)"
        if check(battle, hero, "steady", label=label, tags=_TAGS, needs=short).success:
            return
    if coins := min(hero.coins, values["dropped"]):
        hero.coins -= coins
        text = f"{hero.name} loses {counted(coins, 'Coin')} to the journey."
        battle.tell("loss", text, target=hero)
    hp = lose_hp(battle, hero, min(values["damage"], hero.hp - 1), "the journey")
    if not costly:
        battle.tell("note", f"{hero.name} meets a complication: the GM says what.", target=hero)
    for what, amount in (("late", 1), ("HP", hp), ("Coins", coins)):
        battle.play.claim(f"{hero.id} {what}", amount, amount)


def _help(battle: Battle, hero: Fighter, friend: Fighter, values: Values) -> None:
    """Roll to make good what a straggler lost, which is done only once."""
    play = battle.play
    if not _cross(battle, hero, values, f"helping {friend.name}").success:
        return
    if not play.claim(f"{friend.id} helped", 1, 1):
        battle.tell("check", f"{friend.name} has had help already.", hero, friend)
        return
    battle.tell("check", f"{hero.name} helps {friend.name} out of trouble.", hero, friend)
    if hp := min(play.claimed(f"{friend.id} HP"), friend.max_hp - friend.hp):
        friend.hp += hp
        battle.tell("check", f"{friend.name} regains {hp} HP.", target=friend)
    if coins := min(play.claimed(f"{friend.id} Coins"), limits.NUMBER - friend.coins):
        friend.coins += coins
        battle.tell("coins", f"{friend.name} regains {counted(coins, 'Coin')}.", target=friend)


TRAVEL = SceneAction(
    "travel", "Travel", _travel, Who.GM, When.BETWEEN_FIGHTS,
    only_if=_travellers, group=CHECKS_GROUP, fields=_fields, each="who",
    hint="Everybody rolls to cross an area. Those who pass may help, search or show off.",
)  # fmt: skip
