"""The pages of the character builder, in the rulebook's order (CG-1)."""

from collections import Counter
from collections.abc import Iterable, Sequence

from flowerpoint.kernel import limits
from flowerpoint.kernel.forms import Field, Option
from flowerpoint.kernel.game import BuildStep
from flowerpoint.kernel.names import slug
from flowerpoint.kernel.packs import Entry
from flowerpoint.kernel.views import Gauge, Row
from flowerpoint.smrpg import entries
from flowerpoint.smrpg.characters.chance import favor_stats
from flowerpoint.smrpg.characters.designs import DESIGNS, GADGET, STAT_OPTIONS, entry_options
from flowerpoint.smrpg.characters.kit import FREE_PERKS, Kit
from flowerpoint.smrpg.characters.legality import POINTS, perks_owed
from flowerpoint.smrpg.characters.sheet import ABOUT_STATS
from flowerpoint.smrpg.fighters.builds import Build
from flowerpoint.smrpg.fighters.equipment import equip_fields


def steps_of(build: Build, kit: Kit) -> list[BuildStep]:
    steps = [_concept, _race, _stats, _features, _hometown, _perks, _purchases, _specials]
    return [step(build, kit) for step in steps]


def _concept(build: Build, kit: Kit) -> BuildStep:
    character = kit.character
    fields = (
        Field("name", "Name", "text", character.name, high=limits.NAME),
        Field("concept", "Concept", "text", character.concept, "Optional: who are they, in short?"),
        Field("notes", "Notes", "paragraph", character.notes),
    )
    return BuildStep(
        "concept", "Concept", "Who is this hero?", (), fields, done=bool(character.name)
    )


def _race(build: Build, kit: Kit) -> BuildStep:
    options = [
        Option(slug(r.name), r.name, r.summary, look=r.look) for r in kit.shelf.all(entries.Race)
    ]
    chosen = _spelt(kit, entries.Race, [kit.character.race])
    field = Field(
        "race", "Race", "choice", "".join(map(slug, chosen)), "", _keeping(options, chosen)
    )
    own = _design(kit, "races", "Make up a race", "Agree its changes with the GM.")
    return BuildStep("race", "Race", "", (), (field,), (own,), done=bool(chosen))


def _stats(build: Build, kit: Kit) -> BuildStep:
    character = kit.character
    methods = [
        Option("point-buy", "Point buy", f"{POINTS} points, from 1 to 7 in each stat."),
        Option("rolled", "Rolled", "d6+1 for each, in order. Roll here, or type in real dice."),
    ]
    methods += [Option("free", "Set by the GM")] if character.method == "free" else []
    fields = [Field("method", "Method", "choice", character.method, "", methods, required=True)]
    fields += [
        Field(stat, stat.title(), "number", n, ABOUT_STATS[stat], (), min(1, n), max(9, n))
        for stat, n in character.chosen.items()
    ]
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
    budgets = (Gauge("Stat points", left, POINTS - 18),) if bought else ()
    about = "These are before your race's changes."
    done = left == 0 or not bought
    return BuildStep(
        "stats", "Stats", about, budgets, tuple(fields), tuple(buttons), rows, (), done
    )


def _features(build: Build, kit: Kit) -> BuildStep:
    character, race = kit.character, kit.race
    fields, buttons = [], []
    if race and race.free_point:
        chosen = character.bonus_stat or ""
        fields.append(Field("bonus_stat", "Free point", "choice", chosen, options=STAT_OPTIONS))
    if race and race.choose:
        options = _options(kit.shelf.each(entries.Ability, race.choose, "race"))
        ability = next((o.id for o in options if o.id == slug(character.ability)), "")
        fields.append(Field("ability", "Ability", "choice", ability, options=options))
    rows = [Row(ability.name, ability.summary) for ability in kit.abilities]
    rows += [Row(piece.name, piece.summary) for piece in kit.free_gear]
    if kit.has_gadget:
        form = GADGET.form(kit.shelf.rules.library)
        buttons.append(Option("gadget", "Design the Gadget", "The GM approves it.", fields=form))
    done = bool(race) and all(f.default for f in fields) and bool(character.gadget or not buttons)
    about = race.summary if race else "Choose a race first."
    return BuildStep(
        "features",
        "Racial features",
        about,
        (),
        tuple(fields),
        tuple(buttons),
        tuple(rows),
        (),
        done,
    )


