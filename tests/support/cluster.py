"""Throwaway PostgreSQL, PgBouncer and Redis servers on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from tests.support.programs import give_up


def program(name):
    """Skips the test where a server is not installed, except in CI."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = (
        str(debian[-1]) if debian else shutil.which(name) or shutil.which(name, path="/usr/sbin")
    )
    if found is None:
        give_up(f"{name} is not installed, so several processes cannot be tested")
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def _unprivileged():
    """A folder, and how to run a program in it. PostgreSQL and PgBouncer will not run as root."""
    user = {"user": "nobody"} if hasattr(os, "geteuid") and os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, "nobody")
        yield Path(folder), {"cwd": folder, "stdout": subprocess.DEVNULL, **user}


@contextmanager
def postgresql():
    """Yields its `url` and `port`, and functions that `stop` and `start` it."""
    initdb, pg_ctl, port = program("initdb"), program("pg_ctl"), free_port()
    where = f"-c listen_addresses=127.0.0.1 -c unix_socket_directories= -p {port}"
    with _unprivileged() as (_, options):

        def run(*command):
            subprocess.run([*command, "-D", "data"], check=True, **options)

        server = SimpleNamespace(
            url=f"postgresql://test@127.0.0.1:{port}/postgres",
            port=port,
            start=lambda: run(pg_ctl, "start", "--wait", "--log=log", "-o", where),
            stop=lambda: run(pg_ctl, "stop", "--mode=immediate"),
        )
        run(initdb, "--no-sync", "--auth=trust", "--username=test", "--encoding=UTF8", "--locale=C")
        server.start()
        try:
            yield server
        finally:
            server.stop()


@contextmanager
def pgbouncer(database, name):
    """Pools by transaction, in front of one of a `postgresql`'s databases. Yields its URL."""
    port = free_port()
    with _unprivileged() as (folder, options):
        (folder / "pool.ini").write_text(
            f"[databases]\n{name} = host=127.0.0.1 port={database.port} user=test\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n",
            encoding="utf-8",
        )
        process = subprocess.Popen([program("pgbouncer"), "--quiet", "pool.ini"], **options)
        try:
            yield f"postgresql://test@127.0.0.1:{port}/{name}"
        finally:
            process.kill()
            process.wait()


class Redis:
    def __init__(self):
        self._program = program("redis-server")
        self._port = free_port()
        self.url = f"redis://127.0.0.1:{self._port}"

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()

    def start(self):
        command = [self._program, "--bind", "127.0.0.1", "--port", str(self._port), "--save", ""]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        return self

    def kill(self):
        self._process.kill()
        self._process.wait()

    def wait_for_listeners(self, count):
        import redis

        deadline = time.monotonic() + 30
        with redis.Redis.from_url(self.url) as client:
            while time.monotonic() < deadline:
                try:
                    if client.pubsub_numsub("flowerpoint")[0][1] == count:
                        return
                except redis.ConnectionError:
                    pass
                time.sleep(0.05)
        raise AssertionError(f"{count} processes never listened")

    @contextmanager
    def notices(self):
        """Yields a function that waits for the next notice that any process publishes."""
        import redis

        with redis.Redis.from_url(self.url) as client, client.pubsub() as channel:
            channel.subscribe("flowerpoint")
            channel.get_message(timeout=10)
            yield lambda: channel.get_message(timeout=10)["data"].decode()
