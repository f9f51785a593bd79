"""The skill actions of a turn, with both editions side by side where they differ."""

import pytest

from flowerpoint.paper_story.actions.skills.improvise import judge_improvised
from flowerpoint.paper_story.checks.check import check
from flowerpoint.paper_story.state.formation import join
from flowerpoint.paper_story.state.model import Formation, Status
from tests.support.paper import DUMMY, FAIL, NEW, NICE, OLD, Scene, hero, statuses

FOUR_SUCCESSES = [4] * 4
GOOMBA = "Goomba: 9 HP, 1 Defense, Weakness (Fire), Headbonk 2, Kick 3, 7 Coins"


def test_defend_keeps_its_grades_for_the_round():
    mario = hero(guard=2)
    scene = Scene(mario)
    assert (scene.act(mario, "defend", [4, 4]), mario.defending) == ("action", 2)


def test_a_hustled_action_needs_one_more_grade():
    mario = hero(guard=2)
    scene = Scene(mario)
    scene.fight.turn, scene.fight.taken = mario.id, 1
    scene.act(mario, "defend", [4, 4])
    assert mario.defending == 1


@pytest.mark.parametrize(
    ("edition", "partner", "spent"),
    [(OLD, FOUR_SUCCESSES, "free"), (OLD, [2] * 4, "action"), (NEW, [2] * 4, "free")],
)
def test_a_swap_is_free_if_both_roll_great_and_in_1_6_2_if_either_does(edition, partner, spent):
    mario, luigi = hero(coordination=4), hero("Luigi", coordination=4)
    scene = Scene(mario, luigi, edition=edition)
    assert scene.act(mario, "swap", FOUR_SUCCESSES, partner) == spent
    assert scene.state.groups[0].members == ["luigi", "mario"]


def test_a_second_swap_in_a_turn_rolls_nothing_and_takes_the_action():
    mario, luigi = hero(coordination=4), hero("Luigi", coordination=4)
    scene = Scene(mario, luigi)
    assert scene.act(mario, "swap", FOUR_SUCCESSES, FOUR_SUCCESSES) == "free"
    assert scene.act(mario, "swap") == "action"


@pytest.mark.parametrize(("ruling", "spent", "left"), [("yes", "action", 1), ("no", "nothing", 2)])
def test_one_who_is_cut_off_rejoins_early_if_the_gm_agrees(ruling, spent, left):
    mario = hero()
    scene = Scene(mario, hero("Luigi"))
    assert "rejoin" not in scene.options(mario)
    scene.state.groups.append(Formation("apart", "Apart", "heroes", [], "heroes", 2))
    join(scene.state, mario, "apart")
    assert (scene.act(mario, "rejoin", rejoin=ruling), len(scene.state.groups)) == (spent, left)


@pytest.mark.parametrize(
    ("foes", "successes", "flees"), [(1, 2, False), (3, 4, True), (4, 4, False), (4, 6, True)]
)
def test_fleeing_takes_great_and_a_grade_for_each_pursuer(foes, successes, flees):
    mario = hero(athletics=successes)
    scene = Scene(mario, f"Foe x{foes}: 1 HP")
    scene.act(mario, "flee", [4] * successes)
    assert mario.fled is flees


@pytest.mark.parametrize(
    ("edition", "answers", "flees"), [(OLD, {}, False), (NEW, {"cover": "yes"}, True)]
)
def test_in_1_6_2_allies_can_cover_an_escape(edition, answers, flees):
    mario = hero(athletics=1)
    scene = Scene(mario, hero("Luigi"), "Foe: 1 HP", edition=edition)
    scene.act(mario, "flee", [4], **answers)
    assert mario.fled is flees


