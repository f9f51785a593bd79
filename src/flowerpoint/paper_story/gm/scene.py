"""What the GM can do to the whole scene: enemies, order, time and the fight's end."""

from collections.abc import Iterator

from flowerpoint.kernel import common_forms
from flowerpoint.kernel.actions import Offer, When, Who
from flowerpoint.kernel.common_forms import (
    HIDDEN,
    HOW_MANY_ENEMIES,
)
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.events import GM_ONLY, Event
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.text import counted, listed
from flowerpoint.paper_story.combat.timers import pass_minute
from flowerpoint.paper_story.dice.grades import SKILLS
from flowerpoint.paper_story.fight.round import end_fight
from flowerpoint.paper_story.gm.allies import ADD_ALLY
from flowerpoint.paper_story.gm.terrain import TERRAIN_EDITS
from flowerpoint.paper_story.roster.enemies import add_enemy, clear_enemies
from flowerpoint.paper_story.schema.enemy import Enemy
from flowerpoint.paper_story.schema.enemy_line import doubts, read_enemies, write_block
from flowerpoint.paper_story.schema.fight_file import NO_INITIATIVE
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.state.battle import Battle, SceneAction
from flowerpoint.paper_story.state.formation import join, side
from flowerpoint.paper_story.state.model import State

_EXAMPLE = "Cleft x2: 2 HP, 2 Defense, Weakness (Blast), Contact 1, Tackle 2"
_MINUTES = Field(
    "minutes", "Minutes", "number", 1, low=1, high=60,
    hint="Each is a turn for the heroes' Statuses, which act and wear off.",
)  # fmt: skip
_ENDINGS = (
    Option("stopped", "Nobody wins"),
    Option("heroes", "The heroes win"),
    Option("enemies", "The enemies win"),
    Option("fled", "The heroes flee"),
)


def _enemy_fields(battle: Battle, state: State) -> Iterator[Field]:
    bestiary = sorted(battle.rulebook.library.of(Enemy), key=lambda enemy: enemy.level)
    options = [_in_brief(enemy) for enemy in bestiary]
    yield Field(
        "line",
        "Type or paste",
        "paragraph",
        previewed=True,
        hint=f"Such as Goomba x3 and Boo, or {_EXAMPLE}",
    )
    yield Field("bestiary", "From the bestiary", "choice", options=options)
    yield HOW_MANY_ENEMIES
    yield HIDDEN
    groups = [Option(g.id, g.name) for g in state.groups if g.side == "enemies"]
    if len(groups) > 1:
        yield Field("group", "Group", "choice", groups[0].id, options=groups)


def _in_brief(enemy: Enemy) -> Option:
    about = f"{enemy.rank.title()}, {enemy.hp} HP. {enemy.summary}"
    return Option(enemy.id, enemy.name, about, group=f"Level {enemy.level}", look=enemy.look)


def _add_enemies(battle: Battle, state: State, values: Values) -> None:
    rulebook = battle.rulebook
    for enemy in _arrivals(rulebook, values):
        if state.winner and not (state.fight or enemy.hidden):
            _make_way(state)
        block = ". ".join([write_block(enemy, look=False), *doubts(rulebook, enemy)])
        added = add_enemy(rulebook, state, enemy, values.get("group", ""))
        text = f"{listed([each.name for each in added])} enter{'s' * (len(added) == 1)}."
        battle.play.emit(Event("enter", text, target=added[0].id, secret=block))


def _arrivals(rulebook: Rulebook, values: Values) -> list[Enemy]:
    enemies = read_enemies(rulebook, values["line"]) if values["line"] else []
    if values["bestiary"]:
        enemies.append(rulebook.library.of(Enemy)[values["bestiary"]])
    if not enemies:
        raise InputError("Write an enemy in one line, or choose one from the bestiary.")
    times, hidden = values["count"], values["hidden"]
    return [
        enemy.model_copy(update={"count": enemy.count * times, "hidden": enemy.hidden or hidden})
        for enemy in enemies
    ]


