"""What a member sees in private: the menu, a fighter, the stage, the log and the notes."""

from flowerpoint.discord import filling, pictures, questions, reading, table_forms, wording
from flowerpoint.discord.forms import Form
from flowerpoint.discord.markup import bold, short
from flowerpoint.discord.prose import prose
from flowerpoint.discord.screens import (
    ROW_BUTTONS,
    Button,
    Entry,
    Row,
    Screen,
    fitted,
    mark,
    marked,
    menu,
    text_page,
)
from flowerpoint.discord.visit import Visit
from flowerpoint.kernel.files import write_toml
from flowerpoint.kernel.names import fresh_id
from flowerpoint.kernel.text import counted
from flowerpoint.session.desk import desk_of
from flowerpoint.web import discord_links

_LATEST_LINES, _LATEST_CHARACTERS = 4, 300
_QUEUE_MOVE = "queue-move"
_WHERE_TO_TAP = "*What a note says to tap is in the menu, mostly under **Do something**.*"
_NO_HERO = "Claim a hero, take a random one, or send the builder's file with `/hero`."


def home(visit: Visit, fighter: str = "", *, queuing: bool = False) -> Screen:
    """The seat's own question, or one more of `fighter`'s, or else the menu.

    A half-queued move comes last, unless the seat is `queuing` it now.
    """
    asked = [each for each in visit.view.questions if each.mine or each.decision.who == fighter]
    question = min(
        asked,
        key=lambda each: (each.queuing != queuing, each.decision.who != fighter),
        default=None,
    )
    if question is None:
        return main_menu(visit)
    screen = questions.screen(visit, question)
    screen.text = f"{_latest(visit)}\n\n{screen.text}".strip()
    return screen


def _latest(visit: Visit) -> str:
    """The end of the seat's own log, as the story's posts may have scrolled away."""
    log = visit.session.log(limit=_LATEST_LINES)
    lines = wording.story(log)[-_LATEST_LINES:]
    while lines and sum(map(len, lines)) > _LATEST_CHARACTERS:
        del lines[0]
    missed = reading.unread_asides(visit, lines)
    pointer = [f"✉️ Your log has {counted(len(missed), 'private line')} to read."] * bool(missed)
    return "\n".join([*pointer, *(f"> {line.removeprefix('> ')}" for line in lines)])


def main_menu(visit: Visit, turned: str = "", page: str = "0") -> Screen:
    """`turned` names the one menu that is shown at another `page` than its first."""
    view = visit.view

    def listing(name: str, placeholder: str, entries: list[Entry]) -> list[Row]:
        at = int(page) if name == turned else 0
        return menu(placeholder, entries, at, visit.to("menu", name, at + 1))

    looking = [Button("Stage", visit.to("stage")), Button("Log", visit.to("log"))]
    lines = [bold(wording.moment(view)), wording.waiting(view), short(view.fault)]
    if not visit.seated:
        lines.append("You have no seat at this table yet.")
        return Screen(view.title, fitted(filter(None, lines)), [[join_button(visit), *looking]])
    if view.notes_on_scene:
        lines.append("Your notes on this scene are under **Stage**.")
    can_start = view.gm and not view.fighting and desk_of(visit.session, view).can_start
    lines += [f"⚠️ {short(warning)}" for warning in view.warnings if can_start]
    lines += [f"⏭️ {short(task.label, 200)}" for task in view.tasks if task.queued_for]
    asked = [
        Entry(questions.title(each), visit.to("question", mark(each.id))) for each in view.questions
    ]
    rows = listing("asked", "Answer…", asked)
    if view.gm or any(each.mine for each in view.characters):
        own = [each for each in view.characters if each.mine and not view.gm]
        wings = [each for each in own if not each.in_party]
        forms = [table_forms.way_in(visit, hero) for hero in wings]
        forms += [*_usual_forms(visit), *filling.forms_at(visit, "scene")]
        lines += [f"{short(each.name)} waits in the wings: see **Do something**." for each in wings]
        lines += [f"To do for {short(c.name)}: {short(to_do)}" for c in own for to_do in c.to_do]
        rows += listing("fighters", "Sheets and actions…", _fighters(visit))
        rows += listing("scene", "Do something…", [_entry(visit, form) for form in forms])
        rows.append(_gm_buttons(visit, can_start) if view.gm else _own_heroes(visit))
    else:
        lines.append(_NO_HERO)
        free = [
            Entry(each.name, visit.to("claim", mark(each.id), view.seq), each.caption)
            for each in view.characters
            if not each.seat
        ]
        rows += listing("free", "Claim a hero…", free)
        rows.append([Button("Random hero", visit.to("random", view.seq), "primary")])
    say = Button("Say…", table_forms.say().route(visit))
    refresh = Button("Refresh", visit.to("play"))
    rows.append([refresh, *looking, say, Button("More", visit.to("more"))])
    text = f"{fitted(filter(None, lines))}\n\n{_latest(visit)}"
    return Screen(view.title, text.strip(), rows)


