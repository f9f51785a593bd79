"""The pages of the character builder, in the rulebook's order (CG-1)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from flowerpoint.kernel import limits
from flowerpoint.kernel.forms import Field, Option, look_field, picture_field
from flowerpoint.kernel.game import BuildStep
from flowerpoint.kernel.names import slug
from flowerpoint.kernel.packs import Entry
from flowerpoint.kernel.private_notes import notes_field
from flowerpoint.kernel.views import Gauge, Row
from flowerpoint.smrpg.builder.dice import favor_stats
from flowerpoint.smrpg.builds.fighter_build import FighterBuild
from flowerpoint.smrpg.builds.kit import FREE_PERKS, Kit
from flowerpoint.smrpg.roster.equipment import equip_fields
from flowerpoint.smrpg.roster.fields import DESIGNS, GADGET, STAT_OPTIONS, entry_options
from flowerpoint.smrpg.roster.problems import HIGHEST, POINTS, perks_owed
from flowerpoint.smrpg.schema import entries
from flowerpoint.smrpg.schema.character_file import CIVILIAN
from flowerpoint.smrpg.schema.vocabulary import ABOUT_STATS, STATS

_STEPPER_TOP = 9
"""Past the limit of 7, which a table may apply only after a race has lowered the stat."""
_WEAPONS = {"melee": "Melee weapons", "ranged": "Ranged weapons", "magic": "Magic foci"}


def steps_of(build: FighterBuild, kit: Kit) -> list[BuildStep]:
    steps = [_concept, _race, _stats, _features, _hometown, _perks, _purchases, _specials]
    return [step(build, kit) for step in steps]


_CONCEPT = "Optional: who are they, in short? Everybody at the table can read this."


def _concept(build: FighterBuild, kit: Kit) -> BuildStep:
    character = kit.character
    fields = (
        Field("name", "Name", "text", character.name, high=limits.NAME),
        look_field(character.look, build.usual_look),
        picture_field(character.picture),
        Field("concept", "Concept", "text", character.concept, _CONCEPT),
        notes_field(character.notes),
    )
    named = bool(character.name)
    return BuildStep("concept", "Concept", "Who is this hero?", fields=fields, done=named)


def _race(build: FighterBuild, kit: Kit) -> BuildStep:
    races = kit.shelf.rules.library.homebrew_first(kit.shelf.all(entries.Race))
    options = [Option(slug(r.name), r.name, summary, look=r.look) for r, summary in races]
    chosen = _spelt(kit, entries.Race, [kit.character.race])
    default = slug(chosen[0]) if chosen else ""
    field = Field("race", "Race", "choice", default, options=_keeping(options, chosen))
    own = _design(kit, "races", "Make up a race", "Agree its changes with the GM.")
    return BuildStep("race", "Race", fields=(field,), buttons=(own,), done=bool(chosen))


def _stats(build: FighterBuild, kit: Kit) -> BuildStep:
    character = kit.character
    methods = [
        Option("point-buy", "Point buy", f"{POINTS} points in all, 1 to {HIGHEST} in each stat."),
        Option("rolled", "Rolled", "d6+1 for each, in order. Roll here, or type in real dice."),
    ]
    methods += [Option("free", "Set by the GM")] if character.method == "free" else []
    fields = [Field("method", "Method", "choice", character.method, "", methods, required=True)]
    fields += [_stat_field(kit, stat) for stat in STATS]
    buttons = [Option("roll-stats", "Roll all six", "d6+1 for each.")]
    buttons += [
        Option(f"favor:{stat}", f"Bowser's Favor: reroll {stat.title()}", "Once, and it stands.")
        for stat in favor_stats(character.as_doc())
    ]
    left = POINTS - sum(character.chosen.values())
    bought = character.method == "point-buy"
    rows = (
        Row("HP", str(build.max_hp), parts=build.hp_parts),
        Row("FP", str(build.max_fp), parts=build.fp_parts),
        Row("Coins", str(kit.starting_coins), "Heart + Power + Smarts + Coolness."),
        Row("Purchase Points", str(kit.purchase_points), "A third of the coins, rounded."),
    )
    budgets = (Gauge("Stat points", left, POINTS - CIVILIAN * len(STATS)),) if bought else ()
    about = "You attack with one of Power, Speed, Smarts or Coolness, so make one of them high."
    done = left == 0 or not bought
    return BuildStep(
        "stats", "Stats", about, budgets, tuple(fields), tuple(buttons), rows, done=done
    )


def _stat_field(kit: Kit, stat: str) -> Field:
    """A stat's field. Its bounds stretch to hold an illegal value, so that saving keeps it."""
    chosen, final = kit.character.chosen[stat], kit.starting_stats[stat]
    racial = f"{final} as a {kit.race.name}. " if kit.race and final != chosen else ""
    hint, low, high = racial + ABOUT_STATS[stat], min(1, chosen), max(_STEPPER_TOP, chosen)
    return Field(stat, stat.title(), "number", chosen, hint, low=low, high=high)


