"""The files on the pages about Super Mario RPG are real, and their tables name every field."""

import re
from pathlib import Path

from flowerpoint import games
from flowerpoint.kernel.files import read_text
from flowerpoint.kernel.packs import read_pack
from flowerpoint.smrpg.encounters.fight_file import FightFile
from flowerpoint.smrpg.schema.character_file import Belongings, Character
from flowerpoint.smrpg.schema.entries import KINDS
from flowerpoint.smrpg.schema.options import OPTIONS
from flowerpoint.smrpg.schema.vocabulary import Effect

DOCS = Path(__file__).parents[2] / "docs"
PAGES = [DOCS / "packs.md", *sorted(DOCS.glob("*super-mario-rpg*.md"))]
MANUAL = "".join(page.read_text(encoding="utf-8") for page in PAGES)
PACK, _, CHARACTER, FIGHT = (
    read_text(text, "manual") for text in re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
)


def test_the_examples_load():
    game = games.open_game("smrpg", packs=[read_pack(PACK, "manual")])
    shown = game.characters.sheet(CHARACTER)
    assert (shown.problems, shown.to_do) == ((), ())
    state = game.new_state()
    game.encounters.stage(state, FIGHT)
    assert len(game.roster(state)) == 6


def test_every_field_and_option_is_named():
    names = {
        name
        for model in (*KINDS, Effect, Character, Belongings, FightFile)
        for name in model.model_fields
    }
    names |= {option.id for option in OPTIONS} | {kind.kind for kind in KINDS}
    assert {name for name in names if f"`{name}`" not in MANUAL} == {"id"}
