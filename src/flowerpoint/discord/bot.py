"""Takes interactions, and acknowledges each before any work is done for it."""

import asyncio
import logging
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import discord
from discord import app_commands

from flowerpoint.discord import drawing, presses, rolls, watch
from flowerpoint.discord.chore import OUTSIDE
from flowerpoint.discord.mirror import Mirror
from flowerpoint.discord.presses import Press
from flowerpoint.discord.screens import Prompt, Route, Screen
from flowerpoint.discord.seating import Member
from flowerpoint.kernel.errors import FlowerpointError
from flowerpoint.kernel.text import listed
from flowerpoint.web import discord_links, timekeeper
from flowerpoint.web.database import outside_a_request

_log = logging.getLogger(__name__)

T = TypeVar("T")

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)
_QUICK_SECONDS = 2
"""Discord waits three for an answer that cannot be deferred."""
_THREADS = 6
_BUG = "Flowerpoint hit a bug. Use /play to see where the table stands."
_NOT_SHOWN = "Discord would not show the answer. Use /play to see where the table stands."
_BUSY = "The table is busy. Press that again."
_SHUT_OUT = (
    "The bot cannot post here. Unlock a locked thread, and mention the bot in a private one to let "
    "it in. /play works meanwhile, and then brings the channel up to date."
)
_TOO_LARGE = "That file is too large for Discord. Export it from the browser."


def member_of(interaction: discord.Interaction) -> Member:
    user = interaction.user
    return Member(
        user.id,
        user.display_name,
        interaction.channel_id or 0,
        interaction.guild_id or 0,
        tuple(role.id for role in getattr(user, "roles", ())),
        interaction.permissions.manage_guild,
        interaction.id,
    )


