"""The flame itself."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Self, Unpack, overload

import numpy as np
from numpy.typing import DTypeLike

from . import _core
from ._arguments import FilePath, Pixels, pixel_format
from ._jobs import Rendering, RenderingTo, Stats, on_renderer
from ._pickles import Fields, lift_motions
from ._settings import Keys, Setting, SettingValue, as_text, curve_text, take_over
from ._structure import Structure
from ._values import Layer, Palette, Xform

_PREVIEW_SIDE = 480
_PREVIEW_QUALITY = 100
# Zoom and density multiply the samples that a quality takes. Beyond this factor a preview gets rougher, not slower.
_PREVIEW_MOST_FACTOR = 4


@dataclass(slots=True, kw_only=True, repr=False)
class Flame(Structure):
    """Everything that makes one picture. Edit it in place; it is checked when it is used.

    images: The files of the images that its settings name, by those names.
    assets: The folders in which it may find the others. `load` puts the file's own here.
    """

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
        self._become(_core.set(self, path, as_text(value)))

    def add_curve(self, path: str, curve: Keys) -> None:
        """Lets a setting follow a curve in animations, as `--curve` does: "0:0,eased,8:6", or {0: 0, 8: 6}."""
        self._become(_core.with_curve(self, path, curve_text(curve)))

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
        self.tracks = take_over(self.tracks, resized.tracks)

    def posed(self) -> "Flame":
        """A copy as it is at its `frame`, without the tracks that put it there."""
        still = _core.posed(self)
        still.assets = list(self.assets)
        return still

    def auto_frame(self) -> None:
        """Sets the camera's centre and scale so that the flame fills its picture."""
        found = _core.framed(self)
        self.camera.center_x, self.camera.center_y, self.camera.scale = found.center_x, found.center_y, found.scale

    @overload
    def render(
        self, *, dtype: DTypeLike = ..., return_stats: Literal[False] = ..., **keywords: Unpack[Rendering]
    ) -> Pixels: ...
    @overload
    def render(
        self, *, dtype: DTypeLike = ..., return_stats: Literal[True], **keywords: Unpack[Rendering]
    ) -> tuple[Pixels, Stats]: ...
    def render(
        self, *, dtype: DTypeLike = np.uint8, return_stats: bool = False, **keywords: Unpack[Rendering]
    ) -> Pixels | tuple[Pixels, Stats]:
        """The picture, as an array of height x width x channels, and with `return_stats` its `Stats` too.

        size, quality     The width and height, and the samples per pixel, in place of the flame's.
        seed, precision   0, and "auto", "single" or "double".
        steer             "auto", "on" or "off": whether to lead more samples into the frame, as pays in a zoom.
        alpha, y_up       A fourth channel in place of the background, and flipping the y axis.
        crop              Only these pixels: left, top, width and height.
        denoise           Smooths away grain, less and less as samples grow, in place of density estimation.
        memory_limit      Bytes. A picture that needs more is rendered in bands.
        time_limit, noise Stop after so many seconds, or at so many 8-bit levels of grain. `quality` is then a limit.
        checkpoint        A file to resume from, and to save the samples in every `checkpoint_every` seconds.
        recolorable       Lets the checkpoint be developed with any palette, for many times the memory.
        device, threads   "auto", and all.
        progress          Called with the share done. An exception from it cancels the render.
        """
        pixels, stats = on_renderer(_core.Renderer.render, (self,), keywords, Rendering, dtype)
        return (pixels, stats) if return_stats else pixels

    def render_to(self, path: FilePath, **keywords: Unpack[RenderingTo]) -> Stats:
        """Writes a .png, .jpg or .exr as it is developed, so that it need not fit in memory.

        It takes the keywords of `render`, but for `dtype`, and these.

        depth             Bits in a channel: 8 or 16 for PNG, and 16 or 32 for OpenEXR.
        embed             False leaves the flame out of the picture.
        dpi, jpeg_quality As for `save_image`.
        force             Replace the file even if it is not a picture.
        """
        return on_renderer(_core.render_to, (self, path), keywords, RenderingTo)

    def __setstate__(self, state: tuple[None, Fields]) -> None:
        for name, value in state[1].items():
            setattr(self, name, value)
        if "tracks" not in state[1]:
            lift_motions(self)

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
        return _core.encode_image(pixels, pixel_format(pixels.dtype, False), None, 0, 95, "png")
