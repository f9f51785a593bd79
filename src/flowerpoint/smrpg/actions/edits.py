"""The GM's overrides of one fighter."""

from collections.abc import Iterator
from functools import partial

from flowerpoint.kernel import limits
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.events import Part
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.game import Action
from flowerpoint.kernel.names import key
from flowerpoint.kernel.text import listed
from flowerpoint.smrpg.actions.desk import Desk, one_of
from flowerpoint.smrpg.battle import Battle
from flowerpoint.smrpg.characters.designs import DESIGNS, STAT_OPTIONS, entry_options
from flowerpoint.smrpg.characters.file import with_belongings, with_homemade
from flowerpoint.smrpg.checks import tick_fields, ticked
from flowerpoint.smrpg.combat import harm
from flowerpoint.smrpg.combat.rounds import place
from flowerpoint.smrpg.combat.statuses import afflict, announce, lift, name_of
from flowerpoint.smrpg.entries import Perk, Qualifier, Special, Status
from flowerpoint.smrpg.fighters.profiles import rate
from flowerpoint.smrpg.fighters.roster import raise_stats, refile, set_maximum
from flowerpoint.smrpg.state import Affliction, Fighter
from flowerpoint.smrpg.vocabulary import STATS


def edit_actions(desk: Desk, fighter: Fighter) -> Iterator[Action]:
    action, library = partial(desk.action, group="Override"), desk.rules.library
    yield action("edit", "Edit numbers", partial(_edit, fighter), _numbers(fighter))
    damage = (
        Field("amount", "Damage", "number", 1, "Less than 0 heals.", low=-999, high=999),
        Field("cause", "From", "text", hint="A fall, a trap...", high=limits.NAME),
        Field("soak", "Toughness soaks it", "tick"),
        *tick_fields(fighter.build, "defence"),
    )
    yield action("hurt", "Damage or heal", partial(_hurt, fighter), damage)
    status = (
        Field("status", "Status", "choice", options=entry_options(list(library.of(Status)))),
        Field("text", "Or your own words", "text", high=limits.NAME),
        Field("turns", "Turns", "number", 3, "0 lasts the whole fight.", low=0, high=999),
        Field("stat", "Stat, for Stat UP or DOWN", "choice", options=STAT_OPTIONS),
        Field("pinned", "It outlasts the fight", "tick"),
    )
    yield action("add-status", "Add a status", partial(_add_status, fighter), status)
    if fighter.statuses:
        options = [Option(_id(s), name_of(desk.rules, s)) for s in fighter.statuses]
        fields = [one_of("status", "Status", options)]
        yield action("remove-status", "Remove a status", partial(_remove_status, fighter), fields)
    yield from _teaching(desk, fighter)
    if kit := fighter.build.kit:
        label = "Stop allowing this build" if kit.character.allowed else "Allow this build"
        yield action("allow", label, partial(_allow, fighter, not kit.character.allowed))


def _teaching(desk: Desk, fighter: Fighter) -> Iterator[Action]:
    action, shelf = partial(desk.action, group="Give and take"), fighter.build.shelf
    kinds = (Qualifier, Special, Perk)
    lessons = [
        Option(f"{k.kind}:{e.name}", e.name, e.summary, group=k.kind.title())
        for k in kinds
        for e in shelf.all(k)
    ]
    fields = [
        one_of("lesson", "Special, qualifier or perk", lessons),
        Field("forget", "Take it away instead", "tick"),
    ]
    yield action("teach", "Teach a special or perk", partial(_teach, fighter), fields)
    for kind in (Special, Perk):
        form = DESIGNS[kind.kind].form(desk.rules.library)
        yield action(
            f"make-{kind.kind}",
            f"Make up a {kind.noun}",
            partial(_invent, fighter, kind.kind),
            form,
        )


def _numbers(fighter: Fighter) -> list[Field]:
    build, kit = fighter.build, fighter.build.kit

    def number(id: str, label: str, value: int, low: int = 0, high: int = limits.NUMBER) -> Field:
        return Field(id, label, "number", value, low=low, high=high)

    fields = [
        number("hp", "HP", fighter.hp),
        number("fp", "FP", fighter.fp),
        number("max-hp", "Maximum HP", build.max_hp, 1),
        number("max-fp", "Maximum FP", build.max_fp),
        *(number(stat, stat.title(), build.stats[stat], 1, limits.DICE) for stat in STATS),
        number("level", "Level", min(build.level, 999), 1, 999),
    ]
    if kit:
        fields.append(number("coins", "Coins", kit.coins))
        fields.append(number("star_points", "Star Points", kit.character.star_points))
    if fighter.initiative is not None:
        fields.append(number("initiative", "Initiative", fighter.initiative))
    for move in build.specials:
        if move.daily:
            used = fighter.used.get(move.deed.id, 0)
            fields.append(number(f"used-{move.deed.id}", f"{move.name} used today", used))
    # Left blank, so that a form opened before a renaming cannot undo it.
    return [*fields, Field("name", "Change the name to", "text", "", high=limits.NAME)]


