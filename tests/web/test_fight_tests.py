"""The forms that set bots to play a table's fights."""

import pytest

from tests.support.server import browser

FILE = b"""game = "paper-story"
title = "A walk"
[[scenes]]
title = "Lane"
fight.enemies = ["Goomba"]
"""


@pytest.mark.parametrize("form", ["endurance", "fight-test?fight=lane"])
def test_with_no_party_a_form_says_so_before_it_is_filled_in(server, form):
    laptop = browser(server)
    made = laptop.post("/import", files={"upload": ("walk.toml", FILE)}, follow_redirects=True)
    reply = laptop.get(f"{made.url.path}{form}", headers={"HX-Request": "true"})
    assert reply.is_client_error
    assert reply.text == "There is no party yet. Add some heroes first."
