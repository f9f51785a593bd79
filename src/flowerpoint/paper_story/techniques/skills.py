"""Which skills a Technique's two checks may use."""

from flowerpoint.paper_story.checks.grades import SKILLS
from flowerpoint.paper_story.replaceable import replaceable
from flowerpoint.paper_story.techniques import choices
from flowerpoint.paper_story.techniques.build import Build
from flowerpoint.paper_story.techniques.choices import Which
from flowerpoint.paper_story.techniques.entries import Book

_BOOST_SKILLS = {
    "attack": ("athletics", "coordination"),
    "defense": ("guard",),
    "dodge": ("trickery",),
}


def skills_of(build: Build, which: Which) -> tuple[str, ...]:
    """A Variant's skill, else the one that the line settles on, else all that its traits allow."""
    settled = variants(build).get(which) or choices.skills(build.labels(which))
    if settled:
        return settled
    offered = allowed_skills(build, which)
    if which == "primary":
        return offered
    return tuple(skill for skill in offered if not tutor_refuses(build, skill)) or offered


def allowed_skills(build: Build, which: Which) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_primary(build) if which == "primary" else _secondary(build)))


def variants(build: Build) -> dict[Which, tuple[str, ...]]:
    """The checks that Variant changes. Unless it says, the first copy is for the first check."""
    wanted = [
        choices.variant(labels[min(copy, len(labels) - 1)])
        for taken in build.of("variant")
        for labels in [taken.labels or ("",)]
        for copy in range(taken.copies)
    ]
    placed = {which: skills for skills, which in wanted if which}
    free = [which for which in build.check_order if which not in placed]
    return placed | dict(zip(free, (skills for skills, which in wanted if not which), strict=False))


def tutor_refuses(build: Build, skill: str) -> bool:
    """Cheer has to teach something good, and Bully nothing good."""
    lessons = [taken for taken in build.written if taken.taught]
    if not lessons or not skill_limits_tutor(build.book, build):
        return False
    return skill == ("bully" if any(not taken.entry.negative for taken in lessons) else "cheer")


@replaceable
def skill_limits_tutor(book: Book, build: Build) -> bool:
    return True


@replaceable
def side_for_skill(book: Book, build: Build, does: str) -> str:
    """The side that the Secondary's skill limits Dismiss or Bestow to: "allies" or "enemies"."""
    return ""


def _primary(build: Build) -> list[str]:
    if build.has("counter"):
        return ["athletics", "steady"]
    skills = ["aim" if build.has("ranged", 0) else "coordination"]
    if any(build.has(trait) for trait in ("aerial", "quake", "underfoot", "throw")):
        skills.append("athletics")
    return [*skills, "aim"] if build.copies("throw") > 1 or build.has("ranged") else skills


def _secondary(build: Build) -> list[str]:
    skills = [skill for taken in build.secondaries for skill in taken.entry.skills]
    for boost in build.of("boost"):
        ability = choices.status_effect("boosted", boost.labels).detail
        skills += _BOOST_SKILLS.get(ability, [ability] if ability in SKILLS else [])
    return skills
