"""Paper Story's open roll and its blocks, and real dice."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_usable
from tests.support.seats import sit

HERO = {
    "game": "paper-story",
    "name": "Skyler",
    "species": "Koopa",
    "skills": {"athletics": 3, "guard": 2},
}

# A word that pops up on the stage is soon gone again.
NOTE_THE_POPS = """() => {
    window.pops = [];
    const note = ({ addedNodes }) => addedNodes.forEach((node) => pops.push(node.textContent));
    const house = document.getElementById("house");
    new MutationObserver((changes) => changes.forEach(note)).observe(house, { childList: true });
}"""


@pytest.fixture
def table(server):
    return server.create(game="paper-story", edition="1.6.1")


@pytest.fixture
def ann(audience, table):
    player = table.join("Ann")
    player.send("import-character", file=HERO)
    return sit(audience, player, PHONE, color_scheme="dark")


def use_real_dice(seat):
    orders = seat.unfold("Standing orders", seat.tab("Sheet"))
    seat.after(orders.get_by_label("Roll real dice").check)


def enter(seat, faces):
    for face in faces:
        seat.play.get_by_role("button", name=f"Add a {face}").tap()
    seat.send(seat.play.get_by_role("button", name="Enter the dice"))


def test_real_dice_from_the_sheet_are_nudged_by_a_tap_and_marked(ann):
    use_real_dice(ann)
    ann.panel.get_by_role("button", name=re.compile("^Athletics")).tap()
    ann.confirm()
    enter(ann, [5, 3, 2])
    expect(ann.play.locator(".result")).to_contain_text("1 Success")
    assert_usable(ann.page)

    ann.send(ann.play.get_by_role("button", name="Die showing 3"))
    expect(ann.play.locator(".result")).to_contain_text("2 Successes")
    ann.page.evaluate(NOTE_THE_POPS)
    ann.send(ann.play.get_by_role("button", name=re.compile("^Accept")))
    ann.page.wait_for_function("() => pops.includes('Good!')")

    roll = ann.log.locator("[data-kind=roll]")
    expect(roll).to_contain_text(re.compile("Good.*real dice", re.S))
    assert [die.get_attribute("aria-label") for die in roll.locator(".die").all()] == list("542")


def test_a_critical_failure_promises_no_nudges(ann):
    use_real_dice(ann)
    ann.panel.get_by_role("button", name=re.compile("^Athletics")).tap()
    ann.confirm()
    enter(ann, [1, 2, 1])
    expect(ann.play.locator(".tray")).to_contain_text("No die can be nudged.")


def test_blocks_start_from_a_split_and_preview_any_other(ann, table):
    use_real_dice(ann)
    orders = ann.unfold("Standing orders")
    for order in ("Always Dodge", "Always Guard"):
        ann.after(orders.get_by_label(order).check)
    expect(orders.get_by_label("Always Dodge")).not_to_be_checked()
    table.send("act", action="add-enemy", values={"line": "Brute x2: 30 HP, Punch 4"})
    table.send("set-control", fighter="@enemies", bot=next(iter(table.view()["bot_styles"])))
    ann.reach(table.send("start-fight")["seq"])
    ann.tab("Play")
    while not ann.is_asked("blocks"):
        if ann.is_asked("dice"):
            count = int(re.search(r"roll (\d+)", ann.questions.first.inner_text())[1])
            enter(ann, [4] * count)
        else:
            ann.send(ann.suggestion())

    first, second = ann.play.locator(".bin").all()
    before = first.locator("output").inner_text()
    expect(ann.play.locator("[data-left]")).to_have_text("0")
    step = 1 if first.locator("input").input_value() == "0" else -1
    first.locator(f'[data-step="{step}"]').tap()
    expect(first.locator("output")).not_to_have_text(before)
    second.locator("input").fill("9")
    expect(ann.play.get_by_role("button", name="Accept")).to_be_disabled()
