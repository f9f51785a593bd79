"""What the GM's desk puts in sight, and what it keeps in a drawer."""

from typing import NamedTuple

from flowerpoint.session.seat import SeatSession
from flowerpoint.table.story.actions import TableAction
from flowerpoint.table.story.model import Person
from flowerpoint.table.views import TableView

_DUE = ("consequences-",)
_PROPS = (*_DUE, "check-", "attempt-", "treasure-", "open-shop-")
"""How the ids of the actions of a scene's props begin. In a fight, only what is due is in sight."""


class Button(NamedTuple):
    """As much of an action as its button needs, so that a row of them is drawn only once."""

    id: str
    label: str
    group: str
    unavailable: str
    at_once: bool
    """It has no form, so one tap does it."""
    hint: str = ""


class Desk(NamedTuple):
    in_sight: tuple[Button, ...]
    stowed: tuple[Button, ...]
    props: tuple[Button, ...]
    """What the present scene has ready. One tap does each with its usual values."""
    cast: tuple[Person, ...]
    """Those of the present scene, and whoever else the GM has put on stage."""
    can_start: bool
    """Both sides have somebody standing, and no fight is on or has just been won."""
    first: str
    """The id of the likeliest thing to do next, which may be "start-fight"."""


def desk_of(session: SeatSession, view: TableView) -> Desk:
    on_stage = [figure for group in view.scene.groups for figure in group.figures]
    sides = {figure.side for figure in on_stage}
    standing = {figure.side for figure in on_stage if not (figure.ko or figure.benched)}
    left_over = "enemies" in sides and bool(view.outcome or "enemies" not in standing)
    present = next((scene.id for scene in view.scenes if scene.present), "")
    called_for = {
        "call-roll": "heroes" in sides,
        "award": view.scene.award_due,
        "add-enemy": not (present or view.fighting),
        "clear-stage": left_over and not present,
    }
    in_sight: list[Button] = []
    stowed: list[Button] = []
    props: list[Button] = []
    under_way = {task.label for task in view.tasks}
    for action in () if view.fault else session.actions(skimming=True):
        if action.id.startswith(_PROPS) and action.label in under_way:
            continue  # A second tap would ask the same heroes for the same roll again.
        if action.id.startswith(_DUE if view.fighting else _PROPS):
            props.append(Button(action.id, action.label, "", "", not action.fields, action.hint))
            continue
        story = isinstance(action, TableAction) and not action.group
        at_once = not action.fields and (story or action.id == "clear-stage")
        group = "" if action.id == "end-fight" else action.group  # It must be quick to find.
        button = Button(action.id, action.label, group, action.unavailable, at_once)
        (in_sight if story or called_for.get(action.id) else stowed).append(button)
    if "heroes" in sides - standing:  # It stays in the drawer too, where notes say that it is.
        in_sight += [button for button in stowed if button.id == "rest"]
    won = view.outcome is not None and view.outcome.winner == "heroes"
    can_start = len(standing) == 2 and not (view.fighting or won)
    ids = [button.id for button in in_sight] + ["start-fight"] * (can_start and not left_over)
    likeliest = ["rest", "start-fight", "stage-enemies", "next-scene"]
    if "award" in ids and not _treasure_gives_experience(session, view):
        likeliest.insert(0, "award")
    first = next((id for start in likeliest for id in ids if id.startswith(start)), "")
    cast = _cast(session, view, present)
    return Desk(tuple(in_sight), tuple(stowed), tuple(props), cast, can_start, first)


def _treasure_gives_experience(session: SeatSession, view: TableView) -> bool:
    """Whether the scenes pay for their fights, so that an award would pay twice."""
    return any(it.experience for each in view.scenes for it in session.scene(each.id).treasure)


def _cast(session: SeatSession, view: TableView, present: str) -> tuple[Person, ...]:
    cast = {person.id: person for person in session.scene(present).cast} if present else {}
    others = (each for each in view.setting.people if each.id not in cast)
    return (
        *cast.values(),
        *(Person.model_construct(name=p.name, look=p.look, picture=p.picture) for p in others),
    )
