"""The steps of a fight: initiative, turns, extra actions and the end (CB-1, CB-2, CB-5)."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from flowerpoint.kernel import limits
from flowerpoint.kernel.events import Part
from flowerpoint.kernel.game import Outcome, Winner
from flowerpoint.smrpg.battle import Battle
from flowerpoint.smrpg.characters.progression import suggested_award
from flowerpoint.smrpg.checks import roll_stat
from flowerpoint.smrpg.combat.harm import drop_effects, pass_turn, revive
from flowerpoint.smrpg.combat.swallowing import digest
from flowerpoint.smrpg.combat.turn import take_action
from flowerpoint.smrpg.fighters.profiles import rate
from flowerpoint.smrpg.state import Fight, Fighter, State

QUIET_ROUNDS = 10
ENDINGS: dict[Winner, str] = {
    "heroes": "The heroes win!",
    "enemies": "The enemies win.",
    "draw": "Both sides fall: a draw.",
    "fled": "The heroes get away.",
    "stalemate": "Neither side can win: a stalemate.",
    "stopped": "The fight is over.",
}
_ROLL_OFFS = 20


def step(battle: Battle) -> None:
    if fight := battle.state.fight:
        _STEPS[fight.phase](battle, fight)


def abandon_step(state: State) -> None:
    if fight := state.fight:
        if fight.phase in ("initiative", "next"):
            _skip_rolls(state, fight)
        fight.phase = "end" if fight.phase in ("start", "action") else "next"


def winner_of(state: State) -> Winner | None:
    """A side that has all fled or faded has withdrawn (RC-3)."""
    heroes = enemies = withdrawn = False
    for fighter in state.fighters.values():
        if fighter.hp > 0:
            if not (fighter.away or fighter.faded):
                heroes |= fighter.side == "heroes"
                enemies |= fighter.side == "enemies"
            elif fighter.side == "heroes" and fighter.away in ("", "fled", "benched"):
                withdrawn = True
    if heroes:
        return None if enemies else "heroes"
    if enemies:
        return "fled" if withdrawn else "enemies"
    return "heroes" if withdrawn else "draw"


def finish(battle: Battle, winner: Winner) -> None:
    state = battle.state
    state.outcome = Outcome(winner, state.fight.round if state.fight else 0)
    state.fight, state.surprise = None, None
    state.award = suggested_award(state) if winner == "heroes" else 0
    battle.say("outcome", ENDINGS[winner], shout="Victory!" if winner == "heroes" else "")
    for fighter in state.fighters.values():
        drop_effects(battle, fighter)
        fighter.statuses = fighter.statuses and tuple(s for s in fighter.statuses if s.pinned)
        fighter.initiative, fighter.countered, fighter.frenzied = None, False, False
        if fighter.side == "heroes" and fighter.away != "gone":
            fighter.away = "benched" if fighter.away == "benched" else ""
            revive(battle, fighter, 1, "the fight is over")
    state.fighters = {id: f for id, f in state.fighters.items() if f.away != "gone"}


def place(state: State, fight: Fight, fighter: Fighter) -> None:
    """Put a fighter into the order by its initiative, after any that it ties with."""
    order = [id for id in fight.order if id != fighter.id]
    rank = _rank(fighter)
    slower = (n for n, id in enumerate(order) if _rank(state.fighters[id]) < rank)
    order.insert(next(slower, len(order)), fighter.id)
    fight.order = tuple(order)


def _rank(fighter: Fighter) -> tuple[int, int, bool]:
    speed = rate(fighter.profile, "speed").value
    return fighter.initiative or 0, speed, fighter.side == "heroes"


def _roll_initiative(battle: Battle, fight: Fight) -> None:
    """For everybody at first, and for latecomers as they arrive."""
    state = battle.state
    new = [f for f in state.fighters.values() if f.initiative is None and not f.away]
    battle.play.together({f.id: partial(_roll_one, battle, f) for f in new})
    new.sort(key=_rank, reverse=True)
    ranked = [f for _, tied in groupby(new, _rank) for f in _roll_off(battle, list(tied))]
    if fight.order:
        for fighter in ranked:
            place(state, fight, fighter)
    else:
        fight.order = tuple(fighter.id for fighter in ranked)
    fight.phase = "next"


def _roll_one(battle: Battle, fighter: Fighter) -> None:
    hits = roll_stat(battle, fighter, "speed", (), "Initiative")
    profile = fighter.profile
    speed = rate(profile, "speed").value
    fighter.initiative = speed + hits
    for source in profile.sources:
        if source.effect.gm:
            battle.play.tally("left-out", fighter.id, 1, source.label)
    if battle.play.watching:
        battle.say(
            "initiative", f"{fighter.name} has initiative {speed + hits}.", fighter,
            amount=speed + hits, parts=(Part("Speed", speed), Part("rolled", hits)),
            audience=() if fighter.secret else None,
        )  # fmt: skip


def _roll_off(battle: Battle, tied: list[Fighter], tries: int = _ROLL_OFFS) -> list[Fighter]:
    if len(tied) < 2 or not tries:
        return tied
    faces = {fighter.id: battle.die(fighter, "Initiative roll-off") for fighter in tied}
    groups = ([f for f in tied if faces[f.id] == face] for face in range(6, 0, -1))
    return [fighter for group in groups for fighter in _roll_off(battle, group, tries - 1)]


def _skip_rolls(state: State, fight: Fight) -> None:
    """Whoever has not rolled initiative goes by Speed alone."""
    for fighter in state.fighters.values():
        if not fighter.away and fighter.id not in fight.order:
            fighter.initiative = fighter.initiative or rate(fighter.profile, "speed").value
            place(state, fight, fighter)


def _next_turn(battle: Battle, fight: Fight) -> None:
    state = battle.state
    if winner := winner_of(state):
        finish(battle, winner)
        return
    fighters = state.fighters
    if len(fight.order) < len(fighters) and any(
        f.initiative is None and not f.away for f in fighters.values()
    ):
        fight.phase = "initiative"
        return
    if fight.round and fight.extras is None:
        for id in fight.order:
            if id not in fight.acted and _takes_part(state, fight, fighters[id]):
                fight.actor = id
                _start_turn(battle, fight)
                return
        fight.extras = _extra_actions(state, fight)
    if fight.extras:
        fight.actor, fight.extras, fight.phase = fight.extras[0], fight.extras[1:], "action"
    else:
        _next_round(battle, fight)


def _takes_part(state: State, fight: Fight, fighter: Fighter) -> bool:
    return fighter.standing and (fight.round > 1 or state.surprise in (None, fighter.side))


def _extra_actions(state: State, fight: Fight) -> tuple[str, ...]:
    extras: list[str] = []
    for id in fight.order:
        fighter = state.fighters[id]
        if _takes_part(state, fight, fighter) and not fighter.resting:
            extras += [id] * (fighter.profile.extra_actions + (fight.round in fighter.haste))
    return tuple(extras)


def _next_round(battle: Battle, fight: Fight) -> None:
    if fight.round >= limits.ROUNDS:
        finish(battle, "stalemate")
        return
    if fight.round - fight.last_harm >= QUIET_ROUNDS:
        question = f"Nobody has lost HP for {QUIET_ROUNDS} rounds. Call it a stalemate?"
        if battle.play.ruling("stalemate", question, default=True):
            finish(battle, "stalemate")
            return
        fight.last_harm = fight.round
    fight.round += 1
    fight.acted, fight.actor, fight.extras = (), "", None
    surprise = fight.round == 1 and battle.state.surprise
    caught = f" The {surprise} have it to themselves: surprise!" if surprise else ""
    battle.say("round", f"Round {fight.round}.{caught}")


def _start_turn(battle: Battle, fight: Fight) -> None:
    fighter = battle.state.fighters[fight.actor]
    fight.acted += (fighter.id,)
    fighter.stance, fighter.countered, fighter.frenzied = "", False, False
    battle.play.tally("turn", fighter.id)
    if battle.play.watching:
        battle.say("turn", f"{fighter.name}'s turn.", fighter)
    fight.phase = "action"


def _act(battle: Battle, fight: Fight) -> None:
    fighter = battle.state.fighters[fight.actor]
    if not fighter.standing or winner_of(battle.state):
        fight.phase = "next"
    elif fighter.resting or "act" in fighter.profile.bans:
        why = fighter.profile.bans.get("act", "recuperating")
        fighter.resting -= fighter.resting > 0 and fight.extras is None
        battle.say("action", f"{fighter.name} cannot act ({why}).", fighter)
        fight.phase = "end"
    elif take_action(battle, fighter):
        fight.phase = "end"


def _end_turn(battle: Battle, fight: Fight) -> None:
    """Extra actions tick nothing, and nor does a turn that has ended the fight."""
    fighter = battle.state.fighters[fight.actor]
    fight.phase = "next"
    if fight.extras is None and fighter.standing and not winner_of(battle.state):
        pass_turn(battle, fighter)
        if fighter.mouth:
            digest(battle, fighter)


_STEPS: dict[str, Callable[[Battle, Fight], None]] = {
    "initiative": _roll_initiative,
    "next": _next_turn,
    "start": _start_turn,
    "action": _act,
    "end": _end_turn,
}
