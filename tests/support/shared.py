"""Reference cases that are other people's writing, and so are kept beside the project."""

import json
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[3] / "shared"


def shared_cases(name):
    """One pytest parameter for each row of a case file, or one skip where it is absent."""
    path = SHARED / "cases" / name
    if not path.exists():
        reason = f"../shared/cases/{name} quotes the rulebook, so it is not in the repository"
        return [pytest.param(None, marks=pytest.mark.skip(reason=reason))]
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    return [pytest.param(row, id=row["id"]) for row in rows]
