"""Paying FP for an ability, once or turn after turn."""

from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.effects import hooks
from flowerpoint.paper_story.effects.tags import tag_set
from flowerpoint.paper_story.effects.trait_lines import read_trait
from flowerpoint.paper_story.state import Fighter

ABILITIES_GROUP = "Abilities"
CREDIT = "enchantment credit spent"


def price_tag(battle: Battle, fighter: Fighter, fp: int) -> str:
    return f"{hooks.fp_cost(battle, fighter, fp)} FP" if fp else ""


def cannot_pay(battle: Battle, fighter: Fighter, fp: int) -> str:
    """Why not, or nothing. Enemies with no FP listed keep no account of it."""
    if fp <= 0 or (fighter.role == "enemy" and not fighter.max_fp):
        return ""
    if cause := hooks.forbidden_by(battle, fighter, "spend"):
        return f"{cause} forbids spending FP."
    cost = hooks.fp_cost(battle, fighter, fp)
    return f"It takes {cost} FP, and {fighter.name} has {fighter.fp}." if cost > fighter.fp else ""


def pay(battle: Battle, fighter: Fighter, fp: int, what: str) -> None:
    """Take the price, or as much as there is of it where the GM has forced the action."""
    if paid := min(fighter.fp, hooks.fp_cost(battle, fighter, fp)):
        fighter.fp -= paid
        battle.play.tally("spent", fighter.id, paid, "FP")
        battle.tell("cost", f"{fighter.name} pays {paid} FP for {what}.", fighter)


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


def enchanted_price(fighter: Fighter, trait: str, fp: int) -> int:
    """A trait from an enchantment costs double, and first uses up the FP that cast it."""
    for spell in fighter.kit.spells:
        if spell.credit and any(read_trait(line).id == trait for line in spell.traits):
            spent = fighter.counters.get(CREDIT, 0)
            covered = max(0, min(2 * fp, spell.credit - spent))
            fighter.counters[CREDIT] = spent + covered
            return 2 * fp - covered
    return fp


def ask_once(battle: Battle, question: str, *, default: bool) -> bool:
    """A yes or no from the GM that holds for the scene."""
    rulings = battle.state.rulings
    if question not in rulings:
        rulings[question] = battle.play.ruling("rule", question, default=default)
    return rulings[question]
