"""What a variation of your own computes with. Its numbers are not known yet: they record what is done to them."""

import numbers
from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn, TypeAlias, Union

import numpy as np

from . import _core

__all__ = [
    "Input", "Number", "Output", "Real", "acos", "asin", "atan", "atan2", "ceil", "cos", "cosh", "exp", "floor",
    "fmod", "hypot", "log", "max", "min", "random", "round", "select", "sin", "sinh", "sqrt", "tan", "tanh", "trunc",
]  # fmt: skip

Real: TypeAlias = Union["Number", float]


def _native(value: Real) -> _core.Number:
    if isinstance(value, Number):
        return value._native
    if not isinstance(value, numbers.Real | np.bool_):
        raise TypeError(f"a variation computes with real numbers, not {value!r}")
    return _core.Number(float(value))


def _call(name: str, *arguments: Real) -> "Number":
    return Number(_core.call(name, [_native(argument) for argument in arguments]))


def _unary(name: str) -> Callable[[Real], "Number"]:
    return lambda a: _call(name, a)


def _binary(name: str) -> Callable[[Real, Real], "Number"]:
    return lambda a, b: _call(name, a, b)


def _swapped(name: str) -> Callable[[Real, Real], "Number"]:
    return lambda a, b: _call(name, b, a)


class Number:
    """Has Python's arithmetic. A comparison gives 1 or 0, and `&`, `|` and `~` are and, or and not."""

    __slots__ = ("_native",)
    # NumPy's functions then refuse it, and its scalars leave their operators to this class.
    __array_ufunc__ = None

    def __init__(self, value: "Real | _core.Number", /) -> None:
        self._native: _core.Number = value if isinstance(value, _core.Number) else _native(value)

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "a variation cannot branch on a number that is only known while rendering: in place of if, and, or, not,"
            " min and max, use flambeau.formula.select(condition, a, b), &, |, ~, and flambeau.formula.min and max"
        )

    def _unknown(self, *_: object) -> NoReturn:
        raise TypeError(
            "this number is only known while rendering, so it cannot count a loop or be an index; and in place of"
            " int, round and the functions of math, use those of flambeau.formula"
        )

    __float__ = __int__ = __index__ = __round__ = __trunc__ = _unknown

    def __floordiv__(self, other: Real) -> "Number":
        return floor(self / other)

    def __rfloordiv__(self, other: Real) -> "Number":
        return floor(other / self)

    def __pos__(self) -> "Number":
        return self

    __neg__, __abs__, __invert__ = _unary("-"), _unary("abs"), _unary("!")
    __add__, __radd__ = _binary("+"), _swapped("+")
    __sub__, __rsub__ = _binary("-"), _swapped("-")
    __mul__, __rmul__ = _binary("*"), _swapped("*")
    __truediv__, __rtruediv__ = _binary("/"), _swapped("/")
    __and__, __rand__ = _binary("&&"), _swapped("&&")
    __or__, __ror__ = _binary("||"), _swapped("||")
    __mod__, __rmod__ = _binary("%"), _swapped("%")
    __pow__, __rpow__ = _binary("^"), _swapped("^")
    __lt__, __le__, __gt__, __ge__ = _binary("<"), _binary("<="), _binary(">"), _binary(">=")
    __eq__, __ne__ = _binary("=="), _binary("!=")  # type: ignore[assignment]


# Neither of these is a tuple, so that a later release can add a field and break no unpacking.
@dataclass(frozen=True, slots=True, eq=False)
class Input:
    """The point after the xform's affine. `r` and `theta` are the polar form of x and y."""

    x: Number
    y: Number
    z: Number
    r: Number
    theta: Number
    weight: Number
    color: Number


@dataclass(frozen=True, slots=True, eq=False)
class Output:
    """The point is then multiplied by the weight. Without `z` it is flat, and without `color` that is left alone."""

    x: Real
    y: Real
    z: Real | None = None
    color: Real | None = None


floor, ceil, round, trunc = _unary("floor"), _unary("ceil"), _unary("round"), _unary("trunc")
sqrt, exp, log = _unary("sqrt"), _unary("exp"), _unary("log")
sin, cos, tan = _unary("sin"), _unary("cos"), _unary("tan")
asin, acos, atan = _unary("asin"), _unary("acos"), _unary("atan")
sinh, cosh, tanh = _unary("sinh"), _unary("cosh"), _unary("tanh")
atan2, hypot, fmod = _binary("atan2"), _binary("hypot"), _binary("fmod")
min, max = _binary("min"), _binary("max")


def select(condition: Real, if_true: Real, if_false: Real) -> Number:
    """Stands in for `if`."""
    return _call("select", condition, if_true, if_false)


def random() -> Number:
    """In [0, 1). Each call is a new draw."""
    return _call("random")
