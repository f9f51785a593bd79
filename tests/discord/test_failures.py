"""Outages, restarts, lost permissions, deletions, rate limits and slow saves."""

import asyncio
import threading

import discord
import pytest
from simcord import ChannelHandle

from flowerpoint.discord import wording
from flowerpoint.session.seat import SeatSession
from flowerpoint.session.tables import Tables
from flowerpoint.table import commands
from tests.support.discord import NOON, words

POSTS = "/channels/*/messages"


async def whole_story(here):
    return wording.story(await here.log("tv"))


async def until_told(here, line):
    async with asyncio.timeout(60):
        while line not in here.story:
            await asyncio.sleep(0.02)


async def test_buttons_and_a_half_filled_form_work_days_later_and_after_a_restart(here):
    await here.table("first-brawl")
    hero = (await here.view()).characters[0]
    await here.gm.open(hero.name, "Edit numbers")
    await here.gm.press("✏️ HP")
    await here.gm.type(hp="3")
    await here.env.advance_time(5 * 24 * 3600)
    await here.restart()
    await here.gm.send_form()
    assert not here.gm.notice
    assert "HP\xa03/" in words(here.summary)
    assert here.story == await whole_story(here)
    assert here.pings(here.gm) == 1


async def test_the_channel_catches_up_on_what_another_process_did_while_the_bot_was_away(here):
    from flowerpoint.web import store

    await here.table(game="smrpg")
    elsewhere = await here.aside(
        SeatSession, Tables(store, clock=lambda: NOON), (await here.session()).table_id, "gm"
    )
    for number in range(5):
        await here.aside(elsewhere.submit, commands.Say(text=f"{number} " + "la* " * 450))
    await here.restart()
    await here.restart()
    assert here.story == await whole_story(here)
    assert len(here.channel.pinned_messages()) == 1


async def test_a_running_bot_hears_of_another_process(here):
    from flowerpoint.web import store

    await here.table(game="smrpg")
    elsewhere = await here.aside(
        SeatSession, Tables(store, clock=lambda: NOON), (await here.session()).table_id, "gm"
    )
    await here.aside(elsewhere.submit, commands.Say(text="Hello"))
    await until_told(here, "**GM:** Hello")


@pytest.mark.parametrize("status", [429, 503])
async def test_a_rate_limit_or_an_outage_delays_the_story_and_stalls_no_table(here, status):
    await here.table(game="smrpg")
    here.env.inject_error("POST", POSTS, status=status, times=2)
    for text in ("One", "Two"):
        await here.send("say", text=text)
    assert here.story == ["The table is set."]
    await here.env.advance_time(3600)
    assert here.story == ["The table is set.", "**GM:** One", "**GM:** Two"]


async def test_the_story_goes_on_while_edits_to_the_summary_are_rationed(here):
    await here.table(game="smrpg")
    here.env.inject_error("PATCH", f"{POSTS}/*", status=429, code=30046)
    for title in ("One", "Two"):
        await here.send("configure", title=title)
        await here.send("say", text=title)
        assert here.story[-1] == f"**GM:** {title}"
    await here.env.advance_time(3600)
    assert here.summary.embeds[0].title == "Two"


async def test_the_channel_catches_up_as_soon_as_the_connection_is_back(here):
    await here.table(game="smrpg")
    here.env.inject_error("POST", POSTS, status=503)
    await here.send("say", text="Hello?")
    here.env.bot.dispatch("resumed")
    await until_told(here, "**GM:** Hello?")


@pytest.mark.parametrize(("status", "code"), [(400, 160005), (403, 50001)])
async def test_a_locked_or_private_thread_is_explained_and_loses_nothing(here, status, code):
    await here.table(game="smrpg")
    here.env.inject_error("POST", POSTS, status=status, code=code)
    await here.send("say", text="Hello?")
    assert "Unlock a locked thread" in (await here.gm.slash("play")).sees
    assert here.story[-1] == "**GM:** Hello?"
    assert "Unlock" not in (await here.gm.slash("play")).sees


async def test_a_post_whose_reply_was_lost_is_not_sent_again(here, monkeypatch):
    await here.table(game="smrpg")
    send = discord.PartialMessageable.send

    async def send_and_drop(*arguments, **options):
        monkeypatch.undo()
        await send(*arguments, **options)
        raise ConnectionResetError

    monkeypatch.setattr(discord.PartialMessageable, "send", send_and_drop)
    for _ in range(2):
        await here.send("say", text="Again")
    await here.restart()
    assert here.story == ["The table is set.", "**GM:** Again", "**GM:** Again"]


async def test_a_post_that_a_word_filter_refuses_does_not_hold_up_the_rest(here):
    await here.table(game="smrpg")
    here.env.inject_error("POST", POSTS, status=400, code=200000)
    for text in ("Rude", "Polite"):
        await here.send("say", text=text)
    assert here.story[1:] == [
        "Discord refused a part of the story. Press Log to read it.",
        "**GM:** Polite",
    ]


async def test_lost_permissions_are_named_and_play_goes_on_until_they_are_back(here):
    here.allow(send_messages=False, pin_messages=False, manage_messages=False)
    await here.table(game="smrpg")
    assert "lacks permissions here: Send Messages and Pin Messages" in here.gm.sees
    await here.gm.press("Say…")
    await here.gm.type(say="Anybody there?")
    assert not here.public
    here.allow(send_messages=True)
    await here.env.advance_time(3600)
    assert here.story == ["The table is set.", "**GM:** Anybody there?"]
    here.allow(pin_messages=True, manage_messages=True)
    await here.gm.slash("play")
    assert "lacks" not in here.gm.sees
    assert here.summary


