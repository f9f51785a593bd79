"""An enemy in one line: `Cleft x2: 2 HP, 2 Defense, Immune (Fire), Contact 1, Tackle 2`."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from flowerpoint.kernel import stat_block
from flowerpoint.kernel.bestiary import namesake_doubt
from flowerpoint.kernel.bosses.plan import OBJECT
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.enemy_names import without_number
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.models import validate
from flowerpoint.kernel.names import fresh_id, key, meanings, slip_for, slug, unknown
from flowerpoint.kernel.stat_block import PROSE, Block
from flowerpoint.kernel.stat_syntax import Part
from flowerpoint.kernel.stat_words import LISTS, NUMBERS, Words, spellings
from flowerpoint.kernel.text import excerpt, one_line
from flowerpoint.paper_story.dice.grades import SKILLS, read_grade
from flowerpoint.paper_story.schema.enemy import RANKS, Enemy
from flowerpoint.paper_story.schema.enemy_attack import attack_of, read_attack
from flowerpoint.paper_story.schema.entries import AFFINITIES, PersonalTrait, StatusEntry
from flowerpoint.paper_story.schema.personal_trait_line import lines_of, read_trait, trait_id
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.schema.species import Species
from flowerpoint.paper_story.schema.tags import as_printed, is_book_tag, meant_by, near_misses, tag
from flowerpoint.paper_story.schema.trait_syntax import terms

_FIELDS = {
    "hp": "HP", "fp": "FP", "defense": "Defense", "power": "Power", "actions": "Actions",
    "difficulty": "Difficulty", "resolve": "Resolve", "coins": "Coins", "level": "Level",
    "grade": "Grade",
}  # fmt: skip
_NUMBER_LAST = ("difficulty", "resolve", "level", "grade")
_NUMBERS = NUMBERS | spellings(
    defense="defence def armor armour", power="pow", actions="action actionsperturn",
    difficulty="", resolve="", coins="coin gold", grade="", attack="atk att attackpower",
    notes="sp starpower",
)  # fmt: skip
_FILE_FIELDS = {spelt: field for spelt, field in _NUMBERS.items() if field in _FIELDS}
_LISTS = LISTS | spellings(loot="drops treasure item items")
_KEYWORDS = (*_FIELDS.values(), "Loot", "Look", "Hidden", "Grunt", "Rival", "Boss", "Object")
_NUMBERED_TRAITS = ("resist", "contact", "latent")

_LABELS = frozenset((
    *_NUMBERS, *_LISTS, *PROSE, "contact", "arrives", "arrive", "arrival", "appears", "enters",
    "spawns", "joins", "flees", "enrages", "retreats", "transforms", "reinforcements", "round",
    "rounds", "turns", "phase", "regen", "regeneration", "regenerates", "heals", "cooldown", "cost",
    "movement", "accuracy", "evasion", "toughness", "mp", "bp", "tier", "rank", "reward", "bonus",
    "points",
)) - {"attack", "att", "atk"}  # fmt: skip
"""Words that show a name to be a label, and not an attack's."""
_LABELS_ALONE = frozenset((
    "ac", "cr", "dc", "str", "dex", "con", "int", "wis", "cha", "strength", "dexterity", "agility",
    "heart", "spirit", "courage", "smarts", "coolness", "luck", "mana", "stamina", "life", "lives",
    "heal", "healing", "guard", "dodge", "range", "move", "turn", "attacks", "hits", "targets",
    "stars", "threat", "number", "group", "row", "position", "max", "reach", "vision", "sight", "x",
    "stats", "duration", "delay", "wave", "shield", "block", "price", "value", "worth", "score",
    *SKILLS.keys() - {"magic", "bully"},
))  # fmt: skip
"""Words that are labels when they stand by themselves."""
_EVERYDAY = frozenset((
    "power", "coin", "gold", "speed", "weak", "round", "phase", "treasure", "pow", "armor",
))  # fmt: skip
"""The labels that may also begin an attack's name, as in Power Shell."""
_BLOWS = frozenset(("drain", "steal", "sap", "break", "breaker", "flower"))
"""Words that make an attack of any label, as in HP Drain."""


