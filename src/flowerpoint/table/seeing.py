"""Builds each of the `views` for one seat, out of only what that seat may see."""

import logging
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

from flowerpoint.games import GAMES, written_for
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.game import Action
from flowerpoint.kernel.text import excerpt
from flowerpoint.kernel.views import Scene, Sheet, Viewer
from flowerpoint.table import views
from flowerpoint.table.errors import ForbiddenError, describe_fault
from flowerpoint.table.model import ENEMIES, GM_SEAT, Seat, fight_title
from flowerpoint.table.screening import screened_decision, screened_fields, screened_options
from flowerpoint.table.sitting import Sitting

_log = logging.getLogger(__name__)


def require_seated(seat: Seat) -> None:
    if seat.role == "guest":
        raise ForbiddenError("Join the table first.")


def require_gm(seat: Seat) -> None:
    if seat.role != "gm":
        raise ForbiddenError("Only the GM can see that.")


def view(sitting: Sitting, seat: Seat) -> views.TableView:
    """Always succeeds, so that a bug in a game's view leaves the GM the way back."""
    require_seated(seat)
    table, game, state, cast = sitting.table, sitting.game, sitting.state, sitting.cast
    gm = seat.role == "gm"
    fighting = game.fighting(state)
    fault = sitting.fault
    try:
        scene = _scene(sitting, seat)
        characters = _characters(sitting, seat)
        warnings = tuple(game.encounters.warnings(state)) if gm and not fighting else ()
    except Exception as error:
        _log.exception("A view failed.")
        scene, characters, warnings, fault = Scene(()), (), (), describe_fault(error)
    controlled = [who for who in (ENEMIES, *cast.members) if cast.plays(seat, who)]
    fights = table.world.fights.items() if gm else ()
    outcome = game.outcome(state)
    return views.TableView(
        seq=table.seq,
        title=table.title,
        game=table.game,
        game_name=GAMES[table.game].name,
        edition=table.world.edition,
        tutorial=table.tutorial,
        you=_seat(seat),
        seats=tuple(_seat(s) for s in table.seats.values() if s.role in ("gm", "player")),
        scene=scene,
        fighting=fighting,
        outcome=views.OutcomeView(*outcome) if outcome else None,
        questions=_questions(sitting, seat),
        waiting=_waiting(sitting, seat),
        tasks=tuple(
            views.TaskView(t.id, t.label) for t in table.world.tasks if gm or t.seat == seat.id
        ),
        characters=characters,
        controls={who: cast.control(who) for who in controlled},
        orders=tuple(views.OrderView(o.id, o.label, o.purposes) for o in game.orders),
        bot_styles=dict(game.bot_styles),
        notes=tuple(n for n in table.notes.values() if gm or n.shared or n.seat == seat.id),
        packs=tuple(
            views.PackView(id, p.name, p.file.get("about", ""), p.on)
            for id, p in table.world.packs.items()
        ),
        fault=fault,
        fights=tuple(views.FightView(id, fight_title(f), f.get("about", "")) for id, f in fights),
        warnings=warnings,
        undo=table.world.cause if gm and table.past else "",
        redo=table.future[-1].cause if gm and table.future else "",
    )


def actions(sitting: Sitting, seat: Seat, fighter: str) -> Sequence[Action]:
    """What a seat may do with a fighter, or with none the scene."""
    require_seated(seat)
    if fighter in sitting.table.wings or seat.role == "tv":
        return []
    if fighter:
        _require_visible(sitting, seat, fighter)
    offered = sitting.game.actions(sitting.state, sitting.cast.viewer(seat), fighter)
    return offered if seat.role == "gm" else screened_options(offered, sitting.cast.unseen(seat))


def sheet(sitting: Sitting, seat: Seat, who: str) -> Sheet:
    require_seated(seat)
    if who in sitting.table.wings:
        return _full_sheet(sitting, who)
    _require_visible(sitting, seat, who)
    return sitting.game.sheet(sitting.state, sitting.cast.viewer(seat), who)


def character(sitting: Sitting, seat: Seat, who: str) -> views.CharacterView:
    require_seated(seat)
    if who not in _character_ids(sitting, seat):
        raise InputError(f"There is no character {excerpt(who)} at this table.")
    return _character(sitting, seat, who)


def builder(sitting: Sitting, seat: Seat, who: str) -> views.Builder:
    """Only for a seat that may change the character, so handlers use it as their check."""
    found = character(sitting, seat, who)
    if not found.mine:
        raise ForbiddenError(f"You do not play {found.name}.")
    wings = sitting.table.wings
    file = sitting.game.get_character(sitting.state, who) if found.in_party else wings[who]
    characters = sitting.game_of(file).characters
    steps = tuple(characters.steps(file))
    if seat.role != "gm":
        steps = tuple(
            replace(
                step,
                fields=screened_fields(step.fields, ()),
                buttons=tuple(screened_options(step.buttons, ())),
            )
            for step in steps
        )
    return views.Builder(file, characters.sheet(file), steps, found.in_party)