def _usual_forms(visit: Visit) -> list[Form]:
    """Between fights, the prominent actions of a player's only hero, such as an open shop."""
    view = visit.view
    own = [each.id for each in view.characters if each.mine and each.in_party]
    if view.gm or view.fighting or len(own) != 1:
        return []
    usual = {a.id for a in visit.session.actions(own[0]) if not (a.group or a.unavailable)}
    return [form for form in filling.forms_at(visit, f"f{mark(own[0])}") if form.id in usual]


def _entry(visit: Visit, form: Form) -> Entry:
    """A prominent action with nothing to fill in or read is done at once, as on the GM's desk."""
    if form.fields or form.hint or form.about:
        return form.entry(visit)
    seq = visit.session.seq
    return Entry(form.label, visit.to("do", form.home, mark(form.id), seq, seq))


def join_button(visit: Visit) -> Button:
    return Button("Join", visit.to("join"), "success")


def notes_button(visit: Visit) -> Button:
    return Button("Handouts and notes", visit.to("notes"))


def _fighters(visit: Visit) -> list[Entry]:
    captions = {each.id: each.caption for each in visit.figures}
    captions |= {each.id: "In the wings" for each in visit.view.characters if not each.in_party}
    names = sorted(visit.names.items(), key=lambda each: each[0] not in visit.view.controls)
    return [Entry(name, visit.to("fighter", mark(id)), captions.get(id, "")) for id, name in names]


def _own_heroes(visit: Visit) -> list[Button]:
    """A button for each hero. In a fight, a player of one also gets what covers their absence."""
    view = visit.view
    own = [each for each in view.characters if each.mine]
    buttons = [Button(each.name, visit.to("fighter", mark(each.id))) for each in own[:ROW_BUTTONS]]
    playing = [each.id for each in own if each.in_party]
    if view.fighting and len(playing) == 1:
        [who] = playing
        buttons = buttons[: ROW_BUTTONS - 2]
        for action in visit.session.actions(who):
            if action.id == _QUEUE_MOVE and not action.unavailable:
                buttons.append(
                    Button(action.label, visit.to("queue", mark(who), view.seq), "primary")
                )
        buttons += [Button(f.label, f.route(visit)) for f in table_forms.of_fighter(visit, who)]
    return buttons


def _gm_buttons(visit: Visit, can_start: bool) -> list[Button]:
    view = visit.view
    start = [Button("Start the fight", visit.to("start", view.seq), "success")]
    lost_lesson = bool(view.tutorial and view.outcome and view.outcome.winner != "heroes")
    undo, redo = mark(f"undo{view.undo_step}"), mark(f"redo{view.redo_step}")
    return [
        *start * (can_start or lost_lesson),
        Button("Undo…", visit.to("open", "history", undo), disabled=not view.undo),
        Button("Redo…", visit.to("open", "history", redo), disabled=not view.redo),
    ]


def more(visit: Visit, page: str = "0") -> Screen:
    entries = [form.entry(visit) for form in table_forms.of_table(visit)]
    rows = menu("The table…", entries, int(page), visit.to("more", int(page) + 1))
    buttons = [notes_button(visit), Button("Browser link", visit.to("link"))]
    buttons += [Button("Export", visit.to("campaign"))] if visit.view.gm else []
    people = ", ".join(seat.name for seat in visit.view.seats)
    text = f"You are {bold(visit.view.you.name)}.\nAt the table: {short(people)}"
    return Screen(visit.view.title, text, [*rows, [*buttons, visit.menu_button()]])


