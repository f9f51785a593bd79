import pytest

from flowerpoint.kernel.decisions import Allocate, Bin, Choice, EnterDice, Pick
from flowerpoint.kernel.errors import InputError, LimitError, RefusedError
from flowerpoint.kernel.forms import Field, Option

MOVES = Pick(
    "kelly",
    "turn",
    "Your move",
    (
        Option("bonk", "Head Bonk"),
        Option("spin", "Spin", unavailable="Needs 3 FP.", forceable=True),
        Option("grade", "Set the Grade", gm_only=True, fields=(Field("to", "Grade", "number"),)),
    ),
    "bonk",
    (Field("lucky", "Lucky", "tick"),),
)
SNACKS = (Option("tea", "Tea"), Option("cake", "Cake"))


def test_an_empty_answer_is_the_default():
    assert MOVES.read({}, gm=False) == Choice("bonk", {})


def test_an_option_matches_by_its_label_in_any_case():
    raw = {"option": "head-BONK", "values": {"lucky": "on"}}
    assert MOVES.read(raw, gm=False) == Choice("bonk", {"lucky": True})


def test_only_the_gm_may_force_an_unavailable_option():
    with pytest.raises(RefusedError, match="Needs 3 FP"):
        MOVES.read({"option": "spin"}, gm=False)
    assert MOVES.read({"option": "spin"}, gm=True).option == "spin"


def test_a_player_is_not_told_of_the_gms_options():
    with pytest.raises(InputError) as refusal:
        MOVES.read({"option": "grade"}, gm=False)
    assert "Set the Grade" not in str(refusal.value)


def test_an_allocation_cannot_overspend():
    blocks = Allocate("kelly", "guard", "Divide", 2, (Bin("a", "A", 2), Bin("b", "B", 2)), {"a": 2})
    assert blocks.read({}, gm=False) == {"a": 2, "b": 0}
    with pytest.raises(InputError, match="only 2"):
        blocks.read({"amounts": {"a": 2, "b": 1}}, gm=False)


@pytest.mark.parametrize("typed", ["5,3,2", "5 3 2", "532", " 5; 3; 2 ", [5, 3, 2]])
def test_faces_read_as_people_type_them(typed):
    assert EnterDice("kelly", "dice", "Roll", 3).read({"faces": typed}, gm=False) == [5, 3, 2]


@pytest.mark.parametrize(("typed", "cause"), [("5,3", "3 faces"), ("5,3,7", "1 to 6")])
def test_wrong_faces_name_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        EnterDice("kelly", "dice", "Roll", 3).read({"faces": typed}, gm=False)


@pytest.mark.parametrize(
    ("field", "raw", "value"),
    [
        (Field("n", "N", "number"), " −1,200 ", -1200),
        (Field("n", "N", "number", 7), "", 7),
        (Field("t", "T", "text"), " a\x1b\n b ", "a b"),
        (Field("m", "M", "many", options=SNACKS), ["Tea", "tea", ""], ["tea"]),
        (Field("c", "C", "counts", options=SNACKS), {"tea": "2", "cake": 0}, {"tea": 2}),
    ],
)
def test_fields_read_form_text(field, raw, value):
    assert field.read(raw) == value


def test_a_player_cannot_fill_in_a_gms_field():
    assert Field("cost", "Cost", "number", 3, gm_only=True).read(0, gm=False) == 3


def test_long_text_is_refused_with_the_limit():
    with pytest.raises(LimitError, match="2,000 characters"):
        Field("t", "T", "text").read("x" * 2001)
