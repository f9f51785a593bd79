"""What a client shows the GM of a scene that is being written."""

from flowerpoint.kernel.forms import Field
from flowerpoint.session.seat import SeatSession
from flowerpoint.table import bestiary
from flowerpoint.table.arrivals import alike
from flowerpoint.table.story import forms, papers
from flowerpoint.table.views import Arrival


def about_form(session: SeatSession) -> list[Field]:
    """The field for the `about` of `configure`."""
    return [forms.about_field(session.adventure().about)]


def scene_form(session: SeatSession, scene: str) -> list[Field]:
    """The fields of `write-scene`. With no scene, those of a new one."""
    return forms.scene_fields(session.scene(scene) if scene else forms.BLANK_SCENE)


def person_form(session: SeatSession, scene: str, person: str) -> list[Field]:
    """The fields of `write-person`. With no person, those of a new one."""
    written = session.scene(scene)
    return forms.person_fields(written.person(person) if person else forms.BLANK_PERSON)


def handout_form(session: SeatSession, scene: str, handout: str) -> list[Field]:
    """The fields of `write-handout`. With no handout, those of a new one."""
    written = session.scene(scene)
    return papers.handout_fields(papers.find(written, handout) if handout else papers.BLANK_HANDOUT)


def enemy_form(session: SeatSession, enemy: str) -> list[Field]:
    """The fields of `edit-enemy`."""
    session.require_gm()
    return [*bestiary.form_of(session.game, enemy)[1]]


def kept_enemies(session: SeatSession) -> list[Arrival]:
    """One of each enemy in the campaign's bestiary."""
    session.require_gm()
    return [Arrival((sheet.name,), sheet, False) for sheet in bestiary.sheets(session.game)]


def later_enemies(session: SeatSession, scene: str) -> list[Arrival]:
    """One of each enemy that a scene's waves and forms bring."""
    fight = session.scene(scene).fight
    sheets = bestiary.sheets_to_come(session.game, fight) if fight else ()
    return [Arrival((sheet.name,), sheet, False) for sheet in sheets]


def lineup(session: SeatSession, scene: str) -> list[Arrival]:
    """The enemies of a scene's fight."""
    rehearsal = session.backstage(scene)
    figures = (figure for group in rehearsal.view().scene.groups for figure in group.figures)
    return alike([(rehearsal.sheet(figure.id), figure.hidden) for figure in figures])
