"""Steps 8 to 16 of a Technique: its strikes, what answers them, and what follows."""

from dataclasses import replace
from itertools import chain

from flowerpoint.kernel.events import Event
from flowerpoint.paper_story.attacks.technique_use import (
    FAILED,
    TechniqueUse,
    main_of,
    pending_of,
    profile_of,
    uses_of,
    with_tag,
)
from flowerpoint.paper_story.attacks.traits import (
    aftermath,
    delayed_and_counter,
    split,
    statuses_and_healing,
)
from flowerpoint.paper_story.attacks.traits.add_ons import PLUMMET
from flowerpoint.paper_story.attacks.traits.behaviours import after_strikes
from flowerpoint.paper_story.attacks.traits.checks import primary_of, secondary_grade
from flowerpoint.paper_story.attacks.traits.conditional import against
from flowerpoint.paper_story.attacks.traits.contact import choose_contact, collide
from flowerpoint.paper_story.attacks.traits.minion import summon
from flowerpoint.paper_story.attacks.traits.reach import affected, shape_of
from flowerpoint.paper_story.attacks.traits.secondary import (
    follow_up,
    reaches_user,
    spares_the_struck,
)
from flowerpoint.paper_story.attacks.traits.strikes import plan, spill
from flowerpoint.paper_story.combat.damage import Blow
from flowerpoint.paper_story.combat.defence import defend_against, release_guard
from flowerpoint.paper_story.combat.health import revive
from flowerpoint.paper_story.combat.heights import ground
from flowerpoint.paper_story.combat.statuses import end_counter, inflict
from flowerpoint.paper_story.combat.strike import TargetResult, land, riposte, wrap_up
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.modifiers.affinities import contacts, touch
from flowerpoint.paper_story.modifiers.situation import rules_of
from flowerpoint.paper_story.schema.trait_facts import in_pipeline
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import DeclaredTechnique, Fighter

_RAISING = ("minion", "revive")


def side_effects(battle: Battle, use: TechniqueUse, targets: list[Fighter] | None = None) -> None:
    """Step 4: give Side-Effect's Statuses to each targeted enemy who has not had them yet.

    It is called again whenever the targets may have grown, as by Sequential or Spillover.
    """
    if not use.ladder.side_effects:
        return
    if targets is None:
        targets = [*affected(battle, use), *split.named_recipients(battle, use)]
    arriving, declared = [pending_of(effect) for effect in use.ladder.side_effects], use.declared
    for target in (fighter for fighter in targets if fighter.side != use.user.side):
        if (use.part, target.id) not in declared.side_effects_landed:
            declared.side_effects_landed += ((use.part, target.id),)
            inflict(battle, target, arriving, by=use.user)


def _all_side_effects(battle: Battle, uses: list[TechniqueUse]) -> None:
    for use in uses:
        if use.ladder.side_effects:
            side_effects(battle, use)


def coming_blows(battle: Battle, declared: DeclaredTechnique, *, due: bool = False) -> list[Blow]:
    """What a declared Technique threatens, for its targets to answer."""
    blows: list[Blow] = []
    for use in uses_of(battle, declared) if declared.grade != FAILED else ():
        waiting = "counter" in use.ladder.traits or ("delayed" in use.whole.traits and not due)
        if not waiting and (due or delayed_and_counter.is_valid(battle, use, use.aim)):
            for wave in plan(battle, use, affected(battle, use)):
                blows += wave
    return blows


def deliver(battle: Battle, uses: list[TechniqueUse], *, due: bool = False) -> None:
    """Resolve a rolled Technique's parts. `due` is for a Delayed one whose time has come."""
    main = uses[0] if len(uses) == 1 else main_of(uses)
    user, raw, struck = main.user, 0, False
    if main.declared.grade == FAILED:
        if "delayed" in main.whole.traits:  # It has no impact left to wait for (K6).
            _all_side_effects(battle, uses)
        _miss(battle, main)
    elif "delayed" in main.whole.traits and not due:
        delayed_and_counter.delay(battle, main)
        if main.declared.secondary == FAILED and primary_of(main.whole) is None:
            _all_side_effects(battle, uses)
        _come_down(battle, main)
        return
    else:
        if len(uses) > 1 or main.ladder.side_effects:
            _all_side_effects(battle, uses)
        for use in uses:
            worst, hit, interrupted = _resolve(battle, use)
            raw, struck = worst if worst > raw else raw, struck or hit
            if interrupted:
                break
        if "attacks" in rules_of(battle, user).index:
            tags = with_tag(main.tags, "hit") if struck else main.tags
            queries.fire(battle, user, "attacks", main.aim, tags)
    if raw or main.whole.penalties:
        aftermath.pay_the_price(battle, main, raw)
    if not due and (main.declared.choices or user.height == "elevated"):
        _come_down(battle, main)


