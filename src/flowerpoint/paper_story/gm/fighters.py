"""The GM sets any of a fighter's numbers, deals damage, heals, or rewrites a stat block."""

from collections.abc import Iterator
from typing import Any, NamedTuple, get_args

from flowerpoint.kernel import common_forms, limits
from flowerpoint.kernel.actions import When, Who
from flowerpoint.kernel.common_forms import (
    NEW_NAME,
)
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.events import GM_ONLY, Event
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.paper_story.combat.damage import deal
from flowerpoint.paper_story.combat.health import heal, knock_out, revive
from flowerpoint.paper_story.dice.grades import SKILLS, STATS
from flowerpoint.paper_story.roster.enemies import apply_block, block_of, check_enemy, kind_of
from flowerpoint.paper_story.roster.heroes import adjust
from flowerpoint.paper_story.roster.numbers import numbers_of
from flowerpoint.paper_story.schema.condition import ADJUSTABLE
from flowerpoint.paper_story.schema.enemy import MOST_POINTS
from flowerpoint.paper_story.schema.enemy_line import read_enemy, write_block
from flowerpoint.paper_story.schema.tags import tag_set
from flowerpoint.paper_story.state.battle import Battle, FighterAction
from flowerpoint.paper_story.state.model import Fighter, Height

OVERRIDE_GROUP = "Override"


class _Number(NamedTuple):
    label: str
    low: int = 0
    high: int = limits.NUMBER


_NUMBERS = {
    "hp": _Number("HP"),
    "max_hp": _Number("Maximum HP", 1),
    "fp": _Number("FP"),
    "max_fp": _Number("Maximum FP"),
    "sp": _Number("SP"),
    "max_sp": _Number("Maximum SP"),
    "power": _Number("Power", 0, 99),
    "attack": _Number("Attack", -99, 99),
    "defense": _Number("Defense"),
    "coins": _Number("Coins"),
    "exhausted": _Number("Turns of being Exhausted", 0, 99),
}
_SAME = Option("same", "As it is")
_HEIGHTS = (_SAME, *(Option(height, height.title()) for height in get_args(Height)))
_CONDITIONS = (_SAME, Option("true", "KO'd"), Option("false", "Standing"))
_DAMAGE = (
    Field("amount", "Amount", "number", 1, low=0),
    Field("piercing", "Piercing", "tick", hint="It ignores Defense."),
    Field("tags", "Elements and other tags", "text", hint="Such as Fire.", high=200),
)
_HEALING = (Field("hp", "HP", "number", 0, low=0), Field("fp", "FP", "number", 0, low=0))


def _number_fields(battle: Battle, fighter: Fighter) -> Iterator[Field]:
    """A fighter's numbers. What is left out or blank stays, as the fight goes on meanwhile."""
    for name, (label, low, high) in _NUMBERS.items():
        if fighter.role == "hero" or not name.endswith("sp"):
            yield common_forms.number(name, label, getattr(fighter, name), low, high)
    yield Field("ko", "Condition", "choice", _SAME.id, options=_CONDITIONS)
    yield Field("height", "Height", "choice", _SAME.id, options=_HEIGHTS)
    if fighter.role != "hero":
        yield NEW_NAME


def _edit(battle: Battle, fighter: Fighter, values: Values) -> None:
    labels = {name: number.label for name, number in _NUMBERS.items()}
    labels |= {"name": "Name", "height": "Height"}
    wanted = _wanted(fighter, values)
    # Healing does not lift a KO (T10), but a GM who raises the HP from 0 means it to.
    ko = wanted["hp"] == 0 or (fighter.ko and fighter.hp > 0)
    if values["ko"] not in ("", _SAME.id):
        ko = values["ko"] == "true"
    changed = {name: new for name, new in wanted.items() if new != getattr(fighter, name)}
    changes = [f"{labels[n]} from {getattr(fighter, n)} to {new}" for n, new in changed.items()]
    _mark(battle, fighter, {name: new for name, new in changed.items() if name in ADJUSTABLE})
    for name, value in wanted.items():
        setattr(fighter, name, value)
    _report(battle, fighter, changes)
    if ko:
        knock_out(battle, fighter)
    else:
        revive(battle, fighter)
        fighter.hp = max(1, fighter.hp)


