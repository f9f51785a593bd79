"""Packs, options and editions at a table."""

import pytest

from flowerpoint.kernel.errors import ConflictError, InputError, RefusedError
from flowerpoint.table import seat_views
from flowerpoint.table.errors import StaleError
from tests.support.formats import HOMEBREW_HEROES, PACKS
from tests.support.tables import Group

ALTERNATIVE = {
    "game": "paper-story",
    "edition": "1.6.1",
    "name": "Oldtimer",
    "species": "Goomba",
    "techniques": [{"name": "Reckless Bonk", "traits": "Strong, Alternative (HP)"}],
}


def words(preview):
    return " ".join(f"{row.label} {row.value} {row.rule}" for row in preview.changes)


@pytest.mark.parametrize("game", PACKS)
def test_removing_a_pack_destroys_no_character(game):
    group = Group.new(game)
    pack = group.send("add-pack", file=PACKS[game])
    hero = group.send("import-character", file=HOMEBREW_HEROES[game])
    file = group.file(hero)
    group.send("remove-pack", pack=pack)
    assert (group.view().packs, group.file(hero)) == ((), file)


def test_a_bad_pack_is_refused_whole_naming_file_entry_and_field():
    group = Group.new("smrpg")
    bad = PACKS["smrpg"] | {"enemies": {"moth": {"levle": 1}}}
    with pytest.raises(InputError, match=r"moon\.toml: enemies\.moth: .*levle"):
        group.send("add-pack", file=bad, source="moon.toml")
    with pytest.raises(InputError, match="is for paper-story"):
        group.send("add-pack", file=PACKS["paper-story"])
    assert group.view().packs == ()


def test_a_pack_of_the_same_name_replaces_the_old_one():
    group = Group.new("smrpg")
    assert len({group.send("add-pack", file=PACKS["smrpg"]) for _ in range(2)}) == 1


def test_the_rules_cannot_change_under_dice_that_people_have_seen():
    group = Group.of("jungle-ambush")
    group.to_mid_step()
    with pytest.raises(RefusedError, match="Finish this step first"):
        group.send("add-pack", file=PACKS["paper-story"])


def test_an_option_is_shown_to_everybody_and_leaves_the_others_alone():
    group = Group.new("smrpg")

    def options():
        return {
            f.id: f.fallback() for f in seat_views.rules(group.loaded, group.seat("tv")).options
        }

    before = options()
    first, second, *_ = (id for id, value in before.items() if isinstance(value, bool))
    group.send("configure", options={first: not before[first]})
    group.send("configure", options={second: not before[second]}, title="Friday")
    assert options() == before | {first: not before[first], second: not before[second]}
    assert group.view().title == "Friday"


def test_an_old_character_waits_in_the_reserve_for_an_upgrade_that_can_be_undone():
    group = Group.new("paper-story", "1.6.2")
    draft = group.send("import-character", file=ALTERNATIVE)
    assert [(c.in_party, c.edition) for c in group.view().characters] == [(False, "1.6.1")]
    with pytest.raises(RefusedError, match=r"First bring Oldtimer to edition 1\.6\.2"):
        group.send("enter-character", character=draft)
    old = group.file(draft)
    group.send("upgrade-character", character=draft)
    group.send("undo")
    assert group.file(draft) == old
    group.send("redo")
    assert group.file(group.send("enter-character", character=draft))["edition"] == "1.6.2"


def test_a_table_is_upgraded_after_a_preview_and_the_upgrade_can_be_undone():
    group = Group.of("jungle-ambush")
    with pytest.raises(RefusedError, match="End this fight first"):
        group.preview("upgrade-table", edition="1.6.2")
    group.send("act", action="end-fight")
    hero = group.send("import-character", file=ALTERNATIVE)
    before = group.table.world
    assert "Alt-Cost" in words(group.preview("upgrade-table", edition="1.6.2"))
    assert group.table.world == before
    group.send("upgrade-table", edition="1.6.2")
    editions = [group.file(hero)["edition"], group.loaded.prepared("jungle-ambush")["edition"]]
    assert [group.view().edition, *editions] == ["1.6.2"] * 3
    with pytest.raises(RefusedError, match="can only move on"):
        group.send("upgrade-table", edition="1.6.1")
    group.send("undo")
    assert (group.table.world, group.loaded.game.edition) == (before, "1.6.1")


def test_the_table_shows_what_a_pack_is_about():
    group = Group.new("smrpg")
    group.send("add-pack", file=PACKS["smrpg"] | {"about": "Lunar races."})
    assert [pack.about for pack in group.view().packs] == ["Lunar races."]


@pytest.mark.parametrize("whole_table", [False, True])
def test_an_upgrade_is_refused_once_its_preview_is_out_of_date(whole_table):
    old = Group.new("paper-story", "1.6.1")
    hero = old.send("new-character", random=True)
    group, upgrade = old, {"type": "upgrade-table", "edition": "1.6.2"}
    if not whole_table:
        group = Group.new("paper-story", "1.6.2")
        hero = group.send("import-character", file=old.file(hero))
        upgrade = {"type": "upgrade-character", "character": hero}
    stale = group.preview(**upgrade)
    values = {"name-1": "Zap", "traits-1": "Ranged, Strong x2, Status (Stun)"}
    group.send("revise-character", character=hero, step="techniques", values=values)
    with pytest.raises(StaleError, match="moved on"):
        group.send(**upgrade, step=stale.step)
    fresh = group.preview(**upgrade)
    group.send("say", text="This changes nothing.")
    group.send(**upgrade, step=fresh.step)
    assert group.file(hero)["edition"] == "1.6.2"


def test_a_page_asks_before_a_pack_takes_the_place_of_its_namesake():
    group = Group.new("smrpg")
    ours, theirs = (
        {"game": "smrpg", "name": "Ours", "items": {name: {"price": 1}}} for name in ("pie", "tea")
    )
    for _ in range(2):
        group.send("add-pack", file=ours, ask_first=True)
    with pytest.raises(ConflictError, match="all that is in it would go"):
        group.send("add-pack", file=theirs, ask_first=True)
    assert [*group.session().packs[0].tables["items"]] == ["pie"]
