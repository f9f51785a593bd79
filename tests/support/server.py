"""A real server process on a free loopback port, and a client for its API."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

FLOWERPOINT = [sys.executable, "-c", "from flowerpoint.cli.main import main; main()"]
_START_SECONDS = 90


def environment(**variables):
    """Without the developer's own Flowerpoint settings. `rate=1` sets FLOWERPOINT_RATE."""
    kept = {name: v for name, v in os.environ.items() if not name.startswith("FLOWERPOINT_")}
    kept.pop("PYTHONDONTWRITEBYTECODE", None)  # Or every process would compile the package anew.
    return kept | {f"FLOWERPOINT_{name.upper()}": str(v) for name, v in variables.items()}


class Server:
    """`with Server(folder) as server:`. Keywords become FLOWERPOINT_ variables."""

    def __init__(self, data, *arguments, program=FLOWERPOINT, **variables):
        self.data = Path(data)
        self.data.mkdir(parents=True, exist_ok=True)
        self.port = 0
        self.process = None
        # Plain HTTP needs no certificates, and loading them is slow.
        self.http = httpx.Client(trust_env=False, timeout=30, verify=False)
        self._program = program
        self._arguments = arguments
        self._environment = environment(**{"rate": 1000} | variables)
        self._output = self.data / "output.txt"

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
        self.http.close()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """Again after `kill`, on the same port and data."""
        where = ["--data", str(self.data), "--port", str(self.port), "--host", "127.0.0.1"]
        command = [*self._program, "serve", "--no-browser", *where, *self._arguments]
        seen = len(self.output())
        with self._output.open("ab") as output:
            self.process = subprocess.Popen(
                command, env=self._environment, stdout=output, stderr=output
            )
        deadline = time.monotonic() + _START_SECONDS
        while "Ctrl+C" not in (said := self.output()[seen:]):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.output()[seen:]}")
            time.sleep(0.02)
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)", said)[1])
        return self

    def kill(self):
        """At once, as a power cut would."""
        self.process.kill()
        self.process.wait()

    def output(self):
        return self._output.read_text("utf-8", "replace") if self._output.exists() else ""

    def run(self, *arguments):
        """Another `flowerpoint` command on this server's data."""
        command = [*FLOWERPOINT, *map(str, arguments), "--data", str(self.data)]
        return subprocess.run(command, env=self._environment, capture_output=True, text=True)

    def create(self, **table):
        """A new table, by `game=` or `example=`, as its GM."""
        return self.client(_json(self.http.post(f"{self.url}/api/v1/tables", json=table)))

    def client(self, ticket):
        return Client(self, ticket["table"], ticket["token"])


class Client:
    """One seat at one table."""

    def __init__(self, server, table, token):
        self.server = server
        self.table = table
        self.token = token

    @property
    def link(self):
        return f"{self.server.url}/enter#{self.token}"

    def request(self, method, path="", **options):
        url = f"{self.server.url}/api/v1/tables/{self.table}{path}"
        return self.server.http.request(method, url, headers=self._headers(), **options)

    def get(self, path="", **query):
        return _json(self.request("GET", path, params=query))

    def view(self):
        return self.get()

    def log(self, **query):
        return self.get("/log", **query)

    def links(self):
        return self.get("/links")

    def attempt(self, type, id="", **fields):
        """Send a command, and return the response whatever its status."""
        body = {"id": id, "command": {"type": type, **fields}}
        return self.request("POST", "/commands", json=body)

    def send(self, type, id="", **fields):
        return _json(self.attempt(type, id, **fields))

    def answer(self, id="", **answer):
        """This seat's first question. With nothing given, take its default."""
        return self.send("answer", id, question=self.view()["questions"][0]["id"], answer=answer)

    def seat(self, seat):
        """For the GM: a client of another seat, such as "tv" or "invitation"."""
        return Client(self.server, self.table, self.links()[seat].rpartition("#")[2])

    def join(self, name):
        """For the GM: a new player."""
        token = self.seat("invitation").send("join", name=name)["token"]
        return Client(self.server, self.table, token)

    def through(self, server):
        return Client(server, self.table, self.token)

    def socket(self, seen=0):
        url = f"ws://127.0.0.1:{self.server.port}/api/v1/tables/{self.table}/socket?seen={seen}"
        return connect(url, additional_headers=self._headers(), proxy=None, max_size=None)

    def _headers(self):
        return {"Authorization": f"Bearer {self.token}"}


def browser(server, token=""):
    """Keeps cookies and sends the CSRF token, as a page does. With a token, it takes that seat."""
    client = httpx.Client(base_url=server.url, trust_env=False, timeout=30, verify=False)
    client.headers["X-CSRFToken"] = client.get("/enter").cookies["flowerpoint-csrf"]
    if token:
        client.post("/enter", data={"token": token})
    return client


def frame(socket, timeout=20):
    """The next update that the API's socket is sent."""
    return json.loads(socket.recv(timeout))


def close_code(socket, timeout=20):
    """Read on until the server closes the socket."""
    try:
        while True:
            socket.recv(timeout)
    except ConnectionClosed as closed:
        return closed.rcvd.code


def _json(response):
    assert response.is_success, f"{response.status_code}: {response.text}"
    return response.json()
