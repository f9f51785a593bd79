"""Walks through a game's character builder by questions."""

from collections.abc import Callable, Sequence
from random import Random

from flowerpoint.cli.output import console
from flowerpoint.cli.prompts import ask_field, ask_option, tell
from flowerpoint.cli.render import card_panel, gauges_text, rows_grid
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError, RefusedError
from flowerpoint.kernel.forms import Option, Values
from flowerpoint.kernel.game import BuildStep, Characters
from flowerpoint.kernel.views import Gauge


class _Interview:
    def __init__(self, characters: Characters, chance: Random, save: Callable[[Doc], None]) -> None:
        self.characters = characters
        self.chance = chance
        self.save = save
        self.doc = characters.blank()
        self._budgets: tuple[Gauge, ...] = ()
        self._listed: Sequence[Option] = ()

    def step(self, name: str) -> BuildStep:
        return next(step for step in self.characters.steps(self.doc) if step.id == name)

    def go_through(self, name: str) -> None:
        step = self.step(name)
        tell(f"\n{step.title}", "bold underline")
        if step.about:
            tell(step.about)
        asked: set[str] = set()
        while True:
            self._ask_fields(name, asked)
            step = self.step(name)
            console(stderr=True).print(rows_grid(step.rows), *map(card_panel, step.cards))
            buttons = [button for button in step.buttons if not button.gm_only]
            button = ask_option("Anything else?", buttons) if buttons else None
            if button is None:
                return
            self._revise(step, {field.id: ask_field(field) for field in button.fields}, button.id)

    def _ask_fields(self, name: str, asked: set[str]) -> None:
        # One answer can bring new fields, so the step is read again after each.
        while True:
            step = self.step(name)
            field = next((f for f in step.fields if f.id not in asked and not f.gm_only), None)
            if field is None:
                return
            if step.budgets and step.budgets != self._budgets:
                tell(f"Left: {gauges_text(step.budgets)}", "cyan")
            value = ask_field(field, listed=field.options == self._listed)
            self._budgets, self._listed = step.budgets, field.options or self._listed
            if self._revise(step, {field.id: value}, ""):
                asked.add(field.id)

    def _revise(self, step: BuildStep, changed: Values, button: str) -> bool:
        values = {field.id: field.fallback() for field in step.fields} | dict(changed)
        try:
            self.doc = self.characters.revise(self.doc, step.id, values, button, self.chance)
        except (InputError, RefusedError) as error:
            tell(str(error), "red")
            return False
        self.save(self.doc)
        return True


def build_by_questions(characters: Characters, chance: Random, save: Callable[[Doc], None]) -> Doc:
    interview = _Interview(characters, chance, save)
    seen: set[str] = set()
    while step := next((s for s in characters.steps(interview.doc) if s.id not in seen), None):
        seen.add(step.id)
        interview.go_through(step.id)
    return interview.doc
