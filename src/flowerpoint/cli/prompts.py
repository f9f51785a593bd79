"""Asks for decisions and fields at the keyboard. Prompts go to standard error."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from flowerpoint.cli.output import console
from flowerpoint.cli.render import text
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.decisions import Allocate, Decision, EnterDice, Nudge, Pick
from flowerpoint.kernel.errors import FlowerpointError, InputError
from flowerpoint.kernel.events import sum_text
from flowerpoint.kernel.forms import Field, Option, choose
from flowerpoint.kernel.text import percent

T = TypeVar("T")

_LONG_LIST = 24


def tell(words: str, style: str = "") -> None:
    console(stderr=True).print(text(words, style))


def ask(prompt: str, read: Callable[[str], T]) -> T:
    """Ask until `read` takes the reply."""
    while True:
        try:
            reply = console(stderr=True).input(text(f"{prompt}: ", "bold"))
        except EOFError:
            raise InputError("The input ended before the last question was answered.") from None
        try:
            return read(reply.strip())
        except FlowerpointError as error:
            tell(str(error), "red")


def ask_field(field: Field, *, listed: bool = False) -> Any:
    """The field's value; Enter keeps its default. `listed` options are already on the screen."""
    if field.hint:
        tell(field.hint, "dim")
    if not listed:
        _list_options(field.options)
    how = {"tick": " (yes or no)", "many": " (with commas; - for none)"}
    how["counts"] = " (with commas, as in 3, 3, 7; - for none)"
    prompt = f"{field.label}{how.get(field.kind, '')} [{_shown(field)}]"
    return ask(prompt, lambda reply: field.read(_raw(field, reply) if reply else None))


def ask_option(prompt: str, options: Sequence[Option], default: str = "") -> Option | None:
    """One of `options`; with no reply, the default one if there is one."""
    _list_options(options)

    def read(reply: str) -> Option | None:
        name = _id_for(options, reply) or default
        return choose(options, name, prompt, gm=False) if name else None

    usual = next((option.label for option in options if option.id == default), "go on")
    return ask(f"{prompt} [{usual}]", read)


def ask_decision(decision: Decision[T]) -> T:
    tell(f"\n{decision.prompt}", "bold")
    for note in decision.notes:
        tell(note, "dim")
    while True:
        raw = _reply(decision)
        try:
            return decision.read(raw, gm=True)
        except FlowerpointError as error:
            tell(str(error), "red")


def _reply(decision: Decision[Any]) -> Doc:
    if isinstance(decision, Allocate):
        return _divide(decision)
    if isinstance(decision, EnterDice):
        return {"faces": ask("Faces [roll here]", str)}
    if isinstance(decision, Nudge):
        _show_roll(decision)
    return _pick(decision) if isinstance(decision, Pick) else {}


def _pick(decision: Pick) -> Doc:
    options = [option for option in decision.options if not option.gm_only]
    riders = [field for field in decision.fields if not field.gm_only]
    extras = Option("+", f"First set: {', '.join(field.label for field in riders)}")
    option = ask_option("Choose", [*options, extras] if riders else options, decision.default)
    values = {}
    if option is extras:
        values = {field.id: ask_field(field) for field in riders}
        option = ask_option("Choose", options, decision.default)
    if option is None:
        return {}
    values |= {field.id: ask_field(field) for field in option.fields if not field.gm_only}
    return {"option": option.id, "values": values}


def _divide(decision: Allocate) -> Doc:
    amounts = {}
    for bin in decision.bins:
        outcomes = "; ".join(f"{n}: {outcome}" for n, outcome in enumerate(bin.outcomes))
        default = decision.default.get(bin.id, 0)
        amounts[bin.id] = ask_field(
            Field(bin.id, bin.label, "number", default, outcomes, low=0, high=bin.high)
        )
    return {"amounts": amounts}


def _show_roll(roll: Nudge) -> None:
    faces = " ".join(f"[{die.face}]" if die.success else f" {die.face} " for die in roll.dice)
    tell(f"{faces}  {roll.result}  Nudges left: {roll.points}")
    lines = [
        f"Pool: {sum_text(tuple(roll.pool))}" if roll.pool else "",
        ", ".join(f"{grade} {percent(chance)}" for grade, chance in roll.odds),
        f"Risk of a Critical Failure: {percent(roll.risk)}" if roll.risk else "",
        roll.advice,
    ]
    for line in filter(None, lines):
        tell(line, "dim")


def _list_options(options: Sequence[Option]) -> None:
    if len(options) > _LONG_LIST:
        names = (
            f"{n} {o.label}" + (f" ({o.cost})" if o.cost else "") for n, o in enumerate(options, 1)
        )
        tell("  ".join(name.replace(" ", "\u00a0") for name in names))
        return
    for number, option in enumerate(options, 1):
        line = text(f"{number:>3} {option.label}", "dim" if option.unavailable else "")
        line.append(text(f" ({option.cost})" if option.cost else ""))
        line.append(text(f"  {option.unavailable or option.hint}".rstrip(), "dim"))
        console(stderr=True).print(line)


def _id_for(options: Sequence[Option], reply: str) -> str:
    """The id of the option listed under this number; any other reply is a name."""
    return next((option.id for n, option in enumerate(options, 1) if str(n) == reply), reply)


def _raw(field: Field, reply: str) -> object:
    if field.kind == "choice":
        return _id_for(field.options, reply)
    if field.kind not in ("many", "counts"):
        return reply
    names = [_id_for(field.options, name.strip()) for name in reply.split(",") if reply != "-"]
    return names if field.kind == "many" else {name: names.count(name) for name in names}


def _shown(field: Field) -> str:
    labels = {option.id: option.label for option in field.options}
    value = field.default
    if field.kind == "tick":
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{labels.get(name, name)} ×{count}" for name, count in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(str(labels.get(name, name)) for name in value)
    return "" if value is None else str(labels.get(value, value))
