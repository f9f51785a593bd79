"""`serve`, `tables`, `backup` and `restore`: the only commands that load Django.

Each imports `web` only when it runs, so that other commands start quickly, and much of it only
after `serving.set_up` has loaded the settings.
"""

import sys
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from flowerpoint.cli import options
from flowerpoint.cli.output import print_json, print_table, say
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.names import key, unknown
from flowerpoint.kernel.text import counted

if TYPE_CHECKING:
    from flowerpoint.web.hosting import Hosting

_PORT = 8642
"""As in `web.hosting`, which is too slow to import for every command."""

Data = Annotated[
    Path | None, typer.Option(help="The folder of the tables. By default, your own data folder.")
]


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = _PORT,
    data: Data = None,
    browser: Annotated[bool, typer.Option(help="Open the home page.")] = True,
    share: Annotated[bool, typer.Option("--share", help="Let the local network in.")] = False,
    public_url: Annotated[str, typer.Option(help="Its address behind a proxy or tunnel.")] = "",
    anybody: Annotated[
        bool, typer.Option("--open", help="Let anybody create tables, without the host key.")
    ] = False,
    discord: Annotated[bool, typer.Option("--discord", help="Run the Discord bot too.")] = False,
) -> None:
    """Run the table."""
    import threading
    import webbrowser

    from flowerpoint.web import serving

    given = {"HOST": host or ("0.0.0.0" if share else ""), "PUBLIC_URL": public_url}
    hosting = serving.set_up(given | {"DATA": data, "OPEN": anybody})
    listener = serving.listen(hosting.host, port)
    _migrate()
    _point_to_backups(hosting)

    def greet() -> None:
        start = _greet(hosting, listener.getsockname()[1])
        if browser:
            threading.Thread(target=webbrowser.open, args=[start], daemon=True).start()

    with suppress(KeyboardInterrupt), _discord_bot(hosting) if discord else nullcontext():
        serving.run(listener, greet)


def tables(
    table: Annotated[str, typer.Argument(help="A table's id or title, for its GM's link.")] = "",
    renew: Annotated[bool, typer.Option("--renew", help="Shut out the old GM link.")] = False,
    data: Data = None,
    as_json: options.Json = False,
) -> None:
    """List the tables, or recover a GM's link."""
    hosting = _open_existing(data)
    _migrate()
    from flowerpoint.web import store

    if table:
        link = _gm_link(hosting, table, renew)
        return print_json({"link": link}) if as_json else say(link)
    if renew:
        raise InputError("Name the table whose link is to be renewed.")
    found = store.summaries()
    if as_json:
        return print_json([t._asdict() | {"played": t.played.isoformat()} for t in found])
    rows = [(t.id, t.title, t.game, t.edition, f"{t.played:%Y-%m-%d %H:%M} UTC") for t in found]
    return print_table("", ("Id", "Title", "Game", "Edition", "Last played"), rows)


def backup(
    file: Annotated[Path | None, typer.Argument(help="By default, in the data folder.")] = None,
    data: Data = None,
    as_json: options.Json = False,
) -> None:
    """Save every table to one file. The server may be running."""
    _open_existing(data)
    from flowerpoint.web import backups

    saved = backups.back_up(file)
    return print_json({"file": str(saved)}) if as_json else say(f"Saved every table to {saved}")


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `backup` wrote.")],
    data: Data = None,
    as_json: options.Json = False,
) -> None:
    """Replace every table with those of a backup. The server may be running."""
    from flowerpoint.web import serving

    serving.set_up({"DATA": data})
    from flowerpoint.web import backups

    count, saved = backups.restore(file)
    if as_json:
        return print_json({"tables": count, "replaced": str(saved)})
    if saved.is_dir():
        say("The database was damaged, so remove again anybody removed since this backup.")
    return say(f"Restored {counted(count, 'table')}. What was there before is in {saved}")


COMMANDS = (serve, tables, backup, restore)


def _open_existing(data: Path | None) -> "Hosting":
    """Load the settings, unless that would make a new data folder out of a mistyped name."""
    from flowerpoint.web import serving
    from flowerpoint.web.hosting import read_hosting

    hosting = read_hosting()
    hosting = replace(hosting, data=(data or hosting.data).expanduser())
    if not hosting.database_url and not hosting.sqlite_file.exists():
        raise InputError(f"{hosting.data} holds no tables. Give the server's folder with --data.")
    return serving.set_up({"DATA": data})


def _migrate() -> None:
    from flowerpoint.web import backups

    if saved := backups.migrate():
        typer.echo(f"The database has been upgraded. A backup from before is in {saved}", err=True)


def _greet(hosting: "Hosting", port: int) -> str:
    """Say where the server is. Returns the address for the host's own browser."""
    from flowerpoint.web import auth
    from flowerpoint.web.hosting import origin

    local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(hosting.host, hosting.host)
    address = hosting.public_url or origin(local, port)
    before = hosting.last_address()
    with suppress(OSError):
        hosting.address_file.write_text(address, encoding="utf-8")
    behind = f", by way of {origin(local, port)}/" if hosting.public_url else ""
    say(f"Flowerpoint is at {address}/{behind}")
    if before.startswith("https:") and before != address:
        say(f"It was at {before}/. Each GM can send players their links anew, from Table > Seats.")
    if hosting.shared and not hosting.public_url and (network := hosting.network_address()):
        say(f"On your network it is at {origin(network, port)}/")
    if hosting.reaches_others and not hosting.given_host_key:
        use = "importing large campaigns" if hosting.open else "creating tables"
        say(f"The host key, for {use}, is {auth.host_key()}")
    say(f"Your data is in {hosting.data}. Press Ctrl+C to stop.")
    sys.stdout.flush()
    return auth.link(address, auth.owner_pass())


def _discord_bot(hosting: "Hosting") -> AbstractContextManager[None]:
    """The bot, to run beside the server. With no token, it says how to get one."""
    if not find_spec("discord"):
        raise InputError(
            "The Discord bot needs discord.py. In the folder that you installed Flowerpoint from, "
            'run: pip install ".[discord]"'
        )
    from flowerpoint.discord import running

    def tell(news: str) -> None:
        say(news)
        sys.stdout.flush()

    token = running.find_token(hosting, tell)
    return running.beside_server(hosting, token, tell) if token else nullcontext()


def _point_to_backups(hosting: "Hosting") -> None:
    """A database that was deleted, or cut down to nothing, opens like a new one."""
    from flowerpoint.web import backup_files, database

    if backup_files.newest_first(hosting, backup_files.AUTOMATIC) and database.is_empty():
        say(f"There were tables here, and there are none. {backup_files.how_to_restore(hosting)}")


def _gm_link(hosting: "Hosting", table: str, renew: bool) -> str:
    from flowerpoint.session.seat import SeatSession
    from flowerpoint.table.commands import RenewLink
    from flowerpoint.table.model import GM_SEAT
    from flowerpoint.web import auth, service, store

    known = store.summaries()
    ids = [t.id for t in known if table in (t.id, t.title) or key(table) == key(t.title) != ""]
    if not ids:
        raise unknown("table", table, dict.fromkeys(t.title for t in known))
    if len(ids) > 1:
        raise InputError(f"Several tables have that title. Give one's id: {', '.join(ids)}.")
    session = SeatSession(service.TABLES, ids[0], GM_SEAT)
    if renew:
        session.submit(RenewLink(seat=GM_SEAT))
    return auth.link(hosting.public_url or hosting.last_address(), service.token(session))
