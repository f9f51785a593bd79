"""Every ruling that a game's source cites is defined in that game's manual."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def text_of(files):
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


@pytest.mark.parametrize(
    ("game", "manual", "ruling"),
    [
        ("paper_story", "paper-story*.md", r"\b[A-Z]\d{1,2}\b"),
        ("smrpg", "super-mario-rpg-rulings.md", r"\b[A-Z]{2}-(?:\d+|[A-Z]{3,})\b"),
    ],
)
def test_every_ruling_cited_is_defined(game, manual, ruling):
    source = (ROOT / "src" / "flowerpoint" / game).rglob("*")
    cited = re.findall(ruling, text_of(f for f in source if f.suffix in (".py", ".toml")))
    # A definition is a table's row or a list's item that begins with the ruling's id.
    heads = re.findall(r"^(?:\|[^|]*|- [^:\n]*:)", text_of((ROOT / "docs").glob(manual)), re.M)
    assert len(set(cited)) > 40
    assert set(cited) - set(re.findall(ruling, " ".join(heads))) == set()
