"""The Nudge System at the table, with the worked examples of How to Play."""

from fractions import Fraction
from functools import partial

import pytest

from flowerpoint.kernel.dice import GivenDice
from flowerpoint.kernel.errors import InputError, RefusedError
from flowerpoint.kernel.events import Part
from flowerpoint.kernel.running import attempt
from flowerpoint.kernel.tape import Hands, Tape
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.checks.assists import offer_help
from flowerpoint.paper_story.checks.check import check, check_fields, opposed, together
from flowerpoint.paper_story.checks.stakes import payoff
from flowerpoint.paper_story.combat.formation import join
from flowerpoint.paper_story.editions import open_rulebook
from flowerpoint.paper_story.state import State, Status
from tests.support.paper_skills import NEW, OLD, battle_of, hero, log, nudges


def rolled(fighter, skill, faces, nudge="best", edition=OLD, others=(), **how):
    with battle_of(fighter, *others, dice=faces, nudge=nudge, edition=edition) as battle:
        return check(battle, fighter, skill, **how), battle


def test_standard_check_three_points_lift_a_1_to_a_4():
    taps = ["die:1", "die:1", "die:1", "accept"]
    result, battle = rolled(hero(heart=3, coordination=2), "coordination", [4, 1], taps)
    assert (result.successes, result.grade) == (2, 2)
    assert [asked.points for asked in nudges(battle)] == [3, 2, 1, 0]
    assert "(nudged 1→4). 2 Successes: Good!" in log(battle)


def test_greed_a_nudged_6_earns_the_die_that_is_a_critical_failure():
    taps = ["die:0", "die:0", "bonus", "accept"]
    result, battle = rolled(hero(heart=2, guard=2), "guard", [4, 1, 1], taps)
    assert (result.critical, result.successes, result.success) == (True, 0, False)
    before_the_die = nudges(battle)[2]
    assert "Critical" in next(o.hint for o in before_the_die.options if o.id == "bonus")


def test_a_critical_failure_cannot_be_nudged_away():
    _, battle = rolled(hero(heart=5, guard=3), "guard", [1, 1, 6])
    assert {"die:0", "bonus", "effort"}.isdisjoint(o.id for o in nudges(battle)[0].options)


def test_a_1_raised_beforehand_no_longer_counts():
    result, _ = rolled(hero(heart=1, guard=2), "guard", [6, 1, 1], ["die:1", "bonus", "accept"])
    assert (result.critical, result.grade) == (False, 1)


def test_every_6_earns_a_bonus_die():
    ann = hero(aim=3)
    result, battle = rolled(ann, "aim", [6, 6, 2, 4, 6, 1])
    assert (result.successes, result.grade, ann.sp) == (4, 3, 1)
    assert len(battle.play.events[0].faces) == 6


def test_a_bonus_die_may_be_declined():
    assert rolled(hero(aim=2), "aim", [6, 1], "accept")[0].grade == 1


def test_a_nudge_can_be_taken_back_until_a_die_is_rolled():
    taps = ["die:0", "back", "die:0", "bonus", "accept"]
    _, battle = rolled(hero(heart=1, aim=1), "aim", [5, 2], taps)
    offers = [{option.id for option in asked.options} for asked in nudges(battle)]
    assert [("back" in ids, "bonus" in ids) for ids in offers] == [
        (False, False), (True, True), (False, False), (True, True), (False, False),
    ]  # fmt: skip


def test_without_dice_it_is_one_die_and_no_nudges():
    result, battle = rolled(hero(courage=1), "persuade", [3])
    assert (result.successes, nudges(battle)[0].points) == (0, 0)


def test_a_negative_pool_comes_off_the_successes_and_a_6_still_earns_its_die():
    result, _ = rolled(hero(heart=4), "aim", [6, 6, 4], dice=[Part("Dark", -2)])
    assert result.successes == 1


