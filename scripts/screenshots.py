"""Makes docs/screenshots/ from a real server. Run it as `python -m scripts.screenshots`."""

import tempfile
from pathlib import Path

from tests.support.browser import LAPTOP, PHONE, Audience, chromium
from tests.support.building import Builder
from tests.support.seats import play_until, sit
from tests.support.server import Server

FOLDER = Path(__file__).parent.parent / "docs" / "screenshots"
SHARP_PHONE = PHONE | {"device_scale_factor": 2}
_SETTLE_MS = 1_500


def capture(page, name):
    page.mouse.move(0, 0)
    page.wait_for_timeout(_SETTLE_MS)
    page.screenshot(path=FOLDER / f"{name}.png")
    print(FOLDER / f"{name}.png")


def seat_a_player(audience, table, **options):
    ann = table.join("Ann")
    for hero in table.view()["characters"][:2]:
        ann.send("claim-character", character=hero["id"])
    return sit(audience, ann, SHARP_PHONE, **options)


def paper_story(server, audience):
    table = server.create(example="jungle-ambush")
    ann, gm = seat_a_player(audience, table), sit(audience, table)
    play_until([ann, gm], lambda: ann.is_asked("turn"))
    play_until([ann, gm], lambda: ann.is_asked("nudge"))
    capture(ann.page, "phone-nudge")
    play_until([ann, gm], lambda: gm.is_asked("target"))
    capture(gm.page, "table")


def super_mario_rpg(server, audience):
    table = server.create(example="bridge-brawl")
    ann, gm = seat_a_player(audience, table, color_scheme="dark"), sit(audience, table)
    play_until([ann, gm], lambda: ann.is_asked("defence") or not gm.fighting)
    capture(ann.page, "phone-dark")
    gm.page.emulate_media(color_scheme="dark")
    gm.page.goto(f"{gm.page.url}tv")
    capture(gm.page, "tv")


def away_from_the_table(server, audience):
    page = audience.page(server.url, LAPTOP)
    capture(page, "home")
    page.goto(f"{server.url}/build/paper-story")
    builder = Builder(page)
    builder.write("Name", "Skyler")
    builder.choose("Koopa")
    page.evaluate("scrollTo(0, 0)")
    capture(page, "builder")
    page.goto(f"{server.url}/workshop?species=koopa&traits=Strong x2, Element (Fire), Unwieldy")
    capture(page, "workshop")


def main():
    FOLDER.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as data, Server(data) as server, chromium() as browser:
        audience = Audience(browser)
        for scene in (paper_story, super_mario_rpg, away_from_the_table):
            scene(server, audience)
            audience.close()


if __name__ == "__main__":
    main()
