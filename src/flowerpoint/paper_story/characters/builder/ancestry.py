"""The steps for species and subspecies, and for the choices that they leave open."""

from collections.abc import Iterator, Sequence

from flowerpoint.kernel import limits
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.game import BuildStep
from flowerpoint.kernel.names import key
from flowerpoint.kernel.packs import Library
from flowerpoint.kernel.views import Row
from flowerpoint.paper_story.characters.ancestry.lineage import QUALITIES, split_name
from flowerpoint.paper_story.characters.ancestry.personal_traits import Picked
from flowerpoint.paper_story.characters.ancestry.slots import Filled, Slot
from flowerpoint.paper_story.characters.ancestry.species import Species, Subspecies
from flowerpoint.paper_story.characters.build import Build, derive
from flowerpoint.paper_story.characters.builder.page import Page, with_unknown, words_in
from flowerpoint.paper_story.characters.file import Character, Choices
from flowerpoint.paper_story.characters.sheet import alone, custom_worth, stat_rows, trait_rows
from flowerpoint.paper_story.characters.specialisations import ANY
from flowerpoint.paper_story.checks.grades import STATS
from flowerpoint.paper_story.effects.trait_lines import read_trait
from flowerpoint.paper_story.effects.wording import describe_trait
from flowerpoint.paper_story.entries import DEFENSE
from flowerpoint.paper_story.rulebook import Rulebook

_STAT_HINTS = {"heart": "5 more HP.", "spirit": "5 more FP.", "courage": "3 more BP."}
_QUALITY_HINTS = {
    "element": "What you are steeped in, such as Fire. More choices open once it is named.",
    "opposing": "What hurts you, such as Water, Ice.",
    "environment": "Where you are at home, such as Lava.",
}
_BLANK_HINTS = {
    "other-element": "Type an element to take it.",
    "status": "Type a Status or its source, such as Stun or Sleep, to take it.",
    "power-up": "Type a Power-Up to take it.",
    "": "Fill it in to take it.",
}


def _show_species(rulebook: Rulebook, build: Build) -> BuildStep:
    library, character = rulebook.library, build.character
    name, prefixes = split_name(library, character.species)
    species = entry.id if (entry := library.of(Species).find(name)) else name
    subspecies = [
        each.id if (each := library.of(Subspecies).find(text)) else text
        for text in (*character.subspecies, *prefixes)
    ]
    all_species = [
        Option(
            s.id,
            s.name,
            _pitch(s),
            " or ".join(map(str, s.stats)) if len(s.stats) < 3 else "Stats of your choice",
            look=s.look,
        )
        for s in sorted(library.of(Species), key=lambda entry: entry.name)
    ]
    all_subspecies = [
        Option(s.id, s.name, _pitch(s), str(s.stats))
        for s in sorted(library.of(Subspecies), key=lambda entry: entry.name)
    ]
    later = "For a Dry Bones or a Paratroopa, take Koopa. Subspecies come next."
    hint = "Optional. Para laid over Koopa makes a Para-Koopa."
    chosen = list(dict.fromkeys(subspecies))
    fields = (
        Field("name", "Name", "text", character.name, high=limits.NAME),
        Field("species", "Species", "choice", species, later, with_unknown(all_species, [species])),
        Field(
            "subspecies", "Subspecies", "many", chosen, hint, with_unknown(all_subspecies, chosen)
        ),
    )
    about = "A species sets your Stats, Specialisations, Personal Traits and Tech Defaults."
    rows = tuple(trait_rows(rulebook, build.body.traits, build))
    return BuildStep("species", "Species", about, fields=fields, rows=rows)


def _pitch(entry: Species | Subspecies) -> str:
    """With its traits, so that a search for "fly" finds the fliers."""
    labels = (read_trait(line).label for line in entry.traits if "{" not in line)
    return f"{entry.summary} {'; '.join(labels)}".strip()


