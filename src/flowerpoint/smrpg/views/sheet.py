"""A fighter's sheet, with every number explained."""

from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.events import Part
from flowerpoint.kernel.missing import name_in, why_inert
from flowerpoint.kernel.text import counted
from flowerpoint.kernel.views import Card, Gauge, Row, Section, Sheet
from flowerpoint.smrpg.attacks.available import statuses_given
from flowerpoint.smrpg.attacks.use_move import uses_left
from flowerpoint.smrpg.builds.kit import COIN_STATS, Kit
from flowerpoint.smrpg.builds.moves import OTHER_ATTACKS, Move
from flowerpoint.smrpg.builds.profiles import rate
from flowerpoint.smrpg.builds.sums import nonzero, total
from flowerpoint.smrpg.combat.blows import Attack, Defender, blow_of, force_of
from flowerpoint.smrpg.combat.damage import ROLLED_DEFENCES
from flowerpoint.smrpg.roster import problems
from flowerpoint.smrpg.roster.enemy_line import doubts
from flowerpoint.smrpg.roster.progression import PER_LEVEL
from flowerpoint.smrpg.schema.entries import Badge, Enemy, Item
from flowerpoint.smrpg.schema.vocabulary import ABOUT_STATS, STATS
from flowerpoint.smrpg.state.model import Fighter
from flowerpoint.smrpg.views.scene import caption_of, gauges_of, stickers_of


def sheet_of(fighter: Fighter, *, gm: bool = False) -> Sheet:
    build, kit = fighter.build, fighter.build.kit
    exceptions = problems.exceptions(kit) if kit else []
    sections = (
        Section("Exceptions to the rules", tuple(Row("Exception", text) for text in exceptions)),
        Section("Stats", tuple(_stat(fighter, stat) for stat in STATS)),
        Section("In a fight", _fighting(fighter)),
        _statuses(fighter, open_book=True),
        Section("Items", _items(fighter)),
        Section("Gear and badges", _gear(fighter)),
        Section("Abilities, perks and traits", _features(fighter)),
        Section("Worth a look", tuple(Row("As written", rule=d) for d in doubts(build) if gm)),
        Section("About", _about(kit) if kit else _tactics(build.enemy, gm=gm)),
    )
    gauges = gauges_of(fighter)
    figures: Doc = {"stats": build.stats, "hp": build.max_hp, "fp": build.max_fp}
    if kit:
        gauges += (Gauge("SP", kit.character.star_points, PER_LEVEL), Gauge("Coins", kit.coins))
        figures |= {
            "coins": kit.coins,
            "purchase_points": kit.purchase_points,
            "purchase_points_left": kit.points_left,
            "level": build.level,
            "exceptions": exceptions,
        }
    return Sheet(
        name=fighter.name,
        caption=caption_of(fighter),
        look=build.look,
        gauges=gauges,
        sections=tuple(section for section in sections if section.rows),
        cards=tuple(_card(fighter, move) for move in build.moves if move.group != OTHER_ATTACKS),
        problems=tuple(problems.problems(build, kit) if kit else build.unknown),
        allowed=kit is not None and kit.character.allowed,
        to_do=tuple(problems.to_do(kit)) if kit else (),
        figures=figures,
        picture=fighter.picture,
    )


def closed_sheet(fighter: Fighter) -> Sheet:
    """The sheet of an enemy that nobody has Tattled on."""
    statuses = _statuses(fighter, open_book=False)
    sections = (statuses,) if statuses.rows else ()
    return Sheet(
        fighter.name,
        "Tattle to learn more.",
        fighter.build.look,
        sections=sections,
        picture=fighter.picture,
    )


def _card(fighter: Fighter, move: Move) -> Card:
    cost = fighter.profile.cost(move)
    rows = []
    if move.reach:
        force = force_of(Attack(fighter.profile, move))
        soak = "" if move.entry.piercing else " − Toughness"
        rows.append(Row("Dice", str(force.pool.dice), parts=force.dice_parts))
        parts = () if force.value_parts == force.dice_parts else force.value_parts
        rows.append(Row("Damage", f"{force.value}{soak}", parts=parts))
    if given := statuses_given(fighter, move):
        rows.append(Row("Status", f"{given}, a turn for each net hit" if move.reach else given))
    if move.daily:
        uses = f"{max(0, uses_left(fighter, move))} of {fighter.build.stats[move.daily]}"
        rows.append(Row("Uses left today", uses))
    sections = (Section("", tuple(rows)),) if rows else ()
    return Card(move.name, f"{cost} FP" if cost else "Free", (move.entry.summary,), sections)


def _stat(fighter: Fighter, stat: str) -> Row:
    build, rating = fighter.build, rate(fighter.profile, stat)
    own = nonzero(build.stat_parts[stat])
    sheet, *changes = rating.value_parts
    parts = (*own, *changes) if total(own) == sheet.amount else rating.value_parts
    rule = ABOUT_STATS[stat]
    if rating.dice != rating.value:
        rule += f" Bonuses are capped, so it rolls {rating.dice}."
    return Row(stat.title(), str(rating.value), rule, _sum(parts), "roll", {"stat": stat})


