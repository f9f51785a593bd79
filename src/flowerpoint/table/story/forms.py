"""The story's forms. A field has its model's id, and its present value."""

from collections.abc import Sequence
from typing import get_args

from flowerpoint.kernel import limits
from flowerpoint.kernel.forms import Field, Option, look_field, picture_field
from flowerpoint.table.story.model import Bystander, Person, PreparedScene, Scenery, Setting

BLANK_SCENE = PreparedScene.model_construct(title="")
BLANK_PERSON = Person.model_construct(name="")

_SCENERY = [Option(id, id.title()) for id in get_args(Scenery)]
_CATALOGUE = [Option("open", "Opens"), Option("closed", "Closes")]


def about_field(about: str) -> Field:
    hint = "For whoever runs it. It opens the booklet, and their log when they import the file."
    return Field("about", "Introduction", "paragraph", about, hint)


def scene_fields(scene: PreparedScene) -> list[Field]:
    fields = [
        Field("title", "Title", "text", scene.title, high=limits.NAME, required=True),
        _scenery(scene.scenery),
        _backdrop(scene.picture),
        Field("text", "To read aloud", "paragraph", scene.text,
              "The players get this when the curtain rises."),
        Field("notes", "GM's notes", "paragraph", scene.notes, "For your eyes only."),
        Field("catalogue", "As its curtain rises, the catalogue", "choice", scene.catalogue,
              "That is the shop which sells everything. With neither, it stays as it is.",
              _CATALOGUE),
    ]  # fmt: skip
    waits = Field(
        "fight_waits", "The enemies wait until I bring them on", "tick", scene.fight_waits
    )
    return [*fields, waits] if scene.fight else fields


def person_fields(person: Person) -> list[Field]:
    return [
        Field("name", "Name", "text", person.name, high=limits.NAME, required=True),
        look_field(person.look, "person", required=True),
        picture_field(person.picture),
        Field("notes", "GM's notes", "paragraph", person.notes, "What they want, and know."),
        Field("lines", "Things to say", "paragraph", "\n".join(person.lines),
              "One on each line. In play, a tap says it."),
        Field("hidden", "Off stage as the curtain rises", "tick", person.hidden),
        Field("ally", "Numbers as an ally", "text", person.ally,
              "If they may fight beside the heroes, write their numbers as an enemy's."),
    ]  # fmt: skip


def setting_fields(setting: Setting, people: Sequence[Bystander]) -> list[Field]:
    """The live stage's form. `people` are all who could stand there."""
    fields = [
        Field("title", "Heading", "text", setting.title, high=limits.NAME),
        _scenery(setting.scenery),
        _backdrop(setting.picture),
    ]
    options = [Option(each.id, each.name, look=each.look) for each in people]
    there = Field("people", "On stage", "many", [p.id for p in setting.people], options=options)
    return [*fields, there] if people else fields


def _scenery(present: Scenery) -> Field:
    return Field("scenery", "Scenery", "choice", present, options=_SCENERY, required=True)


def _backdrop(present: str) -> Field:
    return picture_field(
        present, "It hangs behind the stage, in place of the scenery.", figure=False
    )
