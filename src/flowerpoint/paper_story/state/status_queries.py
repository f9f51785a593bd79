"""What a fighter's Statuses come to. Nothing here changes anything."""

from collections.abc import Sequence

from flowerpoint.kernel.events import Part
from flowerpoint.kernel.missing import name_in, why_inert
from flowerpoint.paper_story.dice.grades import SKILLS
from flowerpoint.paper_story.schema.entries import StatusEntry
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.schema.status_facts import STATUS_FACTS, status_facts, status_rule
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import Fighter, PendingStatus, Status

HOPELESS = 6
"""No d6 beats a Status of this level, so none is rolled."""

_ONE_OF_A_KIND = {id for id, facts in STATUS_FACTS.items() if facts.about not in ("", "foe")}
"""Two of these with different details are different Statuses (T4)."""
_HELPLESS = {id: facts.helpless for id, facts in STATUS_FACTS.items() if facts.helpless}
_SHIFTS = {id: facts.shifts for id, facts in STATUS_FACTS.items() if facts.shifts}
_DULLING = [id for id, facts in STATUS_FACTS.items() if facts.dulls_all_but]


def entry_of(rulebook: Rulebook, status_id: str) -> StatusEntry | None:
    """None for the GM's free text."""
    return rulebook.library.of(StatusEntry).find(status_id)


def is_harmful(rulebook: Rulebook, status: Status | PendingStatus) -> bool:
    if status_facts(status.id).about == "traits":
        return "forced" in status.tags
    entry = entry_of(rulebook, status.id)
    return entry is None or entry.tone == "bad"


def name_of(rulebook: Rulebook, status: Status | PendingStatus) -> str:
    """`"Boosted (Attack)"`, `"Lingering (Poison)"`."""
    name = name_in(rulebook.library, StatusEntry, status.id)
    about = status_facts(status.id).about
    if about == "traits":
        return f"{name} ({_about(status)})"
    if about == "quality":
        return f"{name} (no {status.detail})"
    words = [status.detail] if status.detail else status.tags
    return f"{name} ({', '.join(words).replace('-', ' ').title()})" if words else name


def summary_of(rulebook: Rulebook, status: Status) -> str:
    if entry := entry_of(rulebook, status.id):
        return entry.summary
    if status.id == "cursed":
        return "A Curse has switched this off. It ends as any harmful Status does."
    if rulebook.library.of(StatusEntry).dormant(status.id):
        return why_inert(rulebook.library, StatusEntry, status.id)
    return "The GM says what it does."


def label(rulebook: Rulebook, status: Status | PendingStatus) -> str:
    """`"Boosted (Attack) 2 for 3 turns"`."""
    turns = "turn" if status.turns == 1 else "turns"
    return f"{name_of(rulebook, status)} {status.level} for {status.turns} {turns}"


def kind_of(status: Status | PendingStatus) -> tuple[str, str]:
    """What two Statuses share if they do not stack."""
    return status.id, _about(status) if status.id in _ONE_OF_A_KIND else ""


def _about(status: Status | PendingStatus) -> str:
    return "; ".join(status.lessons) if status.lessons else status.detail


def active(fighter: Fighter) -> list[Status]:
    """The highest of each Status. The others wait, with their own timers (T4)."""
    if len(fighter.statuses) < 2:
        return fighter.statuses[:]
    best: dict[tuple[str, str], Status] = {}
    for status in fighter.statuses:
        rival = best.setdefault(kind_of(status), status)
        if (status.level, status.turns) > (rival.level, rival.turns):
            best[kind_of(status)] = status
    return list(best.values())


def strongest(fighter: Fighter, status_id: str) -> Status | None:
    found = None
    for status in fighter.statuses:
        if status.id == status_id and (found is None or status.level > found.level):
            found = status
    return found


def level_of(fighter: Fighter, status_id: str, detail: str = "") -> int:
    level = 0
    for status in fighter.statuses:
        if status.id == status_id and status.level > level and detail in ("", status.detail):
            level = status.level
    return level


def shift(fighter: Fighter, *details: str) -> int:
    """How far these abilities are Boosted, less how far they are Weakened."""
    if not fighter.statuses:
        return 0
    return sum(
        sign * level_of(fighter, id, d) for id, sign in _SHIFTS.items() for d in details if d
    )


def reacts(fighter: Fighter) -> bool:
    """Enemies and minions have no Guard and no Steady (N3, X6)."""
    return fighter.grade is None or fighter.role == "clone"


def is_helpless(fighter: Fighter) -> bool:
    """It can neither act nor defend itself. A Stun under 6 waits for its d6 (D7)."""
    for status in fighter.statuses:
        if status.id in _HELPLESS and (fighter.helpless or is_inescapable(status)):
            return True
    return False


def is_inescapable(status: Status) -> bool:
    """Whether it leaves its holder helpless with no d6 to roll."""
    helpless = _HELPLESS.get(status.id)
    return helpless == "always" or (helpless is not None and status.level >= HOPELESS)


def dice_shift(fighter: Fighter, skill: str, *uses: str) -> list[Part]:
    """The dice that a fighter's own Statuses add to a check, or take from it."""
    parts = []
    for status in active(fighter):
        named = status.detail and (
            status.detail == skill or status.detail.removeprefix(f"{skill}-") in uses
        )
        facts = status_facts(status.id)
        if facts.dulls_all_but and skill not in facts.dulls_all_but:
            parts.append(Part(status.id.title(), -status.level))
        elif facts.shifts and named and status.detail != "attack":
            parts.append(Part(status.id.title(), facts.shifts * status.level))
    return parts


def opposing_shift(opponents: Sequence[Fighter], *skills: str) -> list[Part]:
    """The dice that enemies' Statuses give to a roll against them (N5).

    Only what holds for more than half of them counts, which is what the median comes to.
    """
    for opponent in opponents:
        if opponent.statuses:
            return _median_shift(opponents, skills)
    return []


def _median_shift(opponents: Sequence[Fighter], skills: tuple[str, ...]) -> list[Part]:
    abilities = (*skills, *dict.fromkeys(SKILLS[skill] for skill in skills if skill in SKILLS))
    each = sorted(
        0 if f.rolls else sum(level_of(f, id) for id in _DULLING) - shift(f, *abilities)
        for f in opponents
    )
    low, high = each[(len(each) - 1) // 2], each[len(each) // 2]
    dice = max(low, 0) + min(high, 0)
    return [Part("Foes' Statuses", dice)] if dice else []


@status_rule("hustled")
def haste(battle: Battle, fighter: Fighter) -> int:
    """The further Grades that a Hustled action needs (X2)."""
    fight = battle.state.fight
    if not (fight and fight.taken and fight.turn == fighter.id):
        return 0
    # An enemy whose stat block gives it several actions is as good at each of them.
    innate = fighter.block and any(s.id == "hustled" and s.held for s in fighter.statuses)
    return 0 if innate else fight.taken