def _apply_species(rulebook: Rulebook, build: Build, values: Values, button: str) -> Character:
    library = rulebook.library
    species = (
        entry.name if (entry := library.of(Species).find(values["species"])) else values["species"]
    )
    subspecies = [
        each.name if (each := library.of(Subspecies).find(name)) else name
        for name in values["subspecies"]
    ]
    character = build.character.but(name=values["name"], species=species, subspecies=subspecies)
    changed = derive(rulebook, character)
    if changed.body.lineage.entries == build.body.lineage.entries:
        return character
    if changed.body.lineage.species is not build.body.lineage.species:
        character = character.but(choices=Choices())
    character = _without_stale_choices(rulebook, character)
    if character.coins is None:
        return character
    return character.but(
        coins=max(0, character.coins + changed.starting_coins - build.starting_coins)
    )


def _without_stale_choices(rulebook: Rulebook, character: Character) -> Character:
    """Drop the choices that the species no longer offers."""
    body, choices = derive(rulebook, character).body, character.choices
    species = body.lineage.species
    if species is None:
        return character
    spreads = [sorted(map(key, spread.gains)) for spread in species.stats]
    fits = len(spreads) > 1 and sorted(map(key, choices.stats)) in spreads
    kept = Choices(
        stats=choices.stats if fits else (),
        specialisations=_offered(choices.specialisations, body.specialisation_slots.slots)[
            : body.specialisation_slots.limit
        ],
        traits=_offered(choices.traits, [picked.offer for picked in body.picks]),
        tech_defaults=_offered(choices.tech_defaults, body.defaults.filled.slots),
        **{name: getattr(choices, name) for name in body.lineage.asked},
    )
    return character.but(choices=kept)


def _offered(chosen: Sequence[str], slots: Sequence[Slot]) -> tuple[str, ...]:
    return tuple(
        line for line in chosen if any(s.offered(line) or s.filled_in(line) for s in slots)
    )


def _show_stats(rulebook: Rulebook, build: Build) -> BuildStep:
    body, character = build.body, build.character
    stats = [Option(stat, stat.title(), _STAT_HINTS[stat]) for stat in STATS]
    boost = key(character.boost) if key(character.boost) in STATS else ""
    fields = [Field("boost", "Free +1", "choice", boost, options=stats)]
    spreads = body.lineage.species.stats if body.lineage.species else ()
    if len(spreads) > 1:
        options = [Option(" ".join(spread.gains), str(spread)) for spread in spreads]
        now = " ".join(body.spread.gains)
        fields.append(Field("spread", "The species' Stats", "choice", now, options=options))
    for name in body.lineage.asked:
        words, hint = ", ".join(body.lineage.quality(name)), _QUALITY_HINTS[name]
        fields.append(Field(name, QUALITIES[name], "text", words, hint, high=limits.NAME))
    hint = "A Skill and what it is for, as in Athletics (Jump)."
    fields += _slot_fields("specialisation", "Specialisation", hint, body.specialisation_slots)
    for number, picked in enumerate(body.picks, 1):
        fields += _pick_fields(rulebook.library, f"pick-{number}", picked)
    fields += _slot_fields("default", "Tech Default", _custom_hint(build), body.defaults.filled)
    rows = [*stat_rows(*alone(rulebook, build), build)]
    rows += (
        [Row("Specialisations", "; ".join(body.specialisation_slots.kept))]
        if body.specialisation_slots.kept
        else []
    )
    about = "Every Stat starts at 1. Add the free point, and settle what the species leaves open."
    return BuildStep("stats", "Stats", about, fields=tuple(fields), rows=tuple(rows))


def _custom_hint(build: Build) -> str:
    rules = (entry.tech_defaults for entry in build.body.lineage.entries)
    worth = " or ".join(dict.fromkeys(custom_worth(each) for each in rules if each.custom_sets))
    return f"A Custom Set: Technique traits, such as Ranged, {worth}."


