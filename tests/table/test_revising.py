"""The builder keeps every choice where it was made, and asks before it destroys one."""

from itertools import permutations

import pytest

from flowerpoint.games import GAMES
from flowerpoint.kernel.errors import ConflictError
from tests.support.tables import Group


class Page:
    """The builder, as a page sends its changes."""

    def __init__(self, game, **hero):
        self.group = Group.new(game)
        self.ann = self.group.join("Ann")
        self.hero = self.group.send("new-character", self.ann, **hero)

    @property
    def builder(self):
        return self.group.session(self.ann).builder(self.hero)

    def shown(self, step):
        fields = next(each for each in self.builder.steps if each.id == step).fields
        return {field.id: field.fallback() for field in fields}

    def change(self, step, values=(), **marks):
        values = dict(values)
        saw = {id: value for id, value in self.shown(step).items() if id in values}
        command = {"character": self.hero, "step": step, "values": values}
        marks = {"saw": saw, "ask_first": True} | marks
        self.group.send("revise-character", self.ann, **command, **marks)

    def asks(self, step, values=(), **marks):
        """The question that a change brings, having changed nothing."""
        before = self.builder.file
        with pytest.raises(ConflictError, match="would undo") as refusal:
            self.change(step, values, **marks)
        assert self.builder.file == before
        self.change(step, values, **marks, **refusal.value.again)
        assert self.builder.file != before
        return str(refusal.value)


def test_two_tabs_change_two_stats():
    page = Page("smrpg")
    saw = page.shown("stats")
    page.change("stats", saw | {"power": 6}, saw=saw)
    page.change("stats", saw | {"speed": 5}, saw=saw)
    assert page.shown("stats") == saw | {"power": 6, "speed": 5}


@pytest.mark.parametrize("bought", ["mushroom", "honey-syrup"])
@pytest.mark.parametrize(
    ("game", "step", "field"),
    [("paper-story", "pockets", "things"), ("smrpg", "purchases", "items")],
)
def test_two_additions_to_one_list_of_things_are_both_kept(game, step, field, bought):
    page = Page(game)
    options = next(f.options for each in page.builder.steps for f in each.fields if f.id == field)
    first, second = (
        next(o.id for o in options if o.id.endswith(name)) for name in ("mushroom", bought)
    )
    for thing in (first, second):
        page.change(step, {field: {thing: 1}}, saw={field: {}})
    assert page.shown(step)[field] == ({first: 2} if first == second else {first: 1, second: 1})


def test_a_purchase_from_an_open_page_keeps_a_gift():
    page = Page("paper-story")
    page.change("species", {"species": "goomba"})
    page.hero = page.group.send("enter-character", page.ann, character=page.hero)
    saw = page.shown("pockets")
    gift = page.group.actions(page.hero)["give"]
    first, second = (option.id for option in gift.fields[0].options[:2])
    page.group.send("act", action=gift.id, fighter=page.hero, values={"things": {first: 1}})
    page.change("pockets", {"things": {second: 1}}, saw=saw)
    assert page.shown("pockets")["things"] == {first: 1, second: 1}


def test_a_purchase_from_an_open_page_keeps_a_gift_in_super_mario_rpg():
    page = Page("smrpg")
    page.change("race", {"race": "toad"})
    page.hero = page.group.send("enter-character", page.ann, character=page.hero)
    saw = page.shown("purchases")
    page.group.send("act", action="grant", fighter=page.hero, values={"thing": "Mushroom"})
    page.change("purchases", {"items": {"honey-syrup": 1}}, saw=saw)
    assert page.group.loaded.state.fighters[page.hero].bag == {"mushroom": 1, "honey-syrup": 1}


def test_two_tabs_change_two_skills():
    page = Page("paper-story")
    saw = page.shown("skills")
    page.change("skills", {"skills": {"aim": 2}}, saw=saw)
    page.change("skills", {"skills": {"guard": 1}}, saw=saw)
    assert page.shown("skills") == {"skills": {"aim": 2, "guard": 1}}


def test_a_name_that_the_builder_filled_in_is_no_conflict():
    page = Page("paper-story")
    page.change("specialisations", {"skill-1": "aim"})
    page.change("specialisations", {"name-1": "Darts"}, saw={"name-1": ""})
    assert page.shown("specialisations")["name-1"] == "Darts"


def test_lowering_the_level_asks_only_if_its_gains_are_chosen():
    page = Page("paper-story", random=True, level=3)
    page.change("levels", {"level": 4})
    page.change("levels", {"level": 3})
    assert "Level 3" in page.asks("levels", {"level": 2})


def test_another_species_asks_only_if_the_last_had_choices_made():
    page = Page("paper-story")
    for species in ("koopa", "goomba", "human"):
        page.change("species", {"species": species})
    page.change("stats", button="surprise")
    page.asks("species", {"species": "goomba"})


