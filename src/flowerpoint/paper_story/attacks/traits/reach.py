"""The [Approach] and [Target] traits: whom a Technique can be aimed at, and whom it affects."""

from flowerpoint.paper_story.attacks.technique_use import (
    AttackProfile,
    TechniqueUse,
    profile_of,
)
from flowerpoint.paper_story.attacks.traits.behaviours import affects
from flowerpoint.paper_story.attacks.traits.conditional import against, trimmed, unmet
from flowerpoint.paper_story.schema.trait_facts import facts_of, in_pipeline
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.formation import (
    allies,
    behind,
    foes,
    group_of,
    in_front,
    members,
    side,
    standing_in,
)
from flowerpoint.paper_story.state.model import ALOFT, Fighter, State
from flowerpoint.paper_story.state.targeting import obstacle
from flowerpoint.paper_story.techniques.ladder.ladder import Ladder

INCLUDE_SELF = "include-self"
THROWN_AT = "thrown-at"


def out_of_reach(battle: Battle, user: Fighter, ladder: Ladder, target: Fighter) -> str:
    """Why the Technique cannot be aimed at `target`, if it cannot."""
    if ladder.requires and (why := unmet(battle, ladder, user, target)):
        return why
    if ladder.conditional:
        ladder = trimmed(battle, ladder, user, target)
    return _barrier(battle, user, ladder, profile_of(battle.rulebook, ladder), target)


def is_still_in_reach(battle: Battle, use: TechniqueUse, target: Fighter) -> bool:
    """Whether a Technique under way reaches `target`. Situational is not tested again."""
    ladder = against(battle, use, target)
    profile = use.profile if ladder is use.ladder else profile_of(battle.rulebook, ladder)
    return not _barrier(battle, use.user, ladder, profile, target)


@in_pipeline("aerial", "ranged", "reach", "selective", "others")
def _barrier(
    battle: Battle, user: Fighter, ladder: Ladder, profile: AttackProfile, target: Fighter
) -> str:
    if profile.shape == "others" and (target is user or target.side != user.side):
        return "Only for a willing ally."
    if profile.wants == "foe":
        if target.ko:
            return "Already KO'd."
        if profile.has_target and target.kit.spells and target.sits_out:
            return "Injured, and sitting out."
    if profile.one_height:
        if user.height != "ground" or target.height not in ALOFT:
            return ""
        high = facts_of(battle.rulebook.edition, profile.approach).any_height
        return "" if high else "Out of reach in the air."
    if not profile.has_target or (target.ko and target.side == user.side):
        return ""
    why = obstacle(battle.state, user, target, profile.approach, "selective" in ladder.traits)
    if why and "homing" in ladder.traits and _reaches_a_copy(battle, user, ladder, profile, target):
        return ""
    return why


def _reaches_a_copy(
    battle: Battle, user: Fighter, ladder: Ladder, profile: AttackProfile, target: Fighter
) -> bool:
    """Homing ignores a copy, to strike the original instead."""
    state, selective = battle.state, ladder.has("selective")
    copies = (f for f in state.fighters.values() if f.role == "clone" and f.master == target.id)
    reached = (f for f in copies if f.standing and f.airborne == target.airborne)
    return any(not obstacle(state, user, f, profile.approach, selective=selective) for f in reached)


def candidates(
    battle: Battle, user: Fighter, profile: AttackProfile, turned: bool = False
) -> list[Fighter]:
    """Whom it would make sense to aim at. One who is `turned` mistakes friend for foe."""
    state = battle.state
    if not profile.has_target and profile.aim.unaimed:
        idle = profile.shape == "allies" and not (
            profile.shared or _affected_allies(battle, user, profile)
        )
        return [] if idle else [user]
    if profile.wants == "fallen":
        return [fighter for fighter in side(state, user.side) if fighter.ko]
    if (profile.wants == "foe") != turned:
        return foes(state, user, hidden=False)
    if turned:
        return allies(state, user)
    return [user, *_beside(state, user)]


