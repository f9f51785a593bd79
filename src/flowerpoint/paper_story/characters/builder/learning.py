"""The steps for Skills, levels and Techniques."""

from collections.abc import Callable, Iterator
from operator import attrgetter

from flowerpoint.kernel import limits
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.game import BuildStep
from flowerpoint.kernel.names import key
from flowerpoint.kernel.text import whole_number
from flowerpoint.kernel.views import Card, Gauge, Row
from flowerpoint.paper_story.characters.build import TOOL, Build, derive, lacks_tool
from flowerpoint.paper_story.characters.builder.page import Page
from flowerpoint.paper_story.characters.file import LEVELS, Character, KnownTechnique, LevelUp
from flowerpoint.paper_story.characters.forms import (
    SKILL_OPTIONS,
    level_up_fields,
    level_up_from,
    workshop_link,
)
from flowerpoint.paper_story.characters.review import Review
from flowerpoint.paper_story.characters.sheet import alone, cards, default_rows
from flowerpoint.paper_story.characters.specialisations import (
    IDEAS,
    Specialisation,
    read_specialisation,
)
from flowerpoint.paper_story.characters.training import BUDGETS, MILESTONE, Budget, techniques_at
from flowerpoint.paper_story.checks.grades import SKILLS, STATS
from flowerpoint.paper_story.rulebook import Rulebook
from flowerpoint.paper_story.techniques.design import appraise
from flowerpoint.paper_story.techniques.starters import starters

_AT_CREATION = sum(budget.specialisations for budget in BUDGETS)
_STARTER = "starter-"
_USES = {
    "aim": "Ranged attacks and thrown Items.",
    "athletics": "Jump attacks, Initiative and fleeing.",
    "coordination": "Melee attacks and swapping places.",
    "guard": "Blocking damage.",
    "heal": "First Aid, healing Techniques and curative Items.",
    "crafts": "Making, mixing and mending things.",
    "knowhow": "Knowing about places and enemies.",
    "magic": "Spells, and many Statuses.",
    "notice": "Spotting treasure, lies and ambushes.",
    "trickery": "Dodging, sneaking and stealing.",
    "bully": "Inflicting Statuses.",
    "cheer": "Boosting friends, and giving them FP or SP.",
    "persuade": "Talking people round.",
    "perform": "Appeals and Stylish Moves, for SP.",
    "steady": "Resisting Statuses and keeping Power-Ups.",
}


def _show_skills(rulebook: Rulebook, build: Build) -> BuildStep:
    options = [Option(o.id, o.label, _USES[o.id], group=o.group) for o in SKILL_OPTIONS]
    spent = build.character.skills.items()
    points = {key(name): n for name, n in spent if key(name) in SKILLS and n}
    field = Field("skills", "Skill points", "counts", points, options=options, high=99)
    about = (
        "Each point is one more die. One Stat's Skills get 4 points, another's 3 and the last's 2. "
        "Spend where you like: the biggest budget follows your points."
    )
    return BuildStep("skills", "Skills", about, _left(build, attrgetter("points")), (field,))


def _apply_skills(rulebook: Rulebook, build: Build, values: Values, button: str) -> Character:
    return build.character.but(skills=values["skills"])


def _left(build: Build, part: Callable[[Budget], int]) -> tuple[Gauge, ...]:
    budgets, spent = build.training.budgets, build.training.spent
    return tuple(
        Gauge(stat.title(), part(budgets[stat]) - part(spent[stat]), part(budgets[stat]))
        for stat in STATS
    )


def _show_specialisations(rulebook: Rulebook, build: Build) -> BuildStep:
    fields = []
    for number, text in enumerate(_padded(build.character.specialisations), 1):
        skill, name = Review().read(read_specialisation, text) or ("", text)
        ideas = f"Such as {', '.join(IDEAS[skill])}." if skill else "Your own words, such as Jump."
        label = f"Specialisation {number}"
        fields.append(
            Field(f"skill-{number}", f"{label}: Skill", "choice", skill, options=SKILL_OPTIONS)
        )
        fields.append(Field(f"name-{number}", f"{label}: For", "text", name, ideas))
    about = (
        "Each is one more die whenever it applies. The Stat with 4 Skill points gets two, and the "
        "others one each. The Skill needs no points."
    )
    innate = "; ".join(map(str, build.body.specialisations))
    rows = (Row("From the species", innate),) if innate else ()
    left = _left(build, attrgetter("specialisations"))
    return BuildStep("specialisations", "Specialisations", about, left, tuple(fields), rows=rows)


def _padded(specialisations: tuple[str, ...]) -> list[str]:
    return [*specialisations, *[""] * (_AT_CREATION - len(specialisations))]


def _apply_specialisations(
    rulebook: Rulebook, build: Build, values: Values, button: str
) -> Character:
    taken = list(build.body.specialisations)
    written = []
    for number in range(1, len(_padded(build.character.specialisations)) + 1):
        skill, name = values[f"skill-{number}"], values[f"name-{number}"]
        if skill:
            ideas = (idea for idea in IDEAS[skill] if Specialisation(skill, idea) not in taken)
            taken.append(Specialisation(skill, name or next(ideas, "General")))
        written.append(str(taken[-1]) if skill else name)
    return build.character.but(specialisations=[*filter(None, written)])


