"""A whole evening of each game: a GM on a laptop, and three players on phones."""

import re
from collections.abc import Callable
from random import Random
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from flowerpoint.games import open_game
from flowerpoint.kernel.files import read_file, write_toml
from tests.support.browser import PHONE, assert_usable
from tests.support.building import Builder
from tests.support.seats import Seat, catch_up, play_until, set_to
from tests.support.server import Client

# The secrets that Bo must never be sent.
HIDDEN_NAME = "Zzyzx"
UNREVEALED_HP = "7319"
WHISPER = "The mayor lies"
NOTE = "The key is under the mat"


def build_para_koopa(builder):
    builder.write("Name", "Skyler")
    builder.step.get_by_label("Search Species").fill("koopa")
    expect(builder.step.get_by_text("Bandit", exact=True)).to_be_hidden()
    builder.choose("Koopa")
    builder.choose("Para")
    assert_usable(builder.page)
    for step in ("Stats", "Skills", "Specialisations"):
        builder.go(step)
        builder.press("Choose for me")
    builder.go("Techniques")
    builder.press("Double Strike")
    builder.press("Heavy Strike")
    builder.go("Pockets")
    builder.step.get_by_label("Search Shop").fill("power rush")
    builder.add("Power Rush")
    expect(builder.page.locator(".budgets")).to_contain_text(re.compile(r"Coins\s+50/100"))


def build_koopa(builder):
    builder.write("Name", "Skyler")
    builder.go("Race")
    builder.choose("Koopa")
    builder.go("Stats")
    for stat, value in (("Power", "7"), ("Speed", "6")):
        builder.write(stat, value)
    expect(builder.page.locator(".budgets")).to_contain_text(re.compile(r"Stat points\s+0/7"))
    assert_usable(builder.page)
    builder.go("Hometown")
    builder.saving(lambda: builder.step.get_by_label("Hometown").select_option("forest"))
    builder.go("Perks")
    builder.choose("Thunderstruck")
    builder.choose("Clever Girl")
    builder.go("Purchases")
    builder.add("Hammer")


class Threshold(NamedTuple):
    """The secret one of a called roll."""

    field: str
    value: str
    told: str
    """How the log tells it to the GM."""


class Script(NamedTuple):
    """What differs between the two games' evenings."""

    game: str
    title: str
    build: Callable[[Builder], None]
    enemy: str
    """A line with room for a name and HP."""
    threshold: Threshold
    experience: str
    """The label of its field in an award."""
    accepts_rolls: bool
    """Otherwise an attack needs no third tap."""
    badge: str = ""
    """One that Skyler buys, and that adds to her damage at low HP."""


SCRIPTS = [
    Script(
        game="paper-story",
        title="Paper Story 1.6.1",
        build=build_para_koopa,
        enemy="{}: {} HP",
        threshold=Threshold("Grades needed", "5", "It takes Excellent"),
        experience="Experience each",
        accepts_rolls=True,
        badge="Power Rush",
    ),
    Script(
        game="smrpg",
        title="Super Mario RPG",
        build=build_koopa,
        enemy="{}: HP {}, Power 1, Toughness 1, Speed 1, Smarts 1, Coolness 1",
        threshold=Threshold("Threshold", "97", "threshold 97"),
        experience="Star Points",
        accepts_rolls=False,
    ),
]


