"""A hero's sheet. Every number carries its sum, and every rule its text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.events import Part
from flowerpoint.kernel.missing import name_in, why_inert
from flowerpoint.kernel.packs import Library
from flowerpoint.kernel.text import counted, listed
from flowerpoint.kernel.views import Card, Gauge, Row, Section, Sheet
from flowerpoint.paper_story.attacks.available import unavailable_card
from flowerpoint.paper_story.combat.damage import attack_of, power_of, total
from flowerpoint.paper_story.combat.items.inventory import slots_of, slots_used
from flowerpoint.paper_story.combat.items.wording import describe_trait
from flowerpoint.paper_story.dice.grades import SKILLS, STATS
from flowerpoint.paper_story.modifiers.granted_moves import move_tags, moves_of
from flowerpoint.paper_story.modifiers.rule_set import standing_bonus
from flowerpoint.paper_story.roster import belongings
from flowerpoint.paper_story.roster.belongings import Holding, holdings, in_words
from flowerpoint.paper_story.roster.condition import put_in_condition
from flowerpoint.paper_story.roster.hero_build import HeroBuild, derive
from flowerpoint.paper_story.roster.heroes import character_of, fighter_of
from flowerpoint.paper_story.roster.numbers import numbers_of, sums_of
from flowerpoint.paper_story.roster.quirks import species_quirks, technique_quirks, total_of
from flowerpoint.paper_story.roster.training import EXPERIENCE_PER_LEVEL
from flowerpoint.paper_story.schema.automation import notes_of
from flowerpoint.paper_story.schema.character_file import Character
from flowerpoint.paper_story.schema.entries import AFFINITIES, Badge
from flowerpoint.paper_story.schema.personal_trait_line import read_trait
from flowerpoint.paper_story.schema.quirks import Quirks
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.schema.star_technique import StarTechnique
from flowerpoint.paper_story.schema.tags import near_misses
from flowerpoint.paper_story.schema.trait import ConditionalDefault, TechDefaults
from flowerpoint.paper_story.schema.vocabulary import Quantity
from flowerpoint.paper_story.state.battle import Battle, at_rest
from flowerpoint.paper_story.state.formation import join
from flowerpoint.paper_story.state.model import Fighter, State
from flowerpoint.paper_story.state.partners import is_partner
from flowerpoint.paper_story.techniques.design.appraise import Design
from flowerpoint.paper_story.techniques.design.card import card_of
from flowerpoint.paper_story.techniques.ladder.compiler import compile_ladder
from flowerpoint.paper_story.techniques.ladder.supplied import supplied
from flowerpoint.paper_story.views.damage_odds import card_odds, own_pools
from flowerpoint.paper_story.views.duel import duel_at_defense

_STAT_RULES: dict[Quantity, str] = {
    "heart": "5 HP for each point. It nudges the dice of Heart Skills.",
    "spirit": "5 FP for each point. It nudges the dice of Spirit Skills.",
    "courage": "3 BP for each point. It nudges the dice of Courage Skills.",
    "power": "The base damage of Techniques.",
    "attack": "Added to every strike.",
    "defense": "Taken off every strike that lands.",
}


def alone(rulebook: Rulebook, build: HeroBuild) -> tuple[Battle, Fighter]:
    """A character who is at no table, on an empty stage."""
    state, hero = State(), fighter_of(rulebook, build)
    join(state, hero)
    return at_rest(rulebook, state), hero


def file_sheet(rulebook: Rulebook, character: Character) -> Sheet:
    build = derive(rulebook, character)
    battle, hero = alone(rulebook, build)
    put_in_condition(rulebook, battle.state, hero, character.condition)
    sheet = _sheet(battle, hero, build)
    return replace(sheet, gauges=tuple(gauge for gauge in sheet.gauges if gauge.label != "SP"))


def hero_sheet(rulebook: Rulebook, state: State, hero: Fighter) -> Sheet:
    return _sheet(at_rest(rulebook, state), hero, derive(rulebook, character_of(rulebook, hero)))


def _sheet(battle: Battle, hero: Fighter, build: HeroBuild) -> Sheet:
    character, library = build.character, battle.rulebook.library
    # What is in use comes first, as in a file, so that a hero who travels reads the same.
    things = sorted(hero.kit.inventory, key=lambda thing: not belongings.in_use(thing))
    owned = list(holdings(library, replace(hero.kit, inventory=tuple(things))).values())
    slots = total(slots_of(library, hero.kit))
    bp = belongings.BP_PER_COURAGE * hero.stats.get("courage", 0)
    badges = [h for h in owned if isinstance(h.thing, Badge)]
    sums = _sums(battle, hero, build)
    sections = (
        Section(
            "Exceptions to the rules",
            tuple(Row("Exception", text) for text in build.exceptions),
        ),
        Section("Stats", tuple(stat_rows(battle, hero, build))),
        *(Section(f"{stat.title()} Skills", _skills(hero, sums, stat)) for stat in STATS),
        Section("Personal Traits", tuple(trait_rows(battle.rulebook, hero.kit.traits, build))),
        Section("Quirks", tuple(quirk_rows(battle.rulebook, character))),
        Section("Star Power Techniques", tuple(_star_rows(library, hero))),
        Section("Tech Defaults", tuple(default_rows(build.body.defaults.listed))),
        Section(
            f"Inventory ({slots_used(library, hero.kit)} of {slots} slots)",
            (
                Row("Coins", str(hero.coins)),
                *(_belonging(battle, hero, h) for h in owned if not isinstance(h.thing, Badge)),
            ),
        ),
        Section(
            f"Badges ({belongings.bp_used(library, hero.kit)} of {bp} BP)",
            tuple(_belonging(battle, hero, holding) for holding in badges),
        ),
        Section("Crafts", tuple(_crafts(character))),
        Section("Worth a look", tuple(doubt_rows(build))),
        Section("Notes", (Row("Notes", character.notes),) if character.notes else ()),
    )
    return Sheet(
        hero.name,
        f"Level {hero.level} {build.species_name}".strip() + ", partner" * is_partner(battle, hero),
        hero.look,
        (
            Gauge("HP", hero.hp, hero.max_hp),
            Gauge("FP", hero.fp, hero.max_fp),
            Gauge("SP", hero.sp, hero.max_sp),
            Gauge("XP", character.experience, EXPERIENCE_PER_LEVEL),
        ),
        tuple(section for section in sections if section.rows),
        tuple(cards(battle, hero, build)),
        build.problems,
        character.allowed,
        build.to_do,
        _figures(battle, hero, build, bp),
        picture=hero.picture,
    )


def _figures(battle: Battle, hero: Fighter, build: HeroBuild, bp: int) -> Doc:
    return {
        "edition": battle.rulebook.edition,
        "species": build.species_name,
        "level": hero.level,
        "stats": dict(hero.stats),
        "hp": hero.max_hp,
        "fp": hero.max_fp,
        "bp": bp,
        "power": hero.power,
        "defense": hero.defense,
        "coins": hero.coins if build.coins >= 0 else build.coins,
        "skills": dict(hero.skills),
        "specialisations": [str(each) for each in build.specialisations],
        "traits": [read_trait(line).label for line in hero.kit.traits],
        "techniques": [{"name": m.name, "traits": m.traits, "fp": m.fp} for m in hero.moves],
        "exceptions": list(build.exceptions),
    }


def _summed(
    label: str, parts: Sequence[Part], now: int, more: Sequence[Part] = (), rule: str = ""
) -> Row:
    """A number with the file's `parts`. `now` differs at its lowest, and while a hero is split."""
    rest = [Part("for now", now - total(parts))] if now != total(parts) else []
    whole = (*parts, *rest, *more)
    return Row(label, str(total(whole)), rule, whole)


