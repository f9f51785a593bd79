"""The manual's example packs load and play, and its reference covers the whole vocabulary."""

import re
from pathlib import Path

import pytest

from flowerpoint.games import GAMES, game_of, open_game
from flowerpoint.kernel.dice import RandomDice
from flowerpoint.kernel.files import read_bytes
from flowerpoint.kernel.packs import pack_schema, read_pack
from flowerpoint.kernel.play import Play
from flowerpoint.kernel.running import play_out
from flowerpoint.paper_story.combat.damage import attack_of, deal, defense_of, total
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.schema import entries
from flowerpoint.paper_story.schema.trait import TraitEntry
from tests.support.paper import Scene, statuses

DOCS = Path(__file__).parents[3] / "docs"
MANUAL, MARIO = (
    "".join(page.read_text("utf-8") for page in (DOCS / "packs.md", *DOCS.glob(f"packs-{game}*")))
    for game in ("paper-story", "super-mario-rpg")
)
SWAMP, BOG, TIDE, POOL = (
    read_bytes(block.encode(), "the manual")
    for block in re.findall(r"```toml\n(.*?)```", MANUAL + MARIO, re.DOTALL)
)


def staged(pack, fight):
    game = game_of(fight, "fight.toml", [read_pack(pack, "pack.toml")])
    state = game.new_state()
    game.encounters.stage(state, game.encounters.read(fight, "fight.toml"))
    return game, state


@pytest.mark.parametrize(("pack", "fight"), [(SWAMP, BOG), (TIDE, POOL)], ids=["swamp", "tide"])
def test_an_example_fight_plays_to_its_end(pack, fight):
    game, state = staged(pack, fight)
    game.encounters.start(state)
    bot = game.bot(next(iter(game.bot_styles)))
    play = Play(RandomDice(1), lambda decision: bot(state, decision))
    assert play_out(game, state, play).winner in ("heroes", "enemies")


def test_each_entry_of_the_swamp_does_what_its_summary_says():
    game, state = staged(SWAMP, BOG)
    hopper, wisp = state.fighters.values()
    scene = Scene(hopper, wisp, rulebook=game.rulebook, terrain=("rain", 1))
    assert game.library.of(entries.Item)["Mushroom"].price == 6
    assert [total(of(scene.battle, hopper)) for of in (attack_of, defense_of)] == [1, 1]
    hopper.fp = 0
    scene.run(queries.fire, hopper, "turn-start")
    assert hopper.fp == 1
    scene.act(hopper, "item:mud-pie")
    assert (wisp.hp, statuses(wisp), total(attack_of(scene.battle, wisp))) == (
        4,
        {"slimed": (1, 2)},
        -1,
    )
    assert scene.run(deal, hopper, 2, "a flame", tags=["fire"]) == 3
    assert statuses(hopper) == {"slimed": (1, 3)}


def test_every_line_of_the_text_to_paste_is_read():
    [text] = re.findall(r"```text\n(.*?)```", (DOCS / "homebrew.md").read_text("utf-8"), re.DOTALL)
    imported = GAMES["paper-story"].read_paste(text, "1.6.2", (), helpers=False)
    frog = imported.pack["species"]["frog"]
    assert (frog["specialisations"], imported.notes) == (["Athletics (Jump)"], ())


def words_of(schema):
    """Every key and every fixed value that a JSON Schema allows."""
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
        yield from schema.get("enum", ())
        schema = list(schema.values())
    for inner in schema if isinstance(schema, list) else ():
        yield from words_of(inner)


@pytest.mark.parametrize(
    ("game", "reference"),
    [("paper-story", MANUAL), ("smrpg", MARIO)],
    ids=["paper", "mario"],
)
def test_the_reference_names_every_field_and_value(game, reference):
    """Technique traits are left to the page about Techniques."""
    kinds = [kind for kind in open_game(game).library.kinds.values() if kind is not TraitEntry]
    quoted = " ".join(re.findall(r"`([^`\n]+)`", reference))
    missing = set(words_of(pack_schema(kinds, game))) - set(re.findall(r"[\w-]+", quoted))
    assert sorted(missing) == []
