"""Enchantments, which lend Personal Traits, and Curses, which take a quality away.

The caster says all that they hope for, and after the roll divides their Grades among its parts.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from flowerpoint.kernel.decisions import Allocate, Bin
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.names import slug
from flowerpoint.kernel.text import listed
from flowerpoint.paper_story.battle import Battle, Spent, TurnAction
from flowerpoint.paper_story.checks.grades import GREAT, WONDERFUL
from flowerpoint.paper_story.combat.formation import foes
from flowerpoint.paper_story.combat.heights import natural_height
from flowerpoint.paper_story.combat.statuses import inflict
from flowerpoint.paper_story.effects import hooks, spells
from flowerpoint.paper_story.effects.trait_lines import TraitLine, read_trait
from flowerpoint.paper_story.entries import AFFINITIES, check_trait
from flowerpoint.paper_story.skills.menu import cast_spell, spell_option
from flowerpoint.paper_story.state import Dose, Fighter
from flowerpoint.paper_story.techniques.notation import parse

_MOST_PARTS = 10
_ENCHANT, _CURSE = ("enchantment",), ("curse",)
_TURNS = "turns"


def _divide(battle: Battle, caster: Fighter, grades: int, wishes: Sequence[Bin]) -> dict[str, int]:
    """By default the wishes are met in order, and the rest makes the spell last."""
    wishes = [wish for wish in wishes if wish.high > 0]
    shares, left = {}, grades
    for wish in wishes:
        shares[wish.id] = min(left, wish.high)
        left -= shares[wish.id]
    shares[_TURNS] = left
    if not wishes:
        return shares
    bins = [*wishes, Bin(_TURNS, "More turns", grades)]
    return battle.play.ask(Allocate(caster.id, "spell", "Spend the Grades.", grades, bins, shares))


def _targets_field(candidates: Sequence[Fighter], first: Fighter) -> Field:
    options = [Option(fighter.id, fighter.name, fighter=fighter.id) for fighter in candidates]
    return Field("targets", "On whom", "many", [first.id], options=options, low=1)


def _more_targets(targets: Sequence[Fighter]) -> Bin:
    names = [listed([target.name for target in targets[:n]]) for n in range(1, len(targets) + 1)]
    return Bin("targets", "More targets", len(targets) - 1, tuple(names))


def _offer_enchant(battle: Battle, caster: Fighter) -> Iterator[Option]:
    seen = [f for f in battle.state.fighters.values() if f.standing and not f.hidden]
    traits = Field(
        "traits", "Personal Traits", "text", hint="Fly; 2 Resist (Fire, Ice)", required=True
    )
    hint = (
        "Lend a Personal Trait. Each Grade adds a turn, a trait, a point, an element or a target."
    )
    targets = _targets_field([caster, *(f for f in seen if f is not caster)], caster)
    yield from spell_option(
        battle, caster, "enchant", "Enchantment", hint, traits, targets, tags=_ENCHANT
    )


def _read_traits(battle: Battle, text: str) -> list[TraitLine]:
    texts = [part.strip() for part in re.split(r"[;,](?![^()]*\))", text) if part.strip()]
    if not 0 < len(texts) <= _MOST_PARTS:
        raise InputError(f"Name from 1 to {_MOST_PARTS} Personal Traits.")
    for each in texts:
        check_trait(battle.rulebook.library, each)
    return [read_trait(each) for each in texts]


def _enchant(battle: Battle, caster: Fighter, what: str, values: Values) -> Spent:
    try:
        wished = _read_traits(battle, values.get("traits", ""))
    except InputError as error:
        battle.tell("refused", f"The spell is not cast. {error}", caster)
        return "nothing"
    targets = [battle[name] for name in values.get("targets", [caster.id])]
    cast = cast_spell(battle, caster, "Enchantment", values, _ENCHANT)
    if cast is None:
        return "nothing"
    if not cast.grade:
        battle.tell("miss", f"{caster.name}'s spell fizzles.", caster)
        return "action"
    wishes = [Bin("traits", "More traits", len(wished) - 1), _more_targets(targets)]
    for n, line in enumerate(wished):
        wishes.append(Bin(f"points-{n}", f"More points of {line.label}", (line.amount or 0) - 1))
        elements = len(line.of) - 1 if line.id in (*AFFINITIES, "contact") else 0
        wishes.append(Bin(f"elements-{n}", f"More elements of {line.label}", elements))
    shares = _divide(battle, caster, cast.grade, wishes)
    lines = [
        _as_bought(line, n, shares) for n, line in enumerate(wished[: 1 + shares.get("traits", 0)])
    ]
    turns = cast.reach + shares[_TURNS]
    for target in targets[: 1 + shares.get("targets", 0)]:
        battle.tell("action", f"{caster.name} enchants {target.name}.", caster, target)
        spells.enchant(battle, target, tuple(map(str, lines)), turns, fp=cast.fp)
        if target.standing and any(line.id in ("fly", "hover", "elevation") for line in lines):
            target.height = natural_height(battle, target)
    return "action"


def _as_bought(line: TraitLine, n: int, shares: dict[str, int]) -> TraitLine:
    if line.id in (*AFFINITIES, "contact"):
        line = replace(line, of=line.of[: 1 + shares.get(f"elements-{n}", 0)])
    if line.amount:
        line = replace(line, amount=1 + shares.get(f"points-{n}", 0))
    return replace(line, adds=False)


def _qualities(battle: Battle, enemy: Fighter) -> Iterator[Dose]:
    """What the players know it to have: what shows, and what a Tattle has told."""
    for line in hooks.trait_lines(battle, enemy):
        if enemy.tattled >= GREAT or line.id in ("fly", "hover", "elevation"):
            yield Dose("cursed", detail=replace(line, amount=None).label, tags=("trait",))
    for move in enemy.moves if enemy.tattled >= WONDERFUL else ():
        for trait in parse(battle.rulebook, move.traits).traits:
            if trait.name == "Element":
                yield Dose("cursed", detail=str(trait), tags=("attack",))


def _curses(battle: Battle, caster: Fighter) -> dict[str, Dose]:
    """Every quality that could be named without knowing the enemy, after those that are known."""
    found = [dose for foe in _visible_foes(battle, caster) for dose in _qualities(battle, foe)]
    found += [Dose("cursed", detail=name, tags=("trait",)) for name in _ANY_TRAIT]
    found += [Dose("cursed", detail=name, tags=("attack",)) for name in _ANY_ATTACK]
    return {slug(dose.detail): dose for dose in found}


_ANY_TRAIT = ("Fly", "Hover", "Elevation", "Contact", "Immune", "Resist", "Resilient")
_ANY_ATTACK = {"Element": "The elements of its attacks", "Inflict": "The Statuses of its attacks"}


def _visible_foes(battle: Battle, caster: Fighter) -> list[Fighter]:
    return [foe for foe in foes(battle.state, caster) if not foe.hidden]


def _offer_curse(battle: Battle, caster: Fighter) -> Iterator[Option]:
    if not (enemies := _visible_foes(battle, caster)):
        return
    options = [
        Option(name, _ANY_ATTACK.get(d.detail, d.detail))
        for name, d in _curses(battle, caster).items()
    ]
    qualities = Field("qualities", "Take away", "many", [options[0].id], options=options, low=1)
    hint = (
        "Switch off a trait, or an attack's element. Each Grade adds a turn, a quality or a target."
    )
    targets = _targets_field(enemies, enemies[0])
    yield from spell_option(battle, caster, "curse", "Curse", hint, qualities, targets, tags=_CURSE)


def _curse(battle: Battle, caster: Fighter, what: str, values: Values) -> Spent:
    known = _curses(battle, caster)
    doses = [known[name] for name in values.get("qualities", list(known)[:1])]
    targets = [battle[name] for name in values.get("targets", ())] or _visible_foes(battle, caster)[
        :1
    ]
    cast = cast_spell(battle, caster, "Curse", values, _CURSE)
    if cast is None:
        return "nothing"
    if not cast.grade:
        battle.tell("miss", f"{caster.name}'s spell fizzles.", caster)
        return "action"
    wishes = [_more_targets(targets), Bin("qualities", "More qualities", len(doses) - 1)]
    shares = _divide(battle, caster, cast.grade, wishes)
    doses = [
        replace(dose, turns=cast.reach + shares[_TURNS])
        for dose in doses[: 1 + shares.get("qualities", 0)]
    ]
    for target in targets[: 1 + shares.get("targets", 0)]:
        for status in inflict(battle, target, doses, by=caster):
            if "trait" in status.tags:
                spells.curse(battle, target, (status.detail,), status.turns)
    return "action"


ENCHANT = TurnAction("enchant", _offer_enchant, _enchant)
CURSE = TurnAction("curse", _offer_curse, _curse)
