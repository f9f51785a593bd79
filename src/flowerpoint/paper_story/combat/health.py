"""HP and FP going down and up, KOs and revivals."""

from collections.abc import Sequence

from flowerpoint.kernel.bosses.firing import saved_by_a_form
from flowerpoint.kernel.bosses.wording import protection_words
from flowerpoint.kernel.events import Event, Part
from flowerpoint.kernel.text import listed
from flowerpoint.paper_story.checks.check import check
from flowerpoint.paper_story.combat import partners
from flowerpoint.paper_story.combat.heights import resting_height, set_down
from flowerpoint.paper_story.combat.statuses import cure_all, end_counter
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.schema.rulebook import replaceable
from flowerpoint.paper_story.schema.status_facts import STATUS_FACTS
from flowerpoint.paper_story.schema.tags import NO_TAGS
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.cast import foes_of, protectors_of
from flowerpoint.paper_story.state.hiding import hp_known
from flowerpoint.paper_story.state.model import Fighter
from flowerpoint.paper_story.state.options import option
from flowerpoint.paper_story.state.partners import is_partner
from flowerpoint.paper_story.state.seniority import hold_place
from flowerpoint.paper_story.state.status_queries import level_of, reacts

_WAKING = [id for id, facts in STATUS_FACTS.items() if facts.wakes]


def wound(
    battle: Battle,
    target: Fighter,
    amount: int,
    cause: str,
    by: Fighter | None,
    parts: Sequence[Part] = (),
    jolts: bool = True,
) -> int:
    """Take HP, and return how much there was to take. The caller then calls `settle`.

    A loss that `jolts` may end a Daze.
    """
    lost = amount if amount < target.hp else target.hp
    target.hp -= lost
    if battle.watching:
        text = f"{target.name} takes {amount or 'no'} damage"
        left = f"{target.hp} of {target.max_hp} HP left." if target.side == "enemies" else ""
        if by and by.hidden and not target.hidden:  # Its attack would name it.
            text, left, parts = f"{text}.", f"From {by.name}: {cause}. {left}".strip(), ()
        else:
            text = f"{text} from {cause}."
        battle.play.emit(
            Event(
                "damage" if amount else "block", text, by.id if by and not by.hidden else "",
                target.id, amount, tuple(parts), secret=left,
            )
        )  # fmt: skip
    if not amount:
        return 0
    if by and by.side != target.side:
        battle.play.tally("damage", by.id, lost, cause)
    if target.hp <= 0:
        mark_ko(battle, target)
    elif jolts and target.statuses:
        for status_id in _WAKING:
            _try_to_wake(battle, target, status_id, amount)
    return lost


@replaceable
def shaken_by_damage(battle: Battle, holder: Fighter) -> bool:
    """Whether damage ends the holder's Counter."""
    return False


def _try_to_wake(battle: Battle, target: Fighter, status_id: str, damage: int) -> None:
    level, reached = level_of(target, status_id), damage
    if level and reacts(target):
        tags = ("resist-status", status_id)
        reached = check(
            battle, target, "steady", label="Wake up", tags=tags, needs=level, top=level
        ).grade
    if reached >= level:
        cure_all(battle, target, status_id)


def settle(
    battle: Battle,
    target: Fighter,
    lost: int,
    by: Fighter | None = None,
    tags: frozenset[str] = NO_TAGS,
) -> None:
    """Run what follows once a whole attack is over: holding a Power-Up, or a Life Shroom."""
    if target.ko:
        queries.fire(battle, target, "ko", by, tags, lost)
        if target.ko and target.role == "minion":
            target.gone = True
    elif lost:
        if target.counter and shaken_by_damage(battle, target):
            end_counter(battle, target)
        queries.fire(battle, target, "damaged", by, tags, lost)
        if is_partner(battle, target) and target.standing:
            partners.after_damage(battle, target, by)
    if lost:
        queries.fire_for_allies(battle, target, "ally-damaged", tags, lost)


def is_protected(battle: Battle, target: Fighter, cause: str) -> bool:
    """Whether another enemy keeps `cause` from harming the target, which the log then says."""
    protectors = protectors_of(battle.state, target)
    if protectors and battle.watching:
        text = f"{cause} has no effect on {target.name}: {protection_words(protectors)}."
        battle.play.emit(
            Event("block", text[0].upper() + text[1:], target=target.id, shout="Protected!")
        )
    return bool(protectors)


