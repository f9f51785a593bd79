"""A fight as a series of short steps, from Initiative to its end."""

from flowerpoint.kernel import limits
from flowerpoint.kernel.bosses.firing import fire_due, let_fall
from flowerpoint.kernel.bosses.script import Script
from flowerpoint.kernel.events import Event
from flowerpoint.kernel.game import Winner
from flowerpoint.paper_story.actions.eligibility import readiness
from flowerpoint.paper_story.checks.star_power import pay_claims
from flowerpoint.paper_story.combat import timers
from flowerpoint.paper_story.combat.health import depart
from flowerpoint.paper_story.combat.items.wording import terrain_name
from flowerpoint.paper_story.combat.outcome import (
    OUTCOMES,
    bring_back,
    clear_up,
    spoils_of,
    stop,
    winner_of,
)
from flowerpoint.paper_story.fight import enemy_phase, turn
from flowerpoint.paper_story.fight.initiative import open_fight
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.roster.stagehand import PaperStagehand
from flowerpoint.paper_story.state.battle import Actions, Battle
from flowerpoint.paper_story.state.formation import leave, rejoin
from flowerpoint.paper_story.state.memory import NEW_ROUND, SceneRulings, ThisTurn
from flowerpoint.paper_story.state.model import Defence, Fight, Fighter, State


def end_round(battle: Battle, fight: Fight) -> None:
    fight.phase = "round-end"
    state = battle.state
    if fight.round:
        timers.close_phase(battle, "heroes")
        still_defending = battle.constants.guard_outlasts_round
        for fighter in [fighter for fighter in state.fighters.values() if not fighter.gone]:
            if not still_defending:
                fighter.defending = None
            if fighter.standing:
                queries.fire(battle, fighter, "round-end")
            if fighter.rounds_left is not None:
                fighter.rounds_left -= 1
                if fighter.rounds_left <= 0:
                    depart(battle, fighter, "vanishes")
        _count_down_places(battle, fight)
        if state.script and state.script.outlasted(fight.round):
            fight.phase = "next"
            return
    next_round(state, fight)
    timers.open_phase(battle, "enemies")
    if battle.watching and fight.round <= limits.ROUNDS:
        battle.play.emit(Event("round", f"Round {fight.round}.", amount=fight.round))


def _count_down_places(battle: Battle, fight: Fight) -> None:
    state = battle.state
    for cast in fight.delayed:
        cast.turns -= 1
    for area in state.areas:
        if area.rounds_left is None:
            continue
        area.rounds_left -= 1
        if area.rounds_left <= 0:
            state.areas = [other for other in state.areas if other is not area]
            battle.tell("terrain", f"The {terrain_name(battle, area)} clears.")
    for group in state.groups[:]:
        if group.rounds_left is None:
            continue
        group.rounds_left -= 1
        if group.rounds_left <= 0:
            battle.tell("move", "Those who were cut off rejoin their group.")
            rejoin(state, group)


def next_round(state: State, fight: Fight) -> None:
    for fighter in state.fighters.values():
        fighter.defence = None
        fighter.this_round = NEW_ROUND
    fight.round += 1
    fight.phase, fight.enemy_phase, fight.defended = "next", False, False
    fight.acted, fight.exposed, fight.volley, fight.closing = [], [], [], []


def start_fight(state: State) -> None:
    """Begin a fight, and forget the minions and copies of earlier scenes."""
    for past in [f for f in state.fighters.values() if f.gone and f.role in ("minion", "clone")]:
        leave(state, past)
        del state.fighters[past.id]
    state.fight = Fight(initiative_skill=state.initiative_skill)
    state.winner, state.rounds, state.rulings = None, 0, SceneRulings()


def step(battle: Battle, actions: Actions) -> None:
    """Play one step, or a whole round if nobody watches, as then nothing is saved in between."""
    fight = battle.fight
    now = fight.round
    _step(battle, fight, actions)
    while not battle.watching and fight.round == now and battle.state.fight:
        _step(battle, fight, actions)


def _step(battle: Battle, fight: Fight, actions: Actions) -> None:
    script = battle.state.script
    if script and fire_due(PaperStagehand(battle), script):
        return
    if winner := _scripted_winner(battle, fight, script) if script else winner_of(battle, fight):
        end_fight(battle, winner)
    elif fight.phase == "action" or fight.phase == "first-strikes":
        turn.take_action(battle, fight, actions)
    elif fight.phase == "initiative":
        open_fight(battle, fight)
        fight.phase = "next"
    else:
        _move_on(battle, fight, actions)
        if not battle.watching and fight.turn and fight.phase != "next" and not script:
            turn.take_action(battle, fight, actions)


def _scripted_winner(battle: Battle, fight: Fight, script: Script) -> Winner | None:
    """The usual winner, but that while the heroes stand the script says whether they have won."""
    winner, hand = winner_of(battle, fight), PaperStagehand(battle)
    if winner not in (None, "heroes", "stalemate"):
        return winner
    if script.heroes_win(hand.foes(), hand.read, opposed=winner != "heroes"):
        return "heroes"
    return "stalemate" if fight.round > limits.ROUNDS else None


