"""Two builds on the same fights and dice."""

from random import Random

import pytest

from flowerpoint.games import GAMES, examples
from flowerpoint.kernel.errors import InputError
from flowerpoint.session.adventures import legs_at
from flowerpoint.simulation.comparison import bout_of, two_heroes, two_moves
from flowerpoint.simulation.contest import Contest
from flowerpoint.simulation.paired import Pairs
from flowerpoint.simulation.pool import Pool
from flowerpoint.simulation.scenario import Scenario
from flowerpoint.table.errors import ForbiddenError
from tests.support.tables import Group

PAPER, MARIO = Scenario.empty("paper-story", ""), Scenario.empty("smrpg", "")
PIP = examples()["first-nudge"]["heroes"][0] | {"game": "paper-story"}
KIP = examples()["first-brawl"]["heroes"][0] | {"game": "smrpg"}


def pairs_of(results):
    pairs = Pairs()
    for first, second in results:
        pairs.count(first, second)
    return pairs


def test_the_interval_on_wins_holds_the_truth_95_times_in_100():
    chance, held = Random(1), 0
    for _ in range(400):
        results = chance.choices([(1, 1), (1, 0), (0, 1), (0, 0)], [60, 15, 5, 20], k=60)
        low, high = pairs_of(results).of_shares().interval
        held += low <= 0.1 <= high
    assert 370 <= held <= 392


def test_the_interval_on_means_is_students():
    gap = pairs_of([(5, 2), (3, 4)] * 15).of_means()  # Differences of 3 and -1; t(29) is 2.045.
    spread = 2.045 * 2 / 29**0.5
    assert gap.interval == pytest.approx((1 - spread, 1 + spread), abs=0.002)
    assert pairs_of([(9, 1)] * 29).of_means().sign == 0


@pytest.mark.parametrize(("rules", "hero"), [(PAPER, PIP), (MARIO, KIP)])
def test_twins_under_other_names_get_the_same_dice(rules, hero):
    builds = two_heroes([hero, hero | {"name": "Twin"}])
    report = Contest(rules, builds, 1, 10, foes=["Goomba x3"]).play(Pool(1))
    assert (report.better, report.wins.difference, report.hp_left.difference) == (None, 0, 0)
    assert "too small to call" in report.verdict


def test_the_technique_that_can_hurt_the_foe_is_better():
    builds = two_moves(PAPER.open(), PIP | {"techniques": []}, ["Aerial", "Piercing"])
    report = Contest(PAPER, builds, 1, 10, foes=["Rock: 2 HP, 99 Defense, Bump 5"]).play(Pool(1))
    assert report.better == "Piercing"
    assert report.wins.interval[1] < 0
    assert report.verdict.startswith("Piercing is better")
    assert report.builds[1].uses["Piercing"] >= 1


def test_when_both_always_win_the_finer_measures_decide(monkeypatch):
    weak = KIP | {
        "name": "Weak",
        "stats": KIP["stats"] | {"power": 1, "speed": 1, "smarts": 1, "heart": 30},
    }
    contest = Contest(
        MARIO, two_heroes([weak, KIP]), 1, 30, foes=["Post: Power 1, Speed 1, Toughness 1, HP 6"]
    )
    report = contest.play(Pool(1))
    assert (report.wins.first, report.wins.second, report.better) == (1, 1, None)
    assert report.verdict.endswith("Kip wins sooner.")
    monkeypatch.setattr("flowerpoint.simulation.pool._BATCH", 7)
    assert contest.play(Pool(1)) == report


def test_each_build_knows_its_own_move_and_not_the_other():
    known, new = two_moves(PAPER.open(), PIP, ["ground pound", "Piercing"])
    assert [t["name"] for t in known.hero["techniques"]] == ["Flutter Kick", "Ground Pound"]
    assert [t["name"] for t in new.hero["techniques"]] == ["Flutter Kick", "Piercing"]
    builds = two_moves(MARIO.open(), KIP, ["piercing", "Confusing"])
    assert [build.hero["specials"] for build in builds] == [["Piercing"], ["Confusing"]]
    with pytest.raises(InputError, match="knows Flutter Kick and Ground Pound"):
        two_moves(PAPER.open(), PIP, ["Grund Pond", "Strong"])


def test_a_build_takes_the_place_that_is_named_or_its_namesakes_or_the_first():
    fight = {"game": "smrpg", "heroes": [KIP | {"name": name} for name in ("Al", "Bo", "Cy")]}

    def place(name, instead_of=""):
        return bout_of(MARIO, two_heroes([KIP, KIP | {"name": name}]), fight, instead_of).hero

    assert [place("Bo", "cy"), place("Bo"), place("Di")] == ["cy", "bo", "al"]


@pytest.mark.parametrize("rules", [PAPER, Scenario.empty("paper-story", "1.6.2"), MARIO])
def test_sparring_partners_are_readable_at_any_strength(rules):
    for strength in (0, 62):
        for foes in GAMES[rules.game].sparring.partners(strength, 4).values():
            fight = {"game": rules.game, "edition": rules.edition, "enemies": foes}
            assert rules.open().encounters.read(fight, "")["enemies"]


def test_sparring_that_is_a_walkover_at_any_size_says_so(monkeypatch):
    monkeypatch.setattr("flowerpoint.simulation.contest._STRENGTHS", range(2))
    report = Contest(MARIO, two_heroes([KIP, KIP]), 1, 2).play(Pool(1))
    assert report.by_fight[0].about.endswith("No size of these makes it close.")


def test_sparring_is_sized_to_go_either_way(monkeypatch):
    monkeypatch.setattr("flowerpoint.simulation.contest._FIGHTS_IN_A_PROBE", 4)
    report = Contest(MARIO, two_heroes([KIP, KIP]), 1, 10).play(Pool(1))
    assert [build.name for build in report.builds] == ["Kip (A)", "Kip (B)"]
    assert 0.2 < report.wins.first < 0.9


@pytest.mark.parametrize("game", ["paper-story", "smrpg"])
def test_a_player_compares_with_no_homebrew_enemy_and_no_scene(game):
    group = Group.new(game)
    enemies = {"goomba": {"hp": 77}, "zanzibar": {"hp": 5}}
    shown = {"game": game, "name": "Ours", "items": {"mushroom": {"price": 99}}}
    group.send("add-pack", file=shown | {"enemies": enemies, "remove": {"enemies": ["paragoomba"]}})
    player = group.session(group.join("Pat"))
    libraries = (seat.empty_stage().open().library for seat in (player, group.session()))
    book = Scenario.empty(game, player.game.edition).open().library
    players, gms = (library.changes_from(book) for library in libraries)
    assert players == {"adds": [], "changes": ["items.mushroom"], "removes": []}
    assert (gms["adds"], gms["removes"]) == (["enemies.zanzibar"], ["enemies.paragoomba"])
    with pytest.raises(ForbiddenError):
        legs_at(player)


def test_a_move_that_is_never_used_and_a_name_that_is_unknown_are_warned_of():
    builds = two_moves(PAPER.open(), PIP | {"badges": ["Moon Pin"]}, ["Ground Pound", "Strong x99"])
    warnings = " ".join(Contest(PAPER, builds, 1, 1, foes=["Goomba"]).play(Pool(1)).warnings)
    assert ("never used Strong x99" in warnings, warnings.count("Moon Pin")) == (True, 1)
