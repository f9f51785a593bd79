"""A few words for a Technique's button and each target's, from what the chooser may know."""

from flowerpoint.kernel.text import counted, listed
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.checks.check import pool_of
from flowerpoint.paper_story.checks.grades import GOOD, GREAT, UNBELIEVABLE
from flowerpoint.paper_story.combat.conditions import name_of
from flowerpoint.paper_story.combat.damage import defense_of, impact, total
from flowerpoint.paper_story.effects.affinities import contacts
from flowerpoint.paper_story.resolution.traits.add_ons import Shaped
from flowerpoint.paper_story.resolution.traits.checks import best_skill, check_tags, primary_of
from flowerpoint.paper_story.resolution.traits.reach import affected
from flowerpoint.paper_story.resolution.traits.strikes import blow_at
from flowerpoint.paper_story.resolution.use import dose_of, main_of, uses_of
from flowerpoint.paper_story.state import Cast, Fighter, Move

_SPREADS = {
    "all": "everybody", "allies": "allies", "group": "a group", "overrun": "a whole line",
    "quake": "a grounded group", "underfoot": "a grounded group", "self": "self",
    "burst": "bursts", "strike-through": "goes through", "sequential": "foes in turn",
}  # fmt: skip


def move_hint(battle: Battle, user: Fighter, now: Shaped) -> str:
    """`"Athletics, 3 dice · 1 to 2 damage · Dazed · a group"`."""
    ladder, manner, words = now.ladder, now.manner, []
    primary = primary_of(ladder)
    if user.rolls and (first := primary or ladder.secondary):
        tags = check_tags("primary" if primary else "secondary", now.tags, manner.effects)
        skill = best_skill(battle, user, first.skills, tags)
        dice = pool_of(battle, user, skill, tags).dice
        words.append(f"{skill.title()}, {counted(dice, 'die', 'dice')}")
    if ladder.primary and manner.damages:
        sums = [sum(hit.strikes) for _, hit in ladder.primary.rungs()]
        span = str(sums[0]) if sums[0] == sums[-1] else f"{sums[0]} to {sums[-1]}"
        words.append(f"{span} damage")
    effects = [
        name_of(battle.rulebook, dose_of(each))
        if each.kind == "status" and not each.taught
        else each.kind.title()
        for each in manner.effects
    ]
    spread = _SPREADS.get(manner.shape) or ("" if manner.approach == "melee" else manner.approach)
    return " · ".join(filter(None, [*words, ", ".join(effects), spread]))


def target_hint(battle: Battle, user: Fighter, move: Move, now: Shaped, aim: Fighter) -> str:
    """An enemy's Defense and Contact take a Good Tattle to know, and its affinities a Great one."""
    ladder = now.ladder
    if ladder.conditional or ladder.random:
        return ""
    cast = Cast(user.id, move, ladder.line, ladder.base_power, [aim.id], grade=UNBELIEVABLE)
    use = main_of(uses_of(battle, cast))
    others = [f.name for f in affected(battle, use) if f is not aim and not f.hidden]
    words = (
        [f"may reach {listed(others)} too"]
        if others and battle.fight.phase != "first-strikes"
        else []
    )
    known = aim.tattled if aim.side == "enemies" and user.side == "heroes" else UNBELIEVABLE
    if aim is user or now.manner.wants != "foe" or battle.fight.director:
        known = 0
    if known >= GOOD:
        if now.manner.damages and (defense := total(defense_of(battle, aim, use.tags, user))):
            words.append(f"{defense} Defense")
        if now.manner.touches and (aim.counter or contacts(battle, aim, user, use.tags)):
            words.append("hurts to touch")
    if known >= GREAT:
        met = impact(battle, blow_at(battle, use, use.ladder, aim)).met
        words += [match.label for match in (met.immune or met.weakness or met.resist,) if match]
    return " · ".join(words)
