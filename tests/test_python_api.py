import doctest
import subprocess
import sys

import pytest

import flowerpoint

FUNCTIONS = [name for name in flowerpoint.__all__ if name.islower()]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_functions_example_runs(name):
    function = getattr(flowerpoint, name)
    (example,) = doctest.DocTestFinder().find(function, globs={name: function})
    failed, tried = doctest.DocTestRunner().run(example)
    assert tried
    assert not failed


def test_the_manual_names_all_of_the_api_and_its_examples_run(request):
    manual = request.config.rootpath / "docs" / "python-api.md"
    assert all(f"`{name}" in manual.read_text(encoding="utf-8") for name in flowerpoint.__all__)
    failed, tried = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


def test_bad_input_is_a_flowerpoint_error():
    with pytest.raises(flowerpoint.LimitError, match="1,000 dice"):
        flowerpoint.hit_odds(5_000_000)


def test_a_dice_roll_loads_no_heavy_library():
    script = (
        "import sys\nfrom flowerpoint.cli.main import main\n"
        "try: main(['smrpg', 'roll', '8'])\n"
        "finally: print({'django', 'flowerpoint.games', 'lark', 'rich'} & sys.modules.keys())"
    )
    told = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert told.stdout.splitlines()[-1] == "set()"


def test_one_pack_needs_no_list(tmp_path):
    pack = tmp_path / "tea.toml"
    pack.write_text('game = "smrpg"\n[items.tea]\nheal = 1', encoding="utf-8")
    assert flowerpoint.simulate("first-brawl", fights=1, packs=str(pack)).fights == 1
