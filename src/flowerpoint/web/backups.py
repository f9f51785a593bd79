"""Migrations and backups. A backup is one SQLite file, whichever database it was taken from."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from flowerpoint.kernel.errors import InputError
from flowerpoint.session.clockwork import give_grace
from flowerpoint.session.store import new_stamp
from flowerpoint.web import backup_files, revocations, service
from flowerpoint.web.database import DamagedError, change, guarded, is_served
from flowerpoint.web.errors import is_disk_full
from flowerpoint.web.models import Campaign

_MIGRATION_LOCK = 0x666C6F77  # Any number will do, if every version uses the same.
_ROWS_PER_BATCH = 500
_DOCUMENTS = {"web_row": "events", "web_snapshot": '"table"', "web_shelf": "content"}
"""The columns that hold JSON. SQLite's own check does not look inside a value."""
_NOT_DAMAGE = tuple(
    f"SQLITE_{cause}" for cause in ("BUSY", "CANTOPEN", "FULL", "IOERR", "READONLY")
)


@guarded()
def migrate() -> Path | None:
    """Bring the database up to date. Returns the backup that was taken first, if any."""
    with _alone():
        executor = _executor(connection, "The database")
        targets = executor.loader.graph.leaf_nodes()
        if not executor.migration_plan(targets):
            return None
        saved = back_up(_dated("before-migration")) if executor.loader.applied_migrations else None
        executor.migrate(targets)
        return saved


@guarded()
def back_up(path: Path | None = None, *, only_sound: bool = False) -> Path:
    """Copy the database as it is at one moment. The server may be running.

    With `only_sound`, damage that would not stop the copying is refused too.
    """
    path = path or _dated("backup")
    if path.exists():
        raise InputError(f"{path} already exists. Give a new file's name.")
    with _scratch(path.parent) as draft:
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
        else:
            _copy_to_file(draft)
        if only_sound and not _is_sound_copy(draft):
            raise DamagedError
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        with suppress(OSError):  # A memory stick may have no permissions.
            draft.chmod(0o600)
        draft.replace(path)
    return path


@guarded()
def restore(path: Path) -> tuple[int, Path]:
    """Replace every table with a backup's. Returns how many, and where the old ones were saved."""
    hosting = settings.HOSTING
    if not path.exists() and (hosting.backups / path).exists():
        path = hosting.backups / path
    with _scratch(hosting.data) as draft:
        shutil.copyfile(path, draft)
        with suppress(FileNotFoundError):  # A killed server's newest commands lie beside its file.
            shutil.copyfile(f"{path}-wal", f"{draft}-wal")
        with _opened(draft) as backup:
            executor = _checked(backup, str(path))
            state = executor.migrate(executor.loader.graph.leaf_nodes())
            damaged = _set_aside_if_damaged()
            migrate()
            with _writers_held():
                saved = damaged or _back_up_aside(_dated("before-restore"))
                with revocations.kept():
                    Campaign.objects.all().delete()
                    _copy(state.apps.get_models(), backup.alias, connection.alias)
                    _stamp_anew(Campaign.objects.values_list("id", flat=True))
                give_grace(service.TABLES)  # The backup's deadlines may be long past.
    return Campaign.objects.count(), saved


@guarded()
def merge(path: Path, name: str) -> list[str]:
    """Bring back a backup's tables and leave all others. Returns their ids. `path` is migrated."""
    with _opened(path) as backup:
        executor = _checked(backup, name)
        state = executor.migrate(executor.loader.graph.leaf_nodes())
        tables = list(Campaign.objects.using(backup.alias).values_list("id", flat=True))
        with _writers_held():
            Campaign.objects.filter(id__in=tables).delete()
            _copy(state.apps.get_models(), backup.alias, connection.alias)
            _stamp_anew(tables)
    return tables


def _stamp_anew(tables: Iterable[str]) -> None:
    """Tell caches and open pages that these tables' pasts have changed."""
    for table in tables:
        Campaign.objects.filter(id=table).update(stamp=new_stamp())


