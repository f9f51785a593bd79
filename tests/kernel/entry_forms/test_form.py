"""Forms made from the packs' models."""

from typing import Literal

import pytest

from flowerpoint.games import GAMES, open_game
from flowerpoint.kernel.entry_forms.form import EntryForm
from flowerpoint.kernel.entry_forms.shapes import BLANK, Either, Many, Record, record_of
from flowerpoint.kernel.errors import InputError, LimitError
from flowerpoint.kernel.models import Count, validate
from flowerpoint.kernel.packs import read_pack
from tests.support.random_play.openings import pack

BOOKS = [(info.id, edition) for info in GAMES for edition in info.editions]


def form_of(game, kind):
    return EntryForm(GAMES[game.id].wording, game.library, game.library.kinds[kind])


def badge(**typed):
    return form_of(open_game("paper-story"), "badges").fill({"name": "B"} | typed)


@pytest.mark.parametrize(("name", "edition"), BOOKS)
def test_every_entry_survives_a_trip_through_its_form(name, edition):
    """What comes back is every control as it was drawn, and not only what the entry set."""
    game = open_game(name, edition)
    for kind, model in game.library.kinds.items():
        form = form_of(game, kind)
        for entry in game.library.of(model):
            typed = form.typed(entry)
            drawn = form.fill(typed).control.walk()
            shown = {c.name: c.text for c in drawn if c.kind not in ("record", "sentence")}
            saved = form.fill(typed | shown).with_summary
            assert validate(model, saved | {"id": entry.id}, kind) == entry


@pytest.mark.parametrize("name", [info.id for info in GAMES])
def test_homebrew_survives_it_too(name):
    plain, game = open_game(name), open_game(name, "", [read_pack(pack(name), "pack")])
    for kind, model in game.library.kinds.items():
        for entry in game.library.of(model):
            if entry != plain.library.of(model).find(entry.id):
                written = form_of(game, kind).written(entry)
                assert validate(model, written | {"id": entry.id}, kind) == entry


def records_in(shape, found):
    if isinstance(shape, Record) and shape not in found:
        found.add(shape)
        inner = [slot.shape for slot in shape.slots.values()]
    else:
        inner = [each.shape for each in shape.choices.values()] if isinstance(shape, Either) else []
    for each in [shape.item] if isinstance(shape, Many) else inner:
        records_in(each, found)
    return found


@pytest.mark.parametrize("name", [info.id for info in GAMES])
def test_the_wording_names_only_fields_that_exist(name):
    game, records = open_game(name), set()
    for model in game.library.kinds.values():
        records_in(record_of(GAMES[game.id].wording, model), records)
    known = set()
    for record in (each for each in records if each.model):
        assert {*BLANK.findall(record.sentence), *record.usual} <= record.slots.keys()
        classes = [each.__name__ for each in record.model.__mro__]
        known |= {*classes, *record.slots, *(f"{c}.{f}" for c in classes for f in record.slots)}
    words = GAMES[game.id].wording
    tables = (
        words.usual,
        words.labels,
        words.sentences,
        words.menus,
        words.suggestions,
        words.told,
    )
    assert {key for table in tables for key in table} - known == set()
    assert words.kinds.keys() <= game.library.kinds.keys()


def test_a_new_field_needs_no_work_on_the_form():
    game = open_game("paper-story")

    class Medal(game.library.kinds["badges"]):
        max_shine: Count | None = None
        metal: Literal["tin", "gold"] = "tin"

    filled = EntryForm(GAMES[game.id].wording, game.library, Medal).fill(
        {"max_shine": "3", "metal": "gold"}
    )
    assert filled.entry == {"name": "", "max_shine": 3, "metal": "gold"}
    assert [each.label for each in filled.control.more][-2:] == ["Max shine", "Metal"]


