"""Choosing among options."""

from flowerpoint.kernel.forms import Option, choose


def test_a_typed_name_means_the_option_so_labelled_before_one_whose_id_is_like_it():
    boos = [Option("boo-2", "Boo 1"), Option("boo-3", "Boo 2")]
    chosen = [choose(boos, name, "Target", gm=False).id for name in ("Boo 2", "boo-2", "Boo 3")]
    assert chosen == ["boo-3", "boo-2", "boo-3"]
