"""Reads and writes flames and pictures."""

import os
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from . import _core
from ._arguments import FilePath, Pixels, pixel_format
from ._flame import Flame
from ._values import Variation


def _accepted(
    entries: list[tuple[Flame | None, str, list[str]]], skip_broken: bool, folders: list[bytes]
) -> list[Flame]:
    flames = []
    for flame, error, unsupported in entries:
        if flame is None:
            if not skip_broken:
                raise _core.Error(error)
            warnings.warn(error, stacklevel=3)
            continue
        if unsupported:
            warnings.warn(f"{flame!r} is read without {', '.join(unsupported)}", stacklevel=3)
        flame.assets = list(map(os.fsdecode, folders))
        flames.append(flame)
    return flames


def load(
    path: FilePath,
    *,
    dialect: str = "",
    ignore_unknown: bool = False,
    skip_broken: bool = False,
    variations: Iterable[Variation] = (),
    assets: Sequence[FilePath] = (),
) -> list[Flame]:
    """The flames in a flame file, a Chaotica world or a picture that carries one.

    They may read images from the file's folder and from the folders in `assets`, and from no others.
    """
    folders = _core.asset_folders(path, assets)
    return _accepted(_core.load(path, dialect, ignore_unknown, list(variations), assets), skip_broken, folders)


def parse(
    content: str | bytes,
    *,
    dialect: str = "",
    ignore_unknown: bool = False,
    skip_broken: bool = False,
    variations: Iterable[Variation] = (),
    assets: Sequence[FilePath] = (),
) -> list[Flame]:
    """As `load`, from what a file would hold."""
    data = content.encode(errors="surrogateescape") if isinstance(content, str) else bytes(memoryview(content))
    folders = _core.asset_folders("", assets)
    return _accepted(_core.parse(data, dialect, ignore_unknown, list(variations), assets), skip_broken, folders)


def _listed(flames: Flame | Iterable[Flame]) -> list[Flame]:
    return [flames] if isinstance(flames, Flame) else list(flames)


def _warn_of(losses: list[list[str]], flames: list[Flame], dialect: str) -> None:
    for flame, lost in zip(flames, losses, strict=True):
        if lost:
            warnings.warn(f"{flame!r} loses in {dialect}: {', '.join(lost)}", stacklevel=3)


def to_xml(flames: Flame | Iterable[Flame], *, dialect: str = "") -> str:
    """Flame XML. Without a dialect nothing is lost; with one, what it cannot express gets a warning."""
    listed = _listed(flames)
    xml, losses = _core.to_xml(listed, dialect)
    _warn_of(losses, listed, dialect)
    return xml


def save(flames: Flame | Iterable[Flame], path: FilePath, *, dialect: str = "", force: bool = False) -> Path:
    """Writes what `to_xml` gives, and returns the file's name. A failure leaves an existing file whole.

    In the file that the flames came from, only the edits change. If its program could not draw them, it is kept and
    they are saved beside it. Only with `force` is it replaced even so, as is a file that holds more flames, or
    something other than flames.
    """
    listed = _listed(flames)
    name, losses = _core.save(listed, path, dialect, force)
    _warn_of(losses, listed, dialect)
    written = Path(os.fsdecode(name))
    if written != Path(os.fsdecode(path)):
        warnings.warn(f"saved as {str(written)!r}, since the file's own program could not draw the edits", stacklevel=2)
    return written


def _described(pixels: Pixels) -> tuple[Pixels, _core.PixelFormat]:
    pixels = np.ascontiguousarray(pixels)
    if pixels.ndim != 3 or pixels.shape[2] not in (3, 4):
        raise ValueError(f"pixels must have the shape (height, width, 3 or 4), not {pixels.shape}")
    return pixels, pixel_format(pixels.dtype, pixels.shape[2] == 4)


def save_image(
    pixels: Pixels,
    path: FilePath,
    *,
    flame: Flame | None = None,
    dpi: float = 0,
    jpeg_quality: int = 95,
    force: bool = False,
) -> None:
    """Writes a .png (uint8 or uint16), .jpg (uint8) or .exr (float32, stored as 16-bit floats).

    The file carries what draws and credits `flame`, if there is one. Only with `force` does it replace a file that is
    not a picture.
    """
    _core.save_image(*_described(pixels), flame, dpi, jpeg_quality, path, force)


def encode_image(
    pixels: Pixels, format: str = "png", *, flame: Flame | None = None, dpi: float = 0, jpeg_quality: int = 95
) -> bytes:
    """The bytes that `save_image` would write to a "png", "jpg" or "exr" file."""
    return _core.encode_image(*_described(pixels), flame, dpi, jpeg_quality, format)
