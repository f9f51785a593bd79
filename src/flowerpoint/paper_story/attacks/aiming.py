"""The second tap of a Technique: its target, and the choices that ride along with it."""

from collections.abc import Iterator
from functools import lru_cache

from flowerpoint.kernel import limits
from flowerpoint.kernel.decisions import GM, Choice, Pick, Ruling, bare_choice
from flowerpoint.kernel.forms import Field, Option
from flowerpoint.paper_story.attacks.available import AvailableMove, is_first_strike
from flowerpoint.paper_story.attacks.hints import target_hint
from flowerpoint.paper_story.attacks.technique_use import (
    AttackProfile,
    all_effects,
    parts_of,
    profile_of,
)
from flowerpoint.paper_story.attacks.traits import checks, reach, secondary, split
from flowerpoint.paper_story.attacks.traits.add_ons import PLUMMET, may_plummet
from flowerpoint.paper_story.attacks.traits.statuses_and_healing import PROVOKER
from flowerpoint.paper_story.attacks.traits.strikes import UNDODGEABLE
from flowerpoint.paper_story.checks.pool import STYLISH, best_skill, check_fields
from flowerpoint.paper_story.dice.grades import UNBELIEVABLE, grade_name
from flowerpoint.paper_story.schema.status_facts import status_facts
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.formation import allies, foes, group_of, members
from flowerpoint.paper_story.state.model import Fighter
from flowerpoint.paper_story.state.targeting import BACK, fighter_option, in_sight, pick_fighter
from flowerpoint.paper_story.techniques.ladder.ladder import Ladder
from flowerpoint.paper_story.techniques.parse.choices import Which

COST = "cost"
_GRADES = [Option(str(grade), grade_name(grade, "No Grades")) for grade in range(UNBELIEVABLE + 1)]


def chooser(battle: Battle, user: Fighter) -> tuple[str, str]:
    """Who picks the target, and the purpose of that question."""
    fight = battle.state.fight
    if fight and fight.director and fight.turn == user.id:
        return fight.director, "direct-target"
    return user.id, "target"


