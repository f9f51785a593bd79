"""Channels and tables, members and seats, heroes and their files."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random

from simcord import ChannelHandle

from flowerpoint.games import open_game
from flowerpoint.kernel.files import read_bytes, write_toml
from tests.support.discord import words


async def test_only_managers_start_tables_unless_the_host_names_others(here, monkeypatch):
    from django.conf import settings

    role = here.guild.create_role("Storytellers")
    ann = here.member("Ann", role)
    assert "Manage Server" in (await ann.slash("table new", game="smrpg")).notice
    assert "no table" in (await ann.slash("play")).notice
    monkeypatch.setattr(settings, "HOSTING", replace(settings.HOSTING, discord_gms=(str(role.id),)))
    assert "may not" in (await here.gm.slash("table new", game="smrpg")).notice
    await ann.slash("table new", game="smrpg")
    assert "Undo…" in ann.labels
    assert "has a table" in (await ann.slash("table new", game="smrpg")).notice


async def test_a_thread_is_a_table_of_its_own(here):
    await here.table(game="smrpg", title="Outer")
    outer, backend = here.summary, here.env.backend
    thread = backend.create_thread(here.channel.id, "aside", here.gm.actor.id)
    here.channel = ChannelHandle(here.env, here.guild, thread)
    await here.table(game="smrpg", title="Inner")
    assert [each.embeds[0].title for each in (outer, here.summary)] == ["Outer", "Inner"]


async def test_closing_frees_the_channel_and_the_old_buttons_say_so(here):
    await here.table(game="smrpg")
    ann = await here.player("Ann")
    assert "Only the GM" in (await ann.slash("table close")).notice
    old = (await ann.slash("play")).panel
    await here.gm.slash("table close")
    assert not here.channel.pinned_messages()
    await here.table(game="smrpg")
    assert "left this channel" in (await ann.press("Random hero", on=old)).notice


async def test_namesakes_get_seats_and_a_second_join_gets_none(here):
    await here.table(game="smrpg")
    first, _ = await here.player("Ann"), await here.player("Ann")
    await first.press("Join", on=here.summary)
    assert [seat.name for seat in (await here.view()).seats] == ["GM", "Ann", "Ann 2"]


async def test_a_removed_player_comes_back_only_by_a_link(here):
    from flowerpoint.web import service

    await here.table(game="smrpg")
    ann = await here.player("Ann")
    await (await here.gm.open("More", "Remove a player")).send_form()
    assert "Ask the GM for a link" in (await ann.press("Join", on=here.summary)).notice
    assert "no seat" in (await ann.slash("table link", link="https://a.b/enter#guess")).notice
    token = await here.aside(service.token, await here.session("invitation"))
    await ann.slash("table link", link=f"https://a.b/enter#{token}")
    assert "Random hero" in ann.labels
    assert token not in "".join(map(words, here.public))


async def test_a_hero_goes_out_as_a_file_and_comes_back_in(here):
    await here.table("first-nudge")
    hero = (await here.view()).characters[0].name
    ann = await here.player("Ann", hero)
    await ann.open(hero, "Export")
    [attachment] = ann.panel.attachments
    data = await attachment.read()
    assert ann.panel.ephemeral
    assert read_bytes(data, "it")["name"] == hero
    bob = here.member("Bob")
    assert "is not yours" in (await bob.slash("hero", file=("hero.toml", data))).notice
    await bob.press("Go on")
    assert [each.player for each in (await here.view()).characters] == ["Ann", "Bob"]
    assert "notes.txt" in (await bob.slash("hero", file=("notes.txt", b"\x00\xff["))).notice


async def test_a_hero_is_built_step_by_step(here):
    await here.table(game="smrpg")
    ann = await here.player("Ann")
    await (await ann.open("More", "Build a hero")).send_form()
    [hero] = (await here.view()).characters
    steps = (await here.session()).builder(hero.id).steps
    step = next(each for each in steps if any(field.id == "name" for field in each.fields))
    await ann.open(
        hero.name,
        "Build",
        step.title,
    )
    await (await ann.press("✏️")).type(name="Zed")
    await ann.send_form()
    assert (await here.view()).characters[0].name == "Zed"


async def test_a_backup_holds_the_channel_and_its_seats(here):
    from flowerpoint.web import backups

    await here.table(game="smrpg")
    ann = await here.player("Ann")
    backup = await here.aside(backups.back_up)
    with closing(sqlite3.connect(backup)) as file:
        assert file.execute("SELECT channel FROM web_discordchannel").fetchall() == [
            (here.channel.id,)
        ]
    await ann.press("Random hero")
    await here.aside(backups.restore, backup)
    await ann.slash("play")
    assert "Random hero" in ann.labels
    await ann.press("Random hero")
    assert len((await here.view()).characters) == 1
    assert here.story[-1].startswith((await here.view()).characters[0].name)


async def test_an_adventure_is_started_and_its_first_scene_is_told(here, monkeypatch):
    scenes = [{"title": "The Gate", "text": "It is shut.", "notes": "The key is under the mat."}]
    ours = {"ours": {"game": "smrpg", "title": "Ours", "scenes": scenes}}
    monkeypatch.setattr("flowerpoint.session.adventures.bundled", lambda: ours)
    assert await here.gm.suggestions("table new", "example", "ours (") == {
        "Ours (Super Mario RPG)": "ours"
    }
    await here.table("ours")
    await here.gm.open("First scene: The Gate")
    assert "It is shut." in here.story
    assert "under the mat" in (await here.gm.open("Stage")).sees
    assert "under the mat" not in "".join(map(words, here.public))


async def test_a_hero_of_an_earlier_edition_gets_from_the_wings_into_the_party(here):
    hero = open_game("paper-story", "1.6.1").characters.random(Random(1)) | {"name": "Zed"}
    await here.table("return-to-sender")
    ann = await here.member("Ann").slash("hero", file=("zed.toml", write_toml(hero).encode()))
    assert ann.title == "Change Zed from edition 1.6.1 to 1.6.2"
    assert "Zed waits in the wings" in (await ann.send_form()).sees
    await ann.choose("Bring Zed into the party")
    await (await ann.open("More", "Build a hero")).send_form()
    await (await ann.open("New hero", "Delete New hero")).send_form()
    [zed] = (await here.view()).characters
    assert (zed.in_party, zed.edition, zed.player) == (True, "", "Ann")
