"""An adventure as a file: exported, imported into any campaign, and checked."""

import re
from pathlib import Path

import pytest

from flowerpoint.kernel.data import as_json
from flowerpoint.kernel.errors import ConflictError, InputError, RefusedError
from flowerpoint.kernel.files import read_text, write_toml
from flowerpoint.session import backstage, new_tables
from flowerpoint.session.adventures import problems_in
from tests.support.bosses import RULES, Bout
from tests.support.tables import EXAMPLES, Group

MANUAL = (Path(__file__).parents[2] / "docs" / "adventures.md").read_text(encoding="utf-8")
LIGHTHOUSE = read_text(re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1], "lighthouse.toml")
ITEM = {"paper-story": {"category": "curative"}, "smrpg": {}}
FOLK = {"paper-story": {"stats": {"heart": 2}}, "smrpg": {}}


def exported(group):
    return read_text(write_toml(group.session().adventure().as_doc()), "ours.toml")


def lineup(group, scene):
    arrivals = backstage.lineup(group.session(), scene)
    return [(each.names, each.sheet.gauges[0].value) for each in arrivals]


def test_the_manuals_adventure_starts_a_table_and_is_exported_as_it_was_written():
    group = Group(new_tables.from_adventure, LIGHTHOUSE, "lighthouse.toml")
    again = Group(new_tables.from_adventure, exported(group), "ours.toml")
    assert again.table.world.scenes == group.table.world.scenes
    assert exported(again) == exported(group)
    assert exported(group)["about"] == LIGHTHOUSE["about"]
    assert not any(word in group.everything("tv") for word in ("Harbour", "evening", "Crab"))


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_export_holds_no_party_and_nothing_of_play_and_is_played_elsewhere(example):
    group = Group.of(example)
    group.send("write-note", group.join("Zanzibar"), text="Zanzibar")
    heroes = [hero.name for hero in group.view().characters]
    file = exported(group)
    assert "heroes" not in file["scenes"][0]["fight"]
    assert not any(f'"{name}"' in write_toml(file) for name in (*heroes, "Zanzibar"))
    other = Group.new(group.table.game)
    other.send("new-character", random=True)
    other.send("raise-curtain", scene=other.send("import-adventure", file=file))
    other.send("start-fight")
    assert len(other.side("enemies")) == len(group.side("enemies"))


def test_an_adventure_is_imported_twice_into_another_edition_and_undone():
    group = Group.new("paper-story", "1.6.1")
    for _ in range(2):
        group.send("import-adventure", file=LIGHTHOUSE)
    ids = [scene.id for scene in group.view().scenes]
    assert (len(set(ids)), len(group.view().packs)) == (4, 1)
    assert lineup(group, ids[1]) == lineup(group, ids[3])
    assert group.loaded.prepared(ids[1])["edition"] == "1.6.1"
    assert "Lighthouse" not in group.everything("tv")
    group.send("undo")
    group.send("undo")
    assert (group.view().scenes, group.view().packs) == ((), ())


def test_clashing_homebrew_changes_neither_the_campaign_nor_the_adventure():
    group = Group.new("paper-story", "1.6.2")
    ours = {"game": "paper-story", "name": "Harbour creatures"}
    group.send("add-pack", file=ours | {"enemies": {"cave-crab": {"hp": 77}}})
    own = group.send("prepare-fight", file={"game": "paper-story", "enemies": ["Cave Crab"]})
    pack = LIGHTHOUSE["packs"][0]
    more = pack | {"enemies": pack["enemies"] | {"gull": {"hp": 2}}}
    group.send("import-adventure", file=LIGHTHOUSE | {"packs": [more]})
    assert lineup(group, own) == [(("Cave Crab",), 77)]
    assert lineup(group, "the-tide-cave")[0] == (("Cave Crab 1", "Cave Crab 2"), 4)
    assert [pack.name for pack in group.view().packs] == [ours["name"], "Harbour creatures 2"]