async def test_a_deleted_summary_comes_back_and_a_deleted_post_is_left_alone(here):
    await here.table("first-brawl")
    await here.send("act", action="hurt", fighter=(await here.view()).characters[0].id)
    old = here.summary.id
    for message in here.public:
        here.env.backend.delete_message(here.channel.id, message.id)
    await here.env.settle()
    assert here.summary.id != old
    await here.send("undo")
    assert here.story == ["The GM undoes a step."]


async def test_a_deleted_channel_is_noticed_when_only_the_summary_changes(here):
    from flowerpoint.web import discord_links

    await here.table(game="smrpg")
    gm = await here.session()
    here.env.backend.delete_channel(here.channel.id)
    await here.aside(gm.submit, commands.Configure(title="Renamed"))
    await here.env.settle()
    assert await here.aside(discord_links.channel_of, gm.table_id) is None


async def test_a_table_outlives_its_channel_and_its_seats_move_with_it(here):
    await here.table(game="smrpg", title="Ours")
    ann, gm = await here.player("Ann"), await here.session()
    here.env.backend.delete_channel(here.channel.id)
    await here.aside(gm.submit, commands.Say(text="Hello?"))
    await here.env.settle()
    here.channel = here.guild.create_text_channel("another")
    assert await ann.suggestions("table link", "link", "") == {}
    own = await here.gm.suggestions("table link", "link", "")
    await here.gm.slash("table link", link=own["Ours"])
    assert here.story[-1] == "**GM:** Hello?"
    assert "You are **Ann**" in (await ann.open("More")).sees


async def test_every_interaction_is_acknowledged_while_a_save_hangs(here, monkeypatch):
    from flowerpoint.web import store

    await here.table("first-brawl")
    await here.gm.slash("play")
    append, acknowledged = store.append, []

    def slow_append(*arguments):
        acknowledged.append(all(each.responded for each in here.env.backend.interactions.values()))
        # The bot's loop must still turn, or this would never be set.
        turned = threading.Event()
        here.env.bot.loop.call_soon_threadsafe(turned.set)
        assert turned.wait(30)
        here.env.backend.advance_clock(60)
        return append(*arguments)

    monkeypatch.setattr(store, "append", slow_append)
    before = here.gm.title
    await here.gm.press_suggested()
    assert acknowledged == [True]
    assert here.gm.title != before


async def test_a_full_disk_is_explained_and_the_press_can_be_repeated(here, monkeypatch):
    from flowerpoint.web import errors, store

    def fail(*arguments):
        monkeypatch.undo()
        raise errors.StorageError(errors.DISK_FULL)

    await here.table(game="smrpg")
    ann = await here.player("Ann")
    monkeypatch.setattr(store, "append", fail)
    assert "disk is full" in (await ann.press("Random hero")).notice
    await ann.press("Random hero")
    assert len((await here.view()).characters) == 1


async def test_a_reply_that_discord_refuses_still_gives_a_way_on(here):
    await here.table(game="smrpg")
    here.env.inject_error("PATCH", "/webhooks/*", status=400)
    assert "Use /play" in (await here.gm.slash("play")).notice


async def test_an_archived_thread_is_reopened_for_its_summary(here):
    thread = here.env.backend.create_thread(here.channel.id, "aside", here.gm.actor.id)
    here.channel = ChannelHandle(here.env, here.guild, thread)
    await here.table(game="smrpg")
    here.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    await here.send("configure", title="Renamed")
    assert here.summary.embeds[0].title == "Renamed"


async def test_a_table_that_is_shut_out_of_one_channel_moves_to_another_at_once(here):
    await here.table(game="smrpg")
    table = (await here.session()).table_id
    here.env.inject_error("POST", f"/channels/{here.channel.id}/messages", status=403, times=None)
    await here.send("say", text="Hello?")
    left, here.channel = here.channel, here.guild.create_text_channel("another")
    await here.gm.slash("table link", link=table)
    assert here.story[-1] == "**GM:** Hello?"
    assert not left.pinned_messages()


async def test_a_refused_edit_does_not_hold_up_the_story(here):
    await here.table(game="smrpg")
    await here.send("new-character", random=True)
    here.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=200000)
    await here.send("undo")
    assert here.story[1:] == [
        "Discord refused a part of the story. Press Log to read it.",
        "The GM undoes a step.",
    ]


async def test_a_restored_backup_is_announced_and_the_awaited_are_called_again(here):
    from flowerpoint.web import backups

    await here.table("first-nudge")
    ann = await here.player("Ann", (await here.view()).characters[0].name)
    backup, pings = await here.aside(backups.back_up), here.pings(ann)
    await here.send("say", text="Lost")
    await here.aside(backups.restore, backup)
    await here.restart()
    await here.send("say", text="Lost")
    await here.restart()
    assert [line[:9] for line in here.story[-3:]] == ["**GM:** L", "⏪ **The h", "**GM:** L"]
    assert here.pings(ann) == pings + 1


async def test_members_removed_since_a_backup_stay_out_after_its_restore(here):
    from flowerpoint.web import backups

    await here.table(game="smrpg")
    ann, backup = await here.player("Ann"), await here.aside(backups.back_up)
    bob = await here.player("Bob")
    for seat in (await here.view()).seats:
        if seat.role == "player":
            await here.send("revoke-seat", seat=seat.id)
    await here.aside(backups.restore, backup)
    await here.restart()
    for member in (ann, bob):
        assert "Your seat was removed" in (await member.press("Join", on=here.summary)).notice


async def test_tables_of_one_title_are_told_apart(here):
    for game in ("smrpg", "paper-story"):
        await here.table(game=game, title="Ours")
        await here.gm.slash("table close")
    newer, older = await here.gm.suggestions("table link", "link", "ours")
    assert "played" in newer
    await here.gm.slash("table link", link=older)
    assert (await here.session()).game.id == "smrpg"
