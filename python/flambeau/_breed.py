"""New flames from a seed, and the built-in palettes."""

import warnings
from collections.abc import Iterable
from typing import Unpack

from . import _core
from ._arguments import Pixels, checked_seed
from ._base import BreedOptions
from ._devices import Progress, checked_threads, watched
from ._flame import Flame
from ._jobs import Working, on_renderer
from ._values import Palette


def random_flame(seed: int, *, size: tuple[int, int] = (1024, 768), options: BreedOptions | None = None) -> Flame:
    """A new flame, framed to fill a picture of this width and height."""
    return _core.random_flame(checked_seed(seed), size, options or BreedOptions())


def mutate(parent: Flame, seed: int, *, options: BreedOptions | None = None) -> Flame:
    """A changed copy."""
    return _core.breed([parent], checked_seed(seed), options or BreedOptions())


def cross(first: Flame, second: Flame, seed: int, *, options: BreedOptions | None = None) -> Flame:
    """A child of both, with the size and settings of the first."""
    return _core.breed([first, second], checked_seed(seed), options or BreedOptions())


def breed(
    parents: Iterable[Flame] = (),
    mates: Iterable[Flame] = (),
    *,
    count: int = 16,
    seed: int = 0,
    size: tuple[int, int] | None = None,
    options: BreedOptions | None = None,
    threads: int = 0,
    progress: Progress | None = None,
) -> list[Flame]:
    """The command's batch: random flames, mutations of the `parents`, or their crosses with the `mates`."""
    asked = list(parents), list(mates), count, checked_seed(seed), size, options or BreedOptions()
    batch = watched(lambda watch: _core.breed_batch(watch, *asked, checked_threads(threads)), progress)
    for flame, is_dull in batch:
        if is_dull:
            warnings.warn(f"{flame!r} is dull, or too like its parent; more tries may help", stacklevel=2)
    return [flame for flame, _ in batch]


def contact_sheet(
    flames: Iterable[Flame],
    *,
    thumbnail: tuple[int, int] = (320, 240),
    quality: float = 100,
    **keywords: Unpack[Working],
) -> Pixels:
    """A grid of small pictures, each with its number. It takes device, threads and progress as `Flame.render` does."""
    return on_renderer(_core.Renderer.contact_sheet, (list(flames), thumbnail, quality), keywords, Working)


def flame_families() -> list[str]:
    """The kinds of random flame, for `BreedOptions.family`."""
    return _core.flame_families()


def palette_names() -> list[str]:
    """What `named_palette` takes."""
    return _core.palette_names()


def named_palette(name: str, seed: int = 0) -> Palette:
    """A built-in palette of 256 colours. A seed other than 0 gives a variant."""
    return Palette(_core.named_palette(name, checked_seed(seed)))