def _miss(battle: Battle, use: TechniqueUse) -> None:
    if battle.watching:
        battle.play.emit(Event("miss", f"{use.name} fails.", use.user.id, shout="Miss!"))
    if use.aim is not use.user:
        queries.fire(battle, use.user, "misses", use.aim, use.tags)
        queries.fire(battle, use.aim, "missed", use.user, use.tags)


def _come_down(battle: Battle, use: TechniqueUse) -> None:
    leapt = use.user.height == "elevated" and use.profile.approach in ("melee", "aerial")
    if use.declared.choices.get(PLUMMET) or (leapt and use.aim.side != use.user.side):
        ground(battle, use.user)


def _resolve(battle: Battle, use: TechniqueUse) -> tuple[int, bool, bool]:
    """Resolve one part. Returns its worst Raw Damage, if it hit, and if it was interrupted."""
    targets = affected(battle, use)
    done: tuple[str, ...] = ()
    if "minion" in use.ladder.traits or "revive" in use.ladder.traits:
        targets, done = _raise(battle, use, targets)
    waves = plan(battle, use, targets)
    raw = aftermath.worst_raw_damage(waves) if "blowback" in use.whole.traits else 0
    if "counter" in use.ladder.traits and not use.retaliation:
        delayed_and_counter.set_counter(battle, use, targets)
        return raw, False, False
    results = {}
    for target in targets:
        results[target] = TargetResult(target)
    interrupted = _strike(battle, use, waves, results)
    hit = guarded = False
    for result in results.values():
        wrap_up(battle, result, use.user, use.profile.turns)
        hit, guarded = hit or result.hit, guarded or result.target.defence is not None
    if guarded:
        release_guard(results, use.key)
    if not interrupted and (use.profile.effects or (use.declared.bought and _bought_effects(use))):
        follow_up(battle, use, [*results.values()], done)
    for trait in after_strikes:
        if trait in use.ladder.traits:
            after_strikes[trait](battle, use, [*results.values()])
    return raw, hit, interrupted


def _bought_effects(use: TechniqueUse) -> bool:
    """Whether Star Power has bought anything but damage, which is in the blows already."""
    return use.bought("damage") < len(use.declared.bought)


@in_pipeline("revive")
def _raise(
    battle: Battle, use: TechniqueUse, targets: list[Fighter]
) -> tuple[list[Fighter], tuple[str, ...]]:
    """Summon and revive, as a minion must exist and an ally be healed before any strike.

    Returns the targets, and the kinds of effect that have been seen to.
    """
    if use.retaliation or ("counter" in use.ladder.traits and "minion" not in use.ladder.traits):
        return targets, _RAISING
    effects = against(battle, use, use.aim).effects_at(secondary_grade(battle, use))
    for effect in effects:
        if effect.kind == "minion":
            targets = summon(battle, use, effect)
    if not any(effect.kind == "revive" for effect in effects):
        return targets, _RAISING
    if use.ladder.has("split"):
        for fallen in split.revived(battle, use, targets):
            revive(battle, fallen)
        return targets, _RAISING
    raised = targets[:1] if spares_the_struck(battle, use) else targets
    for target in raised:
        revive(battle, target)
    for healing in (effect for effect in effects if effect.pool == "hp"):
        shared = use.user not in targets and reaches_user(battle, use, healing, bool(targets))
        for target in [*raised, use.user] if shared else raised:
            statuses_and_healing.restore(battle, use, healing, target)
    return targets, (*_RAISING, "hearty")


def _strike(
    battle: Battle, use: TechniqueUse, waves: list[list[Blow]], results: dict[Fighter, TargetResult]
) -> bool:
    """Step 10: land the waves of blows. True if the attacker was interrupted."""
    defend_against(battle, waves[0] if len(waves) == 1 else chain.from_iterable(waves))
    shape = shape_of(battle, use)
    while waves:
        wave = []
        for blow in waves.pop(0):
            if blow.target.standing:
                wave.append(blow)
        if _land_wave(battle, use, wave, results, shape):
            battle.tell("block", f"{use.name} is interrupted.", use.user)
            return True
        if shape == "spillover" and wave and wave[0].target.ko:
            waves = _spill_over(battle, use, wave[0], results)
    return False


