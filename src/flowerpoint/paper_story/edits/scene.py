"""What the GM can do to the whole scene: enemies, Terrain, order, time and the fight's end."""

from collections.abc import Callable, Iterator

from flowerpoint.kernel import limits
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.events import GM_ONLY, Event
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.text import counted
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.checks.grades import SKILLS
from flowerpoint.paper_story.combat.formation import join, side
from flowerpoint.paper_story.combat.round import end_fight
from flowerpoint.paper_story.combat.timers import pass_minute
from flowerpoint.paper_story.doing import Deed
from flowerpoint.paper_story.effects.wording import terrain_name
from flowerpoint.paper_story.encounters.file import NO_INITIATIVE
from flowerpoint.paper_story.enemies.model import Enemy
from flowerpoint.paper_story.enemies.notation import read_enemy, write_block
from flowerpoint.paper_story.enemies.staging import add_enemy, clear_enemies
from flowerpoint.paper_story.entries import Terrain
from flowerpoint.paper_story.state import Area, State

_SCENE = "Scene"
_EXAMPLE = "Cleft x2: 2 HP, 2 Defense, Weakness (Blast), Contact 1, Tackle 2"
_ENDINGS = (
    Option("stopped", "Nobody wins"),
    Option("heroes", "The heroes win"),
    Option("enemies", "The enemies win"),
    Option("fled", "The heroes flee"),
)


def scene_edits(battle: Battle) -> Iterator[Deed]:
    state = battle.state
    yield _deed("add-enemy", "Add enemies", _add_enemy, *_enemy_fields(battle), group="")
    yield _deed("terrain", "Set a Terrain", _add_terrain, *_terrain_fields(battle))
    if state.areas:
        laid = [Option(_key(area), terrain_name(battle, area)) for area in state.areas]
        chosen = Field("terrains", "Remove", "many", options=laid, required=True)
        yield _deed("clear-terrain", "Remove a Terrain", _clear_terrain, chosen)
    if any(sum(g.side == side for g in state.groups) > 1 for side in ("heroes", "enemies")):
        groups = [Option(group.id, group.name) for group in state.groups]
        first = Field("group", "Acts first on its side", "choice", options=groups, required=True)
        yield _deed("group-order", "Reorder the groups", _put_first, first)
    if state.fight:
        winner = Field(
            "winner", "How it ends", "choice", "stopped", options=_ENDINGS, required=True
        )
        yield _deed("end-fight", "End the fight", _end, winner)._replace(interrupts=True)
        return
    skills = [*(Option(skill, skill.title()) for skill in SKILLS), Option(NO_INITIATIVE, "No roll")]
    now = state.initiative_skill or NO_INITIATIVE
    skill = Field("skill", "Initiative uses", "choice", now, options=skills, required=True)
    yield _deed("initiative", "Choose the Initiative roll", _set_initiative, skill)
    yield _deed("clear-stage", "Clear the enemies and Terrain", _clear)
    minutes = Field("minutes", "Minutes", "number", 1, "Each is a turn.", low=1, high=60)
    yield _deed("pass-time", "Let time pass", _pass_time, minutes)
    yield _deed("new-session", "Begin a new session", _new_session)


def _deed(
    name: str,
    label: str,
    rule: Callable[[Battle, Values], None],
    *fields: Field,
    group: str = _SCENE,
) -> Deed:
    return Deed(Option(name, label, group=group, gm_only=True, fields=fields), rule)


def _enemy_fields(battle: Battle) -> Iterator[Field]:
    bestiary = sorted(battle.rulebook.library.of(Enemy), key=lambda enemy: enemy.level)
    options = [
        Option(
            e.id, e.name, f"{e.rank.title()}. {e.summary}", group=f"Level {e.level}", look=e.look
        )
        for e in bestiary
    ]
    yield Field("line", "In one line", "text", hint=_EXAMPLE)
    yield Field("bestiary", "Or from the bestiary", "choice", options=options)
    yield Field("count", "How many", "number", 1, low=1, high=limits.FIGHTERS)
    yield Field("hidden", "Hidden", "tick")
    groups = [Option(g.id, g.name) for g in battle.state.groups if g.side == "enemies"]
    if len(groups) > 1:
        yield Field("group", "Group", "choice", groups[0].id, options=groups)


