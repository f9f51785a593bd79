"""Where a fighter stands, whether it is seen, and whose turn it is."""

from collections.abc import Iterator

from flowerpoint.kernel import common_forms, limits
from flowerpoint.kernel.actions import When, Who
from flowerpoint.kernel.enemy_names import close_ranks
from flowerpoint.kernel.events import GM_ONLY, Event
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.names import fresh_id, key
from flowerpoint.kernel.views import Look
from flowerpoint.paper_story.combat.health import depart
from flowerpoint.paper_story.combat.heights import set_down
from flowerpoint.paper_story.dice.grades import EXCELLENT
from flowerpoint.paper_story.fight.round import set_turn, skip_turn
from flowerpoint.paper_story.gm.fighters import OVERRIDE_GROUP
from flowerpoint.paper_story.roster.enemies import give_picture
from flowerpoint.paper_story.state.battle import Battle, FighterAction
from flowerpoint.paper_story.state.formation import group_called, group_of, join, leave
from flowerpoint.paper_story.state.hiding import reveal, still_there
from flowerpoint.paper_story.state.model import Fighter, Formation, State
from flowerpoint.paper_story.views.enemy_sheet import TATTLES, tattle_text

_SHOWN = Field(
    "grade", "The players know", "choice", str(EXCELLENT), "Its Tattle text comes with any of it.",
    options=[Option(str(grade), s[0].upper() + s[1:]) for grade, s in enumerate(TATTLES)],
)  # fmt: skip


def _with_blocks(battle: Battle) -> list[Fighter]:
    return [fighter for fighter in still_there(battle.state) if fighter.block]


def _restyle(fighter: Fighter, look: Look, picture: str) -> None:
    fighter.look, fighter.block = look, (fighter.block or {}) | {"look": look}
    give_picture(fighter, picture)


def _is_acting(battle: Battle, fighter: Fighter) -> bool:
    return battle.fighting and battle.fight.turn == fighter.id


def _may_choose_place(battle: Battle, fighter: Fighter) -> bool:
    """Whether a hero may still arrange itself, as it may until the first round begins."""
    if fighter.role != "hero" or fighter.gone or (battle.fighting and battle.fight.round):
        return False
    return len(group_of(battle.state, fighter).members) > 1


def _move_fields(battle: Battle, fighter: Fighter) -> Iterator[Field]:
    state = battle.state
    yield _place(state, fighter)
    groups = [Option(g.id, g.name) for g in state.groups if g.side == fighter.side]
    if len(groups) > 1:
        yield Field("group", "Group", "choice", group_of(state, fighter).id, options=groups)
    hint = "Name one to have them stand apart."
    yield Field("new-group", "A new group", "text", hint=hint, high=limits.NAME)


def _line_up(state: State, group: Formation) -> list[str]:
    return [name for name in group.members if not state.fighters[name].gone]


def _place(state: State, fighter: Fighter) -> Field:
    names = group_of(state, fighter).members
    now = sum(not state.fighters[name].gone for name in names[: names.index(fighter.id)]) + 1
    return Field("place", "Place", "number", now, "1 is the front.", low=1, high=limits.FIGHTERS)


def _part(battle: Battle, fighter: Fighter) -> None:
    """Part a fighter from its passenger or its carrier."""
    set_down(battle, battle.state.fighters.get(fighter.carrier, fighter))


def _move(battle: Battle, fighter: Fighter, values: Values) -> None:
    state, before = battle.state, group_of(battle.state, fighter)
    group = group_called(state, values.get("group", "")) or before
    if name := values.get("new-group"):
        group = _group_named(state, name, fighter)
    _part(battle, fighter)
    leave(state, fighter)
    behind = _line_up(state, group)[values["place"] - 1 :]
    join(state, fighter, group.id, group.members.index(behind[0]) if behind else None)
    ahead = (state.fighters[id] for id in group.members[: group.members.index(fighter.id)])
    seen = [other.name for other in ahead if other.present and not other.hidden]
    where = f"behind {seen[-1]}" if seen else "to the front"
    among = "" if group is before else f", in {group.name}"
    battle.tell("move", f"{fighter.name} moves {where}{among}.", target=fighter)


