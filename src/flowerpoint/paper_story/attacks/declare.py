"""Using a Technique: steps 1 to 7, from declaring it to its Primary Check."""

from dataclasses import replace

from flowerpoint.kernel.actions import Spent
from flowerpoint.kernel.events import Event
from flowerpoint.kernel.forms import Values
from flowerpoint.kernel.text import listed
from flowerpoint.paper_story.attacks.aiming import COST, aim_again, ask_target, chooser
from flowerpoint.paper_story.attacks.available import AvailableMove, available_move, is_first_strike
from flowerpoint.paper_story.attacks.land import deliver, side_effects
from flowerpoint.paper_story.attacks.technique_use import (
    FAILED,
    TechniqueUse,
    ladder_of,
    main_of,
    only_use,
    parts_of,
    profile_of,
    uses_of,
)
from flowerpoint.paper_story.attacks.traits import costs
from flowerpoint.paper_story.attacks.traits.add_ons import PLUMMET, Shaped, may_plummet, spin
from flowerpoint.paper_story.attacks.traits.checks import roll_primary
from flowerpoint.paper_story.attacks.traits.conditional import trimmed, unmet, with_live_slots
from flowerpoint.paper_story.attacks.traits.reach import affected, out_of_reach
from flowerpoint.paper_story.checks.pool import NO_TICKS
from flowerpoint.paper_story.combat.health import knock_out
from flowerpoint.paper_story.combat.statuses import cure_all, is_secure
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.hiding import reveal
from flowerpoint.paper_story.state.model import DeclaredTechnique, Fighter, Move
from flowerpoint.paper_story.state.status_queries import haste
from flowerpoint.paper_story.techniques.ladder.compiler import compile_ladder, plummeting
from flowerpoint.paper_story.techniques.ladder.ladder import Ladder


def use_move(
    battle: Battle,
    user: Fighter,
    move: Move,
    values: Values = NO_TICKS,
    known: AvailableMove | None = None,
) -> Spent:
    """Ask for a target and use the Technique. `values` are its add-ons.

    `known` is the move as the turn's menu found it, which saves the simulator working it out again.
    """
    if battle.constants.initiative_is_first_strike and is_first_strike(battle):
        move = replace(move, grade=battle.fight.initiative.get(user.id, move.grade))
    seen = battle.watching and battle.play.prepare(*chooser(battle, user))
    now = known
    # Where people play, the GM may have edited anything since the menu was drawn.
    if now is None or now.move is not move or values or battle.watching:
        now = available_move(battle, user, move, values)
    if now.shaped.more.fp and (why := costs.too_dear(battle, user, now.shaped.ladder, now.price)):
        battle.tell("refused", f"{move.name} with those add-ons: {why}", user)
        return "nothing"
    choice = ask_target(battle, user, now, seen)
    aim = battle.state.fighters.get(choice.option)
    if aim is None or not user.standing:
        return "nothing"
    return use_on(battle, user, now, aim, choice.values)


def use_on(
    battle: Battle, user: Fighter, now: AvailableMove, aim: Fighter, choices: Values
) -> Spent:
    move, ladder = now.move, now.shaped.ladder
    declared = DeclaredTechnique(user.id, move, ladder.line, ladder.base_power, [aim.id])
    declared.choices = dict(choices) if choices else declared.choices
    price = declared.choices.get(COST, now.price)
    if ladder.conditional and (in_fp := _without_alternative(battle, user, now, aim, declared)):
        price = in_fp.price if price == now.price else price
        now, ladder = in_fp, in_fp.shaped.ladder
        if price and not now.unavailable and (why := costs.too_dear(battle, user, ladder, price)):
            battle.tell("refused", f"{move.name} is paid in FP here. {why}", user)
            costs.bar(user, move)
            return "nothing"
    if (ladder.requires or user.statuses) and not _gets_going(battle, user, now, aim, declared):
        return "nothing"
    battle.play.tally("used", user.id, 1, move.name)
    fight = battle.fight
    fight.casts += 1
    declared.key, declared.first_strike = f"a{fight.casts}", fight.phase == "first-strikes"
    declared.attack += now.shaped.more.attack
    declared.harder = fight.taken and haste(battle, user)
    if aim not in now.aims and out_of_reach(battle, user, ladder, aim):
        declared.forced = True
    if (ladder.must_plummet or choices.get(PLUMMET)) and may_plummet(user, ladder):
        ladder, declared.choices[PLUMMET] = plummeting(battle.rulebook, ladder), True
    if price:
        price = costs.pay(battle, user, ladder, price)
    if user.hidden or battle.watching:
        _announce(battle, declared, now, price)
    uses = _aim_and_roll(battle, declared, user, ladder, aim, now.shaped)
    costs.start_timers(battle, user, move, uses[0].whole)
    if user.side == "enemies" and battle.state.fight and (user.block or not user.rolls):
        fight.volley.append(declared)
    else:
        deliver(battle, uses)
    if battle.state.fight is None:
        for fighter in battle.state.fighters.values():
            fighter.defence = None
    if user.hp <= 0:
        knock_out(battle, user)  # It paid with its last HP.
    return "action"