def _beside(state: State, user: Fighter) -> list[Fighter]:
    return [f for f in members(state, group_of(state, user)) if f is not user and not f.ko]


def legal_aims(
    battle: Battle, user: Fighter, ladder: Ladder, anywhere: bool = False, turned: bool = False
) -> list[Fighter]:
    """Whom a Technique can be aimed at. With `anywhere`, height and blocking do not count."""
    shaped = trimmed(battle, ladder, user, None) if ladder.conditional else ladder
    profile = profile_of(battle.rulebook, shaped)
    aims = []
    for fighter in candidates(battle, user, profile, turned):
        if anywhere and profile.wants == "foe":
            why = unmet(battle, ladder, user, fighter) if ladder.requires else ""
        elif profile.heights and fighter.height not in profile.heights:
            continue
        elif ladder.requires or ladder.conditional:
            why = out_of_reach(battle, user, ladder, fighter)
        else:
            why = _barrier(battle, user, ladder, profile, fighter)
        if not why:
            aims.append(fighter)
    return aims


def usual_aims(
    battle: Battle, user: Fighter, ladder: Ladder, profile: AttackProfile
) -> list[Fighter]:
    """`legal_aims` for a Technique that has a `reach`, and so no condition to test."""
    aims = []
    for fighter in candidates(battle, user, profile):
        if not _barrier(battle, user, ladder, profile, fighter):
            aims.append(fighter)
    return aims


def _affected_allies(battle: Battle, user: Fighter, profile: AttackProfile) -> list[Fighter]:
    group = members(battle.state, group_of(battle.state, user))
    return [
        f
        for f in group
        if f is not user and (not f.ko or not profile.hurts or profile.wants == "fallen")
    ]


def _level_with(aim: Fighter, others: list[Fighter]) -> list[Fighter]:
    aloft, level = aim.height in ALOFT, []
    for fighter in others:
        if (fighter.height in ALOFT) == aloft:
            level.append(fighter)
    return level


@affects("self")
def _self(battle: Battle, use: TechniqueUse, ladder: Ladder) -> list[Fighter]:
    return [use.user]


@affects("minion")
def _nobody_yet(battle: Battle, use: TechniqueUse, ladder: Ladder) -> list[Fighter]:
    return []


@affects("allies")
def _allies(battle: Battle, use: TechniqueUse, ladder: Ladder) -> list[Fighter]:
    return _affected_allies(battle, use.user, use.profile)


@affects("group")
def _group(battle: Battle, use: TechniqueUse, ladder: Ladder) -> list[Fighter]:
    group = members(battle.state, group_of(battle.state, use.aim))
    willing = use.declared.choices.get(
        INCLUDE_SELF, use.profile.wants != "foe" and not use.profile.damages
    )
    return [f for f in group if (f is not use.user or willing) and _can_be_affected(use, f)]


def _can_be_affected(use: TechniqueUse, fighter: Fighter) -> bool:
    return not fighter.ko or use.profile.wants == "fallen" or not use.profile.hurts


@affects("all")
def _all(battle: Battle, use: TechniqueUse, ladder: Ladder) -> list[Fighter]:
    groups = sorted(battle.state.groups, key=lambda group: group.side == use.user.side)
    everyone = (fighter for group in groups for fighter in members(battle.state, group))
    return [
        fighter
        for fighter in everyone
        if fighter is not use.user and _can_be_affected(use, fighter)
    ]


def _others_in_group(battle: Battle, use: TechniqueUse) -> list[Fighter]:
    group = standing_in(battle.state, group_of(battle.state, use.aim))
    if use.user in group:
        group.remove(use.user)
    return group


@affects("overrun")
def _overrun(battle: Battle, use: TechniqueUse, ladder: Ladder) -> list[Fighter]:
    return _level_with(use.aim, _others_in_group(battle, use))


@affects("airborne")
def _other_fliers(battle: Battle, use: TechniqueUse, ladder: Ladder) -> list[Fighter]:
    return [f for f in _others_in_group(battle, use) if f.airborne and f is not use.aim]


