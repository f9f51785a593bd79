"""Where a fighter stands, whether it is seen, and whose turn it is."""

from collections.abc import Iterator
from dataclasses import replace

from flowerpoint.kernel import limits
from flowerpoint.kernel.events import GM_ONLY, Event
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.names import fresh_id
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.checks.grades import EXCELLENT
from flowerpoint.paper_story.combat.formation import group_of, join, leave
from flowerpoint.paper_story.combat.health import depart
from flowerpoint.paper_story.combat.round import set_turn, skip_turn
from flowerpoint.paper_story.doing import Deed
from flowerpoint.paper_story.edits.fighters import deed
from flowerpoint.paper_story.enemies.hiding import reveal
from flowerpoint.paper_story.enemies.sheet import TATTLES, tattle_text
from flowerpoint.paper_story.state import Fighter, Formation, State


def place_edits(battle: Battle, fighter: Fighter) -> Iterator[Deed]:
    state = battle.state
    fight = state.fight
    acting = bool(fight and fight.turn == fighter.id)
    own = group_of(state, fighter)
    groups = [Option(g.id, g.name) for g in state.groups if g.side == fighter.side]
    yield deed(
        fighter, "move", "Move in the formation", _move, _place(state, fighter),
        Field("group", "Group", "choice", own.id, options=groups),
        Field("new-group", "Or a new group called", "text", high=limits.NAME),
    )  # fmt: skip
    if fight and fighter.standing:
        yield deed(fighter, "set-turn", "Give them the turn", _set_turn, interrupts=True)
        yield deed(fighter, "skip", "Skip their turn", _skip, interrupts=acting)
    if fighter.side == "enemies":
        name, edit = ("reveal", _reveal) if fighter.hidden else ("hide", _hide)
        yield deed(fighter, name, name.title(), edit, group="")
        options = [
            Option(str(grade), shows[0].upper() + shows[1:]) for grade, shows in enumerate(TATTLES)
        ]
        known = Field("grade", "The players know", "choice", str(EXCELLENT), options=options)
        yield deed(fighter, "show-stats", "Show the players its stats", _show, known)
    bench = ("unbench", "Bring back from the bench") if fighter.benched else ("bench", "Bench")
    yield deed(fighter, *bench, _bench, interrupts=acting)
    yield deed(fighter, "remove", "Remove", _remove, interrupts=acting)


def choose_place(battle: Battle, fighter: Fighter) -> Iterator[Deed]:
    """Players arrange themselves until the first round begins."""
    fight = battle.state.fight
    if len(group_of(battle.state, fighter).members) > 1 and (fight is None or fight.round == 0):
        moving = deed(
            fighter, "place", "Take a place in the formation", _move, _place(battle.state, fighter)
        )
        yield moving._replace(option=replace(moving.option, group="Formation", gm_only=False))


def _line_up(state: State, group: Formation) -> list[str]:
    return [name for name in group.members if not state.fighters[name].gone]


def _place(state: State, fighter: Fighter) -> Field:
    names = group_of(state, fighter).members
    now = sum(not state.fighters[name].gone for name in names[: names.index(fighter.id)]) + 1
    return Field("place", "Place", "number", now, "1 is the front.", low=1, high=limits.FIGHTERS)


def _move(battle: Battle, values: Values, fighter: Fighter) -> None:
    state = battle.state
    group_id = values.get("group") or group_of(state, fighter).id
    if name := values.get("new-group"):
        group_id = fresh_id(name, ["heroes", "enemies", *(group.id for group in state.groups)])
    leave(state, fighter)
    fighter.carrier = ""
    group = next((group for group in state.groups if group.id == group_id), None)
    behind = _line_up(state, group)[values["place"] - 1 :] if group else []
    join(state, fighter, group_id, group.members.index(behind[0]) if group and behind else None)
    group = group_of(state, fighter)
    group.name = name or group.name
    battle.tell("move", f"{fighter.name} takes a new place in the formation.", target=fighter)


def _set_turn(battle: Battle, values: Values, fighter: Fighter) -> None:
    set_turn(battle.state, fighter)
    battle.tell("edit", f"The GM gives {fighter.name} the turn.", target=fighter)


def _skip(battle: Battle, values: Values, fighter: Fighter) -> None:
    skip_turn(battle.state, fighter)
    battle.tell("edit", f"The GM skips {fighter.name}'s turn.", target=fighter)


def _hide(battle: Battle, values: Values, fighter: Fighter) -> None:
    fighter.hidden = True
    battle.play.emit(Event("edit", f"{fighter.name} is hidden.", audience=GM_ONLY))


def _reveal(battle: Battle, values: Values, fighter: Fighter) -> None:
    reveal(battle, fighter)


def _show(battle: Battle, values: Values, fighter: Fighter) -> None:
    fighter.tattled = int(values["grade"] or 0)
    if fighter.tattled:
        battle.tell("tattle", tattle_text(battle, fighter), target=fighter)


def _bench(battle: Battle, values: Values, fighter: Fighter) -> None:
    if not fighter.benched:
        _end_its_turn(battle.state, fighter)
    fighter.benched = not fighter.benched
    news = "sits out" if fighter.benched else "is back"
    battle.tell("edit", f"{fighter.name} {news}.", target=fighter)


def _remove(battle: Battle, values: Values, fighter: Fighter) -> None:
    _end_its_turn(battle.state, fighter)
    for leaving in list(battle.state.fighters.values()):
        if fighter.id in (leaving.id, leaving.master) and (leaving is fighter or not leaving.gone):
            depart(battle, leaving, "is removed")


def _end_its_turn(state: State, fighter: Fighter) -> None:
    if state.fight and state.fight.turn == fighter.id:
        skip_turn(state, fighter)
