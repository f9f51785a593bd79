"""Character files for the table and the terminal: reading, showing and revising them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from flowerpoint.kernel.claims import Earnings
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import RefusedError
from flowerpoint.kernel.files import expecting
from flowerpoint.kernel.forms import Field, Option, Values, choose
from flowerpoint.kernel.game import BuildStep, Upgrade
from flowerpoint.kernel.names import key, match, slug
from flowerpoint.kernel.views import Sheet
from flowerpoint.smrpg.builder.dice import roll_hometown, roll_stats, take_favor
from flowerpoint.smrpg.builder.random_hero import random_hero, with_purchases
from flowerpoint.smrpg.builder.steps import steps_of
from flowerpoint.smrpg.builds.compiler import build_of
from flowerpoint.smrpg.builds.fighter_build import FighterBuild
from flowerpoint.smrpg.builds.kit import Kit, bag_of, named_bag, shifted
from flowerpoint.smrpg.roster.earnings import earnings_of
from flowerpoint.smrpg.roster.equipment import equipment_changes
from flowerpoint.smrpg.roster.fields import DESIGNS, GADGET
from flowerpoint.smrpg.schema.character_file import (
    Character,
    read_character,
    with_belongings,
    with_homemade,
)
from flowerpoint.smrpg.schema.entries import Hometown, Race
from flowerpoint.smrpg.schema.rulebook import Rulebook
from flowerpoint.smrpg.schema.vocabulary import STATS
from flowerpoint.smrpg.state.fighters import enlist
from flowerpoint.smrpg.state.model import State
from flowerpoint.smrpg.views.sheet import sheet_of


@dataclass(frozen=True, slots=True)
class Characters:
    rules: Rulebook

    @property
    def gm_marks(self) -> Sequence[str]:
        return ("adjustments",)

    def blank(self) -> Doc:
        return Character().as_doc()

    def random(self, chance: Random, level: int = 1) -> Doc:
        return random_hero(self.rules, chance, level)

    def read(self, doc: Doc, source: str) -> Doc:
        with expecting("character", doc, source):
            return read_character(doc, source).as_doc()

    def without_gm_marks(self, doc: Doc) -> Doc:
        """The file as a player may bring it: only this table's GM can allow or adjust it."""
        unmarked = {"allowed": False, "adjustments": {}}
        return self.read(self.read(doc, "character") | unmarked, "character")

    def earnings(self, doc: Doc) -> Earnings:
        return earnings_of(self._open(doc)[1])

    def unknown(self, doc: Doc) -> list[str]:
        """Each name that matches nothing, with its field and the nearest spelling."""
        return self._open(doc)[0].unknown

    def sheet(self, doc: Doc) -> Sheet:
        return sheet_of(enlist(self.rules, State(), self.read(doc, "character"), "heroes"))

    def steps(self, doc: Doc) -> Sequence[BuildStep]:
        return steps_of(*self._open(doc))

    def revise(self, doc: Doc, step: str, values: Values, button: str, chance: Random) -> Doc:
        build, before = self._open(doc)
        steps = {page.id: page for page in steps_of(build, before)}
        page = steps[match("step", step, steps)]
        given = {f.id: _labels(f, values[f.id]) for f in page.fields if f.id in values}
        doc = _apply(build, before.character.as_doc(), page.id, given)
        if button:
            doc = self._press(doc, choose(page.buttons, button, "button", gm=True), values, chance)
        return self.read(_carry_over(doc, before, self._open(doc)[1]), "character")

    def upgrade(self, doc: Doc) -> Upgrade:
        return Upgrade(self.read(doc, "character"), ())

    def _open(self, doc: Doc) -> tuple[FighterBuild, Kit]:
        build = build_of(self.rules, self.read(doc, "character"))
        assert build.kit is not None
        return build, build.kit

    def _press(self, doc: Doc, button: Option, given: Values, chance: Random) -> Doc:
        """Do what one of a step's buttons does."""
        library = self.rules.library
        values = {field.id: field.read(given.get(field.id)) for field in button.fields}
        what, _, which = button.id.partition(":")
        if what == "roll-stats":
            return roll_stats(doc, chance)
        if what == "favor":
            return take_favor(doc, which, chance)
        if what == "roll-hometown":
            if not any(town.roll for town in library.of(Hometown)):
                raise RefusedError("No hometown in these packs has dice. Choose one.")
            while not (town := roll_hometown(self.rules, chance)):
                pass  # Whoever asks for a roll has passed up the free choice.
            return doc | {"hometown": town}
        if what == "choose-purchases":
            return with_purchases(self.rules, doc, chance)
        if what == "refine":
            piece, refinement = (_labels(field, values[field.id]) for field in button.fields)
            return _refined(doc, piece, refinement)
        if what == "gadget":
            entry = GADGET.entry(values, library)
            return with_homemade(doc, "gear", entry) | {"gadget": entry["name"]}
        entry = DESIGNS[which].entry(values, library)
        doc = with_homemade(doc, which, entry)
        if which == "races":
            return _with_race(doc, entry["name"])
        others = [name for name in doc.get(which, ()) if key(name) != key(entry["name"])]
        return doc | {which: [*others, entry["name"]]}