@pytest.mark.parametrize("rules", [RULES[0], RULES[-1]], ids="-".join)
def test_clashing_homebrew_leaves_a_wave_and_a_form_their_own_numbers(rules):
    bout, game = Bout(rules, start=False, enemies=["Captain: 30 HP"]), {"game": rules[0]}
    bout.send("add-pack", file=game | {"name": "Ours", "enemies": {"crab": {"hp": 77}}})
    triggers = [
        {"when": {"who": "Egg", "hp": 1}, "become": "Crab", "enter": "Crab x2"},
        {"when": {"ko": "Crab"}, "say": "All is still."},
    ]
    scenes = [{"title": "Nest", "fight": {"enemies": ["Egg: 5 HP"], "triggers": triggers}}]
    file = game | {"title": "T", "scenes": scenes, "packs": [{"enemies": {"crab": {"hp": 4}}}]}
    bout.send("raise-curtain", scene=bout.send("import-adventure", file=file))
    bout.start()
    bout.hit("egg", 4)
    assert [bout.hp(each) for each in bout.side("enemies")] == [4, 4, 4]
    assert len(set(bout.names)) == 3
    for each in bout.side("enemies"):
        bout.hit(each, 9)
    assert bout.said("All is still.")


@pytest.mark.parametrize("game", ["paper-story", "smrpg"])
@pytest.mark.parametrize("imported", [False, True])
def test_players_know_only_what_they_have_met_of_an_adventures_homebrew(game, imported):
    items = {name: {"price": 3} | ITEM[game] for name in ("zanzibar-pie", "quagga-tea", "tea")}
    people = "species" if game == "paper-story" else "races"
    pack = {"name": "Twist ending", "items": items, people: {"wombat": FOLK[game]}}
    scenes = [{"title": "Town", "shops": [{"name": "Cafe", "stock": ["Quagga Tea"]}]}]
    file = {"game": game, "title": "T", "about": "Short.", "scenes": scenes, "packs": [pack]}
    group = Group.new(game) if imported else Group(new_tables.from_adventure, file, "t.toml")
    if imported:
        group.send("import-adventure", file=file)
    pat = group.join("Pat")
    hero = group.send("new-character", pat, random=True)
    for _ in range(3):
        group.send("new-character", random=True)

    def known():
        session = group.session(pat)
        read = session.readable(session.game.compendium()), session.builder(hero)
        text = f"{group.everything(pat)} {session.packs} {as_json(read)}"
        return [word for word in ("Twist", "Zanzibar", "Quagga", "Wombat") if word in text]

    group.send("raise-curtain", scene="town")
    for on in (False, True):
        group.send("switch-pack", pack="twist-ending", on=on)
    assert (known(), exported(group)["about"]) == ([], "Short.")
    group.send("act", action="open-shop-cafe")
    assert known() == ["Quagga"]
    articles = group.session(pat).readable(group.session(pat).game.compendium())
    assert "Tea" not in [article.name for article in articles]
    own_words = {"name": "zanzibar pie", "notes": "a wombat"}
    group.send("import-character", pat, file=group.file(hero) | own_words)
    assert known() == ["Quagga"]
    bag = (
        {"inventory": ["Zanzibar Pie"]} if game == "paper-story" else {"items": {"zanzibar-pie": 1}}
    )
    with pytest.raises(RefusedError, match="Only the GM can give a hero Zanzibar Pie"):
        group.send("import-character", pat, file=group.file(hero) | bag | {"name": "Carrier"})
    order = {"things": {"Zanzibar Pie": 1}} if game == "paper-story" else {"thing": "Zanzibar Pie"}
    with pytest.raises(InputError, match="There is no choice"):
        group.send("act", pat, action="shop", fighter=hero, values=order)
    group.send("act", action="show-pack", values={"pack": "Twist ending"})
    assert len(known()) == 4