def _show_levels(rulebook: Rulebook, build: Build) -> BuildStep:
    character = build.character
    fields = [
        Field("level", "Level", "number", character.level, low=1, high=LEVELS),
        Field("experience", "Experience", "number", character.experience, low=0),
    ]
    for level in range(2, character.level + 1):
        level_up = (*character.level_ups[level - 2 : level - 1], LevelUp())[0]
        fields += level_up_fields(level_up, f"-{level}", f"Level {level}: ")
    about = (
        "A new hero is level 1. Each further level adds a Stat, a Skill, and a second Skill or a "
        f"Specialisation. Every {MILESTONE}th also adds 1 Power and a Technique."
    )
    return BuildStep("levels", "Level", about, fields=tuple(fields))


def _apply_levels(rulebook: Rulebook, build: Build, values: Values, button: str) -> Character:
    levels = range(2, min(build.character.level, values["level"]) + 1)
    level_ups = [level_up_from(values, f"-{level}") for level in levels]
    while level_ups and not (level_ups[-1].skill or level_ups[-1].extra):
        level_ups.pop()
    return build.character.but(
        level=values["level"], experience=values["experience"], level_ups=level_ups
    )


def _places(character: Character) -> list[KnownTechnique]:
    free = techniques_at(character.level) - len(character.techniques)
    return [*character.techniques, *[KnownTechnique()] * free]


def _show_techniques(rulebook: Rulebook, build: Build) -> BuildStep:
    character, owner = build.character, build.owner()
    helper = workshop_link(rulebook, owner)
    fields = [
        field
        for number, known in enumerate(_places(character), 1)
        for field in _technique_fields(number, known, helper)
    ]
    allowed = techniques_at(character.level)
    free = allowed - len(character.techniques)
    lines = {known.traits for known in character.techniques}
    buttons = [
        Option(
            f"{_STARTER}{number}",
            starter.name,
            _in_words(design.card),
            design.cost,
            "Starter Techniques",
            card=design.card,
        )
        for number, starter in enumerate(starters(rulebook, owner), 1)
        if free > 0 and starter.line not in lines
        for design in [appraise(rulebook, starter.line, owner, name=starter.name)]
    ]
    return BuildStep(
        "techniques",
        "Techniques",
        "Take a starter, or design your own in the workshop. Keep one that costs 0 FP.",
        (Gauge("Techniques", free, allowed),),
        tuple(fields),
        tuple(buttons),
        tuple(default_rows(build.body.defaults.listed)),
        tuple(cards(*alone(rulebook, build), build)),
    )


def _in_words(card: Card) -> str:
    """A newcomer cannot read a trait line, so a starter says what its first two results do."""
    last = card.sections[-1].rows[:2] if card.sections else ()
    results = (f"{row.label}: {row.value}." for row in last)
    return " ".join([*card.lines[:1], *results])


def _technique_fields(number: int, known: KnownTechnique, helper: str) -> Iterator[Field]:
    label = f"Technique {number}"
    blank = not (known.name or known.traits)
    name_hint = "Name your own, or leave it empty to take a starter." * blank
    traits_hint = "Such as Aerial, Strong." * blank
    yield Field(f"name-{number}", f"{label}: Name", "text", known.name, name_hint, high=limits.NAME)
    yield Field(
        f"traits-{number}", f"{label}: Traits", "text", known.traits, traits_hint, helper=helper
    )
    if not blank:
        price = "" if known.gm_price is None else str(known.gm_price)
        yield Field(
            f"price-{number}", f"{label}: The GM's price", "text", price, "In FP.", gm_only=True
        )
        yield Field(
            f"allowed-{number}", f"{label}: The GM allows it", "tick", known.allowed, gm_only=True
        )


def _apply_techniques(rulebook: Rulebook, build: Build, values: Values, button: str) -> Character:
    places = enumerate(_places(build.character), 1)
    revised = (_revised(known, number, values) for number, known in places)
    techniques = [known for known in revised if known.name or known.traits]
    if button.startswith(_STARTER):
        starter = starters(rulebook, build.owner())[int(button.removeprefix(_STARTER)) - 1]
        techniques.append(KnownTechnique(name=starter.name, traits=starter.line))
    gear = [thing for thing in build.character.gear if thing != TOOL]
    character = build.character.but(techniques=techniques, gear=gear)
    if lacks_tool(rulebook.library, derive(rulebook, character)):
        return character.but(gear=[TOOL, *gear])
    return character


def _revised(known: KnownTechnique, number: int, values: Values) -> KnownTechnique:
    """What the GM said of a Technique does not carry over to different traits."""
    traits, typed = values[f"traits-{number}"], values.get(f"price-{number}", "")
    price = min(max(0, whole_number(typed, "A price")), limits.NUMBER) if typed else None
    allowed = values.get(f"allowed-{number}", False)
    if traits == known.traits:
        return known.model_copy(
            update={"name": values[f"name-{number}"], "gm_price": price, "allowed": allowed}
        )
    return KnownTechnique(
        name=values[f"name-{number}"],
        traits=traits,
        gm_price=None if price == known.gm_price else price,
        allowed=allowed and not known.allowed,
    )


SKILL_POINTS = Page(_show_skills, _apply_skills)
SPECIALISATIONS = Page(_show_specialisations, _apply_specialisations)
LEVEL_UPS = Page(_show_levels, _apply_levels)
TECHNIQUES = Page(_show_techniques, _apply_techniques)
