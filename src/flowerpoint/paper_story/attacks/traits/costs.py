"""What a Technique takes before it does anything: its price, a Tool, Cooldown, Exhausting."""

from flowerpoint.kernel.text import counted
from flowerpoint.paper_story.attacks.traits.conditional import unmet
from flowerpoint.paper_story.attacks.traits.minion import cannot_summon
from flowerpoint.paper_story.checks.star_power import sp_at_hand, spend_sp
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.schema.status_facts import status_rule
from flowerpoint.paper_story.schema.trait_facts import in_pipeline
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import Fighter, Move, Status
from flowerpoint.paper_story.state.open_dice import escapes
from flowerpoint.paper_story.state.options import option
from flowerpoint.paper_story.state.status_queries import active
from flowerpoint.paper_story.techniques.ladder.ladder import (
    UNITS,
    Ladder,
    amount_paid,
)

_ALIKE = {"jump": "aerial", "hammer": "tool", "weapon": "tool"}
_FILLER = frozenset(("attack", "attacks", "technique", "techniques", "target"))


def _technique_id(move: Move) -> str:
    """The id that all Versatile slots of one Technique share."""
    return move.id.partition("/")[0]


def price(battle: Battle, user: Fighter, ladder: Ladder, fp: int, tags: frozenset[str]) -> int:
    """A Technique's price in its own currency. A stat block without FP pays nothing."""
    if user.role == "enemy" and not user.max_fp and ladder.payment != "hp":
        return 0
    if ladder.payment == "fp":
        return queries.fp_cost(battle, user, fp, tags)
    return amount_paid(fp, ladder.payment)


def price_text(ladder: Ladder, amount: int) -> str:
    return f"{amount} {UNITS[ladder.payment]}"


def _purse(battle: Battle, user: Fighter, payment: str) -> int:
    if payment == "hp":
        return user.hp - (not option(battle, "pay-last-hp"))  # K7
    if payment == "sp":
        return sp_at_hand(battle, user)
    return user.coins if payment == "coins" else user.fp


def too_dear(battle: Battle, user: Fighter, ladder: Ladder, amount: int) -> str:
    if cause := queries.forbidden_by(battle, user, "spend"):
        return f"{cause} allows no spending."
    if _purse(battle, user, ladder.payment) >= amount:
        return ""
    return f"Needs {price_text(ladder, amount)}{' to spare' if ladder.payment == 'hp' else ''}."


def pay(battle: Battle, user: Fighter, ladder: Ladder, amount: int) -> int:
    """Take the price, or all there is if the GM has forced it, and return what was taken."""
    amount = min(amount, _purse(battle, user, ladder.payment))
    if amount <= 0:
        return 0
    if ladder.payment == "sp":
        return amount if spend_sp(battle, user, amount) else 0
    setattr(user, ladder.payment, getattr(user, ladder.payment) - amount)
    battle.play.tally("spent", user.id, amount, UNITS[ladder.payment])
    return amount


def bar(user: Fighter, move: Move) -> None:
    """Rule out for the rest of this turn a Technique that has been tried."""
    user.this_turn.barred += (_technique_id(move),)


@in_pipeline("tool")
def hindrance(
    battle: Battle, user: Fighter, move: Move, ladder: Ladder, tags: frozenset[str]
) -> str:
    """Why the Technique cannot be used now, whatever its price and target."""
    if user.cooldowns and (turns := user.cooldowns.get(_technique_id(move))):
        return f"Cooling down for {counted(turns, 'turn')}."
    if user.this_turn.barred and _technique_id(move) in user.this_turn.barred:
        return "Ruled out for this turn."
    if user.this_turn.disarmed and _stays_disarmed(user, move, ladder, tags):
        return "Disarmed for this turn."
    if "own-tool" in tags and user.rolls and not user.block and not queries.wields(battle, user):
        return "Needs its Tool in hand."
    if "minion" in ladder.traits and (why := cannot_summon(battle, user)):
        return why
    if ladder.must_plummet and user.height != "flying":
        return "Only as a Plummet, from the air."
    if "attack" in tags and (cause := queries.forbidden_by(battle, user, "attack", tags)):
        return f"{cause} prevents it."
    return unmet(battle, ladder, user, None) if ladder.requires else ""


def _stays_disarmed(user: Fighter, move: Move, ladder: Ladder, tags: frozenset[str]) -> bool:
    return any(s.detail in user.this_turn.disarmed for s in _disarms(user, move, ladder, tags))


def _disarms(user: Fighter, move: Move, ladder: Ladder, tags: frozenset[str]) -> list[Status]:
    disarms = [status for status in active(user) if status.id == "disarmed"]
    if not disarms:
        return []
    known = {_technique_id(move), *_technique_id(move).split("-"), *tags, *ladder.traits}
    return [status for status in disarms if _names(status.detail, known)]


def _names(detail: str, known: set[str]) -> bool:
    """Whether "jump-attacks" or "strike-through" describes a Technique. A blank fits any."""
    words = [word for word in detail.split("-") if word and word not in _FILLER]
    return detail in known or all(word in known or _ALIKE.get(word) in known for word in words)


@status_rule("disarmed")
def is_disarmed(
    battle: Battle, user: Fighter, move: Move, ladder: Ladder, tags: frozenset[str]
) -> bool:
    """Roll against Disarmed, before paying. A miss bars that kind of attack, not the turn (T9)."""
    for status in _disarms(user, move, ladder, tags):
        if not escapes(battle, user, status):
            user.this_turn.disarmed += (status.detail,)
            return True
    return False


@in_pipeline("cooldown", "exhausting")
def start_timers(battle: Battle, user: Fighter, move: Move, ladder: Ladder) -> None:
    if "cooldown" in ladder.traits:
        user.cooldowns[_technique_id(move)] = ladder.copies("cooldown")
        user.this_turn.cooling += (_technique_id(move),)
    if "exhausting" in ladder.traits:
        turns = ladder.copies("exhausting")
        user.exhausted = max(user.exhausted, turns)
        battle.tell(
            "status", f"{user.name} is exhausted for {counted(turns, 'turn')}.", target=user
        )


def cool_down(battle: Battle, fighter: Fighter) -> None:
    """Count down each Cooldown at the end of a turn, but for the turn in which it began."""
    if fighter.this_turn.able or battle.constants.idle_turns_cool:
        left = {
            name: turns - (name not in fighter.this_turn.cooling)
            for name, turns in fighter.cooldowns.items()
        }
        fighter.cooldowns = {name: turns for name, turns in left.items() if turns > 0}