def _features(build: FighterBuild, kit: Kit) -> BuildStep:
    character, race = kit.character, kit.race
    fields, buttons = [], []
    if race and race.free_point:
        chosen = character.bonus_stat or ""
        fields.append(Field("bonus_stat", "Free point", "choice", chosen, options=STAT_OPTIONS))
    if race and race.choose:
        options = _options(kit.shelf.each(entries.Ability, race.choose, "race"))
        taken = map(slug, _spelt(kit, entries.Ability, [character.ability]))
        ability = next((id for id in taken if any(o.id == id for o in options)), "")
        fields.append(Field("ability", "Ability", "choice", ability, options=options))
    rows = [Row(ability.name, rule=ability.summary) for ability in kit.abilities]
    rows += [Row(piece.name, rule=piece.summary) for piece in kit.free_gear]
    if kit.has_gadget:
        form = GADGET.form(kit.shelf.rules.library)
        buttons.append(Option("gadget", "Design the Gadget", "The GM approves it.", fields=form))
    done = bool(race) and all(f.default for f in fields) and bool(character.gadget or not buttons)
    about = f"What comes with being a {race.name}." if race else "Choose a race first."
    return BuildStep(
        "features", "Racial features", about,
        fields=tuple(fields), buttons=tuple(buttons), rows=tuple(rows), done=done,
    )  # fmt: skip


def _hometown(build: FighterBuild, kit: Kit) -> BuildStep:
    town = kit.shelf.find(entries.Hometown, kit.character.hometown)
    options = [
        Option(slug(t.name), t.name, group=t.summary) for t in kit.shelf.all(entries.Hometown)
    ]
    own = "" if town else kit.character.hometown
    fields = (
        Field("hometown", "Hometown", "choice", slug(town.name) if town else "", options=options),
        Field("own-hometown", "Or your own", "text", own, high=limits.NAME),
    )
    roll = Option("roll-hometown", "Roll for it", "Two dice: a row and a column.")
    about = "It has no effect on the rules."
    return BuildStep("hometown", "Hometown", about, (), fields, (roll,), done=bool(town or own))


def _perks(build: FighterBuild, kit: Kit) -> BuildStep:
    character, perks = kit.character, kit.shelf.all(entries.Perk)
    fields = [_many("perks", "Perks", _options(perks), _spelt(kit, entries.Perk, character.perks))]
    if perks_owed(kit) > 0 or character.earned_perks:
        earned = _spelt(kit, entries.Perk, character.earned_perks)
        fields.append(_many("earned_perks", "Earned in play", _options(perks), earned))
    left = max(0, FREE_PERKS - len(character.perks))
    budgets = (Gauge("Perks", left, FREE_PERKS), _points(kit))
    own = _design(kit, "perks", "Write your own perk", "The GM has the last word.")
    about = "Two are free, and each further one costs 1 PP. You tick a perk when it applies."
    return BuildStep("perks", "Perks", about, budgets, tuple(fields), (own,), done=not left)


def _purchases(build: FighterBuild, kit: Kit) -> BuildStep:
    character, shelf = kit.character, kit.shelf
    on_sale = [g for g in shelf.all(entries.Gear) if g.pp is not None and kit.is_one_of(g.races)]
    gear = [Option(slug(g.name), g.name, g.summary, f"{g.pp} PP", _gear_group(g)) for g in on_sale]
    bought = [next((p.name for p in shelf.pieces((name,))), name) for name in character.gear]
    basics = _options(item for item in shelf.all(entries.Item) if item.basic)
    items: Counter[str] = Counter()
    for name, count in character.items.items():
        items.update(dict.fromkeys(_spelt(kit, entries.Item, [name]), count))
    traits = [
        Option(slug(trait.name), trait.name, trait.summary, f"{trait.pp} PP")
        for trait in shelf.all(entries.Trait)
        if kit.is_one_of(trait.races)
    ]
    fields = (
        _counts("gear", "Weapons, foci and armour", gear, Counter(bought)),
        _counts("items", "Consumables, two for 1 PP", basics, items),
        _many("traits", "Traits", traits, _spelt(kit, entries.Trait, character.traits)),
    )
    buttons = (
        Option("choose-purchases", "Choose for me", "Gear to suit your stats, in place of these."),
        *_refining(kit, bought),
        _design(kit, "traits", "Make up a trait (1 PP)", "The GM says what it does."),
    )
    rows = tuple(Row(label, f"{amount} PP") for label, amount in kit.purchases)
    about = "Spend your Purchase Points (PP) here: any left over are lost. It costs no coins."
    done = bool(rows) and kit.points_left >= 0
    budgets = (_points(kit),)
    return BuildStep("purchases", "Purchases", about, budgets, fields, buttons, rows, done=done)


