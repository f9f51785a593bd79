"""What the GM's desk offers, and who stands on stage, as a scene is played."""

from random import Random

import pytest

from flowerpoint.kernel.data import as_json
from flowerpoint.kernel.enemy_names import hidden_id
from flowerpoint.session.desk import desk_of
from flowerpoint.session.seat import SeatSession
from flowerpoint.table.story.model import Bystander
from tests.support.props import GAMES, Market


@pytest.fixture(params=GAMES)
def group(request):
    return Market.open(request.param)


def desk(group):
    return desk_of(group.session(), group.view())


def test_a_check_that_is_being_rolled_has_no_button(group):
    group.real_dice(*group.heroes)
    assert "attempt-lock" in [button.id for button in desk(group).props]
    group.act("attempt-lock", leader=group.ann)
    assert "attempt-lock" not in [button.id for button in desk(group).props]


def test_a_saved_check_takes_extra_dice(group):
    group.real_dice(*group.heroes)

    def dice(**extra):
        group.act("attempt-lock", leader=group.ann, **extra)
        while group.question.decision.kind != "enter-dice":
            group.answer()
        count = group.question.decision.count
        group.send("cancel", task=group.view().tasks[0].id)
        return count

    assert dice(dice=2) == dice(dice=1) + 1


def test_a_fight_won_with_enemies_standing_is_not_offered_again_until_more_come(group):
    group.start_a_fight()
    group.act("end-fight", winner="heroes")
    assert not desk(group).can_start
    group.act("add-enemy", line="Lout: 3 HP")
    assert desk(group).can_start


def test_an_award_is_not_urged_where_the_treasure_gives_the_experience(group):
    group.start_a_fight()
    group.act("end-fight", winner="heroes")
    assert "award" in [button.id for button in desk(group).in_sight]
    assert desk(group).first != "award"
    group.send("remove-prop", scene="market", kind="treasure", prop="Quaint chest")
    assert desk(group).first == "award"


def test_a_person_is_the_enemy_of_their_name_who_came_hidden_and_has_changed_form():
    assert Bystander("@duke", "Duke").is_fighting_as(hidden_id("Duke", "", ()), "Dragon")


def test_a_person_is_on_stage_once_through_a_second_form_or_as_one_of_a_kind(group):
    change = {"when": {"round": 1}, "who": "Duke", "become": "Dragon: 90 HP"}
    fight = {"enemies": ["Duke: 90 HP", "Page x2: 5 HP"], "triggers": [change]}
    cast = [{"name": name} for name in ("Duke", "Page", "Cook")]
    group.add_scenes({"title": "Hall", "cast": cast, "fight": fight})
    group.send("raise-curtain", scene="hall")
    group.send("start-fight")
    group.play_until(lambda: group.figure("duke").name == "Dragon")
    group.send("speak", who="Duke", text="Grr.")
    view = group.view(group.pat)
    assert [person.name for person in view.setting.bystanders(view.scene)] == ["Cook"]
    assert group.log(group.pat)[-1].event.actor == "duke"


def test_a_random_hero_does_not_take_a_name_that_the_party_has(group):
    names = []
    for _ in range(2):
        group.chance = Random(3)
        names.append(group.figure(group.send("new-character", random=True)).name)
    assert names[0] != names[1]


def test_skimming_leaves_out_only_forms_and_none_that_decides_a_button(group, monkeypatch):
    whole, skimmed = group.session().actions(), group.session().actions(skimming=True)
    assert [as_json(each) | {"fields": []} for each in skimmed] == [
        as_json(each) | {"fields": []} for each in whole
    ]
    assert sum(len(each.fields) for each in skimmed) < sum(len(each.fields) for each in whole)
    quick = desk(group)
    monkeypatch.setattr(SeatSession, "actions", lambda session, skimming: whole)
    assert desk(group) == quick


def test_rest_comes_first_while_every_hero_is_down(group):
    for hero in group.heroes:
        assert desk(group).first != "rest"
        group.send("act", action="edit", fighter=hero, values={"hp": 0})
    assert desk(group).first == "rest"
    assert "rest" in [button.id for button in desk(group).stowed]
