"""The Techniques that the rulebooks print, with their prices and tables."""

import pytest

from flowerpoint.kernel.errors import InputError
from flowerpoint.paper_story.checks.grades import read_grade
from flowerpoint.paper_story.editions import open_rulebook
from flowerpoint.paper_story.techniques.design import appraise
from flowerpoint.paper_story.techniques.owner import Owner, owner_of
from flowerpoint.paper_story.techniques.vocabulary import vocabulary
from tests.support.shared import shared_cases

CASES = [*shared_cases("techniques-1.6.1.jsonl"), *shared_cases("techniques-1.6.2.jsonl")]


def appraised(row, line, limit):
    book = open_rulebook(row["edition"])
    species = owner_of(book, row["species"] or "")
    owner = Owner(row["level"], row["power"], species.defaults, None, limit, limit is None)
    return appraise(book, line, owner, default=row["tech_defaults"].get("custom_set"))


def printed_strikes(table):
    return {
        read_grade(grade): row.get("strike_damages") or [row["damage_per_strike"]] * row["strikes"]
        for grade, row in table["rows"].items()
    }


def with_prose(row):
    """The line, with what the book says only in its tables: the split, and where Unwieldy falls."""
    line, table = row["traits"], row.get("primary")
    longest = max(printed_strikes(table).values(), key=len, default=[]) if table else []
    if len(longest) > 1:
        line = f"Multi-Strike ({', '.join(map(str, longest))}), {line}"
    if (
        "Unwieldy x2" in line
        and table
        and min(printed_strikes(table), default=9) == (2 if "Commitment" in line else 1)
    ):
        line = line.replace("Unwieldy x2", "Unwieldy (Primary, Secondary)")
    return line


@pytest.mark.parametrize("row", CASES)
def test_a_published_technique_has_its_price_and_tables(row):
    if row["rules_fp"] is None:
        with pytest.raises(InputError, match="no trait called"):
            appraised(row, row["traits"], None)
        return
    price = appraised(row, row["traits"], row["negative_limit"]).price
    assert (price.total if row.get("fp_is_modifier") else price.fp) == row["rules_fp"]
    assert price.total == row["rules_fp_unclamped"]
    if "rules_fp_level1" in row:
        assert appraised(row, row["traits"], 1).fp == row["rules_fp_level1"]

    design = appraised(row, with_prose(row), row["negative_limit"])
    assert design.problems == ()
    if row["table_agrees"]:
        check, table = design.ladder.primary, printed_strikes(row["primary"])
        assert {grade: list(check.at(grade).strikes) for grade in table} == table
        assert check.floor == min(table)
        assert check.top in (None, max(table))
        assert row["primary"]["skill"].lower() in check.skills
    if row.get("secondary_agrees"):
        assert_secondary(design, row["secondary"])


def assert_secondary(design, table):
    check = (*design.ladder.after, design.ladder)[0].secondary
    assert table["skill"].lower() in check.skills
    assert (check.floor, check.top) == (
        min(map(read_grade, table["rows"])),
        max(map(read_grade, table["rows"])),
    )
    for grade, printed in table["rows"].items():
        status = vocabulary(design.book)[printed["status"].partition(" (")[0]].status
        landed = [(e.subject or "stunned", e.level, e.turns) for e in check.at(read_grade(grade))]
        assert (status, printed["level"], printed["turns"]) in landed
