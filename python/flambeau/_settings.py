"""Values by their paths."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any, NamedTuple

from . import _core
from ._base import Record

SettingValue = float | bool | str | list[float]
Keys = str | Mapping[float, float]


class Setting(NamedTuple):
    """`type` is "number", "integer", "boolean", "choice", "text", "color" or "numbers"."""

    path: str
    type: str
    default: SettingValue
    description: str
    value: SettingValue
    choices: list[str]


def settings() -> list[Setting]:
    """Those of a flame, its first layer and its first xform, with their defaults."""
    return [Setting(*each) for each in _core.settings(None)]


def as_text(value: float | str | Iterable[float]) -> str:
    """As the library reads it."""
    if isinstance(value, str):
        return value
    if isinstance(value, Iterable):
        return " ".join(map(as_text, value))
    return "none" if value == float("inf") else repr(float(value)).removesuffix(".0")


def curve_text(curve: Keys) -> str:
    """As the library reads it."""
    if isinstance(curve, Mapping):
        return ",".join(f"{float(seconds)!r}:{float(value)!r}" for seconds, value in curve.items())
    if not isinstance(curve, str):
        raise TypeError(f"curve must be text or a dict, or for Animation.with_curve a function, not {curve!r:.80}")
    return curve


def take_over(old: Any, new: Any) -> Any:
    """`new`, but made of the records and lists of `old` where it can be, since the caller may hold those."""
    if isinstance(old, Record):
        for each in fields(old):
            setattr(old, each.name, take_over(getattr(old, each.name), getattr(new, each.name)))
    elif isinstance(old, list) and len(old) == len(new):
        old[:] = map(take_over, old, new)
    elif isinstance(old, list):
        old[:] = new
    elif isinstance(old, dict):
        old.clear()
        old.update(new)
    else:
        return new
    return old
