"""Batches, progressive pictures and checkpoints."""

import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core
from ._arguments import FilePath, Pixels, pixel_format, render_options
from ._base import Precision
from ._devices import Progress, borrowed_renderer, open_device, watched
from ._flame import Flame


def render_many(
    flames: Iterable[Flame],
    *,
    size: tuple[int, int] | None = None,
    quality: float | None = None,
    seed: int = 0,
    dtype: DTypeLike = np.uint8,
    alpha: bool = False,
    precision: Precision = "auto",
    device: str = "auto",
    threads: int = 0,
    progress: Progress | None = None,
) -> list[Pixels]:
    """The picture of each flame. For many small ones, this is faster than `Flame.render`."""
    listed = list(flames)
    options = render_options(pixel_format(dtype, alpha), seed, precision)

    def work(watch: _core.Watch) -> list[Pixels]:
        with borrowed_renderer(device, threads) as renderer:
            return renderer.render_many(listed, (size, quality), options, watch)

    return watched(work, progress)


class Progressive:
    """A picture that gains samples on demand, and can be looked at in between. Threads that share one take turns."""

    def __init__(
        self, flame: Flame, *, seed: int = 0, precision: Precision = "auto", device: str = "auto", threads: int = 0
    ) -> None:
        self._options = render_options(pixel_format(np.uint8, False), seed, precision)
        self._native = open_device(_core.Progressive, device, threads)
        self._lock = threading.Lock()
        self._process = os.getpid()
        self.show(flame)

    @contextmanager
    def _turn(self) -> Iterator[_core.Progressive]:
        if self._process != os.getpid():
            raise _core.Error("a Progressive cannot be used after a fork; make another")
        with self._lock:
            yield self._native

    def show(self, flame: Flame) -> None:
        """Takes the flame as it is now. The samples so far are kept if only its tone has changed."""
        with self._turn() as native:
            native.show(flame, self._options)

    def refine(self, quality: float, *, progress: Progress | None = None) -> None:
        """Adds samples until there are so many for each pixel. If it is interrupted, the samples so far are kept.

        The other methods wait for it to end, even from `progress`. To look in between, refine in steps.
        """

        def work(watch: _core.Watch) -> None:
            with self._turn() as native:
                native.refine(quality, watch)

        watched(work, progress)

    @property
    def quality(self) -> float:
        """Samples per pixel so far."""
        with self._turn() as native:
            return native.quality()

    def picture(self, *, dtype: DTypeLike = np.uint8, alpha: bool = False) -> Pixels:
        """What `Flame.render` gives at this quality."""
        with self._turn() as native:
            return native.picture(pixel_format(dtype, alpha))

    def picture_on_cuda(self, *, dtype: DTypeLike = np.uint8, alpha: bool = False) -> "_core.DLPackArray":
        """The same, left on the CUDA device for `torch.from_dlpack`, `cupy.from_dlpack` and their like."""
        with self._turn() as native:
            return native.picture_on_cuda(pixel_format(dtype, alpha))

    def histogram(self) -> NDArray[np.float64]:
        """Red, green, blue and hits for each cell, before any filter or tone. Supersampling multiplies its sides."""
        with self._turn() as native:
            return native.histogram()


class Checkpoint:
    """The samples that a render has saved."""

    def __init__(self, path: FilePath) -> None:
        self._native = _core.Checkpoint(path)
        self.flame: Flame = self._native.flame()
        """Its tone, filter and estimator may be changed before developing."""

    def develop(
        self,
        *,
        dtype: DTypeLike = np.uint8,
        alpha: bool = False,
        device: str = "auto",
        threads: int = 0,
        progress: Progress | None = None,
    ) -> Pixels:
        """The picture of the samples, with `flame` as it is now."""
        options = render_options(pixel_format(dtype, alpha))

        def work(watch: _core.Watch) -> Pixels:
            with borrowed_renderer(device, threads) as renderer:
                return renderer.develop(self._native, self.flame, options, watch)

        return watched(work, progress)
