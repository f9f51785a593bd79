"""How an edition swaps a named rule for its own, so that no rule tests which edition it is in."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeAlias, TypeVar

Rule: TypeAlias = Callable[..., Any]
Replacements: TypeAlias = Mapping[Rule, Rule]


class UnderEdition(Protocol):
    @property
    def replacements(self) -> Replacements: ...


U = TypeVar("U", bound=UnderEdition)
P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Rule)


def replaceable(rule: Callable[Concatenate[U, P], R]) -> Callable[Concatenate[U, P], R]:
    """Mark a rule, written for 1.6.1, that a later edition words differently.

    Its first argument is the rulebook, or the battle that holds one.
    """

    @wraps(rule)
    def in_force(under: U, /, *args: P.args, **kwargs: P.kwargs) -> R:
        result: R = under.replacements.get(in_force, rule)(under, *args, **kwargs)
        return result

    return in_force


class Replace(Generic[F]):
    """`Replace(rule).by(new)` is one item of an edition's list, and mypy compares the two."""

    def __init__(self, rule: F) -> None:
        self._rule = rule

    def by(self, new: F) -> tuple[Rule, Rule]:
        return self._rule, new
