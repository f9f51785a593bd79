"""A small Paper Story fight in which each check comes out at the Grade that a test names."""

from contextlib import contextmanager

from flowerpoint.kernel.decisions import Choice
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.checks.grades import SKILLS, STATS, successes_for
from flowerpoint.paper_story.combat.conditions import active
from flowerpoint.paper_story.combat.formation import join
from flowerpoint.paper_story.combat.round import step
from flowerpoint.paper_story.editions import open_rulebook
from flowerpoint.paper_story.effects.kit import Kit
from flowerpoint.paper_story.enemies.notation import read_enemy
from flowerpoint.paper_story.enemies.staging import add_enemy
from flowerpoint.paper_story.resolution.resolve import use_move
from flowerpoint.paper_story.state import Fight, Fighter, Move, State
from tests.support.scripts import scripted

OLD, NEW = EDITIONS = ("1.6.1", "1.6.2")
POOL = 8
"""Every hero has this many dice in every Skill, and no Stat points to nudge them with."""
FUMBLE = [1] * POOL


def faces(grade, pool=POOL):
    return [4] * successes_for(grade) + [2] * (pool - successes_for(grade))


def hero(name="Hero", *, hp=20, traits=(), line="", **numbers):
    """On `hp` of 40 HP, with 2 Power and one Technique."""
    given = {"power": 2, "fp": 20, "max_fp": 30, "max_hp": 40, "kit": Kit(traits=tuple(traits))}
    return Fighter(
        name.lower(), name, "heroes", "hero", hp=hp, stats=dict.fromkeys(STATS, 0),
        skills=dict.fromkeys(SKILLS, POOL), moves=(Move("attack", "Attack", line),),
        **given | numbers,
    )  # fmt: skip


def statuses(fighter):
    """The active ones, as `{"dazed": (level, turns)}` or `{"boosted attack": ...}`."""
    return {f"{s.id} {s.detail}".strip(): (s.level, s.turns) for s in active(fighter)}


class Arena:
    """Round 1, before anybody's turn. A foe is a stat block, with or without a name."""

    def __init__(self, *foes, edition=OLD, party=None, options=None, packs=()):
        self.book = open_rulebook(edition, packs, options)
        self.state = State(fight=Fight(round=1, phase="next"))
        self.party = party or [hero()]
        self.hero = self.party[0]
        for fighter in self.party:
            join(self.state, fighter)
        self.foes = []
        for letter, line in zip("ABCDEFGH", foes or ["20 HP"], strict=False):
            named = line if ":" in line.partition("HP")[0] else f"{letter}: {line}"
            self.foes += add_enemy(self.book, self.state, read_enemy(self.book, named))
        self.foe = self.foes[0]

    @property
    def fight(self):
        return self.state.fight

    @property
    def hp(self):
        return [foe.hp for foe in self.foes]

    @contextmanager
    def playing(self, *rolls, passing=False, **answers):
        """Each roll is a Grade, or a list of faces. Nobody defends unless `defence` is given."""
        dice = [face for roll in rolls for face in (faces(roll) if isinstance(roll, int) else roll)]
        with scripted(dice, **answers) as self.play:
            usual = self.play.answer

            def answer(decision):
                if decision.purpose == "defence" and "defence" not in answers:
                    self.play.asked.append(decision)
                    return Choice("none")
                if passing and decision.purpose == "turn" and decision.who in heroes:
                    return Choice("pass")
                return usual(decision)

            heroes, self.play.answer = [fighter.id for fighter in self.party], answer
            yield Battle(self.book, self.state, self.play)

    def use(self, line, *rolls, on=None, by=None, fp=0, ticks=None, add_ons=None, **answers):
        """Use one Technique, outside the order of turns."""
        move = line if isinstance(line, Move) else Move("test", "Test", line, fp)
        if on or ticks:
            answers["target"] = (on.id if on else "", ticks or {})
        with self.playing(*rolls, **answers) as battle:
            self.spent = use_move(battle, by or self.hero, move, add_ons or {})
        return self

    def until(self, done, *rolls, **answers):
        with self.playing(*rolls, **answers) as battle:
            while self.fight and not done():
                step(battle)
        return self

    def round(self, *rolls, **answers):
        """Play to the end of this round. By default everybody makes their usual attack."""
        now = self.fight.round
        return self.until(lambda: self.fight.round > now, *rolls, **answers)

    def idle(self, *rolls, rounds=1, **answers):
        """Play whole rounds in which the heroes pass, and the enemies do what they usually do."""
        last = self.fight.round + rounds
        return self.until(lambda: self.fight.round >= last, *rolls, passing=True, **answers)

    def asked(self, purpose):
        return [decision for decision in self.play.asked if decision.purpose == purpose]

    def option(self, purpose, option_id):
        return next(o for o in self.asked(purpose)[-1].options if o.id == option_id)

    def told(self, kind):
        return [event for event in self.play.events if event.kind == kind]
