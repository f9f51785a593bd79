"""Plain data: what files, saves and the API are made of."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache
from typing import Any, TypeAlias

Doc: TypeAlias = dict[str, Any]
"""A JSON object, or a TOML table."""

PRIVATE = {"private": True}
"""Metadata for a dataclass field that never leaves the server."""


def fraction(chance: Fraction) -> str:
    return f"{chance.numerator}/{chance.denominator}"


def as_json(value: object) -> Any:
    """Views, decisions and events as JSON values. Fractions become `"n/d"`."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    if is_dataclass(value):
        kind: type = type(value)
        return {name: as_json(getattr(value, name)) for name in _public_fields(kind)}
    if isinstance(value, Mapping):
        return {str(name): as_json(item) for name, item in value.items()}
    if isinstance(value, Fraction):
        return fraction(value)
    raise TypeError(f"{type(value).__name__} has no JSON form")


@cache
def _public_fields(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind) if not field.metadata.get("private"))
