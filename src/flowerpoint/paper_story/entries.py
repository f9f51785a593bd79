"""The kinds of content that are written in the effect vocabulary."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.models import Count, Loose, Name
from flowerpoint.kernel.packs import Entry, Library
from flowerpoint.paper_story.checks.grades import read_skill
from flowerpoint.paper_story.effects import vocabulary as words
from flowerpoint.paper_story.effects.terms import Condition, Id, Tags, TraitTexts
from flowerpoint.paper_story.effects.trait_lines import read_trait
from flowerpoint.paper_story.effects.vocabulary import Effects, Rules, Targets, Word

AFFINITIES = ("immune", "resist", "weakness")
DEFENSE = "defense"
"""Not a Personal Trait, but it can be suppressed like one."""


class RuleEntry(Entry):
    """An entry whose `rules` hold for whoever has it."""

    rules: Rules = ()

    def lines(self) -> Iterable[str]:
        """Personal Traits that it gives outside `rules`."""
        return ()

    def words(self) -> Iterator[tuple[str, Word]]:
        """Every rule and effect in it, with the field that holds it."""
        for number, rule in enumerate(self.rules, 1):
            for word in rule.walk():
                yield f"rules.{number}", word

    def acts(self) -> bool:
        """Whether it does anything that the engine applies."""
        return any(True for _ in self.words())

    def check(self, library: Library) -> None:
        for number, rule in enumerate(self.rules, 1):
            if isinstance(rule, words.Happening) and rule.when is None:
                raise InputError(
                    f'rules.{number}.when: is missing. Give one, such as "turn-start".'
                )
        for where, word in self.words():
            try:
                _check_word(library, word)
            except InputError as error:
                raise InputError(f"{where}.{word.verb}: {error}") from None


class Doing(RuleEntry):
    """An entry with effects that happen when it is used or set off."""

    do: Effects = ()

    def words(self) -> Iterator[tuple[str, Word]]:
        yield from super().words()
        for number, effect in enumerate(self.do, 1):
            for word in effect.walk():
                yield f"do.{number}", word


Ability: TypeAlias = Literal[
    "affinity", "contact", "height", "carrier", "clone", "mirage", "mimicry", "unseen", "latent",
    "resilient", "state", "devotion", "terrain",
]  # fmt: skip


class PersonalTrait(RuleEntry):
    kind = "personal-traits"
    noun = "Personal Trait"

    negative: bool = False
    ability: Annotated[Ability, Loose] | None = None
    """The part of the engine that applies it, beyond its rules."""

    def acts(self) -> bool:
        return self.ability is not None or super().acts()


class Reaction(Doing):
    """What goes with an Immunity, Resist, Weakness or Contact: the part after its colon."""

    kind = "reactions"
    noun = "Reaction"

    condition: Condition | None = Field(None, alias="if")
    """The trait counts only while this holds."""
    tags: Tags = ()
    """Further tags of a Contact."""
    extra: Count = 0
    times: Annotated[int, Field(ge=1, le=10)] = 1
    harmless_damage: Count = 0
    """Piercing damage from a Technique that would deal none."""
    inverts_healing: bool = False
    keeps_defense: Tags = ()
    """Defense still counts against these tags."""
    status_times: Annotated[int, Field(ge=1, le=10)] = 1
    status_plus: Count = 0
    """Both change the level and the duration of the attack's own Statuses."""
    overrules: bool = False
    """This Weakness comes before Immune and Resist."""
    keeps_down: bool = False
    """Of an Immunity: a foe can use it on the KO'd holder, to switch off Resilient."""

    def acts(self) -> bool:
        return True


class StateEntry(RuleEntry):
    """Rules that hold for a while: a species' State, or what an Item leaves behind."""

    kind = "states"
    noun = "State"

    tone: Annotated[Literal["good", "bad", "neutral"], Loose] = "neutral"
    protective: bool = False
    """Its turns count the other side's phases (T2)."""
    while_status: Tags = ()
    """It ends when the holder has no Status of this name or tag."""
    grants: Rules = ()
    """What `State (its name)` lets a character do, in the State or out of it."""

    def words(self) -> Iterator[tuple[str, Word]]:
        yield from super().words()
        for number, rule in enumerate(self.grants, 1):
            for word in rule.walk():
                yield f"grants.{number}", word

    def acts(self) -> bool:
        return True


class Item(Doing):
    kind = "items"
    noun = "Item"

    price: Count = 0
    category: Annotated[Literal["curative", "attack", "hazard", "booster", "quirk"], Loose] = (
        "quirk"
    )
    targets: Annotated[Targets, Loose] = "willing"
    tags: Tags = ()
    used_on_ko: bool = False
    """It uses itself on a holder who is KO'd."""


class PowerUp(Doing):
    kind = "power-ups"
    noun = "Power-Up"

    price: Count = 0
    tags: Tags = ()
    wilts_to: Id = ""
    wilted_tags: Tags = ()
    wilted_do: Effects = ()
    """What the wilted one adds, for its user, to the effect of that Item."""

    def check(self, library: Library) -> None:
        super().check(library)
        if self.wilts_to:
            _exists(library.of(Item).__getitem__, self.wilts_to, "wilts_to")

    def words(self) -> Iterator[tuple[str, Word]]:
        yield from super().words()
        for effect in self.wilted_do:
            for word in effect.walk():
                yield "wilted_do", word


