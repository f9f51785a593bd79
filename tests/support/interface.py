"""Lists all that programs may rely on, one offer a line: `python -m tests.support.interface FILE`.

Give each release a new file under tests/fixtures/interface. Never rewrite a released one: every
later version must still offer each of its lines.
"""

import dataclasses
import inspect
import sys
import tempfile
from pathlib import Path

import typer.main

import flowerpoint
from flowerpoint.cli.main import app
from tests.support.server import Server


def offered(openapi):
    return [*_python(), *_commands(typer.main.get_command(app), "flowerpoint"), *_http(openapi)]


def _python():
    for name in flowerpoint.__all__:
        thing = getattr(flowerpoint, name)
        if dataclasses.is_dataclass(thing):
            yield from (f"{name}.{field}" for field in dir(thing) if not field.startswith("_"))
        elif inspect.isclass(thing):
            bases = (base.__name__ for base in thing.__mro__[1:-2])
            yield from (f"{name} extends {base}" for base in bases)
        else:
            yield from (f"{name}: {argument}" for argument in _arguments(thing))


def _arguments(function):
    for place, argument in enumerate(inspect.signature(function).parameters.values(), 1):
        where = "keyword" if argument.kind is argument.KEYWORD_ONLY else f"argument {place}"
        default = "" if argument.default is argument.empty else f"={argument.default!r}"
        yield f"{where} {argument.name}{default}"


def _commands(command, typed):
    yield typed
    arguments = [param for param in command.params if param.param_type_name == "argument"]
    yield from (f"{typed}: argument {n} {param.name}" for n, param in enumerate(arguments, 1))
    for param in command.params:
        if param not in arguments:
            yield from (f"{typed} {flag}" for flag in (*param.opts, *param.secondary_opts))
    for name, below in getattr(command, "commands", {}).items():
        yield from _commands(below, f"{typed} {name}")


def _http(openapi):
    for path, methods in openapi["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            yield route
            queries = (p["name"] for p in operation["parameters"] if p["in"] == "query")
            yield from (f"{route}?{name}" for name in queries)
    schemas = openapi["components"]["schemas"]
    yield from (f"new table: {field}" for field in schemas["NewTable"]["properties"])
    commands = schemas["Submission"]["properties"]["command"]["discriminator"]["mapping"]
    for kind, reference in commands.items():
        command = schemas[reference.rpartition("/")[2]]
        if not command["description"].startswith("Internal."):
            yield f"command {kind}"
            yield from (f"command {kind}: {f}" for f in command["properties"] if f != "type")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        schema = server.http.get(f"{server.url}/api/v1/openapi.json").json()
    Path(sys.argv[1]).write_text("\n".join(offered(schema)) + "\n", encoding="utf-8")