def read_enemies(rulebook: Rulebook, text: str) -> list[Enemy]:
    """A block with no HP starts from the bestiary's enemy of its name."""
    return [_enemy(rulebook, block) for block in stat_block.read_blocks(text, _words(rulebook))]


def read_enemy(rulebook: Rulebook, text: str, name: str = "") -> Enemy:
    """One enemy, from its line. With a `name`, the text is only what follows the name."""
    return _enemy(rulebook, stat_block.read_block(text, _words(rulebook), name))


def tags_in(traits: Iterable[str]) -> list[str]:
    """The free words of some Personal Traits, such as what a Weakness is to."""
    lines = map(read_trait, traits)
    return [word for line in lines if line.id in (*AFFINITIES, "contact") for word in line.of]


def doubts(rulebook: Rulebook, enemy: Enemy) -> list[str]:
    """What is legal in a stat block, but was probably meant otherwise."""
    words = tags_in(enemy.traits)
    extras = (term for attack in enemy.attacks for term in terms(read_attack(attack).traits))
    words += [word for term in extras if key(term.name) == "element" for word in term.labels]
    name = without_number(enemy.name)
    found = [f"{name}: {doubt}" for doubt in near_misses(words)]
    usual = rulebook.library.of(Enemy).find(name)
    if usual and usual.attacks and not enemy.attacks and enemy.rank != OBJECT:
        meant = f"{usual.name}, HP {enemy.hp - usual.hp:+}"
        found.append(namesake_doubt(usual.name, "attacks", meant))
    return found


def read_table(rulebook: Rulebook, table: Doc) -> Enemy:
    """One enemy, from the fields that a pack gives an enemy."""
    given = {_FILE_FIELDS.get(key(field), key(field)): value for field, value in table.items()}
    name = str(given.pop("name", ""))
    if "hp" in given:
        return _own(rulebook, name, given)
    return _adjusted(_from_bestiary(rulebook, name), given)


def write_enemy(enemy: Enemy) -> str:
    """A line that reads back as one such enemy."""
    words = without_number(enemy.name).replace("-", " ").replace("'", "").lower().split()
    plain = all(word.isalpha() and word not in ("hp", "x", "name") for word in words)
    plain = plain and enemy.name[:1].isalpha() and "#" not in enemy.name and "- " not in enemy.name
    name = enemy.name if plain and " ".join(words) not in _NUMBERS else _quoted(enemy.name)
    return f"{name}: {write_block(enemy)}"


def write_block(enemy: Enemy, *, look: bool = True) -> str:
    """What follows the name."""
    changed = enemy.model_dump(exclude_defaults=True)
    numbers = [
        f"{word} {changed[field]}" if field in _NUMBER_LAST else f"{changed[field]} {word}"
        for field, word in _FIELDS.items()
        if field in changed
    ]
    clauses = [*numbers, *enemy.traits, *map(_written_attack, enemy.attacks)]
    if enemy.skills:
        clauses.append(f"Skills ({', '.join(enemy.skills)})")
    if enemy.rolls:
        clauses.append("Rolls")
    if enemy.loot:
        clauses.append(f"Loot ({', '.join(enemy.loot)})")
    if "rank" in changed:
        clauses.append(enemy.rank.title())
    if look:
        clauses.append(f"Look ({enemy.look.title()})")
    if enemy.tattle:
        clauses.append(f"Tattle {_quoted(enemy.tattle)}")
    if enemy.notes:
        clauses.append(f"Notes {_quoted(enemy.notes)}")
    return ", ".join(clauses + ["Hidden"] * enemy.hidden)


def _quoted(text: str) -> str:
    return '"' + one_line(text).translate(str.maketrans('"“”', "'''")) + '"'


def _written_attack(text: str) -> str:
    name = read_attack(text).name
    return _quoted(name) + text[len(name) :] if _is_a_label(name) else text