def _aim_and_roll(
    battle: Battle, declared: DeclaredTechnique, user: Fighter, ladder: Ladder, aim: Fighter,
    chosen: Shaped,
) -> list[TechniqueUse]:  # fmt: skip
    """Steps 3 to 7: aim and roll. Returns the Technique's parts as they then stand."""
    unsettled = ladder.random or ladder.conditional or ladder.before or ladder.after
    if unsettled or ladder is not chosen.ladder:
        aimed = _take_aim(battle, declared, user, ladder, aim)
        uses = uses_of(battle, declared)
        main = main_of(uses)
    else:
        declared.traits = ladder.line
        main = only_use(declared, user, aim, ladder, chosen.profile, chosen.tags)
        aimed, uses = True, [main]
    line = declared.traits
    for use in uses if aimed else ():
        if user.hidden or user.statuses or use.ladder.side_effects:
            _before_the_roll(battle, use)
    if not (aimed and roll_primary(battle, main)):
        declared.grade = FAILED
    if declared.traits == line:
        return uses
    # Lacking, or Star Power, has changed its traits.
    after = ladder_of(battle, declared)
    if found := _aim_after_change(battle, declared, user, main.whole, after, main.aim):
        declared.aims[min(len(after.before), len(declared.aims) - 1)] = found.id
    else:
        declared.grade = FAILED
    return uses_of(battle, declared)


def _without_alternative(
    battle: Battle, user: Fighter, now: AvailableMove, aim: Fighter, declared: DeclaredTechnique
) -> AvailableMove | None:
    """The move as paid in FP, if its Alternative is Conditional and the condition is not met."""
    ladder = now.shaped.ladder
    if ladder.payment == "fp":
        return None
    if trimmed(battle, ladder, user, aim, declared).payment != "fp":
        return None
    ladder = compile_ladder(
        battle.rulebook, ladder.line, ladder.base_power, dropped=("Alternative",)
    )
    price = costs.price(battle, user, ladder, now.move.fp + now.shaped.more.fp, now.shaped.tags)
    return replace(now, shaped=replace(now.shaped, ladder=ladder), price=price)


def _gets_going(
    battle: Battle, user: Fighter, now: AvailableMove, aim: Fighter, declared: DeclaredTechnique
) -> bool:
    """Step 1: whether its conditions and any Disarm let it go ahead. The GM may force it."""
    ladder = now.shaped.ladder
    if ladder.requires and aim in now.aims and not now.unavailable:
        why = unmet(battle, ladder, user, aim, declared)
        if why:
            battle.tell("refused", f"{user.name} cannot use {now.move.name}. {why}", user)
            costs.bar(user, now.move)
            return False
    return not (
        user.statuses and costs.is_disarmed(battle, user, now.move, ladder, now.shaped.tags)
    )


