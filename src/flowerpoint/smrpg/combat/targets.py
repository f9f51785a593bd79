"""Whom a move can be aimed at, and the question that asks (EN-1)."""

from collections.abc import Sequence
from typing import NamedTuple

from flowerpoint.kernel.decisions import Pick
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.text import listed, percent
from flowerpoint.smrpg.battle import Battle
from flowerpoint.smrpg.checks import tick_fields
from flowerpoint.smrpg.combat.advice import best_defence
from flowerpoint.smrpg.combat.blows import Attack, charged, defender_of
from flowerpoint.smrpg.combat.deeds import own_fields, why_not
from flowerpoint.smrpg.fighters.moves import Move, qualified
from flowerpoint.smrpg.state import Fighter, State

Aims = dict[str, Sequence[Fighter]]
"""The ways to aim a move, by option id."""

BACK = Option("back", "Back", manual=True)
_GM_FIELDS = tuple(
    Field(id, label, "number", 0, low=-99, high=99, gm_only=True)
    for id, label in (("fp", "Extra FP cost"), ("dice", "Extra dice"), ("damage", "Extra damage"))
)


class Aimed(NamedTuple):
    move: Move
    targets: Sequence[Fighter]
    cost: int
    values: Values


def aims_of(state: State, user: Fighter, move: Move) -> Aims:
    target = move.deed.target
    if target == "self":
        return {user.id: (user,)}
    if target == "foe":
        foes = state.foes(user)
        if state.screened:
            foes = [foe for foe in foes if _in_reach(state, user, move, foe)]
        return {foe.id: (foe,) for foe in foes}
    if target == "engagement":
        return _engagements(state, user, move)
    if target == "all-foes":
        foes = state.foes(user)
        return {"all": foes} if foes else {}
    allies = [ally for ally in state.allies(user) if (ally.hp == 0) == (target == "fallen")]
    return {"all": allies} if target == "party" else {ally.id: (ally,) for ally in allies}


def aim(
    battle: Battle, user: Fighter, move: Move, price: int | None = None, way_out: Option = BACK
) -> Aimed | None:
    """Ask for a target, with qualifiers and perks as ticks. None is going back.

    `price` is the GM's own price for the move, which then takes no more qualifiers.
    """
    notes: list[str] = []
    while True:
        seen = battle.play.prepare(user.id, "target")
        profile, aims = user.profile, aims_of(battle.state, user, move)
        cost = profile.cost(move) if price is None else price
        if battle.play.watching:
            pick = _question(battle, user, move, aims, way_out, stacks=price is None, odds=seen)
            pick.notes = notes
        else:
            options = [Option(id, id) for id in aims] or [way_out]
            pick = Pick(user.id, "target", "", options, options[0].id)
        pick.context = move, aims, price is None
        option, values = battle.play.ask(pick)
        if option == way_out.id or not user.standing:
            return None
        targets = aims.get(option) or (battle.state.fighters[option.removeprefix("other:")],)
        if not values:
            return Aimed(move, targets, cost, values)
        stack = move
        for qualifier in user.build.qualifiers:
            if values.get(f"with-{qualifier.id}"):
                stack = qualified(stack, qualifier)
        if stack.deed.target != move.deed.target:
            wider = aims_of(battle.state, user, stack).values()
            targets = next((group for group in wider if targets[0] in group), targets)
        cost = max(0, (cost if stack is move else profile.cost(stack)) + values.get("fp", 0))
        if stack is move or not (reason := why_not(user, profile, stack, cost)):
            return Aimed(stack, targets, cost, values)
        notes = [f"{stack.name}: {reason} Nothing was spent."]


def _describe(move: Move, id: str, targets: Sequence[Fighter]) -> Option:
    shown = [target for target in targets if not target.hidden] or list(targets)
    if move.deed.target in ("foe", "ally", "fallen", "self"):
        return Option(id, shown[0].name, fighter=shown[0].id)
    label = shown[0].engagement if move.deed.target == "engagement" else "All of them"
    return Option(id, label, listed([target.name for target in shown]), fighter=shown[0].id)


def _question(
    battle: Battle, user: Fighter, move: Move, aims: Aims, way_out: Option, stacks: bool, odds: bool
) -> Pick:
    options = [_describe(move, id, targets) for id, targets in aims.items()]
    if odds and move.reach and move.deed.target == "foe":
        for option, (target,) in zip(options, aims.values(), strict=True):
            option.hint = _odds(user, move, target)
    default = options[0].id if options else way_out.id
    if move.deed.target in ("foe", "ally"):
        options += _other_targets(battle.state, user, move, aims)
    fields = own_fields(battle.state, user, move)
    if move.reach and stacks and not move.item:
        fields += [
            Field(f"with-{q.id}", f"{q.name} (+{q.fp} FP)", "tick", hint=q.summary)
            for q in user.build.qualifiers
            if q.id not in move.qualifiers
        ]
    if move.reach:
        fields += tick_fields(user.build, "attack", move.stat)
    elif move.deed.check_first:
        fields += tick_fields(user.build, "check", move.deed.check_first.stat)
    prompt = f"{move.name}: choose a target"
    return Pick(user.id, "target", prompt, [*options, way_out], default, [*fields, *_GM_FIELDS])


def _odds(user: Fighter, move: Move, target: Fighter) -> str:
    if target.secret and user.side == "heroes":
        return ""
    declared = Attack(user.profile, move, charged(user, move.stat))
    defence, outlook = best_defence(declared, defender_of(target))
    against = "no defence" if defence == "none" else f"a {defence}"
    lands = percent(round(outlook.lands, 12))
    return f"{outlook.worst} damage if it lands: {lands} against {against}."


def _other_targets(state: State, user: Fighter, move: Move, aims: Aims) -> list[Option]:
    """A person may aim at the wrong side. Those out of reach need the GM."""
    options = []
    for other in state.fighters.values():
        if other.id in aims or other is user or other.hidden or not other.standing:
            continue
        option = Option(f"other:{other.id}", other.name, group="Somebody else", manual=True)
        option.forceable = True
        if other.faded:
            option.unavailable = "Out of sight."
        elif other.side != user.side and not _in_reach(state, user, move, other):
            option.unavailable = "Screened from melee."
        options.append(option)
    return options


def _in_reach(state: State, user: Fighter, move: Move, target: Fighter) -> bool:
    """A screen holds only while somebody else on that side stands outside it."""
    screened = state.screened
    if move.reach != "melee" or target.engagement not in screened:
        return True
    if target.engagement == user.engagement or "flight" in user.profile.flags:
        return True
    return all(foe.engagement in screened for foe in state.foes(user))


def _engagements(state: State, user: Fighter, move: Move) -> Aims:
    caught = [foe for foe in state.foes(user) if _in_reach(state, user, move, foe)]
    if move.deed.hits_allies:
        caught += [ally for ally in state.allies(user) if ally is not user and ally.standing]
    groups: dict[str, list[Fighter]] = {}
    for fighter in caught:
        groups.setdefault(f"in:{fighter.engagement}", []).append(fighter)
    return dict(groups)