def _sums(battle: Battle, hero: Fighter, build: HeroBuild) -> dict[str, list[Part]]:
    return sums_of(battle.rulebook.library, build, hero.kit, build.character.adjustments)


def stat_rows(battle: Battle, hero: Fighter, build: HeroBuild) -> Iterator[Row]:
    sums, now = _sums(battle, hero, build), numbers_of(hero)
    for name, rule in _STAT_RULES.items():
        more = standing_bonus(battle.rulebook.library, hero.kit, name)
        yield _summed(name.title(), sums[name], now[name], more, rule)
    yield _summed("Max HP", sums["max_hp"], hero.max_hp)
    yield _summed("Max FP", sums["max_fp"], hero.max_fp)


def _skills(hero: Fighter, sums: dict[str, list[Part]], stat: str) -> tuple[Row, ...]:
    rows = []
    for skill in (skill for skill in SKILLS if SKILLS[skill] == stat):
        row = _summed(skill.title(), sums[skill], hero.skills.get(skill, 0))
        if names := ", ".join(name for each, name in hero.specialisations if each == skill):
            rule = "One more die for each Specialisation that applies."
            row = replace(row, value=f"{row.value} ({names})", rule=rule)
        rows.append(replace(row, action="roll", preset={"skill": skill}))
    return tuple(rows)