def _sum(parts: tuple[Part, ...]) -> tuple[Part, ...]:
    """The parts of a sum, or none where a single term would only repeat its total."""
    return parts if len(parts) > 1 else ()


def _fighting(fighter: Fighter) -> tuple[Row, ...]:
    build, profile = fighter.build, fighter.profile
    rows = [
        Row("Maximum HP", str(build.max_hp), parts=build.hp_parts),
        Row("Maximum FP", str(build.max_fp), parts=build.fp_parts),
    ]
    # Defence dice are the same against any melee attack, so a bare one stands in.
    melee = Attack(profile, Move("", "", build.attacks[0].entry, "melee", "power"))
    for defence in ROLLED_DEFENCES:
        blow = blow_of(melee, Defender(profile, fighter.stance), defence)
        dice = counted(blow.defend.dice, "die", "dice")
        rows.append(Row(defence.title(), dice, parts=blow.defend_parts))
    base = rate(profile, "toughness", base=True)
    rule = "What soaks damage after a failed counter: no gear, badges or perks."
    rows.append(Row("Base Toughness", str(base.value), rule, base.value_parts))
    if fighter.initiative is not None:
        rows.append(Row("Initiative", str(fighter.initiative)))
    return tuple(rows)


def _statuses(fighter: Fighter, *, open_book: bool) -> Section:
    rows = (
        Row(sticker.name, counted(sticker.turns, "turn") if sticker.turns else "", sticker.rule)
        for sticker in stickers_of(fighter, open_book=open_book)
    )
    return Section("Statuses", tuple(rows))


def _features(fighter: Fighter) -> tuple[Row, ...]:
    features = [entry for entry in fighter.build.features if not isinstance(entry, Enemy)]
    rows = [Row(entry.name, entry.noun.title(), entry.summary) for entry in features]
    if enemy := fighter.build.enemy:
        rows += effect_rows(enemy)
    return tuple(rows)


def effect_rows(enemy: Enemy) -> list[Row]:
    """An enemy's own immunities, weaknesses and the like, which have no entry to name them."""
    rows = []
    for effect in enemy.effects:
        for name, value in effect.model_dump(exclude_defaults=True).items():
            if isinstance(value, dict):
                value = [f"{what} {amount}" for what, amount in value.items()]
            words = ", ".join(value) if isinstance(value, list | tuple) else str(value)
            rows.append(Row(name.replace("_", " ").capitalize(), words))
    return rows


def _gear(fighter: Fighter) -> tuple[Row, ...]:
    build, kit = fighter.build, fighter.build.kit
    in_use = [(build.held, "in hand"), (build.worn, "worn"), *((t, "tool") for t in build.tools)]
    rows = [Row(piece.name, how, piece.summary) for piece, how in in_use if piece]
    spare = list(kit.gear) if kit else []
    for piece, _ in in_use:
        if piece in spare:
            spare.remove(piece)
    rows += [Row(piece.name, "carried", piece.summary) for piece in spare]
    for badge in build.shelf.each(Badge, kit.badge_names, "badges") if kit else build.badges:
        how = "over budget" if badge in build.badges else "carried"
        how = "worn" if badge in build.working_badges else how
        rows.append(Row(badge.name, f"{badge.bp} BP, {how}", badge.summary))
    if kit and kit.badge_names:
        parts = tuple(Part(badge.name, badge.bp) for badge in build.working_badges)
        used = f"{total(parts)} of {build.stats['coolness']}"
        rows.append(Row("Badge Points", used, "As many as your Coolness, before gear.", parts))
    return tuple(rows)


def _items(fighter: Fighter) -> tuple[Row, ...]:
    rows, action = [], "use-item" if fighter.initiative is None else ""
    for id, count in fighter.bag.items():
        if move := fighter.build.item(id):
            rows.append(
                Row(move.name, f"×{count}", move.entry.summary, (), action, {"move": move.id})
            )
        else:
            library = fighter.build.rules.library
            rows.append(Row(name_in(library, Item, id), f"×{count}", why_inert(library, Item, id)))
    return (*rows, *(Row("Egg", held or "empty") for held in fighter.eggs))


def _about(kit: Kit) -> tuple[Row, ...]:
    character = kit.character
    coins = tuple(Part(stat.title(), max(1, kit.starting_stats[stat])) for stat in COIN_STATS)
    spent = f"{kit.purchase_points - kit.points_left} of {kit.purchase_points} spent"
    rows = (
        Row("Concept", character.concept),
        Row("Hometown", character.hometown),
        Row("Starting coins", str(kit.starting_coins), parts=coins),
        Row("Purchase Points", spent, "A third of the starting coins, rounded.", kit.purchases),
        Row("Notes", character.notes),
    )
    return tuple(row for row in rows if row.value)


def _tactics(enemy: Enemy | None, *, gm: bool) -> tuple[Row, ...]:
    rows = [Row("Species", enemy.summary), Row("Tactics", enemy.tactics)] if enemy else []
    rows += [Row("Notes", enemy.notes)] if enemy and gm else []
    return tuple(row for row in rows if row.value)
