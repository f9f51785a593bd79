"""Which Techniques a fighter can use now, and on whom."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TypeAlias

from flowerpoint.kernel.decisions import GM
from flowerpoint.kernel.forms import Option, Values
from flowerpoint.kernel.text import counted
from flowerpoint.kernel.views import Card
from flowerpoint.paper_story.attacks.hints import move_hint
from flowerpoint.paper_story.attacks.traits import costs
from flowerpoint.paper_story.attacks.traits.add_ons import (
    Shaped,
    as_written,
    fields_for,
    reshapes,
    shaped,
)
from flowerpoint.paper_story.attacks.traits.checks import possible_partners
from flowerpoint.paper_story.attacks.traits.conditional import works_while_helpless
from flowerpoint.paper_story.attacks.traits.reach import legal_aims, usual_aims
from flowerpoint.paper_story.checks.pool import NO_TICKS
from flowerpoint.paper_story.combat.damage import attack_of, total
from flowerpoint.paper_story.modifiers.granted_moves import moves_of
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import Fight, Fighter, Move
from flowerpoint.paper_story.state.status_queries import is_helpless
from flowerpoint.paper_story.techniques.design.card import card_of
from flowerpoint.paper_story.techniques.ladder.compiler import compile_ladder
from flowerpoint.paper_story.techniques.ladder.ladder import Ladder
from flowerpoint.paper_story.techniques.ladder.supplied import supplied

PREFIX = "move"
_NOBODY = "Nobody is in reach."
_GROUPS = {"badge": "Badges", "power-up": "Power-Up", "star": "Star Power"}

_Reaches: TypeAlias = dict[str, list[Fighter]]
"""The aims that one user's moves have been found to have, by `AttackProfile.reach`."""


@dataclass(slots=True)
class AvailableMove:
    """A move as it stands for its user."""

    move: Move
    shaped: Shaped
    price: int
    aims: list[Fighter]
    unavailable: str
    whole: bool = True
    """False if it names something that no pack supplies, which `move` is then without."""
    worths: dict[str, float] = field(default_factory=dict)
    """What a bot has found it worth on each of `aims`, so that choosing one is no more work."""


@lru_cache(maxsize=1024)
def _repertoire(
    rulebook: Rulebook, moves: tuple[Move, ...], power: int
) -> tuple[tuple[Move, Shaped], ...]:
    """Each Versatile Slot is a move of its own, with its own price."""
    every = (each for move in moves for each in (move, *_slots(rulebook, move)))
    return tuple((move, as_written(rulebook, move, power)) for move in every)


def _slots(rulebook: Rulebook, move: Move) -> Iterator[Move]:
    line, missing = supplied(rulebook, move.traits)
    slots = () if missing else compile_ladder(rulebook, line, 1).versatile
    for number, traits in enumerate(slots, 1):
        fp = move.versatile[number - 1] if number <= len(move.versatile) else move.fp
        yield replace(
            move, id=f"{move.id}/{number}", name=f"{move.name} ({traits})", fp=fp, slot=number
        )


def known_moves(battle: Battle, user: Fighter) -> tuple[Move, ...]:
    written = _repertoire(battle.rulebook, moves_of(battle, user), user.power)
    return tuple(move for move, _ in written)


def is_first_strike(battle: Battle) -> bool:
    fight = battle.state.fight
    return fight is not None and fight.phase == "first-strikes"


def available_move(
    battle: Battle, user: Fighter, move: Move, values: Values = NO_TICKS
) -> AvailableMove:
    return _available(battle, user, move, shaped(battle, user, move, values), {})


def available_moves(battle: Battle, user: Fighter) -> list[AvailableMove]:
    moves, reshaped = [], reshapes(battle, user)
    reaches: _Reaches = {}
    for move, bare in _repertoire(battle.rulebook, moves_of(battle, user), user.power):
        now = shaped(battle, user, move, NO_TICKS) if reshaped else bare
        moves.append(_available(battle, user, move, now, reaches))
    return moves