def trait_rows(
    rulebook: Rulebook, traits: Sequence[str], build: HeroBuild | None = None
) -> Iterator[Row]:
    for line in traits:
        yield Row(read_trait(line).label, rule=describe_trait(rulebook.library, line))
    for entry in build.body.lineage.entries if build else ():
        if entry.rules:
            yield Row(
                entry.name, rule=" ".join([entry.summary, *notes_of(rulebook.library, entry)])
            )


def quirk_rows(rulebook: Rulebook, character: Character) -> Iterator[Row]:
    """A Simple Species' Quirks, and their total."""
    simple = character.simple_species
    quirks = species_quirks(rulebook.library, simple) if simple else []
    for each in quirks:
        yield Row(each.quirk.text, f"{each.value:+}", "" if each.trait else "The GM applies it.")
    if quirks:
        yield Row("Quirks in all", f"{total_of(quirks):+}")


def default_rows(defaults: TechDefaults) -> Iterator[Row]:
    if defaults.sets:
        yield Row("Sets", "; ".join(defaults.sets), "One set is free in each Technique.")
    if defaults.choices:
        yield Row(f"And {defaults.choose} of", "; ".join(defaults.choices))
    if defaults.custom_sets:
        yield Row("Custom Sets", f"{defaults.custom_sets}, each {custom_worth(defaults)}")
    for clause in defaults.optional:
        yield Row("Optional", _clause(clause), "Free on top of the set.")
    for clause in defaults.required:
        yield Row("Required", _clause(clause), "It must be taken, and saves no FP.")


def titled_default_rows(defaults: TechDefaults) -> Iterator[Row]:
    """Rows of Tech Defaults, for a list that has no heading to say what they are."""
    return (replace(row, label=f"Tech Defaults: {row.label}") for row in default_rows(defaults))


def custom_worth(defaults: TechDefaults) -> str:
    link = "plus" if defaults.custom_needs_free else "and optionally"
    free = f" {link} {defaults.custom_free}" if defaults.custom_free else ""
    return f"worth up to {defaults.custom_fp} FP{free}"


def _clause(clause: ConditionalDefault) -> str:
    kinds = ["an attack" if each == "attack" else each for each in clause.when]
    when = f", with {listed(kinds, 'or')}" if kinds else ""
    return f"{clause.traits}{when}{' (attacks only)' if clause.attacks_only else ''}"


def _star_rows(library: Library, hero: Fighter) -> Iterator[Row]:
    for name in hero.star_techniques:
        if technique := library.of(StarTechnique).find(name):
            yield Row(technique.name, f"{technique.sp} SP", technique.summary)
        else:
            why = why_inert(library, StarTechnique, name)
            yield Row(name_in(library, StarTechnique, name), rule=why)


