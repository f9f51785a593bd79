"""Reads a Badge or an Item: its costs, and the sentences that say what it does."""

import re
from collections.abc import Callable, Sequence
from typing import get_args

from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.names import key
from flowerpoint.kernel.pasting.packing import Reading, pieces
from flowerpoint.kernel.pasting.phrases import Found, Phrases, sets_limits
from flowerpoint.paper_story.api.pasting.blocks import WARE, Block
from flowerpoint.paper_story.api.pasting.personal_traits import (
    ABILITY,
    STATUS,
    Reactions,
    status_id,
    trait_in,
)
from flowerpoint.paper_story.api.pasting.tech_defaults import trait_line
from flowerpoint.paper_story.dice.grades import SKILLS
from flowerpoint.paper_story.schema.entries import Badge, Item
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.schema.tags import is_book_tag, tag

_COST = r"(-?\d{1,5}) (bp|coins?)"
_COSTS = re.compile(rf"(?:[ •·|,]*{_COST})+", re.I)
_ITEM_CATEGORIES = get_args(Item.model_fields["category"].annotation)


def read_ware(book: Rulebook, block: Block, reactions: Reactions) -> Reading:
    first, *lines = (line.text for line in block.lines)
    head = WARE.fullmatch(first)
    assert head is not None  # It is how the block was found.
    reading = Reading(Badge if key(head["kind"]) == "badge" else Item, block.name)
    costs = head["costs"]
    while lines and _COSTS.fullmatch(lines[0]):
        costs += f" {lines.pop(0)}"
    reading.describe(lines)
    unread: list[str] = []
    for amount, unit in re.findall(_COST, costs.lower()):
        if unit == "bp" and reading.kind is Item:
            unread.append(f"{amount} BP")
        else:
            reading.fields["bp" if unit == "bp" else "price"] = int(amount)
    categories = re.findall(r"[A-Z][a-z-]+|[A-Z]+", head["category"])
    if reading.kind is Badge:
        reading.fields |= {"category": " ".join(categories)} if categories else {}
        unread += _read_badge(book, reading, lines, reactions)
    else:
        known = [word.lower() for word in categories if word.lower() in _ITEM_CATEGORIES]
        reading.fields |= {"category": known[0]} if known else {}
        unread += [word for word in categories if word.lower() not in known]
        unread += _read_item(reading, lines)
        if not known and _only_mends(reading.fields.get("do", ())):
            reading.fields["category"] = "curative"
    reading.left += unread
    moment = {"when": "fight-start"} if reading.kind is Badge else {}
    notes = (moment | {"note": piece} for piece in pieces(" ".join(unread)))
    reading.add("rules" if reading.kind is Badge else "do", *notes)
    return reading


def _leading(
    lines: Sequence[str], read: Callable[[str], list[Doc] | None]
) -> tuple[list[Doc], list[str]]:
    """What the first lines mean, and the rest: a line that is not read may govern later ones."""
    meant: list[Doc] = []
    for at, line in enumerate(lines):
        if (found := read(line)) is None:
            rest = list(lines[at:])
            return ([], list(lines)) if sets_limits(" ".join(rest)) else (meant, rest)
        meant += found
    return meant, []


# Badges.

_NUMBER = r"(?:attack|defense|power|heart|spirit|courage|max hp|max fp)"
_CHECKS = {name: name for name in (*SKILLS, "dodge", "initiative", "appeal", "tattle")} | {
    "stylish moves": "stylish"
}
_LOW_HP = re.compile(r"(?:when|while) you have (?:(\d{1,2}) or less|just (1)) HP, (.+)", re.I)


def _modify(what: str, by: str) -> Doc:
    return {"modify": what.lower().replace(" ", "-"), "by": int(by)}


