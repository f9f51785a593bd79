"""What a player does with their own hero between fights: use, equip and level up."""

from collections.abc import Iterator, Sequence
from functools import partial

from flowerpoint.kernel.decisions import Pick
from flowerpoint.kernel.errors import RefusedError
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.game import Action
from flowerpoint.kernel.text import listed
from flowerpoint.smrpg.actions.desk import Desk, fighter_options, one_of
from flowerpoint.smrpg.battle import Battle
from flowerpoint.smrpg.characters.designs import STAT_OPTIONS
from flowerpoint.smrpg.characters.file import read_character
from flowerpoint.smrpg.characters.kit import Kit
from flowerpoint.smrpg.characters.legality import perks_owed
from flowerpoint.smrpg.characters.progression import PER_LEVEL, grown_stats, levelled
from flowerpoint.smrpg.combat import harm
from flowerpoint.smrpg.combat.deeds import moves_of, own_fields, use, why_not
from flowerpoint.smrpg.combat.swallowing import break_egg, cannot_lay, lay_egg
from flowerpoint.smrpg.combat.targets import aims_of
from flowerpoint.smrpg.combat.turn import move_option
from flowerpoint.smrpg.entries import Perk
from flowerpoint.smrpg.fighters.equipment import equip, equip_fields
from flowerpoint.smrpg.fighters.moves import Move
from flowerpoint.smrpg.fighters.roster import refile
from flowerpoint.smrpg.state import Fighter
from flowerpoint.smrpg.vocabulary import STATS

_CHARGE = Field("fp", "FP charged", "number", 0, "Free outside a fight.", low=0, gm_only=True)


def personal_actions(desk: Desk, fighter: Fighter) -> Iterator[Action]:
    action = partial(desk.action, unavailable=desk.unless_fighting())
    moves = moves_of(fighter)
    if desk.state.fight is None:
        yield from _using(desk, fighter, "use-item", "Use an item", [m for m in moves if m.item])
        specials = [move for move in moves if move.group == "Specials" and not move.qualifiers]
        yield from _using(desk, fighter, "use-special", "Use a special", specials)
    if fields := equip_fields(fighter.build):
        yield action(
            "equip", "Equip", lambda battle, values: equip(battle, fighter, values), fields
        )
    if fighter.mouth:
        full = desk.unless_fighting() or cannot_lay(fighter)
        yield action("spit", "Spit it out", lambda battle, _: harm.spit(battle, fighter))
        yield action(
            "lay", "Lay an egg", lambda battle, _: lay_egg(battle, fighter), unavailable=full
        )
    if fighter.eggs:
        eggs = [Option(str(n), held or "An empty egg") for n, held in enumerate(fighter.eggs)]
        yield action(
            "break-egg",
            "Break an egg open",
            lambda battle, values: break_egg(battle, fighter, int(values["egg"])),
            [one_of("egg", "Egg", eggs)],
        )
    if fighter.faded:
        yield action("reappear", "Reappear", lambda battle, _: harm.reappear(battle, fighter))
    if kit := fighter.build.kit:
        short = PER_LEVEL - kit.character.star_points
        reason = f"It takes {short} more Star Points." if short > 0 else desk.unless_fighting()
        hint = "Roll for each stat, then place one free point."
        yield action(
            "level-up", "Level up", partial(_level_up, fighter, kit), hint=hint, unavailable=reason
        )


def _using(
    desk: Desk, fighter: Fighter, id: str, label: str, moves: Sequence[Move]
) -> Iterator[Action]:
    if not moves:
        return
    profile = fighter.profile
    options = [move_option(fighter, move, 0, why_not(fighter, profile, move, 0)) for move in moves]
    hint = "Leave it blank for yourself, or for the scenery."
    fields = [
        one_of("move", "Which", options),
        Field("target", "On", "choice", "", hint, fighter_options(desk.in_sight())),
        *(field for move in moves for field in own_fields(desk.state, fighter, move)),
        _CHARGE,
    ]
    unique = {field.id: field for field in fields}.values()
    run = partial(_use, fighter, {move.id: move for move in moves})
    yield desk.action(id, label, run, unique, unavailable="" if fighter.hp else "KO'd.")


def _use(fighter: Fighter, moves: dict[str, Move], battle: Battle, values: Values) -> None:
    move, cost = moves[values["move"]], values["fp"]
    if reason := why_not(fighter, fighter.profile, move, cost):
        raise RefusedError(f"{move.name}: {reason}")
    wanted = battle.state.fighters.get(values["target"], None if move.hostile else fighter)
    aims = list(aims_of(battle.state, fighter, move).values())
    if move.deed.target in ("self", "party", "all-foes"):
        targets = aims[0] if aims else None
    else:
        targets = next((group for group in aims if wanted in group), None)
    if targets is None and (wanted or not move.reach):
        whom = wanted.name if wanted else "nobody"
        raise RefusedError(f"{move.name} cannot be used on {whom}. Nothing was spent.")
    use(battle, fighter, move, targets or (), cost, values)


def _level_up(fighter: Fighter, kit: Kit, battle: Battle, values: Values) -> None:
    """Roll first, and then pick (PR-2)."""
    play = battle.play
    faces = play.roll(fighter.id, f"Level up ({listed([s.title() for s in STATS])})", len(STATS))
    grown = grown_stats(faces)
    rolled = f"+1 {listed([stat.title() for stat in grown])}" if grown else "no stat grows"
    battle.say("roll", f"{fighter.name} rolls to level up: {rolled}.", fighter, faces=tuple(faces))
    stats = fighter.build.stats
    options = [Option(o.id, o.label, f"Now {stats[o.id] + (o.id in grown)}.") for o in STAT_OPTIONS]
    prompt = f"Level {fighter.build.level + 1}: {rolled}. Where does the free point go?"
    free = play.ask(
        Pick(fighter.id, "level-up", prompt, options, fighter.build.attacks[0].stat)
    ).option
    file = levelled(fighter.file, [*grown, free])
    file["star_points"] = kit.character.star_points - PER_LEVEL
    if perks_owed(Kit(battle.rules, read_character(file))) > 0:
        perks = [
            Option(p.name, p.name, p.summary)
            for p in kit.shelf.all(Perk)
            if p not in fighter.build.features
        ]
        later = Option("later", "Later", "Choose or write one in the builder.")
        perk = play.ask(
            Pick(fighter.id, "perk", "Choose a new perk.", [*perks, later], later.id)
        ).option
        file["earned_perks"] = [*kit.character.earned_perks, *([] if perk == later.id else [perk])]
    refile(fighter, file, grow=True)
    text = f"{fighter.name} reaches level {fighter.build.level}, and chooses +1 {free.title()}."
    battle.say("level", text, fighter, fighter, shout="Level up!")
