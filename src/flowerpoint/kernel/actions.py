"""How a game declares an action, and the catalogue that offers each to whom and when it may."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum, Flag, auto
from functools import partial
from typing import Any, Final, Generic, Literal, NamedTuple, Protocol, Self, TypeAlias, TypeVar

from flowerpoint.kernel.decisions import Choice
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.game import Action, Timing
from flowerpoint.kernel.play import Play
from flowerpoint.kernel.views import Side, Viewer

Spent: TypeAlias = Literal["action", "free", "nothing"]
"""What a choice on a turn used up. "nothing" means that the player went back."""

WHICH: Final = "@which"
"""The key under which a rule's values hold the `which` of the chosen Offer, if it has one."""


class AnyBattle(Protocol):
    """A game's rulebook, state and Play together: the first argument of its rules."""

    play: Play
    viewer: Viewer

    @property
    def fighting(self) -> bool: ...

    def played_by(self, play: Play) -> Self: ...


class AnyFighter(Protocol):
    id: str
    name: str
    side: Side
    hidden: bool


B = TypeVar("B", bound=AnyBattle)
F = TypeVar("F", bound=AnyFighter)
S = TypeVar("S")
Shown = TypeVar("Shown", bound=Option)

Rule: TypeAlias = Callable[[B, S, Values], Spent | None]
Test: TypeAlias = Callable[[B, S], object]


class Who(Enum):
    """The seats that may take an action."""

    OWNER = auto()
    """The fighter's player, and the GM."""
    PLAYER = auto()
    """The fighter's player alone, where the GM has a better action of their own."""
    GM = auto()


class When(Flag):
    """The times at which an action is offered. All but TURN put it on a sheet or the scene."""

    TURN = auto()
    BETWEEN_FIGHTS = auto()
    IN_FIGHT = auto()
    TURN_OR_BETWEEN = TURN | BETWEEN_FIGHTS
    ALWAYS = BETWEEN_FIGHTS | IN_FIGHT
    GM_IN_FIGHT = auto()
    """The GM may take it during a fight, and players see that they must wait."""
    DOWNTIME = BETWEEN_FIGHTS | GM_IN_FIGHT


class Offer(NamedTuple):
    """What the present state adds to a declaration. The fields are those of an Option."""

    hint: str = ""
    fields: Sequence[Field] = ()
    unavailable: str = ""
    cost: str = ""
    label: str = ""
    which: str = ""
    """Tells apart several offers of one action, such as one for each Item. It ends their ids."""
    group: str | None = None
    manual: bool = False
    place: str = ""
    """Its `which` in release 1.0, as for an Option."""


_AS_DECLARED: Final = (Offer(),)


@dataclass(frozen=True, eq=False)
class ActionSpec(Generic[B, S]):
    """The declaration of an action. Its subject, `S`, is a fighter, or for the scene the state.

    Only `rule` may change the state, roll or ask. On a turn, it spends the action unless it
    returns otherwise.
    """

    id: str
    label: str
    rule: Rule[B, S]
    who: Who
    when: When
    _: KW_ONLY
    only_if: Test[B, S] | None = None
    """What must be true of the subject for the action to be listed at all."""
    group: str = ""
    """The heading that it folds under. With none it is shown first and large."""
    hint: str = ""
    fields: Sequence[Field] | Callable[[B, S], Iterable[Field]] = ()
    """A field that shows a present value has that value as its default."""
    offers: Callable[[B, S], Iterable[Offer]] | None = None
    """Where more than the fields depends on the state: any number of Offers, each listed apart."""
    manual: bool = False
    forceable: bool = False
    idempotent: bool = False
    each: str = ""
    dice_of: str = ""
    interrupts: bool | Test[B, S] = False
    """`manual` and `forceable` are as for an Option, and the rest as for an Action."""

    def lists(self, action: str) -> bool:
        """Whether an Action with this id can come from this declaration."""
        return action == self.id or bool(self.offers and action.startswith(f"{self.id}-"))

    def offered(self, battle: B, subject: S) -> Iterable[Offer]:
        if self.only_if and not self.only_if(battle, subject):
            return ()
        return self.offers(battle, subject) if self.offers else _AS_DECLARED

    def show(self, option: Shown, offer: Offer, battle: B, subject: S) -> Shown:
        """Fill in all of `option` but its id and label."""
        fields: Iterable[Field] = ()
        if not callable(self.fields):
            fields = self.fields
        elif not battle.viewer.skimming:
            fields = self.fields(battle, subject)
        option.fields = (*fields, *offer.fields)
        option.hint, option.cost = offer.hint or self.hint, offer.cost
        option.group = self.group if offer.group is None else offer.group
        option.unavailable, option.forceable = offer.unavailable, self.forceable
        option.gm_only, option.manual = self.who is Who.GM, self.manual or offer.manual
        return option

    def perform(self, battle: B, subject: S, which: str, values: Values) -> Spent:
        return self.rule(battle, subject, {**values, WHICH: which} if which else values) or "action"


