"""Sets the bot up, and runs it beside the server on a thread and a loop of its own."""

import asyncio
import logging
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from getpass import getpass
from pathlib import Path

import aiohttp
import discord

from flowerpoint.discord import slash
from flowerpoint.discord.bot import Bot
from flowerpoint.web import database, timekeeper
from flowerpoint.web.errors import StorageError
from flowerpoint.web.hosting import PREFIX, Hosting

_log = logging.getLogger(__name__)

TOKEN_VARIABLE = f"{PREFIX}DISCORD_TOKEN"
STEPS = f"""To play in Discord, make a bot of your own. It is free.
1. Open https://discord.com/developers/applications, press New Application and name it.
2. Under Installation, set Install Link to None and save. Under Bot, switch Public Bot off and save.
3. Under Bot, press Reset Token and copy the token. It is a password: show it to nobody.
4. Paste it when this command asks, or set {TOKEN_VARIABLE} to it.
The link that invites the bot to your server is then printed here."""

_REFUSED = (
    "Discord refused the bot's token, so only the web table is running. Start again for a new one."
)
_AUTHENTICATION_FAILED = 4004
_CLAIM_SECONDS, _CHECK_SECONDS = 1, 5
"""How often the bot's process tests its claim, and how often the others try for it."""
_GOODBYE_SECONDS = 5
_LONGEST_RETRY_SECONDS = 300

Say = Callable[[str], None]


def token_file(hosting: Hosting) -> Path:
    """It lies beside the database and not in it, so no backup or export holds the token."""
    return hosting.data / "discord-token"


def find_token(hosting: Hosting, say: Say) -> str:
    """The token from the environment, the data folder or the keyboard. Empty if there is none."""
    file = token_file(hosting)
    token = _cleaned(os.environ.pop(TOKEN_VARIABLE, ""))
    if token or (token := _kept_token(hosting)):
        return token
    say(STEPS)
    if sys.stdin.isatty() and (token := _cleaned(getpass("The token (it will not show): "))):
        file.touch(mode=0o600)
        file.write_text(token, encoding="utf-8")
    else:
        say("There is no token, so only the web table is running.")
    return token


def _kept_token(hosting: Hosting) -> str:
    file = token_file(hosting)
    return _cleaned(file.read_text(encoding="ascii", errors="ignore")) if file.exists() else ""


def _cleaned(token: str) -> str:
    """Only what a token is made of. In a Windows prompt, Ctrl+V can type a control character."""
    return re.sub(r"^\W*Bot |[^\w.-]", "", token, flags=re.ASCII)


@contextmanager
def beside_server(hosting: Hosting, token: str, say: Say) -> Iterator[None]:
    """Run the bot until the block ends. Nothing that befalls it reaches the server."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    stopping = threading.Event()

    def run() -> None:
        if not keep_running(token, say, stopping):
            if token == _kept_token(hosting):
                token_file(hosting).unlink()
            say(f"{_REFUSED}\n{STEPS}")

    thread = threading.Thread(target=run, name="discord", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(_GOODBYE_SECONDS)


def keep_running(token: str, say: Say, stopping: threading.Event) -> bool:
    """Run the bot whenever no other process does. Returns False if the token is refused."""
    pause, told = 0, ""
    while not stopping.wait(pause):
        try:
            with database.only_process("discord") as still_only:
                if still_only:
                    timekeeper.bot_cut_off.set()  # Until it has connected.
                    _connect(token, say, stopping, still_only)
            timekeeper.bot_cut_off.clear()
            news, pause = "" if still_only else "Another process runs the bot.", _CHECK_SECONDS
        except Exception as error:
            if _is_refusal(error):
                timekeeper.bot_cut_off.clear()  # The browser's table goes on without it.
                return False
            outside = discord.DiscordException | aiohttp.ClientError | OSError | StorageError
            if not isinstance(error, outside):
                _log.exception("The Discord bot failed.")
            news = f"The bot cannot reach Discord ({type(error).__name__}), and keeps trying."
            pause = min(2 * pause + _CHECK_SECONDS, _LONGEST_RETRY_SECONDS)
        if news and news != told:
            say(news)
        told = news
    return True


def _is_refusal(error: Exception) -> bool:
    closed = isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED
    return closed or isinstance(error, discord.LoginFailure)


def _connect(
    token: str, say: Say, stopping: threading.Event, still_only: Callable[[], bool]
) -> None:
    """Stay connected until the server stops or this process loses its claim to the bot."""
    bot, failures = slash.with_commands(), list[BaseException]()
    ended = threading.Event()

    def run() -> None:
        try:
            asyncio.run(_session(bot, token, say, ended))
        except Exception as error:
            failures.append(error)
        ended.set()

    # The claim is checked here, as Django lets no event loop's thread use the database.
    thread = threading.Thread(target=run, name="discord loop", daemon=True)
    thread.start()
    try:
        while not (ended.is_set() or stopping.wait(_CLAIM_SECONDS)) and still_only():
            pass
    finally:
        ended.set()
        thread.join()
    if failures:
        raise failures[0]


async def _session(bot: Bot, token: str, say: Say, ended: threading.Event) -> None:
    async def play() -> None:
        await bot.login(token)
        say(f"The Discord bot is running. Invite it to a server with {bot.invite_link}")
        await bot.connect()

    async with bot:
        playing = asyncio.create_task(play())
        playing.add_done_callback(lambda _: ended.set())
        await asyncio.to_thread(ended.wait)
        if not playing.cancel():
            playing.result()
