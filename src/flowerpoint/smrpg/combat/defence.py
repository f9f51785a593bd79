"""Asking a defender to guard, dodge or counter, before any dice (CB-3)."""

from typing import NamedTuple

from flowerpoint.kernel.decisions import Pick
from flowerpoint.kernel.forms import Field, Option
from flowerpoint.kernel.text import counted, percent
from flowerpoint.smrpg.battle import Battle
from flowerpoint.smrpg.checks import adjusted, tick_fields, ticked
from flowerpoint.smrpg.combat.advice import best_defence, forecast, guessed_defence
from flowerpoint.smrpg.combat.blows import (
    Attack,
    Defender,
    barred,
    blow_of,
    defence_stat,
    defender_of,
)
from flowerpoint.smrpg.combat.damage import DEFENCES
from flowerpoint.smrpg.fighters.moves import Boost
from flowerpoint.smrpg.state import Fighter

_RULES = {
    "guard": "If it holds, your hits come off the damage too.",
    "dodge": "A win or a tie avoids everything.",
    "counter": "A win deals your net hits. A loss is soaked without your gear.",
    "counterspell": "A win or a tie dispels it. A loss is soaked without your gear.",
    "none": "Any hit lands.",
}
_BARE = {defence: Option(defence, defence) for defence in DEFENCES}


class Defence(NamedTuple):
    kind: str
    shields: tuple[Boost, ...] = ()


NO_DEFENCE = Defence("none")


def choose_defence(battle: Battle, attacker: Fighter, attack: Attack, target: Fighter) -> Defence:
    seen = battle.play.prepare(target.id, "defence")
    if attack.profile is not attacker.profile:  # The GM edited the attacker meanwhile.
        attack = attack._replace(profile=attacker.profile)
    defender = defender_of(target)
    reasons = barred(attack.move, defender)
    if len(reasons) == len(DEFENCES) - 1 or not target.standing:
        return NO_DEFENCE
    known = target.side == "enemies" or not attacker.secret
    advised = best_defence(attack, defender)[0] if known else guessed_defence(attack.move, defender)
    if battle.play.watching:
        pick = _question(attacker, attack, target, defender, advised, odds=seen and known)
    else:
        options = [option for name, option in _BARE.items() if name not in reasons]
        pick = Pick(target.id, "defence", "", options, advised)
    pick.context = attack, defender
    kind, values = battle.play.ask(pick)
    if not values:
        return Defence(kind)
    stat = defence_stat(defender.profile, kind, attack.move.reach)
    return Defence(kind, ticked(target.build, values, stat) + adjusted(values))


def _question(
    attacker: Fighter, attack: Attack, target: Fighter, defender: Defender, advised: str, odds: bool
) -> Pick:
    reasons, options = barred(attack.move, defender), []
    for name in DEFENCES:
        blow = blow_of(attack, defender, name)
        hint = _RULES[blow.defence]
        if odds and name not in reasons:
            outlook = forecast(blow)
            back = f", {outlook.riposte:.1f} back" if outlook.riposte else ""
            unhurt = percent(1 - min(1, round(outlook.hurts, 12)))
            hint = f"{unhurt} unhurt; {outlook.damage:.1f} damage on average{back}. {hint}"
        label = "Do nothing" if name == "none" else blow.defence.title()
        dice = counted(blow.defend.dice, "die", "dice") if blow.defend.dice else ""
        options.append(Option(name, label, hint, dice, "", reasons.get(name, ""), forceable=True))
    fields = [
        *tick_fields(target.build, "defence"),
        Field("dice", "Extra dice", "number", 0, low=-99, high=99, gm_only=True),
    ]
    prompt = f"{attacker.name} attacks {target.name} with {attack.move.name}. Defend!"
    hidden = not odds and attacker.secret and target.side == "heroes"
    notes = [f"Tattle on {attacker.name} to see the odds."] if hidden else []
    return Pick(target.id, "defence", prompt, options, advised, fields, notes=notes)
