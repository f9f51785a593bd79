"""How the fight stands for one fighter, and what HP, turns and Statuses are worth in it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Final

from flowerpoint.paper_story.bots.outlook import Menace, Talent, menace, talent, talent_of
from flowerpoint.paper_story.bots.style import Style
from flowerpoint.paper_story.modifiers.situation import rules_of
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.schema.status_facts import status_facts
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.cast import foes_of
from flowerpoint.paper_story.state.formation import group_of, standing_in
from flowerpoint.paper_story.state.model import Fighter, Move
from flowerpoint.paper_story.state.status_queries import level_of

REVIVAL: Final = 12.0
IDLE: Final = 1.5
"""With no option worth more than this, a bot looks at the ways of helping others."""
_KNOCK_OUT: Final = 1.5
_FOCUS: Final = 1.5
"""A foe's fall is also worth this much of its side's HP, times its share of their damage."""
_CAUTION: Final = 2.0
_RATES: Final = 0.3, 2.0
_HEALED: Final = 1.6
_HUSTLED: Final = 0.7
"""What a further action is worth, beside the first."""
_LATER: Final = 0.8
"""What a round is worth, beside the one before it."""
_LONGEST: Final = 5


class Survey:
    """It lasts for one decision. What few decisions need is worked out when it is asked for."""

    __slots__ = (
        "_pace", "_threat", "battle", "depth", "fallen", "falls", "foes", "known", "me",
        "needy", "patient", "priorities", "rules", "style", "wanted",
    )  # fmt: skip

    def __init__(self, battle: Battle, me: Fighter, style: Style) -> None:
        self.battle, self.me, self.style = battle, me, style
        self.rules = rules_of(battle, me)
        self.fallen: list[Fighter] = []
        self.falls: dict[Fighter, float] = {}
        """What each foe's KO is worth, beyond the HP."""
        self.needy: list[Fighter] = []
        rulebook, falls, side, threat, hp = battle.rulebook, self.falls, me.side, 0.0, 0
        for fighter in battle.state.fighters.values():
            if fighter.gone or fighter.benched:
                continue
            if fighter.side == side:
                wounded = fighter.hp < fighter.max_hp
                if fighter.ko or (wounded and fighter.hp < style.hurt * fighter.max_hp):
                    self.needy.append(fighter)
            elif fighter.ko:
                self.fallen.append(fighter)
            elif not fighter.hidden:
                falls[fighter] = each = threat_of(rulebook, fighter)
                threat += each
                hp += fighter.hp
        self.foes = [*falls]
        """Those who are standing and in sight."""
        self._threat, self._pace = threat or 1.0, 0.0
        for foe in self.foes:
            share = foe.power if foe.grade is None else _FOCUS * hp * falls[foe] / self._threat
            falls[foe] = _KNOCK_OUT + share
        self.priorities = style.priorities
        """What harm to a foe is worth, where 1 is usual and 0 is protected."""
        if (script := battle.state.script) and me.side == "heroes":
            self.priorities = _weighted(script.priorities(foes_of(battle.state)), style)
        self.known: dict[object, float] = {}
        """Worths that are slow to find, and may be needed again."""
        self.depth = 0
        """How many effects deep, of those that pick new targets, the weighing has gone."""
        self.patient = True
        """Whether to weigh the Items and powers whose good comes in later rounds."""
        self.wanted = ""
        """The option that a plan names, while that one alone is being looked for."""

    def weighs(self, option: str) -> bool:
        """Whether an option that is slow to weigh could be chosen."""
        return not self.wanted or self.wanted == option or self.wanted.startswith(f"{option}:")

    def talent(self, fighter: Fighter) -> Talent:
        return talent_of(self.battle.rulebook, fighter)

    def menace(self, fighter: Fighter) -> Menace:
        return menace(self.talent(fighter), fighter.moves, fighter.power)

    def fall(self, fighter: Fighter) -> float:
        """What anybody's KO is worth to the other side, beyond the HP."""
        return self.falls.get(fighter, _KNOCK_OUT + fighter.power)

    @property
    def friends(self) -> list[Fighter]:
        """With itself, and the KO'd."""
        everybody, side = self.battle.state.fighters.values(), self.me.side
        return [f for f in everybody if f.side == side and not (f.gone or f.benched)]

    @property
    def pace(self) -> float:
        """The damage that its own side deals in a round."""
        if not self._pace:
            self._pace = max(
                1.0, sum([threat_of(self.battle.rulebook, f) for f in self.friends if not f.ko])
            )
        return self._pace

    @property
    def rate(self) -> float:
        """What 1 HP of its own side is worth: as much as the time that it buys for attacking."""
        return max(_RATES[0], min(_CAUTION * self.pace / self._threat, _RATES[1]))

    @property
    def key_friends(self) -> list[Fighter]:
        """Those whom a lasting gift may serve best: itself, the front and the hardest hitter."""
        line = standing_in(self.battle.state, group_of(self.battle.state, self.me))
        hitter = max(line, key=lambda friend: self.menace(friend).damage, default=self.me)
        return list(dict.fromkeys((self.me, *line[:1], hitter)))

    def favour(self, fighter: Fighter) -> int:
        """1 for a friend, and -1 for a foe."""
        return 1 if fighter.side == self.me.side else -1

    def lasting(self, turns: float) -> float:
        """How many rounds a change is worth, when the fight may be over before it is."""
        rounds = min(turns, sum([foe.hp for foe in self.foes]) / self.pace - 1 / 2, _LONGEST)
        return float(1 - _LATER**rounds) / (1 - _LATER) if rounds > 0 else 0.0

    def healing(self, target: Fighter, hp: float) -> float:
        """It counts in full only for somebody who needs it."""
        value = 0.0 if target.ko else _HEALED * min(hp, target.max_hp - target.hp)
        return value if target.hp < self.style.hurt * target.max_hp else value / 4

    def status(self, target: Fighter, status: str, detail: str, level: int, turns: float) -> float:
        """A quick guess, by its facts. Later turns count for less."""
        if not turns or (target.statuses and level_of(target, status, detail)):
            return 0.0
        facts, lasting = status_facts(status), (1 + min(turns, 3)) / 2
        if not facts.costs_turns:
            return facts.worth_for.get(detail, facts.worth) * min(level, 3) * lasting
        turn = threat_of(self.battle.rulebook, target)
        turn *= 1 if target.side == self.me.side else self.rate
        # The next blow is likely to wake them, or each level loses a turn on one face of a d6.
        return turn * lasting * (1 / 2 if facts.costs_turns == "until-hurt" else min(level, 6) / 6)


def _weighted(scripted: Mapping[str, float], style: Style) -> Mapping[str, float]:
    return {id: each * style.priorities.get(id, 1) for id, each in scripted.items()}


def threat_of(rulebook: Rulebook, fighter: Fighter) -> float:
    """The damage of its turn, before any defence."""
    if fighter.grade is None:
        damage = 2.0 * fighter.power + 1
    else:  # Every turn asks this of every foe, so it is kept on the Kit, as Training is.
        sources = rulebook, fighter.moves, fighter.power, fighter.grade
        seen, damage = getattr(fighter.kit, "threat", (None, 0.0))
        if seen != sources:
            damage = _fixed_threat(*sources)
            object.__setattr__(fighter.kit, "threat", (sources, damage))
    return damage * actions_of(fighter) if fighter.statuses else damage


@lru_cache(maxsize=1024)
def _fixed_threat(rulebook: Rulebook, moves: tuple[Move, ...], power: int, grade: int) -> float:
    return menace(talent(rulebook, grade), moves, power).damage


def actions_of(fighter: Fighter) -> float:
    return 1 + _HUSTLED * level_of(fighter, "hustled")