def _gear_group(gear: entries.Gear) -> str:
    return _WEAPONS[gear.attack] if gear.slot == "held" else "Armour and tools"


def _refining(kit: Kit, bought: Sequence[str]) -> Iterator[Option]:
    """The button that refines what was bought, or a racial shell, if there is either."""
    racial = [piece.name for piece in kit.free_gear if piece.gear.pp is None]
    if pieces := [Option(slug(name), name) for name in dict.fromkeys([*bought, *racial])]:
        refinements = entry_options(kit.shelf.all(entries.Refinement))
        form = (
            Field("piece", "Gear", "choice", pieces[0].id, options=pieces, required=True),
            Field("refinement", "Refinement", "choice", options=refinements, required=True),
        )
        yield Option("refine", "Refine a piece of gear (1 PP)", fields=form)


def _specials(build: FighterBuild, kit: Kit) -> BuildStep:
    character, shelf = kit.character, kit.shelf
    qualifiers = [q for q in shelf.all(entries.Qualifier) if not q.known_to_all]
    specials = [special for special in shelf.all(entries.Special) if special.learnable]
    options = [
        Option(slug(entry.name), entry.name, entry.summary, f"{entry.fp} FP", group)
        for group, some in (("Added to an attack", qualifiers), ("Moves of their own", specials))
        for entry in some
    ]
    known = _spelt(kit, entries.Special, _spelt(kit, entries.Qualifier, character.specials))
    fields = [_many("specials", "Specials", options, known), *equip_fields(build)]
    if build.caster:
        stats = [Option("best", "Whichever is higher")]
        stats += [Option(stat, stat.title()) for stat in ("smarts", "coolness")]
        fields.append(
            Field("casting", "Casts with", "choice", character.casting or "best", "", stats)
        )
    own = _design(kit, "specials", "Design a special", "The GM has the last word on its price.")
    about = "Anyone can spend 1 FP on a Power attack. Take one or two more that suit your story."
    return BuildStep(
        "specials",
        "Specials and kit",
        about,
        fields=tuple(fields),
        buttons=(own,),
        done=bool(known),
    )


def _points(kit: Kit) -> Gauge:
    return Gauge("Purchase Points", kit.points_left, kit.purchase_points)


def _design(kit: Kit, kind: str, label: str, hint: str) -> Option:
    return Option(f"design:{kind}", label, hint, fields=DESIGNS[kind].form(kit.shelf.rules.library))


def _options(found: Iterable[Entry]) -> list[Option]:
    """Entries as options by name, not by id, as a character's file holds names."""
    return [Option(slug(entry.name), entry.name, entry.summary) for entry in found]


def _spelt(kit: Kit, kind: type[Entry], names: Iterable[str]) -> list[str]:
    """Each name as its entry spells it, if it has one."""
    return [entry.name if (entry := kit.shelf.find(kind, n)) else n for n in names if slug(n)]


def _keeping(options: list[Option], names: Sequence[str]) -> list[Option]:
    """The options, with whatever the character has, so that saving a step never drops it."""
    offered = {option.id for option in options}
    extra = {slug(name): name for name in names if slug(name) not in offered}
    return [*(Option(id, name) for id, name in extra.items()), *options]


def _many(id: str, label: str, options: list[Option], names: Sequence[str]) -> Field:
    return Field(id, label, "many", [slug(name) for name in names], "", _keeping(options, names))


def _counts(id: str, label: str, options: list[Option], names: Counter[str]) -> Field:
    counts = {slug(name): count for name, count in names.items()}
    most = max([20, *counts.values()])
    return Field(
        id, label, "counts", counts, "", _keeping(options, list(names)), high=most, adds_up=True
    )
