"""Fight files: reading, staging, capturing, tuning and warnings."""

import pytest

from flowerpoint.games import open_game
from flowerpoint.kernel.errors import InputError, RefusedError
from flowerpoint.kernel.game import Tuning
from tests.support.paper.game import GM, do, staged, started

FIGHT = {
    "title": "Crypt",
    "initiative": "Notice",
    "terrain": ["Dark 2", {"name": "Lava", "group": "Rear", "place": 1, "rounds": 3}],
    "enemies": ["Goomba x2", {"name": "Lurker", "HP": 5, "attacks": "Bite 2/1", "hidden": True}],
    "groups": [{"name": "Rear", "enemies": "Boo\nMage: 4 HP, Zap at Good (Ranged)"}],
}


def line_up(game, state):
    return [[figure.name for figure in group.figures] for group in game.view(state, GM).groups[1:]]


def test_a_file_stages_groups_terrain_and_initiative():
    game, state = staged(**FIGHT)
    assert line_up(game, state) == [["Goomba 1", "Goomba 2", "Lurker"], ["Boo", "Mage"]]
    assert (state.title, state.initiative_skill) == ("Crypt", "notice")
    rear = game.view(state, GM).groups[2]
    assert [(s.name, s.level) for s in rear.stickers] == [("Dark", 2)]
    assert [(s.name, s.turns) for s in rear.figures[0].stickers] == [("Lava", 3)]


def test_what_is_captured_stages_again_as_it_stood_with_the_gms_changes():
    game, state = staged(**FIGHT)
    do(game, state, "edit", "boo", {"hp": 31, "defense": 2, "name": "King Boo: II"})
    captured = game.encounters.capture(state, "Crypt")
    assert not captured["heroes"]
    game.encounters.stage(state, captured)
    assert (
        game.encounters.capture(state, "Crypt") == captured == game.encounters.read(captured, "f")
    )
    assert line_up(game, state) == [["Goomba 1", "Goomba 2", "Lurker"], ["King Boo: II", "Mage"]]
    assert (state.fighters["king-boo-ii"].hp, game.roster(state)[6].hidden) == (31, True)
    assert len(game.roster(state)) == 9


@pytest.mark.parametrize(
    ("doc", "message"),
    [
        ({"enemies": ["Goomba", "Gomba"]}, r"f\.toml: enemies\.2: .*Did you mean Goomba"),
        ({"enemies": [7]}, r"enemies\.1: should be a line"),
        ({"enemies": [{"name": "X", "hp": 1, "speed": 2}]}, r"enemies\.1: .*speed"),
        ({"enemies": ["Goomba x40", "Boo x40"]}, "60 fighters"),
        ({"terrain": ["Lavva"]}, r"terrain\.1: .*Did you mean Lava"),
        ({"terrain": [{"name": "Lava", "place": 2}]}, "needs a group"),
        ({"initiative": "Atletics"}, "Did you mean Athletics"),
        ({"heroes": [{"levle": 2}]}, r"heroes\.1: .*Did you mean level"),
        ({"edition": "1.5"}, "edition: "),
        ({"format": 3}, "newer Flowerpoint"),
        ({"game": "smrpg"}, 'game: is "smrpg"'),
    ],
)
def test_a_bad_file_names_the_file_and_the_field(doc, message):
    with pytest.raises(InputError, match=message):
        open_game("paper-story").encounters.read({"game": "paper-story"} | doc, "f.toml")


def test_a_fight_needs_both_sides_and_cannot_be_staged_over_another():
    game, state = staged(enemies=[])
    with pytest.raises(RefusedError, match="needs an enemy"):
        game.encounters.start(state)
    game, state = started()
    with pytest.raises(RefusedError, match="under way"):
        game.encounters.stage(state, {"game": "paper-story"})


@pytest.mark.parametrize(
    ("example", "enemy", "warning"),
    [
        (
            "jungle-ambush",
            "Wall: 3 HP, 20 Defense, Fall 9",
            "Nobody on the heroes' side can hurt Wall",
        ),
        ("first-nudge", "Spike: 3 HP, Immune (Aerial), Poke 2", "can hurt Spike"),
        ("jungle-ambush", "Gnat: 3 HP, Nip 1", "Nobody on the enemies' side can hurt Shelby"),
        ("jungle-ambush", "Dummy: 3 HP", "Dummy has no attack"),
    ],
)
def test_the_gm_is_warned(example, enemy, warning):
    game, state = staged(example, enemies=[enemy])
    before = game.save(state)
    assert warning in game.encounters.warnings(state)[0]
    assert game.save(state) == before


def test_fliers_share_one_warning_and_a_hero_who_has_yet_to_climb_is_within_reach():
    species = {"Ann": "Jabbi", "Bo": "Monty Mole", "Cy": "Puff"}
    heroes = [{"name": name, "species": kind} for name, kind in species.items()]
    game, state = staged(heroes=heroes, enemies=["Goomba"])
    assert game.encounters.warnings(state)[-1] == "Nobody on the enemies' side can hurt Ann or Cy."


