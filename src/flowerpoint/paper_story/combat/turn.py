"""One fighter's turn: its upkeep and Status dice, each action, and its end."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import overload

from flowerpoint.kernel.decisions import GM, Pick, Ruling
from flowerpoint.kernel.events import Part
from flowerpoint.kernel.forms import Option
from flowerpoint.kernel.text import counted
from flowerpoint.paper_story.battle import Battle, Readiness, TurnAction
from flowerpoint.paper_story.checks.check import check, opposed
from flowerpoint.paper_story.combat import timers
from flowerpoint.paper_story.combat.actions import FREE_FORM, PASS, PASSING, TECHNIQUES
from flowerpoint.paper_story.combat.conditions import haste, is_helpless, level_of, strongest
from flowerpoint.paper_story.combat.health import MISSED_TURN
from flowerpoint.paper_story.combat.status_dice import escapes
from flowerpoint.paper_story.effects import hooks
from flowerpoint.paper_story.replaceable import replaceable
from flowerpoint.paper_story.resolution.menu import usable_moves, usual_move
from flowerpoint.paper_story.resolution.traits.costs import cool_down
from flowerpoint.paper_story.state import Fight, Fighter, Status

POSTPONED = "postponed"
"""The GM gave the turn to somebody else after this one's upkeep had run."""
_RESTING = "resting"
_ABLE = "able"
_PICKS = "picks"
_MOST_PICKS = 100
"""A turn with this many free actions and changes of mind is over."""
_BASICS = (TECHNIQUES, FREE_FORM, PASSING)
_PLIGHTS = {"helpless": " (helpless)", "ko": " (KO'd)", "exhausted": " (exhausted)"}


def readiness(fighter: Fighter) -> Readiness:
    if fighter.ko:
        return "ko"
    if fighter.exhausted:
        return "exhausted"
    return "helpless" if fighter.statuses and is_helpless(fighter) else "able"


class _Menu(Sequence[Option]):
    """The turn's options, built when first looked at: most bots never need them."""

    def __init__(self, battle: Battle, fighter: Fighter) -> None:
        self._battle, self._fighter = battle, fighter
        self._options: list[Option] | None = None

    @property
    def _all(self) -> list[Option]:
        if self._options is None:
            self._options = list(_options(self._battle, self._fighter))
        return self._options

    @overload
    def __getitem__(self, index: int) -> Option: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Option]: ...
    def __getitem__(self, index: int | slice) -> Option | Sequence[Option]:
        return self._all[index]

    def __len__(self) -> int:
        return len(self._all)

    def __iter__(self) -> Iterator[Option]:
        return iter(self._all)


def _actions(battle: Battle, fighter: Fighter) -> Iterator[TurnAction]:
    fight, ready = battle.fight, readiness(fighter)
    narrowed = fight.provoker or fight.phase == "first-strikes"
    for action in _BASICS if narrowed else battle.rulebook.turn_actions:
        if ready in action.when and fighter.role in action.roles:
            yield action