class Bot(discord.Client):
    def __init__(self) -> None:
        super().__init__(
            # Messages only to hear of deletions. Their content is privileged, and is not sent.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        # Installed for a user, its commands would show in servers where it cannot post.
        in_servers = app_commands.AppInstallationType(guild=True, user=False)
        self.tree = app_commands.CommandTree(self, allowed_installs=in_servers)
        self.tree.error(_command_failed)
        self._working = ThreadPoolExecutor(_THREADS, "discord")
        self._reading = ThreadPoolExecutor(2, "discord reads")
        """Apart, so that what cannot be deferred never queues behind a slow save."""
        self._mirrors: dict[str, Mirror] = {}
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._watching: asyncio.Task[None] | None = None

    @property
    def invite_link(self) -> str:
        scopes = ("bot", "applications.commands")
        return discord.utils.oauth_url(
            self.application_id or 0, permissions=PERMISSIONS, scopes=scopes
        )

    async def setup_hook(self) -> None:
        await self.tree.sync()  # Only commands that are new count towards Discord's daily limit.
        self._watching = asyncio.create_task(watch.watch(self._wake))
        for table in await self.run_aside(discord_links.stamps):
            self._wake(table)

    async def close(self) -> None:
        if self._watching:
            self._watching.cancel()
        for mirror in self._mirrors.values():
            mirror.stop()
        await super().close()

    async def run_aside(self, function: Callable[..., T], *args: Any) -> T:
        job = partial(outside_a_request, function, *args)
        return await asyncio.get_running_loop().run_in_executor(self._working, job)

    async def quickly(self, function: Callable[[], T]) -> T:
        """Read something for an answer that cannot be deferred, or raise `TimeoutError`."""
        job = partial(outside_a_request, function)
        reading = asyncio.get_running_loop().run_in_executor(self._reading, job)
        return await asyncio.wait_for(reading, _QUICK_SECONDS)

    def _mirror(self, table: str) -> Mirror:
        return self._mirrors.setdefault(table, Mirror(self, self.run_aside, table))

    def _wake(self, table: str) -> None:
        self._mirror(table).wake()

    def _mirrors_in(self, channel: int | None) -> list[Mirror]:
        return [mirror for mirror in self._mirrors.values() if mirror.channel_id == channel]

    async def on_ready(self) -> None:
        """A connection ends an outage, so no channel need wait for its next try."""
        timekeeper.bot_cut_off.clear()
        for mirror in self._mirrors.values():
            mirror.resume()

    on_resumed = on_ready

    async def on_disconnect(self) -> None:
        timekeeper.bot_cut_off.set()

    async def on_error(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        _report(sys.exception())

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        for mirror in self._mirrors_in(event.channel_id):
            mirror.lose({event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for mirror in self._mirrors_in(event.channel_id):
            mirror.lose(event.message_ids)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data or {}
        route, chosen = Route.read(data.get("custom_id", "")), data.get("values", ())
        if route == drawing.FOLLOW:
            route = Route.read(chosen[0])
        if route is None:
            return
        press = Press(member_of(interaction), route, chosen, drawing.typed(data))
        message = interaction.message
        if route.verb in presses.PROMPTS:
            await self._prompt(interaction, press)
        elif route.verb == rolls.VERB:
            await interaction.response.defer()
            shown = _custom_ids(message)
            await self.show(interaction, partial(rolls.press, press.member, route, shown), True)
        else:
            in_private = bool(message and message.flags.ephemeral)
            await interaction.response.defer(ephemeral=True, thinking=not in_private)
            await self.show(interaction, partial(presses.answer, press))

    async def _prompt(self, interaction: discord.Interaction, press: Press) -> None:
        try:
            found = await self.quickly(partial(_or_refusal, partial(presses.prompt, press)))
        except TimeoutError:
            found = Screen(notice=_BUSY)
        if isinstance(found, Prompt):
            await interaction.response.send_modal(drawing.modal(found))
        else:
            await interaction.response.send_message(**drawing.message(found), ephemeral=True)

    async def show_unless_secret(
        self, interaction: discord.Interaction, make: Callable[[], Screen]
    ) -> None:
        """Answer a command in public, once it is known that its answer is no secret.

        Anybody can read what was typed in a command that has been deferred in public.
        """
        try:
            screen = await self.quickly(partial(_or_refusal, make))
        except TimeoutError:
            await interaction.response.defer(ephemeral=True)
            await self.show(interaction, make)
        else:
            drawn = drawing.message(screen)
            await interaction.response.send_message(**drawn, ephemeral=screen.private)

    async def show(
        self, interaction: discord.Interaction, make: Callable[[], Screen], public: bool = False
    ) -> None:
        """Answer an interaction that has been deferred. A member's are worked on in order."""
        async with self._turns.setdefault(interaction.user.id, asyncio.Lock()):
            screen = await self.run_aside(_or_refusal, make)
            if not public:
                await self._look_after(interaction, screen)
            await (_whisper if public and screen.private else _replace)(interaction, screen)

    async def _look_after(self, interaction: discord.Interaction, screen: Screen) -> None:
        """Tell of permissions that the bot lacks here, or else try again what has failed."""
        channel = interaction.channel_id or 0
        screen.footer, mirrors = _lacking(interaction), self._mirrors_in(channel)
        if interaction.command:  # It may have taken a table from here, or brought one.
            with suppress(FlowerpointError):
                table = await self.run_aside(discord_links.table_in, channel)
                mirrors += [self._mirror(table)] if table else []
        for mirror in mirrors:
            if not screen.footer or mirror.channel_id != channel:
                mirror.resume()
            if interaction.command:
                mirror.wake()
            if not screen.footer and _is_shut_out(interaction, mirror):
                screen.footer = _SHUT_OUT


async def _replace(interaction: discord.Interaction, screen: Screen) -> None:
    """Put a screen in place of the message that was pressed, or of the one that was deferred."""
    if screen.file and len(screen.file[1].encode()) > interaction.filesize_limit:
        screen.file, screen.notice = None, _TOO_LARGE
    try:
        await interaction.edit_original_response(
            **drawing.message(screen), attachments=drawing.files(screen)
        )
    except discord.NotFound:  # It was dismissed meanwhile.
        pass
    except discord.HTTPException as error:
        _log.warning("Discord refused a reply: %s", error)
        if screen.pictures:
            await _replace(interaction, replace(screen, pictures=()))
        else:
            await interaction.edit_original_response(content=_NOT_SHOWN)


async def _whisper(interaction: discord.Interaction, screen: Screen) -> None:
    """Answer in private what was deferred in public."""
    if interaction.command:  # Or the next message would take its place, and be public too.
        await interaction.edit_original_response(content="…")
    await interaction.followup.send(
        **drawing.message(screen), files=drawing.files(screen), ephemeral=True
    )
    if interaction.command:
        await interaction.delete_original_response()


def _is_shut_out(interaction: discord.Interaction, mirror: Mirror) -> bool:
    """Whether the bot cannot post here, whatever its permissions. A private thread is foreseen."""
    if mirror.channel_id == interaction.channel_id:
        return mirror.shut_out
    channel = interaction.channel
    return isinstance(channel, discord.Thread) and channel.is_private() and not channel.me


def _lacking(interaction: discord.Interaction) -> str:
    in_thread = isinstance(interaction.channel, discord.Thread)
    needless = "send_messages" if in_thread else "send_messages_in_threads"
    held = dict(interaction.app_permissions)
    names = [name for name, asked in PERMISSIONS if asked and not held[name] and name != needless]
    if not names:
        return ""
    words = [
        name.replace("read_messages", "view_channel").replace("_", " ").title() for name in names
    ]
    return (
        f"The bot lacks permissions here: {listed(words)}. Once it has them, the channel catches "
        "up. /play works meanwhile."
    )


async def _command_failed(_: discord.Interaction, error: app_commands.AppCommandError) -> None:
    _report(error.__cause__ or error)


def _report(error: BaseException | None) -> None:
    """Log a failed interaction. One that reached the bot too late to answer is no bug."""
    trace = None if isinstance(error, OUTSIDE) else error
    _log.warning("An interaction went unanswered: %s", error, exc_info=trace)


def _or_refusal(make: Callable[[], T]) -> T | Screen:
    try:
        return make()
    except FlowerpointError as error:
        return Screen(notice=str(error), private=True)
    except Exception:
        _log.exception("An interaction failed.")
        return Screen(notice=_BUG, private=True)


def _custom_ids(message: discord.Message | None) -> list[str]:
    rows = message.components if message else ()
    return [
        control.custom_id or ""
        for row in rows
        if isinstance(row, discord.ActionRow)
        for control in row.children
    ]
