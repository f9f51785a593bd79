"""In both games, a state can be saved, loaded and copied at any point of a fight."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from pathlib import Path
from random import Random

import pytest

from flowerpoint.games import open_game
from flowerpoint.kernel.dice import GivenDice, RandomDice
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.play import Play
from flowerpoint.kernel.random_bot import answer_at_random
from flowerpoint.kernel.running import advance
from flowerpoint.kernel.tape import TableHooks, Tape
from tests.paper_story.fight.test_loaded_fights import loaded
from tests.smrpg.fight.test_fights import melee, motley_crew
from tests.support.paper.random_fights import repertoire, staged

STEPS = 40
PAUSED = [
    json.loads(line)
    for release in sorted((Path(__file__).parent / "fixtures" / "paused").iterdir())
    for line in release.read_text(encoding="utf-8").splitlines()
]
"""Random fights that a release paused in mid-step, with its open questions and the HP and FP."""

REPLACED_WHOLE = {
    "character", "block", "file", "build", "bag", "used", "props", "profiled", "stats", "skills",
}  # fmt: skip
"""The fields of a fighter or a state that copies share on purpose."""


def changeable(value):
    """The identity of everything in `value` that could be changed in place."""
    if is_dataclass(value):
        parts = [getattr(value, f.name) for f in fields(value) if f.name not in REPLACED_WHOLE]
        fixed = value.__dataclass_params__.frozen
    elif isinstance(value, Mapping):
        parts, fixed = value.values(), False
    elif isinstance(value, list | set | tuple | frozenset):
        parts, fixed = value, isinstance(value, tuple | frozenset)
    else:
        assert value is None or isinstance(value, str | int)
        return set()
    return set(() if fixed else [id(value)]).union(*map(changeable, parts))


def random_fights(game):
    if game.id == "smrpg":
        crew = motley_crew(game, 6)
        return [melee(game, crew, Random(seed)) for seed in range(6)]
    moves = repertoire(game.edition)
    return [
        *(staged(moves, seed) for seed in range(12)),
        *(loaded(game, Random(seed)) for seed in range(3)),
    ]


@pytest.mark.parametrize("name", [("paper", "1.6.1"), ("paper", "1.6.2"), ("smrpg",)])
def test_at_every_step_a_copy_equals_a_reload_and_shares_nothing_that_changes(name):
    game, steps = open_game(*name), 0
    for seed, state in enumerate(random_fights(game)):
        chance = Random(seed)
        play = Play(RandomDice(seed), lambda asked, chance=chance: answer_at_random(asked, chance))
        for _ in range(STEPS):
            if not game.fighting(state):
                break
            twin, saved = game.copy(state), json.dumps(game.save(state))
            assert game.save(twin) == game.save(game.load(json.loads(saved)))
            assert not changeable(twin) & changeable(state)
            game.step(state, play)
            assert json.dumps(game.save(twin)) == saved, "the step changed something shared"
            steps += 1
    assert steps > STEPS


@pytest.mark.parametrize("paused", PAUSED, ids=lambda paused: paused["game"])
def test_a_fight_that_a_release_paused_stands_where_it_did_and_plays_on(paused):
    game, tape = open_game(paused["game"], paused["edition"]), Tape(**paused["tape"])
    at = advance(game, paused["snapshot"], tape, TableHooks(GivenDice([])))
    assert [question.key for question in at.open.questions] == paused["asked"]
    assert {name: [f.hp, f.fp] for name, f in at.state.fighters.items()} == paused["hp_and_fp"]
    assert (at.steps, at.open.events) == (0, [])
    hooks = TableHooks(RandomDice(1))
    while not at.steps:
        key, decision = at.open.questions[0]
        at.tape.answers[key] = decision.write(decision.fallback())
        at = advance(game, at.snapshot, at.tape, hooks)
    assert at.snapshot["format"] == game.save(game.new_state())["format"]


@pytest.mark.parametrize("name", ["paper", "smrpg"])
def test_a_newer_state_is_refused(name):
    game = open_game(name)
    saved = game.save(game.new_state())
    with pytest.raises(InputError, match="from a newer Flowerpoint"):
        game.load(saved | {"format": saved["format"] + 1})