def test_a_misspelt_name_in_a_hero_is_warned_of_with_the_nearest_spelling():
    game, state = staged(heroes=[{"name": "Ann", "species": "Gomba"}])
    warning = game.encounters.warnings(state)[0]
    assert warning.startswith("Ann: species: ")
    assert "Did you mean Goomba?" in warning


def test_tuning_changes_the_number_the_hp_and_the_damage():
    game, state = staged(enemies=["Ogre: 20 HP, Club 2/1", "Imp: 3 HP, Zap at Nice (Ranged)"])
    assert game.encounters.tune(state, Tuning()) == []
    assert game.encounters.tune(state, Tuning(extra=1, hp=150, damage=2)) == [
        "Add Imp ×1.",
        "Ogre: HP from 20 to 30 and Club from 2/1 to 3/2 damage.",
        "Imp: HP from 3 to 5 and Power from 1 to 2.",
    ]
    assert [fighter.hp for fighter in state.fighters.values() if not fighter.rolls] == [30, 5, 5]


def test_tuning_leaves_one_enemy_1_hp_and_1_damage():
    game, state = staged(enemies=["Ogre: 20 HP, Club 2", "Imp x2: 3 HP"])
    game.encounters.tune(state, Tuning(extra=-9, hp=1, damage=-9))
    assert game.encounters.capture(state, "")["enemies"] == ["Ogre: 1 HP, Club 1, Look (Blob)"]


def test_enemies_do_not_join_a_group_of_heroes_with_the_same_name():
    game, state = staged()
    do(game, state, "move", "tansy", {"new-group": "Rear"})
    game.encounters.stage(state, {"game": "paper-story"} | FIGHT)
    heroes, enemies = (group for group in game.view(state, GM).groups if group.name == "Rear")
    assert [figure.name for figure in heroes.figures + enemies.figures] == ["Tansy", "Boo", "Mage"]
    assert (heroes.figures[0].stickers, enemies.figures[0].stickers[0].name) == ((), "Lava")


def test_a_terrains_place_is_counted_among_those_who_are_still_there():
    game, state = staged(enemies=["Goomba", "Boo", "Ogre: 9 HP"])
    do(game, state, "remove", "goomba")
    do(game, state, "terrain", values={"terrain": "Lava", "group": "enemies", "place": 2})
    assert [len(figure.stickers) for figure in game.view(state, GM).groups[1].figures] == [0, 1]
    assert game.encounters.capture(state, "")["terrain"][0]["place"] == 2


def test_a_group_that_acts_first_keeps_its_name_and_the_others_their_terrain():
    game, state = staged(**FIGHT | {"terrain": [{"name": "Lava", "group": "Enemies"}]})
    do(game, state, "group-order", values={"group": "Rear"})
    game.encounters.stage(state, game.encounters.capture(state, ""))
    groups = game.view(state, GM).groups[1:]
    assert [(group.name, len(group.stickers)) for group in groups] == [("Rear", 0), ("Enemies", 1)]


def test_the_gms_edit_of_an_enemys_skills_is_saved_and_survives_tuning():
    game, state = staged(enemies=["Duelist: 9 HP, Skills (Heart 1, Guard 2), Jab 2"])
    do(game, state, "edit-skills", "duelist", {"guard": 5, "aim": 1})
    game.encounters.tune(state, Tuning(hp=200))
    game.encounters.stage(state, game.encounters.capture(state, "Duel"))
    duelist = state.fighters["duelist"]
    assert (duelist.stats, duelist.skills) == ({"heart": 1}, {"guard": 5, "aim": 1})


def test_an_easier_fight_gives_no_damage_to_what_had_none():
    game, state = staged(enemies=["Moth: 9 HP, Power 0, Brush 0, Flap at Nice (Ranged)"])
    assert game.encounters.tune(state, Tuning(damage=-1)) == []


def test_a_badge_among_the_loot_is_a_badge_and_stays_in_the_stat_block():
    game, state = staged(enemies=["Rat: 2 HP, Loot (Power Rush, Mushroom)"])
    game.encounters.stage(state, game.encounters.capture(state, "Rat"))
    do(game, state, "edit", "rat", {"hp": 0})
    do(game, state, "award", values={"finder": "shelby"})
    kit = state.fighters["shelby"].kit
    assert "power-rush" in kit.badges + kit.spare_badges
    assert "Power Rush" in game.encounters.capture(state, "Rat")["enemies"][0]


def test_a_snatched_badge_is_won_back_once():
    game, state = staged(enemies=[{"line": "Rat: 2 HP", "badges": ["heart-plus"]}])
    do(game, state, "edit", "rat", {"hp": 0})
    told = do(game, state, "award", values={"finder": "shelby"}).events[0].text
    kit = state.fighters["shelby"].kit
    assert (told, "heart-plus" in kit.badges + kit.spare_badges) == (
        "Shelby gets Heart Plus.",
        True,
    )
    assert not state.fighters["rat"].kit.spare_badges
