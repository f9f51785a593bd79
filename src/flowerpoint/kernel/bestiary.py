"""What the table knows of a game's enemies, so as to keep them and to log what Tattles told."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Final, Protocol, TypeVar

from flowerpoint.kernel import limits
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.forms import Field, Option, Values, look_field, picture_field
from flowerpoint.kernel.names import slug
from flowerpoint.kernel.views import Look

S_contra = TypeVar("S_contra", contravariant=True)

ENEMIES: Final = "enemies"
"""The kind of a pack's entries that are enemies, in both games."""


@dataclass(frozen=True, slots=True)
class Tattle:
    """What the players have learned of one kind of enemy."""

    name: str
    look: Look
    depth: int
    """How much of it they know, in the game's own measure. More is more."""
    text: str
    facts: tuple[str, ...]
    picture: str = ""


class Bestiary(Protocol[S_contra]):
    """Enemies as a pack's entries. An entry here always has a `name`, and never an `id`."""

    def entry(self, name: str) -> Doc:
        """The entry in force under this name."""

    def read(self, text: str) -> Sequence[Doc]:
        """An entry for each enemy that is typed in `text`."""

    def on_stage(self, state: S_contra) -> Mapping[str, Doc]:
        """An entry by id for each enemy, as it now stands but unhurt, and for those to come."""

    def fields(self, entry: Doc) -> Sequence[Field]:
        """An entry's form. Each field's default is the present value."""

    def revised(self, entry: Doc, values: Values) -> Doc:
        """The entry with every field of its form applied, and checked."""

    def depths(self, state: S_contra) -> Mapping[str, int]:
        """`Tattle.depth` for each enemy in sight of which the players know something, by id."""

    def tattle(self, state: S_contra, fighter: str) -> Tattle:
        """All that the players know of one of those."""


def by_made_up_ids(entries: Iterable[Doc]) -> dict[str, Doc]:
    """The entries of enemies who are yet to come, each under an id that is made of its content."""
    return {f"{slug(e['name'])}_{sha256(repr(e).encode()).hexdigest()[:6]}": e for e in entries}


def namesake_doubt(name: str, lacks: str, line: str) -> str:
    """For an enemy of the GM's own that was probably meant as the bestiary's, which `line` is."""
    return (
        f"This {name} is a new enemy, with none of the {lacks} of the bestiary's. "
        f'To change that one, write "{line}".'
    )


def name_fields(
    name: str, summary: str, look: Look, picture: str, *, tattled: bool = False
) -> list[Field]:
    """What an enemy's form opens with. If the summary is `tattled`, its hint says so."""
    return [
        Field("name", "Name", "text", name, high=limits.NAME, required=True),
        Field("summary", "In brief", "text", summary, "A Tattle tells this too." * tattled),
        look_field(look, required=True),
        picture_field(picture),
    ]


def rank_field(rank: str, ranks: Sequence[str]) -> Field:
    options = [Option(each, each.title()) for each in ranks]
    return Field("rank", "Rank", "choice", rank, options=options, required=True)


def story_fields(tattle_id: str, tattle: str, notes: str) -> list[Field]:
    """What an enemy's form ends with."""
    told, own = "The players read this when they Tattle on it.", "For your eyes only."
    return [
        Field(tattle_id, "Tattle text", "paragraph", tattle, told, high=limits.LINE),
        Field("notes", "GM's notes", "paragraph", notes, own, high=limits.LINE),
    ]


def list_field(id: str, label: str, items: Sequence[str], example: str) -> Field:
    """A list, typed one to a line. `lines_in` reads its value."""
    return Field(id, label, "paragraph", "\n".join(items), f"One to a line, as in {example}.")


def lines_in(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]
