"""Writing one entry into a set of packs."""

from functools import partial

import pytest

from flowerpoint.games import GAMES, open_game
from flowerpoint.kernel.entry_forms.shelf import Shelf
from flowerpoint.kernel.errors import ConflictError, InputError
from flowerpoint.kernel.files import read_text, write_toml
from flowerpoint.kernel.packs import read_pack


def shelf(**packs):
    read = (read_pack({"game": "smrpg", "name": name} | doc, name) for name, doc in packs.items())
    return Shelf(partial(open_game, "smrpg", ""), GAMES["smrpg"].wording, tuple(read), "Mine")


def printed(kind, name):
    form = shelf().form(kind)
    return form.written(form.library.of(form.kind)[name])


def from_its_file(written):
    pack = read_pack(read_text(write_toml(written.pack.as_doc()), "mine.toml"), "mine.toml")
    return open_game("smrpg", "", [pack]).library.of(type(written.entry))[written.entry.id]


def test_the_name_of_one_in_the_book_overrides_only_what_differs():
    fields = printed("items", "Mushroom") | {"price": 99}
    del fields["basic"]
    written = shelf().write("items", fields)
    assert written.pack.tables == {"items": {"mushroom": {"basic": False, "price": 99}}}
    assert (written.replaces, from_its_file(written)) == ("Mushroom", written.entry)


def test_an_override_can_unset_a_field_and_deleting_it_brings_back_the_books():
    fields = printed("gear", "Hammer")
    del fields["pp"]
    written = shelf().write("gear", fields)
    assert (written.entry.pp, from_its_file(written)) == (None, written.entry)
    library = written.shelf.delete("gear", "hammer").shelf.game.library
    assert library.of(type(written.entry))["Hammer"].pp == 1


def test_an_entry_is_edited_in_its_own_pack_and_keeps_its_id():
    packs = shelf(A={"Badges": {"Pin": {"bp": 3}}}, B={"badges": {"pin": {"price": 5}}})
    written = packs.write("badges", {"name": "Brooch", "price": 5}, "pin")
    assert (written.pack.name, written.entry.id, written.entry.bp) == ("B", "pin", 1)
    assert [pack.name for pack in written.shelf.packs] == ["A", "B"]


@pytest.mark.parametrize(("name", "id"), [("PIN", ""), ("Pin", "clip"), ("Flower Power", "clip")])
def test_a_name_in_use_is_refused(name, id):
    with pytest.raises(InputError, match="already one called"):
        shelf(A={"badges": {"pin": {}, "clip": {}}}).write("badges", {"name": name}, id)


def test_two_edits_are_merged_by_field_and_a_clash_is_asked_about():
    now, saw = shelf(A={"badges": {"pin": {"bp": 3, "price": 9}}}), {"name": "Pin", "price": 9}
    merged = now.write("badges", {"name": "Pin"}, "pin", saw).entry
    assert (merged.bp, merged.price) == (3, 0)
    with pytest.raises(ConflictError, match="changed since you opened it, in BP"):
        now.write("badges", saw | {"bp": 2}, "pin", saw)
    assert now.write("badges", saw | {"bp": 2}, "pin", saw, anyway=True).entry.bp == 2


def test_an_entry_that_another_needs_is_not_deleted():
    packs = shelf(A={"statuses": {"damp": {}}, "items": {"bucket": {"status": "Damp"}}})
    with pytest.raises(InputError, match="The item Bucket needs Damp"):
        packs.delete("statuses", "damp")


def test_an_entry_answers_to_every_name_that_it_has_had():
    packs = shelf(A={"badges": {"pin": {"name": "Brooch"}}})
    written = packs.write("badges", {"name": "Clasp"}, "pin")
    badges = written.shelf.game.library.of(type(written.entry))
    assert [badges[name].name for name in ("Pin", "Brooch", "Clasp")] == ["Clasp"] * 3


def test_a_summary_that_was_written_for_its_author_follows_a_renaming():
    items = {
        "bucket": {"status": "Damp", "summary": "Gives Damp."},
        "hose": {"status": "Damp", "summary": "Damp, at a distance."},
    }
    packs = shelf(A={"statuses": {"damp": {}}, "items": items})
    after = packs.write("statuses", {"name": "Soggy"}, "damp").pack.tables["items"]
    assert [after[id]["summary"] for id in items] == ["Gives Soggy.", "Damp, at a distance."]
