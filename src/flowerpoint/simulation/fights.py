"""Turns a fight file, or the name of a bundled example, into a Scenario."""

from collections.abc import Sequence
from pathlib import Path

from flowerpoint.games import examples, open_game, refuse_unknown_names, written_for
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.files import read_file
from flowerpoint.kernel.forms import Values
from flowerpoint.kernel.names import match
from flowerpoint.kernel.packs import Pack
from flowerpoint.simulation.scenario import Scenario


def find_fight(fight: str | Path) -> Doc:
    """A file wins over an example of the same name."""
    path = Path(fight)
    looks_like_file = bool(path.suffix) or len(path.parts) > 1 or isinstance(fight, Path)
    if looks_like_file or (len(str(fight)) < 200 and path.is_file()):
        return read_file(path)
    return examples()[match("fight file or example", str(fight), examples())]


def stage_fight(
    doc: Doc,
    source: str,
    packs: Sequence[Pack] = (),
    options: Values | None = None,
    edition: str = "",
) -> Scenario:
    """`edition` plays the fight under another edition than its own."""
    name, written_in = written_for(doc, source)
    game = open_game(name, written_in, packs, options)
    fight = game.encounters.read(doc, source)
    if edition and edition != written_in:
        game = open_game(name, edition, packs, options)
        fight = game.encounters.upgrade(fight).doc
    state = game.new_state()
    game.encounters.stage(state, fight)
    for hero in game.roster(state):
        if hero.side == "heroes":
            refuse_unknown_names(game, game.get_character(state, hero.id), f"{source}: {hero.name}")
    return Scenario(game.id, game.edition, game.save(state), tuple(packs), dict(options or {}))
