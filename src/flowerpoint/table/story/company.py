"""Whom the GM can put on stage, speak as, and turn to next."""

from flowerpoint.table.loaded_table import LoadedTable
from flowerpoint.table.model import World
from flowerpoint.table.story.model import Bystander, Person, bystander, person_id


def cast(world: World) -> tuple[Person, ...]:
    """The present scene's cast, as it now stands backstage."""
    return world.scenes[world.present].cast if world.present in world.scenes else ()


def people(world: World) -> list[Bystander]:
    """The present scene's cast, and whoever else stands on stage."""
    everybody = (*map(bystander, cast(world)), *world.setting.people)
    return list({person.id: person for person in everybody}.values())


def speakers(loaded: LoadedTable) -> dict[str, str]:
    """Whom the GM can speak as, each name by its id: people, allies, and enemies in sight."""
    heroes = loaded.ownership.heroes
    members = (m for m in loaded.ownership.members.values() if not (m.hidden or m in heroes))
    fighters = {member.id: member.name for member in members}
    return {p.id: p.name for p in people(loaded.table.world) if not _part(p, fighters)} | fighters


def speaker(loaded: LoadedTable, name: str) -> str:
    """The id of whoever says the lines of that name or id, which may be a newcomer's."""
    known = speakers(loaded)
    if name in known:
        return name
    namesakes = (id for id, each in known.items() if person_id(each) == person_id(name))
    person = Bystander(person_id(name), name)
    return next(namesakes, "") or _part(person, known) or person.id


def _part(person: Bystander, fighters: dict[str, str]) -> str:
    """The fighter as whom a person is on stage, if any."""
    return next((id for id, name in fighters.items() if person.is_fighting_as(id, name)), "")


def next_scene(world: World) -> str:
    """The id of the scene after the present one, or of the first. Empty after the last."""
    ids, last = list(world.scenes), world.present or world.passed
    later = ids[ids.index(last) + 1 :] if last in ids else ids
    return next(iter(later), "")
