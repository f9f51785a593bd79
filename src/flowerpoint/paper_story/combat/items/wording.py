"""Content in words, for sheets, stickers and the compendium."""

from collections.abc import Iterator
from dataclasses import replace

from flowerpoint.kernel.missing import inert_sticker, name_in, why_inert
from flowerpoint.kernel.packs import Entry, Library
from flowerpoint.kernel.text import counted, listed
from flowerpoint.kernel.views import Row, Sticker
from flowerpoint.paper_story.combat import states
from flowerpoint.paper_story.combat.items.item_use import ItemUse
from flowerpoint.paper_story.schema import entries, vocabulary
from flowerpoint.paper_story.schema.amounts import number
from flowerpoint.paper_story.schema.automation import notes_of
from flowerpoint.paper_story.schema.devotion import Devotion
from flowerpoint.paper_story.schema.personal_trait_line import TraitLine, read_trait
from flowerpoint.paper_story.schema.star_technique import StarTechnique
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import Area, Fighter, Status
from flowerpoint.paper_story.state.status_queries import name_of

_TARGETS = {
    "self": "The user",
    "allies": "The user's whole group",
    "willing": "One willing target",
    "anyone": "Any one target",
    "enemy": "One enemy",
    "melee": "One enemy in melee",
    "line": "A group's enemies at one height",
    "group": "One enemy group",
    "all-enemies": "All enemies",
    "grounded-enemies": "All enemies on a solid surface",
}


def describe_trait(library: Library, text: str) -> str:
    """What a Personal Trait's line does."""
    line = read_trait(text)
    named: list[Entry | None] = [
        library.of(entries.Reaction).find(line.reaction)
        or library.of(entries.PersonalTrait).find(line.id)
    ]
    if line.id not in library.of(entries.PersonalTrait):
        return why_inert(library, entries.PersonalTrait, line.id)
    if line.id == "state":
        named = [library.of(entries.StateEntry).find(name) for name in line.of]
    if line.id == "devotion":
        return " ".join([*(e.summary for e in named if e), *_themes(library, line)])
    sting = line.id == "contact" and line.amount != 0
    lead = [f"An attacker who touches you takes {line.amount or 1} Piercing damage."] * sting
    return " ".join(lead + [entry.summary for entry in named if entry])


def _themes(library: Library, line: TraitLine) -> Iterator[str]:
    """What each theme of a Devotion restricts, where a pack says."""
    for word in line.of:
        if theme := library.of(Devotion).find(word):
            traits = listed(theme.restricted(library))
            yield from filter(None, (theme.summary, traits and f"{theme.name} restricts {traits}."))
        elif library.of(Devotion).dormant(word):
            yield why_inert(library, Devotion, word)


def describe_use(use: ItemUse) -> str:
    """An Item's summary, or for a crafted one, its numbers."""
    if use.summary:
        return use.summary
    amounts = ((use.hp, "HP"), (use.fp, "FP"), (use.damage, "damage"))
    said = [f"{amount} {unit}" for amount, unit in amounts if amount]
    for status in use.each(vocabulary.Inflict):
        name = f"{status.status} {status.of}".strip().title()
        said.append(f"{name} ({number(status.level)}) for {number(status.turns)}")
    said += [state.enter.replace("-", " ").title() for state in use.each(vocabulary.Enter)]
    return ", ".join(said + ["revives"] * use.revives)


def rows_of(library: Library, entry: Entry) -> tuple[Row, ...]:
    """The facts that an entry's summary leaves out."""
    rows = []
    if isinstance(entry, entries.Item | entries.PowerUp | entries.Gear | entries.Badge):
        rows.append(Row("Price", counted(entry.price, "Coin")))
    if isinstance(entry, entries.Badge):
        rows += [Row("BP", str(entry.bp)), Row("As a partner", entry.as_partner)]
    if isinstance(entry, StarTechnique):
        rows += [Row("Cost", f"{entry.sp} SP"), Row("From", entry.giver)]
    if category := getattr(entry, "category", "") or getattr(entry, "tier", ""):
        rows.append(Row("Kind", category.title()))
    if isinstance(entry, entries.Item | StarTechnique):
        rows.append(Row("Used on", _TARGETS[entry.targets]))
    if isinstance(entry, entries.PowerUp) and (
        item := library.of(entries.Item).find(entry.wilts_to)
    ):
        rows.append(Row("When wilted", item.name, item.summary))
    for rule in entry.rules if isinstance(entry, entries.RuleEntry) else ():
        if isinstance(rule, vocabulary.Teach):
            rows.append(Row(rule.technique, f"{rule.fp} FP", rule.line(0)))
    if isinstance(entry, entries.EffectEntry):
        rows += [
            Row("For the GM", note)
            for note in notes_of(library, entry)
            if note not in entry.summary
        ]
    return tuple(row for row in rows if row.value)


def terrain_name(battle: Battle, area: Area) -> str:
    return name_in(battle.rulebook.library, entries.Terrain, area.terrain)


def status_name(battle: Battle, fighter: Fighter, status: Status) -> str:
    """A Status's name on its sticker: "Stunned" needs no "(Flipped)" beside that State's own."""
    tags = tuple(tag for tag in status.tags if not states.find(fighter, tag))
    return name_of(battle.rulebook, replace(status, tags=tags))


def stickers(battle: Battle, fighter: Fighter) -> list[Sticker]:
    kit, library, found = fighter.kit, battle.rulebook.library, []
    if entry := library.of(entries.PowerUp).find(kit.power_up):
        found.append(Sticker(entry.name, entry.summary, tone="good"))
    elif kit.power_up:
        found.append(inert_sticker(library, entries.PowerUp, kit.power_up))
    if kit.form:
        rule = f"Mimicry, at {kit.form.upkeep} FP a turn."
        found.append(Sticker(f"As {kit.form.name}", rule, tone="good"))
    for spell in kit.spells:
        if not states.lasts(battle, fighter, spell):
            continue
        name, level = states.spell_name(battle, spell), spell.level if spell.level > 1 else None
        if state := states.state_of(battle, spell):
            found.append(Sticker(name, state.summary, level, spell.turns, state.tone))
        elif spell.state and not (spell.traits or spell.lacks):
            inert = inert_sticker(library, entries.StateEntry, spell.state)
            found.append(replace(inert, level=level, turns=spell.turns))
        else:
            rule = " ".join(describe_trait(library, text) for text in spell.traits)
            found.append(Sticker(name, rule, level, spell.turns, "bad" if spell.lacks else "good"))
    return found
