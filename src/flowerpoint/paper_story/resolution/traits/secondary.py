"""Steps 12 to 14: who receives each of a Technique's effects, and in what order they land."""

from collections.abc import Callable
from typing import TypeAlias

from flowerpoint.kernel.decisions import Allocate, Bin
from flowerpoint.kernel.forms import Field, Option
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.combat.formation import allies, side
from flowerpoint.paper_story.combat.statuses import is_secure
from flowerpoint.paper_story.combat.strike import Mark
from flowerpoint.paper_story.replaceable import replaceable
from flowerpoint.paper_story.resolution.traits import boons, movement, taking
from flowerpoint.paper_story.resolution.traits.checks import secondary_grade
from flowerpoint.paper_story.resolution.traits.circumstances import against
from flowerpoint.paper_story.resolution.traits.reach import is_spared, out_of_reach
from flowerpoint.paper_story.resolution.use import (
    FAILED,
    Use,
    intent_of,
    manner_of,
    name_of_effect,
)
from flowerpoint.paper_story.state import Dose, Fighter
from flowerpoint.paper_story.techniques.ladder import Effect, Ladder

SHARE = "share"
_DIVIDE, _TARGETS = "@divide", "@targets"
_HEALING = ("hearty", "flowery")
_NEVER_SHARED = ("minion", "revive", "snatch")
"""Every other effect can fall on the user as well, through Shared or Blowback."""

_Landing: TypeAlias = dict[Effect, list[Mark]]
_ON_ALL: dict[str, Callable[[Battle, Use, Effect, list[Mark]], None]] = {
    "dismiss": taking.dismiss,
    "snatch": taking.snatch,
    "launch": movement.launch,
    "swap": movement.swap,
    "divider": movement.divide,
    "terrain": movement.form_terrain,
}


def effects_at(ladder: Ladder, grade: int) -> tuple[Effect, ...]:
    return (ladder.secondary.at(grade) if ladder.secondary else None) or ()


def follow_up(battle: Battle, use: Use, marks: list[Mark], done: tuple[str, ...] = ()) -> None:
    """`done` names the kinds of effect that came before the strikes."""
    own = next((mark for mark in marks if mark.target is use.user), None) or Mark(use.user)
    grade = FAILED if use.cast.secondary is None else use.cast.secondary
    if use.cast.secondary is None and _landing(battle, use, marks, own, None, done):
        grade = secondary_grade(battle, use)
    landing = _landing(battle, use, marks, own, grade, done)
    for mark in marks:
        for effect in against(battle, use, mark.target).certain:
            if _receives(battle, use, effect, mark):
                landing.setdefault(effect, []).append(mark)
    _land(battle, use, landing, _extras(battle, use, marks, own))


def _receives(battle: Battle, use: Use, effect: Effect, mark: Mark) -> bool:
    target = mark.target
    if "self-only" in effect.tags and target is not use.user:
        return False
    if not target.present or (target.ko and effect.kind not in _HEALING):
        return False
    if not use.harms(battle.rulebook, effect, target):
        return True
    return not (mark.shielded or is_spared(use, target))


def _landing(
    battle: Battle, use: Use, marks: list[Mark], own: Mark, grade: int | None, done: tuple[str, ...]
) -> _Landing:
    """Each effect with those who receive it: at `grade`, or at best if nothing is rolled yet."""
    landing: _Landing = {}
    if use.ladder.secondary is None:
        return landing
    if use.ladder.has("throw") and not throw_affects_both(battle):
        marks = marks[:1]
    # With nobody else to fall on, its effects can still be Shared.
    for mark in marks or [own]:
        ladder = against(battle, use, mark.target)
        best = manner_of(battle.rulebook, ladder).effects[len(ladder.certain) :]
        for effect in best if grade is None else effects_at(ladder, grade):
            if effect.kind not in done:
                landing.setdefault(effect, []).extend([mark] if marks else [])
    for effect, aimed in landing.items():
        if aimed and use.ladder.has("split"):
            aimed = _redirected(battle, use, effect, aimed, own)
        felt = [m for m in aimed if _receives(battle, use, effect, m) and not _is_felled(m)]
        if own not in felt and use.user.standing and _reaches_user(battle, use, effect, bool(felt)):
            felt.append(own)
        landing[effect] = felt
    return {effect: felt for effect, felt in landing.items() if felt}


def _is_felled(mark: Mark) -> bool:
    return mark.target.ko and mark.lost > 0


@replaceable
def throw_affects_both(battle: Battle) -> bool:
    return False


def _reaches_user(battle: Battle, use: Use, effect: Effect, affects_target: bool) -> bool:
    if effect.kind in _NEVER_SHARED:
        return False
    if affects_target and use.whole.has("blowback") and not use.retaliation:
        return True
    return use.ladder.has("shared") and is_shared(battle, use, effect)


@replaceable
def is_shared(battle: Battle, use: Use, effect: Effect) -> bool:
    """The user shares in all of the effects, or in none."""
    return bool(use.cast.ticks.get(SHARE, True))


@replaceable
def share_field(battle: Battle, effects: tuple[Effect, ...]) -> Field:
    return Field(SHARE, "Share in its effects", "tick", True)