def _edit(fighter: Fighter, battle: Battle, values: Values) -> None:
    fields = [f for f in _numbers(fighter) if values.get(f.id, f.default) != f.default]
    new = {field.id: values[field.id] for field in fields}
    if not new:
        return
    was = {f.id: f"{f.label} {f.default}" for f in fields} | {"name": "the name"}
    changes = listed([f"{was[id]} to {value}" for id, value in new.items()])
    text = f"The GM edits {fighter.name}: {changes}."
    battle.say("edit", text, None, fighter, audience=() if fighter.secret else None)
    _edit_file(fighter, new)
    fighter.fp = new.get("fp", fighter.fp)
    fighter.used = fighter.used | {id[5:]: n for id, n in new.items() if id.startswith("used-")}
    if "hp" in new:
        if new["hp"] == 0:
            harm.knock_out(battle, fighter)
        fighter.hp = new["hp"]
    if "initiative" in new and battle.state.fight:
        fighter.initiative = new["initiative"]
        place(battle.state, battle.state.fight, fighter)


def _edit_file(fighter: Fighter, new: Values) -> None:
    """The part of an edit that outlasts HP and FP. A value past its maximum raises that too."""
    raise_stats(fighter, {s: new[s] - fighter.build.stats[s] for s in STATS if s in new})
    for what in ("hp", "fp"):
        now = fighter.build.max_hp if what == "hp" else fighter.build.max_fp
        most = max(new.get(f"max-{what}", now), new.get(what, 0))
        if most != now:
            set_maximum(fighter, "hp" if what == "hp" else "fp", most)
    file = fighter.file | {
        name: new[name] for name in ("name", "level", "star_points") if name in new
    }
    refile(fighter, with_belongings(file, coins=new["coins"]) if "coins" in new else file)
    fighter.name = new.get("name", fighter.name)


def _hurt(fighter: Fighter, battle: Battle, values: Values) -> None:
    amount, cause = values["amount"], values["cause"] or "the GM"
    if amount < 0:
        (harm.heal if fighter.hp else harm.revive)(battle, fighter, -amount, cause)
        return
    parts = [Part(cause, amount)]
    parts += [Part("Toughness", -rate(fighter.profile, "toughness").value)] * values["soak"]
    parts += [
        Part(b.label, -b.amount) for b in ticked(fighter.build, values) if b.gives == "resistance"
    ]
    damage = max(0, sum(part.amount for part in parts))
    shown = tuple(parts) if damage and len(parts) > 1 and not fighter.secret else ()
    if harm.hurt(battle, fighter, damage, None, cause, shown):
        harm.settle(battle, fighter)


def _id(status: Affliction) -> str:
    return f"{status.id} {status.stat}".strip()


def _add_status(fighter: Fighter, battle: Battle, values: Values) -> None:
    name = values["text"] or values["status"]
    if not name:
        raise InputError("Choose a status, or write your own.")
    status = Affliction(name, values["turns"] or None, values["stat"], pinned=values["pinned"])
    entry = battle.rules.library.of(Status).find(name)
    # The GM's duration stands, even if it is the shorter one.
    same = (entry.id if entry else name), (status.stat or "power") if entry and entry.shift else ""
    fighter.statuses = tuple(s for s in fighter.statuses if (s.id, s.stat) != same)
    announce(battle, fighter, afflict(battle.rules, fighter, status))


def _remove_status(fighter: Fighter, battle: Battle, values: Values) -> None:
    lift(battle, fighter, lambda status: _id(status) == values["status"])


def _allow(fighter: Fighter, allowed: bool, battle: Battle, values: Values) -> None:
    refile(fighter, fighter.file | {"allowed": allowed})
    verb = "allows" if allowed else "no longer allows"
    battle.say("edit", f"The GM {verb} {fighter.name}'s build.", None, fighter)


def _teach(fighter: Fighter, battle: Battle, values: Values) -> None:
    kind, _, name = values["lesson"].partition(":")
    if fighter.build.kit:
        places = ("earned_perks", "perks") if kind == Perk.kind else ("learned", "specials")
    else:
        places = ("traits", "traits") if kind == Perk.kind else ("specials", "specials")
    file, forget = dict(fighter.file), values.get("forget")
    for where in places if forget else places[:1]:
        file[where] = [known for known in file.get(where, ()) if key(known) != key(name)]
    file[places[0]] += [] if forget else [name]
    refile(fighter, file)
    text = f"{fighter.name} {'forgets' if forget else 'learns'} {name}."
    battle.say("level", text, None, fighter, audience=() if fighter.secret else None)


def _invent(fighter: Fighter, kind: str, battle: Battle, values: Values) -> None:
    entry = DESIGNS[kind].entry(values, battle.rules.library)
    refile(fighter, with_homemade(fighter.file, kind, entry))
    _teach(fighter, battle, {"lesson": f"{kind}:{entry['name']}"})
