"""A fighter in one line: `Bruiser: Power 6, Toughness 4, HP 20, Maple Leather, Huge`.

Each helper that returns a bool says whether the part was of its kind, and so has been used.
"""

from functools import lru_cache

from flowerpoint.kernel import limits
from flowerpoint.kernel.bestiary import namesake_doubt
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.names import book_word, key, look_up, slip_for, slug, unknown
from flowerpoint.kernel.packs import Entry, Library
from flowerpoint.kernel.stat_block import Block, read_block, read_blocks
from flowerpoint.kernel.stat_syntax import Part
from flowerpoint.kernel.stat_words import LISTS, NUMBERS, Words, spellings
from flowerpoint.kernel.text import excerpt
from flowerpoint.smrpg.builds.compiler import build_of
from flowerpoint.smrpg.builds.fighter_build import FighterBuild
from flowerpoint.smrpg.roster.enemies import Placement, enemy_file, file_of
from flowerpoint.smrpg.schema import entries
from flowerpoint.smrpg.schema.character_file import CIVILIAN
from flowerpoint.smrpg.schema.entries import Enemy, split_gear
from flowerpoint.smrpg.schema.rulebook import Rulebook
from flowerpoint.smrpg.schema.vocabulary import RANKS, STAT_SPELLINGS, STATS, read_stat, stat_named
from flowerpoint.smrpg.state.model import Affliction

_NUMBERS = NUMBERS | STAT_SPELLINGS | spellings(swarm="", damage="dmg")
_REACHES = ("melee", "ranged", "magic")
_CHOICES = ("element", "look")
_PLACES = ("in", "engagement")
_ELEMENTS = ("fire", "ice", "electric", "spikes")
_NEAR_MISSES = spellings(
    electric="shock electricity lightning thunder", fire="flame heat", ice="cold frost",
    frozen="freeze", confusion="confuse",
)  # fmt: skip
_LISTS: dict[type[Entry], str] = {
    entries.Badge: "badges",
    entries.Qualifier: "specials",
    entries.Special: "specials",
    entries.Ability: "traits",
    entries.Trait: "traits",
    entries.Perk: "traits",
}


def read_lines(rules: Rulebook, text: str, like: str = "") -> list[Placement]:
    """`like` is a bestiary enemy: the text adjusts it, or joins it if it names its own fighter."""
    blocks = read_blocks(text, _words(rules))
    if like:
        if blocks[-1].like or (blocks[-1].name and blocks[-1].parts):
            blocks.append(Block())
        blocks[-1].like = like
    return [_placement(rules, block, text) for block in blocks]


def read_line(rules: Rulebook, text: str) -> Placement:
    return _placement(rules, read_block(text, _words(rules)), text)


def doubts(build: FighterBuild) -> list[str]:
    """What is legal in an enemy's entry, but was probably meant otherwise."""
    library, enemy = build.rules.library, build.enemy
    return [*_bare_namesake(enemy, library), *near_misses(enemy, library)] if enemy else []


def _bare_namesake(enemy: Enemy, library: Library) -> list[str]:
    """`Goomba: 12 HP` has the bestiary's name, and most of its stats are left at 3."""
    usual = library.of(Enemy).find(enemy.name)
    if not usual or enemy.summary or len(enemy.stats) >= len(usual.stats):
        return []
    numbers = [f"{stat.title()} {n}" for stat, n in enemy.stats.items()]
    numbers += [f"{enemy.hp} HP"] * bool(enemy.hp)
    return [namesake_doubt(usual.name, "stats", ", ".join([usual.name, *numbers]))]


def near_misses(entry: Entry, library: Library) -> list[str]:
    """An element may be any word, so a misspelt one is no error, but it would match nothing."""
    known = [*_elements(library), *(status.id for status in library.of(entries.Status))]
    named: list[str] = []
    for each in getattr(entry, "effects", ()):
        named += (*each.immune, *each.weak, *each.resist, *each.ignore_statuses_from)
    named.append(getattr(entry, "element", ""))
    free = (word for word in dict.fromkeys(named) if word not in library.of(entries.Status))
    return [
        f"{entry.name}: {excerpt(word.title())} is not one of the game's words, so only the same "
        f"spelling matches it. Did you mean {meant.title()}?"
        for word in free
        if word and (meant := book_word(word, known, _NEAR_MISSES))
    ]


def _elements(library: Library) -> list[str]:
    return [*_ELEMENTS, *(s.element for s in library.of(entries.Special) if s.element)]