def rules(sitting: Sitting, seat: Seat) -> views.Rules:
    require_seated(seat)
    info, world = GAMES[sitting.table.game], sitting.table.world
    return views.Rules(
        tuple(replace(f, default=world.options.get(f.id, f.default)) for f in info.options),
        tuple(info.rulings),
        info.editions[info.editions.index(world.edition) + 1 :],
    )


def fight_file(sitting: Sitting, seat: Seat, fight: str) -> Doc:
    """The party against the enemies on the stage, or against those of a prepared fight."""
    require_gm(seat)
    game, state = sitting.game, sitting.state
    if fight:
        file = deepcopy(sitting.prepared(fight))
    else:
        file = game.encounters.capture(state, game.view(state, Viewer(gm=True)).title)
    heroes = [game.get_character(state, hero.id) for hero in sitting.cast.heroes]
    return file | {"heroes": heroes} if heroes else file


def _seat(seat: Seat) -> views.SeatView:
    return views.SeatView(seat.id, seat.name, seat.role)


def _scene(sitting: Sitting, seat: Seat) -> Scene:
    """A hero in plain sight looks the same to everybody, so most players share one scene."""
    viewer, members = sitting.cast.viewer(seat), sitting.cast.members
    if not any(members[who].hidden or members[who].side != "heroes" for who in viewer.fighters):
        viewer = Viewer(gm=viewer.gm)
    if viewer not in sitting.scenes:
        sitting.scenes[viewer] = sitting.game.view(sitting.state, viewer)
    return sitting.scenes[viewer]


def _require_visible(sitting: Sitting, seat: Seat, who: str) -> None:
    """A hidden fighter gets the same answer as one that does not exist."""
    if who not in sitting.cast.members or who in sitting.cast.unseen(seat):
        raise InputError("There is no such fighter at this table.")


def _questions(sitting: Sitting, seat: Seat) -> tuple[views.QuestionView, ...]:
    cast, gm = sitting.cast, seat.role == "gm"
    questions = [
        views.QuestionView(
            id,
            decision.kind,
            cast.name(decision.who),
            decision if gm else screened_decision(decision, cast.unseen(seat)),
            mine=not gm or cast.player(decision.who) is None,
            task=task,
        )
        for id, task, _, decision in sitting.questions
        if cast.plays(seat, decision.who)
    ]
    return tuple(sorted(questions, key=lambda question: (not question.mine, not question.task)))


def _waiting(sitting: Sitting, seat: Seat) -> tuple[views.Waiting, ...]:
    cast, gm = sitting.cast, sitting.table.seats[GM_SEAT]
    seen = cast.members.keys() - cast.unseen(seat)
    waiting = []
    for who in (asked.decision.who for asked in sitting.questions):
        player = (cast.player(who) or gm).name
        if who in seen:
            waiting.append(views.Waiting(player, who, cast.name(who)))
        else:
            waiting.append(views.Waiting(player))
    # Beside a named fighter of the same player, a nameless entry would betray a hidden one.
    busy = {each.player for each in waiting if each.fighter}
    return tuple(dict.fromkeys(w for w in waiting if w.fighter or w.player not in busy))


def _character_ids(sitting: Sitting, seat: Seat) -> list[str]:
    unseen = sitting.cast.unseen(seat)
    party = [hero.id for hero in sitting.cast.heroes if hero.id not in unseen]
    return [*party, *sitting.table.wings]


def _characters(sitting: Sitting, seat: Seat) -> tuple[views.CharacterView, ...]:
    return tuple(_character(sitting, seat, who) for who in _character_ids(sitting, seat))


def _character(sitting: Sitting, seat: Seat, who: str) -> views.CharacterView:
    cast, file = sitting.cast, sitting.table.wings.get(who)
    player, mine = cast.player(who), cast.plays(seat, who)
    full = _full_sheet(sitting, who)
    edition = written_for(file, full.name)[1] if file else sitting.game.edition
    return views.CharacterView(
        id=who,
        name=full.name if file else cast.name(who),
        in_party=file is None,
        seat=player.id if player else "",
        player=player.name if player else "",
        mine=mine,
        caption=full.caption,
        look=full.look,
        problems=full.problems if mine and not full.allowed else (),
        to_do=full.to_do if mine else (),
        edition="" if edition == sitting.game.edition else edition,
    )


def _full_sheet(sitting: Sitting, who: str) -> Sheet:
    if who not in sitting.sheets:
        file = sitting.table.wings.get(who) or sitting.game.get_character(sitting.state, who)
        sitting.sheets[who] = sitting.game_of(file).characters.sheet(file)
    return sitting.sheets[who]
