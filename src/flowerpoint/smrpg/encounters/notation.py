"""A fighter in one line: `Bruiser: Power 6, Toughness 4, HP 20, Maple Leather, Huge`."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput

from flowerpoint.kernel import limits
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.models import validate
from flowerpoint.kernel.names import key, match, slug, unknown
from flowerpoint.kernel.packs import Entry, Library
from flowerpoint.kernel.text import excerpt, one_line, plain, whole_number
from flowerpoint.smrpg import entries
from flowerpoint.smrpg.encounters.stage import Placement
from flowerpoint.smrpg.entries import Enemy, split_gear
from flowerpoint.smrpg.state import Affliction
from flowerpoint.smrpg.vocabulary import RANKS, STATS, stat_named

_GRAMMAR = r"""
    line: NAME? (term | _BREAK)*
    term: (TIMES | SHARE | NUMBER | WORD | ASIDE)+ _BREAK
    NAME.4: /^[^:,;\n]*:/
    TIMES.3: /[x×*]\s*\d+|\d+\s*[x×](?!\w)/i
    SHARE.3: /\d+\s*\/\s*\d+/
    NUMBER.2: /[+-]?\d+(?!\d|-\w)/
    WORD: /(\d+-)?[^\s\d,;:()=×*]+/
    ASIDE: /\([^()]*\)/
    _BREAK: /[,;\n]/
    %ignore /[^\S\n]+|[:=]/
"""
_NUMBERS = ("hp", "fp", "level", "swarm", "damage")
_ASIDES = ("immune", "weak", "resist", "element", "look")
_REACHES = ("melee", "ranged", "magic")
_LISTS: dict[type[Entry], str] = {
    entries.Badge: "badges",
    entries.Qualifier: "specials",
    entries.Special: "specials",
    entries.Ability: "traits",
    entries.Trait: "traits",
    entries.Perk: "traits",
}


class _Term(NamedTuple):
    text: str
    words: str
    number: int | None
    times: int | None
    aside: str
    left: int | None = None
    """The 2 of "HP 2/8"."""


def read_line(line: str, library: Library) -> Placement:
    limits.at_most(len(line), limits.LINE, "characters")
    name, terms = _parse(plain(line).strip().removesuffix("."))
    placed = Placement()
    if counted := re.fullmatch(r"(.+?)\s+[x×]\s*(\d{1,9})", name):
        name, placed.count = counted[1], int(counted[2])
    terms = [term for term in terms if not _start_from_bestiary(placed, term, library)]
    given: set[str] = set()
    usual_gear = placed.file.pop("gear", [])
    for term in terms:
        if not (_set_number(placed, term, given) or _set_keyword(placed, term)):
            _add_entry(placed, term, library)
    _append(placed.file, "gear", *usual_gear)  # Of two pieces for one slot, the first is used.
    if placed.count < 1:
        raise InputError("The number of fighters must be at least 1.")
    limits.at_most(placed.count, limits.FIGHTERS, "fighters")
    name = name or placed.file.get("name") or "Fighter"
    placed.file = enemy_file(placed.file | {"name": name}, excerpt(line))
    return placed


def enemy_file(fields: Doc, source: str) -> Doc:
    """The standard form of an enemy's entry, which stands alone if its pack is switched off."""
    enemy = validate(Enemy, {"id": "enemy"} | fields, source)
    return enemy.model_dump(mode="json", exclude_defaults=True)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="line", parser="lalr")


def _parse(line: str) -> tuple[str, list[_Term]]:
    if (first := re.match(r"(\w+)\s*:\s*\d", line)) and _number_word(first[1]):
        line = line.replace(":", " ", 1)  # "Power: 6" is not a name.
    text = line + ","
    try:
        children = _parser().parse(text).children
    except UnexpectedInput as error:
        rest = excerpt(line[error.pos_in_stream or 0 :])
        raise InputError(
            f'Cannot read {rest}. Write a fighter as "Name: Power 6, HP 20".'
        ) from None
    names = [one_line(child[:-1]) for child in children if isinstance(child, Token)]
    runs = (run for child in children if isinstance(child, Tree) for run in _runs(child))
    return "".join(names), [_term(run, text) for run in runs]


def _number_word(word: str) -> str:
    """The stat or other number that `word` stands for, if any."""
    return key(word) if key(word) in _NUMBERS else stat_named(word)


def _runs(tree: Tree[Token]) -> Iterator[list[Token]]:
    """A stat and its number need no comma after them: "Power 6 Speed 2 and Huge"."""
    tokens = [token for token in tree.children if isinstance(token, Token)]
    while True:
        if len(tokens) > 1 and key(tokens[0]) == "and":
            del tokens[0]
        pair = tokens[:2]
        numbered = any(token.type in ("NUMBER", "SHARE") for token in pair)
        spaced = len(tokens) > 2 and tokens[2].start_pos != tokens[1].end_pos
        if not (spaced and numbered and any(map(_number_word, pair))):
            yield tokens
            return
        yield pair
        del tokens[:2]


