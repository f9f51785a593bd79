"""Paper Story's character files, as the builder, the table and the terminal use them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from flowerpoint.kernel.claims import Earnings
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError, within
from flowerpoint.kernel.files import expecting
from flowerpoint.kernel.forms import Option, Values, choose
from flowerpoint.kernel.game import BuildStep, Upgrade
from flowerpoint.kernel.names import key, match
from flowerpoint.kernel.packs import Pack
from flowerpoint.kernel.text import excerpt
from flowerpoint.kernel.views import Sheet
from flowerpoint.paper_story.builder.random_hero import SURPRISES, random_character
from flowerpoint.paper_story.builder.steps import (
    equipment,
    levels,
    skills,
    species,
    stats,
    techniques,
)
from flowerpoint.paper_story.builder.upgrade import upgrade_character
from flowerpoint.paper_story.editions import EDITIONS, open_rulebook
from flowerpoint.paper_story.roster.earnings import earnings_of
from flowerpoint.paper_story.roster.hero_build import HeroBuild, derive
from flowerpoint.paper_story.roster.heroes import GM_MARKS
from flowerpoint.paper_story.roster.training import next_level_up, techniques_to_design
from flowerpoint.paper_story.roster.unknown_names import unknown_names
from flowerpoint.paper_story.schema.character_file import GAME, Character, read_character
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.views.hero_sheet import file_sheet

_PAGES = {
    "species": species.PAGE,
    "stats": stats.PAGE,
    "skills": skills.POINTS,
    "specialisations": skills.SPECIALISATIONS,
    "levels": levels.PAGE,
    "techniques": techniques.PAGE,
    "pockets": equipment.PAGE,
}
_SURPRISE = "surprise"
_LATE_PACKS = 4
"""How many of the newest packs are tried as having come after a hero."""


class PaperCharacters:
    """The kernel's `Characters`, which says what each method does."""

    def __init__(self, rulebook: Rulebook, packs: Sequence[Pack] = ()) -> None:
        self._rulebook = rulebook
        self._packs = packs
        self._others: dict[tuple[str, tuple[int, ...]], Rulebook] = {}

    @property
    def gm_marks(self) -> Sequence[str]:
        return GM_MARKS

    def blank(self) -> Doc:
        return Character(game=GAME, edition=self._rulebook.edition).as_doc()

    def random(self, chance: Random, level: int = 1) -> Doc:
        return random_character(self._rulebook, chance, level).as_doc()

    def read(self, doc: Doc, source: str) -> Doc:
        with expecting("character", doc, source):
            return _read(doc, source).as_doc()

    def without_gm_marks(self, doc: Doc) -> Doc:
        return _read(doc).without_gm_marks().as_doc()

    def earnings(self, doc: Doc) -> Earnings:
        return earnings_of(self._rulebook, _read(doc))

    def unknown(self, doc: Doc) -> Sequence[str]:
        return unknown_names(self._rulebook, _read(doc))

    def sheet(self, doc: Doc) -> Sheet:
        return file_sheet(self._rulebook, _read(doc))

    def steps(self, doc: Doc) -> Sequence[BuildStep]:
        build = derive(self._rulebook, _read(doc))
        return [self._step(build, name) for name in _PAGES]

    def revise(self, doc: Doc, step: str, values: Values, button: str, chance: Random) -> Doc:
        rulebook, name = self._rulebook, match("step", step, _PAGES)
        before = derive(rulebook, _read(doc))
        shown = self._step(before, name)
        button = button and choose(shown.buttons, button, shown.title, gm=True).id
        present = {field.id: field.fallback() for field in shown.fields}
        character = _PAGES[name].apply(rulebook, before, present | dict(values), button)
        if button == _SURPRISE:
            character = SURPRISES[name](rulebook, chance, derive(rulebook, character))
        # The GM allowed the build as it was, not whatever it becomes.
        if character.allowed and not {*derive(rulebook, character).problems} <= {*before.problems}:
            character = character.but(allowed=False)
        return character.as_doc()

    def upgrade(self, doc: Doc) -> Upgrade:
        character = _read(doc)
        if character.edition == self._rulebook.edition:
            return Upgrade(character.as_doc(), ())
        return upgrade_character(next(self.rulebooks(character.edition)), self._rulebook, character)

    def _step(self, build: HeroBuild, name: str) -> BuildStep:
        step = _PAGES[name].show(self._rulebook, build)
        buttons = (*step.buttons, *_surprise(build.character, name))
        return replace(step, buttons=buttons, done=build.reviews[name].clear)

    def rulebooks(self, edition: str) -> Iterator[Rulebook]:
        """An edition's rulebook with the table's homebrew, and then with less and less of it."""
        every = tuple(range(len(self._packs)))
        own = edition in ("", self._rulebook.edition)
        edition = edition or self._rulebook.edition
        yield self._rulebook if own else self._with_packs(edition, every)
        late = every[::-1][:_LATE_PACKS]
        fewer = [*(every[:n] for n in late), *(every[:n] + every[n + 1 :] for n in late), ()]
        for packs in dict.fromkeys(fewer if every else ()):
            yield self._with_packs(edition, packs)

    def rulebooks_with(self, edition: str, more: Sequence[Pack]) -> Iterator[Rulebook]:
        """An edition's rulebook with packs that are switched off: each alone, and then all."""
        alone = [[pack] for pack in more[-_LATE_PACKS:]] if len(more) > 1 else []
        for packs in (*alone, more):
            yield _opened(edition or self._rulebook.edition, [*self._packs, *packs])

    def _with_packs(self, edition: str, places: tuple[int, ...]) -> Rulebook:
        if (edition, places) not in self._others:
            self._others[edition, places] = _opened(edition, [self._packs[n] for n in places])
        return self._others[edition, places]


def _opened(edition: str, packs: Sequence[Pack]) -> Rulebook:
    """An edition's rulebook with these packs, or with none if they do not fit it."""
    try:
        rulebook = open_rulebook(edition, packs)
        if packs:
            rulebook.library.check()
    except InputError:
        return open_rulebook(edition)
    return rulebook


def _surprise(character: Character, step: str) -> Iterator[Option]:
    """The step's button for choosing at random, unless there is nothing for it to choose."""
    left_open = {"levels": next_level_up(character), "techniques": techniques_to_design(character)}
    if step in left_open:
        if left_open[step]:
            yield Option(_SURPRISE, "Choose for me", "Fills in what is still empty, at random.")
    # With Coins in hand the hero has been played, and what they own is not for rerolling.
    elif step != "pockets" or character.coins is None:
        yield Option(_SURPRISE, "Choose for me", "Replaces this step's choices with random ones.")


def edition_of(game: str, edition: str, source: str) -> str:
    """The edition that a character or fight file is written for. With none, it is the first."""
    if key(game) not in (key(GAME), "paper"):
        raise InputError(f'{source}: game: is {excerpt(game)}, not "{GAME}".')
    with within(f"{source}: edition"):
        return match("Paper Story edition", edition or EDITIONS[0], EDITIONS)


def _read(doc: Doc, source: str = "The character") -> Character:
    character = read_character(doc, source)
    return character.but(edition=edition_of(character.game, character.edition, source))
