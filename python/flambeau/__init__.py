"""Flambeau renders fractal flames, on a GPU or on all cores.

pixels = flambeau.load("ember.flame")[0].render(size=(640, 480), quality=100, seed=1)
"""

from . import _core, formula
from ._animation import Animation, interpolate
from ._base import BreedOptions, Color, DeviceInfo, ParameterInfo, ResourceInfo, VariationInfo
from ._breed import breed, contact_sheet, cross, flame_families, mutate, named_palette, palette_names, random_flame
from ._core import Error
from ._devices import devices
from ._files import encode_image, load, parse, save, save_image, to_xml
from ._flame import Flame
from ._jobs import Stats
from ._palettes import adjust_palette, flam3_palettes, load_palette, palette_from_picture, save_palette
from ._pickles import Oscillation  # noqa: F401 - The pickles of 0.1 name it.
from ._render import Checkpoint, Progressive, merge, render_many
from ._settings import Setting, settings
from ._sound import Sound, reaction
from ._values import (
    Affine,
    Antialias,
    Backdrop,
    Bokeh,
    Camera,
    Curve,
    CurvePoint,
    DepthMap,
    Envelope,
    Estimator,
    Extras,
    Field,
    Filter,
    Focus,
    Fog,
    Glints,
    GradientMap,
    Interpolation,
    Lamp,
    Layer,
    Material,
    Mirror,
    Mixer,
    Occlusion,
    Orbits,
    Original,
    Pace,
    Palette,
    PostBlur,
    Projection,
    Shadows,
    Shutter,
    Stereo,
    Tint,
    Tone,
    Track,
    TrackAction,
    TrackClock,
    TrackSource,
    Trail,
    Variation,
    Xform,
)
from ._variations import list_variations, load_variation, variation

__version__ = _core.version

__all__ = [
    "Affine", "Animation", "Antialias", "Backdrop", "Bokeh", "BreedOptions", "Camera", "Checkpoint", "Color", "Curve",
    "CurvePoint", "DepthMap", "DeviceInfo", "Envelope", "Error", "Estimator", "Extras", "Field", "Filter", "Flame",
    "Focus", "Fog", "Glints", "GradientMap", "Interpolation", "Lamp", "Layer", "Material", "Mirror", "Mixer",
    "Occlusion", "Orbits", "Original", "Pace", "Palette", "ParameterInfo", "PostBlur", "Progressive", "Projection",
    "ResourceInfo", "Setting", "Shadows", "Shutter", "Stats", "Stereo", "Tint", "Tone", "Track", "TrackAction",
    "TrackClock", "TrackSource", "Trail", "Variation", "VariationInfo", "Xform", "breed", "contact_sheet", "cross",
    "devices", "encode_image", "formula", "interpolate", "list_variations", "load", "load_palette", "load_variation",
    "merge", "mutate", "named_palette", "palette_names", "parse", "random_flame", "render_many", "save", "save_image",
    "settings", "to_xml", "variation", "Sound", "reaction", "adjust_palette", "flam3_palettes", "palette_from_picture",
    "save_palette", "flame_families",
]  # fmt: skip

# Pickles then name flambeau.Flame, and the private modules are free to move.
for _name in __all__:
    if getattr(globals()[_name], "__module__", "").startswith(__name__):
        globals()[_name].__module__ = __name__
