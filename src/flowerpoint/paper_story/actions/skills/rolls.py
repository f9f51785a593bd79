"""Checks outside a turn's menu: a roll from the sheet, a called roll and an opposed one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from flowerpoint.kernel.actions import When, Who
from flowerpoint.kernel.common_forms import (
    fighter_options,
    one_of,
    who_rolls,
)
from flowerpoint.kernel.decisions import Choice, Pick
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.events import GM_ONLY, Event, Part
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.props.checks import NO_HELP
from flowerpoint.kernel.props.rules import Call
from flowerpoint.kernel.text import counted
from flowerpoint.paper_story.actions.skills.shared import friends
from flowerpoint.paper_story.actions.skills.support import enhance
from flowerpoint.paper_story.checks import magic
from flowerpoint.paper_story.checks.check import check, check_fields, opposed, pool_of, together
from flowerpoint.paper_story.checks.pool import offer_help
from flowerpoint.paper_story.checks.star_power import gain_sp
from flowerpoint.paper_story.checks.stats import boxes_for
from flowerpoint.paper_story.dice.grades import NICE, SKILLS, UNBELIEVABLE, grade_name
from flowerpoint.paper_story.roster.fields import SKILL_OPTIONS
from flowerpoint.paper_story.schema.tags import NO_TAGS
from flowerpoint.paper_story.state.battle import Battle, FighterAction, SceneAction
from flowerpoint.paper_story.state.formation import side
from flowerpoint.paper_story.state.memory import Assist
from flowerpoint.paper_story.state.model import Fighter, State

CHECKS_GROUP = "Checks"
_MOST_DICE = 100
_MOST_TAGS = 20
_SKILL = Field("skill", "Skill", "choice", "athletics", options=SKILL_OPTIONS, required=True)
_FOR = Field("for", "What for", "text", high=120)
_EXTRA = Field("dice", "Extra dice", "number", 0, low=-_MOST_DICE, high=_MOST_DICE, dice=True)
_GRADES = [Option(str(grade), grade_name(grade, "Open")) for grade in range(UNBELIEVABLE + 1)]
_OPEN = "Open has no pass mark: the Grade says how well it went."
_LENDS = "Each lends half their dice in {}, rounded down."
_HELPS = {"same": "assists", "cheer": "cheers for", "magic": "works Magic for"}
_NEEDS = Field("needs", "Grades needed", "choice", "0", _OPEN, _GRADES, required=True)


def _roll_fields(battle: Battle, fighter: Fighter) -> tuple[Field, ...]:
    others = fighter_options(friend for friend in friends(battle, fighter) if friend.rolls)
    helpers = [
        Field("helpers", "Assisted by", "many", hint=_LENDS.format("that Skill"), options=others),
        Field("cheerers", "Cheered on by", "many", hint=_LENDS.format("Cheer"), options=others),
    ]
    skills = [
        replace(each, cost=counted(pool_of(battle, fighter, each.id).dice, "die", "dice"))
        for each in SKILL_OPTIONS
    ]
    fields = (replace(_SKILL, options=skills), _FOR, _EXTRA, _NEEDS, *helpers * bool(others))
    return fields + _boxes(battle, fighter)


def _boxes(battle: Battle, fighter: Fighter) -> tuple[Field, ...]:
    """The boxes of every Skill's check, but for Specialisations, which the open roll offers."""
    boxes = {box.id: box for skill in SKILLS for box in check_fields(battle, fighter, (skill,))}
    offered = {box.id for skill in SKILLS for box in boxes_for(fighter, skill, NO_TAGS)}
    return tuple(box for box in boxes.values() if box.id not in offered)


def _rollers(battle: Battle, state: State) -> list[Fighter]:
    return [hero for hero in side(state, "heroes") if hero.rolls]


def _call_fields(battle: Battle, state: State) -> tuple[Field, ...]:
    heroes = _rollers(battle, state)
    who = who_rolls(heroes, (hero for hero in heroes if not hero.ko))
    secret = Field("secret", "Keep the Grades needed secret", "tick")
    return _SKILL, _FOR, who, _EXTRA, _NEEDS, secret


def _opposed_fields(battle: Battle, state: State) -> tuple[Field, ...]:
    everybody = fighter_options((*_rollers(battle, state), *side(state, "enemies")))
    gone = [fighter.id for fighter in state.fighters.values() if fighter.gone]
    return (
        replace(one_of("actor", "Who tries", everybody), leavers=gone),
        _SKILL,
        Field("defender", "Who resists", "choice", options=everybody, required=True, leavers=gone),
        Field("against", "With", "choice", "steady", options=SKILL_OPTIONS, required=True),
    )


def _roll(battle: Battle, fighter: Fighter, values: Values) -> None:
    for helper in values.get("helpers", ()):
        offer_help(fighter, Assist(helper, "same"))
    for helper in values.get("cheerers", ()):
        offer_help(fighter, Assist(helper, "cheer"))
    _make(battle, fighter, _call_in(values), values)


def _call_in(values: Values) -> Call:
    needs, secret = int(values["needs"]), values.get("secret", False)
    return Call(values["skill"], values["for"], needs, secret, values["dice"])


def _call(battle: Battle, state: State, values: Values) -> None:
    call_for(battle, _call_in(values), [battle[who] for who in values["who"]])


