"""A design tried on dummies, in the real fight engine."""

from collections.abc import Sequence

from flowerpoint.kernel import limits
from flowerpoint.kernel.text import listed
from flowerpoint.paper_story.roster.enemies import check_enemy, fighters_of
from flowerpoint.paper_story.schema.enemy_line import read_enemies
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.state.model import Fighter, Move
from flowerpoint.paper_story.state.status_queries import active, label
from flowerpoint.paper_story.techniques.design.appraise import Design
from flowerpoint.paper_story.techniques.ladder.compiler import compile_ladder
from flowerpoint.paper_story.techniques.ladder.ladder import COIN_SIDES, ROLLS
from flowerpoint.paper_story.views.dummies import Trial, try_technique


def try_design(
    rulebook: Rulebook,
    design: Design,
    foes: Sequence[str],
    grade: int,
    *,
    secondary: int | None = None,
    target: int = 1,
    attack: int = 0,
    seed: int | None = None,
    outcome: str = "",
) -> Trial:
    """Try a design on `foes`, enemy lines from front to back. `outcome` is one of `outcomes`."""
    name = design.name or "the Technique"
    move = Move("tried", name, outcome or design.line, design.fp, versatile=design.price.versatile)
    return try_technique(
        rulebook,
        move,
        dummies_of(rulebook, foes),
        grade=grade,
        secondary=secondary,
        target=target,
        attack=attack,
        power=design.owner.power,
        seed=seed,
    )


def outcomes(design: Design) -> dict[str, str]:
    """The line that each Versatile Slot and each roll makes of it, by a name for that."""
    book, ladder = design.book, design.ladder
    found = {}
    for slot in range(len(ladder.versatile) + 1):
        chosen = compile_ladder(book, ladder.line, ladder.base_power, versatile=slot)
        rolls: dict[str, list[str]] = {}
        for roll in ROLLS[chosen.random]:
            line = compile_ladder(book, chosen.line, ladder.base_power, roll=roll).line
            face = COIN_SIDES[roll] if chosen.random == "coin" else str(roll or "")
            rolls.setdefault(line, []).append(face)
        choice = f"Slot {slot}" if slot else "No slot" if ladder.versatile else ""
        for line, faces in rolls.items():
            rolled = f"{'Rolls ' if chosen.random == 'die' else ''}{listed(faces, 'or')}"
            found[", ".join(filter(None, [choice, rolled]))] = line
    return found


def dummies_of(rulebook: Rulebook, lines: Sequence[str]) -> list[Fighter]:
    fighters: list[Fighter] = []
    for enemy in (enemy for line in lines for enemy in read_enemies(rulebook, line)):
        limits.at_most(len(fighters) + enemy.count, limits.FIGHTERS, "fighters")
        check_enemy(rulebook, enemy)
        fighters += fighters_of(rulebook, enemy, fighters)
    return fighters


def aftermath(rulebook: Rulebook, fighter: Fighter) -> str:
    """A fighter's KO and Statuses, in words."""
    statuses = (label(rulebook, status) for status in active(fighter))
    return ", ".join(
        [*(["KO"] if fighter.ko else []), *(["fled"] if fighter.fled else []), *statuses]
    )
