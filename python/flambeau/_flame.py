"""The flame itself."""

import copy
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import DTypeLike

from . import _core
from ._arguments import FilePath, Pixels, pixel_format, render_options
from ._base import Precision
from ._devices import Progress, borrowed_renderer, watched
from ._settings import Setting, SettingValue, as_text, take_over
from ._values import FlameFields, Layer, Palette, Xform

_PREVIEW_SIDE = 480
_PREVIEW_QUALITY = 100
# Zoom and density multiply the samples that a quality takes. Beyond this factor a preview gets rougher, not slower.
_PREVIEW_MOST_FACTOR = 4


@dataclass(slots=True, kw_only=True, repr=False)
class Flame(FlameFields):
    """Everything that makes one picture. Edit it in place; it is checked when it is used."""

    layers: list[Layer] = field(default_factory=lambda: [Layer()])

    @property
    def xforms(self) -> list[Xform]:
        """The first layer's."""
        return self.layers[0].xforms

    @xforms.setter
    def xforms(self, xforms: list[Xform]) -> None:
        self.layers[0].xforms = xforms

    @property
    def finals(self) -> list[Xform]:
        """The first layer's."""
        return self.layers[0].finals

    @finals.setter
    def finals(self, finals: list[Xform]) -> None:
        self.layers[0].finals = finals

    @property
    def palette(self) -> Palette:
        """The first layer's."""
        return self.layers[0].palette

    @palette.setter
    def palette(self, palette: Palette) -> None:
        self.layers[0].palette = palette

    def copy(self) -> Self:
        """A flame that shares nothing with this one."""
        return copy.deepcopy(self)

    def get(self, path: str) -> SettingValue:
        """The value at a path such as `brightness` or `xforms.2.julian.power`."""
        return _core.get(self, path)

    def set(self, path: str, value: SettingValue | Sequence[float]) -> None:
        """Changes the value at a path, as `--set` does."""
        take_over(self, _core.set(self, path, as_text(value)))

    __getitem__ = get
    __setitem__ = set

    def settings(self) -> list[Setting]:
        """Every value of this flame, with its path."""
        return [Setting(*each) for each in _core.settings(self)]

    def validate(self) -> None:
        """Raises an error that names the first value that cannot be rendered."""
        _core.validate(self)

    def resize(self, width: int, height: int) -> None:
        """Changes the size in pixels and keeps the horizontal field of view."""
        resized = _core.resized(self, (width, height))
        self.width, self.height, self.camera.scale = resized.width, resized.height, resized.camera.scale

    def auto_frame(self) -> None:
        """Sets the camera's centre and scale so that the flame fills its picture."""
        found = _core.framed(self)
        self.camera.center_x, self.camera.center_y, self.camera.scale = found.center_x, found.center_y, found.scale

    def render(
        self,
        *,
        size: tuple[int, int] | None = None,
        quality: float | None = None,
        seed: int = 0,
        dtype: DTypeLike = np.uint8,
        alpha: bool = False,
        precision: Precision = "auto",
        checkpoint: FilePath | None = None,
        device: str = "auto",
        threads: int = 0,
        progress: Progress | None = None,
    ) -> Pixels:
        """The picture, as an array of height x width x channels. `size` is the width and the height."""
        options = render_options(pixel_format(dtype, alpha), seed, precision, checkpoint)

        def work(watch: _core.Watch) -> Pixels:
            with borrowed_renderer(device, threads) as renderer:
                return renderer.render(self, (size, quality), options, watch)

        return watched(work, progress)

    def __repr__(self) -> str:
        xforms = sum(len(layer.xforms) for layer in self.layers)
        return f"<Flame {self.name!r}, {self.width}x{self.height}, {xforms} xforms>"

    def _repr_png_(self) -> bytes | None:
        """A small picture for notebooks. A flame that is still being built shows as text."""
        try:
            self.validate()
        except _core.Error:
            return None
        shrink = min(1, _PREVIEW_SIDE / max(self.width, self.height))
        size = max(1, round(self.width * shrink)), max(1, round(self.height * shrink))
        factor = 4.0**self.camera.zoom * sum(layer.density for layer in self.layers)
        quality = _PREVIEW_QUALITY / max(1, factor / _PREVIEW_MOST_FACTOR)
        pixels = self.render(size=size, quality=min(self.quality, quality))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "flame.png")
            _core.save_image(pixels, pixel_format(pixels.dtype, False), path, "", 0, 95)
            return path.read_bytes()
