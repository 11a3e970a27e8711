"""Checks the arguments that several functions take."""

import os
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core

Pixels = NDArray[Any]
FilePath = str | os.PathLike[str]

# In the order of flambeau::Depth.
_DEPTHS = [np.dtype(np.uint8), np.dtype(np.uint16), np.dtype(np.float32)]


def pixel_format(dtype: DTypeLike, alpha: bool) -> _core.PixelFormat:
    if np.dtype(dtype) not in _DEPTHS:
        raise ValueError(f"pixels are uint8, uint16 or float32, not {np.dtype(dtype)}")
    return _core.pixel_format(_DEPTHS.index(np.dtype(dtype)), bool(alpha))


def checked_count(name: str, value: object, most: int) -> int:
    if not isinstance(value, Integral):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if not 0 <= int(value) <= most:
        raise ValueError(f"{name} must be from 0 to {most}, not {value}")
    return int(value)


def checked_seed(seed: object) -> int:
    return checked_count("seed", seed, 2**64 - 1)
