"""Reads a species or a subspecies, section by section."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement

from flowerpoint.kernel import limits
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.names import key
from flowerpoint.kernel.pasting.lines import PastedLine
from flowerpoint.kernel.pasting.packing import Reading
from flowerpoint.kernel.pasting.phrases import Found, Phrases
from flowerpoint.paper_story.api.pasting import tech_defaults
from flowerpoint.paper_story.api.pasting.blocks import SECTIONS, Block
from flowerpoint.paper_story.api.pasting.personal_traits import (
    Reactions,
    is_prose,
    trait_in,
    with_qualities,
)
from flowerpoint.paper_story.api.pasting.points import Point
from flowerpoint.paper_story.api.pasting.subspecies import SubspeciesReader
from flowerpoint.paper_story.dice.grades import SKILLS, STATS
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.schema.specialisations import ANY
from flowerpoint.paper_story.schema.species import Species, Subspecies

_NOTHING = ("na", "none")
_POINTS = rf"[+-]? ?\d{{1,2}} (?:{'|'.join(STATS)}|any stat)"
_SPREAD = rf"{_POINTS}(?:(?:,| and|, and) {_POINTS})*"
_STATS = re.compile(rf"(?:stats?: )?({_SPREAD}(?:,? or {_SPREAD})*)\.?", re.I)
_BASE = r"[+-]? ?\d{1,2} (?:power|defen[sc]e)"
_BASES = re.compile(rf"{_BASE}(?:(?:,| and| &) {_BASE})?\.?", re.I)
_FAMILIES = re.compile(r"(?:\[[\w ,]+\] ?)+")
_CHOICE = re.compile(
    r"(?:choose )?(?:(?P<most>up to)|(?P<least>at least))? ?(?P<count>\d)(?P<more> or more)?"
    r" of the following:?",
    re.I,
)
_ANY_CHOICE = re.compile(
    r"(?:(?:choose|pick|select|either)\b.*|.*\b(?:one of|of the (?:following|below)|of"
    r" these)\b.*):",
    re.I,
)
"""The heading of a choice in other words. What it offers must not be taken as given."""
_ELEMENTAL = re.compile(
    r"other element traits cost \+1 FP this doesn't apply to tech defaults elemental damage from"
    r" contact becomes (\w+) damage(?: this applies to the final species' traits, but doesn't apply"
    r" to untyped damage[^:;]*)?",
    re.I,
)
_NAMED_AT_CREATION = re.compile(r'"(?:element|environment)"(?: & "environment")?: any', re.I)
_MOST_ANY = 4


def read_ancestry(book: Rulebook, block: Block, reactions: Reactions) -> Reading:
    sections: list[tuple[str, list[PastedLine]]] = [("top", [])]
    for line in block.lines:
        if key(line.text) in SECTIONS:
            sections.append((key(line.text), []))
        else:
            sections[-1][1].append(line)
    kind = Species if sections[1][0] == "pros" else Subspecies
    reader = _Reader(book, reactions, Reading(kind, block.name.rstrip("- ")))
    reader.top(sections[0][1])
    for heading, lines in sections[1:]:
        reader.section(heading, lines)
    return reader.finished()


def _spreads(text: str) -> list[dict[str, int]]:
    """Each spread of Stats that a line offers."""
    spreads = []
    for option in re.split(r",? or ", text.lower()):
        fixed: Counter[str] = Counter()
        free = 0
        for amount, stat in re.findall(r"([+-]? ?\d+) (any stat|\w+)", option):
            points = int(amount.replace(" ", ""))
            if stat in fixed:  # An "or" may have been meant.
                return []
            if stat != "any stat":
                fixed[stat] += points
            elif points == 1:
                free += 1
            else:
                return []
        for chosen in combinations_with_replacement(STATS, free) if free <= _MOST_ANY else ():
            spreads.append({s: n for s in STATS if (n := fixed[s] + chosen.count(s))})
    return spreads


def _specialisations(text: str) -> list[str]:
    """The alternatives in `+ Trickery (Stealth or Theft)`. None, if it is no Specialisation."""
    text = re.sub(r"(?i)^\+? ?speciali[sz]ation: ?", "", text)
    found = re.fullmatch(r"\+? ?(\w+) ?\(([^()+]+)\)", with_qualities(text))
    skills = [each for each in SKILLS if found and key(found[1]) in (each, each.removesuffix("s"))]
    if not (found and skills):
        return []
    name = re.sub(r"(?i)^(element|environment)$", lambda m: f"{{{m[1].lower()}}}", found[2].strip())
    name = re.sub(r"(?i)^\w+ of (your )?choice$", ANY, name)
    return [f"{skills[0].title()} ({each})" for each in name.split(" or ")]


def _heads_a_choice(text: str) -> bool:
    return bool(_CHOICE.fullmatch(text) or _ANY_CHOICE.fullmatch(text))


def _choice_bounds(found: Found) -> Doc:
    count = int(found["count"])
    if found["most"]:
        return {"most": count}
    return {"least": count} | ({} if found["least"] or found["more"] else {"most": count})


_EXTRAS: Phrases[tuple[str, list[object]]] = Phrases(
    (
        r"\+ ?skill speciali[sz]ation \(any\)(?: x(\d))?",
        lambda m: ("specialisations", [ANY] * int(m[1] or 1)),
    ),
    (r"\+ ?(\d) inventory slots?", lambda m: ("rules", [{"modify": "slots", "by": int(m[1])}])),
    (
        r"(?:\+ ?)+1⁄2 (\w+) effectiveness \(for items, as user or target\)",
        lambda m: (
            "rules",
            [{"scale": "item-healing", "times": 3, "over": 2, "if": {"tag": m[1].lower()}}],
        ),
    ),
)
_HALF_AGAIN_THE_COINS = re.compile(r"(?:\+ ?)+1[⁄/]2 starting coins", re.I)


class _Reader(SubspeciesReader):
    """Reads every section, those that only a subspecies has included."""

    def __init__(self, book: Rulebook, reactions: Reactions, reading: Reading) -> None:
        super().__init__(book, reading)
        self.reactions, self.is_species = reactions, reading.kind is Species
        self.defaults: Doc = {}

    def finished(self) -> Reading:
        if self.defaults:
            self.fields["tech_defaults"] = self.defaults
        self.reading.add("rules", *({"when": "fight-start", "note": note} for note in self.notes))
        return self.reading

    def top(self, lines: Sequence[PastedLine]) -> None:
        """The description, Stats, Power and Defense."""
        flavour = []
        for text in (line.text for line in lines if key(line.text) not in _NOTHING):
            stats, families = _STATS.fullmatch(text), _FAMILIES.match(text)
            spreads = _spreads(stats[1]) if stats and "stats" not in self.fields else []
            if spreads and (self.is_species or len(spreads) == 1):
                self.fields["stats"] = spreads if len(spreads) > 1 else spreads[0]
            elif _BASES.fullmatch(text):
                for amount, what in re.findall(r"([+-]? ?\d+) (\w+)", text.lower()):
                    self.fields["power" if what == "power" else "defense"] = int(
                        amount.replace(" ", "")
                    )
            elif re.search(r"\d (?:heart|spirit|courage|power|defen|[hf]p)|^[+-] ?\d", text, re.I):
                self.leave(text)
            else:
                if families and not self.is_species:
                    self.reading.add("families", *re.findall(r"\w[\w ]*", families[0]))
                flavour.append(text)
        for piece in self.reading.describe(flavour):
            self.leave(piece)

    def section(self, heading: str, lines: Sequence[PastedLine]) -> None:
        holds = SECTIONS[heading]
        lines = [line for line in lines if key(line.text) not in _NOTHING]
        readers: dict[str, Callable[[list[Point]], None]] = {
            "traits": self._traits,
            "defaults": self._defaults,
        }
        if not self.is_species:
            readers |= {"added": self._defaults, "remove": self.remove, "removed": self.removed}
        if holds == "examples":
            text = "\n".join(["Example Techniques", *(line.text for line in lines)])
            limits.at_most(len(text), limits.TEXT, "characters of Example Techniques")
            self.fields["notes"] = text
        elif holds == "conditions" and not self.is_species:
            self.conditions(lines)
        elif holds in readers:
            readers[holds](self._points(lines, holds))
        elif lines:
            self.leave(*(line.text for line in lines), under=heading.title())

    def _points(self, lines: Sequence[PastedLine], holds: str) -> list[Point]:
        points: list[Point] = []
        for line in lines:
            text = line.text
            opens = (
                line.bullet
                or holds == "remove"
                or _heads_a_choice(text)
                or tech_defaults.CLAUSE.fullmatch(text)
                or (holds == "traits" and trait_in(self.book.library, text))
            )
            if points and text.lower().startswith("or "):
                points[-1].line = points[-1].line._replace(text=f"{points[-1].text} {text}")
            elif points and not opens and (is_prose(text) or text.lower().startswith("choose ")):
                points[-1].prose.append(text)
            else:
                points.append(Point(line))
        return points

    def _options(self, heading: Point, points: list[Point]) -> list[Point]:
        """Take a choice's options off the front of `points`: its bullets, or all that remain."""
        count = 0
        for point in points:
            ended = not point.line.bullet and points[0].line.bullet
            if (
                ended
                or point.line.depth < heading.line.depth
                or _heads_a_choice(point.text)
                or tech_defaults.CLAUSE.fullmatch(point.text)
            ):
                break
            count += 1
        options, points[:count] = points[:count], []
        if options and not (options[0].line.bullet or heading.line.depth):
            doubt = f"Nothing marks where this list ends. It was read as far as {options[-1].text}."
            self.leave(doubt, under=heading.text.rstrip(":"))
        return options

    def _leave_choice(self, heading: Point, options: list[Point], under: str = "") -> None:
        self.leave(*(text for point in (heading, *options) for text in point.whole), under=under)

    # Pros, Cons and Other Traits.

    def _traits(self, points: list[Point]) -> None:
        while points:
            point = points.pop(0)
            if choice := _CHOICE.fullmatch(point.text):
                self._pick(point, choice, self._options(point, points))
            elif _heads_a_choice(point.text):
                self._leave_choice(point, self._options(point, points))
            elif not (self._specialisation(point) or self._extra(point)):
                self.reading.add("traits", *filter(None, [self._trait(point)]))

    def _specialisation(self, point: Point) -> bool:
        options = [_specialisations(each) for each in re.split(r" or (?![^()]*\))", point.text)]
        if not all(options):
            return False
        self.reading.add("specialisations", " or ".join(each for some in options for each in some))
        # The book puts a subspecies' element straight after its Specialisations.
        if not self.is_species and (elemental := _ELEMENTAL.fullmatch(" ".join(point.prose))):
            self.fields["element"] = elemental[1].title()
        else:
            self.leave(*point.prose, under=point.text)
        return True

    def _extra(self, point: Point) -> bool:
        """The Pros that are neither a Specialisation nor a Personal Trait."""
        if _NAMED_AT_CREATION.fullmatch(point.text):
            self.leave(*point.prose, under=point.text)
        elif point.prose:
            return False
        elif _HALF_AGAIN_THE_COINS.fullmatch(point.text):
            self.fields["extra_coins"] = 50
        elif extras := _EXTRAS.read(point.text):
            for name, values in extras:
                self.reading.add(name, *values)
        else:
            return False
        return True

    def _trait(self, point: Point, under: str = "") -> str:
        """The Personal Trait that a point gives, or nothing. What is not read is left to the GM."""
        line = trait_in(self.book.library, point.text)
        trait, read = (
            self.reactions.read(self.reading.name, line, point.prose) if line else ("", False)
        )
        if not trait:
            self.leave(*point.whole, under=under)
        elif not read and line and trait != str(line):  # Its reaction holds the note.
            self.reading.left += [f"{point.text}: {text}" for text in point.prose]
        elif not read:
            self.leave(*point.prose, under=point.text)
        return trait

    def _pick(self, heading: Point, choice: Found, options: list[Point]) -> None:
        title = heading.text.rstrip(":")
        if heading.prose or not options:
            self.leave(*heading.whole)
        read = [self._trait(option, title) for option in options]
        if traits := list(filter(None, read)):
            bounds = _choice_bounds(choice)
            # An option that was left to the GM may be one of those that are taken.
            if "least" in bounds:
                bounds["least"] = max(0, bounds["least"] - read.count(""))
            name = f"Choice {len(self.fields.get('picks', ())) + 1}"
            self.reading.add("picks", {"title": name, "traits": traits} | bounds)

    # Tech Defaults.

    def _defaults(self, points: list[Point]) -> None:
        while points:
            point = points.pop(0)
            clause = tech_defaults.CLAUSE.fullmatch(point.text)
            custom = tech_defaults.CUSTOM_SETS.fullmatch(point.text)
            if choice := _CHOICE.fullmatch(point.text):
                self._choices(point, int(choice["count"]), self._options(point, points))
            elif _heads_a_choice(point.text):
                self._leave_choice(point, self._options(point, points), "Tech Defaults")
            elif custom and (terms := tech_defaults.custom_terms(self.book, " ".join(point.prose))):
                self.defaults |= {"custom_sets": int(custom["count"])} | terms
            elif not (self._clause(point, clause) if clause else self._set(point)):
                self.leave(*point.whole, under="Tech Defaults")

    def _set(self, point: Point) -> bool:
        line = self._set_in(point)
        if line and self.is_species:
            self.defaults.setdefault("sets", []).append(line)
        elif line:
            self.reading.add("adds_defaults", {"set": line})
        return bool(line)

    def _set_in(self, point: Point) -> str:
        """Prose under a set may narrow it, unless it only says when Any is chosen."""
        plain = all(key(text) == "chooseduringcharactercreation" for text in point.prose)
        return tech_defaults.trait_line(self.book, point.text) if plain else ""

    def _clause(self, point: Point, found: Found) -> bool:
        clauses, sort = tech_defaults.clauses_in(self.book, found["text"]), key(found["sort"])
        if clauses is None or point.prose:
            return False
        holder = self.defaults
        if point.text.startswith("+") and not self.is_species:
            if (
                sort != "optional"
                or not self.fields.get("adds_defaults")
                or self._last_set_was_left()
            ):
                return False
            holder = self.fields["adds_defaults"][-1]
        holder.setdefault(sort, []).extend(clauses)
        return True

    def _last_set_was_left(self) -> bool:
        return bool(self.reading.left) and self.reading.left[-1].startswith("Tech Defaults: ")

    def _choices(self, heading: Point, count: int, options: list[Point]) -> None:
        lines = [self._set_in(option) for option in options]
        if heading.prose or not any(lines) or "choices" in self.defaults:
            self._leave_choice(heading, options, "Tech Defaults")
            return
        self.defaults |= {"choose": count, "choices": list(filter(None, lines))}
        for option in (option for option, line in zip(options, lines, strict=True) if not line):
            self.leave(*option.whole, under=f"Tech Defaults, {heading.text.rstrip(':')}")