def _redirected(
    battle: Battle, use: Use, effect: Effect, aimed: list[Mark], own: Mark
) -> list[Mark]:
    """Split without slots gives each effect one recipient: for a kindness, the user (K8)."""
    chosen = use.cast.ticks.get(f"split-{name_of_effect(effect)}")
    if chosen is None and intent_of(battle.rulebook, effect) == "help":
        return [own] if use.manner.wants == "foe" else aimed
    other = battle.state.fighters.get(chosen or "")
    if other is None:
        return [own] if chosen == _DIVIDE else aimed
    known = next((mark for mark in (*aimed, own) if mark.target is other), None)
    return [known or Mark(other, struck=is_secure(other) and not use.ladder.has("homing"))]


def _fallen(battle: Battle, user: Fighter) -> list[Fighter]:
    return [fighter for fighter in side(battle.state, user.side) if fighter.ko]


def revived_by_split(battle: Battle, use: Use, targets: list[Fighter]) -> list[Fighter]:
    """Whom the user has named. Unless they have, an attack raises the first of their fallen."""
    if chosen := battle.state.fighters.get(use.cast.ticks.get("split-revive") or ""):
        return [chosen]
    return _fallen(battle, use.user)[:1] if use.manner.wants == "foe" else targets


def split_fields(battle: Battle, user: Fighter, ladder: Ladder) -> list[Field]:
    manner = manner_of(battle.rulebook, ladder)
    seen = [f for f in battle.state.fighters.values() if f.standing and (not f.hidden or f is user)]
    valid = [Option(f.id, f.name) for f in seen if not out_of_reach(battle, user, ladder, f)]
    fallen = [Option(f.id, f.name) for f in _fallen(battle, user)]
    fields = [
        Field(f"split-{name}", f"{name.title()} only against", "choice", options=valid)
        for name in ladder.elements
        if manner.shape != "single"
    ]
    for effect in manner.effects[len(ladder.certain) :]:
        name = name_of_effect(effect)
        options = [Option(_TARGETS, "The targets"), *valid]
        kind = intent_of(battle.rulebook, effect) == "help" and manner.wants == "foe"
        usual = user.id if kind else _TARGETS
        if effect.kind in _HEALING:
            options += [*fallen, Option(_DIVIDE, "Divide it among us")]
        elif effect.kind == "revive":
            options = fallen if kind else [options[0], *fallen]
            usual = options[0].id if options else ""
        if options:
            label = f"{name.replace('-', ' ').title()} goes to"
            fields.append(Field(f"split-{name}", label, "choice", usual, options=options))
    return fields


def _divide_healing(battle: Battle, use: Use, effect: Effect) -> None:
    friends = [use.user, *allies(battle.state, use.user)]
    bins = [Bin(friend.id, friend.name, effect.level, fighter=friend.id) for friend in friends]
    question = Allocate(
        use.user.id, "split", "Divide the healing.", effect.level, bins, {use.user.id: effect.level}
    )
    for who, amount in battle.play.ask(question).items():
        if amount:
            boons.restore(battle, use, effect._replace(level=amount), battle[who])


def _extras(battle: Battle, use: Use, marks: list[Mark], own: Mark) -> dict[Mark, list[Dose]]:
    doses: dict[Mark, list[Dose]] = {}
    for bought in use.cast.bought if use.ladder is use.whole else ():
        whom = [
            m for m in marks if bought.on != "user" and not (m.shielded or is_spared(use, m.target))
        ]
        for mark in [*whom, own] if bought.on != "targets" and own not in whom else whom:
            doses.setdefault(mark, []).extend(boons.exceptional_extra(battle, use, bought, mark))
    return doses


def _land(battle: Battle, use: Use, landing: _Landing, doses: dict[Mark, list[Dose]]) -> None:
    """Step 13's order. A target's Statuses arrive together, and Secure last of all."""
    later: list[tuple[Effect, list[Mark]]] = []
    for effect, marks in landing.items():
        if effect.kind in ("launch", "swap", "divider", "terrain") or effect.subject == "secure":
            later.append((effect, marks))
        else:
            _land_one(battle, use, effect, marks, doses)
    _afflict_all(battle, use, doses)
    for effect, marks in later:
        if left := [mark for mark in marks if mark.target.standing]:
            _land_one(battle, use, effect, left, doses)
    _afflict_all(battle, use, doses)


def _land_one(
    battle: Battle, use: Use, effect: Effect, marks: list[Mark], doses: dict[Mark, list[Dose]]
) -> None:
    if effect.kind in _ON_ALL:
        _ON_ALL[effect.kind](battle, use, effect, marks)
        return
    if effect.kind in _HEALING and use.cast.ticks.get(f"split-{effect.kind}") == _DIVIDE:
        _divide_healing(battle, use, effect)
        return
    for mark in marks:
        if effect.kind in _HEALING:
            boons.restore(battle, use, effect, mark.target)
        elif effect.kind == "status":
            doses.setdefault(mark, []).append(boons.dose_for(battle, use, effect, mark.target))
        elif effect.kind == "fear":
            doses.setdefault(mark, []).extend(boons.frighten(battle, use, effect, mark.target))
        elif effect.kind == "bestow":
            boons.bestow(battle, use, effect, mark.target)


def _afflict_all(battle: Battle, use: Use, doses: dict[Mark, list[Dose]]) -> None:
    for mark, together in doses.items():
        if together:
            boons.afflict(battle, use, together, mark)
    doses.clear()
