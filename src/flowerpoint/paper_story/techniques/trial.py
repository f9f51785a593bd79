"""A design tried on dummies, in the real fight engine."""

from collections.abc import Sequence

from flowerpoint.kernel import limits
from flowerpoint.paper_story.combat.conditions import active, label
from flowerpoint.paper_story.enemies.notation import read_enemy
from flowerpoint.paper_story.enemies.staging import fighters_of
from flowerpoint.paper_story.rulebook import Rulebook
from flowerpoint.paper_story.state import Fighter, Move
from flowerpoint.paper_story.techniques.design import Design
from flowerpoint.paper_story.techniques.resolve_trial import Trial, try_technique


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
) -> Trial:
    """`foes` are enemy lines, front to back."""
    name = design.name or "the Technique"
    move = Move("tried", name, design.line, design.fp, versatile=design.price.versatile)
    return try_technique(
        rulebook,
        move,
        _dummies(rulebook, foes),
        grade=grade,
        secondary=secondary,
        target=target,
        attack=attack,
        power=design.owner.power,
        seed=seed,
    )


def _dummies(rulebook: Rulebook, lines: Sequence[str]) -> list[Fighter]:
    fighters: list[Fighter] = []
    for line in lines:
        enemy = read_enemy(rulebook, line)
        limits.at_most(len(fighters) + enemy.count, limits.FIGHTERS, "fighters")
        fighters += fighters_of(rulebook, enemy, fighters)
    return fighters


def aftermath(rulebook: Rulebook, fighter: Fighter) -> str:
    """Its KO and Statuses, in words."""
    statuses = (label(rulebook, status) for status in active(fighter))
    return ", ".join(
        [*(["KO"] if fighter.ko else []), *(["fled"] if fighter.fled else []), *statuses]
    )