@affects("quake", "underfoot")
def _on_the_ground(battle: Battle, use: TechniqueUse, ladder: Ladder) -> list[Fighter]:
    heights = profile_of(battle.rulebook, ladder).aim.heights
    everywhere = "every-group" in use.tags
    shaken = foes(battle.state, use.user) if everywhere else _others_in_group(battle, use)
    return [fighter for fighter in shaken if fighter.height in heights]


@affects("burst")
def _burst(battle: Battle, use: TechniqueUse, ladder: Ladder) -> list[Fighter]:
    far = ladder.copies("burst")
    return [use.aim, *in_front(battle.state, use.aim)[:far], *behind(battle.state, use.aim)[:far]]


@affects("strike-through")
def _strike_through(battle: Battle, use: TechniqueUse, ladder: Ladder) -> list[Fighter]:
    rear = behind(battle.state, use.aim)
    if "grounded-only" in use.tags:
        rear = [fighter for fighter in rear if not fighter.airborne]
    elif "any-height" not in use.tags:
        rear = _level_with(use.aim, rear)
    return [use.aim, *rear[: ladder.copies("strike-through")]]


@affects("sequential")
def _sequential(battle: Battle, use: TechniqueUse, ladder: Ladder) -> list[Fighter]:
    hit = ladder.hit_at(use.declared.grade)
    approach = profile_of(battle.rulebook, ladder).approach
    aloft = use.user.height in ("flying", "hover")
    high = aloft or facts_of(battle.rulebook.edition, approach).any_height
    later = [f for f in behind(battle.state, use.aim) if high or not f.airborne]
    return [use.aim, *later[: hit.targets - 1 if hit else 0]]


@affects("throw")
def _throw(battle: Battle, use: TechniqueUse, ladder: Ladder) -> list[Fighter]:
    chosen = battle.state.fighters.get(use.declared.choices.get(THROWN_AT) or "")
    if ladder.copies("throw") < 2:
        return [use.aim, *_level_with(use.aim, behind(battle.state, use.aim))[:1]]
    if chosen and chosen.standing and chosen is not use.aim:
        return [use.aim, chosen]
    return [use.aim, *(behind(battle.state, use.aim) or in_front(battle.state, use.aim))[:1]]


def shape_of(battle: Battle, use: TechniqueUse) -> str:
    if use.retaliation:
        return "single"
    if not use.whole.conditional:
        return use.profile.shape
    return profile_of(battle.rulebook, against(battle, use, use.aim)).shape


def affected(battle: Battle, use: TechniqueUse) -> list[Fighter]:
    """Everybody whom a Technique falls on, the first target first."""
    if use.aimless:
        return []
    spread = affects.get(shape_of(battle, use))
    targets = spread(battle, use, against(battle, use, use.aim)) if spread else [use.aim]
    for target in targets[:] if use.profile.hurts and not use.retaliation else ():
        if target.kit.spells and target.sits_out:
            targets.remove(target)
    if spread and use.declared.first_strike:
        targets = _with_one_foe(use, targets)
    if "safe" in use.ladder.traits and battle.constants.safe_spares_everything:
        return _unspared(battle, use, targets)
    return targets


def _with_one_foe(use: TechniqueUse, targets: list[Fighter]) -> list[Fighter]:
    enemies = [fighter for fighter in targets if fighter.side != use.user.side]
    one = [use.aim] if use.aim.side != use.user.side else enemies[:1]
    return one + [fighter for fighter in targets if fighter.side == use.user.side]


def _unspared(battle: Battle, use: TechniqueUse, targets: list[Fighter]) -> list[Fighter]:
    return [fighter for fighter in targets if not is_spared(battle, use, fighter)]


@in_pipeline("safe")
def is_spared(battle: Battle, use: TechniqueUse, target: Fighter) -> bool:
    """Whether Safe shields `target`. Nothing shields the user from the damage of Self."""
    if "safe" not in use.ladder.traits or target.side != use.user.side:
        return False
    if target is use.user and use.profile.shape == "self" and use.profile.damages:
        return False
    return against(battle, use, target).has("safe")