@pytest.mark.parametrize(("edition", "lost"), [(OLD, 2), (NEW, 1)])
def test_first_aid_heals_and_shortens_and_a_second_try_is_harder(edition, lost):
    dayzee = hero(heal=2, power=4)
    ally = hero("Luigi", hp=10, statuses=[Status("lingering", 2, 4)])
    scene = Scene(dayzee, ally, edition=edition)
    scene.act(dayzee, "first-aid", [4, 4])
    assert (ally.hp, ally.statuses[0].level, ally.statuses[0].turns) == (14, 2, 2)
    scene.act(dayzee, "first-aid", [4, 2])
    assert ally.hp == 14 - lost


@pytest.mark.parametrize(("edition", "ko"), [(OLD, True), (NEW, False)])
def test_in_1_6_2_first_aid_to_full_health_revives(edition, ko):
    mario, luigi = hero(hp=40, heal=2, power=1), hero("Luigi", hp=0, max_hp=4, ko=True)
    scene = Scene(mario, luigi, edition=edition)
    scene.act(mario, "first-aid", [4, 4])
    assert (luigi.hp, luigi.ko) == (4, ko)


def test_a_construct_is_mended_with_crafts():
    mario, luigi = hero(heal=5, crafts=1, power=1), hero("Luigi", "Construct (Lifelike)", hp=1)
    scene = Scene(mario, luigi)
    scene.act(mario, "first-aid", [4])
    assert luigi.hp == 3


@pytest.mark.parametrize(
    ("dice", "left", "spent"),
    [
        ([4, 2, 2, 2], [(1, 1)], "action"),
        ([4, 4, 2, 2], [], "action"),
        (FOUR_SUCCESSES, [], "free"),
    ],
)
def test_steadying_is_free_with_a_grade_to_spare(dice, left, spent):
    squeek = hero(steady=4, statuses=[Status("lingering", 2, 2), Status("boosted", 1, 1, "attack")])
    scene = Scene(squeek)
    assert scene.act(squeek, "steady", dice) == spent
    assert bool(scene.options(squeek)["steady"].unavailable) is (not left)
    assert [(s.level, s.turns) for s in squeek.statuses] == [*left, (1, 1)]


def test_cheering_gives_2_fp_a_grade_and_gets_to_be_a_bore():
    mario, luigi = hero(cheer=2), hero("Luigi", fp=0)
    scene = Scene(mario, luigi)
    for fp in (4, 6, 6):
        scene.act(mario, "cheer:fp", [4, 4])
        assert luigi.fp == fp


@pytest.mark.parametrize(("edition", "own"), [(OLD, 0), (NEW, 1)])
def test_cheering_for_sp_earns_the_cheerer_none_in_1_6_1(edition, own):
    mario, luigi = hero(cheer=4), hero("Luigi")
    scene = Scene(mario, luigi, edition=edition)
    scene.act(mario, "cheer:sp", FOUR_SUCCESSES)
    assert (mario.sp, luigi.sp) == (own, 6)


def test_an_appeal_gives_2_sp_a_grade_and_nothing_for_being_exceptional():
    mario = hero(perform=4)
    scene = Scene(mario)
    for sp in (6, 10):
        scene.act(mario, "appeal", FOUR_SUCCESSES)
        assert mario.sp == sp


def test_magic_cannot_stand_in_for_an_appeal_or_a_cheer():
    mario = hero(magic=3)
    scene = Scene(mario, hero("Luigi"))
    offers = {name: scene.options(mario)[name] for name in ("appeal", "cheer:fp", "defend")}
    assert [name for name, o in offers.items() if "magic" in [f.id for f in o.fields]] == ["defend"]


@pytest.mark.parametrize(("how", "fp", "points"), [("same", 20, 1), ("magic", 14, 2)])
def test_an_assist_waits_for_the_friends_next_check(how, fp, points):
    mario, luigi = hero(aim=2, heart=1, magic=2, spirit=2), hero("Luigi", aim=1)
    scene = Scene(mario, luigi)
    scene.act(mario, f"assist:{how}")
    assert scene.run(check, luigi, "aim", dice=[4, 4], answers={"nudge": "accept"}).grade == 2
    assert (mario.fp, scene.asked("nudge")[0].points) == (fp, points)
    assert scene.run(check, luigi, "aim", dice=[4], answers={"nudge": "accept"}).grade == 1