def _spill_over(
    battle: Battle, use: TechniqueUse, last: Blow, results: dict[Fighter, TargetResult]
) -> list[list[Blow]]:
    blows = spill(battle, use, last, results[last.target], list(results))
    side_effects(battle, use, [blow.target for blow in blows])
    defend_against(battle, blows)
    results.update({blow.target: TargetResult(blow.target) for blow in blows})
    return [[blow] for blow in blows]


def _land_wave(
    battle: Battle,
    use: TechniqueUse,
    wave: list[Blow],
    results: dict[Fighter, TargetResult],
    shape: str,
) -> bool:
    """Land simultaneous blows, and then what answers them. True if that stops the attacker."""
    user, hurt, parried = use.user, False, False
    landed = []
    for blow in wave:
        target, before = blow.target, user.hp
        counter, result = target.counter, results[target]
        lost = result.damage
        landing = land(battle, blow, result)
        hurt = hurt or (user.hp < before and target is not user)
        if landing != "dodged":
            landed.append((blow, landing, counter, result.damage - lost))
    if use.retaliation:
        return False
    before = user.hp
    if shape == "throw" and len(landed) == 2:
        collide(battle, landed[1][0].target, landed[0][0].target)
        collide(battle, landed[0][0].target, landed[1][0].target)
    for blow, landing, counter, damage in landed:
        holder = blow.target
        answers = (counter or "contact" in rules_of(battle, holder).traits) and holder is not user
        if answers and not (shape == "throw" and holder is not use.aim):
            _contact(battle, use, blow, counter, damage)
        if landing == "superguarded":
            riposte(battle, blow)
            parried = parried or blow.riposte == "melee"
    return hurt or parried or user.hp < before


def _contact(
    battle: Battle, use: TechniqueUse, blow: Blow, counter: DeclaredTechnique | None, damage: int
) -> None:
    """Step g: set off a Contact, which fires on any touch, even a blocked or a fatal one (C2)."""
    holder, attacker = blow.target, use.user
    ladder = against(battle, use, holder)
    touches = (
        use.profile.touches if ladder is use.ladder else profile_of(battle.rulebook, ladder).touches
    )
    if (
        counter
        and not touches
        and "indirect" not in delayed_and_counter.counter_options(battle, counter)
    ):
        counter = None
    matches = contacts(battle, holder, attacker, blow.tags) if touches else []
    if not (matches or counter) or not attacker.standing:
        return
    chosen = choose_contact(battle, holder, matches, counter)
    if isinstance(chosen, DeclaredTechnique):
        _retaliate(battle, holder, chosen, attacker)
    else:
        touch(battle, holder, chosen, attacker, damage)


def _retaliate(
    battle: Battle, holder: Fighter, counter: DeclaredTechnique, attacker: Fighter
) -> None:
    caster = battle.state.fighters.get(counter.user)
    user = caster if caster and caster.standing else holder
    declared = replace(
        counter, user=user.id, aims=[attacker.id], bought=counter.bought[:], harder=0,
        side_effects_landed=(),
    )  # fmt: skip
    use = uses_of(battle, declared)[counter.slot]
    use.retaliation, use.key = True, ""
    if not against(battle, use, attacker).has("counter"):  # It is Conditional on the attacker.
        return
    battle.tell("action", f"{holder.name} Counters with {use.name}!", holder, attacker)
    side_effects(battle, use, [attacker])
    _resolve(battle, use)
    if holder.counter is counter and delayed_and_counter.is_spent(battle, use.ladder.counter):
        end_counter(battle, holder)


def deliver_declared(battle: Battle, declared: DeclaredTechnique) -> None:
    """Resolve an enemy's action once the defences are in. A stale one fizzles (D4)."""
    uses = uses_of(battle, declared)
    main = main_of(uses)
    if delayed_and_counter.is_valid(battle, main, main.aim):
        deliver(battle, uses)
    else:
        fizzle(battle, declared)


def fizzle(battle: Battle, declared: DeclaredTechnique) -> None:
    user = battle[declared.user]
    battle.tell("miss", f"{user.name}'s {declared.move.name} comes to nothing.", user)
    for use in uses_of(battle, declared):
        release_guard(battle.state.fighters.values(), use.key)