def _badge_phrases(book: Rulebook) -> Phrases[Doc]:
    def trait(found: Found) -> Doc:
        line = trait_in(book.library, found[1])
        if line is None or line.id == "contact":
            raise InputError("It is no Personal Trait.")
        return {"trait": str(line)}

    def traits(text: str) -> str:
        if not (line := trait_line(book, text.replace(" and ", ", "))):
            raise InputError("It is no trait line.")
        return line

    return Phrases(
        (
            r"(?:(?:bestows|adds|grants|you have) )?([+-]\d{1,2}|(?<=adds )\d{1,2})"
            rf" ({_NUMBER})",
            lambda m: _modify(m[2], m[1]),
        ),
        (rf"increases ({_NUMBER}) by (\d{{1,2}})", lambda m: _modify(m[1], m[2])),
        (
            rf"(?:(?:bestows|adds|you have) )?([+-]\d)d6 to ({'|'.join(_CHECKS)}) checks",
            lambda m: _modify("dice", m[1]) | {"if": {"tag": _CHECKS[m[2].lower()]}},
        ),
        (
            r"attacks made against you have ([+-]\d) attack",
            lambda m: _modify("attack", m[1]) | {"side": "against"},
        ),
        (
            r"your (aerial|ranged|melee) (?:techniques|attacks) have ([+-]\d) attack",
            lambda m: _modify("attack", m[2]) | {"if": {"tag": m[1].lower()}},
        ),
        (
            r"(?:when attacked, )?you can attempt to dodge before you block",
            lambda m: {"allow": "dodge-and-guard"},
        ),
        (
            r"you don't suffer first strikes(?:, even from a critical failure)?",
            lambda m: {"allow": "no-first-strike"},
        ),
        (
            r"you ignore contact traits that deal (\w+) damage",
            lambda m: {"allow": "ignore-contact", "if": {"tag": tag(m[1])}},
        ),
        (r"(?:bestows|grants|(?:you )?have) (\+?[\w ]+?(?: \([^()]+\))?)(?=\.|$)", trait),
        (
            r"all (?:of )?your attacks have ([^.]+)",
            lambda m: {"add_traits": traits(m[1]), "if": {"tag": "attack"}},
        ),
        (
            r"when a strike you make would deal damage, you recover (\d) ([hf]p)",
            lambda m: {
                "when": "deals-damage",
                "restore": m[2].lower(),
                "amount": int(m[1]),
                "if": {"tag": "technique"},
            },
        ),
        (
            r"when(?:ever)? you superguard, (?:you )?(?:recover|restore|regain) (\d{1,2}) ([hf]p)",
            lambda m: {"when": "superguards", "restore": m[2].lower(), "amount": int(m[1])},
        ),
        (
            r"by spending (\d{1,2}) FP, you can treat a single-target technique as if it"
            r" has ([^.]+)",
            lambda m: {"add_traits": traits(m[2]), "fp": int(m[1]), "if": {"tag": "single-target"}},
        ),
    )


def _read_badge(
    book: Rulebook, badge: Reading, lines: Sequence[str], reactions: Reactions
) -> list[str]:
    """Give the Badge its rules, and return the lines that were not read."""
    phrases = _badge_phrases(book)

    def sentence(text: str) -> list[Doc] | None:
        low = _LOW_HP.fullmatch(text)
        rules = phrases.read(low[3] if low else text)
        # After "When...", a further phrase may or may not share that moment.
        if rules is None or any("when" in rule or "fp" in rule for rule in rules[:-1]):
            return None
        if low is None:
            return rules
        if any(rule.get("modify") in ("max-hp", "max-fp") for rule in rules):
            return None
        at_most = {"at_most": ["hp", int(low[1] or low[2])]}
        return [rule | {"if": rule.get("if", {}) | at_most} for rule in rules]

    def read(line: str) -> list[Doc] | None:
        each = [sentence(text) for text in re.split(r"(?<=\.) ", line)]
        return None if None in each else [rule for rules in each for rule in rules or ()]

    contact = trait_in(book.library, "Contact")
    if (
        contact
        and lines[1:]
        and re.fullmatch(r"(?i)bestows (the following )?contact( trait)?:", lines[0])
    ):
        trait, whole = reactions.read(badge.name, contact, lines[1:])
        badge.add("rules", *([trait] if whole else []))
        return [] if whole else list(lines)
    rules, rest = _leading(lines, read)
    badge.add("rules", *rules)
    return rest


# Items.

_TARGETS = {
    "a willing target": "willing",
    "a target in melee": "melee",
    "target enemy": "enemy",
    "all enemies in target group in a straight line": "line",
    "all enemies in target group": "group",
    "all enemies outside the user's group in contact with a solid surface": "grounded-enemies",
    "all enemies outside the user's group": "all-enemies",
    "all enemies": "all-enemies",
    "any target": "anyone",
    "target": "enemy",
    "the user": "self",
}
_WHOM = f"(?P<whom>{'|'.join(_TARGETS)})"
_TURNS = r"for (?:(?:the next )?(?P<turns>\d{1,2}) turns?|the next turn)"
_MANNER = r"(?P<manner>[a-z' ]{3,30}?)"
"""How a Status comes about, such as "put to sleep". It may matter to a Weakness, so it is noted."""


def _aimed(found: Found, *effects: Doc, **more: object) -> Doc:
    whom = found.groupdict().get("whom")
    return {"do": list(effects)} | ({"targets": _TARGETS[whom.lower()]} if whom else {}) | more


