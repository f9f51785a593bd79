"""An enemy's sheet. The players get as much of it as their best Tattle earned."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from flowerpoint.kernel.text import listed, one_line
from flowerpoint.kernel.views import Card, Row, Section, Sheet, Viewer
from flowerpoint.paper_story.attacks.available import unavailable_card
from flowerpoint.paper_story.combat.items.wording import describe_trait
from flowerpoint.paper_story.dice.grades import EXCELLENT, GOOD, GREAT, NICE, WONDERFUL, grade_name
from flowerpoint.paper_story.modifiers.queries import trait_lines
from flowerpoint.paper_story.roster.enemies import block_of
from flowerpoint.paper_story.schema.enemy_line import doubts, write_enemy
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.belongings import loot_names
from flowerpoint.paper_story.state.model import Fighter, Move
from flowerpoint.paper_story.techniques.design.card import card_of
from flowerpoint.paper_story.techniques.ladder.compiler import compile_ladder
from flowerpoint.paper_story.techniques.ladder.supplied import supplied
from flowerpoint.paper_story.views import scene

TATTLES: Final = (
    "nothing",
    "HP",
    "HP, Defense and its main attack",
    "HP, Defense, its main attack and its traits",
    "its numbers, traits, attacks and loot",
    "everything",
)
"""What each Grade of a Tattle shows."""


def stat_block(battle: Battle, viewer: Viewer, fighter: Fighter) -> Sheet:
    """The sheet of anybody who has no character file."""
    known = max(g for g in range(EXCELLENT + 1) if scene.knows(viewer, fighter, g))
    worn = scene.stickers(battle, viewer, fighter)
    words = tattle_words(fighter) if known else ""
    sections = (
        Section("Tattle", (Row("Tattle text", words),) if words else ()),
        Section("Numbers", tuple(_numbers(fighter, known))),
        Section("Personal Traits", tuple(_traits(battle, fighter, known))),
        Section("Loot", tuple(_loot(battle, fighter, known))),
        Section("Statuses", tuple(Row(s.name, str(s.level or ""), s.rule) for s in worn)),
        Section("In one line", tuple(_line(battle, viewer, fighter))),
    )
    return Sheet(
        fighter.name,
        scene.caption(battle, viewer, fighter) or ("" if known else "A Tattle would tell more."),
        fighter.look,
        scene.gauges(viewer, fighter),
        tuple(section for section in sections if section.rows),
        tuple(_card(battle, fighter, move) for move in _attacks(fighter, known)),
        picture=fighter.picture,
    )


def tattle_text(battle: Battle, enemy: Fighter) -> str:
    """The log's line for all that the players know of an enemy."""
    facts = [f"{enemy.hp} of {enemy.max_hp} HP", *tattle_facts(battle, enemy)]
    return f"Tattle on {enemy.name}: {', '.join(facts)}. {tattle_words(enemy)}".strip()


def tattle_words(enemy: Fighter) -> str:
    """What the GM wrote for a Tattle to say."""
    return one_line((enemy.block or {}).get("tattle", ""))


def tattle_facts(battle: Battle, enemy: Fighter) -> list[str]:
    """What the players know of an enemy's stat block, besides its HP."""
    known = enemy.tattled
    facts = [f"{row.label} {row.value}" for row in _numbers(enemy, known)]
    facts += [row.label for row in _traits(battle, enemy, known)]
    if attacks := [move.name for move in _attacks(enemy, known)]:
        facts.append(f"attacks with {listed(attacks)}")
    if loot := [f"{row.value} {row.label}".strip() for row in _loot(battle, enemy, known)]:
        facts.append(f"carries {listed(loot)}")
    return facts


def _line(battle: Battle, viewer: Viewer, fighter: Fighter) -> Iterator[Row]:
    if viewer.gm and fighter.block:
        enemy = block_of(fighter)
        yield Row("Stat block", write_enemy(enemy))
        yield from (Row("Worth a look", rule=doubt) for doubt in doubts(battle.rulebook, enemy))


def _numbers(fighter: Fighter, known: int) -> Iterator[Row]:
    if known >= GOOD:
        yield Row("Defense", str(fighter.defense), "Taken off every strike.")
    if known < EXCELLENT:
        return
    yield Row("Level", str(fighter.level))
    yield Row("Power", str(fighter.power), "For its Techniques. Fixed strikes ignore it.")
    if fighter.grade is not None:
        yield Row("Grade", grade_name(fighter.grade), "What it scores in place of a roll.")
    if fighter.block:
        use = "Its dice." if fighter.rolls else "The Grades that beating it at this takes."
        yield from (Row(stat.title(), str(points)) for stat, points in fighter.stats.items())
        yield from (Row(skill.title(), str(dice), use) for skill, dice in fighter.skills.items())
    if fighter.difficulty != NICE:
        yield Row("Difficulty", str(fighter.difficulty), "The Grades that opposing it takes.")
    if fighter.resolve:
        yield Row("Resolve", str(fighter.resolve), "Off each harmful Status's level and turns.")


def _traits(battle: Battle, fighter: Fighter, known: int) -> Iterator[Row]:
    for line in trait_lines(battle, fighter) if known >= GREAT else ():
        yield Row(line.label, rule=describe_trait(battle.rulebook.library, str(line)))


def _loot(battle: Battle, fighter: Fighter, known: int) -> Iterator[Row]:
    if known >= WONDERFUL:
        if fighter.coins:
            yield Row("Coins", str(fighter.coins))
        yield from map(Row, loot_names(battle.rulebook.library, fighter.kit))


def _attacks(fighter: Fighter, known: int) -> tuple[Move, ...]:
    return fighter.moves if known >= WONDERFUL else fighter.moves[:1] if known >= GOOD else ()


def _card(battle: Battle, fighter: Fighter, move: Move) -> Card:
    if missing := supplied(battle.rulebook, move.traits).missing:
        return unavailable_card(move, missing)
    power = fighter.power if move.power is None else move.power
    ladder = compile_ladder(battle.rulebook, move.traits, power)
    card = card_of(battle.rulebook, ladder, move.name, move.fp, fighter.attack)
    grade = fighter.grade if move.grade is None else move.grade
    if grade is None or all(len(section.rows) < 2 for section in card.sections):
        return card
    return replace(card, lines=(f"It always scores {grade_name(grade)}.", *card.lines))