def fighter(visit: Visit, who: str, page: str = "0", menu_page: str = "0") -> Screen:
    """A sheet, with all that the seat may do with its fighter."""
    id, at = marked(visit.names, who, str), int(menu_page)
    sheet = visit.session.sheet(id)
    text, turns = text_page(wording.sheet(sheet), int(page), lambda n: visit.to("fighter", who, n))
    actions = [form.entry(visit) for form in filling.forms_at(visit, f"f{who}")]
    rows = menu("Do something…", actions, at, visit.to("fighter", who, page, at + 1))
    if any(each.id == id and each.mine for each in visit.view.characters):
        turns += [Button("Build", visit.to("build", who)), Button("Export", visit.to("file", who))]
    shown = pictures.attached(visit, sheet.picture)
    return Screen(sheet.name, text, [*rows, [*turns, visit.menu_button()]], pictures=shown)


def builder(visit: Visit, who: str, page: str = "0") -> Screen:
    id, at = marked(visit.names, who, str), int(page)
    sheet = visit.session.builder(id).sheet
    steps = [form.entry(visit) for form in filling.forms_at(visit, f"b{who}")]
    rows = menu("Change…", steps, at, visit.to("build", who, at + 1))
    text = fitted(map(short, (*sheet.problems, *sheet.to_do))) or "Nothing is left to choose."
    return Screen(sheet.name, text, [*rows, [Button("Back", visit.to("fighter", who))]])


def character_file(visit: Visit, who: str) -> Screen:
    built = visit.session.builder(marked(visit.names, who, str))
    screen = fighter(visit, who)
    screen.file = (
        f"{fresh_id(built.sheet.name, ())}.toml",
        write_toml(visit.session.packed(built.file)),
    )
    return screen


def campaign_file(visit: Visit) -> Screen:
    screen = more(visit)
    screen.file = "campaign.json", visit.session.export()
    return screen


def stage(visit: Visit, page: str = "0") -> Screen:
    view, at = visit.view, int(page)
    lines = [*wording.stage(view), "", *prose(view.setting.text)]
    if view.scene.to_come:
        lines += ["", bold("To come"), *wording.rows(view.scene.to_come)]
    if view.notes_on_scene:
        lines += ["", bold("Your notes"), _WHERE_TO_TAP, *prose(view.notes_on_scene)]
    for scene in (each.id for each in view.scenes if each.present):
        for person in visit.session.scene(scene).cast:
            lines += ["", bold(person.name), *prose(person.notes)] if person.notes else []
    text, turns = text_page(lines, at, lambda n: visit.to("stage", n))
    shown = () if at else pictures.of_stage(visit)
    return Screen(wording.moment(view), text, [[*turns, visit.menu_button()]], pictures=shown)


def notes(visit: Visit, page: str = "0") -> Screen:
    """All that there is to read besides the log: the latest handout first."""
    view = visit.view
    papers = [(f"📜 {each.title}", each.text) for each in reversed(view.handouts)]
    for note in view.notes:
        papers.append(
            (f"{note.heading} ({note.author}{', private' * (not note.shared)})", note.text)
        )
    papers += [(f"Key item: {each.label}", each.rule) for each in view.key_items]
    papers += [(f"Tattle: {t.name}", "\n".join((t.text, *t.facts))) for t in view.tattle_log]
    lines = (line for title, text in papers for line in ("", bold(title), *prose(text)))
    text, turns = text_page(lines, int(page), lambda n: visit.to("notes", n))
    here = [each for each in view.handouts if bold(f"📜 {each.title}") in text.split("\n")]
    shown = pictures.captioned(visit, ((h.title, h.picture) for h in here[::-1]), large=True)
    rows: list[Row] = [[*turns, visit.menu_button()]]
    return Screen("Handouts and notes", text or "There are none.", rows, pictures=shown)


def browser_link(visit: Visit) -> Screen:
    link, reach = discord_links.browser_link(visit.session)
    text = f"<{link}>\nIt opens your seat, so show it to nobody. {reach}"
    return Screen("Your link", text.strip(), [[visit.menu_button()]])