def _wanted(fighter: Fighter, values: Values) -> dict[str, Any]:
    """What the form sets, by the Fighter's own field names."""
    wanted = {name: values[name] for name in _NUMBERS if name in values}
    for pool in (name for name in ("hp", "fp", "sp") if name in values):
        # Raising a pool past its maximum lifts the maximum. Lowering the maximum cuts the pool.
        if wanted[pool] != getattr(fighter, pool):
            wanted[f"max_{pool}"] = max(wanted[f"max_{pool}"], wanted[pool])
        wanted[pool] = min(wanted[pool], wanted[f"max_{pool}"])
    if values.get("name"):
        wanted["name"] = values["name"]
    if values["height"] not in ("", _SAME.id):
        wanted["height"] = values["height"]
    return wanted


def _skill_fields(battle: Battle, fighter: Fighter) -> Iterator[Field]:
    for names, points in ((STATS, fighter.stats), (SKILLS, fighter.skills)):
        for name in names:
            yield common_forms.number(name, name.title(), points.get(name, 0), high=MOST_POINTS)


def _edit_skills(battle: Battle, fighter: Fighter, values: Values) -> None:
    now = numbers_of(fighter)
    changed = {name: wanted for name, wanted in values.items() if wanted != now[name]}
    _mark(battle, fighter, changed)
    fighter.stats = {**fighter.stats, **{name: changed[name] for name in changed if name in STATS}}
    skills = {**fighter.skills, **{name: changed[name] for name in changed if name not in STATS}}
    fighter.skills = {name: points for name, points in skills.items() if points}
    _report(battle, fighter, [f"{n.title()} from {now[n]} to {new}" for n, new in changed.items()])


def _mark(battle: Battle, fighter: Fighter, wanted: dict[str, int]) -> None:
    """Keep an edit in a hero's file. Anybody else has only the numbers themselves."""
    if wanted and fighter.character is not None:
        adjust(battle.rulebook, fighter, wanted)


def _report(battle: Battle, fighter: Fighter, changes: list[str]) -> None:
    if changes:
        text = f"The GM changes {fighter.name}: {', '.join(changes)}."
        audience = None if fighter.side == "heroes" else GM_ONLY
        battle.play.emit(Event("edit", text, target=fighter.id, audience=audience))


def _damage(battle: Battle, fighter: Fighter, values: Values) -> None:
    tags = tag_set(word for word in values["tags"].split(",") if word.strip())
    deal(battle, fighter, values["amount"], "the GM", tags=tags, piercing=values["piercing"])


def _heal(battle: Battle, fighter: Fighter, values: Values) -> None:
    if not (values["hp"] or values["fp"]):
        raise InputError("Give some HP or FP.")
    heal(battle, fighter, values["hp"], values["fp"], cause="the GM")


def _block_field(battle: Battle, enemy: Fighter) -> Iterator[Field]:
    block = write_block(block_of(enemy).model_copy(update={"hidden": False}))
    yield Field("line", "Stat block", "paragraph", block, required=True)


def _rewrite(battle: Battle, fighter: Fighter, values: Values) -> None:
    enemy = read_enemy(battle.rulebook, values["line"], kind_of(fighter))
    enemy = enemy.model_copy(update={"picture": fighter.picture})
    fighter.hidden |= enemy.hidden
    check_enemy(battle.rulebook, enemy, block_of(fighter))
    apply_block(battle.rulebook, fighter, enemy)
    _report(battle, fighter, [write_block(enemy, look=False)])


NUMBER_EDITS = (
    FighterAction("edit", "Edit numbers", _edit, Who.GM, When.ALWAYS,
                  fields=_number_fields, idempotent=True),
    FighterAction("damage", "Deal damage", _damage, Who.GM, When.ALWAYS,
                  group=OVERRIDE_GROUP, fields=_DAMAGE,
                  hint="Defense, Immunities and Weaknesses apply."),
    FighterAction("heal", "Heal", _heal, Who.GM, When.ALWAYS,
                  group=OVERRIDE_GROUP, fields=_HEALING,
                  hint="It does not lift a KO. Edit numbers does."),
    FighterAction("edit-skills", "Edit Stats and Skills", _edit_skills, Who.GM, When.ALWAYS,
                  only_if=lambda _, f: f.stats, group=OVERRIDE_GROUP,
                  fields=_skill_fields, idempotent=True),
    FighterAction("stat-block", "Rewrite the stat block", _rewrite, Who.GM, When.ALWAYS,
                  only_if=lambda _, f: f.role == "enemy", group=OVERRIDE_GROUP,
                  fields=_block_field, idempotent=True),
)  # fmt: skip
