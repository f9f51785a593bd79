"""Real dice, from a player's seat at a table."""

from tests.support.tables import Group

ANN = {
    "game": "paper-story",
    "name": "Ann",
    "species": "Toad",
    "skills": {"coordination": 3},
    "techniques": [{"name": "Jab", "traits": "Element (Fire)"}],
}


def test_real_dice_work_through_a_whole_technique_with_try_again():
    group = Group.new("paper-story")
    seat = group.join("Pat")
    ann = group.send("import-character", seat, file=ANN)
    if ann not in group.side("heroes"):
        group.send("enter-character", character=ann)
    group.send("act", action="edit", fighter=ann, values={"sp": 5})
    group.send("act", action="add-enemy", values={"line": "Dummy: 9 HP"})
    group.send("act", action="initiative", values={"skill": "none"})
    group.send("set-control", seat, fighter=ann, real_dice=True)
    group.send("start-fight")

    group.answer(seat, option="move:jab")
    group.answer(seat, option="dummy")
    group.answer(seat, faces="5, 3, 2")
    group.answer(seat, option="try-again", values={"dice": ["2"]})
    group.answer(seat, faces="4")
    assert group.question.decision.entered
    group.answer(seat, option="accept")

    (roll,) = (entry.event for entry in group.entries if entry.event.kind == "roll")
    assert (roll.faces, roll.shout, roll.entered) == ((5, 3, 4), "Good!", True)
    gauges = {gauge.label: gauge.value for gauge in group.figure(ann).gauges}
    assert (gauges["SP"], group.hp("dummy")) == (0, 7)