def _only_mends(effects: Sequence[Doc]) -> bool:
    return bool(effects) and all("restore" in each or "cure" in each for each in effects)


def _restores(found: Found) -> Doc:
    turns = {"turns": int(found["turns"])} if found["turns"] else {}
    amounts = re.findall(r"(\d+) ([hf]p)", found[0].lower())
    effects = [{"restore": pool, "amount": int(amount)} | turns for amount, pool in amounts]
    return _aimed(found, *effects)


def _deals(found: Found) -> Doc:
    elements = found["elements"].split("/") if found["elements"] else []
    if not all(map(is_book_tag, elements)):
        raise InputError("It is no element.")
    effect: Doc = {"damage": int(found["amount"])} | ({"hits": 2} if found["twice"] else {})
    effect |= {} if found["piercing"] else {"piercing": False}
    return _aimed(found, effect, tags=[tag(element) for element in elements])


def _inflicts(found: Found) -> Doc:
    named = found.groupdict()
    shift = {"boost": "boosted", "weaken": "weakened"}.get(key(named.get("shift") or ""))
    effect: Doc = {"status": shift or status_id(found), "turns": int(found["turns"] or 1)}
    effect |= {"of": found["of"].lower()} if shift else {}
    effect |= {"level": int(found["level"])} if int(found["level"] or 1) > 1 else {}
    effect |= {"tags": found["sort"].lower()} if named.get("sort") else {}
    return _aimed(found, effect)


def _manner(found: Found) -> Doc:
    if sets_limits(found[0]) or re.search(r"(?i)\b(?:if|when|not|may|either|or)\b", found[0]):
        raise InputError("It is a condition.")
    return _aimed(found, manner=found[0])


_ITEM: Phrases[Doc] = Phrases(
    (
        r"restores \d{1,3} [hf]p(?: and \d{1,3} [hf]p)?(?: a turn for (?P<turns>\d{1,2}) turns)?"
        rf"(?: to {_WHOM})?",
        _restores,
    ),
    (rf"revives {_WHOM} from KO", lambda m: _aimed(m, {"cause": "revive"})),
    (
        rf"cures (?:all )?status ailments(?: \(e\.g\. lingering, stun\))?(?: for {_WHOM})?",
        lambda m: _aimed(m, {"cure": "negative-status"}),
    ),
    (
        r"deals (?P<amount>\d{1,3})(?P<piercing> piercing)?(?: (?P<elements>[\w/]+))?"
        r" (?:damage|dmg)"
        rf"(?P<twice>, twice,)? to {_WHOM}",
        _deals,
    ),
    (
        r"restores the damage dealt as HP for the user",
        lambda m: _aimed(m, {"restore": "hp", "amount": "damage", "to": "other"}),
    ),
    (
        rf"(?:leaves an? |leaving them |allows them to )?{STATUS}(?:"
        rf" (?P<sort>burn|poison)| them)? {_TURNS}",
        _inflicts,
    ),
    (
        rf"(?P<shift>boost|weaken)(?:ing|s)(?: \((?P<level>\d)\))? (?P<of>{ABILITY})(?:"
        rf" for {_WHOM})? {_TURNS}",
        _inflicts,
    ),
    (rf"(?:{_WHOM}|targets) (?:are|have) {_MANNER}(?=, (?:\w+ing) )", _manner),
    (r"[a-z]+s (?P<whom>a willing target)(?:'s body)?(?=, (?:\w+ing) )", _manner),
)


def _read_item(item: Reading, lines: Sequence[str]) -> list[str]:
    """Give the Item its targets and effects, and return the lines that were not read."""
    meant, rest = _leading(lines, _ITEM.read)
    targets = {each["targets"] for each in meant if "targets" in each}
    tags = {tuple(each["tags"]) for each in meant if "tags" in each}
    # An Item has one kind of target and one set of elements.
    if len(targets) > 1 or len(tags) > 1 or (not targets and not all(map(_heals, meant))):
        meant, rest, targets, tags = [], list(lines), set(), set()
    item.fields["targets"] = next(iter(targets), "willing" if meant else "anyone")
    item.add("tags", *next(iter(tags), ()))
    item.add("do", *(effect for each in meant for effect in each["do"]))
    return [each["manner"] for each in meant if "manner" in each] + rest


def _heals(meant: Doc) -> bool:
    """Whether a phrase only helps, so that with no target named it is for a willing one."""
    return all("restore" in effect or "cure" in effect for effect in meant["do"])