def _options(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    for action in _actions(battle, fighter):
        for option in action.offer(battle, fighter):
            option.manual = option.manual or (option.id == PASS and bool(battle.fight.provoker))
            yield option


def is_offered(battle: Battle, fighter: Fighter, option_id: str) -> bool:
    """Whether the turn's menu would let it choose that, without building the rest of the menu."""
    prefix = option_id.partition(":")[0]
    return any(
        option.id == option_id and not option.unavailable
        for action in _actions(battle, fighter)
        if action.prefix == prefix
        for option in action.offer(battle, fighter)
    )


def _first_real_option(battle: Battle, fighter: Fighter) -> str:
    real = (o.id for o in _options(battle, fighter) if not (o.unavailable or o.manual or o.gm_only))
    return next(real, PASS)


def _can_act(battle: Battle, fighter: Fighter) -> bool:
    """Nobody is asked to take a turn on which they could only pass."""
    if not fighter.present or hooks.forbidden_by(battle, fighter, "action"):
        return False
    return readiness(fighter) == "able" or _first_real_option(battle, fighter) != PASS


def begin_turn(battle: Battle, fight: Fight, fighter: Fighter) -> None:
    fight.turn, fight.actions, fight.taken = fighter.id, 1, 0
    if fighter.id not in fight.acted:
        fight.acted.append(fighter.id)
    if not fighter.this_turn.pop(POSTPONED, 0):
        _upkeep(battle, fighter)
    if fighter.statuses:
        fight.actions += level_of(fighter, "hustled")  # X2
        _test_statuses(battle, fight, fighter)
    if _can_act(battle, fighter):
        fight.phase = "action"
        if fighter.cooldowns and readiness(fighter) == "able":
            fighter.this_turn[_ABLE] = 1
    elif fighter.standing:
        battle.tell("pass", f"{fighter.name} cannot act.", fighter)


def _upkeep(battle: Battle, fighter: Fighter) -> None:
    fighter.this_turn = {_RESTING: 1} if fighter.exhausted else {}
    if fighter.ko:
        return
    if battle.watching:
        battle.tell("turn", f"{fighter.name}'s turn.", fighter)
    battle.play.tally("turn", fighter.id)
    fighter.defending, fighter.helpless = None, False
    hooks.fire(battle, fighter, "turn-start")
    if fighter.statuses or fighter.drips:
        timers.open_turn(battle, fighter)


def _once(fighter: Fighter, status: Status, roll: Callable[[], bool]) -> bool:
    """A turn that the GM has postponed keeps the dice that were rolled for it."""
    name = f"rolled for {status.id}"
    if name not in fighter.this_turn:
        fighter.this_turn[name] = int(roll())
    return bool(fighter.this_turn[name])


def _test_statuses(battle: Battle, fight: Fight, fighter: Fighter) -> None:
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
        fight.provoker = anger.detail
        if not (anger.detail and usable_moves(battle, fighter) and gives_in(anger)):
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


def take_action(battle: Battle, fight: Fight) -> None:
    """One choice from the menu. The step opens with its question, before any event or die."""
    fighter = battle[fight.turn]
    purpose = "direct" if fight.director else "turn"
    battle.play.prepare(fight.director or fighter.id, purpose)
    if not fighter.present:
        fight.phase = "next"
        return
    if fight.provoker and not usable_moves(battle, fighter):
        fight.provoker = ""
    battle.prospects = {}
    choice = battle.play.ask(_question(battle, fight, fighter, purpose))
    prefix, _, what = choice.option.partition(":")
    if prefix != TECHNIQUES.prefix:
        battle.prospects = None
    picks = fighter.this_turn[_PICKS] = fighter.this_turn.get(_PICKS, 0) + 1
    rested = fighter.exhausted
    if battle.rulebook.by_prefix[prefix].perform(battle, fighter, what, choice.values) == "action":
        fight.actions -= 1
        fight.taken += 1
    spent = fight.actions <= 0 or picks >= _MOST_PICKS or fighter.exhausted > rested
    if spent or not _can_act(battle, fighter):
        fight.phase = "next"


def _question(battle: Battle, fight: Fight, fighter: Fighter, purpose: str) -> Pick:
    ready = readiness(fighter)
    if ready == "able":
        default = usual_move(battle, fighter) or PASS
    else:
        default = PASS if ready == "exhausted" else _first_real_option(battle, fighter)
    kind, who = Ruling if fight.director == GM else Pick, fight.director or fighter.id
    if not battle.watching:
        return kind(who, purpose, "", _Menu(battle, fighter), default, context=battle)
    prompt, notes = f"{fighter.name}'s turn{_PLIGHTS.get(ready, '')}", []
    if fight.phase == "first-strikes":
        prompt = f"{fighter.name}'s First Strike"
    if fight.director:
        notes.append(f"{fighter.name} is not in control: choose for them.")
    if fight.provoker:
        notes.append(f"Provoked: must attack {battle[fight.provoker].name}.")
    if harder := haste(battle, fighter):
        notes.append(f"Hustled: this action needs {counted(harder, 'more Grade')}.")
    return kind(
        who, purpose, prompt, list(_options(battle, fighter)), default, notes=notes, context=battle
    )


def stop_acting(fight: Fight, fighter: Fighter) -> None:
    if fighter.ko and not fight.taken:
        fighter.this_round[MISSED_TURN] = 1
    else:
        fighter.this_round.pop(MISSED_TURN, None)
    fight.turn = fight.provoker = fight.director = ""
    fight.actions = fight.taken = 0


def end_turn(battle: Battle, fighter: Fighter) -> None:
    if fighter.cooldowns:
        cool_down(battle, fighter, able=bool(fighter.this_turn.get(_ABLE)))
    if fighter.exhausted and _RESTING in fighter.this_turn:
        fighter.exhausted -= 1
    if fighter.statuses and fighter.standing:
        timers.close_turn(battle, fighter)
    if fighter.standing:
        hooks.fire(battle, fighter, "turn-end")


@replaceable
def defends_past_round_end(battle: Battle) -> bool:
    """Whether a Guard made as an action lasts until the defender's next turn."""
    return False
