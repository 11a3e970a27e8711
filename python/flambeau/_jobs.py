"""The keywords that the calls which render have in common, and how such a call is run."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypedDict, TypeVar, TypeVarTuple

import numpy as np
from numpy.typing import DTypeLike

from . import _core
from ._arguments import FilePath, checked_count, checked_seed, pixel_format
from ._base import Precision, Steer
from ._devices import Progress, borrowed_renderer, watched

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


@dataclass(frozen=True, slots=True, kw_only=True)
class Stats:
    """What a render did. Counts and times are sums over its pictures, and the rest is the last picture's."""

    device: str
    pictures: int
    iterations: int
    samples_plotted: int
    quality: float
    noise: float | None
    """In 8-bit levels, if it was measured."""
    bands: int
    steered: bool
    compile_seconds: float
    iterate_seconds: float
    develop_seconds: float
    encode_seconds: float


class Working(TypedDict, total=False):
    device: str
    threads: int
    progress: Progress | None


class Sampling(Working, total=False):
    seed: int
    precision: Precision
    steer: Steer
    y_up: bool
    alpha: bool
    denoise: bool


class Batching(Sampling, total=False):
    size: tuple[int, int] | None
    quality: float | None


class Developing(Working, total=False):
    alpha: bool
    denoise: bool
    crop: tuple[int, int, int, int] | None
    memory_limit: int | None


class Framing(Batching, Developing, total=False):
    pass


class Rendering(Batching, Developing, total=False):
    time_limit: float | None
    noise: float | None
    checkpoint: FilePath | None
    checkpoint_every: float
    recolorable: bool


class Saving(TypedDict, total=False):
    depth: int | None
    embed: bool
    dpi: float
    jpeg_quality: int
    force: bool


class DevelopingTo(Developing, Saving, total=False):
    pass


class FramingTo(Framing, Saving, total=False):
    pass


class RenderingTo(Rendering, Saving, total=False):
    pass


def request_of(keywords: Working, kind: type, dtype: DTypeLike = np.uint8) -> _core.Request:
    """`kind` is the class above whose keywords the call takes."""
    given = dict(keywords)
    for name in given:
        if name not in kind.__annotations__:
            raise TypeError(f"unexpected keyword argument {name!r}")
    given["seed"] = checked_seed(given.get("seed", 0))
    limit = given.get("memory_limit")
    given["memory_limit"] = 0 if limit is None else checked_count("memory_limit", limit, 2**62)
    return _core.Request(pixel_format(dtype, bool(given.get("alpha"))), given)


def on_renderer(
    work: Callable[[_core.Renderer, _core.Request, _core.Watch, *Arguments], Result],
    arguments: tuple[*Arguments],
    keywords: Working,
    kind: type,
    dtype: DTypeLike = np.uint8,
) -> Result:
    """Runs `work` on the device that the keywords name, so that it can be watched and interrupted."""
    request = request_of(keywords, kind, dtype)

    def run(watch: _core.Watch) -> Result:
        with borrowed_renderer(keywords.get("device", "auto"), keywords.get("threads", 0)) as renderer:
            return work(renderer, request, watch, *arguments)

    return watched(run, keywords.get("progress"))
