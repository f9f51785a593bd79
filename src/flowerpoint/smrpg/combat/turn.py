"""One standard action: the choice of move, and the moves that are not attacks (CB-2)."""

from collections.abc import Callable

from flowerpoint.kernel.decisions import Pick
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.text import counted
from flowerpoint.smrpg.battle import Battle
from flowerpoint.smrpg.checks import contest, roll_stat, tick_fields, ticked
from flowerpoint.smrpg.combat import harm
from flowerpoint.smrpg.combat.blows import Attack, charged, force_of
from flowerpoint.smrpg.combat.deeds import come_out, moves_of, use, uses_left, why_not
from flowerpoint.smrpg.combat.improvising import free_form, improvise, improvised_options
from flowerpoint.smrpg.combat.statuses import is_sleep, wake
from flowerpoint.smrpg.combat.swallowing import break_egg, cannot_lay, lay_egg
from flowerpoint.smrpg.combat.targets import Aimed, Aims, aim, aims_of
from flowerpoint.smrpg.fighters.equipment import equip, equip_fields
from flowerpoint.smrpg.fighters.moves import Move
from flowerpoint.smrpg.fighters.profiles import Profile, rate
from flowerpoint.smrpg.state import Fighter

_DEFEND, _OTHER, _FREE = "Defend", "Other actions", "Free actions"
_PASS = Option("pass", "Pass", "Do nothing.", group=_OTHER)
_STANCES = (
    Option("stance:guard", "Brace", "Half again as many dice to guard, until your next turn."),
    Option("stance:dodge", "Evade", "Half again as many dice to dodge, until your next turn."),
)
_NO_FRENZY = Option("back", "Hold back", manual=True)


def take_action(battle: Battle, fighter: Fighter) -> bool:
    """Ask for one choice and carry it out. False if the standard action is still to come."""
    battle.play.prepare(fighter.id, "turn")
    pick, moves = _question(battle, fighter)
    option, values = battle.play.ask(pick)
    if not fighter.standing:
        return True
    if move := moves.get(option):
        return _carry_out(battle, fighter, aim(battle, fighter, move))
    kind, _, which = option.partition(":")
    if kind == "improvise":
        return _carry_out(battle, fighter, improvise(battle, fighter, values))
    if kind == "free-form":
        return free_form(battle, fighter, values)
    if kind in _FREE_ACTIONS:
        _FREE_ACTIONS[kind](battle, fighter)
        return False
    fighter.charge = 0
    _ACTIONS[kind](battle, fighter, which, values)
    return True


def move_option(fighter: Fighter, move: Move, cost: int, reason: str = "") -> Option:
    hint, price = move.deed.summary, [f"{cost} FP"] if cost else []
    if move.reach:
        force = force_of(Attack(fighter.profile, move, charged(fighter, move.stat)))
        value = sum(part.amount for part in force.value_parts)
        hint = f"{counted(force.pool.dice, 'die', 'dice')}, {value} damage. {hint}"
    if move.daily:
        price.append(f"{max(0, uses_left(fighter, move))} left today")
    if move.item:
        price.append(f"×{fighter.bag[move.deed.id]}")
    return Option(move.id, move.name, hint, ", ".join(price), move.group, reason, forceable=True)


def _carry_out(battle: Battle, fighter: Fighter, aimed: Aimed | None) -> bool:
    if aimed is None or not use(battle, fighter, *aimed):
        return False
    if aimed.move.attacks and "frenzy" in fighter.profile.flags:
        _frenzy(battle, fighter)
    return True


def _question(battle: Battle, fighter: Fighter) -> tuple[Pick, dict[str, Move]]:
    """The Pick and the moves that it lists. Its context is those that can be used, and on whom."""
    profile, watching = fighter.profile, battle.play.watching
    options, listed, usable = [], {}, []
    found: dict[tuple[str, bool, bool], Aims] = {}
    for move in moves_of(fighter):
        cost = profile.cost(move)
        reason = why_not(fighter, profile, move, cost)
        if not reason:
            kind = move.deed.target, move.deed.hits_allies, move.reach == "melee"
            if kind not in found:
                found[kind] = aims_of(battle.state, fighter, move)
            if found[kind]:
                usable.append((move, found[kind]))
            else:
                reason = "There is nobody to use it on."
        listed[move.id] = move
        if watching:
            options.append(move_option(fighter, move, cost, reason))
        elif not reason:
            options.append(move.option)
    options += _other_options(battle, fighter, profile)
    default = "attack" if usable and usable[0][0].id == "attack" else _PASS.id
    pick = Pick(fighter.id, "turn", "", options, default, context=usable)
    if watching:
        extra = battle.state.fight is not None and battle.state.fight.extras is not None
        pick.prompt = f"{fighter.name}'s {'extra action' if extra else 'turn'}"
        pick.notes = [f"{s.label}: {s.effect.gm}" for s in profile.sources if s.effect.gm]
    return pick, listed


