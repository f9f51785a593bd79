"""The step for Techniques: starters to take, or trait lines of one's own."""

from collections.abc import Iterator

from flowerpoint.kernel import limits
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.game import BuildStep
from flowerpoint.kernel.models import validate
from flowerpoint.kernel.names import slug
from flowerpoint.kernel.text import whole_number
from flowerpoint.kernel.views import Card, Gauge
from flowerpoint.paper_story.builder.page import Page, in_boxes, with_gaps
from flowerpoint.paper_story.roster.fields import workshop_link
from flowerpoint.paper_story.roster.hero_build import TOOL, HeroBuild, derive, lacks_tool
from flowerpoint.paper_story.roster.quirk_fields import TECHNIQUE_QUIRKS, quirk_fields, quirks_in
from flowerpoint.paper_story.roster.training import techniques_at
from flowerpoint.paper_story.schema.character_file import Character, KnownTechnique
from flowerpoint.paper_story.schema.quirks import Quirks
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.techniques.design.appraise import appraise
from flowerpoint.paper_story.techniques.parse.notation import pasted_name
from flowerpoint.paper_story.techniques.tools.starters import starters
from flowerpoint.paper_story.views.hero_sheet import alone, cards, doubt_rows, titled_default_rows

_STARTER = "starter-"
_STARTERS = "Starter Techniques"
_SIMPLE = Option(
    "simple", "Simple Technique", "A plain attack with Quirks of your own, if your GM agrees.",
    group=_STARTERS,
)  # fmt: skip


def _places(character: Character) -> list[KnownTechnique]:
    """The known Techniques, and a blank for each that may still be learnt."""
    room = techniques_at(character.level)
    return in_boxes(character, "techniques", character.techniques, room, KnownTechnique())


def _show(rulebook: Rulebook, build: HeroBuild) -> BuildStep:
    character, helper = build.character, workshop_link(rulebook, build)
    fields = [
        field
        for number, known in enumerate(_places(character), 1)
        for field in _technique_fields(number, known, helper)
    ]
    allowed = techniques_at(character.level)
    free = allowed - len(character.techniques)
    buttons = (*_starter_buttons(rulebook, build), _SIMPLE) if free > 0 else ()
    return BuildStep(
        "techniques",
        "Techniques",
        "Take a starter, or design your own in the workshop. Keep one that costs 0 FP.",
        (Gauge("Techniques", free, allowed),),
        tuple(fields),
        tuple(buttons),
        (*doubt_rows(build), *titled_default_rows(build.body.defaults.listed)),
        tuple(cards(*alone(rulebook, build), build)),
    )


def _starter_buttons(rulebook: Rulebook, build: HeroBuild) -> Iterator[Option]:
    owner, known = build.owner(), {each.traits for each in build.character.techniques}
    for starter in starters(rulebook, owner):
        if starter.line not in known:
            design = appraise(rulebook, starter.line, owner, name=starter.name)
            yield Option(
                _STARTER + slug(starter.name), starter.name, _in_words(design.card), design.cost,
                _STARTERS, card=design.card,
            )  # fmt: skip


def _in_words(card: Card) -> str:
    """A newcomer cannot read a trait line, so a starter says what its first two results do."""
    last = card.sections[-1].rows[:2] if card.sections else ()
    results = (f"{row.label}: {row.value}." for row in last)
    return " ".join([*card.lines[:1], *results])


def _technique_fields(number: int, known: KnownTechnique, helper: str) -> Iterator[Field]:
    label = f"Technique {number}"
    blank = not (known.name or known.traits or known.quirks)
    name_hint = "Name your own, or leave it empty to take a starter." if blank else ""
    traits_hint = "Such as Aerial, Strong. Or paste a whole Technique." if blank else ""
    yield Field(f"name-{number}", f"{label}: Name", "text", known.name, name_hint, high=limits.NAME)
    if known.quirks:
        yield from quirk_fields(f"quirks-{number}", label, known.quirks, TECHNIQUE_QUIRKS)
    if known.traits or not known.quirks:
        yield Field(
            f"traits-{number}", f"{label}: Traits", "paragraph", known.traits, traits_hint,
            helper=helper,
        )  # fmt: skip
    if not blank:
        price = "" if known.gm_price is None else str(known.gm_price)
        yield Field(
            f"price-{number}", f"{label}: The GM's price", "text", price, "In FP.", gm_only=True
        )
        yield Field(
            f"allowed-{number}", f"{label}: The GM allows it", "tick", known.allowed, gm_only=True
        )


def _apply(rulebook: Rulebook, build: HeroBuild, values: Values, button: str) -> Character:
    places = enumerate(_places(build.character), 1)
    revised = (_revised(known, number, values) for number, known in places)
    boxes = [
        known.model_copy(update={"name": known.name or pasted_name(rulebook, known.traits)})
        if known.name or known.traits or (known.quirks and any(known.quirks.each()))
        else None
        for known in revised
    ]
    empty = [*boxes, None].index(None)
    if button.startswith(_STARTER):
        offered = starters(rulebook, build.owner())
        starter = next(each for each in offered if _STARTER + slug(each.name) == button)
        boxes[empty : empty + 1] = [KnownTechnique(name=starter.name, traits=starter.line)]
    elif button == _SIMPLE.id:
        boxes[empty : empty + 1] = [KnownTechnique(name="Simple Technique", quirks=Quirks())]
    gear = [thing for thing in build.character.gear if thing != TOOL]
    character = with_gaps(build.character, "techniques", boxes)
    character = character.but(techniques=[*filter(None, boxes)], gear=gear)
    if lacks_tool(rulebook.library, derive(rulebook, character)):
        return character.but(gear=[TOOL, *gear])
    return character


def _revised(known: KnownTechnique, number: int, values: Values) -> KnownTechnique:
    """What the GM said of a Technique does not carry over to different traits."""
    traits, typed = values.get(f"traits-{number}", ""), values.get(f"price-{number}", "")
    price = min(max(0, whole_number(typed, "A price")), limits.NUMBER) if typed else None
    allowed = values.get(f"allowed-{number}", False)
    quirks = known.quirks and validate(Quirks, quirks_in(f"quirks-{number}", values), "Quirks")
    if (traits, quirks) == (known.traits, known.quirks):
        return known.model_copy(
            update={"name": values[f"name-{number}"], "gm_price": price, "allowed": allowed}
        )
    return KnownTechnique(
        name=values[f"name-{number}"],
        traits=traits,
        quirks=quirks,
        gm_price=None if price == known.gm_price else price,
        allowed=allowed and not known.allowed,
    )


PAGE = Page(_show, _apply)
