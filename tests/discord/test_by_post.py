"""Queued moves, standing orders, deadlines, times and catching up, in Discord."""

from collections import Counter

import pytest

from flowerpoint.table.commands import Say
from tests.support.by_post import Post
from tests.support.discord import NOON, words
from tests.support.tables import EXAMPLES

HOUR = 3600


def set_clock(seconds):
    from flowerpoint.web import service

    service.TABLES.clock = lambda: NOON + seconds


async def keep_deadlines(here, seconds):
    set_clock(seconds)
    await here.send("keep-deadlines")


async def answered_pings(here, players):
    pings = Counter({name: here.pings(player) for name, player in players.items()})
    return pings - Counter(each.player for each in (await here.view()).waiting)


@pytest.mark.parametrize("example", EXAMPLES)
async def test_five_rounds_mention_each_player_at_most_once_a_round(here, example):
    await here.adopt(Post(example, players=2, foes=1))
    view = await here.view()
    await here.send("set-control", fighter="@enemies", bot=next(iter(view.bot_styles)))
    heroes = [each.name for each in view.characters if each.in_party]
    players = {name: await here.player(name, hero) for name, hero in zip("AB", heroes, strict=True)}
    for player in players.values():
        await player.open("Standing orders", "Take the suggestion for all else but my move")
        await player.send_form()
    visits, earlier = Counter(), await answered_pings(here, players)
    while (view := await here.view()).scene.round <= 5:
        name = view.waiting[0].player
        player = await players[name].press("Play", on=here.summary)
        visits[view.scene.round, name] += 1
        while "Refresh" not in player.labels:
            await player.press_suggested()
        await player.press("Queue a move")
        while "Refresh" not in player.labels:
            assert "queue" in player.title.lower()
            await player.press_suggested()
        assert "queued move" in player.sees
    assert max(visits.values()) == 1
    assert visits.total() < 10
    assert await answered_pings(here, players) - earlier == Counter(name for _, name in visits)
    assert "queued" not in "".join(map(words, here.public))


async def test_a_deadline_gives_one_reminder_through_a_restart_and_then_answers(here):
    await here.table("first-nudge")
    ann = await here.player("Ann", (await here.view()).characters[0].name)
    await (await here.gm.open("Set a deadline")).press("✏️")
    await (await here.gm.type(time="4")).send_form()
    assert f"Time is up <t:{NOON + 4 * HOUR}:R>" in words(here.summary)
    here.env.inject_error("POST", "/channels/*/messages", status=503)
    await keep_deadlines(here, 3 * HOUR)
    await here.restart()
    await here.send("say", text="Ann?")
    await here.restart()
    assert here.pings(ann) == 2
    assert sum("still waits for you" in each.content for each in here.public) == 1
    await keep_deadlines(here, 4 * HOUR)
    assert any("Ann's time is up" in line for line in here.story)


async def test_the_log_has_times_and_marks_where_a_reader_left_off(here):
    await here.table(game="smrpg")
    ann = await here.player("Ann")
    assert "left off" not in (await ann.press("Log")).sees
    set_clock(HOUR)
    for number in range(25):
        await here.aside((await here.session()).submit, Say(text=f"Line {number}"))
    await (await ann.open("Log")).press("Where you left off")
    seen = ann.panel.embeds[0].description.split("\n")
    at = next(place for place, line in enumerate(seen) if "You left off here" in line)
    assert seen[at - 1] == "Ann takes a seat."
    assert seen[at + 1 : at + 3] == [f"🕓 <t:{NOON + HOUR}:f>", "**GM:** Line 0"]
    assert "Line 19" in (await ann.press("Later")).sees
    assert "left off" not in (await ann.open("Log")).sees


async def test_a_round_is_copied_as_the_tv_saw_it(here):
    await here.table("first-brawl")
    await here.send("say", text="/w gm The butler did it")
    await here.send("say", text="``` @everyone")
    await here.gm.open("Log", "Copy a round")
    text = (await here.gm.panel.attachments[0].read()).decode()
    assert text.startswith("Round 1.")
    assert "GM: ``` @everyone" in text
    assert "butler" not in text
    assert here.gm.panel.embeds[0].description.count("```") == 2


@pytest.mark.parametrize("outage", ["asleep", "cut off", "restored"])
async def test_a_player_who_could_not_answer_is_called_and_has_a_quarter_hour(here, outage):
    from flowerpoint.web import backups, timekeeper

    keeper = timekeeper.Timekeeper()

    async def look(*minutes):
        for each in minutes:
            set_clock(60 * each)
            await here.aside(keeper.look)
        await here.env.settle()
        return any(line.event.kind == "overdue" for line in await here.log())

    await here.table("first-nudge")
    ann = await here.player("Ann", (await here.view()).characters[0].name)
    await here.send("set-deadline", hours=1)
    await look(45)
    if outage == "cut off":
        await here.env.bot.on_disconnect()
        await look(*range(46, 70))
        await here.env.bot.on_resumed()
    elif outage == "restored":
        backup = await here.aside(backups.back_up)
        assert await look(*range(46, 71))
        await here.aside(backups.restore, backup)
    assert not await look(*range(70, 85))
    await here.restart()
    called = [each.content for each in here.public if each.mentions]
    assert f"<@{ann.actor.id}>" in called[-1]
    assert f"<t:{NOON + 85 * 60}:R>" in called[-1]
    assert await look(85)


async def test_the_story_says_which_enemies_are_brought_on(here):
    await here.table("return-to-sender")
    await here.send("raise-curtain", scene=(await here.view()).scenes[-2].id)
    await here.gm.open("Bring on the enemies")
    assert here.story[-1] == "Ink Pad 1, Ink Pad 2 and Franklin appear."
