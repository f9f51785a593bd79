"""Follows a route to the screen that answers it, and sends the command that it stands for."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from flowerpoint.discord import filling, panels, questions, reading, seating, table_forms
from flowerpoint.discord.filling import Draft, Filling
from flowerpoint.discord.forms import Filled
from flowerpoint.discord.screens import Button, Prompt, Route, Screen, mark, marked
from flowerpoint.discord.seating import Member
from flowerpoint.discord.visit import Visit
from flowerpoint.kernel.errors import ConflictError, FlowerpointError
from flowerpoint.kernel.files import read_bytes
from flowerpoint.table import commands
from flowerpoint.table.errors import ForbiddenError, StaleError
from flowerpoint.table.views import QuestionView

PROMPTS = ("ask", "type", "count")
"""The verbs that open a window to type in. Discord lets none of them be deferred."""

_DONE = "That has already been done."


class Press(NamedTuple):
    member: Member
    route: Route
    chosen: Sequence[str] = ()
    typed: Mapping[str, str] = {}


def answer(press: Press) -> Screen:
    """What a press leads to. One that is refused leads home, and says why."""
    route, visit = press.route, seating.visit(press.member)
    try:
        seating.require_same_table(visit, route)
        if route.verb == "join":
            return panels.home(seating.join(press.member))
        if not visit.seated and route.verb not in _FOR_ANYBODY:
            raise ForbiddenError("That button is for somebody at the table. Join to play.")
        return _follow(visit, press)
    except FlowerpointError as error:
        return _noting(panels.home(visit), str(error))


def prompt(press: Press) -> Prompt:
    visit, verb, args = seating.visit(press.member), press.route.verb, press.route.args
    seating.require_same_table(visit, press.route)
    if verb == "ask":
        form = filling.find(visit, *args)
        route = visit.to("asked", *args, secrets.token_urlsafe(6))
        return Prompt(form.title, route, filling.inputs(form.fields, {}))
    filled = Filling.resume(visit, args[0])
    if verb == "type":
        return filled.typing_prompt(int(args[1]))
    return filled.count_prompt(filled.field(args[1]), args[2])


def play(member: Member) -> Screen:
    return panels.home(seating.visit(member))


def bring_hero(member: Member, data: bytes, name: str, command_id: str) -> Screen:
    file = read_bytes(data, name)
    command = commands.ImportCharacter(file=file, source=name, namesake="ask")
    visit = seating.join(member)
    known = set(visit.names)

    def arrived() -> Screen:
        """Of another edition, it waits in the wings until its changes have been read."""
        for hero in visit.view.characters:
            if hero.mine and hero.edition and hero.id not in known:
                form = table_forms.way_in(visit, hero)
                return Filling.begin(visit, form.home, mark(form.id)).screen()
        return panels.home(visit)

    return _send(visit, command, command_id, arrived)


def _follow(visit: Visit, press: Press) -> Screen:
    verb, args = press.route.verb, press.route.args
    if show := _SHOWS.get(verb):
        return show(visit, *args)
    if command := _COMMANDS.get(verb):
        # The last argument is the `seq` at which the button was drawn, so its route is an id.
        return _send(visit, command(visit, *args[:-1]), mark(str(press.route)))
    if verb == "asked":
        filled = Filling.begin(visit, *args[:2])
        filled.token = args[2]
        problems = filled.type_in(press.typed)
        return filled.screen(problems) if problems else _send_form(filled)
    if verb == "again":
        return _send(visit, commands.read_command(Draft.kept(visit, args[0]).again), args[0])
    if not args:
        raise StaleError("That button is from another version of Flowerpoint.")
    return _fill(Filling.resume(visit, args[0]), press)


def _fill(filled: Filling, press: Press) -> Screen:
    problems = ""
    match press.route.verb, *press.route.args[1:]:
        case ("send",):
            return _send_form(filled)
        case ("typed",):
            problems = filled.type_in(press.typed)
        case ("page", page):
            filled.draft.page = int(page)
        case ("leaf", field, page):
            filled.draft.pages[filled.field(field).id] = int(page)
        case ("choose", field, option):
            filled.choose(filled.field(field), option)
        case ("many", field, page):
            filled.choose_many(filled.field(field), int(page), press.chosen)
        case ("tick", group):
            filled.tick(int(group), press.chosen)
        case ("counted", field, option):
            try:
                filled.count(filled.field(field), option, press.typed["count"])
            except FlowerpointError as error:
                problems = str(error)
    return filled.screen(problems)


def _send_form(filled: Filling) -> Screen:
    """Send a form. If it is refused, it is shown again with all that was entered."""
    visit, home = filled.visit, filled.form.home
    try:
        command = filled.command()
        if isinstance(command, commands.ReviseCharacter):
            return _send(visit, command, filled.token, lambda: _back(visit, home))
        return _send(visit, command, filled.token)
    except FlowerpointError as error:
        return filled.screen(str(error))


def _send(
    visit: Visit, command: commands.Command, id: str, then: Callable[[], Screen] | None = None
) -> Screen:
    asked = {each.id: each for each in visit.view.questions}
    try:
        receipt = visit.submit(command, id)
    except ConflictError as conflict:
        token = Draft(again=command.model_dump(mode="json") | conflict.again).keep(visit)
        go_on = Button("Go on", visit.to("again", token), "danger")
        return Screen(rows=[[go_on, visit.menu_button()]], notice=str(conflict))
    answered = asked.get(command.question) if isinstance(command, commands.Answer) else None
    queuing = any(each.queuing and each.id not in asked for each in visit.view.questions)
    fighter = answered.decision.who if answered and not answered.queuing else ""
    screen = then() if then else panels.home(visit, fighter, queuing=queuing)
    return _noting(screen, _DONE * receipt.repeated)


def _noting(screen: Screen, notice: str) -> Screen:
    screen.notice = notice
    return screen


def _question(visit: Visit, wanted: str) -> QuestionView:
    for question in visit.view.questions:
        if mark(question.id) == wanted:
            return question
    if seating.is_asked(visit, wanted):
        raise ForbiddenError("That question is for somebody else.")
    raise StaleError("The table has moved on: that question has already been answered.")


def _answer(visit: Visit, wanted: str, option: str) -> commands.Answer:
    question = _question(visit, wanted)
    if not option:
        return commands.Answer(question=question.id)
    chosen = marked(getattr(question.decision, "options", ()), option, lambda each: each.id)
    return commands.Answer(question=question.id, answer={"option": chosen.id})


def _as_it_stands(visit: Visit, home: str, form: str, seen: str) -> commands.Command:
    return filling.find(visit, home, form).command(Filled({}, {}, int(seen)))


def _claim(visit: Visit, who: str) -> commands.ClaimCharacter:
    return commands.ClaimCharacter(character=marked(visit.names, who, str))


def _cancel(visit: Visit, task: str) -> commands.Cancel:
    return commands.Cancel(task=marked(visit.view.tasks, task, lambda each: each.id).id)


def _show_question(visit: Visit, wanted: str, page: str = "0") -> Screen:
    return questions.screen(visit, _question(visit, wanted), int(page))


def _back(visit: Visit, home: str) -> Screen:
    """The screen on which a form is listed."""
    screens: dict[str, Callable[[Visit, str], Screen]] = {
        "q": _show_question,
        "f": panels.fighter,
        "b": panels.builder,
    }
    if home[0] in screens:
        return screens[home[0]](visit, home[1:])
    return panels.more(visit) if home == "table" else panels.main_menu(visit)


_FOR_ANYBODY = ("play", "menu", "stage", "log", "round", "notes")
_SHOWS: dict[str, Callable[..., Screen]] = {
    "play": panels.home,
    "menu": panels.main_menu,
    "more": panels.more,
    "stage": panels.stage,
    "log": reading.log,
    "round": reading.round_to_copy,
    "notes": panels.notes,
    "link": panels.browser_link,
    "fighter": panels.fighter,
    "build": panels.builder,
    "file": panels.character_file,
    "campaign": panels.campaign_file,
    "question": _show_question,
    "back": _back,
    "open": lambda visit, home, form: Filling.begin(visit, home, form).screen(),
}
_COMMANDS: dict[str, Callable[..., commands.Command]] = {
    "answer": _answer,
    "do": _as_it_stands,
    "claim": _claim,
    "cancel": _cancel,
    "queue": lambda visit, who: commands.QueueMove(fighter=marked(visit.names, who, str)),
    "random": lambda visit: commands.NewCharacter(random=True),
    "start": lambda visit: commands.StartFight(),
}