@lru_cache(maxsize=64)
def _words(rulebook: Rulebook) -> Words:
    library = rulebook.library

    def is_part(words: str) -> bool:
        keyword = key(words) in (*RANKS, "look", "rolls", "skills") or words.lower().startswith(
            "grade "
        )
        traits, id = library.of(PersonalTrait), trait_id(words)
        return keyword or id in traits or traits.dormant(id) is not None

    def is_enemy(words: str) -> bool:
        return words in library.of(Enemy)

    return Words(_NUMBERS, _LISTS, is_enemy, is_part, is_book_tag, own_attacks=True)


def _enemy(rulebook: Rulebook, block: Block) -> Enemy:
    name = block.name or block.like
    own = any(part.words == "hp" and not part.signed for part in block.parts)
    based = not own or (block.name and block.like)
    base = _from_bestiary(rulebook, block.like or name) if based else None
    given: Doc = {"count": block.count or 1}
    given |= {"hidden": True} if block.hidden else {}
    given |= {"notes": "; ".join(block.notes)} if block.notes else {}
    given |= {"tattle": " ".join(block.tattle)} if block.tattle else {}
    given |= {"name": name, "id": fresh_id(name, ())} if block.name and block.like else {}
    for part in block.parts:
        _take(rulebook, given, part, base)
    return _adjusted(base, given) if base else _own(rulebook, name, given)


def _own(rulebook: Rulebook, name: str, given: Doc) -> Enemy:
    """A stat block of one's own borrows the look of a namesake, an enemy or a species."""
    name = name or "Foe"
    kind, library = without_number(name), rulebook.library
    namesake = library.of(Enemy).find(kind) or library.of(Species).find(kind)
    look = {"look": namesake.look} if namesake else {}
    return validate(Enemy, {"id": fresh_id(name, ()), "name": name, **look, **given}, excerpt(name))


def _adjusted(base: Enemy, given: Doc) -> Enemy:
    """Numbers replace those of the bestiary, and lists add to its own."""
    enemy = validate(Enemy, dict(base) | given, base.name)
    lists = [field for field in ("traits", "attacks", "loot", "skills") if field in given]
    return enemy.model_copy(update={f: getattr(base, f) + getattr(enemy, f) for f in lists})


def _from_bestiary(rulebook: Rulebook, name: str) -> Enemy:
    if not name:
        raise InputError("An enemy needs its HP, as in Cleft: 2 HP, or a name from the bestiary.")
    bestiary = rulebook.library.of(Enemy)
    if found := bestiary.find(name):
        return found
    if dormant := bestiary.dormant(name):
        raise dormant.error
    error = unknown("enemy in the bestiary", name, (enemy.name for enemy in bestiary))
    raise InputError(f"{error} For one of your own, give its HP, as in Cleft: 2 HP.")


def _take(rulebook: Rulebook, given: Doc, part: Part, base: Enemy | None) -> None:
    word = "" if part.quoted else key(part.words)
    first, _, rest = part.words.partition(" ")
    if word == "grade" and not part.numbers:
        _once(given, word, read_grade(part.choice()))
    elif word in _FIELDS:
        _once(given, word, _number(part, word, base))
    elif word and key(first) in ("grade", "look") and rest and not (part.numbers or part.items):
        _take(rulebook, given, part._replace(words=first, items=(rest,)), base)
    elif word in RANKS:
        part.takes()
        _once(given, "rank", word)
    elif word == "look":
        _once(given, word, part.choice())
    elif word == "rolls" and not (part.numbers or part.items):
        _once(given, word, True)
    elif word == "skills" and not part.numbers:
        part.takes("items")
        given.setdefault(word, []).extend(part.items)
    elif word == "loot":
        _loot(given, part)
    elif word and (trait := rulebook.library.of(PersonalTrait).find(trait_id(part.words))):
        given.setdefault("traits", []).extend(_traits(trait, part))
    elif word and rulebook.library.of(PersonalTrait).dormant(trait_id(part.words)):
        given.setdefault("traits", []).extend(map(str, lines_of(part)))
    else:
        given.setdefault("attacks", []).append(_attack(rulebook, part, base))


