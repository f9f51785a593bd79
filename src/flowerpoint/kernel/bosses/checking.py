"""Checking a plan against the enemies of its fight, and the format that the two need."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from flowerpoint.kernel import limits
from flowerpoint.kernel.bosses.plan import (
    FORMAT,
    Arrival,
    Plan,
    Reader,
    Written,
    answers_to,
    is_among,
)
from flowerpoint.kernel.enemy_names import new_names
from flowerpoint.kernel.errors import InputError, within
from flowerpoint.kernel.names import unknown
from flowerpoint.kernel.text import listed


@dataclass(slots=True)
class _Named:
    name: str
    hidden: bool = False


def names_in(plan: Plan, opening: Iterable[Arrival], read: Reader) -> list[str]:
    """Every name that a plan may use: of those who open the fight, of waves and of forms."""
    waves: list[Arrival] = []
    forms: list[Arrival] = []
    for n, trigger in enumerate(plan.triggers, 1):
        for place, entry in enumerate(trigger.enter, 1):
            waves += _read(read, entry, f"triggers.{n}.enter.{place}")
        if trigger.become:
            form = _read(read, trigger.become, f"triggers.{n}.become")
            if sum(each.number for each in form) != 1:
                raise InputError(f"triggers.{n}.become: takes one enemy. Put the others in enter.")
            forms += form
    everybody = [*opening, *waves]
    limits.at_most(sum(each.number for each in everybody), limits.FIGHTERS, "enemies, with waves,")
    on_stage: list[_Named] = []
    for each in everybody:
        on_stage += map(_Named, new_names(each.name, each.number, on_stage, hidden=False))
    names = [each.name for each in (*everybody, *forms)] + [each.name for each in on_stage]
    return list(dict.fromkeys(names))


def check_plan(plan: Plan, opening: Iterable[Arrival], read: Reader, source: str) -> None:
    """Refuse an enemy that cannot be read, a name that matches none, and a ring of protectors."""
    with within(source):
        known = names_in(plan, opening, read)
        keys = {each for name in known for each in answers_to(name)}
        for field, name in plan.names():
            if not is_among(name, keys):
                raise InputError(f"{field}: {unknown('enemy in this fight', name, known)}")
        refuse_rings(plan, known)


def format_of(plan: Plan, opening: Iterable[Arrival]) -> int:
    """The oldest format that can hold a fight, so that release 1.0 still opens a plain one."""
    return FORMAT if plan.planned or any(each.is_object for each in opening) else 1


def _read(read: Reader, entry: Written, field: str) -> Sequence[Arrival]:
    with within(field):
        return read(entry)


def refuse_rings(plan: Plan, known: Sequence[str]) -> None:
    """Refuse protection that would leave some of the `known` enemies safe for good."""

    def meant(names: Iterable[str]) -> list[str]:
        return [each for name in names for each in known if is_among(name, answers_to(each))]

    order: TopologicalSorter[str] = TopologicalSorter()
    for each in plan.protection:
        for ward in meant([each.who]):
            order.add(ward, *meant(each.by))
    try:
        order.prepare()
    except CycleError as error:
        ring = list(dict.fromkeys(error.args[1]))
        how = "protect each other" if ring[1:] else "protects itself"
        raise InputError(f"protection: {listed(ring)} {how}, and so could never be hurt.") from None