def test_a_players_builder_brings_nothing_from_backstage_by_chance_or_by_typing():
    species = {f"zanzibarian-{number}": FOLK["paper-story"] for number in range(150)}
    pack = {"name": "Twist", "species": species, "traits": {"zanzibar-kick": {"cost": 1}}}
    file = {"game": "paper-story", "title": "T", "scenes": [{"title": "Town"}], "packs": [pack]}
    group = Group(new_tables.from_adventure, file, "t.toml")
    pat = group.join("Pat")
    hero = group.send("new-character", pat, random=True)

    def revise(step, **fields):
        group.send("revise-character", pat, character=hero, step=step, **fields)
        session = group.session(pat)
        assert "anzibarian" not in str(as_json(session.readable(session.game.compendium())))

    revise("techniques", values={"traits-1": "Zanzibarian 1"})
    with pytest.raises(RefusedError, match="Only the GM"):
        revise("techniques", values={"traits-1": "Zanzibar Kick"})
    for _ in range(4):
        revise("species", button="surprise")


def test_a_player_types_no_trait_from_backstage_into_an_action_or_an_answer():
    pack = {"name": "Twist", "traits": {"zanzibar-kick": {"cost": 1}}}
    file = {"game": "paper-story", "title": "T", "scenes": [{"title": "Town"}], "packs": [pack]}
    group = Group(new_tables.from_adventure, file, "t.toml")
    pat = group.join("Pat")
    hero = group.send("new-character", pat, random=True)
    group.send("act", action="edit", fighter=hero, values={"sp": 10})

    def improvise(traits):
        values = {"name": "Zanzibar Kick", "traits": traits}
        group.send("act", pat, action="improvise", fighter=hero, values=values)

    with pytest.raises(RefusedError, match="Only the GM"):
        improvise("zanzibar kick")
    improvise("Strong, Piercing, Ranged")
    question = group.loaded.questions[0].id
    change = {"option": "change", "values": {"traits": "Zanzibar Kick"}}
    with pytest.raises(RefusedError, match="Only the GM"):
        group.send("answer", pat, question=question, answer=change)
    group.send("answer", question=question, answer=change)
    assert group.loaded.questions[0].decision.purpose == "target"


def test_the_gm_writes_the_introduction_as_one_step_and_overwrites_no_other():
    group = Group(new_tables.from_adventure, LIGHTHOUSE, "t.toml")
    group.send("configure", about="For three.", saw={"about": LIGHTHOUSE["about"]})
    with pytest.raises(ConflictError):
        group.send("configure", about="For five.", saw={"about": LIGHTHOUSE["about"]})
    assert exported(group)["about"] == "For three."
    group.send("undo")
    assert exported(group)["about"] == LIGHTHOUSE["about"]


def test_another_games_adventure_or_a_faulty_one_is_refused_whole():
    group = Group.new("smrpg")
    with pytest.raises(InputError, match="is for Paper Story"):
        group.send("import-adventure", file=LIGHTHOUSE)
    scenes = [{"title": "Fine"}, {"title": "Bad", "fight": {"enemies": ["Nobody known"]}}]
    with pytest.raises(InputError, match=r"scene 2, .Bad.: fight: enemies\.1"):
        group.send("import-adventure", file={"game": "smrpg", "title": "T", "scenes": scenes})
    assert not group.view().scenes


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"scenery": "cavee"}, "scenery: .* Did you mean cave?"),
        ({"txet": "Hello"}, "txet"),
        ({"cast": [{"name": "Tom"}, {"look": "fish"}]}, r"cast\.2\.name: is missing"),
        ({"cast": [{"name": "Tom", "ally": "Blorp (("}]}, r"cast\.1\.ally: "),
        ({"fight": {"enemies": ["Goomba"], "heroes": [{}]}}, "fight: heroes: "),
    ],
)
def test_each_fault_is_named_by_its_scene_and_field(fault, words):
    scenes = [{"title": "One"}, {"title": "Two"} | fault, {"title": "Three"} | fault]
    problems = problems_in(LIGHTHOUSE | {"scenes": scenes}, "it.toml")
    assert len(problems) == 2
    assert re.match(f"it.toml: scene 2, .Two.: .*{words}", problems[0])


def test_a_newer_format_is_refused():
    (problem,) = problems_in(LIGHTHOUSE | {"format": 2}, "it.toml")
    assert "newer Flowerpoint" in problem
