"""Species, subspecies laid over them, and the choices that they leave."""

from random import Random

import pytest

from flowerpoint.kernel.dice import RandomDice
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.packs import read_pack
from flowerpoint.kernel.play import Play
from flowerpoint.kernel.running import play_out
from flowerpoint.paper_story.builder.random_hero import SURPRISES
from flowerpoint.paper_story.combat.damage import deal, total
from flowerpoint.paper_story.roster.hero_build import derive
from flowerpoint.paper_story.schema.character_file import Character
from flowerpoint.paper_story.schema.personal_trait_line import read_trait
from flowerpoint.paper_story.schema.species import Species, Subspecies
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.techniques.design.appraise import appraise
from flowerpoint.paper_story.techniques.design.owner import read_owner, written_owner
from tests.support.paper import NEW, OLD
from tests.support.paper.characters import Party, body, built, character, paper
from tests.support.scripts import scripted


def stats(build):
    return tuple(total(parts) for parts in build.stats.values())


def labels(build):
    return [read_trait(line).label for line in build.body.traits]


def sets(build):
    return set(build.body.defaults.listed.sets)


def price(doc, traits):
    return built(doc | {"techniques": [{"traits": traits}]}).techniques[0].move.fp


def test_a_para_koopa():
    build = body("Koopa", "Para")
    assert stats(build) == (2, 2, 1)
    assert total(build.body.defense) == 1
    assert [str(each) for each in build.specialisations] == [
        "Athletics (Flight)", "Notice (From Overhead)", "Trickery (Dodge)",
    ]  # fmt: skip
    assert {"Fly", "Carrier", "Weakness (Air)", "1 Resist (Water)"} <= set(labels(build))
    assert len(sets(build)) == 4
    assert "Overrun" not in sets(build)
    assert not build.problems


def test_a_subspecies_may_be_written_before_the_species():
    assert body("spiny para-koopa").body.traits == body("Koopa", "Spiny", "Para").body.traits


def test_the_order_of_subspecies_is_no_matter():
    one, other = body("Koopa", "Para", "Spiny"), body("Koopa", "Spiny", "Para")
    assert sorted(one.body.traits) == sorted(other.body.traits)
    assert "Carrier" not in labels(one)


def test_a_subspecies_keeps_what_it_adds_itself():
    assert [line for line in labels(body("Bubble", "Spiny")) if "Contact" in line] == ["Contact 1"]
    assert "Boost (Attack) x2, Self" in sets(body("Goomba", "Hyper"))
    assert "Boost (Any)" not in sets(body("Goomba", "Hyper"))


def test_removal_takes_only_the_named_tags():
    assert "Weakness (Blast, Quake)" in labels(body("Koopa", "Bulky"))
    optional = body("Nimbus", "Flame").body.defaults.defaults.optional
    assert "Element (Air/Shock)" in [clause.traits for clause in optional]


def test_an_immunity_that_always_holds_removes_a_weakness():
    assert "Weakness (Fear)" not in labels(body("Toad", "Hyper"))
    assert "Weakness (Aerial, Crushing)" in labels(body("Goomba", "Spiny"))


def test_a_trait_is_kept_once():
    assert labels(body("Blooper", "Bulky")).count("Carrier") == 1
    assert "Carrier (In Water)" not in labels(body("Blooper", "Bulky"))


def test_bulky_turns_flight_into_hovering():
    assert {"Fly", "Hover"} & set(labels(body("Swooper", "Bulky"))) == {"Hover"}
    assert "Hover" not in labels(body("Goomba", "Bulky"))


def test_an_elemental_subspecies_changes_only_elemental_contact():
    assert "Contact 1 (Ice)" in labels(body("Bubble", "Frosty"))
    assert "Contact 1" in labels(body("Pokey", "Frosty"))


@pytest.mark.parametrize(
    ("names", "power", "defense"),
    [
        (("Chomp", "Metal"), 2, 3),
        (("Chomp", "Dreamy"), 1, 0),
        (("Chomp", "Dreamy", "Bulky"), 2, 0),
        (("Whomp", "Rugged", "Shadow"), 1, 0),
        (("Goomba", "Mini"), 0, 0),
    ],
)
def test_power_and_defense(names, power, defense):
    build = body(*names)
    assert (total(build.power), total(build.body.defense)) == (power, defense)


