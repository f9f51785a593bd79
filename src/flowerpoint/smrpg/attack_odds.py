"""The exact outcome of one attack, found by playing each way that the dice can fall."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from flowerpoint.kernel import limits
from flowerpoint.kernel.dice import GivenDice
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.forms import Values, read_values
from flowerpoint.kernel.names import key, match, slug, unknown
from flowerpoint.kernel.packs import Pack
from flowerpoint.kernel.play import Play
from flowerpoint.kernel.text import counted
from flowerpoint.smrpg.battle import Battle
from flowerpoint.smrpg.combat.attack import land, swings_again
from flowerpoint.smrpg.combat.blows import Attack, barred, blow_of, charged, defender_of
from flowerpoint.smrpg.combat.damage import DEFENCES, Blow, cases, resolve
from flowerpoint.smrpg.combat.deeds import affect, why_not
from flowerpoint.smrpg.encounters.notation import read_line
from flowerpoint.smrpg.encounters.stage import bring_on
from flowerpoint.smrpg.entries import Qualifier, Special
from flowerpoint.smrpg.fighters.moves import REACHES, Move, basic, from_deed, qualified
from flowerpoint.smrpg.game import OPTIONS, open_game
from flowerpoint.smrpg.rulebook import Rulebook
from flowerpoint.smrpg.state import Fighter, State

_SERIAL_DICE = 40
_WIDEST = limits.DICE
_WORK = 60_000


@dataclass(frozen=True, slots=True)
class AttackOdds:
    """The chance of each amount of damage to the defender, and back to the attacker."""

    damage: dict[int, Fraction]
    damage_back: dict[int, Fraction]
    knockout: Fraction
    summary: str
    notes: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()

    @property
    def mean_damage(self) -> Fraction:
        return sum((n * chance for n, chance in self.damage.items()), Fraction(0))

    @property
    def mean_damage_back(self) -> Fraction:
        return sum((n * chance for n, chance in self.damage_back.items()), Fraction(0))


def attack_odds(
    attacker: str,
    defender: str,
    defence: str = "none",
    *,
    stance: bool = False,
    specials: Sequence[str] = (),
    by: str = "power",
    packs: Sequence[Pack] = (),
    options: Values | None = None,
) -> AttackOdds:
    """The exact outcome of one attack between two fighters, each written in one line."""
    rules = open_game("", packs, read_values(OPTIONS, options or {})).rules
    if packs:
        rules.library.check()
    defence = match("defence", defence, (*DEFENCES, "counterspell")).removesuffix("spell")
    first, second = (_fighter(rules, line) for line in (attacker, defender))
    second.stance = defence if stance and defence in ("guard", "dodge") else ""
    move = _move(rules, first, match("attack stat", by, REACHES), specials)
    notes = []
    if defence != "none" and not move.reach:
        notes.append(f"{move.name} skips every defence.")
    elif reason := barred(move, defender_of(second)).get(defence):
        notes.append(f"The defender cannot {defence}, and so does nothing. {reason}")
        defence = "none"
    if "confusion" in first.profile.flags:
        notes.append("Confusion changes nothing, as the attacker has no ally here.")
    # Naming a casting stat stands for holding a focus.
    reason = why_not(first, first.profile, replace(move, reach=""), first.profile.cost(move))
    odds = odds_between(rules, first, move, second, defence)
    return replace(odds, notes=(*notes, *odds.notes), problems=(reason,) if reason else ())


def odds_between(
    rules: Rulebook, attacker: Fighter, move: Move, target: Fighter, defence: str
) -> AttackOdds:
    battle = Battle(rules, State(), Play(GivenDice([]), lambda d: d.fallback(), watching=False))
    if not move.reach:
        hit, returned = affect(battle, attacker, move, target)
        summary = f"{move.name} needs no roll."
        return AttackOdds(
            {hit: Fraction(1)},
            {returned: Fraction(1)},
            Fraction(hit >= target.build.max_hp),
            summary,
        )
    blow = blow_of(
        Attack(attacker.profile, move, charged(attacker, move.stat)), defender_of(target), defence
    )
    if move.deed.serial:
        limits.at_most(
            max(blow.attack.dice, blow.defend.dice), _SERIAL_DICE, "dice in a Serial attack"
        )
    damage, back, knockout = _play_all(battle, attacker, move, target, defence)
    dice = counted(blow.attack.dice, "die", "dice")
    against = f"{blow.defence} on {blow.defend.dice}" if blow.defend.dice else "no defence"
    summary = (
        f"{move.name}: {dice} for {blow.value} damage, against {against} and {blow.soak} soaked."
    )
    endless = blow.attack.exploding and (defence == "counter" or blow.damage_rule == "add_net_hits")
    notes = ("Exploding dice have no largest roll: the last figure includes all above it.",)
    return AttackOdds(damage, back, knockout, summary, notes if endless else ())


def _play_all(
    battle: Battle, attacker: Fighter, move: Move, target: Fighter, defence: str
) -> tuple[dict[int, Fraction], dict[int, Fraction], Fraction]:
    """Swing by swing, merging the ways that leave both fighters just the same."""
    damage, back = defaultdict[int, Fraction](Fraction), defaultdict[int, Fraction](Fraction)
    knockout, work, swing = Fraction(0), 0, 0
    boosts = charged(attacker, move.stat)
    open_ = [(attacker, target, 0, 0, Fraction(1))]
    ways: dict[Blow, list[tuple[int, int, Fraction]]] = {}
    while open_:
        merged: dict[object, tuple[Fighter, Fighter, int, int, Fraction]] = {}
        for one, other, dealt, taken, so_far in open_:
            declared, defender = Attack(one.profile, move, boosts, swing), defender_of(other)
            blow = blow_of(
                declared, defender, "none" if defence in barred(move, defender) else defence
            )
            if blow not in ways:
                ways[blow] = _ways(blow, _widest(blow, attacker, target))
            work += len(ways[blow])
            limits.at_most(work, _WORK, "ways for one attack to go")
            for hits, against, chance in ways[blow]:
                a, b, chance = one.copy(), other.copy(), chance * so_far
                done = land(battle, a, move, b, blow, resolve(blow, hits, against), 1)
                totals = dealt + done.damage, taken + done.back
                if done.knockout or not swings_again(declared, hits):
                    damage[totals[0]] += chance
                    back[totals[1]] += chance
                    knockout += chance if totals[0] >= target.hp else 0
                    continue
                same = totals, b.statuses, b.countered
                merged[same] = (a, b, *totals, chance + (merged[same][4] if same in merged else 0))
        open_, swing = list(merged.values()), swing + 1
    return dict(sorted(damage.items())), dict(sorted(back.items())), knockout


def _ways(blow: Blow, widest: int) -> list[tuple[int, int, Fraction]]:
    """The cases of a blow, with those that end alike taken together."""
    alike: dict[object, tuple[int, int, Fraction]] = {}
    for hits, against, chance in cases(blow.attack, blow.defend, blow.defence, widest):
        same = hits > 0, resolve(blow, hits, against)[:3]
        alike[same] = hits, against, chance + (alike[same][2] if same in alike else 0)
    return [way for way in alike.values() if way[2]]


def _widest(blow: Blow, attacker: Fighter, target: Fighter) -> int:
    """How many exploding hits it takes until one more changes nothing, or is past a KO."""
    to_ko = attacker.hp if blow.defence == "counter" else 1
    if blow.damage_rule == "add_net_hits":
        to_ko = max(to_ko, target.hp + blow.soak - blow.value)
    widest = max(to_ko, blow.value - blow.soak if blow.defence == "guard" else 1)
    if blow.attack.exploding:
        limits.at_most(widest, _WIDEST, "hits that matter with exploding dice")
    return widest


def _fighter(rules: Rulebook, line: str) -> Fighter:
    placed = read_line(line, rules.library)
    if placed.count > 1:
        raise InputError("An attack is between two fighters, so a line here takes no count.")
    return bring_on(rules, State(), placed)[0]


def _move(rules: Rulebook, attacker: Fighter, by: str, specials: Sequence[str]) -> Move:
    held, library = attacker.build.held, rules.library
    armed = held is not None and held.gear.attack == REACHES[by]
    usual = attacker.build.attacks[0]
    element = usual.deed.element if usual.reach == REACHES[by] else ""
    move = basic("attack", "Attack", REACHES[by], by, element, unarmed=not armed)
    limits.at_most(len(specials), 50, "specials")
    qualifiers = []
    for name in specials:
        if special := library.of(Special).find(name):
            attacker.charge = special.charge or attacker.charge
            if special.charge:
                continue
            move = from_deed(special, move, by if move.reach == "magic" else attacker.build.casting)
            if not move.attacks or special.resist or special.check_first or special.turns_up_to:
                raise InputError(f"{special.name} is not an attack whose odds can be given here.")
        else:
            qualifiers += _qualifiers(rules, name)
    if qualifiers and not move.reach:
        raise InputError(f"{move.name} has no attack roll, so it takes no qualifier.")
    for qualifier in qualifiers:
        move = qualified(move, qualifier)
    return move


def _qualifiers(rules: Rulebook, name: str) -> list[Qualifier]:
    """One qualifier, or several before a base move, as in "Piercing Power Smash"."""
    catalog = rules.library.of(Qualifier)
    words = [name] if name in catalog else [w for w in slug(name).split("-") if key(w) != "smash"]
    if not slug(name) or not all(word in catalog for word in words):
        known = [slug(alias) for entry in catalog for alias in entry.aliases or (entry.name,)]
        raise unknown("special", name, [*known, *(s.id for s in rules.library.of(Special))])
    return [catalog[word] for word in words]