def test_rules_read_as_sentences_in_the_order_of_their_keys():
    filled = badge(**{
        "rules": "b a", "rules.gone": "Allow",
        "rules.a": "Restore", "rules.a.Restore.when": "dodges", "rules.a.Restore.restore": "fp",
        "rules.b": "Modify", "rules.b.Modify.modify.0": "attack", "rules.b.Modify.by.int": "−2",
        "rules.b.Modify.if": "terrain", "rules.b.Modify.if.terrain.0": "rain",
    })  # fmt: skip
    assert filled.with_summary == {
        "name": "B",
        "summary": "Change Attack by -2, if they are in the Terrain Rain. "
        "When they Dodge, restore 1 FP to them.",
        "rules": [
            {"if": {"terrain": ["rain"]}, "modify": ["attack"], "by": -2},
            {"when": "dodges", "restore": "fp", "amount": 1},
        ],
    }


def test_a_summary_that_was_written_for_its_author_follows_the_rules():
    form = form_of(open_game("paper-story"), "badges")
    saved = badge(rules="0", **{"rules.0": "Modify"}).with_summary
    typed = form.typed(validate(form.kind, saved | {"id": "b"}, "b"))
    assert form.fill(typed | {"rules.0.Modify.by.int": "3"}).summary == "Change Heart by 3."
    assert "summary" not in typed


def test_it_follows_them_too_when_saving_respells_a_word():
    form = form_of(open_game("smrpg"), "badges")
    typed = {"name": "B", "effects": "0", "effects.0": "immune", "effects.0.immune.0": "Stat DOWN"}
    saved = form.fill(typed).with_summary
    assert saved["summary"].startswith("Be immune")
    assert "summary" not in form.typed(validate(form.kind, saved | {"id": "b"}, "b"))


def test_a_copy_of_a_built_in_trait_does_what_that_does():
    game = open_game("paper-story")
    form = form_of(game, "traits")
    copy = form.fill(form.copied(game.library.of(form.kind)["Strong"])).entry
    assert (copy["name"], copy["effect"]) == ("My Strong", "strong")


def test_a_key_that_is_typed_twice_is_refused_and_not_dropped():
    typed = {"name": "E", "items": "0 1", "items.0.0": "Mushroom", "items.1.0": "Mushroom"}
    with pytest.raises(InputError, match=r"Items: .Mushroom. is given twice"):
        _ = form_of(open_game("smrpg"), "enemies").fill(typed).with_summary


def test_a_form_is_limited_in_size_and_depth():
    with pytest.raises(LimitError, match="controls in a form"):
        badge(rules=" ".join(map(str, range(2000))))
    deep = {"rules.0.Modify.if" + ".not" * depth: "not" for depth in range(99)}
    with pytest.raises(LimitError, match="levels of nesting"):
        badge(rules="0", **{"rules.0": "Modify"}, **deep)


def test_a_copy_keeps_the_books_words_only_while_they_are_true():
    form = form_of(open_game("smrpg"), "items")
    mushroom = form.library.of(form.kind)["Mushroom"]
    changes = {"price": "1"}, {"heal.int": "8"}, {"heal.int": "8", "summary": "Tasty."}
    said = [form.fill(form.copied(mushroom) | each).with_summary["summary"] for each in changes]
    assert said == [mushroom.summary, "Target: An ally. Restores 8 HP.", "Tasty."]


def test_a_run_of_notes_is_introduced_once():
    notes = {"rules.a": "Note", "rules.a.Note.note": "Hops", "rules.b": "Note"}
    filled = badge(rules="a b", **notes, **{"rules.b.Note.note": "Croaks"})
    assert filled.summary == "When a fight starts, tell the GM: Hops. Croaks."


def test_an_enemys_note_for_the_gm_is_not_written_into_what_a_tattle_tells():
    typed = {"name": "E", "effects": "0", "effects.0": "gm", "effects.0.gm": "It is the mayor"}
    saved = form_of(open_game("smrpg"), "enemies").fill(typed).with_summary
    assert saved == {"name": "E", "effects": [{"gm": "It is the mayor"}]}