def test_another_race_asks_only_if_the_last_had_choices_made():
    page = Page("smrpg")
    for race in ("koopa", "human"):
        page.change("race", {"race": race})
    page.change("features", {"bonus_stat": "speed"})
    assert "Free point" in page.asks("race", {"race": "koopa"})


def test_giving_up_a_weapon_that_cannot_be_bought_back_asks_first():
    page = Page("smrpg")
    file = {"game": "smrpg", "name": "Pip", "race": "Toad", "gear": ["Sun-Kissed Claymore"]}
    page.hero = page.group.send("import-character", page.ann, file=file)
    assert "In hand" in page.asks("purchases", {"gear": {}})


def test_rolling_all_six_asks_only_if_stats_were_chosen():
    Page("smrpg").change("stats", button="roll-stats")
    assert "Power" in Page("smrpg", random=True).asks("stats", button="roll-stats")


@pytest.mark.parametrize("info", GAMES, ids=lambda info: info.id)
def test_no_button_replaces_a_finished_heros_choice_unasked(info):
    page, asked = Page(info.id, random=True, level=2), 0
    for step in page.builder.steps:
        for button in (each for each in step.buttons if not each.fields):
            before = page.builder.file
            try:
                page.change(step.id, button=button.id)
            except ConflictError:
                asked += 1
            assert page.builder.file == before or button.id.startswith("favor")
    assert asked >= 3


@pytest.mark.parametrize(
    ("step", "changes"),
    [
        ("techniques", [{"traits-2": "Strong"}, {"name-2": "Bonk"}, {"name-1": "Hop"}]),
        ("techniques", [{"name-1": "Hop"}, {"name-2": "Bonk"}, {"name-1": ""}, {"name-1": "Skip"}]),
        ("specialisations", [{"name-3": "Darts"}, {"skill-3": "aim"}, {"name-1": "Soup"}]),
        ("specialisations", [{"name-1": "A"}, {"name-2": "B"}, {"name-1": ""}, {"name-4": "D"}]),
        ("levels", [{"level": 3}, {"specialisation-3": "Darts"}, {"second-3": "aim"}]),
        ("levels", [{"level": 2}, {"specialisation-2": "Aim"}, {"skill-2": "guard"}]),
    ],
)
def test_boxes_stay_put(step, changes):
    page, typed = Page("paper-story"), {}
    for change in changes:
        page.change(step, change)
        typed |= change
        filled = {id: value for id, value in page.shown(step).items() if value}
        assert filled == {id: value for id, value in typed.items() if value}


def test_a_species_own_boxes_stay_put():
    page = Page("paper-story")
    page.change("species", {"species": "human"})
    page.change("stats", {"specialisation-2-own": "Aim (Darts)"})
    shown = page.shown("stats")
    assert (shown["specialisation-1-own"], shown["specialisation-2-own"]) == ("", "Aim (Darts)")


def test_an_empty_box_is_no_entry_on_the_sheet():
    tidy, gappy = Page("paper-story"), Page("paper-story")
    for page, box in ((tidy, 1), (gappy, 2)):
        page.change("techniques", {f"name-{box}": "Bonk", f"traits-{box}": "Strong"})
        page.change("specialisations", {f"skill-{box}": "aim", f"name-{box}": "Darts"})
    assert gappy.builder.sheet == tidy.builder.sheet


def test_a_starter_goes_in_the_first_empty_box():
    page = Page("paper-story")
    page.change("techniques", {"name-2": "Bonk"})
    starter = next(step for step in page.builder.steps if step.id == "techniques").buttons[0]
    page.change("techniques", button=starter.id)
    shown = page.shown("techniques")
    assert (shown["name-1"], shown["name-2"]) == (starter.label, "Bonk")


@pytest.mark.parametrize("species", ["outsider", "spirit"])
def test_a_tech_default_stays_in_the_menu_where_it_was_picked(species):
    page = Page("paper-story")
    page.change("species", {"species": species})
    step = next(each for each in page.builder.steps if each.id == "stats")
    menus = [each for each in step.fields if each.id.startswith("default-") and each.options]
    repeats = 0
    for menu, other in permutations(menus, 2):
        line = page.shown("stats")[other.id]
        if line in [option.id for option in menu.options]:
            page.change("stats", {menu.id: line}, ask_first=False)
            shown = page.shown("stats")
            assert shown[menu.id] == line != shown[other.id] != ""
            repeats += 1
    assert repeats


def test_choosing_for_me_fills_the_empty_boxes_and_moves_nothing():
    page = Page("paper-story")
    page.change("techniques", {"name-2": "Bonk", "traits-2": "Strong"})
    page.change("techniques", button="surprise")
    shown = page.shown("techniques")
    assert (shown["name-2"], shown["traits-2"], bool(shown["traits-1"])) == ("Bonk", "Strong", True)
