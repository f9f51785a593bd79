"""Checks of one stat: against a threshold, opposed, and with a team (CK-1, CK-4, PK-1)."""

from collections.abc import Sequence

from flowerpoint.kernel.events import GM_ONLY
from flowerpoint.kernel.forms import Field, Values
from flowerpoint.kernel.text import counted
from flowerpoint.smrpg.builds.fighter_build import FighterBuild
from flowerpoint.smrpg.builds.moves import Boost
from flowerpoint.smrpg.builds.profiles import rate
from flowerpoint.smrpg.dice.odds import Pool
from flowerpoint.smrpg.dice.pools import team_dice
from flowerpoint.smrpg.state.battle import Battle
from flowerpoint.smrpg.state.model import Fighter


def roll_stat(
    battle: Battle, fighter: Fighter, stat: str, boosts: tuple[Boost, ...] = (), purpose: str = ""
) -> int:
    rating = rate(fighter.profile, stat, boosts)
    pool = Pool(rating.dice, battle.rules.options.exploding)
    return battle.roll(fighter, purpose or stat.title(), pool, rating.dice_parts)


def team_boost(
    battle: Battle, helpers: Sequence[Fighter], stat: str, hits: dict[str, int]
) -> tuple[Boost, ...]:
    """The bonus dice from assistants, who first roll the same stat. Each adds its own to `hits`."""
    for helper in helpers:
        hits[helper.id] = roll_stat(battle, helper, stat, (), "Assist")
    dice = team_dice([*hits.values()])
    return (Boost("for assistance", "team", dice),) if dice else ()


def take_help(battle: Battle, fighter: Fighter, stat: str) -> tuple[Boost, ...]:
    """Use up the help that allies have spent their actions on."""
    helpers = [battle.state.fighters[id] for id in fighter.helpers]
    fighter.helpers = ()
    return team_boost(battle, [helper for helper in helpers if helper.standing], stat, {})


def judge(
    battle: Battle, fighter: Fighter, hits: int, threshold: int, *, secret: bool = False
) -> bool:
    """Say whether `hits` meet `threshold`. A secret verdict is for the GM alone."""
    net = hits - threshold
    passes = f"passes with {counted(net, 'net hit')}" if net else "just passes"
    verdict = passes if net >= 0 else f"fails by {-net}"
    text = f"{fighter.name} {verdict} (threshold {threshold})."
    if secret:
        battle.say("check", text, fighter, audience=GM_ONLY)
    else:
        battle.say("check", text, fighter, shout="Success!" if net >= 0 else "")
    return net >= 0


def contest(battle: Battle, fighter: Fighter, hits: int, rival: Fighter, stat: str) -> bool:
    """An opposed test. A tie leaves things as they were."""
    net = hits - roll_stat(battle, rival, stat)
    winner, loser = (fighter, rival) if net > 0 else (rival, fighter)
    margin = f"by {counted(abs(net), 'net hit')}" if net else "on a tie"
    battle.say("check", f"{winner.name} beats {loser.name} {margin}.", winner, loser)
    return net > 0


def tick_fields(build: FighterBuild, on: str, stat: str = "") -> list[Field]:
    """A tick box for each perk that could bear on this kind of roll."""
    return [
        Field(id, source.label, "tick", hint=source.summary, place=f"perk-{number}")
        for number, (id, source) in enumerate(build.ticks.items(), 1)
        if on in source.effect.on and (not stat or source.effect.stat in (None, stat))
    ]


def ticked(build: FighterBuild, values: Values, stat: str = "") -> tuple[Boost, ...]:
    """The boosts of the ticked perks. One for another stat gives nothing."""
    if not values:
        return ()
    return tuple(
        Boost(source.label, source.effect.gives or "", source.effect.amount)
        for id, source in build.ticks.items()
        if values.get(id) and source.effect.stat in (None, stat)
    )


def adjusted(values: Values, label: str = "GM") -> tuple[Boost, ...]:
    """The boosts of the "dice" and "damage" fields."""
    return tuple(
        Boost(label, what, values[what]) for what in ("dice", "damage") if values.get(what)
    )
