"""The bundled adventures' scenes on the GM's page, with their fights staged and under way."""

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
    assert "For <em>three</em> heroes." in laptop.get(f"{table}print?booklet").text
    boss = next(scene for scene in reversed(bundled()[id]["scenes"]) if "fight" in scene)
    scene = slug(boss["title"])
    page_after("write-scene", scene=scene, **{"|one|text|": "A **loud** noise."})
    page = page_after("raise-curtain", scene=scene)
    assert ("<strong>loud</strong>" in page, "**loud**" in page) == (True, False)
    page_after("stage-fight", fight=scene)
    assert "Still to come" in page_after("start-fight")
