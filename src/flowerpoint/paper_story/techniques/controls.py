"""A trait's choices as things to fill in, and those values as labels again."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from flowerpoint.paper_story.checks.grades import SKILLS, grade_name
from flowerpoint.paper_story.techniques import choices
from flowerpoint.paper_story.techniques.build import Build, Taken
from flowerpoint.paper_story.techniques.compiler import STATUS_POINTS
from flowerpoint.paper_story.techniques.conditions import ANY_TRAIT, MENU, conditionals
from flowerpoint.paper_story.techniques.entries import Book, TraitEntry, catalog
from flowerpoint.paper_story.techniques.minions import design_for, minion_name, one_block_for_many
from flowerpoint.paper_story.techniques.syntax import term
from flowerpoint.paper_story.techniques.technique import Technique, Trait
from flowerpoint.paper_story.techniques.vocabulary import is_word, vocabulary

PER_COPY = ("check", "conditional", "counter", "harm", "help", "trait", "variant")
"""The choices that are made once for each copy of a trait."""
_MOST_COPIES_SHOWN = 12
_MOST_BLOCKS = 6
_SKILLS = tuple(sorted(skill.title() for skill in SKILLS))
_TAGS = ("Crushing", "Poison", "Scent", "Sleep", "Sound", "Sudden Light")
_HARMS = ("Confuse", "Daze", "Disarm (Tool)", "Disorient", "Lingering", "Provoke", "Stun",
          "Weaken (Attack)", "Weaken (Defense)")  # fmt: skip
_HELPS = ("Boost (Attack)", "Boost (Defense)", "Hustle", "Secure")


class Control(NamedTuple):
    label: str
    value: str = ""
    options: Sequence[str] = ()
    kind: Literal["menu", "text", "number"] = "text"
    """A text's options are only suggestions."""
    heading: str = ""


def controls(book: Book, technique: Technique, trait: Trait) -> list[Control]:
    """What `trait`, somewhere in `technique`, leaves to choose."""
    entry = vocabulary(book)[trait.name]
    if entry.choice == "minion":
        return _minion(book, trait)
    if entry.choice in PER_COPY:
        return _for_each_copy(book, technique, entry, trait)
    terrains = [terrain.name for terrain in catalog(book.library, "terrains")]
    situations = [*MENU, *(f"Not {text}" for text in MENU)]
    riders = [each for rider in entry.riders for each in _spelt_out(rider)]
    single: dict[str, Control] = {
        "ability": Control(
            "Ability", options=[name.title() for name in choices.ABILITIES], kind="menu"
        ),
        "circumstance": Control("Situation", options=situations),
        "currency": Control("Paid in", options=choices.CURRENCIES, kind="menu"),
        "damage": Control("Strikes, as in 2, 1, 1"),
        "element": Control("Element", options=choices.ELEMENTS),
        "limitation": Control("Limitation, as in -2FP: uses up an Item"),
        "manner": Control("What it hampers", options=("Tool", "Aerial", "Ranged", "Melee")),
        "personal-trait": Control(
            "Personal Trait", options=("Fly", "Hover", "Resist (Fire)", "Weakness (Ice)")
        ),
        "rider": Control("Free with it", options=riders, kind="menu"),
        "skill": Control("Skill", options=_SKILLS, kind="menu"),
        "tag": Control("Kind, such as Sleep (optional)", options=_TAGS),
        "terrain": Control("Terrain", options=terrains, kind="menu"),
    }
    control = single.get(entry.choice)
    return [control._replace(value=", ".join(trait.labels))] if control else []


def labels_from(book: Book, trait: Trait, values: Sequence[str]) -> tuple[str, ...]:
    choice = vocabulary(book)[trait.name].choice
    values = [value.strip() for value in values]
    if choice == "minion":
        return _minion_labels(book, values)
    if choice == "conditional":
        pairs = zip(values[::2], values[1::2], strict=False)
        return tuple(f"{name or ANY_TRAIT}: {text}" for name, text in pairs if name or text)
    chosen = [value for value in values if value]
    if choice in ("check", "trait"):
        return tuple(str(Trait(value, chosen.count(value))) for value in dict.fromkeys(chosen))
    return tuple(chosen)


