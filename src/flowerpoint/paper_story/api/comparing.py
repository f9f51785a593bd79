"""How a Paper Story entry compares with the book's: what is measured of each kind."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from flowerpoint.kernel import comparing
from flowerpoint.kernel.comparing import Comparison, Numbers, Yardstick
from flowerpoint.kernel.packs import Entry
from flowerpoint.paper_story.editions import open_rulebook
from flowerpoint.paper_story.schema import entries, vocabulary
from flowerpoint.paper_story.schema.amounts import number
from flowerpoint.paper_story.schema.enemy import Enemy
from flowerpoint.paper_story.schema.enemy_attack import read_attack
from flowerpoint.paper_story.schema.enemy_line import tags_in
from flowerpoint.paper_story.schema.personal_trait_line import read_trait
from flowerpoint.paper_story.schema.species import Ancestry, Species, Subspecies
from flowerpoint.paper_story.schema.star_technique import StarTechnique
from flowerpoint.paper_story.schema.tags import near_misses
from flowerpoint.paper_story.schema.trait import TraitEntry
from flowerpoint.paper_story.schema.trait_syntax import terms

_QUANTITIES = {"max-hp": "Max HP", "max-fp": "Max FP", "star-grades": "Grades towards SP"}
_SAVINGS = {"fp-cost": "FP saved", "grades": "Grades spared"}
_POOLS = {"hp": "HP", "fp": "FP", "sp": "SP", "coins": "Coins"}
_ONE_TARGET = ("self", "willing", "anyone", "enemy", "melee")
_DIE = 3


def compare(entry: Entry, edition: str) -> Comparison | None:
    """How `entry` stands beside that edition's own. None for a kind with no numbers."""
    found = comparing.compare(entry, open_rulebook(edition).library, _YARDSTICKS)
    if not found or not isinstance(entry, Ancestry | Enemy):
        return found
    misspelt = near_misses(tags_in(line for line in entry.traits if "{" not in line))
    return replace(found, findings=(*misspelt, *found.findings))


def _gains(words: Iterable[vocabulary.Word], scope: str = "") -> Counter[str]:
    """The plain numbers in some rules or effects. One with a condition is a thing apart."""
    gains: Counter[str] = Counter()
    for word in words:
        limited = word.condition or (isinstance(word, vocabulary.Modify) and word.tick)
        when = getattr(word, "when", None)
        end = scope + (f" on {when.replace('-', ' ')}" if when else "")
        for label, amount in _amounts(word):
            name = label + end + (", at times" if limited else "")
            if amount > 0:
                gains[name] = max(gains[name], amount) if limited else gains[name] + amount
    return gains


def _amounts(word: vocabulary.Word) -> list[tuple[str, int]]:
    match word:
        case vocabulary.Modify(side="own" | "either"):
            by = number(word.by)
            return [
                (_SAVINGS[what], -by)
                if what in _SAVINGS
                else (_QUANTITIES.get(what, what.title()), by)
                for what in word.modify
            ]
        case vocabulary.Damage():
            return [("Damage", (number(word.damage) + _DIE * word.damage.dice) * word.hits)]
        case vocabulary.Restore():
            amount = number(word.amount) + _DIE * word.amount.dice
            slowly = " over time" if word.turns else ""
            return [(f"{_POOLS[word.restore]} restored{slowly}", amount * max(1, word.turns))]
        case vocabulary.Inflict():
            name = f"{word.status} {word.of}".strip().title()
            return [(f"{name}, level × turns", number(word.level) * number(word.turns))]
        case vocabulary.Bestow():
            return list(_affinities(word.trait).items())
    return []


def _affinities(lines: Iterable[str]) -> Counter[str]:
    found = Counter({"Immunities": 0, "Points of Resist": 0})
    for line in map(read_trait, lines):
        if line.id == "immune":
            found["Immunities"] += len(line.of)
        elif line.id == "resist":
            found["Points of Resist"] += len(line.of) * (line.amount or 1)
    return found


def _ancestry(entry: Species | Subspecies) -> Numbers:
    spreads = entry.stats if isinstance(entry, Species) else (entry.stats,)
    gains = {
        "Stat points in all": max(sum(points for _, points in spread) for spread in spreads),
        "Points in one Stat": max(points for spread in spreads for _, points in spread),
        "Power": entry.power,
        "Defense": entry.defense,
        "Specialisations": len(entry.specialisations),
        "Tech Default sets": _sets(entry),
        "Extra Coins, in percent": entry.extra_coins,
        "Personal Traits": sum(read_trait(line).id != "weakness" for line in entry.traits),
    }
    totals = Counter(gains)
    totals.update(_affinities(entry.traits))
    totals.update(_gains(entry.rules))
    return Numbers(totals)


