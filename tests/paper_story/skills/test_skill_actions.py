"""The skill actions of a turn, with both editions side by side where they differ."""

import pytest

from flowerpoint.paper_story.checks.check import check
from flowerpoint.paper_story.combat.formation import join
from flowerpoint.paper_story.state import Formation, Status
from tests.support.paper_skills import NEW, OLD, act, battle_of, hero, log, offered

GREAT = [4] * 4
GOOMBA = "Goomba: 9 HP, 1 Defense, Weakness (Fire), Headbonk 2, Kick 3, 7 Coins"


def test_defend_keeps_its_grades_for_the_round():
    ann = hero(guard=2)
    with battle_of(ann, dice=[4, 4]) as battle:
        assert (act(battle, ann, "defend"), ann.defending) == ("action", 2)


def test_a_hustled_action_needs_one_more_grade():
    ann = hero(guard=2)
    with battle_of(ann, dice=[4, 4]) as battle:
        battle.fight.taken = 1
        act(battle, ann, "defend")
    assert ann.defending == 1


@pytest.mark.parametrize(
    ("edition", "partner", "spent"),
    [(OLD, GREAT, "free"), (OLD, [2] * 4, "action"), (NEW, [2] * 4, "free")],
)
def test_a_swap_is_free_if_both_roll_great_and_in_1_6_2_if_either_does(edition, partner, spent):
    ann, bob = hero(coordination=4), hero("Bob", coordination=4)
    with battle_of(ann, bob, edition=edition, dice=GREAT + partner) as battle:
        assert act(battle, ann, "swap") == spent
        assert battle.state.groups[0].members == ["bob", "ann"]


def test_a_second_swap_in_a_turn_rolls_nothing_and_takes_the_action():
    ann, bob = hero(coordination=4), hero("Bob", coordination=4)
    with battle_of(ann, bob, dice=GREAT * 2) as battle:
        assert [act(battle, ann, "swap") for _ in range(2)] == ["free", "action"]


@pytest.mark.parametrize(("ruling", "spent", "left"), [("yes", "action", 1), ("no", "nothing", 2)])
def test_one_who_is_cut_off_rejoins_early_if_the_gm_agrees(ruling, spent, left):
    ann = hero()
    with battle_of(ann, hero("Bob"), rejoin=ruling) as battle:
        assert offered(battle, ann, "rejoin") is None
        battle.state.groups.append(Formation("apart", "Apart", "heroes", [], "heroes", 2))
        join(battle.state, ann, "apart")
        assert (act(battle, ann, "rejoin"), len(battle.state.groups)) == (spent, left)


@pytest.mark.parametrize(
    ("foes", "successes", "flees"), [(1, 2, False), (3, 4, True), (4, 4, False), (4, 6, True)]
)
def test_fleeing_takes_great_and_a_grade_for_each_pursuer(foes, successes, flees):
    ann = hero(athletics=successes)
    with battle_of(ann, f"Foe x{foes}: 1 HP", dice=[4] * successes) as battle:
        act(battle, ann, "flee")
    assert ann.fled is flees


@pytest.mark.parametrize(
    ("edition", "answers", "flees"), [(OLD, {}, False), (NEW, {"cover": "yes"}, True)]
)
def test_in_1_6_2_allies_can_cover_an_escape(edition, answers, flees):
    ann = hero(athletics=1)
    with battle_of(ann, hero("Bob"), "Foe: 1 HP", edition=edition, dice=[4], **answers) as battle:
        act(battle, ann, "flee")
    assert ann.fled is flees


@pytest.mark.parametrize(("edition", "lost"), [(OLD, 2), (NEW, 1)])
def test_first_aid_heals_and_shortens_and_a_second_try_is_harder(edition, lost):
    dayzee = hero(heal=2, power=4)
    ally = hero("Bob", hp=10, statuses=[Status("lingering", 2, 4)])
    with battle_of(dayzee, ally, edition=edition, dice=[4, 4, 4, 2]) as battle:
        act(battle, dayzee, "first-aid")
        assert (ally.hp, ally.statuses[0].level, ally.statuses[0].turns) == (14, 2, 2)
        act(battle, dayzee, "first-aid")
    assert ally.hp == 14 - lost


@pytest.mark.parametrize(("edition", "ko"), [(OLD, True), (NEW, False)])
def test_in_1_6_2_first_aid_to_full_health_revives(edition, ko):
    ann, bob = hero(heal=2), hero("Bob", hp=0, max_hp=4, ko=True)
    with battle_of(ann, bob, edition=edition, dice=[4, 4]) as battle:
        act(battle, ann, "first-aid")
    assert (bob.hp, bob.ko) == (4, ko)


def test_a_construct_is_mended_with_crafts():
    ann, bob = hero(heal=5, crafts=1), hero("Bob", hp=1, traits=("Construct (Lifelike)",))
    with battle_of(ann, bob, dice=[4]) as battle:
        act(battle, ann, "first-aid")
    assert bob.hp == 3


