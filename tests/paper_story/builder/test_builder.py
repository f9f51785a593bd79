"""The guided builder, step by step."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flowerpoint.kernel.errors import FlowerpointError, InputError, RefusedError
from flowerpoint.kernel.forms import read_values
from flowerpoint.kernel.packs import read_pack
from flowerpoint.paper_story.api.drafts import Draft
from flowerpoint.paper_story.api.editor import owner_view
from flowerpoint.paper_story.api.technique_odds import Matchup, ways_to_price
from flowerpoint.paper_story.roster.hero_build import derive
from flowerpoint.paper_story.schema.character_file import read_character
from flowerpoint.paper_story.schema.species import Species
from tests.support.paper import NEW, OLD
from tests.support.paper.characters import built, character, finished, paper


def step_of(doc, name):
    return next(s for s in paper(doc["edition"]).characters.steps(doc) if s.id == name)


def revised(doc, name, values=None, button=""):
    step = step_of(doc, name)
    more = [field for option in step.buttons if option.id == button for field in option.fields]
    values = read_values([*step.fields, *more], values or {})
    return paper(doc["edition"]).characters.revise(doc, name, values, button, Random(1))


def budgets(doc, name):
    return {gauge.label: gauge.value for gauge in step_of(doc, name).budgets}


def test_building_a_para_koopa():
    doc = paper().characters.blank()
    doc = revised(doc, "species", {"name": "Skyler", "species": "koopa", "subspecies": ["para"]})
    doc = revised(doc, "stats", {"boost": "heart"})
    points = {"athletics": 2, "guard": 2, "trickery": 3, "steady": 2}
    picks = {"skill-1": "guard", "skill-2": "aim", "skill-3": "notice", "skill-4": "steady"}
    doc = revised(doc, "skills", {"skills": points})
    doc = revised(doc, "specialisations", picks | {"name-2": "Darts"})
    doc = revised(doc, "techniques", button=step_of(doc, "techniques").buttons[0].id)
    doc = revised(doc, "techniques", {"name-2": "Dive", "traits-2": "Aerial, Strong"})
    doc = revised(doc, "pockets", {"things": {"power-rush-badge": 1, "mushroom": 2}})
    assert all(step.done for step in paper().characters.steps(doc))
    assert (doc["badges"], doc["inventory"]) == (["Power Rush"], ["Mushroom"] * 2)
    assert "Aim (Darts)" in doc["specialisations"]
    assert budgets(doc, "pockets") == {"Coins": 40, "Slots": 8, "BP": 2}


def test_the_biggest_budget_follows_the_points():
    left = budgets(character(skills={"magic": 3, "cheer": 1}), "skills")
    assert left == {"Heart": 2, "Spirit": 1, "Courage": 2}


@pytest.mark.parametrize("edition", [OLD, NEW])
def test_choose_for_me_finishes_each_step(edition):
    doc = character(edition, level=6)
    for name in (
        "species",
        "stats",
        "skills",
        "specialisations",
        "levels",
        "techniques",
        "pockets",
    ):
        doc = revised(doc, name, button="surprise")
        assert step_of(doc, name).done


@pytest.mark.parametrize(
    "doc",
    [
        *(paper(e).characters.random(Random(n), 1 + n) for e in (OLD, NEW) for n in range(4)),
        finished(
            species="Homebrew", subspecies=["Odd"], choices={"traits": ["Fly"]}, badges=["Mine"]
        ),
    ],
)
def test_saving_a_step_unchanged_loses_nothing(doc):
    doc = paper(doc["edition"]).characters.read(doc, "hero")
    before = built(doc)
    for step in paper(doc["edition"]).characters.steps(doc):
        doc = revised(doc, step.id)
    after = built(doc)
    assert (after.kit, after.stats, after.coins) == (before.kit, before.stats, before.coins)
    assert (after.problems, after.skills) == (before.problems, before.skills)
    assert after.specialisations == before.specialisations
    assert [each.move for each in after.techniques] == [each.move for each in before.techniques]


def test_a_new_species_drops_the_old_ones_choices():
    doc = revised(character(species="Koopa"), "stats", {"specialisation-1": "Athletics (Swim)"})
    assert doc["choices"] == {"specialisations": ["Athletics (Swim)"]}
    assert "choices" not in revised(doc, "species", {"subspecies": ["para"]})
    assert "choices" not in revised(doc, "species", {"species": "boo"})


def test_no_choice_is_shown_before_it_has_options():
    doc = paper("1.6.2").characters.blank() | {"species": "Elementalist Human"}
    fields = paper("1.6.2").characters.steps(doc)[1].fields
    assert all(field.options for field in fields if field.kind == "many")
    assert all(field.hint for field in fields if field.kind == "text")


def test_an_empty_custom_set_is_no_set():
    doc = character(species="Human", choices={"tech_defaults": "(No Traits)"})
    assert step_of(doc, "techniques").buttons


def test_words_of_the_players_own():
    doc = revised(character(species="Raven"), "stats", {"specialisation-2-own": "Moons"})
    assert "Knowhow (Moons)" in map(str, built(doc).specialisations)
    doc = revised(
        character(species="Spirit"), "stats", {"element": "Ice", "pick-1-1": "Water, Air"}
    )
    assert {"1 Resist (Water)", "1 Resist (Air)"} <= set(built(doc).body.traits)


def test_a_hero_with_a_purse_pays_from_it():
    doc = revised(finished(coins=20), "pockets", {"things": {"super-shroom": 1}})
    assert doc["coins"] == 5
    with pytest.raises(RefusedError, match="takes 15 Coins"):
        revised(doc, "pockets", {"things": {"super-shroom": 2}})


def test_designing_gear_at_creation():
    values = {"name": "Pan", "line": "Tool (Indirect)", "traits": "1 Resist (Fire)"}
    build = built(revised(finished(), "pockets", values, "design-gear"))
    assert (build.coins, build.problems) == (60, ())


def test_the_gms_leave_ends_with_a_new_problem():
    doc = finished(skills={"guard": 5}, allowed=True)
    assert revised(doc, "species", {"name": "Gilbert"})["allowed"]
    assert "allowed" not in revised(doc, "skills", {"skills": {"guard": 6}})


WORDS = st.sampled_from(
    ["Fire", "Any", "(", "Aim (Darts)", "Strong x99", "1 2", "{element}", "a/b", "é: x"]
)


@settings(max_examples=40)
@given(
    st.sampled_from(["Elementalist Human", "Elemental", "Para Outsider", "Mini Siren"]), st.data()
)
def test_whatever_is_typed_gives_a_sheet_or_a_clear_error(species, data):
    characters, doc = paper(NEW).characters, character(NEW, species=species, level=2)
    for step in characters.steps(doc):
        values = {field.id: data.draw(WORDS) for field in step.fields if field.kind == "text"}
        try:
            doc = characters.revise(doc, step.id, values, "", Random(0))
        except FlowerpointError:
            continue
    assert characters.sheet(doc).name
    assert len(characters.steps(doc)) == 7


def test_a_hero_needs_a_name_and_a_starter_says_what_it_does():
    assert not step_of(finished(name=""), "species").done
    hints = {b.label: b.hint for b in step_of(finished(techniques=[]), "techniques").buttons}
    assert hints["Heavy Strike"].endswith("Nice: 2 damage. Good: 4 damage.")


@pytest.mark.parametrize("seed", range(4))
def test_random_skills_fit_the_specialisations_already_chosen(seed):
    doc = paper().characters.revise(finished(), "skills", {}, "surprise", Random(seed))
    assert not built(doc).problems


@pytest.mark.parametrize("seed", range(4))
def test_random_techniques_keep_those_chosen_and_suit_the_skills(seed):
    dear = {"name": "Mine", "traits": "Strong x2"}
    doc = finished(techniques=[dear], skills={"athletics": 4})
    doc = paper().characters.revise(doc, "techniques", {}, "surprise", Random(seed))
    mine, new = built(doc).techniques
    assert (mine.move.name, new.move.fp) == ("Mine", 0)
    assert "athletics" in new.design.ladder.primary.skills
    assert "surprise" not in [button.id for button in step_of(doc, "techniques").buttons]


def test_gains_that_wait_for_a_higher_level_outlast_the_level_step():
    gains = [{"skill": "Guard", "extra": "Aim"}, {"skill": "Magic", "extra": "Notice"}]
    doc = revised(finished(level=1, level_ups=gains), "levels", {"level": 2})
    assert [each["skill"] for each in doc["level_ups"]] == ["Guard", "Magic"]


def with_pack(**entries):
    return paper(OLD, [read_pack({"game": "paper-story", **entries}, "pack.toml")])


@pytest.mark.parametrize("trait", ["conditional", "lacking", "lengthen", "penalty"])
def test_a_pack_may_ban_a_trait_that_the_tools_would_suggest(trait):
    game = with_pack(remove={"traits": [trait]})
    assert all(step.done for step in game.characters.steps(finished()))
    assert all(game.characters.random(Random(seed), 5)["techniques"] for seed in range(4))
    assert ways_to_price(game, Draft("Aerial, Strong"), Matchup(2, 1), 2)


@pytest.mark.parametrize("seed", range(4))
def test_a_hero_with_no_fp_is_given_only_free_techniques_at_random(seed):
    species = [each.id for each in paper(OLD).library.of(Species)]
    drained = {"stats": [{"heart": 2, "spirit": -1}]}  # The free +1 brings it to 0.
    game = with_pack(remove={"species": species}, species={"husk": drained})
    doc = game.characters.random(Random(seed))
    again = game.characters.revise(
        doc | {"techniques": []}, "techniques", {}, "surprise", Random(seed)
    )
    for each in (doc, again):
        build = derive(game.rulebook, read_character(each))
        assert max(move.fp for move in build.moves) <= 5 * build.stat("spirit")


def test_homebrew_species_lead_the_list():
    game = with_pack(species={"zebra": {"summary": "Striped."}, "koopa": {"summary": "Changed."}})
    first, second, *_ = game.characters.steps(finished())[0].fields[1].options
    assert (first.label, first.hint) == ("Zebra", "Homebrew. Striped.")
    assert second.label == min(each.name for each in paper(OLD).library.of(Species))


def test_a_species_with_empty_defaults_can_be_built_at_random():
    defaults = {"sets": [""], "custom_sets": 1, "optional": [{"traits": ""}]}
    game = with_pack(species={"goomba": {"tech_defaults": defaults}})
    assert game.characters.revise(finished(), "stats", {}, "surprise", Random(1))["boost"]
    assert owner_view(game, Draft("", species="Goomba")).starters


def test_a_subspecies_set_that_cannot_be_read_is_refused_with_its_pack():
    with pytest.raises(InputError, match=r"subspecies\.gilt: adds_defaults: Alternative"):
        with_pack(subspecies={"gilt": {"adds_defaults": ["Alternative (Gold)"]}})