def test_working_together_adds_half_the_dice_and_all_the_stats():
    koopa = hero("Koopa", heart=3, athletics=3)
    friends = hero("Bandit", heart=2, athletics=2), hero("Dayzee", heart=1, athletics=1)
    for friend in friends:
        offer_help(friend, koopa, "same")
    result, battle = rolled(koopa, "athletics", [2, 2, 3, 3], "aim:3", others=friends)
    assert (result.grade, nudges(battle)[0].points) == (3, 6)
    assert not koopa.counters


@pytest.mark.parametrize(
    ("how", "skills", "dice"), [("cheer", {"cheer": 2}, [2, 2]), ("same", {"cheer": 2}, [2])]
)
def test_cheering_lends_no_stat_and_nor_does_a_helper_without_dice(how, skills, dice):
    ann, bob = hero(aim=1), hero("Bob", heart=5, courage=5, **skills)
    offer_help(bob, ann, how)
    _, battle = rolled(ann, "aim", dice, others=[bob])
    assert nudges(battle)[0].points == 0


HAMMERS = (("coordination", "Hammers"), ("coordination", "Lockpicking"))


def test_a_specialisation_that_suits_the_check_is_ticked_already():
    ann = hero(coordination=1, specialisations=HAMMERS)
    _, battle = rolled(ann, "coordination", [4, 4], tags=["hammer"])
    assert nudges(battle)[0].pool == (Part("Coordination", 1), Part("Coordination (Hammers)", 1))
    boxes = check_fields(battle, ann, ["coordination"], ["hammer"])
    assert [box.default for box in boxes] == [True, False]


def test_the_ticks_overrule_the_suggestion():
    ticks = {"coordination-hammers": False}
    ann = hero(coordination=1, specialisations=HAMMERS)
    assert rolled(ann, "coordination", [4], tags=["hammer"], ticks=ticks)[0].grade == 1


def test_a_forgotten_specialisation_can_be_added_to_the_open_roll():
    ann = hero(coordination=1, specialisations=HAMMERS)
    assert rolled(ann, "coordination", [4, 5], ["add:coordination-hammers", "accept"])[0].grade == 2


def test_boosts_add_dice_and_points():
    boosts = [Status("boosted", 2, 3, "aim"), Status("boosted", 1, 3, "heart")]
    result, _ = rolled(hero(aim=1, statuses=boosts), "aim", [3, 2, 4])
    assert result.successes == 2


def test_the_open_roll_shows_its_odds_its_risk_and_the_best_move():
    _, battle = rolled(hero(heart=2, guard=2), "guard", [4, 1], "accept")
    asked = nudges(battle)[0]
    assert asked.odds[:2] == [("Nice", 1), ("Good", Fraction(1, 2))]
    assert (asked.risk, asked.advice) == (Fraction(1, 6), "Nudge the 4 to a 6, for a bonus die.")
    assert (asked.default, asked.result) == ("best", "1 Success: Nice!")


def test_the_best_line_takes_no_risk_for_a_grade_that_gives_nothing():
    assert rolled(hero(heart=2, guard=2), "guard", [4, 1], top=1)[0].grade == 1


def test_sp_is_earned_only_on_a_success_and_stops_at_the_maximum():
    ann = hero(aim=6, sp=9)
    assert rolled(ann, "aim", [4] * 6, needs=5)[0].sp == 0
    assert (rolled(ann, "aim", [4] * 6, "accept")[0].sp, ann.sp) == (2, 10)


def test_a_harder_check_loses_grades_and_can_fail_an_auto_rung():
    assert rolled(hero(aim=2), "aim", [4, 4], harder=1)[0].grade == 1
    assert not rolled(hero(aim=1), "aim", [2], needs=0, harder=1)[0].success


def test_try_again_answers_a_critical_failure_on_the_best_line():
    ann = hero(heart=2, guard=2, sp=5)
    taps = ["best", ("try-again", {"dice": ["1", "2"]}), "best"]
    result, _ = rolled(ann, "guard", [4, 1, 1, 4, 5], taps)
    assert (result.critical, result.successes, ann.sp) == (False, 3, 0)


def test_exceptional_effort_stacks_and_is_paid_by_allies_too():
    ann, bob = hero(aim=1, sp=3), hero("Bob", sp=8)
    result, battle = rolled(ann, "aim", [4], ["effort", "effort", "accept"], others=[bob])
    assert (result.grade, result.sp, ann.sp, bob.sp) == (3, 0, 0, 1)
    assert "Bob shares 2 SP with Ann." in log(battle)


