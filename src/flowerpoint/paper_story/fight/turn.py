"""One fighter's turn: its upkeep and Status dice, each action, and its end."""

from collections.abc import Callable
from functools import partial

from flowerpoint.kernel.actions import LazyOptions
from flowerpoint.kernel.decisions import GM, Pick, Ruling
from flowerpoint.kernel.events import Part
from flowerpoint.kernel.text import counted
from flowerpoint.paper_story.actions.basic import PASS
from flowerpoint.paper_story.actions.eligibility import readiness
from flowerpoint.paper_story.attacks.available import usable_moves
from flowerpoint.paper_story.attacks.traits.costs import cool_down
from flowerpoint.paper_story.checks.check import check, opposed
from flowerpoint.paper_story.combat import timers
from flowerpoint.paper_story.fight.turn_menu import TurnMenu, can_act
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.schema.status_facts import status_rule
from flowerpoint.paper_story.state.battle import Actions, Battle
from flowerpoint.paper_story.state.memory import ThisTurn
from flowerpoint.paper_story.state.model import Fight, Fighter, Status
from flowerpoint.paper_story.state.open_dice import escapes
from flowerpoint.paper_story.state.partners import is_partner, must_give_way
from flowerpoint.paper_story.state.status_queries import haste, is_helpless, level_of, strongest


def _once(fighter: Fighter, status: Status, roll: Callable[[], bool]) -> bool:
    """Roll for a Status once a turn, so that a turn which the GM postpones keeps its dice."""
    if status.id not in fighter.this_turn.status_rolls:
        fighter.this_turn.status_rolls[status.id] = roll()
    return fighter.this_turn.status_rolls[status.id]


@status_rule("stunned", "confused", "provoked", "charmed")
def roll_for_control(battle: Battle, fight: Fight, fighter: Fighter) -> None:
    """Settle whether it is helpless in this turn, whom it must attack, and who chooses for it."""

    def gives_in(status: Status) -> bool:
        return not _once(fighter, status, partial(escapes, battle, fighter, status))

    if stun := strongest(fighter, "stunned"):
        fighter.helpless = gives_in(stun)
    if readiness(fighter) != "able":
        return
    if (confusion := strongest(fighter, "confused")) and gives_in(confusion):
        fight.director = GM
        return
    if anger := strongest(fighter, "provoked"):
        fight.provoker = anger.foe
        if not (anger.foe and any(usable_moves(battle, fighter)) and gives_in(anger)):
            fight.provoker = ""
    if not fight.provoker and (charm := strongest(fighter, "charmed")):
        charmer = battle.state.fighters.get(charm.source)
        if _once(fighter, charm, partial(_is_directed, battle, fighter, charmer, charm.level)):
            fight.director = charmer.id if charmer and charmer.side == "heroes" else GM


def _is_directed(battle: Battle, victim: Fighter, charmer: Fighter | None, level: int) -> bool:
    if charmer and (not charmer.standing or charmer.side == victim.side or is_helpless(charmer)):
        return False
    if charmer and charmer.rolls:
        dice = [Part("Charmed", level)]
        directed = opposed(battle, charmer, "persuade", victim, "steady", dice=dice, label="Charm")
    else:
        tags = ("resist-status", "charmed")
        directed = not check(
            battle, victim, "steady", label="Resist Charm", tags=tags, needs=level, top=level
        ).success
    if directed:
        battle.tell("status", f"{victim.name} does as they are told.", target=victim)
    return directed


_MOST_PICKS = 100
"""A turn with this many free actions and changes of mind is over."""
_PLIGHTS = {
    "helpless": " (helpless)", "ko": " (KO'd)", "exhausted": " (exhausted)", "injured": " (injured)"
}  # fmt: skip


