"""How fields are laid out on a page."""

from flowerpoint.kernel.forms import Field, Option
from flowerpoint.kernel.views import Figure, Group, Scene
from flowerpoint.web.pages.presenting import riders, turns_until


def test_a_field_that_takes_room_goes_in_a_drawer_and_the_gms_in_neither():
    tick = Field("hammers", "Hammers", "tick")
    stat = Field("stat", "Stat", "choice", options=[Option("power", "Power")])
    magic = Field("magic", "Magic", "choice", options=[Option("enhance", "Enhance", "Adds dice.")])
    dice = Field("dice", "Magic dice", "number")
    cost = Field("cost", "Cost", "number", gm_only=True)

    assert riders([tick, magic, dice, stat, cost]) == ([tick, stat], [magic, dice])


def test_only_four_tick_boxes_stay_in_sight_besides_what_is_required():
    ticks = [Field(name, name, "tick") for name in "abcde"]
    wish = Field("wish", "Wish", "text", required=True)
    assert riders([*ticks, wish]) == ([*ticks[:4], wish], ticks[4:])


def test_the_kod_are_not_counted_among_the_turns_to_come():
    cast = tuple(Figure(id, id, "heroes", ko=id == "b") for id in "abc")
    scene = Scene((Group("all", "All", "heroes", cast),), "", turn="a", order=tuple("abc"))
    assert [turns_until(scene, id) for id in "abc"] == [0, 0, 1]
