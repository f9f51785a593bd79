"""Paying FP for an ability, once or turn after turn.

`traits` are the Personal Traits that the ability comes from. One that an enchantment lends costs
double, and first uses up the FP that cast it.
"""

from dataclasses import replace

from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.combat.rulings import ask_once
from flowerpoint.paper_story.effects import hooks
from flowerpoint.paper_story.effects.kit import Spell
from flowerpoint.paper_story.effects.tags import tag_set
from flowerpoint.paper_story.effects.trait_lines import read_trait
from flowerpoint.paper_story.state import Fighter

ABILITIES_GROUP = "Abilities"


def _lender(fighter: Fighter, traits: tuple[str, ...]) -> Spell | None:
    for spell in fighter.kit.spells:
        lines = map(read_trait, spell.traits if spell.credit is not None else ())
        if any(line.fits(read_trait(trait)) for line in lines for trait in traits):
            return spell
    return None


def _due(battle: Battle, fighter: Fighter, fp: int, traits: tuple[str, ...]) -> int:
    if spell := _lender(fighter, traits):
        fp = 2 * fp - (spell.credit or 0)
    return hooks.fp_cost(battle, fighter, fp)


def price_tag(battle: Battle, fighter: Fighter, fp: int, *traits: str) -> str:
    return f"{_due(battle, fighter, fp, traits)} FP" if fp else ""


def cannot_pay(battle: Battle, fighter: Fighter, fp: int, *traits: str) -> str:
    """Why not, or nothing. Enemies with no FP listed keep no account of it."""
    cost = _due(battle, fighter, fp, traits)
    if not cost or (fighter.role == "enemy" and not fighter.max_fp):
        return ""
    if cause := hooks.forbidden_by(battle, fighter, "spend"):
        return f"{cause} forbids spending FP."
    return f"It takes {cost} FP, and {fighter.name} has {fighter.fp}." if cost > fighter.fp else ""


def pay(battle: Battle, fighter: Fighter, fp: int, what: str, *traits: str) -> None:
    """Take the price, or as much as there is of it where the GM has forced the action."""
    if paid := min(fighter.fp, _due(battle, fighter, fp, traits)):
        fighter.fp -= paid
        battle.play.tally("spent", fighter.id, paid, "FP")
        battle.tell("cost", f"{fighter.name} pays {paid} FP for {what}.", fighter)
    if spell := _lender(fighter, traits):
        drawn = replace(spell, credit=max(0, (spell.credit or 0) - 2 * fp))
        spells = tuple(drawn if each is spell else each for each in fighter.kit.spells)
        fighter.kit = replace(fighter.kit, spells=spells)


def count_turn(fighter: Fighter, ability: str) -> int:
    """How many turns of an ongoing ability have now passed."""
    fighter.counters[ability] = fighter.counters.get(ability, 0) + 1
    return fighter.counters[ability]


def ongoing_price(battle: Battle, fighter: Fighter, fp: int, turn: int, *themes: str) -> int:
    """Efficient makes each payment last two turns. Devotion to another theme doubles it."""
    tags = tag_set(themes)
    efficient = hooks.trait_lines(battle, fighter, "efficient")
    if turn % 2 and any(not line.tags.isdisjoint(tags) for line in efficient):
        return 0
    devotions = hooks.trait_lines(battle, fighter, "devotion")
    if not devotions or any(not line.tags.isdisjoint(tags) for line in devotions):
        return fp
    question = f"Does {fighter.name}'s Devotion restrict {themes[0].title()}?"
    return fp * 2 if ask_once(battle, question, default=False) else fp