@pytest.mark.parametrize(
    ("edition", "names", "problem"),
    [
        (OLD, ("Goomba", "Aqua", "Flame"), "cannot be combined"),
        (OLD, ("Goomba", "Para", "Breezy"), "cannot be combined"),
        (OLD, ("Goomba", "Para", "Para"), "twice"),
        (OLD, ("Boo", "Para"), "not for a species with Fly"),
        (OLD, ("Boo", "Spectral"), "Undead"),
        (OLD, ("Pokey", "Spiny"), "Contact"),
        (OLD, ("Chomp", "Metal"), "Spirit comes to -2"),
        (NEW, ("Goomba", "Dry", "Gold"), "cannot be combined"),
        (NEW, ("Elemental", "Elementalist"), "not for the species Elemental"),
    ],
)
def test_what_cannot_be_combined(edition, names, problem):
    assert problem in " ".join(body(*names, edition=edition).problems)


def test_a_subspecies_leaves_three_specialisations_to_choose():
    kept = ["Athletics (Jump)", "Notice (Treasure)", "Knowhow (Battle)"]
    build = body("Goomba", "Gold", specialisations=kept)
    assert sorted(map(str, build.specialisations)) == sorted(kept)
    assert (
        "Drop 1" in body("Goomba", "Gold", specialisations=[*kept, "Perform (Appeal)"]).problems[0]
    )
    assert "no room" in body("Goomba", "Gold", specialisations=["Cheer (Aggression)"]).problems[0]


def test_an_optional_default_comes_only_with_its_set():
    kept = ["Aerial", "Disorient", "Indirect"]
    with_air, without = (
        character(species="Para Koopa", choices={"tech_defaults": [*kept, last]})
        for last in ("Element (Air)", "Boost (Defense)")
    )
    line = "Indirect, Element (Air)"
    assert (price(with_air, line), price(without, line)) == (0, 1)


def test_open_tech_defaults_stand_in_with_those_that_are_used():
    assert price(character(species="Para Koopa"), "Boost (Defense)") == 0


@pytest.mark.parametrize(
    ("edition", "subspecies", "kept", "line", "free"),
    [
        (OLD, "Toxic", "Empower x2", "Lingering (Poison), Empower x2", True),
        (NEW, "Toxic", "Empower x2", "Lingering, Element (Poison), Empower x2", True),
        (OLD, "Toxic", "Empower x2", "Lingering (Burn), Empower x2", False),
        (OLD, "Toxic", "Empower x2", "Lingering (Poison), Stun, Empower x2", False),
        (OLD, "Dry", "Dismiss (Enemies Only)", "Dismiss", True),
        (NEW, "Dry", "Dismiss (Enemies Only)", "Dismiss (Allies Only)", False),
        (OLD, "Mini", "Hustle, Self", "Hustle, Split", True),
        (OLD, "Mini", "Hustle, Self", "Hustle, Allies, Harmless", False),
        (NEW, "Mini", "Hustle, Self", "Split (Hustle (Self Only))", True),
        (NEW, "Mini", "Hustle, Self", "Split (Hustle)", False),
    ],
)
def test_some_sets_are_free_only_within_a_limit(edition, subspecies, kept, line, free):
    doc = character(edition, species=f"{subspecies} Raven", choices={"tech_defaults": kept})
    design = built(doc | {"techniques": [{"traits": line}]}).techniques[0].design
    assert design.price.default.startswith(kept[:6]) is free


def test_a_free_set_brings_its_limit_to_the_fight():
    doc = character(
        species="Dry Mini Raven", techniques=[{"traits": "Dismiss"}, {"traits": "Hustle, Split"}]
    )
    assert [each.move.traits for each in built(doc).techniques] == [
        "Dismiss (Enemies Only)", "Hustle (Self Only), Split",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("+2 Resist (Fire)", "another element"),
        ("+2 Resist (Everything)", "another element"),
        ("Weakness (Water): Burnt", "another element"),
        ("Immune (Ice)", "one Status"),
        ("Immune (Everything)", "one Status"),
        ("Weakness (Ice): Doubled Statuses", "one Status"),
        ("Latent 5 (Ultra Shroom)", "a Power-Up"),
    ],
)
def test_what_may_not_fill_an_elementalists_blank(line, mend):
    build = body(
        "Raven", "Elementalist", edition=NEW, element="Fire", opposing="Water", traits=line
    )
    assert line not in build.body.traits
    assert [mend in problem for problem in build.problems] == [True]