def _group_named(state: State, name: str, fighter: Fighter) -> Formation:
    """The side's group of that name, which is made if there is none."""
    for group in state.groups:
        if group.side == fighter.side and key(group.name) == key(name):
            return group
    join(state, fighter, fresh_id(name, ["heroes", "enemies", *(g.id for g in state.groups)]))
    group = group_of(state, fighter)
    group.name = name
    return group


def _set_turn(battle: Battle, fighter: Fighter, values: Values) -> None:
    set_turn(battle.state, fighter)
    battle.tell("edit", f"The GM gives {fighter.name} the turn.", target=fighter)


def _skip(battle: Battle, fighter: Fighter, values: Values) -> None:
    skip_turn(battle.state, fighter)
    battle.tell("edit", f"The GM skips {fighter.name}'s turn.", target=fighter)


def _hide(battle: Battle, fighter: Fighter, values: Values) -> None:
    # A passenger in sight would point to a hidden carrier, and the other way round.
    _part(battle, fighter)
    fighter.hidden = True
    if not fighter.this_fight.has_acted:
        close_ranks(fighter, [f for f in still_there(battle.state) if f.side == fighter.side])
    battle.play.emit(Event("edit", f"{fighter.name} is hidden from the players.", audience=GM_ONLY))


def _show(battle: Battle, fighter: Fighter, values: Values) -> None:
    fighter.tattled = int(values["grade"] or 0)
    if fighter.tattled:
        battle.tell("tattle", tattle_text(battle, fighter), target=fighter)
    else:
        text = f"The players are shown none of {fighter.name}'s stats."
        battle.play.emit(Event("edit", text, audience=GM_ONLY))


def _bench(battle: Battle, fighter: Fighter, values: Values) -> None:
    if not fighter.benched and _is_acting(battle, fighter):
        skip_turn(battle.state, fighter)
    _part(battle, fighter)
    fighter.benched = not fighter.benched
    news = "sits out" if fighter.benched else "is back"
    battle.tell("edit", f"{fighter.name} {news}.", target=fighter)


def _remove(battle: Battle, fighter: Fighter, values: Values) -> None:
    if _is_acting(battle, fighter):
        skip_turn(battle.state, fighter)
    for leaving in list(battle.state.fighters.values()):
        if fighter.id in (leaving.id, leaving.master) and (leaving is fighter or not leaving.gone):
            depart(battle, leaving, "is removed")
    if battle.state.script:
        battle.state.script.strike_off(fighter.id)


CHOOSE_PLACE = FighterAction(
    "place", "Take a place in the formation", _move, Who.PLAYER, When.ALWAYS,
    only_if=_may_choose_place, group="Formation",
    fields=lambda battle, fighter: [_place(battle.state, fighter)],
)  # fmt: skip
PLACE_EDITS: tuple[FighterAction, ...] = (
    FighterAction("move", "Move in the formation", _move, Who.GM, When.ALWAYS,
                  group=OVERRIDE_GROUP, fields=_move_fields),
    *common_forms.turn_order(
        _set_turn, _skip, group=OVERRIDE_GROUP, only_if=lambda _, f: f.standing, acting=_is_acting
    ),
    *common_forms.hiding(_hide, lambda battle, enemy, _: reveal(battle, enemy)),
    common_forms.picturing(_with_blocks, lambda f: (f.look, f.picture), _restyle, OVERRIDE_GROUP),
    FighterAction("show-stats", "Show the players its stats", _show, Who.GM, When.ALWAYS,
                  only_if=lambda _, f: f.side == "enemies", group=OVERRIDE_GROUP, fields=[_SHOWN]),
    FighterAction("unbench", "Bring back from the bench", _bench, Who.GM, When.ALWAYS,
                  only_if=lambda _, f: f.benched, group=OVERRIDE_GROUP, interrupts=_is_acting),
    *common_forms.leaving(
        _bench, _remove, group=OVERRIDE_GROUP, benched=lambda _, f: f.benched, acting=_is_acting
    ),
)  # fmt: skip
