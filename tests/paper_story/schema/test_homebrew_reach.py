"""What homebrew can say that the book never does: in a fight, on the sheet and in the builder."""

import pytest

from flowerpoint.kernel.errors import InputError, RefusedError
from flowerpoint.kernel.files import read_text
from flowerpoint.kernel.packs import read_pack
from flowerpoint.paper_story.builder.steps import equipment
from flowerpoint.paper_story.checks.magic import casting
from flowerpoint.paper_story.combat.damage import defense_of, total
from flowerpoint.paper_story.combat.statuses import inflict
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.roster.fields import design_fields, wares_in
from flowerpoint.paper_story.roster.hero_build import derive
from flowerpoint.paper_story.roster.heroes import set_kit
from flowerpoint.paper_story.schema.character_file import read_character
from flowerpoint.paper_story.schema.kit import Kit
from flowerpoint.paper_story.state.model import PendingStatus
from flowerpoint.paper_story.views.compendium import articles
from tests.support.paper import NEW, OLD, Scene, foe, hero, homebrew
from tests.support.paper.characters import finished, paper
from tests.support.paper.game import GM

PACK = """
[badges.millstone]
bp = -2
rules = [{ modify = "attack", by = -1 }]

[badges.parry-gain]
rules = [{ when = "superguards", restore = "fp", amount = "damage" }]

[items.rain-jar]
targets = "self"
do = [{ terrain = "rain", level = 2, rounds = 2, covers = "everywhere" }]

[badges.own-cloud]
rules = [{ when = "turn-start", terrain = "rain" }]

[gear-tiers.mega]
price = 0
bonus = 3
techniques = 3

[statuses.ballooned]
tone = "good"
rules = ["Hover", { when = "turn-end", restore = "fp", amount = "level" }]

[personal-traits.devotion]
negative = true

[devotions.healing]
restricts = "Strong"
tags = "mend"

[subspecies.gentle]
traits = ["Devotion (Healing)"]
"""
MEGA = {"name": "Wall", "design": {"tier": "Mega", "bonus": "defense"}}


def game_with_pack(edition=OLD, on=True):
    doc = read_text(f'game = "paper-story"\n{PACK}', "pack.toml")
    return paper(edition, [read_pack(doc, "pack.toml", on)])


def seated(game, doc):
    """A hero's build, a fight with them in it, and their sheet as text."""
    state = game.new_state()
    fighter = state.fighters[game.put_character(state, doc)]
    sheet = str(game.sheet(state, GM, fighter.id))
    scene = Scene(fighter, "9 HP", rulebook=game.rulebook)
    return derive(game.rulebook, read_character(doc)), scene, sheet


def test_a_badge_of_negative_bp_makes_room_and_cannot_come_off_while_it_is_needed():
    game, worn = game_with_pack(), ["Spirit Plus", "Spirit Plus", "Millstone", "Close Call"]
    build, scene, sheet = seated(game, finished(badges=worn, coins=0))
    assert not build.problems
    assert "5 of 6 BP" in sheet
    with pytest.raises(RefusedError, match="need 7 BP"):
        scene.run(set_kit, scene.hero, Kit(badges=("spirit-plus", "spirit-plus", "close-call")))
    things = {"spirit-plus-badge": 2, "close-call-badge": 1, "millstone-badge": 1}
    assert wares_in(game.library, things)[0].id == "millstone"
    bare = derive(game.rulebook, read_character(finished()))
    values = {"things": things, "others": [], "purse": 999, "notes": ""}
    assert sorted(equipment._apply(game.rulebook, bare, values, "").badges) == sorted(worn)


def test_gear_can_be_designed_in_a_new_tier():
    game = game_with_pack()
    build, scene, sheet = seated(game, finished(gear=[MEGA]))
    assert not build.problems
    assert total(defense_of(scene.battle, scene.hero)) == 3
    assert "Mega Gear: +3 Defense" in sheet
    fields = {field.id: field for field in design_fields(game.library, OLD)}
    assert fields["tier"].options[-1].id == "mega"
    assert fields["technique-3"].hint == "Mega Gear only."


def test_gear_of_a_tier_whose_pack_is_off_does_nothing_and_says_so():
    build, scene, sheet = seated(game_with_pack(on=False), finished(gear=[MEGA]))
    assert "Mega" in build.problems[0]
    assert total(defense_of(scene.battle, scene.hero)) == 0
    assert "is off, so it does nothing" in sheet


@pytest.mark.parametrize(("guard", "fp"), [(2, 20), (3, 22)])
def test_a_superguard_sets_off_an_effect_and_a_block_does_not(guard, fp):
    mario = hero(badges=["parry-gain"])
    scene = Scene(mario, foe(move="Strikes (2)"), rulebook=homebrew(PACK))
    scene.idle(guard, defence="guard")
    assert (mario.hp, mario.fp) == (20, fp)


def test_an_item_makes_a_terrain_that_passes():
    scene = Scene(hero(items=["rain-jar"]), "9 HP", rulebook=homebrew(PACK))
    scene.act(scene.hero, "item:rain-jar")
    assert "Rain 2 forms everywhere for 2 rounds." in scene.log
    assert [(area.terrain, area.level, area.group) for area in scene.state.areas] == [
        ("rain", 2, "")
    ]
    assert scene.idle(rounds=2).state.areas == []


def test_a_terrain_made_every_turn_is_renewed_and_does_not_pile_up():
    scene = Scene(hero(badges=["own-cloud"]), "9 HP", rulebook=homebrew(PACK, NEW))
    for _ in range(2):
        scene.run(queries.fire, scene.hero, "turn-start")
    assert [(area.terrain, area.slot) for area in scene.state.areas] == [("rain", 0)]


def test_a_status_has_rules_for_as_long_as_it_lasts_its_last_turn_included():
    scene = Scene("9 HP", rulebook=homebrew(PACK))
    scene.run(inflict, scene.hero, [PendingStatus("ballooned", 3, 1)])
    assert scene.hero.height == "hover"
    scene.idle()
    assert (scene.hero.fp, scene.hero.height, scene.hero.statuses) == (23, "ground", [])
    assert next(a for a in articles(scene.rulebook) if a.id == "ballooned").automatic


@pytest.mark.parametrize("rule", ['{ modify = "max-hp", by = 5 }', '{ when = "ko", cure = "x" }'])
def test_a_rule_that_no_status_could_apply_is_refused(rule):
    with pytest.raises(InputError, match=r"statuses\.odd: rules\.1: "):
        homebrew(f"[statuses.odd]\nrules = [{rule}]")


def test_a_devotion_to_a_theme_doubles_what_it_restricts_and_leaves_the_elements_alone():
    game = game_with_pack(NEW)
    moves = [{"name": "Hit", "traits": "Strong"}, {"name": "Burn", "traits": "Element (Fire)"}]
    plain, _, _ = seated(game, finished(NEW, techniques=moves))
    devout, scene, sheet = seated(game, finished(NEW, techniques=moves, subspecies=["Gentle"]))
    strong, fire = (move.fp for move in plain.moves)
    assert [move.fp for move in devout.moves] == [2 * strong, fire]
    assert "Healing restricts Strong." in sheet
    scene.hero.skills = scene.hero.skills | {"magic": 1}
    spells = [casting(scene.battle, scene.hero, {}, frozenset({tag})) for tag in ("mend", "fire")]
    assert [spell.fp for spell in spells] == [3, 6]


def test_a_file_with_gear_of_a_new_tier_says_format_2():
    formats = [read_character(finished(gear=gear)).as_doc()["format"] for gear in ([], [MEGA])]
    assert formats == [1, 2]