def test_metal_takes_away_the_hover_that_bulky_leaves():
    assert "Hover" not in labels(body("Jabbi", "Bulky", "Metal"))
    assert "Hover" in labels(body("Koopa", "Bulky", "Para"))


def test_other_elements_cost_more_in_both_editions():
    line = "Element (Earth), Strong"
    base = price(character(species="Raven"), line)
    assert price(character(species="Flame Raven"), line) == base + 1
    assert price(character(NEW, species="Shadow Raven"), line) == base + 1
    assert price(character(species="Shadow Raven"), line) == base


def test_a_human_chooses_everything():
    build = body(
        "Human", stats=["Spirit", "Spirit"], specialisations=["Aim (Darts)", "Heal (Tea)"],
        tech_defaults=["Ranged", "Piercing"],
    )  # fmt: skip
    assert stats(build) == (1, 3, 1)
    assert sets(build) == {"Tool", "Ranged", "Piercing"}
    assert build.reviews["stats"].to_do == ["Choose a Stat for the free +1."]
    assert not build.problems


@pytest.mark.parametrize(
    ("species", "custom", "problem"),
    [
        ("Human", "Strong x2", "at most 3"),
        ("Human", "Strong, Unwieldy", "negative"),
        ("Siren", "Stun", "must include Element (Fire)"),
        ("Siren", "Stun, Element (Fire)", ""),
        ("Puppet", "Strong, Tool (Built-In)", ""),
    ],
)
def test_custom_sets(species, custom, problem):
    problems = " ".join(body(species, element="Fire", tech_defaults=custom).problems)
    assert problem in problems
    assert bool(problems) == bool(problem)


def test_a_spirit_takes_its_element_everywhere():
    build = body("Spirit", element="Ice", opposing=["Fire", "Blast"], traits=["Contact (Ice)"])
    assert labels(build) == [
        "Immune (Ice)",
        "Weakness (Fire, Blast)",
        "Handless",
        "Contact 1 (Ice)",
    ]
    assert "must be Fire" in body("Spirit", "Flame", element="Ice").problems[0]


def test_an_outsider_picks_one_gift_and_two_flaws():
    picks = ["1 Resist (Fire)", "Weakness (Provoke)", "Sinker"]
    assert labels(body("Outsider", traits=picks))[2:] == picks
    assert "Drop 1" in body("Outsider", traits=[*picks, "Mimicry"]).problems[0]
    assert "does not offer" in body("Outsider", traits=["Fly"]).problems[0]


def test_an_elementalist_pays_for_each_gift_with_a_flaw():
    def made(*traits, element="Fire"):
        return body(
            "Koopa", "Elementalist", edition=NEW, element=element, opposing="Water", traits=traits
        )

    assert "choose 1 more" in made("+1 Defense").problems[0]
    assert "choose 1 more" in made(element=["Fire", "Ice"]).problems[0]
    paid = made("+1 Defense", "Weakness (Ice): Burnt")
    assert (paid.problems, total(paid.body.defense)) == ((), 2)
    assert "1 Resist (Water)" not in labels(paid)


def test_both_editions_side_by_side():
    assert [stats(body("Pokey", edition=e)) for e in (OLD, NEW)] == [(3, 1, 1), (2, 1, 2)]
    assert ["Carrier" in labels(body("Goomba", edition=e)) for e in (OLD, NEW)] == [False, True]
    spiny = [labels(body("Raven", "Spiny", edition=edition))[-2] for edition in (OLD, NEW)]
    assert spiny == ["Immune (Aerial)", "Immune (Contact)"]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"traits": ["Flie"]}, "species.moth: traits: "),
        ({"specialisations": ["Flying (High)"]}, "species.moth: specialisations: "),
        ({"tech_defaults": {"sets": ["Areal"]}}, "Did you mean Aerial"),
    ],
)
def test_a_bad_homebrew_species_is_refused(entry, message):
    pack = read_pack({"game": "paper-story", "species": {"moth": entry}}, "moth.toml")
    with pytest.raises(InputError, match=message):
        paper(packs=[pack])