def _for_each_copy(
    book: Book, technique: Technique, entry: TraitEntry, trait: Trait
) -> list[Control]:
    count, choice = min(trait.copies, _MOST_COPIES_SHOWN), entry.choice
    others = _other_traits(book, technique, entry)
    if choice == "conditional":
        pairs = [*conditionals(trait.labels), *[("", "")] * count][:count]
        return [
            control
            for name, text in pairs
            for control in (
                Control("Trait", "" if name == ANY_TRAIT else name, others, "menu"),
                Control("Works only", text, MENU),
            )
        ]
    half = STATUS_POINTS * trait.copies // 2
    blank = {
        "check": Control("Check", options=("Primary", "Secondary"), kind="menu"),
        "counter": Control("Option", options=tuple(choices.COUNTER_OPTIONS), kind="menu"),
        "harm": Control(
            "Status, level and turns", options=[f"{s} {half} for {half}" for s in _HARMS]
        ),
        "help": Control("Status", options=_HELPS),
        "trait": Control("Trait", options=others, kind="menu"),
        "variant": Control(
            "Skill", options=(*_SKILLS, *(f"{s} - Secondary" for s in _SKILLS)), kind="menu"
        ),
    }[choice]
    values = _chosen(book, technique, Taken(entry, count, trait.labels), trait)
    return [blank._replace(value=value) for value in [*values, *[""] * (count - len(values))]]


def _chosen(book: Book, technique: Technique, shown: Taken, trait: Trait) -> list[str]:
    """What each copy is set to so far. `shown` stands in for a trait that is in a slot."""
    if shown.entry.choice == "check":
        build = Build(book, technique, 1)
        taken = next((t for t in build.written if t.trait == trait), shown)
        return [check.title() for check in build.checks_of(taken)]
    if shown.entry.choice == "trait":
        pointers = map(term, trait.labels)
        return [str(Trait(t.name, 1, t.labels)) for t in pointers for _ in range(t.copies)]
    return list(trait.labels)


def _other_traits(book: Book, technique: Technique, entry: TraitEntry) -> list[str]:
    return [
        taken.label
        for taken in Build(book, technique, 1).written
        if taken.entry is not entry
        and not is_word(taken.entry)
        and not (entry.negative and taken.entry.negative)
    ]


def _spelt_out(rider: str) -> list[str]:
    read = term(rider)
    names = [name for label in read.labels for name in choices.alternatives(label)]
    return [f"{read.name} ({name})" for name in names] or [rider]


def _minion(book: Book, trait: Trait) -> list[Control]:
    found = [Control("Name", minion_name(trait.labels))]
    for rank in range(1, min(trait.copies, _MOST_BLOCKS) + 1):
        minion = design_for(book, trait.labels, rank)
        numbers = {"HP": minion.hp, "Power": minion.power, "Defense": minion.defense}
        numbers |= {} if one_block_for_many(book) else {"Minions": minion.number}
        block = [Control(name, str(number), kind="number") for name, number in numbers.items()]
        block[0] = block[0]._replace(heading=f"At {grade_name(rank)}")
        personal = Control("Personal Traits", ", ".join(minion.personal_traits))
        found += [*block, personal, Control("Its Technique's traits", minion.technique)]
    return found


def _minion_labels(book: Book, values: Sequence[str]) -> tuple[str, ...]:
    names = ("HP", "Power", "Defense", *(() if one_block_for_many(book) else ("Minions",)))
    size = len(names) + 2
    blocks = []
    for rank, start in enumerate(range(1, len(values) - size + 1, size), 1):
        *numbers, personal, technique = values[start : start + size]
        parts = [
            f"{n} {name}"
            for n, name in zip(numbers, names, strict=True)
            if n not in ("", "0") and (n, name) != ("1", "Minions")
        ]
        parts += filter(None, [personal, technique and f"Technique ({technique})"])
        blocks.append(f"{grade_name(rank)} ({', '.join(parts or ['1 HP'])})")
    return (*filter(None, values[:1]), *blocks)
