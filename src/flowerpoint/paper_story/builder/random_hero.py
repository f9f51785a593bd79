"""Random choices, one builder step at a time. Together they make a legal, playable hero."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile
from random import Random
from typing import Final

from flowerpoint.kernel import limits
from flowerpoint.kernel.errors import InputError, RefusedError
from flowerpoint.kernel.names import key
from flowerpoint.kernel.packs import Library
from flowerpoint.paper_story.builder.page import in_boxes, with_gaps
from flowerpoint.paper_story.combat.damage import total
from flowerpoint.paper_story.dice.grades import SKILLS, STATS
from flowerpoint.paper_story.modifiers.rule_set import standing_bonus
from flowerpoint.paper_story.roster import belongings
from flowerpoint.paper_story.roster.ancestry.body import body_of
from flowerpoint.paper_story.roster.ancestry.lineage import QUALITIES, clashes
from flowerpoint.paper_story.roster.ancestry.personal_traits import Filled, TraitPlace
from flowerpoint.paper_story.roster.hero_build import HeroBuild, derive
from flowerpoint.paper_story.roster.numbers import sums_of, value_of
from flowerpoint.paper_story.roster.problems import Review
from flowerpoint.paper_story.roster.training import (
    ADVISED_TECHNIQUES,
    BUDGETS,
    starting_skills,
    techniques_at,
    techniques_to_design,
)
from flowerpoint.paper_story.schema.character_file import (
    GAME,
    LEVELS,
    Character,
    Choices,
    KnownTechnique,
    LevelUp,
)
from flowerpoint.paper_story.schema.entries import Badge, Item
from flowerpoint.paper_story.schema.kit import Kit
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.schema.specialisations import ANY, IDEAS, Specialisation
from flowerpoint.paper_story.schema.species import Species, Subspecies
from flowerpoint.paper_story.schema.trait import TraitEntry
from flowerpoint.paper_story.schema.vocabulary import Forbid
from flowerpoint.paper_story.techniques.design.appraise import Design, appraise
from flowerpoint.paper_story.techniques.parse.trait_words import is_word
from flowerpoint.paper_story.techniques.tools.generator import random_technique
from flowerpoint.paper_story.techniques.tools.starters import starters

_GIVEN = (
    "Alder", "Barnaby", "Biscuit", "Bramble", "Button", "Clementine", "Clover", "Cricket", "Dahlia",
    "Dumpling", "Fennel", "Fig", "Gumdrop", "Hazel", "Inkwell", "Juniper", "Kipper", "Lark",
    "Marzipan", "Nutmeg", "Odette", "Origami", "Parchment", "Pepper", "Pip", "Quill", "Radish",
    "Rascal", "Ribbon", "Saffron", "Scrap", "Sprocket", "Tansy", "Thimble", "Tuppence", "Vellum",
    "Waffle", "Wicket", "Ziggy",
)  # fmt: skip
_ENDINGS = (
    "abelle", "ington", "ette", "erick", "ina", "olomew", "ophelia", "ilda", "ert", "ius", "ley",
    "son", "etta", "ald", "ie", "ino",
)  # fmt: skip


def random_name(chance: Random, species: str) -> str:
    """Half are plain names, and half pun on the species, as in Koopington."""
    stem = re.match(r"[^aeiou\W]*[aeiou]+[^aeiou\W]{1,2}", species, re.IGNORECASE)
    if stem is None or chance.random() < 0.5:
        return chance.choice(_GIVEN)
    return stem[0] + chance.choice(_ENDINGS)


_TRIES: Final = 50
_COINS_PER_LEVEL: Final = 60
_THEMES: Final = (
    ("Fire", "Water", "Lava"), ("Water", "Shock", "Water"), ("Ice", "Fire", "Snow"),
    ("Shock", "Earth", "Clouds"), ("Earth", "Air", "Sand"), ("Air", "Earth", "Clouds"),
)  # fmt: skip
"""An element, its opposite, and where it is at home."""
_USUAL_WEIGHTS: Final = {"guard": 8, "steady": 4, "trickery": 3, "athletics": 2, "notice": 2}
_NOT_BASIC: Final = ("harmless", "counter", "self", "alternative", "situational")
"""A free Technique with one of these is no everyday attack."""
_SUBSPECIES_CHANCE: Final = 0.3
_STARTER_CHANCE: Final = 0.7
_SPECIALISATION_CHANCE: Final = 0.25
_ANTICS: Final = ("Gambit", "Special", "Surprise", "Caper", "Flourish")


def random_character(rulebook: Rulebook, chance: Random, level: int = 1) -> Character:
    if not 1 <= level <= LEVELS:
        raise InputError(f"A level is from 1 to {LEVELS}, not {level}.")
    for _ in range(_TRIES):
        blank = Character(game=GAME, edition=rulebook.edition, level=level)
        character = _finished(rulebook, chance, blank)
        if all(review.clear for review in derive(rulebook, character).reviews.values()):
            return character
    raise RefusedError("No legal character can be made from the content in force.")


def _finished(rulebook: Rulebook, chance: Random, character: Character) -> Character:
    """Techniques come early, for the Skills to suit them, and so before the FP is known."""
    for step in (_species, _stats, _techniques, _skills, _specialisations, _levels, _pockets):
        character = step(rulebook, chance, derive(rulebook, character))
    build = derive(rulebook, character)
    most = _max_fp(rulebook, build)
    usable = [learnt.known for learnt in build.techniques if learnt.move.fp <= most]
    if len(usable) == len(build.techniques):
        return character
    return _usable_techniques(rulebook, chance, derive(rulebook, character.but(techniques=usable)))


def _max_fp(rulebook: Rulebook, build: HeroBuild) -> int:
    sums = sums_of(rulebook.library, build, build.kit, build.character.adjustments)
    return value_of("max_fp", sums["max_fp"])


def _species(rulebook: Rulebook, chance: Random, build: HeroBuild) -> Character:
    library, character = rulebook.library, build.character
    species = chance.choice(list(library.of(Species)) or [Species(id="", name="")])
    fitting = [each for each in library.of(Subspecies) if not any(clashes(species, [each]))]
    subspecies = (
        [chance.choice(fitting).name] if fitting and chance.random() < _SUBSPECIES_CHANCE else []
    )
    name = character.name or random_name(chance, species.name)
    return character.but(
        name=name,
        species=species.name,
        simple_species=None,
        subspecies=subspecies,
        choices=Choices(),
    )


def _stats(rulebook: Rulebook, chance: Random, build: HeroBuild) -> Character:
    lineage, character = build.body.lineage, build.character
    fitting = [theme for theme in _THEMES if theme[0] in lineage.subspecies_elements]
    theme = dict(zip(QUALITIES, chance.choice(fitting or _THEMES), strict=True))
    spreads = lineage.species.stats if lineage.species else ()
    chosen: dict[str, object] = {name: theme[name] for name in lineage.asked}
    chosen["stats"] = chance.choice(spreads).gains if len(spreads) > 1 else ()
    body = body_of(rulebook, character.but(choices=chosen), Review(), Review())
    traits: list[str] = []
    for picked in body.picks:
        options = picked.offer.options
        traits += chance.sample(options, min(picked.pick.least or 1, len(options)))
    chosen["traits"] = traits
    chosen["specialisations"] = _filled(
        chance, body.specialisation_slots, lambda slot: _named(chance, slot)
    )
    chosen["tech_defaults"] = _filled(
        chance,
        body.defaults.filled,
        lambda _: _custom_set(rulebook, chance, build, theme["element"]),
    )
    weakest = min(STATS, key=lambda stat: total(body.stats[stat]))
    needy = total(body.stats[weakest]) < (1 if weakest == "heart" else 0)
    boost = weakest if needy else chance.choice(("heart", *STATS))
    return character.but(choices=chosen, boost=boost.title())


def _filled(chance: Random, filled: Filled, invent: Callable[[TraitPlace], str]) -> list[str]:
    lines: list[str] = []
    for slot in chance.sample(filled.slots, len(filled.slots)):
        if len(lines) < filled.limit and (filled.crowded or not slot.fixed):
            options = [line for line in slot.options if line not in lines]
            if options:
                lines.append(chance.choice(options))
            elif slot.blanks:
                lines.append(invent(slot))
    return lines


def _named(chance: Random, slot: TraitPlace) -> str:
    blank = chance.choice(slot.blanks)
    skill = chance.choice(list(SKILLS)) if blank == ANY else key(blank.partition("(")[0])
    return str(Specialisation(skill, chance.choice(IDEAS[skill])))


def _custom_set(rulebook: Rulebook, chance: Random, build: HeroBuild, element: str) -> str:
    rules = next(e.tech_defaults for e in build.body.lineage.entries if e.tech_defaults.custom_sets)
    plain = [
        trait.name
        for trait in rulebook.library.of(TraitEntry)
        if 0 < trait.cost <= rules.custom_fp
        and trait.category in ("damage", "approach", "status")
        and not (trait.choice or is_word(trait))
    ]
    free = [rules.custom_free.replace(ANY, element)] if rules.custom_needs_free else []
    return ", ".join([chance.choice(plain), *free] if plain else free)


def _usable_techniques(rulebook: Rulebook, chance: Random, build: HeroBuild) -> Character:
    return _techniques(rulebook, chance, build, _max_fp(rulebook, build))


def _techniques(
    rulebook: Rulebook, chance: Random, build: HeroBuild, max_fp: int = limits.NUMBER
) -> Character:
    """Add Techniques to those already chosen. If none is free, an everyday attack comes first."""
    level, techniques = build.character.level, list(build.character.techniques)
    budget = min(3 + level // 2, max_fp)
    offers = _suitable_starters(rulebook, build, budget)
    basic = [known for known, design in offers.items() if _is_basic(design)]
    if basic and techniques_to_design(build.character) and all(t.move.fp for t in build.techniques):
        techniques.append(chance.choice(basic))
    while len(techniques) < min(techniques_at(level), ADVISED_TECHNIQUES):
        left = [known for known in offers if known not in techniques]
        if left and chance.random() < _STARTER_CHANCE:
            techniques.append(chance.choice(left))
        else:
            line = random_technique(rulebook, chance, build.owner(), max_fp=budget)
            trait = line.partition(",")[0].partition(" ")[0].strip("(")
            name = f"{trait} {_ANTICS[len(techniques)]}"
            techniques.append(KnownTechnique(name=name, traits=line))
    character = build.character
    new = iter(techniques[len(character.techniques) :])
    places: list[KnownTechnique | None] = [*character.techniques]
    places = in_boxes(character, "techniques", places, techniques_at(level), None)
    boxes = [known or next(new, None) for known in places] + [*new]
    return with_gaps(character, "techniques", boxes).but(techniques=[*filter(None, boxes)])


def _suitable_starters(
    rulebook: Rulebook, build: HeroBuild, budget: int
) -> dict[KnownTechnique, Design]:
    """The starters within the budget: only those that suit the Skills, if one is a basic attack."""
    beginner = replace(build.owner(), level=1, power=1)  # What a beginner can afford, so can they.
    affordable = {}
    for each in starters(rulebook, beginner):
        design = appraise(rulebook, each.line, beginner, name=each.name)
        if design.fp <= budget and not design.to_do:
            affordable[KnownTechnique(name=each.name, traits=each.line)] = design
    trained = {
        known: design
        for known, design in affordable.items()
        if (check := design.ladder.primary) and any(map(build.skills.get, check.skills))
    }
    return trained if any(map(_is_basic, trained.values())) else affordable


def _is_basic(design: Design) -> bool:
    return not (design.fp or any(map(design.ladder.has, _NOT_BASIC)))


def _weights(build: HeroBuild) -> dict[str, int]:
    """How much each Skill matters to this character."""
    weights = dict.fromkeys(SKILLS, 1) | _USUAL_WEIGHTS
    for number, learnt in enumerate(build.techniques):
        for check in (learnt.design.ladder.primary, learnt.design.ladder.secondary):
            for skill in check.skills[:1] if check else ():
                weights[skill] += 6 if number else 14
    return weights


def _a_skill(chance: Random, weights: dict[str, int], among: Sequence[str]) -> str:
    return chance.choices(among, [weights[skill] for skill in among])[0]


def _skills_of(stat: str) -> list[str]:
    return [skill for skill in SKILLS if SKILLS[skill] == stat]


def _a_specialisation(
    chance: Random, weights: dict[str, int], among: Sequence[str], taken: list[Specialisation]
) -> str:
    """A Specialisation that is not `taken`, to which it is added. Nothing if all are taken."""
    ideas = [Specialisation(skill, name) for skill in among for name in IDEAS[skill]]
    if not (ideas := [idea for idea in ideas if idea not in taken]):
        return ""
    taken.append(chance.choices(ideas, [weights[idea.skill] for idea in ideas])[0])
    return str(taken[-1])


def _skills(rulebook: Rulebook, chance: Random, build: HeroBuild) -> Character:
    weights, spent = _weights(build), build.training.spent
    need = {stat: sum(weights[s] for s in _skills_of(stat)) + 8 * chance.random() for stat in STATS}
    # A Stat that already has two Specialisations needs the biggest budget.
    order = sorted(STATS, key=lambda stat: (spent[stat].specialisations < 2, -need[stat]))
    points: Counter[str] = Counter()
    for stat, budget in zip(order, BUDGETS, strict=True):
        among = _skills_of(stat)
        # A point in what they use most, so that their Stat can nudge it.
        points[max(among, key=weights.__getitem__)] += 1
        points.update(_a_skill(chance, weights, among) for _ in range(budget.points - 1))
    return build.character.but(skills={skill: points[skill] for skill in SKILLS if points[skill]})


def _specialisations(rulebook: Rulebook, chance: Random, build: HeroBuild) -> Character:
    weights, taken = _weights(build), list(build.body.specialisations)
    budgets = starting_skills(build.character.but(specialisations=()), Review(), Review()).budgets
    chosen = [
        _a_specialisation(chance, weights, _skills_of(stat), taken)
        for stat in STATS
        for _ in range(budgets[stat].specialisations)
    ]
    return build.character.but(specialisations=chosen)


def _levels(rulebook: Rulebook, chance: Random, build: HeroBuild) -> Character:
    weights, taken = _weights(build), list(build.specialisations)
    level_ups = list(takewhile(lambda each: each.skill and each.extra, build.character.level_ups))
    for _ in range(build.character.level - 1 - len(level_ups)):
        stat = chance.choices(STATS, (2, 1, 1))[0]
        skill = _a_skill(chance, weights, _skills_of(stat))
        extra = ""
        if chance.random() < _SPECIALISATION_CHANCE:
            extra = _a_specialisation(chance, weights, list(SKILLS), taken)
        if not extra:
            extra = _a_skill(chance, weights, [s for s in _skills_of(stat) if s != skill]).title()
        level_ups.append(LevelUp(stat=stat.title(), skill=skill.title(), extra=extra))
    return build.character.but(level_ups=level_ups)


def _pockets(rulebook: Rulebook, chance: Random, build: HeroBuild) -> Character:
    library, courage = rulebook.library, build.stat("courage")
    bare = build.character.but(inventory=(), gear=(), badges=(), spare_badges=(), coins=None)
    kit = (build if bare == build.character else derive(rulebook, bare)).kit
    coins = build.starting_coins + _COINS_PER_LEVEL * (bare.level - 1)
    badges = [badge for badge in library.of(Badge) if badge.bp and not _is_risky(library, badge)]
    curatives = [item for item in library.of(Item) if item.category == "curative"]
    shelves: list[Sequence[Item | Badge]] = [curatives, badges, curatives, list(library.of(Item))]
    for shelf in shelves + [badges] * (bare.level // 2):
        room = belongings.BP_PER_COURAGE * courage - belongings.bp_used(library, kit)
        within = [
            w for w in shelf if w.price <= coins and (not isinstance(w, Badge) or w.bp <= room)
        ]
        if within:
            ware = chance.choice(within)
            kit = belongings.acquired(library, kit, belongings.obtainable(ware), courage)
            coins -= ware.price
    return belongings.with_kit(library, bare, kit).but(coins=coins if bare.level > 1 else None)


def _is_risky(library: Library, badge: Badge) -> bool:
    """Such a Badge could leave a hero with no attack that they may use, or none that hurts."""
    weakens = total(standing_bonus(library, Kit(badges=(badge.id,)), "attack")) < 0
    return weakens or any(isinstance(word, Forbid) for _, word in badge.words())


SURPRISES: Final[dict[str, Callable[[Rulebook, Random, HeroBuild], Character]]] = {
    "species": _species,
    "stats": _stats,
    "skills": _skills,
    "specialisations": _specialisations,
    "levels": _levels,
    "techniques": _usable_techniques,
    "pockets": _pockets,
}
