"""Runs the `flowerpoint` command in this process."""

import io
import json
import shlex
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

from flowerpoint.cli.main import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def flowerpoint(line, *more, typed=""):
    out, err = io.StringIO(), io.StringIO()
    status = 0
    with redirect_stdout(out), redirect_stderr(err), mock.patch("sys.stdin", io.StringIO(typed)):
        try:
            main([*shlex.split(line), *map(str, more)])
        except SystemExit as exit:
            status = exit.code
    return Ran(status, out.getvalue(), err.getvalue())
