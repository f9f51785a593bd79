"""Characters, fights and packs with one thing wrong give a result or a clear error."""

import copy
from contextlib import suppress
from importlib import resources
from random import Random

import pytest

from flowerpoint.games import GAMES, examples, game_of, open_game
from flowerpoint.kernel.errors import FlowerpointError
from flowerpoint.kernel.packs import bundled_packs, read_pack
from flowerpoint.simulation.batch import play_batch
from flowerpoint.simulation.fights import stage_fight

ODD = [
    0, -1, 2, 99, 99_999, -99_999, 10**30, 1.5, float("nan"), True, None, "", " ", "x", "7",
    "(" * 50, "Strong x999", "Goomba x99", "é" * 3000, [], [[]], ["x"], [1], {}, {"x": 1}, [{}],
]  # fmt: skip


def places(value):
    """Every (container, key) within a document."""
    for key in range(len(value)) if isinstance(value, list) else value:
        yield value, key
        if isinstance(value[key], list | dict):
            yield from places(value[key])


def damaged(doc, chance):
    doc = copy.deepcopy(doc)
    spots = list(places(doc))
    holder, key = chance.choice(spots)
    other, other_key = chance.choice(spots)
    value, harm = holder[key], chance.random()
    if harm < 0.1:
        del holder[key]
    elif harm < 0.25:
        holder[key] = copy.deepcopy(other[other_key])
    elif harm < 0.5 and isinstance(value, str | list):
        cut = chance.randrange(len(value) + 1)
        holder[key] = chance.choice([value[:cut], value[cut:], value + value])
    elif harm < 0.6 and isinstance(value, int):
        holder[key] = chance.choice(ODD[:6])
    else:
        holder[key] = chance.choice(ODD)
    return doc


def use_character(info, chance):
    doc = damaged(open_game(info.id).characters.random(chance, chance.randint(1, 6)), chance)
    characters = game_of(doc, "hero.toml").characters
    doc = characters.read(doc, "hero.toml")
    characters.sheet(doc)
    characters.steps(doc)
    open_game(info.id, info.editions[-1]).characters.upgrade(doc)
    play_batch(stage_fight(examples()[info.tutorial] | {"heroes": [doc]}, "fight"), 1, range(1))


def use_fight(info, chance):
    scenario = stage_fight(damaged(examples()[info.example], chance), "fight.toml")
    game = scenario.open()
    game.encounters.warnings(game.load(scenario.state))
    play_batch(scenario, 1, range(1))


def use_pack(info, chance):
    content = resources.files(info.package) / "content"
    folder = content / info.editions[0] if len(info.editions) > 1 else content
    kind, entries = chance.choice(list(chance.choice(bundled_packs(folder)).tables.items()))
    name, fields = chance.choice(list(entries.items()))
    pack = read_pack({"game": info.id, kind: {name: damaged(fields | {"name": name}, chance)}}, "p")
    game = open_game(info.id, packs=[pack])
    game.compendium()
    game.characters.sheet(game.characters.random(chance, 3))
    play_batch(stage_fight(examples()[info.example], "fight", [pack]), 1, range(1))


TRIES = {use_character: 40, use_fight: 60, use_pack: 12}


@pytest.mark.parametrize("use", TRIES)
@pytest.mark.parametrize("info", GAMES, ids=lambda info: info.id)
def test_a_damaged_file_gives_a_result_or_a_clear_error(info, use):
    worked = 0
    for seed in range(TRIES[use]):
        with suppress(FlowerpointError):
            use(info, Random(seed))
            worked += 1
    assert 0 < worked < TRIES[use]


@pytest.mark.parametrize("game", ["paper-story", "smrpg"])
def test_a_pack_given_as_a_hero_is_called_a_pack(game):
    pack = {"game": game, "name": "Ours", "badges": {"pin": {"bp": 1}}}
    with pytest.raises(FlowerpointError, match="looks like a pack, and a character is needed"):
        open_game(game).characters.read(pack, "ours.toml")
