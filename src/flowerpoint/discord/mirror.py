"""Keeps each table's channel up to date. Each has its own tasks, so none holds up another."""

import logging
from collections.abc import Awaitable, Callable, Set
from contextlib import suppress
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from typing import Any, TypeVar

import discord

from flowerpoint.discord import drawing, news
from flowerpoint.discord.chore import Chore
from flowerpoint.discord.posted import Batch, Posted
from flowerpoint.discord.screens import Screen, mark
from flowerpoint.web import discord_links

_log = logging.getLogger(__name__)

T = TypeVar("T")
Run = Callable[..., Awaitable[Any]]
"""Calls a function off the event loop."""

_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE = 10003, 10008
_ARCHIVED_THREAD, _LOCKED_THREAD = 50083, 160005
_MESSAGES_SEARCHED = 1_000
_REFUSED_POST = "Discord refused a part of the story. Press Log to read it."


class Mirror:
    """One table's channel."""

    def __init__(self, client: discord.Client, run: Run, table: str) -> None:
        self._client, self._run, self._table = client, run, table
        self.channel_id = 0
        """Where it last posted. 0 is nowhere."""
        self._channel = client.get_partial_messageable(0)
        self._posted, self._stored = Posted(), ""
        self._posting = Chore(self._update, f"Table {table}")
        self._editing = Chore(self._edit_summary, f"The summary of table {table}")
        """Apart, as Discord rations edits to a message over an hour old, and no post may wait."""
        self._sure = False
        """Everything that has been sent is on record. After a start or a failure, it may not be."""
        self._strays: dict[str, int] | None = None
        self._summary: Screen | None = None
        """What the summary should show."""
        self._shown: Screen | None = None
        """What it is known to show."""
        self._lost_summary = 0
        self._pin_due = True

    @property
    def shut_out(self) -> bool:
        """Whether Discord last refused to let the bot write in the channel at all."""
        return any(_shuts_out(each.failure) for each in (self._posting, self._editing))

    def wake(self) -> None:
        """Bring the channel up to date."""
        self._posting.wake()

    def resume(self) -> None:
        """Try again now, if a post, an edit or the pin has failed."""
        self._posting.resume()
        self._editing.resume()
        if not self._posted.pinned:
            self._pin_due = True
            self.wake()

    def lose(self, messages: Set[int]) -> None:
        """Hear that messages were deleted."""
        if self._posted.summary in messages:
            self._lost_summary = self._posted.summary
            self.wake()

    def stop(self) -> None:
        self._posting.stop()
        self._editing.stop()

    async def _update(self) -> None:
        link = await self._run(discord_links.channel_of, self._table)
        channel, self._stored = link or (0, "")
        if self.channel_id not in (0, channel):  # The table has left, and its summary goes too.
            with suppress(discord.HTTPException):
                await self._channel.get_partial_message(self._posted.summary).delete()
        if self.channel_id != channel:
            self.channel_id, self._summary = channel, None
        if not channel:
            return
        self._channel = self._client.get_partial_messageable(channel)
        self._posted = Posted.model_validate_json(self._stored)
        self._strays, self._sure = {} if self._sure else None, False
        try:
            await self._tell(await self._run(news.read, self._table, self._posted))
        except discord.NotFound as error:
            if error.code != _UNKNOWN_CHANNEL:
                raise
            _log.warning("Table %s has lost its channel. Its GM can use /table link.", self._table)
            await self._run(discord_links.unlink, self._table, channel)
        self._sure = True

    async def _tell(self, latest: news.News) -> None:
        posted = self._posted
        if latest.restored:
            self._strays = {}  # Those of the play that was taken back stand for nothing new.
            await self._post(latest.restored, f"restored {latest.history}")
        posted.history = latest.history
        if posted.summary in (0, self._lost_summary):
            await self._post_summary(latest.summary)
        for each in latest.story:
            await self._rewrite(*each)
        posted.add([each.batch for each in latest.story])
        posted.seq = latest.seq
        for each in latest.story:
            await self._post_batch(*each)
        if call := latest.call:
            people = [discord.Object(member) for member in call.members]
            only = discord.AllowedMentions(everyone=False, users=people, roles=False)
            send = partial(self._post, name=f"call {call.text}", allowed_mentions=only)
            await _either(
                partial(send, call.text, view=drawing.controls(call.controls)),
                partial(send, " ".join(f"<@{member}>" for member in call.members) + " /play"),
            )
        posted.called, posted.called_at = latest.called, latest.seq
        await self._record()
        self._summary = latest.summary
        self._editing.wake()
        await self._pin()

    async def _post_batch(self, batch: Batch, pages: list[str], controls: Screen) -> None:
        if batch.sent:
            return
        for page in pages[len(batch.posts) :]:
            await self._record()
            name = f"story {batch.after} {len(batch.posts)}"
            view = drawing.controls(controls) if len(batch.posts) == len(pages) - 1 else None
            send = partial(self._post, name=name, suppress_embeds=True, view=view)
            id = await _either(partial(send, page), partial(send, _REFUSED_POST))
            batch.posts.append((id, mark(page)))
        batch.sent = True
        await self._record()

    async def _rewrite(self, batch: Batch, pages: list[str], controls: Screen) -> None:
        """Strike out what was undone, and take back what the TV is no longer told."""
        for place, (id, was) in enumerate(batch.posts):
            text = pages[place] if place < len(pages) else "…"
            if mark(text) != was:
                view = drawing.controls(controls) if place == len(pages) - 1 else None
                nobody = discord.AllowedMentions.none()
                edit = partial(self._edit, id, view=view, allowed_mentions=nobody)
                await _either(partial(edit, content=text), partial(edit, content=_REFUSED_POST))
                batch.posts[place] = id, mark(text)

    async def _post_summary(self, summary: Screen) -> None:
        posted = self._posted

        def send(screen: Screen) -> Awaitable[int]:
            drawn = drawing.message(screen)
            drawn["files"] = drawing.files(screen)
            return self._post(drawn.pop("content") or "", f"summary {posted.newest}", **drawn)

        posted.summary = await _as_much_as_is_taken(send, summary)
        posted.pinned, self._pin_due, self._summary, self._shown = False, True, summary, summary
        await self._record()
        await self._pin()

    async def _pin(self) -> None:
        """Try once for each reason to, as Discord bans a bot that keeps being refused."""
        if self._pin_due and not self._posted.pinned:
            self._pin_due = False
            with suppress(discord.HTTPException):
                await self._channel.get_partial_message(self._posted.summary).pin()
                self._posted.pinned = True
                await self._record()

    async def _edit_summary(self) -> None:
        id, summary, shown = self._posted.summary, self._summary, self._shown

        def edit(screen: Screen) -> Awaitable[discord.Message | None]:
            drawn = drawing.message(screen)
            if not (shown and shown.pictures == screen.pictures):  # Or else it keeps its own.
                drawn["attachments"] = drawing.files(screen)
            return self._edit(id, **drawn)

        if summary and summary != self._shown:
            self._shown = None  # An edit that fails may yet have arrived.
            if not await _as_much_as_is_taken(edit, summary):
                self.lose({id})
            elif id == self._posted.summary:
                self._shown = summary

    async def _edit(self, id: int, **content: Any) -> discord.Message | None:
        """Edit a message. Returns None if it, or its channel, has been deleted."""
        message = self._channel.get_partial_message(id)
        try:
            return await message.edit(**content)
        except discord.HTTPException as error:
            if error.code == _ARCHIVED_THREAD:
                await self._client.http.edit_channel(self._channel.id, archived=False)
                for file in content.get("attachments", ()):
                    file.reset()
                return await message.edit(**content)
            if error.code not in (_UNKNOWN_MESSAGE, _UNKNOWN_CHANNEL):
                raise
        return None

    async def _post(self, text: str, name: str, **more: Any) -> int:
        """Send a message, unless it arrived unrecorded. Discord drops a quick repeat of `name`."""
        if self._strays is None:
            self._strays = await self._find_strays()
        id = self._strays.pop(text, None)
        if id is None:
            nonce = mark(f"{self._table} {self._posted.newest} {name}")
            id = (await self._channel.send(text or None, nonce=nonce, **more)).id
        self._posted.newest = max(self._posted.newest, id)
        return id

    async def _find_strays(self) -> dict[str, int]:
        """The bot's own posts since the last that is on record, by their text."""
        since = discord.Object(self._posted.newest)
        return {
            message.content: message.id
            async for message in self._channel.history(limit=_MESSAGES_SEARCHED, after=since)
            if message.author == self._client.user and message.type is discord.MessageType.default
        }

    async def _record(self) -> None:
        if (text := self._posted.model_dump_json()) != self._stored:
            await self._run(discord_links.record, self._table, self._channel.id, text)
            self._stored = text


async def _either(usual: Callable[[], Awaitable[T]], plain: Callable[[], Awaitable[T]]) -> T:
    """Send something plainer in place of what Discord refuses, as a word filter always would."""
    try:
        return await usual()
    except discord.HTTPException as error:
        if error.status != HTTPStatus.BAD_REQUEST or _shuts_out(error):
            raise
    return await plain()


def _shuts_out(error: Exception | None) -> bool:
    closed = getattr(error, "code", 0) in (_ARCHIVED_THREAD, _LOCKED_THREAD)
    return closed or isinstance(error, discord.Forbidden)


async def _as_much_as_is_taken(send: Callable[[Screen], Awaitable[T]], summary: Screen) -> T:
    """Send the summary, less its picture if Discord refuses that, and then less its words."""
    bare = replace(summary, pictures=())
    plain = partial(_either, partial(send, bare), partial(send, _wordless(summary)))
    return await (_either(partial(send, summary), plain) if summary.pictures else plain())


def _wordless(summary: Screen) -> Screen:
    return Screen(text="Discord refused the summary. Press Stage to read it.", rows=summary.rows)
