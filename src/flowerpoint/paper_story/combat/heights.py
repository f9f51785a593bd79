"""How high a fighter is, by Fly, Hover, Elevation or a carrier, and what brings it down."""

from flowerpoint.paper_story.checks.check import check
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.modifiers.situation import rules_of
from flowerpoint.paper_story.schema.rulebook import replaceable
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import Fighter, Height
from flowerpoint.paper_story.state.status_queries import is_helpless, reacts

_LIFTING = frozenset(("fly", "elevation", "hover"))


def resting_height(battle: Battle, fighter: Fighter) -> Height:
    return "hover" if queries.has(battle, fighter, "hover") else "ground"


def set_down(battle: Battle, carrier: Fighter) -> None:
    """Drop a carrier's passenger, unless that can stay up by itself."""
    for passenger in battle.state.fighters.values():
        if passenger.carrier == carrier.id:
            passenger.carrier = ""
            if not (passenger.height == "flying" and queries.has(battle, passenger, "fly")):
                passenger.height = resting_height(battle, passenger)
            battle.tell("move", f"{passenger.name} drops from {carrier.name}.", carrier, passenger)


def natural_height(battle: Battle, fighter: Fighter) -> Height:
    """The highest that a fighter can get by itself."""
    if _LIFTING.isdisjoint(rules_of(battle, fighter).traits):
        return "ground"
    if queries.has(battle, fighter, "fly"):
        return "flying"
    return (
        "elevated" if queries.has(battle, fighter, "elevation") else resting_height(battle, fighter)
    )


def starting_height(battle: Battle, fighter: Fighter) -> Height:
    """Where a fighter begins: a flier in the air, but a hero with Elevation has to climb."""
    height = natural_height(battle, fighter)
    return resting_height(battle, fighter) if height == "elevated" and fighter.rolls else height


def ground(battle: Battle, fighter: Fighter) -> None:
    if fighter.airborne:
        fighter.carrier = ""
        set_height(battle, fighter, resting_height(battle, fighter))
        battle.tell("move", f"{fighter.name} comes down to the ground.", target=fighter)


def settle_height(battle: Battle, fighter: Fighter) -> None:
    """Bring a fighter's height into line with its traits, its Terrain and its carrier."""
    if fighter.carrier:
        fighter.height = battle[fighter.carrier].height
    elif fighter.height == "flying" and not queries.has(battle, fighter, "fly"):
        ground(battle, fighter)
    elif not fighter.airborne and not fighter.ko:
        set_height(battle, fighter, resting_height(battle, fighter))


def set_height(battle: Battle, fighter: Fighter, height: Height) -> None:
    """Move a fighter to a height, and its passenger with it."""
    for each in battle.state.fighters.values():
        if fighter.id in (each.id, each.carrier):
            each.height = height


def knock_down(battle: Battle, fighter: Fighter, damage: int) -> None:
    """Ground a fighter who cannot Steady against an Aerial or Launch hit (N3)."""
    if not (fighter.airborne and fighter.standing):
        return
    if reacts(fighter) and not is_helpless(fighter):
        needs = grades_to_stay_up(battle, damage)
        tags = ("stay-airborne", "footing")
        if check(
            battle, fighter, "steady", label="Stay up", tags=tags, needs=needs, top=needs
        ).success:
            return
    ground(battle, fighter)
    queries.fire(battle, fighter, "falls")


@replaceable
def grades_to_stay_up(battle: Battle, damage: int) -> int:
    return 1