def ask_target(battle: Battle, user: Fighter, prospect: AvailableMove, seen: bool) -> Choice:
    """Ask whom a Technique is aimed at. Hints are worked out only if it will be `seen`."""
    ladder, profile, aims = prospect.shaped.ladder, prospect.shaped.profile, prospect.aims
    choices = aims if profile.has_target else _one_a_group(battle, aims, profile)
    if not battle.watching and len(choices) == 1:
        return bare_choice(choices[0].id)
    who, purpose = chooser(battle, user)
    default = choices[0].id if choices else BACK.id
    if who == GM and len(choices) > 1:
        face = battle.play.roll(user.id, "Whom to turn on", 1)[0]
        default = choices[(face - 1) * len(choices) // 6].id  # N6
    options: list[Option] = []
    fields: list[Field] = []
    if battle.watching:
        for fighter in choices:
            options.append(option := _option(battle, fighter, profile))
            if seen:
                option.hint = target_hint(battle, user, prospect.move, prospect.shaped, fighter)
        options += _unusual(battle, user, ladder, profile, aims)
        fields = _fields(battle, user, prospect)
    else:
        for fighter in choices:
            options.append(_bare_option(fighter.id))
    kind, prompt = Ruling if who == GM else Pick, f"{prospect.move.name}: on whom?"
    question = kind(who, purpose, prompt, [*options, BACK], default, fields)
    question.context = battle, prospect
    return battle.play.ask(question)


@lru_cache(maxsize=256)
def _bare_option(fighter: str) -> Option:
    return Option(fighter, fighter, fighter=fighter)


def _aims_at_groups(battle: Battle, profile: AttackProfile) -> bool:
    return profile.aim.picks_group and not (profile.wants == "foe" and is_first_strike(battle))


def _one_a_group(battle: Battle, aims: list[Fighter], profile: AttackProfile) -> list[Fighter]:
    if len(aims) < 2 or not _aims_at_groups(battle, profile):
        return aims
    firsts: dict[tuple[str, bool], Fighter] = {}
    for fighter in aims:
        lane = profile.one_height and fighter.airborne
        firsts.setdefault((group_of(battle.state, fighter).id, lane), fighter)
    return list(firsts.values())


def _option(battle: Battle, fighter: Fighter, profile: AttackProfile) -> Option:
    option = fighter_option(fighter)
    if _aims_at_groups(battle, profile):
        option.label = f"{fighter.name}'s group"
    elif profile.aim.unaimed:
        option.label, option.gm_only = profile.aim.unaimed, False
    return option


def _why_bound(battle: Battle, user: Fighter) -> str:
    """What narrows the user's choice of target, beyond reach."""
    if battle.fight.provoker:
        return f"{user.name} is Provoked by another."
    if is_first_strike(battle) and user.side == "enemies":
        return "Not caught by surprise."
    return ""


def _unusual(
    battle: Battle, user: Fighter, ladder: Ladder, profile: AttackProfile, aims: list[Fighter]
) -> list[Option]:
    """Options for the rest of the stage: those out of reach, and those it is not meant for."""
    if profile.aim.unaimed:
        return [] if aims else [Option(user.id, "Use it anyway", gm_only=True, manual=True)]
    state, options = battle.state, []
    usual = reach.candidates(battle, user, profile)
    bound = _why_bound(battle, user)
    for fighter in (f for group in state.groups for f in members(state, group) if f not in aims):
        option = _option(battle, fighter, profile)
        option.unavailable = reach.out_of_reach(battle, user, ladder, fighter) or bound
        option.manual = option.forceable = True
        option.group = "" if fighter in usual else "Somebody else"
        if not (fighter.ko and profile.wants == "foe"):
            options.append(option)
    return options


def _fields(battle: Battle, user: Fighter, prospect: AvailableMove) -> list[Field]:
    ladder = prospect.shaped.ladder
    fields = _trait_fields(battle, user, ladder)
    if primary := checks.primary_of(ladder):
        fields += _check_fields(battle, user, prospect, "primary", primary.skills)
    if ladder.secondary:
        fields += _check_fields(battle, user, prospect, "secondary", ladder.secondary.skills)
    if primary and primary.top == 0 and ladder.has("simple") and user.rolls:
        fields.append(Field(checks.ROLL_ANYWAY, "Roll anyway, for Star Power", "tick"))
    if user.role == "enemy":
        fields.append(Field(UNDODGEABLE, "It cannot be Dodged", "tick", gm_only=True))
    else:
        fields.append(
            Field(COST, "Cost", "number", prospect.price, low=0, high=limits.NUMBER, gm_only=True)
        )
    unique: dict[str, Field] = {}
    for field in fields:
        unique.setdefault(field.id, field)
    if ladder.payment == "sp":  # It may earn no SP, which is all that a Stylish Move is for.
        unique.pop(STYLISH, None)
    return list(unique.values())


def _check_fields(
    battle: Battle, user: Fighter, prospect: AvailableMove, which: Which, skills: tuple[str, ...]
) -> Iterator[Field]:
    name, now = which.title(), prospect.shaped
    if user.rolls and prospect.move.grade is None:
        tags = checks.check_tags(which, now.tags, now.profile.effects)
        yield from check_fields(battle, user, skills, tags)
        if len(skills) > 1:
            best = best_skill(battle, user, skills, tags)
            options = [Option(skill, skill.title()) for skill in skills]
            yield Field(f"{which}-skill", f"{name} Skill", "choice", best, options=options)
    yield Field(f"{which}-grade", f"Set the {name} Grade", "choice", options=_GRADES, gm_only=True)


def _trait_fields(battle: Battle, user: Fighter, ladder: Ladder) -> list[Field]:
    state = battle.state
    fields = checks.partner_fields(battle, user, ladder)
    if may_plummet(user, ladder) and not ladder.must_plummet:
        fields.append(
            Field(PLUMMET, "Plummet", "tick", hint="+1 Power and a Grade harder. You land.")
        )
    parts = parts_of(ladder)
    manners = [profile_of(battle.rulebook, part) for part in parts]
    for profile in manners:
        if profile.shape == "group" and profile.wants != "foe":
            fields.append(Field(reach.INCLUDE_SELF, "Include me", "tick", not profile.damages))
    if any(part.copies("throw") > 1 for part in parts):
        options = [Option(f.id, f.name) for f in foes(state, user) if in_sight(user, f)]
        fields.append(Field(reach.THROWN_AT, "Throw them at", "choice", options=options))
    if any(
        status_facts(effect.subject).about == "foe"
        for effect in all_effects(battle.rulebook, ladder)
    ):
        options = [Option(f.id, f.name) for f in (user, *allies(state, user))]
        fields.append(Field(PROVOKER, "Provoke them to attack", "choice", user.id, options=options))
    if shared := tuple(
        effect for profile in manners if profile.shared for effect in profile.effects
    ):
        fields.append(secondary.share_field(battle, shared))
    if ladder.has("split"):
        fields += split.split_fields(battle, user, ladder)
    return fields


def aim_again(
    battle: Battle, user: Fighter, name: str, ladder: Ladder, first: Fighter
) -> Fighter | None:
    """Pick a target for a Split Slot, or for a Technique changed since it was declared (K3)."""
    aims = reach.legal_aims(battle, user, ladder)
    aims = _one_a_group(battle, aims, profile_of(battle.rulebook, ladder))
    prompt = f"{name}: on whom?"
    return pick_fighter(
        battle, user, prompt, aims, purpose="slot-target", default=first, back=False
    )
