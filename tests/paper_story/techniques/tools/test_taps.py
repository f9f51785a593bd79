"""The workshop's taps name a trait by its id, so that a stale page cannot hit a neighbour."""

from flowerpoint.games import open_game
from flowerpoint.paper_story.api.best import Bounds, best_techniques
from flowerpoint.paper_story.api.drafts import Draft
from flowerpoint.paper_story.api.editor import MAIN, edit_traits
from flowerpoint.paper_story.api.technique_odds import Matchup, technique_odds
from flowerpoint.paper_story.techniques.design.owner import Training, written_pools

GAME = open_game("paper-story", "1.6.2")


def test_taking_away_what_has_gone_spares_its_neighbour():
    line = "Element (Fire), Element (Ice)"
    for _ in range(2):
        line = edit_traits(GAME, line, MAIN, "remove:main/Element (Fire)").traits
    assert line == "Element (Ice)"


def test_a_choice_gives_the_traits_new_id():
    edited = edit_traits(GAME, "Element (Ice), Element", MAIN, "choose:main/Element", ["Fire"])
    assert edited.renamed == {"main/Element": "main/Element (Fire)"}


def test_removing_a_slot_gives_the_new_ids_of_those_after_it():
    line = "Split + Split Slot (Daze) + Split Slot (Daze x2)"
    edited = edit_traits(GAME, line, MAIN, "remove-slot:split-1")
    assert edited.renamed["split-2/Daze"] == "split-1/Daze"
    for gone in ("split-1", "split-1/Daze"):
        verb = "remove" if "/" in gone else "remove-slot"
        again = edit_traits(GAME, edited.traits, MAIN, f"{verb}:{edited.renamed[gone]}")
        assert again.traits == edited.traits


def test_a_heros_own_dice_stand_in_for_the_benchs():
    pools = written_pools(Training({"aim": 6}, {"heart": 1, "spirit": 1, "courage": 1}))
    own = technique_odds(GAME, Draft("Ranged"), Matchup(4, 3, 3, 2, 0, 0, pools))
    typed = technique_odds(GAME, Draft("Ranged"), Matchup(6, 1, 3, 2, 0, 0))
    assert (own.pools["aim"], own.expected_damage) == ((6, 1), typed.expected_damage)


def test_a_heros_specialisation_counts_in_the_odds_and_the_search_where_it_suits():
    stats = {"heart": 2, "spirit": 1, "courage": 1}
    training = Training({"coordination": 1}, stats, (("coordination", "Unarmed"),))
    own = Matchup(pools=written_pools(training))
    unarmed = technique_odds(GAME, Draft("Strong"), own)
    assert unarmed.pools["coordination"] == (2, 2)
    assert technique_odds(GAME, Draft("Tool"), own).pools["coordination"] == (1, 2)
    best = best_techniques(GAME, Draft(""), own, Bounds(2, only="Strong")).designs[0]
    assert (best.traits, best.expected_damage) == ("Strong", unarmed.expected_damage)