def _sets(entry: Ancestry) -> int:
    own = entry.tech_defaults
    added = len(entry.adds_defaults) if isinstance(entry, Subspecies) else 0
    return len(own.sets) + own.choose + own.custom_sets + added


def _scope(targets: str) -> str:
    return "" if targets in _ONE_TARGET else " to several"


def _item(item: entries.Item) -> Numbers:
    return Numbers(_gains(item.do, _scope(item.targets)), {"Coins": item.price})


def _catch(rules: Iterable[vocabulary.Word]) -> str:
    """A Badge with a drawback is cheap for what it gives, so it is set only beside its like."""
    return ", with a drawback" if any(map(_hinders, rules)) else ""


def _hinders(rule: vocabulary.Word) -> bool:
    match rule:
        case vocabulary.Modify(side="against"):
            return "attack" in rule.modify and number(rule.by) > 0
        case vocabulary.Modify():
            return any(amount < 0 for _, amount in _amounts(rule))
        case vocabulary.AddTraits(fp=None):
            printed = open_rulebook().library.of(TraitEntry)
            traits = (printed.find(term.name) for term in terms(rule.add_traits))
            return any(trait and trait.negative for trait in traits)
    return isinstance(rule, vocabulary.Forbid)


def _badge(badge: entries.Badge) -> Numbers:
    return Numbers(_gains(badge.rules, _catch(badge.rules)), {"BP": badge.bp, "Coins": badge.price})


def _gear(gear: entries.Gear) -> Numbers:
    return Numbers(_gains(gear.rules), {"Coins": gear.price})


def _power_up(power_up: entries.PowerUp) -> Numbers:
    return Numbers(_gains((*power_up.rules, *power_up.do)), {"Coins": power_up.price})


def _tier(tier: entries.GearTier) -> Numbers:
    gains = {"Bonus": tier.bonus, "Techniques": tier.techniques}
    return Numbers(gains | {"Negative traits": tier.negative_traits}, {"Coins": tier.price})


def _star_technique(star: StarTechnique) -> Numbers:
    return Numbers(_gains(star.do, _scope(star.targets)), {"SP": star.sp})


def _trait(trait: TraitEntry) -> Numbers:
    """A trait's comparison. One that borrows an effect is set beside the trait that lends it."""
    model = trait.status or trait.does
    borrowed = trait.status or trait.effect or not trait.includes
    gains = {f"Levels of {model.title()}": trait.levels_per_copy} if trait.acts and borrowed else {}
    return Numbers(gains, {"FP": trait.cost})


def _status(status: entries.StatusEntry) -> Numbers:
    """Boosted and Weakened have their numbers in the engine: 1 for each level."""
    shift = int(status.id in ("boosted", "weakened"))
    sizes = {
        "Attack for each level": abs(status.attack) or shift,
        "Defense for each level": abs(status.defense) or shift,
        "HP or FP a turn for each level": abs(status.hp) + abs(status.fp),
    }
    return Numbers(Counter(sizes) + _gains(status.rules))


def _reaction(reaction: entries.Reaction) -> Numbers:
    sizes = {
        "Extra damage": reaction.extra,
        "Times the damage": reaction.times * (reaction.times > 1),
    }
    return Numbers(Counter(sizes) + _gains(reaction.do))


def _ruled(entry: entries.RuleEntry) -> Numbers:
    return Numbers(_gains(entry.rules))


def _enemy(enemy: Enemy) -> Numbers:
    damage = max((sum(read_attack(attack).strikes) for attack in enemy.attacks), default=0)
    gains = {"HP": enemy.hp, "Defense": enemy.defense, "Actions": enemy.actions}
    return Numbers(gains | ({"Damage of its best attack": damage} if damage else {}))


_YARDSTICKS = {
    Species.kind: Yardstick("species", _ancestry),
    Subspecies.kind: Yardstick("subspecies", _ancestry),
    TraitEntry.kind: Yardstick("traits", _trait),
    entries.Item.kind: Yardstick("Items", _item),
    entries.Badge.kind: Yardstick("Badges", _badge),
    entries.Gear.kind: Yardstick("Gear", _gear),
    entries.PowerUp.kind: Yardstick("Power-Ups", _power_up),
    entries.GearTier.kind: Yardstick("tiers of Gear", _tier),
    entries.StatusEntry.kind: Yardstick("Statuses", _status),
    entries.Reaction.kind: Yardstick("reactions", _reaction),
    entries.StateEntry.kind: Yardstick("States", _ruled),
    entries.Terrain.kind: Yardstick("Terrains", _ruled),
    entries.PersonalTrait.kind: Yardstick("Personal Traits", _ruled),
    StarTechnique.kind: Yardstick("Star Power Techniques", _star_technique),
    Enemy.kind: Yardstick("enemies", _enemy, comparing.of_like_level),
}
