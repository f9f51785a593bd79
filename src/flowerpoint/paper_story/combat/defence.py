"""The one defence of a round: dividing it over the whole volley, and spending it (D1)."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import filterfalse

from flowerpoint.kernel.decisions import Allocate, Bin
from flowerpoint.kernel.text import counted
from flowerpoint.paper_story.checks.star_power import together
from flowerpoint.paper_story.combat.best_block import Strike, Threat, best_split
from flowerpoint.paper_story.combat.damage import Blow
from flowerpoint.paper_story.combat.defence_roll import (
    dodge_unit,
    dodgeables,
    roll_defence,
    title,
)
from flowerpoint.paper_story.combat.volley import Volley, volley_of
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import Defence, Fighter
from flowerpoint.paper_story.state.status_queries import is_helpless, reacts


def defend_against(battle: Battle, blows: Iterable[Blow]) -> None:
    """Let each target answer the blows that it has not yet seen coming. They all do so at once."""
    coming: dict[str, list[Blow]] = {}
    for blow in blows:
        target = blow.target
        if not (reacts(target) and blow.attack) or blow.unresistable:
            continue
        if not (target.defence and blow.key in target.defence.planned):
            coming.setdefault(target.id, []).append(blow)
    if coming:
        answers = {}
        for who, some in coming.items():
            answers[who] = partial(_defend, battle, some[0].target, some)
        together(battle, answers)


def _defend(battle: Battle, defender: Fighter, blows: list[Blow]) -> None:
    seen = battle.watching and battle.play.prepare(defender.id, "defence")
    volley = volley_of(battle, blows)
    if not volley.answerable or not defender.standing or is_helpless(defender):
        return
    defence = defender.defence or roll_defence(battle, defender, volley, seen)
    defender.defence = defence
    for blow in blows:
        defence.planned.append(blow.key)
    if defence.dodges:
        _choose_dodges(battle, defender, defence, volley)
    if defence.points:
        if defence.dodged:
            volley = volley_of(battle, filterfalse(partial(is_dodged, battle), blows))
        _choose_blocks(battle, defender, defence, volley)


def is_dodged(battle: Battle, blow: Blow) -> bool:
    defence = blow.target.defence
    if not (defence and defence.dodged and blow.attack and blow.dodgeable):
        return False
    return dodge_unit(battle, blow) in defence.dodged


def spend_guard(blow: Blow, damage: int) -> int:
    """The Guard points that meet this blow."""
    defence = blow.target.defence
    if defence is None or not blow.attack or blow.harmless:
        return 0
    blocks = defence.blocks.get(blow.attack)
    points = blocks.pop(blow.number, 0) if blocks else 0
    if points > damage + 1:
        defence.spare += points - damage - 1
        return damage + 1
    spare = defence.spare and max(0, min(defence.spare, damage - points))
    defence.spare -= spare
    return points + spare


def release_guard(defenders: Iterable[Fighter], attack: str) -> None:
    """Free for later strikes the Guard points on those of `attack` that never came."""
    for defender in defenders:
        if (defence := defender.defence) and attack in defence.blocks:
            defence.spare += sum(defence.blocks.pop(attack).values())


def _choose_dodges(battle: Battle, defender: Fighter, defence: Defence, volley: Volley) -> None:
    units = [each for each in dodgeables(battle, volley) if each.unit not in defence.dodged]
    chosen = [each.unit for each in units[: defence.dodges]]
    if len(units) > defence.dodges:
        bins = [
            Bin(each.unit, title(each.blow), 1, (f"{each.damage} damage", "Dodged"),
                each.blow.attacker.id if each.blow.attacker else "")
            for each in units
        ]  # fmt: skip
        question = Allocate(
            defender.id,
            "dodges",
            "What do you Dodge?",
            defence.dodges,
            bins,
            dict.fromkeys(chosen, 1),
        )
        chosen = [unit for unit, taken in battle.play.ask(question).items() if taken]
    defence.dodged += chosen
    defence.dodges -= len(chosen)


def _choose_blocks(battle: Battle, defender: Fighter, defence: Defence, volley: Volley) -> None:
    split = best_split(volley.threats, defence.points)[1]
    if len(split) == 1 and len(split[0]) == 1:
        _block(defence, volley.attacks[0][0], split[0][0])
        return
    blocks, strikes = {}, {}
    for place, spent in enumerate(split):
        for number, points in enumerate(spent):
            blow = volley.attacks[place][number]
            key = blow.key
            blocks[key], strikes[key] = points, blow
    if len(blocks) > 1:
        bins = list(_bins(battle, volley, defence.points))
        prompt = f"Divide {counted(defence.points, 'Guard point')}."
        blocks = battle.play.ask(
            Allocate(defender.id, "blocks", prompt, defence.points, bins, blocks)
        )
    for key, points in blocks.items():
        _block(defence, strikes[key], points)


def _block(defence: Defence, blow: Blow, points: int) -> None:
    if points:
        defence.blocks.setdefault(blow.attack, {})[blow.number] = points
        defence.points -= points


def _bins(battle: Battle, volley: Volley, points: int) -> Iterator[Bin]:
    """A bin for each strike, with what it does as things stand and after each earlier upset."""
    for place, threat in enumerate(volley.threats):
        upset_first = volley.after_upsets(place) if volley.upsets else []
        for number, strike in enumerate(threat.strikes):
            blow, others, worst = volley.attacks[place][number], [], strike.damage
            for name, then in upset_first:
                others.append((name, other := then.strikes[number]))
                worst = max(worst, other.damage) if other.guardable else worst
            most = min(points, worst + 1)
            if not battle.watching:
                yield Bin(blow.key, "", most)
                continue
            name = title(blow) + (f", strike {blow.number + 1}" if len(threat.strikes) > 1 else "")
            upset = volley.upsets.get(blow.attack, "")
            outcomes = tuple(
                _outcome(blow, strike, threat, n, upset) + _if_upset(strike, others, n)
                for n in range(most + 1)
            )
            yield Bin(blow.key, name, most, outcomes, blow.attacker.id if blow.attacker else "")


def _if_upset(strike: Strike, others: list[tuple[str, Strike]], points: int) -> str:
    worse = (
        f" ({other.taken(points)} damage if {upset} first)"
        for upset, other in others
        if other.taken(points) != strike.taken(points)
    )
    return "".join(dict.fromkeys(worse))


def _outcome(blow: Blow, strike: Strike, threat: Threat, points: int, upset: str) -> str:
    if points > strike.damage:
        # A reflected shot meets Defense, so it may not hurt enough to stop the attack.
        answers = {"melee": " 1 back, and the attack stops", "ranged": f" {strike.back} reflected"}
        return f"Superguard!{answers.get(blow.riposte, '')}"
    if points and points == strike.damage and not strike.weakness:
        return "Blocked"
    effect = ", and its effect" if threat.afflicts else ""
    if strike.weakness:
        effect += f", Weakness hit: {upset}" if upset else ", Weakness hit"
    return f"{strike.taken(points)} damage{effect}"
