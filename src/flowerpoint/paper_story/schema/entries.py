"""Statuses, Personal Traits, belongings and Terrains as a pack holds them.

What they do is written in `vocabulary`. Each kind checks that all it names exists.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field

from flowerpoint.kernel.errors import InputError, within
from flowerpoint.kernel.models import Count, Line, Loose, Name, Number
from flowerpoint.kernel.packs import Entry, Library
from flowerpoint.kernel.text import listed
from flowerpoint.paper_story.dice.grades import read_skill
from flowerpoint.paper_story.schema import vocabulary
from flowerpoint.paper_story.schema.amounts import Condition, Id, Tags, TraitTexts
from flowerpoint.paper_story.schema.built_in import built_in
from flowerpoint.paper_story.schema.personal_trait_line import read_trait
from flowerpoint.paper_story.schema.status_facts import status_facts
from flowerpoint.paper_story.schema.vocabulary import ON_THE_SHEET, Effects, Rules, Targets, Word

AFFINITIES = ("immune", "resist", "weakness")
UNIQUE = "unique"
"""The tier of Gear that belongs to none."""
DEFENSE = "defense"
"""Not a Personal Trait, but it can be suppressed like one."""

_BUILT_IN_TRAITS = frozenset((
    *AFFINITIES, "adapted", "aquatic", "carrier", "clone", "contact", "devotion", "elevation",
    "fly", "hover", "intangibility", "invisibility", "latent", "mimicry", "mirage", "resilient",
    "state",
))  # fmt: skip
"""The Personal Traits, of either edition, that the engine or a Terrain knows by their ids."""
STATUS_NUMBERS = ("attack", "defense", "hp", "fp")
"""The fields by which a Status acts with no code of its own."""
_RULE_FIELDS = ("rules", "grants")
_EFFECT_FIELDS = ("do", "wilted_do")


class EffectEntry(Entry):
    """An entry with lists of rules or of effects."""

    def lines(self) -> Iterable[str]:
        """Personal Traits that it gives outside those lists."""
        return ()

    def words(self) -> Iterator[tuple[str, Word]]:
        """Every rule and effect in it, however deep, with its place: "rules.2"."""
        for where, outermost in self._listed(*_RULE_FIELDS, *_EFFECT_FIELDS):
            for word in outermost.walk():
                yield where, word

    def _listed(self, *fields: str) -> Iterator[tuple[str, Word]]:
        for field in fields:
            for number, word in enumerate(getattr(self, field, ()), 1):
                yield f"{field}.{number}", word

    def acts(self) -> bool:
        """Whether it does anything that the engine applies."""
        return any(True for _ in self.words())

    def check(self, library: Library) -> None:
        rules = dict(self._listed(*_RULE_FIELDS))
        for where, word in self.words():
            if isinstance(word, vocabulary.Happening):
                with within(f"{where}.when"):
                    _check_moment(word, in_rules=word is rules.get(where))
            with within(f"{where}.{word.verb}"):
                _check_names(library, word)
            with within(f"{where}.if"):
                _check_condition(library, word.condition)


class RuleEntry(EffectEntry):
    """An entry whose `rules` hold for whoever has it."""

    rules: Rules = ()


class StatusEntry(RuleEntry):
    """A Status. Its rules hold while it lasts, with `level` as its level."""

    kind = "statuses"
    noun = "Status"

    tone: Annotated[Literal["good", "bad"], Loose] = "bad"
    top_level: Count = 0
    """0 is no limit."""
    attack: Number = 0
    defense: Number = 0
    """Added for each level."""
    hp: Number = 0
    fp: Number = 0
    """Gained or lost for each level at the end of its holder's turn."""
    fades: bool = False
    """Its level drops by 1 each turn, to no less than 1."""

    def acts(self) -> bool:
        """Whether it does anything that the engine applies."""
        numbers = any(getattr(self, name) for name in STATUS_NUMBERS)
        return numbers or self.id in built_in("statuses") or super().acts()

    def check(self, library: Library) -> None:
        super().check(library)
        for where, rule in self._listed("rules"):
            if isinstance(rule, vocabulary.Modify) and {*rule.modify} & {*ON_THE_SHEET}:
                raise InputError(f"{where}: a Status cannot change {listed(ON_THE_SHEET, 'or')}.")
            if isinstance(rule, vocabulary.Happening) and rule.when == "ko":
                raise InputError(f"{where}: a KO ends a Status at once. Put this in a State.")


class PersonalTrait(RuleEntry):
    kind = "personal-traits"
    noun = "Personal Trait"

    negative: bool = False

    def acts(self) -> bool:
        return self.id in _BUILT_IN_TRAITS or super().acts()


class Reaction(EffectEntry):
    """What goes with an Immunity, Resist, Weakness or Contact: the part after its colon."""

    kind = "reactions"
    noun = "Reaction"

    condition: Condition | None = Field(None, alias="if")
    """The trait counts only while this holds."""
    do: Effects = ()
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

    def check(self, library: Library) -> None:
        super().check(library)
        with within("if"):
            _check_condition(library, self.condition)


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

    def acts(self) -> bool:
        return True


