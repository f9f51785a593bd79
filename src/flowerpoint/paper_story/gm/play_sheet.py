"""What a hero does on a sheet that plays, where the fight itself is at some other table."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from flowerpoint.kernel import limits, play_sheet
from flowerpoint.kernel.actions import WHICH, Offer, When, Who
from flowerpoint.kernel.errors import RefusedError
from flowerpoint.kernel.forms import Field, Values
from flowerpoint.kernel.names import fresh_id, slug
from flowerpoint.kernel.views import Gauge
from flowerpoint.paper_story.actions.eligibility import readiness
from flowerpoint.paper_story.actions.items.use import ITEM
from flowerpoint.paper_story.attacks.available import (
    AvailableMove,
    available_move,
    known_moves,
    move_options,
)
from flowerpoint.paper_story.attacks.declare import use_move
from flowerpoint.paper_story.attacks.land import deliver
from flowerpoint.paper_story.attacks.technique_use import parts_of, uses_of
from flowerpoint.paper_story.combat import timers
from flowerpoint.paper_story.combat.health import knock_out, revive
from flowerpoint.paper_story.fight.turn import end_turn
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.state.battle import Battle, FighterAction
from flowerpoint.paper_story.state.formation import join, leave, side
from flowerpoint.paper_story.state.memory import NEW_ROUND, ThisTurn
from flowerpoint.paper_story.state.model import Fight, Fighter, Move
from flowerpoint.paper_story.state.saving import copy_state

_AMPLE = limits.NUMBER // 2
"""A stand-in's HP and FP: half of its maximum, so that healing shows as well as harm."""
_FOE, _FLIER, _ALLY = "Target", "Flier", "Ally"
_FOES = Field(
    "foes", "Foes in line", "number", 1, "The target, and those behind it.", low=1, high=12
)


def _gauges(hero: Fighter) -> tuple[Gauge, ...]:
    return (
        Gauge("HP", hero.hp, hero.max_hp),
        Gauge("FP", hero.fp, hero.max_fp),
        Gauge("SP", hero.sp, hero.max_sp),
        Gauge("Coins", hero.coins),
    )


def _put(battle: Battle, hero: Fighter, gauge: str, value: int) -> None:
    if gauge == "HP" and value:
        revive(battle, hero)
    setattr(hero, gauge.lower(), value)
    if gauge == "HP" and not value:
        knock_out(battle, hero)


@contextmanager
def _staged(battle: Battle, hero: Fighter, *, ally: bool = False) -> Iterator[Fight]:
    """The hero's turn in a fight against a foe with no defences. Only the hero outlasts it."""
    state = battle.state
    present, groups = set(state.fighters), [group.id for group in state.groups]
    state.fight = Fight(round=1, phase="action", turn=hero.id)
    _stand_in(battle, _FOE)
    if ally:
        _stand_in(battle, _ALLY)
    try:
        yield state.fight
        if any(foe.hp < _AMPLE for foe in side(state, "enemies")):
            battle.tell("note", "That is before the target's defences.", hero)
    finally:  # A question leaves by raising.
        state.fight = None
        for id in [id for id in state.fighters if id not in present]:
            leave(state, state.fighters.pop(id))
        state.groups = [group for group in state.groups if group.id in groups]


def _stand_in(battle: Battle, name: str) -> Fighter:
    fighter = Fighter(fresh_id(name, battle.state.fighters), name, "enemies", grade=0)
    fighter.hp = fighter.fp = _AMPLE
    fighter.max_hp = fighter.max_fp = 2 * _AMPLE
    if name == _ALLY:
        fighter.side, fighter.role = "heroes", "hero"
    join(battle.state, fighter)
    return fighter


def _cast_for(battle: Battle, hero: Fighter, move: Move) -> AvailableMove:
    """Bring on whomever else a Technique needs, and give it as it then stands."""
    shaped = available_move(battle, hero, move).shaped
    if any(part.has("airborne") for part in parts_of(shaped.ladder)):
        _stand_in(battle, _FLIER).height = "flying"
    friendly = shaped.profile.wants != "foe" and shaped.profile.shape != "self"
    for _ in range(max(friendly, shaped.ladder.copies("team"))):
        ally = _stand_in(battle, _ALLY)
        if shaped.profile.wants == "fallen":
            ally.ko, ally.hp = True, 0
        # A partner rolls at the other table, so here the user's own roll decides.
        ally.grade = shaped.ladder.secondary.floor if shaped.ladder.secondary else 0
    return available_move(battle, hero, move)