def _belonging(battle: Battle, hero: Fighter, holding: Holding) -> Row:
    thing = holding.thing
    facts = [f"×{holding.count}"] if holding.count > 1 else []
    if isinstance(thing, Badge):
        facts.append(f"{thing.bp} BP")
    if isinstance(thing, Badge) or holding.is_gear:
        partly = f"{holding.in_use} in use" if holding.in_use else "spare"
        facts.append("in use" if holding.in_use == holding.count else partly)
    rule = (
        thing.summary
        if isinstance(thing, Badge)
        else belongings.summary(battle.rulebook.library, thing)
    )
    if isinstance(thing, Badge) and thing.as_partner and is_partner(battle, hero):
        rule = f"As a partner: {thing.as_partner} For others: {rule}"
    return Row(
        holding.name, ", ".join(facts), f"{rule} Worth {counted(holding.value, 'Coin')}.".strip()
    )


def doubt_rows(build: HeroBuild) -> Iterator[Row]:
    """What the player wrote that is legal, but may not be what they meant."""
    for learnt in build.techniques:
        yield from (Row(learnt.move.name, rule=doubt) for doubt in learnt.design.doubts)
    chosen = (line for line in build.body.traits if line in build.character.choices.traits)
    for line in map(read_trait, chosen):
        words = line.of if line.id in AFFINITIES else ()
        yield from (Row(line.label, rule=doubt) for doubt in near_misses(words))


def _crafts(character: Character) -> Iterator[Row]:
    if character.crafted:
        yield Row("Can make", ", ".join(character.crafted), "Each check does twice the work.")
    for recipe in character.recipes:
        rule = f"{in_words(recipe.effects)}. It takes half the Grades."
        yield Row(recipe.name, " + ".join(recipe.ingredients), rule)
    for project in character.projects:
        yield Row(project.name, f"{project.progress} Coins' worth done")


def cards(battle: Battle, hero: Fighter, build: HeroBuild) -> Iterator[Card]:
    """Innate Techniques with their odds, then those of Gear, Badges and a Power-Up."""
    rulebook = battle.rulebook
    designs = {learnt.move: learnt.design for learnt in build.techniques}
    quirks = {learnt.move: learnt.known.quirks for learnt in build.techniques}
    for move in moves_of(battle, hero):
        if missing := supplied(rulebook, move.traits).missing:
            yield unavailable_card(move, missing)
            continue
        tags = move_tags(move, compile_ladder(rulebook, move.traits, hero.power))
        power = total(power_of(battle, hero, tags)) if move.power is None else move.power
        attack = total(attack_of(battle, hero, tags))
        design = designs.get(move)
        if design is None:
            ladder = compile_ladder(rulebook, move.traits, max(0, power))
            yield card_of(rulebook, ladder, move.name, move.fp, attack, versatile=move.versatile)
        else:
            design = replace(design, owner=replace(design.owner, power=max(0, power)))
            duel = duel_at_defense(rulebook, 0, attack)
            card = card_odds(duel, design, own_pools(battle, hero, tags)).card
            more = (*_quirk_lines(rulebook, quirks[move]), *_rulings(design))
            yield replace(card, lines=(*card.lines, *more))


def _quirk_lines(rulebook: Rulebook, quirks: Quirks | None) -> Iterator[str]:
    if quirks:
        read = technique_quirks(rulebook, quirks)
        yield f"A Simple Technique, whose Quirks come to {total_of(read):+}."
        yield from (f"For the GM to apply: {each.quirk.text}" for each in read if not each.trait)


def _rulings(design: Design) -> Iterator[str]:
    if design.hand_price is not None:
        yield f"Priced by the GM. By the rules it costs {design.price.fp} FP."
    if design.allowed and design.problems:
        yield f"Allowed by the GM: {' '.join(design.problems)}"