def _other_options(battle: Battle, fighter: Fighter, profile: Profile) -> list[Option]:
    bans = profile.bans
    if not battle.play.watching:
        stances = [o for o in _STANCES if o.id.partition(":")[2] not in bans] if bans else _STANCES
        return [*stances, _PASS]

    def barred(*names: str) -> str:
        return next((f"{bans[name]} prevents it." for name in names if name in bans), "")

    options = [
        Option(o.id, o.label, o.hint, "", _DEFEND, barred(o.id.partition(":")[2]), forceable=True)
        for o in _STANCES
    ]
    for option in _manual_options(battle, fighter):
        option.manual = option.forceable = True
        option.group = option.group or _OTHER
        if option.id != "free-form" and option.id != "improvise" and option.group != _FREE:
            option.unavailable = option.unavailable or barred("free-moves", option.id)
        options.append(option)
    return [*options, _PASS]


def _manual_options(battle: Battle, fighter: Fighter) -> list[Option]:
    """The actions that are never picked at random."""
    options = []
    allies = [
        ally for ally in battle.state.allies(fighter) if ally is not fighter and ally.standing
    ]
    if allies:
        ally = Field(
            "ally", "Whom", "choice", allies[0].id, "", [Option(a.id, a.name) for a in allies]
        )
        hint = "Roll for bonus dice on an ally's next attack or check."
        options.append(Option("assist", "Assist", hint, fields=(ally,)))
    for sleeper in allies:
        if any(is_sleep(battle.rules, status) for status in sleeper.statuses):
            options.append(Option(f"wake:{sleeper.id}", f"Wake {sleeper.name}"))
    if fields := equip_fields(fighter.build):
        options.append(Option("swap", "Swap gear or badges", fields=fields))
    if fighter.mouth:
        options.append(Option("spit", f"Spit out {fighter.mouth.name}"))
        options.append(Option("lay", "Lay an egg", group=_FREE, unavailable=cannot_lay(fighter)))
    for number, held in enumerate(fighter.eggs):
        if held:
            options.append(Option(f"egg:{number}", f"Break the egg with {held}"))
    if fighter.faded:
        options.append(Option("reappear", "Reappear", group=_FREE))
    perks = tuple(tick_fields(fighter.build, "check", "speed"))
    options.append(Option("flee", "Flee", "Speed against the fastest foe.", fields=perks))
    return options + improvised_options(battle, fighter)


def _frenzy(battle: Battle, fighter: Fighter) -> None:
    """Once a turn, 4 or more on a d6 gives one basic attack (RC-4)."""
    move = fighter.build.attacks[0]
    if fighter.frenzied or why_not(fighter, fighter.profile, move, 0):
        return
    if not (fighter.standing and aims_of(battle.state, fighter, move)):
        return
    fighter.frenzied = True
    face = battle.die(fighter, "Frenzy")
    text = f"{fighter.name} {'flies into a Frenzy!' if face > 3 else 'does not find a Frenzy.'}"
    battle.say("roll", text, fighter, faces=(face,), shout="Frenzy!" if face > 3 else "")
    if face > 3 and (aimed := aim(battle, fighter, move, 0, _NO_FRENZY)):
        use(battle, fighter, *aimed)


def _stance(battle: Battle, fighter: Fighter, defence: str, values: Values) -> None:
    fighter.stance = defence
    battle.say("action", f"{fighter.name} gets ready to {defence}.", fighter)


def _assist(battle: Battle, fighter: Fighter, which: str, values: Values) -> None:
    others = [
        ally for ally in battle.state.allies(fighter) if ally is not fighter and ally.standing
    ]
    for ally in [ally for ally in others if ally.id == values.get("ally")] or others[:1]:
        ally.helpers = (*(id for id in ally.helpers if id != fighter.id), fighter.id)
        come_out(battle, fighter, [ally])
        battle.say("action", f"{fighter.name} assists {ally.name}.", fighter, ally)


def _wake(battle: Battle, fighter: Fighter, id: str, values: Values) -> None:
    sleeper = battle.state.fighters[id]
    come_out(battle, fighter, [sleeper])
    battle.say("action", f"{fighter.name} shakes {sleeper.name} awake.", fighter, sleeper)
    wake(battle, sleeper)


def _flee(battle: Battle, fighter: Fighter, which: str, values: Values) -> None:
    chasers = [foe for foe in battle.state.foes(fighter) if "act" not in foe.profile.bans]
    if chasers and not fighter.hidden:
        fastest = max(chasers, key=lambda foe: rate(foe.profile, "speed").value)
        hits = roll_stat(battle, fighter, "speed", ticked(fighter.build, values, "speed"), "Flee")
        if not contest(battle, fighter, hits, fastest, "speed"):
            return
    harm.drop_effects(battle, fighter)
    fighter.away = "fled"
    battle.say("action", f"{fighter.name} gets away.", fighter)


_ACTIONS: dict[str, Callable[[Battle, Fighter, str, Values], None]] = {
    "stance": _stance,
    "assist": _assist,
    "wake": _wake,
    "flee": _flee,
    "swap": lambda battle, fighter, _, values: equip(battle, fighter, values),
    "spit": lambda battle, fighter, *_: harm.spit(battle, fighter),
    "egg": lambda battle, fighter, number, _: break_egg(battle, fighter, int(number)),
    "pass": lambda battle, fighter, *_: battle.say("action", f"{fighter.name} passes.", fighter),
}
_FREE_ACTIONS: dict[str, Callable[[Battle, Fighter], None]] = {
    "lay": lay_egg,
    "reappear": harm.reappear,
}