def lose_hp(
    battle: Battle,
    target: Fighter,
    amount: int,
    cause: str,
    *,
    by: Fighter | None = None,
    jolts: bool = True,
) -> int:
    """Take HP that nothing reduces. Unless it `jolts`, it does not count as taking damage."""
    if amount <= 0 or not target.standing:
        return 0
    if battle.state.script and is_protected(battle, target, cause):
        return 0
    lost = wound(battle, target, amount, cause, by, jolts=jolts)
    settle(battle, target, lost if jolts else 0, by)
    return lost


def heal(battle: Battle, target: Fighter, hp: int = 0, fp: int = 0, *, cause: str = "") -> int:
    """Restore HP and FP, and return the HP restored. Healing does not lift a KO (T10)."""
    healed = max(0, min(hp, target.max_hp - target.hp))
    refreshed = max(0, min(fp, target.max_fp - target.fp))
    target.hp += healed
    target.fp += refreshed
    if battle.watching and (hp > 0 or fp > 0):
        # How much of it an enemy had room for would give away its HP.
        shown = (hp, fp) if target.role == "enemy" and not hp_known(target) else (healed, refreshed)
        pools = zip(("HP", "FP"), (hp, fp), shown, strict=True)
        _tell_gains(battle, target, {pool: n for pool, asked, n in pools if asked > 0}, cause)
    if hp > 0:
        partners.after_healing(battle, target, healed)
    return healed


def _tell_gains(battle: Battle, target: Fighter, gains: dict[str, int], cause: str) -> None:
    gained = [f"{amount} {pool}" for pool, amount in gains.items() if amount]
    text = f"{target.name} recovers {listed(gained)}{f' from {cause}' if cause else ''}."
    if not gained:
        text = f"{target.name} is at full {listed(list(gains))} already."
    amount = next(filter(None, gains.values()), 0)
    battle.play.emit(Event("heal", text, target=target.id, amount=amount))


def knock_out(battle: Battle, fighter: Fighter) -> None:
    if not fighter.ko:
        fighter.hp = 0
        mark_ko(battle, fighter)
        settle(battle, fighter, 0)


def mark_ko(battle: Battle, fighter: Fighter) -> None:
    """KO a fighter, whatever its HP (T10), unless a new form saves it. Then call `settle`."""
    state = battle.state
    if state.script and state.fight and saved_by_a_form(state.script, foes_of(state), fighter.id):
        fighter.hp = 0
        return
    fighter.ko = True
    fighter.height = "ground"
    fighter.counter = fighter.defending = None
    fighter.carrier = ""
    if not option(battle, "ko-keeps-statuses"):
        fighter.statuses, fighter.drips = [], []
        fighter.helpless, fighter.exhausted = False, 0
    battle.play.tally("ko", fighter.id)
    if battle.watching:
        fate = "broken" if fighter.is_object else "KO'd"
        battle.play.emit(Event("ko", f"{fighter.name} is {fate}!", target=fighter.id, shout="KO!"))
    set_down(battle, fighter)
    if (fight := battle.state.fight) and fight.delayed:
        fight.delayed = [
            declared for declared in fight.delayed if declared.user != fighter.id
        ]  # X8


def revive(battle: Battle, fighter: Fighter, hp: int = 1) -> None:
    """Lift a KO, with at least `hp` HP."""
    if not fighter.ko:
        return
    fighter.ko = False
    fighter.hp = min(fighter.max_hp, max(fighter.hp, hp))
    fighter.height = resting_height(battle, fighter)
    battle.tell("revive", f"{fighter.name} is back up!", target=fighter)
    fight = battle.state.fight
    if not fight or fighter.id not in fight.acted or fighter.id in (fight.turn, *fight.owed):
        return
    again = not fighter.this_round.given_turn or option(battle, "revive-chains")
    if again and (battle.constants.revival_repeats_turn or fighter.this_round.missed_turn):
        fighter.note_this_round(given_turn=True)
        fight.owed.append(fighter.id)


def depart(battle: Battle, fighter: Fighter, why: str) -> None:
    """Leave the fight. `why` is "fled", or completes "Goomba ..."."""
    fighter.gone = True
    fighter.fled = why == "fled"
    if fighter.role == "hero" and not fighter.fled:
        hold_place(battle.state, fighter)
    fighter.carrier = ""
    set_down(battle, fighter)
    battle.tell("leave", f"{fighter.name} {'flees' if fighter.fled else why}.", target=fighter)