def begin_turn(battle: Battle, fight: Fight, fighter: Fighter, actions: Actions) -> None:
    fight.turn, fight.actions, fight.taken = fighter.id, 1, 0
    if fighter.id not in fight.acted:
        fight.acted.append(fighter.id)
    if fighter.this_turn.postponed:
        fighter.this_turn.postponed = False
    else:
        _upkeep(battle, fighter)
    if fighter.statuses:
        fight.actions += level_of(fighter, "hustled")  # X2
        roll_for_control(battle, fight, fighter)
    if can_act(battle, fighter, actions):
        fight.phase = "action"
        if fighter.cooldowns and readiness(fighter) == "able":
            fighter.this_turn.able = True
    elif fighter.standing:
        why = ": another partner has" if must_give_way(battle, fighter) else ""
        battle.tell("pass", f"{fighter.name} cannot act{why}.", fighter)


def _upkeep(battle: Battle, fighter: Fighter) -> None:
    fighter.this_turn = ThisTurn()
    fighter.this_turn.resting = fighter.exhausted != 0
    if fighter.ko:
        return
    if battle.watching:
        battle.tell("turn", f"{fighter.name}'s turn.", fighter)
    battle.play.tally("turn", fighter.id)
    fighter.defending, fighter.helpless = None, False
    queries.fire(battle, fighter, "turn-start")
    if fighter.statuses or fighter.drips:
        timers.open_turn(battle, fighter)


def take_action(battle: Battle, fight: Fight, actions: Actions) -> None:
    """Ask for one choice and carry it out. The question opens the step, before any event or die."""
    fighter = battle[fight.turn]
    purpose = "direct" if fight.director else "turn"
    if battle.watching:
        battle.play.prepare(fight.director or fighter.id, purpose)
    if not fighter.present:
        fight.phase = "next"
        return
    if fight.provoker and not any(usable_moves(battle, fighter)):
        fight.provoker = ""
    menu = TurnMenu(battle, fighter, actions)
    if fight.phase == "first-strikes" and menu.default() == PASS.id:
        fight.turn, fight.phase = "", "next"
        return
    choice = battle.play.ask(_question(menu, fight, purpose))
    fighter.this_fight.has_acted = True
    picks = fighter.this_turn.picks = fighter.this_turn.picks + 1
    rested = fighter.exhausted
    if menu.perform(choice) == "action":
        fight.actions -= 1
        fight.taken += 1
        counts = menu.ready == "able" and choice.option != PASS.id and fight.round
        if counts and (partner := is_partner(battle, fighter)) != fighter.this_round.partners_turn:
            fighter.note_this_round(partners_turn=partner)
    spent = fight.actions <= 0 or picks >= _MOST_PICKS or fighter.exhausted > rested
    if spent or not can_act(battle, fighter, actions):
        fight.phase = "next"


def _question(menu: TurnMenu, fight: Fight, purpose: str) -> Pick:
    battle, fighter, default = menu.battle, menu.fighter, menu.default()
    kind, who = Ruling if fight.director == GM else Pick, fight.director or fighter.id
    if not battle.watching:
        question = kind(who, purpose, "", LazyOptions(menu.options), default)
        question.context = menu
        return question
    prompt, notes = f"{fighter.name}'s turn{_PLIGHTS.get(menu.ready, '')}", []
    if fight.phase == "first-strikes":
        prompt = f"{fighter.name}'s First Strike"
    if fight.director:
        notes.append(f"{fighter.name} is not in control: choose for them.")
    if fight.provoker:
        notes.append(f"Provoked: must attack {battle[fight.provoker].name}.")
    if harder := haste(battle, fighter):
        notes.append(f"Hustled: this action needs {counted(harder, 'more Grade')}.")
    return kind(who, purpose, prompt, list(menu.options()), default, notes=notes, context=menu)


def stop_acting(fight: Fight, fighter: Fighter) -> None:
    if (missed := fighter.ko and not fight.taken) != fighter.this_round.missed_turn:
        fighter.note_this_round(missed_turn=missed)
    fight.turn = fight.provoker = fight.director = ""
    fight.actions = fight.taken = 0


def end_turn(battle: Battle, fighter: Fighter) -> None:
    if fighter.cooldowns:
        cool_down(battle, fighter)
    if fighter.exhausted and fighter.this_turn.resting:
        fighter.exhausted -= 1
    if fighter.statuses and fighter.standing:
        timers.close_turn(battle, fighter)
    if fighter.standing:
        queries.fire(battle, fighter, "turn-end")