def _slot_fields(name: str, label: str, own_hint: str, filled: Filled) -> Iterator[Field]:
    blanks = 0
    pairs = list(zip(filled.slots, filled.lines, strict=True))
    if filled.crowded:
        offers = dict.fromkeys(line for slot in filled.slots for line in slot.options)
        now = [line for slot, line in pairs if line in slot.options]
        options = [Option(line, line) for line in offers]
        yield Field(
            name,
            f"{label}s to keep",
            "many",
            now,
            f"With a subspecies, you keep {filled.limit}.",
            options,
        )
    for number, (slot, line) in enumerate(pairs, 1):
        own = "" if line in slot.options else line
        if slot.options and not (slot.fixed or filled.crowded):
            options = [Option(option, option) for option in slot.options]
            now_chosen = "" if own else line
            yield Field(
                f"{name}-{number}", f"{label} {number}", "choice", now_chosen, options=options
            )
        if slot.blanks:
            blanks += 1
            narrow = len(slot.blanks) == 1 and slot.blanks != (ANY,)
            hint = f"Fill in {slot.blanks[0].replace(ANY, '…')}." if narrow else own_hint
            title = f"{label} {number}, your own" if slot.options else f"Your own {label} {blanks}"
            yield Field(f"{name}-{number}-own", title, "text", own, hint)


def _slot_choices(name: str, filled: Filled, values: Values) -> list[str]:
    lines = list(values.get(name, ()))
    for number, slot in enumerate(filled.slots, 1):
        own = values.get(f"{name}-{number}-own", "")
        if own and "(" not in own and slot.blanks != (ANY,):
            own = slot.blanks[0].replace(ANY, own)
        lines.append(own or values.get(f"{name}-{number}", ""))
    return [line for line in lines if line]


def _pick_fields(library: Library, name: str, picked: Picked) -> Iterator[Field]:
    pick, offer = picked.pick, picked.offer
    options = [Option(line, line, _about(library, line)) for line in offer.options]
    now = [line for line in picked.lines if line in offer.options]
    if options or offer.blanks:
        yield Field(name, f"{picked.entry.name}: {pick.title}", "many", now, pick.rule, options)
    for number, blank in enumerate(offer.blanks, 1):
        own = [
            line for line in picked.lines if line not in now and Slot((), (blank,)).filled_in(line)
        ]
        words = ", ".join(word for line in own for word in read_trait(line).of)
        label = f"{pick.title}: {blank.replace(ANY, '…')}"
        hint = f"{_BLANK_HINTS[pick.blank_in(blank)]} {_about(library, blank)}"
        yield Field(f"{name}-{number}", label, "text", words, hint, high=limits.NAME)


def _about(library: Library, line: str) -> str:
    return "" if read_trait(line).id == DEFENSE else describe_trait(library, line)


def _pick_choices(name: str, picked: Picked, values: Values) -> list[str]:
    return list(values.get(name, ())) + [
        blank.replace(ANY, word)
        for number, blank in enumerate(picked.offer.blanks, 1)
        for word in words_in(values[f"{name}-{number}"])
    ]


def _apply_stats(rulebook: Rulebook, build: Build, values: Values, button: str) -> Character:
    body = build.body
    character = build.character.but(boost=values["boost"].title())
    if body.lineage.species is None:
        return character
    picks = enumerate(body.picks, 1)
    choices = {
        "stats": values.get("spread", "").split(),
        "specialisations": _slot_choices("specialisation", body.specialisation_slots, values),
        "traits": [
            line for n, picked in picks for line in _pick_choices(f"pick-{n}", picked, values)
        ],
        "tech_defaults": _slot_choices("default", body.defaults.filled, values),
    }
    qualities = {name: words_in(values[name]) for name in body.lineage.asked}
    character = character.but(choices=choices | qualities)
    renamed = any(tuple(words) != body.lineage.quality(name) for name, words in qualities.items())
    return _without_stale_choices(rulebook, character) if renamed else character


SPECIES = Page(_show_species, _apply_species)
STATS_AND_CHOICES = Page(_show_stats, _apply_stats)
