"""One change in the character builder, at a table or away from one."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from random import Random
from typing import Any

from flowerpoint.kernel.changes import merged
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import ConflictError, FlowerpointError
from flowerpoint.kernel.forms import Field, Option, Values, choose, read_values
from flowerpoint.kernel.game import BuildStep, Characters
from flowerpoint.kernel.text import counted, listed

_LOSSES_NAMED = 6
_Place = tuple[str, str]
"""A step's id, and a field's."""


@dataclass(frozen=True, slots=True)
class Reviser:
    """Changes `file` by one of its `steps`, which hold what this seat is shown."""

    characters: Characters
    file: Doc
    steps: Sequence[BuildStep]
    step: BuildStep
    gm: bool

    def revise(
        self, values: Values, saw: Values, button: str, chance: Random, *, ask_first: bool
    ) -> Doc:
        """The file with `values`, and then `button` pressed. Fields left out stay as they are.

        With `ask_first`, a change that would destroy other choices is refused, naming them.
        """
        step = self.step
        pressed = choose(step.buttons, button, step.title, gm=self.gm) if button else None
        changed = merged(step.fields, values, saw, self._changes_nothing)
        offered = [*step.fields, *(pressed.fields if pressed else ())]
        checked = read_values(offered, changed, gm=self.gm)
        after = self._applied(self.file, checked, pressed.id if pressed else "", chance)
        if ask_first and (lost := self._destroyed(after, changed, pressed)):
            more = len(lost) - _LOSSES_NAMED
            named = [*lost[:_LOSSES_NAMED], *([counted(more, "other")] if more > 0 else [])]
            raise ConflictError(f"That would undo your choice of {listed(named)}.", ask_first=False)
        return after

    def _applied(self, file: Doc, values: Values, button: str, chance: Random) -> Doc:
        whole = next(each for each in self.characters.steps(file) if each.id == self.step.id)
        present = {field.id: field.fallback() for field in whole.fields}
        return self.characters.revise(
            deepcopy(file), whole.id, {**present, **values}, button, chance
        )

    def _changes_nothing(self, field: Field, value: Any) -> bool:
        """Whether `value` is what the builder has tidied into the field's present one."""
        with suppress(FlowerpointError):
            checked = {field.id: field.read(value)}
            return self._applied(self.file, checked, "", Random(0)) == self.file
        return False

    def _destroyed(self, after: Doc, changed: Values, pressed: Option | None) -> list[str]:
        """The choices that are gone from `after`, and that changing back would not restore."""
        blank = self.characters.blank()
        if {*_leaves(self.file)} - {*_leaves(blank)} <= {*_leaves(after)}:
            return []
        # A button with a form of its own says what it puts in its step.
        own = [f.id for f in self.step.fields] if pressed and pressed.fields else changed
        chosen = {
            place: field
            for place, field in _fields(self.steps).items()
            if not field.gm_only and not (place[0] == self.step.id and place[1] in own)
        }
        if not (lost := self._missing(chosen, after)):
            return []
        edited = [field for field in self.step.fields if field.id in changed]
        if not pressed and self._still_offered(edited, after):
            with suppress(FlowerpointError):
                back = {field.id: field.fallback() for field in edited}
                lost = self._missing(lost, self._applied(after, back, "", Random(0)))
        unchosen = _fields(self.characters.steps(blank))
        return [
            field.label
            for place, field in lost.items()
            if place not in unchosen or unchosen[place].fallback() != field.fallback()
        ]

    def _still_offered(self, fields: Sequence[Field], file: Doc) -> bool:
        """Whether all that `fields` hold can be chosen again. A gift is listed only while held."""
        now = _fields(self.characters.steps(file))
        for field in fields:
            left = now.get((self.step.id, field.id), field).options
            gone = {option.id for option in field.options} - {option.id for option in left}
            held = field.fallback()
            if not gone.isdisjoint(held if isinstance(held, list | Mapping) else [held]):
                return False
        return True

    def _missing(self, fields: Mapping[_Place, Field], file: Doc) -> dict[_Place, Field]:
        """Those of `fields` that hold something which `file` does not."""
        now = {place: f.fallback() for place, f in _fields(self.characters.steps(file)).items()}
        return {
            place: field
            for place, field in fields.items()
            if field.default and not {*_leaves(field.default)} <= {*_leaves(now.get(place))}
        }


def _fields(steps: Sequence[BuildStep]) -> dict[_Place, Field]:
    return {(step.id, field.id): field for step in steps for field in step.fields}


def _leaves(value: object, path: tuple[str, ...] = ()) -> Iterator[tuple[object, ...]]:
    """Each plain value in a document, after the keys that lead to it. Lists have no order."""
    if isinstance(value, Mapping):
        for name, item in value.items():
            yield from _leaves(item, (*path, name))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _leaves(item, path)
    else:
        yield (*path, value)
