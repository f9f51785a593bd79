import pytest

from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.files import read_text
from flowerpoint.kernel.models import Count
from flowerpoint.kernel.packs import Entry, Library, pack_schema, read_pack


class Snack(Entry):
    kind = "snacks"
    noun = "snack"

    price: Count
    goes_with: str = ""

    def check(self, library):
        if self.goes_with and self.goes_with not in library.of(Snack):
            raise InputError("goes_with: names no snack.")


def library(*texts):
    base = '[snacks.honey-syrup]\nprice = 5\nsummary = "Sweet."\n[snacks.tea]\nprice = 1'
    docs = [read_text(f'game = "toy"\n{text}', "x") for text in (base, *texts)]
    loaded = Library([Snack], [read_pack(doc, f"pack{n}.toml") for n, doc in enumerate(docs)])
    loaded.check()
    return loaded


def test_a_later_pack_replaces_single_fields():
    syrup = library('[Snacks."Honey Syrup"]\nPrice = 9').of(Snack)["HONEY syrup"]
    assert (syrup.name, syrup.price, syrup.summary) == ("Honey Syrup", 9, "Sweet.")


def test_a_library_says_how_it_differs():
    after = library('remove.snacks = ["tea"]\n[snacks]\ncake.price = 2\nhoney-syrup.price = 6')
    assert after.changes_from(library()) == {
        "adds": ["snacks.cake"],
        "changes": ["snacks.honey-syrup"],
        "removes": ["snacks.tea"],
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[snacks.cake]\nprice = -1", "snacks.cake: price: "),
        ("[snacks.cake]\nprise = 1", "snacks.cake: .*Did you mean price"),
        ('[snacks.tea]\ngoes_with = "jam"', "snacks.tea: goes_with: "),
        ("[snaks.cake]\nprice = 1", "Did you mean snacks"),
        ("[[snacks]]\nprice = 1", "as a table"),
        ("[snacks]\ncake.price = 1\nCake.price = 2", "given twice"),
        ('remove.snacks = ["tee"]', "remove.snacks: .*Did you mean tea"),
        ("format = 3", "newer Flowerpoint"),
        ('race = "Toad"', "looks like a character, and a pack is needed"),
    ],
)
def test_a_bad_pack_names_file_entry_and_field(text, message):
    with pytest.raises(InputError, match=f"pack1.toml: .*{message}"):
        library(text)


def test_a_misspelt_name_gets_the_nearest():
    with pytest.raises(InputError, match="Did you mean Honey Syrup"):
        library().of(Snack)["hony sirup"]


def test_the_schema_lets_an_override_give_one_field():
    schema = pack_schema([Snack], "Toy")
    assert schema["required"] == ["game"]
    assert "required" not in schema["$defs"]["Snack"]
    assert "snacks" in schema["properties"]
