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

from tests.support.interface import offered
from tests.support.tables import EXAMPLES

MANUAL = (Path(__file__).parents[2] / "docs" / "http-api.md").read_text(encoding="utf-8")
RELEASES = sorted((Path(__file__).parents[1] / "fixtures" / "interface").iterdir())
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


@pytest.mark.parametrize("release", RELEASES, ids=lambda file: file.stem)
def test_every_function_flag_and_route_of_a_release_is_still_offered(openapi, release):
    assert set(release.read_text(encoding="utf-8").splitlines()) <= set(offered(openapi))


def test_the_manual_names_every_route(openapi):
    routes = {
        f"{method.upper()} {path.removeprefix('/api/v1')}"
        for path, methods in openapi["paths"].items()
        for method in methods
    }
    assert routes == set(re.findall(r"^\| `((?:GET|POST) \S+)`", MANUAL, re.MULTILINE))


def test_the_manual_gives_the_fields_of_every_command_that_is_not_internal(openapi):
    def words(text):
        return set(re.findall(r"[\w-]+", text))

    section = MANUAL.partition("## Commands")[2].partition("| Kind |")[0]
    rows = re.findall(r"^\| (`.*?) \|(.*?)(\(.*?\) )?\|", section, re.MULTILINE)
    stated = {
        type: (words(required), words(optional))
        for types, required, optional in rows
        for type in words(types)
    }
    schemas = openapi["components"]["schemas"]
    references = schemas["Submission"]["properties"]["command"]["discriminator"]["mapping"]
    public = {}
    for type, reference in references.items():
        schema = schemas[reference.rpartition("/")[2]]
        required = set(schema.get("required", ()))
        if not schema["description"].startswith("Internal."):
            public[type] = (required, set(schema["properties"]) - required - {"type"})
    assert stated == public


def test_every_field_that_the_manual_promises_is_in_the_replies(server):
    gm = server.create(example="bridge-brawl")
    gm.send("write-note", text="A note")
    view, (*_, line) = gm.view(), gm.log()
    hero, group = view["characters"][0], view["scene"]["groups"][0]
    edit = next(a for a in gm.get("/actions", fighter=hero["id"]) if a["id"] == "edit")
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
        "A character's own route": gm.get(f"/characters/{hero['id']}"),
        "A character": hero,
        "A control": view["controls"][hero["id"]],
        "A note": view["notes"][0],
        "A task": view["fights"][0],
        "A sheet": gm.get(f"/sheets/{hero['id']}"),
        "The rules": gm.get("/rules"),
        "A line": line,
        "An event": line["event"],
    }
    promised = re.findall(r"^\| (.+) \| (`.+`) \|$", MANUAL.partition("What is public\n")[2], re.M)
    assert len(promised) == len(replies)
    for name, fields in promised:
        reply = next(reply for start, reply in replies.items() if name.startswith(start))
        assert set(re.findall(r"\w+", fields)) <= set(reply), name


@pytest.mark.parametrize(("path", "status"), [("/nowhere", 404), ("/commands", 405)])
def test_a_wrong_route_is_an_error_like_any_other(server, path, status):
    reply = server.create(**NEW).request("GET", path)
    assert (reply.status_code, list(reply.json())) == (status, ["error"])


@pytest.mark.parametrize("new", [{}, NEW | {"example": "jungle-ambush"}])
def test_a_new_table_needs_a_game_or_an_example_and_not_both(server, new):
    reply = server.http.post(f"{server.url}/api/v1/tables", json=new)
    assert reply.json() == {"error": "Give either a game or an example."}


def test_a_bad_query_names_its_parameter(server):
    reply = server.create(**NEW).request("GET", "/log?limit=1001")
    assert reply.json()["error"].startswith("limit: ")


def test_a_reply_carries_a_token_only_when_it_is_new(server):
    gm = server.create(**NEW)
    assert gm.send("renew-link", seat="tv")["token"] == ""
    assert gm.send("renew-link", seat="gm")["token"] not in ("", gm.token)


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
            known = {"table": gm.table, "fighter": hero, "character": hero, "digest": "0" * 64}
            case.path_parameters = {name: known[name] for name in case.path_parameters or ()}
            headers = {"Authorization": f"Bearer {gm.token}"}
            case.call_and_validate(server.url, headers=headers, checks=CHECKS, timeout=20)

        fuzz(gm=gm, hero=hero)