@pytest.mark.parametrize(("ruling", "known"), [("yes", 3), ("no", 0)])
def test_in_1_6_1_the_gm_says_whether_a_tattle_reveals(ruling, known):
    mario = hero(knowhow=4)
    scene = Scene(mario, GOOMBA)
    assert scene.act(mario, "tattle", FOUR_SUCCESSES, tattle=ruling) == "action"
    assert scene.foe.tattled == known


@pytest.mark.parametrize(
    ("shares", "known", "spent"),
    [({"goomba": 3}, [3, 0], "free"), ({"goomba": 2, "boo": 1}, [2, 1], "action")],
)
def test_in_1_6_2_a_tattle_is_divided_and_free_if_every_share_is_great(shares, known, spent):
    mario = hero(knowhow=4)
    scene = Scene(mario, GOOMBA, "Boo: 5 HP", edition=NEW)
    assert scene.act(mario, "tattle", FOUR_SUCCESSES, tattle=shares) == spent
    assert [scene[name].tattled for name in ("goomba", "boo")] == known
    assert "9 of 9 HP, Defense 1" in scene.log
    assert ("Weakness (Fire)" in scene.log, "Kick" in scene.log) == (known[0] == 3, False)


@pytest.mark.parametrize(
    ("edition", "dice", "answer", "recovered"),
    [(OLD, [5, 2], "2", (2, 5)), (NEW, [5, 2, 3], {"hp": 4, "fp": 6}, (4, 6))],
)
def test_second_wind_is_2d6_die_by_die_and_then_3d6_divided_freely(
    edition, dice, answer, recovered
):
    mario = hero(hp=1, fp=1, sp=6)
    scene = Scene(mario, edition=edition)
    scene.act(mario, "second-wind", dice, second_wind=answer)
    assert (mario.hp - 1, mario.fp - 1, mario.sp) == (*recovered, 1)


def test_second_wind_can_be_taken_twice_in_one_action():
    mario = hero(hp=1, fp=40, sp=10)
    scene = Scene(mario)
    scene.act(mario, "second-wind", [1, 2, 3, 4], values={"times": 2})
    assert (mario.hp, mario.sp) == (11, 0)


def test_only_1_6_2_has_a_second_wind_while_ko_and_it_does_not_revive():
    mario = hero(hp=0, fp=40, ko=True, sp=5)
    scene = Scene(mario)
    assert "second-wind" not in scene.options(mario)
    scene = Scene(mario, edition=NEW)
    assert scene.options(mario)["second-wind"].hint.endswith("It does not end the KO.")
    scene.act(mario, "second-wind", [1, 2, 3])
    assert (mario.hp, mario.ko) == (6, True)


def test_the_medic_chooses_which_status_to_shorten():
    mario, luigi = (
        hero(hp=40),
        hero("Luigi", statuses=[Status("lingering", 1, 3), Status("dazed", 1, 3)]),
    )
    Scene(mario, luigi).act(mario, "first-aid", NICE, treat="1")
    assert statuses(luigi) == {"lingering": (1, 3), "dazed": (1, 2)}


def test_in_1_6_2_a_failed_tattle_takes_the_action_and_reveals_nothing():
    scene = Scene(GOOMBA, edition=NEW)
    assert (scene.act(scene.hero, "tattle", FAIL), scene.foe.tattled) == ("action", 0)


def test_an_object_gives_no_chase():
    mario = hero(athletics=4)
    Scene(mario, "Foe: 1 HP", "Crate x4: 1 HP, Object").act(mario, "flee", [4] * 4)
    assert mario.fled


def test_an_improvised_technique_cannot_revive():
    scene = Scene(DUMMY)
    faults = judge_improvised(scene.battle, scene.hero, 20, "Revive, Harmless")[1]
    assert faults == ["It cannot restore anything with Revive."]