def _add_enemy(battle: Battle, values: Values) -> None:
    rulebook, state = battle.rulebook, battle.state
    if values["line"]:
        enemy = read_enemy(rulebook, values["line"])
    elif values["bestiary"]:
        enemy = rulebook.library.of(Enemy)[values["bestiary"]]
    else:
        raise InputError(f"Choose an enemy from the bestiary, or write one: {_EXAMPLE}.")
    hidden = enemy.hidden or values["hidden"]
    enemy = enemy.model_copy(update={"count": enemy.count * values["count"], "hidden": hidden})
    if state.winner and not (state.fight or hidden):
        _make_way(state)
    block = write_block(enemy, look=False)
    for added in add_enemy(rulebook, state, enemy, values.get("group", "")):
        battle.play.emit(Event("enter", f"{added.name} enters.", target=added.id, secret=block))


def _make_way(state: State) -> None:
    """A new enemy in sight closes the last fight, and its enemies go if they are all beaten."""
    if not any(f.standing and not f.hidden for f in side(state, "enemies")):
        lurking = [f for f in side(state, "enemies") if f.standing]
        clear_enemies(state)
        for fighter in lurking:
            join(state, fighter)
    state.winner = None


def _terrain_fields(battle: Battle) -> Iterator[Field]:
    terrains = [Option(t.id, t.name, t.summary) for t in battle.rulebook.library.of(Terrain)]
    groups = [Option(group.id, group.name) for group in battle.state.groups]
    yield Field("terrain", "Terrain", "choice", options=terrains, required=True)
    yield Field("level", "Level", "number", 1, low=1, high=99)
    yield Field("group", "Only under", "choice", hint="None is everybody.", options=groups)
    yield Field(
        "place",
        "Only at this place",
        "number",
        0,
        "0 is the whole group.",
        low=0,
        high=limits.FIGHTERS,
    )
    yield Field("rounds", "Rounds", "number", 0, "0 lasts until it is removed.", low=0, high=99)


def _key(area: Area) -> str:
    place = "" if area.slot is None else str(area.slot + 1)
    return "-".join(filter(None, (area.terrain, area.group, place)))


def _slot(state: State, group_id: str, place: int) -> int:
    """Those who are gone keep their slots, but the GM counts places as the stage shows them."""
    names = next(group.members for group in state.groups if group.id == group_id)
    shown = [slot for slot, name in enumerate(names) if not state.fighters[name].gone]
    return shown[place - 1] if place <= len(shown) else len(names) + place - len(shown) - 1


def _add_terrain(battle: Battle, values: Values) -> None:
    if values["place"] and not values["group"]:
        raise InputError("Choose the group that the place is in.")
    slot = _slot(battle.state, values["group"], values["place"]) if values["place"] else None
    area = Area(values["terrain"], values["level"], values["group"], slot, values["rounds"] or None)
    others = [other for other in battle.state.areas if _key(other) != _key(area)]
    limits.at_most(len(others) + 1, limits.FIGHTERS, "Terrains")
    battle.state.areas = [*others, area]
    battle.tell("terrain", f"The Terrain is {terrain_name(battle, area)} {area.level}.")


def _clear_terrain(battle: Battle, values: Values) -> None:
    for area in battle.state.areas[:]:
        if _key(area) in values["terrains"]:
            battle.state.areas.remove(area)
            battle.tell("terrain", f"The {terrain_name(battle, area)} Terrain is gone.")


def _put_first(battle: Battle, values: Values) -> None:
    battle.state.groups.sort(
        key=lambda group: (group.side != "heroes", group.id != values["group"])
    )
    battle.play.emit(Event("edit", "The groups are reordered.", audience=GM_ONLY))


def _end(battle: Battle, values: Values) -> None:
    battle.tell("edit", "The GM ends the fight.")
    end_fight(battle, values["winner"])


def _set_initiative(battle: Battle, values: Values) -> None:
    skill = "" if values["skill"] == NO_INITIATIVE else values["skill"]
    battle.state.initiative_skill = skill
    text = f"Initiative will use {skill.title()}." if skill else "There will be no Initiative."
    battle.play.emit(Event("edit", text, audience=GM_ONLY))


def _clear(battle: Battle, values: Values) -> None:
    clear_enemies(battle.state)
    battle.state.areas = []
    battle.tell("edit", "The stage is cleared.")


def _pass_time(battle: Battle, values: Values) -> None:
    battle.tell("edit", f"Time passes: {counted(values['minutes'], 'minute')}.")
    for _ in range(values["minutes"]):
        for fighter in side(battle.state, "heroes"):
            if fighter.standing:
                pass_minute(battle, fighter)


def _new_session(battle: Battle, values: Values) -> None:
    for fighter in battle.state.fighters.values():
        fighter.sp = 0
        fighter.until_rest.pop("cheer", None)
        fighter.until_rest.pop("appeal", None)
    battle.state.improvised = []
    battle.tell("edit", "A new session begins: SP is back to 0, and Cheers and Appeals are fresh.")
