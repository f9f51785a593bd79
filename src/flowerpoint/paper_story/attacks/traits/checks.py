"""Steps 5 to 7 and 12: Team, the Primary and Secondary Checks, Simple and Lacking."""

from collections.abc import Iterable
from functools import lru_cache, partial
from operator import attrgetter
from typing import Any

from flowerpoint.kernel.decisions import Pick
from flowerpoint.kernel.events import Part
from flowerpoint.kernel.forms import Field, Option
from flowerpoint.paper_story.attacks.exceptional import spend_on
from flowerpoint.paper_story.attacks.technique_use import FAILED, TechniqueUse, parts_of, with_tag
from flowerpoint.paper_story.attacks.traits.behaviours import affects
from flowerpoint.paper_story.attacks.traits.reach import affected
from flowerpoint.paper_story.checks.check import Result, check, unrolled
from flowerpoint.paper_story.checks.pool import STYLISH, best_skill
from flowerpoint.paper_story.checks.star_power import gain_sp, together
from flowerpoint.paper_story.dice.grades import grade_name
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.schema.trait_facts import in_pipeline
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.formation import allies
from flowerpoint.paper_story.state.model import Fighter
from flowerpoint.paper_story.state.status_queries import is_helpless, opposing_shift
from flowerpoint.paper_story.techniques.effects import Effect
from flowerpoint.paper_story.techniques.ladder.compiler import at_grade
from flowerpoint.paper_story.techniques.ladder.ladder import CheckLadder, Hit, Ladder
from flowerpoint.paper_story.techniques.parse.choices import Which

_PARTNERS = "partners"
ROLL_ANYWAY = "roll-anyway"
_STATUSES = attrgetter("statuses")
_RESISTED_WITH = {"primary": ("guard", "dodge", "trickery"), "secondary": ("steady",)}
_ONCE = ("magic", STYLISH)
"""Ticks that are for the first check alone."""


def primary_of(whole: Ladder) -> CheckLadder[Hit] | None:
    """The Primary Check that is rolled, even if only a Split Slot has strikes."""
    return whole.primary or next((part.primary for part in parts_of(whole) if part.primary), None)


@lru_cache(maxsize=4096)
def check_tags(which: Which, tags: frozenset[str], effects: tuple[Effect, ...]) -> frozenset[str]:
    """A check's tags. A Secondary Check's include the Statuses that it gives."""
    if which == "secondary":
        given = {effect.subject for effect in effects if effect.kind == "status"}
        return tags - {"attack"} | given | {which}
    return tags | {which}


def _fixed_grade(use: TechniqueUse, which: Which) -> int | None:
    """A Grade that the GM has set, or that a spell or a First Strike brings with it."""
    if use.declared.choices and (ruled := use.declared.choices.get(f"{which}-grade")):
        return int(ruled)
    grade = use.declared.move.grade
    return use.user.grade if grade is None else grade


def skill_for(
    battle: Battle, use: TechniqueUse, who: Fighter, which: Which, rungs: CheckLadder[Any]
) -> str:
    """The Skill that `who` rolls for one of a Technique's checks."""
    if len(rungs.skills) == 1:
        return rungs.skills[0]
    if who is use.user and use.declared.choices:
        chosen: str = use.declared.choices.get(f"{which}-skill", "")
        if chosen in rungs.skills:
            return chosen
    return best_skill(battle, who, rungs.skills, check_tags(which, use.tags, use.profile.effects))


def _top(use: TechniqueUse, who: Fighter, which: Which, rungs: CheckLadder[Any]) -> int | None:
    """The best Grade that is of any use. A partner's roll may also stand for the Primary Check."""
    if which == "primary":
        return None if use.ladder.counter_grows(rungs.top) else rungs.top
    if who is use.user or rungs.top is None or (primary := primary_of(use.whole)) is None:
        return rungs.top
    lent = _top(use, who, "primary", primary)
    return None if lent is None else max(rungs.top, lent + use.declared.harder)


