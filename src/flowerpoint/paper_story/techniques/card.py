"""A Technique's card, written from its ladder."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from flowerpoint.kernel.text import listed
from flowerpoint.kernel.views import Card, Row, Section
from flowerpoint.paper_story.checks.grades import WONDERFUL, grade_name
from flowerpoint.paper_story.techniques import merging, wording
from flowerpoint.paper_story.techniques.compiler import as_rolled, compile_ladder
from flowerpoint.paper_story.techniques.entries import Book
from flowerpoint.paper_story.techniques.ladder import Ladder
from flowerpoint.paper_story.techniques.notation import parse
from flowerpoint.paper_story.techniques.technique import Slot

RowNote: TypeAlias = Callable[[Sequence[str], int], str]
"""Words to put beside a row's Grade, given its check's skills and that Grade."""

_MOST_ROWS = 12
_SLOT_TITLES = {
    "heads": "Heads",
    "tails": "Tails",
    "lucky": "Lucky Hit (6)",
    "fumble": "Fumble (1)",
}


def card_of(
    book: Book,
    ladder: Ladder,
    title: str,
    fp: int,
    attack: int = 0,
    *,
    versatile: Sequence[int] = (),
    note: RowNote | None = None,
) -> Card:
    """`versatile` is the FP with each Versatile Slot."""
    lines = list(wording.trait_lines(book, ladder))
    if attack and not ladder.has("harmless"):
        lines.append(f"Attack {attack:+} is worked in.")
    sections = [*_sections(book, ladder, attack, note), *_slots(book, ladder, attack, versatile)]
    cost = wording.cost(fp, ladder.payment)
    return Card(title or "Technique", cost, tuple(lines), tuple(sections), ladder.line)


def card_text(card: Card) -> str:
    """For a chat message."""
    lines = [f"{card.title} ({card.cost})", *card.lines]
    for section in card.sections:
        lines += [section.title, *(f"  {row.label}: {row.value}" for row in section.rows)]
    return "\n".join([*lines, card.footer])


def _sections(book: Book, ladder: Ladder, attack: int, note: RowNote | None) -> Iterator[Section]:
    ladder = as_rolled(book, ladder)
    for slot in ladder.before:
        yield _split_slot(book, slot, "First", attack, note)
    for which, skills, rows in _checks(book, ladder, attack, note):
        yield Section(f"{which} Check: {skills}", rows)
    for slot in ladder.after:
        yield _split_slot(book, slot, "Then", attack, note)


def _checks(
    book: Book, ladder: Ladder, attack: int, note: RowNote | None
) -> Iterator[tuple[str, str, tuple[Row, ...]]]:
    if first := ladder.primary:
        hits = [
            (grade, wording.hit_words(book, ladder, hit, grade, attack))
            for grade, hit in first.rungs(most=_MOST_ROWS)
        ]
        endless = first.top != hits[-1][0] or ladder.counter_grows(hits[-1][0])
        yield "Primary", _skills(first.skills), _rows(first.skills, hits, note, endless=endless)
    if second := ladder.secondary:
        results = [
            (grade, "; ".join(wording.effect_words(book, effect) for effect in effects))
            for grade, effects in second.rungs(highest=WONDERFUL, most=_MOST_ROWS)
        ]
        if any(text for _, text in results) or ladder.has("team"):
            shown = [(grade, text or "Passes") for grade, text in results]
            rows = _rows(second.skills, shown, note, endless=second.top != shown[-1][0])
            yield "Secondary", _skills(second.skills), rows


def _rows(
    skills: Sequence[str], rungs: Sequence[tuple[int, str]], note: RowNote | None, *, endless: bool
) -> tuple[Row, ...]:
    changes = [rung for at, rung in enumerate(rungs) if not at or rung[1] != rungs[at - 1][1]]
    rows = [
        Row(f"{grade_name(grade)}{note(skills, grade) if note else ''}", text)
        for grade, text in changes
    ]
    if endless:
        rows.append(Row("Higher", "and so on"))
    return tuple(rows)


def _skills(skills: Sequence[str]) -> str:
    return listed([skill.title() for skill in skills], "or")


def _split_slot(book: Book, slot: Ladder, when: str, attack: int, note: RowNote | None) -> Section:
    aim = " ".join(wording.trait_lines(book, slot)) or "Aimed as the Technique itself is."
    checks = list(_checks(book, slot, attack, note))
    rows = [
        Row(f"{which} {row.label}" if len(checks) > 1 else row.label, row.value)
        for which, _, own in checks
        for row in own
    ]
    skills = listed([f"{which} Check: {skills}" for which, skills, _ in checks])
    return Section(f"{when}, a Split Slot{skills and f' ({skills})'}", (Row("Target", aim), *rows))


def _slots(book: Book, ladder: Ladder, attack: int, versatile: Sequence[int]) -> Iterator[Section]:
    if not ladder.random and not ladder.versatile:
        return
    chance: list[Row] = []
    choice: list[Row] = []
    for slot, technique in merging.outcomes(book, parse(book, ladder.line)):
        other = compile_ladder(book, str(technique), ladder.base_power)
        change = _difference(book, ladder, other, attack)
        if slot.kind != "versatile":
            chance.append(Row(_slot_title(slot), change))
            continue
        place = len(choice)
        priced = place < len(versatile)
        cost = f" ({wording.cost(versatile[place], other.payment)})" if priced else ""
        choice.append(Row(f"Slot {place + 1}{cost}", change))
    if chance:
        roll = "flip a coin" if ladder.random == "coin" else "roll a d6"
        yield Section(f"Before the checks, {roll}", tuple(chance))
    if choice:
        yield Section("Choose a Versatile Slot, or none", tuple(choice))


def _slot_title(slot: Slot) -> str:
    return _SLOT_TITLES.get(slot.kind, str(slot.number))


def _difference(book: Book, base: Ladder, other: Ladder, attack: int) -> str:
    """What a slot changes."""
    known = _sentences(book, base, attack)
    new = [sentence for sentence in _sentences(book, other, attack) if sentence not in known]
    if base.primary and not other.primary:
        new.insert(0, "No damage.")
    return " ".join(new) or "No change."


def _sentences(book: Book, ladder: Ladder, attack: int) -> list[str]:
    tables = (
        f"{section.title.partition(': ')[2] or section.title}: "
        + ", ".join(f"{row.label} {row.value}" for row in section.rows)
        + "."
        for section in _sections(book, ladder, attack, None)
    )
    return [*wording.trait_lines(book, ladder), *tables]
