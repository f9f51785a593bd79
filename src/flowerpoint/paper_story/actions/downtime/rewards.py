"""What the GM gives the whole party: experience, Coins and rest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from flowerpoint.kernel import limits
from flowerpoint.kernel.actions import When, Who
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.events import Event
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.text import counted, listed
from flowerpoint.paper_story.actions.downtime.purse import earn, receive
from flowerpoint.paper_story.combat import states
from flowerpoint.paper_story.combat.health import revive
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.roster.belongings import badge_entry, in_words
from flowerpoint.paper_story.roster.heroes import amend, character_of, heroes, rewrite
from flowerpoint.paper_story.roster.training import EXPERIENCE_PER_LEVEL
from flowerpoint.paper_story.schema.character_file import LEVELS
from flowerpoint.paper_story.state.battle import Battle, SceneAction
from flowerpoint.paper_story.state.belongings import loot_names
from flowerpoint.paper_story.state.formation import side
from flowerpoint.paper_story.state.memory import UntilRest
from flowerpoint.paper_story.state.model import Fighter, State

_MOST_EXPERIENCE = 10_000


def _who(state: State) -> Field:
    options = [Option(hero.id, hero.name) for hero in heroes(state)]
    return Field("heroes", "Who", "many", [o.id for o in options], options=options, required=True)


def _award_fields(battle: Battle, state: State) -> Iterator[Field]:
    guide = f"5 to 20 for anything notable, 20 to 40 for a boss. {EXPERIENCE_PER_LEVEL} is a level."
    yield (who := _who(state))
    yield Field("experience", "Experience each", "number", hint=guide, low=0, high=_MOST_EXPERIENCE)
    yield Field("coins", "Coins each", "number", hint=_spoils(battle), low=0)
    yield Field("levels", "Whole levels", "number", hint="For milestones.", low=0, high=LEVELS)
    if loot := _loot(battle):
        yield Field("finder", "Who gets the loot?", "choice", None, in_words(loot), who.options)


def _rest_fields(battle: Battle, state: State) -> tuple[Field, ...]:
    hint = "Without it, true Undead regain no HP, and true Constructs no HP or FP."
    return _who(state), Field("care", "With recharging or magic", "tick", hint=hint)


def _beaten(battle: Battle) -> list[Fighter]:
    return [enemy for enemy in side(battle.state, "enemies") if enemy.ko]


def _loot(battle: Battle) -> list[str]:
    library = battle.rulebook.library
    return [name for enemy in _beaten(battle) for name in loot_names(library, enemy.kit)]


def _spoils(battle: Battle) -> str:
    """What the beaten enemies carry, as a reminder for the GM, who says what is found."""
    coins, loot = sum(enemy.coins for enemy in _beaten(battle)), _loot(battle)
    spoils = in_words([counted(coins, "Coin"), *loot] if coins else loot)
    return spoils and f"Between them, the beaten enemies carry {spoils}."


def _award(battle: Battle, state: State, values: Values) -> None:
    experience, coins, levels = values["experience"], values["coins"], values["levels"]
    amounts = {"Experience Point": experience, "Coin": coins, "level": levels}
    state.awarded = True
    if finder := values.get("finder"):
        _hand_over_loot(battle, battle[finder])
    if not any(amounts.values()):
        if finder:
            return
        raise InputError("Give some experience, Coins or levels.")
    party = [battle[name] for name in values["heroes"]]
    what = listed([counted(amount, noun) for noun, amount in amounts.items() if amount])
    battle.tell("award", f"{_doing(party, 'gets', 'each get')} {what}.")
    for hero in party:
        earn(hero, coins)
        if points := experience + levels * EXPERIENCE_PER_LEVEL:
            gain_experience(battle, hero, points)


def _hand_over_loot(battle: Battle, finder: Fighter) -> None:
    """Give the finder the loot. Like any gift of the GM's, it needs no room."""
    battle.tell("give", f"{finder.name} gets {in_words(_loot(battle))}.", target=finder)
    for enemy in _beaten(battle):
        badges = (badge_entry(battle.rulebook.library, id) for id in enemy.kit.spare_badges)
        receive(battle, finder, [*enemy.kit.inventory, *badges], force=True)
        enemy.kit = replace(enemy.kit, inventory=(), spare_badges=())


def gain_experience(battle: Battle, hero: Fighter, points: int) -> None:
    """Add experience. A level comes at once, and its gains wait for the player to choose them."""
    character = character_of(battle.rulebook, hero)
    experience = character.experience + points
    levels = min(experience // EXPERIENCE_PER_LEVEL, LEVELS - character.level)
    left = min(experience - levels * EXPERIENCE_PER_LEVEL, limits.NUMBER)
    if not levels:
        amend(hero, experience=left)
        return
    rewrite(battle.rulebook, hero, character.but(level=character.level + levels, experience=left))
    _refresh(battle, hero)
    text = f"{hero.name} reaches level {hero.level}!"
    battle.play.emit(Event("level", text, target=hero.id, shout="Level up!"))


def _rest(battle: Battle, state: State, values: Values) -> None:
    rest(battle, [battle[name] for name in values["heroes"]], care=values["care"])


def rest(battle: Battle, party: Sequence[Fighter], *, care: bool) -> None:
    """Give heroes a good rest. `care` is the recharging or magic that some species need."""
    battle.tell("rest", f"{_doing(party, 'takes', 'take')} a good rest.")
    for hero in party:
        hero.statuses, hero.drips, hero.exhausted, hero.helpless = [], [], 0, False
        hero.cooldowns, hero.until_rest = {}, UntilRest()
        states.rest(battle, hero)
        if cause := "" if care else queries.forbidden_by(battle, hero, "rest"):
            _rest_without_healing(battle, hero, cause)
        else:
            _refresh(battle, hero)


def _rest_without_healing(battle: Battle, hero: Fighter, cause: str) -> None:
    revive(battle, hero)
    if queries.has(battle, hero, "construct"):
        missed = "HP or FP"
    else:
        missed, hero.fp = "HP", hero.max_fp
    battle.tell("rest", f"{hero.name} recovers no {missed} by resting ({cause}).", target=hero)


def _refresh(battle: Battle, hero: Fighter) -> None:
    revive(battle, hero)
    hero.hp, hero.fp = hero.max_hp, hero.max_fp


def _doing(party: Sequence[Fighter], one: str, many: str) -> str:
    """Some heroes' names and a verb that agrees: `Gil takes`, or `Gil and Pat take`."""
    return f"{listed([hero.name for hero in party])} {one if len(party) == 1 else many}"


REWARDS = (
    SceneAction("award", "Award experience and Coins", _award, Who.GM, When.ALWAYS,
                only_if=lambda _, state: heroes(state), fields=_award_fields),
    SceneAction("rest", "Rest", _rest, Who.GM, When.BETWEEN_FIGHTS,
                only_if=lambda _, state: heroes(state), fields=_rest_fields,
                hint="Restores HP and FP, and ends Statuses and KOs."),
)  # fmt: skip
