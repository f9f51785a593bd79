"""The actions that any fight has besides Techniques: sidestepping, free-form, passing."""

from collections.abc import Iterator

from flowerpoint.kernel.actions import WHICH, Offer, Spent, When, Who
from flowerpoint.kernel.decisions import GM, Ruling
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.names import fresh_id
from flowerpoint.paper_story.actions.eligibility import (
    ANYBODY,
)
from flowerpoint.paper_story.attacks.traits.delayed_and_counter import delayed_target
from flowerpoint.paper_story.combat.items.wording import terrain_name
from flowerpoint.paper_story.state.battle import Battle, FighterAction
from flowerpoint.paper_story.state.formation import group_of, slot_of, terrains_at
from flowerpoint.paper_story.state.model import Area, DeclaredTechnique, Fighter

_FREE_FORM = (
    Field("text", "What do you do?", "text", high=300),
    Field("free", "It is a free action", "tick", gm_only=True),
)
_COSTS: dict[str, Spent] = {"action": "action", "free": "free", "refuse": "nothing"}
_VERDICTS = (
    Option("action", "Done", "It takes the action."),
    Option("free", "Done, for free", "They can still act."),
    Option("refuse", "It cannot be done", "They choose again."),
)


def _spots(battle: Battle, fighter: Fighter) -> dict[str, tuple[str, Area | DeclaredTechnique]]:
    """The Terrains on a fighter's slot and the foes' Delayed Techniques aimed at it, by id."""
    spots: dict[str, tuple[str, Area | DeclaredTechnique]] = {}
    for area in terrains_at(battle.state, fighter):
        if area.slot is not None:
            spots[fresh_id(area.terrain, spots)] = f"the {terrain_name(battle, area)}", area
    for cast in battle.fight.delayed:
        caster = battle[cast.user]
        if (
            caster.side != fighter.side
            and not caster.hidden
            and delayed_target(battle, cast) is fighter
        ):
            # Not by its key, which counts the attacks of hidden enemies too.
            own = (each for each in battle.fight.delayed if each.user == cast.user)
            number = next(n for n, each in enumerate(own, 1) if each is cast)
            spots[f"{cast.user}/{number}"] = cast.move.name, cast
    return spots


def _offer_sidesteps(battle: Battle, fighter: Fighter) -> Iterator[Offer]:
    for number, (id, (name, spot)) in enumerate(_spots(battle, fighter).items()):
        here = slot_of(battle.state, fighter)[1]
        for step in (-1, 1) if isinstance(spot, Area) else _swap_steps(battle, fighter, here):
            far = f"{abs(step)} places " if abs(step) > 1 else ""
            label = f"Move {name} {far}{'back' if step > 0 else 'forward'}"
            hint = _lands_on(battle, fighter, here + step)
            yield Offer(hint, label=label, which=f"{id} {step}", place=f"{number} {step}")


def _swap_steps(battle: Battle, fighter: Fighter, here: int) -> list[int]:
    """Either way, as far as a swap with any ally would go, but no further than out of the group."""
    line = group_of(battle.state, fighter).members
    far = max(1, *(abs(slot - here) for slot, name in enumerate(line) if battle[name].present))
    return [step for step in range(-far, far + 1) if step and -1 <= here + step <= len(line)]


def _lands_on(battle: Battle, fighter: Fighter, slot: int) -> str:
    line = group_of(battle.state, fighter).members
    if not 0 <= slot < len(line):
        return "Out of the group."
    holder = battle[line[slot]]
    return f"Onto {holder.name}." if holder.present else "Onto an empty place."


def _sidestep(battle: Battle, fighter: Fighter, values: Values) -> Spent:
    """Move what is aimed at a fighter's slot, as it may in place of a swap."""
    id, step = values[WHICH].split()
    name, spot = _spots(battle, fighter)[id]
    spot.group, here = slot_of(battle.state, fighter)
    spot.slot = here + int(step)
    if isinstance(spot, DeclaredTechnique):
        spot.moved = True
    elif not 0 <= spot.slot < len(group_of(battle.state, fighter).members):
        battle.state.areas = [area for area in battle.state.areas if area is not spot]
    battle.tell("move", f"{fighter.name} steps clear of {name}.", fighter)
    return "action"


def _free_form(battle: Battle, fighter: Fighter, values: Values) -> Spent:
    """Put a hero's idea to the GM, who settles it before anybody else acts."""
    idea = f"{fighter.name}: {values.get('text') or 'tries something.'}"
    battle.tell("action", idea, fighter)
    if values.get("free"):
        return "free"
    if fighter.side != "heroes":
        return "action"
    how = "First call for a roll, or tap a fighter to deal damage or add a Status, if you wish."
    verdict = battle.play.ask(Ruling(GM, "free-form", idea, _VERDICTS, "action", notes=(how,)))
    if verdict.option == "refuse":
        battle.tell("note", "The GM rules that it cannot be done.", fighter)
    return _COSTS[verdict.option]


def _pass(battle: Battle, fighter: Fighter, values: Values) -> Spent:
    battle.fight.actions = 0
    battle.tell("pass", f"{fighter.name} passes.", fighter)
    return "free"


SIDESTEP = FighterAction(
    "sidestep", "Sidestep", _sidestep, Who.OWNER, When.TURN,
    only_if=ANYBODY, group="Footwork", offers=_offer_sidesteps,
)  # fmt: skip
FREE_FORM = FighterAction(
    "free", "Something else", _free_form, Who.OWNER, When.TURN,
    group="Other", fields=_FREE_FORM, manual=True,
    hint="Describe it. The GM calls for a roll or applies the result.",
)  # fmt: skip
PASS = FighterAction(
    "pass", "Pass", _pass, Who.OWNER, When.TURN,
    group="Other", offers=lambda battle, _: [Offer(manual=bool(battle.fight.provoker))],
)  # fmt: skip
