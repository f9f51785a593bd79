"""Fields that the builder and the table share."""

from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import urlencode

from flowerpoint.kernel import limits
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.names import key
from flowerpoint.kernel.packs import Library
from flowerpoint.kernel.text import listed
from flowerpoint.paper_story.dice.grades import SKILLS, STATS
from flowerpoint.paper_story.roster.belongings import (
    Holding,
    Ware,
    in_buying_order,
    ware_id,
    ware_options,
)
from flowerpoint.paper_story.roster.hero_build import HeroBuild
from flowerpoint.paper_story.roster.problems import Review
from flowerpoint.paper_story.schema.character_file import LevelUp
from flowerpoint.paper_story.schema.entries import Badge, GearTier
from flowerpoint.paper_story.schema.kit import GearDesign, GearMove
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.schema.specialisations import read_specialisation
from flowerpoint.paper_story.techniques.design.owner import Training, written_owner, written_pools

SKILL_OPTIONS = tuple(Option(s, s.title(), group=stat.title()) for s, stat in SKILLS.items())
_MOST_OF_ONE = 20
"""Of any one thing, in one purchase or gift."""
_MOST_AT_ONCE = 100
_GEAR_TECHNIQUES = {
    "": "Technique", "-2": "Second Technique", "-3": "Third Technique", "-4": "Fourth Technique",
    "-5": "Fifth Technique",
}  # fmt: skip
"""The label of each Technique on the form for designing Gear, by the end of its fields' ids."""
_MOST_TRAITS = 20


def level_up_fields(level_up: LevelUp, suffix: str = "", title: str = "") -> list[Field]:
    """Filled in from `level_up`. `suffix` and `title` tell one level's fields from another's."""
    raised = [Option(s, f"{stat.title()} and {s.title()}") for s, stat in SKILLS.items()]
    special = Review().read(read_specialisation, level_up.extra)
    skill_less = level_up.extra[1:-1] if level_up.extra.startswith("(") else ""
    first, second = key(level_up.skill), special.skill if special else key(level_up.extra)
    return [
        Field(f"skill{suffix}", f"{title}+1 to a Stat and a Skill", "choice",
              first if first in SKILLS else "", options=raised),
        Field(f"second{suffix}", f"{title}A second Skill", "choice",
              second if second in SKILLS and not skill_less else "",
              "It gets +1, and must belong to the same Stat.", SKILL_OPTIONS),
        Field(f"specialisation{suffix}", f"{title}Or a Specialisation", "text",
              special.name if special else skill_less,
              "Such as Jump. The second Skill gets it in place of the +1, and can be any Skill.",
              high=limits.NAME),
    ]  # fmt: skip


def level_up_from(values: Values, suffix: str = "") -> LevelUp:
    skill, second, name = (values[f"{f}{suffix}"] for f in ("skill", "second", "specialisation"))
    extra = f"{second.title()} ({name})".strip() if name else second.title()
    return LevelUp(stat=SKILLS.get(skill, "").title(), skill=skill.title(), extra=extra)


def workshop_link(rulebook: Rulebook, build: HeroBuild) -> str:
    """The workshop for one hero's own Techniques, with that hero's dice."""
    stats = {stat: build.stat(stat) for stat in STATS}
    pools = written_pools(Training(dict(build.skills), stats, tuple(build.specialisations)))
    query = {"edition": rulebook.edition, "owner": written_owner(build.owner()), "pools": pools}
    return f"workshop?{urlencode(query)}"


def wares_field(library: Library, label: str, default: dict[str, int] | None = None) -> Field:
    options = ware_options(library)
    return Field(
        "things", label, "counts", default, options=options, high=_MOST_OF_ONE, adds_up=True
    )


def wares_in(library: Library, counts: Mapping[str, int]) -> list[Ware]:
    """What was chosen in a `wares_field`, once for each copy."""
    limits.at_most(sum(counts.values()), _MOST_AT_ONCE, "things at once")
    return [ware for ware in in_buying_order(library) for _ in range(counts.get(ware_id(ware), 0))]


def equip_field(owned: Mapping[str, Holding]) -> Field:
    usable = [h for h in owned.values() if h.is_gear or isinstance(h.thing, Badge)]
    options = [h.option(f"{h.thing.bp} BP" if isinstance(h.thing, Badge) else "") for h in usable]
    now = {holding.id: holding.in_use for holding in usable if holding.in_use}
    return Field("in-use", "In use", "counts", now, options=options)


def design_fields(library: Library, edition: str) -> tuple[Field, ...]:
    tiers = [Option(t.id, t.name, t.summary, f"{t.price} Coins") for t in library.of(GearTier)]
    bonuses = [Option(name, name.title()) for name in ("power", "defense", *STATS)]
    with_bonus = _only(tier.name for tier in library.of(GearTier) if tier.bonus)
    return (
        Field("name", "Name", "text", high=limits.NAME, required=True),
        Field("tier", "Tier", "choice", "basic", options=tiers, required=True),
        Field("weapon", "It is a weapon", "tick", True),
        Field("built-in", "It is Built-In", "tick", hint="For Constructs."),
        Field("bonus", "Bonus", "choice", hint=with_bonus, options=bonuses),
        Field("helps", "Checks that it helps", "text", hint="Such as cooking.", high=limits.NAME),
        Field(
            "default", "Tech Default", "text", "Tool", "One trait that is free in its Techniques."
        ),
        *_technique_fields(library, f"workshop?edition={edition}"),
        Field(
            "traits",
            "Personal Traits",
            "paragraph",
            hint="One to a line, as in 1 Resist (Fire). Each adds to the price.",
        ),
    )


def _only(tiers: Iterable[str]) -> str:
    names = listed(list(tiers))
    return names and f"{names} Gear only."


def _technique_fields(library: Library, workshop: str) -> Iterator[Field]:
    """A name and a trait line for each Technique that the best tier allows."""
    for earlier, (suffix, label) in enumerate(_GEAR_TECHNIQUES.items()):
        tiers = [tier.name for tier in library.of(GearTier) if tier.techniques > earlier]
        if earlier and not tiers:
            return
        only, sample = (_only(tiers), "") if earlier else ("", "Such as Tool (Indirect).")
        yield Field(f"technique{suffix}", f"{label}: Name", "text", hint=only, high=limits.NAME)
        yield Field(f"line{suffix}", f"{label}: Traits", "paragraph", hint=sample, helper=workshop)


def design_from(values: Values) -> GearDesign:
    written = ((values.get(f"technique{n}"), values.get(f"line{n}", "")) for n in _GEAR_TECHNIQUES)
    traits = [line.strip() for line in values["traits"].splitlines() if line.strip()]
    limits.at_most(len(traits), _MOST_TRAITS, "Personal Traits")
    return GearDesign(
        values["tier"],
        values["bonus"],
        values["helps"],
        tuple(
            GearMove(name or values["name"], line, values["default"])
            for name, line in written
            if name or line
        ),
        tuple(traits),
        values["weapon"],
        values["built-in"],
    )
