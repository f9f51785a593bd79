"""Who stands where: groups, neighbours and slots."""

from flowerpoint.kernel import limits
from flowerpoint.kernel.views import Side
from flowerpoint.paper_story.state.model import Area, Fighter, Formation, State


def group_of(state: State, fighter: Fighter) -> Formation:
    for group in state.groups:
        if fighter.id in group.members:
            return group
    return Formation("", "", fighter.side, [fighter.id])


def group_called(state: State, group_id: str) -> Formation | None:
    return next((group for group in state.groups if group.id == group_id), None)


def members(state: State, group: Formation) -> list[Fighter]:
    """Those present, front first. The KO'd are among them."""
    found = []
    for name in group.members:
        fighter = state.fighters[name]
        if not (fighter.gone or fighter.benched):
            found.append(fighter)
    return found


def standing_in(state: State, group: Formation) -> list[Fighter]:
    """Those who are in the thick of it, front first."""
    return _in_line(state, group.members)


def side(state: State, which: Side) -> list[Fighter]:
    found = []
    for group in state.groups:
        if group.side == which:
            found += members(state, group)
    return found


def allies(state: State, fighter: Fighter) -> list[Fighter]:
    """The others who are standing in its own group (X9)."""
    found = _in_line(state, group_of(state, fighter).members)
    if fighter in found:
        found.remove(fighter)
    return found


def foes(state: State, fighter: Fighter, hidden: bool = True) -> list[Fighter]:
    found = []
    for group in state.groups:
        if group.side != fighter.side:
            found += _in_line(state, group.members, hidden)
    return found


def behind(state: State, fighter: Fighter) -> list[Fighter]:
    """Those standing behind it, nearest first (M16)."""
    names = group_of(state, fighter).members
    return _in_line(state, names[names.index(fighter.id) + 1 :])


def in_front(state: State, fighter: Fighter) -> list[Fighter]:
    names = group_of(state, fighter).members
    return _in_line(state, names[: names.index(fighter.id)][::-1])


def _in_line(state: State, names: list[str], hidden: bool = True) -> list[Fighter]:
    """Those of them who are standing, and not sitting out. Every action asks this many times."""
    fighters, found = state.fighters, []
    for name in names:
        f = fighters[name]
        if f.ko or f.gone or f.benched or (f.kit.spells and f.sits_out):
            continue
        if not f.hidden or hidden:
            found.append(f)
    return found


def neighbours(state: State, fighter: Fighter) -> list[Fighter]:
    return in_front(state, fighter)[:1] + behind(state, fighter)[:1]


def slot_of(state: State, fighter: Fighter) -> tuple[str, int]:
    """Its group and its place there. A passenger is where its carrier is."""
    fighter = state.fighters.get(fighter.carrier, fighter)
    group = group_of(state, fighter)
    return group.id, group.members.index(fighter.id)


def terrains_at(state: State, fighter: Fighter) -> list[Area]:
    if not state.areas:
        return []
    group, slot = slot_of(state, fighter)
    here = [a for a in state.areas if a.group in ("", group) and a.slot in (None, slot)]
    return [
        area
        for place, area in enumerate(here)
        if not any(area.terrain in later.overrides for later in here[place + 1 :])
    ]


def join(state: State, fighter: Fighter, group_id: str = "", at: int | None = None) -> None:
    """Put a fighter, new or not, in a group: by default at the back of its side's first."""
    if fighter.id not in state.fighters:
        limits.at_most(
            sum(not f.gone for f in state.fighters.values()) + 1, limits.FIGHTERS, "fighters"
        )
    state.fighters[fighter.id] = fighter
    leave(state, fighter)
    group = _group_for(state, fighter.side, group_id)
    at = len(group.members) if at is None else max(0, min(at, len(group.members)))
    _renumber(state, group, at, 1)
    group.members.insert(at, fighter.id)


def room_beside(state: State, fighter: Fighter, group_limit: int) -> int:
    """How many minions or copies could still join its group (X5)."""
    in_all = sum(not other.gone for other in state.fighters.values())
    in_group = len(members(state, group_of(state, fighter)))
    return min(group_limit - in_group, limits.FIGHTERS - in_all)


def leave(state: State, fighter: Fighter) -> None:
    """Take it out of its group. Those behind move up, with whatever is aimed at their slots."""
    for group in state.groups:
        if fighter.id in group.members:
            _renumber(state, group, group.members.index(fighter.id) + 1, -1)
            group.members.remove(fighter.id)


def swap_places(state: State, one: Fighter, other: Fighter) -> None:
    first, second = group_of(state, one).members, group_of(state, other).members
    here, there = first.index(one.id), second.index(other.id)
    first[here], second[there] = other.id, one.id
    for passenger in list(state.fighters.values()):
        if passenger.carrier in (one.id, other.id):
            leave(state, passenger)
            group, slot = slot_of(state, passenger)
            join(state, passenger, group, slot + 1)


def rejoin(state: State, group: Formation) -> None:
    """A group that Divider cut off goes to the back of its parent (X9)."""
    parent = group_called(state, group.parent)
    if parent is None:
        group.rounds_left, group.parent = None, ""
        return
    for cast in state.fight.delayed if state.fight else ():
        if cast.group == group.id:
            cast.group, cast.slot = parent.id, cast.slot + len(parent.members)
    for name in group.members[:]:
        join(state, state.fighters[name], parent.id)
    state.groups.remove(group)
    state.areas = [area for area in state.areas if area.group != group.id]


def _group_for(state: State, which: Side, group_id: str) -> Formation:
    for group in state.groups:
        if group.id == group_id or (not group_id and group.side == which):
            return group
    group = Formation(group_id or which, (group_id or which).replace("-", " ").title(), which)
    heroes = sum(other.side == "heroes" for other in state.groups)
    state.groups.insert(heroes if which == "heroes" else len(state.groups), group)
    return group


def _renumber(state: State, group: Formation, start: int, by: int) -> None:
    last = len(group.members)
    for area in state.areas:
        if area.group == group.id and area.slot is not None and start <= area.slot < last:
            area.slot += by
    for cast in state.fight.delayed if state.fight else ():
        if cast.group == group.id and start <= cast.slot < last:
            cast.slot += by
