"""Puts a trait's labels into their standard spelling, and counts the copies that they imply."""

import re
from collections.abc import Callable, Iterator, Sequence

from flowerpoint.kernel.errors import InputError, within
from flowerpoint.kernel.names import key, unknown
from flowerpoint.kernel.text import excerpt, listed
from flowerpoint.paper_story.dice.grades import read_grade
from flowerpoint.paper_story.schema.tags import meant_by
from flowerpoint.paper_story.schema.trait import Book, TraitEntry, catalog
from flowerpoint.paper_story.schema.trait_syntax import term
from flowerpoint.paper_story.techniques.parse import choices
from flowerpoint.paper_story.techniques.parse.choices import ELEMENTS
from flowerpoint.paper_story.techniques.parse.conditions import ANY_TRAIT, conditionals
from flowerpoint.paper_story.techniques.parse.technique import Trait
from flowerpoint.paper_story.techniques.parse.trait_words import vocabulary

_EVERYDAY = {
    "blind": "Disorient", "buff": "Boost", "burn": "Lingering (Burn)", "cure": "Dismiss",
    "debuff": "Weaken", "freeze": "Stun", "heal": "Hearty", "poison": "Lingering (Poison)",
    "recoil": "Blowback", "sleep": "Daze (Sleep)", "steal": "Snatch", "summon": "Minion",
    "taunt": "Provoke",
}  # fmt: skip


def no_such_trait(book: Book, name: str) -> InputError:
    """The error for an unknown trait, naming those that do what it says or the nearest spelling."""
    if dormant := book.library.of(TraitEntry).dormant(name):
        return dormant.error
    if guesses := listed(traits_meant(book, name), "or"):
        return InputError(f"There is no trait called {excerpt(name)}. Did you mean {guesses}?")
    return unknown("trait", name, (entry.name for entry in vocabulary(book)))


def traits_meant(book: Book, name: str) -> list[str]:
    """The traits that do what an everyday word says."""
    word, near = key(name), meant_by(name) if name.isalpha() else None
    meant = [_EVERYDAY[word]] if word in _EVERYDAY else []
    meant += [f"Element ({each})" for each in ELEMENTS if key(each) == word or each == near]
    if terrain := catalog(book.library, "terrains").find(name):
        meant.append(f"Terrain ({terrain.name})")
    return meant


_FREE_TEXT = ("circumstance", "conditional", "limitation")
_WORD = re.compile(r"(?<![^\W\d])(?<!')[A-Za-z]+(?![^\W\d])")
_CAPITALS = ("hp", "sp", "fp", "vs", "p")
_BOOK_SPELLINGS = {"atk": "Attack", "def": "Defense", "defence": "Defense", "confusion": "Confuse"}
_SMALL = ("x", "st", "nd", "rd", "th", "for", "or", "of", "level", "turns", "solid")
_AND = r"\s*&\s*|\s+and\s+"
_BOTH = re.compile(r"\bboth(?: checks)?\b", re.IGNORECASE)
_CIRCUMSTANCE = re.compile(r" - | (?=(?:against|if|in|not|on|only|vs|when|while)\b)", re.IGNORECASE)


def spelt_out(book: Book, entry: TraitEntry, copies: int, written: Sequence[str]) -> list[Trait]:
    """One mention of a trait, as the one or more traits that it stands for."""
    labels = tuple(_tidy(entry, label) for label in _separated(book, entry, written) if key(label))
    if entry.choice == "element" and len(labels) > 1:
        unnamed = [Trait(entry.name, copies - len(labels))] * (copies > len(labels))
        return [*(Trait(entry.name, 1, (label,)) for label in labels), *unnamed]
    if entry.choice == "ability" and len(labels) > 1 and all(map(choices.is_ability, labels)):
        return [Trait(entry.name, copies, (label,)) for label in labels]
    with within(entry.name):
        implied = _implied_copies(book, entry, labels)
    return [Trait(entry.name, max(copies, implied), labels)]


