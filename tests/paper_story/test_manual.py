"""The examples on the manual's pages about checks and enemies."""

import re
from pathlib import Path

from flowerpoint.games import open_game
from flowerpoint.kernel.files import read_text
from flowerpoint.kernel.packs import read_pack
from tests.support.terminal import flowerpoint

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_commands_run():
    (commands,) = blocks("paper-story-checks.md", "console")
    for command in commands.splitlines():
        assert flowerpoint(command.removeprefix("$ flowerpoint ")).status == 0


def test_the_lines_the_pack_and_the_fight_file_stage():
    (lines,) = blocks("paper-story-enemies.md", "text")
    pages = ("paper-story-enemies.md", "paper-story-fight-files.md")
    pack, fight = (read_text(text, page) for page in pages for text in blocks(page, "toml"))
    game = open_game("paper-story", packs=[read_pack(pack, "page")])
    state = game.new_state()
    game.encounters.stage(state, fight)
    assert (len(game.roster(state)), state.fighters["goomba-1"].hp) == (5, 2)
    game.encounters.stage(state, {"game": "paper-story", "enemies": lines + "Moth"})
    assert len(game.roster(state)) == 9