@pytest.mark.parametrize(("edition", "exceptional"), [(OLD, 1), (NEW, 0)])
def test_after_spending_sp_none_is_banked_but_1_6_1_is_still_exceptional(edition, exceptional):
    ann = hero(aim=4, sp=5)
    result, _ = rolled(ann, "aim", [4] * 4, ["effort", "accept"], edition)
    assert (result.grade, result.sp, result.bankable, ann.sp) == (4, exceptional, False, 0)


def test_players_cannot_spend_sp_that_is_not_there_nor_rule_on_the_dice():
    asked = nudges(rolled(hero(aim=1, sp=4), "aim", [2])[1])[0]
    with pytest.raises(RefusedError, match="the party has 4"):
        asked.read({"option": "effort"}, gm=False)
    with pytest.raises(InputError):
        asked.read({"option": "set-grade"}, gm=False)


def test_the_gm_can_set_any_die_or_the_grade():
    taps = [("set-die", {"die": "0", "face": 5}), "accept"]
    assert rolled(hero(aim=1), "aim", [1], taps)[0].grade == 1
    result, _ = rolled(hero(aim=1), "aim", [1], ("set-grade", {"grade": 4}))
    assert (result.grade, result.critical, result.sp) == (4, False, 2)


def test_only_1_6_2_pulls_punches_and_the_sp_is_for_what_was_rolled():
    ann = hero(aim=4)
    result, _ = rolled(ann, "aim", [4] * 4, ("lower", {"lower": 1}), NEW)
    assert (result.grade, ann.sp) == (1, 1)
    assert "lower" not in [o.id for o in nudges(rolled(ann, "aim", [4] * 4)[1])[0].options]


def test_a_stylish_move_is_limited_by_the_skill_and_doubles_the_sp():
    style = (("perform", "Stylish Moves"),)
    dayzee = hero(courage=3, coordination=1, perform=3, specialisations=style)
    dice = [6, 6, 6, 6, 4, 4]
    result, battle = rolled(dayzee, "coordination", dice, "aim:4", ticks={"stylish": True})
    asked = nudges(battle)[0]
    assert (len(asked.dice), asked.points) == (2, 3)
    assert (result.grade, result.sp, dayzee.sp) == (3, 0, 6)


def test_a_stylish_move_comes_once_a_round():
    ann = hero(aim=2, perform=1)
    rolled(ann, "aim", [2], ticks={"stylish": True})
    assert rolled(ann, "aim", [4, 4], ticks={"stylish": True})[0].grade == 2


@pytest.mark.parametrize(("edition", "spirit", "points"), [(OLD, 3, 5), (NEW, 5, 6), (OLD, 5, 7)])
def test_magic_enhances_a_skill_and_1_6_2_unlocks_2_spirit_a_die(edition, spirit, points):
    koopa = hero(heart=2, guard=1, spirit=spirit, magic=2)
    ticks = {"magic": "enhance", "magic-dice": 2}
    result, battle = rolled(koopa, "guard", [1, 2], "aim:2", edition, ticks=ticks)
    assert (result.grade, nudges(battle)[0].points, koopa.fp) == (2, points, 14)


@pytest.mark.parametrize(("traits", "cost"), [((), 8), (("Efficient (Magic)",), 4)])
def test_magic_replaces_a_skill_for_less_when_specialised_or_efficient(traits, cost):
    witch = hero(magic=3, specialisations=(("magic", "Terraforming"),), traits=traits)
    ticks = {"magic": "substitute", "magic-terraforming": True}
    assert rolled(witch, "athletics", [4, 4, 2, 2], ticks=ticks)[0].grade == 2
    assert witch.fp == 20 - cost


def test_a_spell_that_cannot_be_paid_for_leaves_the_plain_check():
    ann = hero(aim=1, magic=3, fp=8)
    _, battle = rolled(ann, "aim", [4], ticks={"magic": "substitute"})
    assert ann.fp == 8
    assert "It takes 9 FP" in log(battle)