def _separated(book: Book, entry: TraitEntry, labels: Sequence[str]) -> Sequence[str]:
    """One label for each choice, however the commas fell."""
    if entry.choice in ("element", "ability", "check", "counter"):
        joints = f"{_AND}|/" if entry.choice == "counter" else _AND
        return [part for label in labels for part in _parts(label, joints)]
    if entry.choice == "conditional":
        return [f"{name}: {text}".removesuffix(": ") for name, text in _conditions(book, labels)]
    if entry.choice == "variant":
        return list(_variants(labels))
    if entry.choice in ("harm", "help"):
        return _statuses(labels)
    return labels


def _parts(label: str, joints: str) -> list[str]:
    if re.search(r"[(\d]", label):
        return [label]
    return [part.strip() for part in re.split(joints, label, flags=re.IGNORECASE)]


def _conditions(book: Book, labels: Sequence[str]) -> list[tuple[str, str]]:
    """`Strong - underwater`, `Underwater: Strong` and a bare circumstance, as trait and text."""

    def is_trait(text: str) -> bool:
        return term(text).name in vocabulary(book)

    pairs: list[tuple[str, str]] = []
    for label in labels:
        name, colon, text = (part.strip() for part in label.partition(":"))
        first, *rest = (label,) if "(" in label else _CIRCUMSTANCE.split(label, maxsplit=1)
        if colon and (text or is_trait(name)):
            pairs.append((text, name) if is_trait(text) and not is_trait(name) else (name, text))
        elif is_trait(first) and not (pairs and pairs[-1][1]):
            pairs.append((first, "".join(rest)))
        elif pairs:
            pairs[-1] = pairs[-1][0], ", ".join(filter(None, [pairs[-1][1], label]))
        else:
            pairs.append((ANY_TRAIT, label))
    return pairs


def _variants(labels: Sequence[str]) -> Iterator[str]:
    if [key(label) in ("primary", "secondary", "both") for label in labels] == [False, True]:
        labels = [" - ".join(labels)]
    for label in labels:
        both = (_BOTH.sub(check, label) for check in ("Primary", "Secondary"))
        yield from dict.fromkeys(both)


def _statuses(labels: Sequence[str]) -> list[str]:
    """One label for each Status: `Stun (2), 2 turns` is one, and `Any` is none yet."""
    found: list[str] = []
    for label in labels:
        if found and label[:1].isdigit():
            found[-1] += f" for {label}"
        elif key(label) != "any":
            found.append(label)
    return found


def _implied_copies(book: Book, entry: TraitEntry, labels: Sequence[str]) -> int:
    counters: dict[str, Callable[[], int]] = {
        "check": lambda: len(choices.checks(labels)),
        "conditional": lambda: len(conditionals(labels)),
        "counter": lambda: len(list(map(choices.counter_option, labels))),
        "trait": lambda: sum(_copies_named(book, label) for label in labels),
        "variant": lambda: len(list(map(choices.variant, labels))),
    }
    if entry.choice in counters:
        return counters[entry.choice]()
    _check(book, entry, labels)
    return 1


def _copies_named(book: Book, label: str) -> int:
    read = term(label)
    if read.name not in vocabulary(book):
        raise no_such_trait(book, read.name)
    return read.copies


def _check(book: Book, entry: TraitEntry, labels: Sequence[str]) -> None:
    if entry.does == "strikes":
        choices.printed_rungs(labels)
    elif entry.does == "volley":
        choices.volley(labels)
    elif entry.does == "highest":
        read_grade("".join(labels))
    elif entry.choice == "damage":
        choices.numbers(labels)
    elif entry.choice == "skill":
        choices.skills(labels)
    for label in labels:
        if entry.choice in ("harm", "help"):
            choices.status(book, label, 2)
        elif entry.choice == "currency":
            choices.currency(label)


def _tidy(entry: TraitEntry, label: str) -> str:
    """Capitalise as the book does, so that `element (fire)` equals `Element (Fire)`."""
    return label if entry.choice in _FREE_TEXT else _WORD.sub(_capitalised, label.replace("×", "x"))


def _capitalised(found: re.Match[str]) -> str:
    word = found[0]
    if word.lower() in _BOOK_SPELLINGS:
        return _BOOK_SPELLINGS[word.lower()]
    if word.lower() in _CAPITALS:
        return word.upper()
    if word.lower() in _SMALL:
        return word.lower()
    return word.capitalize() if word.islower() or word.isupper() else word
