"""The one Guard or Dodge of a round, made with the whole volley in view (D1)."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from flowerpoint.kernel.decisions import Allocate, Bin, Pick
from flowerpoint.kernel.forms import Option, Values
from flowerpoint.kernel.text import counted
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.checks.check import check, check_fields, pool_of
from flowerpoint.paper_story.checks.grades import GREAT
from flowerpoint.paper_story.checks.odds import best_value, in_exact_range
from flowerpoint.paper_story.checks.star_power import together
from flowerpoint.paper_story.combat.blocking import Strike, Threat, best_split, damage_after, harm
from flowerpoint.paper_story.combat.conditions import is_helpless, opposing_shift, reacts
from flowerpoint.paper_story.combat.damage import Blow, impact, total
from flowerpoint.paper_story.effects import hooks
from flowerpoint.paper_story.replaceable import replaceable
from flowerpoint.paper_story.state import Defence, Fighter

_GRADES = 7
"""Hints and advice look as far as Unbelievable."""
_SKILLS = {"guard": "guard", "dodge": "trickery"}
_ATTACK_SKILLS = ("coordination", "athletics", "aim")


class _Volley(NamedTuple):
    """What is coming at one defender and could do anything to them, by attack."""

    attacks: list[list[Blow]]
    threats: tuple[Threat, ...]


def defend_against(battle: Battle, blows: Iterable[Blow]) -> None:
    """Let each target answer the blows that it has not yet seen coming. They all do so at once."""
    coming: dict[str, list[Blow]] = {}
    for blow in blows:
        target = blow.target
        if not (blow.attack and reacts(target)) or blow.unresistable:
            continue
        if not (target.defence and blow.key in target.defence.planned):
            coming.setdefault(target.id, []).append(blow)
    if coming:
        together(
            battle,
            {who: partial(_defend, battle, battle[who], some) for who, some in coming.items()},
        )


def _defend(battle: Battle, defender: Fighter, blows: list[Blow]) -> None:
    seen = battle.play.prepare(defender.id, "defence")
    volley = _volley(battle, blows)
    answerable = [blows for blows in volley.attacks if blows[0].dodgeable or not blows[0].harmless]
    if not answerable or not defender.standing or is_helpless(defender):
        return
    defence = defender.defence or _roll(battle, defender, volley, seen)
    defender.defence = defence
    defence.planned += [blow.key for blow in blows]
    if defence.dodges:
        _choose_dodges(battle, defender, defence, volley)
    if defence.points:
        if defence.dodged:
            volley = _volley(battle, [blow for blow in blows if not is_dodged(battle, blow)])
        _choose_blocks(battle, defender, defence, volley)


def _volley(battle: Battle, blows: list[Blow]) -> _Volley:
    attacks: dict[str, tuple[list[Blow], list[Strike]]] = {}
    for blow in blows:
        hit = impact(battle, blow)
        if hit.stopped:
            continue
        felt, strikes = attacks.setdefault(blow.attack, ([], []))
        felt.append(blow)
        if blow.harmless:
            continue
        back = blow.raw if blow.riposte == "ranged" else int(blow.riposte == "melee")
        if weakness := hit.met.weakness:
            strikes.append(
                Strike(hit.damage, weakness.reaction.times, weakness.reaction.extra, True, back)
            )
        else:
            strikes.append(Strike(hit.damage, 1, 0, False, back))
    threats = tuple(
        [Threat(tuple(strikes), felt[0].afflicts) for felt, strikes in attacks.values()]
    )
    return _Volley([felt for felt, _ in attacks.values()], threats)


@replaceable
def dodge_unit(battle: Battle, blow: Blow) -> str:
    """What one Dodge avoids: everything from one attacker."""
    return blow.attacker.id if blow.attacker else blow.attack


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
    points = defence.blocks.pop(blow.key, 0)
    if points > damage + 1:
        defence.spare += points - damage - 1
        return damage + 1
    spare = max(0, min(defence.spare, damage - points))
    defence.spare -= spare
    return points + spare


def release_guard(defenders: Iterable[Fighter], attack: str) -> None:
    """Points on strikes that never came are free for later ones."""
    for defender in defenders:
        if (defence := defender.defence) and defence.blocks:
            for key in [key for key in defence.blocks if key.startswith(f"{attack}.")]:
                defence.spare += defence.blocks.pop(key)


class _Dodgeable(NamedTuple):
    harm: int
    damage: int
    unit: str
    blow: Blow


def _dodgeables(battle: Battle, volley: _Volley) -> list[_Dodgeable]:
    """What each Dodge could avoid, worst first."""
    units: dict[str, _Dodgeable] = {}
    for blows, threat in zip(volley.attacks, volley.threats, strict=True):
        for number, blow in enumerate(blows):
            if blow.dodgeable:
                alone = Threat(threat.strikes[number : number + 1], threat.afflicts and not number)
                unit = dodge_unit(battle, blow)
                so_far = units.get(unit) or _Dodgeable(0, 0, unit, blow)
                damage = so_far.damage + sum(strike.taken(0) for strike in alone.strikes)
                units[unit] = _Dodgeable(so_far.harm + harm(alone), damage, unit, so_far.blow)
    return sorted(units.values(), key=lambda each: -each.harm)


def _roll(battle: Battle, defender: Fighter, volley: _Volley, seen: bool) -> Defence:
    both = hooks.allowed_by(battle, defender, "dodge-and-guard")
    way, ticks = "both" if both else "guard", {}
    if defender.defending is None:
        choice = battle.play.ask(_question(battle, defender, volley, both, seen))
        way, ticks = choice.option, dict(choice.values)
    defence = Defence()
    if way in ("dodge", "both"):  # D8
        top = GREAT - 1 + max(1, len(_dodgeables(battle, volley)))
        grade = _check(battle, defender, "dodge", volley, ticks, GREAT, top)
        defence.dodges = max(0, grade - GREAT + 1)
    if defender.defending is not None:
        defence.points = defender.defending
    elif way in ("guard", "both"):
        top = sum([strike.damage + 1 for threat in volley.threats for strike in threat.strikes])
        defence.points = _check(battle, defender, "guard", volley, ticks, 1, max(1, top))
    return defence


def _tags(use: str, volley: _Volley) -> tuple[str, ...]:
    """A tag counts if more than half of the attacks have it."""
    if len(volley.attacks) == 1:
        return _common_tags(use, volley.attacks[0][0].tags)
    return _common_tags(use, *[blows[0].tags for blows in volley.attacks])


@lru_cache(maxsize=1024)
def _common_tags(use: str, *attacks: frozenset[str]) -> tuple[str, ...]:
    every = sorted(frozenset[str]().union(*attacks) - {"attack"})
    return use, *(
        name for name in every if sum(name in tags for tags in attacks) * 2 > len(attacks)
    )


def _attackers(volley: _Volley) -> list[Fighter]:
    return [blows[0].attacker for blows in volley.attacks if blows[0].attacker]


def _check(
    battle: Battle,
    defender: Fighter,
    use: str,
    volley: _Volley,
    ticks: Values,
    needs: int,
    top: int,
) -> int:
    dice = opposing_shift(_attackers(volley), *_ATTACK_SKILLS)
    return check(
        battle, defender, _SKILLS[use], label=use.title(), tags=_tags(use, volley), ticks=ticks,
        dice=dice, needs=needs, top=top,
    ).grade  # fmt: skip


def _pool(battle: Battle, defender: Fighter, use: str, volley: _Volley) -> tuple[int, int]:
    pool = pool_of(battle, defender, _SKILLS[use], _tags(use, volley))
    return pool.dice + total(opposing_shift(_attackers(volley), *_ATTACK_SKILLS)), pool.stat


def _expected(pool: tuple[int, int], by_grade: list[int]) -> Fraction:
    """The mean of what is left at each Grade, when the roll is played to make that small."""
    if not in_exact_range(*pool):
        return Fraction(by_grade[-1])
    return by_grade[0] - best_value(*pool, tuple(by_grade[0] - left for left in by_grade))


def _after_dodging(whole: int, avoided: Iterable[int]) -> list[int]:
    best = list(avoided)
    return [max(0, whole - sum(best[: max(0, grade - GREAT + 1)])) for grade in range(_GRADES)]


@lru_cache(maxsize=4096)
def _dodge_is_better(
    threats: tuple[Threat, ...],
    avoided: tuple[int, ...],
    guard: tuple[int, int],
    dodge: tuple[int, int],
) -> bool:
    guarded = [best_split(threats, points)[0] for points in range(_GRADES)]
    return _expected(dodge, _after_dodging(guarded[0], avoided)) < _expected(guard, guarded)


def _advice(battle: Battle, defender: Fighter, volley: _Volley) -> str:
    skills = defender.skills
    if skills.get("guard", 0) > skills.get("trickery", 0) and all(
        t.strikes for t in volley.threats
    ):
        return "guard"
    avoided = tuple([each.harm for each in _dodgeables(battle, volley)])
    guard, dodge = (_pool(battle, defender, use, volley) for use in _SKILLS)
    return "dodge" if _dodge_is_better(volley.threats, avoided, guard, dodge) else "guard"


def _question(battle: Battle, defender: Fighter, volley: _Volley, both: str, seen: bool) -> Pick:
    guard, dodge = Option("guard", "Guard"), Option("dodge", "Dodge")
    options = [Option("both", "Dodge, then Guard", both)] if both else []
    default = "both" if both else _advice(battle, defender, volley)
    question = Pick(defender.id, "defence", "Guard or Dodge?", [*options, guard, dodge], default)
    if not battle.watching:
        return question
    question.options = [*question.options, Option("none", "Take the hits", manual=True)]
    fields = [
        field
        for use, skill in _SKILLS.items()
        for field in check_fields(battle, defender, [skill], _tags(use, volley))
    ]
    question.fields = list({field.id: field for field in fields}.values())
    if seen:
        guarded = [damage_after(volley.threats, points) for points in range(_GRADES)]
        dodged = _after_dodging(guarded[0], (each.damage for each in _dodgeables(battle, volley)))
        for option, left in ((guard, guarded), (dodge, dodged)):
            pool = _pool(battle, defender, option.id, volley)
            mean = float(_expected(pool, left))
            option.hint = (
                f"{counted(pool[0], 'die', 'dice')}: expect {mean:.1f} of {left[0]} damage."
            )
        question.notes = [_describe(*each) for each in zip(*volley, strict=True)]
    return question


def _title(blow: Blow) -> str:
    return f"{blow.attacker.name}'s {blow.cause}" if blow.attacker else blow.cause


def _describe(blows: list[Blow], threat: Threat) -> str:
    damage = " + ".join(str(strike.taken(0)) for strike in threat.strikes) or "no"
    notes = {
        "hits a Weakness": any(strike.weakness for strike in threat.strikes),
        "has a harmful effect": threat.afflicts,
        "cannot be Dodged": not blows[0].dodgeable,
    }
    more = "".join(f", {note}" for note, true in notes.items() if true)
    return f"{_title(blows[0])}: {damage} damage{more}."


def _choose_dodges(battle: Battle, defender: Fighter, defence: Defence, volley: _Volley) -> None:
    units = [each for each in _dodgeables(battle, volley) if each.unit not in defence.dodged]
    chosen = [each.unit for each in units[: defence.dodges]]
    if len(units) > defence.dodges:
        bins = [
            Bin(each.unit, _title(each.blow), 1, (f"{each.damage} damage", "Dodged"),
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


def _choose_blocks(battle: Battle, defender: Fighter, defence: Defence, volley: _Volley) -> None:
    split = best_split(volley.threats, defence.points)[1]
    blocks = {
        blow.key: points
        for blows, spent in zip(volley.attacks, split, strict=True)
        for blow, points in zip(blows, spent, strict=False)
    }
    if len(blocks) > 1:
        bins = [
            _bin(battle, blow, strike, threat, defence.points)
            for blows, threat in zip(*volley, strict=True)
            for blow, strike in zip(blows, threat.strikes, strict=False)
        ]
        prompt = f"Divide {counted(defence.points, 'Guard point')}."
        blocks = battle.play.ask(
            Allocate(defender.id, "blocks", prompt, defence.points, bins, blocks)
        )
    for key, points in blocks.items():
        if points:
            defence.blocks[key] = points
            defence.points -= points


def _bin(battle: Battle, blow: Blow, strike: Strike, threat: Threat, points: int) -> Bin:
    most = min(points, strike.damage + 1)
    if not battle.watching:
        return Bin(blow.key, "", most)
    name = _title(blow) + (f", strike {blow.number + 1}" if len(threat.strikes) > 1 else "")
    outcomes = tuple(_outcome(strike, threat, spent) for spent in range(most + 1))
    return Bin(blow.key, name, most, outcomes, blow.attacker.id if blow.attacker else "")


def _outcome(strike: Strike, threat: Threat, points: int) -> str:
    if points > strike.damage:
        return (
            f"Superguard! {strike.back} back, and the attack stops"
            if strike.back
            else "Superguard!"
        )
    if points and points == strike.damage and not strike.weakness:
        return "Blocked"
    effect = ", and its effect" if threat.afflicts else ""
    return f"{strike.taken(points)} damage{effect}{', Weakness hit' if strike.weakness else ''}"
