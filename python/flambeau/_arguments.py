"""Checks the arguments that several functions take."""

import operator
import os
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core
from ._values import Precision

Pixels = NDArray[Any]
FilePath = str | os.PathLike[str]

# In the order of flambeau::Depth.
_DEPTHS = [np.dtype(np.uint8), np.dtype(np.uint16), np.dtype(np.float32)]


def pixel_format(dtype: DTypeLike, alpha: bool) -> _core.PixelFormat:
    if np.dtype(dtype) not in _DEPTHS:
        raise ValueError(f"pixels are uint8, uint16 or float32, not {np.dtype(dtype)}")
    return _core.pixel_format(_DEPTHS.index(np.dtype(dtype)), bool(alpha))


def checked_seed(seed: int) -> int:
    if not 0 <= operator.index(seed) < 2**64:
        raise ValueError(f"a seed is from 0 to 2**64 - 1, not {seed}")
    return operator.index(seed)


def render_options(
    pixels: _core.PixelFormat, seed: int = 0, precision: Precision = "auto", checkpoint: FilePath | None = None
) -> _core.Options:
    return _core.options(pixels, checked_seed(seed), precision, b"" if checkpoint is None else os.fsencode(checkpoint))