def _roll(
    battle: Battle,
    use: TechniqueUse,
    who: Fighter,
    which: Which,
    rungs: CheckLadder[Any],
    harder: int,
) -> Result:
    if (fixed := _fixed_grade(use, which)) is not None:
        grade = fixed - harder
        if use.declared.choices and use.declared.choices.get(f"{which}-grade"):
            grade, name = fixed, grade_name(fixed, "no Grades")
            battle.tell("edit", f"The GM sets the {which.title()} Check to {name}.", who)
        return unrolled(grade, rungs.floor)
    tags = check_tags(which, use.tags, use.profile.effects)
    ticks = use.declared.choices if who is use.user else {}
    if ticks and which == "secondary" and primary_of(use.whole):
        ticks = {name: value for name, value in ticks.items() if name not in _ONCE}
    top, skill = _top(use, who, which, rungs), skill_for(battle, use, who, which, rungs)
    name = use.declared.move.name
    return check(
        battle, who, skill, label=name if which == "primary" else f"{name}'s effects",
        tags=tags, ticks=ticks, dice=_opposed(battle, use, who, which),
        against=use.aim if use.aim is not who else None, needs=rungs.floor, top=top,
        harder=harder, bank=False, spendable=who is use.user,
    )  # fmt: skip


def _opposed(battle: Battle, use: TechniqueUse, who: Fighter, which: Which) -> list[Part]:
    """The dice that the Statuses of a Technique's targets give to one of its checks."""
    possible = battle.state.fighters.values() if use.profile.shape in affects else (use.aim,)
    if not (use.whole.conditional or any(map(_STATUSES, possible))):
        return []  # Finding the targets would settle nothing else.
    opponents = [fighter for fighter in affected(battle, use) if fighter.side != who.side]
    return opposing_shift(opponents, *_RESISTED_WITH[which])


def _reward(
    battle: Battle, use: TechniqueUse, earner: Fighter, result: Result, checks: tuple[Which, ...]
) -> None:
    """Step 7: a roll's SP is spent on the checks that it stands for, or else banked."""
    if not result.sp:
        return
    bankable = result.bankable and use.whole.payment != "sp"
    left = result.sp
    if result.spending or earner is not use.user:
        for which in checks:
            left = spend_on(battle, use, which, left)
    if bankable:
        gain_sp(battle, earner, left)


def _needs_no_roll(battle: Battle, use: TechniqueUse) -> bool:
    """Whether a Primary Check that Simple has brought to its best can be skipped."""
    declared = use.declared
    if (
        declared.harder
        or declared.choices.get(ROLL_ANYWAY)
        or _fixed_grade(use, "primary") is not None
    ):
        return False
    tags = with_tag(use.tags, "primary")
    return not queries.bonus(battle, use.user, "grades", tags, use.aim)


def roll_primary(battle: Battle, use: TechniqueUse) -> bool:
    """Steps 5 to 7: roll for Team and the Primary Check. False if the Technique fails."""
    declared, rungs = use.declared, use.whole.primary or primary_of(use.whole)
    earner, result = use.user, None
    checks: tuple[Which, ...] = ("primary",)
    if "team" in use.whole.traits:
        results = _team(battle, use)
        if not results:
            return False
        best = _best_of(battle, results, results)
        earner, result = _borrow(battle, use, results, rungs)
        _keep_secondary(use, results[best.id])
        if result and earner is best:  # One roll stands for both checks, and earns SP once.
            checks += ("secondary",)
        else:
            _reward(battle, use, best, results[best.id], ("secondary",))
    if rungs is None or (result is None and rungs.top == 0 and _needs_no_roll(battle, use)):
        _drop_lacking(battle, use)
        return True
    result = result or _roll(battle, use, use.user, "primary", rungs, declared.harder)
    declared.harder = 0
    botched = result.critical and battle.constants.critical_failure_fails
    if botched or not result.success or result.grade < rungs.floor:
        return False
    declared.grade = result.grade
    if use.whole.lacking:
        _drop_lacking(battle, use)
    if result.sp:
        _reward(battle, use, earner, result, checks)
    return True


def _drop_lacking(battle: Battle, use: TechniqueUse) -> None:
    """Drop what is Lacking at the first check's Grade, rolling the Secondary if that is it."""
    declared, whole = use.declared, use.whole
    if not whole.lacking:
        return
    grade = declared.grade if primary_of(whole) else secondary_grade(battle, use)
    if (left := at_grade(battle.rulebook, whole, grade)) is not whole:
        declared.traits = left.line


