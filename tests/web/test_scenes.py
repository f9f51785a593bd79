"""The bundled adventures' scenes on the GM's page, with their fights staged and under way."""

import json
import re
from html import unescape

import pytest

from flowerpoint.kernel.names import slug
from flowerpoint.session.adventures import bundled
from tests.support.server import browser


@pytest.mark.parametrize("id", bundled())
def test_the_gms_page_draws_a_boss_fight_and_the_scenes_markdown(server, id):
    laptop = browser(server)
    table = laptop.post("/new", data={"adventure": id}, follow_redirects=True).url.path

    def page_after(type, **fields):
        laptop.post(f"{table}do", data={"type": type, **fields}).raise_for_status()
        return laptop.get(table).raise_for_status().text

    assert "Add heroes" in page_after("new-character", random="true")
    page_after("configure", **{"|one|about|": "For *three* heroes."})
    assert "For *three* heroes." in laptop.get(f"{table}backstage?form=about").text
    booklet = laptop.get(f"{table}print?booklet").text
    assert ("For <em>three</em> heroes." in booklet, "Tattle text" in booklet) == (True, False)
    boss = next(scene for scene in reversed(bundled()[id]["scenes"]) if "fight" in scene)
    scene = slug(boss["title"])
    page_after("write-scene", scene=scene, **{"|one|text|": "A **loud** noise."})
    page = page_after("raise-curtain", scene=scene)
    assert ("<strong>loud</strong>" in page, "**loud**" in page) == (True, False)
    page_after("stage-fight", fight=scene)
    assert "Still to come" in page_after("start-fight")


def test_a_check_that_another_page_has_just_called_is_not_called_again_unasked(server):
    laptop = browser(server)
    new = laptop.post("/new", data={"adventure": "kept-for-best"}, follow_redirects=True)
    table = new.url.path
    laptop.post(f"{table}do", data={"type": "new-character", "random": "true"})
    laptop.post(f"{table}do", data={"type": "raise-curtain", "scene": "the-salt-flats"})
    buttons = re.findall(r"data-values=([\"'])(.*?)\1", laptop.get(table).text)
    [press] = [json.loads(unescape(values)) for _, values in buttons if "check-the-pep" in values]
    first, second = (laptop.post(f"{table}do", data=press) for _ in range(2))
    assert first.is_success
    assert "has just been done" in second.text
