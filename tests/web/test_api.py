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
