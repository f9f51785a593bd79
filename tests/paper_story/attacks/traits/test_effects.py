"""The effects that land on one fighter at a time: Statuses, healing, Tutor and Bestow."""

import pytest

from flowerpoint.kernel.packs import read_pack
from flowerpoint.paper_story.combat.statuses import cure_all
from flowerpoint.paper_story.combat.timers import _drip
from flowerpoint.paper_story.editions import open_rulebook
from flowerpoint.paper_story.state.model import Status
from tests.support.paper import DUMMY, NEW, OLD, Scene, hero, statuses

FOE = "20 HP"


def after(line, grade, edition=OLD):
    return statuses(Scene(DUMMY, edition=edition).use(f"Harmless, {line}", grade).foe)


def own(line, grade, edition=OLD):
    return Scene(DUMMY, edition=edition).use(f"Self, Harmless, {line}", grade).hero


def test_the_secondary_check_follows_a_hit_and_may_fail_alone():
    scene = Scene(DUMMY).use("Daze", 1, 0)
    assert (scene.hp, statuses(scene.foe)) == ([16], {})


def test_no_secondary_check_is_rolled_once_the_target_is_down():
    assert Scene("1 HP", FOE).use("Daze", 1).hp == [0, 20]


def test_boost_raises_the_chosen_ability():
    scene = Scene(DUMMY).use("Self, Harmless, Boost (Attack) x3", 2)
    assert statuses(scene.hero) == {"boosted attack": (2, 3)}
    assert scene.use("", 0).hp == [16]


def test_boost_with_an_element_lends_it_to_attacks_or_resists_it():
    scene = Scene("20 HP, Immune (Fire), Scorch 4 (Fire)")
    scene.use("Self, Harmless, Boost (Attack), Boost (Defense), Element (Fire)", 1)
    assert scene.use("", 1).hp == [20]
    assert scene.idle().hero.hp == 18


def test_charm_charms():
    assert after("Charm x2", 3) == {"charmed": (2, 2)}


def test_confuse_confuses():
    assert after("Confuse x3", 2) == {"confused": (2, 3)}


def test_daze_lands_after_the_strikes_that_would_shake_it_off():
    assert statuses(Scene(DUMMY).use("Multi-Strike, Daze x2", 1, 1).foe) == {"dazed": (1, 2)}


def test_disarm_names_a_kind_of_attack():
    assert after("Disarm (Tool) x2", 2) == {"disarmed tool": (2, 2)}


def test_disorient_disorients():
    assert after("Disorient x2", 1) == {"disoriented": (1, 2)}


def test_hustle_hustles():
    assert statuses(own("Hustle x2", 2)) == {"hustled": (2, 2)}


def test_lingering_lingers():
    assert after("Lingering x3", 3) == {"lingering": (3, 3)}


def test_provoke_goes_to_twice_its_copies_and_names_whom_to_attack():
    scene = Scene(hero(), hero("Tank"), DUMMY)
    scene.use("Harmless, Provoke x2", 5, ticks={"provoker": "tank"})
    assert statuses(scene.foe) == {"provoked tank": (4, 2)}


def test_stun_goes_to_twice_its_copies():
    assert after("Stun", 3) == {"stunned": (2, 1)}


def test_weaken_lowers_the_chosen_ability():
    scene = Scene("20 HP, 3 Defense").use("Harmless, Weaken (Defense) x2", 2)
    assert scene.use("", 1).hp == [17]


def test_secure_comes_after_the_techniques_other_effects():
    scene = Scene(DUMMY).use("Secure, Daze", 1, 1)
    assert (scene.hp, statuses(scene.foe)) == ([16], {"dazed": (1, 1), "secure": (1, 1)})
    assert scene.use("", 1).hp == [16]


def test_empower_adds_grades_only_to_a_success():
    assert after("Daze x3, Empower x2", 1) == {"dazed": (3, 3)}
    assert after("Daze x3, Empower x2", 0) == {}


def test_lengthen_adds_turns():
    assert after("Daze, Lengthen x2", 1) == {"dazed": (1, 3)}


def test_shorten_takes_turns():
    assert after("Daze x3, Shorten x2", 3) == {"dazed": (3, 1)}


def test_fear_stuns_unless_the_target_flees():
    assert after("Fear x2", 2) == {"stunned": (2, 2)}
    assert Scene(FOE, FOE).use("Harmless, Fear", 1, fear="flee").foe.gone