def _announce(battle: Battle, declared: DeclaredTechnique, now: AvailableMove, price: int) -> None:
    user, aim = battle[declared.user], battle[declared.aims[0]]
    if user.hidden and not aim.hidden:
        reveal(battle, user)
    if not battle.watching:
        return
    named = _declared_targets(battle, declared, now.shaped.ladder) or [aim]
    on = "" if named == [user] else f" on {listed([fighter.name for fighter in named])}"
    extras = "".join(f" with {name}" for name in now.shaped.more.names)
    paid = f" ({costs.price_text(now.shaped.ladder, price)})" if price else ""
    text = f"{user.name} uses {now.move.name}{extras}{on}{paid}."
    battle.play.emit(Event("action", text, user.id, "" if aim is user else aim.id))


def _declared_targets(battle: Battle, declared: DeclaredTechnique, ladder: Ladder) -> list[Fighter]:
    """Those in sight whom the Technique is sure to fall on, if that is known unrolled."""
    if ladder.conditional or ladder.random or ladder.lacking:
        return []
    return [f for f in affected(battle, main_of(uses_of(battle, declared))) if not f.hidden]


def _take_aim(
    battle: Battle, declared: DeclaredTechnique, user: Fighter, ladder: Ladder, aim: Fighter
) -> bool:
    """Step 3: settle the traits and each part's target. False if nobody is left to aim at."""
    found: Fighter | None = aim
    before = ladder
    if ladder.random and ladder.conditional:
        ladder = with_live_slots(battle, ladder, user, aim, declared)
    if ladder.random:
        ladder = spin(battle, user, declared.move, ladder)
    if ladder.conditional:
        ladder = trimmed(
            battle, ladder, user, aim if _has_one_target(battle, ladder) else None, declared
        )
    if ladder is not before:
        found = _aim_after_change(battle, declared, user, before, ladder, aim)
    declared.traits = ladder.line
    if found is None:
        return False
    declared.aims = [
        found.id if part is ladder else _aim_slot(battle, declared, user, part, found)
        for part in parts_of(ladder)
    ]
    return True


def _has_one_target(battle: Battle, ladder: Ladder) -> bool:
    """Whether there is one target now, so that Conditional can be settled before the roll."""
    later = ladder.has("counter") or ladder.has("delayed") or ladder.before or ladder.after
    return profile_of(battle.rulebook, ladder).shape in ("single", "others") and not later


def _before_the_roll(battle: Battle, use: TechniqueUse) -> None:
    if use.user.hidden and not all(f.hidden for f in affected(battle, use)):
        reveal(battle, use.user)
    if use.user.statuses and is_secure(use.user) and _is_hostile(battle, use):
        cure_all(battle, use.user, "secure")
    if use.ladder.side_effects and not use.whole.has("delayed"):
        side_effects(battle, use)


def _is_hostile(battle: Battle, use: TechniqueUse) -> bool:
    if use.ladder.has("counter"):
        return False
    return any(
        f.side != use.user.side or (use.profile.hurts and f is not use.user)
        for f in affected(battle, use)
    )


def _aim_after_change(
    battle: Battle,
    declared: DeclaredTechnique,
    user: Fighter,
    before: Ladder,
    after: Ladder,
    aim: Fighter,
) -> Fighter | None:
    """The same target if the changed Technique can still reach it, or else another (K3)."""
    was, profile = profile_of(battle.rulebook, before), profile_of(battle.rulebook, after)
    if profile.aim.unaimed:
        return user
    allowed = declared.first_strike or declared.forced or not out_of_reach(battle, user, after, aim)
    if allowed and not was.aim.unaimed:
        return aim
    return aim_again(battle, user, declared.move.name, after, aim)


def _aim_slot(
    battle: Battle, declared: DeclaredTechnique, user: Fighter, slot: Ladder, aim: Fighter
) -> str:
    """The id of a Split Slot's target, or nothing if it has no legal one."""
    profile = profile_of(battle.rulebook, slot)
    if profile.aim.unaimed:
        return user.id
    if profile.shape == "airborne" or (declared.first_strike and profile.wants == "foe"):
        return aim.id
    found = aim_again(battle, user, f"{declared.move.name} ({slot.line})", slot, aim)
    return found.id if found else ""
