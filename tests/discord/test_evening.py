"""A scene and a boss, for a player who has only Discord."""

from flowerpoint.table.commands import Say
from tests.support.discord import controls, words
from tests.support.tables import Group

HARBOUR = {
    "title": "Harbour",
    "text": "No boat for **three nights**.",
    "notes": "The butler is *here*.",
    "handouts": [{"title": "A letter", "text": "# Marla\nThe lamp is *alive*."}],
    "shops": [{"name": "Stall", "stock": ["Mushroom, 4 coins"], "open": True}],
    "treasure": [{"name": "Chest", "coins_each": 9, "experience": 100}],
}
TRIGGER = {
    "when": {"round": 1},
    "who": "Captain",
    "become": "Ghost: HP 9",
    "say": "Boo!",
    "remind": "The butler!",
}
LAMP = {"title": "Lamp", "fight": {"enemies": ["Captain: HP 4"], "triggers": [TRIGGER]}}


async def test_a_scene_is_played_from_the_buttons_under_its_posts(here):
    group = Group.new("smrpg")
    group.send("import-adventure", file={"game": "smrpg", "title": "T", "scenes": [HARBOUR, LAMP]})
    await here.adopt(group)
    gm, ann = here.gm, await (await here.player("Ann")).press("Random hero")
    await gm.choose("First scene: Harbour")
    curtain = here.public[-1]
    assert "No boat for **three nights**." in curtain.content
    await gm.choose("Show A letter")
    assert "**Marla**\\n\\nThe lamp is *alive*." in (await ann.press("Read", here.public[-1])).sees
    await (await gm.choose("Hand out: Chest")).send_form()
    assert "Level up" in (await ann.press("Play", on=curtain)).panel.embeds[0].description
    await (await ann.choose("Shop: Stall")).choose("Mushroom (4 coins)")
    await (await ann.type(how="2")).send_form()
    assert "for 8 coins" in here.story[-1]
    await (await gm.choose("Next scene: Lamp")).press("Start the fight")
    assert "**Ghost:** Boo!" in here.story
    for text in "1234":
        await here.send("say", text=text)
    assert "1 private line" in (await gm.open()).sees
    assert "🔒 Reminder: The butler!" in (await gm.press("Log")).sees
    assert "private line" not in (await gm.open()).sees
    assert "butler" not in "".join(map(words, here.public)) + (await ann.open("Log")).sees


async def test_a_whisper_is_marked_and_pointed_to_until_it_is_read(here):
    await here.table(game="smrpg")
    ann = await here.player("Ann")
    await here.send("say", text="/w Ann Look *up*")
    assert "🔒 **GM to Ann:** Look *up*" in (await ann.press("Refresh")).sees
    for text in "1234":
        await here.send("say", text=text)
    assert "1 private line" in (await ann.press("Refresh")).sees
    assert "private line" not in (await here.gm.open()).sees


async def test_a_whisper_is_not_buried_by_any_amount_of_later_play(here):
    await here.table(game="smrpg")
    ann = await here.player("Ann")
    gm = await here.session()
    await ann.open("Say…")
    await ann.type(say="/gmroll 2d6")
    for text in ("/w Ann First", f"/w Ann Second {'y' * 1800}", *"x" * 100):
        await here.aside(gm.submit, Say(text=text))
    assert "1 private line" in (await here.gm.open()).sees
    assert "2 private lines" in (await ann.open()).sees
    assert "First" in (await ann.press("Log")).sees
    assert "1 private line" in (await ann.open()).sees
    assert "Second" in (await ann.press("Log")).sees
    assert "**GM:** x" in (await ann.press("Go on")).sees
    assert "private line" not in (await ann.open()).sees


async def test_the_gm_is_led_to_the_notes_on_a_scene_and_its_people(here):
    await here.table("return-to-sender")
    ann = await here.player("Ann")
    assert "under **Stage**" in (await here.gm.open("First scene: Little Dogear")).sees
    assert "very small lawyer" in (await here.gm.press("Stage")).sees
    assert "lawyer" not in (await ann.open("Stage")).sees


async def test_no_button_offers_a_fight_that_is_won_or_a_handout_that_is_undone(here):
    await here.table("return-to-sender")
    await (await here.player("Ann")).press("Random hero")
    assert "Start the fight" not in (await here.gm.open("First scene: Little Dogear")).labels
    await here.gm.open("Show The envelope")
    await here.send("undo")
    assert (here.public[-2].content, controls(here.public[-2])) == ("…", [])
    await here.gm.open("Next scene: Junk mail", "Start the fight")
    await here.gm.open("End the fight", "The heroes win", "Confirm")
    assert "Start the fight" not in here.gm.labels