@lru_cache(maxsize=64)
def _words(rules: Rulebook) -> Words:
    library = rules.library

    def is_part(words: str) -> bool:
        first = key(words.partition(" ")[0])
        if key(words) in (*RANKS, *_REACHES) or first in (*_CHOICES, *_PLACES):
            return True
        name = _with_stat(Part(words, words), library).words
        listed = name in library.of(entries.Status) or name in library.of(entries.Item)
        return listed or _add_thing({}, name, library)

    def is_tag(words: str) -> bool:
        status = library.of(entries.Status).find(words)
        if status:  # After `Immune to Fire,` Huge is more likely to be the status itself.
            return status.ailment and status.id != "huge"
        return slug(words) in (*_elements(library), *_NEAR_MISSES)

    def is_enemy(words: str) -> bool:
        return words in library.of(Enemy)

    return Words(_NUMBERS, LISTS, is_enemy, is_part, is_tag, own_attacks=False)


def _placement(rules: Rulebook, block: Block, text: str) -> Placement:
    library = rules.library
    _check_name(block, library)
    placed = Placement(count=block.count or 1, hidden=block.hidden)
    adjusts = any(part.signed and part.words != "damage" for part in block.parts)
    own_numbers = not adjusts and any(p.words in _NUMBERS and p.numbers for p in block.parts)
    if base := library.of(Enemy).find(block.like or ("" if own_numbers else block.name)):
        placed.file = file_of(base)
    given: set[str] = set()
    usual_gear = placed.file.pop("gear", [])
    for part in block.parts:
        if part.numbers and part.words in _NUMBERS:
            _set_number(placed, _absolute(rules, part, base), given)
            if part.times is not None:
                block.counted(part.times)
                placed.count = part.times
        elif not _set_keyword(placed, part, given, library):
            _add_entry(placed, part, library)
    _append(placed.file, "gear", *usual_gear)  # Of two pieces for one slot, the first is used.
    name = block.name or placed.file.get("name") or "Fighter"
    fields = placed.file | {"name": name}
    fields |= {"notes": "; ".join(block.notes)} if block.notes else {}
    fields |= {"tactics": " ".join(block.tattle)} if block.tattle else {}
    placed.file = enemy_file(fields, excerpt(text))
    return placed


def _check_name(block: Block, library: Library) -> None:
    """With no colon after it, a name needs numbers to follow, or it may be a slip for a part."""
    if block.name and not block.marked:
        words = block.name.rstrip("0123456789+- ")
        numbered = any(part.numbers and part.words in _NUMBERS for part in block.parts)
        if words != block.name or not numbered or slip_for(words, _names(library)):
            raise _unknown(words, library, bare=words == block.name and not block.count)


def _absolute(rules: Rulebook, part: Part, base: Enemy | None) -> Part:
    """With a sign, a number changes the bestiary's, or else a stat's usual 3."""
    if not part.signed or part.words == "damage":
        return part
    if not base and part.words not in STATS:
        raise InputError(f"{excerpt(part.text)}: there is nothing to change. Leave out the sign.")
    before = dict.fromkeys(STATS, CIVILIAN)
    if base:
        build = build_of(rules, file_of(base))
        before |= {"hp": build.max_hp, "fp": build.max_fp, "swarm": build.max_hp}
        before |= {"level": base.level} | dict(base.stats.items())
    return part._replace(numbers=(before[part.words] + (part.number() or 0),))


def _once(given: set[str], what: str) -> None:
    if what in given:
        raise InputError(f"{what.upper() if len(what) == 2 else what.title()} is given twice.")
    given.add(what)


def _set_number(placed: Placement, part: Part, given: set[str]) -> None:
    part.takes("numbers", "times")
    word, file, (*left, number) = part.words, placed.file, part.numbers
    _once(given, word)
    if left and (word, left) != ("fp", [number]):
        if word != "hp" or left[1:] or "+" in part.text:
            raise InputError(f'{excerpt(part.text)}: only HP takes two numbers, as in "HP 2/8".')
        if not 0 < left[0] <= number:
            raise InputError(f"{excerpt(part.text)}: the HP left must be from 1 to the maximum.")
        placed.hp_left = left[0] if left[0] < number else None
    if word in STATS:
        limits.at_most(number, limits.DICE, "dice")
        file["stats"] = file.get("stats", {}) | {word: number}
    elif word == "swarm":
        _once(given, "hp")
        file |= {"rank": "swarm", "hp": number, "look": file.get("look", "swarm")}
    elif word == "damage":
        _append(file, "effects", {"damage": number})
    else:
        file[word] = number


