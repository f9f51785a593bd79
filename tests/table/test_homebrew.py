"""Entries written at a table, and players' proposals."""

import pytest

from flowerpoint.kernel.errors import InputError, LimitError, RefusedError
from flowerpoint.table import limits
from flowerpoint.table.errors import ForbiddenError, StaleError
from tests.support.tables import Group

PIN = {"name": "Zanzibar Pin", "bp": 2, "effects": [{"add": {"power": 1}}]}


@pytest.fixture
def group():
    return Group.new("smrpg")


def badges(group):
    library = group.session().game.library
    return library.of(library.kinds["badges"])


def propose(group, seat, entry=PIN, **fields):
    return group.send("propose-entry", seat, kind="badges", entry=entry, **fields)


def proposals(group, seat="gm"):
    return [(each.entry["name"], approved) for each, approved in group.session(seat).homebrew()[1]]


def test_the_gm_writes_edits_and_deletes_an_entry_of_an_ordinary_pack(group):
    id = group.send("write-entry", kind="badges", entry=PIN)
    group.send("write-entry", kind="badges", entry=PIN | {"bp": 3}, entry_id=id, saw=PIN)
    assert ([pack.name for pack in group.view().packs], badges(group)[id].bp) == (
        ["Our homebrew"],
        3,
    )
    group.send("delete-entry", kind="badges", entry_id=id)
    assert id not in badges(group)
    group.send("undo")
    group.send("switch-pack", pack="our-homebrew", on=False)
    with pytest.raises(RefusedError, match="Switch it on first"):
        group.send("write-entry", kind="badges", entry={"name": "Clip"})
    group.send("switch-pack", pack="our-homebrew", on=True)
    assert badges(Group.imported(group.export()))[id].bp == 3


def test_a_renaming_reaches_the_summaries_of_other_packs(group):
    group.send("add-pack", file={"game": "smrpg", "name": "Moves", "specials": {"dig": {}}})
    pin = {"name": "Pin", "summary": "Know Dig.", "effects": [{"teaches": ["Dig"]}]}
    group.send("write-entry", kind="badges", entry=pin)
    group.send("write-entry", kind="specials", entry={"name": "Burrow"}, entry_id="dig")
    assert badges(group)["pin"].summary == "Know Burrow."


def test_a_proposal_is_private_and_does_nothing_until_it_is_approved(group):
    ann, bob = group.join("Ann"), group.join("Bob")
    id = propose(group, ann)
    assert (proposals(group, ann), proposals(group, bob)) == ([("Zanzibar Pin", None)], [])
    assert "Zanzibar" not in group.everything(bob) + group.everything("tv")
    assert "Zanzibar Pin" not in badges(group)
    group.send("judge-proposal", proposal=id, approve=True)
    assert (badges(group)["Zanzibar Pin"].bp, proposals(group, ann)) == (2, [])
    assert group.log(bob)[-1].event.text == "The GM approves the badge Zanzibar Pin, by Ann."


def test_undo_takes_back_a_verdict_and_never_a_proposal(group):
    ann = group.join("Ann")
    group.send("judge-proposal", proposal=propose(group, ann), approve=True)
    propose(group, ann, {"name": "Clip"})
    group.send("undo")
    assert "Zanzibar Pin" not in badges(group)
    assert proposals(group) == [("Zanzibar Pin", None), ("Clip", None)]
    assert proposals(Group.imported(group.export())) == proposals(group)


def test_a_declined_proposal_is_kept_to_be_reworked_and_a_reworked_one_must_be_read_again(group):
    ann, bob = group.join("Ann"), group.join("Bob")
    first = propose(group, ann)
    group.send("judge-proposal", proposal=first, approve=False)
    assert (proposals(group), proposals(group, ann)) == ([], [("Zanzibar Pin", False)])
    second = propose(group, ann, PIN | {"bp": 3}, proposal=first)
    third = propose(group, ann, PIN | {"bp": 0}, proposal=second)
    with pytest.raises(StaleError):
        group.send("judge-proposal", proposal=second, approve=True)
    with pytest.raises(ForbiddenError):
        propose(group, bob, proposal=third)
    group.send("withdraw-proposal", ann, proposal=third)
    assert proposals(group, ann) == []


def test_a_proposal_is_checked_at_once_and_a_player_has_only_so_many(group):
    ann = group.join("Ann")
    with pytest.raises(InputError, match="no special called"):
        propose(group, ann, {"name": "Pin", "effects": [{"teaches": "Nothing"}]})
    for _ in range(limits.PROPOSALS_WAITING):
        propose(group, ann)
    with pytest.raises(LimitError, match="proposals waiting"):
        propose(group, ann)


def test_enemies_stay_in_the_bestiary_where_no_player_meets_them(group):
    ann = group.join("Ann")
    pack = {"game": "smrpg", "name": "Mixed", "badges": {"pin": {}}, "enemies": {"zanzibar": {}}}
    group.send("add-pack", file=pack)
    assert [[*pack.tables] for pack in group.session(ann).homebrew()[0].packs] == [["badges"]]
    with pytest.raises(RefusedError, match="Your bestiary"):
        group.send("write-entry", kind="enemies", entry={"name": "Thug"})


def test_a_pack_that_is_backstage_stays_there_while_it_is_edited(group):
    ann = group.join("Ann")
    pack = {"name": "Our homebrew", "badges": {"zanzibar-pin": {}}}
    adventure = {"game": "smrpg", "title": "A walk", "scenes": [{"title": "Lane"}], "packs": [pack]}
    group.send("import-adventure", file=adventure)
    group.send("write-entry", kind="badges", entry=PIN, entry_id="zanzibar-pin")
    group.send("judge-proposal", proposal=propose(group, ann, {"name": "Clip"}), approve=True)
    assert "Zanzibar" not in group.everything(ann)
    assert [[*each.tables["badges"]] for each in group.session(ann).homebrew()[0].packs] == [
        ["clip"]
    ]


def test_any_client_can_decide_on_a_proposal_by_a_listed_action(group):
    id = propose(group, group.join("Ann"))
    action = group.actions()[id]
    assert action.label == "Decide on the badge Zanzibar Pin, by Ann"
    assert action.hint.startswith("BP: 2. Effects: gain Power +1. Zanzibar Pin is weaker than")
    group.send("act", action=id, values={"verdict": "approve"})
    assert "Zanzibar Pin" in badges(group)