def _term(tokens: list[Token], line: str) -> _Term:
    text = line[tokens[0].start_pos : tokens[-1].end_pos]

    def only(*kinds: str) -> str:
        found = [str(token) for token in tokens if token.type in kinds]
        if len(found) > 1:
            raise InputError(f"{excerpt(text)} is more than one thing. Put a comma between them.")
        return "".join(found)

    def read(digits: str) -> int | None:
        return whole_number(digits, excerpt(text)) if digits else None

    words = " ".join(token for token in tokens if token.type == "WORD")
    left, _, number = only("NUMBER", "SHARE").rpartition("/")
    aside = only("ASIDE")[1:-1].strip()
    if not number and (turns := re.fullmatch(r"(?i)(\d+)\s*(turns?)?", aside)):
        number, aside = turns[1], ""
    if number:
        words = re.sub(r"(?i)( of| for| turns?)+$", "", words)
    if left and key(words) != "hp":
        raise InputError(f'{excerpt(text)}: only HP takes two numbers, as in "HP 2/8".')
    times = only("TIMES").lower().strip("x×* ")
    return _Term(text, words, read(number), read(times), aside, read(left))


def _start_from_bestiary(placed: Placement, term: _Term, library: Library) -> bool:
    bestiary = library.of(Enemy)
    enemy = bestiary.find(term.words) or bestiary.find(term.words.lower().removesuffix("s"))
    if enemy is None:
        return False
    if placed.file:
        raise InputError(f"{enemy.name} is a second enemy. Give each its own line.")
    placed.file = enemy.model_dump(mode="json", exclude_defaults=True)
    placed.count = next((n for n in (term.times, term.number) if n is not None), placed.count)
    return True


def _set_number(placed: Placement, term: _Term, given: set[str]) -> bool:
    word = _number_word(term.words)
    if term.number is None or not word:
        return False
    if word in given:
        raise InputError(f"{term.words} is given twice.")
    given.add(word)
    file = placed.file
    if word in STATS:
        limits.at_most(term.number, limits.DICE, "dice")
        file["stats"] = file.get("stats", {}) | {word: term.number}
    elif word == "swarm":
        file |= {"rank": "swarm", "hp": term.number, "look": file.get("look", "swarm")}
    elif word == "damage":
        _append(file, "effects", {"damage": term.number})
    else:
        file[word] = term.number
    if term.left is not None:
        if not 0 < term.left <= term.number:
            raise InputError(f"{excerpt(term.text)}: the HP left must be from 1 to the maximum.")
        placed.hp_left = term.left
    placed.count = placed.count if term.times is None else term.times
    return True


def _set_keyword(placed: Placement, term: _Term) -> bool:
    word, file = key(term.words), placed.file
    first, _, rest = term.text.partition(" ")
    if key(first) in ("in", "engagement") and rest:
        limits.at_most(len(rest), limits.NAME, "characters")
        placed.engagement = one_line(rest).strip("()")
    elif not word and term.times is not None:
        placed.count = term.times
    elif word == "hidden":
        placed.hidden = True
    elif word in RANKS or word in _REACHES:
        file["rank" if word in RANKS else "attack"] = word
    elif word in _ASIDES:
        _set_aside(file, word, term)
    else:
        return False
    return True


def _set_aside(file: Doc, word: str, term: _Term) -> None:
    if not term.aside:
        raise InputError(f'{term.words} needs brackets, as in "{term.words} (Fire)".')
    names = [slug(name) for name in re.split("[,/]", term.aside)]
    if word in ("element", "look"):
        file[word] = term.aside
    elif word == "immune":
        _append(file, "effects", {word: names})
    else:
        _append(file, "effects", {word: dict.fromkeys(names, term.number or 1)})


def _add_entry(placed: Placement, term: _Term, library: Library) -> None:
    name, _, last = term.words.rpartition(" ")
    if key(last) in STATS and name in library.of(entries.Status):  # "Stat UP Power"
        term = term._replace(words=name, aside=last)
    elif stat_named(name) and key(last) in ("up", "down"):  # "Power UP"
        term = term._replace(words=f"Stat {last}", aside=name)
    name, file = term.words, placed.file
    items = library.of(entries.Item)
    item = items.find(name) or items.find(name.lower().removesuffix("s"))
    status = library.of(entries.Status).find(name)
    if status and not (item and term.times):
        if term.number is not None and term.number < 1:
            raise InputError(f"{status.name} must last at least 1 turn.")
        stat = match("stat", stat_named(term.aside) or term.aside, STATS) if term.aside else ""
        placed.statuses.append(Affliction(status.id, term.number, stat))
        return
    if item:
        file["items"] = file.get("items", {}) | {item.name: term.times or term.number or 1}
        return
    if key(name) in (*STATS, *_NUMBERS) and key(name) != "power":
        raise InputError(f'{name} needs a number, as in "{name} 5".')
    bare = term.number is None and term.times is None and not term.aside
    if _add_thing(file, name, library):
        if not bare:
            raise InputError(f"{excerpt(term.text)}: {name} takes no number or brackets.")
    elif bare:
        kinds = (k for k in entries.KINDS if k not in (entries.Hometown, entries.Refinement))
        known = [entry.name for kind in kinds for entry in library.of(kind)]
        error = unknown("status, gear, special or enemy", name, [*known, "Hidden"])
        raise InputError(f"{error} A name is followed by a colon.")
    else:
        known = [*(stat.title() for stat in STATS), "HP", "FP", "Level"]
        known += [
            entry.name for k in (Enemy, entries.Status, entries.Item) for entry in library.of(k)
        ]
        raise unknown("stat, status, item or enemy", name or term.text, known)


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
