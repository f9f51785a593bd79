"""Changing what is held, worn and pinned on (EQ-1, BD-1)."""

from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.text import listed
from flowerpoint.smrpg.builds.fighter_build import FighterBuild
from flowerpoint.smrpg.schema.character_file import with_belongings
from flowerpoint.smrpg.schema.entries import Badge
from flowerpoint.smrpg.state.battle import Battle
from flowerpoint.smrpg.state.fighters import refile
from flowerpoint.smrpg.state.model import Fighter

_NOTHING = "nothing"


def equip_fields(build: FighterBuild) -> tuple[Field, ...]:
    kit, fields = build.kit, []
    if kit is None:
        return ()
    slots = (("held", "In hand", "held", build.held), ("worn", "Worn", "body", build.worn))
    for id, label, slot, current in slots:
        pieces = {piece.name: piece for piece in kit.gear if piece.gear.slot == slot}
        options = [
            Option(
                name, name, piece.summary, unavailable="" if kit.fits(piece) else "It does not fit."
            )
            for name, piece in pieces.items()
        ]
        if options:
            default = current.name if current else _NOTHING
            fields.append(
                Field(id, label, "choice", default, "", [*options, Option(_NOTHING, "Nothing")])
            )
    owned = {badge.name: badge for badge in kit.shelf.each(Badge, kit.badge_names, "badges")}
    if owned:
        options = [
            Option(name, name, badge.summary, f"{badge.bp} BP") for name, badge in owned.items()
        ]
        hint = f"Up to {build.stats['coolness']} BP. A badge past that does nothing."
        fields.append(
            Field("badges", "Badges", "many", [b.name for b in build.badges], hint, options)
        )
    return tuple(fields)


def equipment_changes(build: FighterBuild, values: Values) -> dict[str, object]:
    """The fields of the character file that `values` change."""
    changes: dict[str, object] = {}
    for field in equip_fields(build):
        value = values.get(field.id, field.default)
        if value != field.default:
            changes[field.id] = "" if value == _NOTHING else value
    if "badges" in changes and build.kit:
        # A badge whose pack is switched off stays where it was.
        lost = [name for name in build.kit.character.badges if not build.shelf.find(Badge, name)]
        changes["badges"] = [*values["badges"], *lost]
    return changes


def equip(battle: Battle, fighter: Fighter, values: Values) -> None:
    kit, changes = fighter.build.kit, equipment_changes(fighter.build, values)
    file = fighter.file | changes
    if kit and "badges" in changes and kit.badge_names != kit.character.belongings.badges:
        # One that the file lists only as worn would be lost on coming off.
        file = with_belongings(file, badges=list(kit.badge_names))
    refile(fighter, file)
    build = fighter.build
    things = [piece.name for piece in (build.held, build.worn) if piece]
    things += [badge.name for badge in build.working_badges]
    idle = [badge.name for badge in build.badges if badge not in build.working_badges]
    text = f"{fighter.name} now has on {listed(things) or 'nothing'}."
    battle.say("action", text + (f" Over the BP budget: {listed(idle)}." if idle else ""), fighter)
