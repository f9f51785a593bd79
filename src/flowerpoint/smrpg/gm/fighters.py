"""The GM's overrides of one fighter."""

from collections.abc import Iterator, Sequence

from flowerpoint.kernel import common_forms, limits
from flowerpoint.kernel.actions import (
    When,
    Who,
)
from flowerpoint.kernel.common_forms import (
    NEW_NAME,
    OWN_STATUS,
    number,
    one_of,
)
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.events import Part
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.text import listed
from flowerpoint.smrpg.builds.fighter_build import GAUGES
from flowerpoint.smrpg.builds.moves import Boost
from flowerpoint.smrpg.builds.profiles import rate
from flowerpoint.smrpg.builds.sums import total
from flowerpoint.smrpg.checks.check import tick_fields, ticked
from flowerpoint.smrpg.combat import health
from flowerpoint.smrpg.combat.statuses import afflict, announce, lift, name_of, standard_form
from flowerpoint.smrpg.fight.initiative import place_in_order
from flowerpoint.smrpg.roster.fields import STAT_OPTIONS, entry_options
from flowerpoint.smrpg.schema.character_file import TOP_LEVEL
from flowerpoint.smrpg.schema.entries import Status
from flowerpoint.smrpg.schema.vocabulary import STATS
from flowerpoint.smrpg.state.battle import Battle, FighterAction
from flowerpoint.smrpg.state.fighters import raise_stats, refile, set_maximum
from flowerpoint.smrpg.state.model import Affliction, Fighter

_GROUP = "Override"


def _numbers(battle: Battle, fighter: Fighter) -> list[Field]:
    build, kit = fighter.build, fighter.build.kit
    fields = [
        number("hp", "HP", fighter.hp),
        number("fp", "FP", fighter.fp),
        number("max-hp", "Maximum HP", build.max_hp, 1),
        number("max-fp", "Maximum FP", build.max_fp),
        *(number(stat, stat.title(), build.stats[stat], 1, limits.DICE) for stat in STATS),
        number("level", "Level", min(build.level, TOP_LEVEL), 1, TOP_LEVEL),
    ]
    if kit:
        fields.append(number("coins", "Coins", kit.coins))
        fields.append(number("star_points", "Star Points", kit.character.star_points))
    if fighter.initiative is not None:
        fields.append(number("initiative", "Initiative", fighter.initiative))
    for move in build.specials:
        if move.daily:
            used = fighter.used.get(move.entry.id, 0)
            fields.append(number(f"used-{move.entry.id}", f"{move.name} used today", used))
    return [*fields, NEW_NAME]


def _edit(battle: Battle, fighter: Fighter, values: Values) -> None:
    fields = [f for f in _numbers(battle, fighter) if values[f.id] != f.fallback()]
    new = {field.id: values[field.id] for field in fields}
    if not new:
        return
    was = {f.id: f"{f.label} {f.default}" for f in fields} | {"name": "the name"}
    changes = listed([f"{was[id]} to {value}" for id, value in new.items()])
    battle.confide("edit", f"The GM edits {fighter.name}: {changes}.", fighter)
    _edit_file(fighter, new)
    fighter.fp = new.get("fp", fighter.fp)
    used = {id.removeprefix("used-"): n for id, n in new.items() if id.startswith("used-")}
    fighter.used = {**fighter.used, **used}
    if "hp" in new:
        if new["hp"] == 0:
            health.knock_out(battle, fighter)
        fighter.hp = new["hp"]
    if "initiative" in new and battle.state.fight:
        fighter.initiative = new["initiative"]
        place_in_order(battle.state, battle.state.fight, fighter)


def _edit_file(fighter: Fighter, new: Values) -> None:
    """Write an edit's lasting numbers to the file. HP or FP past the maximum raises that too."""
    build = fighter.build
    now_at = {s: total(build.stat_parts[s]) if build.kit else build.stats[s] for s in STATS}
    if stats := {stat: new[stat] - now_at[stat] for stat in STATS if stat in new}:
        raise_stats(fighter, stats, "adjustments")
    for what in GAUGES:
        now = fighter.build.maximum(what)
        most = max(new.get(f"max-{what}", now), new.get(what, 0))
        if most != now:
            set_maximum(fighter, what, most)
    file = fighter.file | {id: new[id] for id in ("name", "level", "star_points") if id in new}
    if build.kit and "coins" in new:
        file = build.kit.with_coins(file, new["coins"])
    refile(fighter, file)
    fighter.name = new.get("name", fighter.name)