def _hometown(build: Build, kit: Kit) -> BuildStep:
    town = kit.shelf.find(entries.Hometown, kit.character.hometown)
    options = _options(kit.shelf.all(entries.Hometown))
    own = "" if town else kit.character.hometown
    fields = (
        Field("hometown", "Hometown", "choice", slug(town.name) if town else "", options=options),
        Field("own-hometown", "Or your own", "text", own, high=limits.NAME),
    )
    roll = Option("roll-hometown", "Roll for it", "A 6 on the second die leaves it to you.")
    about = "It has no effect on the rules."
    return BuildStep("hometown", "Hometown", about, (), fields, (roll,), done=bool(town or own))


def _perks(build: Build, kit: Kit) -> BuildStep:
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


def _purchases(build: Build, kit: Kit) -> BuildStep:
    character, shelf = kit.character, kit.shelf
    on_sale = [g for g in shelf.all(entries.Gear) if g.pp is not None and kit.is_one_of(g.races)]
    gear = [Option(slug(g.name), g.name, g.summary, f"{g.pp} PP") for g in on_sale]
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
    buttons = [_design(kit, "traits", "Make up a trait (1 PP)", "The GM says what it does.")]
    refinable = [*bought, *(piece.name for piece in kit.free_gear if piece.gear.pp is None)]
    if refinable:
        pieces = [Option(slug(name), name) for name in dict.fromkeys(refinable)]
        refinements = entry_options(shelf.all(entries.Refinement))
        form = (
            Field("piece", "Gear", "choice", pieces[0].id, options=pieces, required=True),
            Field("refinement", "Refinement", "choice", options=refinements, required=True),
        )
        buttons.insert(0, Option("refine", "Refine a piece of gear (1 PP)", fields=form))
    rows = tuple(Row(label, f"{amount} PP") for label, amount in kit.purchases)
    about = f"Spend as many Purchase Points as you like. You keep your {kit.starting_coins} coins."
    done = bool(rows) and kit.points_left >= 0
    return BuildStep(
        "purchases", "Purchases", about, (_points(kit),), fields, tuple(buttons), rows, (), done
    )


def _specials(build: Build, kit: Kit) -> BuildStep:
    shelf = kit.shelf
    learnable: list[entries.Priced] = [
        q for q in shelf.all(entries.Qualifier) if not q.known_to_all
    ]
    learnable += [special for special in shelf.all(entries.Special) if special.learnable]
    options = [Option(slug(s.name), s.name, s.summary, f"{s.fp} FP") for s in learnable]
    known = _spelt(kit, entries.Special, _spelt(kit, entries.Qualifier, kit.character.specials))
    castings = [Option("best", "Whichever is higher"), STAT_OPTIONS[2], STAT_OPTIONS[3]]
    fields = (
        _many("specials", "Specials and qualifiers", options, known),
        Field("casting", "Casts with", "choice", kit.character.casting or "best", "", castings),
        *equip_fields(build),
    )
    own = _design(kit, "specials", "Design a special", "The GM has the last word on its price.")
    about = (
        "Everyone knows Power. Take one or two more that your story justifies, if the GM agrees."
    )
    return BuildStep("specials", "Specials and kit", about, (), fields, (own,), done=bool(kit.race))


def _points(kit: Kit) -> Gauge:
    return Gauge("Purchase Points", kit.points_left, kit.purchase_points)


def _design(kit: Kit, kind: str, label: str, hint: str) -> Option:
    return Option(f"design:{kind}", label, hint, fields=DESIGNS[kind].form(kit.shelf.rules.library))


def _options(found: Iterable[Entry]) -> list[Option]:
    return [Option(slug(entry.name), entry.name, entry.summary) for entry in found]


def _spelt(kit: Kit, kind: type[Entry], names: Iterable[str]) -> list[str]:
    """Each name as its entry spells it, if it has one."""
    return [entry.name if (entry := kit.shelf.find(kind, n)) else n for n in names if slug(n)]


def _keeping(options: list[Option], names: Sequence[str]) -> list[Option]:
    """What the character has stays on offer, so that saving a step never drops it."""
    offered = {option.id for option in options}
    extra = {slug(name): name for name in names if slug(name) not in offered}
    return [*(Option(id, name) for id, name in extra.items()), *options]


def _many(id: str, label: str, options: list[Option], names: Sequence[str]) -> Field:
    return Field(id, label, "many", [slug(name) for name in names], "", _keeping(options, names))


def _counts(id: str, label: str, options: list[Option], names: Counter[str]) -> Field:
    counts = {slug(name): count for name, count in names.items()}
    most = max([20, *counts.values()])
    return Field(id, label, "counts", counts, "", _keeping(options, list(names)), high=most)
