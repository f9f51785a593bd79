"""Allies: enemies' entries that fight on the heroes' side, until the fight ends."""

from flowerpoint.kernel import common_forms
from flowerpoint.kernel.enemy_names import new_names
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.forms import Values
from flowerpoint.smrpg.roster.enemies import wound
from flowerpoint.smrpg.roster.enemy_line import read_lines
from flowerpoint.smrpg.schema.character_file import is_character
from flowerpoint.smrpg.state.battle import Battle
from flowerpoint.smrpg.state.fighters import enlist
from flowerpoint.smrpg.state.model import State


def _add_ally(battle: Battle, state: State, values: Values) -> None:
    for placed in read_lines(battle.rules, values["line"]):
        if is_character(placed.file):
            raise InputError("Write an ally as an enemy. A whole character joins from Party.")
        file = placed.file | {name: values[name] for name in ("look", "picture") if values[name]}
        for name in new_names(file["name"], placed.count, state.on_stage(), hidden=False):
            ally = enlist(battle.rules, state, file, "heroes", name)
            wound(ally, placed)
            battle.say("edit", f"{ally.name} joins the heroes.", ally)


ADD_ALLY = common_forms.add_ally(_add_ally, "Old Finn: HP 12, Power 4")