def _set_keyword(placed: Placement, part: Part, given: set[str], library: Library) -> bool:
    word, file = key(part.words), placed.file
    first, _, rest = part.text.partition(" ")
    if key(first) in _PLACES and rest:
        _once(given, "engagement")
        limits.at_most(len(rest), limits.NAME, "characters")
        placed.engagement = rest.strip("()")
    elif word in RANKS or word in _REACHES:
        part.takes()
        field = "rank" if word in RANKS else "attack"
        _once(given, field)
        file[field] = word
    elif word in _CHOICES or (key(first) in _CHOICES and part.text == part.words):
        _once(given, key(first.partition("(")[0]))
        file[key(first.partition("(")[0])] = part.choice() if word in _CHOICES else rest
    elif word in LISTS:
        _add_defence(file, part, library)
    else:
        return False
    return True


def _add_defence(file: Doc, part: Part, library: Library) -> None:
    part.takes("items", "numbers")
    for words, number in part.entries():
        if not words:
            raise InputError(f'{part.text} needs brackets, as in "{part.words.title()} (Fire)".')
        names = [_tag(word, library) for word in words]
        if part.words != "immune":
            field = "weak" if part.words == "weakness" else "resist"
            _append(file, "effects", {field: dict.fromkeys(names, 1 if number is None else number)})
        elif number is None:
            _append(file, "effects", {"immune": names})
        else:
            raise InputError(f"{excerpt(part.text)}: Immune takes no number.")


def _tag(word: str, library: Library) -> str:
    """An element or a status by its id, so that Stunned is Stun. Any other word stays as it is."""
    word = word.lower().removesuffix(" damage").removesuffix(" attacks")
    status = library.of(entries.Status).find(word)
    elements = {key(element): element for element in _elements(library)}
    return status.id if status else look_up(word, elements) or slug(word)


def _add_entry(placed: Placement, part: Part, library: Library) -> None:
    """A status, an item, or anything else that the library has a name for."""
    part = _with_stat(part, library)
    name, file, number = part.words, placed.file, part.number()
    item = library.of(entries.Item).find(name)
    status = library.of(entries.Status).find(name)
    plural = key(name).endswith("s")
    carried = plural or part.times is not None or part.leading or part.under == "items"
    if status and not (item and carried):
        part.takes("numbers", *["items"] * bool(status.shift))
        if number is not None and (number < 1 or part.signed):
            raise InputError(f"{status.name} must last at least 1 turn, written with no sign.")
        stat = read_stat(part._replace(numbers=()).choice()) if part.items else ""
        placed.statuses.append(Affliction(status.id, number, stat))
    elif item:
        part.takes("numbers" if part.times is None else "times")
        count = next((n for n in (part.times, number) if n is not None), 1)
        file["items"] = file.get("items", {}) | {item.name: count}
    elif name in _NUMBERS and name != "power":  # Power is a qualifier too.
        raise InputError(f'{part.text} needs a number, as in "{part.text} 5".')
    elif _add_thing(file, name, library):
        part.takes()
    else:
        raise _unknown(name, library, bare=part.text == name)


def _with_stat(part: Part, library: Library) -> Part:
    """Read "Stat UP Power" and "Power UP" as "Stat UP (Power)"."""
    first, _, last = part.words.rpartition(" ")
    if key(last) in STATS and first in library.of(entries.Status):
        return part._replace(words=first, items=(last, *part.items))
    if stat_named(first) and key(last) in ("up", "down"):
        return part._replace(words=f"Stat {last}", items=(first, *part.items))
    return part


def _names(library: Library) -> list[str]:
    kinds = (k for k in entries.KINDS if k not in (entries.Hometown, entries.Refinement))
    return [*(entry.name for kind in kinds for entry in library.of(kind)), "Hidden"]


def _unknown(words: str, library: Library, *, bare: bool) -> InputError:
    """The nearest spelling is sought among what could take this part's number, or lack of one."""
    if bare:
        error = unknown("status, gear, special or enemy", words, _names(library))
    else:
        known = [*(stat.title() for stat in STATS), "HP", "FP", "Level"]
        known += [
            e.name for kind in (Enemy, entries.Status, entries.Item) for e in library.of(kind)
        ]
        error = unknown("stat, status, item or enemy", words, known)
    return InputError(f"{error} A name is followed by a colon.")


def _add_thing(file: Doc, name: str, library: Library) -> bool:
    try:
        gear, refinements = split_gear(name, library)
    except InputError:
        pass
    else:
        _append(file, "gear", " ".join(entry.name for entry in (*refinements, gear)))
        return True
    if race := library.of(entries.Race).find(name):
        file["look"] = race.look
        _append(file, "traits", *race.abilities)
        _append(file, "effects", *(e.model_dump(exclude_defaults=True) for e in race.effects))
        return True
    for kind, where in _LISTS.items():
        if entry := library.of(kind).find(name):
            _append(file, where, entry.name)
            return True
    return False


def _append(file: Doc, where: str, *values: object) -> None:
    file[where] = [*file.get(where, ()), *values]
