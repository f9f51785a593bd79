"""The one place where a hero's numbers come from: their choices, and the GM's adjustments."""

from dataclasses import replace
from typing import Final

from flowerpoint.kernel import limits
from flowerpoint.kernel.events import Part
from flowerpoint.kernel.packs import Library
from flowerpoint.paper_story.combat.damage import total
from flowerpoint.paper_story.dice.grades import SKILLS, STATS
from flowerpoint.paper_story.modifiers.rule_set import standing_bonus
from flowerpoint.paper_story.roster.hero_build import HeroBuild
from flowerpoint.paper_story.schema.condition import ADJUSTABLE
from flowerpoint.paper_story.schema.kit import Kit
from flowerpoint.paper_story.schema.star_technique import SP_EACH, StarTechnique
from flowerpoint.paper_story.schema.vocabulary import Quantity
from flowerpoint.paper_story.state.model import Fighter

POOL_PER_POINT: Final = 5
_POOLS: Final[dict[str, tuple[str, Quantity]]] = {
    "max_hp": ("heart", "max-hp"),
    "max_fp": ("spirit", "max-fp"),
}
MAX_SP: Final = 10
_LEAST: Final = {"max_hp": 1, "attack": -limits.NUMBER}
_BY_THE_GM: Final = "from the GM"


def sums_of(
    library: Library, build: HeroBuild, kit: Kit, adjustments: dict[str, int]
) -> dict[str, list[Part]]:
    """The parts of each number that the GM can adjust. `kit` has the hero's belongings."""

    def adjusted(name: str, parts: list[Part]) -> list[Part]:
        return [*parts, Part(_BY_THE_GM, by)] if (by := adjustments.get(name)) else parts

    own = build.stats | {skill: build.training.skills[skill] for skill in SKILLS}
    own |= {"power": build.power, "attack": [], "defense": build.body.defense}
    gifts = filter(None, map(library.of(StarTechnique).find, build.character.star_techniques))
    names = dict.fromkeys(technique.name for technique in gifts)
    own["max_sp"] = [Part("for a hero", MAX_SP), *(Part(name, SP_EACH) for name in names)]
    sums = {name: adjusted(name, parts) for name, parts in own.items()}
    lasting = replace(build.kit, inventory=kit.inventory, badges=kit.badges)
    for name, (stat, quantity) in _POOLS.items():
        points = value_of(stat, sums[stat])
        base = max(POOL_PER_POINT * points, _LEAST.get(name, 0))
        bonuses = standing_bonus(library, lasting, quantity)
        sums[name] = adjusted(name, [Part(f"from {points} {stat.title()}", base), *bonuses])
    return sums


def value_of(name: str, parts: list[Part]) -> int:
    return max(_LEAST.get(name, 0), total(parts))


def numbers_of(fighter: Fighter) -> dict[str, int]:
    """A fighter's present value of each number that the GM can adjust."""
    points = {**dict.fromkeys((*STATS, *SKILLS), 0), **fighter.stats, **fighter.skills}
    return {name: points[name] if name in points else getattr(fighter, name) for name in ADJUSTABLE}


def adjustments_for(
    library: Library, build: HeroBuild, kit: Kit, wanted: dict[str, int]
) -> dict[str, int]:
    """The hero's adjustments, changed so that each number in `wanted` comes to that value."""
    adjustments = dict(build.character.adjustments)
    for name in (name for name in ADJUSTABLE if name in wanted):  # A pool comes after its Stat.
        adjustments.pop(name, None)
        parts = sums_of(library, build, kit, adjustments)[name]
        if wanted[name] != value_of(name, parts):
            adjustments[name] = max(-limits.NUMBER, min(limits.NUMBER, wanted[name] - total(parts)))
    return adjustments
