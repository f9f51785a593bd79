"""A small stage for testing what Paper Story's content does."""

from contextlib import contextmanager

from flowerpoint.kernel.dice import GivenDice
from flowerpoint.kernel.files import read_bytes
from flowerpoint.kernel.packs import read_pack
from flowerpoint.kernel.play import Play
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.checks.grades import SKILLS, STATS
from flowerpoint.paper_story.combat.formation import join
from flowerpoint.paper_story.combat.heights import starting_height
from flowerpoint.paper_story.editions import open_rulebook
from flowerpoint.paper_story.effects.kit import Carried, Kit
from flowerpoint.paper_story.effects.moves import check_trait_lines
from flowerpoint.paper_story.state import Area, Fight, Fighter, Move, State
from tests.support.scripts import scripted

# A hero here has four dice in every Skill and no Stat to nudge with.
FAIL, NICE, GOOD, GREAT = [2, 2, 2, 2], [4, 2, 2, 2], [4, 4, 2, 2], [4, 4, 4, 4]
OLD, NEW = "1.6.1", "1.6.2"


def hero(name="Mario", *traits, items=(), gear=(), badges=(), power_up="", move="", **more):
    inventory = [Carried("items", item) if isinstance(item, str) else item for item in items]
    inventory += [Carried("gear", piece) for piece in gear]
    numbers = {"hp": 20, "max_hp": 40, "fp": 20, "max_fp": 40, "power": 2} | more
    return Fighter(
        name.lower(), name, "heroes", "hero",
        kit=Kit(traits, inventory=tuple(inventory), badges=tuple(badges), power_up=power_up),
        moves=(Move("attack", "Attack", move),),
        **{"stats": dict.fromkeys(STATS, 0), "skills": dict.fromkeys(SKILLS, 4)} | numbers,
    )  # fmt: skip


def foe(name="Goomba", *traits, move="Strikes (4)", **more):
    numbers = {"hp": 30, "max_hp": 30, "grade": 1} | more
    moves = (Move("attack", "Attack", move),)
    return Fighter(name.lower(), name, "enemies", kit=Kit(traits), moves=moves, **numbers)


def homebrew(text, edition=OLD):
    doc = read_bytes(f'game = "paper-story"\n{text}'.encode(), "pack.toml")
    rulebook = open_rulebook(edition, [read_pack(doc, "pack.toml")])
    rulebook.library.check()
    check_trait_lines(rulebook)
    return rulebook


class Scene:
    """Fighters in round 1 of a fight, or with `fight=False` between fights."""

    def __init__(self, *fighters, edition=OLD, terrain=None, fight=True, rulebook=None):
        self.rulebook = rulebook or open_rulebook(edition)
        self.state = State(fight=Fight(round=1, phase="action") if fight else None)
        self.state.areas = [Area(*terrain)] if terrain else []
        self.battle = Battle(self.rulebook, self.state, Play(GivenDice([]), None))
        for fighter in fighters:
            join(self.state, fighter)
            fighter.height = starting_height(self.battle, fighter)

    @contextmanager
    def playing(self, dice=(), **answers):
        with scripted(dice, **answers) as play:
            self.play = play
            yield Battle(self.rulebook, self.state, play)

    def run(self, rule, *arguments, dice=(), answers=None, **keywords):
        with self.playing(dice, **answers or {}) as battle:
            return rule(battle, *arguments, **keywords)

    def options(self, fighter):
        offers = (action.offer(self.battle, fighter) for action in self.rulebook.turn_actions)
        return {option.id: option for offer in offers for option in offer}

    def act(self, fighter, option, dice=(), values=None, **answers):
        """Take one of the fighter's turn options, and return what it spent."""
        assert option in self.options(fighter), list(self.options(fighter))
        prefix, _, what = option.partition(":")
        with self.playing(dice, **answers) as battle:
            return self.rulebook.by_prefix[prefix].perform(battle, fighter, what, values or {})


def statuses(fighter):
    return [
        (f"{s.id} {s.detail}" if s.id in ("boosted", "weakened") else s.id, s.level, s.turns)
        for s in fighter.statuses
    ]


def states(fighter):
    return {spell.state: (spell.level, spell.turns) for spell in fighter.kit.spells}