def secondary_grade(battle: Battle, use: TechniqueUse) -> int:
    """Step 12: one roll for all targets and all Split Slots. FAILED if it comes to nothing."""
    declared, rungs = use.declared, use.whole.secondary
    if declared.secondary is None and rungs is not None:
        result = _roll(battle, use, use.user, "secondary", rungs, declared.harder)
        _keep_secondary(use, result)
        if result.success:
            _reward(battle, use, use.user, result, ("secondary",))
        elif not use.user.rolls:
            battle.tell("miss", f"{use.name}'s effects come to nothing.", use.user)
    return FAILED if declared.secondary is None else declared.secondary


def _keep_secondary(use: TechniqueUse, result: Result) -> None:
    use.declared.secondary = result.grade if result.success else FAILED
    use.declared.successes = result.successes


def possible_partners(battle: Battle, user: Fighter) -> list[Fighter]:
    """The allies who are able to join a Team Technique (K5)."""
    return [f for f in allies(battle.state, user) if f.role != "minion" and not is_helpless(f)]


def _usual_partners(battle: Battle, user: Fighter, ladder: Ladder) -> list[Fighter]:
    skills = ladder.secondary.skills if ladder.secondary else ()
    able = possible_partners(battle, user)
    able.sort(key=lambda f: -max((f.skills.get(skill, 0) for skill in skills), default=0))
    return able[: ladder.copies("team")]


def partner_fields(battle: Battle, user: Fighter, ladder: Ladder) -> list[Field]:
    able, needed = possible_partners(battle, user), ladder.copies("team")
    if not 0 < needed < len(able):
        return []
    usual = [fighter.id for fighter in _usual_partners(battle, user, ladder)]
    options = [Option(fighter.id, fighter.name) for fighter in able]
    return [
        Field(_PARTNERS, "Team up with", "many", usual, options=options, low=needed, high=needed)
    ]


@in_pipeline("team")
def _team(battle: Battle, use: TechniqueUse) -> dict[str, Result]:
    """Everybody's Secondary Check, or nothing if any of them fails."""
    user, rungs = use.user, use.whole.secondary
    chosen = [
        f
        for f in possible_partners(battle, user)
        if f.id in use.declared.choices.get(_PARTNERS, ())
    ]
    partners = chosen or _usual_partners(battle, user, use.whole)
    too_few = len(partners) < use.whole.copies("team")
    if rungs is None or (too_few and _fixed_grade(use, "secondary") is None):
        return {}
    hustled = use.declared.harder if primary_of(use.whole) is None else 0
    rolls = {
        f.id: partial(_roll, battle, use, f, "secondary", rungs, hustled) for f in (user, *partners)
    }
    results = together(battle, rolls)
    return results if all(result.success for result in results.values()) else {}


def _best_of(battle: Battle, ids: Iterable[str], results: dict[str, Result]) -> Fighter:
    return battle[max(ids, key=lambda who: results[who].grade)]


def _borrow(
    battle: Battle, use: TechniqueUse, results: dict[str, Result], primary: CheckLadder[Hit] | None
) -> tuple[Fighter, Result | None]:
    """Ask whether a partner's result stands for the Primary Check, and return it and them."""
    user = use.user
    lenders = [who for who in results if who != user.id]
    if primary is None or not lenders or _fixed_grade(use, "primary") is not None:
        return user, None
    lender = _best_of(battle, lenders, results)
    lent = results[lender.id]
    left = lent.grade - use.declared.harder
    lent = lent._replace(grade=max(0, left), success=left >= 0)
    enough = left >= (primary.floor + 1 if primary.top is None else primary.top)
    options = [
        Option("borrow", f"Use {lender.name}'s {grade_name(lent.grade, 'result')}"),
        Option("roll", "Roll my own"),
    ]
    prompt = f"{use.name}: the Primary Check"
    choice = battle.play.ask(Pick(user.id, "team", prompt, options, "borrow" if enough else "roll"))
    return (lender, lent) if choice.option == "borrow" else (user, None)