class Catalogue(Generic[B, F, S]):
    """All of a game's actions. Each of its three menus lists them in the order that people see."""

    def __init__(
        self,
        *,
        turn: Sequence[ActionSpec[B, F]],
        fighter: Sequence[ActionSpec[B, F]],
        scene: Sequence[ActionSpec[B, S]],
    ) -> None:
        for spec in (*turn, *fighter):
            declared = When.TURN in spec.when, bool(spec.when & ~When.TURN)
            if declared != (spec in turn, spec in fighter):
                raise ValueError(f"The menus that list {spec.id} do not match its `when`.")
        self.specs = list(dict.fromkeys((*turn, *fighter, *scene)))
        self.turn = {spec.id: spec for spec in turn}
        self._off_turn: Sequence[ActionSpec[B, Any]] = (*fighter, *scene)
        self._fighter = {fighting: _at(fighting, fighter) for fighting in (False, True)}
        self._scene = {fighting: _at(fighting, scene) for fighting in (False, True)}

    def for_fighter(self, battle: B, fighter: F, only: str = "") -> list[Action]:
        """What `battle.viewer` may do with one fighter, other than on its turn."""
        specs = _offering(only, self._fighter[battle.fighting])
        return _listed(specs, battle, fighter) if battle.viewer.controls(fighter.id) else []

    def for_scene(self, battle: B, state: S, only: str = "") -> list[Action]:
        """What `battle.viewer` may do with the scene, which is the GM's."""
        specs = _offering(only, self._scene[battle.fighting])
        return _listed(specs, battle, state) if battle.viewer.gm else []

    def timing(self, action: str, *, gm: bool) -> Timing | None:
        """When the GM, or a player, may take the action that has this id in a menu."""
        barred = Who.PLAYER if gm else Who.GM
        specs = [spec for spec in self._off_turn if spec.who is not barred and spec.lists(action)]
        if not specs:
            return None
        spec = max(specs, key=lambda spec: len(spec.id))
        in_fight = When.IN_FIGHT | When.GM_IN_FIGHT if gm else When.IN_FIGHT
        return Timing(spec.label, When.BETWEEN_FIGHTS in spec.when, bool(spec.when & in_fight))

    def on_turn(self, battle: B, fighter: F, only: str = "") -> Iterator[Option]:
        """The options of a fighter's turn, or just those of the action that offers `only`."""
        for spec in [self.turn[only.partition(":")[0]]] if only else self.turn.values():
            if spec.manual and not battle.play.watching:
                continue
            for offer in spec.offered(battle, fighter):
                id = f"{spec.id}:{offer.which}" if offer.which else spec.id
                place = offer.place and f"{spec.id}:{offer.place}"
                option = Option(id, offer.label or spec.label, place=place)
                yield spec.show(option, offer, battle, fighter)

    def perform(self, battle: B, fighter: F, choice: Choice) -> Spent:
        """Carry out an option that `on_turn` gave."""
        id, _, which = choice.option.partition(":")
        return self.turn[id].perform(battle, fighter, which, choice.values)


def must_wait(battle: AnyBattle) -> str:
    """Why the viewer cannot take a DOWNTIME action at present, or nothing."""
    return "Not during a fight." if battle.fighting and not battle.viewer.gm else ""


def _at(fighting: bool, specs: Sequence[ActionSpec[B, S]]) -> list[ActionSpec[B, S]]:
    now = When.IN_FIGHT | When.GM_IN_FIGHT if fighting else When.BETWEEN_FIGHTS
    return [spec for spec in specs if spec.when & now]


def _offering(action: str, specs: Sequence[ActionSpec[B, S]]) -> Sequence[ActionSpec[B, S]]:
    return [spec for spec in specs if spec.lists(action)] if action else specs


def _listed(specs: Sequence[ActionSpec[B, S]], battle: B, subject: S) -> list[Action]:
    barred, wait = Who.PLAYER if battle.viewer.gm else Who.GM, must_wait(battle)
    actions = []
    for spec in specs:
        for offer in () if spec.who is barred else spec.offered(battle, subject):
            id = f"{spec.id}-{offer.which}" if offer.which else spec.id
            run, stops = partial(_run, spec, battle, subject, offer.which), spec.interrupts
            action = Action(id, offer.label or spec.label, run=run, idempotent=spec.idempotent)
            action.each, action.dice_of = spec.each, spec.dice_of
            action.interrupts = bool(stops(battle, subject) if callable(stops) else stops)
            actions.append(spec.show(action, offer, battle, subject))
            if wait and When.GM_IN_FIGHT in spec.when:
                action.unavailable = action.unavailable or wait
    return actions


def _run(
    spec: ActionSpec[B, S], battle: B, subject: S, which: str, values: Values, play: Play
) -> None:
    spec.perform(battle.played_by(play), subject, which, values)


class LazyOptions(Sequence[Option]):
    """A turn's options, built when first looked at: most bots never need them."""

    __slots__ = ("_build", "_built")

    def __init__(self, build: Callable[[], Iterable[Option]]) -> None:
        self._build = build
        self._built: list[Option] | None = None

    @property
    def _all(self) -> list[Option]:
        if self._built is None:
            self._built = list(self._build())
        return self._built

    def __getitem__(self, index: Any) -> Any:
        return self._all[index]

    def __len__(self) -> int:
        return len(self._all)