def call_for(battle: Battle, call: Call, rollers: Sequence[Fighter]) -> dict[str, bool]:
    """Have each fighter make a check, and say who succeeded."""
    _announce(battle, call, f"The GM calls for {_label(call)}.")
    return together(battle, {f.id: partial(_make, battle, f, call, None) for f in rollers})


def call_for_team(
    battle: Battle, call: Call, leader: Fighter, asked: Sequence[Fighter]
) -> tuple[bool, list[Fighter]]:
    """Rolling With Your Friends. Returns whether the leader succeeded, and who assisted."""
    _announce(battle, call, f"The GM calls for {_label(call)} as a team, led by {leader.name}.")
    ways = battle.play.together({f.id: partial(_ask_help, battle, f, leader, call) for f in asked})
    helpers = [friend for friend in asked if _helps(battle, friend, leader, ways[friend.id])]
    return _make(battle, leader, call, None), helpers


def _ask_help(battle: Battle, friend: Fighter, leader: Fighter, call: Call) -> Choice:
    """Ask how a friend assists. It takes a die of their own, and Cheer lends no Stat."""
    own, cheer = (pool_of(battle, friend, skill, _tags(call)) for skill in (call.roll, "cheer"))
    stat = f" and {own.stat} {SKILLS[call.roll].title()}"
    ways = [_way("same", call.roll, own.dice, stat)]
    ways += [_way("cheer", "cheer", cheer.dice, "")] * (call.roll != "cheer")
    usual = next(option.id for option in (*ways, NO_HELP) if not option.unavailable)
    if magic.knows_magic(friend):
        ways.append(_spell(battle, friend))
    prompt = f"Does {friend.name} help {leader.name} with {_label(call)}?"
    way = battle.play.ask(Pick(friend.id, "help", prompt, [*ways, NO_HELP], usual))
    did = _HELPS.get(way.option, "leaves it to")
    battle.tell("check", f"{friend.name} {did} {leader.name}.", friend, leader)
    return way


def _helps(battle: Battle, friend: Fighter, leader: Fighter, way: Choice) -> bool:
    """Lend the help that a friend chose, and say whether there was any."""
    if way.option == "magic":
        return enhance(battle, friend, leader, way.values)
    if way.option != NO_HELP.id:
        offer_help(leader, Assist(friend.id, "cheer" if way.option == "cheer" else "same"))
    return way.option != NO_HELP.id


def _spell(battle: Battle, caster: Fighter) -> Option:
    return Option(
        "magic", "Enhance it with Magic", "Lends half of the dice that are paid for, and Spirit.",
        unavailable=magic.cannot_pay(battle, caster, 1), manual=True,
        fields=tuple(magic.casting_fields(battle, caster, NO_TAGS)),
    )  # fmt: skip


def _way(id: str, skill: str, dice: int, more: str) -> Option:
    lends = f"Lends {counted(max(0, dice) // 2, 'die', 'dice')}{more}."
    none = f"It takes at least one die in {skill.title()}." if dice < 1 else ""
    return Option(id, f"Assist with {skill.title()}", lends, unavailable=none)


def _announce(battle: Battle, call: Call, text: str) -> None:
    needs = f"It takes {grade_name(call.needs)}." if call.needs else ""
    told = text if call.secret else f"{text} {needs}".strip()
    battle.play.emit(Event("check", told, secret=needs * call.secret))


def _make(battle: Battle, fighter: Fighter, call: Call, ticks: Values | None) -> bool:
    """Make one check. With a secret threshold it is played as an open one, which hides it."""
    needs, secret = call.needs, call.secret
    extra: Sequence[Part] = [Part("extra", call.dice)] * bool(call.dice)
    result = check(
        battle, fighter, call.roll, label=_label(call), tags=_tags(call),
        ticks=ticks, dice=extra, needs=NICE if secret else max(NICE, needs), bank=False,
    )  # fmt: skip
    success = result.success and result.grade >= needs
    if needs:
        verdict = f"{fighter.name} {'succeeds' if success else 'fails'}."
        battle.play.emit(Event("check", verdict, fighter.id, audience=GM_ONLY if secret else None))
    if result.bankable and (success or secret):
        gain_sp(battle, fighter, result.sp)
    return success


def _tags(call: Call) -> list[str]:
    return call.why.split()[:_MOST_TAGS]


def _label(call: Call) -> str:
    return f"{call.roll.title()} ({call.why})" if call.why else call.roll.title()


def _oppose(battle: Battle, state: State, values: Values) -> None:
    actor, defender = battle[values["actor"]], battle[values["defender"]]
    if actor is defender or not (actor.rolls or defender.rolls):
        raise InputError("An opposed check takes two fighters, and one of them has to be a hero.")
    won = opposed(battle, actor, values["skill"], defender, values["against"])
    winner = actor if won else defender
    battle.tell("check", f"{winner.name} wins the opposed check.", winner)


ROLL = FighterAction(
    "roll", "Roll a Skill", _roll, Who.OWNER, When.ALWAYS,
    only_if=lambda _, fighter: fighter.rolls, fields=_roll_fields,
)  # fmt: skip
CALLED_ROLLS = (
    SceneAction("call-roll", "Call for a roll", _call, Who.GM, When.ALWAYS,
                only_if=_rollers, group=CHECKS_GROUP, fields=_call_fields, each="who"),
    SceneAction("opposed", "Opposed check", _oppose, Who.GM, When.ALWAYS,
                only_if=_rollers, group=CHECKS_GROUP, fields=_opposed_fields),
)  # fmt: skip
