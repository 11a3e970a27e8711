"""Reads, makes, changes and saves palettes."""

from . import _core
from ._arguments import FilePath
from ._values import Palette


def load_palette(path: FilePath, name: str = "") -> Palette:
    """A palette from a .ugr, .gradient, .ggr, .map or flam3 palette file, by name or number; by default the first."""
    return Palette(_core.load_palette(path, name))


def flam3_palettes() -> list[tuple[str, Palette]]:
    """The names and palettes in the installed flam3-palettes.xml, in its order."""
    return [(name, Palette(colors)) for name, colors in _core.flam3_palettes()]


def palette_from_picture(path: FilePath) -> Palette:
    """256 colours that run smoothly through the main ones of a JPEG, PNG, HEIC or AVIF, lit for a dark ground."""
    return Palette(_core.palette_from_picture(path))


def adjust_palette(
    palette: Palette,
    *,
    reverse: bool = False,
    frequency: int = 1,
    shift: float = 0,
    blur: float = 0,
    hue: float = 0,
    saturation: float = 0,
    brightness: float = 0,
    contrast: float = 0,
) -> Palette:
    """A new palette, with these changes made in this order.

    frequency                         How many times the colours run through, up to 64.
    shift                             The share of the palette by which they rotate along.
    blur                              From 0 to 1.
    hue                               Degrees, from red towards green.
    saturation, brightness, contrast  From -1 to 1.
    """
    return _core.adjust_palette(palette, reverse, frequency, shift, blur, hue, saturation, brightness, contrast)


def save_palette(palette: Palette, path: FilePath, *, name: str = "", force: bool = False) -> None:
    """Writes a .ugr, .map or .ggr file. Only with `force` does it replace one that holds anything but one palette."""
    _core.save_palette(palette, path, name, force)