class Evening:
    def __init__(self, script, server, audience):
        self.script, self.server, self.audience = script, server, audience
        self.frames, self.requests = [], []
        page = audience.page(server.url)
        page.get_by_label("Name of the campaign").fill("Thursdays")
        page.get_by_label(script.title).check()
        page.get_by_role("button", name="Set the table").click()
        self.gm = Seat(page)
        self.ann, self.bo, self.cy = (
            self.gm.invite(audience, name, color_scheme=scheme)
            for name, scheme in (("Ann", "light"), ("Bo", "dark"), ("Cy", "light"))
        )
        self.seats = [self.ann, self.bo, self.cy, self.gm]
        self._eavesdrop(self.bo.page)

    def _eavesdrop(self, page):
        """Keep all that one player's browser is sent."""
        page.on("websocket", lambda socket: socket.on("framereceived", self.frames.append))
        page.on("requestfinished", self.requests.append)
        page.reload()

    def make_characters(self, folder):
        self.ann.play.get_by_role("button", name="Build a hero").click()
        builder = Builder(self.ann.page)
        self.script.build(builder)
        builder.go("Sheet")
        expect(builder.page.get_by_text("Finished, and within the rules.")).to_be_visible()
        builder.page.get_by_role("button", name="Join the party").click()
        expect(self.ann.figure("Skyler")).to_be_visible()

        self.bo.send(self.bo.play.get_by_role("button", name="Surprise me"))

        hero = open_game(self.script.game).characters.random(Random(1)) | {"name": "Import"}
        file = folder / "hero.toml"
        file.write_text(write_toml(hero), "utf-8")
        self.cy.after(lambda: self.cy.play.get_by_label("Import a").set_input_files(file))
        expect(self.gm.page.locator(".figure.heroes")).to_have_count(3)

    def call_a_secret_roll_while_bo_types(self):
        gm, (field, value, told) = self.gm, self.script.threshold
        self.bo.tab("Log")
        self.bo.page.get_by_label("Message").fill("Half a thou")
        gm.say(WHISPER, to="Ann")
        gm.tab("Notes").get_by_label("A new note").fill(NOTE)
        gm.send(gm.panel.get_by_role("button", name="Keep the note"))

        form = gm.action("call-roll", gm.play)
        set_to(form.get_by_label(field, exact=True), value)
        form.get_by_label("secret").check()
        for hero in form.get_by_role("group", name="Who rolls").get_by_role("checkbox").all():
            hero.check()
        gm.confirm()
        catch_up(self.seats)
        expect(self.bo.page.get_by_label("Message")).to_have_value("Half a thou")
        expect(self.bo.page.get_by_label("Message")).to_be_focused()
        assert_usable(gm.page)
        assert_usable(self.cy.page)
        self._settle()
        expect(gm.log).to_contain_text(told, ignore_case=True)
        expect(self.ann.log).to_contain_text(WHISPER)

    def roll_from_the_sheet(self):
        rolls = self.cy.log.locator("[data-kind=roll]").count()
        self.cy.tab("Sheet").locator(".tappable[data-dialog*='action=roll']").first.click()
        self.cy.confirm()
        expect(self.cy.page.locator("#stage")).to_be_visible()
        self._settle()
        expect(self.cy.log.locator("[data-kind=roll]")).to_have_count(rolls + 1)

    def start_the_first_fight(self):
        """Against an enemy too tough to beat, until the GM says otherwise."""
        gm, ann = self.gm, self.ann
        gm.add_enemy(self.script.enemy.format("Dummy", UNREVEALED_HP))
        gm.add_enemy(self.script.enemy.format(HIDDEN_NAME, 5) + ", hidden")
        gm.do(HIDDEN_NAME, "bench")
        gm.send(gm.play.get_by_role("button", name="Start the fight"))
        play_until(self.seats, lambda: ann.is_asked("turn"))
        gm.edit("Skyler", HP="4")
        catch_up(self.seats)
        expect(gm.page.locator("#waiting")).to_contain_text("Ann (Skyler)")
        expect(ann.page).to_have_title(re.compile("Your turn"))
        assert_usable(ann.page)
        self._attack(ann, "Dummy")
        self._see_the_badge_work()

    def overrule_and_win(self):
        gm = self.gm
        for player in (self.bo, self.cy):
            player.hand_to_bot(player.tab("Sheet"), "Standing orders")

        gm.edit("Dummy", HP="1")
        gm.page.locator("#undo").click()
        expect(gm.dialog).to_contain_text(re.compile(r"Dummy.*→", re.S))
        gm.confirm()
        expect(gm.figure("Dummy")).not_to_contain_text(re.compile(r"HP\s+1\b"))
        gm.page.locator("#redo").click()
        gm.confirm()
        self._win()

    def _attack(self, seat, enemy):
        """Three taps at most, with nothing to scroll to: the move, the target, and accepting."""
        for part in ("#stage", "#play [data-default]"):
            expect(seat.page.locator(part).first).to_be_in_viewport(ratio=0.9)
        seat.after(seat.suggestion().tap)
        expect(seat.figure(enemy)).to_have_attribute("data-js-lit", "")
        expect(seat.suggestion()).to_be_in_viewport(ratio=0.9)
        assert_usable(seat.page)
        seat.after(seat.figure(enemy).locator(".actor").tap)
        if self.script.accepts_rolls:
            expect(seat.suggestion()).to_be_in_viewport(ratio=0.9)
            seat.after(seat.suggestion().tap)
        expect(seat.log.locator("[data-kind=action][data-actor=skyler]")).to_have_count(1)
        assert not seat.is_asked("nudge")

    def _see_the_badge_work(self):
        """It adds to damage at low HP. Skyler may miss, and a friend may heal her meanwhile."""

        def seen():
            return self.script.badge in self.gm.log.text_content()

        catch_up(self.seats)
        while not seen():
            play_until(self.seats, lambda: seen() or self.ann.is_asked("turn"))
            if not seen():
                self.gm.edit("Skyler", HP="4")
                play_until(self.seats, lambda: not self.ann.is_asked("turn"))

    def second_fight(self):
        gm = self.gm
        gm.send(gm.play.get_by_role("button", name="Clear the stage"))
        expect(gm.page.locator(".figure.enemies")).to_have_count(0)
        gm.action("rest", gm.play)
        gm.confirm()
        gm.add_enemy(self.script.enemy.format("Straggler", 1))
        gm.send(gm.play.get_by_role("button", name="Start the fight"))
        self._win()
        expect(gm.log.locator("[data-kind=outcome]:not(.undone)")).to_have_count(2)

    def level_up(self):
        self.gm.action("award", self.gm.play).get_by_label(self.script.experience).fill("100")
        self.gm.confirm()
        catch_up(self.seats)
        self.ann.tab("Play")
        self.ann.play.get_by_role("button", name="Level up").click()
        expect(self.ann.dialog.locator("form")).to_be_visible()
        assert_usable(self.ann.page)
        self.ann.confirm()
        self._settle()
        expect(self.ann.tab("Sheet").locator(".sheet-head")).to_contain_text("Level 2")

    def check_secrets(self):
        """None is in Bo's socket frames, pages, document, or API view and log."""
        bo = self.bo
        catch_up(self.seats)
        bo.sheet("Dummy")
        bo.tab("Notes").get_by_label("A new note").wait_for()
        link = bo.link(bo.tab("Table").get_by_role("button", name="Link for Bo"))
        api = Client(self.server, bo.page.url.split("/")[-2], link.rpartition("#")[2])
        pages = [request.response() for request in self.requests if "/t/" in request.url]
        seen = [*self.frames, *(page.text() for page in pages if page.status == 200)]
        seen += [bo.page.content(), str(api.view()), str(api.log())]
        everything = " ".join(seen)
        assert "Dummy" in " ".join(self.frames)
        for secret in (
            HIDDEN_NAME,
            rf"\b{UNREVEALED_HP}\b",
            WHISPER,
            NOTE,
            self.script.threshold.told,
        ):
            assert not re.search(secret, everything, re.I), secret

    def close_and_resume(self):
        kept = self.ann.page.context.storage_state()
        stage = self.ann.page.locator("#stage").text_content()
        self.audience.close()
        self.server.kill()
        self.server.start()

        ann = Seat(self.audience.page(self.server.url, PHONE, storage_state=kept))
        ann.page.get_by_role("link", name="Thursdays").click()
        expect(ann.page.locator("#stage")).to_have_text(stage)
        with ann.page.expect_download() as download:
            ann.tab("Sheet").get_by_role("link", name="Export").click()
        assert read_file(download.value.path())["level"] == 2

    def _settle(self):
        play_until(self.seats, lambda: not any(seat.questions.count() for seat in self.seats))

    def _win(self):
        play_until(self.seats, lambda: not self.gm.fighting)
        self._settle()
        expect(self.cy.page.locator(".placard")).to_contain_text("win")


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.game)
def test_an_evening(script, server, audience, tmp_path):
    evening = Evening(script, server, audience)
    evening.make_characters(tmp_path)
    evening.call_a_secret_roll_while_bo_types()
    evening.roll_from_the_sheet()
    evening.start_the_first_fight()
    evening.check_secrets()
    evening.overrule_and_win()
    evening.second_fight()
    evening.level_up()
    evening.close_and_resume()
