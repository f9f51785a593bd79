"""What the stage and the TV show at a glance."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, PHONE, assert_usable
from tests.support.seats import play_until, sit


@pytest.fixture
def table(server):
    return server.create(example="bridge-brawl")


def paper(seat, name):
    """The colour of the margin around a fighter's cut-out."""
    margin = seat.figure(name).locator(".margin")
    return margin.evaluate("margin => getComputedStyle(margin).stroke")


def add_twin(table, name):
    file = table.get("/characters/kalypso")["file"]
    return table.send("import-character", file=file | {"name": name})["seq"]


def add_enemy(table, line, **values):
    return table.send("act", action="add-enemy", values={"line": line, **values})["seq"]


def test_heroes_of_one_species_are_cut_from_different_papers(audience, table):
    gm = sit(audience, table)
    plain = paper(gm, "Kalypso")
    gm.reach(add_twin(table, "Twin"))
    expect(gm.page.locator("[data-js-paper]")).to_have_count(2)
    assert len({plain, paper(gm, "Kalypso"), paper(gm, "Twin")}) == 3


def test_enemies_of_one_kind_share_a_paper_and_a_hidden_one_changes_nobodys(audience, server):
    table = server.create(game="smrpg")
    add_enemy(table, "Imp 1: HP 3")
    add_enemy(table, "Imp 2: HP 3")
    add_enemy(table, "Lurker: HP 3", hidden=True)
    gm = sit(audience, table)
    assert paper(gm, "Imp 1") == paper(gm, "Imp 2") == paper(gm, "Lurker")
    add_enemy(table, "Sprite: HP 3")
    expect(gm.page.locator("[data-js-paper]")).to_have_count(3)
    assert paper(gm, "Imp 1") == paper(gm, "Imp 2") != paper(gm, "Sprite")


_ARROW_IS_CLEAR = """(plate) => {
    const arrow = getComputedStyle(plate, "::before");
    const foot = parseFloat(arrow.top) + parseFloat(arrow.height);
    return arrow.content.includes("▶") && foot < 1;
}"""


@pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_turns_arrow_is_above_the_line_of_nameplates(audience, table, device):
    gm = sit(audience, table, device)
    assert gm.page.locator(".figure.turn .nameplate").evaluate(_ARROW_IS_CLEAR)


def test_the_turn_order_marks_who_is_knocked_out(audience, table):
    gm = sit(audience, table)
    gm.edit("Morel", HP="0")
    expect(gm.page.locator("#stage .order li:has(s)")).to_have_text(["KO Morel"])
    assert_usable(gm.page, "#stage")


_WATCH_FOR_VICTORY = """() => new MutationObserver(() => {
    const shout = [...document.querySelectorAll(".pop")].find((e) => e.textContent === "Victory!");
    if (shout) window.victoryAt = shout.offsetTop - shout.offsetHeight / 2;
}).observe(document.getElementById("house"), {childList: true})"""


def test_the_shout_of_victory_leaves_the_placard_readable(audience, server):
    table = server.create(game="smrpg")
    table.send("new-character", random=True, level=10)
    add_enemy(table, "Imp: HP 1")
    table.send("start-fight")
    gm = sit(audience, table, PHONE)
    gm.page.evaluate(_WATCH_FOR_VICTORY)
    play_until([gm], lambda: not gm.fighting)
    gm.page.wait_for_function("() => window.victoryAt")
    placard = gm.page.locator(".placard").bounding_box()
    assert gm.page.evaluate("victoryAt") > placard["y"] + placard["height"]


def test_a_long_list_says_that_there_is_more_until_its_end(audience, table):
    table.send("act", action="end-fight")
    gm = sit(audience, table, PHONE)
    wares = gm.action("shop", gm.sheet("Kalypso")).locator(".choices.long").first
    box = wares.bounding_box()
    foot = {"x": box["x"] + box["width"] / 2 - 20, "y": box["y"] + box["height"] - 20}

    def shows_more():
        """Whether the foot of the list changes with the colour of the cue."""
        clip = foot | {"width": 40, "height": 10}
        shown = gm.page.screenshot(clip=clip)
        wares.evaluate("list => list.style.setProperty('--ink', 'red')")
        recoloured = gm.page.screenshot(clip=clip)
        wares.evaluate("list => list.style.removeProperty('--ink')")
        return shown != recoloured

    assert shows_more()
    tapped = gm.page.evaluate_handle("({x, y}) => document.elementFromPoint(x + 20, y + 5)", foot)
    assert tapped.evaluate("element => element.matches('.long')"), "A tap went through the cue."
    wares.evaluate("list => list.scrollTop = list.scrollHeight")
    assert not shows_more()


def open_a_roll(table):
    """Play on until a roll is open, and give it."""
    while (question := table.view()["questions"][0])["kind"] != "nudge":
        table.answer()
    return question


def test_the_tv_shows_an_open_roll_until_it_is_accepted(audience, server):
    table = server.create(example="jungle-ambush")
    tv = sit(audience, table.seat("tv"))
    question = open_a_roll(table)
    tv.reach(table.view()["seq"])
    dice = question["decision"]["dice"]
    roll = tv.page.locator(".open-roll", has_text=question["name"])

    faces = [int(die.get_attribute("aria-label")) for die in roll.locator(".die").all()]
    assert faces == [die["face"] for die in dice]
    assert roll.locator(".die.success").count() == sum(die["success"] for die in dice)
    assert_usable(tv.page)
    table.answer()
    expect(roll).to_have_count(0)


def test_the_tv_does_not_show_what_a_called_roll_needs(audience, server):
    table = server.create(example="jungle-ambush")
    table.send("act", action="end-fight")
    call = {"skill": "notice", "who": ["shelby"], "needs": 3, "secret": True}
    table.send("act", action="call-roll", values=call)
    while asked := [each for each in table.view()["questions"] if each["kind"] != "nudge"]:
        table.send("answer", question=asked[0]["id"], answer={})

    tv = sit(audience, table.seat("tv"))

    expect(tv.page.locator(".open-roll")).to_contain_text(["Shelby rolls Notice"])
    assert "It takes" not in tv.page.content()