def _make_way(state: State) -> None:
    """Close the last fight for a new enemy in sight, and clear its enemies if all are beaten."""
    routed = state.script and state.script.won  # That leaves enemies standing, but beaten.
    if routed or not any(f.standing and not f.hidden for f in side(state, "enemies")):
        lurking = [f for f in side(state, "enemies") if f.standing and f.hidden]
        clear_enemies(state)
        for fighter in lurking:
            join(state, fighter)
    state.winner = None


def _offer_groups(battle: Battle, state: State) -> Iterator[Offer]:
    if len({group.side for group in state.groups}) < len(state.groups):
        groups = [Option(group.id, group.name) for group in state.groups]
        first = Field("group", "Acts first on its side", "choice", options=groups, required=True)
        yield Offer(fields=[first])


def _put_first(battle: Battle, state: State, values: Values) -> None:
    state.groups.sort(key=lambda group: (group.side != "heroes", group.id != values["group"]))
    order = listed([group.name for group in state.groups])
    battle.play.emit(Event("edit", f"The groups act in this order: {order}.", audience=GM_ONLY))


def _end(battle: Battle, state: State, values: Values) -> None:
    battle.tell("edit", "The GM ends the fight.")
    end_fight(battle, values["winner"])


def _initiative_field(battle: Battle, state: State) -> Iterator[Field]:
    skills = [*(Option(skill, skill.title()) for skill in SKILLS), Option(NO_INITIATIVE, "No roll")]
    now, hint = state.initiative_skill or NO_INITIATIVE, "With no roll there is no Surprise Round."
    yield Field("skill", "Initiative uses", "choice", now, hint, skills, required=True)


def _set_initiative(battle: Battle, state: State, values: Values) -> None:
    skill = "" if values["skill"] == NO_INITIATIVE else values["skill"]
    state.initiative_skill = skill
    text = f"Initiative will use {skill.title()}." if skill else "There will be no Initiative."
    battle.play.emit(Event("edit", text, audience=GM_ONLY))


def _clear(battle: Battle, state: State, values: Values) -> None:
    clear_enemies(state)
    state.areas = []
    battle.tell("edit", "The stage is cleared.")


def _pass_time(battle: Battle, state: State, values: Values) -> None:
    battle.tell("edit", f"Time passes: {counted(values['minutes'], 'minute')}.")
    for _ in range(values["minutes"]):
        for fighter in side(state, "heroes"):
            if fighter.standing:
                pass_minute(battle, fighter)


def _new_session(battle: Battle, state: State, values: Values) -> None:
    for fighter in state.fighters.values():
        fighter.sp = fighter.until_rest.cheers = fighter.until_rest.appeals = 0
    state.improvised = []
    battle.tell("edit", "A new session begins: SP is back to 0, and Cheers and Appeals are fresh.")


SCENE_EDITS = (
    SceneAction("add-enemy", "Add enemies", _add_enemies, Who.GM, When.ALWAYS,
                fields=_enemy_fields),
    ADD_ALLY,
    *TERRAIN_EDITS,
    SceneAction("group-order", "Reorder the groups", _put_first, Who.GM, When.ALWAYS,
                group="Scene", offers=_offer_groups),
    common_forms.end_fight(_end, _ENDINGS, "Scene"),
    SceneAction("initiative", "Choose the Initiative roll", _set_initiative,
                Who.GM, When.BETWEEN_FIGHTS, group="Scene", fields=_initiative_field,
                idempotent=True),
    SceneAction("clear-stage", "Clear the enemies and Terrain", _clear, Who.GM, When.BETWEEN_FIGHTS,
                group="Scene"),
    SceneAction("pass-time", "Let time pass", _pass_time, Who.GM, When.BETWEEN_FIGHTS,
                group="Scene", fields=[_MINUTES]),
    SceneAction("new-session", "Begin a new session", _new_session, Who.GM, When.BETWEEN_FIGHTS,
                group="Scene", hint="SP goes back to 0, and Cheers and Appeals are fresh."),
)  # fmt: skip