def _available(
    battle: Battle, user: Fighter, move: Move, now: Shaped, reaches: _Reaches
) -> AvailableMove:
    if now.missing:
        rest = replace(move, traits=supplied(battle.rulebook, move.traits).line)
        return AvailableMove(rest, shaped(battle, user, rest, NO_TICKS), 0, [], now.missing, False)
    ladder, fight = now.ladder, battle.state.fight
    fp = move.fp + now.more.fp
    price = fp and costs.price(battle, user, ladder, fp, now.tags)
    why = costs.hindrance(battle, user, move, ladder, now.tags)
    if price and not why:
        why = costs.too_dear(battle, user, ladder, price)
    if (user.statuses or "team" in ladder.traits) and not why:
        why = _unready(battle, user, ladder)
    narrowed = fight and (fight.provoker or fight.director or fight.phase == "first-strikes")
    if narrowed and fight and fight.turn == user.id:
        why = why or _out_of_place(battle, fight, move, now, price)
        aims = _narrowed_aims(battle, fight, user, ladder)
    elif why and not battle.watching:
        aims = []
    elif not (reach := now.profile.reach):
        aims = legal_aims(battle, user, ladder)
    elif reach in reaches:
        aims = reaches[reach]
    else:
        aims = reaches[reach] = usual_aims(battle, user, ladder, now.profile)
    return AvailableMove(move, now, price, aims, why or ("" if aims else _NOBODY))


def _unready(battle: Battle, user: Fighter, ladder: Ladder) -> str:
    if (needed := ladder.copies("team")) and len(possible_partners(battle, user)) < needed:
        return f"Needs {counted(needed, 'ally', 'allies')} able to help."
    if is_helpless(user) and not works_while_helpless(battle, user, ladder):
        return "Helpless."
    return ""


def _out_of_place(battle: Battle, fight: Fight, move: Move, now: Shaped, price: int) -> str:
    sources = battle.constants.first_strike_sources
    if fight.phase == "first-strikes" and (price or (sources and move.source not in sources)):
        return "Not as a First Strike."
    if fight.provoker and (not now.profile.damages or now.profile.aim.is_area):
        return "Provoked."
    return ""


def _narrowed_aims(battle: Battle, fight: Fight, user: Fighter, ladder: Ladder) -> list[Fighter]:
    """The targets that make sense, as far as a Status or the Surprise Round allows."""
    surprise = fight.phase == "first-strikes"
    aims = legal_aims(battle, user, ladder, surprise, fight.director != "")
    if fight.provoker:
        return [fighter for fighter in aims if fighter.id == fight.provoker]
    if surprise and user.side == "enemies":
        return [fighter for fighter in aims if fighter.id in fight.exposed]
    return aims


def usable_moves(battle: Battle, user: Fighter) -> Iterator[Move]:
    for move, _ in _repertoire(battle.rulebook, moves_of(battle, user), user.power):
        if not available_move(battle, user, move).unavailable:
            yield move


def usual_move(moves: Iterable[AvailableMove]) -> str:
    """The option id of the first attack that can be used, or else of any Technique."""
    fallback = ""
    for each in moves:
        if not each.unavailable and each.shaped.profile.damages:
            return f"{PREFIX}:{each.move.id}"
        if not each.unavailable and not fallback:
            fallback = f"{PREFIX}:{each.move.id}"
    return fallback


def unavailable_card(move: Move, missing: str) -> Card:
    """The card of a move whose trait line cannot be read under the packs in force."""
    return Card(move.name, "Unavailable", (move.traits, missing))


_card = lru_cache(maxsize=1024)(card_of)
"""A fighter's cards are much the same at every turn."""


def move_options(battle: Battle, user: Fighter, moves: Iterable[AvailableMove]) -> Iterator[Option]:
    secret = user.role == "enemy" and battle.fight.director not in ("", GM)
    for each in moves:
        move, now, unavailable, whole = each.move, each.shaped, each.unavailable, each.whole
        option = Option(f"{PREFIX}:{move.id}", move.name, unavailable=unavailable, forceable=whole)
        if battle.watching and whole:
            option.cost = costs.price_text(now.ladder, each.price) if each.price else ""
            option.group = _GROUPS.get(move.source, "")
            option.fields = fields_for(battle, user, move)
            if unavailable == _NOBODY and option.fields:
                option.unavailable, option.manual, option.hint = "", True, unavailable
            if not secret:
                attack = total(attack_of(battle, user, now.tags))
                option.hint = option.hint or move_hint(battle, user, move, now, attack)
                option.card = _card(battle.rulebook, now.ladder, move.name, move.fp, attack)
        yield option
