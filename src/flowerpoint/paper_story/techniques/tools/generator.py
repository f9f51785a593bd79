"""Random legal Techniques, with every choice made."""

from collections.abc import Callable
from random import Random

from flowerpoint.kernel.errors import InputError, RefusedError
from flowerpoint.paper_story.dice.grades import SKILLS
from flowerpoint.paper_story.schema.trait import Book, TraitEntry, catalog
from flowerpoint.paper_story.techniques.design.appraise import appraise
from flowerpoint.paper_story.techniques.design.defaults import missing_required
from flowerpoint.paper_story.techniques.design.owner import Owner
from flowerpoint.paper_story.techniques.ladder.counted_traits import CountedTraits
from flowerpoint.paper_story.techniques.parse import choices
from flowerpoint.paper_story.techniques.parse.conditions import MENU
from flowerpoint.paper_story.techniques.parse.notation import parse
from flowerpoint.paper_story.techniques.parse.technique import Trait
from flowerpoint.paper_story.techniques.parse.trait_words import is_word, vocabulary

_TRIES = 400
# Plain traits that suit any slot, and that give others something to apply to.
_GOOD = ("Strong", "Piercing", "Daze x2", "Element (Fire)", "Lingering x2", "Homing", "Stun")
_BAD = ("Exhausting", "Unwieldy", "Cooldown x2", "Penalty (Daze)")
_NEEDS = {
    "safe": "All", "shorten": "Confuse x3", "drip-feed": "Lingering x4", "lacking": "Strong",
    "conditional": "Piercing", "empower": "Daze x3", "lengthen": "Daze", "shared": "Hearty",
    "revive": "Harmless",
}  # fmt: skip


def random_technique(
    book: Book, chance: Random, owner: Owner, *, max_fp: int | None = None, including: str = ""
) -> str:
    """A legal line that costs at most `max_fp`, and holds the trait `including` if one is named."""
    known = vocabulary(book)
    pool = [entry for entry in known if not is_word(entry)] + [known["multi-strike"]] * 4
    own = [known[t.name] for line in owner.defaults.sets for t in parse(book, line).traits]
    negatives = [entry for entry in pool if entry.negative]
    for _ in range(_TRIES):
        entries = [known[including]] if including else chance.sample(own, min(1, len(own)))
        entries += chance.sample(pool, chance.randint(0 if entries else 1, 2))
        entries += chance.sample(negatives, chance.randint(0, 1))
        pieces = [_written(book, chance, e) for e in {e.id: e for e in entries}.values()]
        try:
            design = appraise(book, with_required(book, ", ".join(pieces), owner), owner)
        except InputError:  # It names a trait that a pack has removed.
            continue
        does_something = design.ladder.primary or design.ladder.secondary
        sound = design.legal and not design.to_do and does_something
        if sound and (max_fp is None or design.fp <= max_fp):
            return design.line
    if including:
        raise RefusedError(f"No legal Technique with {known[including].name} was found.")
    return parse(book, with_required(book, "", owner)).one_line


def with_required(book: Book, line: str, owner: Owner) -> str:
    missing = missing_required(CountedTraits(book, parse(book, line), owner.power), owner)
    return ", ".join(filter(None, [*missing, line]))


def _written(book: Book, chance: Random, entry: TraitEntry) -> str:
    """One trait with its choices, its slots and whatever it cannot do without."""
    copies = min(chance.choice((1, 1, 2, 2, 3)), entry.cap or 3) if entry.stacks else 1
    if entry.choice in ("conditional", "element", "trait") or entry.does in ("exhausting", "team"):
        copies = 1
    trait = Trait(entry.name, copies, _labels(book, chance, entry, copies))
    extras = [_NEEDS.get(entry.does, ""), *_slots(book, chance, entry.does, copies)]
    return ", ".join(filter(None, [str(trait), *extras]))


def _labels(book: Book, chance: Random, entry: TraitEntry, copies: int) -> tuple[str, ...]:
    def one(*labels: str) -> Callable[[], list[str]]:
        return lambda: [chance.choice(labels)]

    makers: dict[str, Callable[[], list[str]]] = {
        "ability": one("Attack", "Attack", "Defense", "Dodge", "Steady", "Heart"),
        "circumstance": lambda: [chance.choice(("", "Not ")) + chance.choice(MENU)],
        "conditional": lambda: [f"Piercing: {chance.choice(MENU)}"],
        "counter": lambda: chance.sample(list(choices.COUNTER_OPTIONS), copies),
        "currency": one(*choices.CURRENCIES),
        "element": one(*choices.ELEMENTS),
        "harm": one("Daze", "Confuse", "Lingering", "Stun", "Weaken (Attack)", "Disarm (Tool)"),
        "help": one("Boost (Attack)", "Boost (Defense)", "Hustle", "Secure"),
        "limitation": one("not in the first round"),
        "manner": one("Tool", "Aerial", "Ranged", "Melee"),
        "minion": one("Nice (3 HP, 1 Power)", "Nice (1 HP, 1 Power, Technique (Ranged))"),
        "personal-trait": one("Fly", "Hover", "Resist (Fire)", "Weakness (Ice)"),
        "rider": lambda: [chance.choice(entry.riders)] if entry.does == "tool" else [],
        "terrain": lambda: [chance.choice([t.name for t in catalog(book.library, "terrains")])],
        "trait": one("Strong") if entry.negative else one("Strong", "Piercing", "Unwieldy"),
        "variant": one(*(skill.title() for skill in SKILLS)),
    }
    return tuple(makers[entry.choice]()) if entry.choice in makers else ()


def _slots(book: Book, chance: Random, does: str, copies: int) -> list[str]:
    good, bad = chance.sample(_GOOD, 5), chance.choice(_BAD)
    slots = {
        "coin-toss": [("Heads", good[0]), ("Tails", chance.choice((bad, "", good[1])))],
        "lucky-hit": [("Lucky", good[0])],
        "fumble": [("Fumble", bad)],
        "roulette": [("Roulette", content) for content in (bad, *good)],
        "versatile": [("Versatile", content) for content in good[:copies]],
    }
    if book.constants.split_slots:
        parts = ("Hearty x2, Self", "Boost (Attack), Allies", "Own Strike (2), Selective")
        slots["split"] = [("Split", chance.choice(parts))]
    return [f"+ {kind} Slot ({content})" for kind, content in slots.get(does, [])]