def _set_aside_if_damaged() -> Path | None:
    """Move a damaged SQLite database into a folder among the backups. Returns that folder."""
    file = settings.HOSTING.sqlite_file
    if connection.vendor != "sqlite" or not file.exists() or _is_sound(file):
        return None
    if is_served():  # It would go on writing to the file that was moved.
        raise InputError("The database is damaged, so stop the server before you restore.")
    folder = _dated("damaged").with_suffix("")
    folder.mkdir(parents=True)
    for part in sorted(file.parent.glob(f"{file.name}*"), reverse=True):  # The journals first.
        shutil.move(part, folder)
    return folder


def _is_sound_copy(copy: Path) -> bool:
    """Copying builds the structure anew, so damage to that may show only in the original."""
    if connection.vendor == "sqlite" and not _is_sound(settings.HOSTING.sqlite_file):
        return False
    with closing(sqlite3.connect(copy)) as file:
        return not any(
            file.execute(f"SELECT 1 FROM {table} WHERE NOT json_valid({column})").fetchone()
            for table, column in _DOCUMENTS.items()
        )


def _is_sound(path: Path) -> bool:
    """Whether a file has the whole structure of a SQLite database."""
    with closing(sqlite3.connect(path)) as file:
        try:
            return bool(file.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorname", "").startswith(_NOT_DAMAGE):
                raise DatabaseError(error) from None
            return False


@contextmanager
def _writers_held() -> Iterator[None]:
    """A transaction during which no command is committed. SQLite's all begin so."""
    with transaction.atomic():
        if connection.vendor != "sqlite":
            change("LOCK TABLE web_campaign IN EXCLUSIVE MODE")  # Every command writes it first.
        yield


def _back_up_aside(path: Path) -> Path:
    """Back up on another thread's connection, as it cannot be done within a transaction."""
    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(back_up, path).result()
        finally:
            thread.submit(connections.close_all)


def _executor(database: BaseDatabaseWrapper, name: str) -> MigrationExecutor:
    executor = MigrationExecutor(database)
    if set(executor.loader.applied_migrations) - set(executor.loader.graph.nodes):
        raise InputError(f"{name} is from a newer Flowerpoint. Upgrade Flowerpoint to open it.")
    return executor


def _checked(backup: BaseDatabaseWrapper, name: str) -> MigrationExecutor:
    """Refuse a file that is not a whole backup of this version or an earlier one."""
    if _is_sound(backup.settings_dict["NAME"]):
        executor = _executor(backup, name)
        if executor.loader.applied_migrations:
            return executor
    raise InputError(f"{name} is not a Flowerpoint backup, or is damaged.")


def _copy_to_file(path: Path) -> None:
    """Copy PostgreSQL into a SQLite file with the same version of the schema."""
    applied = sorted(MigrationExecutor(connection).loader.applied_migrations)
    with _opened(path) as file:
        state = MigrationExecutor(file).migrate(applied[-1:])
        with transaction.atomic(), transaction.atomic(file.alias), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            _copy(state.apps.get_models(), connection.alias, file.alias)


def _copy(models: list[Any], source: str, target: str) -> None:
    for model in models:
        rows = model.objects.using(source).iterator(_ROWS_PER_BATCH)
        while batch := list(islice(rows, _ROWS_PER_BATCH)):
            model.objects.using(target).bulk_create(batch)


@contextmanager
def _opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A SQLite file as a second database of Django's."""
    options = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": {}}
    alias = path.parent.name
    file = connections[alias] = DatabaseWrapper(connection.settings_dict | options, alias)
    try:
        yield file
    finally:
        file.close()
        del connections[alias]


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    """A file's name in a folder that is then removed, unless Windows still holds it open."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(
            prefix=backup_files.UNFINISHED, dir=folder, ignore_cleanup_errors=True
        ) as scratch:
            yield Path(scratch) / "draft.sqlite3"
    except OSError as error:
        where = folder if is_disk_full(error) else error.filename or folder
        raise InputError(f"{where}: {error.strerror}.") from None


@contextmanager
def _alone() -> Iterator[None]:
    """A lock, so that of several processes that start together on PostgreSQL one migrates."""
    if connection.vendor == "sqlite":
        yield
        return
    # The lock of a transaction, as behind PgBouncer nothing else keeps to one connection.
    with closing(connections.create_connection(connection.alias)) as holder:
        holder.set_autocommit(False)
        with holder.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = 0")
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            holder.rollback()


def _dated(label: str) -> Path:
    return backup_files.dated(settings.HOSTING, label)
