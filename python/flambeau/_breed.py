"""New flames from a seed, and the built-in palettes."""

from . import _core
from ._arguments import checked_seed
from ._base import BreedOptions
from ._flame import Flame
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


def palette_names() -> list[str]:
    """What `named_palette` takes."""
    return _core.palette_names()


def named_palette(name: str, seed: int = 0) -> Palette:
    """A built-in palette of 256 colours. A seed other than 0 gives a variant."""
    return Palette(_core.named_palette(name, checked_seed(seed)))