def _damage_fields(battle: Battle, fighter: Fighter) -> Iterator[Field]:
    yield Field("amount", "Damage", "number", 1, "Less than 0 heals.", low=-999, high=999)
    yield Field("cause", "From", "text", hint="A fall, a trap...", high=limits.NAME)
    yield Field("soak", "Toughness soaks it", "tick")
    yield from tick_fields(fighter.build, "defence")


def _hurt(battle: Battle, fighter: Fighter, values: Values) -> None:
    amount, cause = values["amount"], values["cause"] or "the GM"
    if amount < 0:
        (health.heal if fighter.hp else health.revive)(battle, fighter, -amount, cause)
        return
    perks = ticked(fighter.build, values)
    hurt_by(battle, fighter, Part(cause, amount), perks, soaked=values["soak"])


def hurt_by(
    battle: Battle, fighter: Fighter, harm: Part, perks: Sequence[Boost] = (), *, soaked: bool
) -> None:
    """Deal damage that is no attack, such as a fall's. `harm` is its cause and its amount."""
    parts = [harm]
    if soaked:
        parts.append(Part("Toughness", -rate(fighter.profile, "toughness").value))
    parts += [Part(perk.label, -perk.amount) for perk in perks if perk.gives == "resistance"]
    damage = max(0, total(parts))
    shown = tuple(parts) if damage and len(parts) > 1 and not fighter.secret else ()
    if health.hurt(battle, fighter, damage, None, harm.label, shown):
        health.check_ko(battle, fighter)


def _id(status: Affliction) -> str:
    return f"{status.id} {status.stat}".strip()


def _status_fields(battle: Battle, fighter: Fighter) -> Iterator[Field]:
    known = entry_options(battle.rules.library.of(Status))
    yield Field("turns", "Turns", "number", 3, "0 lasts the whole fight.", low=0, high=999)
    yield Field("pinned", "It outlasts the fight", "tick")
    yield from (Field("status", "Status", "choice", options=known), OWN_STATUS)
    yield Field("stat", "Stat, for Stat UP or DOWN", "choice", options=STAT_OPTIONS)


def _add_status(battle: Battle, fighter: Fighter, values: Values) -> None:
    name = values["text"] or values["status"]
    if not name:
        raise InputError("Choose a status, or write your own.")
    status = Affliction(name, values["turns"] or None, values["stat"], pinned=values["pinned"])
    status = standard_form(battle.rules, status)
    # The GM's duration stands, even if it is the shorter one.
    fighter.statuses = tuple(s for s in fighter.statuses if _id(s) != _id(status))
    announce(battle, fighter, afflict(battle.rules, fighter, status))


def _worn_statuses(battle: Battle, fighter: Fighter) -> Iterator[Field]:
    options = [Option(_id(status), name_of(battle.rules, status)) for status in fighter.statuses]
    yield one_of("status", "Status", options)


def _remove_status(battle: Battle, fighter: Fighter, values: Values) -> None:
    lift(battle, fighter, lambda status: _id(status) == values["status"])


_ALLOW: FighterAction = common_forms.allowing(
    lambda hero: bool(hero.file.get("allowed")),
    lambda hero, allowed: refile(hero, hero.file | {"allowed": allowed, "unapproved": {}}),
    lambda _, fighter: "" if fighter.build.kit else None,
    _GROUP,
)
OVERRIDES = (
    FighterAction("edit", "Edit numbers", _edit, Who.GM, When.ALWAYS,
                  group=_GROUP, fields=_numbers, idempotent=True),
    FighterAction("hurt", "Damage or heal", _hurt, Who.GM, When.ALWAYS,
                  group=_GROUP, fields=_damage_fields),
    FighterAction("add-status", "Add a status", _add_status, Who.GM, When.ALWAYS,
                  group=_GROUP, fields=_status_fields),
    FighterAction("remove-status", "Remove a status", _remove_status, Who.GM, When.ALWAYS,
                  only_if=lambda _, f: f.statuses, group=_GROUP, fields=_worn_statuses),
    _ALLOW,
)  # fmt: skip