def _once(given: Doc, field: str, value: Any) -> None:
    if field in given:
        raise InputError(f"{_FIELDS.get(field, field.title())} is given twice.")
    given[field] = value


def _number(part: Part, field: str, base: Enemy | None) -> int:
    """Read a number. With a sign, it changes the bestiary's number, or else the usual one."""
    part.takes("numbers")
    unhurt = field in ("hp", "fp") and len(part.numbers) == 2 and len(set(part.numbers)) == 1
    number = part.numbers[0] if unhurt else part.number()
    if number is None:
        raise InputError(f"{excerpt(part.text)}: {_FIELDS[field]} takes one number.")
    before: int = getattr(base, field) if base else Enemy.model_fields[field].default
    return before + number if part.signed else number


def _loot(given: Doc, part: Part) -> None:
    part.takes("items")
    for item in part.items:
        number, _, what = item.partition(" ")
        if number.isdecimal() and _NUMBERS.get(key(what)) == "coins":
            _once(given, "coins", int(number))
        else:
            given.setdefault("loot", []).append(item)


def _traits(trait: PersonalTrait, part: Part) -> list[str]:
    spelt = trait.id if key(trait.id) in meanings(trait.name) else trait.name
    lines = lines_of(part._replace(words=spelt))
    for line in lines:
        if line.amount is not None and trait.id not in _NUMBERED_TRAITS and not trait.rules:
            raise InputError(f"{excerpt(part.text)}: {trait.name} takes no number.")
        for word in line.of if trait.id in AFFINITIES else ():
            refuse_misspelt_element(word)
    return [str(replace(line, of=tuple(map(as_printed, line.of)))) for line in lines]


def refuse_misspelt_element(word: str) -> None:
    """Refuse a plain slip such as `Fier`. Other near misses are legal, and `doubts` names them."""
    meant, typed = meant_by(word), tag(word)
    if (
        meant
        and slip_for(word, [meant])
        and (len(typed) != len(meant) or set(typed) == set(tag(meant)))
    ):
        raise InputError(f"There is no element called {excerpt(word)}. Did you mean {meant}?")


def _attack(rulebook: Rulebook, part: Part, base: Enemy | None) -> str:
    """Any other words name an attack, so a slip such as `Contct 1` must not pass for one."""
    library = rulebook.library
    attack = attack_of(part._replace(words="Attack") if part.words == "attack" else part)
    if attack and part.quoted:
        return str(read_attack(str(attack)))
    status = library.of(StatusEntry).find(part.words)
    misplaced = (status and status.id == key(part.words)) or (
        base and part.words in library.of(Enemy)
    )
    if attack and (misplaced or _is_a_label(attack.name)):
        raise InputError(
            f"{excerpt(part.text)} is no part of an enemy, and does not look like an attack. Keep "
            f'it as Notes: {part.text[:20]}, or put an attack\'s name in quotes: "Defense Up" 2.'
        )
    known = [*_KEYWORDS, *(trait.name for trait in library.of(PersonalTrait))]
    # A short word is near too many others, and Powder is a fair name for an attack.
    slip = slip_for(part.words, [word for word in known if len(word) > len("Power")])
    odd_start = part.leading and key(part.words) not in ("damage", "dmg", "attack")
    if not attack or slip or odd_start:
        error = unknown("part of an enemy", part.words, known)
        raise InputError(f"{error} An attack is written as Bite 3, or Spit 1/1 (Ranged, Fire).")
    return str(attack)


def _is_a_label(name: str) -> bool:
    """Whether what could be an attack's name is rather `Arrives round` or `Magic Defense`."""
    words = slug(name).split("-")
    if "".join(words) in _LABELS or (len(words) == 1 and words[0] in _LABELS_ALONE):
        return True
    others = words[1:] if words[0] in _EVERYDAY else words
    return _BLOWS.isdisjoint(words) and not _LABELS.isdisjoint(others)
