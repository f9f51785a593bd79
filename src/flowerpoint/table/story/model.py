"""Scenes as plain data. A table stores a scene just as an adventure file writes it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated, Any, Final, Literal, Self, TypeAlias

from pydantic import BeforeValidator, Field, field_validator, model_validator

from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.limits import NAME
from flowerpoint.kernel.models import Line, Loose, Model, Name, Picture, Text
from flowerpoint.kernel.names import slug, unknown
from flowerpoint.kernel.props.written import SceneProps
from flowerpoint.kernel.views import Look, Scene
from flowerpoint.table import limits

Scenery: TypeAlias = Literal[
    "hills", "town", "forest", "cave", "castle", "sea", "desert", "snow", "night"
]
USUAL_SCENERY: Final[Scenery] = "hills"

Title = Annotated[Name, Field(min_length=1)]


def _one_per_line(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return [line for line in value.splitlines() if line.strip()]


class Person(Model):
    """One of a scene's cast."""

    name: Title
    look: Look = "person"
    notes: Text = ""
    lines: Annotated[
        tuple[Line, ...], Field(max_length=limits.LINES), BeforeValidator(_one_per_line)
    ] = ()
    """What the GM has ready for them to say."""
    hidden: bool = False
    """They are not on stage as the curtain rises."""
    ally: Line = ""
    """Their numbers, written as an enemy's, if they can fight beside the heroes."""
    picture: Picture = ""

    @property
    def id(self) -> str:
        return person_id(self.name)

    @property
    def stat_block(self) -> str:
        """An ally, as an enemy's line."""
        return f"{self.name}: {self.ally}"


@dataclass(frozen=True, slots=True)
class HandoutCopy:
    """A note or a scene's handout as it was when it was shown. No later edit reaches it."""

    id: str
    title: str
    text: str
    picture: str = ""


class Handout(Model):
    """A text, a picture or both, that a scene has ready to show to the players."""

    title: Title
    text: Text = ""
    picture: Picture = ""

    @model_validator(mode="after")
    def _is_not_empty(self) -> Self:
        if not (self.text or self.picture):
            raise InputError("needs a text or a picture.")
        return self

    @property
    def id(self) -> str:
        return slug(self.title) or self.title

    def copy_from(self, scene: str) -> HandoutCopy:
        # A scene's id is made of its title, which the players may not know yet.
        digest = sha256(f"{scene}/{self.id}".encode()).hexdigest()
        return HandoutCopy(f"handout-{digest[:10]}", self.title, self.text, self.picture)


class PreparedScene(SceneProps):
    """A scene backstage. Only the GM sees it: players get a `Setting` when its curtain rises."""

    title: Title
    scenery: Annotated[Scenery, Loose] = USUAL_SCENERY
    text: Text = ""
    """To read aloud."""
    notes: Text = ""
    cast: Annotated[tuple[Person, ...], Field(max_length=limits.CAST)] = ()
    handouts: Annotated[tuple[Handout, ...], Field(max_length=limits.HANDOUTS_IN_A_SCENE)] = ()
    fight: Doc | None = None
    """A fight file."""
    fight_waits: bool = False
    """Its enemies stay off the stage until the GM brings them on."""
    picture: Picture = ""
    """The stage's backdrop, in place of its scenery."""

    @field_validator("cast")
    @classmethod
    def _no_namesakes(cls, cast: tuple[Person, ...]) -> tuple[Person, ...]:
        ids = [person.id for person in cast]
        if twice := next((person for person in cast if ids.count(person.id) > 1), None):
            raise InputError(f"two people are called {twice.name}.")
        return cast

    @field_validator("handouts")
    @classmethod
    def _titles_differ(cls, handouts: tuple[Handout, ...]) -> tuple[Handout, ...]:
        ids = [handout.id for handout in handouts]
        if twice := next((each for each in handouts if ids.count(each.id) > 1), None):
            raise InputError(f"two handouts are called {twice.title}.")
        return handouts

    @classmethod
    def of_fight(cls, fight: Doc) -> Self:
        """The scene that is only this fight."""
        title = fight_title(fight).strip()[:NAME] or fight_title({})
        return cls(title=title, notes=fight.get("about", ""), fight=fight)

    def person(self, name: str) -> Person:
        """One of the cast, by id or name."""
        for person in self.cast:
            if person.id in (name, person_id(name)):
                return person
        raise unknown("person", name, (person.name for person in self.cast))

    def changed(self, **fields: Any) -> Self:
        """The scene with other values, which the caller has checked. Its fight shares its title."""
        scene = self.model_copy(update=fields)
        if scene.fight is None or scene.title == self.title:
            return scene
        return scene.model_copy(update={"fight": scene.fight | {"title": scene.title}})


@dataclass(frozen=True, slots=True)
class Bystander:
    """A person who stands on stage, and is no fighter."""

    id: str
    name: str
    look: Look = "person"
    picture: str = ""

    def is_fighting_as(self, fighter: str, name: str) -> bool:
        """Whether a fighter is this person. Its id keeps their name through a second form."""
        own_id = re.fullmatch(rf"{re.escape(self.id[1:])}(-\d+|_[0-9a-f]+)?", fighter)
        return name == self.name or own_id is not None


@dataclass(frozen=True, slots=True)
class Setting:
    """What everybody sees of the present scene. It is a copy, which no backstage edit reaches."""

    title: str = ""
    scenery: Scenery = USUAL_SCENERY
    text: str = ""
    people: tuple[Bystander, ...] = ()
    picture: str = ""

    def bystanders(self, scene: Scene) -> list[Bystander]:
        """Its people, but for any who is in sight as a fighter."""
        seen = [figure for group in scene.groups for figure in group.figures if not figure.hidden]
        return [p for p in self.people if not any(p.is_fighting_as(f.id, f.name) for f in seen)]


def allies_among(cast: Sequence[Person]) -> dict[str, str]:
    """The stat block of each who can fight beside the heroes, by name."""
    return {person.name: person.stat_block for person in cast if person.ally}


def person_id(name: str) -> str:
    """A person's id, which no fighter's can equal."""
    return f"@{slug(name) or name}"


def bystander(person: Person) -> Bystander:
    return Bystander(person.id, person.name, person.look, person.picture)


def fight_title(fight: Doc) -> str:
    return str(fight.get("title") or "Untitled fight")
