"""Migrations and backups. A backup is one SQLite file, whichever database it was taken from."""

import errno
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from flowerpoint.kernel.errors import InputError
from flowerpoint.web import store
from flowerpoint.web.models import Campaign

_MIGRATION_LOCK = 0x666C6F77
_BATCH = 500


@store.guarded()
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


@store.guarded()
def back_up(path: Path | None = None) -> Path:
    """Copy the database as it is at one moment. The server may be running."""
    path = path or _dated("backup")
    if path.exists():
        raise InputError(f"{path} already exists. Give a new file's name.")
    with _scratch(path.parent) as draft:
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
        else:
            _copy_to_file(draft)
        with suppress(OSError):  # A memory stick may have no permissions.
            draft.chmod(0o600)
        draft.replace(path)
    return path


@store.guarded()
def restore(path: Path) -> tuple[int, Path]:
    """Replace every table with a backup's. Returns how many, and where the old ones were saved."""
    with _scratch(settings.HOSTING.data) as draft:
        shutil.copyfile(path, draft)
        with suppress(FileNotFoundError):  # A killed server's newest commands lie beside its file.
            shutil.copyfile(f"{path}-wal", f"{draft}-wal")
        with _opened(draft) as backup:
            executor = _checked(backup, path)
            state = executor.migrate(executor.loader.graph.leaf_nodes())
            saved = back_up(_dated("before-restore"))
            with transaction.atomic():
                Campaign.objects.all().delete()
                _copy(state.apps.get_models(), backup.alias, connection.alias)
    return Campaign.objects.count(), saved


def _executor(database: BaseDatabaseWrapper, name: str) -> MigrationExecutor:
    executor = MigrationExecutor(database)
    if set(executor.loader.applied_migrations) - set(executor.loader.graph.nodes):
        raise InputError(f"{name} is from a newer Flowerpoint. Upgrade Flowerpoint to open it.")
    return executor


def _checked(backup: BaseDatabaseWrapper, path: Path) -> MigrationExecutor:
    try:
        with backup.cursor() as cursor:
            cursor.execute("PRAGMA quick_check")
            whole = cursor.fetchone() == ("ok",)
        executor = _executor(backup, str(path))
    except DatabaseError:
        whole = False
    if not whole or not executor.loader.applied_migrations:
        raise InputError(f"{path} is not a Flowerpoint backup, or is damaged.")
    return executor


def _copy_to_file(path: Path) -> None:
    applied = sorted(MigrationExecutor(connection).loader.applied_migrations)
    with _opened(path) as file:
        state = MigrationExecutor(file).migrate(applied[-1:])
        with transaction.atomic(), transaction.atomic(file.alias), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            _copy(state.apps.get_models(), connection.alias, file.alias)


def _copy(models: list[Any], source: str, target: str) -> None:
    for model in models:
        rows = model.objects.using(source).iterator(_BATCH)
        while batch := list(islice(rows, _BATCH)):
            model.objects.using(target).bulk_create(batch)


@contextmanager
def _opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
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
        with tempfile.TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as scratch:
            yield Path(scratch) / "draft.sqlite3"
    except OSError as error:
        where = folder if error.errno == errno.ENOSPC else error.filename or folder
        raise InputError(f"{where}: {error.strerror}.") from None


@contextmanager
def _alone() -> Iterator[None]:
    """Of several processes that start together on PostgreSQL, one migrates and the rest wait."""
    if connection.vendor == "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])


def _dated(label: str) -> Path:
    moment = datetime.now(UTC).strftime("%Y-%m-%d-%H%M%S-%f")[:-3]
    folder: Path = settings.HOSTING.data / "backups"
    return folder / f"{moment}-{label}.sqlite3"
