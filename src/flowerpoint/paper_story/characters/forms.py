"""Fields that the builder and the table share."""

from urllib.parse import urlencode

from flowerpoint.kernel import limits
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.names import key
from flowerpoint.paper_story.characters.file import LevelUp
from flowerpoint.paper_story.characters.review import Review
from flowerpoint.paper_story.characters.specialisations import read_specialisation
from flowerpoint.paper_story.checks.grades import SKILLS
from flowerpoint.paper_story.rulebook import Rulebook
from flowerpoint.paper_story.techniques.owner import Owner, written_owner

SKILL_OPTIONS = [Option(s, s.title(), group=stat.title()) for s, stat in SKILLS.items()]


def level_up_fields(level_up: LevelUp, suffix: str = "", title: str = "") -> list[Field]:
    raised = [Option(s, f"{stat.title()} and {s.title()}") for s, stat in SKILLS.items()]
    special = Review().read(read_specialisation, level_up.extra)
    first, second = key(level_up.skill), special.skill if special else key(level_up.extra)
    return [
        Field(f"skill{suffix}", f"{title}+1 to a Stat and a Skill", "choice",
              first if first in SKILLS else "", options=raised),
        Field(f"second{suffix}", f"{title}+1 to a second Skill", "choice",
              second if second in SKILLS else "", "Another of the same Stat.", SKILL_OPTIONS),
        Field(f"specialisation{suffix}", f"{title}or a Specialisation in that Skill", "text",
              special.name if special else "", "Then it may be any Skill.", high=limits.NAME),
    ]  # fmt: skip


def level_up_from(values: Values, suffix: str = "") -> LevelUp:
    skill, second, name = (values[f"{f}{suffix}"] for f in ("skill", "second", "specialisation"))
    extra = f"{second.title()} ({name})" if second and name else second.title()
    return LevelUp(stat=SKILLS.get(skill, "").title(), skill=skill.title(), extra=extra)


def workshop_link(rulebook: Rulebook, owner: Owner) -> str:
    return f"workshop?{urlencode({'edition': rulebook.edition, 'owner': written_owner(owner)})}"
