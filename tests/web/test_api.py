"""The API keeps to its schema and its manual, whatever it is sent."""

import re
from itertools import cycle
from pathlib import Path

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support.tables import EXAMPLES

MANUAL = (Path(__file__).parents[2] / "docs" / "http-api.md").read_text(encoding="utf-8")
NEW = {"game": "smrpg"}
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


@pytest.fixture(scope="module")
def openapi(server):
    return server.http.get(f"{server.url}/api/v1/openapi.json").json()


def test_the_manuals_example_runs(server, capsys):
    example = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    exec(example.replace("http://127.0.0.1:8642", server.url), {})
    assert "Pat takes a seat." in capsys.readouterr().out


def test_the_manual_names_every_route_and_command(openapi):
    routes = {
        f"{method.upper()} {path.removeprefix('/api/v1')}"
        for path, methods in openapi["paths"].items()
        for method in methods
    }
    assert routes == set(re.findall(r"^\| `((?:GET|POST) \S+)`", MANUAL, re.MULTILINE))
    command = openapi["components"]["schemas"]["Submission"]["properties"]["command"]
    assert [type for type in command["discriminator"]["mapping"] if f"`{type}`" not in MANUAL] == []


def test_every_field_that_the_manual_promises_is_in_the_replies(server):
    gm = server.create(example="bridge-brawl")
    gm.send("write-note", text="A note")
    view, (*_, line) = gm.view(), gm.log()
    hero, group = view["characters"][0], view["scene"]["groups"][0]
    edit = next(a for a in gm.get("/actions", fighter=hero["id"]) if a["id"] == "edit")
    builder = gm.get(f"/characters/{hero['id']}")
    gm.send("act", action="end-fight")
    replies = {
        "A game": server.http.get(f"{server.url}/api/v1/games").json()[0],
        "A new table": server.http.post(f"{server.url}/api/v1/tables", json=NEW).json(),
        "A view": view,
        "A seat": view["you"],
        "A scene": view["scene"],
        "A group": group,
        "A figure": group["figures"][0],
        "A gauge": gm.get(f"/sheets/{hero['id']}")["gauges"][0],
        "An outcome": gm.view()["outcome"],
        "A question": view["questions"][0],
        "A decision": view["questions"][0]["decision"],
        "An option": edit,
        "A field": edit["fields"][0],
        "Somebody": view["waiting"][0],
        "A character's builder": builder,
        "A character": hero,
        "A control": view["controls"][hero["id"]],
        "A note": view["notes"][0],
        "A task": builder["steps"][0],
        "A sheet": gm.get(f"/sheets/{hero['id']}"),
        "The rules": gm.get("/rules"),
        "A line": line,
        "An event": line["event"],
    }
    promised = re.findall(r"^\| (.+) \| (`.+`) \|$", MANUAL.partition("is promised\n")[2], re.M)
    assert len(promised) == len(replies)
    for name, fields in promised:
        reply = next(reply for start, reply in replies.items() if name.startswith(start))
        assert set(re.findall(r"\w+", fields)) <= set(reply), name


@pytest.mark.parametrize(("path", "status"), [("/nowhere", 404), ("/commands", 405)])
def test_a_wrong_route_is_an_error_like_any_other(server, path, status):
    reply = server.create(**NEW).request("GET", path)
    assert (reply.status_code, list(reply.json())) == (status, ["error"])


def test_schemathesis_finds_no_error_and_no_reply_outside_the_schema(server, openapi):
    schema = schemathesis.openapi.from_dict(openapi)
    modes = list(schemathesis.GenerationMode)
    operations = (result.ok() for result in schema.get_all_operations())
    for operation, example in zip(operations, cycle(EXAMPLES)):
        gm = server.create(example=example)
        hero = gm.view()["characters"][0]["id"]
        cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in modes)
        many = operation.path.endswith("/commands")

        @settings(max_examples=60 if many else 5, suppress_health_check=list(HealthCheck))
        @given(case=cases)
        def fuzz(case, gm, hero):
            known = {"table": gm.table, "fighter": hero, "character": hero}
            case.path_parameters = {name: known[name] for name in case.path_parameters or ()}
            headers = {"Authorization": f"Bearer {gm.token}"}
            case.call_and_validate(server.url, headers=headers, checks=CHECKS, timeout=20)

        fuzz(gm=gm, hero=hero)
