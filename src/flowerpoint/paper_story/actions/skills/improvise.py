"""Techniques made up on the spot: Improvise, and Technique Spells."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from math import ceil

from flowerpoint.kernel import limits
from flowerpoint.kernel.actions import WHICH, Offer, Spent, When, Who
from flowerpoint.kernel.decisions import Pick
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.names import fresh_id
from flowerpoint.kernel.text import counted
from flowerpoint.paper_story.actions.eligibility import SKILLED
from flowerpoint.paper_story.actions.skills.shared import (
    MAGIC_GROUP,
    STARS_GROUP,
    cast_spell,
    fizzle,
    spell_offer,
)
from flowerpoint.paper_story.attacks.declare import use_move
from flowerpoint.paper_story.checks import magic
from flowerpoint.paper_story.checks.star_power import STAR, cannot_spend, sp_at_hand, spend_sp
from flowerpoint.paper_story.dice.grades import NICE
from flowerpoint.paper_story.roster.hero_build import derive
from flowerpoint.paper_story.schema.character_file import read_character
from flowerpoint.paper_story.schema.rulebook import Rulebook, replaceable
from flowerpoint.paper_story.schema.tags import NO_TAGS
from flowerpoint.paper_story.schema.trait import ConditionalDefault, TechDefaults
from flowerpoint.paper_story.schema.trait_facts import facts_of
from flowerpoint.paper_story.state.battle import Battle, FighterAction
from flowerpoint.paper_story.state.model import Fighter, Move
from flowerpoint.paper_story.techniques.design.appraise import Design, appraise
from flowerpoint.paper_story.techniques.design.owner import Owner
from flowerpoint.paper_story.techniques.ladder.supplied import supplied
from flowerpoint.paper_story.techniques.parse.trait_words import is_word, vocabulary

FP_PER_GRADE = 3
_MOST_SP = 100
_NATURE_OF_MAGIC = TechDefaults(
    optional=(ConditionalDefault(traits="Indirect"), ConditionalDefault(traits="Ranged"))
)
TRAITS = Field(
    "traits", "Traits", "paragraph", hint="Such as Ranged, Strike-Through x2", helper="workshop"
)
_IMPROVISE = "Make up a Technique. It needs no FP and no roll."
_NAME = Field("name", "Name", "text", high=limits.NAME)

_Judge = Callable[[str], tuple[Design, list[str]]]


def _agree(battle: Battle, fighter: Fighter, line: str, judge: _Judge) -> Design | None:
    """Ask again until the design is within the rules, or is allowed or given up."""
    while True:
        try:
            design, problems = judge(line)
        except InputError as error:
            design, problems = None, [str(error)]
        if not problems:
            return design
        options = [
            Option("change", "Change it", manual=True, fields=(replace(TRAITS, default=line),)),
            Option("give-up", "Give it up"),
            *[Option("allow", "Allow it", gm_only=True)] * (design is not None),
        ]
        prompt = "This Technique will not work as it stands."
        choice = battle.play.ask(
            Pick(fighter.id, "invent", prompt, options, "give-up", notes=problems)
        )
        if choice.option != "change":
            return design if choice.option == "allow" else None
        line = choice.values.get(TRAITS.id, line)


def _bought(design: Design) -> dict[str, tuple[int, int]]:
    """The sign of the price, and the copies, of each trait that no Tech Default gave."""
    known, found = vocabulary(design.book), dict[str, tuple[int, int]]()
    for place, trait in enumerate(design.technique.everywhere()):
        entry = known.find(trait.name)
        copies = trait.copies - sum(g.copies for g in design.price.grants if g.place == place)
        if entry and not is_word(entry) and copies > 0:
            name = str(trait._replace(copies=1))
            found[name] = -1 if entry.negative else 1, found.get(name, (0, 0))[1] + copies
    return found


def _faults(design: Design, traits: int, fp: int | None, barred: tuple[str, ...]) -> list[str]:
    """How a design goes past its limits. `barred` are the pools that it may not restore."""
    signs = [sign for sign, _ in _bought(design).values()]
    faults = list(design.problems)
    for sign, kind in ((1, "positive"), (-1, "negative")):
        if signs.count(sign) > traits:
            faults.append(
                f"It may have {counted(traits, f'{kind} trait')}, not {signs.count(sign)}."
            )
    if fp is not None and design.fp > fp:
        faults.append(f"It may be worth {fp} FP, and it is worth {design.fp}.")
    known = vocabulary(design.book)
    for trait in design.technique.everywhere():
        entry = known.find(trait.name)
        if entry and facts_of(design.book.edition, entry.does).restores in barred:
            faults.append(f"It cannot restore anything with {entry.name}.")
    return faults


def judge_improvised(
    battle: Battle, fighter: Fighter, sp: int, line: str
) -> tuple[Design, list[str]]:
    steps, owner = sp // STAR, Owner(power=fighter.power)
    if file := battle.state.fighters.get(fighter.master, fighter).character:
        owner = derive(battle.rulebook, read_character(file)).owner()
    design = appraise(battle.rulebook, line, replace(owner, negative_limit=steps))
    faults = _faults(design, steps, sp // 2, ("hp", "fp"))
    most = steps + battle.constants.improvised_extra_copies
    faults += [
        f"It may have {counted(most, 'copy', 'copies')} of {name}, not {copies}."
        for name, (_, copies) in _bought(design).items()
        if copies > most
    ]
    return design, faults


def _improvising(battle: Battle, fighter: Fighter) -> Offer:
    most = max(STAR, min(sp_at_hand(battle, fighter), _MOST_SP))
    each = f"Each {STAR} is a trait and a Grade."
    sp = Field("sp", "SP to spend", "number", STAR, each, low=STAR, high=most)
    why_not = cannot_spend(battle, fighter)
    return Offer("", (_NAME, TRAITS, sp), why_not, f"{STAR}+ SP", manual=True)


def _invent(battle: Battle, fighter: Fighter, values: Values) -> Move | None:
    """Agree an Improvised Technique. Its `fp` is the SP that it takes."""
    sp, name = values.get("sp", STAR), values.get(_NAME.id) or "Improvised Technique"
    judge = partial(judge_improvised, battle, fighter, sp)
    design = _agree(battle, fighter, values.get(TRAITS.id, ""), judge)
    if design is None:
        return None
    taken = [move.id for move in battle.state.improvised]
    return Move(fresh_id(name, taken), name, design.line, sp, "star", grade=sp // STAR)


def _settle_up(battle: Battle, fighter: Fighter, move: Move) -> None:
    price = min(move.fp, sp_at_hand(battle, fighter))
    if price and spend_sp(battle, fighter, price):
        battle.tell("spend", f"{fighter.name} spends {price} SP on {move.name}.", fighter)
    if move not in battle.state.improvised and battle.constants.improvised_lasts:
        battle.state.improvised.append(replace(move, fp=move.fp // 2))
        text = f"Anybody with {fighter.name} can now use {move.name} for {move.fp // 2} SP."
        battle.tell("sp", text, fighter)


def _offer_improvise(battle: Battle, fighter: Fighter) -> Iterator[Offer]:
    yield _improvising(battle, fighter)._replace(hint=_IMPROVISE)
    for move in battle.state.improvised:
        missing = supplied(battle.rulebook, move.traits).missing
        why_not = missing or cannot_spend(battle, fighter, move.fp)
        yield Offer(move.traits, (), why_not, f"{move.fp} SP", label=move.name, which=move.id)


def _improvise(battle: Battle, fighter: Fighter, values: Values) -> Spent:
    shared = (move for move in battle.state.improvised if move.id == values.get(WHICH))
    move = next(shared, None) or _invent(battle, fighter, values)
    if move is None or (spent := use_move(battle, fighter, replace(move, fp=0))) == "nothing":
        return "nothing"
    # It is paid for last, so that going back from the choice of target costs nothing.
    _settle_up(battle, fighter, move)
    return spent


def _offer_inspire(battle: Battle, fighter: Fighter) -> Iterator[Offer]:
    """Offer to Improvise at any time, in an edition where the Technique lasts."""
    if battle.constants.improvised_lasts and fighter.role == "hero" and fighter.standing:
        yield _improvising(battle, fighter)


def _inspire(battle: Battle, fighter: Fighter, values: Values) -> None:
    if move := _invent(battle, fighter, values):
        _settle_up(battle, fighter, move)


@replaceable
def empower_spell(battle: Battle, caster: Fighter, move: Move, spare: int) -> Move:
    """Spend the Grades that the price left over."""
    return _at_grade(move, NICE + spare)


@lru_cache(maxsize=256)
def _at_grade(move: Move, grade: int) -> Move:
    return replace(move, grade=grade)


@lru_cache(maxsize=512)
def judge_spell(
    rulebook: Rulebook, reach: int, fp: int | None, line: str
) -> tuple[Design, list[str]]:
    design = appraise(rulebook, line, Owner(defaults=_NATURE_OF_MAGIC, negative_limit=reach))
    return design, _faults(design, reach, fp, ("fp",))


def _spell(battle: Battle, caster: Fighter, values: Values) -> Spent:
    name = values.get(_NAME.id) or "Spell"
    reach = magic.casting(battle, caster, values, NO_TAGS).pool.reach
    judge = partial(judge_spell, battle.rulebook, reach)
    wish = _agree(battle, caster, values.get(TRAITS.id, ""), partial(judge, None))
    if wish is None or (cast := cast_spell(battle, caster, name, values)) is None:
        return "nothing"
    if not cast.grade:
        return "action"
    budget = FP_PER_GRADE * cast.grade
    design = (
        wish if wish.fp <= budget else _agree(battle, caster, wish.line, partial(judge, budget))
    )
    if design is None:
        fizzle(battle, caster)
        return "action"
    spare = max(0, cast.grade - ceil(design.fp / FP_PER_GRADE))
    move = empower_spell(battle, caster, Move("spell", name, design.line, source="spell"), spare)
    if use_move(battle, caster, move) == "nothing":
        fizzle(battle, caster)  # It has been paid for, so going back must not pass unsaid.
    return "action"


IMPROVISE = FighterAction(
    "improvise", "Improvise", _improvise, Who.OWNER, When.TURN_OR_BETWEEN,
    only_if=SKILLED, group=STARS_GROUP, offers=_offer_improvise, forceable=True,
)  # fmt: skip
INSPIRE = FighterAction(
    "inspire", "Improvise for later", _inspire, Who.OWNER, When.ALWAYS,
    group=STARS_GROUP, offers=_offer_inspire, forceable=True,
    hint="Make up a Technique that anybody can then use for half the SP.",
)  # fmt: skip
SPELL = FighterAction(
    "spell", "Technique Spell", _spell, Who.OWNER, When.TURN_OR_BETWEEN,
    only_if=SKILLED, group=MAGIC_GROUP,
    offers=lambda battle, caster: spell_offer(battle, caster, _NAME, TRAITS), manual=True,
    hint="Make up a Technique. Each Grade buys 3 FP of traits, or a Grade for it.",
)  # fmt: skip