@pytest.mark.parametrize(
    ("dice", "left", "spent"),
    [([4, 2, 2, 2], [(1, 1)], "action"), ([4, 4, 2, 2], [], "action"), (GREAT, [], "free")],
)
def test_steadying_is_free_with_a_grade_to_spare(dice, left, spent):
    squeek = hero(steady=4, statuses=[Status("lingering", 2, 2), Status("boosted", 1, 1, "attack")])
    with battle_of(squeek, dice=dice) as battle:
        assert act(battle, squeek, "steady") == spent
        assert bool(offered(battle, squeek, "steady").unavailable) is (not left)
    assert [(s.level, s.turns) for s in squeek.statuses] == [*left, (1, 1)]


def test_cheering_gives_2_fp_a_grade_and_gets_to_be_a_bore():
    ann, bob = hero(cheer=2), hero("Bob", fp=0)
    with battle_of(ann, bob, dice=[4, 4] * 3) as battle:
        for fp in (4, 6, 6):
            act(battle, ann, "cheer:fp")
            assert bob.fp == fp


@pytest.mark.parametrize(("edition", "own"), [(OLD, 0), (NEW, 1)])
def test_cheering_for_sp_earns_the_cheerer_none_in_1_6_1(edition, own):
    ann, bob = hero(cheer=4), hero("Bob")
    with battle_of(ann, bob, edition=edition, dice=GREAT) as battle:
        act(battle, ann, "cheer:sp")
    assert (ann.sp, bob.sp) == (own, 6)


def test_an_appeal_gives_2_sp_a_grade_and_nothing_for_being_exceptional():
    ann = hero(perform=4)
    with battle_of(ann, dice=GREAT * 2) as battle:
        for sp in (6, 10):
            act(battle, ann, "appeal")
            assert ann.sp == sp


def test_magic_cannot_stand_in_for_an_appeal_or_a_cheer():
    ann = hero(magic=3)
    with battle_of(ann, hero("Bob")) as battle:
        offers = {name: offered(battle, ann, name) for name in ("appeal", "cheer:fp", "defend")}
    assert [name for name, o in offers.items() if "magic" in [f.id for f in o.fields]] == ["defend"]


@pytest.mark.parametrize(("how", "fp", "points"), [("same", 20, 1), ("magic", 14, 2)])
def test_an_assist_waits_for_the_friends_next_check(how, fp, points):
    ann, bob = hero(aim=2, heart=1, magic=2, spirit=2), hero("Bob", aim=1)
    with battle_of(ann, bob, dice=[4, 4, 4], nudge=["accept"] * 2) as battle:
        act(battle, ann, f"assist:{how}")
        assert [check(battle, bob, "aim").grade for _ in range(2)] == [2, 1]
    assert (ann.fp, battle.play.asked[1].points) == (fp, points)


@pytest.mark.parametrize(("ruling", "known"), [("yes", 3), ("no", 0)])
def test_in_1_6_1_the_gm_says_whether_a_tattle_reveals(ruling, known):
    ann = hero(knowhow=4)
    with battle_of(ann, GOOMBA, dice=GREAT, tattle=ruling) as battle:
        assert (act(battle, ann, "tattle"), battle["goomba"].tattled) == ("action", known)


@pytest.mark.parametrize(
    ("shares", "known", "spent"),
    [({"goomba": 3}, [3, 0], "free"), ({"goomba": 2, "boo": 1}, [2, 1], "action")],
)
def test_in_1_6_2_a_tattle_is_divided_and_free_if_every_share_is_great(shares, known, spent):
    ann = hero(knowhow=4)
    with battle_of(ann, GOOMBA, "Boo: 5 HP", edition=NEW, dice=GREAT, tattle=shares) as battle:
        assert act(battle, ann, "tattle") == spent
    assert [battle[name].tattled for name in ("goomba", "boo")] == known
    assert "9 of 9 HP, Defense 1" in log(battle)
    assert ("Weakness (Fire)" in log(battle), "Kick" in log(battle)) == (known[0] == 3, False)


@pytest.mark.parametrize(
    ("edition", "dice", "answer", "recovered"),
    [(OLD, [5, 2], "2", (2, 5)), (NEW, [5, 2, 3], {"hp": 4, "fp": 6}, (4, 6))],
)
def test_second_wind_is_2d6_die_by_die_and_then_3d6_divided_freely(
    edition, dice, answer, recovered
):
    ann = hero(hp=1, fp=1, sp=6)
    with battle_of(ann, edition=edition, dice=dice, second_wind=answer) as battle:
        act(battle, ann, "second-wind")
    assert (ann.hp - 1, ann.fp - 1, ann.sp) == (*recovered, 1)


def test_second_wind_can_be_taken_twice_in_one_action():
    ann = hero(hp=1, sp=10)
    with battle_of(ann, dice=[1, 2, 3, 4]) as battle:
        act(battle, ann, "second-wind", {"times": 2})
    assert (ann.hp, ann.sp) == (11, 0)


def test_only_1_6_2_has_a_second_wind_while_ko_and_it_does_not_revive():
    ann = hero(hp=0, ko=True, sp=5)
    with battle_of(ann) as battle:
        assert offered(battle, ann, "second-wind") is None
    with battle_of(ann, edition=NEW, dice=[1, 2, 3]) as battle:
        act(battle, ann, "second-wind")
    assert (ann.hp, ann.ko) == (6, True)
