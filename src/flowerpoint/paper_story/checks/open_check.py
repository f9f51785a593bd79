"""A check from its first roll until its player accepts it."""

from collections.abc import Sequence

from flowerpoint.kernel.decisions import Counting
from flowerpoint.kernel.dice import Entered
from flowerpoint.kernel.events import Part
from flowerpoint.kernel.forms import Values
from flowerpoint.kernel.text import counted
from flowerpoint.paper_story.checks.pool import Pool, with_dice
from flowerpoint.paper_story.checks.star_power import STAR, sp_in_reach, spend_sp
from flowerpoint.paper_story.dice.best_play import Solver
from flowerpoint.paper_story.dice.odds import only
from flowerpoint.paper_story.dice.roll import TARGET, OpenRoll
from flowerpoint.paper_story.dice.stakes import plan_for
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import Fighter

_SUCCESSES = Counting("Successes", open_ended=True)


class OpenCheck:
    """`needs` and `top` are Grades as rolled. Bots get this as the Nudge decision's context."""

    __slots__ = (
        "_earns", "battle", "effort", "entered", "fighter", "label", "limit", "needs", "plan",
        "pool", "rich", "roll", "ruled", "spendable", "spending", "spent", "top",
    )  # fmt: skip

    def __init__(
        self, battle: Battle, fighter: Fighter, label: str, pool: Pool,
        needs: int, top: int | None, earns: bool,
    ) -> None:  # fmt: skip
        self.battle = battle
        self.fighter = fighter
        self.label = label
        self.pool = pool
        self.needs = needs
        self.top = top
        self.effort = 0
        self.spent = self.rich = False
        """Whether SP has been spent on it, and whether any could be now."""
        self.spendable = self.spending = False
        """Whether the SP that it generates may, and will, go on an Exceptional Technique."""
        self.ruled: int | None = None
        """The Grade that the GM has set."""
        self.limit: int | None = None
        """The lower Grade that the player has chosen to take."""
        dice = pool.dice
        faces = battle.play.roll(fighter.id, label, dice if dice > 1 else 1, _SUCCESSES)
        self.roll = OpenRoll(dice, pool.stat, faces)
        self.entered = False
        if type(faces) is Entered:
            self.entered, self.roll.stated = True, faces.result
        self._earns = earns
        self.plan = plan_for(needs, top, earns, self.roll.penalty() if dice < 0 else 0)

    @property
    def grade(self) -> int:
        return self.grade_from(self.roll.grade)

    def grade_from(self, natural: int) -> int:
        """The Grade of the dice with Exceptional Effort, or else the GM's ruling."""
        return natural + self.effort if self.ruled is None else self.ruled

    @property
    def failed_dice(self) -> list[str]:
        return [str(die) for die, face in enumerate(self.roll.faces) if face < TARGET]

    def take(self, option: str, values: Values) -> bool:
        """Make one move, and say whether it accepts the roll."""
        roll = self.roll
        if option in ("best", "spend"):
            self.spending = option == "spend"
            return self._play_out(self.plan)
        move, _, what = option.partition(":")
        if move == "aim":
            return self._play_out(roll.plan(only(int(what))))
        if move == "line":
            roll.play_best(self.plan, self._draw)
        elif move == "die":
            roll.nudge(int(what))
        elif move == "back":
            roll.take_back()
        elif move == "bonus":
            roll.add_bonus(self._draw())
        elif move == "add":
            self._widen(what)
        elif move == "try-again":
            self._try_again(values.get("dice") or self.failed_dice)
        elif move == "effort":
            self.effort += self._pay("Exceptional Effort")
        else:
            return self._overrule(move, values)
        return False

    def _play_out(self, plan: Solver) -> bool:
        """A Critical Failure on the way leaves the roll open, if Try Again could answer it."""
        if self.roll.critical:
            return True
        self.roll.play_best(plan, self._draw)
        return not self.roll.critical or sp_in_reach(self.battle, self.fighter) < STAR

    def _overrule(self, move: str, values: Values) -> bool:
        """The moves that set a result instead of playing for one, and plain "accept"."""
        roll = self.roll
        if move == "set-die":
            die, face = int(values.get("die") or 0), values.get("face", TARGET)
            self._tell(f"The GM turns {self.fighter.name}'s {roll.faces[die]} into a {face}.")
            roll.replace({die: face})
            return False
        if move == "set-grade":
            self.ruled, roll.critical = values.get("grade", self.grade), False
        elif move == "lower":
            roll.buy_successes()
            self.limit = values.get("lower", 0)
        elif move == "critical":
            roll.critical = True
        return True

    def _draw(self) -> int:
        faces = self.battle.play.roll(self.fighter.id, "Bonus die", 1)
        if type(faces) is Entered:
            self.entered = True
        return faces[0]

    def _roll(self, purpose: str, count: int) -> list[int]:
        faces = self.battle.play.roll(self.fighter.id, purpose, count)
        if type(faces) is Entered:
            self.entered = True
        return faces

    def _widen(self, box_id: str) -> None:
        pool = self.pool
        box = next(box for box in pool.unticked if box.id == box_id)
        self.roll.widen(lambda: self._roll(box.label, 1)[0])
        self.plan = plan_for(self.needs, self.top, self._earns, self.roll.penalty())
        rest = tuple(other for other in pool.unticked if other is not box)
        self.pool = with_dice(pool, [Part(box.label, 1)])._replace(unticked=rest)

    def _try_again(self, chosen: Sequence[str]) -> None:
        roll = self.roll
        if not (chosen or roll.stated is not None) or not self._pay("Try Again"):
            return
        if roll.stated is not None:
            faces = self.battle.play.roll(
                self.fighter.id, "Try Again", max(1, roll.pool), _SUCCESSES
            )
            self.roll = OpenRoll(roll.pool, self.pool.stat, faces)
            self.roll.stated = faces.result if isinstance(faces, Entered) else None
            return
        faces = self._roll("Try Again", len(chosen))
        roll.replace(dict(zip(map(int, chosen), faces, strict=True)))
        shown = ", ".join(map(str, faces))
        self._tell(f"{self.fighter.name} rerolls {counted(len(faces), 'die', 'dice')}: {shown}.")

    def _pay(self, what: str) -> bool:
        # A forced move with no SP behind it is the GM's gift, unless others are claiming it too.
        paid = spend_sp(self.battle, self.fighter, STAR)
        if not paid and self.battle.purse is not None:
            self._tell(f"There is too little SP left for {self.fighter.name}'s {what}.")
            return False
        self.spent |= paid
        self._tell(f"{self.fighter.name} uses {what}{f' for {STAR} SP' if paid else ''}.")
        return True

    def _tell(self, text: str) -> None:
        self.battle.tell("check", text, self.fighter)
