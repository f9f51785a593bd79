"""Exceptional Techniques: spending a check's SP on the Technique itself (K2)."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

from flowerpoint.kernel.decisions import Choice, Pick
from flowerpoint.kernel.forms import Field, Option
from flowerpoint.kernel.names import slug
from flowerpoint.paper_story.attacks.technique_use import (
    TechniqueUse,
    all_effects,
    ladder_of,
    name_of_effect,
    name_of_strike,
    parts_of,
    pending_of,
    profile_of,
)
from flowerpoint.paper_story.schema.entries import StatusEntry
from flowerpoint.paper_story.schema.rulebook import Rulebook, replaceable
from flowerpoint.paper_story.schema.status_facts import status_facts
from flowerpoint.paper_story.schema.trait_facts import landing_of
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import Bought, DeclaredTechnique, Recipient
from flowerpoint.paper_story.state.status_queries import name_of
from flowerpoint.paper_story.techniques.ladder.compiler import compile_ladder
from flowerpoint.paper_story.techniques.ladder.counted_traits import CountedTraits
from flowerpoint.paper_story.techniques.ladder.ladder import Ladder
from flowerpoint.paper_story.techniques.parse.choices import Which
from flowerpoint.paper_story.techniques.parse.notation import is_readable, parse

_BANK = "bank"
_STACKING = ("burst", "element", "launch", "strike-through", "delayed", "exhausting")
_RECIPIENTS = (Option("targets", "The targets"), Option("user", "Me"), Option("both", "Both"))
_RAISES: dict[str, tuple[Literal["damage", "level", "turns", "hp", "fp"], ...]] = {
    "damage": ("damage",),
    "both": ("level", "turns"),
    "level": ("level",),
    "turns": ("turns",),
    "hp": ("hp",),
    "fp": ("fp",),
}
"""What each kind of offer adds to."""


class Menu(NamedTuple):
    """Prices in SP. 0 is not on offer."""

    damage: int = 0
    level_and_turns: int = 0
    level_or_turns: int = 0
    new_status: int = 0
    more_healing: int = 0
    new_healing: int = 0
    cure: int = 0
    traits: Mapping[str, int] = {}
    may_lose_traits: bool = False
    recipients: int = 1
    """How many of the targets, the user, and both, a new effect may go to."""


@replaceable
def menu(rulebook: Rulebook, which: Which) -> Menu:
    if which == "secondary":
        return Menu(level_or_turns=1, new_status=2)
    cheap = "Aerial", "Element", "Homing", "Indirect", "Ranged", "Reach", "Selective"
    traits = (
        dict.fromkeys(cheap, 1)
        | dict.fromkeys(("Launch", "Piercing", "Sequential", "Throw"), 2)
        | dict.fromkeys(("All", "Group"), 4)
    )
    return Menu(damage=1, level_and_turns=1, new_status=2, traits=traits)


def spend_on(battle: Battle, use: TechniqueUse, which: Which, sp: int) -> int:
    """Let the user buy things one at a time. Returns the SP that is left."""
    while sp:
        same = use.declared.traits == use.whole.line
        ladder = use.whole if same else ladder_of(battle, use.declared)
        offers, options = _affordable(battle.rulebook, ladder, use.declared.grade, which, sp)
        if not offers:
            break
        prompt = f"{use.name} is Exceptional, with {sp} SP to spend." if battle.watching else ""
        choice = battle.play.ask(Pick(use.user.id, "exceptional", prompt, options, _BANK))
        if choice.option == _BANK:
            break
        price, option = offers[choice.option]
        sp -= price
        _buy(battle, use.declared, choice)
        battle.play.tally("spent", use.user.id, price, "SP")
        if battle.watching:
            text = f"{use.user.name} spends {price} SP on {use.name}: {option.label}."
            battle.tell("sp", text, use.user)
    return sp


@lru_cache(maxsize=512)
def _affordable(
    rulebook: Rulebook, ladder: Ladder, grade: int, which: Which, sp: int
) -> tuple[Mapping[str, tuple[int, Option]], tuple[Option, ...]]:
    """Each offer with its price, by id, and all the options of the question."""
    priced = _priced(rulebook, ladder, grade, which)
    offers = {option.id: (price, option) for price, option in priced if price <= sp}
    return offers, (Option(_BANK, f"Keep the {sp} SP"), *(each for _, each in offers.values()))


@lru_cache(maxsize=256)
def _priced(
    rulebook: Rulebook, ladder: Ladder, grade: int, which: Which
) -> tuple[tuple[int, Option], ...]:
    offers = _offers(rulebook, ladder, grade, menu(rulebook, which))
    return tuple((price, replace(each, cost=f"{price} SP")) for price, each in offers if price)


def _offers(
    rulebook: Rulebook, ladder: Ladder, grade: int, prices: Menu
) -> Iterator[tuple[int, Option]]:
    for option in _more_damage(ladder, grade):
        yield prices.damage, option
    for effect in all_effects(rulebook, ladder):
        what = name_of_effect(effect)
        if landing_of(rulebook.edition, effect.kind).gives_status:
            name = name_of(rulebook, pending_of(effect)) if effect.subject else what.title()
            yield prices.level_and_turns, Option(f"both:{what}", f"{name}: +1 level and +1 turn")
            yield prices.level_or_turns, Option(f"level:{what}", f"{name}: +1 level")
            yield prices.level_or_turns, Option(f"turns:{what}", f"{name}: +1 turn")
        elif pool := effect.pool:
            yield prices.more_healing, Option(f"{pool}:more", f"Restore 1 more {pool.upper()}")
    yield from _new_effects(rulebook, prices)
    if profile_of(rulebook, ladder).shape not in ("self", "minion"):
        yield from _traits(rulebook, ladder, prices)


def _more_damage(whole: Ladder, grade: int) -> Iterator[Option]:
    for part, ladder in enumerate(parts_of(whole)):
        hit = ladder.hit_at(grade)
        where = "" if ladder is whole else f" of the Split Slot ({ladder.line})"
        for number in range(len(hit.strikes) if hit else 0):
            label = f"+1 damage on strike {number + 1}{where}"
            yield Option(f"damage:{name_of_strike(whole, part, number)}", label)


def _new_effects(rulebook: Rulebook, prices: Menu) -> Iterator[tuple[int, Option]]:
    entries = [e for e in rulebook.library.of(StatusEntry) if status_facts(e.id).about != "traits"]
    statuses = [Option(entry.id, entry.name) for entry in entries]
    status = Field("status", "Status", "choice", "stunned", options=statuses)
    detail = Field("detail", "Of what, if Boosted, Weakened or Disarmed", "text", "Attack", high=40)
    whom = (Field("on", "On", "choice", "targets", options=_RECIPIENTS[: prices.recipients]),)
    on = whom if prices.recipients > 1 else ()
    label = "A new Status, level 1 for 1 turn"
    yield prices.new_status, Option("status:", label, fields=(status, detail, *on))
    yield prices.cure, Option("cure:", "Dismiss a Status", fields=(status, detail, *on))
    for pool in ("hp", "fp"):
        yield prices.new_healing, Option(f"{pool}:", f"Restore 1 {pool.upper()}", fields=on)


def _traits(rulebook: Rulebook, ladder: Ladder, prices: Menu) -> Iterator[tuple[int, Option]]:
    written = CountedTraits(rulebook, parse(rulebook, ladder.line), ladder.base_power).written
    for name, price in prices.traits.items():
        if (not ladder.has(slug(name)) or slug(name) in _STACKING) and is_readable(rulebook, name):
            fields = (Field("element", "Element", "text", "Fire", high=20),) * (name == "Element")
            yield price, Option(f"gain:{name}", f"Gain {name}", group="Traits", fields=fields)
        # What only rides on another trait, as Indirect does on Quake, cannot be lost alone.
        for taken in written if prices.may_lose_traits else ():
            if taken.entry.name == name:
                yield price, Option(f"lose:{taken.label}", f"Lose {taken.label}", group="Traits")


def _buy(battle: Battle, declared: DeclaredTechnique, choice: Choice) -> None:
    what, _, subject = choice.option.partition(":")
    values = choice.values
    on: Recipient = values.get("on") or "targets"
    if what == "gain":
        element = slug(values.get("element") or "") or "fire"
        trait = f"Element ({element.title()})" if subject == "Element" else subject
        declared.traits = compile_ladder(
            battle.rulebook, declared.traits, declared.power, added=(trait,)
        ).line
    elif what == "lose":
        lost = (f"{subject} x1",)
        declared.traits = compile_ladder(
            battle.rulebook, declared.traits, declared.power, dropped=lost
        ).line
    elif what in ("status", "cure"):
        status = values.get("status") or "stunned"
        named = status_facts(status).names_ability
        detail = slug(values.get("detail") or "attack") if named else ""
        declared.bought.append(Bought("status" if what == "status" else "cure", status, detail, on))
    else:
        declared.bought += _raises(what, subject, on)


@lru_cache(maxsize=256)
def _raises(what: str, subject: str, on: Recipient) -> tuple[Bought, ...]:
    return tuple(Bought(kind, subject, on=on) for kind in _RAISES[what])
