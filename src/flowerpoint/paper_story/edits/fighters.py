"""What the GM can do to one fighter: any number, any Status, its place, its turn."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import get_args

from flowerpoint.kernel import limits
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.events import GM_ONLY, Event
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.names import match, slug
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.checks.grades import SKILLS, STATS
from flowerpoint.paper_story.combat import conditions
from flowerpoint.paper_story.combat.damage import deal
from flowerpoint.paper_story.combat.formation import foes
from flowerpoint.paper_story.combat.health import heal, knock_out, revive
from flowerpoint.paper_story.combat.statuses import cure, end_counter, inflict
from flowerpoint.paper_story.doing import Deed
from flowerpoint.paper_story.effects.tags import tag_set
from flowerpoint.paper_story.enemies.notation import read_block, write_block
from flowerpoint.paper_story.enemies.staging import apply_block, block_of, check_enemy, kind_of
from flowerpoint.paper_story.resolution.traits.add_ons import LESSON_BREAK
from flowerpoint.paper_story.state import Dose, Fighter, Height, Status
from flowerpoint.paper_story.techniques.notation import parse

Edit = Callable[[Battle, Values, Fighter], None]

_GROUP = "Override"
_NUMBERS = {
    "hp": ("HP", 0, limits.NUMBER), "max_hp": ("Maximum HP", 1, limits.NUMBER),
    "fp": ("FP", 0, limits.NUMBER), "max_fp": ("Maximum FP", 0, limits.NUMBER),
    "sp": ("SP", 0, limits.NUMBER), "max_sp": ("Maximum SP", 0, limits.NUMBER),
    "power": ("Power", 0, 99), "attack": ("Attack", -99, 99),
    "defense": ("Defense", 0, limits.NUMBER),
    "coins": ("Coins", 0, limits.NUMBER), "exhausted": ("Turns of being Exhausted", 0, 99),
}  # fmt: skip
_SAME = Option("same", "As it is")
_HEIGHTS = (_SAME, *(Option(height, height.title()) for height in get_args(Height)))
_CONDITIONS = (_SAME, Option("true", "KO'd"), Option("false", "Standing"))
_COUNTER = "counter"


def deed(
    fighter: Fighter, name: str, label: str, edit: Edit, *fields: Field, group: str = _GROUP,
    interrupts: bool = False,
) -> Deed:  # fmt: skip
    """An edit that looks its fighter up again when it runs."""
    who = fighter.id
    option = Option(name, label, group=group, gm_only=True, fields=fields)
    return Deed(option, lambda battle, values: edit(battle, values, battle[who]), interrupts)


def number_edits(battle: Battle, fighter: Fighter) -> Iterator[Deed]:
    yield deed(fighter, "edit", "Edit numbers", _edit, *_number_fields(fighter), group="")
    amount = Field("amount", "Amount", "number", 1, low=0)
    tags = Field("tags", "Elements and other tags", "text", hint="Such as Fire.", high=200)
    piercing = Field("piercing", "Piercing", "tick")
    yield deed(fighter, "damage", "Deal damage", _damage, amount, piercing, tags)
    hp, fp = Field("hp", "HP", "number", 0, low=0), Field("fp", "FP", "number", 0, low=0)
    yield deed(fighter, "heal", "Heal", _heal, hp, fp)
    if fighter.stats:
        yield deed(
            fighter, "edit-skills", "Edit Stats and Skills", _edit_skills, *_skill_fields(fighter)
        )
    if fighter.role == "enemy":
        block = write_block(block_of(fighter).model_copy(update={"hidden": False}))
        line = Field("line", "Stat block", "text", block, required=True)
        yield deed(fighter, "stat-block", "Rewrite the stat block", _rewrite, line)


def status_edits(battle: Battle, fighter: Fighter) -> Iterator[Deed]:
    known = [
        Option(s.id, s.name, s.summary) for s in battle.rulebook.library.of(conditions.StatusEntry)
    ]
    hint = "What is Boosted or Weakened, a tag such as Poison, or the traits that are Tutored."
    yield deed(
        fighter, "add-status", "Add a Status", _add_status,
        Field("status", "Status", "choice", options=known),
        Field("text", "Or one of your own", "text", high=limits.NAME),
        Field("level", "Level", "number", 1, low=1, high=99),
        Field("turns", "Turns", "number", 3, "0 lasts until it is removed.", low=0, high=999),
        Field("detail", "Of what", "text", hint=hint, high=200),
        Field("resist", "Immunity and Steady may answer it", "tick"),
    )  # fmt: skip
    worn = [
        Option(_key(s), conditions.name_of(battle.rulebook, s)) for s in conditions.active(fighter)
    ]
    worn += [Option(_COUNTER, "Counter")] * bool(fighter.counter)
    if worn:
        chosen = Field("statuses", "Remove", "many", options=worn, required=True)
        yield deed(fighter, "remove-status", "Remove a Status", _remove_status, chosen)


def _number_fields(fighter: Fighter) -> Iterator[Field]:
    """The fight goes on while this form is open, so what is left out or blank stays as it is."""
    for name, (label, low, high) in _NUMBERS.items():
        if fighter.role == "hero" or not name.endswith("sp"):
            yield Field(name, label, "number", getattr(fighter, name), low=low, high=high)
    yield Field("ko", "Condition", "choice", _SAME.id, options=_CONDITIONS)
    yield Field("height", "Height", "choice", _SAME.id, options=_HEIGHTS)
    if fighter.role != "hero":
        yield Field("name", "New name", "text", high=limits.NAME)


def _edit(battle: Battle, values: Values, fighter: Fighter) -> None:
    values = {**values, **{name: "" for name in ("ko", "height") if values[name] == _SAME.id}}
    labels = {name: label for name, (label, *_) in _NUMBERS.items()}
    labels |= {"name": "Name", "height": "Height"}
    wanted = {name: values[name] for name in labels if values.get(name, "") != ""}
    for pool in ("hp", "fp", "sp") if "sp" in wanted else ("hp", "fp"):
        # Raising a pool past its maximum lifts the maximum. Lowering the maximum cuts the pool.
        if wanted[pool] != getattr(fighter, pool):
            wanted[f"max_{pool}"] = max(wanted[f"max_{pool}"], wanted[pool])
        wanted[pool] = min(wanted[pool], wanted[f"max_{pool}"])
    # Healing does not lift a KO (T10), but a GM who raises the HP from 0 means it to.
    ko = wanted["hp"] == 0 or (fighter.ko and fighter.hp > 0)
    changes = []
    for name, value in wanted.items():
        if value != getattr(fighter, name):
            changes.append(f"{labels[name]} from {getattr(fighter, name)} to {value}")
            setattr(fighter, name, value)
    _report(battle, fighter, changes)
    if values["ko"] == "true" or (ko and not values["ko"]):
        knock_out(battle, fighter)
    else:
        revive(battle, fighter)


def _skill_fields(fighter: Fighter) -> Iterator[Field]:
    for names, points in ((STATS, fighter.stats), (SKILLS, fighter.skills)):
        for name in names:
            yield Field(name, name.title(), "number", points.get(name, 0), low=0, high=99)


def _edit_skills(battle: Battle, values: Values, fighter: Fighter) -> None:
    changes = []
    for name, wanted in values.items():
        points = fighter.stats if name in STATS else fighter.skills
        if wanted != points.get(name, 0):
            changes.append(f"{name.title()} from {points.get(name, 0)} to {wanted}")
            points[name] = wanted
    _report(battle, fighter, changes)


def _report(battle: Battle, fighter: Fighter, changes: list[str]) -> None:
    if changes:
        text = f"The GM changes {fighter.name}: {', '.join(changes)}."
        audience = None if fighter.side == "heroes" else GM_ONLY
        battle.play.emit(Event("edit", text, target=fighter.id, audience=audience))


def _damage(battle: Battle, values: Values, fighter: Fighter) -> None:
    tags = tag_set(word for word in values["tags"].split(",") if word.strip())
    deal(battle, fighter, values["amount"], "the GM", tags=tags, piercing=values["piercing"])


def _heal(battle: Battle, values: Values, fighter: Fighter) -> None:
    heal(battle, fighter, values["hp"], values["fp"], cause="the GM")


def _rewrite(battle: Battle, values: Values, fighter: Fighter) -> None:
    enemy = read_block(battle.rulebook, kind_of(fighter), values["line"])
    fighter.hidden |= enemy.hidden
    check_enemy(battle.rulebook, enemy)
    apply_block(battle.rulebook, fighter, enemy)
    _report(battle, fighter, [write_block(enemy, look=False)])


def _add_status(battle: Battle, values: Values, fighter: Fighter) -> None:
    name, detail = values["text"] or values["status"], values["detail"]
    if not name:
        raise InputError("Choose a Status, or write one of your own.")
    entry = conditions.entry_of(battle.rulebook, name)
    dose = Dose(entry.id if entry else name, values["level"], values["turns"] or 1)
    dose = _about(battle, fighter, dose, detail)
    resist = values["resist"]
    for status in inflict(battle, fighter, [dose], steady=resist, immunity=resist):
        status.held = not values["turns"]


def _about(battle: Battle, fighter: Fighter, dose: Dose, detail: str) -> Dose:
    if dose.id == "tutored":
        return replace(dose, detail=LESSON_BREAK.join(_one_by_one(battle, detail)))
    if dose.id == "provoked":
        names = {foe.name: foe.id for foe in foes(battle.state, fighter)}
        return replace(
            dose,
            detail=names[match("foe", detail, names)] if detail else next(iter(names.values()), ""),
        )
    if dose.id in ("boosted", "weakened", "disarmed"):
        return replace(dose, detail=slug(detail) or "attack")
    return replace(dose, tags=tuple(filter(None, map(slug, detail.split(",")))))


def _one_by_one(battle: Battle, line: str) -> Iterator[str]:
    for trait in parse(battle.rulebook, line).traits:
        yield from [str(trait._replace(copies=1))] * trait.copies


def _key(status: Status) -> str:
    return slug(" ".join(conditions.kind_of(status))) or "status"


def _remove_status(battle: Battle, values: Values, fighter: Fighter) -> None:
    for status in fighter.statuses[:]:
        if _key(status) in values["statuses"]:
            cure(battle, fighter, status)
    if fighter.counter and _COUNTER in values["statuses"]:
        end_counter(battle, fighter)
