"""Writing and ordering scenes. None of it reaches the stage, or a player's log."""

from collections.abc import Sequence

from flowerpoint.kernel.changes import merged
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.forms import Field, read_values
from flowerpoint.kernel.limits import NAME, at_most
from flowerpoint.kernel.models import validate
from flowerpoint.kernel.names import fresh_id
from flowerpoint.table import commands, limits
from flowerpoint.table.story import forms
from flowerpoint.table.story.adventures import ally_problem
from flowerpoint.table.story.model import Person, PreparedScene
from flowerpoint.table.transaction import Transaction

_COPY = " (copy)"


def write_scene(transaction: Transaction, command: commands.WriteScene) -> None:
    old = transaction.before.prepared_scene(command.scene) if command.scene else forms.BLANK_SCENE
    scene = old.changed(**_filled_in(forms.scene_fields(old), command.values, command.saw))
    if not command.scene:
        transaction.mark(f"Add the scene {scene.title}")
        add_scene(transaction, scene)
    elif scene != old:
        revise_scene(transaction, command.scene, scene)


def copy_scene(transaction: Transaction, command: commands.CopyScene) -> None:
    scene = transaction.before.prepared_scene(command.scene)
    transaction.mark(f"Copy the scene {scene.title}")
    ids = list(transaction.world.scenes)
    copy = add_scene(transaction, scene.changed(title=scene.title[: NAME - len(_COPY)] + _COPY))
    ids.insert(ids.index(command.scene) + 1, copy)
    _reorder(transaction, ids)


def move_scene(transaction: Transaction, command: commands.MoveScene) -> None:
    scene = transaction.before.prepared_scene(command.scene)
    if command.before:
        transaction.before.prepared_scene(command.before)
    if command.before == command.scene:
        return
    ids = [id for id in transaction.world.scenes if id != command.scene]
    ids.insert(ids.index(command.before) if command.before else len(ids), command.scene)
    if ids != list(transaction.world.scenes):
        transaction.mark(f"Move the scene {scene.title}")
        _reorder(transaction, ids)


def delete_scene(transaction: Transaction, command: commands.DeleteScene) -> None:
    transaction.mark(f"Delete {transaction.before.prepared_scene(command.scene).title}")
    world = transaction.world
    if command.scene == (world.present or world.passed):
        earlier = ["", *world.scenes]
        world.present, world.passed = "", earlier[earlier.index(command.scene) - 1]
    del world.scenes[command.scene]


def write_person(transaction: Transaction, command: commands.WritePerson) -> None:
    scene = transaction.before.prepared_scene(command.scene)
    old = scene.person(command.person) if command.person else forms.BLANK_PERSON
    values = _filled_in(forms.person_fields(old), command.values, command.saw)
    person = validate(Person, values, values["name"])
    if person.ally != old.ally and (problem := ally_problem(transaction.game, person)):
        raise InputError(f"Numbers as an ally: {problem}")
    cast = [person if each is old else each for each in scene.cast] + [person] * (not old.name)
    checked = validate(PreparedScene, {"title": scene.title, "cast": cast}, scene.title).cast
    transaction.created = person.id
    if person != old:
        revise_scene(transaction, command.scene, scene.changed(cast=checked))


def remove_person(transaction: Transaction, command: commands.RemovePerson) -> None:
    scene = transaction.before.prepared_scene(command.scene)
    person = scene.person(command.person)
    cast = tuple(each for each in scene.cast if each is not person)
    revise_scene(transaction, command.scene, scene.changed(cast=cast))


def add_scene(transaction: Transaction, scene: PreparedScene) -> str:
    """Put a scene last, and return its id. The caller marks the step."""
    scenes = transaction.world.scenes
    at_most(len(scenes) + 1, limits.SCENES, "scenes")
    transaction.created = fresh_id(scene.title, scenes)
    scenes[transaction.created] = scene
    return transaction.created


def revise_scene(transaction: Transaction, id: str, scene: PreparedScene) -> None:
    """Replace a scene, as one step that undo can take back."""
    transaction.mark(f"Edit the scene {scene.title}")
    transaction.world.scenes[id] = scene


def _filled_in(fields: Sequence[Field], values: Doc, saw: Doc) -> Doc:
    return read_values(fields, merged(fields, values, saw))


def _reorder(transaction: Transaction, ids: Sequence[str]) -> None:
    transaction.world.scenes = {id: transaction.world.scenes[id] for id in ids}