class Gear(RuleEntry):
    kind = "gear"
    noun = "Gear"

    price: Count = 0
    tier: Annotated[Literal["basic", "super", "ultra", "unique"], Loose] = "unique"
    tags: Tags = ()
    slots: Count = 1
    """The Inventory slots that it takes up."""


class GearTier(Entry):
    """The rules for designing Gear."""

    kind = "gear-tiers"
    noun = "tier of Gear"

    price: Count
    bonus: Count = 0
    """Its Power, Defense or Stat, and its dice."""
    techniques: Count = 1
    max_fp: Count | None = None
    negative_traits: Count = 1
    trait_price: Count = 0
    """For each Personal Trait, and for each point of its number past 1."""
    trait_number: Count | None = None
    trait_grades: Count | None = None
    """The highest Grade of a check that uses such a trait."""
    traits_cost_fp: bool = True


class Badge(RuleEntry):
    kind = "badges"
    noun = "Badge"

    price: Count = 0
    bp: Count = 0
    category: Name = ""


class Terrain(RuleEntry):
    """Its rules hold for each fighter in it, with `level` as the Terrain Level."""

    kind = "terrains"
    noun = "Terrain"

    category: Annotated[Literal["lighting", "environment", "weather", "hazard"], Loose] = (
        "environment"
    )
    adapted: TraitTexts = ()
    """Whoever has one of these traits is spared the rules that hurt or hinder them."""


KINDS: tuple[type[Entry], ...] = (
    PersonalTrait, Reaction, StateEntry, Item, PowerUp, Gear, GearTier, Badge, Terrain,
)  # fmt: skip


def check_trait(library: Library, text: str) -> None:
    """Raise InputError if a Personal Trait's line names something that does not exist."""
    line = read_trait(text)
    trait = library.of(PersonalTrait)[line.id]
    if line.reaction:
        library.of(Reaction)[line.reaction]
    if trait.ability in ("affinity", "state", "latent") and not line.of:
        raise InputError(f"{trait.name} needs something in brackets after it.")
    for name in line.of:
        if trait.ability == "state":
            library.of(StateEntry)[name]
        elif trait.ability == "latent" and name not in library.of(PowerUp):
            library.of(Item)[name]


def automatic(library: Library, entry: RuleEntry) -> bool:
    """Whether the engine applies all of `entry`: it acts, and nothing it leads to is a note."""
    return entry.acts() and not notes_of(library, entry)


def notes_of(library: Library, entry: RuleEntry) -> list[str]:
    """What `entry` leaves to the GM, directly or through the entries that it names."""
    found, notes = [entry], []
    for each in found:
        notes += [word.note for _, word in each.words() if isinstance(word, words.Note)]
        if each is not entry and not each.acts():
            notes.append(each.summary or each.name)
        for named in _named_by(library, each):
            if named is not None and not any(named is known for known in found):
                found.append(named)
    return notes


def _named_by(library: Library, entry: RuleEntry) -> Iterator[RuleEntry | None]:
    lines = list(entry.lines())
    if isinstance(entry, PowerUp) and entry.wilts_to:
        yield library.of(Item).find(entry.wilts_to)
    for _, word in entry.words():
        if isinstance(word, words.Bestow):
            lines += word.trait
        elif isinstance(word, words.Enter):
            yield library.of(StateEntry).find(word.enter)
        elif isinstance(word, words.Use):
            yield library.of(Item).find(word.use)
    for line in map(read_trait, lines):
        yield library.of(PersonalTrait).find(line.id)
        yield library.of(Reaction).find(line.reaction)
        for name in line.of if line.id in ("state", "latent") else ():
            yield library.of(StateEntry).find(name) or library.of(Item).find(name)


def _check_word(library: Library, word: Word) -> None:
    for line in word.trait if isinstance(word, words.Bestow) else ():
        check_trait(library, line)
    for skill in word.check if isinstance(word, words.Check) else ():
        read_skill(skill)
    for kind, name in _names_in(word):
        library.of(library.kinds[kind])[name]
    for condition in word.condition.walk() if word.condition else ():
        for state in condition.state:
            library.of(StateEntry)[state]
        for terrain in condition.terrain:
            library.of(Terrain)[terrain]


def _names_in(word: Word) -> list[tuple[str, str]]:
    """The other entries that a rule names, each with its kind."""
    match word:
        case words.Suppress():
            traits = (read_trait(line).id for line in word.suppress)
            return [(PersonalTrait.kind, name) for name in traits if name != DEFENSE]
        case words.Enter():
            return [(StateEntry.kind, word.enter)]
        case words.Leave():
            return [(StateEntry.kind, state) for state in word.leave]
        case words.Use():
            return [(Item.kind, word.use)]
        case words.Inflict():
            return [("statuses", word.status)]
    return []


def _exists(find: Callable[[str], object], name: str, field: str) -> None:
    try:
        find(name)
    except InputError as error:
        raise InputError(f"{field}: {error}") from None