class Item(EffectEntry):
    kind = "items"
    noun = "Item"

    price: Count = 0
    category: Annotated[Literal["curative", "attack", "hazard", "booster", "quirk"], Loose] = (
        "quirk"
    )
    targets: Annotated[Targets, Loose] = "willing"
    tags: Tags = ()
    do: Effects = ()
    used_on_ko: bool = False
    """It uses itself on a holder who is KO'd."""


class PowerUp(RuleEntry):
    kind = "power-ups"
    noun = "Power-Up"

    price: Count = 0
    tags: Tags = ()
    do: Effects = ()
    """When it is used. Its `rules` then hold for as long as it lasts."""
    wilts_to: Id = ""
    wilted_tags: Tags = ()
    wilted_do: Effects = ()
    """What the wilted one adds, for its user, to the effect of that Item."""

    def check(self, library: Library) -> None:
        super().check(library)
        if self.wilts_to:
            with within("wilts_to"):
                library.of(Item)[self.wilts_to]


class Gear(RuleEntry):
    kind = "gear"
    noun = "Gear"

    price: Count = 0
    tier: Id = UNIQUE
    """A tier of Gear, or "unique"."""
    tags: Tags = ()
    slots: Count = 1
    """The Inventory slots that it takes up."""

    def check(self, library: Library) -> None:
        super().check(library)
        if self.tier != UNIQUE:
            with within("tier"):
                library.of(GearTier)[self.tier]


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
    bp: Number = 0
    """Below 0, wearing it leaves room for more Badges."""
    category: Name = ""
    as_partner: Line = ""
    """In place of the summary, for a partner. Its rules tell them apart with `partner`."""


class Terrain(RuleEntry):
    """A Terrain. Its rules hold for each fighter in it, with `level` as the Terrain Level."""

    kind = "terrains"
    noun = "Terrain"

    category: Annotated[Literal["lighting", "environment", "weather", "hazard"], Loose] = (
        "environment"
    )
    adapted: TraitTexts = ()
    """Whoever has one of these traits is spared the rules that hurt or hinder them."""

    def check(self, library: Library) -> None:
        super().check(library)
        with within("adapted"):
            _check_patterns(library, self.adapted)


KINDS: tuple[type[Entry], ...] = (
    StatusEntry, PersonalTrait, Reaction, StateEntry, Item, PowerUp, Gear, GearTier, Badge, Terrain,
)  # fmt: skip


def check_trait(library: Library, text: str) -> None:
    """Raise InputError if a Personal Trait's line names something that does not exist."""
    line = read_trait(text)
    trait = library.of(PersonalTrait)[line.id]
    if line.reaction:
        library.of(Reaction)[line.reaction]
    if trait.id in (*AFFINITIES, "state", "latent") and not line.of:
        raise InputError(f"{trait.name} needs something in brackets after it.")
    for name in line.of:
        if trait.id == "state":
            library.of(StateEntry)[name]
        elif trait.id == "latent" and name not in library.of(PowerUp):
            library.of(Item)[name]


def _check_moment(effect: vocabulary.Happening, *, in_rules: bool) -> None:
    if in_rules and effect.when is None:
        raise InputError('is missing. Give one, such as "turn-start".')
    if effect.when and not in_rules:
        raise InputError("goes only on an effect that stands by itself among rules.")


def _check_names(library: Library, word: Word) -> None:
    """Looking up an entry raises InputError if there is none."""
    match word:
        case vocabulary.Bestow():
            for line in word.trait:
                check_trait(library, line)
        case vocabulary.Suppress():
            _check_patterns(library, (p for p in word.suppress if read_trait(p).id != DEFENSE))
        case vocabulary.CheckEffect():
            for skill in word.check:
                read_skill(skill)
        case vocabulary.Enter():
            library.of(StateEntry)[word.enter]
        case vocabulary.Leave():
            _check_states(library, word.leave)
        case vocabulary.MakeTerrain():
            library.of(Terrain)[word.terrain]
        case vocabulary.UseItem():
            library.of(Item)[word.use]
        case vocabulary.Inflict():
            if status_facts(library.of(StatusEntry)[word.status].id).shifts and not word.of:
                raise InputError('needs to say what it changes, as in of = "attack".')


def _check_condition(library: Library, whole: Condition | None) -> None:
    for condition in whole.walk() if whole else ():
        _check_states(library, condition.state)
        _check_patterns(library, filter(None, (*condition.has, *condition.lacks, condition.theme)))
        for terrain in condition.terrain:
            library.of(Terrain)[terrain]


def _check_states(library: Library, states: Iterable[str]) -> None:
    for state in states:
        library.of(StateEntry)[state]


def _check_patterns(library: Library, patterns: Iterable[str]) -> None:
    """A rule may test for a trait of the other edition, so that one pack can serve both."""
    for pattern in map(read_trait, patterns):
        if pattern.id not in _BUILT_IN_TRAITS:
            library.of(PersonalTrait)[pattern.id]