def _labels(field: Field, value: Any) -> Any:
    """A field's value with each option that stands for an entry given by its name."""
    if field.id in ("method", "bonus_stat", "casting", "held", "worn", "badges"):
        return value
    labels = {option.id: option.label for option in field.options}
    if field.kind == "counts":
        return {labels[id]: count for id, count in value.items()}
    if field.kind == "many":
        return [labels[id] for id in value]
    return labels.get(value, value)


def _apply(build: FighterBuild, doc: Doc, step: str, values: Doc) -> Doc:
    """Write one step's values into the file."""
    if step == "race":
        was, race = doc.get("race", ""), (doc | values).get("race", "")
        return doc if build.shelf.is_among(Race, race, [was]) else _with_race(doc, race)
    if step == "stats":
        stats = doc.get("stats", {}) | {stat: values.pop(stat) for stat in STATS if stat in values}
        values["stats"] = stats
    elif step == "hometown":
        own, listed = values.pop("own-hometown", ""), values.get("hometown", "")
        picked_anew = listed and slug(listed) != slug(doc.get("hometown", ""))
        values["hometown"] = listed if picked_anew else own or listed
    elif "gear" in values:
        values["gear"] = list(Counter(values["gear"]).elements())
    elif step == "specials":
        kit: Doc = {name: values.pop(name) for name in ("held", "worn", "badges") if name in values}
        values |= equipment_changes(build, kit)
    for name in ("bonus_stat", "casting"):
        if values.get(name) in ("", "best"):
            values[name] = None
    return doc | values


def _refined(doc: Doc, piece: str, refinement: str) -> Doc:
    """The purchases with one piece refined. A racial shell joins them only when it is."""
    gear = list(doc.get("gear", ()))
    at = next((n for n, name in enumerate(gear) if key(name) == key(piece)), len(gear))
    gear[at : at + 1] = [f"{refinement} {piece}"]
    return doc | {"gear": gear}


def _with_race(doc: Doc, race: str) -> Doc:
    """The file with a new race, less the choices that went with the old one."""
    if key(race) == key(doc.get("race", "")):
        return doc
    return doc | {"race": race, "ability": "", "bonus_stat": None, "gadget": ""}


def _carry_over(doc: Doc, before: Kit, after: Kit) -> Doc:
    """Shift belongings that play has changed by the difference that a revision makes."""
    had = before.character.belongings
    if had.coins is not None:
        doc = after.with_coins(doc, before.coins + after.starting_coins - before.starting_coins)
    if had.gear is not None:
        gear = shifted(before.gear_names, before.starting_gear, after.starting_gear)
        doc = after.with_gear(doc, list(gear.elements()))
    if had.items is not None:
        old, new = (bag_of(kit.shelf, kit.character.items) for kit in (before, after))
        doc = with_belongings(doc, items=named_bag(after.shelf, shifted(before.bag, old, new)))
    for name, slot in (("held", "held"), ("worn", "body")):
        if doc.get(name) and before.equipped(slot) and not after.equipped(slot):
            doc = doc | {name: None}
    return doc