def _move_on(battle: Battle, fight: Fight, actions: Actions) -> None:
    """Do whatever comes next. It is worked out afresh, as the GM may have changed anything."""
    fight.phase = "next"
    if fight.turn and _finish_turn(battle, fight):
        return
    fighter = _next_up(battle, fight)
    if not fight.enemy_phase and (fighter is None or fighter.side == "enemies"):
        fight.enemy_phase = True
        if fight.round:
            timers.close_phase(battle, "enemies")
            timers.open_phase(battle, "heroes")
    if fighter and fight.round:
        turn.begin_turn(battle, fight, fighter, actions)
    elif fighter:
        _offer_first_strike(fight, fighter)
    elif not fight.defended and (fight.volley or fight.delayed):
        fight.phase, fight.defended = "defence", True
        enemy_phase.answer_volley(battle, fight)
    elif fight.closing:
        fight.phase, enemy = "volley", battle[fight.closing.pop(0)]
        enemy_phase.resolve_actions_of(battle, fight, enemy)
        if fight.round:
            turn.end_turn(battle, enemy)
    elif due := enemy_phase.first_due(fight):
        fight.phase = "volley"
        enemy_phase.fire_delayed(battle, fight, due)
    else:
        end_round(battle, fight)


def _finish_turn(battle: Battle, fight: Fight) -> bool:
    """End the turn under way. True if somebody fell in it, so that the fight may be over."""
    fighter = battle[fight.turn]
    turn.stop_acting(fight, fighter)
    if fighter.side == "enemies":
        if fighter.id not in fight.closing:
            fight.closing.append(fighter.id)
        if not fight.round:
            fight.exposed = _not_yet_struck(fight)
        return False
    if fight.round:
        turn.end_turn(battle, fighter)
    return fighter.ko


def _not_yet_struck(fight: Fight) -> list[str]:
    struck = [name for cast in fight.volley for name in cast.aims]
    return [name for name in fight.exposed if name not in struck]


def _next_up(battle: Battle, fight: Fight) -> Fighter | None:
    """The frontmost who has not had a turn, so that moving about never gains or costs one (X9)."""
    fighters = battle.state.fighters
    while fight.owed:
        fighter = fighters.get(fight.owed.pop(0))
        # In the Surprise Round, an enemy acts only while some hero is still exposed.
        may_act = fighter and (fight.round or fighter.side == "heroes" or fight.exposed)
        if fighter and may_act and fighter.present and not fighter.is_object:
            return fighter
    acted = fight.acted
    for group in battle.state.groups if fight.round else ():
        for name in group.members:
            if name in acted:
                continue
            fighter = fighters[name]
            if fighter.gone or fighter.benched or fighter.is_object:
                continue
            beaten = fighter.ko and fighter.role == "enemy"
            if not beaten or queries.has(battle, fighter, "resilient"):
                return fighter
            acted.append(name)
            fighter.note_this_round(missed_turn=True)
    return None


def _offer_first_strike(fight: Fight, fighter: Fighter) -> None:
    fight.actions, fighter.this_turn = 1, ThisTurn()
    if readiness(fighter) == "able":
        fight.turn, fight.phase = fighter.id, "first-strikes"


def end_fight(battle: Battle, winner: Winner) -> None:
    state, fight = battle.state, battle.fight
    state.winner, fight.phase, fight.turn = winner, "over", ""
    if state.script:
        let_fall(PaperStagehand(battle), state.script)
        state.script.close(won=winner == "heroes")
    if not battle.play.goes_on:
        stop(state, fight)
        return
    if battle.watching:
        spoils = spoils_of(battle) if winner == "heroes" else ""
        battle.play.emit(Event("outcome", OUTCOMES[winner], secret=spoils))
    for fighter in list(state.fighters.values()):
        if fighter.side == winner and fighter.standing:
            queries.fire(battle, fighter, "victory")
    bring_back(state)
    for fighter in list(state.fighters.values()):
        queries.fire(battle, fighter, "fight-end")
    clear_up(state, fight)


def abandon_step(battle: Battle) -> None:
    """Keep what a half-played step did, and go on to whatever follows it."""
    state, fight = battle.state, battle.state.fight
    if fight is None:
        return
    pay_claims(battle)
    if fight.phase == "over":
        clear_up(state, fight)
    elif fight.phase == "round-end":
        next_round(state, fight)
    elif fight.phase == "next" and fight.turn:
        fight.phase = "action"
    else:
        for fighter in state.fighters.values() if fight.phase == "defence" else ():
            fighter.defence = fighter.defence or Defence()
        fight.phase = "next"


def skip_turn(state: State, fighter: Fighter) -> None:
    fight = state.fight
    if fight is None:
        return
    fight.owed = [name for name in fight.owed if name != fighter.id]
    if fight.turn == fighter.id:
        fight.phase = "next"
    elif fighter.id not in fight.acted:
        fight.acted.append(fighter.id)


def set_turn(state: State, fighter: Fighter) -> None:
    """Give `fighter` the turn. Whoever had it, and had not yet used it, gets it back afterwards."""
    fight = state.fight
    if fight is None:
        return
    waiting = [fight.turn] if fight.turn and not fight.taken else []
    if waiting:
        state.fighters[fight.turn].this_turn.postponed = True
        turn.stop_acting(fight, state.fighters[fight.turn])
    fight.owed = list(dict.fromkeys([fighter.id, *waiting, *fight.owed]))
    fight.phase = "next"