@pytest.mark.parametrize(
    ("dice", "courage", "wins"),
    [([4, 4, 4, 4, 4, 2], 0, True), ([4, 4, 2, 4, 4, 2], 1, True), ([4, 4, 2, 4, 4, 2], 0, False)],
)
def test_opposed_checks_go_by_successes_then_the_stat_then_the_defender(dice, courage, wins):
    ann, bob = hero(bully=3, courage=courage), hero("Bob", steady=3)
    with battle_of(ann, bob, dice=dice, nudge=["accept", "accept"]) as battle:
        assert opposed(battle, ann, "bully", bob, "steady") is wins


def test_against_an_enemy_it_takes_its_difficulty():
    ann = hero(bully=2)
    with battle_of(ann, "Dragon: 9 HP, Difficulty 2", dice=[4, 2, 4, 4]) as battle:
        assert [opposed(battle, ann, "bully", battle["dragon"], "steady") for _ in "12"] == [
            False,
            True,
        ]


class Table:
    """Runs a rule again from its start at every answer, as a live table does."""

    def __init__(self, cast, rule, dice=(), real=False):
        self.cast, self.rule, self.tape = cast, rule, Tape()
        self.hands = Hands(GivenDice(list(dice)), real_dice=lambda state, who: real)
        self.events = []
        self.run()

    def run(self):
        self.state = State()
        for fighter in self.cast():
            join(self.state, fighter)

        def rule(play):
            self.result = self.rule(Battle(open_rulebook(), self.state, play))

        self.open = attempt(rule, self.state, self.tape, self.hands)
        self.events += self.open.events

    def answer(self, who="ann", **raw):
        key = next(key for key, asked in self.open.questions if asked.who == who)
        self.tape.answers[key] = raw
        self.run()


def aiming(battle, who="ann"):
    return check(battle, battle[who], "aim")


def test_real_dice_work_with_try_again_and_are_marked_as_entered():
    table = Table(lambda: [hero(aim=3, sp=5)], aiming, real=True)
    table.answer(faces="5, 3, 2")
    table.answer(option="try-again", values={"dice": ["2"]})
    table.answer(faces="4")
    table.answer(option="accept")
    roll = next(event for event in table.events if event.kind == "roll")
    assert (roll.faces, roll.entered, table.result.grade) == ((5, 3, 4), True, 2)
    assert table.state.fighters["ann"].sp == 0


def test_a_bare_result_stands_in_for_the_faces():
    table = Table(lambda: [hero(aim=3, heart=2)], aiming, real=True)
    table.answer(result="4")
    table.answer()
    assert (table.result.grade, table.state.fighters["ann"].sp) == (3, 1)


def test_two_who_roll_at_once_cannot_both_borrow_the_same_sp():
    def both(battle):
        return together(battle, {who: partial(aiming, battle, who) for who in ("ann", "bob")})

    table = Table(lambda: [hero(aim=1), hero("Bob", aim=1), hero("Cy", sp=7)], both, dice=[4, 4])
    table.answer("bob", option="effort")
    table.answer("ann", option="effort")
    table.answer("ann")
    table.answer("bob")
    assert {who: result.grade for who, result in table.result.items()} == {"ann": 1, "bob": 2}
    assert table.state.fighters["cy"].sp == 2


def test_a_roll_with_nothing_left_to_play_offers_no_other_lines():
    _, battle = rolled(hero(), "persuade", [4])
    (asked,) = nudges(battle)
    assert not [o.id for o in asked.options if o.id == "line" or o.id.startswith("aim:")]
    assert sum(part.amount for part in asked.pool) == len(asked.dice)


def test_the_best_line_is_found_again_when_a_specialisation_joins_a_negative_pool():
    ann, dark = hero(specialisations=HAMMERS), [Part("Dark", -1)]
    _, battle = rolled(ann, "coordination", [4], ["add:coordination-hammers", "best"], dice=dark)
    made = nudges(battle)[-1].context
    assert made.plan.value(made.roll.spot) == payoff()[1]