def _rehearsal(battle: Battle, hero: Fighter) -> tuple[Battle, Fighter]:
    """A copy to bring stand-ins into, as listing an action may not change the state."""
    copy = Battle(battle.rulebook, copy_state(battle.state), battle.play, battle.viewer)
    return copy, copy[hero.id]


def _moves(battle: Battle, hero: Fighter) -> dict[str, Move]:
    moves: dict[str, Move] = {}
    for move in known_moves(battle, hero):
        moves[fresh_id(slug(move.id), moves)] = move
    return moves


def _offer_techniques(battle: Battle, hero: Fighter) -> Iterator[Offer]:
    battle, hero = _rehearsal(battle, hero)
    plight = "" if readiness(hero) == "able" else f"{hero.name} cannot act."
    for which, move in _moves(battle, hero).items():
        with _staged(battle, hero):
            now = _cast_for(battle, hero, move)
            (option,) = move_options(battle, hero, [now])
        profile, why_not = now.shaped.profile, plight or option.unavailable
        spreads = profile.wants == "foe" and profile.shape != "single" and not profile.aim.unaimed
        fields = [*option.fields, *[_FOES] * spreads]
        yield Offer(option.hint, fields, why_not, option.cost, option.label, which)


def _use_technique(battle: Battle, hero: Fighter, values: Values) -> None:
    move = _moves(battle, hero)[values[WHICH]]
    with _staged(battle, hero) as fight:
        for place in range(2, values.get(_FOES.id, 1) + 1):
            _stand_in(battle, f"{_FOE} {place}")
        if not (now := _cast_for(battle, hero, move)).whole:
            raise RefusedError(now.unavailable)
        add_ons = {id: value for id, value in values.items() if id not in (WHICH, _FOES.id)}
        use_move(battle, hero, move, add_ons)
        for declared in fight.delayed[:]:
            battle.tell("action", f"When {move.name} arrives:", hero)
            deliver(battle, uses_of(battle, declared), due=True)


def on_stand_ins(spec: FighterAction, *, ally: bool = False) -> FighterAction:
    """One of a table's actions, with a foe to use it on, and with `ally` a friend as well."""

    def offers(battle: Battle, hero: Fighter) -> list[Offer]:
        battle, hero = _rehearsal(battle, hero)
        with _staged(battle, hero, ally=ally):
            return list(spec.offered(battle, hero))

    def rule(battle: Battle, hero: Fighter, values: Values) -> None:
        with _staged(battle, hero, ally=ally):
            spec.rule(battle, hero, values)

    return replace(spec, rule=rule, when=When.BETWEEN_FIGHTS, offers=offers)


def _end_turn(battle: Battle, hero: Fighter, values: Values) -> None:
    """Run a round's timers, from the end of the hero's turn to the start of the next."""
    battle.tell("turn", f"{hero.name}'s turn ends.", hero)
    for status in hero.statuses:
        # What others gave was there when the turn began, whenever it was written down.
        status.begun |= status.source != hero.id
    hero.this_turn.able = readiness(hero) == "able"
    end_turn(battle, hero)
    timers.open_phase(battle, hero.side)
    timers.close_phase(battle, hero.side)
    hero.this_turn, hero.this_round = ThisTurn(resting=bool(hero.exhausted)), NEW_ROUND
    if hero.standing:
        queries.fire(battle, hero, "round-end")
        queries.fire(battle, hero, "turn-start")
        timers.open_turn(battle, hero)


GAUGE: FighterAction = play_sheet.gauge_changes(_gauges, _put)
TECHNIQUE = FighterAction(
    "technique", "Use a Technique", _use_technique, Who.GM, When.BETWEEN_FIGHTS,
    group=play_sheet.MOVES, offers=_offer_techniques, forceable=True,
)  # fmt: skip
USE_ITEM = on_stand_ins(replace(ITEM, group=play_sheet.ITEMS))
ITEM_ON_ALLY = on_stand_ins(replace(ITEM, id="ally", group="Items, on an ally"), ally=True)
END_TURN = FighterAction(
    "end-turn", "End turn", _end_turn, Who.GM, When.BETWEEN_FIGHTS, group=play_sheet.STATUSES,
    hint="Statuses act and count down, and so do Cooldowns.",
)  # fmt: skip
