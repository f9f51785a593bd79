"""What changes a Technique's traits for one use: Tutored, Badges, Plummet and the random slots."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from flowerpoint.kernel.dice import Entered
from flowerpoint.kernel.events import Event
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.names import slug
from flowerpoint.paper_story.attacks.technique_use import AttackProfile, is_flaw, profile_of
from flowerpoint.paper_story.combat.damage import power_of, total
from flowerpoint.paper_story.modifiers.granted_moves import (
    Additions,
    add_on_fields,
    additions,
    move_tags,
)
from flowerpoint.paper_story.modifiers.situation import rules_of
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.schema.status_facts import status_rule
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import Fighter, Move
from flowerpoint.paper_story.state.status_queries import active
from flowerpoint.paper_story.techniques.ladder.compiler import clashes, compile_ladder
from flowerpoint.paper_story.techniques.ladder.ladder import COIN_SIDES, Ladder
from flowerpoint.paper_story.techniques.ladder.qualities import without_qualities
from flowerpoint.paper_story.techniques.ladder.supplied import supplied

PLUMMET = "plummet"


@dataclass(frozen=True, slots=True)
class Shaped:
    ladder: Ladder
    tags: frozenset[str]
    more: Additions
    profile: AttackProfile
    missing: str = ""
    """Why the packs in force cannot supply all of its traits."""


class _Lesson(NamedTuple):
    """The good, or the bad, traits of one Tutored Status."""

    id: str
    place: str
    traits: list[str]
    level: int
    forced: bool


@status_rule("cursed")
def shaped(battle: Battle, user: Fighter, move: Move, values: Values) -> Shaped:
    """The Technique with the user's Power and every add-on, before any random slot."""
    bare = as_written(battle.rulebook, move, user.power)
    if reshapes(battle, user) and not bare.missing:
        return _reshaped(battle, user, move, values, bare)
    return bare


def reshapes(battle: Battle, user: Fighter) -> bool:
    """Whether any of a fighter's Techniques may be other than `as_written`."""
    rules = rules_of(battle, user)
    return "power" in rules.changes or "add_traits" in rules.index or bool(user.statuses)


def _reshaped(battle: Battle, user: Fighter, move: Move, values: Values, bare: Shaped) -> Shaped:
    book, power = battle.rulebook, move.power
    if power is None:
        power = max(0, total(power_of(battle, user, bare.tags)))
        bare = as_written(book, move, power)
    more = additions(battle, user, bare.tags, values)
    lessons = _lessons(battle, user, move, bare.ladder)
    added = (*more.traits, *(trait for each in lessons for trait in _learnt(each, values)))
    cursed = tuple([s.detail for s in user.statuses if s.id == "cursed" and "attack" in s.tags])
    if not (added or cursed):
        return Shaped(bare.ladder, bare.tags, more, bare.profile)
    ladder = compile_ladder(book, move.traits, power, versatile=move.slot, added=added)
    if cursed:
        ladder = compile_ladder(book, without_qualities(book, ladder.line, cursed), power)
    return Shaped(ladder, move_tags(move, ladder), more, profile_of(book, ladder))


@lru_cache(maxsize=4096)
def as_written(rulebook: Rulebook, move: Move, power: int) -> Shaped:
    """At the user's `power`, unless it has its own."""
    power = power if move.power is None else move.power
    line, missing = supplied(rulebook, move.traits)
    ladder = compile_ladder(rulebook, line, power, versatile=move.slot)
    tags, profile = move_tags(move, ladder), profile_of(rulebook, ladder)
    return Shaped(ladder, tags, Additions(), profile, missing)


@status_rule("tutored")
def _lessons(battle: Battle, user: Fighter, move: Move, ladder: Ladder) -> list[_Lesson]:
    lessons = []
    for number, status in enumerate([s for s in active(user) if s.lessons]):
        named = status.lessons
        taught = [trait for trait in named if not supplied(battle.rulebook, trait).missing]
        fitting = [trait for trait in taught if not clashes(battle.rulebook, ladder, trait)]  # K9
        flaws = [trait for trait in fitting if is_flaw(battle.rulebook, trait)]
        teachable = move.source == "innate" or not battle.constants.only_innate_is_tutored
        gifts = [trait for trait in fitting if trait not in flaws and teachable]
        name = slug(" ".join(named))
        lessons += [
            _Lesson(f"tutored-{name}", f"tutored-{number}", gifts, status.level, False),
            _Lesson(f"forced-{name}", f"forced-{number}", flaws, status.level, True),
        ]
    return [lesson for lesson in lessons if lesson.traits]


def _learnt(lesson: _Lesson, values: Values) -> list[str]:
    chosen = values.get(lesson.id)
    if chosen is None:
        return lesson.traits[: lesson.level]
    return [trait for place, trait in enumerate(lesson.traits) if str(place) in chosen]


def fields_for(battle: Battle, user: Fighter, move: Move) -> tuple[Field, ...]:
    """The add-ons to choose. They come before the target, as they may change who is in reach."""
    ladder = compile_ladder(battle.rulebook, move.traits, user.power, versatile=move.slot)
    fields = add_on_fields(battle, user, move_tags(move, ladder))
    for lesson in _lessons(battle, user, move, ladder):
        options = [Option(str(place), trait) for place, trait in enumerate(lesson.traits)]
        usual = [option.id for option in options[: lesson.level]]
        if not lesson.forced or len(options) > lesson.level:
            label = "Tutored traits you must add" if lesson.forced else "Tutored traits"
            low = len(usual) if lesson.forced else 0
            box = Field(lesson.id, label, "many", usual, options=options, place=lesson.place)
            box.low, box.high = low, lesson.level
            fields.append(box)
    return tuple(fields)


def may_plummet(user: Fighter, ladder: Ladder) -> bool:
    return user.height == "flying" and ladder.approach == "aerial" and ladder.primary is not None


def spin(battle: Battle, user: Fighter, move: Move, ladder: Ladder) -> Ladder:
    """Step 3: roll for the random slots. They share one die, on which 1 to 3 is Heads."""
    coin = ladder.random == "coin"
    faces = battle.play.roll(user.id, f"{move.name} (1-3 Heads)" if coin else move.name, 1)
    roll = 1 + (faces[0] > 3) if coin else faces[0]
    spun = compile_ladder(battle.rulebook, ladder.line, ladder.base_power, roll=roll)
    if battle.watching:
        result = COIN_SIDES[roll] if coin else str(roll)
        text = f"{move.name} comes up {result}."
        entered = isinstance(faces, Entered)
        now = f"It is now: {spun.line}"
        text, secret = (text, now) if user.role == "enemy" else (f"{text} {now}", "")
        battle.play.emit(
            Event("roll", text, user.id, faces=tuple(faces), entered=entered, secret=secret)
        )
    return spun
