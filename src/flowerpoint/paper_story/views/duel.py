"""A user and the foes that odds are worked out against, and what the fight deals between them."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from flowerpoint.kernel import work
from flowerpoint.kernel.errors import InputError
from flowerpoint.paper_story.attacks.available import available_move
from flowerpoint.paper_story.attacks.declare import use_on
from flowerpoint.paper_story.attacks.technique_use import TechniqueUse, main_of, uses_of
from flowerpoint.paper_story.attacks.traits.add_ons import shaped
from flowerpoint.paper_story.attacks.traits.reach import affected, out_of_reach
from flowerpoint.paper_story.checks.pool import NO_TICKS
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import DeclaredTechnique, Fighter, Move
from flowerpoint.paper_story.state.saving import copy_fighter
from flowerpoint.paper_story.techniques.ladder.compiler import as_rolled
from flowerpoint.paper_story.techniques.ladder.ladder import Ladder
from flowerpoint.paper_story.views.dummies import line_up, plain_user
from flowerpoint.paper_story.views.trial import dummies_of

_AMPLE_HP = 10**9


class Aimed(NamedTuple):
    """A Technique declared at the first foe, and not yet rolled."""

    battle: Battle
    use: TechniqueUse
    targets: list[Fighter]
    """Nobody, if it cannot reach the first foe."""


@dataclass(frozen=True, slots=True)
class Duel:
    """The foes never Guard or Dodge, and never fall, so damage past their HP counts."""

    rulebook: Rulebook
    foes: tuple[Fighter, ...]
    """Front to back."""
    name: str
    """Completes "against ..."."""
    attack: int = 0
    flying: bool = False
    hero: Fighter | None = None
    """A user with an Attack, a height, dice and Badges of their own."""

    def aim(self, ladder: Ladder) -> Aimed:
        work.spend(150 + 50 * len(self.foes), "aiming Techniques at the foe")
        battle, user, foe, move = self._stage(ladder)
        now = as_rolled(self.rulebook, shaped(battle, user, move, NO_TICKS).ladder)
        declared = DeclaredTechnique(user.id, move, now.line, now.base_power, [foe.id])
        use = main_of(uses_of(battle, declared))
        targets = [] if out_of_reach(battle, user, now, foe) else affected(battle, use)
        return Aimed(battle, use, targets if foe in targets else [])

    def damage(self, ladder: Ladder, grade: int) -> int:
        """What the fight takes off the first foe's HP at this Grade of the Primary Check."""
        work.spend(500 + len(self.foes) * (100 + len(ladder.line)), "trying the Technique on foes")
        battle, user, foe, move = self._stage(ladder)
        now = replace(available_move(battle, user, move), unavailable="")
        if not out_of_reach(battle, user, now.shaped.ladder, foe):
            use_on(battle, user, now, foe, {"primary-grade": str(grade), "secondary-grade": "0"})
        return _AMPLE_HP - foe.hp

    def _stage(self, ladder: Ladder) -> tuple[Battle, Fighter, Fighter, Move]:
        if self.hero:
            user = copy_fighter(self.hero)
        else:
            user = plain_user(ladder.base_power, self.attack, grade=0)
        battle, foes = line_up(self.rulebook, user, self.foes, seed=0, watching=False)
        if self.flying or ladder.must_plummet:
            user.height = "flying"
        return battle, user, foes[0], Move("tried", "Technique", ladder.line)


@lru_cache(maxsize=256)
def duel_at_defense(rulebook: Rulebook, defense: int, attack: int = 0) -> Duel:
    """A second dummy stands behind the first, so that an attack on several meets several."""
    dummy = _as_target(Fighter("dummy", "Dummy", "enemies", defense=defense))
    return Duel(rulebook, (dummy, dummy), f"Defense {defense}", attack)


@lru_cache(maxsize=256)
def duel_with(rulebook: Rulebook, lines: tuple[str, ...], attack: int = 0) -> Duel:
    """Stage a duel. `lines` are names from the bestiary or enemy lines, front to back."""
    foes = tuple(map(_as_target, dummies_of(rulebook, lines)))
    if not foes:
        raise InputError('Name a foe from the bestiary, or write one: "Cleft: 2 HP, 2 Defense".')
    return Duel(rulebook, foes, foes[0].name, attack)


def _as_target(foe: Fighter) -> Fighter:
    return replace(foe, hp=_AMPLE_HP, max_hp=_AMPLE_HP, hidden=False, grade=foe.grade or 0)