@pytest.mark.parametrize(
    ("edition", "people", "tags", "lost", "statuses"),
    [
        (OLD, "Dayzee", ["fire"], 5, [("lingering", 1, 5)]),
        (OLD, "Dayzee", ["earth"], 2, []),
        (OLD, "Dayzee", ["water"], -5, []),
        (OLD, "Koopa", ["quake"], 3, [("stunned", 6, 2)]),
        (OLD, "Koopa", ["aerial"], 2, [("stunned", 6, 2)]),
        (OLD, "Bubble", ["water"], 6, [("weakened", 1, 6)]),
        (OLD, "Rugged Chomp", ["fire"], 0, []),
        (OLD, "Frosty Cheep Cheep", ["water"], 0, []),
        (OLD, "Blizzard", ["ice"], 0, []),
        (NEW, "Blizzard", ["ice"], -5, []),
        (NEW, "Bristle", ["blast"], 1, [("stunned", 6, 2)]),
        (NEW, "Bristle", ["quake"], 3, [("stunned", 6, 2)]),
    ],
)
def test_what_three_damage_does(edition, people, tags, lost, statuses):
    party = Party(character(edition, species=people))
    hero = party.hero
    hero.hp, hero.max_hp = 20, 40
    with scripted() as play:
        deal(Battle(party.game.rulebook, party.state, play), hero, 3, "a test", tags=tags)
    assert (20 - hero.hp, [(s.id, s.level, s.turns) for s in hero.statuses]) == (lost, statuses)


def everybody():
    for edition in (OLD, NEW):
        library = paper(edition).library
        yield from ((edition, species.name, ()) for species in library.of(Species))
        yield from (
            (edition, "Squeek" if s.id == "mecha" else "Bandit", (s.name,))
            for s in library.of(Subspecies)
        )


def provoking(traits):
    """An attack for each Immunity, Resist and Weakness, and one that makes contact."""
    lines = (
        line for line in map(read_trait, traits) if line.id in ("immune", "resist", "weakness")
    )
    return [
        "Tackle 2",
        *(f"Jab{'s' * n} 2 (Ranged, Tags ({line.of[0]}))" for n, line in enumerate(lines)),
    ]


@pytest.mark.parametrize(("edition", "species", "subspecies"), list(everybody()))
def test_each_makes_a_legal_hero_who_can_fight(edition, species, subspecies):
    game, seed = paper(edition), f"{species}{subspecies}"
    start = Character(
        name="Pip", game=game.id, edition=edition, species=species, subspecies=subspecies
    )
    chance = Random(seed)
    for step in ("stats", "techniques", "skills", "specialisations", "levels", "pockets"):
        start = SURPRISES[step](game.rulebook, chance, derive(game.rulebook, start))
    doc = start.as_doc()
    build = built(doc)
    assert build.problems + build.to_do == ()
    state = game.new_state()
    enemies = [
        f"Foe{'x' * n}: {2 if n else 10} HP, {attack}"
        for n, attack in enumerate(provoking(build.body.traits))
    ]
    fight = {"game": game.id, "edition": edition, "heroes": [doc], "enemies": enemies}
    game.encounters.stage(state, game.encounters.read(fight, "fight"))
    game.encounters.start(state)
    bot = game.bot(next(iter(game.bot_styles)))
    play = Play(RandomDice(seed), lambda asked: bot(state, asked))
    assert play_out(game, state, play).winner != "stopped"
    assert any(event.actor.startswith("foe") for event in play.events)
    assert all(0 <= fighter.hp <= fighter.max_hp for fighter in state.fighters.values())


def test_a_narrow_set_is_free_in_the_workshop_as_on_the_sheet():
    line = "Lingering (Poison), Empower x2"
    doc = character(species="Toxic Raven", choices={"tech_defaults": "Empower x2"})
    build = built(doc | {"techniques": [{"traits": line}]})
    linked = appraise(paper().rulebook, line, read_owner(written_owner(build.owner())))
    assert (linked.price.default, linked.fp) == ("Empower x2", build.techniques[0].design.fp)
