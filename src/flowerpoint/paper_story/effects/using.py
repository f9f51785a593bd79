"""Whom an Item or an action is used on, and how it meets each of them."""

from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.combat.damage import deal
from flowerpoint.paper_story.combat.formation import foes, group_of, side, standing_in
from flowerpoint.paper_story.combat.health import lose_hp
from flowerpoint.paper_story.combat.statuses import cure_all, is_secure
from flowerpoint.paper_story.combat.targeting import in_melee, pick_fighter
from flowerpoint.paper_story.effects import hooks, spells
from flowerpoint.paper_story.effects.affinities import affinity, react
from flowerpoint.paper_story.effects.rule_set import Source
from flowerpoint.paper_story.effects.situation import Situation
from flowerpoint.paper_story.effects.uses import FOOD, Use
from flowerpoint.paper_story.effects.vocabulary import Targets
from flowerpoint.paper_story.state import Fighter

_LENT_TURNS = 3


def candidates(battle: Battle, user: Fighter, targets: Targets) -> list[Fighter]:
    """Whom the user could point at."""
    state = battle.state
    if targets == "self":
        return [user]
    if targets == "melee":
        return in_melee(battle, user)
    friends = side(state, user.side) if targets in ("willing", "anyone") else []
    seen = [] if targets == "willing" else [f for f in foes(state, user) if not f.hidden]
    return seen + friends


def choose_targets(
    battle: Battle, user: Fighter, targets: Targets, name: str, among: list[Fighter] | None = None
) -> list[Fighter] | None:
    """Everybody who is affected, or None if the player goes back. `among` has the default first."""
    state = battle.state
    if targets == "self":
        return [user]
    if targets == "all-enemies":
        return foes(state, user)
    if targets == "grounded-enemies":
        return [foe for foe in foes(state, user) if foe.height in ("ground", "elevated")]
    among = candidates(battle, user, targets) if among is None else among
    first = pick_fighter(battle, user, f"{name}: on whom?", among)
    if first is None or not first.present:
        return None
    if targets in ("group", "line"):
        group = standing_in(state, group_of(state, first))
        return [f for f in group if targets == "group" or f.airborne == first.airborne]
    return [first]


def can_take(battle: Battle, target: Fighter, use: Use) -> bool:
    return use.hostile or FOOD not in use.tags or not hooks.forbidden_by(battle, target, "eat")


def apply_use(battle: Battle, user: Fighter, use: Use, targets: list[Fighter]) -> None:
    source = Source(use.name, "item", tags=use.tags)
    for target in targets:
        now = Situation(battle, target, user, use.tags, source, asking=True)
        if not can_take(battle, target, use):
            battle.tell("block", f"{target.name} cannot eat the {use.name}.", target=target)
        elif use.hostile or target.side != user.side:
            _afflict(now, user, use)
        else:
            _benefit(now, use)
    if use.afterwards:
        battle.rulebook.perform(Situation(battle, user, source=source, asking=True), use.afterwards)


def _benefit(now: Situation, use: Use) -> None:
    now.battle.rulebook.perform(now, use.effects)
    if use.power_up and not now.failed and now.me.standing:
        spells.set_power_up(now.battle, now.me, use.power_up)
    if use.lends:
        spells.enchant(now.battle, now.me, use.lends, _LENT_TURNS)


def _afflict(now: Situation, user: Fighter, use: Use) -> None:
    battle, target = now.battle, now.me
    if not target.standing:
        return
    met = affinity(battle, target, use.tags, user)
    if is_secure(target) and (met.immune or not met.weakness):
        battle.tell("block", f"{use.name} has no effect on {target.name}: Secure.", target=target)
        return
    if met.immune:
        deal(battle, target, use.damage, use.name, by=user, tags=use.tags)
        return
    now.weakness = met.weakness
    if met.weakness and not use.damage:
        # It sets a Weakness off as a Harmless attack does (D10).
        cure_all(battle, target, "secure")
        harm = met.weakness.reaction.harmless_damage
        lost = lose_hp(battle, target, harm, met.weakness.label, by=user)
        react(battle, target, met.weakness, user, damage=lost)
    battle.rulebook.perform(now, use.effects)