def test_fear_may_weaken_attack_only_in_the_new_edition():
    scene = Scene(DUMMY, edition=NEW).use("Harmless, Fear x2", 2, fear="weakened")
    assert statuses(scene.foe) == {"weakened attack": (2, 2)}
    assert len(Scene(DUMMY).use("Harmless, Fear", 1).asked("fear")[0].options) == 2


def test_flowery_restores_fp():
    assert own("Flowery x2", 3).fp == 22


@pytest.mark.parametrize(("edition", "hp"), [(OLD, 22), (NEW, 24)])
def test_hearty_heals_1_or_2_for_each_grade(edition, hp):
    assert own("Hearty x3", 2, edition).hp == hp


def test_hearty_heals_the_fallen_without_raising_them():
    scene = Scene(hero(), hero("Ally", hp=0, ko=True), DUMMY)
    ally = scene.use("Harmless, Hearty", 2, on=scene.party[1]).party[1]
    assert (ally.hp, ally.ko) == (2, True)


def test_revive_raises_and_heals_before_any_damage():
    scene = Scene(hero(), hero("Ally", hp=0, ko=True), DUMMY)
    ally = scene.use("Revive, Hearty x2", 0, 4).party[1]
    assert (ally.hp, ally.ko) == (3, False)


@pytest.mark.parametrize(("edition", "owed"), [(OLD, ["ally"]), (NEW, [])])
def test_revive_gives_back_a_turn_that_was_used_only_in_the_old_edition(edition, owed):
    scene = Scene(hero(), hero("Ally", hp=0, ko=True), DUMMY, edition=edition)
    scene.fight.acted.append("ally")
    assert scene.use("Harmless, Revive", 1).fight.owed == owed


@pytest.mark.parametrize("edition", [OLD, NEW])
def test_revive_gives_back_a_missed_turn_at_once(edition):
    party = [hero("Ally", hp=0, ko=True), hero(move="Harmless, Revive")]
    assert Scene(*party, "20 HP", edition=edition).round(1, 1).hp == [16]


def test_tutor_lends_a_trait_that_the_technique_itself_lacks():
    scene = Scene(hero(), hero("Pupil"), DUMMY)
    pupil = scene.party[1]
    scene.use("Harmless, Strong x2, Tutor (Strong x2) x2", 1, on=pupil)
    assert scene.use("", 1, by=pupil).hp == [14]
    assert scene.use("", 1, by=pupil, add_ons={"tutored-strong-strong": []}).hp == [10]


def test_tutor_forces_a_negative_trait_on_a_foe():
    scene = Scene("20 HP, Bite 4").use("Harmless, Blowback, Tutor (Blowback)", 1)
    assert (scene.hero.hp, scene.idle().hp) == (20, [18])


def test_bestow_lends_a_personal_trait_with_its_number_set_by_the_grades():
    scene = Scene("20 HP, Bite 1", edition=NEW).use("Self, Harmless, Bestow (Contact) x3", 2)
    assert scene.idle().hp == [18]


def test_bestow_of_fly_takes_off_at_once():
    assert own("Bestow (Fly)", 1, NEW).height == "flying"


def test_drip_feed_spreads_levels_and_healing_over_turns():
    scene = Scene("20 HP", edition=NEW)
    scene.use("Self, Harmless, Boost (Attack) x4, Hearty x3, Lengthen, Drip-Feed x2", 4)
    seen = []
    for _ in range(4):
        seen.append((statuses(scene.hero)["boosted attack"][0], scene.hero.hp))
        scene.idle()
    assert seen == [(1, 23), (2, 24), (3, 25), (4, 26)]


def test_shared_gives_the_user_the_effects_too():
    scene = Scene(hero(), hero("Ally"), DUMMY)
    scene.use("Harmless, Hearty, Shared", 2, on=scene.party[1])
    assert [f.hp for f in scene.party] == [22, 22]
    assert scene.use("Harmless, Hearty, Shared", 2, on=scene.hero).hero.hp == 24


def test_shared_needs_nobody_to_share_with():
    assert Scene(DUMMY).use("Harmless, Allies, Hearty, Shared", 2).hero.hp == 22


def test_shared_is_all_or_nothing_only_in_the_old_edition():
    line = "Hearty, Daze, Shared"
    assert statuses(Scene(DUMMY).use(line, 1, 1, 0).hero) == {"dazed": (1, 1)}
    user = Scene(DUMMY, edition=NEW).use(line, 1, 1).hero
    assert (user.hp, statuses(user)) == (22, {})


def test_hearty_turns_into_double_damage_on_a_weakness_that_inverts_it():
    scene = Scene("20 HP, Weakness (Star): Banished")
    scene.use("Harmless, Hearty x2, Element (Star)", 3, on=scene.foe)
    assert (scene.hp, statuses(scene.foe)) == ([14], {"dazed": (1, 6)})


def test_hustle_for_the_user_alone_passes_others_by():
    scene = Scene(hero(), hero("Ally"), DUMMY).use("Harmless, Group, Hustle (Self Only)", 1)
    assert [list(statuses(f)) for f in scene.party] == [["hustled"], []]


@pytest.mark.parametrize(("trait", "hp"), [("Weak", 17), ("Strong", 15)])
def test_a_tutored_strong_or_weak_changes_a_fixed_attack(trait, hp):
    scene = Scene("20 HP, Bite 4")
    scene.foe.statuses.append(Status("tutored", 1, 3, lessons=(trait,)))
    assert scene.idle().hero.hp == hp


def test_shared_swaps_and_cuts_off_the_user_too():
    scene = Scene(hero(), hero("Ally"), FOE, FOE).use("Harmless, Swap, Shared", 1)
    assert [group.members for group in scene.state.groups] == [["ally", "mario"], ["b", "a"]]
    scene.use("Harmless, Divider, Shared", 1)
    assert [group.members for group in scene.state.groups] == [["ally"], ["mario"], ["a"], ["b"]]


def test_bestow_of_a_packs_negative_trait_is_meant_for_foes():
    flaw = {"negative": True, "summary": "Trips."}
    pack = read_pack({"game": "paper-story", "personal-traits": {"clumsy": flaw}}, "brew.toml")
    scene = Scene(DUMMY, rulebook=open_rulebook(NEW, [pack])).use("Harmless, Bestow (Clumsy)", 1)
    assert (len(scene.foe.kit.spells), scene.hero.kit.spells) == (1, ())


def test_shared_heals_the_user_along_with_the_ally_who_is_revived():
    scene = Scene(hero(), hero("Ally", hp=0, ko=True), DUMMY)
    scene.use("Harmless, Revive, Hearty, Shared", 2)
    assert [f.hp for f in scene.party] == [22, 3]


@pytest.mark.parametrize(("ruling", "disarmed"), [("yes", True), ("no", False)])
def test_a_tutor_who_hands_over_their_tool_is_without_it(ruling, disarmed):
    scene = Scene(hero(), hero("Pupil"), DUMMY)
    scene.use("Harmless, Tutor (Tool (Indirect))", 1, on=scene["pupil"], tutor=ruling)
    assert ("disarmed tool" in statuses(scene.hero)) == disarmed


def test_curing_a_drip_fed_status_stops_the_drip():
    scene = Scene(DUMMY, edition=NEW).use("Self, Harmless, Boost (Attack) x4, Drip-Feed", 4)
    assert scene.hero.drips
    scene.run(cure_all, scene.hero, "boosted")
    assert (scene.hero.drips, statuses(scene.idle().hero)) == ([], {})


def test_fear_and_stun_under_drip_feed_each_grow_to_their_own_level_and_no_further():
    scene = Scene(DUMMY, edition=NEW)
    scene.use("Harmless, Fear x4, Stun x2, Lengthen x2, Drip-Feed", 4, fear="stunned")
    assert len(scene.foe.drips) == 2
    scene.run(_drip, scene.foe)
    assert ([status.level for status in scene.foe.statuses], scene.foe.drips) == ([4, 4], [])


def test_fear_does_nothing_to_one_who_is_immune():
    scene = Scene("20 HP, Immune (Fear)", edition=NEW).use("Harmless, Fear", 1)
    assert (statuses(scene.foe), scene.asked("fear")) == ({}, [])


def test_in_1_6_2_a_frightened_enemy_gets_away_without_a_roll():
    assert Scene(DUMMY, DUMMY, edition=NEW).use("Harmless, Fear", 1, fear="flee").foe.fled
